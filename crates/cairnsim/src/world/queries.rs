//! Questions that take a solve to answer. They work on a copy, so they change no bit of the run.

use crate::backend::cpu::dry_run;
use crate::base::error::{Result, invalid, positive};
use crate::base::time::{Kick, Phase};
use crate::model::report::{ContactForces, Islands};
use crate::model::settings::Device;
use crate::problem::ContactProblem;
use crate::state::State;
use crate::step::control::first_phase;
use crate::world::{World, on_threads};
use cairnsim_tuning::step::{DEFAULT_QUERY_STEP, DIFFERENCE_TIME};

/// Queries.
impl World {
    /// Runs `work` on a copy of the state, as a step of this length would find it.
    fn on_copy<T: Send>(
        &self,
        step: f64,
        work: impl FnOnce(&mut State) -> Result<T> + Send,
    ) -> Result<T> {
        self.require_one_rank("step", "is solved as one problem here")?;
        if self.state.cell.is_some() {
            return invalid(
                "cell",
                "deforms, and this query is only for space that keeps its shape",
            );
        }
        let mut copy = self.clone();
        copy.set_device(Device::Cpu)?;
        let Self { mut state, mut stepper, .. } = copy;
        on_threads(&self.pool, state.bodies.now.len(), || {
            stepper.begin_step(&mut state, self.time(), step)?;
            work(&mut state)
        })
    }

    /// The kick that an undivided step of this length would begin with.
    fn first_kick(&self, step: f64) -> Result<Kick> {
        // Leapfrog's problem is Euler's, but for terms that rest on the substeps before.
        let phase = Some(first_phase(self.solver())).filter(|&phase| phase != Phase::Centred);
        Ok(Kick::first(self.time(), positive("step", step)?, phase.unwrap_or(Phase::Whole)))
    }

    /// The islands that the free bodies would form in a step of this length, in seconds.
    pub fn islands(&self, step: f64) -> Result<Islands> {
        let kick = self.first_kick(step)?;
        self.on_copy(step, |state| {
            let islands = dry_run::islands(state, kick)?;
            let small = islands.small().map(|island| island.slots().collect());
            let bulk = (0..islands.in_bulk.len()).filter(|&slot| islands.in_bulk[slot]).collect();
            let ids = |slots: Vec<usize>| {
                let bodies = slots.into_iter().map(|slot| &state.bodies.now[slot]);
                let mut ids: Vec<_> =
                    bodies.filter(|body| body.is_free()).map(|body| body.id).collect();
                ids.sort_unstable();
                ids
            };
            let mut small: Vec<_> = small.map(ids).filter(|ids| !ids.is_empty()).collect();
            small.sort_unstable();
            Ok(Islands { small, bulk: ids(bulk) })
        })
    }

    /// The velocity problem that a step of this length would solve first, in FCLIB's global form.
    ///
    /// A free body has six unknowns: the changes of its velocity and of its spin, which is scaled by a length
    /// so that the mass matrix is diagonal. Joints are equalities, and each spring has one more unknown.
    /// What FCLIB has no form for acts as a known force, as the step's own method finds it: joint limits,
    /// rows with a bound on their force, spinning friction and bonds.
    pub fn contact_problem(&self, step: f64) -> Result<ContactProblem> {
        let kick = self.first_kick(step)?;
        self.on_copy(step, |state| dry_run::problem(state, kick)).map(ContactProblem)
    }

    /// The contact forces now, from the accelerations that contacts and joints allow, by Baraff's method.
    /// Friction is exact Coulomb friction, whatever the solver's settings.
    ///
    /// Bodies touch if their gap is within the target for overlap. A contact that is still closing counts
    /// as resting, because its impact takes no force but an impulse, which only a step finds.
    pub fn contact_forces(&self) -> Result<ContactForces> {
        let step = self.suggested_step().unwrap_or(DEFAULT_QUERY_STEP);
        self.on_copy(DIFFERENCE_TIME * step, |state| {
            dry_run::contact_forces(state, self.time(), step)
        })
    }
}
