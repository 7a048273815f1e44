//! The tags and the pixels of a TIFF file, by the `tiff` crate.

use std::io::Cursor;
use tiff::TiffResult;
use tiff::decoder::ifd::Value;
use tiff::decoder::{ChunkType, Decoder, DecodingResult, Limits};
use tiff::tags::{PhotometricInterpretation, Tag, Type};

pub(super) type Reader<'a> = Decoder<Cursor<&'a [u8]>>;

/// The contents of a tag, or nothing if the file lacks it.
pub(super) fn tag<T: Default>(
    reader: &mut Reader,
    tag: Tag,
    convert: fn(Value) -> TiffResult<T>,
) -> TiffResult<T> {
    reader.find_tag(tag)?.map_or(Ok(T::default()), convert)
}

/// Replaces the one number that a `tag` of the file's first image has, if the tag has room for this `value`.
fn amend(bytes: &mut [u8], tag: Tag, value: usize) -> Option<()> {
    let is_little_endian = bytes[0] == b'I';
    let number = |at: usize, length: usize| {
        let (digits, push) =
            (bytes.get(at..)?.get(..length)?.iter(), |sum, &byte| sum << 8 | usize::from(byte));
        Some(if is_little_endian { digits.rfold(0, push) } else { digits.fold(0, push) })
    };
    // The lengths of an offset, and of the count of a directory's entries. BigTIFF has the longer ones.
    let (word, count) = if number(2, 2)? == 43 { (8, 8) } else { (4, 2) };
    let directory = number(word, word)?;
    let entries = (0..number(directory, count)?).map(|k| directory + count + k * (4 + 2 * word));
    let mut tags = entries.map_while(|entry| Some((number(entry, 2)?, entry)));
    let (_, entry) = tags.find(|own| own.0 == usize::from(tag.to_u16()))?;
    let mut digits = match Type::from_u16(number(entry + 2, 2)? as u16)? {
        Type::SHORT => u16::try_from(value).ok()?.to_be_bytes().to_vec(),
        Type::LONG => u32::try_from(value).ok()?.to_be_bytes().to_vec(),
        _ => return None,
    };
    if is_little_endian {
        digits.reverse();
    }
    bytes.get_mut(entry + 4 + word..)?.get_mut(..digits.len())?.copy_from_slice(&digits);
    Some(())
}

/// The `value` of the number in each pixel of a file of one band, in its order. A sparse file leaves out the strips or
/// tiles that have no data, and their pixels are NaN.
pub(super) fn pixels(bytes: &[u8], value: impl Fn(f64) -> f64) -> TiffResult<Vec<f64>> {
    let mut reader = Decoder::new(Cursor::new(bytes))?;
    let [[columns, rows], [width, height]] = [reader.dimensions()?, reader.chunk_dimensions()]
        .map(|(across, down)| [across as usize, down as usize]);
    let lengths = match reader.get_chunk_type() {
        ChunkType::Strip => reader.get_tag_u64_vec(Tag::StripByteCounts)?,
        ChunkType::Tile => reader.get_tag_u64_vec(Tag::TileByteCounts)?,
    };
    let (across, mut amended) = (columns.div_ceil(width), bytes.to_vec());
    // The decoder refuses a palette, which a raster of classes often has, and inverts an image whose zero is white.
    let grey = PhotometricInterpretation::BlackIsZero.to_u16();
    amend(&mut amended, Tag::PhotometricInterpretation, grey.into());
    // It reads a tile that overhangs the image row by row, and version 0.11.3 then fails on many that have LZW.
    amend(&mut amended, Tag::ImageWidth, across * width);
    // A file may be one strip.
    let mut limits = Limits::default();
    limits.decoding_buffer_size = limits.decoding_buffer_size.max(8 * columns * rows);
    limits.intermediate_buffer_size = limits.intermediate_buffer_size.max(bytes.len());
    let mut reader = Decoder::new(Cursor::new(&amended[..]))?.with_limits(limits);

    let mut values = vec![f64::NAN; columns * rows];
    let chunks = lengths.iter().enumerate().take(across * rows.div_ceil(height));
    for (k, _) in chunks.filter(|own| *own.1 > 0) {
        let (column, row) = (k % across * width, k / across * height);
        let (chunk, lines) =
            (reader.read_chunk(k as u32)?, values[row * columns..].chunks_mut(columns));
        let stride = reader.chunk_data_dimensions(k as u32).0 as usize;
        macro_rules! copy {
            ($numbers:ident, $to_f64:expr) => {
                for (line, own) in lines.zip($numbers.chunks(stride)) {
                    line[column..]
                        .iter_mut()
                        .zip(own)
                        .for_each(|(cell, &own)| *cell = value($to_f64(own)));
                }
            };
        }
        match chunk {
            DecodingResult::U8(numbers) => copy!(numbers, f64::from),
            DecodingResult::U16(numbers) => copy!(numbers, f64::from),
            DecodingResult::U32(numbers) => copy!(numbers, f64::from),
            DecodingResult::I8(numbers) => copy!(numbers, f64::from),
            DecodingResult::I16(numbers) => copy!(numbers, f64::from),
            DecodingResult::I32(numbers) => copy!(numbers, f64::from),
            DecodingResult::F16(numbers) => copy!(numbers, f64::from),
            DecodingResult::F32(numbers) => copy!(numbers, f64::from),
            DecodingResult::F64(numbers) => copy!(numbers, f64::from),
            DecodingResult::U64(numbers) => copy!(numbers, |own| own as f64),
            DecodingResult::I64(numbers) => copy!(numbers, |own| own as f64),
        }
    }
    Ok(values)
}
