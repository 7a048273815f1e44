//! The tables and keys of a scene file. `docs/scene.md` says what each means.

use super::values::{Count, Interval, Radii, Signal, Sliding, Three, Window};
use crate::units::{
    Acceleration, Angle, Density, Force, Inertia, Length, Mass, Quantity, Ratio, Speed, Spin,
    Stress, Time, Torque, Vector,
};
use serde::Deserialize;
use std::collections::BTreeMap;
use std::path::PathBuf;

#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Scene {
    pub simulation: Simulation,
    #[serde(default)]
    pub solver: Solver,
    #[serde(default)]
    pub material: BTreeMap<String, Material>,
    #[serde(default)]
    pub interaction: Vec<Interaction>,
    #[serde(default)]
    pub body: Vec<Body>,
    #[serde(default)]
    pub particles: Vec<Particles>,
    #[serde(default)]
    pub outlet: Vec<Outlet>,
    #[serde(default)]
    pub joint: Vec<Joint>,
    #[serde(default)]
    pub output: Output,
}

#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields, expecting = "a [simulation] table")]
pub(crate) struct Simulation {
    pub duration: Quantity<Time>,
    pub step: Option<Quantity<Time>>,
    pub gravity: Option<Three<Signal<Acceleration>>>,
    pub plane: Option<Plane>,
    pub seed: Option<u64>,
    #[serde(default)]
    pub integrator: Integrator,
}

#[derive(Clone, Copy, Debug, Default, Deserialize)]
#[serde(rename_all = "lowercase")]
pub(crate) enum Integrator {
    #[default]
    Euler,
}

#[derive(Clone, Debug, Default, Deserialize)]
#[serde(deny_unknown_fields, expecting = "a [solver] table")]
pub(crate) struct Solver {
    pub friction: Option<Friction>,
    pub method: Option<Method>,
    pub precision: Option<Precision>,
    pub max_overlap: Option<Quantity<Ratio>>,
    pub tolerance: Option<Quantity<Ratio>>,
    pub max_iterations: Option<usize>,
    pub max_subdivisions: Option<u32>,
    pub omega: Option<Quantity<Ratio>>,
    pub lambda: Option<Quantity<Ratio>>,
    pub stabilization: Option<Quantity<Ratio>>,
    pub warm_start: Option<bool>,
}

/// Spells an enum of the engine in lower case.
macro_rules! choices {
    ($($name:ident { $($variant:ident),+ })+) => {$(
        #[derive(Clone, Copy, Debug, Deserialize)]
        #[serde(rename_all = "lowercase")]
        pub(crate) enum $name { $($variant),+ }

        impl From<$name> for cairnsim::$name {
            fn from(choice: $name) -> Self {
                match choice { $($name::$variant => Self::$variant),+ }
            }
        }
    )+};
}

choices! {
    Friction { Coulomb, Relaxed }
    Method { Auto, Nncg, Psor, Ssor, Jacobi }
    Precision { Mixed, Double }
    Plane { Xy, Xz, Yz }
}

/// A table with the coefficients of a contact law. serde's `flatten` would let unknown keys through.
macro_rules! with_coefficients {
    ($name:ident $expecting:literal { $field:ident: $kind:ty }) => {
        #[derive(Clone, Debug, Deserialize)]
        #[serde(deny_unknown_fields, expecting = $expecting)]
        pub(crate) struct $name {
            pub $field: $kind,
            pub friction: Option<Sliding>,
            pub static_friction: Option<Quantity<Ratio>>,
            pub restitution: Option<Quantity<Ratio>>,
            pub rolling_friction: Option<Quantity<Ratio>>,
            pub spinning_friction: Option<Quantity<Ratio>>,
            pub cohesion: Option<Quantity<Force>>,
            pub cohesion_range: Option<Quantity<Length>>,
            pub bond: Option<Bond>,
        }
    };
}

with_coefficients!(Material "a table such as [material.glass]" { density: Option<Quantity<Density>> });
with_coefficients!(Interaction "an [[interaction]] table" { between: Pair });

#[derive(Clone, Debug, Deserialize)]
#[serde(
    deny_unknown_fields,
    expecting = "a table such as { tensile_strength = \"0.2 MPa\", shear_strength = \"0.3 MPa\" }"
)]
pub(crate) struct Bond {
    pub tensile_strength: Quantity<Stress>,
    pub shear_strength: Quantity<Stress>,
    pub gap: Option<Quantity<Length>>,
}

#[derive(Clone, Debug, Deserialize)]
#[serde(try_from = "Vec<String>")]
pub(crate) struct Pair(pub [String; 2]);

impl TryFrom<Vec<String>> for Pair {
    type Error = String;
    fn try_from(names: Vec<String>) -> Result<Self, String> {
        names.try_into().map(Self).map_err(|names| format!("has {} names; give 2", names.len()))
    }
}

#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields, expecting = "a [[body]] table")]
pub(crate) struct Body {
    pub name: Option<String>,
    pub material: String,
    pub shape: Shape,
    pub position: Option<Vector<Length>>,
    pub fixed: Option<bool>,
    pub rotation: Option<Rotation>,
    pub orientation: Option<Vector<Ratio, 4>>,
    pub velocity: Option<Vector<Speed>>,
    pub angular_velocity: Option<Vector<Spin>>,
    pub mass: Option<Quantity<Mass>>,
    pub inertia: Option<Vector<Inertia>>,
    pub force: Option<Vector<Force>>,
    pub torque: Option<Vector<Torque>>,
    pub active: Option<Window>,
    pub motion: Option<Motion>,
    pub surface_velocity: Option<Vector<Speed>>,
}

#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields, expecting = "a table such as { axis = [0, 1, 0], angle = \"2*t\" }")]
pub(crate) struct Motion {
    pub translate: Option<Three<Signal<Length>>>,
    pub axis: Option<Vector<Ratio>>,
    pub angle: Option<Signal<Angle>>,
    pub pivot: Option<Vector<Length>>,
}

/// A column of a time table.
#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Record {
    pub file: PathBuf,
    pub column: Option<String>,
    pub unit: Option<String>,
    pub scale: Option<Quantity<Ratio>>,
}

/// One struct for all types, because a tagged enum would hide from errors which key is at fault.
#[derive(Clone, Debug, Deserialize)]
#[serde(
    deny_unknown_fields,
    expecting = "a table such as { type = \"sphere\", radius = \"5 mm\" }"
)]
pub(crate) struct Shape {
    pub r#type: ShapeType,
    pub radius: Option<Quantity<Length>>,
    pub size: Option<Vector<Length>>,
    pub normal: Option<Vector<Ratio>>,
    pub length: Option<Quantity<Length>>,
    pub radii: Option<Vector<Length>>,
    pub points: Option<Vec<Vector<Length>>>,
    pub file: Option<PathBuf>,
    pub unit: Option<String>,
    pub scale: Option<Quantity<Ratio>>,
    pub split: Option<bool>,
    pub parts: Option<Vec<Part>>,
}

/// Lets a table whose keys depend on its `type` list those that it was given.
macro_rules! given_keys {
    ($($table:ident { $($key:ident),+ })+) => {$(
        impl $table {
            pub fn keys(&self) -> Vec<&'static str> {
                [$(self.$key.as_ref().map(|_| stringify!($key))),+].into_iter().flatten().collect()
            }
        }
    )+};
}

given_keys! {
    Shape { radius, size, normal, length, radii, points, file, unit, scale, split, parts }
    Distribution { min, max, mean, deviation, median, sigma, sizes, passing, file, unit }
}

#[derive(Clone, Debug, Deserialize)]
#[serde(
    deny_unknown_fields,
    expecting = "a table such as { shape = { ... }, position = [0, 0, 0] }"
)]
pub(crate) struct Part {
    pub shape: Shape,
    pub position: Option<Vector<Length>>,
    pub rotation: Option<Rotation>,
    pub orientation: Option<Vector<Ratio, 4>>,
}

#[derive(Clone, Copy, Debug, Deserialize, PartialEq, Eq, Hash)]
#[serde(rename_all = "lowercase")]
pub(crate) enum ShapeType {
    Sphere,
    Box,
    Plane,
    Capsule,
    Cylinder,
    Ellipsoid,
    Hull,
    Mesh,
    Compound,
}

#[derive(Clone, Debug, Deserialize)]
#[serde(
    deny_unknown_fields,
    expecting = "a table such as { axis = [0, 1, 0], angle = \"20 deg\" }"
)]
pub(crate) struct Rotation {
    pub axis: Vector<Ratio>,
    pub angle: Quantity<Angle>,
}

#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields, expecting = "a [[particles]] table")]
pub(crate) struct Particles {
    pub material: Option<String>,
    pub file: Option<PathBuf>,
    pub unit: Option<String>,
    pub count: Option<Count>,
    pub radius: Option<Radii>,
    pub region: Option<Region>,
    pub velocity: Option<Vector<Speed>>,
    pub shape: Option<Shape>,
    pub rotation: Option<Rotation>,
}

#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Distribution {
    pub r#type: DistributionType,
    pub min: Option<Quantity<Length>>,
    pub max: Option<Quantity<Length>>,
    pub mean: Option<Quantity<Length>>,
    pub deviation: Option<Quantity<Length>>,
    pub median: Option<Quantity<Length>>,
    pub sigma: Option<Quantity<Ratio>>,
    pub sizes: Option<Vec<Quantity<Length>>>,
    pub passing: Option<Vec<Quantity<Ratio>>>,
    pub file: Option<PathBuf>,
    pub unit: Option<String>,
}

#[derive(Clone, Copy, Debug, Deserialize)]
#[serde(rename_all = "lowercase")]
pub(crate) enum DistributionType {
    Uniform,
    Normal,
    #[serde(alias = "log-normal", alias = "log_normal")]
    Lognormal,
    Sieve,
}

#[derive(Clone, Debug, Deserialize)]
#[serde(
    deny_unknown_fields,
    expecting = "a table such as { type = \"box\", min = [0, 0, 0], max = [1, 1, 1] }"
)]
pub(crate) struct Region {
    pub r#type: RegionType,
    pub min: Option<Vector<Length>>,
    pub max: Option<Vector<Length>>,
    pub position: Option<Vector<Length>>,
    pub axis: Option<Vector<Ratio>>,
    pub radius: Option<Quantity<Length>>,
    pub length: Option<Quantity<Length>>,
}

#[derive(Clone, Copy, Debug, Deserialize)]
#[serde(rename_all = "lowercase")]
pub(crate) enum RegionType {
    Box,
    Sphere,
    Cylinder,
}

#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields, expecting = "an [[outlet]] table")]
pub(crate) struct Outlet {
    pub name: Option<String>,
    pub region: Region,
}

#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields, expecting = "a [[joint]] table")]
pub(crate) struct Joint {
    pub name: Option<String>,
    pub r#type: JointType,
    pub bodies: Pair,
    pub anchor: Vector<Length>,
    pub axis: Option<Vector<Ratio>>,
    #[serde(default)]
    pub collide: bool,
}

#[derive(Clone, Copy, Debug, Deserialize)]
#[serde(rename_all = "lowercase")]
pub(crate) enum JointType {
    Ball,
    Hinge,
}

#[derive(Clone, Debug, Default, Deserialize)]
#[serde(deny_unknown_fields, expecting = "an [output] table")]
pub(crate) struct Output {
    pub interval: Option<Interval>,
    pub checkpoint_interval: Option<Interval>,
}
