//! What happens between the attempts at a substep: sorting the bodies, and opening, undoing and accepting a kick.

use super::interface::SubstepSettings;
use super::system::{BODY_ARRAYS, MeasureKind, ResidentBodies, checked};
use crate::error::Result;
use crate::runtime::session::Params;
use crate::runtime::usage::Stage;
use cairnsim_tuning::gpu::SORT_INTERVAL;

impl ResidentBodies {
    /// Counts a substep, and sorts the bodies if that is due. A sort needs the number of bodies that are left, so it
    /// waits for the end of a step in which outlets have been served.
    pub fn begin_substep(&mut self) -> Result<()> {
        if self.metadata.until_sort == 0 && self.substep_ends.is_empty() {
            self.sort()?;
            self.metadata.until_sort = SORT_INTERVAL;
        }
        self.metadata.until_sort = self.metadata.until_sort.saturating_sub(1);
        Ok(())
    }

    /// Puts the bodies in spatial order, so that a tile's contacts have few bodies, and drops the slots of those that
    /// were removed.
    fn sort(&mut self) -> Result<()> {
        self.begin(Stage::Sort)?;
        self.fill_grid(true)?;
        self.run_on_bonds("renumber_bonds", Params::NONE);
        self.metadata.slots = self.metadata.present.count;
        for name in BODY_ARRAYS {
            let width = self.session.bytes(name, 1) as usize / size_of::<u32>();
            // No kick is open, so the memory for its start is free, and none of these arrays is wider.
            self.session.alias("sorted_words", "start_motions");
            self.session.alias("words", name);
            self.session.run(
                "sort_words",
                self.metadata.slots * width,
                Params::operand(width as u32),
            );
            self.session.copy("sorted_words", name, self.metadata.slots * width);
        }
        Ok(())
    }

    /// Takes the velocities back by the lag of a kick, and saves the bodies as its start. The `settings` hold for the
    /// stages that follow.
    pub fn open_kick(&mut self, settings: SubstepSettings) -> Result<()> {
        self.settings = settings;
        self.run_by_itself("open_kick", Stage::Forces, Params::NONE)
    }

    /// Queues a kernel that has a thread for each slot, and belongs to no phase.
    pub(super) fn run_by_itself(
        &mut self,
        kernel: &'static str,
        stage: Stage,
        params: Params,
    ) -> Result<()> {
        self.begin(stage)?;
        self.run_on_bodies(kernel, params);
        Ok(())
    }

    /// Runs such a kernel, and returns whether it has changed any body.
    fn changes_any(&mut self, kernel: &'static str, stage: Stage) -> Result<bool> {
        self.run_by_itself(kernel, stage, Params::NONE)?;
        let [status] = self.session.read_all([("status", 1)])?;
        Ok(checked(&status)?.has_changed != 0)
    }

    /// Restores the bodies to where they were before the kick was opened, and scales their alert distances.
    pub fn rewind(&mut self, scale: f64) -> Result<()> {
        self.run_by_itself("rewind", Stage::Sort, Params::operand((scale as f32).to_bits()))?;
        self.trial = None;
        // A fault of the attempt is undone with it.
        self.session.clear("status", 1)
    }

    /// Lets the bodies that have no history learn their accelerations from a kick. Returns whether any did, in which
    /// case the kick must be rewound and made again.
    pub fn learn_accelerations(&mut self) -> Result<bool> {
        self.changes_any("learn_accelerations", Stage::Forces)
    }

    /// Enlarges the speculative margins, for the next attempt, of the bodies that moved beyond the space that was
    /// searched for their contacts. Returns whether any moved so far beyond it that this can explain their tunnelling.
    pub fn enlarge_margins(&mut self) -> Result<bool> {
        self.changes_any("enlarge_margins", Stage::FindContacts)
    }

    /// Adds the contact forces of an accepted kick to the measures.
    pub fn accept_forces(&mut self) -> Result<()> {
        self.begin(Stage::Measures)?;
        self.accept_measures(&[MeasureKind::Bulk, MeasureKind::Wall]);
        Ok(())
    }

    /// Ends an accepted kick: adds the velocities of restitution, updates the histories, and brings the velocities
    /// forward to the end of the substep.
    pub fn close_kick(&mut self) -> Result<()> {
        self.run_by_itself("close_kick", Stage::Integrate, Params::NONE)?;
        self.accept_deflections();
        self.accept_bonds();
        Ok(())
    }
}
