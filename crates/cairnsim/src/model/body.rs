//! The description of a body.

use crate::base::ids::{MaterialId, NONE};
use crate::base::rotation::Orientation;
use crate::model::motion::Motion;
use crate::model::shape::Shape;
use crate::model::surface::{Prescribed, Surface};
use crate::model::values::{TEMPERATURE, Values};
use std::sync::Arc;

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
    /// The moments of inertia, and then the products xy, xz and yz, in kg m².
    pub(crate) inertia: Option<[[f64; 3]; 2]>,
    /// The collision group plus one. It is 0 for no group, and `NONE` for a body that collides with nothing.
    pub(crate) group: u32,
    pub(crate) force: [f64; 3],
    pub(crate) torque: [f64; 3],
    pub(crate) active: Option<[f64; 2]>,
    pub(crate) motion: Option<Motion>,
    pub(crate) surface: Surface,
    pub(crate) fixed: bool,
    pub(crate) tracked: bool,
    /// Whether the body is being added as a servo wall.
    pub(crate) is_servo: bool,
    pub(crate) values: Values,
}

impl Body {
    /// A body at rest at the origin. It is free, unless its shape is a plane or a heightfield.
    pub fn new(shape: Shape, material: MaterialId) -> Self {
        Self {
            fixed: matches!(shape, Shape::Plane { .. } | Shape::Heightfield { .. }),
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
            surface: Surface::STILL,
            tracked: false,
            is_servo: false,
            values: Values::default(),
        }
    }

    /// Sets the position of the shape's origin, in m: the centre of a primitive, or a point of a plane.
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

    /// Sets the moments of inertia, in kg m², about the body's own axes through its centre of mass. The default is
    /// those of a uniform solid.
    pub fn inertia(self, inertia: [f64; 3]) -> Self {
        self.inertia_tensor(inertia, [0.0; 3])
    }

    /// Sets the whole inertia tensor about the centre of mass, in kg m², for a body whose own axes are not its
    /// principal axes. `moments` are the diagonal elements, and `products` are the elements xy, xz and yz.
    pub fn inertia_tensor(self, moments: [f64; 3], products: [f64; 3]) -> Self {
        Self { inertia: Some([moments, products]), ..self }
    }

    /// Keeps the body from colliding with others of the same group, such as the parts of one machine.
    #[doc(alias = "collision filter")]
    pub fn group(self, group: u16) -> Self {
        Self { group: u32::from(group) + 1, ..self }
    }

    /// Keeps the body from colliding with anything.
    pub fn intangible(self) -> Self {
        Self { group: NONE, ..self }
    }

    /// Applies a constant force at the centre of mass, in N.
    pub fn force(self, force: [f64; 3]) -> Self {
        Self { force, ..self }
    }

    /// Applies a constant torque, in N m.
    pub fn torque(self, torque: [f64; 3]) -> Self {
        Self { torque, ..self }
    }

    /// Makes the body exist only in steps whose middle lies between these times, in s. `until` may be infinite.
    pub fn active(self, from: f64, until: f64) -> Self {
        Self { active: Some([from, until]), ..self }
    }

    /// Gives the body a named value, which stays with it and has no effect on its motion: see
    /// [`Column`](crate::Column).
    pub fn value(self, name: &str, value: f64) -> Self {
        Self { values: self.values.with(name, value), ..self }
    }

    /// Sets the temperature that the body starts with, in K, which is its value of that name. A wall keeps it, and a
    /// wall that has none is insulated. The material must have thermal properties.
    pub fn temperature(self, temperature: f64) -> Self {
        self.value(TEMPERATURE, temperature)
    }

    /// Makes the body a static wall, which nothing can move.
    #[doc(alias = "static")]
    pub fn fixed(self) -> Self {
        Self { fixed: true, ..self }
    }

    /// Makes the body a kinematic wall, which follows `motion` whatever pushes on it.
    #[doc(alias = "kinematic")]
    pub fn motion(self, motion: Motion) -> Self {
        Self { motion: Some(motion), fixed: true, ..self }
    }

    /// Makes a fixed body a conveyor. Each point of its surface moves at the speed of this `velocity`, in m/s, in the
    /// direction of its tangential part. That direction turns with the body.
    #[doc(alias = "conveyor", alias = "belt")]
    pub fn surface_velocity(mut self, velocity: [f64; 3]) -> Self {
        self.surface.velocity = Prescribed::Constant(velocity);
        self
    }

    /// The same, with a `velocity` that is a function of the time in s.
    pub fn varying_surface_velocity(
        mut self,
        velocity: impl Fn(f64) -> [f64; 3] + Send + Sync + 'static,
    ) -> Self {
        self.surface.velocity = Prescribed::Varying(Arc::new(velocity));
        self
    }

    /// Makes the surface of a fixed body spin in place about the body's position, at this angular velocity in rad/s.
    /// Each point has the tangential part of the velocity that a turning body would have there.
    #[doc(alias = "roll", alias = "pulley")]
    pub fn surface_spin(mut self, spin: [f64; 3]) -> Self {
        self.surface.spin = Prescribed::Constant(spin);
        self
    }

    /// The same, with a `spin` that is a function of the time in s.
    pub fn varying_surface_spin(
        mut self,
        spin: impl Fn(f64) -> [f64; 3] + Send + Sync + 'static,
    ) -> Self {
        self.surface.spin = Prescribed::Varying(Arc::new(spin));
        self
    }

    /// Puts the axis of that spin through this point, in m.
    pub fn surface_pivot(mut self, point: [f64; 3]) -> Self {
        self.surface.pivot = Some(point);
        self
    }

    /// Has each step measure the contact load on this body: see
    /// [`BodyView::contact_load`](crate::BodyView::contact_load).
    pub fn tracked(self) -> Self {
        Self { tracked: true, ..self }
    }
}
