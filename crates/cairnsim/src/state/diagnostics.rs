//! Finds the bodies and joints that are behind a failed substep.

use crate::base::error::{Error, Result};
use crate::base::ids::JointId;
use crate::bodies::Bodies;
use crate::state::State;
use cairnsim_tuning::contacts::MARGIN;
use cairnsim_tuning::step::ENLARGEMENT;

/// Enlarges the alert distance of each body that the solve pushed beyond it in a substep of `h`, so that the next
/// attempt finds the contacts that this one missed. Returns whether any body went beyond the contacts' margin too.
pub(crate) fn enlarge_alert_distances(bodies: &mut Bodies, h: f64) -> bool {
    let mut is_enlarged = false;
    for (body, start) in bodies.now.iter().zip(&mut bodies.start).take(bodies.partition.bodies()) {
        // The search allowed for a new velocity in the sphere that has the old one as its diameter.
        let (half, size) = (start.velocity / 2.0, bodies.extras.size(body));
        let rim_speed = (body.radius - size) * (body.spin - start.spin).length();
        let beyond = h * (body.velocity.distance(half) - half.length() + rim_speed);
        is_enlarged |= beyond > start.alert_distance + MARGIN * size;
        start.alert_distance = start.alert_distance.max(ENLARGEMENT * beyond);
    }
    is_enlarged
}

/// The joint that has the largest error.
pub(crate) fn worst_joint(state: &State) -> JointId {
    let error = |&k: &usize| state.joints[k].error(state.joint_context());
    JointId((0..state.joints.len()).max_by(|a, b| error(a).total_cmp(&error(b))).unwrap_or(0))
}

/// Fails if the state of any dynamic body is not finite. One such number spreads to many bodies in a solve, so the
/// error names the one among them that began the substep fastest, which is the likely source.
pub(crate) fn check_finite(bodies: &Bodies) -> Result<()> {
    let by_speed = |a: &usize, b: &usize| {
        let speed = |&slot: &usize| bodies.start[slot].velocity.abs().max_element();
        speed(a).total_cmp(&speed(b))
    };
    let is_faulty = |&slot: &usize| !bodies.now[slot].is_finite() && !bodies.now[slot].is_vacant();
    let tiles = bodies
        .map_tiles(|first, tile| (first..first + tile.len()).filter(is_faulty).max_by(by_speed));
    match tiles.into_iter().flatten().max_by(by_speed) {
        Some(slot) => Err(Error::NonFinite { body: bodies.now[slot].id }),
        None => Ok(()),
    }
}
