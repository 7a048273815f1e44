//! Reads and writes GeoTIFF files of one band. This file has their place on the map, and what their pixels mean.

use super::geokeys::GeoKeys;
use super::pixels::{Reader, pixels, tag};
use super::units::Stated;
use super::{Placement, Raster, checked_size, flip_rows, with_no_data};
use crate::formats::xml;
use glam::DVec2;
use std::fs::File;
use std::io::{self, BufWriter, Cursor, Write};
use std::path::Path;
use tiff::decoder::Decoder;
use tiff::decoder::ifd::Value;
use tiff::encoder::colortype::Gray32Float;
use tiff::encoder::{Compression, TiffEncoder};
use tiff::tags::Tag;
use tiff::{TiffError, TiffResult};

/// The tag in which GDAL keeps a band's scale, offset and unit.
const GDAL_METADATA: Tag = Tag::Unknown(42112);
/// The bit of `NewSubfileType` that marks a mask.
const MASK_BIT: u32 = 4;
/// What the files that are written have in a cell with no data.
pub(crate) const NO_DATA: f32 = -9999.0;

const REWRITE: &str = "write it again with `gdal_translate -b 1 -co COMPRESS=DEFLATE`";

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

pub(super) fn read(bytes: &[u8]) -> Result<Raster, String> {
    decode(bytes).map_err(|fault| fault.to_string())
}

fn decode(bytes: &[u8]) -> Result<Raster, Fault> {
    let mut reader = Decoder::new(Cursor::new(bytes))?;
    let counts = <[u32; 2]>::from(reader.dimensions()?).map(|count| count as usize);
    checked_size(counts).or_else(refuse)?;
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

    let system = GeoKeys::read(&mut reader)?;
    let (mut corner, step) = first_pixel(&mut reader)?;
    if system.is_pixel_a_point() {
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
    let mut values = pixels(bytes, |value| with_no_data(value, no_data) * scale + offset)?;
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
    system.write(tags)?;
    image.write_data(values)
}
