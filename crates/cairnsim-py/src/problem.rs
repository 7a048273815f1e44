//! The bindings of contact problems and LCPs that are given as matrices.

use crate::arguments::Floats;
use crate::errors::{bad_input, engine_error, output_error, read_error};
use cairnsim::{ContactProblem, Equations, SolveOptions};
use numpy::{IntoPyArray, PyArrayMethods, PyReadonlyArray1};
use pyo3::prelude::*;
use std::cell::{Cell, RefCell};
use std::path::PathBuf;
use std::time::{Duration, Instant};

/// The time between checks for Python's signals during a solve.
const SIGNAL_INTERVAL: Duration = Duration::from_millis(100);

type Vector<'py> = PyReadonlyArray1<'py, f64>;
/// Whether a problem was solved, the error, the method, the iterations and the seconds.
type Outcome = (bool, f64, String, usize, f64);
type Entries = Vec<(usize, usize, f64)>;
/// A problem's dimension, its number of equalities, its matrices and its vectors.
type Parts = (usize, usize, Vec<(char, [usize; 2], Entries)>, Vec<(&'static str, Vec<f64>)>);
/// For each iteration: its number, the seconds so far, the method, the error and the objective.
type History = Vec<(usize, f64, String, f64, f64)>;

fn count(key: &str, value: i64) -> PyResult<usize> {
    usize::try_from(value).map_err(|_| bad_input(format!("{key}: is {value}; give 0 or more")))
}

#[pyclass(frozen, module = "cairnsim._native")]
pub struct Matrix(cairnsim::Matrix);

#[pymethods]
impl Matrix {
    #[new]
    fn new(
        name: &str,
        shape: [usize; 2],
        rows: PyReadonlyArray1<i64>,
        columns: PyReadonlyArray1<i64>,
        values: Vector,
    ) -> PyResult<Self> {
        let places = rows.as_slice()?.iter().zip(columns.as_slice()?);
        let entries =
            places.zip(values.as_slice()?).map(|((&i, &j), &x)| (i as usize, j as usize, x));
        let named =
            |error: cairnsim::Error| bad_input(error.to_string().replacen("matrix", name, 1));
        cairnsim::Matrix::new(shape[0], shape[1], entries).map(Self).map_err(named)
    }
}

#[pyclass(frozen, module = "cairnsim._native")]
pub struct Cones(cairnsim::Cones);

#[pymethods]
impl Cones {
    #[new]
    fn new(
        dimension: i64,
        friction: Vec<f64>,
        rolling: Option<Vec<f64>>,
        equalities: i64,
    ) -> PyResult<Self> {
        let cones = match (dimension, rolling) {
            (2, None) => cairnsim::Cones::planar(friction),
            (3, None) => cairnsim::Cones::spatial(friction),
            (5, Some(rolling)) => cairnsim::Cones::rolling(friction, rolling),
            _ => {
                return Err(bad_input(format!(
                    "dimension: is {dimension}; give 2 or 3, or 5 with `mu_r`"
                )));
            }
        };
        Ok(Self(cones.with_equalities(count("equalities", equalities)?)))
    }
}

#[pyclass(frozen, module = "cairnsim._native")]
pub struct Problem(pub ContactProblem);

#[pymethods]
impl Problem {
    #[staticmethod]
    fn lcp(m: &Matrix, q: Vector, equalities: i64) -> PyResult<Self> {
        let problem =
            ContactProblem::mixed_lcp(m.0.clone(), q.to_vec()?, count("equalities", equalities)?);
        problem.map(Self).map_err(engine_error)
    }

    #[staticmethod]
    fn local(w: &Matrix, q: Vector, cones: &Cones) -> PyResult<Self> {
        let equations = Equations::Local { w: w.0.clone(), q: q.to_vec()? };
        ContactProblem::new(equations, cones.0.clone()).map(Self).map_err(engine_error)
    }

    #[staticmethod]
    fn global_(m: &Matrix, h: &Matrix, f: Vector, w: Vector, cones: &Cones) -> PyResult<Self> {
        let equations =
            Equations::Global { m: m.0.clone(), h: h.0.clone(), f: f.to_vec()?, w: w.to_vec()? };
        ContactProblem::new(equations, cones.0.clone()).map(Self).map_err(engine_error)
    }

    #[staticmethod]
    fn load(py: Python, path: PathBuf) -> PyResult<Self> {
        py.detach(|| cairnsim_io::read_problem(path)).map(Self).map_err(read_error)
    }

    fn save(&self, py: Python, path: PathBuf, title: &str) -> PyResult<()> {
        py.detach(|| cairnsim_io::write_fclib(&self.0, path, title)).map_err(output_error)
    }

    /// The problem's matrices, each as its shape and entries, and its vectors, under the names that FCLIB gives them.
    fn parts(&self) -> Parts {
        let (matrices, mut vectors) = match self.0.equations() {
            Equations::Local { w, q } => (vec![('W', w)], vec![("q", q)]),
            Equations::Global { m, h, f, w } => {
                (vec![('M', m), ('H', h)], vec![("f", f), ("w", w)])
            }
            _ => Default::default(),
        };
        let cones = self.0.cones();
        vectors
            .extend([("mu", cones.friction().into()), ("mu_r", cones.rolling_friction().into())]);
        let matrices = matrices
            .iter()
            .map(|(name, it)| (*name, [it.rows(), it.columns()], it.entries().collect()));
        (cones.dimension(), cones.equalities(), matrices.collect(), vectors)
    }

    /// Solves the problem without the GIL. `choices` are the method, friction, facets and omega, and `limits` the
    /// tolerance, time limit and most iterations. At intervals it checks for Ctrl-C and calls `tick`.
    fn solve<'py>(
        &self,
        py: Python<'py>,
        choices: (String, String, Option<i64>, Option<f64>),
        limits: (f64, Option<f64>, Option<i64>),
        guess: Option<Vector>,
        history: bool,
        tick: Py<PyAny>,
    ) -> PyResult<(Outcome, Floats<'py>, Floats<'py>, History)> {
        let mut options = SolveOptions::default();
        options.method = choices.0.parse().map_err(engine_error)?;
        options.friction = choices.1.parse().map_err(engine_error)?;
        options.facets = choices.2.map(|facets| count("facets", facets)).transpose()?;
        options.max_iterations = limits.2.map(|most| count("max_iterations", most)).transpose()?;
        (options.omega, options.tolerance, options.time_limit) = (choices.3, limits.0, limits.1);
        (options.guess, options.history) =
            (guess.map(|guess| guess.to_vec()).transpose()?, history);
        let it = py.detach(|| {
            let (checked, interrupt) = (Cell::new(Instant::now()), RefCell::new(Ok(())));
            let solution = self.0.solve_while(&options, || {
                if checked.get().elapsed() > SIGNAL_INTERVAL && interrupt.borrow().is_ok() {
                    *interrupt.borrow_mut() = Python::attach(|py| {
                        py.check_signals().and_then(|()| tick.call0(py).map(drop))
                    });
                    checked.set(Instant::now());
                }
                interrupt.borrow().is_ok()
            });
            interrupt.into_inner().and(solution.map_err(engine_error))
        })?;
        let rows = it.history.iter();
        let rows = rows.map(|row| {
            (row.iteration, row.seconds, row.method.to_string(), row.error, row.objective)
        });
        let outcome = (it.solved, it.error, it.method.to_string(), it.iterations, it.seconds);
        Ok((outcome, it.impulses.into_pyarray(py), it.velocities.into_pyarray(py), rows.collect()))
    }
}
