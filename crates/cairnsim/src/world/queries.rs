//! Questions that take a solve to answer. They work on a copy, so they change no bit of the run.

use crate::backend::cpu::dry_run;
use crate::base::error::{Result, positive};
use crate::base::time::{Kick, Phase};
use crate::model::report::ContactForces;
use crate::model::settings::{Device, Integrator};
use crate::problem::ContactProblem;
use crate::state::State;
use crate::world::{World, on_threads};

/// Inquiring.
impl World {
    /// Runs `work` on a copy of the state, as a step of this length would find it.
    fn on_copy<T: Send>(
        &self,
        step: f64,
        work: impl FnOnce(&mut State) -> Result<T> + Send,
    ) -> Result<T> {
        let mut copy = self.clone();
        copy.set_device(Device::Cpu)?;
        let Self { mut state, mut stepper, .. } = copy;
        on_threads(&self.pool, state.bodies.now.len(), || {
            stepper.admit(&mut state, self.time(), step)?;
            work(&mut state)
        })
    }

    /// The velocity problem that a step of this length would solve first, in FCLIB's global form.
    ///
    /// A free body has six unknowns: the changes of its velocity and of its spin, which is scaled by a length
    /// so that the mass matrix is diagonal. Joints are equalities, and each spring has one more unknown.
    /// What FCLIB has no form for acts as a known force, as the step's own method finds it: joint limits,
    /// rows with a bound on their force, spinning friction and bonds.
    pub fn contact_problem(&self, step: f64) -> Result<ContactProblem> {
        let is_halved = self.solver().integrator == Integrator::Trapezoidal;
        let phase = if is_halved { Phase::Opening } else { Phase::Whole };
        let kick = Kick { time: self.time(), h: positive("step", step)?, phase };
        self.on_copy(step, |state| dry_run::problem(state, kick)).map(ContactProblem)
    }

    /// The contact forces now, from the accelerations that contacts and joints allow, by Baraff's method.
    /// Friction is exact Coulomb friction, whatever the solver's settings.
    ///
    /// Bodies touch if their gap is within the target for overlap. A contact that is still closing counts
    /// as resting, because its impact takes no force but an impulse, which only a step finds.
    pub fn contact_forces(&self) -> Result<ContactForces> {
        let step = self.suggested_step().unwrap_or(1e-3);
        self.on_copy(1e-3 * step, |state| dry_run::contact_forces(state, self.time(), step))
    }
}
