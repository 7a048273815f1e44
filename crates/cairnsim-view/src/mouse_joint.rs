//! Dragging a body with the mouse.
//!
//! The hand applies, for one step, the force that would give the held point the velocity it wants if
//! the body were free. Unlike a spring, it has no stiffness to suit to the step, and a body that breaks
//! loose is not flung away.

use crate::{Header, Recorder};
use cairnsim::{BodyId, World};
use glam::{DMat3, DVec3};
use serde::Deserialize;

/// The most that the hand moves a point in a step, in radii of its body.
const MAX_TRAVEL: f64 = 0.5;

#[derive(Clone, Copy, Debug, Deserialize)]
pub(crate) struct Grip {
    body: usize,
    /// The held point, in the body's own frame, from where it is drawn.
    anchor: [f64; 3],
    /// Where the mouse is, from the origin of the replay.
    target: [f64; 3],
}

impl Grip {
    /// Pulls during the next step, of length `h`, which takes away `share` of the way to the mouse and of
    /// the body's spin. Returns the body, unless it cannot be pulled.
    pub fn pull(
        &self,
        world: &mut World,
        recorder: &Recorder,
        share: f64,
        h: f64,
    ) -> Option<BodyId> {
        let Header { origin, across, .. } = recorder.header;
        let body = world.bodies().find(|body| body.id().index() == self.body)?;
        let (moves, turns) = match across.and_then(|axis| DVec3::AXES.get(axis)) {
            Some(&normal) => (1.0 - normal, normal),
            None => (DVec3::ONE, DVec3::ONE),
        };
        let arm =
            DVec3::from(body.to_world(
                (recorder.middle(&body, &body.shape()) + DVec3::from(self.anchor)).into(),
            ));
        let way =
            DVec3::from(origin) + DVec3::from(self.target) - DVec3::from(body.position()) - arm;
        let wanted = (way * moves * share).clamp_length_max(MAX_TRAVEL * body.radius()) / h;

        let axes = DMat3::from_cols_array_2d(&body.principal_axes());
        let tensor = |moments: DVec3| axes * DMat3::from_diagonal(moments) * axes.transpose();
        let (arm, moments) = (arm * moves, DVec3::from(body.inertia()));
        let (spin, mobility) = (DVec3::from(body.angular_velocity()), tensor(moments.recip()));
        let brake = tensor(moments) * spin * -share;
        let coasting = DVec3::from(body.velocity())
            + DVec3::from(world.gravity()) * h
            + (spin * (1.0 - share)).cross(arm);
        // An impulse P at the arm r changes that point's velocity by P/m + (I⁻¹ (r × P)) × r.
        let [x, y, z] = DVec3::AXES.map(|p| p / body.mass() + (mobility * arm.cross(p)).cross(arm));
        let impulse = DMat3::from_cols(x, y, z).inverse() * (wanted - coasting) * moves;
        let (id, torque) = (body.id(), (arm.cross(impulse) + brake) * turns / h);
        world.push(id, (impulse / h).into(), torque.into()).ok().map(|()| id)
    }
}
