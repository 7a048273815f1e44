//! Writes the frame and the checkpoint that are due after a step.
//!
//! If a GPU holds the bodies, it copies them in its own memory. Another thread then reads that copy back and writes the
//! files, while the run goes on.

use super::Run;
use super::checkpoint::{self, RunState};
use crate::base::error::OutputError;
use crate::base::memory;
use crate::output::frames::Frames;
use cairnsim::{Contact, World};
use std::path::Path;
use std::thread::{self, JoinHandle};
use std::time::Instant;

/// What is to be written of a world.
struct Output {
    frames: Option<Frames>,
    /// The time of a frame, in s.
    frame_time: Option<f64>,
    /// The state of the run for a checkpoint, but for its frames.
    checkpoint: Option<RunState>,
}

/// Why an [`Output`] was not written.
enum Failure {
    Fetching(cairnsim::Error),
    Writing(OutputError),
}

/// The writer of frames after an [`Output`], and what became of that.
type Written = (Option<Frames>, Result<(), Failure>);

impl Output {
    fn write(mut self, folder: &Path, world: &mut World, contacts: &[Contact]) -> Written {
        let fetched = world.fetch_bodies().map_err(Failure::Fetching);
        let outcome = fetched
            .and_then(|()| self.write_files(folder, world, contacts).map_err(Failure::Writing));
        (self.frames, outcome)
    }

    fn write_files(
        &mut self,
        folder: &Path,
        world: &mut World,
        contacts: &[Contact],
    ) -> Result<(), OutputError> {
        if let Some((frames, time)) = self.frames.as_mut().zip(self.frame_time) {
            frames.add(time, world, contacts)?;
            world.begin_maps();
        }
        let Some(saved) = self.checkpoint.take() else { return Ok(()) };
        let frames = self.frames.as_mut().map(Frames::sync).transpose()?;
        checkpoint::write_state(folder, &RunState { frames, ..saved }, world)
    }
}

/// The thread that is writing a run's output, if there is one.
#[derive(Default)]
pub(super) struct Writer(Option<JoinHandle<Written>>);

impl Writer {
    /// Waits for the thread.
    fn join(&mut self) -> Option<Written> {
        Some(self.0.take()?.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic)))
    }
}

/// The folder must stay locked for as long as anything is written to it.
impl Drop for Writer {
    fn drop(&mut self) {
        _ = self.0.take().map(JoinHandle::join);
    }
}

impl Run {
    /// Writes a frame if the last step `has_frame`, and a checkpoint if it `has_checkpoint`. If that fails, so has the
    /// run.
    pub(super) fn write_output(&mut self, has_frame: bool, has_checkpoint: bool) {
        let is_due = has_frame || has_checkpoint;
        if is_due || self.writer.0.as_ref().is_some_and(JoinHandle::is_finished) {
            self.finish_writing();
        }
        if !is_due || self.failure.is_some() {
            return;
        }
        let checkpoint = match has_checkpoint.then(|| self.sync_tables()).transpose() {
            Ok(checkpoint) => checkpoint,
            Err(error) => return self.failure = Some(error.to_string()),
        };
        self.checkpointed = if has_checkpoint { Instant::now() } else { self.checkpointed };
        // Only a checkpoint is written there, and a run with no folder has none.
        let (folder, frame_time) = (
            self.folder().map(Path::to_owned).unwrap_or_default(),
            has_frame.then_some(self.totals.time),
        );
        let output = Output { frames: self.frames.take(), frame_time, checkpoint };
        let world = &mut self.simulation.world;
        let has_memory = || memory::check(2 * world.memory()).is_ok();
        let may_copy = world.device() == cairnsim::Device::Gpu && has_memory();
        let Some(mut copy) = may_copy.then(|| world.clone_unfetched()).flatten() else {
            let written = output.write(&folder, world, &self.contacts);
            return self.take_in(written);
        };
        if has_frame {
            world.begin_maps();
        }
        // Until the thread returns the writer of frames, a copy of that tells when the next is due.
        self.frames = output.frames.clone();
        self.frames.iter_mut().zip(frame_time).for_each(|(frames, time)| frames.pass(time));
        let contacts = self.contacts.clone();
        let write = move || output.write(&folder, &mut copy, &contacts);
        match thread::Builder::new().spawn(write) {
            Ok(thread) => self.writer.0 = Some(thread),
            Err(error) => {
                self.failure = Some(format!("no thread could write the results: {error}"))
            }
        }
    }

    fn take_in(&mut self, (frames, outcome): Written) {
        self.frames = frames;
        let failure = outcome.err().map(|failure| match failure {
            Failure::Fetching(error) => self.explain(error),
            Failure::Writing(error) => error.to_string(),
        });
        self.failure = self.failure.take().or(failure);
    }

    /// Waits until all output has been written. It must be called before the writer of frames is used or changed.
    pub(super) fn finish_writing(&mut self) {
        if let Some(written) = self.writer.join() {
            self.take_in(written);
        }
    }
}
