//! The maps of a rockfall, as the values of whole rasters.

use crate::formats::rasters::geotiff::NO_DATA;
use cairnsim::{Cells, Field};

/// The arrays of a rockfall's field that are maps, each with its value in the cells that no body has reached.
pub(super) const MAPS: [(&str, f32); 6] = [
    ("passage", 0.0),
    ("energy", NO_DATA),
    ("speed", NO_DATA),
    ("jump_height", NO_DATA),
    ("deposit", 0.0),
    ("deposit_mass", 0.0),
];

/// One of those maps of a `field`, in rows from the north.
pub(super) fn whole(field: &Field, (name, elsewhere): (&str, f32)) -> Vec<f32> {
    let Cells::Raster { counts: [columns, rows], ref cells, .. } = field.cells else {
        return Vec::new();
    };
    let mut all = vec![elsewhere; columns * rows];
    let values = field.arrays.iter().filter(|array| array.0 == name).flat_map(|array| &array.2);
    for (cell, &value) in cells.iter().zip(values) {
        all[(rows - 1 - cell / columns) * columns + cell % columns] = value as f32;
    }
    all
}
