//! A run that a program steers between its steps. Checkpoints keep all that it does, but a pending push.

use super::{Run, Summary, report, summary};
use crate::base::error::{InputError, OutputError};
use crate::build::Simulation;
use crate::output::tables::{self, Tables};
use crate::scene::{Inputs, Scene};
use cairnsim::{BodyId, Contact, Error, JointId, World};
use serde::{Deserialize, Serialize};
use std::ops::Range;
use std::path::Path;

/// What a snapshot does not hold, and the scene does not say.
#[derive(Clone, Default, Serialize, Deserialize)]
pub(super) struct Steering {
    /// Each with the id of its first body.
    additions: Vec<(usize, Inputs)>,
    targets: Vec<(JointId, f64)>,
}

impl Steering {
    /// Does it all again to a simulation that a snapshot is about to be restored into.
    pub fn replay(&self, simulation: &mut Simulation, folder: &Path) -> Result<(), InputError> {
        let unfit = |error: Error| InputError::new(folder, format!("cannot be resumed: {error}"));
        for (first, inputs) in &self.additions {
            simulation.world.skip_ids(*first).map_err(unfit)?;
            simulation.add(&Scene::parse(Path::new(&inputs.path), inputs.clone())?, true)?;
        }
        let set = |&(joint, target): &(JointId, f64)| simulation.world.set_target(joint, target);
        self.targets.iter().try_for_each(set).map_err(unfit)
    }
}

/// Steering.
impl Run {
    /// The simulated time, as the results give it.
    pub fn time(&self) -> f64 {
        self.ledger.time
    }

    /// The world, with all its bodies brought back from any GPU.
    pub fn world(&mut self) -> Result<&World, Error> {
        self.simulation.world.fetch_bodies().map(|()| &self.simulation.world)
    }

    /// Why it cannot go on, if a step has failed.
    pub fn failure(&self) -> Option<&str> {
        self.failure.as_deref()
    }

    /// The targets that it has missed so far, each with what to change.
    pub fn misses(&self) -> Vec<String> {
        summary::misses(self)
    }

    /// Has steps keep their [contacts](Self::contacts), or stop doing so.
    pub fn record_contacts(&mut self, record: bool) {
        self.records_contacts = record;
    }

    /// Those of the last step, if it recorded them.
    pub fn contacts(&self) -> &[Contact] {
        &self.contacts
    }

    /// Lengthens the run, if it has fewer than so many `steps` to go.
    pub fn make_room(&mut self, steps: usize) -> Result<(), InputError> {
        let (timetable, now) =
            (&mut self.simulation.timetable, (self.ledger.steps, self.ledger.time));
        if steps > timetable.steps - now.0 {
            let longer = timetable.until(now.1 + steps as f64 * timetable.step, now);
            *timetable = longer.map_err(|why| InputError::new(&self.claim.folder, why))?;
            // However the time was rounded.
            timetable.steps = now.0 + steps;
        }
        Ok(())
    }

    /// As [`World::push`].
    pub fn push(&mut self, body: BodyId, force: [f64; 3], torque: [f64; 3]) -> Result<(), Error> {
        self.simulation.world.push(body, force, torque)
    }

    /// As [`World::set_target`].
    pub fn set_target(&mut self, joint: JointId, target: f64) -> Result<(), Error> {
        self.simulation.world.set_target(joint, target)?;
        let targets = &mut self.steering.targets;
        match targets.binary_search_by_key(&joint.index(), |known| known.0.index()) {
            Ok(place) => targets[place].1 = target,
            Err(place) => targets.insert(place, (joint, target)),
        }
        Ok(())
    }

    /// Adds the `[[body]]` and `[[particles]]` tables of `more`, which are of this run's materials, and returns the
    /// indices of the new bodies. After an error in them, nothing has changed.
    pub fn add(&mut self, more: &Scene) -> Result<Range<usize>, OutputError> {
        let (first, named) = (self.simulation.world.ids(), self.simulation.names.bodies.len());
        let inputs = self.simulation.add(more, false)?;
        self.steering.additions.push((first, inputs));
        if self.simulation.names.bodies.len() > named {
            self.tables.flush()?;
            self.claim.reserve(tables::track_names(&self.simulation))?;
            self.tables = Tables::widen(&self.claim.folder, &self.simulation)?;
        }
        Ok(first..self.simulation.world.ids())
    }

    /// As [`World::remove_bodies`].
    pub fn remove(&mut self, bodies: &[BodyId]) -> Result<(), Error> {
        self.simulation.world.remove_bodies(bodies)
    }

    /// Brings `steps.csv` and the tracks up to date.
    pub fn write_tables(&mut self) -> Result<(), OutputError> {
        self.tables.flush()
    }

    /// Writes a checkpoint now, unless a step has failed: then the last good one stays.
    pub fn write_checkpoint(&mut self) -> Result<(), OutputError> {
        match self.fetch_bodies() && self.failure.is_none() {
            true => self.checkpoint(),
            false => Ok(()),
        }
    }

    /// As [`Run::finish`], but it can go on. Its next step takes back the files that only an ended run has.
    pub fn write_results(&mut self) -> Result<Summary, OutputError> {
        self.unconclude()?;
        self.conclude().inspect(|_| self.is_concluded = true)
    }

    pub(super) fn unconclude(&mut self) -> Result<(), OutputError> {
        if std::mem::take(&mut self.is_concluded) {
            self.claim.remove_conclusions()?;
            report::write_progress(self)?;
        }
        Ok(())
    }
}
