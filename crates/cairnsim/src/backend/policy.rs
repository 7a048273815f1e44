//! The scales and settings that the CPU and the GPU backend share, so that both have the same physics.

use crate::backend::stages::Violation;
use crate::base::time::{Kick, Phase};
use crate::model::settings::Solver;
use crate::state::State;
use cairnsim_solve::{FrictionModel, Options};
use cairnsim_tuning::contacts::{MAX_RESTING_SPEED, RESTING_SPEED, STICKING_SPEED};
use cairnsim_tuning::projection::{LATER_TRIGGER, MAX_MOVE, MIN_MARGIN, NEGLIGIBLE_MOVE};

/// The relative speed below which a pair of this `size` is at rest, at this length of the whole `step`, in m/s. Among
/// few bodies it is bounded, so that the laws which depend on it have a limit as the step shrinks.
#[inline]
pub(super) fn resting_speed(state: &State, size: f64, step: f64) -> f64 {
    let speed = RESTING_SPEED * size / step;
    if state.bodies.are_few() { speed.min(MAX_RESTING_SPEED * size.sqrt()) } else { speed }
}

/// The slip speed that a solve may leave at a contact that sticks under gravity, in m/s. A contact has static friction
/// below the sum of this and [`resting_speed`].
pub(super) fn sticking_speed(state: &State, h: f64) -> f64 {
    STICKING_SPEED * state.gravity.length() * h
}

/// Whether a kick looks for bodies that are newly pinched.
pub(super) fn may_pinch(state: &State, kick: Kick) -> bool {
    state.bodies.moving_walls().next().is_some()
        && state.solver.limits_impulses()
        && kick.phase != Phase::Closing
}

/// Whether a `violation` calls for a round of projection, after so many `rounds` have been made.
pub(super) fn needs_projection(solver: &Solver, violation: &Violation, rounds: usize) -> bool {
    let trigger =
        if rounds == 0 { solver.overlap_trigger() } else { LATER_TRIGGER * solver.max_overlap };
    !(violation.overlap.depth <= trigger && violation.joint_error <= solver.joint_trigger())
}

/// The gap up to which a projection takes in contacts, in sizes of the pair. The bodies will move by about the worst
/// overlap, so pairs that are this near may come to touch.
pub(super) fn projection_margin(violation: &Violation) -> f64 {
    MIN_MARGIN + violation.overlap.depth.min(MAX_MOVE)
}

/// The solver's options for a projection with so many `constraints`. Its sweeps stop when no update is more than a
/// fraction of the allowed overlap, for the smaller of `mean_size` and the size of the pair that overlaps most.
pub(super) fn projection_options(
    state: &State,
    violation: &Violation,
    mean_size: f64,
    constraints: usize,
) -> Options {
    let worst =
        violation.overlap.bodies.into_iter().flatten().filter_map(|id| state.bodies.present(id));
    let size = worst.map(|body| state.bodies.extras.size(body)).fold(mean_size, f64::min);
    let size = state.bodies.ranks().reduce(size, f64::min);
    Options {
        friction_model: FrictionModel::Frictionless,
        tolerance: 0.0,
        negligible_velocity: NEGLIGIBLE_MOVE * state.solver.max_overlap * size,
        ..Solver::default().options(constraints)
    }
}
