//! Mesh decimation by vertex clustering: all vertices in one cell of a grid are replaced by the first of them.

use crate::chunk::Table;
use glam::Vec3;
use std::collections::{HashMap, HashSet};

/// A shape with no more triangles than this is not decimated.
const MIN_TRIANGLES: usize = 200;

/// Decimates each shape of a table of triangles, on a grid with `cells` cells along the shape's longest side.
/// Triangles that collapse or repeat are dropped.
pub(crate) fn decimate(shapes: &Table, cells: u32) -> Table {
    let mut coarse = shapes.emptied();
    let rows: Vec<_> = shapes.rows().collect();
    for triangles in rows.chunk_by(|p, q| p.0 == q.0) {
        // The recorder centres each shape's bounding box on the origin.
        let half_width =
            triangles.iter().flat_map(|(_, row)| *row).fold(0.0, |most, x| x.abs().max(most));
        let cell = 2.0 * half_width / cells as f32;
        let (mut representatives, mut emitted) = (HashMap::new(), HashSet::new());
        for &(shape, row) in triangles {
            let (&[a, b, c], true) = (row.as_chunks::<3>().0, triangles.len() > MIN_TRIANGLES)
            else {
                coarse.push(shape, row.iter().copied());
                continue;
            };
            let cell_of =
                |corner: [f32; 3]| (Vec3::from(corner) / cell).round().as_ivec3().to_array();
            let merged =
                [a, b, c].map(|corner| *representatives.entry(cell_of(corner)).or_insert(corner));
            let mut key = merged.map(cell_of);
            key.sort_unstable();
            if key[0] != key[1] && key[1] != key[2] && emitted.insert(key) {
                coarse.push(shape, merged.into_iter().flatten());
            }
        }
    }
    coarse
}
