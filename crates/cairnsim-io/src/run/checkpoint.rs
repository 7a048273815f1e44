//! `checkpoint/`, and going on from it.
//!
//! `inputs` has the scene and every file that it reads, and is written once. `state` has [`Saved`] and then the
//! world's snapshot. Both are MessagePack, these structs with the names of their fields, so a later release may
//! add fields that have defaults.

use super::steering::Steering;
use super::totals::Ledger;
use super::{Run, existing_files, report};
use crate::base::error::{InputError, OutputError};
use crate::build::{Simulation, Timetable};
use crate::output::checksummed;
use crate::output::folder::{INPUTS, REPORT, STATE};
use crate::output::frames::Frames;
use crate::output::lock::{self, Claim};
use crate::output::tables::Tables;
use crate::parse::units::{Kind, Time};
use crate::scene::{Inputs, Scene};
use cairnsim::Device;
use serde::{Deserialize, Serialize};
use std::fs::File;
use std::io::{self, BufReader, Write};
use std::path::Path;
use std::time::{Duration, Instant};

#[derive(Serialize, Deserialize)]
pub(super) struct Saved {
    /// The hash of the inputs that it belongs with.
    inputs: u64,
    timetable: Timetable,
    warnings: Vec<String>,
    ledger: Ledger,
    /// The lengths of the files that grow.
    tables: Vec<u64>,
    frames: Option<(Frames, [u64; 2])>,
    /// In all, and for output.
    spent: [Duration; 2],
    #[serde(default)]
    is_on_gpu: bool,
    #[serde(default)]
    steering: Steering,
}

/// A checkpoint, read as far as its snapshot.
pub(super) struct Opened {
    scene: Scene,
    saved: Saved,
    snapshot: BufReader<File>,
}

fn unfit(path: &Path, why: impl std::fmt::Display) -> InputError {
    InputError::new(path, format!("cannot be resumed: {why}"))
}

impl Opened {
    pub fn at(folder: &Path) -> Result<Self, InputError> {
        let [inputs_path, state_path] = [INPUTS, STATE].map(|name| folder.join(name));
        let (file, hash) = checksummed::open(&inputs_path)?;
        let inputs: Inputs = rmp_serde::from_read(file).map_err(|why| unfit(&inputs_path, why))?;
        let (mut snapshot, _) = checksummed::open(&state_path)?;
        let saved: Saved =
            rmp_serde::from_read(&mut snapshot).map_err(|why| unfit(&state_path, why))?;
        if saved.inputs != hash {
            return Err(unfit(&state_path, "it belongs to another run than the inputs beside it"));
        }
        Ok(Self { scene: Scene::parse(Path::new(&inputs.path.clone()), inputs)?, saved, snapshot })
    }

    /// The simulation that the snapshot can be restored into.
    pub fn rebuild(&self, folder: &Path) -> Result<Simulation, InputError> {
        let mut simulation = Simulation {
            inputs: Inputs::default(),
            warnings: self.saved.warnings.clone(),
            ..Simulation::build(&self.scene, Some(self.saved.timetable))?
        };
        self.saved.steering.replay(&mut simulation, folder).map(|()| simulation)
    }
}

/// Returns their hash.
pub(super) fn write_inputs(folder: &Path, inputs: &Inputs) -> Result<u64, OutputError> {
    checksummed::write(&folder.join(INPUTS), |out| pack(out, inputs))
}

fn pack(out: &mut dyn Write, value: &impl Serialize) -> io::Result<()> {
    out.write_all(&rmp_serde::to_vec_named(value).map_err(io::Error::other)?)
}

impl Run {
    /// Puts the results so far on the disk, and notes how far they go.
    pub(super) fn take_stock(&mut self) -> Result<Saved, OutputError> {
        let Simulation { timetable, warnings, .. } = &self.simulation;
        Ok(Saved {
            inputs: self.inputs_hash,
            timetable: *timetable,
            warnings: warnings.clone(),
            ledger: self.ledger.clone(),
            tables: self.tables.settle()?,
            frames: self.frames.as_mut().map(Frames::settle).transpose()?,
            spent: [self.began.elapsed(), self.output_time],
            is_on_gpu: self.simulation.world.device() == Device::Gpu,
            steering: self.steering.clone(),
        })
    }

    pub(super) fn save(&mut self, saved: &Saved) -> Result<(), OutputError> {
        let world = &self.simulation.world;
        checksummed::write(&self.claim.folder.join(STATE), |out| {
            pack(out, saved).and_then(|()| world.save(out))
        })?;
        self.saved = Instant::now();
        Ok(())
    }

    pub(super) fn checkpoint(&mut self) -> Result<(), OutputError> {
        self.take_stock().and_then(|saved| self.save(&saved))
    }

    /// Whether `folder` has a checkpoint to resume from.
    pub fn has_checkpoint(folder: impl AsRef<Path>) -> bool {
        folder.as_ref().join(STATE).exists()
    }

    /// Goes on with the run in `folder` from its checkpoint, and drops what it wrote after that. `duration` is a
    /// new total, such as `"20 s"`.
    pub fn resume(folder: impl AsRef<Path>, duration: Option<&str>) -> Result<Self, OutputError> {
        Self::resume_on(folder, duration, None)
    }

    /// The same on a `device`, which by default is the one that the run had.
    pub fn resume_on(
        folder: impl AsRef<Path>,
        duration: Option<&str>,
        device: Option<Device>,
    ) -> Result<Self, OutputError> {
        Self::open(folder.as_ref(), duration, device, false)
    }

    /// The same for a program that steers the run, which may be complete: it can [make room](Self::make_room).
    pub fn reopen(folder: impl AsRef<Path>, device: Option<Device>) -> Result<Self, OutputError> {
        Self::open(folder.as_ref(), None, device, true)
    }

    fn open(
        folder: &Path,
        duration: Option<&str>,
        device: Option<Device>,
        may_be_complete: bool,
    ) -> Result<Self, OutputError> {
        if !Self::has_checkpoint(folder) {
            let cure = "give the results folder of a run, such as results/NAME. If its run was stopped as it \
                        started, run the scene again with the same options";
            return Err(InputError::new(folder, format!("has no `{STATE}`; {cure}")).into());
        }
        let claim = Claim::lock(folder)?;
        let mut opened = Opened::at(folder)?;
        let Saved { timetable, ledger, .. } = &mut opened.saved;
        let was_complete = timetable.steps == ledger.steps;
        if let Some(duration) = duration {
            let longer = Time::DIMENSION
                .read(duration)
                .and_then(|end| timetable.until(end, (ledger.steps, ledger.time)));
            *timetable = longer.map_err(|why| InputError::new(folder, why).key("--duration"))?;
        }
        let is_complete = was_complete && timetable.steps == ledger.steps;
        if is_complete && !may_be_complete && folder.join(REPORT).exists() {
            return Err(OutputError::Complete(folder.into()));
        }

        let mut simulation = opened.rebuild(folder)?;
        let Opened { saved, snapshot, .. } = opened;
        let Saved { ledger, spent: [spent, output_time], .. } = saved;
        let device = device.unwrap_or(if saved.is_on_gpu { Device::Gpu } else { Device::Cpu });
        simulation
            .set_device(device)
            .map_err(|error| InputError::new(folder, error.to_string()).key("--device gpu"))?;
        if !simulation.world.restore(snapshot).map_err(|why| unfit(&folder.join(STATE), why))? {
            let warning = match saved.is_on_gpu || device == Device::Gpu {
                true => {
                    "another device, driver or version of cairnsim began this run, so no one repeats its bits"
                }
                false => {
                    "another version of cairnsim began this run, so no one version repeats its bits"
                }
            };
            simulation.warnings.push(warning.into());
        }

        claim.own(
            lock::listed(folder).unwrap_or_else(|| existing_files::unlisted(folder, &simulation)),
        )?;
        claim.remove_conclusions()?;
        let mut missing = Vec::new();
        let tables = Tables::resume(folder, &simulation, &saved.tables, &mut missing)?;
        let frames = saved
            .frames
            .map(|(frames, lengths)| frames.resume(folder, &simulation, lengths, &mut missing))
            .transpose()?;
        if let Some(first) = missing.first() {
            simulation.warnings.push(format!(
                "{} of the results were missing or cut short, first {}; they now begin at {}",
                crate::base::messages::count(missing.len(), "file", "files"),
                first.display(),
                crate::base::messages::seconds(ledger.time)
            ));
        }
        let began = Instant::now().checked_sub(spent).unwrap_or_else(Instant::now);
        let mut run = Self {
            ledger,
            steering: saved.steering,
            output_time,
            began,
            ..Self::new(simulation, claim, saved.inputs, tables, frames)
        };
        // The files that were begun again have new lengths, and the duration may be new.
        run.checkpoint().and_then(|()| report::write_progress(&run)).map(|()| run)
    }
}
