//! The adapter, and what can go wrong with it.

use crate::program::Program;
use crate::session::Session;
use std::io::Write;
use std::sync::{Arc, Mutex, MutexGuard, OnceLock, PoisonError};
use std::time::{Duration, Instant};
use wgpu::{Backends, Features};

/// Why the device could not do its part.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[allow(missing_docs, reason = "each message says it")]
pub enum DeviceError {
    #[error("no GPU was found that has Vulkan, Metal or DX12; install its driver, or use the CPU")]
    NoAdapter,
    #[error("{name} cannot run the kernels ({why}); update its driver, or use the CPU")]
    Unsupported { name: String, why: String },
    #[error("the GPU has too little memory for this scene; use fewer bodies, or the CPU")]
    OutOfMemory,
    #[error(
        "the scene needs an array of {} MiB, and this GPU binds at most {} MiB; use fewer bodies, or the CPU",
        needed.div_ceil(1 << 20), limit >> 20
    )]
    TooLarge { needed: u64, limit: u64 },
    #[error("the GPU was lost ({0})")]
    Lost(String),
    #[error("too many bodies are within reach of each other")]
    Crowded,
    #[error("the state of a body is no longer finite")]
    NonFinite,
    #[error("a body is over 5e9 radii from the origin, which the GPU cannot hold; use the CPU")]
    OutOfRange,
    #[error("a wall has a shape that the GPU has no kernel for; use the CPU")]
    UnsupportedWall,
}

pub(crate) type Result<T> = std::result::Result<T, DeviceError>;

/// What the device's time is booked to.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[allow(missing_docs, reason = "they are the stages of the step")]
pub enum Stage {
    Sort,
    Forces,
    FindContacts,
    BuildBlocks,
    Solve,
    Integrate,
    MeasureOverlap,
    RemoveOverlap,
    Flows,
    Measures,
}

/// What has been asked of the device so far.
#[derive(Clone, Copy, Debug, Default)]
pub struct Usage {
    /// Of kernels.
    pub dispatches: u64,
    /// The times that the host has waited for an answer.
    pub read_backs: u64,
    /// Bytes from the host.
    pub uploaded: u64,
    /// Bytes to the host.
    pub downloaded: u64,
    /// Bytes that the sweeps of [`Stage::Solve`] have read and written, cached or not.
    pub swept: u64,
    /// Solves in which the device took the turns of mechanisms.
    pub responses: u64,
    /// By [`Stage`], if the device has timestamps.
    pub times: Option<[Duration; 10]>,
}

pub(crate) struct Device {
    pub raw: wgpu::Device,
    pub queue: wgpu::Queue,
    pub program: Program,
    info: wgpu::AdapterInfo,
    /// The first error that wgpu reported. Nothing that follows one can be trusted.
    fault: Arc<OnceLock<DeviceError>>,
}

/// An open device, and a count of what its clones have asked of it.
#[derive(Clone)]
pub struct Gpu {
    pub(crate) device: Arc<Device>,
    usage: Arc<Mutex<Usage>>,
}

pub(crate) fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

impl Device {
    fn open() -> Result<Self> {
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
        let unfit = |why: String| DeviceError::Unsupported { name: info.name.clone(), why };
        let wanted = wgpu::DeviceDescriptor {
            required_features: Features::IMMEDIATES
                | adapter.features() & Features::TIMESTAMP_QUERY,
            required_limits: adapter.limits(),
            memory_hints: wgpu::MemoryHints::MemoryUsage,
            ..Default::default()
        };
        let (raw, queue) = pollster::block_on(adapter.request_device(&wanted))
            .map_err(|error| unfit(error.to_string()))?;

        let fault = Arc::new(OnceLock::new());
        let (on_error, on_loss, name) = (fault.clone(), fault.clone(), info.name.clone());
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
        let program = Program::new(&raw).map_err(unfit)?;
        let device = Self { raw, queue, program, info, fault };
        device.check().map(|()| device)
    }

    /// The largest array, in bytes.
    pub fn binding_limit(&self) -> u64 {
        let limits = self.raw.limits();
        limits.max_storage_buffer_binding_size.min(limits.max_buffer_size)
    }

    pub fn check(&self) -> Result<()> {
        self.fault.get().cloned().map_or(Ok(()), Err)
    }

    /// Until all that was submitted is done.
    pub fn wait(&self) -> Result<()> {
        // wgpu answers a device that is lost meanwhile with a panic.
        let poll = || self.raw.poll(wgpu::PollType::wait_indefinitely());
        if !matches!(std::panic::catch_unwind(std::panic::AssertUnwindSafe(poll)), Ok(Ok(_))) {
            self.fault.get_or_init(|| DeviceError::Lost("it stopped answering".into()));
        }
        self.check()
    }
}

impl Gpu {
    /// The fastest adapter. It stays open for the whole process, so that its kernels are compiled once.
    pub fn open() -> Result<Self> {
        static SHARED: Mutex<Option<Arc<Device>>> = Mutex::new(None);
        let mut shared = lock(&SHARED);
        let device = match shared.take().filter(|device| device.check().is_ok()) {
            Some(device) => device,
            None => Arc::new(Device::open()?),
        };
        Ok(Self { device: shared.insert(device).clone(), usage: Arc::default() })
    }

    /// For tests. Without an adapter it says that they are skipped, unless `CAIRNSIM_REQUIRE_GPU` is set.
    ///
    /// # Panics
    /// If there is no device for any other reason.
    pub fn open_or_skip() -> Option<Self> {
        match Self::open() {
            Err(DeviceError::NoAdapter) if std::env::var_os("CAIRNSIM_REQUIRE_GPU").is_none() => {
                let test = std::thread::current().name().unwrap_or("a test").to_owned();
                // The test harness hides what `eprintln!` writes.
                _ = writeln!(std::io::stderr(), "SKIPPED {test}: there is no GPU adapter");
                None
            }
            opened => Some(opened.unwrap_or_else(|fault| panic!("{fault}"))),
        }
    }

    /// The kernels that no one has run on this device.
    pub fn idle_kernels(&self) -> Vec<String> {
        self.device.program.idle()
    }

    /// Gives the device up. To all who share it, it is lost.
    pub fn close(&self) {
        self.device.raw.destroy();
    }

    /// The adapter, its driver and its API.
    pub fn name(&self) -> String {
        let wgpu::AdapterInfo { name, driver_info, backend, .. } = &self.device.info;
        let parts = [name.clone(), driver_info.clone(), format!("{backend:?}")];
        parts.into_iter().filter(|part| !part.is_empty()).collect::<Vec<_>>().join(", ")
    }

    /// Whether it is a program on the CPU that acts as a GPU.
    pub fn is_software(&self) -> bool {
        self.device.info.device_type == wgpu::DeviceType::Cpu
    }

    /// What this handle and its clones have asked of the device.
    pub fn usage(&self) -> Usage {
        *lock(&self.usage)
    }

    pub(crate) fn count(&self, add: impl FnOnce(&mut Usage)) {
        add(&mut lock(&self.usage));
    }

    /// Measures the bytes a second that a kernel reads and writes when it only copies.
    pub fn copy_bandwidth(&self) -> Result<f64> {
        const COPIES: u32 = 10;
        let gpu = Self { usage: Arc::default(), ..self.clone() };
        // Far more than any cache holds.
        let bytes = gpu.device.binding_limit().min(1 << 29);
        let (mut session, count) = (Session::new(&gpu), bytes as usize / 16);
        session.reserve(&["copy_source", "copy_target"], count)?;
        let mut spent = Duration::ZERO;
        // The first round compiles the kernel, and has the memory mapped.
        for stage in [Stage::Sort, Stage::Flows] {
            let began = Instant::now();
            session.stage = stage;
            (0..COPIES).for_each(|_| session.run("copy", count, [0, 0]));
            session.read::<[u32; 4]>("copy_target", 1)?;
            spent = gpu.usage().times.map_or(began.elapsed(), |times| times[stage as usize]);
        }
        Ok(f64::from(2 * COPIES) * bytes as f64 / spent.as_secs_f64())
    }
}
