//! Opens the adapter, and keeps the first error that it reports.

use super::program::Program;
use super::timer::Timers;
use super::usage::Usage;
use crate::error::{DeviceError, Result};
use std::sync::{Arc, Mutex, MutexGuard, OnceLock, PoisonError};
use wgpu::{Backends, Features};

/// An open adapter with its shader module.
pub(crate) struct Device {
    pub raw: wgpu::Device,
    pub queue: wgpu::Queue,
    pub program: Program,
    pub timers: Timers,
    info: wgpu::AdapterInfo,
    /// The first error that wgpu reported. No result that follows an error can be trusted.
    first_error: Arc<OnceLock<DeviceError>>,
}

/// A handle to an open device. Its clones share one count of what they have asked of the device.
#[derive(Clone)]
pub struct Gpu {
    pub(crate) device: Arc<Device>,
    usage: Arc<Mutex<Usage>>,
}

fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

impl Device {
    fn open(sources: &[&str]) -> Result<Self> {
        let all = wgpu::InstanceDescriptor {
            backends: Backends::VULKAN | Backends::METAL | Backends::DX12,
            flags: wgpu::InstanceFlags::empty(),
            ..wgpu::InstanceDescriptor::new_without_display_handle()
        };
        let instance = wgpu::Instance::new(all.with_env());
        let fastest = wgpu::RequestAdapterOptions {
            power_preference: wgpu::PowerPreference::from_env()
                .unwrap_or(wgpu::PowerPreference::HighPerformance),
            ..Default::default()
        };
        let adapter = pollster::block_on(instance.request_adapter(&fastest))
            .or(Err(DeviceError::NoAdapter))?;
        let info = adapter.get_info();
        let unsupported = |why: String| DeviceError::Unsupported { name: info.name.clone(), why };
        let wanted = wgpu::DeviceDescriptor {
            required_features: Features::IMMEDIATES
                | adapter.features() & Features::TIMESTAMP_QUERY,
            required_limits: adapter.limits(),
            memory_hints: wgpu::MemoryHints::MemoryUsage,
            ..Default::default()
        };
        let (raw, queue) = pollster::block_on(adapter.request_device(&wanted))
            .map_err(|error| unsupported(error.to_string()))?;

        let first_error = Arc::new(OnceLock::new());
        let (on_error, on_loss, name) =
            (first_error.clone(), first_error.clone(), info.name.clone());
        raw.on_uncaptured_error(Arc::new(move |error| {
            on_error.get_or_init(|| match error {
                wgpu::Error::OutOfMemory { .. } => DeviceError::OutOfMemory,
                other => DeviceError::Unsupported { name: name.clone(), why: other.to_string() },
            });
        }));
        raw.set_device_lost_callback(move |reason, message| {
            on_loss.get_or_init(|| {
                DeviceError::Lost(format!("{reason:?} {message}").trim().to_lowercase())
            });
        });
        let program = Program::new(&raw, sources).map_err(unsupported)?;
        let device = Self { raw, queue, program, timers: Timers::default(), info, first_error };
        device.check().map(|()| device)
    }

    /// The size of the largest buffer that a kernel can bind, in bytes.
    pub fn binding_limit(&self) -> u64 {
        let limits = self.raw.limits();
        limits.max_storage_buffer_binding_size.min(limits.max_buffer_size)
    }

    /// Fails if wgpu has reported any error.
    pub fn check(&self) -> Result<()> {
        self.first_error.get().cloned().map_or(Ok(()), Err)
    }

    /// Blocks until all submitted work is done.
    pub fn wait(&self) -> Result<()> {
        // wgpu panics if the device is lost during a poll, so that panic is caught and made an error.
        let poll = || self.raw.poll(wgpu::PollType::wait_indefinitely());
        if !matches!(std::panic::catch_unwind(std::panic::AssertUnwindSafe(poll)), Ok(Ok(_))) {
            self.first_error.get_or_init(|| DeviceError::Lost("it stopped answering".into()));
        }
        self.check()
    }
}

impl Gpu {
    /// The one device of this process. If none is open, or it has failed, opens the fastest adapter with the WGSL files
    /// `sources`.
    pub(crate) fn shared(sources: &[&str]) -> Result<Self> {
        static SHARED: Mutex<Option<Arc<Device>>> = Mutex::new(None);
        let mut shared = lock(&SHARED);
        let device = match shared.take().filter(|device| device.check().is_ok()) {
            Some(device) => device,
            None => Arc::new(Device::open(sources)?),
        };
        Ok(Self { device: shared.insert(device).clone(), usage: Arc::default() })
    }

    /// A handle to the same device whose [`Usage`] starts from zero.
    pub(super) fn with_own_usage(&self) -> Self {
        Self { device: self.device.clone(), usage: Arc::default() }
    }

    /// The names of the kernels that have never run on this device. A test uses it to check its own coverage.
    pub fn idle_kernels(&self) -> Vec<String> {
        self.device.program.idle()
    }

    /// Destroys the device, so that it is lost to every handle. Tests use it to simulate a failure.
    pub fn close(&self) {
        self.device.raw.destroy();
    }

    /// The names of the adapter, its driver and its graphics API.
    pub fn name(&self) -> String {
        let wgpu::AdapterInfo { name, driver_info, backend, .. } = &self.device.info;
        let parts = [name.clone(), driver_info.clone(), format!("{backend:?}")];
        parts.into_iter().filter(|part| !part.is_empty()).collect::<Vec<_>>().join(", ")
    }

    /// Whether the adapter is a program on the CPU, such as lavapipe.
    pub fn is_software(&self) -> bool {
        self.device.info.device_type == wgpu::DeviceType::Cpu
    }

    /// What this handle and its clones have asked of the device.
    pub fn usage(&self) -> Usage {
        *lock(&self.usage)
    }

    /// Updates the usage that this handle shares with its clones.
    pub(crate) fn count(&self, add: impl FnOnce(&mut Usage)) {
        add(&mut lock(&self.usage));
    }
}
