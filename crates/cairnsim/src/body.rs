//! The description of a body, and its conversion to the engine's own record.

use crate::error::{Result, direction, finite, inertial, invalid, length};
use crate::material::{MaterialId, Materials};
use crate::state::{Detail, Kind, Solid};
use cairnsim_collide as collide;
use glam::{DQuat, DVec3};

/// A body in one [`World`](crate::World). Ids follow the order of creation and are never reused.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct BodyId(pub(crate) u32);

impl BodyId {
    /// Its place in the order of creation, from zero.
    pub fn index(self) -> usize {
        self.0 as usize
    }
}

/// The geometry of a body, in its own frame.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum Shape {
    /// See [`Shape::sphere`].
    #[non_exhaustive]
    Sphere {
        /// In metres.
        radius: f64,
    },
    /// See [`Shape::cuboid`].
    #[non_exhaustive]
    Box {
        /// The full length of each side, in metres.
        size: [f64; 3],
    },
    /// See [`Shape::plane`].
    #[non_exhaustive]
    Plane {
        /// Points away from the solid side.
        normal: [f64; 3],
    },
}

impl Shape {
    /// A solid sphere.
    pub fn sphere(radius: f64) -> Self {
        Self::Sphere { radius }
    }

    /// A solid box with sides of these full lengths.
    pub fn cuboid(size: [f64; 3]) -> Self {
        Self::Box { size }
    }

    /// An endless plane, solid on the side that `normal` points away from. It is always fixed.
    pub fn plane(normal: [f64; 3]) -> Self {
        Self::Plane { normal }
    }

    fn checked(&self) -> Result<collide::Shape> {
        Ok(match *self {
            Self::Sphere { radius } => {
                collide::Shape::Sphere { radius: length("shape.radius", radius)? }
            }
            Self::Box { size } => {
                size.iter().try_for_each(|&side| length("shape.size", side).map(drop))?;
                collide::Shape::Box { half: DVec3::from_array(size) / 2.0 }
            }
            Self::Plane { normal } => {
                collide::Shape::Plane { normal: direction("shape.normal", normal)? }
            }
        })
    }

    pub(crate) fn of(shape: collide::Shape) -> Self {
        match shape {
            collide::Shape::Sphere { radius } => Self::sphere(radius),
            collide::Shape::Box { half } => Self::cuboid((half * 2.0).into()),
            collide::Shape::Plane { normal } => Self::plane(normal.into()),
        }
    }
}

#[derive(Clone, Debug)]
enum Turn {
    Quaternion([f64; 4]),
    About([f64; 3], f64),
}

/// A body to add to a [`World`](crate::World). Vectors are in the world frame.
#[derive(Clone, Debug)]
#[must_use]
pub struct Body {
    shape: Shape,
    material: MaterialId,
    position: [f64; 3],
    turn: Turn,
    velocity: [f64; 3],
    angular_velocity: [f64; 3],
    mass: Option<f64>,
    inertia: Option<[f64; 3]>,
    force: [f64; 3],
    torque: [f64; 3],
    active: Option<[f64; 2]>,
    fixed: bool,
    tracked: bool,
}

impl Body {
    /// A free body at rest at the origin.
    pub fn new(shape: Shape, material: MaterialId) -> Self {
        Self {
            fixed: matches!(shape, Shape::Plane { .. }),
            shape,
            material,
            position: [0.0; 3],
            turn: Turn::Quaternion([1.0, 0.0, 0.0, 0.0]),
            velocity: [0.0; 3],
            angular_velocity: [0.0; 3],
            mass: None,
            inertia: None,
            force: [0.0; 3],
            torque: [0.0; 3],
            active: None,
            tracked: false,
        }
    }

    /// Places the shape's centre, or a point of the plane.
    pub fn position(self, position: [f64; 3]) -> Self {
        Self { position, ..self }
    }

    /// Sets the orientation from a quaternion `[w, x, y, z]` of any length.
    pub fn orientation(self, quaternion: [f64; 4]) -> Self {
        Self { turn: Turn::Quaternion(quaternion), ..self }
    }

    /// Sets the orientation to a turn of `angle` radians about `axis`.
    pub fn rotation(self, axis: [f64; 3], angle: f64) -> Self {
        Self { turn: Turn::About(axis, angle), ..self }
    }

    /// Sets the velocity, in m/s.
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

    /// Sets the moments of inertia about the body's own axes, in place of a uniform solid's.
    pub fn inertia(self, inertia: [f64; 3]) -> Self {
        Self { inertia: Some(inertia), ..self }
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

    /// Makes the body immovable.
    pub fn fixed(self) -> Self {
        Self { fixed: true, ..self }
    }

    /// Has each step measure the contact load on this body: see
    /// [`BodyView::contact_load`](crate::BodyView::contact_load).
    pub fn tracked(self) -> Self {
        Self { tracked: true, ..self }
    }

    /// Checks every value. A plain sphere needs no [`Detail`].
    pub(crate) fn build(
        &self,
        id: BodyId,
        materials: &Materials,
    ) -> Result<(Solid, Option<Detail>)> {
        let shape = self.shape.checked()?;
        let density = materials.density(self.material)?;
        let (force, torque) = (finite("force", self.force)?, finite("torque", self.torque)?);
        let (mass, inertia) = if self.fixed {
            self.check_at_rest()?;
            (f64::INFINITY, DVec3::INFINITY)
        } else {
            self.mass_properties(shape, density)?
        };
        if let Some([from, until]) = self.active
            && from.partial_cmp(&until) != Some(std::cmp::Ordering::Less)
        {
            return invalid(
                "active",
                format!("runs from {from} to {until} s; put the start first"),
            );
        }

        let sphere = matches!(shape, collide::Shape::Sphere { .. });
        let even = inertia.min_element() == inertia.max_element();
        let solid = Solid {
            id,
            material: self.material,
            kind: if sphere && even { Kind::Round } else { Kind::General },
            position: finite("position", self.position)?,
            orientation: self.quaternion()?,
            velocity: finite("velocity", self.velocity)?,
            spin: finite("angular_velocity", self.angular_velocity)?,
            radius: shape.outer_radius(),
            mass,
            ..Solid::WORLD
        };
        let unforced = force == DVec3::ZERO && torque == DVec3::ZERO;
        let plain = sphere && unforced && self.inertia.is_none() && self.active.is_none();
        let (active, load) = (self.active, self.tracked.then(Default::default));
        let detail = Detail { id, shape, inertia, force, torque, active, load };
        Ok((solid, (!plain || self.tracked).then_some(detail)))
    }

    fn mass_properties(&self, shape: collide::Shape, density: f64) -> Result<(f64, DVec3)> {
        let mass = inertial("mass", self.mass.unwrap_or(density * shape.volume()))?;
        let inertia = self.inertia.unwrap_or((shape.gyration() * mass).into());
        inertia.iter().try_for_each(|&moment| inertial("inertia", moment).map(drop))?;
        Ok((mass, inertia.into()))
    }

    /// A fixed body would ignore these, so it refuses them.
    fn check_at_rest(&self) -> Result<()> {
        let given = [
            ("velocity", self.velocity != [0.0; 3]),
            ("angular_velocity", self.angular_velocity != [0.0; 3]),
            ("force", self.force != [0.0; 3]),
            ("torque", self.torque != [0.0; 3]),
            ("mass", self.mass.is_some()),
            ("inertia", self.inertia.is_some()),
        ];
        match given.into_iter().find(|(_, given)| *given) {
            Some((key, _)) => {
                invalid(key, "has no effect on a fixed body; remove it, or free the body")
            }
            None => Ok(()),
        }
    }

    fn quaternion(&self) -> Result<DQuat> {
        match self.turn {
            Turn::About(axis, angle) if angle.is_finite() => {
                Ok(DQuat::from_axis_angle(direction("rotation.axis", axis)?, angle))
            }
            Turn::About(..) => invalid("rotation.angle", "is not finite; give an angle"),
            Turn::Quaternion([w, x, y, z]) => {
                let turn = DQuat::from_xyzw(x, y, z, w);
                match turn.length_squared() {
                    // Left alone, so that a saved state reads back bit for bit.
                    square if (square - 1.0).abs() < 1e-14 => Ok(turn),
                    square if square.is_normal() => Ok(turn.normalize()),
                    _ => invalid(
                        "orientation",
                        "is no rotation; give [w, x, y, z], such as [1, 0, 0, 0]",
                    ),
                }
            }
        }
    }
}
