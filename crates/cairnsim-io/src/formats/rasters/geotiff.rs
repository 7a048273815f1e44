//! Reads and writes GeoTIFF files of one band. The `tiff` crate does the pixels, and this file their place on the map.

use super::units::{Stated, Units};
use super::{Placement, Raster, checked_size, flip_rows, with_no_data};
use crate::formats::xml;
use glam::DVec2;
use std::borrow::Cow;
use std::fs::File;
use std::io::{self, BufWriter, Cursor, Write};
use std::path::Path;
use tiff::decoder::ifd::Value;
use tiff::decoder::{ChunkType, Decoder, DecodingResult, Limits};
use tiff::encoder::colortype::Gray32Float;
use tiff::encoder::{Compression, TiffEncoder};
use tiff::tags::Tag;
use tiff::{TiffError, TiffResult};

// The numbers of the GeoKeys, from the OGC GeoTIFF standard.
const MODEL_TYPE: u16 = 1024;
const RASTER_TYPE: u16 = 1025;
const CITATION: u16 = 1026;
const PROJECTED_SYSTEM: u16 = 3072;
const PROJECTED_CITATION: u16 = 3073;
const LINEAR_UNIT: u16 = 3076;
const LINEAR_UNIT_SIZE: u16 = 3077;
const VERTICAL_SYSTEM: u16 = 4096;
const VERTICAL_UNIT: u16 = 4099;

// The values of `MODEL_TYPE` and `RASTER_TYPE` that matter here.
const GEOGRAPHIC: u16 = 2;
const USER_DEFINED: u16 = 32767;
const PIXEL_IS_AREA: u16 = 1;
const PIXEL_IS_POINT: u16 = 2;

/// What comes before well-known text in a citation, as ArcGIS and GDAL write it.
const WKT_PREFIX: &str = "ESRI PE String = ";
/// The tag in which GDAL keeps a band's scale, offset and unit.
const GDAL_METADATA: Tag = Tag::Unknown(42112);
/// The bit of `NewSubfileType` that marks a mask.
const MASK_BIT: u32 = 4;
/// What the files that are written have in a cell with no data.
pub(crate) const NO_DATA: f32 = -9999.0;

const REWRITE: &str = "write it again with `gdal_translate -b 1 -co COMPRESS=DEFLATE`";

/// The GeoKeys of a file, which describe its coordinate system.
#[derive(Clone, Debug, Default)]
pub(crate) struct GeoKeys {
    /// A header of four numbers, and then four for each key: its number, the tag that holds its value or else zero,
    /// the length of that value, and its offset in that tag or else the value itself.
    directory: Vec<u16>,
    doubles: Vec<f64>,
    text: String,
}

impl GeoKeys {
    /// The keys of the system that some well-known text describes. Any other text gives none.
    pub(super) fn of_wkt(wkt: &str) -> Self {
        let text = format!("{WKT_PREFIX}{}|", wkt.trim().replace('|', " "));
        let (true, Ok(length)) = (wkt.contains('['), u16::try_from(text.len())) else {
            return Self::default();
        };
        let directory = [
            [1, 1, 0, 3],
            [MODEL_TYPE, 0, 1, USER_DEFINED],
            [RASTER_TYPE, 0, 1, PIXEL_IS_AREA],
            [PROJECTED_CITATION, Tag::GeoAsciiParamsTag.to_u16(), length, 0],
        ];
        Self { directory: directory.concat(), doubles: Vec::new(), text }
    }

    fn entry(&self, key: u16) -> Option<[u16; 4]> {
        self.directory.as_chunks().0.iter().skip(1).find(|entry| entry[0] == key).copied()
    }

    fn code(&self, key: u16) -> Option<u16> {
        self.entry(key).filter(|entry| entry[1] == 0).map(|entry| entry[3])
    }

    fn wkt(&self, key: u16) -> Option<&str> {
        let [.., length, offset] = self.entry(key)?.map(usize::from);
        self.text.get(offset..self.text.len().min(offset + length))?.strip_prefix(WKT_PREFIX)
    }

    fn units(&self) -> Units {
        let wkt = self.wkt(PROJECTED_CITATION).or(self.wkt(CITATION));
        let of_wkt = Units::of_prj(wkt.unwrap_or_default());
        let unit = |key| self.code(key).map_or(Stated::Nothing, Stated::of_unit_code);
        let system = |key| self.code(key).map_or(Stated::Nothing, Stated::of_system_code);
        let size =
            self.entry(LINEAR_UNIT_SIZE).and_then(|entry| self.doubles.get(usize::from(entry[3])));
        let coordinates = match size {
            _ if self.code(MODEL_TYPE) == Some(GEOGRAPHIC) => Stated::Degrees,
            _ if [system(PROJECTED_SYSTEM), of_wkt.coordinates].contains(&Stated::Stretched) => {
                Stated::Stretched
            }
            Some(&size) => Stated::Length(size),
            None => unit(LINEAR_UNIT).or(system(PROJECTED_SYSTEM)).or(of_wkt.coordinates),
        };
        Units {
            coordinates,
            heights: unit(VERTICAL_UNIT).or(system(VERTICAL_SYSTEM)).or(of_wkt.heights),
        }
    }
}

type Reader<'a> = Decoder<Cursor<&'a [u8]>>;

/// Why a file cannot be read.
#[derive(thiserror::Error, Debug)]
enum Fault {
    #[error("cannot be read as a TIFF file: {0}; if a GIS opens it, {REWRITE}")]
    Tiff(#[from] TiffError),
    #[error("{0}")]
    Other(String),
}

fn refuse<T>(why: impl Into<String>) -> Result<T, Fault> {
    Err(Fault::Other(why.into()))
}

/// The contents of a tag, or nothing if the file lacks it.
fn tag<T: Default>(
    reader: &mut Reader,
    tag: Tag,
    convert: fn(Value) -> TiffResult<T>,
) -> TiffResult<T> {
    reader.find_tag(tag)?.map_or(Ok(T::default()), convert)
}

/// The file with its first image marked as shades of grey. A raster of classes often has a palette, which the decoder
/// refuses, and it would invert an image in which zero is white. The numbers in the cells are all that is wanted.
fn as_grey(bytes: &[u8]) -> Option<Cow<'_, [u8]>> {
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
    let mut tags = entries.map_while(|entry| Some((number(entry, 2)?, entry + 4 + word)));
    let (_, at) = tags.find(|own| own.0 == usize::from(Tag::PhotometricInterpretation.to_u16()))?;
    let mut bytes = Cow::Borrowed(bytes);
    if matches!(number(at, 2)?, 0 | 3) {
        bytes.to_mut()[at + usize::from(!is_little_endian)] = 1;
    }
    Some(bytes)
}

pub(super) fn read(bytes: &[u8]) -> Result<Raster, String> {
    decode(&as_grey(bytes).unwrap_or(bytes.into())).map_err(|fault| fault.to_string())
}

fn decode(bytes: &[u8]) -> Result<Raster, Fault> {
    let mut reader = Decoder::new(Cursor::new(bytes))?;
    let counts = <[u32; 2]>::from(reader.dimensions()?).map(|count| count as usize);
    let size = checked_size(counts).or_else(refuse)?;
    // A file may be one strip.
    let mut limits = Limits::default();
    limits.decoding_buffer_size = limits.decoding_buffer_size.max(8 * size);
    limits.intermediate_buffer_size = limits.intermediate_buffer_size.max(bytes.len());
    reader = reader.with_limits(limits);
    if let Some(bands @ 2..) = reader.find_tag_unsigned::<u16>(Tag::SamplesPerPixel)? {
        return refuse(format!(
            "has {bands} bands, as a picture does; if the first has the values, {REWRITE}"
        ));
    } else if reader
        .find_tag_unsigned::<u16>(Tag::BitsPerSample)?
        .is_none_or(|bits| bits < 8 || !bits.is_power_of_two())
    {
        return refuse(
            "has cells of an unusual number of bits; convert it with `gdal_translate -ot Float32`",
        );
    }

    let system = GeoKeys {
        directory: tag(&mut reader, Tag::GeoKeyDirectoryTag, Value::into_u16_vec)?,
        doubles: tag(&mut reader, Tag::GeoDoubleParamsTag, Value::into_f64_vec)?,
        // This text only names things, and may be in any encoding.
        text: tag(&mut reader, Tag::GeoAsciiParamsTag, Value::into_string).unwrap_or_default(),
    };
    let (mut corner, step) = first_pixel(&mut reader)?;
    if system.code(RASTER_TYPE) == Some(PIXEL_IS_POINT) {
        corner -= step / 2.0;
    }
    let metadata = tag(&mut reader, GDAL_METADATA, Value::into_string)?;
    let metadata = xml::parse(&metadata).ok();
    let item = |role: &str| {
        metadata.as_ref()?.descendants().find(|item| item.attribute("role") == Some(role))?.text()
    };
    let [scale, offset] = ["scale", "offset"].map(|role| item(role)?.trim().parse::<f64>().ok());
    let mut units = system.units();
    units.heights = Stated::of_name(item("unittype").unwrap_or_default()).or(units.heights);

    let no_data = tag(&mut reader, Tag::GdalNodata, Value::into_string)?
        .trim()
        .replace(',', ".")
        .parse()
        .ok();
    let (scale, offset) = (scale.unwrap_or(1.0), offset.unwrap_or(0.0));
    let mut values =
        pixels(&mut reader, counts, |value| with_no_data(value, no_data) * scale + offset)?;
    while no_data.is_none() && reader.more_images() && reader.next_image().is_ok() {
        if reader
            .find_tag_unsigned::<u32>(Tag::NewSubfileType)?
            .is_some_and(|kind| kind & MASK_BIT != 0)
        {
            return refuse(
                "marks its holes by a mask; give them a value with `gdalwarp -dstnodata -9999`",
            );
        }
    }
    match step.y < 0.0 {
        true => flip_rows(&mut values, counts[0]),
        false => corner.y += counts[1] as f64 * step.y,
    }
    let cell = DVec2::new(step.x, step.y.abs());
    Ok(Raster { placement: Placement { counts, corner, cell, system }, values, units })
}

/// The map coordinates of the first pixel, and their change from one column and from one row to the next.
fn first_pixel(reader: &mut Reader) -> Result<(DVec2, DVec2), Fault> {
    let [scale, ties, matrix] =
        [Tag::ModelPixelScaleTag, Tag::ModelTiepointTag, Tag::ModelTransformationTag]
            .map(|own| tag(reader, own, Value::into_f64_vec));
    match (&scale?[..], &ties?[..], &matrix?[..]) {
        (&[width, height, ..], &[column, row, _, x, y, ..], _) => {
            let step = DVec2::new(width, -height);
            Ok((DVec2::new(x, y) - DVec2::new(column, row) * step, step))
        }
        (.., &[width, 0.0, _, x, 0.0, height, _, y, ..]) => {
            Ok((DVec2::new(x, y), DVec2::new(width, height)))
        }
        (_, [], []) => refuse(format!(
            "does not say where it lies on the map; if a world file does, {REWRITE}"
        )),
        _ => refuse("is turned or warped on the map; give it north at the top with `gdalwarp`"),
    }
}

/// The value of each pixel, in the file's order. A sparse file leaves out the strips or tiles that have no data.
fn pixels(
    reader: &mut Reader,
    [columns, rows]: [usize; 2],
    value: impl Fn(f64) -> f64,
) -> Result<Vec<f64>, Fault> {
    let lengths = match reader.get_chunk_type() {
        ChunkType::Strip => reader.get_tag_u64_vec(Tag::StripByteCounts)?,
        ChunkType::Tile => reader.get_tag_u64_vec(Tag::TileByteCounts)?,
    };
    let [width, height] = <[u32; 2]>::from(reader.chunk_dimensions()).map(|count| count as usize);
    let (across, mut values) = (columns.div_ceil(width), vec![f64::NAN; columns * rows]);
    let chunks = lengths.iter().enumerate().take(across * rows.div_ceil(height));
    for (k, _) in chunks.filter(|own| *own.1 > 0) {
        let (column, row) = (k % across * width, k / across * height);
        let lines = values[row * columns..].chunks_mut(columns);
        let cells = lines.flat_map(|line| line[column..].iter_mut().take(width));
        macro_rules! copy {
            ($($kind:ident),+) => {
                match reader.read_chunk(k as u32)? {
                    $(DecodingResult::$kind(own) => cells.zip(own).for_each(|(cell, own)| *cell = value(own as f64)),)+
                    DecodingResult::F16(own) => cells.zip(own).for_each(|(cell, own)| *cell = value(own.into())),
                }
            };
        }
        copy!(U8, U16, U32, U64, I8, I16, I32, I64, F32, F64);
    }
    Ok(values)
}

/// Writes a raster of single precision that lies where `placement` says. Its `values` are in rows from the north.
pub(crate) fn write(path: &Path, placement: &Placement, values: &[f32]) -> io::Result<()> {
    let mut file = BufWriter::new(File::create(path)?);
    encode(&mut file, placement, values).map_err(io::Error::other)?;
    file.flush()
}

fn encode(file: &mut BufWriter<File>, placement: &Placement, values: &[f32]) -> TiffResult<()> {
    let Placement { counts: [columns, rows], corner, cell, system } = placement;
    let mut encoder = TiffEncoder::new(file)?.with_compression(Compression::Lzw);
    let mut image = encoder.new_image::<Gray32Float>(*columns as u32, *rows as u32)?;
    let tags = image.encoder();
    tags.write_tag(Tag::ModelPixelScaleTag, &[cell.x, cell.y, 0.0][..])?;
    tags.write_tag(Tag::ModelTiepointTag, &[0.0, 0.0, 0.0, corner.x, corner.y, 0.0][..])?;
    tags.write_tag(Tag::GdalNodata, NO_DATA.to_string().as_str())?;
    let mut directory = system.directory.clone();
    for entry in directory.as_chunks_mut::<4>().0.iter_mut().filter(|entry| entry[0] == RASTER_TYPE)
    {
        entry[3] = PIXEL_IS_AREA;
    }
    if !directory.is_empty() {
        tags.write_tag(Tag::GeoKeyDirectoryTag, &directory[..])?;
    }
    if !system.doubles.is_empty() {
        tags.write_tag(Tag::GeoDoubleParamsTag, &system.doubles[..])?;
    }
    if !system.text.is_empty() {
        // The tag takes only ASCII, and the directory counts its bytes.
        let ascii =
            system.text.bytes().map(|byte| if matches!(byte, 1..128) { byte as char } else { '_' });
        tags.write_tag(Tag::GeoAsciiParamsTag, ascii.collect::<String>().as_str())?;
    }
    image.write_data(values)
}
