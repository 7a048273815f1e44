//! The results of a velocity solve: the new velocities, and the contact forces that users ask for.

use super::data::{self, FixedSum, Status};
use super::interface::{ContactForce, KickSums, Load};
use super::system::{LoadTarget, Metadata, ResidentSpheres};
use super::units::to_f64;
use crate::constants::{
    BEFORE_MOVE, MOMENT, MOMENTUM, OF_CONTACTS, OF_SPHERES, OF_WALLS, SCALING, WRITING,
};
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

    /// Adds the impulses of the first solve, which has no restitution, to the velocities. Returns the sums of the
    /// kick, and the contact loads on the tracked bodies.
    pub fn apply_impulses(&mut self) -> Result<(KickSums, Vec<Load>)> {
        self.session.stage = Stage::Integrate;
        match self.has_impacts {
            true => self.run_on_spheres("apply_impacts", Params::mode(BEFORE_MOVE)),
            false => self.run_on_spheres("apply_impulses", Params::NONE),
        }

        self.session.stage = Stage::Measures;
        self.sum("sum_spheres", self.metadata.slots, OF_SPHERES)?;
        self.sum("sum_contacts", self.contacts, OF_CONTACTS)?;
        self.sum("sum_contacts", self.contacts, OF_WALLS)?;
        for entry in [MOMENT, MOMENTUM]
            .into_iter()
            .filter(|_| self.settings.gravity_changes.is_some())
            .collect::<Vec<_>>()
        {
            self.sum("sum_spheres", self.metadata.slots, entry)?;
        }
        let targets = self.load_targets();
        if !targets.is_empty() {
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
            self.kick_sums(&status),
            targets.into_iter().zip(items(&sums)).filter_map(load).collect(),
        ))
    }

    /// The sums of a kick, in SI units.
    fn kick_sums(&self, status: &Status) -> KickSums {
        let (Metadata { units, grid, .. }, settings) = (&self.metadata, self.settings);
        let sums = |entry: u32| to_f64(&status.sums[entry as usize]);
        let energies = |entry: u32| sums(entry) * (units.force() * units.length);
        let of_gravity = settings.gravity_changes.map_or(0.0, |[before, after]| {
            let moment = sums(MOMENT) * units.force() + grid.origin * self.metadata.mass;
            after.dot(moment + sums(MOMENTUM) * (units.force() * settings.h)) - before.dot(moment)
        });
        let ([impacts, friction, cohesion], [walls, rolling, _]) =
            (energies(OF_CONTACTS).into(), energies(OF_WALLS).into());
        let (errors, forces) =
            ([sums(OF_SPHERES).x, sums(OF_SPHERES).y], energies(OF_SPHERES).z + of_gravity);
        KickSums {
            loaded: status.loaded as usize,
            errors,
            forces,
            walls,
            impacts,
            friction,
            rolling,
            cohesion,
        }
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
