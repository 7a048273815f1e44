//! The tables and keys of a scene file. `docs/scene.md` says what each means.

use crate::units::{
    Acceleration, Angle, Density, Force, Inertia, Length, Mass, Quantity, Ratio, Speed, Spin, Time,
    Torque, Vector,
};
use serde::Deserialize;
use serde::de::{Deserializer, Error};
use std::collections::BTreeMap;
use std::path::PathBuf;
use toml::Value;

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
    pub gravity: Option<Vector<Acceleration>>,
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
}

/// A table with the coefficients of a contact law. serde's `flatten` would let unknown keys through.
macro_rules! with_coefficients {
    ($name:ident $expecting:literal { $field:ident: $kind:ty }) => {
        #[derive(Clone, Debug, Deserialize)]
        #[serde(deny_unknown_fields, expecting = $expecting)]
        pub(crate) struct $name {
            pub $field: $kind,
            pub friction: Option<Quantity<Ratio>>,
            static_friction: Option<Quantity<Ratio>>,
            restitution: Option<Quantity<Ratio>>,
            rolling_friction: Option<Quantity<Ratio>>,
            spinning_friction: Option<Quantity<Ratio>>,
            cohesion: Option<Quantity<Force>>,
        }

        impl $name {
            /// The coefficients that are given, would matter, and are not simulated.
            pub fn ignored(&self) -> impl Iterator<Item = (&'static str, f64)> {
                let friction = self.friction.map(|q| q.0);
                let given = [
                    (
                        "static_friction",
                        self.static_friction.map(|q| q.0).filter(|&v| Some(v) != friction),
                    ),
                    ("restitution", self.restitution.map(|q| q.0)),
                    ("rolling_friction", self.rolling_friction.map(|q| q.0)),
                    ("spinning_friction", self.spinning_friction.map(|q| q.0)),
                    ("cohesion", self.cohesion.map(|q| q.0)),
                ];
                given
                    .into_iter()
                    .filter_map(|(key, value)| Some((key, value.filter(|&v| v != 0.0)?)))
            }
        }
    };
}

with_coefficients!(Material "a table such as [material.glass]" { density: Option<Quantity<Density>> });
with_coefficients!(Interaction "an [[interaction]] table" { between: Pair });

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
}

#[derive(Clone, Copy, Debug, Deserialize, PartialEq)]
#[serde(rename_all = "lowercase")]
pub(crate) enum ShapeType {
    Sphere,
    Box,
    Plane,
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

fn read<'de, T: Deserialize<'de>, E: Error>(value: Value) -> Result<T, E> {
    T::deserialize(value).map_err(|error| E::custom(error.message()))
}

/// A time, or `"none"`.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Interval(pub Option<f64>);

impl<'de> Deserialize<'de> for Interval {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        Ok(Self(match Value::deserialize(deserializer)? {
            Value::String(word) if word.eq_ignore_ascii_case("none") => None,
            time => Some(read::<Quantity<Time>, _>(time)?.0),
        }))
    }
}

/// One length, or the least and the most.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Radii(pub [f64; 2]);

impl<'de> Deserialize<'de> for Radii {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        Ok(Self(match Value::deserialize(deserializer)? {
            range @ Value::Array(_) => read::<Vector<Length, 2>, _>(range)?.0,
            one => [read::<Quantity<Length>, _>(one)?.0; 2],
        }))
    }
}

/// Two times, of which the second may be `inf`.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Window(pub [f64; 2]);

impl<'de> Deserialize<'de> for Window {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let mut times = Value::deserialize(deserializer)?;
        if let Some(until) =
            times.get_mut(1).filter(|until| until.as_float() == Some(f64::INFINITY))
        {
            *until = f64::MAX.into();
        }
        Ok(Self(read::<Vector<Time, 2>, _>(times)?.0))
    }
}

/// A whole number, which may be written as `2e4`.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Count(pub usize);

impl<'de> Deserialize<'de> for Count {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        match Quantity::<Ratio>::deserialize(deserializer)?.0 {
            count if count >= 1.0 && count.fract() == 0.0 => Ok(Self(count as usize)),
            count => Err(Error::custom(format!("is {count}; give a whole number above zero"))),
        }
    }
}
