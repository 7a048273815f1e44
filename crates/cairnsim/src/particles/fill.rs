//! Generated particles.

use crate::base::error::{Result, finite, invalid};
use crate::base::ids::{BodyId, MAX_BODIES};
use crate::model::fill::Fill;
use crate::particles::grains::{Grain, Templates};
use crate::particles::packing::{InsertionRegion, Pose};
use crate::state::State;
use rand::SeedableRng;
use rand::seq::SliceRandom;
use rand_pcg::Pcg64Mcg;

/// Random placement of spheres slows sharply past this solid fraction, and jams at 0.38.
const RANDOM_LIMIT: f64 = 0.3;
/// Equal spheres jam at random at about 0.64, so any denser packing of them is in part a crystal.
const EQUAL_SPHERES_LIMIT: f64 = 0.635;
/// Not even a wide mix of sizes can be pushed apart at more than this.
const PACKING_LIMIT: f64 = 0.8;
/// The most grains that are drawn in search of a solid fraction.
const DRAWN: usize = 1_000_000;
const NO_SPACE: &str = "there is no free space for a particle; check the region against the walls";

impl Fill {
    /// How many particles it makes and, if a solid fraction sets that number, their volume.
    pub(crate) fn amount(&self, state: &State, stock: &Templates) -> Result<(usize, Option<f64>)> {
        let mut volume = None;
        let count = match (self.count, self.solid_fraction) {
            (_, Some(fraction)) if !(fraction > 0.0 && fraction < 1.0) => {
                return invalid(
                    "solid_fraction",
                    format!("is {fraction}; give a share, such as 0.55"),
                );
            }
            (_, Some(_)) if state.bodies.extras.plane_normal.is_some() => {
                return invalid("solid_fraction", "is not for a 2D problem; give only a `count`");
            }
            (Some(count), _) => count,
            (None, Some(fraction)) => {
                let site = InsertionRegion::new(state, &self.region, stock.radii()[0]);
                (*volume.insert(fraction * site.free_volume()) / stock.mean_volume()).round()
                    as usize
            }
            (None, None) => return invalid("count", "is missing; give it, or a `solid_fraction`"),
        };
        if count > MAX_BODIES - state.bodies.slots.len() {
            return invalid(self.key(), format!("makes {count} bodies; the limit is {MAX_BODIES}"));
        }
        Ok((count, volume))
    }

    /// The key that sets the number of particles.
    fn key(&self) -> &'static str {
        if self.count.is_some() { "count" } else { "solid_fraction" }
    }

    /// The bytes that its particles will take.
    pub(crate) fn memory(&self, state: &mut State) -> Result<u64> {
        let stock = self.grains.checked(state)?;
        Ok((self.amount(state, &stock)?.0 as f64 * stock.mean_memory()) as u64)
    }

    pub(crate) fn add_to(&self, state: &mut State, now: f64) -> Result<Vec<BodyId>> {
        state.bodies.extras.check_in_plane("velocity", finite("velocity", self.velocity)?)?;
        let stock = self.grains.checked(state)?;
        let values = state.bodies.columns.resolve(&self.values)?;
        if self.count == Some(0) {
            return Ok(Vec::new());
        }
        let mut random = Pcg64Mcg::seed_from_u64(self.seed);
        let (count, volume) = self.amount(state, &stock)?;
        if count == 0 {
            return invalid("region", NO_SPACE);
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
        let places =
            self.places(state, &grains, &mut random).or_else(|why| invalid(self.key(), why))?;

        let mut order: Vec<_> = (0..count as u32).collect();
        order.shuffle(&mut random);
        state.bodies.now.reserve_exact(count);
        let bodies = order.into_iter().map(|k| {
            let (position, turn) = places[k as usize];
            grains[k as usize].body(position, turn).velocity(self.velocity)
        });
        let insert = |body| {
            let id = state.insert(&body, now)?;
            state.bodies.assign(id, values.iter().copied());
            Ok(id)
        };
        bodies.map(insert).collect()
    }

    /// By the quickest method that finds room for all.
    fn places(
        &self,
        state: &State,
        grains: &[Grain],
        random: &mut Pcg64Mcg,
    ) -> Result<Vec<Pose>, String> {
        let largest =
            grains.iter().map(|grain| grain.geometry.shape().outer_radius()).fold(0.0, f64::max);
        let (mut site, solid) = (
            InsertionRegion::new(state, &self.region, largest),
            grains.iter().map(Grain::volume).sum::<f64>(),
        );
        if let (Some(fraction), Some(count)) = (self.solid_fraction, self.count) {
            site.limit_to_volume(solid / fraction, -state.gravity).map_err(|share| {
                let most = (share * count as f64).floor();
                format!("is {count}, and the region holds about {most} at this solid fraction; enlarge it")
            })?;
        }
        if self.is_lattice {
            return site.place_on_lattice(grains, largest, random);
        }
        let is_flat = state.bodies.extras.plane_normal.is_some();
        let fraction =
            self.solid_fraction.unwrap_or(solid / self.region.volume_in(&state.bodies.extras.cell));
        let is_equal = grains.iter().all(|grain| grain.geometry.shape().inner_radius() == largest);
        let limit = if is_equal { EQUAL_SPHERES_LIMIT } else { PACKING_LIMIT };
        let loose = (fraction <= RANDOM_LIMIT || is_flat)
            .then(|| site.clone().place_at_random(grains, random));
        let dense = || (fraction < limit || is_flat).then(|| site.place_densely(grains, random))?;
        loose.flatten().or_else(dense).ok_or_else(|| {
            let share = match solid / site.free_volume() {
                f64::INFINITY => return NO_SPACE.into(),
                _ if is_flat => String::new(),
                share => format!(", at a solid fraction of {share:.3}"),
            };
            format!(
                "{} particles do not fit at random in the part of the region that is free of bodies{share}. \
                 Equal spheres jam at 0.63, and sooner between near walls; enlarge the region, lower the \
                 `count` or `solid_fraction`, or set `lattice = true`",
                grains.len()
            )
        })
    }
}
