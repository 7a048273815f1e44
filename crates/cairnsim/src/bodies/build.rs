//! Checks a body's description, and makes the engine's own record of it.

use crate::base::error::{Result, finite, inertial, invalid, span};
use crate::base::ids::BodyId;
use crate::bodies::Bodies;
use crate::bodies::extras::{Extra, Extras};
use crate::bodies::kinematics::Kinematics;
use crate::bodies::record::{BodyState, Kind, Verdict};
use crate::bodies::terrain;
use crate::model::body::Body;
use crate::model::material::Materials;
use cairnsim_collide as collide;
use cairnsim_tuning::contacts::MIN_SPHERE_PERIOD;
use glam::{DMat3, DQuat, DVec3};

impl Body {
    /// Checks every value, and makes the record of the body `id` at `time`. A plain sphere needs no [`Extra`].
    pub(crate) fn build(
        &self,
        id: BodyId,
        bodies: &Bodies,
        materials: &Materials,
        time: f64,
    ) -> Result<(BodyState, Option<Extra>)> {
        let ((geometry, centre), orientation) =
            (self.shape.checked()?, self.orientation.checked()?);
        let (shape, extras) = (geometry.shape(), &bodies.extras);
        let density = materials.density(self.material)?;
        if let collide::Shape::Heightfield(field, _) = shape {
            if self.is_servo {
                return invalid("press", "is not for a heightfield; use a mesh");
            }
            terrain::check_materials(field, self.material, materials)?;
        }
        let linear = |key, value| extras.check_in_plane(key, finite(key, value)?);
        let angular = |key, value| extras.check_across_plane(key, finite(key, value)?);
        let (force, torque) = (linear("force", self.force)?, angular("torque", self.torque)?);
        let (mass, inertia, axes) = if self.is_servo {
            self.check_press()?;
            // A servo wall must not turn. Its inertia is finite only so that products with zero are not NaN.
            (inertial("mass", self.mass.unwrap_or(1.0))?, DVec3::splat(1e200), DQuat::IDENTITY)
        } else if self.fixed {
            self.check_at_rest()?;
            (f64::INFINITY, DVec3::INFINITY, DQuat::IDENTITY)
        } else {
            self.mass_properties(shape, density, extras, orientation)?
        };
        self.active.map(|times| span("active", times)).transpose()?;

        let is_wall = self.fixed || self.is_servo;
        check_period(shape, orientation, is_wall, &extras.cell)?;
        if !is_wall {
            self.check_material(materials, shape, extras)?;
        }
        // The path for spheres tests only the nearest periodic image, so it needs a long enough cell.
        let sphere = matches!(shape, collide::Shape::Sphere { .. })
            && !self.is_servo
            && MIN_SPHERE_PERIOD * shape.outer_radius() <= extras.cell.shortest();
        let even = inertia.min_element() == inertia.max_element();
        let origin = finite("position", self.position)?;
        let mut record = BodyState {
            id,
            material: self.material,
            kind: if sphere && even { Kind::Sphere } else { Kind::General },
            position: if centre == DVec3::ZERO { origin } else { origin + orientation * centre },
            orientation,
            velocity: linear("velocity", self.velocity)?,
            spin: angular("angular_velocity", self.angular_velocity)?,
            radius: shape.outer_radius(),
            mass,
            is_kinematic: self.motion.is_some() || self.surface.moving_key().is_some(),
            is_servo: self.is_servo,
            verdict: Verdict::Smooth,
            ..BodyState::WORLD
        };
        let has_window = is_wall && extras.cell.is_periodic() && record.radius.is_finite();
        let window = has_window.then(|| {
            let placed = collide::Placed { shape, position: record.position, orientation };
            let window = extras.cell.window(placed.bounds());
            let middle = orientation.conjugate() * (window.middle - record.position);
            Box::new(collide::Window { middle, ..window })
        });
        let mut kinematics = None;
        if record.is_kinematic && !self.fixed {
            let key = self.surface.moving_key().unwrap_or("motion");
            return invalid(key, "only a fixed body can be a conveyor; fix this one");
        } else if self.surface.pivot.is_some() && self.surface.spin.is_zero() {
            return invalid("surface_pivot", "needs a `surface_spin`");
        } else if record.is_kinematic {
            let mut new = Kinematics::new(
                &self.motion.clone().unwrap_or_default(),
                &self.surface,
                origin,
                &record,
            )?;
            new.start(&mut record, time, extras)?;
            kinematics = Some(Box::new(new));
        }

        let unforced = force == DVec3::ZERO && torque == DVec3::ZERO && !record.is_kinematic;
        let plain = sphere
            && unforced
            && self.inertia.is_none()
            && self.active.is_none()
            && self.group == 0;
        let (active, load) = (self.active, self.tracked.then(Default::default));
        let (size, centre) = (shape.inner_radius(), if is_wall { centre } else { DVec3::ZERO });
        let extra = Extra {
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
            pinch_load: Default::default(),
            kinematics,
            window,
            area: Default::default(),
        };
        Ok((record, (!plain || self.tracked).then_some(extra)))
    }

    /// The mass in kg, the principal moments of inertia in kg m², and the rotation from their axes to the body's own.
    fn mass_properties(
        &self,
        shape: collide::Shape,
        density: f64,
        extras: &Extras,
        orientation: DQuat,
    ) -> Result<(f64, DVec3, DQuat)> {
        if self.mass.is_none() && shape.mass_properties().volume == 0.0 {
            let cure = "give the body a `mass`, fix it, or close the mesh";
            return invalid(
                "shape",
                format!("the mesh is open, so it has no volume to weigh; {cure}"),
            );
        }
        let mass = inertial(
            "mass",
            self.mass.unwrap_or_else(|| density * shape.mass_properties().volume),
        )?;
        let (inertia, axes) = match self.inertia {
            Some([moments, [0.0, 0.0, 0.0]]) => (moments.into(), DQuat::IDENTITY),
            Some([[xx, yy, zz], products]) => {
                let [xy, xz, yz] = finite("inertia", products)?.into();
                collide::diagonalise(DMat3::from_cols_array(&[xx, xy, xz, xy, yy, yz, xz, yz, zz]))
            }
            None => (shape.mass_properties().unit_inertia * mass, shape.mass_properties().axes),
        };
        inertia.to_array().iter().try_for_each(|&moment| inertial("inertia", moment).map(drop))?;
        // In a 2D problem only the moment about the axis across the plane matters. Using it for all three axes removes
        // the gyroscopic torque.
        Ok(match extras.plane_normal.map(|normal| (orientation * axes).conjugate() * normal) {
            Some(axis) => (mass, DVec3::splat(axis.dot(inertia * axis)), DQuat::IDENTITY),
            None => (mass, inertia, axes),
        })
    }

    /// For a servo wall: whether its mass was given and, if it is a plane, its normal in the world frame.
    pub(crate) fn as_press(&self) -> Result<(bool, Option<DVec3>)> {
        let normal = match self.shape.checked()?.0.shape() {
            collide::Shape::Plane { normal } => Some(self.orientation.checked()? * normal),
            _ => None,
        };
        Ok((self.mass.is_some(), normal))
    }

    /// Refuses a free body that cannot do what its material says.
    fn check_material(
        &self,
        materials: &Materials,
        shape: collide::Shape,
        extras: &Extras,
    ) -> Result<()> {
        use collide::Shape::{Box, Hull, Sphere};
        let (own, law) = (materials.of(self.material), materials.law(self.material, self.material));
        if law.conductivity > 0.0 && own.heat_capacity.is_none() {
            invalid(
                "material",
                "has a `thermal_conductivity`, so for a free body it needs a `heat_capacity` too",
            )
        } else if own.breakage.is_some() && !matches!(shape, Sphere { .. } | Box { .. } | Hull(..))
        {
            invalid(
                "shape",
                "cannot break; give a sphere, a box or a hull, or a material with no `breakage`",
            )
        } else if own.breakage.is_some() && extras.plane_normal.is_some() {
            invalid("material", "has `breakage`, which is not for a 2D problem")
        } else {
            Ok(())
        }
    }

    /// Refuses the keys that a servo wall cannot have.
    fn check_press(&self) -> Result<()> {
        let given = [
            ("motion", self.motion.is_some()),
            ("surface_velocity", !self.surface.velocity.is_zero()),
            ("surface_spin", !self.surface.spin.is_zero()),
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

    /// Refuses the keys that a fixed body would ignore.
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

/// Refuses a plane that cuts a periodic axis, and a free body that would overlap its own image.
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
