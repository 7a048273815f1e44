//! The bindings of copies of a run: saved states, pickles, the results of a run with no folder, and batches.

use crate::arguments::{self, Floats};
use crate::errors::{failed, output_error};
use crate::run::Run;
use numpy::IntoPyArray;
use pyo3::prelude::*;
use pyo3::types::PyBytes;
use rayon::ThreadPool;
use std::path::PathBuf;
use std::sync::{Arc, Mutex, PoisonError};

/// A saved state of a run.
#[pyclass(frozen, module = "cairnsim._native")]
pub struct State {
    saved: cairnsim_io::Saved,
    /// The run's counts of the warnings that it had passed on.
    reported: [usize; 2],
    has_contacts: bool,
}

#[pymethods]
impl State {
    #[new]
    fn new(py: Python, run: &mut Run) -> PyResult<Self> {
        let saved = py.detach(|| run.run.save_state()).map_err(output_error)?;
        Ok(Self { saved, reported: run.reported, has_contacts: run.has_contacts })
    }

    #[getter]
    fn time(&self) -> f64 {
        self.saved.run().time()
    }

    fn restore(&self, py: Python, run: &mut Run) -> PyResult<()> {
        let restore = |run: &mut cairnsim_io::Run| run.restore(&self.saved);
        match run.run.folder() {
            Some(_) => run.work(py, restore),
            None => py.detach(|| restore(&mut run.run)),
        }
        .map_err(output_error)?;
        run.forget_derived();
        (run.reported, run.has_contacts) = (self.reported, self.has_contacts);
        Ok(())
    }

    fn pack<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyBytes>> {
        Ok(PyBytes::new(py, &py.detach(|| self.saved.run().pack()).map_err(failed)?))
    }
}

/// A copy of a run, with no folder. It shares the run's threads, unless it is given its own.
#[pyfunction]
pub fn copy(py: Python, run: &mut Run, threads: Option<i64>) -> PyResult<Run> {
    let own = threads.map(|_| arguments::pool(threads).map(Arc::new));
    let pool = own.unwrap_or_else(|| Ok(run.pool.clone()))?;
    let copy = py.detach(|| run.run.copy()).map_err(output_error)?;
    Ok(Run { reported: run.reported, has_contacts: run.has_contacts, ..Run::new(copy, pool) })
}

/// The run that [`State::pack`] has packed. The warnings that it has so far count as passed on.
#[pyfunction]
pub fn unpack(py: Python, bytes: &[u8], threads: Option<i64>) -> PyResult<Run> {
    let pool = arguments::pool(threads)?;
    let run = py.detach(|| pool.install(|| cairnsim_io::Run::unpack(bytes.to_vec())));
    let mut run = Run::new(run.map_err(output_error)?, Arc::new(pool));
    run.reported =
        run.work(py, |run| [run.simulation().warnings().len(), run.missed_targets().len()]);
    Ok(run)
}

/// Writes a run that has no folder into a new one: up to its checkpoint, or as a run that `has_ended`.
#[pyfunction]
pub fn write_copy(py: Python, run: &mut Run, folder: PathBuf, has_ended: bool) -> PyResult<()> {
    let write = |run: &mut cairnsim_io::Run| match run.copy_into(&folder)? {
        copy if has_ended => copy.finish().map(drop),
        _ => Ok(()),
    };
    run.work(py, write).map_err(output_error)
}

/// The summary of a copy of a run, and the text of its `report.json`.
#[pyfunction]
pub fn report(py: Python, run: &mut Run) -> (String, String) {
    let (summary, report) = run.work(py, |run| run.report());
    (crate::run::with_warnings(&summary), report)
}

/// The text of the `final.csv` of a copy of a run.
#[pyfunction]
pub fn final_table<'py>(py: Python<'py>, run: &mut Run) -> PyResult<Bound<'py, PyBytes>> {
    Ok(PyBytes::new(py, &run.work(py, |run| run.final_table())?))
}

/// The rows that a table had at one time.
#[pyclass(frozen, module = "cairnsim._native")]
pub struct Rows(cairnsim_io::Rows);

#[pymethods]
impl Rows {
    /// The header, and the numbers row by row.
    fn read<'py>(&self, py: Python<'py>) -> (&str, Floats<'py>) {
        (self.0.header(), self.0.values().into_pyarray(py))
    }
}

/// The tables of a run that has no folder, each with the path that its file would have.
#[pyfunction]
pub fn kept_tables(run: &mut Run) -> PyResult<Vec<(String, Rows)>> {
    let tables = run.run.kept_tables().map_err(output_error)?;
    Ok(tables.into_iter().map(|(file, rows)| (file, Rows(rows))).collect())
}

/// The threads that step a batch of runs. A run has one pool to itself while it steps, since a thread that waits within
/// a shared pool would start on another run, and hold up its own until that was done.
#[pyclass(frozen, module = "cairnsim._native")]
pub struct Workers(Vec<ThreadPool>);

/// Runs `job` once in each of the `pools`, at the same time.
fn in_each(pools: &[ThreadPool], job: &(impl Fn() + Sync)) {
    if let [pool, others @ ..] = pools {
        pool.in_place_scope(|scope| {
            scope.spawn(|_| job());
            in_each(others, job);
        });
    }
}

#[pymethods]
impl Workers {
    #[new]
    fn new(runs: usize, threads: Option<i64>) -> PyResult<Self> {
        let threads = arguments::pool(threads)?.current_num_threads();
        let count = runs.clamp(1, threads);
        let share = |k: usize| ((threads + k) / count) as i64;
        (0..count).map(|k| arguments::pool(Some(share(k)))).collect::<PyResult<_>>().map(Self)
    }

    /// Makes so many `steps` of each run, and has the last record its contacts where `records` says so. Returns each
    /// run's failure, and what [`Run::advance`] would.
    fn advance(
        &self,
        py: Python,
        mut runs: Vec<PyRefMut<Run>>,
        steps: usize,
        records: Vec<bool>,
    ) -> Vec<(Option<String>, Vec<String>)> {
        let mut outcomes = vec![(None, Vec::new()); runs.len()];
        let each: Vec<&mut Run> = runs.iter_mut().map(|run| &mut **run).collect();
        let queue = Mutex::new(each.into_iter().zip(records).zip(&mut outcomes));
        let next = || queue.lock().unwrap_or_else(PoisonError::into_inner).next();
        let job = || {
            while let Some(((run, records), outcome)) = next() {
                let misses = run.make_steps(steps, f64::INFINITY, records, false);
                *outcome = (run.run.failure().map(Into::into), misses);
            }
        };
        py.detach(|| in_each(&self.0, &job));
        outcomes
    }
}
