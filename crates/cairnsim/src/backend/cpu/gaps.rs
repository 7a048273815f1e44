//! The velocities at a contact point, and how fast its gap may close.

use crate::backend::policy::resting_speed;
use crate::base::time::{Kick, Phase};
use crate::bodies::record::BodyState;
use crate::model::contact_law::ContactLaw;
use crate::state::State;
use cairnsim_collide::ContactPoint;
use cairnsim_tuning::contacts::{COHESION_RANGE, OPEN_APPROACH, RESTING_SUBSTEPS};
use glam::DVec3;

/// The velocity of the first body's surface relative to the second's at a contact point, in m/s. The first is dynamic.
#[inline(always)]
pub(super) fn relative_velocity(
    state: &State,
    [a, b]: [&BodyState; 2],
    point: &ContactPoint,
) -> DVec3 {
    a.velocity + a.spin.cross(point.arms[0])
        - state.bodies.extras.surface_velocity(b, point.arms[1], point.normal)
}

/// The speed at which a rigid contact that has this `gap` and this speed of `approach` may close in a kick, in m/s.
#[inline(always)]
pub(super) fn gap_speed(
    state: &State,
    bodies: [&BodyState; 2],
    [gap, approach]: [f64; 2],
    kick: Kick,
) -> f64 {
    match kick.phase {
        Phase::Closing => allowed_approach(state, bodies, [gap, approach], kick),
        Phase::Centred | Phase::Whole | Phase::Opening => state.solver.gap_term(gap) / kick.h,
    }
}

/// The speed at which a contact may approach in the closing half of a trapezoidal substep, in m/s. It is zero if the
/// contact is closed, and otherwise so high that the contact has no effect. Only cohesion needs it to hold, since
/// that may be strong enough to close the gap many times over. A contact with restitution and a speed of `approach`
/// counts as open, so that it bounces in the next substep.
fn allowed_approach(
    state: &State,
    [a, b]: [&BodyState; 2],
    [gap, approach]: [f64; 2],
    kick: Kick,
) -> f64 {
    let size = state.bodies.extras.pair_size(a, b);
    let law = state.materials.law(a.material, b.material);
    let resting =
        RESTING_SUBSTEPS * state.gravity.length() * kick.h + resting_speed(size, kick.step);
    if law.restitution > 0.0 && law.cohesion == 0.0 && approach > resting {
        OPEN_APPROACH * size / kick.h
    } else if gap <= state.solver.max_overlap * size {
        0.0
    } else if law.cohesion > 0.0 && gap <= cohesion_range(law, size) {
        gap / kick.span()
    } else {
        OPEN_APPROACH * size / kick.h
    }
}

/// The gap up to which cohesion acts in a pair of this `size`, in m.
pub(super) fn cohesion_range(law: &ContactLaw, size: f64) -> f64 {
    law.cohesion_range.unwrap_or(COHESION_RANGE * size)
}
