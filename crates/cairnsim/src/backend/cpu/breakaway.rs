//! The moment at which static friction gives way.
//!
//! A contact keeps its static coefficient through the substep in which it begins to slide, and for as long as its slip
//! could be the solver's error. Few bodies are solved so exactly that this allowance is dropped for a pair that was at
//! its limit. And the friction that any pair had in excess is an error in time, so a small island takes substeps by
//! itself around that moment.

use super::gaps::relative_velocity;
use super::loads::SolvedContacts;
use super::narrow_phase::PairInSolve;
use crate::base::time::Kick;
use crate::model::contact_law::ContactLaw;
use cairnsim_collide::ContactPoint;
use cairnsim_threads as threads;
use cairnsim_tuning::contacts::SATURATION;
use glam::DVec3;

/// Whether the resultant of a pair is at its static limit. Each point has a normal, and an impulse that
/// includes its cohesion. Single points prove nothing, since they can be at their limits against each other.
pub(super) fn is_at_limit(law: &ContactLaw, points: impl Iterator<Item = [DVec3; 2]>) -> bool {
    let (shear, pressure) =
        points.fold((DVec3::ZERO, 0.0), |(shear, pressure), [normal, impulse]| {
            (shear + impulse.reject_from_normalized(normal), pressure + impulse.dot(normal))
        });
    shear.length() > SATURATION * law.static_friction() * pressure
}

/// The error in position of each body whose static friction has given way in a kick, in m, by its slot. The bodies must
/// have their new velocities, and not yet have moved.
pub(super) fn errors(solved: SolvedContacts, kick: Kick) -> Vec<(usize, f64)> {
    let SolvedContacts { state, problem, .. } = solved;
    if !state.materials.features.varying_friction {
        return Vec::new();
    }
    let patches = solved.contacts.patches.iter().zip(&solved.table.patches);
    let errors = threads::map(patches, |patch, (found, rows)| {
        let mut errors = Vec::new();
        let add = |PairInSolve { pair, first, .. }, points: &[ContactPoint]| {
            let bodies @ [a, _] = state.bodies.pair(pair);
            let law = state.law_at(bodies, &points[0]);
            let loads = (first..)
                .zip(points)
                .map(|(k, point)| [point.normal, problem.cone_impulse(patch, k)]);
            if is_at_limit(law, loads.clone()) {
                let excess = |([normal, impulse], point): ([DVec3; 2], &ContactPoint)| {
                    let slip = relative_velocity(state, bodies, point)
                        .reject_from_normalized(normal)
                        .length();
                    (law.static_friction() - law.friction(slip)).abs() * impulse.dot(normal)
                };
                let impulse: f64 = loads.zip(points).map(excess).sum();
                errors.push((pair[0] as usize, kick.h * impulse / a.mass));
            }
        };
        found.visit(rows, (state, kick.look_ahead()), |_, _| true, add);
        errors
    });
    errors.concat()
}
