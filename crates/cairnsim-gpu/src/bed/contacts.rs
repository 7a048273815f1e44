//! The stages that need contacts: finding and colouring them, solving, and overlap.

use super::data::widen;
use super::{OverlapReport, ResidentSpheres};
use crate::device::{DeviceError, Result, Stage};
use crate::session::GROUP;
use crate::sweeps::{BODY_ARRAYS, CONTACT_ARRAYS, COUPLE_ARRAYS, Plan};
use cairnsim_solve::{Options, Outcome};
use glam::DVec3;

/// The two passes of a kernel that first counts or scales, and then writes.
pub(super) const PASSES: [u32; 2] = [0, 1];
/// Contacts that one thread sorts by colour, unless there are more colours.
const BATCH: usize = 32;
/// The limit on contacts, which is that of the CPU on pairs.
const CONTACTS_PER_SPHERE: usize = 64;
const SPARE_CONTACTS: usize = 50_000;
/// A thread makes a turn for each, and lavapipe allows it 65,535.
const MAX_COLOURS: u32 = 20_000;

impl ResidentSpheres {
    /// If it `is_sorting`, lost spheres are listed too, after the others.
    pub(super) fn fill_grid(&mut self, is_sorting: bool) -> Result<()> {
        let slots = self.ledger.slots;
        let cells = self.scene.cells as usize + if is_sorting { slots } else { 0 } + 1;
        self.session.reserve(&["balls", "berths", "arrivals", "members"], slots)?;
        self.session.clear("widest", 1)?;
        self.session.clear("cell_counts", cells)?;
        self.session.alias("cell_starts", "cell_counts");
        self.each_sphere("berth", is_sorting.into());
        self.session.scan("cell_starts", cells)?;
        self.each_sphere("list_arrivals", 0);
        self.each_sphere("list_members", 0);
        Ok(())
    }

    fn list_contacts(&mut self) -> Result<()> {
        let slots = self.ledger.slots;
        self.fill_grid(false)?;
        self.session.reserve(&["contact_starts"], slots + 1)?;
        self.session.dispatch("find_contacts", (slots + 1).div_ceil(GROUP), slots, [0, PASSES[0]]);
        self.session.scan("contact_starts", slots + 1)?;
        self.session.dispatch("report_contacts", 1, slots, [0, 0]);
        self.contacts = 0;
        let contacts = self.status()?.contacts[0] as usize;
        if contacts > CONTACTS_PER_SPHERE * slots + SPARE_CONTACTS {
            return Err(DeviceError::Crowded);
        }
        self.session.reserve(&["pairs", "geometries", "lanes"], contacts)?;
        self.contacts = contacts;
        self.session.run("find_contacts", if contacts > 0 { slots } else { 0 }, [0, PASSES[1]]);
        Ok(())
    }

    /// Returns where each colour begins, and where the last ends.
    fn colour(&mut self) -> Result<Vec<u32>> {
        let contacts = self.contacts;
        if contacts == 0 {
            return Ok(Vec::new());
        }
        self.session.clear("palettes", self.ledger.slots)?;
        self.session.clear("colours", contacts)?;
        let (mut rounds, mut more) = (0, self.expected_rounds + 2 + self.expected_rounds / 8);
        let colours = loop {
            (rounds..rounds + more)
                .for_each(|round| self.session.run("bid_for_colours", contacts, [round, 0]));
            let status = self.status()?;
            (rounds, more) = (rounds + more, (rounds + more) / 2 + 2);
            if status.colours > MAX_COLOURS {
                return Err(DeviceError::Crowded);
            } else if status.rounds < rounds {
                self.expected_rounds = status.rounds;
                break status.colours as usize;
            }
        };
        let size = BATCH.max(colours);
        let (batches, session) = (contacts.div_ceil(size), &mut self.session);
        let groups = batches.div_ceil(GROUP);
        session.clear("colour_counts", colours * batches + 1)?;
        session.reserve(&["colour_starts"], colours + 1)?;
        session.dispatch("sort_by_colour", groups, contacts, [size as u32, PASSES[0]]);
        session.scan("colour_counts", colours * batches + 1)?;
        session.run("note_colour_starts", colours + 1, [batches as u32, 0]);
        session.dispatch("sort_by_colour", groups, contacts, [size as u32, PASSES[1]]);
        session.read("colour_starts", colours + 1)
    }

    fn build(&mut self, kernel: &'static str, velocity: f64, has_couples: bool) -> Result<()> {
        let (bodies, constraints, starts) = (self.ledger.slots, self.contacts, self.colour()?);
        self.plan = Plan { bodies, starts, has_couples, constraints, velocity, ..Plan::default() };
        self.session.reserve(&BODY_ARRAYS, bodies)?;
        self.session.reserve(&CONTACT_ARRAYS, constraints)?;
        if has_couples {
            self.session.reserve(&COUPLE_ARRAYS, constraints)?;
            self.session
                .reserve(&["turn_factors", "past_couples"], constraints.max(self.ledger.past.0))?;
        }
        self.each_sphere("build_records", 0);
        self.session.run(kernel, constraints, [0, 0]);
        Ok(())
    }

    fn sweep(&mut self, options: &Options, purpose: usize) -> Result<Outcome> {
        self.plan.solve(&mut self.session, options, &mut self.expected_sweeps[purpose])
    }

    /// Adds gravity and constant forces to the velocities, and finds the contacts that may then carry force, or
    /// are within `margin` of the smaller size of doing so.
    pub fn find_contacts(&mut self, margin: f64) -> Result<()> {
        self.enter(Stage::Forces, self.setting.look_ahead / 2.0, margin)?;
        self.each_sphere("apply_forces", 0);
        self.session.stage = Stage::FindContacts;
        self.list_contacts()
    }

    /// How many were found.
    pub fn contacts(&self) -> usize {
        self.contacts
    }

    /// Colours them, and gives each the force that it last had.
    pub fn build_blocks(&mut self) -> Result<()> {
        self.session.stage = Stage::BuildBlocks;
        self.build(
            "build_blocks",
            self.ledger.units.length / self.setting.h,
            self.setting.has_couples,
        )
    }

    /// Finds the impulses, and keeps them as the next first guess.
    pub fn solve(&mut self, options: &Options) -> Result<Outcome> {
        (self.session.stage, self.has_bounced) = (Stage::Solve, false);
        let outcome = self.sweep(options, 0)?;
        self.session.stage = Stage::BuildBlocks;
        self.session.reserve(&["past_keys", "past_forces"], self.contacts)?;
        self.session.clear("past_rows", self.ledger.ids)?;
        self.session.run("remember", self.contacts, [0, 0]);
        self.ledger.past = (self.contacts, self.setting.has_couples);
        Ok(outcome)
    }

    /// Returns whether any contact hit. The problem is then that of the velocities that they leave with.
    pub fn find_impacts(&mut self) -> Result<bool> {
        self.session.reserve(&["credits"], self.contacts)?;
        self.session.run("aim_at_rebounds", self.contacts, [0, 0]);
        Ok(self.contacts > 0 && self.status()?.bounces != 0)
    }

    /// Solves that, and finds how far each cluster can go towards the answer without gaining energy.
    pub fn solve_impacts(&mut self, options: &Options) -> Result<Outcome> {
        self.session.stage = Stage::Solve;
        self.session.reserve(&["first_records", "parents", "shares"], self.ledger.slots)?;
        self.each_sphere("keep_first_solve", 0);
        let outcome = self.sweep(options, 1)?;
        self.session.stage = Stage::Integrate;
        self.session.clear("tallies", self.ledger.slots)?;
        self.session.run("join_clusters", self.contacts, [0, 0]);
        PASSES.into_iter().for_each(|pass| self.each_sphere("sum_work", pass));
        self.each_sphere("share_impacts", 0);
        self.has_bounced = true;
        Ok(outcome)
    }

    /// Gives the spheres of an accepted substep the velocities that its impacts leave them with.
    pub fn apply_restitution(&mut self) {
        if self.has_bounced {
            self.session.stage = Stage::Integrate;
            self.each_sphere("apply_impacts", 1);
        }
    }

    /// Measures overlap. If `h` is not zero, also checks the paths just taken.
    pub fn measure_overlap(&mut self, h: f64) -> Result<OverlapReport> {
        self.enter(Stage::MeasureOverlap, -h / 2.0, 0.0)?;
        self.fill_grid(false)?;
        self.session.reserve(&["depths"], self.ledger.slots)?;
        self.each_sphere("survey", 0);
        PASSES.into_iter().for_each(|pass| self.each_sphere("name_deepest", pass));
        let status = self.status()?;
        let deepest =
            (status.deepest > 0.0).then_some((status.deepest.into(), status.deepest_pair));
        Ok(OverlapReport { deepest, tunnelled: status.crashed != 0 })
    }

    /// One frictionless projection of the contacts within `margin`, by the `options` for so many of them. Returns
    /// the updates that it took, and the sum of mass times move.
    pub fn remove_overlap(
        &mut self,
        margin: f64,
        options: impl FnOnce(usize) -> Options,
    ) -> Result<(u64, DVec3)> {
        let units = self.ledger.units;
        self.enter(Stage::RemoveOverlap, 0.0, margin)?;
        self.list_contacts()?;
        self.build("build_projection", units.length, false)?;
        let outcome = self.sweep(&options(self.contacts), 2)?;
        self.sum("project", 0)?;
        Ok((
            (outcome.sweeps * self.contacts) as u64,
            widen(&self.status()?.sums[0]) * units.force(),
        ))
    }
}
