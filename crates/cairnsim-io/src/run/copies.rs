//! Runs that have no folder, and the copies, saved states and packed forms of any run.
//!
//! Such a run keeps its tables and its replay in logs that its copies share. So a copy is a clone of the world and of
//! little else.

use super::checkpoint::{self, Checkpoint, RunState, cannot_resume};
use super::{Run, existing_files, report};
use crate::base::error::{InputError, OutputError, writing};
use crate::build::Simulation;
use crate::output::final_state;
use crate::output::folder::{self, REPLAY};
use crate::output::frames::Frames;
use crate::output::tables::{self, Rows, Tables};
use crate::scene::Inputs;
use cairnsim::Device;
use cairnsim_ranks::Ranks;
use serde::{Deserialize, Serialize};
use serde_bytes::ByteBuf;
use std::io::{self, Cursor};
use std::path::Path;
use std::sync::Arc;

/// The name by which messages refer to a run that has no folder.
const NO_FOLDER: &str = "the simulation";

/// A state of a run, which [`Run::restore`] goes back to.
#[doc(hidden)]
pub struct Saved {
    run: Run,
    /// If the run had a folder: what its files held, and the mark by which it knows this state as part of its past.
    files: Option<(RunState, Arc<()>)>,
}

impl Saved {
    /// The run as it was, with no folder.
    pub fn run(&self) -> &Run {
        &self.run
    }
}

impl From<Run> for Saved {
    fn from(run: Run) -> Self {
        Self { run, files: None }
    }
}

/// What a packed run holds before the snapshot of its world.
#[derive(Serialize, Deserialize)]
struct Packed {
    inputs: Arc<Inputs>,
    state: RunState,
    /// The header and the numbers of each table.
    tables: Vec<(String, Vec<f64>)>,
    replay: ByteBuf,
}

fn refused(why: impl Into<String>) -> OutputError {
    InputError::new(Path::new(NO_FOLDER), why).into()
}

#[doc(hidden)]
impl Run {
    /// Starts a run that writes no file.
    pub fn in_memory(simulation: Simulation) -> Result<Self, OutputError> {
        let (tables, frames) =
            (Tables::create(None, &simulation)?, begin_frames(&simulation, 0.0)?);
        Ok(Self::new(simulation, None, 0, tables, frames))
    }

    /// The results folder, if it has one.
    pub fn folder(&self) -> Option<&Path> {
        self.lock.as_ref().map(|lock| &*lock.folder)
    }

    /// A run with no folder that goes on to give the same bits. If this one has a folder, the copy's tables and replay
    /// begin now.
    pub fn copy(&mut self) -> Result<Self, OutputError> {
        self.finish_writing();
        self.simulation.world.fetch_bodies().map_err(|error| refused(error.to_string()))?;
        if self.lock.is_none() {
            self.tables.flush()?;
            return Ok(self.clone_with(self.tables.clone(), self.frames.clone()));
        }
        let frames = begin_frames(&self.simulation, self.totals.time)?;
        Ok(self.clone_with(Tables::create(None, &self.simulation)?, frames))
    }

    fn clone_with(&self, tables: Tables, frames: Option<Frames>) -> Self {
        Self {
            totals: self.totals.clone(),
            failure: self.failure.clone(),
            contacts: self.contacts.clone(),
            edits: self.edits.clone(),
            began: self.began,
            output_time: self.output_time,
            ..Self::new(self.simulation.clone(), None, 0, tables, frames)
        }
    }

    /// The present state, for [`Self::restore`].
    pub fn save_state(&mut self) -> Result<Saved, OutputError> {
        let mut saved = Saved::from(self.copy()?);
        if self.lock.is_some() {
            let mark = Arc::new(());
            self.past.retain(|mark| Arc::strong_count(mark) > 1);
            self.past.push(mark.clone());
            saved.files = Some((self.sync_results()?, mark));
        }
        Ok(saved)
    }

    /// Goes back, or on, to a state of this run or of any other of the same scene. The tables and the replay become
    /// what they were then. A run with a folder can only go back to its own past, and cuts its files back to that.
    pub fn restore(&mut self, Saved { run, files }: &Saved) -> Result<(), OutputError> {
        let [own, other] = [self, run].map(|run| &run.simulation.inputs);
        if !Arc::ptr_eq(own, other) && !own.is_same_scene(other) {
            return Err(refused("the state was saved from another scene"));
        }
        self.finish_writing();
        let mut new = run.clone_with(run.tables.clone(), run.frames.clone());
        new.threads = self.threads;
        let Some(folder) = self.folder().map(Path::to_owned) else {
            *self = new;
            return Ok(());
        };
        let place = |mark| self.past.iter().position(|own| Arc::ptr_eq(own, mark));
        let Some((state, place)) =
            files.as_ref().and_then(|(state, mark)| Some((state, place(mark)?)))
        else {
            return Err(refused(
                "its results folder can only be cut back to an earlier state of this run; restore the state into a `copy`",
            ));
        };
        self.remove_final_files()?;
        // The checkpoint comes first, so that a kill cannot leave one that is ahead of the files.
        checkpoint::write_state(&folder, state, &new.simulation.world)?;
        let kept: Vec<_> = tables::track_names(&new.simulation).collect();
        let later = tables::track_names(&self.simulation).filter(|name| !kept.contains(name));
        folder::remove(later.map(|name| folder.join(name)))?;
        (new.tables, new.frames) = state.reopen_files(&folder, &mut new.simulation)?;
        self.past.truncate(place + 1);
        (new.lock, new.inputs_hash) = (self.lock.take(), self.inputs_hash);
        new.past = std::mem::take(&mut self.past);
        *self = new;
        report::write_progress(self)
    }

    /// Writes a run that has no folder into a new `folder`, and returns a copy that goes on there.
    pub fn copy_into(&mut self, folder: &Path) -> Result<Self, OutputError> {
        let mut run = self.copy()?;
        let (lock, hash) = existing_files::claim(folder, &run.simulation, false)?;
        run.tables.move_into(folder)?;
        run.frames.iter_mut().try_for_each(|frames| frames.move_into(folder))?;
        (run.lock, run.inputs_hash) = (Some(lock), hash);
        run.write_checkpoint().and_then(|()| report::write_progress(&run)).map(|()| run)
    }

    /// Goes on from the checkpoint in a `folder` as a run with no folder, and leaves the files as they are.
    pub fn resume_in_memory(folder: &Path, device: Option<Device>) -> Result<Self, OutputError> {
        let checkpoint = Checkpoint::at(folder)?;
        let (mut simulation, saved) = checkpoint.revive(folder, device, &Ranks::default())?;
        let mut missing = Vec::new();
        let tables = Tables::read(folder, &simulation, &saved.tables, &mut missing);
        let replay =
            saved.frames.as_ref().and_then(|own| folder::start_of(&folder.join(REPLAY), own.1[1]));
        missing.extend((saved.frames.is_some() && replay.is_none()).then(|| folder.join(REPLAY)));
        simulation.warnings.extend(saved.warning_of(&missing));
        Ok(Self::revived(simulation, saved, tables, replay))
    }

    fn revived(
        simulation: Simulation,
        mut saved: RunState,
        tables: Tables,
        replay: Option<Vec<u8>>,
    ) -> Self {
        let frames =
            saved.frames.take().map(|(frames, _)| frames.kept_in_memory(&simulation, replay));
        Self::new(simulation, None, 0, tables, frames).with_state(saved)
    }

    /// The bytes from which [`Self::unpack`] makes a copy of a run that has no folder, in any process.
    pub fn pack(&self) -> Result<Vec<u8>, OutputError> {
        if let Some(why) = &self.failure {
            return Err(refused(format!("cannot be packed, since it has failed: {why}")));
        }
        let rows = self.tables.kept().map(|(_, rows)| (rows.header().into(), rows.values()));
        let packed = Packed {
            inputs: self.simulation.inputs.clone(),
            state: RunState {
                frames: self.frames.clone().map(|own| (own, [0; 2])),
                ..self.state(Vec::new())
            },
            tables: rows.collect(),
            replay: self.frames.as_ref().map_or_else(Vec::new, Frames::replay).into(),
        };
        let mut bytes = Vec::new();
        writing(Path::new(NO_FOLDER), |_| {
            checkpoint::pack(&mut bytes, &packed)
                .and_then(|()| self.simulation.world.save(&mut bytes))
        })?;
        Ok(bytes)
    }

    /// The run that [`Self::pack`] has packed.
    pub fn unpack(bytes: Vec<u8>) -> Result<Self, OutputError> {
        let (path, mut input) = (Path::new(NO_FOLDER), Cursor::new(bytes));
        let Packed { inputs, state, tables, replay } =
            rmp_serde::from_read(&mut input).map_err(|why| cannot_resume(path, why))?;
        let checkpoint = Checkpoint::new(Arc::unwrap_or_clone(inputs), state, Box::new(input))?;
        let (simulation, saved) = checkpoint.revive(path, None, &Ranks::default())?;
        let tables = Tables::holding(&simulation, tables.into_iter().map(Some));
        Ok(Self::revived(simulation, saved, tables, Some(replay.into_vec())))
    }

    /// The rows of `steps.csv` and of the tracks of a run that has no folder, each with the path that its file would
    /// have.
    pub fn kept_tables(&mut self) -> Result<Vec<(String, Rows)>, OutputError> {
        self.tables.flush()?;
        Ok(self.tables.kept().map(|(file, rows)| (file.into(), rows)).collect())
    }

    /// The summary of the run so far, and what its `report.json` would hold. The bodies must have been fetched.
    pub fn report(&self) -> (super::Summary, String) {
        report::of_ended(self, true)
    }

    /// What its `final.csv` would hold.
    pub fn final_table(&self) -> io::Result<Vec<u8>> {
        final_state::table(&self.simulation)
    }
}

/// The frames of a run that has no folder, from this `time` on.
fn begin_frames(simulation: &Simulation, time: f64) -> Result<Option<Frames>, OutputError> {
    let interval = simulation.schedule.frame_interval;
    interval.map(|interval| Frames::create(None, [time, interval], simulation)).transpose()
}
