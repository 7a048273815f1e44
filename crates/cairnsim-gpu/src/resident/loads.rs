//! The results of a velocity solve: the new velocities, and the contact forces that users ask for.

use super::data::{self, FixedSum};
use super::interface::{ContactForce, Load};
use super::system::{LoadTarget, ResidentSpheres};
use super::units::to_f64;
use crate::constants::{BEFORE_MOVE, SCALING, WRITING};
use crate::error::Result;
use crate::runtime::session::{Params, items};
use crate::runtime::usage::Stage;
use glam::DVec3;

impl ResidentSpheres {
    /// The walls' parts and then the spheres with extras, up to the last one that is tracked. This is the order in
    /// which `load_index` in `loads.wgsl` numbers their loads.
    fn load_targets(&self) -> Vec<LoadTarget> {
        let spheres = self.metadata.extras.iter().map(|owner| LoadTarget {
            tracked_id: owner.is_tracked.then_some(owner.id),
            arm: DVec3::ZERO,
        });
        let mut targets: Vec<_> = self.walls.parts.iter().copied().chain(spheres).collect();
        let last = targets.iter().rposition(|target| target.tracked_id.is_some());
        targets.truncate(last.map_or(0, |last| last + 1));
        targets
    }

    /// Adds the impulses of the first solve, which has no restitution, to the velocities. Returns the number of
    /// contacts that carry force, and the contact loads on the tracked bodies.
    pub fn apply_impulses(&mut self) -> Result<(usize, Vec<Load>)> {
        self.session.stage = Stage::Integrate;
        match self.has_impacts {
            true => self.run_on_spheres("apply_impacts", Params::mode(BEFORE_MOVE)),
            false => self.run_on_spheres("apply_impulses", Params::NONE),
        }

        let targets = self.load_targets();
        if !targets.is_empty() {
            self.session.stage = Stage::Measures;
            self.session.clear("fixed_sums", 2 * targets.len())?;
            for mode in [SCALING, WRITING] {
                self.run_on_contacts(
                    "sum_loads",
                    Params { operand: self.has_impacts.into(), mode },
                );
            }
        }
        let (status, sums) = self.read_status_and("fixed_sums", 2 * targets.len())?;
        let units = self.metadata.units;
        let load = |(LoadTarget { tracked_id, arm }, sums): (_, [FixedSum; 2])| {
            let [force, torque] = sums.map(|sum| sum.value() * units.force());
            Some((tracked_id?, [force, torque * units.length + arm.cross(force)]))
        };
        Ok((
            status.loaded as usize,
            targets.into_iter().zip(items(&sums)).filter_map(load).collect(),
        ))
    }

    /// Downloads the contacts that carried force in the last solve.
    pub fn contact_forces(&mut self) -> Result<Vec<ContactForce>> {
        let (units, contacts) = (self.metadata.units, self.contacts);
        self.session.stage = Stage::Measures;
        self.session.reserve(&["contact_forces"], contacts)?;
        self.run_on_contacts("list_contact_forces", Params::operand(self.has_impacts.into()));
        let wanted = ["contact_forces", "cached_keys", "geometries"].map(|name| (name, contacts));
        let [forces, keys, geometries] = self.session.read_all(wanted)?;
        let all =
            items::<data::ContactForce>(&forces)
                .zip(items::<[u32; 2]>(&keys))
                .zip(items::<[f32; 4]>(&geometries));
        let forces = all.map(|((first, [second_id, _]), [normal @ .., gap])| ContactForce {
            ids: [first.id, second_id],
            normal: to_f64(&normal).normalize_or(DVec3::Z),
            gap: f64::from(gap) * units.length,
            force: to_f64(&first.force) * units.force(),
        });
        Ok(forces.filter(|contact| contact.force != DVec3::ZERO).collect())
    }
}
