//! The GeoKeys of a GeoTIFF file, which describe its coordinate system.

use super::pixels::{Reader, tag};
use super::units::{Stated, Units};
use std::io::{Seek, Write};
use tiff::TiffResult;
use tiff::decoder::ifd::Value;
use tiff::encoder::{DirectoryEncoder, TiffKindStandard};
use tiff::tags::Tag;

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

/// The three tags that hold the keys.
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

    pub(super) fn read(reader: &mut Reader) -> TiffResult<Self> {
        Ok(Self {
            directory: tag(reader, Tag::GeoKeyDirectoryTag, Value::into_u16_vec)?,
            doubles: tag(reader, Tag::GeoDoubleParamsTag, Value::into_f64_vec)?,
            // This text only names things, and may be in any encoding.
            text: tag(reader, Tag::GeoAsciiParamsTag, Value::into_string).unwrap_or_default(),
        })
    }

    /// Writes the keys for a file whose coordinates are those of the corners of its pixels.
    pub(super) fn write(
        &self,
        tags: &mut DirectoryEncoder<impl Write + Seek, TiffKindStandard>,
    ) -> TiffResult<()> {
        let mut directory = self.directory.clone();
        for entry in
            directory.as_chunks_mut::<4>().0.iter_mut().filter(|entry| entry[0] == RASTER_TYPE)
        {
            entry[3] = PIXEL_IS_AREA;
        }
        if !directory.is_empty() {
            tags.write_tag(Tag::GeoKeyDirectoryTag, &directory[..])?;
        }
        if !self.doubles.is_empty() {
            tags.write_tag(Tag::GeoDoubleParamsTag, &self.doubles[..])?;
        }
        if !self.text.is_empty() {
            // The tag takes only ASCII, and the directory counts its bytes.
            let ascii = self
                .text
                .bytes()
                .map(|byte| if matches!(byte, 1..128) { byte as char } else { '_' });
            tags.write_tag(Tag::GeoAsciiParamsTag, ascii.collect::<String>().as_str())?;
        }
        Ok(())
    }

    /// Whether the file's coordinates are those of the centres of its pixels, and not of their corners.
    pub(super) fn is_pixel_a_point(&self) -> bool {
        self.code(RASTER_TYPE) == Some(PIXEL_IS_POINT)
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

    pub(super) fn units(&self) -> Units {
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
