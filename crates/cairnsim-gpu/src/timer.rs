//! The device's own timestamps around each pass.

use crate::device::{Gpu, Stage};
use std::time::Duration;

/// Passes that can be timed between two read-backs.
pub(crate) const PASSES: usize = 256;

pub(crate) struct Timer {
    queries: wgpu::QuerySet,
    pub ticks: wgpu::Buffer,
    /// Of each pass since the last read-back.
    pub stages: Vec<Stage>,
}

impl Timer {
    pub fn new(device: &wgpu::Device) -> Option<Self> {
        device.features().contains(wgpu::Features::TIMESTAMP_QUERY).then(|| Self {
            queries: device.create_query_set(&wgpu::QuerySetDescriptor {
                label: None,
                ty: wgpu::QueryType::Timestamp,
                count: 2 * PASSES as u32,
            }),
            ticks: device.create_buffer(&wgpu::BufferDescriptor {
                label: None,
                size: 16 * PASSES as u64,
                usage: wgpu::BufferUsages::QUERY_RESOLVE | wgpu::BufferUsages::COPY_SRC,
                mapped_at_creation: false,
            }),
            stages: Vec::new(),
        })
    }

    pub fn around(&mut self, stage: Stage) -> Option<wgpu::ComputePassTimestampWrites<'_>> {
        let first = 2 * self.stages.len() as u32;
        (self.stages.len() < PASSES).then(|| self.stages.push(stage))?;
        Some(wgpu::ComputePassTimestampWrites {
            query_set: &self.queries,
            beginning_of_pass_write_index: Some(first),
            end_of_pass_write_index: Some(first + 1),
        })
    }

    /// Has them put in `ticks`, and returns how many bytes they take.
    pub fn resolve(&self, encoder: &mut wgpu::CommandEncoder) -> u64 {
        if !self.stages.is_empty() {
            encoder.resolve_query_set(
                &self.queries,
                0..2 * self.stages.len() as u32,
                &self.ticks,
                0,
            );
        }
        16 * self.stages.len() as u64
    }

    /// Books those bytes.
    pub fn book(&mut self, gpu: &Gpu, bytes: &[u8]) {
        let nanoseconds = f64::from(gpu.device.queue.get_timestamp_period());
        gpu.count(|usage| {
            for (stage, pass) in self.stages.drain(..).zip(bytes.chunks_exact(16)) {
                let [began, ended]: [u64; 2] = bytemuck::pod_read_unaligned(pass);
                let spent = ended.saturating_sub(began) as f64 * nanoseconds;
                usage.times.get_or_insert_default()[stage as usize] +=
                    Duration::from_nanos(spent as u64);
            }
        });
    }
}
