//! Measures the device's memory bandwidth, which the benchmarks compare the sweeps with.

use super::device::Gpu;
use super::session::{Params, Session};
use super::usage::Stage;
use crate::error::Result;
use std::time::{Duration, Instant};

/// The number of copies that are timed together.
const COPIES: u32 = 10;
/// The size of each of the two buffers in bytes, if the device allows it. It is far more than any cache holds.
const BUFFER_BYTES: u64 = 1 << 29;

impl Gpu {
    /// Measures the bytes per second that a kernel reads and writes when it only copies.
    pub fn copy_bandwidth(&self) -> Result<f64> {
        let gpu = self.with_own_usage();
        let bytes = gpu.device.binding_limit().min(BUFFER_BYTES);
        let (mut session, count) = (Session::new(&gpu), bytes as usize / size_of::<[u32; 4]>());
        session.reserve(&["copy_source", "copy_target"], count)?;
        let mut spent = Duration::ZERO;
        // Only the second round counts, because the first compiles the kernel and maps the memory. Charging the
        // rounds to two arbitrary stages keeps their times apart.
        for stage in [Stage::Sort, Stage::Flows] {
            let began = Instant::now();
            session.stage = stage;
            (0..COPIES).for_each(|_| session.run("copy", count, Params::NONE));
            session.read::<[u32; 4]>("copy_target", 1)?;
            spent = gpu.usage().times.map_or(began.elapsed(), |times| times[stage as usize]);
        }
        Ok(f64::from(2 * COPIES) * bytes as f64 / spent.as_secs_f64())
    }
}
