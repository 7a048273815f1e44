//! Generated particles.

use crate::error::{Result, finite, invalid};
use crate::grains::Grain;
use crate::place::{Place, Site};
use crate::rotation::Turn;
use crate::state::State;
use crate::{BodyId, Grains, MAX_BODIES, MaterialId, Region, Shape, Sizes};
use rand::SeedableRng;
use rand::seq::SliceRandom;
use rand_pcg::Pcg64Mcg;

/// Random placement of spheres slows sharply past this solid fraction, and jams at 0.38.
const RANDOM_LIMIT: f64 = 0.3;
/// Not even a wide mix of sizes can be pushed apart at more than this.
const PACKING_LIMIT: f64 = 0.8;
/// The most grains that are drawn in search of a solid fraction.
const DRAWN: usize = 1_000_000;

/// Particles to generate in a region, at random and with no overlap. Equal spheres can be as dense as a solid
/// fraction of about 0.6. A count beyond that goes on a shaken close-packed lattice.
#[derive(Clone, Debug)]
#[must_use]
pub struct Fill {
    grains: Grains,
    region: Region,
    count: Option<usize>,
    solid_fraction: Option<f64>,
    velocity: [f64; 3],
    seed: u64,
}

impl Fill {
    /// `grains` inside `region`. Give it a [count](Self::count), a [solid fraction](Self::solid_fraction) or
    /// both.
    pub fn of(grains: Grains, region: Region) -> Self {
        Self { grains, region, count: None, solid_fraction: None, velocity: [0.0; 3], seed: 1 }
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

    /// Scales each particle to a radius from this distribution.
    pub fn sizes(self, sizes: Sizes) -> Self {
        Self { grains: self.grains.sizes(sizes), ..self }
    }

    /// Gives all particles this orientation, a quaternion `[w, x, y, z]`, in place of a random one.
    /// In two dimensions they are then still turned at random within the plane.
    pub fn orientation(self, quaternion: [f64; 4]) -> Self {
        Self { grains: self.grains.turned(Turn::Quaternion(quaternion)), ..self }
    }

    /// The same, as a turn of `angle` radians about `axis`.
    pub fn rotation(self, axis: [f64; 3], angle: f64) -> Self {
        Self { grains: self.grains.rotation(axis, angle), ..self }
    }

    /// Sets the velocity of every particle.
    pub fn velocity(self, velocity: [f64; 3]) -> Self {
        Self { velocity, ..self }
    }

    /// Chooses the random sequence.
    pub fn seed(self, seed: u64) -> Self {
        Self { seed, ..self }
    }

    pub(crate) fn add_to(&self, state: &mut State, now: f64) -> Result<Vec<BodyId>> {
        state.details.in_plane("velocity", finite("velocity", self.velocity)?)?;
        let stock = self.grains.checked(state)?;
        if self.count == Some(0) {
            return Ok(Vec::new());
        }
        let mut random = Pcg64Mcg::seed_from_u64(self.seed);
        let mut volume = None;
        let count = match (self.count, self.solid_fraction) {
            (_, Some(fraction)) if !(fraction > 0.0 && fraction < 1.0) => {
                return invalid(
                    "solid_fraction",
                    format!("is {fraction}; give a share, such as 0.55"),
                );
            }
            (_, Some(_)) if state.details.normal.is_some() => {
                return invalid("solid_fraction", "is not for a 2D problem; give only a `count`");
            }
            (Some(count), _) => count,
            (None, Some(fraction)) => {
                let site = Site::new(state, &self.region, stock.radii()[0]);
                (*volume.insert(fraction * site.free_volume()) / stock.mean_volume()).round()
                    as usize
            }
            (None, None) => return invalid("count", "is missing; give it, or a `solid_fraction`"),
        };
        let key = if self.count.is_some() { "count" } else { "solid_fraction" };
        if count > MAX_BODIES - state.slots.len() {
            return invalid(key, format!("makes {count} bodies; the limit is {MAX_BODIES}"));
        } else if count == 0 {
            return invalid(
                "region",
                "has no free space for a particle; check it against the walls",
            );
        }
        let mut grains = stock.draw(count, &mut random)?;
        // A few large grains may hold much of the volume, so it can take many draws to come near.
        let miss = |grains: &[Grain]| {
            volume.map_or(0.0, |due| {
                (grains.iter().map(Grain::volume).sum::<f64>() / due - 1.0).abs()
            })
        };
        for _ in 0..DRAWN / count {
            if miss(&grains) < 0.002 + 1.0 / count as f64 {
                break;
            }
            let other = stock.draw(count, &mut random)?;
            grains = if miss(&other) < miss(&grains) { other } else { grains };
        }
        let size = |grain: &Grain| grain.geometry.shape().inner_radius();
        grains.sort_by(|a, b| size(b).total_cmp(&size(a)));
        let places = self.places(state, &grains, &mut random).or_else(|why| invalid(key, why))?;

        let mut order: Vec<_> = (0..count as u32).collect();
        order.shuffle(&mut random);
        state.bodies.reserve_exact(count);
        let bodies = order.into_iter().map(|k| {
            let (position, turn) = places[k as usize];
            grains[k as usize].body(position, turn).velocity(self.velocity)
        });
        bodies.map(|body| state.insert(&body, now)).collect()
    }

    /// By the quickest method that finds room for all.
    fn places(
        &self,
        state: &State,
        grains: &[Grain],
        random: &mut Pcg64Mcg,
    ) -> Result<Vec<Place>, String> {
        let largest =
            grains.iter().map(|grain| grain.geometry.shape().outer_radius()).fold(0.0, f64::max);
        let (mut site, solid) = (
            Site::new(state, &self.region, largest),
            grains.iter().map(Grain::volume).sum::<f64>(),
        );
        if let (Some(fraction), Some(count)) = (self.solid_fraction, self.count) {
            site.fill_up(solid / fraction, -state.gravity).map_err(|share| {
                let most = (share * count as f64).floor();
                format!("is {count}, and the region holds about {most} at this solid fraction; enlarge it")
            })?;
        }
        let is_flat = state.details.normal.is_some();
        let fraction =
            self.solid_fraction.unwrap_or(solid / self.region.volume_in(&state.details.cell));
        let loose =
            (fraction <= RANDOM_LIMIT || is_flat).then(|| site.clone().at_random(grains, random));
        let dense =
            || (fraction < PACKING_LIMIT || is_flat).then(|| site.pushed_apart(grains, random))?;
        match (loose.flatten().or_else(dense), self.solid_fraction) {
            (Some(places), _) => Ok(places),
            (None, None) => site.on_lattice(grains, largest, random),
            (None, Some(fraction)) => Err(format!(
                "these particles jam before they reach {fraction} in this region; lower the `solid_fraction`"
            )),
        }
    }
}
