//! A scene, from its text to a run.

use crate::errors::{bad_input, engine_error, failed, output_error, read_error};
use crate::run::Run;
use cairnsim::Device;
use cairnsim_io::Simulation;
use pyo3::prelude::*;
use rayon::{ThreadPool, ThreadPoolBuilder};
use std::collections::HashMap;
use std::path::PathBuf;

/// Each piece of work has threads of its own. Those of a shared pool would be missing in a forked process.
pub fn pool(threads: Option<i64>) -> PyResult<ThreadPool> {
    let count = match threads {
        None => 0,
        Some(count @ 1..=1024) => count as usize,
        Some(count) => return Err(bad_input(format!("threads: is {count}; give 1 to 1024"))),
    };
    let pool = ThreadPoolBuilder::new().num_threads(count).build();
    pool.map_err(|error| failed(format!("cannot start threads: {error}")))
}

pub fn device(word: &str) -> PyResult<Device> {
    match word {
        "cpu" => Ok(Device::Cpu),
        "gpu" => Ok(Device::Gpu),
        _ => Err(bad_input(format!("device: is `{word}`; use `cpu` or `gpu`"))),
    }
}

/// A time with a unit.
#[pyfunction]
pub fn seconds(text: &str) -> PyResult<f64> {
    let scene = format!("simulation.duration = {}", toml::Value::from(text));
    let scene = cairnsim_io::Scene::from_text("duration", &scene, &[]);
    scene.map(|scene| scene.duration()).map_err(bad_input)
}

#[pyclass(frozen, module = "cairnsim._native")]
pub struct Scene(pub cairnsim_io::Scene);

impl Scene {
    fn simulation(&self, py: Python, pool: &ThreadPool) -> PyResult<Simulation> {
        py.detach(|| pool.install(|| Simulation::new(&self.0))).map_err(bad_input)
    }
}

#[pymethods]
impl Scene {
    #[new]
    fn new(path: PathBuf, text: &str, files: HashMap<String, String>) -> PyResult<Self> {
        let scene = cairnsim_io::Scene::from_text(path, text, &[]).map_err(bad_input)?;
        Ok(Self(files.into_iter().fold(scene, |scene, (name, text)| scene.with_file(name, text))))
    }

    #[staticmethod]
    fn load(path: PathBuf) -> PyResult<Self> {
        cairnsim_io::Scene::load(path, &[]).map(Self).map_err(read_error)
    }

    fn text(&self) -> String {
        self.0.text()
    }

    /// Its text, once `key` has the one value of `table`.
    fn with_value(&self, key: &str, table: &str) -> PyResult<String> {
        let table: toml::Table = table.parse().map_err(bad_input)?;
        let value = table
            .values()
            .next()
            .ok_or_else(|| bad_input(format!("{key}: is None; give a value")))?;
        let changed = cairnsim_io::Scene::from_text(
            "Scene.set",
            &self.0.text(),
            &[&format!("{key}={value}")],
        );
        changed
            .map(|scene| scene.text())
            .map_err(|error| bad_input(error.to_string().replace("--set ", "")))
    }

    fn describe(&self, py: Python) -> PyResult<String> {
        let simulation = self.simulation(py, &pool(None)?)?;
        let warnings = simulation.warnings().iter().map(|warning| format!("\nwarning: {warning}"));
        Ok(simulation.to_string() + &warnings.collect::<String>())
    }

    fn write_preview(&self, py: Python, path: PathBuf) -> PyResult<()> {
        let simulation = self.simulation(py, &pool(None)?)?;
        py.detach(|| simulation.write_preview(path)).map_err(output_error)
    }

    fn build(&self, py: Python, threads: Option<i64>, device: &str) -> PyResult<Built> {
        let (pool, device) = (pool(threads)?, self::device(device)?);
        let mut simulation = self.simulation(py, &pool)?;
        py.detach(|| simulation.set_device(device)).map_err(engine_error)?;
        Ok(Built(Some((simulation, pool))))
    }
}

/// A world that has touched no folder yet, so that it can be dropped if the user has given up on it.
#[pyclass(module = "cairnsim._native")]
pub struct Built(Option<(Simulation, ThreadPool)>);

#[pymethods]
impl Built {
    fn start(&mut self, py: Python, folder: PathBuf, force: bool) -> PyResult<Run> {
        let (simulation, pool) =
            self.0.take().ok_or_else(|| failed("it has been started already"))?;
        let start = if force { cairnsim_io::Run::start_over } else { cairnsim_io::Run::start };
        let run = py.detach(|| pool.install(|| start(simulation, folder)));
        Ok(Run::new(run.map_err(output_error)?, pool))
    }
}
