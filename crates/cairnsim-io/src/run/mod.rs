//! The run loop: steps a simulation, and decides when each file of its results folder is written.

mod totals;
mod gpu_notes;
mod results;
mod summary;
mod report;
mod edits;
mod control;
mod checkpoint;
mod writer;
mod ending;
mod existing_files;
mod resume;
mod copies;
mod live;

use crate::base::error::{InputError, OutputError, writing};
use crate::base::memory;
use crate::base::messages::{rounded, seconds};
use crate::build::{Checkpoints, MOTOR_IS_LOCKED, Simulation, reaches};
use crate::formats::problems::write_fclib;
use crate::output::balance::Balance;
use crate::output::folder;
use crate::output::frames::Frames;
use crate::output::lock::FolderLock;
use crate::output::tables::Tables;
use cairnsim::Contact;
pub use copies::Saved;
use edits::Edits;
pub use live::Live;
pub(crate) use results::WALL_POWER;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::{Duration, Instant};
pub use summary::{Status, Summary};
use totals::RunTotals;
use writer::Writer;

/// The wall-clock time between updates of the tables and of `progress.json`.
const FLUSH_EVERY: Duration = Duration::from_secs(1);
/// The wall-clock time between checkpoints, unless the scene gives a `checkpoint_interval`.
const SAVE_EVERY: Duration = Duration::from_secs(300);

/// A simulation under way, and the folder that its results go to.
pub struct Run {
    simulation: Simulation,
    /// It is declared before the lock, so that it is dropped first.
    writer: Writer,
    /// Without one, the run has no folder, and keeps its tables and its replay in memory.
    lock: Option<FolderLock>,
    /// The hash of `checkpoint/inputs`, which ties each saved state to that file.
    inputs_hash: u64,
    tables: Tables,
    frames: Option<Frames>,
    totals: RunTotals,
    /// Why the run cannot go on.
    failure: Option<String>,
    /// The contacts of the last step, if it recorded them.
    contacts: Vec<Contact>,
    records_contacts: bool,
    edits: Edits,
    /// The number of threads to report, if its steps are not all made within their pool.
    threads: Option<usize>,
    /// The marks of the saved states that its folder can be cut back to, from the earliest.
    past: Vec<Arc<()>>,
    /// Whether the folder has the files of an ended run.
    has_final_files: bool,
    /// Whether a browser may want the contacts of any step.
    is_watched: bool,
    /// When the run began by the wall clock. It is moved later by the time that a live run waits, and earlier by the
    /// time spent before a resume.
    began: Instant,
    /// When the tables were last written.
    flushed: Instant,
    /// When the last checkpoint was written.
    checkpointed: Instant,
    /// The wall-clock time spent on writing results.
    output_time: Duration,
}

impl Run {
    /// Starts a run in `folder`, unless that holds earlier results.
    pub fn start(simulation: Simulation, folder: impl AsRef<Path>) -> Result<Self, OutputError> {
        Self::begin(simulation, folder.as_ref(), false)
    }

    /// Starts a run in `folder`, after deleting what an earlier run wrote there. Other files are left.
    pub fn start_over(
        simulation: Simulation,
        folder: impl AsRef<Path>,
    ) -> Result<Self, OutputError> {
        Self::begin(simulation, folder.as_ref(), true)
    }

    fn begin(
        simulation: Simulation,
        folder: &Path,
        may_replace: bool,
    ) -> Result<Self, OutputError> {
        let began = Instant::now();
        let (lock, hash) = existing_files::claim(folder, &simulation, may_replace)?;
        let tables = Tables::create(Some(folder), &simulation)?;
        let frames = simulation.schedule.frame_interval;
        let frames = frames
            .map(|interval| Frames::create(Some(folder), [0.0, interval], &simulation))
            .transpose()?;
        let mut run = Self { began, ..Self::new(simulation, Some(lock), hash, tables, frames) };
        run.checkpoint()?;
        run.output_time = began.elapsed();
        report::write_progress(&run).map(|()| run)
    }

    fn new(
        mut simulation: Simulation,
        lock: Option<FolderLock>,
        inputs_hash: u64,
        tables: Tables,
        frames: Option<Frames>,
    ) -> Self {
        simulation.world.keep_bodies_on_device(true);
        Self {
            simulation,
            writer: Writer::default(),
            lock,
            inputs_hash,
            tables,
            frames,
            totals: RunTotals::default(),
            failure: None,
            contacts: Vec::new(),
            records_contacts: false,
            edits: Edits::default(),
            threads: None,
            past: Vec::new(),
            has_final_files: false,
            is_watched: false,
            began: Instant::now(),
            flushed: Instant::now(),
            checkpointed: Instant::now(),
            output_time: Duration::ZERO,
        }
    }

    /// The lock on its folder, for what only a run with a folder can do.
    fn lock(&self) -> Result<&FolderLock, OutputError> {
        let none = || InputError::new(Path::new("the simulation"), "has no results folder").into();
        self.lock.as_ref().ok_or_else(none)
    }

    /// The simulation as it is now. On a GPU, the unnamed grains are not downloaded after each step, so their
    /// state is out of date.
    pub fn simulation(&self) -> &Simulation {
        &self.simulation
    }

    /// Makes one step and records it. Returns `false`, with no step made, once the run is over or
    /// has failed; [`Run::finish`] tells which.
    pub fn step(&mut self) -> bool {
        let Some(length) = self.next_step() else { return false };
        if let Err(error) = self.remove_final_files() {
            self.failure = Some(error.to_string());
            return false;
        }
        if let Err(error) = self.take_in_edits() {
            self.failure = Some(self.explain(error));
            return false;
        }
        let (schedule, world) = (self.simulation.schedule, &mut self.simulation.world);
        let is_last = self.totals.steps + 1 == schedule.steps;
        let during = [self.totals.time, world.time() + length];
        let has_frame = self.frames.as_ref().is_some_and(|frames| frames.is_due(during[1]));
        let is_shown = has_frame || is_last && self.frames.is_some() || self.is_watched;
        let balance = self.totals.balance.get_or_insert_with(|| Balance::new(world.energy()));
        world.record_contacts(schedule.writes_contacts && is_shown || self.records_contacts);
        let twists = control::twists(world, &self.simulation.names);
        match world.step(length) {
            Ok(report) => {
                self.edits.accelerations = control::accelerations(world, twists, length);
                let (time, began) = (rounded(world.time(), 13), Instant::now());
                let energy = world.energy();
                balance.add(report.work, energy);
                self.tables.add_step(time, world, &report, (energy, balance));
                if self.simulation.tracks.is_due(during) {
                    self.tables.add_to_tracks(time, world);
                }
                self.totals.add(time, &report, world.solver());
                let is_ahead = |start| time - length / 2.0 < start && start < schedule.duration;
                let may_stop = report.is_at_rest && schedule.stops_at_rest && !is_last;
                if may_stop && !world.measure_starts().any(is_ahead) {
                    self.simulation.schedule.stop(self.totals.steps, time);
                } else if !report.is_at_rest {
                    self.simulation.schedule.undo_stop();
                }
                self.contacts = report.recorded_contacts;
                self.flush_if_due();
                let is_due = match schedule.checkpoints {
                    Checkpoints::AtTheEnds => false,
                    Checkpoints::ByTheClock => self.checkpointed.elapsed() > SAVE_EVERY,
                    Checkpoints::Every(interval) => reaches(interval, during),
                };
                self.write_output(has_frame, is_due && !is_last && self.lock.is_some());
                self.output_time += began.elapsed();
            }
            Err(error) => {
                let (from, cause) = (seconds(self.totals.time), self.explain(error));
                self.failure = Some(format!("in the step from {from}, {cause}"));
            }
        }
        self.failure.is_none()
    }

    /// Writes the velocity problem of the next step as `problems/step-N.hdf5`, in FCLIB's format, and returns that
    /// path. Steps count from one. It changes nothing in the run.
    pub fn export_step(&self) -> Result<PathBuf, OutputError> {
        let (number, simulation) = (self.totals.steps + 1, &self.simulation);
        let name = format!("{}/step-{number}.hdf5", folder::PROBLEMS);
        let path = self.lock()?.folder.join(&name);
        self.lock()?.reserve([name])?;
        let problem = writing(&path, |path| {
            std::fs::create_dir_all(path.parent().unwrap_or(path))?;
            let length = self.next_step().unwrap_or(simulation.schedule.step);
            simulation.world.contact_problem(length).map_err(std::io::Error::other)
        })?;
        let title =
            format!("{}, step {number}, from {}", simulation.title, seconds(self.totals.time));
        write_fclib(&problem, &path, &title).map(|()| path)
    }

    /// Downloads the bodies from a GPU, and returns whether that worked. If it did not, the run has failed.
    fn fetch_bodies(&mut self) -> bool {
        let failure = self.simulation.world.fetch_bodies().err().map(|error| self.explain(error));
        failure.map(|failure| self.failure.get_or_insert(failure)).is_none()
    }

    /// The length of the next step, if there is to be one.
    fn next_step(&self) -> Option<f64> {
        let schedule = self.simulation.schedule;
        let (rest, left) =
            (schedule.duration - self.totals.time, schedule.steps - self.totals.steps);
        // The last step is not shortened by a mere rounding error, so that a longer run passes through the same states.
        let length =
            if left == 1 && rest < schedule.step * (1.0 - 1e-6) { rest } else { schedule.step };
        (left > 0 && self.failure.is_none()).then_some(length)
    }

    fn flush_if_due(&mut self) {
        if self.flushed.elapsed() > FLUSH_EVERY {
            self.flush();
        }
    }

    fn flush(&mut self) {
        if let Err(error) = self.tables.flush().and_then(|()| report::write_progress(self)) {
            self.failure.get_or_insert(error.to_string());
        }
        let Simulation { world, names, .. } = &self.simulation;
        let source = match world.broken().fragments {
            0 => names.inlets.first().map(|_| "what its inlets have added"),
            _ => Some("its fragments"),
        };
        if let Some((source, why)) =
            source.and_then(|source| Some((source, memory::check(world.memory()).err()?)))
        {
            self.failure.get_or_insert(format!("with {source}, the run {why}"));
        }
        let kept = self.tables.kept_bytes() + self.frames.as_ref().map_or(0, Frames::kept_bytes);
        // Reading the results makes a second copy of them.
        if let Some(why) = self.lock.is_none().then(|| memory::check(2 * kept).err()).flatten() {
            self.failure.get_or_insert(format!(
                "with its results, the run {why}; or give it a folder, or fewer `output.tracks`"
            ));
        }
        self.flushed = Instant::now();
    }

    /// Words an error of the engine for users, with the scene's names and a hint on what to change.
    fn explain(&self, error: cairnsim::Error) -> String {
        let Simulation { names, schedule, .. } = &self.simulation;
        match error {
            cairnsim::Error::NonFinite { body, .. } => format!(
                "the state of {} stopped being finite; check its speed, mass and forces, and the solver settings",
                names.label(body)
            ),
            cairnsim::Error::Torn { joint, .. } => format!(
                "{} came apart; reduce the ratio of masses, or try step = \"{}\"",
                names.joint_label(joint),
                seconds(schedule.step / 10.0)
            ),
            cairnsim::Error::Contradiction { joint, .. } => {
                format!("{} {MOTOR_IS_LOCKED}", names.joint_label(joint))
            }
            cairnsim::Error::Refused { joint, reason, .. } => {
                format!("{} {reason}", names.joint_label(joint))
            }
            cairnsim::Error::Invalid { key: "method", .. } => format!("solver.{error}"),
            cairnsim::Error::Invalid { key: "step", .. } => format!("simulation.{error}"),
            cairnsim::Error::Invalid { key: "cell", .. } => error.to_string(),
            cairnsim::Error::Invalid { .. } => format!("{error}; mend its formula"),
            cairnsim::Error::Device { .. } => {
                format!(
                    "{error}; `cairnsim resume` goes on from the last checkpoint, on either --device"
                )
            }
            other => other.to_string(),
        }
    }

    /// The number of steps made so far, including those before the run was resumed.
    pub fn steps(&self) -> usize {
        self.totals.steps
    }

    /// The number of steps so far that missed the accuracy, the tolerance or the target for overlap.
    pub fn missed_steps(&self) -> usize {
        self.totals.missed_steps
    }
}
