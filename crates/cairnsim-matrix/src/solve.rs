//! Solves an assembled problem: scales it, chooses the measure of error, runs a method, and scales the result back.

use crate::error::SolveError;
use crate::methods::sweeps::Sweeps;
use crate::methods::{apgd, auto, dantzig, fixed_point, lemke, newton};
use crate::problem::{AssembledProblem, ConstraintLaws};
use crate::scaled::block_matrix::BlockMatrix;
use crate::scaled::cones::{BlockLaw, Cones, Form, MAX_WIDTH, Polygon};
use crate::scaled::dense::{self, MAX_PIVOTING_ROWS};
use crate::scaled::problem::{ScaledProblem, Values, norm, scales};
use crate::scaled::progress::{ErrorFunction, Limits, Progress, Sample};
use cairnsim_solve::{FrictionModel, Method, Options, Outcome};
use cairnsim_tuning::matrix as tuning;
use std::array::from_fn;
use std::time::Instant;

/// How the error of a solution is measured.
#[derive(Clone, Copy, Debug)]
pub enum ErrorMeasure {
    /// FCLIB's measure: the norm of the natural map, divided by the norm of `q`.
    Fclib,
    /// The norm of the velocity errors. It is divided by the same norm for zero impulses plus this floor, in m/s.
    Velocities(f64),
}

/// The result of a solve of an [`AssembledProblem`].
#[derive(Clone, Debug)]
pub struct Solution {
    /// The number of iterations, and the error, which is recomputed from the returned impulses.
    pub outcome: Outcome,
    /// The method that found these impulses.
    pub method: Method,
    /// The impulses `r`.
    pub impulses: Vec<f64>,
    /// The velocities `u`.
    pub velocities: Vec<f64>,
    /// Every iterate that was measured, if the options asked for a history.
    pub history: Vec<Sample>,
    /// The multiplications that Dantzig's method took.
    pub operations: Option<u64>,
    /// The direction in which Dantzig's method found the impulses to grow without bound.
    pub ray: Option<Vec<f64>>,
}

/// The law of each block of `width` rows. The bounded rows are grouped into blocks of the same width as a contact, and
/// the last block is padded with rows whose impulse is held at zero.
fn blocks(laws: &ConstraintLaws) -> Vec<BlockLaw> {
    let contacts = laws
        .contacts
        .iter()
        .map(|it| BlockLaw::Contact { friction: it.friction, shear_cohesion: it.shear_cohesion });
    let rows = laws.bounds.chunks(laws.width).map(|bounds| {
        BlockLaw::Rows(from_fn::<_, MAX_WIDTH, _>(|k| bounds.get(k).copied().unwrap_or_default()))
    });
    contacts.chain(rows).collect()
}

/// Cuts `values` into so many `blocks`, padded with zeros.
fn padded<const D: usize>(values: &[f64], blocks: usize) -> Values<D> {
    (0..blocks)
        .map(|block| from_fn(|k| values.get(block * D + k).copied().unwrap_or(0.0)))
        .collect()
}

/// Applies `op` to each pair of elements of `values` and `by`.
fn times<const D: usize>(
    values: &[[f64; D]],
    by: &[[f64; D]],
    op: fn(f64, f64) -> f64,
) -> Values<D> {
    values.iter().zip(by).map(|(value, by)| from_fn(|k| op(value[k], by[k]))).collect()
}

impl AssembledProblem {
    /// Solves the problem, and stops early if `go_on` returns `false`. The solution is the iterate of least error,
    /// whether or not that meets the tolerance.
    pub fn solve(
        &self,
        options: &Options,
        measure: ErrorMeasure,
        go_on: &dyn Fn() -> bool,
    ) -> Result<Solution, SolveError> {
        match self.laws.width {
            1 => solve_in::<1>(self, options, measure, go_on),
            2 => solve_in::<2>(self, options, measure, go_on),
            3 => solve_in::<3>(self, options, measure, go_on),
            5 => solve_in::<5>(self, options, measure, go_on),
            _ => solve_in::<MAX_WIDTH>(self, options, measure, go_on),
        }
    }
}

fn solve_in<const D: usize>(
    assembled: &AssembledProblem,
    options: &Options,
    measure: ErrorMeasure,
    go_on: &dyn Fn() -> bool,
) -> Result<Solution, SolveError> {
    let (began, given) = (Instant::now(), blocks(&assembled.laws));
    let rows = match options.method {
        Method::Lemke => lemke::size(&given, D, options.facets),
        Method::Dantzig => given.len() * D,
        _ => 0,
    };
    if rows > MAX_PIVOTING_ROWS {
        return Err(SolveError::TooManyToPivot { rows, limit: MAX_PIVOTING_ROWS });
    }
    let (w, q) = assembled.local()?;
    let (mut matrix, q) = (BlockMatrix::<D>::new(&w), padded(&q, given.len()));
    let scales = scales(&matrix, &given);
    matrix.scale(&scales);
    let (multiply, divide) = (|a, b| a * b, |a, b| a / b);
    let free = times(&q, &scales, multiply);
    let blocks: Vec<_> =
        given.iter().zip(&scales).map(|(block, scales)| block.scaled(scales)).collect();
    let polygon = Polygon::new(options.facets);
    let form = if options.friction_model == FrictionModel::Relaxed {
        Form::Relaxed
    } else {
        Form::Coulomb
    };
    let cones = Cones {
        form,
        polygon: Some(&polygon).filter(|_| options.friction_model == FrictionModel::Polyhedral),
    };
    let problem = ScaledProblem { matrix: &matrix, free: &free, blocks: &blocks, cones };

    let natural = |r: &[[f64; D]], u: &[[f64; D]]| {
        let of_block = |k: usize| {
            let (r, u) = (from_fn(|i| r[k][i] * scales[k][i]), from_fn(|i| u[k][i] / scales[k][i]));
            cones
                .natural::<D>(&given[k], r, u)
                .iter()
                .map(|residual| residual * residual)
                .sum::<f64>()
        };
        (0..given.len()).map(of_block).sum::<f64>().sqrt()
    };
    let velocity_error = |r: &[[f64; D]], u: &[[f64; D]]| {
        norm(&times(&problem.residuals(r, u, 0.0), &scales, divide))
    };
    let (size, unit): (&ErrorFunction<D>, f64) = match measure {
        ErrorMeasure::Fclib => {
            (&natural, Some(norm(&q)).filter(|&q| q > f64::EPSILON).unwrap_or(1.0))
        }
        ErrorMeasure::Velocities(floor) => {
            (&velocity_error, velocity_error(&problem.zeros(), &free) + floor)
        }
    };
    let error_of = |r: &[[f64; D]], u: &[[f64; D]]| size(r, u).abs() / unit;
    let limits = Limits {
        // Slightly below the tolerance, so that a check of the solution with other rounding errors also passes.
        tolerance: tuning::TOLERANCE_MARGIN * options.tolerance,
        iterations: options.max_sweeps,
        go_on,
    };
    let mut progress = Progress::new(problem, &error_of, limits, options.method);
    progress.history = options.keeps_history.then(|| (began, Vec::new()));
    let guess = times(&padded(&assembled.guess, given.len()), &scales, divide);
    // After an impact, the last step's impulses are a worse guess than none.
    if progress.offer(&problem.admissible(&guess)) > 1.0
        && matches!(measure, ErrorMeasure::Velocities(_))
    {
        progress.offer(&problem.admissible(&problem.zeros()));
    }
    let pivoted = run(&mut progress, options, &polygon)?;

    let impulses = times(&progress.best, &scales, multiply);
    let r = times(&impulses, &scales, divide);
    let u = problem.velocities(&r);
    let unpadded = |values: Values<D>| values.into_flattened()[..w.rows()].to_vec();
    let (operations, ray) =
        pivoted.map_or((None, None), |report| (Some(report.operations), report.ray));
    Ok(Solution {
        outcome: Outcome {
            sweeps: progress.iterations,
            residual: error_of(&r, &u),
            load_ratio: 0.0,
        },
        method: progress.best_method,
        impulses: unpadded(impulses),
        velocities: unpadded(times(&u, &scales, divide)),
        history: progress.history.map(|(_, history)| history).unwrap_or_default(),
        operations,
        ray: ray.map(|ray| unpadded(times(&dense::blocked(&ray), &scales, multiply))),
    })
}

/// Runs the method of the `options`. Only Dantzig's method has a report.
fn run<const D: usize>(
    progress: &mut Progress<D>,
    options: &Options,
    polygon: &Polygon,
) -> Result<Option<dantzig::Report>, SolveError> {
    let problem = progress.problem;
    let is_convex = D == 1 || problem.cones.form == Form::Relaxed;
    let is_bonded = problem
        .blocks
        .iter()
        .any(|it| matches!(it, BlockLaw::Contact { shear_cohesion, .. } if *shear_cohesion != 0.0));
    let is_polyhedral = (D <= 2 || problem.cones.polygon.is_some()) && !is_bonded;
    match options.method {
        _ if progress.is_over() => {}
        Method::Auto => auto::solve(progress, Some(polygon).filter(|_| is_polyhedral)),
        Method::Nncg | Method::Psor | Method::Ssor | Method::Jacobi => {
            Sweeps::new(options.method, options.omega, options.lambda, progress.best.clone())
                .run(progress, usize::MAX);
        }
        Method::Newton => {
            let mut newton = newton::Newton::new(problem.matrix).ok_or(SolveError::TooMuchFill)?;
            auto::newton(progress, &mut newton);
        }
        Method::Apgd if is_convex => apgd::descend(progress),
        Method::Apgd => fixed_point::iterate(progress, &mut apgd::descend),
        Method::FixedPoint1 | Method::FixedPoint2 | Method::FixedPoint3 => {
            let mut analysis = None;
            fixed_point::iterate(progress, &mut |inner| auto::convex(inner, &mut analysis));
        }
        Method::Lemke => lemke::pivot(progress, polygon),
        Method::Dantzig => return Ok(Some(dantzig::pivot(progress))),
    }
    Ok(None)
}
