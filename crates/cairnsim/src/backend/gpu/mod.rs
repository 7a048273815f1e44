//! The stages on a GPU.
//!
//! Spheres among walls are *resident*: they stay on the device through every stage. Any other scene keeps the
//! stages of the CPU, which lend the device their sweeps.

mod upload;
mod offload;
mod resident;

use crate::backend::cpu::Cpu;
use crate::backend::stages::Backend;
use crate::base::error::{Error, Result, invalid};
use crate::bodies::extras::Extra;
use crate::model::method::{Friction, Method};
use crate::model::report::{GpuReport, Timings};
use crate::model::settings::{Precision, Solver};
use crate::particles::population::Population;
use crate::state::State;
use cairnsim_collide::Shape;
use cairnsim_gpu::{DeviceError, Gpu, Stage};
pub(crate) use offload::Offload;
use resident::Resident;

/// The device holds a wall's surface to 1e-7 of the wall's size. So it may be this many typical radii.
const LARGEST_WALL: f64 = 1e4;

fn failed(fault: DeviceError) -> Error {
    match fault {
        DeviceError::Crowded => Error::Crowded,
        other => Error::Device { reason: other.to_string() },
    }
}

/// Refuses the settings that the kernels cannot honour.
pub(crate) fn check_solver(solver: &Solver) -> Result<()> {
    use Method::{Auto, Jacobi, Nncg, Psor, Ssor};
    let refuse = |key, others| {
        invalid(key, format!("the GPU has only {others}; choose that, or use the CPU"))
    };
    if solver.precision != Precision::Mixed {
        refuse("precision", "\"mixed\"")
    } else if ![Auto, Nncg, Psor, Ssor, Jacobi].contains(&solver.method) {
        refuse("method", "\"auto\", \"nncg\", \"psor\", \"ssor\" or \"jacobi\"")
    } else if ![Friction::Coulomb, Friction::Relaxed].contains(&solver.friction) {
        refuse("friction", "\"coulomb\" or \"relaxed\"")
    } else {
        Ok(())
    }
}

/// What the scene has that keeps its bodies from being resident.
fn hindrance(state: &State, flows: &Population) -> Option<&'static str> {
    let extras = &state.bodies.extras;
    let (walls, free) = [false, true]
        .map(|is_dynamic| {
            extras.list.iter().filter(move |own| own.inertia.is_finite() == is_dynamic)
        })
        .into();
    let is_round = |detail: &Extra| {
        let is_even = detail.inertia.min_element() == detail.inertia.max_element();
        matches!(detail.geometry.shape(), Shape::Sphere { .. })
            && is_even
            && cairnsim_tuning::contacts::MIN_SPHERE_PERIOD * detail.size <= extras.cell.shortest()
    };
    let are_supported =
        walls.clone().all(|wall| cairnsim_gpu::Wall::supports(wall.geometry.shape()));
    let mut radii =
        walls.map(|wall| wall.geometry.shape().outer_radius()).filter(|radius| radius.is_finite());
    let reasons = [
        (!state.servo_walls.is_empty(), "a press"),
        (!state.joints.is_empty(), "joints or springs"),
        (state.materials.features.max_bond_gap.is_some(), "mortar"),
        (!free.into_iter().all(is_round), "free bodies that are not plain spheres"),
        (state.forces.has_any(), "forces that the host computes"),
        (
            flows.outlets.iter().any(|outlet| outlet.0.as_outlet().is_none()),
            "an outlet that is a mesh",
        ),
        (
            radii.any(|radius| radius > LARGEST_WALL * state.bodies.mean.size),
            "a wall that reaches over 10,000 radii",
        ),
        (!are_supported, "a wall of a shape that the GPU has no kernel for"),
    ];
    reasons.into_iter().find(|reason| reason.0).map(|reason| reason.1)
}

/// A GPU, and which of the two backends has had it.
#[derive(Clone)]
pub(crate) struct GpuChoice {
    gpu: Gpu,
    is_resident: bool,
    /// Whether any step has been resident, and why the last that was not could not be.
    past: (bool, Option<&'static str>),
}

impl GpuChoice {
    pub fn open(solver: &Solver) -> Result<Self> {
        check_solver(solver)?;
        Gpu::open().map(Self::on).map_err(failed)
    }

    pub fn on(gpu: Gpu) -> Self {
        Self { gpu, is_resident: false, past: (false, None) }
    }

    /// A new backend.
    pub fn backend(&mut self, is_resident: bool) -> Box<dyn Backend> {
        self.is_resident = is_resident;
        match is_resident {
            true => Box::new(Resident::new(&self.gpu)),
            false => Box::new(Cpu::with(Offload::to(&self.gpu))),
        }
    }

    /// Whether the scene can be resident, if the backend is the wrong one for that.
    pub fn review(&mut self, state: &State, flows: &Population) -> Option<bool> {
        let reason = hindrance(state, flows);
        self.past = (self.past.0 || reason.is_none(), reason.or(self.past.1));
        Some(reason.is_none()).filter(|&may_be| may_be != self.is_resident)
    }

    /// What tells a backend's memory, and this adapter's bits, from all others.
    pub fn memory_name(&self, is_resident: bool) -> String {
        format!("{} on {}", if is_resident { "spheres 1" } else { "sweeps" }, self.gpu.name())
    }

    pub fn is_resident(&self) -> bool {
        self.is_resident
    }

    pub fn report(&self, state: &State, flows: &Population) -> GpuReport {
        let (usage, now) = (self.gpu.usage(), hindrance(state, flows));
        let (was_resident, host_reason) =
            if self.past == (false, None) { (now.is_none(), now) } else { self.past };
        let (bodies, sweeps, projections) = match (was_resident, host_reason) {
            (true, None) => ("gpu", "gpu", "gpu"),
            (true, Some(_)) => ("both", "gpu", "both"),
            _ if usage.dispatches == 0 => ("cpu", "cpu", "cpu"),
            _ => ("cpu", "gpu", "both"),
        };
        let on_the_host =
            [("inlets", !flows.inlets.is_empty()), ("measures", !state.accumulators.is_empty())];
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
        stages.extend((!flows.outlets.is_empty()).then_some(("outlets", bodies)));
        stages
            .extend(on_the_host.into_iter().filter(|stage| stage.1).map(|stage| (stage.0, "cpu")));
        GpuReport {
            adapter: self.gpu.name(),
            is_software: self.gpu.is_software(),
            stages,
            host_reason,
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
