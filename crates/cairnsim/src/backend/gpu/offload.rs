//! Lends the sweeps of the CPU's stages to a GPU.

use super::failed;
use crate::base::error::Result;
use crate::model::settings::refused;
use cairnsim_gpu::{Gpu, Stage, Sweeper};
use cairnsim_solve::{Options, Outcome, Problem};

/// By default it lends nothing.
#[derive(Clone, Default)]
pub(crate) struct Offload(Option<Box<Sweeper>>);

impl Offload {
    pub fn to(gpu: &Gpu) -> Self {
        Self(Some(Box::new(Sweeper::new(gpu))))
    }

    pub fn lends(&self) -> bool {
        self.0.is_some()
    }

    fn sweep(&mut self, problem: &mut Problem, options: &Options, stage: Stage) -> Result<Outcome> {
        if let Some(sweeper) = &mut self.0
            && let Some(loan) = problem.offload(options)
        {
            return sweeper.solve(loan, options, stage).map_err(failed);
        }
        cairnsim_matrix::solve(problem, options).map_err(refused)
    }

    /// For velocities.
    pub fn solve(&mut self, problem: &mut Problem, options: &Options) -> Result<Outcome> {
        self.sweep(problem, options, Stage::Solve)
    }

    /// For positions.
    pub fn project(&mut self, problem: &mut Problem, options: &Options) -> Result<Outcome> {
        self.sweep(problem, options, Stage::RemoveOverlap)
    }
}
