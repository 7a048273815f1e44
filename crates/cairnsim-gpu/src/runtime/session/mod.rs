//! One user's buffers on the device, and the work that is queued on them. Buffers and kernels are addressed by their
//! names in WGSL.
//!
//! Only the methods that may grow a buffer, and the reads, can fail. Any other failure is reported by the next read.

mod commands;

use super::device::Gpu;
use super::program::Variant;
use super::timer::Timer;
use super::usage::Stage;
use crate::constants::{GROUP, NONE};
use crate::error::{DeviceError, Result};
use bytemuck::Pod;
use cairnsim_tuning::gpu::{MAX_STRIDED_GROUPS, MAX_TRANSFER_BYTES, SPARE_ITEMS_DIVISOR};
use commands::Command;
pub(crate) use commands::Params;
use std::collections::HashMap;
use wgpu::{Buffer, BufferUsages};

/// The size of the smallest staging buffer in bytes. It holds a stage's status and timestamps.
const MIN_STAGING_BYTES: u64 = 1 << 13;

/// A set of the shaders' buffers, with a queue of commands on them. Several sessions can share one device.
pub(crate) struct Session {
    pub gpu: Gpu,
    /// The stage that the time of new dispatches is charged to.
    pub stage: Stage,
    /// The phase that new dispatches belong to, or `NONE`.
    pub phase: u32,
    /// The variant of the kernels that new dispatches run.
    pub variant: Variant,
    /// The buffers by binding number. Each is created when it is first needed.
    buffers: Vec<Option<Buffer>>,
    /// The bind groups made so far, by the index of the kernel and the buffers that are bound.
    bind_groups: HashMap<(usize, Vec<Buffer>), wgpu::BindGroup>,
    /// The commands that have not been submitted yet.
    commands: Vec<Command>,
    /// The threads of those commands.
    threads: usize,
    /// The buffer that the host maps in order to read results.
    staging: Option<Buffer>,
    /// The timer that has been borrowed since the last read-back.
    timer: Option<Timer>,
}

/// The number of workgroups for a kernel whose threads stride over `count` items.
pub(crate) fn strided_groups(count: usize) -> usize {
    count.div_ceil(GROUP).clamp(1, MAX_STRIDED_GROUPS)
}

impl Session {
    pub fn new(gpu: &Gpu) -> Self {
        Self {
            gpu: gpu.clone(),
            stage: Stage::Sort,
            phase: NONE,
            variant: Variant::default(),
            buffers: vec![None; gpu.device.program.arrays.len()],
            bind_groups: HashMap::new(),
            commands: Vec::new(),
            threads: 0,
            staging: None,
            timer: None,
        }
    }

    fn allocate(&self, size: u64, usage: BufferUsages) -> Buffer {
        let wanted = wgpu::BufferDescriptor { label: None, size, usage, mapped_at_creation: false };
        self.gpu.device.raw.create_buffer(&wanted)
    }

    fn new_array(&self, array: usize, bytes: u64) -> Buffer {
        let is_uniform = self.gpu.device.program.arrays[array].is_uniform;
        let kind = if is_uniform { BufferUsages::UNIFORM } else { BufferUsages::STORAGE };
        self.allocate(bytes, kind | BufferUsages::COPY_SRC | BufferUsages::COPY_DST)
    }

    fn buffer(&mut self, array: usize) -> Buffer {
        let one_item = || self.new_array(array, self.gpu.device.program.arrays[array].stride);
        let buffer = self.buffers[array].clone().unwrap_or_else(one_item);
        self.buffers[array].insert(buffer).clone()
    }

    /// The binding number of a buffer, and the size in bytes of `count` of its items.
    fn locate(&self, name: &'static str, count: usize) -> (usize, u64) {
        let program = &self.gpu.device.program;
        (program.number(name), count as u64 * program.arrays[program.number(name)].stride)
    }

    /// The size in bytes of `count` items of a buffer.
    pub fn bytes(&self, name: &'static str, count: usize) -> u64 {
        let (_, bytes) = self.locate(name, count);
        bytes
    }

    /// Grows each of these buffers to hold at least `count` items. The present items are kept, and new ones are zero.
    pub fn reserve(&mut self, names: &[&'static str], count: usize) -> Result<()> {
        for name in names {
            let (array, needed) = self.locate(name, count);
            let old = self.buffer(array);
            if needed <= old.size() {
                continue;
            }
            let limit = self.gpu.device.binding_limit();
            if needed > limit {
                return Err(DeviceError::TooLarge { needed, limit });
            }
            let with_spare = self.bytes(name, count + count / SPARE_ITEMS_DIVISOR + GROUP);
            let bytes = with_spare.min(limit & !15).max(needed);
            let scope = self.gpu.device.raw.push_error_scope(wgpu::ErrorFilter::OutOfMemory);
            let new = self.new_array(array, bytes);
            if pollster::block_on(scope.pop()).is_some() {
                return Err(DeviceError::OutOfMemory);
            }
            self.queue(Command::Copy { bytes: old.size(), from: old, to: new.clone() });
            self.buffers[array] = Some(new);
            self.bind_groups.clear();
        }
        Ok(())
    }

    /// Binds the buffer that `original` has now under `name` too, so that kernels can use it with another type. If
    /// `original` grows, this must be called again.
    pub fn alias(&mut self, name: &'static str, original: &'static str) {
        let [name, original] = [name, original].map(|name| self.gpu.device.program.number(name));
        self.buffers[name] = Some(self.buffer(original));
    }

    /// Replaces a buffer's items from index `first` on, and grows it if needed. `T` is the type of one item, or `u8`.
    pub fn write_at<T: Pod>(
        &mut self,
        name: &'static str,
        first: usize,
        items: &[T],
    ) -> Result<()> {
        debug_assert!(
            [1, self.bytes(name, 1)].contains(&(size_of::<T>() as u64)),
            "the items of {name}"
        );
        let ((array, offset), bytes) =
            (self.locate(name, first), bytemuck::cast_slice::<T, u8>(items));
        if bytes.is_empty() {
            return Ok(());
        }
        self.reserve(&[name], first + bytes.len() / self.bytes(name, 1) as usize)?;
        // wgpu makes a write before all commands that are submitted after it, so the commands that were queued before
        // the write must be submitted now.
        self.submit();
        let buffer = self.buffer(array);
        for (chunk, k) in bytes.chunks(MAX_TRANSFER_BYTES as usize).zip(0..) {
            self.gpu.device.queue.write_buffer(&buffer, offset + k * MAX_TRANSFER_BYTES, chunk);
        }
        self.gpu.count(|usage| usage.uploaded += bytes.len() as u64);
        Ok(())
    }

    pub fn write<T: Pod>(&mut self, name: &'static str, items: &[T]) -> Result<()> {
        self.write_at(name, 0, items)
    }

    /// Sets a buffer's first `count` items to zero, and grows it if needed.
    pub fn clear(&mut self, name: &'static str, count: usize) -> Result<()> {
        self.reserve(&[name], count)?;
        let (array, bytes) = self.locate(name, count);
        let buffer = self.buffer(array);
        self.queue(Command::Clear { buffer, bytes });
        Ok(())
    }

    /// Queues a copy of the first `count` items of one buffer to another, which must have room for them.
    pub fn copy(&mut self, from: &'static str, to: &'static str, count: usize) {
        let ((from, bytes), (to, _)) = (self.locate(from, count), self.locate(to, 0));
        let (from, to) = (self.buffer(from), self.buffer(to));
        self.queue(Command::Copy { from, to, bytes });
    }

    /// Copies the first items of several buffers to those of an `other` session, as they are after all queued work.
    pub fn copy_to(&mut self, other: &mut Self, wanted: &[(&'static str, usize)]) -> Result<()> {
        self.submit();
        for &(name, count) in wanted {
            other.reserve(&[name], count)?;
            let (array, bytes) = self.locate(name, count);
            let (from, to) = (self.buffer(array), other.buffer(array));
            other.queue(Command::Copy { from, to, bytes });
        }
        other.submit();
        Ok(())
    }

    /// Waits for all queued work, and returns the bytes of the first items of several buffers, each given by its name
    /// and a number of items. That takes one read-back, unless the bytes exceed one transfer.
    pub fn read_all<const N: usize>(
        &mut self,
        wanted: [(&'static str, usize); N],
    ) -> Result<[Vec<u8>; N]> {
        let mut encoder = self.encode();
        let mut sources = Vec::new();
        for (name, count) in wanted {
            let (array, bytes) = self.locate(name, count);
            sources.push((self.buffer(array), bytes));
        }
        sources.extend(
            self.timer.as_ref().map(|timer| (timer.ticks.clone(), timer.resolve(&mut encoder))),
        );
        let total = sources.iter().map(|(_, bytes)| bytes).sum::<u64>();
        if self
            .staging
            .as_ref()
            .is_none_or(|staging| staging.size() < total.min(MAX_TRANSFER_BYTES))
        {
            let size = total.next_power_of_two().clamp(MIN_STAGING_BYTES, MAX_TRANSFER_BYTES);
            self.staging =
                Some(self.allocate(size, BufferUsages::MAP_READ | BufferUsages::COPY_DST));
        }

        let mut results: Vec<_> =
            sources.iter().map(|&(_, bytes)| Vec::with_capacity(bytes as usize)).collect();
        self.read_chunk(encoder, &sources, &mut results)?;
        while results.iter().map(|result| result.len() as u64).sum::<u64>() < total {
            let encoder = self.encode();
            self.read_chunk(encoder, &sources, &mut results)?;
        }
        if let Some(mut timer) = self.timer.take() {
            let period = self.gpu.device.queue.get_timestamp_period();
            self.gpu.count(|usage| timer.charge(usage, &results[N], period));
            self.gpu.device.timers.give_back(timer);
        }
        Ok(std::array::from_fn(|k| std::mem::take(&mut results[k])))
    }

    /// One read-back. Each source is a buffer and the number of bytes wanted from it. As many of the bytes that
    /// `results` still lack as the staging buffer holds are appended to them.
    fn read_chunk(
        &self,
        mut encoder: wgpu::CommandEncoder,
        sources: &[(Buffer, u64)],
        results: &mut [Vec<u8>],
    ) -> Result<()> {
        let (Some(staging), device) = (&self.staging, &self.gpu.device) else { return Ok(()) };
        let mut ends = vec![0];
        for ((source, bytes), result) in sources.iter().zip(&*results) {
            let (done, filled) = (result.len() as u64, ends[ends.len() - 1]);
            let more = (bytes - done).min(staging.size() - filled);
            encoder.copy_buffer_to_buffer(source, done, staging, filled, more);
            ends.push(filled + more);
        }
        device.queue.submit([encoder.finish()]);
        let (sender, mapped) = std::sync::mpsc::channel();
        staging.map_async(wgpu::MapMode::Read, .., move |outcome| _ = sender.send(outcome));
        device.wait()?;
        // The callback may run on another thread that polls the same device, so the channel is waited on too.
        let view = mapped
            .recv()
            .ok()
            .and_then(|outcome| outcome.ok().and(staging.get_mapped_range(..).ok()));
        let view = view.ok_or_else(|| DeviceError::Lost("its memory could not be read".into()))?;
        for (result, range) in results.iter_mut().zip(ends.windows(2)) {
            result.extend_from_slice(&view[range[0] as usize..range[1] as usize]);
        }
        drop(view);
        staging.unmap();
        self.gpu.count(|usage| {
            usage.read_backs += 1;
            usage.downloaded += ends[sources.len()];
        });
        Ok(())
    }

    pub fn read<T: Pod>(&mut self, name: &'static str, count: usize) -> Result<Vec<T>> {
        self.read_all([(name, count)]).map(|[bytes]| items(&bytes).collect())
    }
}

impl Drop for Session {
    fn drop(&mut self) {
        self.timer.take().into_iter().for_each(|timer| self.gpu.device.timers.give_back(timer));
    }
}

/// The items in bytes that were read back.
pub(crate) fn items<T: Pod>(bytes: &[u8]) -> impl Iterator<Item = T> {
    bytes.chunks_exact(size_of::<T>()).map(bytemuck::pod_read_unaligned)
}

#[cfg(test)]
mod tests;
