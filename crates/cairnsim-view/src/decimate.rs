//! Draws a large mesh with fewer triangles: the corners in each cell of a grid merge into the first of them.

use crate::chunk::Table;
use glam::Vec3;
use std::collections::{HashMap, HashSet};

/// A shape with no more triangles than this is left alone.
const FEW_TRIANGLES: usize = 200;

/// The grid of each shape has `cells` along its longest side.
pub(crate) fn coarsened(shapes: &Table, cells: u32) -> Table {
    let mut coarse = shapes.emptied();
    let rows: Vec<_> = shapes.rows().collect();
    for triangles in rows.chunk_by(|p, q| p.0 == q.0) {
        // A shape is centred on its origin.
        let reach =
            triangles.iter().flat_map(|(_, row)| *row).fold(0.0, |most, x| x.abs().max(most));
        let cell = 2.0 * reach / cells as f32;
        let (mut firsts, mut known) = (HashMap::new(), HashSet::new());
        for &(shape, row) in triangles {
            let (&[a, b, c], true) = (row.as_chunks::<3>().0, triangles.len() > FEW_TRIANGLES)
            else {
                coarse.push(shape, row.iter().copied());
                continue;
            };
            let cell_of =
                |corner: [f32; 3]| (Vec3::from(corner) / cell).round().as_ivec3().to_array();
            let merged = [a, b, c].map(|corner| *firsts.entry(cell_of(corner)).or_insert(corner));
            let mut key = merged.map(cell_of);
            key.sort_unstable();
            if key[0] != key[1] && key[1] != key[2] && known.insert(key) {
                coarse.push(shape, merged.into_iter().flatten());
            }
        }
    }
    coarse
}
