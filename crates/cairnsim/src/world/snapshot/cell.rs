//! Converts a deforming cell to a snapshot's record, and back.

use crate::bodies::deforming_cell::{CellState, DeformingCell};
use crate::physics::cell::Means;
use crate::state::State;
use cairnsim_snapshot::codec::require;
use cairnsim_snapshot::records;
use glam::DMat3;
use std::io;

pub(super) fn record(state: &State) -> Option<records::Cell> {
    let (test, now) = (state.cell.as_ref()?, state.bodies.extras.deforming.as_ref()?.now);
    let [edges, rate, strain, stress, normals] =
        [now.edges, now.rate, now.strain, test.means.stress, test.means.normals]
            .map(|matrix| matrix.to_cols_array_2d());
    Some(records::Cell { edges, rate, strain, stress, normals, work: test.work })
}

/// Gives the cell its `saved` state. If the snapshot is of a world whose cell did not deform yet, that is its initial
/// one.
pub(super) fn restore(state: &mut State, saved: Option<records::Cell>) -> io::Result<()> {
    let Some(test) = &mut state.cell else { return require(saved.is_none()) };
    let mut now = test.initial;
    (test.means, test.work) = (Means::ZERO, 0.0);
    if let Some(saved) = saved {
        let matrices = [saved.edges, saved.rate, saved.strain, saved.stress, saved.normals];
        let [edges, rate, strain, stress, normals] =
            matrices.map(|columns| DMat3::from_cols_array_2d(&columns));
        require(edges.is_finite() && rate.is_finite() && edges.determinant() > 0.0)?;
        now = CellState { edges, rate, strain };
        (test.means, test.work) = (Means { stress, normals }, saved.work);
    }
    let extras = &mut state.bodies.extras;
    extras.deforming = Some(Box::new(DeformingCell::new(now)));
    extras.cell = extras.cell.with_edges(now.edges);
    Ok(())
}
