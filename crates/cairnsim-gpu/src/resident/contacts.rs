//! The search for contacts, and their colouring. `grid.wgsl`, `contacts.wgsl` and `colour.wgsl` explain the methods.

use super::system::ResidentSpheres;
use crate::constants::{COUNTING, GROUP, SORTING, WRITING};
use crate::error::{DeviceError, Result};
use crate::runtime::session::Params;
use crate::runtime::usage::Stage;
use crate::sweep::{BODY_ARRAYS, CONTACT_ARRAYS, ROLLING_ARRAYS, SweepPlan};
use cairnsim_tuning::gpu::{COLOUR_SORT_BATCH, MAX_DISPATCH_ITERATIONS, SPARE_COLOURING_ROUNDS};
use cairnsim_tuning::neighbours::{MAX_PAIRS_PER_BODY, SPARE_PAIRS};

impl ResidentSpheres {
    /// Sorts the spheres into the grid's cells. If `is_sorting`, the lost spheres are listed too, after the others.
    pub(super) fn fill_grid(&mut self, is_sorting: bool) -> Result<()> {
        let slots = self.metadata.slots;
        let cells = self.scene.cells as usize + if is_sorting { slots } else { 0 } + 1;
        let arrays = ["bounding_spheres", "cell_entries", "unsorted_members", "cell_members"];
        self.session.reserve(&arrays, slots)?;
        self.session.clear("largest_radii", 1)?;
        self.session.clear("cell_counts", cells)?;
        self.session.alias("cell_starts", "cell_counts");
        let params = if is_sorting { Params::mode(SORTING) } else { Params::NONE };
        self.run_on_spheres("count_cells", params);
        self.session.scan("cell_starts", cells)?;
        self.run_on_spheres("fill_cells", Params::NONE);
        self.run_on_spheres("sort_cells", Params::NONE);
        Ok(())
    }

    /// Counts the contacts, reads that number back to size the buffers, and then lists them.
    pub(super) fn list_contacts(&mut self) -> Result<()> {
        let slots = self.metadata.slots;
        self.fill_grid(false)?;
        self.session.reserve(&["contact_starts"], slots + 1)?;
        let groups = (slots + 1).div_ceil(GROUP);
        self.session.dispatch("find_contacts", groups, slots, Params::mode(COUNTING));
        self.session.scan("contact_starts", slots + 1)?;
        self.session.dispatch("report_contacts", 1, slots, Params::NONE);
        self.contacts = 0;
        let contacts = self.read_status()?.contacts as usize;
        if contacts > MAX_PAIRS_PER_BODY * slots + SPARE_PAIRS {
            return Err(DeviceError::Crowded);
        }
        self.session.reserve(&["pairs", "geometries", "solver_indices"], contacts)?;
        self.contacts = contacts;
        if contacts > 0 {
            self.run_on_spheres("find_contacts", Params::mode(WRITING));
        }
        Ok(())
    }

    /// Runs rounds of colouring until every contact has a colour. Returns the number of colours.
    fn colour(&mut self) -> Result<usize> {
        self.session.clear("sphere_colours", self.metadata.slots)?;
        self.session.clear("colours", self.contacts)?;
        // Queue an eighth more rounds than last time, and then half as many again until they are enough.
        let expected = self.expected.colouring_rounds;
        let mut rounds = 0..expected + expected / 8 + SPARE_COLOURING_ROUNDS;
        loop {
            let queued = rounds.end;
            rounds.for_each(|round| self.run_on_contacts("colour_round", Params::operand(round)));
            let status = self.read_status()?;
            // A thread of `sort_by_colour` makes as many iterations as there are colours.
            if status.colours as usize > MAX_DISPATCH_ITERATIONS {
                return Err(DeviceError::Crowded);
            } else if status.rounds < queued {
                self.expected.colouring_rounds = status.rounds;
                return Ok(status.colours as usize);
            }
            rounds = queued..queued + queued / 2 + SPARE_COLOURING_ROUNDS;
        }
    }

    /// Colours the contacts, and fills `solver_indices` with their order by colour. Returns the index of each colour's
    /// first contact, followed by the number of contacts.
    fn sort_by_colour(&mut self) -> Result<Vec<u32>> {
        let contacts = self.contacts;
        if contacts == 0 {
            return Ok(Vec::new());
        }
        let colours = self.colour()?;
        // This is a counting sort, in which each thread takes a batch of contacts and has a counter for each colour. A
        // batch has at least as many contacts as there are colours, so there are hardly more counters than contacts.
        let batch = COLOUR_SORT_BATCH.max(colours);
        let (batches, session) = (contacts.div_ceil(batch), &mut self.session);
        let (groups, operand) = (batches.div_ceil(GROUP), batch as u32);
        session.clear("colour_counts", colours * batches + 1)?;
        session.reserve(&["colour_starts"], colours + 1)?;
        session.dispatch("sort_by_colour", groups, contacts, Params { operand, mode: COUNTING });
        session.scan("colour_counts", colours * batches + 1)?;
        session.run("note_colour_starts", colours + 1, Params::operand(batches as u32));
        session.dispatch("sort_by_colour", groups, contacts, Params { operand, mode: WRITING });
        session.read("colour_starts", colours + 1)
    }

    /// Builds the solver's problem from the listed contacts. `kernel` writes the constraint of each, and
    /// `velocity_unit` is the problem's unit of velocity in m/s.
    pub(super) fn build_problem(
        &mut self,
        kernel: &'static str,
        velocity_unit: f64,
        has_rolling: bool,
    ) -> Result<()> {
        let (bodies, constraints) = (self.metadata.slots, self.contacts);
        self.plan = SweepPlan {
            bodies,
            colour_starts: self.sort_by_colour()?,
            has_rolling,
            constraints,
            velocity_unit,
            ..SweepPlan::default()
        };
        self.session.reserve(&BODY_ARRAYS, bodies)?;
        self.session.reserve(&CONTACT_ARRAYS, constraints)?;
        if has_rolling {
            self.session.reserve(&ROLLING_ARRAYS, constraints)?;
            let most = constraints.max(self.metadata.cache.contacts);
            self.session.reserve(&["rolling_factors", "cached_rolling"], most)?;
        }
        self.run_on_spheres("build_solver_bodies", Params::NONE);
        self.run_on_contacts(kernel, Params::NONE);
        Ok(())
    }

    /// Adds gravity and the constant loads to the velocities. Then finds the contacts that these velocities may close,
    /// and those that they leave a gap of up to `margin`, in sizes of the pair.
    pub fn find_contacts(&mut self, margin: f64) -> Result<()> {
        self.begin_stage(Stage::Forces, self.settings.look_ahead / 2.0, margin)?;
        self.run_on_spheres("apply_forces", Params::NONE);
        self.session.stage = Stage::FindContacts;
        self.list_contacts()
    }

    /// The number of contacts that the last search found.
    pub fn contacts(&self) -> usize {
        self.contacts
    }
}
