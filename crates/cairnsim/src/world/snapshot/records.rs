//! What has a shape, as a snapshot holds it. Hulls, meshes and compounds go by their numbers.

use crate::base::ids::{BodyId, MaterialId};
use crate::bodies::extras::{Extra, Extras};
use crate::model::report::Load;
use crate::particles::grains::Grain;
use cairnsim_collide::{Geometry, Shape};
use glam::{DQuat, DVec3};
use serde::{Deserialize, Serialize};

#[derive(Serialize, Deserialize)]
enum ShapeRecord {
    Sphere(f64),
    Box(DVec3),
    Plane(DVec3),
    Capsule(f64, f64),
    Cylinder(f64, f64),
    Ellipsoid(DVec3),
    Form(u32, f64),
}

impl ShapeRecord {
    fn of(geometry: &Geometry, extras: &Extras) -> Self {
        match geometry.shape() {
            Shape::Sphere { radius } => Self::Sphere(radius),
            Shape::Box { half } => Self::Box(half),
            Shape::Plane { normal } => Self::Plane(normal),
            Shape::Capsule { radius, half } => Self::Capsule(radius, half),
            Shape::Cylinder { radius, half } => Self::Cylinder(radius, half),
            Shape::Ellipsoid { radii } => Self::Ellipsoid(radii),
            _ => {
                let (address, scale) = geometry.data().unwrap_or_default();
                Self::Form(extras.numbers.get(&address).copied().unwrap_or(u32::MAX), scale)
            }
        }
    }

    fn geometry(self, extras: &Extras) -> Option<Geometry> {
        Some(Geometry::Primitive(match self {
            Self::Sphere(radius) => Shape::Sphere { radius },
            Self::Box(half) => Shape::Box { half },
            Self::Plane(normal) => Shape::Plane { normal },
            Self::Capsule(radius, half) => Shape::Capsule { radius, half },
            Self::Cylinder(radius, half) => Shape::Cylinder { radius, half },
            Self::Ellipsoid(radii) => Shape::Ellipsoid { radii },
            Self::Form(number, scale) => {
                return Some(extras.forms.get(number as usize)?.scaled(scale));
            }
        }))
    }
}

#[derive(Serialize, Deserialize)]
pub(super) struct GrainRecord(ShapeRecord, MaterialId, Option<f64>, Option<DQuat>);

impl GrainRecord {
    pub fn of(grain: &Grain, extras: &Extras) -> Self {
        Self(
            ShapeRecord::of(&grain.geometry, extras),
            grain.material,
            grain.mass,
            grain.orientation,
        )
    }

    pub fn grain(self, extras: &Extras) -> Option<Grain> {
        let Self(shape, material, mass, turn) = self;
        Some(Grain {
            geometry: shape.geometry(extras)?,
            material,
            mass,
            orientation: turn,
            values: Box::default(),
        })
    }
}

#[derive(Serialize, Deserialize)]
pub(super) struct DetailRecord {
    pub id: BodyId,
    shape: ShapeRecord,
    inertia: DVec3,
    axes: DQuat,
    group: u32,
    centre: DVec3,
    applied: [DVec3; 2],
    active: Option<[f64; 2]>,
    load: Option<Load>,
    /// Its arm, its sweep, and its last velocity and spin.
    kinematics: Option<(f64, f64, [DVec3; 2])>,
}

impl DetailRecord {
    pub fn of(extra: &Extra, extras: &Extras) -> Self {
        let Extra { id, inertia, axes, group, centre, force, torque, active, load, .. } = *extra;
        let (shape, applied) = (ShapeRecord::of(&extra.geometry, extras), [force, torque]);
        let kinematics = extra
            .kinematics
            .as_ref()
            .map(|kinematics| (kinematics.arm, kinematics.travel_bound, kinematics.last));
        Self { id, shape, inertia, axes, group, centre, applied, active, load, kinematics }
    }

    /// A wall's motion and window come from the one of the same id that was `built`.
    pub fn extra(self, built: Option<&Extra>, extras: &Extras) -> Option<Extra> {
        let Self {
            id, inertia, axes, group, centre, applied: [force, torque], active, load, ..
        } = self;
        let mut kinematics = None;
        if let Some(saved) = self.kinematics {
            let own = kinematics.insert(built?.kinematics.clone()?);
            (own.arm, own.travel_bound, own.last) = saved;
        }
        let (geometry, window) =
            (self.shape.geometry(extras)?, built.and_then(|built| built.window.clone()));
        let size = geometry.shape().inner_radius();
        Some(Extra {
            geometry,
            size,
            inertia,
            axes,
            id,
            group,
            centre,
            force,
            torque,
            active,
            load,
            kinematics,
            window,
        })
    }
}
