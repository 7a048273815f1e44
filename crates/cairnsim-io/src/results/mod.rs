//! A run: steps a simulation and writes its results folder.

mod folder;
mod frames;
mod ledger;
mod report;
mod surfaces;
mod tables;
mod vtk;

use crate::error::OutputError;
use crate::simulation::Simulation;
use crate::text::{rounded, seconds};
use frames::Frames;
use ledger::Ledger;
pub use report::{Status, Summary};
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};
use tables::Tables;

/// A simulation under way, and the folder that its results go to.
pub struct Run {
    simulation: Simulation,
    folder: PathBuf,
    tables: Tables,
    frames: Option<Frames>,
    ledger: Ledger,
    /// Why the run cannot go on.
    failure: Option<String>,
    began: Instant,
    output_time: Duration,
}

impl Run {
    /// Starts a run in `folder`, unless that holds earlier results.
    pub fn start(simulation: Simulation, folder: impl AsRef<Path>) -> Result<Self, OutputError> {
        let (folder, began) = (folder.as_ref(), Instant::now());
        folder::claim(folder)?;
        let tables = Tables::create(folder, &simulation.names)?;
        let frames = simulation.timetable.frame_interval;
        let frames =
            frames.map(|interval| Frames::create(folder, interval, &simulation)).transpose()?;
        let (folder, ledger, output_time) = (folder.into(), Ledger::default(), began.elapsed());
        Ok(Self { simulation, folder, tables, frames, ledger, failure: None, began, output_time })
    }

    /// Starts a run in `folder`, after deleting any earlier results there. Other files are left.
    pub fn start_over(
        simulation: Simulation,
        folder: impl AsRef<Path>,
    ) -> Result<Self, OutputError> {
        folder::clear(folder.as_ref())?;
        Self::start(simulation, folder)
    }

    /// The simulation as it is now.
    pub fn simulation(&self) -> &Simulation {
        &self.simulation
    }

    /// Makes one step and records it. Returns `false`, with no step made, once the run is over or
    /// has failed; [`Run::finish`] tells which.
    pub fn step(&mut self) -> bool {
        let timetable = self.simulation.timetable;
        let (from, left) = (self.ledger.time, timetable.steps - self.ledger.steps);
        if left == 0 || self.failure.is_some() {
            return false;
        }
        // Rounding alone does not shorten the last step, so a longer run passes through the same states.
        let rest = timetable.duration - from;
        let length =
            if left == 1 && rest < timetable.step * (1.0 - 1e-6) { rest } else { timetable.step };
        match self.simulation.world.step(length) {
            Ok(report) => {
                let (time, began) = (rounded(self.simulation.world.time(), 13), Instant::now());
                let world = &self.simulation.world;
                self.ledger.add(time, &report, world.solver());
                let mut written = self.tables.add_step(time, world, &report);
                if let Some(frames) = &mut self.frames {
                    written = written.and_then(|()| frames.add_if_due(time, world));
                }
                self.failure = written.err().map(|error| error.to_string());
                self.output_time += began.elapsed();
            }
            Err(error) => {
                let cause = match error {
                    cairnsim::Error::NonFinite { body, .. } => format!(
                        "the state of {} stopped being finite; check its speed, mass and forces, and the solver settings",
                        self.simulation.names.label(body)
                    ),
                    cairnsim::Error::Torn { joint, .. } => format!(
                        "{} came apart; reduce the ratio of masses, or try step = \"{}\"",
                        self.simulation.names.joint_label(joint),
                        seconds(timetable.step / 10.0)
                    ),
                    cairnsim::Error::Invalid { .. } => format!("{error}; mend its formula"),
                    other => other.to_string(),
                };
                self.failure = Some(format!("in the step from {}, {cause}", seconds(from)));
            }
        }
        self.failure.is_none()
    }

    /// Steps so far that missed the tolerance or the target for overlap.
    pub fn missed_steps(&self) -> usize {
        self.ledger.missed_steps
    }

    /// Writes the last state and the report. A run that is finished early counts as interrupted.
    pub fn finish(mut self) -> Result<Summary, OutputError> {
        let began = Instant::now();
        self.tables.flush()?;
        tables::write_final(&self.folder, &self.simulation)?;
        if let Some(frames) = &mut self.frames {
            frames.add_last(self.ledger.time, &self.simulation.world)?;
        }
        self.output_time += began.elapsed();
        report::write(&self)
    }
}
