//! The description of a body, and its conversion to the engine's own record.

use crate::details::{Detail, Details};
use crate::error::{Result, finite, inertial, invalid, span};
use crate::material::MaterialId;
use crate::motion::Drive;
use crate::rotation::Turn;
use crate::state::{Kind, NONE, Solid, State};
use crate::{Motion, Shape};
use cairnsim_collide as collide;
use glam::{DMat3, DQuat, DVec3};
use serde::{Deserialize, Serialize};

/// A body in one [`World`](crate::World). Ids follow the order of creation and are never reused.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord, Serialize, Deserialize)]
pub struct BodyId(pub(crate) u32);

impl BodyId {
    /// Its place in the order of creation, from zero.
    pub fn index(self) -> usize {
        self.0 as usize
    }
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
    /// The moments, and then the products xy, xz and yz.
    inertia: Option<[[f64; 3]; 2]>,
    group: u32,
    force: [f64; 3],
    torque: [f64; 3],
    active: Option<[f64; 2]>,
    motion: Option<Motion>,
    surface_velocity: [f64; 3],
    fixed: bool,
    tracked: bool,
    pub(crate) presses: bool,
}

impl Body {
    /// A free body at rest at the origin.
    pub fn new(shape: Shape, material: MaterialId) -> Self {
        Self {
            fixed: matches!(shape, Shape::Plane { .. }),
            shape,
            material,
            position: [0.0; 3],
            turn: Turn::NONE,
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
            presses: false,
        }
    }

    /// Places the shape's origin: the centre of a primitive, or a point of a plane.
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

    /// Checks every value. A plain sphere needs no [`Detail`].
    pub(crate) fn build(
        &self,
        id: BodyId,
        state: &State,
        time: f64,
    ) -> Result<(Solid, Option<Detail>)> {
        let ((geometry, centre), orientation) = (self.shape.checked()?, self.turn.checked()?);
        let (shape, details) = (geometry.shape(), &state.details);
        let density = state.materials.density(self.material)?;
        let linear = |key, value| details.in_plane(key, finite(key, value)?);
        let angular = |key, value| details.across_plane(key, finite(key, value)?);
        let (force, torque) = (linear("force", self.force)?, angular("torque", self.torque)?);
        let (mass, inertia, axes) = if self.presses {
            self.check_press()?;
            // So much that it never turns, and yet a number.
            (inertial("mass", self.mass.unwrap_or(1.0))?, DVec3::splat(1e200), DQuat::IDENTITY)
        } else if self.fixed {
            self.check_at_rest()?;
            (f64::INFINITY, DVec3::INFINITY, DQuat::IDENTITY)
        } else {
            self.mass_properties(shape, density, details, orientation)?
        };
        self.active.map(|times| span("active", times)).transpose()?;

        let is_wall = self.fixed || self.presses;
        check_period(shape, orientation, is_wall, &details.cell)?;
        // A round body meets only the nearest image of another.
        let sphere = matches!(shape, collide::Shape::Sphere { .. })
            && !self.presses
            && 4.4 * shape.outer_radius() <= details.cell.shortest();
        let even = inertia.min_element() == inertia.max_element();
        let (origin, belt) = (
            finite("position", self.position)?,
            linear("surface_velocity", self.surface_velocity)?,
        );
        let mut solid = Solid {
            id,
            material: self.material,
            kind: if sphere && even { Kind::Round } else { Kind::General },
            position: if centre == DVec3::ZERO { origin } else { origin + orientation * centre },
            orientation,
            velocity: linear("velocity", self.velocity)?,
            spin: angular("angular_velocity", self.angular_velocity)?,
            radius: shape.outer_radius(),
            mass,
            driven: self.motion.is_some() || belt != DVec3::ZERO,
            presses: self.presses,
            ..Solid::WORLD
        };
        let has_window = is_wall && details.cell.is_periodic() && solid.radius.is_finite();
        let window = has_window.then(|| {
            let placed = collide::Placed { shape, position: solid.position, orientation };
            let window = details.cell.window(placed.bounds());
            let middle = orientation.conjugate() * (window.middle - solid.position);
            Box::new(collide::Window { middle, ..window })
        });
        let mut drive = None;
        if solid.driven && !self.fixed {
            return invalid(
                "surface_velocity",
                "only a fixed body can be a conveyor; fix this one",
            );
        } else if solid.driven {
            let mut new =
                Drive::new(self.motion.clone().unwrap_or_default(), belt, origin, &solid)?;
            new.set_off(&mut solid, time, details)?;
            drive = Some(Box::new(new));
        }

        let unforced = force == DVec3::ZERO && torque == DVec3::ZERO && !solid.driven;
        let plain = sphere
            && unforced
            && self.inertia.is_none()
            && self.active.is_none()
            && self.group == 0;
        let (active, load) = (self.active, self.tracked.then(Default::default));
        let (size, centre) = (shape.inner_radius(), if is_wall { centre } else { DVec3::ZERO });
        let detail = Detail {
            id,
            group: self.group,
            geometry,
            size,
            centre,
            inertia,
            axes,
            force,
            torque,
            active,
            load,
            drive,
            window,
        };
        Ok((solid, (!plain || self.tracked).then_some(detail)))
    }

    /// The mass, the principal moments and their axes.
    fn mass_properties(
        &self,
        shape: collide::Shape,
        density: f64,
        details: &Details,
        orientation: DQuat,
    ) -> Result<(f64, DVec3, DQuat)> {
        let bulk = shape.bulk();
        if bulk.volume == 0.0 && self.mass.is_none() {
            let cure = "give the body a `mass`, fix it, or close the mesh";
            return invalid(
                "shape",
                format!("the mesh is open, so it has no volume to weigh; {cure}"),
            );
        }
        let mass = inertial("mass", self.mass.unwrap_or(density * bulk.volume))?;
        let (inertia, axes) = match self.inertia {
            Some([moments, [0.0, 0.0, 0.0]]) => (moments.into(), DQuat::IDENTITY),
            Some([[xx, yy, zz], products]) => {
                let [xy, xz, yz] = finite("inertia", products)?.into();
                collide::diagonalise(DMat3::from_cols_array(&[xx, xy, xz, xy, yy, yz, xz, yz, zz]))
            }
            None => (bulk.gyration * mass, bulk.axes),
        };
        inertia.to_array().iter().try_for_each(|&moment| inertial("inertia", moment).map(drop))?;
        // A body that turns about one axis has one moment, and may as well have it about all.
        Ok(match details.normal.map(|normal| (orientation * axes).conjugate() * normal) {
            Some(axis) => (mass, DVec3::splat(axis.dot(inertia * axis)), DQuat::IDENTITY),
            None => (mass, inertia, axes),
        })
    }

    /// For a press: whether its mass was given, and the normal of a plane.
    pub(crate) fn as_press(&self) -> Result<(bool, Option<DVec3>)> {
        let normal = match self.shape.checked()?.0.shape() {
            collide::Shape::Plane { normal } => Some(self.turn.checked()? * normal),
            _ => None,
        };
        Ok((self.mass.is_some(), normal))
    }

    fn check_press(&self) -> Result<()> {
        let given = [
            ("motion", self.motion.is_some()),
            ("surface_velocity", self.surface_velocity != [0.0; 3]),
            ("active", self.active.is_some()),
        ];
        match given.into_iter().find(|(_, given)| *given) {
            Some((key, _)) => invalid(
                key,
                "is not for a wall that presses; give it to another wall, or let the load change with time",
            ),
            None => Self { mass: None, ..self.clone() }.check_at_rest(),
        }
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
}

fn check_period(
    shape: collide::Shape,
    turn: DQuat,
    is_wall: bool,
    cell: &collide::Cell,
) -> Result<()> {
    match shape {
        collide::Shape::Plane { normal } => {
            let along = DVec3::select(cell.axes(), turn * normal, DVec3::ZERO);
            if along.length() > 1e-9 {
                let cure = "make it parallel to that axis; for a slope, tilt gravity";
                return invalid("shape", format!("this plane cuts across a periodic axis; {cure}"));
            }
        }
        _ if !is_wall && 2.0 * shape.inner_radius() > cell.shortest() * (1.0 + 1e-9) => {
            let period = cell.shortest();
            return invalid(
                "shape",
                format!("is wider than the period of {period:.3e} m; lengthen that"),
            );
        }
        _ => {}
    }
    Ok(())
}
