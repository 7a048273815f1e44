//! The methods that work on the matrix `W` itself, in `f64` and on one thread.
//!
//! They share one scaling (`task`), one set of projections (`cones`) and one judge (`progress`).

use crate::error::SolveError;
use crate::methods::sweeps::Sweeps;
use crate::methods::{apgd, auto, dantzig, fixed_point, lemke, newton};
use crate::problem::{AssembledProblem, ConstraintLaws};
use crate::scaled::block_matrix::Tiles;
use crate::scaled::cones::{Block, Cones, Form, Polygon, WIDEST};
use crate::scaled::dense::{self, MOST_PIVOTING_ROWS};
use crate::scaled::problem::{Task, Values, norm, scales};
use crate::scaled::progress::{Limits, Progress, Sample, Yardstick};
use cairnsim_solve::{FrictionModel, Method, Options, Outcome};
use std::array::from_fn;
use std::time::Instant;

/// What the error of an answer is.
#[derive(Clone, Copy, Debug)]
pub enum ErrorMeasure {
    /// FCLIB's: the norm of the natural map over that of `q`.
    Fclib,
    /// The norm of the velocities that are still at fault, over that with no impulses and this floor.
    Velocities(f64),
}

/// All that a solve of a [`AssembledProblem`] gives.
#[derive(Clone, Debug)]
pub struct Solution {
    /// Its iterations and its error, which is recomputed from the impulses.
    pub outcome: Outcome,
    /// The method that found it.
    pub method: Method,
    /// `r`.
    pub impulses: Vec<f64>,
    /// `u`.
    pub velocities: Vec<f64>,
    /// Each answer that was measured on the way, if that was asked for.
    pub history: Vec<Sample>,
    /// The multiplications that Dantzig's method took.
    pub operations: Option<u64>,
    /// The direction in which Dantzig's method found the impulses to grow without bound.
    pub ray: Option<Vec<f64>>,
}

/// Rows are taken a contact's width at a time, and rows that are held at zero fill the last block.
fn blocks(laws: &ConstraintLaws) -> Vec<Block> {
    let contacts = laws
        .contacts
        .iter()
        .map(|it| Block::Contact { friction: it.friction, shear_cohesion: it.shear_cohesion });
    let rows = laws.bounds.chunks(laws.width).map(|bounds| {
        Block::Rows(from_fn::<_, WIDEST, _>(|k| bounds.get(k).copied().unwrap_or_default()))
    });
    contacts.chain(rows).collect()
}

fn padded<const D: usize>(values: &[f64], blocks: usize) -> Values<D> {
    (0..blocks)
        .map(|block| from_fn(|k| values.get(block * D + k).copied().unwrap_or(0.0)))
        .collect()
}

fn times<const D: usize>(
    values: &[[f64; D]],
    by: &[[f64; D]],
    op: fn(f64, f64) -> f64,
) -> Values<D> {
    values.iter().zip(by).map(|(value, by)| from_fn(|k| op(value[k], by[k]))).collect()
}

impl AssembledProblem {
    /// Solves it, for as long as `go_on` agrees. Whatever the outcome, the answer is the best that was found.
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
            _ => solve_in::<WIDEST>(self, options, measure, go_on),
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
    if rows > MOST_PIVOTING_ROWS {
        return Err(SolveError::TooManyToPivot { rows, limit: MOST_PIVOTING_ROWS });
    }
    let (w, q) = assembled.local()?;
    let (mut matrix, q) = (Tiles::<D>::new(&w), padded(&q, given.len()));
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
    let task = Task { matrix: &matrix, free: &free, blocks: &blocks, cones };

    let natural = |r: &[[f64; D]], u: &[[f64; D]]| {
        let of_block = |k: usize| {
            let (r, u) = (from_fn(|i| r[k][i] * scales[k][i]), from_fn(|i| u[k][i] / scales[k][i]));
            cones.natural::<D>(&given[k], r, u).iter().map(|fault| fault * fault).sum::<f64>()
        };
        (0..given.len()).map(of_block).sum::<f64>().sqrt()
    };
    let at_fault =
        |r: &[[f64; D]], u: &[[f64; D]]| norm(&times(&task.faults(r, u, 0.0), &scales, divide));
    let (size, unit): (&Yardstick<D>, f64) = match measure {
        ErrorMeasure::Fclib => {
            (&natural, Some(norm(&q)).filter(|&q| q > f64::EPSILON).unwrap_or(1.0))
        }
        ErrorMeasure::Velocities(floor) => (&at_fault, at_fault(&task.zeros(), &free) + floor),
    };
    let yardstick = |r: &[[f64; D]], u: &[[f64; D]]| size(r, u).abs() / unit;
    let limits = Limits {
        // A little to spare, so that whoever checks the answer with other rounding agrees.
        tolerance: 0.98 * options.tolerance,
        iterations: options.max_sweeps,
        go_on,
    };
    let mut progress = Progress::new(task, &yardstick, limits, options.method);
    progress.history = options.keeps_history.then(|| (began, Vec::new()));
    let guess = times(&padded(&assembled.guess, given.len()), &scales, divide);
    // After an impact, the last step's impulses are a worse guess than none.
    if progress.offer(&task.admissible(&guess)) > 1.0
        && matches!(measure, ErrorMeasure::Velocities(_))
    {
        progress.offer(&task.admissible(&task.zeros()));
    }
    let pivoted = run(&mut progress, options, &polygon)?;

    let impulses = times(&progress.best, &scales, multiply);
    let r = times(&impulses, &scales, divide);
    let u = task.velocities(&r);
    let unpadded = |values: Values<D>| values.into_flattened()[..w.rows()].to_vec();
    let (operations, ray) = pivoted.map_or((None, None), |(count, ray)| (Some(count), ray));
    Ok(Solution {
        outcome: Outcome {
            sweeps: progress.iterations,
            residual: yardstick(&r, &u),
            load_ratio: 0.0,
        },
        method: progress.finder,
        impulses: unpadded(impulses),
        velocities: unpadded(times(&u, &scales, divide)),
        history: progress.history.map(|(_, history)| history).unwrap_or_default(),
        operations,
        ray: ray.map(|ray| unpadded(times(&dense::blocked(&ray), &scales, multiply))),
    })
}

/// What only Dantzig's method has to tell.
type Pivoted = Option<(u64, Option<Vec<f64>>)>;

fn run<const D: usize>(
    progress: &mut Progress<D>,
    options: &Options,
    polygon: &Polygon,
) -> Result<Pivoted, SolveError> {
    let task = progress.task;
    let is_convex = D == 1 || task.cones.form == Form::Relaxed;
    let is_bonded = task
        .blocks
        .iter()
        .any(|it| matches!(it, Block::Contact { shear_cohesion, .. } if *shear_cohesion != 0.0));
    let is_polyhedral = (D <= 2 || task.cones.polygon.is_some()) && !is_bonded;
    match options.method {
        _ if progress.is_over() => {}
        Method::Auto => auto::solve(progress, Some(polygon).filter(|_| is_polyhedral)),
        Method::Nncg | Method::Psor | Method::Ssor | Method::Jacobi => {
            let factors = [options.omega, options.lambda];
            Sweeps::new(options.method, factors, progress.best.clone()).run(progress, usize::MAX);
        }
        Method::Newton => {
            let mut newton = newton::Newton::new(task.matrix).ok_or(SolveError::TooMuchFill)?;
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
