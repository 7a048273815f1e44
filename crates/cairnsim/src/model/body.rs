//! The description of a body.

use crate::base::ids::{MaterialId, NONE};
use crate::base::rotation::Orientation;
use crate::model::motion::Motion;
use crate::model::shape::Shape;
use crate::model::values::Values;

/// A body to add to a [`World`](crate::World). Vectors are in the world frame.
#[derive(Clone, Debug)]
#[must_use]
pub struct Body {
    pub(crate) shape: Shape,
    pub(crate) material: MaterialId,
    pub(crate) position: [f64; 3],
    pub(crate) orientation: Orientation,
    pub(crate) velocity: [f64; 3],
    pub(crate) angular_velocity: [f64; 3],
    pub(crate) mass: Option<f64>,
    /// The moments, and then the products xy, xz and yz.
    pub(crate) inertia: Option<[[f64; 3]; 2]>,
    pub(crate) group: u32,
    pub(crate) force: [f64; 3],
    pub(crate) torque: [f64; 3],
    pub(crate) active: Option<[f64; 2]>,
    pub(crate) motion: Option<Motion>,
    pub(crate) surface_velocity: [f64; 3],
    pub(crate) fixed: bool,
    pub(crate) tracked: bool,
    pub(crate) is_servo: bool,
    pub(crate) values: Values,
}

impl Body {
    /// A free body at rest at the origin.
    pub fn new(shape: Shape, material: MaterialId) -> Self {
        Self {
            fixed: matches!(shape, Shape::Plane { .. }),
            shape,
            material,
            position: [0.0; 3],
            orientation: Orientation::NONE,
            velocity: [0.0; 3],
            angular_velocity: [0.0; 3],
            mass: None,
            inertia: None,
            group: 0,
            force: [0.0; 3],
            torque: [0.0; 3],
            active: None,
            motion: None,
            surface_velocity: [0.0; 3],
            tracked: false,
            is_servo: false,
            values: Values::default(),
        }
    }

    /// Places the shape's origin: the centre of a primitive, or a point of a plane.
    pub fn position(self, position: [f64; 3]) -> Self {
        Self { position, ..self }
    }

    /// Sets the orientation from a quaternion `[w, x, y, z]` of any length.
    pub fn orientation(self, quaternion: [f64; 4]) -> Self {
        Self { orientation: Orientation::Quaternion(quaternion), ..self }
    }

    /// Sets the orientation to a turn of `angle` radians about `axis`.
    pub fn rotation(self, axis: [f64; 3], angle: f64) -> Self {
        Self { orientation: Orientation::About(axis, angle), ..self }
    }

    /// Sets the velocity of the centre of mass, in m/s.
    pub fn velocity(self, velocity: [f64; 3]) -> Self {
        Self { velocity, ..self }
    }

    /// Sets the angular velocity, in rad/s.
    pub fn angular_velocity(self, angular_velocity: [f64; 3]) -> Self {
        Self { angular_velocity, ..self }
    }

    /// Sets the mass in kg, in place of density times volume.
    pub fn mass(self, mass: f64) -> Self {
        Self { mass: Some(mass), ..self }
    }

    /// Sets the moments of inertia about the body's own axes through its centre of mass, in place of
    /// a uniform solid's.
    pub fn inertia(self, inertia: [f64; 3]) -> Self {
        self.inertia_tensor(inertia, [0.0; 3])
    }

    /// The same, where the body's own axes are not principal ones. `products` are the elements xy, xz and yz
    /// of the tensor.
    pub fn inertia_tensor(self, moments: [f64; 3], products: [f64; 3]) -> Self {
        Self { inertia: Some([moments, products]), ..self }
    }

    /// Keeps the body from colliding with others of the same group, such as the parts of one machine.
    pub fn group(self, group: u16) -> Self {
        Self { group: u32::from(group) + 1, ..self }
    }

    /// Keeps the body from colliding with anything.
    pub fn intangible(self) -> Self {
        Self { group: NONE, ..self }
    }

    /// Applies a constant force at the centre of mass.
    pub fn force(self, force: [f64; 3]) -> Self {
        Self { force, ..self }
    }

    /// Applies a constant torque.
    pub fn torque(self, torque: [f64; 3]) -> Self {
        Self { torque, ..self }
    }

    /// Makes the body exist only in steps whose middle lies between these times. `until` may be
    /// infinite.
    pub fn active(self, from: f64, until: f64) -> Self {
        Self { active: Some([from, until]), ..self }
    }

    /// Gives the body a named value, which stays with it and has no effect on its motion: see
    /// [`Column`](crate::Column).
    pub fn value(self, name: &str, value: f64) -> Self {
        Self { values: self.values.with(name, value), ..self }
    }

    /// Makes the body immovable.
    pub fn fixed(self) -> Self {
        Self { fixed: true, ..self }
    }

    /// Makes the body a wall that follows `motion`.
    pub fn motion(self, motion: Motion) -> Self {
        Self { motion: Some(motion), fixed: true, ..self }
    }

    /// Makes a fixed body a conveyor. Each point of its surface moves at the part of this velocity
    /// that lies along the surface. The direction turns with the body.
    pub fn surface_velocity(self, surface_velocity: [f64; 3]) -> Self {
        Self { surface_velocity, ..self }
    }

    /// Has each step measure the contact load on this body: see
    /// [`BodyView::contact_load`](crate::BodyView::contact_load).
    pub fn tracked(self) -> Self {
        Self { tracked: true, ..self }
    }
}
