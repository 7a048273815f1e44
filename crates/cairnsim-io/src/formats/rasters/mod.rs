//! Rasters from a GIS: ESRI ASCII grids and GeoTIFF files, with their place on the map.

pub(crate) mod units;
mod pixels;
mod geokeys;
mod ascii;
pub(crate) mod geotiff;

use crate::base::error::InputError;
use crate::base::memory;
use crate::parse::text;
use cairnsim::MAX_HEIGHTS;
use glam::DVec2;
use std::path::Path;
use units::Units;

/// The values that mark a cell with no data in a file that names none.
const USUAL_NO_DATA: [f32; 3] = [-9999.0, -32767.0, -32768.0];

/// Where the cells of a raster lie, in the unit of its coordinate system.
#[derive(Clone, Debug)]
pub(crate) struct Placement {
    /// The number of cells from west to east, and from south to north.
    pub counts: [usize; 2],
    /// The outer corner of the north-western cell.
    pub corner: DVec2,
    /// The sides of a cell.
    pub cell: DVec2,
    /// The coordinate system, as a GeoTIFF states it.
    pub system: geokeys::GeoKeys,
}

impl Placement {
    /// The centre of the cell that has this index, in rows from the south.
    pub fn centre(&self, index: usize) -> DVec2 {
        let [columns, rows] = self.counts;
        let steps = DVec2::new((index % columns) as f64, (index / columns) as f64 - rows as f64);
        self.corner + (steps + 0.5) * self.cell
    }

    /// The index of the cell that holds `point`, if any does.
    pub fn index_at(&self, point: DVec2) -> Option<usize> {
        let [columns, rows] = self.counts.map(|count| count as f64);
        let DVec2 { x, y } = ((point - self.corner) / self.cell + DVec2::Y * rows).floor();
        ((0.0..columns).contains(&x) && (0.0..rows).contains(&y))
            .then_some((y * columns + x) as usize)
    }
}

/// The contents of a raster file.
pub(crate) struct Raster {
    pub placement: Placement,
    /// The value of each cell, in rows from west to east, of which the southernmost is first. NaN stands for no data.
    pub values: Vec<f64>,
    /// What the file says of its units.
    pub units: Units,
}

/// Reads a raster in the format that its first bytes show. `projection` gives the `.prj` file beside it, if it has one.
pub(crate) fn read(
    path: &Path,
    bytes: &[u8],
    projection: impl FnOnce() -> Option<Vec<u8>>,
) -> Result<Raster, InputError> {
    let raster = match bytes {
        _ if bytes.starts_with(text::LFS_POINTER) => {
            Err(InputError::new(path, text::FETCH_FROM_LFS))
        }
        [b'I', b'I', 42 | 43, 0, ..] | [b'M', b'M', 0, 42 | 43, ..] => {
            geotiff::read(bytes).map_err(|why| InputError::new(path, why))
        }
        _ => ascii::read(path, &text::decode(bytes), projection().map(|own| text::decode(&own))),
    }?;
    let Placement { corner, cell, .. } = raster.placement;
    if !(corner.is_finite() && cell.is_finite() && cell.min_element() > 0.0) {
        let why = format!(
            "has cells of {} by {} from {corner}; give them a size above zero",
            cell.x, cell.y
        );
        return Err(InputError::new(path, why));
    }
    Ok(raster)
}

/// The number of cells of a raster with these `counts`, unless it has none, or too many for the limit or for memory.
fn checked_size([columns, rows]: [usize; 2]) -> Result<usize, String> {
    match columns.saturating_mul(rows) {
        0 => Err("has no cells".into()),
        cells @ ..=MAX_HEIGHTS => memory::check(12 * cells as u64).map(|()| cells),
        _ => Err(format!(
            "has {columns} by {rows} cells, and the limit is {MAX_HEIGHTS}; crop it, or resample it"
        )),
    }
}

/// A cell's `value`, or NaN if it is the mark of `no_data`. Programs write that mark with more or fewer digits than
/// the cells have, so the two are compared in single precision. Any value near the limit of that precision is one too.
fn with_no_data(value: f64, no_data: Option<f64>) -> f64 {
    let is_mark = match no_data {
        Some(mark) => value as f32 == mark as f32,
        None => USUAL_NO_DATA.contains(&(value as f32)),
    };
    if is_mark || value.abs() > 1e30 { f64::NAN } else { value }
}

/// Reverses the order of the rows, which have so many `columns`.
fn flip_rows(values: &mut [f64], columns: usize) {
    values.reverse();
    values.chunks_mut(columns).for_each(<[f64]>::reverse);
}
