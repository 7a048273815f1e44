//! Read access to one body.

use crate::state::{Details, Solid};
use crate::{BodyId, Load, MaterialId, Shape};

/// A body as it is now. Vectors are in the world frame.
#[derive(Clone, Copy)]
pub struct BodyView<'a> {
    pub(crate) solid: &'a Solid,
    pub(crate) details: &'a Details,
}

impl BodyView<'_> {
    /// Its id.
    pub fn id(&self) -> BodyId {
        self.solid.id
    }

    /// Its shape, in its own frame.
    pub fn shape(&self) -> Shape {
        Shape::of(self.details.shape(self.solid))
    }

    /// Its radius or, for other shapes, half its least width. Infinite for a plane.
    pub fn radius(&self) -> f64 {
        self.details.size(self.solid)
    }

    /// Its material.
    pub fn material(&self) -> MaterialId {
        self.solid.material
    }

    /// Whether it is immovable.
    pub fn is_fixed(&self) -> bool {
        !self.solid.is_free()
    }

    /// Whether it is lost: see [`StepReport::lost`](crate::StepReport::lost).
    pub fn is_lost(&self) -> bool {
        self.solid.lost
    }

    /// Its mass in kg. Infinite if it is fixed.
    pub fn mass(&self) -> f64 {
        self.solid.mass
    }

    /// Its moments of inertia about its own axes.
    pub fn inertia(&self) -> [f64; 3] {
        self.details.inertia(self.solid).into()
    }

    /// Its centre of mass.
    pub fn position(&self) -> [f64; 3] {
        self.solid.position.into()
    }

    /// The unit quaternion `[w, x, y, z]` that turns its own frame into the world's.
    pub fn orientation(&self) -> [f64; 4] {
        let [x, y, z, w] = self.solid.orientation.to_array();
        [w, x, y, z]
    }

    /// A vector given in its own frame, turned into the world's.
    pub fn to_world(&self, vector: [f64; 3]) -> [f64; 3] {
        (self.solid.orientation * glam::DVec3::from(vector)).into()
    }

    /// The velocity of its centre of mass.
    pub fn velocity(&self) -> [f64; 3] {
        self.solid.velocity.into()
    }

    /// Its angular velocity.
    pub fn angular_velocity(&self) -> [f64; 3] {
        self.solid.spin.into()
    }

    /// What contacts exerted on it in the last step, with the torque about its position, if it was
    /// added as [`tracked`](crate::Body::tracked).
    pub fn contact_load(&self) -> Option<Load> {
        self.details.of(self.solid)?.load
    }
}

impl std::fmt::Debug for BodyView<'_> {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        let mut body = f.debug_struct("BodyView");
        body.field("id", &self.id()).field("position", &self.position()).finish_non_exhaustive()
    }
}
