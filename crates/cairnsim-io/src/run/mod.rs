//! A run: steps a simulation and writes its results folder.

mod checkpoint;
mod totals;
mod live;
mod existing_files;
mod report;
mod steering;
mod summary;

use crate::base::error::{OutputError, writing};
use crate::base::memory;
use crate::base::messages::{rounded, seconds};
use crate::build::{Checkpoints, LOCKED, Simulation, reaches};
use crate::output::frames::Frames;
use crate::output::lock::Claim;
use crate::output::tables::Tables;
use crate::output::{fields, final_state, folder, page};
use cairnsim::Contact;
pub use live::Live;
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};
use steering::Steering;
pub use summary::{Status, Summary};
use totals::Ledger;

/// How stale the files may be while a run goes on.
const FLUSH_EVERY: Duration = Duration::from_secs(1);
/// Unless the scene says otherwise.
const SAVE_EVERY: Duration = Duration::from_secs(300);

/// A simulation under way, and the folder that its results go to.
pub struct Run {
    simulation: Simulation,
    claim: Claim,
    /// Of the inputs in its checkpoint.
    inputs_hash: u64,
    tables: Tables,
    frames: Option<Frames>,
    ledger: Ledger,
    /// Why the run cannot go on.
    failure: Option<String>,
    /// Of the last step, if it recorded them.
    contacts: Vec<Contact>,
    records_contacts: bool,
    steering: Steering,
    /// Whether the folder has the files of an ended run.
    is_concluded: bool,
    /// Whether a browser may want the contacts of any step.
    is_watched: bool,
    /// Moved on by the time that a live run waits.
    began: Instant,
    flushed: Instant,
    saved: Instant,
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
        mut simulation: Simulation,
        folder: &Path,
        may_replace: bool,
    ) -> Result<Self, OutputError> {
        let began = Instant::now();
        // Locking writes a file, so a folder that is refused anyway is refused first. Only what is found under
        // the lock can be relied on.
        if !folder.join(folder::LOCK).exists() {
            existing_files::to_delete(folder, &simulation, may_replace)?;
        }
        let claim = Claim::lock(folder)?;
        folder::remove(existing_files::to_delete(folder, &simulation, may_replace)?)?;
        claim.own(existing_files::planned(&simulation))?;
        let hash = checkpoint::write_inputs(folder, &std::mem::take(&mut simulation.inputs))?;
        let tables = Tables::create(folder, &simulation)?;
        let frames = simulation.timetable.frame_interval;
        let frames =
            frames.map(|interval| Frames::create(folder, interval, &simulation)).transpose()?;
        let mut run = Self { began, ..Self::new(simulation, claim, hash, tables, frames) };
        run.checkpoint()?;
        run.output_time = began.elapsed();
        report::write_progress(&run).map(|()| run)
    }

    fn new(
        mut simulation: Simulation,
        claim: Claim,
        inputs_hash: u64,
        tables: Tables,
        frames: Option<Frames>,
    ) -> Self {
        simulation.world.keep_bodies_on_device(true);
        Self {
            simulation,
            claim,
            inputs_hash,
            tables,
            frames,
            ledger: Ledger::default(),
            failure: None,
            contacts: Vec::new(),
            records_contacts: false,
            steering: Steering::default(),
            is_concluded: false,
            is_watched: false,
            began: Instant::now(),
            flushed: Instant::now(),
            saved: Instant::now(),
            output_time: Duration::ZERO,
        }
    }

    /// The simulation as it is now. On a GPU, spheres with no name are as the last frame or checkpoint had them.
    pub fn simulation(&self) -> &Simulation {
        &self.simulation
    }

    /// Makes one step and records it. Returns `false`, with no step made, once the run is over or
    /// has failed; [`Run::finish`] tells which.
    pub fn step(&mut self) -> bool {
        let Some(length) = self.next_step() else { return false };
        if let Err(error) = self.unconclude() {
            self.failure = Some(error.to_string());
            return false;
        }
        let (timetable, world) = (self.simulation.timetable, &mut self.simulation.world);
        let is_last = self.ledger.steps + 1 == timetable.steps;
        let during = [self.ledger.time, rounded(world.time() + length, 13)];
        let has_frame = self.frames.as_ref().is_some_and(|frames| frames.is_due(during[1]));
        let is_shown = has_frame || is_last && self.frames.is_some() || self.is_watched;
        world.record_contacts(timetable.writes_contacts && is_shown || self.records_contacts);
        match world.step(length) {
            Ok(report) => {
                let (time, began) = (rounded(world.time(), 13), Instant::now());
                self.ledger.add(time, &report, world.solver());
                self.tables.add_step(time, world, &report);
                self.contacts = report.recorded_contacts;
                if has_frame
                    && self.fetch_bodies()
                    && let Some(frames) = &mut self.frames
                {
                    let written = frames.add(time, &self.simulation.world, &self.contacts);
                    self.failure = written.err().map(|error| error.to_string());
                }
                self.flush_if_due();
                let is_due = match timetable.checkpoints {
                    Checkpoints::AtTheEnds => false,
                    Checkpoints::ByTheClock => self.saved.elapsed() > SAVE_EVERY,
                    Checkpoints::Every(interval) => reaches(interval, during),
                };
                if is_due && !is_last && self.failure.is_none() && self.fetch_bodies() {
                    self.failure = self.checkpoint().err().map(|error| error.to_string());
                }
                self.output_time += began.elapsed();
            }
            Err(error) => {
                let (from, cause) = (seconds(self.ledger.time), self.explain(error));
                self.failure = Some(format!("in the step from {from}, {cause}"));
            }
        }
        self.failure.is_none()
    }

    /// Writes the velocity problem of the next step as `problems/step-N.hdf5`, in FCLIB's format, and returns that
    /// path. Steps count from one. It changes nothing in the run.
    pub fn export_step(&self) -> Result<PathBuf, OutputError> {
        let (number, simulation) = (self.ledger.steps + 1, &self.simulation);
        let name = format!("{}/step-{number}.hdf5", folder::PROBLEMS);
        let path = self.claim.folder.join(&name);
        self.claim.reserve([name])?;
        let problem = writing(&path, |path| {
            std::fs::create_dir_all(path.parent().unwrap_or(path))?;
            let length = self.next_step().unwrap_or(simulation.timetable.step);
            simulation.world.contact_problem(length).map_err(std::io::Error::other)
        })?;
        let title =
            format!("{}, step {number}, from {}", simulation.title, seconds(self.ledger.time));
        crate::formats::problems::write_fclib(&problem, &path, &title).map(|()| path)
    }

    /// Brings the bodies back from a GPU. If they cannot be had, the run has failed.
    fn fetch_bodies(&mut self) -> bool {
        let failure = self.simulation.world.fetch_bodies().err().map(|error| self.explain(error));
        failure.map(|failure| self.failure.get_or_insert(failure)).is_none()
    }

    /// The length of the next step, if there is to be one.
    fn next_step(&self) -> Option<f64> {
        let timetable = self.simulation.timetable;
        let (rest, left) =
            (timetable.duration - self.ledger.time, timetable.steps - self.ledger.steps);
        // Rounding alone does not shorten the last step, so a longer run passes through the same states.
        let length =
            if left == 1 && rest < timetable.step * (1.0 - 1e-6) { rest } else { timetable.step };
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
        if let Some(why) = names.inlets.first().and_then(|_| memory::check(world.memory()).err()) {
            self.failure.get_or_insert(format!("with what its inlets have added, the run {why}"));
        }
        self.flushed = Instant::now();
    }

    fn explain(&self, error: cairnsim::Error) -> String {
        let Simulation { names, timetable, .. } = &self.simulation;
        match error {
            cairnsim::Error::NonFinite { body, .. } => format!(
                "the state of {} stopped being finite; check its speed, mass and forces, and the solver settings",
                names.label(body)
            ),
            cairnsim::Error::Torn { joint, .. } => format!(
                "{} came apart; reduce the ratio of masses, or try step = \"{}\"",
                names.joint_label(joint),
                seconds(timetable.step / 10.0)
            ),
            cairnsim::Error::Contradiction { joint, .. } => {
                format!("{} {LOCKED}", names.joint_label(joint))
            }
            cairnsim::Error::Invalid { key: "method", .. } => format!("solver.{error}"),
            cairnsim::Error::Invalid { .. } => format!("{error}; mend its formula"),
            cairnsim::Error::Device { .. } => {
                format!(
                    "{error}; `cairnsim resume` goes on from the last checkpoint, on either --device"
                )
            }
            other => other.to_string(),
        }
    }

    /// The steps made so far, those before it was resumed too.
    pub fn steps(&self) -> usize {
        self.ledger.steps
    }

    /// Steps so far that missed the tolerance or the target for overlap.
    pub fn missed_steps(&self) -> usize {
        self.ledger.missed_steps
    }

    /// Writes the last state, the reports and a checkpoint. A run that is finished early counts as interrupted.
    pub fn finish(mut self) -> Result<Summary, OutputError> {
        self.conclude()
    }

    fn conclude(&mut self) -> Result<Summary, OutputError> {
        let began = Instant::now();
        let has_bodies = self.fetch_bodies();
        // A step that failed leaves a state that no step starts from. An interrupt may leave little time, so its
        // checkpoint comes first; a complete run's comes last, so that it vouches for all the files.
        let mut stock = self.failure.is_none().then(|| self.take_stock()).transpose()?;
        if let Some(saved) = stock.take_if(|_| self.next_step().is_some()) {
            self.save(&saved)?;
        }
        self.tables.flush()?;
        if has_bodies {
            final_state::write(&self.claim, &self.simulation)?;
            fields::write(&self.claim.folder, &self.simulation)?;
        }
        if let Some(frames) = self.frames.as_mut().filter(|_| has_bodies) {
            frames.add(self.ledger.time, &self.simulation.world, &self.contacts)?;
        }
        self.output_time += began.elapsed();
        let summary = report::write(self, has_bodies)?;
        page::write(&self.claim.folder)?;
        writing(&self.claim.folder.join(folder::PROGRESS), |path| std::fs::remove_file(path))?;
        stock.map_or(Ok(()), |saved| self.save(&saved)).map(|()| summary)
    }
}
