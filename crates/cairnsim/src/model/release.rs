//! The description of a release: rocks that start on a terrain, and fall independently of each other.

use crate::base::ids::BodyId;
use crate::model::grains::Grains;
use crate::model::values::Values;

/// Where the centres of released rocks start, as x and y in the frame of the terrain's shape, in m.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub enum Source {
    /// These points take turns.
    Points(Vec<[f64; 2]>),
    /// At random within the polygon that has these corners.
    Polygon(Vec<[f64; 2]>),
    /// At random within the cells of a raster: the rectangles that have these centres, and then these sides.
    Cells(Vec<[f64; 2]>, [f64; 2]),
}

/// Rocks to put on a [heightfield](crate::Shape::heightfield), each turned at random unless its grains have an
/// orientation. They pass through each other, and through the rocks of every other release. Each keeps the position at
/// which it starts as its named values `release_x`, `release_y` and `release_z`.
#[doc(alias = "rockfall")]
#[derive(Clone, Debug)]
#[must_use]
pub struct Release {
    pub(crate) count: usize,
    pub(crate) grains: Grains,
    pub(crate) terrain: BodyId,
    pub(crate) source: Source,
    pub(crate) height: f64,
    pub(crate) velocity: [f64; 3],
    pub(crate) angular_velocity: [f64; 3],
    pub(crate) seed: u64,
    pub(crate) values: Values,
}

impl Release {
    /// A release of `count` rocks at rest, each just touching the `terrain`.
    pub fn new(count: usize, grains: Grains, terrain: BodyId, source: Source) -> Self {
        let (height, velocity, angular_velocity, values) = Default::default();
        Self { count, grains, terrain, source, height, velocity, angular_velocity, seed: 1, values }
    }

    /// Sets how far each rock drops before it touches the terrain, in m.
    pub fn height(self, height: f64) -> Self {
        Self { height, ..self }
    }

    /// Sets the velocity of every rock, in m/s.
    pub fn velocity(self, velocity: [f64; 3]) -> Self {
        Self { velocity, ..self }
    }

    /// Sets the angular velocity of every rock, in rad/s.
    pub fn angular_velocity(self, angular_velocity: [f64; 3]) -> Self {
        Self { angular_velocity, ..self }
    }

    /// Gives every rock a named value, as [`Body::value`](crate::Body::value) does.
    pub fn value(self, name: &str, value: f64) -> Self {
        Self { values: self.values.with(name, value), ..self }
    }

    /// Sets the seed of the random sizes, positions and orientations. The default is 1.
    pub fn seed(self, seed: u64) -> Self {
        Self { seed, ..self }
    }
}
