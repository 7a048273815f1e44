//! A case: the scene with one combination of values, which has been built once to check it.

use super::record::{Ending, Reading};
use crate::base::error::{InputError, OutputError};
use crate::build::Simulation;
use crate::run::Run;
use crate::scene::{Files, Inputs, Scene};
use cairnsim::Device;
use cairnsim_tuning::studies::HALF_STEP_ACCURACY;
use std::path::Path;
use xxhash_rust::xxh3::xxh3_64;

/// A hash of the values of a scene, which its comments and its layout do not change.
pub(super) fn hash_values(text: &str) -> u64 {
    xxh3_64(text.parse::<toml::Table>().map_or(text.into(), |own| own.to_string()).as_bytes())
}

/// The scene that has these `inputs`, and further `overrides`.
pub(super) fn amended(inputs: &Inputs, overrides: &[String]) -> Result<Scene, InputError> {
    let mut inputs = inputs.clone();
    inputs.overrides.extend_from_slice(overrides);
    Scene::parse(Path::new(&inputs.path.clone()), inputs)
}

/// Whether the seed has any effect on a scene.
fn is_random(scene: &Scene) -> bool {
    let tables = &scene.tables;
    tables.particles.iter().any(|own| own.file.is_none())
        || !tables.inlet.is_empty()
        || !tables.release.is_empty()
        || tables.material.iter().any(|(_, own)| own.breakage.is_some())
}

#[derive(Clone)]
pub(super) struct Case {
    /// The value of each of the study's keys.
    pub values: Vec<String>,
    /// The scene, with the contents of its files as they were when it was checked.
    pub inputs: Inputs,
    /// A hash of all that its runs depend on, apart from their seed and the halving of their step.
    pub hash: u64,
    pub first_seed: u64,
    pub is_random: bool,
    /// The step, in s.
    pub step: f64,
    accuracy: f64,
    /// The memory that it takes at the start, in bytes.
    pub memory: u64,
    /// The results that it has at time 0, of which only the names and the units count.
    pub results: Vec<Reading>,
    /// The names of the bodies whose results are not all there at time 0: walls that move, and bodies that come later.
    changing_bodies: Vec<String>,
}

impl Case {
    /// Builds a `scene`. Files that it shares with earlier cases are kept once, in `files`.
    pub fn check(
        scene: &Scene,
        values: Vec<String>,
        device: Device,
        files: &mut Files,
    ) -> Result<Self, OutputError> {
        let mut simulation = Simulation::new(scene)?;
        let refused = |why: String| InputError::new(&scene.source.path, why);
        simulation
            .set_device(device)
            .map_err(|why| refused(why.to_string()).key("--device gpu"))?;
        let mut inputs = Inputs::clone(&simulation.inputs);
        let mut identity =
            format!("{} {device:?} {}", env!("CARGO_PKG_VERSION"), hash_values(&scene.text()));
        for (name, file) in &mut inputs.files {
            *file = files.entry(name.clone()).or_insert_with(|| file.clone()).clone();
            identity += &format!(" {name:?} {}", xxh3_64(&file.1));
        }
        let changes = |id| simulation.world.body(id).is_none_or(|body| body.is_driven());
        let changing = simulation.names.bodies.iter().filter(|own| changes(*own.0));
        Ok(Self {
            changing_bodies: changing.map(|own| own.1.clone()).collect(),
            values,
            inputs,
            hash: xxh3_64(identity.as_bytes()),
            first_seed: simulation.seed,
            is_random: is_random(scene),
            step: simulation.schedule.step,
            accuracy: simulation.world.solver().accuracy,
            memory: simulation.world.memory(),
            results: Ending::parse(&Run::in_memory(simulation)?.report().1)
                .unwrap_or_default()
                .results,
        })
    }

    /// Whether its runs may have a `result` that it lacks at time 0.
    pub fn may_gain(&self, result: &str) -> bool {
        let owner = result.rsplit_once('.').unwrap_or_default().0;
        self.changing_bodies.iter().any(|name| name == owner)
    }

    /// The scene of one run.
    pub fn scene(&self, seed: u64, half_step: bool) -> Result<Scene, InputError> {
        let mut overrides = vec![format!("simulation.seed={seed}")];
        if half_step {
            overrides.push(format!("simulation.step={:e}", self.step / 2.0));
            overrides.push(format!("solver.accuracy={:e}", self.accuracy * HALF_STEP_ACCURACY));
        }
        amended(&self.inputs, &overrides)
    }

    /// A hash of all that one run depends on.
    pub fn hash_of_run(&self, seed: u64, half_step: bool) -> u64 {
        xxh3_64([self.hash, seed, half_step.into()].map(u64::to_le_bytes).as_flattened())
    }
}
