//! `[[particles]]`, `[[inlet]]`, `[[outlet]]` and `[[measure]]`.

use super::{Decimal, Rotation, Separator, Shape};
use crate::parse::units::{
    Charge, Length, Mass, MassRate, Quantity, Rate, Ratio, Speed, Time, Vector,
};
use crate::scene::spellings::{Count, Radii, Signal, Span, Three};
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
    pub separator: Option<Separator>,
    pub decimal: Option<Decimal>,
    /// The material of each atom type of a LAMMPS file, from type 1 on.
    pub types: Option<Vec<String>>,
    /// How many to generate.
    pub count: Option<Count>,
    /// The share of the region that they take up. With a `count`, it is filled from the bottom.
    pub solid_fraction: Option<Quantity<Ratio>>,
    /// Puts them on a close-packed lattice, and not at random.
    pub lattice: Option<bool>,
    /// Several kinds, in place of `radius` and `shape`.
    pub mixture: Option<Vec<Ingredient>>,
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
    pub separator: Option<Separator>,
    pub decimal: Option<Decimal>,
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
    /// The centre of a sphere or cylinder, or the origin of a mesh.
    pub position: Option<Vector<Length>>,
    /// Of a cylinder. By default z.
    pub axis: Option<Vector<Ratio>>,
    pub radius: Option<Quantity<Length>>,
    pub length: Option<Quantity<Length>>,
    /// A closed mesh.
    pub file: Option<PathBuf>,
    /// Of the file's lengths.
    pub unit: Option<String>,
    pub scale: Option<Quantity<Ratio>>,
    pub separator: Option<Separator>,
    pub decimal: Option<Decimal>,
}

#[derive(Clone, Copy, Debug, Deserialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
pub(crate) enum RegionType {
    Box,
    Sphere,
    Cylinder,
    Mesh,
}

#[derive(Clone, Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields, expecting = "an [[outlet]] table")]
pub(crate) struct Outlet {
    /// Gives it a track.
    pub name: Option<String>,
    pub region: Region,
}

#[derive(Clone, Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields, expecting = "a table such as { radius = \"5 mm\", share = 0.3 }")]
pub(crate) struct Ingredient {
    /// By default that of the whole.
    pub material: Option<String>,
    pub radius: Option<Radii>,
    pub shape: Option<Shape>,
    pub rotation: Option<Rotation>,
    /// Of the mass.
    pub share: Quantity<Ratio>,
}

#[derive(Clone, Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields, expecting = "an [[inlet]] table")]
pub(crate) struct Inlet {
    /// Gives it a track.
    pub name: Option<String>,
    /// Where particles appear.
    pub region: Region,
    /// Bodies a second. It may change with time.
    pub rate: Option<Signal<Rate>>,
    /// In place of `rate`.
    pub mass_rate: Option<Signal<MassRate>>,
    /// The name of an outlet whose bodies it brings back.
    pub recycle: Option<String>,
    pub material: Option<String>,
    /// One radius, the least and the most, or a distribution.
    pub radius: Option<Radii>,
    pub shape: Option<Shape>,
    pub rotation: Option<Rotation>,
    /// Several kinds, in place of `radius` and `shape`.
    pub mixture: Option<Vec<Ingredient>>,
    pub velocity: Option<Vector<Speed>>,
    /// It works only between these times.
    pub active: Option<Span<Time>>,
    /// It stops after so many bodies.
    pub count: Option<Count>,
    /// It stops after this mass.
    pub mass: Option<Quantity<Mass>>,
}

#[derive(Clone, Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields, expecting = "a [[measure]] table")]
pub(crate) struct Measure {
    /// Of its track and its other files.
    pub name: String,
    pub r#type: MeasureType,
    /// It counts only between these times.
    pub active: Option<Span<Time>>,
    /// A point of the plane of a flow.
    pub position: Option<Vector<Length>>,
    /// The way that a flow counts as positive.
    pub normal: Option<Vector<Ratio>>,
    pub region: Option<Region>,
    /// How many along x, y and z.
    pub cells: Option<Three<Count>>,
    /// The name of the wall whose pressure and wear are measured.
    pub body: Option<String>,
    /// The one whose mixing with the others is measured.
    pub material: Option<String>,
    /// The name of the one where residence times end.
    pub outlet: Option<String>,
}

#[derive(Clone, Copy, Debug, Deserialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
pub(crate) enum MeasureType {
    Flow,
    Region,
    Grid,
    Wall,
    Mixing,
    Residence,
}
