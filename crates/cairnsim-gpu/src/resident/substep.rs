//! The stages that need no contacts: starting and undoing a substep, integration, outlets and the end of a step.

use super::data;
use super::grid::Grid;
use super::interface::{Outlet, RemovedSphere, StepSummary, SubstepSettings};
use super::system::{Metadata, ResidentSpheres};
use super::units::{to_f32, to_f64};
use crate::constants::UNDOING;
use crate::error::Result;
use crate::runtime::session::{Params, items};
use crate::runtime::usage::Stage;
use cairnsim_tuning::gpu::SORT_INTERVAL;

impl ResidentSpheres {
    /// Counts a substep, and sorts the spheres in every [`SORT_INTERVAL`].
    pub fn begin_substep(&mut self) -> Result<()> {
        if self.metadata.until_sort == 0 {
            self.sort()?;
            self.metadata.until_sort = SORT_INTERVAL;
        }
        self.metadata.until_sort -= 1;
        Ok(())
    }

    /// Puts the spheres in the order of the grid's cells, so that neighbours are near each other in memory, and drops
    /// the slots of those that were removed.
    fn sort(&mut self) -> Result<()> {
        self.begin_stage(Stage::Sort, 0.0, 0.0)?;
        self.fill_grid(true)?;
        // If the grid is incomplete this fails, before the sort can lose a sphere.
        self.read_status()?;
        let Metadata { present, columns, .. } = self.metadata;
        self.session.reserve(&["sorted_columns"], present * columns)?;
        self.metadata.slots = present;
        self.run_on_spheres("sort_spheres", Params::NONE);
        self.session.copy("sorted_tags", "tags", present);
        // The sorted spheres are in the buffers for the start of the substep, from which this copies them back.
        self.run_on_spheres("rewind", Params::NONE);
        if columns > 0 {
            self.session.run("sort_columns", present * columns, Params::operand(columns as u32));
            self.session.copy("sorted_columns", "columns", present * columns);
        }
        Ok(())
    }

    /// Takes the velocities back by the lag of a kick, and saves the spheres as its start. The `settings` hold for the
    /// stages that follow.
    pub fn open_kick(&mut self, settings: SubstepSettings) -> Result<()> {
        self.settings = settings;
        self.begin_stage(Stage::Forces, 0.0, 0.0)?;
        self.run_on_spheres("open_kick", Params::NONE);
        Ok(())
    }

    /// Restores the spheres to where they were before the kick was opened, and scales their alert distances. The
    /// columns need no restoring, because no kernel changes their values.
    pub fn rewind(&mut self, scale: f64) {
        self.session.stage = Stage::Sort;
        self.run_on_spheres("rewind", Params { operand: (scale as f32).to_bits(), mode: UNDOING });
    }

    /// Lets the spheres that have no history learn their accelerations from a kick. Returns whether any did, in which
    /// case the kick must be rewound and made again.
    pub fn learn_accelerations(&mut self) -> Result<bool> {
        self.begin_stage(Stage::Forces, 0.0, 0.0)?;
        self.run_on_spheres("learn_accelerations", Params::NONE);
        Ok(self.read_status()?.learnt != 0)
    }

    /// Ends an accepted kick: updates the histories, and brings the velocities forward to the end of the substep.
    pub fn close_kick(&mut self) {
        self.session.stage = Stage::Integrate;
        self.run_on_spheres("close_kick", Params::NONE);
    }

    /// Enlarges the speculative margins, for the next attempt, of the spheres that moved beyond the space that was
    /// searched for their contacts. Returns whether any moved so far beyond it that this can explain their tunnelling.
    pub fn enlarge_margins(&mut self) -> Result<bool> {
        self.begin_stage(Stage::FindContacts, 0.0, 0.0)?;
        self.run_on_spheres("enlarge_margins", Params::NONE);
        Ok(self.read_status()?.margin_exceeded != 0)
    }

    /// Moves and rotates the spheres at their present velocities, for the length of the substep.
    pub fn integrate(&mut self) {
        self.session.stage = Stage::Integrate;
        self.run_on_spheres("integrate", Params::NONE);
    }

    /// Uploads the outlets, unless the device already has the same.
    fn set_outlets(&mut self, outlets: &[Outlet]) -> Result<()> {
        let (units, origin, cell) =
            (self.metadata.units, self.metadata.grid.origin, self.space.cell);
        let convert = |outlet: &Outlet| data::Outlet {
            low: units.vector(outlet.bounds[0] - origin),
            high: units.vector(outlet.bounds[1] - origin),
            centre: units.vector(outlet.centre - origin),
            ball_radius: units.scalar(outlet.ball_radius),
            cylinder_radius: units.scalar(outlet.cylinder_radius),
            half_length: units.scalar(outlet.length / 2.0),
            axis: to_f32(outlet.axis),
            middle: units.vector(cell.window(outlet.bounds).middle - origin),
            ..Default::default()
        };
        let outlets: Vec<_> = outlets.iter().map(convert).collect();
        if outlets != self.outlets {
            self.session.write("outlets", &outlets)?;
            self.outlets = outlets;
        }
        Ok(())
    }

    /// Removes the spheres whose centres entered an outlet in this substep. Returns them by outlet, and then by id.
    pub fn remove_in_outlets(&mut self, outlets: &[Outlet]) -> Result<Vec<RemovedSphere>> {
        self.set_outlets(outlets)?;
        self.begin_stage(Stage::Flows, 0.0, 0.0)?;
        self.session.reserve(&["removed"], self.metadata.slots)?;
        self.run_on_spheres("remove_in_outlets", Params::NONE);
        let count = self.read_status()?.removed as usize;
        let mut removed: Vec<data::Removal> =
            if count > 0 { self.session.read("removed", count)? } else { Vec::new() };
        removed.sort_unstable_by_key(|removal| (removal.outlet, removal.sphere.tag.id));
        self.metadata.present = self.metadata.present.saturating_sub(count);
        let mass: f64 = removed.iter().map(|removal| f64::from(removal.sphere.position.mass)).sum();
        self.metadata.mass -= mass * self.metadata.units.mass;
        let convert = |removal: data::Removal| RemovedSphere {
            outlet: removal.outlet as usize,
            state: self.metadata.units.state(removal.sphere),
        };
        Ok(removed.into_iter().map(convert).collect())
    }

    /// Ends a step: wraps the positions into the periodic cell, sums over the spheres, and fits the grid to them anew
    /// if they have spread or drifted far.
    pub fn end_step(&mut self) -> Result<StepSummary> {
        let extras = self.metadata.extras.len();
        self.begin_stage(Stage::Measures, 0.0, 0.0)?;
        self.session.clear("reported", extras)?;
        self.sum("end_step", self.metadata.slots, 0)?;
        self.sum("sum_energy", self.metadata.slots, 1)?;
        let (status, reported) = self.read_status_and("reported", extras)?;
        let Metadata { units, grid, present, .. } = self.metadata;
        let [moment, totals, ..] = status.sums.map(|sums| to_f64(&sums));
        let [kinetic, mass, not_lost] = totals.into();
        let centre = grid.origin + moment * units.length / f64::max(mass, 1e-30);
        let bounds = (not_lost > 0.0).then(|| units.bounds(status.bounds));
        if let Some(bounds @ [low, high]) = bounds {
            let origin = centre.clamp(low, high);
            let best = Grid::new(&self.space.cell, grid.cell_width, origin, bounds, present);
            if !grid.is_near(&best) {
                (self.metadata.grid, self.walls.is_current) = (best, false);
            }
        }
        // The item of a removed sphere was cleared and not written again, so its radius is zero.
        let reported =
            items::<data::Sphere>(&reported).filter(|sphere| sphere.position.radius > 0.0);
        Ok(StepSummary {
            count: present,
            kinetic: kinetic * units.force() * units.length,
            moment: centre * (mass * units.mass),
            bounds,
            reported: reported.map(|sphere| units.state(sphere)).collect(),
        })
    }
}
