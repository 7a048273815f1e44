//! The stages on a GPU.
//!
//! Spheres among walls are *resident*: they stay on the GPU through every stage. Any other scene keeps the stages of
//! the CPU backend, which offloads only its sweeps.

pub(crate) mod eligibility;
mod upload;
mod resident;

use super::offload::{Offload, device_error};
use crate::backend::cpu::Cpu;
use crate::backend::stages::Backend;
use crate::base::error::Result;
use crate::model::report::{GpuReport, Timings};
use crate::model::settings::Solver;
use crate::particles::population::Population;
use crate::state::State;
use cairnsim_gpu::{Gpu, Stage};
use eligibility::{check_solver, host_reason};
use resident::Resident;

/// The GPU that a world has chosen, and which of the two backends uses it.
#[derive(Clone)]
pub(crate) struct GpuChoice {
    gpu: Gpu,
    is_resident: bool,
    /// Whether any step so far was resident.
    was_resident: bool,
    /// Why the last step that was not resident could not be.
    last_host_reason: Option<&'static str>,
}

impl GpuChoice {
    /// Opens the fastest GPU, if it can honour the settings.
    pub fn open(solver: &Solver) -> Result<Self> {
        check_solver(solver)?;
        let gpu = Gpu::open().map_err(device_error)?;
        Ok(Self { gpu, is_resident: false, was_resident: false, last_host_reason: None })
    }

    /// A new backend: the resident one, or the CPU's with offloaded sweeps.
    pub fn backend(&mut self, is_resident: bool) -> Box<dyn Backend> {
        self.is_resident = is_resident;
        match is_resident {
            true => Box::new(Resident::new(&self.gpu)),
            false => Box::new(Cpu::with(Offload::to(&self.gpu))),
        }
    }

    /// If the scene needs the other backend than the present one, returns whether that is the resident one.
    pub fn needed_change(&mut self, state: &State, population: &Population) -> Option<bool> {
        let reason = host_reason(state, population);
        self.was_resident |= reason.is_none();
        self.last_host_reason = reason.or(self.last_host_reason);
        Some(reason.is_none()).filter(|&can_be_resident| can_be_resident != self.is_resident)
    }

    /// Names a backend and this adapter, in the name of a snapshot's cache. Each adapter may round differently.
    pub fn cache_name(&self, is_resident: bool) -> String {
        format!("{} on {}", if is_resident { "resident" } else { "offloaded" }, self.gpu.name())
    }

    pub fn is_resident(&self) -> bool {
        self.is_resident
    }

    /// Where each stage has run so far. Before the first step, it says where they will run.
    pub fn report(&self, state: &State, population: &Population) -> GpuReport {
        let (usage, now) = (self.gpu.usage(), host_reason(state, population));
        let (was_resident, reason) = match (self.was_resident, self.last_host_reason) {
            (false, None) => (now.is_none(), now),
            so_far => so_far,
        };
        let (bodies, sweeps, projections) = match (was_resident, reason) {
            (true, None) => ("gpu", "gpu", "gpu"),
            (true, Some(_)) => ("both", "gpu", "both"),
            _ if usage.dispatches == 0 => ("cpu", "cpu", "cpu"),
            _ => ("cpu", "gpu", "both"),
        };
        let on_the_host = [
            ("inlets", !population.inlets.is_empty()),
            ("measures", !state.accumulators.is_empty()),
        ];
        let mut stages = Vec::from(
            ["sort", "forces", "find_contacts", "build_blocks"].map(|name| (name, bodies)),
        );
        stages.extend([
            ("solve", sweeps),
            ("integrate", bodies),
            ("measure_overlap", bodies),
            ("remove_overlap", projections),
        ]);
        let joints = if usage.responses > 0 { "both" } else { "cpu" };
        stages.extend((!state.joints.is_empty()).then_some(("joints", joints)));
        stages.extend((!population.outlets.is_empty()).then_some(("outlets", bodies)));
        stages.extend(
            on_the_host.into_iter().filter_map(|(name, exists)| exists.then_some((name, "cpu"))),
        );
        GpuReport {
            adapter: self.gpu.name(),
            is_software: self.gpu.is_software(),
            stages,
            host_reason: reason,
            dispatches: usage.dispatches,
            read_backs: usage.read_backs,
            bytes_uploaded: usage.uploaded,
            bytes_downloaded: usage.downloaded,
            bytes_swept: usage.swept,
            timings: usage.times.map(|times| Timings {
                sort: times[Stage::Sort as usize],
                forces: times[Stage::Forces as usize],
                find_contacts: times[Stage::FindContacts as usize],
                build_blocks: times[Stage::BuildBlocks as usize],
                solve: times[Stage::Solve as usize],
                integrate: times[Stage::Integrate as usize],
                measure_overlap: times[Stage::MeasureOverlap as usize],
                remove_overlap: times[Stage::RemoveOverlap as usize],
                flows: times[Stage::Flows as usize],
                measures: times[Stage::Measures as usize],
            }),
        }
    }
}
