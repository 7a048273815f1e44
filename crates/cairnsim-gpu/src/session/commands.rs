//! Queues a session's kernels and copies, and sends them to the device in batches.

use super::{GROUP, ROW, Session, striding};
use crate::device::{Result, Stage};
use crate::program::Variant;
use crate::timer::PASSES;
use wgpu::Buffer;

/// So many commands are sent off together, so that the device works while the host records more.
const BATCH: usize = 128;

pub(super) enum Command {
    Run {
        pipeline: wgpu::ComputePipeline,
        buffers: wgpu::BindGroup,
        groups: [u32; 2],
        args: [u32; 4],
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

/// Kernels. Each takes a `count`, and two more numbers that it knows as `first` and `mode`.
impl Session {
    /// With a thread for each of `count` items.
    pub fn run(&mut self, kernel: &'static str, count: usize, args: [u32; 2]) {
        self.dispatch(kernel, count.div_ceil(GROUP), count, args);
    }

    /// With at most one row of groups.
    pub fn stride(&mut self, kernel: &'static str, count: usize, args: [u32; 2]) {
        self.dispatch(kernel, striding(count), count, args);
    }

    pub fn dispatch(&mut self, kernel: &'static str, groups: usize, count: usize, args: [u32; 2]) {
        self.dispatch_as((kernel, Variant::default()), groups, count, args);
    }

    pub fn dispatch_as(
        &mut self,
        (kernel, variant): (&'static str, Variant),
        groups: usize,
        count: usize,
        [first, mode]: [u32; 2],
    ) {
        if groups == 0 {
            return;
        }
        let device = self.gpu.device.clone();
        let kernel = device.program.number(kernel);
        let arrays = &device.program.kernels[kernel].arrays;
        let key = (kernel, arrays.iter().map(|&array| self.buffer(array)).collect());
        let buffers = self.bound.entry(key).or_insert_with_key(|(_, buffers)| {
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
        let rows = groups.div_ceil(ROW);
        let groups = [groups.div_ceil(rows), rows].map(|count| count as u32);
        let (buffers, args) =
            (buffers.clone(), [count as u32, groups[0] * GROUP as u32, first, mode]);
        self.gpu.count(|usage| usage.dispatches += 1);
        let pipeline = device.program.pipeline(&device.raw, kernel, variant).clone();
        self.queue(Command::Run { pipeline, buffers, groups, args, stage: self.stage });
    }

    /// Exclusive prefix sums of so many numbers, in place.
    pub fn scan(&mut self, name: &'static str, count: usize) -> Result<()> {
        let groups = striding(count.div_ceil(16));
        let run = count.div_ceil(groups * GROUP) as u32;
        self.reserve(&["group_totals"], ROW)?;
        self.alias("scanned", name);
        self.dispatch("scan_totals", groups - 1, count, [run, 0]);
        self.dispatch("scan", groups, count, [run, 0]);
        Ok(())
    }

    pub(super) fn queue(&mut self, command: Command) {
        self.commands.push(command);
        if self.commands.len() == BATCH {
            self.submit();
        }
    }

    pub(super) fn submit(&mut self) {
        if self.timer.as_ref().is_some_and(|timer| timer.stages.len() > PASSES / 2) {
            // This makes room for more timestamps. The next read will meet the same fault.
            _ = self.read_all([]);
        } else if !self.commands.is_empty() {
            let encoder = self.encode();
            self.gpu.device.queue.submit([encoder.finish()]);
        }
    }

    pub(super) fn encode(&mut self) -> wgpu::CommandEncoder {
        let mut encoder = self.gpu.device.raw.create_command_encoder(&Default::default());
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
                        self.timer.as_mut().and_then(|timer| timer.around(*stage));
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
        encoder
    }
}
