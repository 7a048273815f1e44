//! Chooses among the methods, by the size of the problem and by how each has fared on it.
//!
//! The choices rest on counts of work and never on the clock, so that they repeat.

use super::lemke;
use super::newton::Newton;
use super::sweeps::Sweeps;
use crate::scaled::cones::Polygon;
use crate::scaled::progress::Progress;
use cairnsim_solve::Method;

/// Lemke's method is tried first on a plain LCP of up to this many variables. On up to so many, it is tried once
/// the others have taken as long as it might: the cube of that number, against this for each tile and iteration.
const LCP_SIZES: [usize; 2] = [100, 3000];
const WORK_A_TILE: usize = 40;
/// Newton's method takes about this many iterations.
const USUAL_ITERATIONS: usize = 8;
/// It gives up after this many attempts in a row that gain nothing.
const FRUITLESS_ATTEMPTS: usize = 40;

/// The analysis that Newton's method needs, made when it is first wanted.
pub(crate) type Analysis<const D: usize> = Option<Option<Newton<D>>>;

/// Sweeps for as long as that looks cheaper than factoring.
fn sweep_first<const D: usize>(progress: &mut Progress<D>, analysis: &mut Analysis<D>) {
    let (matrix, mut batch) = (progress.task.matrix, 10);
    let mut sweeps = Sweeps::new(Method::Nncg, [1.0; 2], progress.best.clone());
    sweeps.run(progress, 3);
    loop {
        let (before, count) = (progress.error, sweeps.count);
        if !sweeps.run(progress, batch) || progress.is_over() {
            return;
        }
        let decades = |from: f64, to: f64| libm::log10(from / to.max(1e-16 * from));
        let rate = decades(before, progress.error) / (sweeps.count - count) as f64;
        let needed = decades(progress.error, progress.limits.tolerance) / rate;
        if needed < 100.0 {
            continue;
        }
        let Some(newton) = analysis.get_or_insert_with(|| Newton::new(matrix)) else { continue };
        let cost = newton.cost(matrix);
        if needed > (USUAL_ITERATIONS * cost) as f64 && sweeps.count > cost {
            return;
        }
        batch = batch.max(cost / 2);
    }
}

/// Attempts of Newton's method, with `between` after each, which is told the cost of an iteration.
fn persist<const D: usize>(
    progress: &mut Progress<D>,
    newton: &mut Newton<D>,
    attempts: usize,
    mut between: impl FnMut(&mut Progress<D>, usize),
) {
    let (mut turn, mut fruitless) = (0, 0);
    while !progress.is_over() && fruitless < attempts {
        let before = progress.error;
        newton.attempt(progress, turn);
        between(progress, newton.cost(progress.task.matrix));
        (turn, fruitless) =
            (turn + 1, if progress.error < 0.9 * before { 0 } else { fruitless + 1 });
    }
}

pub(crate) fn newton<const D: usize>(progress: &mut Progress<D>, newton: &mut Newton<D>) {
    persist(progress, newton, FRUITLESS_ATTEMPTS, |_, _| {});
}

/// For the convex problems of a fixed point, which need not have a solution.
pub(crate) fn convex<const D: usize>(progress: &mut Progress<D>, analysis: &mut Analysis<D>) {
    let is_final = progress.method == Method::FixedPoint3;
    sweep_first(progress, analysis);
    if let Some(newton) = analysis.get_or_insert_with(|| Newton::new(progress.task.matrix)) {
        let attempts = if is_final { FRUITLESS_ATTEMPTS / 4 } else { 1 };
        persist(progress, newton, attempts, |_, _| {});
    }
}

/// `polygon` is given if Lemke's method would solve this very problem.
pub(crate) fn solve<const D: usize>(progress: &mut Progress<D>, polygon: Option<&Polygon>) {
    let size = polygon.map_or(0, |it| lemke::size(progress.task.blocks, D, it.corners.len()));
    let mut untried = polygon.filter(|_| size <= LCP_SIZES[1]);
    let mut pivot = |progress: &mut Progress<D>| {
        if let Some(polygon) = untried.take().filter(|_| !progress.is_over()) {
            lemke::pivot(progress, polygon);
        }
    };
    if D == 1 && size <= LCP_SIZES[0] {
        pivot(progress);
    }
    let mut analysis = None;
    sweep_first(progress, &mut analysis);
    if progress.is_over() {
        return;
    }
    let Some(newton) = analysis.get_or_insert_with(|| Newton::new(progress.task.matrix)) else {
        return;
    };
    persist(progress, newton, FRUITLESS_ATTEMPTS, |progress, cost| {
        Sweeps::new(Method::Nncg, [1.0; 2], progress.best.clone()).run(progress, 5 * cost);
        if progress.iterations * progress.task.matrix.tiles.len() * WORK_A_TILE > size.pow(3) {
            pivot(progress);
        }
    });
    pivot(progress);
}
