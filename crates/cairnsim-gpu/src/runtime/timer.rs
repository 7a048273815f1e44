//! Times each compute pass by the device's own timestamps, and charges the time to a stage.

use super::device::Gpu;
use super::usage::Stage;
use std::time::Duration;

/// The most passes that can be timed between two read-backs.
pub(crate) const MAX_TIMED_PASSES: usize = 256;
/// The size of the two timestamps of one pass.
const PASS_BYTES: u64 = 2 * size_of::<u64>() as u64;

pub(crate) struct Timer {
    queries: wgpu::QuerySet,
    /// The buffer that the timestamps are resolved into.
    pub ticks: wgpu::Buffer,
    /// The stage of each pass that has been timed since the last read-back.
    pub stages: Vec<Stage>,
}

impl Timer {
    /// Returns `None` if the device has no timestamps.
    pub fn new(device: &wgpu::Device) -> Option<Self> {
        device.features().contains(wgpu::Features::TIMESTAMP_QUERY).then(|| Self {
            queries: device.create_query_set(&wgpu::QuerySetDescriptor {
                label: None,
                ty: wgpu::QueryType::Timestamp,
                count: 2 * MAX_TIMED_PASSES as u32,
            }),
            ticks: device.create_buffer(&wgpu::BufferDescriptor {
                label: None,
                size: PASS_BYTES * MAX_TIMED_PASSES as u64,
                usage: wgpu::BufferUsages::QUERY_RESOLVE | wgpu::BufferUsages::COPY_SRC,
                mapped_at_creation: false,
            }),
            stages: Vec::new(),
        })
    }

    /// The timestamps that a new pass of this `stage` should write, or `None` if there is no room for more.
    pub fn time_pass(&mut self, stage: Stage) -> Option<wgpu::ComputePassTimestampWrites<'_>> {
        let first = 2 * self.stages.len() as u32;
        (self.stages.len() < MAX_TIMED_PASSES).then(|| self.stages.push(stage))?;
        Some(wgpu::ComputePassTimestampWrites {
            query_set: &self.queries,
            beginning_of_pass_write_index: Some(first),
            end_of_pass_write_index: Some(first + 1),
        })
    }

    /// Encodes a copy of the timestamps into `ticks`, and returns their size in bytes.
    pub fn resolve(&self, encoder: &mut wgpu::CommandEncoder) -> u64 {
        if !self.stages.is_empty() {
            encoder.resolve_query_set(
                &self.queries,
                0..2 * self.stages.len() as u32,
                &self.ticks,
                0,
            );
        }
        PASS_BYTES * self.stages.len() as u64
    }

    /// Adds the time of each pass to its stage in the device's usage. `bytes` is what was read back from `ticks`.
    pub fn charge(&mut self, gpu: &Gpu, bytes: &[u8]) {
        let nanoseconds = f64::from(gpu.device.queue.get_timestamp_period());
        gpu.count(|usage| {
            for (stage, pass) in self.stages.drain(..).zip(bytes.chunks_exact(PASS_BYTES as usize))
            {
                let [began, ended]: [u64; 2] = bytemuck::pod_read_unaligned(pass);
                let spent = ended.saturating_sub(began) as f64 * nanoseconds;
                usage.times.get_or_insert_default()[stage as usize] +=
                    Duration::from_nanos(spent as u64);
            }
        });
    }
}
