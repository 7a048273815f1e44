//! Particles on a close-packed lattice, which is the densest way and the least like a heap.

use super::obstacles::cells;
use super::{InsertionRegion, Place, ball};
use crate::base::error::Result;
use crate::particles::grains::Grain;
use glam::{DVec3, I64Vec3};
use rand::RngExt;
use rand::seq::SliceRandom;
use rand_pcg::Pcg64Mcg;

impl InsertionRegion<'_> {
    /// The widest lattice with enough free sites, each particle shaken within the room that it has.
    pub fn on_lattice(
        &self,
        grains: &[Grain],
        largest: f64,
        random: &mut Pcg64Mcg,
    ) -> Result<Vec<Place>, String> {
        let (count, [low, high]) = (grains.len(), self.bounds);
        let each =
            ((high - low) * (1.0 - self.normal) + self.normal).element_product() / count as f64;
        let mut room = largest.max(match self.normal {
            DVec3::ZERO => libm::cbrt(each / 32.0_f64.sqrt()),
            _ => (each / 12.0_f64.sqrt()).sqrt(),
        });
        let mut sites = loop {
            let (sites, complete) = self.sites(room, count);
            if sites.len() >= count {
                break sites;
            } else if room == largest || !complete {
                return Err(format!(
                    "{count} particles do not fit: the region, less the bodies in it and all that is \
                     behind a plane, holds about {} of the largest, which is {:.3e} m across; enlarge it, or \
                     ask for fewer or smaller ones",
                    sites.len(),
                    2.0 * largest
                ));
            }
            room = (0.95 * room).max(largest);
        };
        sites.shuffle(random);
        let shaken = sites.into_iter().zip(grains).map(|(site, grain)| {
            let play = (room - grain.geometry.shape().outer_radius()) / 3.0_f64.sqrt();
            let shake = (2.0 * DVec3::from_array(random.random()) - 1.0) * play;
            (self.cell.wrap(self.flattened(site + shake)), self.orientation(grain, random))
        });
        Ok(shaken.collect())
    }

    /// The free sites of a lattice of touching balls of radius `room`, face-centred cubic or else
    /// hexagonal, and whether the lattice was small enough to search in full.
    fn sites(&self, room: f64, count: usize) -> (Vec<DVec3>, bool) {
        let [low, high] = self.bounds;
        // Either lattice is every other cell of a grid.
        let pitch = room
            * match self.normal {
                DVec3::ZERO => DVec3::splat(2.0_f64.sqrt()),
                DVec3::Z => DVec3::new(1.0, 3.0_f64.sqrt(), 1.0),
                _ => DVec3::new(1.0, 1.0, 3.0_f64.sqrt()),
            };
        let last = ((high - low - 2.0 * room) / pitch + 1e-9).floor().min(DVec3::splat(1e9));
        let mut cells = cells(I64Vec3::ZERO, (last * (1.0 - self.normal)).as_i64vec3());
        let sites = (cells.by_ref().take(40 * count + 1_000_000))
            .filter(|cell| cell.element_sum() % 2 == 0)
            .map(|cell| self.flattened(low + room + cell.as_dvec3() * pitch))
            .filter(|&site| self.has_room(&ball(site, room)));
        (sites.collect(), cells.next().is_none())
    }
}
