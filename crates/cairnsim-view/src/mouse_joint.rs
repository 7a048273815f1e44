//! The mouse joint, which drags a body in the live view.
//!
//! For one step, the joint applies the force that would give the held point its target velocity if the body touched
//! nothing. Unlike a spring, it has no stiffness that must suit the step, and a body that comes unstuck is not flung
//! away.

use crate::header::Header;
use crate::recorder::Recorder;
use cairnsim::{BodyId, World};
use glam::{DMat3, DVec3};
use serde::Deserialize;

/// The longest move of the held point in one step, in radii of its body.
const MAX_TRAVEL: f64 = 0.5;

#[derive(Clone, Copy, Debug, Deserialize)]
pub(crate) struct MouseJoint {
    /// The id of the dragged body.
    body: usize,
    /// The held point in the body's frame, in m, measured from [`Recorder::shape_centre`].
    anchor: [f64; 3],
    /// The position of the mouse, in m, measured from the replay's origin.
    target: [f64; 3],
}

impl MouseJoint {
    /// Applies the joint's force and torque for the next step, of length `h`. They remove the fraction `gain` of the
    /// held point's distance to the mouse, and the same fraction of the body's angular velocity. Returns the body's
    /// id, or `None` if the body does not exist or cannot be pushed.
    pub fn apply(
        &self,
        world: &mut World,
        recorder: &Recorder,
        gain: f64,
        h: f64,
    ) -> Option<BodyId> {
        let Header { origin, across, .. } = recorder.header;
        let body = world.bodies().find(|body| body.id().index() == self.body)?;
        // Masks of the axes along which the body may translate, and about which it may rotate.
        let (linear_mask, angular_mask) = match across.and_then(|axis| DVec3::AXES.get(axis)) {
            Some(&normal) => (1.0 - normal, normal),
            None => (DVec3::ONE, DVec3::ONE),
        };
        let arm = DVec3::from(body.to_world(
            (recorder.shape_centre(&body, &body.shape()) + DVec3::from(self.anchor)).into(),
        ));
        let error =
            DVec3::from(origin) + DVec3::from(self.target) - DVec3::from(body.position()) - arm;
        let target_velocity =
            (error * linear_mask * gain).clamp_length_max(MAX_TRAVEL * body.radius()) / h;

        let axes = DMat3::from_cols_array_2d(&body.principal_axes());
        let tensor = |moments: DVec3| axes * DMat3::from_diagonal(moments) * axes.transpose();
        let (arm, moments) = (arm * linear_mask, DVec3::from(body.inertia()));
        let (spin, inverse_inertia) =
            (DVec3::from(body.angular_velocity()), tensor(moments.recip()));
        let braking_impulse = tensor(moments) * spin * -gain;
        let free_velocity = DVec3::from(body.velocity())
            + DVec3::from(world.gravity()) * h
            + (spin * (1.0 - gain)).cross(arm);
        // An impulse P at the arm r changes that point's velocity by P/m + (I⁻¹ (r × P)) × r.
        let [x, y, z] =
            DVec3::AXES.map(|p| p / body.mass() + (inverse_inertia * arm.cross(p)).cross(arm));
        let impulse =
            DMat3::from_cols(x, y, z).inverse() * (target_velocity - free_velocity) * linear_mask;
        let (id, torque) = (body.id(), (arm.cross(impulse) + braking_impulse) * angular_mask / h);
        world.push(id, (impulse / h).into(), torque.into()).ok().map(|()| id)
    }
}
