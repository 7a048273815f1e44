//! `checkpoint/`, and going on from it.
//!
//! `inputs` has the scene and every file that it reads, and is written once. `state` has [`Saved`] and then the
//! world's snapshot. Both are MessagePack, these structs with the names of their fields, so a later release may
//! add fields that have defaults.

use super::folder::{self, INPUTS, REPORT, STATE};
use super::steering::Steering;
use super::{Frames, Ledger, Run, Tables, report, sealed};
use crate::error::{InputError, OutputError, writing};
use crate::scene::{Inputs, Scene};
use crate::simulation::{Simulation, Timetable};
use crate::units::{Kind, Time};
use cairnsim::Device;
use serde::{Deserialize, Serialize};
use std::fs::{File, TryLockError};
use std::io::{self, Write};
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

/// The inputs of a run that is under way.
pub(super) struct Lease {
    hash: u64,
    /// Locked, so that no other process resumes or replaces the run meanwhile.
    _file: File,
}

impl Lease {
    pub fn create(folder: &Path, inputs: &Inputs) -> Result<Self, OutputError> {
        let hash = sealed::write(&folder.join(INPUTS), |out| pack(out, inputs))?;
        Self::take(folder, hash)
    }

    pub fn take(folder: &Path, hash: u64) -> Result<Self, OutputError> {
        let file = writing(&folder.join(INPUTS), |path| File::open(path))?;
        // Some network file systems have no locks, which is no reason to stop.
        if let Err(TryLockError::WouldBlock) = file.try_lock() {
            return Err(
                InputError::new(folder, "its run is still going on; stop that first").into()
            );
        }
        Ok(Self { hash, _file: file })
    }
}

fn pack(out: &mut dyn Write, value: &impl Serialize) -> io::Result<()> {
    out.write_all(&rmp_serde::to_vec_named(value).map_err(io::Error::other)?)
}

impl Run {
    /// Puts the results so far on the disk, and notes how far they go.
    pub(super) fn take_stock(&mut self) -> Result<Saved, OutputError> {
        let Simulation { timetable, warnings, .. } = &self.simulation;
        Ok(Saved {
            inputs: self.lease.hash,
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
        sealed::write(&self.folder.join(STATE), |out| {
            pack(out, saved).and_then(|()| world.save(out))
        })?;
        self.saved = Instant::now();
        Ok(())
    }

    pub(super) fn checkpoint(&mut self) -> Result<(), OutputError> {
        self.take_stock().and_then(|saved| self.save(&saved))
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
        let paths = [INPUTS, STATE].map(|name| folder.join(name));
        let unfit = |file: usize, why: &dyn std::fmt::Display| {
            InputError::new(&paths[file], format!("cannot be resumed: {why}"))
        };
        let (file, hash) = sealed::open(&paths[0])?;
        let lease = Lease::take(folder, hash)?;
        let inputs: Inputs = rmp_serde::from_read(file).map_err(|error| unfit(0, &error))?;
        let (mut file, _) = sealed::open(&paths[1])?;
        let saved: Saved = rmp_serde::from_read(&mut file).map_err(|error| unfit(1, &error))?;
        let Saved { mut timetable, ledger, spent: [spent, output_time], .. } = saved;
        if saved.inputs != hash {
            return Err(unfit(1, &"it belongs to another run than the inputs beside it").into());
        }
        if let Some(duration) = duration {
            let longer = Time::DIMENSION
                .read(duration)
                .and_then(|end| timetable.until(end, (ledger.steps, ledger.time)));
            timetable = longer.map_err(|why| InputError::new(folder, why).key("--duration"))?;
        }
        if timetable.steps == ledger.steps
            && saved.timetable.steps == ledger.steps
            && !may_be_complete
            && folder.join(REPORT).exists()
        {
            return Err(OutputError::Complete(folder.into()));
        }

        let scene = Scene::parse(Path::new(&inputs.path.clone()), inputs)?;
        let mut simulation = Simulation {
            inputs: Inputs::default(),
            warnings: saved.warnings,
            ..Simulation::build(&scene, Some(timetable))?
        };
        saved.steering.replay(&mut simulation, folder)?;
        let device = device.unwrap_or(if saved.is_on_gpu { Device::Gpu } else { Device::Cpu });
        simulation
            .set_device(device)
            .map_err(|error| InputError::new(folder, error.to_string()).key("--device gpu"))?;
        if !simulation.world.restore(file).map_err(|error| unfit(1, &error))? {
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

        folder::remove(folder::conclusions(folder))?;
        let mut missing = Vec::new();
        let tables = Tables::resume(folder, &simulation, &saved.tables, &mut missing)?;
        let frames = saved
            .frames
            .map(|(frames, lengths)| frames.resume(folder, &simulation, lengths, &mut missing))
            .transpose()?;
        if let Some(first) = missing.first() {
            simulation.warnings.push(format!(
                "{} of the results were missing or cut short, first {}; they now begin at {}",
                crate::text::count(missing.len(), "file", "files"),
                first.display(),
                crate::text::seconds(ledger.time)
            ));
        }
        let began = Instant::now().checked_sub(spent).unwrap_or_else(Instant::now);
        let mut run = Self {
            ledger,
            steering: saved.steering,
            output_time,
            began,
            ..Self::new(simulation, folder, lease, tables, frames)
        };
        // The files that were begun again have new lengths, and the duration may be new.
        run.checkpoint().and_then(|()| report::write_progress(&run)).map(|()| run)
    }
}
