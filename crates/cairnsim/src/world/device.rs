//! Where a world computes.

use crate::error::Result;
use crate::gpu::Placement;
use crate::{Timings, World};

/// Where a world computes its steps.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Device {
    /// The processor's cores.
    #[default]
    Cpu,
    /// The fastest adapter that has Vulkan, Metal or DX12.
    Gpu,
}

/// What a world's GPU has done since it was chosen. Clones of the world add to the same counts.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct GpuReport {
    /// The adapter, its driver and its API.
    pub adapter: String,
    /// Whether that is a program on the CPU, whose times say nothing of a real GPU.
    pub is_software: bool,
    /// The name of each stage that the scene has, and where it ran: `"cpu"`, `"gpu"` or `"both"`.
    pub stages: Vec<(&'static str, &'static str)>,
    /// What the scene has that made the host find contacts, if it did.
    pub host_reason: Option<&'static str>,
    /// The kernels that were started.
    pub dispatches: u64,
    /// The times that the host waited for an answer.
    pub read_backs: u64,
    /// From the host.
    pub bytes_uploaded: u64,
    /// To the host.
    pub bytes_downloaded: u64,
    /// What the sweeps for velocities read and wrote on the device, cached or not.
    pub bytes_swept: u64,
    /// The time of the kernels by the device's own clock, if it has one.
    pub timings: Option<Timings>,
}

/// Devices.
impl World {
    /// Chooses where steps are computed. It fails if there is no such device, or if the solver has a setting
    /// that the device cannot honour. Each device has bits of its own.
    pub fn set_device(&mut self, device: Device) -> Result<()> {
        if device != self.device() {
            let placement =
                (device == Device::Gpu).then(|| Placement::open(&self.state.solver)).transpose()?;
            self.fetch_bodies()?;
            self.stepper.move_to(placement);
        }
        Ok(())
    }

    /// Where steps are computed.
    pub fn device(&self) -> Device {
        if self.stepper.placement.is_some() { Device::Gpu } else { Device::Cpu }
    }

    /// Lets steps leave spheres on the GPU, which is far faster than bringing them back each time. It does not
    /// change the motion.
    ///
    /// Walls, [tracked](crate::Body::tracked) bodies, energies, counts and measures stay up to date. Call
    /// [`World::fetch_bodies`] before reading any other body, casting a ray, taking the hash or saving.
    pub fn keep_bodies_on_device(&mut self, keep: bool) {
        self.keeps_bodies_away = keep;
    }

    /// Brings back the bodies that steps have left on the GPU, if there are any.
    pub fn fetch_bodies(&mut self) -> Result<()> {
        self.stepper.backend.fetch(&mut self.state)
    }

    /// Unless the world computes on the CPU.
    pub fn gpu_report(&self) -> Option<GpuReport> {
        Some(self.stepper.placement.as_ref()?.report(&self.state, &self.stepper.flows))
    }
}
