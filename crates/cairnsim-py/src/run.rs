//! The bindings of a run. Bodies and contacts reach Python as flat arrays of floats, which the package reshapes.

use crate::arguments::{self, Floats};
use crate::errors::{bad_input, engine_error, failed, output_error};
use crate::problem::Problem;
use crate::scene::{Built, Scene};
use cairnsim::{BodyId, BodyView, Cells, Contact, JointId, RayTree, World};
use numpy::{IntoPyArray, PyReadonlyArray1};
use pyo3::exceptions::PyLookupError;
use pyo3::prelude::*;
use rayon::ThreadPool;
use std::path::PathBuf;
use std::sync::Arc;
use std::time::Instant;

#[pyclass(module = "cairnsim._native")]
pub struct Run {
    pub run: cairnsim_io::Run,
    /// Copies of a run share it.
    pub pool: Arc<ThreadPool>,
    /// How many warnings about the scene, and how many kinds of missed target, have been passed on to Python.
    pub reported: [usize; 2],
    /// Whether the last step recorded its contacts, and nothing has been changed since.
    pub has_contacts: bool,
    /// The tree of the bodies as they are now, once rays have needed it.
    pub ray_tree: Option<RayTree>,
    /// The joints that can be controlled, once they have been listed.
    pub controllable: Option<Vec<JointId>>,
}

/// The text of a summary, and then its warnings.
pub fn with_warnings(summary: &cairnsim_io::Summary) -> String {
    let warnings = summary.warnings.iter().map(|warning| format!("\nwarning: {warning}"));
    summary.to_string() + &warnings.collect::<String>()
}

/// Eleven numbers for each contact: the ids of its two bodies, its point, its normal and its force.
fn flatten_contacts<'py>(py: Python<'py>, contacts: &[Contact]) -> Floats<'py> {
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

/// The function that appends a body's `quantity` to an array.
fn reader(quantity: &str) -> fn(&BodyView, &mut Vec<f64>) {
    match quantity {
        "position" => |body, out| out.extend(body.position()),
        "orientation" => |body, out| out.extend(body.orientation()),
        "velocity" => |body, out| out.extend(body.velocity()),
        "angular_velocity" => |body, out| out.extend(body.angular_velocity()),
        "radius" => |body, out| out.push(body.radius()),
        "mass" => |body, out| out.push(body.mass()),
        "values" => |body, out| out.extend(body.values()),
        "load" => |body, out| {
            out.extend(body.contact_load().iter().flat_map(|it| [it.force, it.torque]).flatten())
        },
        _ => |body, out| out.push(body.id().index() as f64),
    }
}

impl Run {
    pub fn new(mut run: cairnsim_io::Run, pool: Arc<ThreadPool>) -> Self {
        run.report_threads(pool.current_num_threads());
        Self {
            run,
            pool,
            reported: [0; 2],
            has_contacts: false,
            ray_tree: None,
            controllable: None,
        }
    }

    /// Drops all that was derived from the bodies and joints as they were. Every change of them must call it.
    pub fn forget_derived(&mut self) {
        (self.has_contacts, self.ray_tree, self.controllable) = (false, None, None);
    }

    /// The work of [`Self::advance`], on the current thread pool.
    pub fn make_steps(
        &mut self,
        steps: usize,
        seconds: f64,
        records: bool,
        may_stop: bool,
    ) -> Vec<String> {
        let (began, mut left) = (Instant::now(), steps);
        while left > 0 && (left == steps || began.elapsed().as_secs_f64() < seconds) {
            self.run.record_contacts(records && left == 1);
            // A run that stops at rest has shortened itself.
            let has_room = may_stop || self.run.ensure_steps_left(left).is_ok();
            left = if has_room && self.run.step() { left - 1 } else { 0 };
        }
        (self.has_contacts, self.ray_tree) = (records && left == 0, None);
        let missed_targets = self.run.missed_targets();
        let is_new_kind =
            missed_targets.len() > std::mem::replace(&mut self.reported[1], missed_targets.len());
        if is_new_kind { missed_targets } else { Vec::new() }
    }

    /// Runs `work` in this run's thread pool, without the GIL. All that sums over the bodies must pass through here:
    /// elsewhere it would use rayon's global pool, whose threads a forked process lacks.
    pub fn work<T: Send>(
        &mut self,
        py: Python,
        work: impl FnOnce(&mut cairnsim_io::Run) -> T + Send,
    ) -> T {
        py.detach(|| self.pool.install(|| work(&mut self.run)))
    }

    /// Calls `ask` on the world, with its bodies downloaded from any GPU, and without the GIL.
    fn query<T: Send>(
        &mut self,
        py: Python,
        ask: impl FnOnce(&World) -> Result<T, cairnsim::Error> + Send,
    ) -> PyResult<T> {
        self.work(py, |run| ask(run.world()?)).map_err(engine_error)
    }

    pub fn existing_body(&mut self, id: usize) -> PyResult<BodyView<'_>> {
        let world = self.run.world().map_err(engine_error)?;
        BodyId::from_index(id).and_then(|id| world.body(id)).ok_or_else(|| {
            PyLookupError::new_err(format!(
                "body {id} does not exist now: it was removed, left by an outlet, or is not active"
            ))
        })
    }
}

#[pymethods]
impl Run {
    #[staticmethod]
    fn start(
        py: Python,
        built: &mut Built,
        folder: Option<PathBuf>,
        force: bool,
    ) -> PyResult<Self> {
        let (simulation, pool) =
            built.0.take().ok_or_else(|| failed("it has been started already"))?;
        let start = || match folder {
            Some(folder) if force => cairnsim_io::Run::start_over(simulation, folder),
            Some(folder) => cairnsim_io::Run::start(simulation, folder),
            None => cairnsim_io::Run::in_memory(simulation),
        };
        let run = py.detach(|| pool.install(start));
        Ok(Self::new(run.map_err(output_error)?, Arc::new(pool)))
    }

    /// Goes on from the checkpoint in a `folder`: in that folder, or else in memory.
    #[staticmethod]
    fn resume(
        py: Python,
        folder: PathBuf,
        in_place: bool,
        threads: Option<i64>,
        device: Option<&str>,
    ) -> PyResult<Self> {
        let (pool, device) =
            (arguments::pool(threads)?, device.map(arguments::device).transpose()?);
        let resume = || match in_place {
            true => cairnsim_io::Run::reopen(folder, device),
            false => cairnsim_io::Run::resume_in_memory(&folder, device),
        };
        let run = py.detach(|| pool.install(resume));
        Ok(Self::new(run.map_err(output_error)?, Arc::new(pool)))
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
    fn steps_left(&mut self) -> usize {
        self.run.steps_left()
    }

    /// How many ids have been given to bodies, and how many indices to joints.
    #[getter]
    fn counts(&self) -> (usize, usize) {
        self.run.counts()
    }

    #[getter]
    fn step_length(&self) -> f64 {
        self.run.simulation().step_length()
    }

    #[getter]
    fn missed_steps(&self) -> usize {
        self.run.missed_steps()
    }

    /// The warnings about the scene that have not been returned before.
    fn take_warnings(&mut self) -> Vec<String> {
        let all = self.run.simulation().warnings();
        all[std::mem::replace(&mut self.reported[0], all.len())..].to_vec()
    }

    fn ensure_steps_left(&mut self, steps: usize) -> PyResult<()> {
        self.run.ensure_steps_left(steps).map_err(bad_input)
    }

    /// Makes up to this many `steps`, but starts no further one after `seconds` of wall-clock time. `records` makes the
    /// last step record its contacts. Only if it `may_stop` does the run end at its duration, or at rest. Returns all
    /// the missed targets if there is a new kind among them.
    fn advance(
        &mut self,
        py: Python,
        steps: usize,
        seconds: f64,
        records: bool,
        may_stop: bool,
    ) -> PyResult<Vec<String>> {
        self.ensure_steps_left(if may_stop { 0 } else { steps })?;
        let misses = py.detach(|| match self.run.simulation().world().is_serial() {
            // Handing a small world to another thread would take about as long as its step.
            true => self.make_steps(steps, seconds, records, may_stop),
            false => {
                self.pool.clone().install(|| self.make_steps(steps, seconds, records, may_stop))
            }
        });
        self.run.failure().map_or(Ok(misses), |why| Err(failed(why)))
    }

    fn flush(&mut self, py: Python) -> PyResult<()> {
        self.work(py, |run| run.write_tables()).map_err(output_error)
    }

    fn checkpoint(&mut self, py: Python) -> PyResult<()> {
        self.work(py, |run| run.write_checkpoint()).map_err(output_error)
    }

    fn write_results(&mut self, py: Python) -> PyResult<String> {
        let summary = self.work(py, |run| run.write_results()).map_err(output_error)?;
        Ok(with_warnings(&summary))
    }

    fn state_hash(&mut self, py: Python) -> PyResult<String> {
        self.query(py, |world| Ok(format!("{:016x}", world.state_hash())))
    }

    fn energy(&mut self, py: Python) -> (f64, f64) {
        let energy = self.work(py, |run| run.simulation().world().energy());
        (energy.kinetic, energy.potential)
    }

    fn exists(&mut self, id: usize) -> bool {
        self.existing_body(id).is_ok()
    }

    fn body_named(&self, name: &str) -> PyResult<usize> {
        let missing = || PyLookupError::new_err(format!("there is no body `{name}`"));
        self.run.simulation().body(name).map(BodyId::index).ok_or_else(missing)
    }

    /// The names of the bodies' values, in the order in which `read` gives them.
    fn value_names(&self) -> Vec<String> {
        let columns = self.run.simulation().world().columns();
        columns.iter().map(|column| column.name().into()).collect()
    }

    fn set_values(&mut self, name: &str, ids: Vec<usize>, values: Vec<f64>) -> PyResult<()> {
        let pair = |(id, value)| Ok((self.existing_body(id)?.id(), value));
        let values: Vec<_> = ids.into_iter().zip(values).map(pair).collect::<PyResult<_>>()?;
        self.run.set_values(name, &values).map_err(bad_input)
    }

    /// Reads a `quantity` of the bodies that have these `ids` or, with none, of every free body in the order of ids.
    fn read<'py>(
        &mut self,
        py: Python<'py>,
        quantity: &str,
        ids: Option<Vec<usize>>,
    ) -> PyResult<Floats<'py>> {
        let (read, mut values) = (reader(quantity), Vec::new());
        if let Some(ids) = ids {
            for id in ids {
                read(&self.existing_body(id)?, &mut values);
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

    /// The contacts of the last step if it recorded them, or else those of the next step, which is made on a copy.
    fn contacts<'py>(&mut self, py: Python<'py>) -> PyResult<Floats<'py>> {
        if self.has_contacts {
            return Ok(flatten_contacts(py, self.run.contacts()));
        }
        let step = self.step_length();
        let report = self.query(py, |world| {
            let mut copy = world.clone();
            copy.record_contacts(true);
            copy.step(step)
        })?;
        Ok(flatten_contacts(py, &report.recorded_contacts))
    }

    fn contact_forces<'py>(
        &mut self,
        py: Python<'py>,
    ) -> PyResult<(bool, f64, String, Floats<'py>, Floats<'py>)> {
        let it = self.query(py, World::contact_forces)?;
        Ok((
            it.solved,
            it.error,
            it.method.to_string(),
            flatten_contacts(py, &it.contacts),
            flatten_contacts(py, &it.impulses),
        ))
    }

    fn problem(&mut self, py: Python) -> PyResult<Problem> {
        let step = self.step_length();
        self.query(py, |world| world.contact_problem(step)).map(Problem)
    }

    fn push(&mut self, id: usize, force: [f64; 3], torque: [f64; 3]) -> PyResult<()> {
        let id = self.existing_body(id)?.id();
        self.run.push(id, force, torque).map_err(engine_error)
    }

    /// The origin, the spacing and the counts of the cells of the fluid's grid.
    fn fluid_grid(&self) -> PyResult<([f64; 3], [f64; 3], [usize; 3])> {
        match self.run.simulation().world().fluid_cells() {
            Some(Cells::Grid { origin, spacing, counts, .. }) => Ok((origin, spacing, counts)),
            _ => {
                Err(PyLookupError::new_err("the scene has no [fluid] with a `region` and `cells`"))
            }
        }
    }

    /// The arrays of the fluid's grid by name, with x changing fastest.
    fn fluid_field<'py>(&mut self, py: Python<'py>) -> PyResult<Vec<(&'static str, Floats<'py>)>> {
        let arrays = self.query(py, World::fluid_field)?.arrays.into_iter();
        Ok(arrays.map(|(name, _, values)| (name, values.into_pyarray(py))).collect())
    }

    fn set_fluid_velocities(&mut self, values: PyReadonlyArray1<f64>) -> PyResult<()> {
        self.run.set_fluid_velocities(values.as_slice()?.as_chunks().0).map_err(engine_error)
    }

    fn set_fluid_temperatures(&mut self, values: PyReadonlyArray1<f64>) -> PyResult<()> {
        self.run.set_fluid_temperatures(values.as_slice()?).map_err(engine_error)
    }

    /// Returns the range of the ids of the new bodies, and that of the indices of the new joints.
    fn add(&mut self, py: Python, scene: &Scene) -> PyResult<[(usize, usize); 2]> {
        self.forget_derived();
        let added = self.work(py, |run| run.add(&scene.0)).map_err(output_error)?;
        Ok(added.map(|range| (range.start, range.end)))
    }

    fn remove(&mut self, py: Python, ids: Vec<usize>) -> PyResult<()> {
        let ids: Vec<_> =
            ids.into_iter().map(|id| Ok(self.existing_body(id)?.id())).collect::<PyResult<_>>()?;
        self.forget_derived();
        self.work(py, |run| run.remove(&ids)).map_err(engine_error)
    }
}
