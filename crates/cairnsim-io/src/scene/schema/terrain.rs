//! The keys of `[[release]]`.

use super::spellings::{Count, Radii, Values};
use super::{Ingredient, Rotation, Shape};
use crate::parse::units::{AngularSpeed, Length, Quantity, Speed, Vector};
use schemars::JsonSchema;
use serde::Deserialize;
use std::path::PathBuf;

#[derive(Clone, Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields, expecting = "a [[release]] table")]
pub(crate) struct Release {
    /// The number of rocks.
    pub count: Count,
    /// The x and y of points that take turns to release a rock.
    pub points: Option<Vec<Vector<Length, 2>>>,
    /// The x and y of the corners of an area in which rocks start at random.
    pub polygon: Option<Vec<Vector<Length, 2>>>,
    /// A raster whose cells with a value above zero are that area.
    pub file: Option<PathBuf>,
    /// The name of the heightfield that the rocks start on, if the scene has several.
    pub terrain: Option<String>,
    /// How far each rock drops before it touches the terrain. By default 0.
    pub height: Option<Quantity<Length>>,
    pub material: Option<String>,
    /// One radius, the least and the most, or a distribution.
    pub radius: Option<Radii>,
    /// The shape of the rocks, which is scaled to each one's radius. By default a sphere.
    pub shape: Option<Shape>,
    /// One orientation for all the rocks. By default each has a random one.
    pub rotation: Option<Rotation>,
    /// Several kinds of rock, in place of `radius` and `shape`.
    pub mixture: Option<Vec<Ingredient>>,
    pub velocity: Option<Vector<Speed>>,
    pub angular_velocity: Option<Vector<AngularSpeed>>,
    /// Named numbers that each rock carries into the results, as in `{ source = 2 }`.
    #[serde(default)]
    pub values: Values,
}
