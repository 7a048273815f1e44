//! Keeps the spheres on the GPU between the stages, and copies them to the host when it needs them.

use super::{Resident, host_reads_all, upload};
use crate::base::error::Result;
use crate::base::ids::{BodyId, OutletId};
use crate::base::time::Kick;
use crate::bodies::record::BodyState;
use crate::model::region::Region;
use crate::model::report::Energy;
use crate::state::State;
use crate::state::storage::{Exit, Storage, Summary};
use cairnsim_gpu::{RemovedSphere, ResidentSpheres, SphereState, StepSummary};

impl Storage for Resident {
    fn fetch(&mut self, state: &mut State) -> Result<()> {
        if self.host.is_out_of_date {
            let bodies = &mut state.bodies;
            // If the host has changed any value since the columns were uploaded, its own copy is the newer one.
            let stores_columns = self.host.uploaded_columns == Some(bodies.columns.revision);
            let store = |sphere: SphereState, values: &[f64]| {
                upload::store(bodies, sphere);
                if stores_columns && let Some(slot) = bodies.slot(BodyId(sphere.id)) {
                    bodies.columns.assign(slot, values.iter().copied().enumerate());
                }
            };
            self.on_gpu(|spheres| spheres.download(store))?;
            self.host.uploaded_columns = stores_columns.then_some(bodies.columns.revision);
            (self.host.is_out_of_date, self.host.summary) = (false, None);
        }
        Ok(())
    }

    fn summary(&self) -> Option<Summary> {
        self.host.summary
    }

    fn sort(&mut self, state: &mut State) -> Result<()> {
        self.fetch(state)?;
        state.bodies.sort();
        Ok(())
    }

    fn begin_substep(&mut self, state: &mut State) -> Result<()> {
        self.upload(&state.bodies)?;
        self.on_gpu(ResidentSpheres::begin_substep)
    }

    fn open_kick(&mut self, state: &mut State, kick: Kick) -> Result<()> {
        if host_reads_all(state) {
            self.fetch(state)?;
            state.open_kick(kick);
        } else {
            // Only the walls need a copy on the host.
            state.bodies.save_from(state.bodies.partition.bodies());
        }
        self.host.is_out_of_date = true;
        self.on_gpu(|spheres| spheres.open_kick(upload::settings(state, kick)))
    }

    fn rewind_kick(&mut self, state: &mut State, _: Kick, scale: f64) {
        state.bodies.rewind_from(state.bodies.partition.bodies());
        self.host.is_out_of_date = true;
        self.spheres().rewind(scale);
    }

    fn restart_kick(&mut self, state: &mut State, kick: Kick) -> Result<bool> {
        let has_learnt = self.on_gpu(ResidentSpheres::learn_accelerations)?;
        if has_learnt {
            self.rewind_kick(state, kick, 1.0);
        }
        Ok(has_learnt)
    }

    fn close_kick(&mut self, _: &mut State, _: Kick) {
        self.host.is_out_of_date = true;
        self.spheres().close_kick();
    }

    fn enlarge_alert_distances(&mut self, _state: &mut State, _h: f64) -> Result<bool> {
        self.on_gpu(ResidentSpheres::enlarge_margins)
    }

    /// There is nothing to do, because on the GPU every solve already sets each sphere's alert distance to zero.
    fn reset_alert_distances(&mut self, _state: &mut State) {}

    /// There is nothing to do. The kernels flag any number that is not finite, and the next stage that reads from the
    /// GPU returns the error.
    fn check_finite(&mut self, _state: &State) -> Result<()> {
        Ok(())
    }

    fn fetch_for_measures(&mut self, state: &mut State) -> Result<()> {
        if host_reads_all(state) { self.fetch(state) } else { Ok(()) }
    }

    fn find_exits(&mut self, state: &State, outlets: &[&Region]) -> Result<Vec<Exit>> {
        let outlets: Vec<_> = outlets.iter().filter_map(|region| region.as_outlet()).collect();
        let exit = |RemovedSphere { outlet, state: sphere }| {
            let SphereState { id, position, orientation, velocity, spin, .. } = sphere;
            let body = BodyState {
                position,
                orientation,
                velocity,
                spin,
                ..*state.bodies.present(BodyId(id))?
            };
            Some(Exit { outlet: OutletId(outlet), body })
        };
        Ok(self
            .on_gpu(|spheres| spheres.remove_in_outlets(&outlets))?
            .into_iter()
            .filter_map(exit)
            .collect())
    }

    /// The GPU has removed the sphere already, so this edit of the host's bodies needs no upload.
    fn remove_exited(&mut self, state: &mut State, body: &BodyState) {
        let was_uploaded = self.is_uploaded(&state.bodies);
        if let Some(slot) = state.bodies.slot(body.id) {
            state.bodies.now[slot] = *body;
        }
        state.bodies.remove(body.id);
        self.host.uploaded = was_uploaded.then_some(state.bodies.revision);
    }

    fn end_step(&mut self, state: &mut State) -> Result<()> {
        let StepSummary { kinetic, moment, bounds, reported, .. } =
            self.on_gpu(ResidentSpheres::end_step)?;
        reported.into_iter().for_each(|sphere| upload::store(&mut state.bodies, sphere));
        let energy = Energy { kinetic, potential: -state.gravity.dot(moment) };
        (self.host.is_out_of_date, self.host.summary) = (true, Some(Summary { energy, bounds }));
        if state.accumulators.is_empty() { Ok(()) } else { self.fetch(state) }
    }
}
