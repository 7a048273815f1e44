//! Couples a deforming cell to a problem, so that the components whose stress is held are among its unknowns.

use super::contact_table::ContactTable;
use super::narrow_phase::Contacts;
use crate::bodies::deforming_cell::branch;
use crate::state::State;
use cairnsim_solve::{CellResponse, Problem};

/// Gives a `problem` that has just been built from these contacts the cell's `response`, unless that is prescribed. `h`
/// must be the time of the search for them.
pub(super) fn couple(
    problem: &mut Problem,
    response: CellResponse,
    (state, table, contacts): (&State, &ContactTable, &Contacts),
    h: f64,
) {
    if !response.is_free() {
        return;
    }
    problem.couple_cell(response, |patch| {
        let (found, rows) = (&contacts.patches[patch], &table.patches[patch]);
        let mut branches = Vec::with_capacity(found.len());
        found.visit(
            rows,
            (state, h),
            |_, _| true,
            |_, points| branches.extend(points.iter().map(branch)),
        );
        for &(bond, pair) in &rows.bonds {
            let points = state.bonds[bond].points(&state.bodies.extras, state.bodies.pair(pair));
            branches.extend(points.map(|point| branch(&point)));
        }
        branches
    });
}
