//! Keeps the spheres on the device between the stages.

use super::{Resident, is_watched, mark, upload};
use crate::base::error::Result;
use crate::base::ids::BodyId;
use crate::bodies::record::BodyState;
use crate::model::region::Region;
use crate::model::report::{Energy, Tally};
use crate::state::State;
use crate::state::storage::{Storage, Summary};
use cairnsim_gpu::{RemovedSphere, ResidentSpheres, StepSummary};

impl Resident {
    fn download(&mut self, state: &mut State) -> Result<()> {
        if self.books.is_ahead {
            self.on_bed(|bed| bed.download(|movement| upload::take(state, movement)))?;
            (self.books.is_ahead, self.books.summary) = (false, None);
        }
        Ok(())
    }
}

impl Storage for Resident {
    fn fetch(&mut self, state: &mut State) -> Result<()> {
        self.download(state)?;
        if state.bodies.needs_sorting && self.books.given == mark(state) {
            state.bodies.drop_departed();
            self.books.given = mark(state);
        }
        Ok(())
    }

    fn summary(&self) -> Option<Summary> {
        self.books.summary
    }

    /// Bodies that have only left can stay in the state's list for now.
    fn sort(&mut self, state: &mut State) -> Result<()> {
        if self.books.given != mark(state) {
            self.download(state)?;
            state.bodies.sort();
        }
        Ok(())
    }

    fn begin(&mut self, state: &mut State) -> Result<()> {
        if is_watched(state) {
            self.fetch(state)?;
        }
        state.bodies.save_from(if is_watched(state) { 0 } else { state.bodies.layout.bodies() });
        self.update(state)?;
        self.books.is_ahead = true;
        self.on_bed(ResidentSpheres::begin_substep)
    }

    fn rewind(&mut self, state: &mut State, is_halved: bool) {
        state.bodies.rewind_from(state.bodies.layout.bodies());
        self.books.is_ahead = true;
        self.bed().rewind(is_halved);
    }

    fn widen(&mut self, _state: &mut State, _h: f64) -> Result<bool> {
        self.on_bed(ResidentSpheres::enlarge_margins)
    }

    /// The kernels notice what is not finite, and each stage that reads the device passes that on.
    fn check(&mut self, _state: &State) -> Result<()> {
        Ok(())
    }

    /// Every solve there leaves no reach.
    fn hold(&mut self, _state: &mut State) {}

    fn publish(&mut self, state: &mut State) -> Result<()> {
        if is_watched(state) { self.download(state) } else { Ok(()) }
    }

    fn leavers(
        &mut self,
        state: &State,
        outlets: &[(Region, Tally)],
    ) -> Result<Vec<(usize, BodyState)>> {
        let outlets: Vec<_> = outlets.iter().filter_map(|outlet| outlet.0.as_outlet()).collect();
        let known = |RemovedSphere { outlet, id, orientation }| {
            Some((outlet, BodyState { orientation, ..*state.bodies.present(BodyId(id))? }))
        };
        Ok(self
            .on_bed(|bed| bed.remove_in_outlets(&outlets))?
            .into_iter()
            .filter_map(known)
            .collect())
    }

    fn arrive(&mut self, state: &mut State) -> Result<()> {
        let StepSummary { count, kinetic, moment, bounds, reported } =
            self.on_bed(ResidentSpheres::end_step)?;
        reported.into_iter().for_each(|movement| upload::take(state, movement));
        let energy = Energy { kinetic, potential: -state.gravity.dot(moment) };
        (self.books.is_ahead, self.books.summary) = (true, Some(Summary { count, energy, bounds }));
        if state.accumulators.is_empty() { Ok(()) } else { self.fetch(state) }
    }
}
