//! The moments at which friction jumps: static friction gives way, or a slip stops or turns back.
//!
//! A contact keeps its static coefficient through the substep in which it begins to slide, and for as long as its slip
//! could be the solver's error. Few bodies are solved so exactly that this allowance is dropped for a pair that was at
//! its limit. And the friction that any pair had in excess is an error in time, so a small island takes substeps by
//! itself around that moment.
//!
//! A kick knows the slip and the loads only up to the middle of its substep. A jump in the second half would show in
//! the next substep, when it is too late to shorten this one. So outside the bulk it is predicted. Among few bodies, so
//! is the jump of cohesion at the end of its range.

use super::contact_table::Pair;
use super::gaps::{earlier_velocity, relative_velocity};
use super::loads::SolvedContacts;
use super::narrow_phase::PairInSolve;
use super::pair_state::Attracted;
use crate::base::time::{Kick, Phase};
use crate::model::attraction::Attraction;
use crate::model::contact_law::ContactLaw;
use crate::state::State;
use cairnsim_collide::ContactPoint;
use cairnsim_threads as threads;
use cairnsim_tuning::accuracy::{BREAKAWAY_SUBSTEPS, BREAKAWAY_WEIGHT, NEAR_BREAKAWAY_SUBSTEPS};
use cairnsim_tuning::contacts::SATURATION;
use glam::DVec3;

/// The error in position that a jump of its friction gives a body, in m.
#[derive(Clone, Copy)]
pub(super) struct FrictionError {
    pub slot: usize,
    /// That from static friction which has given way.
    pub past: f64,
    /// That from a jump which may come before the substep ends.
    pub coming: f64,
    /// Whether its static friction may give way soon after.
    pub is_near: bool,
}

/// How much more shear a pair can bear before it is at its static limit, in N s. Each point has a normal, and an
/// impulse that includes its cohesion. Single points prove nothing, as they can be at their limits against each other.
pub(super) fn spare_shear(law: &ContactLaw, points: impl Iterator<Item = [DVec3; 2]>) -> f64 {
    let (shear, pressure) =
        points.fold((DVec3::ZERO, 0.0), |(shear, pressure), [normal, impulse]| {
            (shear + impulse.reject_from_normalized(normal), pressure + impulse.dot(normal))
        });
    SATURATION * law.static_friction() * pressure - shear.length()
}

/// The slip at a point among few bodies, in m/s.
pub(super) struct Slip {
    /// That at the start of the substep.
    pub now: DVec3,
    /// That which is expected at its middle.
    pub mean: DVec3,
    /// The length of the last substep over that of this one. It is zero if the last solve set the slip at the start.
    pub last: f64,
}

/// The speeds of slip that a point may have although it sticks, in m/s.
pub(super) struct Allowances {
    /// What a solve leaves.
    pub allowed: f64,
    /// What the errors of the geometry leave.
    pub creep: f64,
    /// What the last change of the forces leaves in the velocities at the start, over a substep of the present length.
    pub doubt: f64,
    /// The most that a whole step leaves in them.
    pub residue: f64,
    /// What static friction takes from a slip in half a substep under gravity, beyond what sliding friction does.
    pub braking: f64,
}

impl Slip {
    /// Whether the point has static friction. `is_at_limit` says whether its pair was at the static limit in the last
    /// solve, which may be that of a rejected attempt.
    pub fn sticks(
        &self,
        Allowances { allowed, creep, doubt, residue, braking }: Allowances,
        is_at_limit: bool,
    ) -> bool {
        let Self { now, mean, last } = *self;
        // The last solve set the slip at the middle of its substep, so that one is the least in doubt.
        let past = now + (now - mean) * last;
        let doubt = doubt * last.max(1.0);
        // A short substep needs all of static friction to stop the slip that a longer one has left. That is no
        // breakaway. The last solve need not show it, but sliding friction would not stop that slip at all.
        let is_stopping = now.dot(mean - now) < 0.0 && now.length() < residue;
        let is_held = is_stopping && (is_at_limit || mean.distance(now) < braking);
        // A slip that turns back passes through rest, where static friction may hold it.
        let turns_back = past.dot(mean) < 0.0
            && past.cross(mean).length() < (allowed + creep) * past.distance(mean);
        let is_still = match is_at_limit {
            true => now.length().min(past.length()) < creep + doubt,
            false => (now.length() - doubt).min(past.length()) < allowed + creep,
        };
        is_still || is_held || turns_back
    }
}

/// The errors from jumps of friction in a kick. The bodies must have their new velocities, and not yet have moved.
pub(super) fn errors(solved: SolvedContacts, kick: Kick) -> Vec<FrictionError> {
    let SolvedContacts { state, problem, table, .. } = solved;
    let varies = state.materials.features.varying_friction;
    let predicts = |slot: usize| {
        kick.phase == Phase::Centred
            && (state.bodies.are_few() || table.odometers.in_bulk.get(slot) == Some(&false))
    };
    let finds_range =
        state.materials.features.cohesion && state.bodies.are_few() && kick.phase == Phase::Centred;
    let patches = solved.contacts.patches.iter().zip(&table.patches);
    let errors = threads::map(patches, |patch, (found, rows)| {
        let mut errors = Vec::new();
        let add = |PairInSolve { pair, first, .. }, points: &[ContactPoint]| {
            let bodies @ [a, _] = state.bodies.pair(pair);
            let law = state.law_at(bodies, &points[0]);
            let loads = (first..)
                .zip(points)
                .map(|(k, point)| [point.normal, problem.cone_impulse(patch, k)]);
            let excess = |([normal, impulse], point): ([DVec3; 2], &ContactPoint)| {
                let slip = relative_velocity(state, bodies, point).reject_from_normalized(normal);
                (law.static_friction() - law.friction(slip.length())).abs() * impulse.dot(normal)
            };
            let jump = || kick.h * loads.clone().zip(points).map(excess).sum::<f64>() / a.mass;
            let spare = if varies && law.static_friction() > 0.0 {
                spare_shear(law, loads.clone())
            } else {
                f64::INFINITY
            };
            let (past, mut coming, mut is_near) =
                (if spare < 0.0 { jump() } else { 0.0 }, 0.0, false);
            if predicts(pair[0] as usize) && law.static_friction() > 0.0 {
                let pressed = (first..).zip(points).filter(|own| problem.is_pressed(patch, own.0));
                coming =
                    pressed.map(|own| stop_error(state, pair, own.1, kick)).fold(0.0, f64::max);
                let change = if varies { load_change(state, pair, kick) } else { 0.0 };
                is_near = spare < NEAR_BREAKAWAY_SUBSTEPS * change;
                if spare < BREAKAWAY_SUBSTEPS * change {
                    coming += BREAKAWAY_WEIGHT * jump();
                }
            }
            if finds_range {
                coming += range_error(state, pair, points, kick);
            }
            if past + coming > 0.0 || is_near {
                errors.push(FrictionError { slot: pair[0] as usize, past, coming, is_near });
            }
        };
        let is_wanted = |k, [a, _]: Pair| {
            varies || finds_range || predicts(a as usize) && problem.is_pressed(patch, k)
        };
        if varies || state.bodies.partition.bodies_of(patch).any(predicts) {
            found.visit(rows, (state, kick.look_ahead()), is_wanted, add);
        }
        errors
    });
    errors.concat()
}

/// The error in position if the slip at a point will stop or turn back in the second half of a substep, in m. Its
/// deceleration then ends.
fn stop_error(state: &State, pair: Pair, point: &ContactPoint, kick: Kick) -> f64 {
    let starts = pair.map(|slot| &state.bodies.start[slot as usize]);
    let [before, middle] = [
        earlier_velocity(state, starts, point),
        relative_velocity(state, state.bodies.pair(pair), point),
    ]
    .map(|velocity| velocity.reject_from_normalized(point.normal));
    let end = middle + (middle - before) / 2.0;
    // The end has the same deceleration if the slip has stopped only just at the middle.
    let stops = middle.dot(end) < 0.0 || 3.0 * middle.length() < before.length();
    if stops { kick.h * middle.distance(before) } else { 0.0 }
}

/// The error in position if a pair that has these `points` comes within the range of its cohesion in a substep, or
/// leaves it, in m.
fn range_error(state: &State, pair: Pair, points: &[ContactPoint], kick: Kick) -> f64 {
    let bodies @ [a, b] = state.bodies.pair(pair);
    let Attraction { force, range, .. } = Attracted::at(state, pair, &points[0]).attraction;
    let [starts_within, ends_within] = [0.0, kick.h].map(|time| {
        let rate = |point| relative_velocity(state, bodies, point).dot(point.normal);
        points.iter().any(|point| point.gap + time * rate(point) <= range)
    });
    let jumps = starts_within != ends_within && state.law_at(bodies, &points[0]).cohesion > 0.0;
    if jumps { kick.h * kick.h * force * (1.0 / a.mass + 1.0 / b.mass) } else { 0.0 }
}

/// How much the impulse between a pair may change in one more substep, in N s, if the forces on its bodies go on
/// changing as they did in the last.
fn load_change(state: &State, pair: Pair, kick: Kick) -> f64 {
    let of_body = |slot: usize| {
        let (body, history) = (&state.bodies.now[slot], &state.bodies.history[slot]);
        match body.is_dynamic() && history.has_started() {
            true => body.mass * f64::from(history.surprise / history.h) * kick.h * kick.h,
            false => 0.0,
        }
    };
    of_body(pair[0] as usize).max(of_body(pair[1] as usize))
}
