//! The moment at which static friction gives way, among few bodies.
//!
//! A contact keeps its static coefficient through the substep in which it begins to slide, and for as long as its slip
//! could be the solver's error. Few bodies are solved so exactly that a far smaller slip counts, if the contact was also at
//! its limit. And the friction that it had in excess is an error in time, so the substeps shorten around that moment.

use super::laws::relative_velocity;
use super::loads::SolvedContacts;
use super::narrow_phase::PairInSolve;
use crate::base::time::Kick;
use crate::bodies::record::BodyState;
use crate::state::State;
use cairnsim_collide::ContactPoint;
use cairnsim_tuning::contacts::{BREAKAWAY_SLIP, MAX_SMALL_ISLAND, SATURATION};
use glam::DVec3;

/// By how much the friction in the `impulse` of a contact exceeded that of sliding, in N s, if the contact was at its
/// static limit and the `bodies` slip. Otherwise it is zero. The impulse includes that of cohesion.
pub(super) fn excess(
    state: &State,
    bodies @ [a, b]: [&BodyState; 2],
    point: &ContactPoint,
    impulse: DVec3,
) -> f64 {
    let (law, normal) = (state.materials.law(a.material, b.material), point.normal);
    let (pressure, shear) = (impulse.dot(normal), impulse.reject_from_normalized(normal).length());
    let slip = relative_velocity(state, bodies, point).reject_from_normalized(normal).length();
    let gives_way = state.bodies.totals.count <= MAX_SMALL_ISLAND
        && shear > SATURATION * law.static_friction() * pressure
        && slip > BREAKAWAY_SLIP * shear / a.mass;
    if gives_way { (shear - law.friction(slip) * pressure).max(0.0) } else { 0.0 }
}

/// The error in position of each body whose static friction has given way in a kick, in m, by its slot. The bodies must
/// have their new velocities, and not yet have moved.
pub(super) fn errors(solved: SolvedContacts, kick: Kick) -> Vec<(usize, f64)> {
    let (SolvedContacts { state, problem, .. }, mut errors) = (solved, Vec::new());
    if !state.materials.features.varying_friction || state.bodies.totals.count > MAX_SMALL_ISLAND {
        return errors;
    }
    for (patch, (found, rows)) in
        solved.contacts.patches.iter().zip(&solved.table.patches).enumerate()
    {
        let add = |PairInSolve { pair, first, .. }, points: &[ContactPoint]| {
            let bodies = state.bodies.pair(pair);
            let of_point =
                |(k, point)| excess(state, bodies, point, problem.cone_impulse(patch, k));
            let impulse: f64 = (first..).zip(points).map(of_point).sum();
            errors.push((pair[0] as usize, kick.h * impulse / bodies[0].mass));
        };
        found.visit(rows, (state, kick.look_ahead()), |_, _| true, add);
    }
    errors
}
