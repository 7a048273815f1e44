//! Where the CPU backend's problems are solved: on the CPU, or with their sweeps offloaded to a GPU.

use crate::base::error::{Error, Result};
use crate::model::settings::refused;
use cairnsim_gpu::{DeviceError, Gpu, Stage, Sweeper};
use cairnsim_solve::{Options, Outcome, Problem};

/// The error of a GPU, as users see it.
pub(super) fn device_error(error: DeviceError) -> Error {
    match error {
        DeviceError::Crowded => Error::Crowded,
        other => Error::Device { reason: other.to_string() },
    }
}

/// The GPU that makes the sweeps, if there is one.
#[derive(Clone, Default)]
pub(super) struct Offload(Option<Box<Sweeper>>);

impl Offload {
    pub fn to(gpu: &Gpu) -> Self {
        Self(Some(Box::new(Sweeper::new(gpu))))
    }

    pub fn has_gpu(&self) -> bool {
        self.0.is_some()
    }

    /// Solves a problem. The GPU's time is counted under `stage`. A problem that the GPU cannot take, such as one for
    /// a direct method, is solved on the CPU.
    pub fn solve(
        &mut self,
        problem: &mut Problem,
        options: &Options,
        stage: Stage,
    ) -> Result<Outcome> {
        if let Some(sweeper) = &mut self.0
            && let Some(offloaded) = problem.offload(options)
        {
            return sweeper.solve(offloaded, options, stage).map_err(device_error);
        }
        cairnsim_matrix::solve(problem, options).map_err(refused)
    }
}
