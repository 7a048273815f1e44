//! Lends the sweeps of the CPU's stages to a GPU.

use super::failed;
use crate::cpu::Cpu;
use crate::culprits::check_finite;
use crate::custody::Custody;
use crate::error::Result;
use crate::state::State;
use cairnsim_gpu::{Fault, Gpu, Stage, Sweeper};
use cairnsim_solve::{Options, Outcome, Problem};

/// By default it lends nothing.
#[derive(Clone, Default)]
pub(crate) struct Offload {
    sweeper: Option<Box<Sweeper>>,
    /// Until it is asked for.
    fault: Option<Fault>,
}

impl Offload {
    pub fn to(gpu: &Gpu) -> Self {
        Self { sweeper: Some(Box::new(Sweeper::new(gpu))), fault: None }
    }

    fn sweep(
        &mut self,
        problem: &mut Problem,
        options: &Options,
        stage: Stage,
    ) -> Result<Outcome, Fault> {
        match &mut self.sweeper {
            Some(sweeper) => sweeper.solve(problem, options, stage),
            None => Ok(problem.solve(options)),
        }
    }

    /// For velocities. A fault shows in the next [`Custody::check`].
    pub fn solve(&mut self, problem: &mut Problem, options: &Options) -> Outcome {
        self.sweep(problem, options, Stage::Solve)
            .map_err(|fault| self.fault = Some(fault))
            .unwrap_or_default()
    }

    /// For positions.
    pub fn project(&mut self, problem: &mut Problem, options: &Options) -> Result<Outcome> {
        self.sweep(problem, options, Stage::RemoveOverlap).map_err(failed)
    }
}

impl Custody for Cpu {
    fn check(&mut self, state: &State) -> Result<()> {
        self.offload.fault.take().map_or_else(|| check_finite(state), |fault| Err(failed(fault)))
    }
}
