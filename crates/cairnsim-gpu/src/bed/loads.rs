//! What a solve leaves: new velocities, and the forces that users ask for.

use super::contacts::PASSES;
use super::data::{self, Tally, widen};
use super::{ContactForce, ResidentSpheres};
use crate::device::{Result, Stage};
use crate::session::items;
use glam::DVec3;

/// The id of a tracked body, and a force on it with a torque about its position.
pub type Load = (u32, [DVec3; 2]);

impl ResidentSpheres {
    /// Adds the impulses to the velocities. Returns the number of contacts that carry force, and the loads.
    pub fn apply_impulses(&mut self) -> Result<(usize, Vec<Load>)> {
        self.session.stage = Stage::Integrate;
        self.each_sphere(if self.has_bounced { "apply_impacts" } else { "apply_impulses" }, 0);

        let specials = self
            .ledger
            .specials
            .iter()
            .map(|&(id, is_tracked)| (is_tracked.then_some(id), DVec3::ZERO));
        let mut ledgers: Vec<_> = self.walls.parts.iter().copied().chain(specials).collect();
        ledgers.truncate(
            ledgers.iter().rposition(|ledger| ledger.0.is_some()).map_or(0, |last| last + 1),
        );
        if !ledgers.is_empty() {
            self.session.stage = Stage::Measures;
            self.session.clear("tallies", 2 * ledgers.len())?;
            for pass in PASSES {
                self.session.run("sum_loads", self.contacts, [self.has_bounced.into(), pass]);
            }
        }
        let (status, tallies) = self.hear(("tallies", 2 * ledgers.len()))?;
        let units = self.ledger.units;
        let loads = ledgers.into_iter().zip(items::<[Tally; 2]>(&tallies)).filter_map(
            |((id, arm), sums)| {
                let [force, torque] = sums.map(|sum| sum.total() * units.force());
                Some((id?, [force, torque * units.length + arm.cross(force)]))
            },
        );
        Ok((status.loaded as usize, loads.collect()))
    }

    /// Brings back the contacts of the last solve that carry force.
    pub fn contact_forces(&mut self) -> Result<Vec<ContactForce>> {
        let (units, contacts) = (self.ledger.units, self.contacts);
        self.session.stage = Stage::Measures;
        self.session.reserve(&["touches"], contacts)?;
        self.session.run("list_touches", contacts, [self.has_bounced.into(), 0]);
        let [forces, keys, geometries] = self
            .session
            .read_all(["touches", "past_keys", "geometries"].map(|name| (name, contacts)))?;
        let all = items::<data::Touch>(&forces)
            .zip(items::<[u32; 2]>(&keys))
            .zip(items::<[f32; 4]>(&geometries));
        let touches = all.map(|((own, key), geometry)| ContactForce {
            ids: [own.id, key[0]],
            normal: widen(&geometry).normalize_or(DVec3::Z),
            gap: f64::from(geometry[3]) * units.length,
            force: widen(&own.force) * units.force(),
        });
        Ok(touches.filter(|touch| touch.force != DVec3::ZERO).collect())
    }
}
