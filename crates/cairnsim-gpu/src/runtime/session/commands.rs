//! Queues a session's kernels and copies, and sends them to the device in batches.

use super::{Session, strided_groups};
use crate::constants::GROUP;
use crate::error::Result;
use crate::runtime::program::KernelArgs;
use crate::runtime::timer::MAX_TIMED_PASSES;
use crate::runtime::usage::Stage;
use cairnsim_tuning::gpu::{
    COMMANDS_PER_SUBMISSION, GROUPS_PER_ROW, MAX_STRIDED_GROUPS, SCAN_SEGMENT,
    THREADS_PER_SUBMISSION,
};
use wgpu::Buffer;

/// The two arguments of a dispatch whose meaning depends on the kernel. Most kernels use neither.
#[derive(Clone, Copy)]
pub(crate) struct Params {
    /// An index or a length, which the kernel knows as `args.operand`.
    pub operand: u32,
    /// The choice of what the kernel does, such as which pass it makes. The kernel knows it as `args.mode`.
    pub mode: u32,
}

impl Params {
    pub const NONE: Self = Self { operand: 0, mode: 0 };

    pub fn operand(operand: u32) -> Self {
        Self { operand, ..Self::NONE }
    }

    pub fn mode(mode: u32) -> Self {
        Self { mode, ..Self::NONE }
    }
}

/// Work that is queued, and not yet encoded for the device.
pub(super) enum Command {
    Run {
        pipeline: wgpu::ComputePipeline,
        buffers: wgpu::BindGroup,
        groups: [u32; 2],
        args: KernelArgs,
        stage: Stage,
    },
    Copy {
        from: Buffer,
        to: Buffer,
        bytes: u64,
    },
    Clear {
        buffer: Buffer,
        bytes: u64,
    },
}

impl Session {
    /// Queues a kernel with one thread for each of `count` items.
    pub fn run(&mut self, kernel: &'static str, count: usize, params: Params) {
        self.run_threads(kernel, count, count, params);
    }

    /// Queues a kernel with at least so many `threads`, which gets `count` as `args.count`.
    pub fn run_threads(
        &mut self,
        kernel: &'static str,
        threads: usize,
        count: usize,
        params: Params,
    ) {
        let program = &self.gpu.device.program;
        let group_size = program.kernels[program.number(kernel)].group_size;
        self.dispatch(kernel, threads.div_ceil(group_size), count, params);
    }

    /// Queues a kernel whose threads stride over about `count` items.
    pub fn run_strided(&mut self, kernel: &'static str, count: usize, params: Params) {
        self.dispatch(kernel, strided_groups(count), count, params);
    }

    /// Queues a kernel with this many workgroups, or nothing if that is zero. They are arranged in rows of equal length,
    /// so there may be a few more than were asked for.
    pub fn dispatch(
        &mut self,
        kernel: &'static str,
        groups: usize,
        count: usize,
        Params { operand, mode }: Params,
    ) {
        if groups == 0 {
            return;
        }
        let device = self.gpu.device.clone();
        let kernel = device.program.number(kernel);
        let arrays = &device.program.kernels[kernel].arrays;
        let key = (kernel, arrays.iter().map(|&array| self.buffer(array)).collect());
        let buffers = self.bind_groups.entry(key).or_insert_with_key(|(_, buffers)| {
            let entries = arrays.iter().zip(buffers).map(|(&array, buffer)| wgpu::BindGroupEntry {
                binding: array as u32,
                resource: buffer.as_entire_binding(),
            });
            device.raw.create_bind_group(&wgpu::BindGroupDescriptor {
                label: None,
                layout: device.program.layout(&device.raw, kernel),
                entries: &entries.collect::<Vec<_>>(),
            })
        });
        let (buffers, group_size) = (buffers.clone(), device.program.kernels[kernel].group_size);
        self.threads += groups * group_size;
        let rows = groups.div_ceil(GROUPS_PER_ROW);
        let groups = [groups.div_ceil(rows), rows].map(|count| count as u32);
        let (threads, phase) = (groups[0] * group_size as u32, self.phase);
        let args = KernelArgs { count: count as u32, threads, operand, mode, phase };
        self.gpu.count(|usage| usage.dispatches += 1);
        let pipeline = device.program.pipeline(&device.raw, kernel, self.variant).clone();
        self.queue(Command::Run { pipeline, buffers, groups, args, stage: self.stage });
    }

    /// As [`Self::clear`], but by a kernel, so that it belongs to the present phase.
    pub fn zero(&mut self, name: &'static str, count: usize) -> Result<()> {
        self.reserve(&[name], count)?;
        self.alias("words", name);
        self.run_strided("zero", self.bytes(name, count) as usize / size_of::<u32>(), Params::NONE);
        Ok(())
    }

    /// Queues the exclusive prefix sums of a buffer's first `count` numbers, in place.
    pub fn scan(&mut self, name: &'static str, count: usize) -> Result<()> {
        let groups = strided_groups(count.div_ceil(SCAN_SEGMENT));
        let segment = Params::operand(count.div_ceil(groups * GROUP) as u32);
        self.reserve(&["group_totals"], MAX_STRIDED_GROUPS)?;
        self.alias("words", name);
        self.dispatch("scan_totals", groups - 1, count, segment);
        self.dispatch("scan", groups, count, segment);
        Ok(())
    }

    pub(super) fn queue(&mut self, command: Command) {
        self.commands.push(command);
        if self.commands.len() == COMMANDS_PER_SUBMISSION || self.threads > THREADS_PER_SUBMISSION {
            self.submit();
        }
    }

    /// Sends the queued commands to the device, without waiting for them unless the timestamps are running out.
    pub(super) fn submit(&mut self) {
        if self.timer.as_ref().is_some_and(|timer| timer.stages.len() > MAX_TIMED_PASSES / 2) {
            // A read-back frees the timestamps. If it fails, the next read reports the same error.
            _ = self.read_all([]);
        } else if !self.commands.is_empty() {
            let encoder = self.encode();
            self.gpu.device.queue.submit([encoder.finish()]);
        }
    }

    /// Encodes the queued commands, and empties the queue. Consecutive dispatches of one stage share a compute pass.
    pub(super) fn encode(&mut self) -> wgpu::CommandEncoder {
        let mut encoder = self.gpu.device.raw.create_command_encoder(&Default::default());
        if self.timer.is_none() && !self.commands.is_empty() {
            self.timer = self.gpu.device.timers.borrow(&self.gpu.device.raw);
        }
        let share_a_pass = |a: &Command, b: &Command| match (a, b) {
            (Command::Run { stage: a, .. }, Command::Run { stage: b, .. }) => a == b,
            _ => false,
        };
        for commands in self.commands.chunk_by(share_a_pass) {
            match &commands[0] {
                Command::Copy { from, to, bytes } => {
                    encoder.copy_buffer_to_buffer(from, 0, to, 0, *bytes)
                }
                Command::Clear { buffer, bytes } => encoder.clear_buffer(buffer, 0, Some(*bytes)),
                Command::Run { stage, .. } => {
                    let timestamp_writes =
                        self.timer.as_mut().and_then(|timer| timer.time_pass(*stage));
                    let mut pass = encoder.begin_compute_pass(&wgpu::ComputePassDescriptor {
                        label: None,
                        timestamp_writes,
                    });
                    for command in commands {
                        if let Command::Run { pipeline, buffers, groups, args, .. } = command {
                            pass.set_pipeline(pipeline);
                            pass.set_bind_group(0, buffers, &[]);
                            pass.set_immediates(0, bytemuck::bytes_of(args));
                            pass.dispatch_workgroups(groups[0], groups[1], 1);
                        }
                    }
                }
            }
        }
        self.commands.clear();
        self.threads = 0;
        encoder
    }
}
