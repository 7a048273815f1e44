//! `[[particles]]` and `[[outlet]]`.

use super::{Rotation, Shape};
use crate::scene::values::{Count, Radii};
use crate::units::{Charge, Length, Quantity, Ratio, Speed, Vector};
use schemars::JsonSchema;
use serde::Deserialize;
use std::path::PathBuf;

#[derive(Clone, Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields, expecting = "a [[particles]] table")]
pub(crate) struct Particles {
    pub material: Option<String>,
    /// A table of particles, in place of `count` and `region`.
    pub file: Option<PathBuf>,
    /// Of the table's lengths, where a heading has none.
    pub unit: Option<String>,
    /// The material of each atom type of a LAMMPS file, from type 1 on.
    pub types: Option<Vec<String>>,
    /// How many to generate.
    pub count: Option<Count>,
    /// One radius, the least and the most, or a distribution.
    pub radius: Option<Radii>,
    /// Where to generate them.
    pub region: Option<Region>,
    pub velocity: Option<Vector<Speed>>,
    /// Scaled to each radius. By default a sphere.
    pub shape: Option<Shape>,
    /// By default, generated particles are turned at random.
    pub rotation: Option<Rotation>,
    /// Of each.
    pub charge: Option<Quantity<Charge>>,
}

#[derive(Clone, Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub(crate) struct Distribution {
    pub r#type: DistributionType,
    pub min: Option<Quantity<Length>>,
    pub max: Option<Quantity<Length>>,
    pub mean: Option<Quantity<Length>>,
    pub deviation: Option<Quantity<Length>>,
    pub median: Option<Quantity<Length>>,
    /// The deviation of the natural logarithm.
    pub sigma: Option<Quantity<Ratio>>,
    /// The openings of sieves, so diameters.
    pub sizes: Option<Vec<Quantity<Length>>>,
    /// The share of the mass that passes each sieve.
    pub passing: Option<Vec<Quantity<Ratio>>>,
    /// A table with the columns `size` and `passing`.
    pub file: Option<PathBuf>,
    pub unit: Option<String>,
}

#[derive(Clone, Copy, Debug, Deserialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
#[schemars(transform = super::json::allow_log_normal)]
pub(crate) enum DistributionType {
    Uniform,
    Normal,
    #[serde(alias = "log-normal", alias = "log_normal")]
    Lognormal,
    Sieve,
}

#[derive(Clone, Debug, Deserialize, JsonSchema)]
#[serde(
    deny_unknown_fields,
    expecting = "a table such as { type = \"box\", min = [0, 0, 0], max = [1, 1, 1] }"
)]
pub(crate) struct Region {
    pub r#type: RegionType,
    /// A corner of a box.
    pub min: Option<Vector<Length>>,
    /// Its opposite corner.
    pub max: Option<Vector<Length>>,
    /// The centre of a sphere or cylinder.
    pub position: Option<Vector<Length>>,
    /// Of a cylinder. By default z.
    pub axis: Option<Vector<Ratio>>,
    pub radius: Option<Quantity<Length>>,
    pub length: Option<Quantity<Length>>,
}

#[derive(Clone, Copy, Debug, Deserialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
pub(crate) enum RegionType {
    Box,
    Sphere,
    Cylinder,
}

#[derive(Clone, Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields, expecting = "an [[outlet]] table")]
pub(crate) struct Outlet {
    /// Gives it a track.
    pub name: Option<String>,
    pub region: Region,
}
