//! Times each compute pass by the device's own timestamps, and charges the time to a stage.

use super::usage::{Stage, Usage};
use cairnsim_tuning::gpu::MAX_QUERY_SETS;
use std::sync::{Mutex, PoisonError};
use std::time::Duration;

/// The most passes that can be timed between two read-backs.
pub(crate) const MAX_TIMED_PASSES: usize = 1024;
/// The size of the two timestamps of one pass.
const PASS_BYTES: u64 = 2 * size_of::<u64>() as u64;

pub(crate) struct Timer {
    queries: wgpu::QuerySet,
    /// The buffer that the timestamps are resolved into.
    pub ticks: wgpu::Buffer,
    /// The stage of each pass that has been timed since the last read-back.
    pub stages: Vec<Stage>,
}

/// The timers of one device, which all its sessions share: the number that have been made, and those that are idle.
#[derive(Default)]
pub(crate) struct Timers(Mutex<(usize, Vec<Timer>)>);

impl Timers {
    /// An idle timer, or `None` if the device has no timestamps or all timers are in use.
    pub fn borrow(&self, device: &wgpu::Device) -> Option<Timer> {
        let (made, idle) = &mut *self.0.lock().unwrap_or_else(PoisonError::into_inner);
        idle.pop().or_else(|| {
            let may_make = device.features().contains(wgpu::Features::TIMESTAMP_QUERY)
                && *made < MAX_QUERY_SETS;
            *made += usize::from(may_make);
            may_make.then(|| Timer::new(device))
        })
    }

    pub fn give_back(&self, mut timer: Timer) {
        timer.stages.clear();
        self.0.lock().unwrap_or_else(PoisonError::into_inner).1.push(timer);
    }
}

impl Timer {
    fn new(device: &wgpu::Device) -> Self {
        Self {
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
        }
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

    /// Adds the time of each pass to its stage. `bytes` is what was read back from `ticks`, and `period` is the length of
    /// a tick in ns.
    pub fn charge(&mut self, usage: &mut Usage, bytes: &[u8], period: f32) {
        for (stage, pass) in self.stages.drain(..).zip(bytes.chunks_exact(PASS_BYTES as usize)) {
            if let Some(spent) = time_between(bytemuck::pod_read_unaligned(pass), period) {
                usage.times.get_or_insert_default()[stage as usize] += spent;
            }
        }
    }
}

/// The time between two timestamps, or `None` if the device left either at zero or they are out of order. Metal does the
/// former for some passes.
fn time_between([began, ended]: [u64; 2], period: f32) -> Option<Duration> {
    let ticks = ended.checked_sub(began).filter(|_| began > 0)?;
    Some(Duration::from_nanos((ticks as f64 * f64::from(period)) as u64))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_pass_with_a_timestamp_of_zero_has_no_time() {
        let times = [[0, 0], [0, 1 << 50], [70, 0], [70, 170]].map(|pass| time_between(pass, 2.0));
        assert_eq!(times, [None, None, None, Some(Duration::from_nanos(200))]);
    }
}
