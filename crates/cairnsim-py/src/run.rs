//! A run, and its bodies as flat arrays.

use crate::errors::{bad_input, engine_error, failed, output_error};
use crate::problem::Problem;
use crate::scene::{self, Scene};
use cairnsim::{BodyId, BodyView, Contact, JointId, World};
use numpy::{IntoPyArray, PyArray1};
use pyo3::exceptions::PyLookupError;
use pyo3::prelude::*;
use rayon::ThreadPool;
use std::path::PathBuf;
use std::time::Instant;

pub type Floats<'py> = Bound<'py, PyArray1<f64>>;

#[pyclass(module = "cairnsim._native")]
pub struct Run {
    run: cairnsim_io::Run,
    pool: ThreadPool,
    /// How many of the scene's warnings, and of the run's, have been passed on.
    told: [usize; 2],
    /// Whether the run has the contacts of the world as it is.
    has_contacts: bool,
}

fn flat<'py>(py: Python<'py>, contacts: &[Contact]) -> Floats<'py> {
    let row = |it: &Contact| {
        it.bodies
            .map(|id| id.index() as f64)
            .into_iter()
            .chain(it.point)
            .chain(it.normal)
            .chain(it.force)
    };
    contacts.iter().flat_map(row).collect::<Vec<_>>().into_pyarray(py)
}

fn reader(quantity: &str) -> fn(&BodyView, &mut Vec<f64>) {
    match quantity {
        "position" => |body, out| out.extend(body.position()),
        "orientation" => |body, out| out.extend(body.orientation()),
        "velocity" => |body, out| out.extend(body.velocity()),
        "angular_velocity" => |body, out| out.extend(body.angular_velocity()),
        "radius" => |body, out| out.push(body.radius()),
        "mass" => |body, out| out.push(body.mass()),
        "load" => |body, out| {
            out.extend(body.contact_load().iter().flat_map(|it| [it.force, it.torque]).flatten())
        },
        _ => |body, out| out.push(body.id().index() as f64),
    }
}

impl Run {
    pub fn new(run: cairnsim_io::Run, pool: ThreadPool) -> Self {
        Self { run, pool, told: [0; 2], has_contacts: false }
    }

    /// On its own threads, and without the GIL.
    fn work<T: Send>(
        &mut self,
        py: Python,
        work: impl FnOnce(&mut cairnsim_io::Run) -> T + Send,
    ) -> T {
        py.detach(|| self.pool.install(|| work(&mut self.run)))
    }

    fn inquire<T: Send>(
        &mut self,
        py: Python,
        ask: impl FnOnce(&World) -> Result<T, cairnsim::Error> + Send,
    ) -> PyResult<T> {
        self.work(py, |run| ask(run.world()?)).map_err(engine_error)
    }

    fn present(&mut self, id: usize) -> PyResult<BodyView<'_>> {
        let world = self.run.world().map_err(engine_error)?;
        BodyId::from_index(id).and_then(|id| world.body(id)).ok_or_else(|| {
            PyLookupError::new_err(format!(
                "body {id} does not exist now: it was removed, left by an outlet, or is not active"
            ))
        })
    }

    fn joint_named(&self, name: &str) -> PyResult<JointId> {
        let missing = || PyLookupError::new_err(format!("there is no joint or spring `{name}`"));
        self.run.simulation().joint(name).ok_or_else(missing)
    }
}

#[pymethods]
impl Run {
    #[staticmethod]
    fn resume(
        py: Python,
        folder: PathBuf,
        threads: Option<i64>,
        device: Option<&str>,
    ) -> PyResult<Self> {
        let (pool, device) = (scene::pool(threads)?, device.map(scene::device).transpose()?);
        let run = py.detach(|| pool.install(|| cairnsim_io::Run::reopen(folder, device)));
        Ok(Self::new(run.map_err(output_error)?, pool))
    }

    #[getter]
    fn time(&self) -> f64 {
        self.run.time()
    }

    #[getter]
    fn steps(&self) -> usize {
        self.run.steps()
    }

    #[getter]
    fn steps_left(&self) -> usize {
        self.run.simulation().steps() - self.run.steps()
    }

    #[getter]
    fn step_length(&self) -> f64 {
        self.run.simulation().step_length()
    }

    #[getter]
    fn missed_steps(&self) -> usize {
        self.run.missed_steps()
    }

    fn take_doubts(&mut self) -> Vec<String> {
        let all = self.run.simulation().warnings();
        all[std::mem::replace(&mut self.told[0], all.len())..].to_vec()
    }

    fn make_room(&mut self, steps: usize) -> PyResult<()> {
        self.run.make_room(steps).map_err(bad_input)
    }

    /// Makes up to so many `steps`, and starts none after so many `seconds`. Returns what the run has missed, if
    /// there is a new kind of miss.
    fn advance(
        &mut self,
        py: Python,
        steps: usize,
        seconds: f64,
        records: bool,
    ) -> PyResult<Vec<String>> {
        let (began, mut left) = (Instant::now(), steps);
        self.make_room(steps)?;
        self.work(py, |run| {
            while left > 0 && (left == steps || began.elapsed().as_secs_f64() < seconds) {
                run.record_contacts(records && left == 1);
                left = if run.step() { left - 1 } else { 0 };
            }
        });
        self.has_contacts = records && left == 0;
        self.run.failure().map_or(Ok(()), |why| Err(failed(why)))?;
        let misses = self.run.misses();
        let is_news = misses.len() > std::mem::replace(&mut self.told[1], misses.len());
        Ok(if is_news { misses } else { Vec::new() })
    }

    fn flush(&mut self, py: Python) -> PyResult<()> {
        self.work(py, |run| run.write_tables()).map_err(output_error)
    }

    fn checkpoint(&mut self, py: Python) -> PyResult<()> {
        self.work(py, |run| run.write_checkpoint()).map_err(output_error)
    }

    fn write_results(&mut self, py: Python) -> PyResult<String> {
        let summary = self.work(py, |run| run.write_results()).map_err(output_error)?;
        let warnings = summary.warnings.iter().map(|warning| format!("\nwarning: {warning}"));
        Ok(summary.to_string() + &warnings.collect::<String>())
    }

    fn state_hash(&mut self, py: Python) -> PyResult<String> {
        self.inquire(py, |world| Ok(format!("{:016x}", world.state_hash())))
    }

    fn energy(&mut self, py: Python) -> (f64, f64) {
        let energy = self.work(py, |run| run.simulation().world().energy());
        (energy.kinetic, energy.potential)
    }

    fn exists(&mut self, id: usize) -> bool {
        self.present(id).is_ok()
    }

    fn body_named(&self, name: &str) -> PyResult<usize> {
        let missing = || PyLookupError::new_err(format!("there is no body `{name}`"));
        self.run.simulation().body(name).map(BodyId::index).ok_or_else(missing)
    }

    /// Of one body, or else of all the free ones.
    fn read<'py>(
        &mut self,
        py: Python<'py>,
        quantity: &str,
        id: Option<usize>,
    ) -> PyResult<Floats<'py>> {
        let (read, mut values) = (reader(quantity), Vec::new());
        if let Some(id) = id {
            read(&self.present(id)?, &mut values);
            if values.is_empty() {
                return Err(bad_input(format!(
                    "body {id} has no name, so its contact force is not kept"
                )));
            }
        } else {
            let world = self.run.world().map_err(engine_error)?;
            world
                .bodies()
                .filter(|body| !body.is_fixed())
                .for_each(|body| read(&body, &mut values));
        }
        Ok(values.into_pyarray(py))
    }

    fn joint(&self, name: &str) -> PyResult<Vec<f64>> {
        let state =
            self.run.simulation().world().joint(self.joint_named(name)?).unwrap_or_default();
        let own = [state.coordinate, state.speed, state.motor_force];
        Ok([&own[..], &state.reaction.force, &state.reaction.torque, &[state.is_broken.into()]]
            .concat())
    }

    fn contacts<'py>(&mut self, py: Python<'py>) -> PyResult<Floats<'py>> {
        if self.has_contacts {
            return Ok(flat(py, self.run.contacts()));
        }
        let step = self.step_length();
        let report = self.inquire(py, |world| {
            let mut copy = world.clone();
            copy.record_contacts(true);
            copy.step(step)
        })?;
        Ok(flat(py, &report.recorded_contacts))
    }

    fn contact_forces<'py>(
        &mut self,
        py: Python<'py>,
    ) -> PyResult<(bool, f64, String, Floats<'py>, Floats<'py>)> {
        let it = self.inquire(py, World::contact_forces)?;
        Ok((
            it.solved,
            it.error,
            it.method.to_string(),
            flat(py, &it.contacts),
            flat(py, &it.impulses),
        ))
    }

    fn problem(&mut self, py: Python) -> PyResult<Problem> {
        let step = self.step_length();
        self.inquire(py, |world| world.contact_problem(step)).map(Problem)
    }

    fn push(&mut self, id: usize, force: [f64; 3], torque: [f64; 3]) -> PyResult<()> {
        let id = self.present(id)?.id();
        self.run.push(id, force, torque).map_err(engine_error)
    }

    fn set_target(&mut self, name: &str, target: f64) -> PyResult<()> {
        let refused = |error| bad_input(format!("`{name}`: {error}"));
        self.run.set_target(self.joint_named(name)?, target).map_err(refused)
    }

    fn add(&mut self, py: Python, scene: &Scene) -> PyResult<(usize, usize)> {
        let added = self.work(py, |run| run.add(&scene.0)).map_err(output_error)?;
        self.has_contacts = false;
        Ok((added.start, added.end))
    }

    fn remove(&mut self, py: Python, ids: Vec<usize>) -> PyResult<()> {
        let ids: Vec<_> =
            ids.into_iter().map(|id| Ok(self.present(id)?.id())).collect::<PyResult<_>>()?;
        self.has_contacts = false;
        self.work(py, |run| run.remove(&ids)).map_err(engine_error)
    }
}
