//! Writes the files of a run that has ended.

use super::{Run, Summary, report};
use crate::base::error::{OutputError, writing};
use crate::output::{fields, final_state, folder, page};
use std::time::Instant;

impl Run {
    /// Writes the last state, the reports and a checkpoint. A run that is finished early counts as interrupted.
    pub fn finish(mut self) -> Result<Summary, OutputError> {
        self.write_final_files()
    }

    /// Writes the files of an ended run, and a checkpoint. If one cannot be written, the reports say that the run failed,
    /// unless they cannot be written either.
    pub(super) fn write_final_files(&mut self) -> Result<Summary, OutputError> {
        let began = Instant::now();
        self.finish_writing();
        let has_bodies = self.fetch_bodies();
        self.write_state_and_reports(has_bodies, began).map_err(|error| {
            let earlier = self.failure.clone();
            let error = match earlier.clone().filter(|earlier| *earlier != error.to_string()) {
                Some(earlier) => OutputError::AfterFailure(earlier, error.into()),
                None => error,
            };
            self.failure = Some(error.to_string());
            _ = self.write_reports(has_bodies);
            // A program may mend the cause and go on.
            (self.failure, self.has_final_files) = (earlier, true);
            error
        })
    }

    /// The time since the output `began` counts as spent on it.
    fn write_state_and_reports(
        &mut self,
        has_bodies: bool,
        began: Instant,
    ) -> Result<Summary, OutputError> {
        // A failed step gets no checkpoint, since no step can start from its state. An interrupted run may soon be
        // killed, so its checkpoint is written first. A complete run's is written last, so that its presence shows that
        // all the other files were written.
        let mut state = self.failure.is_none().then(|| self.sync_results()).transpose()?;
        if let Some(saved) = state.take_if(|_| self.next_step().is_some()) {
            self.save(&saved)?;
        }
        self.tables.flush()?;
        if has_bodies {
            final_state::write(self.lock()?, &self.simulation)?;
            fields::write(&self.lock()?.folder, &self.simulation)?;
        }
        if let Some(frames) = self.frames.as_mut().filter(|_| has_bodies) {
            frames.add(self.totals.time, &self.simulation.world, &self.contacts)?;
        }
        self.output_time += began.elapsed();
        let summary = self.write_reports(has_bodies)?;
        state.map_or(Ok(()), |saved| self.save(&saved)).map(|()| summary)
    }

    fn write_reports(&self, has_bodies: bool) -> Result<Summary, OutputError> {
        let summary = report::write(self, has_bodies)?;
        page::write(&self.lock()?.folder)?;
        writing(&self.lock()?.folder.join(folder::PROGRESS), |path| std::fs::remove_file(path))?;
        Ok(summary)
    }
}
