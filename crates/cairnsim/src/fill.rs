//! Generated particles.

use crate::error::{Result, finite, invalid};
use crate::placer::Placer;
use crate::rotation::Turn;
use crate::state::State;
use crate::{Body, MAX_BODIES, MaterialId, Region, Shape, Sizes};
use cairnsim_collide as collide;
use rand::SeedableRng;
use rand_pcg::Pcg64Mcg;

/// Random placement of spheres slows sharply past this solid fraction, and jams at 0.38.
const RANDOM_LIMIT: f64 = 0.3;
const MIXED_RANDOM_LIMIT: f64 = 0.5;

/// Particles to generate in a region. They are placed at random up to a solid fraction of about 0.3,
/// and on a shaken close-packed lattice beyond it.
#[derive(Clone, Debug)]
#[must_use]
pub struct Fill {
    count: usize,
    shape: Shape,
    sizes: Option<Sizes>,
    turn: Option<Turn>,
    material: MaterialId,
    region: Region,
    velocity: [f64; 3],
    seed: u64,
}

impl Fill {
    /// `count` copies of `shape` inside `region`, each turned at random.
    pub fn new(count: usize, shape: Shape, material: MaterialId, region: Region) -> Self {
        Self {
            count,
            shape,
            sizes: None,
            turn: None,
            material,
            region,
            velocity: [0.0; 3],
            seed: 1,
        }
    }

    /// `count` spheres wholly inside `region`, with radii spread evenly from the first of `radii` to
    /// the second.
    pub fn spheres(count: usize, radii: [f64; 2], material: MaterialId, region: Region) -> Self {
        Self::new(count, Shape::sphere(1.0), material, region)
            .sizes(Sizes::uniform(radii[0], radii[1]))
    }

    /// Scales each particle to a radius from this distribution.
    pub fn sizes(self, sizes: Sizes) -> Self {
        Self { sizes: Some(sizes), ..self }
    }

    /// Gives all particles this orientation, a quaternion `[w, x, y, z]`, in place of a random one.
    /// In two dimensions they are then still turned at random within the plane.
    pub fn orientation(self, quaternion: [f64; 4]) -> Self {
        Self { turn: Some(Turn::Quaternion(quaternion)), ..self }
    }

    /// The same, as a turn of `angle` radians about `axis`.
    pub fn rotation(self, axis: [f64; 3], angle: f64) -> Self {
        Self { turn: Some(Turn::About(axis, angle)), ..self }
    }

    /// Sets the velocity of every particle.
    pub fn velocity(self, velocity: [f64; 3]) -> Self {
        Self { velocity, ..self }
    }

    /// Chooses the random sequence.
    pub fn seed(self, seed: u64) -> Self {
        Self { seed, ..self }
    }

    pub(crate) fn bodies(&self, state: &State) -> Result<impl Iterator<Item = Body> + use<>> {
        let Self { count, material, velocity, .. } = *self;
        state.details.in_plane("velocity", finite("velocity", velocity)?)?;
        state.materials.density(material)?;
        if count > MAX_BODIES - state.slots.len() {
            return invalid("count", format!("is {count}; the limit is {MAX_BODIES} bodies"));
        }
        let own = self.shape.checked()?.0.shape().inner_radius();
        let unit = self.shape.as_particle(Some(1.0))?.checked()?.0;
        let volume = unit.shape().bulk().volume;
        if volume == 0.0 {
            return invalid(
                "shape",
                "the mesh is open, so it has no volume; close it, or use its hull",
            );
        }

        let mut random = Pcg64Mcg::seed_from_u64(self.seed);
        let radii =
            self.sizes.clone().unwrap_or(Sizes::uniform(own, own)).draw(count, &mut random)?;
        let fraction = volume * radii.iter().map(|r| r * r * r).sum::<f64>() / self.region.volume();
        let turn = self.turn.as_ref().map(Turn::checked).transpose()?;
        let placer =
            || Placer::new(state, &self.region, unit.shape(), turn, &radii, random.clone());
        let placed = if fraction <= RANDOM_LIMIT || state.details.normal.is_some() {
            placer().at_random().map_or_else(|| placer().on_lattice(), Ok)?
        } else {
            // A lattice has room for the largest everywhere, so a wide mix may do better at random.
            let alike = matches!(unit.shape(), collide::Shape::Sphere { .. })
                && radii.iter().all(|r| *r == radii[0]);
            let hopeful = fraction < MIXED_RANDOM_LIMIT && !alike;
            let at_random = || placer().at_random();
            placer().on_lattice().or_else(|error| hopeful.then(at_random).flatten().ok_or(error))?
        };
        Ok(placed.into_iter().map(move |(radius, centre, turn)| {
            let shape = Shape::of(unit.scaled(radius), glam::DVec3::ZERO);
            let body = Body::new(shape, material).position(centre.into()).velocity(velocity);
            body.orientation([turn.w, turn.x, turn.y, turn.z])
        }))
    }
}
