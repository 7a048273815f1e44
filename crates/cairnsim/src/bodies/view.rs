//! Read access to one body.

use crate::base::ids::{BodyId, MaterialId};
use crate::bodies::extras::Extras;
use crate::bodies::record::BodyState;
use crate::model::report::Load;
use crate::model::shape::Shape;
use glam::DVec3;

/// A body as it is now. Vectors are in the world frame.
#[derive(Clone, Copy)]
pub struct BodyView<'a> {
    pub(crate) solid: &'a BodyState,
    pub(crate) extras: &'a Extras,
}

impl BodyView<'_> {
    /// Its id.
    pub fn id(&self) -> BodyId {
        self.solid.id
    }

    /// Its shape, in its own frame, whose origin is at its [position](Self::position).
    pub fn shape(&self) -> Shape {
        match self.extras.of(self.solid) {
            Some(extra) => Shape::of(extra.geometry.clone(), extra.centre),
            None => Shape::sphere(self.solid.radius),
        }
    }

    /// Its radius or, for other shapes, half its least width. Infinite for a plane.
    pub fn radius(&self) -> f64 {
        self.extras.size(self.solid)
    }

    /// Its material.
    pub fn material(&self) -> MaterialId {
        self.solid.material
    }

    /// Whether it is a wall. It may still follow a [`Motion`](crate::Motion), or [press](crate::Press).
    pub fn is_fixed(&self) -> bool {
        !self.solid.is_free()
    }

    /// Whether it follows a [`Motion`](crate::Motion), or is a [press](crate::Press).
    pub fn is_driven(&self) -> bool {
        let drive = self.extras.of(self.solid).and_then(|extra| extra.drive.as_ref());
        self.solid.presses || drive.is_some_and(|drive| drive.moves())
    }

    /// Whether it is lost: see [`StepReport::lost`](crate::StepReport::lost).
    pub fn is_lost(&self) -> bool {
        self.solid.lost
    }

    /// Its mass in kg. Infinite for a wall, unless that presses.
    pub fn mass(&self) -> f64 {
        self.solid.mass
    }

    /// Its moments of inertia about its [principal axes](Self::principal_axes). In a 2D problem, all
    /// three are the one about the axis across the plane.
    pub fn inertia(&self) -> [f64; 3] {
        self.extras.inertia(self.solid).into()
    }

    /// The directions of its principal axes. A primitive's are its own x, y and z.
    pub fn principal_axes(&self) -> [[f64; 3]; 3] {
        DVec3::AXES.map(|axis| (self.extras.principal(self.solid) * axis).into())
    }

    /// Its centre of mass or, if it is fixed, the origin of its shape.
    pub fn position(&self) -> [f64; 3] {
        self.to_origin().map_or(self.solid.position, |arm| self.solid.position + arm).into()
    }

    /// From the centre that the engine works with, unless they are the same.
    fn to_origin(self) -> Option<DVec3> {
        let centre = self.extras.of(self.solid)?.centre;
        (centre != DVec3::ZERO).then(|| self.solid.orientation * -centre)
    }

    /// The unit quaternion `[w, x, y, z]` that turns its own frame into the world's.
    pub fn orientation(&self) -> [f64; 4] {
        let [x, y, z, w] = self.solid.orientation.to_array();
        [w, x, y, z]
    }

    /// A vector given in its own frame, turned into the world's.
    pub fn to_world(&self, vector: [f64; 3]) -> [f64; 3] {
        (self.solid.orientation * DVec3::from(vector)).into()
    }

    /// The velocity of its position.
    pub fn velocity(&self) -> [f64; 3] {
        let BodyState { velocity, spin, .. } = *self.solid;
        self.to_origin().map_or(velocity, |arm| velocity + spin.cross(arm)).into()
    }

    /// Its angular velocity.
    pub fn angular_velocity(&self) -> [f64; 3] {
        self.solid.spin.into()
    }

    /// What contacts exerted on it in the last step, with the torque about its position, if it was
    /// added as [`tracked`](crate::Body::tracked).
    pub fn contact_load(&self) -> Option<Load> {
        let mut load = self.extras.of(self.solid)?.load?;
        if let Some(arm) = self.to_origin() {
            load.add([DVec3::ZERO, arm.cross(load.force.into())], -1.0);
        }
        Some(load)
    }
}

impl std::fmt::Debug for BodyView<'_> {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        let mut body = f.debug_struct("BodyView");
        body.field("id", &self.id()).field("position", &self.position()).finish_non_exhaustive()
    }
}
