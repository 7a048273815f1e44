//! Which bodies and joints are behind a substep that went wrong.

use crate::base::error::{Error, Result};
use crate::base::ids::JointId;
use crate::state::State;

/// Gives the bodies that the solve sped past their reach more of it for the next attempt, and returns
/// whether there were any.
pub(crate) fn widen(state: &mut State, h: f64) -> bool {
    let mut widened = false;
    for (body, start) in
        state.bodies.now.iter().zip(&mut state.bodies.start).take(state.bodies.layout.bodies())
    {
        let half = start.velocity / 2.0;
        let rim =
            (body.radius - state.bodies.extras.size(body)) * (body.spin - start.spin).length();
        let beyond = h * (body.velocity.distance(half) - half.length() + rim);
        widened |= beyond > start.alert_distance + 0.05 * state.bodies.extras.size(body);
        start.alert_distance = start.alert_distance.max(1.5 * beyond);
    }
    widened
}

pub(crate) fn worst_joint(state: &State) -> JointId {
    let error = |&k: &usize| state.joints[k].error(state.joint_context());
    JointId((0..state.joints.len()).max_by(|a, b| error(a).total_cmp(&error(b))).unwrap_or(0))
}

/// One bad number spreads through a solve, so the body that went in fastest is named.
pub(crate) fn check_finite(state: &State) -> Result<()> {
    let fastest = |a: &usize, b: &usize| {
        let speed = |&slot: &usize| state.bodies.start[slot].velocity.abs().max_element();
        speed(a).total_cmp(&speed(b))
    };
    let tiles = state.bodies.map_tiles(|first, bodies| {
        (first..first + bodies.len())
            .filter(|&slot| !state.bodies.now[slot].is_finite())
            .max_by(fastest)
    });
    match tiles.into_iter().flatten().max_by(fastest) {
        Some(slot) => Err(Error::NonFinite { body: state.bodies.now[slot].id }),
        None => Ok(()),
    }
}
