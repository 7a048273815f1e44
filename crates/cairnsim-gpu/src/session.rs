//! One user's buffers on the device, and the work that is queued on them.
//!
//! Only [`Session::reserve`] and the reads can fail. Anything else that goes wrong shows in the next read.

mod commands;

use crate::device::{DeviceError, Gpu, Result, Stage};
use crate::timer::Timer;
use bytemuck::Pod;
use commands::Command;
use std::collections::HashMap;
use wgpu::{Buffer, BufferUsages};

/// Threads in a group, as in the kernels.
pub(crate) const GROUP: usize = 128;
/// Groups in a row of a dispatch: about as many as the largest GPU runs at once.
pub(crate) const ROW: usize = 2048;
/// The most bytes in one transfer.
const PARCEL: u64 = 1 << 25;

pub(crate) struct Session {
    pub gpu: Gpu,
    /// What new work is booked to.
    pub stage: Stage,
    /// By the number of the array. Each is made when it is first needed.
    buffers: Vec<Option<Buffer>>,
    bound: HashMap<(usize, Vec<Buffer>), wgpu::BindGroup>,
    commands: Vec<Command>,
    parcel: Option<Buffer>,
    timer: Option<Timer>,
}

/// The groups of a kernel that strides over so many items.
pub(crate) fn striding(count: usize) -> usize {
    count.div_ceil(GROUP).min(ROW)
}

impl Session {
    pub fn new(gpu: &Gpu) -> Self {
        Self {
            gpu: gpu.clone(),
            stage: Stage::Sort,
            buffers: vec![None; gpu.device.program.arrays.len()],
            bound: HashMap::new(),
            commands: Vec::new(),
            parcel: None,
            timer: Timer::new(&gpu.device.raw),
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

    /// The number of an array, and the bytes in so many of its items.
    pub fn locate(&self, name: &'static str, count: usize) -> (usize, u64) {
        let program = &self.gpu.device.program;
        (program.number(name), count as u64 * program.arrays[program.number(name)].stride)
    }

    /// Makes room for so many items, and keeps those that are there. New ones are zero.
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
            let bytes = self.locate(name, count + count / 8 + GROUP).1.min(limit & !15).max(needed);
            let scope = self.gpu.device.raw.push_error_scope(wgpu::ErrorFilter::OutOfMemory);
            let new = self.new_array(array, bytes);
            if pollster::block_on(scope.pop()).is_some() {
                return Err(DeviceError::OutOfMemory);
            }
            self.queue(Command::Copy { bytes: old.size(), from: old, to: new.clone() });
            self.buffers[array] = Some(new);
            self.bound.clear();
        }
        Ok(())
    }

    /// Makes `name` a second name of the buffer that `original` has now.
    pub fn alias(&mut self, name: &'static str, original: &'static str) {
        let [name, original] = [name, original].map(|name| self.locate(name, 0).0);
        self.buffers[name] = Some(self.buffer(original));
    }

    /// Replaces the items from `first` on, and makes room for them.
    pub fn write_at<T: Pod>(
        &mut self,
        name: &'static str,
        first: usize,
        items: &[T],
    ) -> Result<()> {
        let ((array, offset), bytes) =
            (self.locate(name, first), bytemuck::cast_slice::<T, u8>(items));
        self.reserve(&[name], first + bytes.len() / self.locate(name, 1).1 as usize)?;
        // The queue writes before all that is submitted later, so what came first has to go now.
        self.submit();
        let buffer = self.buffer(array);
        for (parcel, k) in bytes.chunks(PARCEL as usize).zip(0..) {
            self.gpu.device.queue.write_buffer(&buffer, offset + k * PARCEL, parcel);
        }
        self.gpu.count(|usage| usage.uploaded += bytes.len() as u64);
        Ok(())
    }

    pub fn write<T: Pod>(&mut self, name: &'static str, items: &[T]) -> Result<()> {
        self.write_at(name, 0, items)
    }

    /// Sets so many items to zero, and makes room for them.
    pub fn clear(&mut self, name: &'static str, count: usize) -> Result<()> {
        self.reserve(&[name], count)?;
        let (array, bytes) = self.locate(name, count);
        let buffer = self.buffer(array);
        self.queue(Command::Clear { buffer, bytes });
        Ok(())
    }

    pub fn copy(&mut self, from: &'static str, to: &'static str, count: usize) {
        let ((from, bytes), (to, _)) = (self.locate(from, count), self.locate(to, 0));
        let (from, to) = (self.buffer(from), self.buffer(to));
        self.queue(Command::Copy { from, to, bytes });
    }

    /// The bytes of the first items of each array, once all work is done.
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
        let total = sources.iter().map(|source| source.1).sum::<u64>();
        if self.parcel.as_ref().is_none_or(|parcel| parcel.size() < total.min(PARCEL)) {
            let size = total.next_power_of_two().clamp(1 << 13, PARCEL);
            self.parcel =
                Some(self.allocate(size, BufferUsages::MAP_READ | BufferUsages::COPY_DST));
        }

        let mut answers: Vec<_> =
            sources.iter().map(|source| Vec::with_capacity(source.1 as usize)).collect();
        self.fetch_parcel(encoder, &sources, &mut answers)?;
        while answers.iter().map(|answer| answer.len() as u64).sum::<u64>() < total {
            let encoder = self.encode();
            self.fetch_parcel(encoder, &sources, &mut answers)?;
        }
        if let Some(timer) = &mut self.timer {
            timer.book(&self.gpu, &answers[N]);
        }
        Ok(std::array::from_fn(|k| std::mem::take(&mut answers[k])))
    }

    /// Adds as much of the `sources` to their `answers` as one parcel holds.
    fn fetch_parcel(
        &self,
        mut encoder: wgpu::CommandEncoder,
        sources: &[(Buffer, u64)],
        answers: &mut [Vec<u8>],
    ) -> Result<()> {
        let (Some(parcel), device) = (&self.parcel, &self.gpu.device) else { return Ok(()) };
        let mut ends = vec![0];
        for ((source, bytes), answer) in sources.iter().zip(&*answers) {
            let (done, filled) = (answer.len() as u64, ends[ends.len() - 1]);
            let more = (bytes - done).min(parcel.size() - filled);
            encoder.copy_buffer_to_buffer(source, done, parcel, filled, more);
            ends.push(filled + more);
        }
        device.queue.submit([encoder.finish()]);
        let (sender, mapped) = std::sync::mpsc::channel();
        parcel.map_async(wgpu::MapMode::Read, .., move |outcome| _ = sender.send(outcome));
        device.wait()?;
        // Another thread that waits on the same device may be the one that calls back.
        let view = mapped
            .recv()
            .ok()
            .and_then(|outcome| outcome.ok().and(parcel.get_mapped_range(..).ok()));
        let view = view.ok_or_else(|| DeviceError::Lost("its memory could not be read".into()))?;
        for (answer, range) in answers.iter_mut().zip(ends.windows(2)) {
            answer.extend_from_slice(&view[range[0] as usize..range[1] as usize]);
        }
        drop(view);
        parcel.unmap();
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

/// Of bytes that were read.
pub(crate) fn items<T: Pod>(bytes: &[u8]) -> impl Iterator<Item = T> {
    bytes.chunks_exact(size_of::<T>()).map(bytemuck::pod_read_unaligned)
}

#[cfg(test)]
mod tests;
