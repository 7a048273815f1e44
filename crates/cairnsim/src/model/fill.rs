//! The description of a fill: particles that are generated all at once.

use crate::base::ids::MaterialId;
use crate::base::rotation::Orientation;
use crate::model::grains::Grains;
use crate::model::region::Region;
use crate::model::shape::Shape;
use crate::model::sizes::Sizes;
use crate::model::values::Values;

/// Particles to generate in a region, at random and with no overlap. Equal spheres can be as dense as a solid
/// fraction of 0.63. Beyond that, ask for a [lattice](Self::lattice).
#[derive(Clone, Debug)]
#[must_use]
pub struct Fill {
    pub(crate) grains: Grains,
    pub(crate) region: Region,
    pub(crate) count: Option<usize>,
    pub(crate) solid_fraction: Option<f64>,
    pub(crate) velocity: [f64; 3],
    pub(crate) seed: u64,
    pub(crate) is_lattice: bool,
    pub(crate) values: Values,
}

impl Fill {
    /// `grains` inside `region`. Give it a [count](Self::count), a [solid fraction](Self::solid_fraction) or
    /// both.
    pub fn of(grains: Grains, region: Region) -> Self {
        let (count, solid_fraction) = (None, None);
        Self {
            grains,
            region,
            count,
            solid_fraction,
            velocity: [0.0; 3],
            seed: 1,
            is_lattice: false,
            values: Values::default(),
        }
    }

    /// `count` copies of `shape` inside `region`, each turned at random.
    pub fn new(count: usize, shape: Shape, material: MaterialId, region: Region) -> Self {
        Self::of(Grains::new(shape, material), region).count(count)
    }

    /// `count` spheres wholly inside `region`, with radii spread evenly from the first of `radii` to
    /// the second.
    pub fn spheres(count: usize, radii: [f64; 2], material: MaterialId, region: Region) -> Self {
        Self::new(count, Shape::sphere(1.0), material, region)
            .sizes(Sizes::uniform(radii[0], radii[1]))
    }

    /// Sets the number of particles.
    pub fn count(self, count: usize) -> Self {
        Self { count: Some(count), ..self }
    }

    /// Sets the share of the free space that the particles take up. With a count too, the region is filled from
    /// the bottom, as far up as that takes.
    pub fn solid_fraction(self, fraction: f64) -> Self {
        Self { solid_fraction: Some(fraction), ..self }
    }

    /// Puts the particles on a close-packed lattice, each shaken within its room, and not at random.
    pub fn lattice(self) -> Self {
        Self { is_lattice: true, ..self }
    }

    /// Scales each particle to a radius from this distribution.
    pub fn sizes(self, sizes: Sizes) -> Self {
        Self { grains: self.grains.sizes(sizes), ..self }
    }

    /// Gives all particles this orientation, a quaternion `[w, x, y, z]`, in place of a random one.
    /// In two dimensions they are then still turned at random within the plane.
    pub fn orientation(self, quaternion: [f64; 4]) -> Self {
        Self { grains: self.grains.turned(Orientation::Quaternion(quaternion)), ..self }
    }

    /// The same, as a turn of `angle` radians about `axis`.
    pub fn rotation(self, axis: [f64; 3], angle: f64) -> Self {
        Self { grains: self.grains.rotation(axis, angle), ..self }
    }

    /// Sets the velocity of every particle.
    pub fn velocity(self, velocity: [f64; 3]) -> Self {
        Self { velocity, ..self }
    }

    /// Gives every particle a named value, as [`Body::value`](crate::Body::value) does.
    pub fn value(self, name: &str, value: f64) -> Self {
        Self { values: self.values.with(name, value), ..self }
    }

    /// Chooses the random sequence.
    pub fn seed(self, seed: u64) -> Self {
        Self { seed, ..self }
    }
}
