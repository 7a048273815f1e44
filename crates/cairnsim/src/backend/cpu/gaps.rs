//! The velocities at a contact point, its effective radius, and how fast its gap may close.

use super::contact_table::Pair;
use crate::backend::policy::resting_speed;
use crate::base::ids::MaterialId;
use crate::base::time::{Kick, Phase};
use crate::bodies::record::{BodyState, Kind};
use crate::state::State;
use cairnsim_collide::ContactPoint;
use cairnsim_tuning::contacts::{OPEN_APPROACH, RESTING_SUBSTEPS};
use glam::DVec3;

/// The velocity of the first body's surface relative to the second's at a contact point, in m/s. The first is dynamic.
#[inline(always)]
pub(super) fn relative_velocity(
    state: &State,
    bodies: [&BodyState; 2],
    point: &ContactPoint,
) -> DVec3 {
    state.bodies.extras.with_flow_at(of_bodies(state, bodies, point), point, |cell| cell.now.rate)
}

/// The same for `bodies` as they were before the kick, and so with the flow that a deforming cell had then.
#[inline(always)]
pub(super) fn earlier_velocity(
    state: &State,
    bodies: [&BodyState; 2],
    point: &ContactPoint,
) -> DVec3 {
    state.bodies.extras.with_flow_at(of_bodies(state, bodies, point), point, |cell| cell.start.rate)
}

/// The bodies of a pair with one of their [`State::expected_twists`]: 0 is that at the start, and 1 the mean.
#[inline(always)]
pub(super) fn expected_bodies(
    state: &State,
    pair: Pair,
    kick: Kick,
    which: usize,
) -> [BodyState; 2] {
    pair.map(|slot| {
        let [velocity, spin] = state.expected_twists(slot as usize, kick)[which];
        BodyState { velocity, spin, ..state.bodies.now[slot as usize] }
    })
}

#[inline(always)]
fn of_bodies(state: &State, [a, b]: [&BodyState; 2], point: &ContactPoint) -> DVec3 {
    a.velocity + a.spin.cross(point.arms[0])
        - state.bodies.extras.surface_velocity(b, point.arms[1], point.normal)
}

/// The speed at which a rigid contact that has this `gap` and this speed of `approach` may close in a kick, in m/s.
/// `material` is that of the second body there.
#[inline(always)]
pub(super) fn gap_speed(
    state: &State,
    (bodies, material): ([&BodyState; 2], MaterialId),
    [gap, approach]: [f64; 2],
    kick: Kick,
) -> f64 {
    match kick.phase {
        Phase::Closing => allowed_approach(state, (bodies, material), [gap, approach], kick),
        Phase::Centred | Phase::Whole | Phase::Opening => state.solver.gap_term(gap) / kick.h,
    }
}

/// The speed at which a contact may approach in the closing half of a trapezoidal substep, in m/s. It is zero if the
/// contact is closed, and otherwise so high that the contact has no effect. Only cohesion needs it to hold, since
/// that may be strong enough to close the gap many times over. A contact with restitution and a speed of `approach`
/// counts as open, so that it bounces in the next substep.
fn allowed_approach(
    state: &State,
    ([a, b], material): ([&BodyState; 2], MaterialId),
    [gap, approach]: [f64; 2],
    kick: Kick,
) -> f64 {
    let size = state.bodies.extras.pair_size(a, b);
    let law = state.materials.law(a.material, material);
    let resting =
        RESTING_SUBSTEPS * state.gravity.length() * kick.h + resting_speed(state, size, kick.step);
    if law.restitution > 0.0 && !law.attracts() && approach > resting {
        OPEN_APPROACH * size / kick.h
    } else if gap <= state.solver.max_overlap * size {
        0.0
    } else if law.attracts() && gap <= law.attraction(size, || size).range {
        gap / kick.span()
    } else {
        OPEN_APPROACH * size / kick.h
    }
}

/// The [`effective_radius`] of a sphere with a sphere or a plane, over the radius of the first.
#[inline(always)]
pub(super) fn rolling_share([a, b]: [&BodyState; 2]) -> f64 {
    if b.kind == Kind::Sphere { b.radius / (a.radius + b.radius) } else { 1.0 }
}

/// The effective radius at a point, which is the lever arm of rolling resistance, in m: `1 / (1/r₁ + 1/r₂)`. A body's
/// rolling radius `r` is the distance of its centre from the plane of the contact, and a body with flat faces has
/// `1/r = 0`. If both bodies have flat faces, it is the size of the pair.
#[inline]
pub(super) fn effective_radius(
    state: &State,
    bodies @ [a, b]: [&BodyState; 2],
    point: &ContactPoint,
) -> f64 {
    let extras = &state.bodies.extras;
    let [first, second] = [0, 1].map(|end| match extras.shape(bodies[end]).is_faceted() {
        true => 0.0,
        false => 1.0 / point.arms[end].dot(point.normal).abs().max(extras.size(bodies[end])),
    });
    if first + second > 0.0 { 1.0 / (first + second) } else { extras.pair_size(a, b) }
}
