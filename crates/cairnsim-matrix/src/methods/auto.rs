//! The automatic choice among the methods, by the size of the problem and by each method's convergence on it.
//!
//! The choices rest on counts of work and never on the clock, so that results repeat.

use super::lemke;
use super::newton::Newton;
use super::sweeps::Sweeps;
use crate::scaled::cones::Polygon;
use crate::scaled::progress::Progress;
use cairnsim_solve::Method;
use cairnsim_tuning::matrix as tuning;

/// Newton's symbolic factorisation, made when it is first needed. The inner `None` means that the factor would not fit
/// in memory.
pub(crate) type Analysis<const D: usize> = Option<Option<Newton<D>>>;

/// Makes NNCG sweeps for as long as their rate of convergence predicts less work than Newton's method.
fn sweep_first<const D: usize>(progress: &mut Progress<D>, analysis: &mut Analysis<D>) {
    let (matrix, mut batch) = (progress.problem.matrix, tuning::AUTO_BATCH);
    let mut sweeps = Sweeps::new(Method::Nncg, 1.0, 1.0, progress.best.clone());
    sweeps.run(progress, tuning::AUTO_FIRST_SWEEPS);
    loop {
        let (before, count) = (progress.error, sweeps.count);
        if !sweeps.run(progress, batch) || progress.is_over() {
            return;
        }
        let decades = |from: f64, to: f64| libm::log10(from / to.max(1e-16 * from));
        let rate = decades(before, progress.error) / (sweeps.count - count) as f64;
        let needed = decades(progress.error, progress.limits.tolerance) / rate;
        if needed < tuning::AUTO_FEW_SWEEPS {
            continue;
        }
        let Some(newton) = analysis.get_or_insert_with(|| Newton::new(matrix)) else { continue };
        let cost = newton.cost(matrix);
        if needed > (tuning::NEWTON_EXPECTED_ITERATIONS * cost) as f64 && sweeps.count > cost {
            return;
        }
        batch = batch.max(cost / 2);
    }
}

/// Repeats attempts of Newton's method, until the solve is over or so many `attempts` in a row make no progress. It
/// calls `between` after each, with the cost of one Newton iteration in sweeps.
fn repeat_newton<const D: usize>(
    progress: &mut Progress<D>,
    newton: &mut Newton<D>,
    attempts: usize,
    mut between: impl FnMut(&mut Progress<D>, usize),
) {
    let (mut turn, mut failed) = (0, 0);
    while !progress.is_over() && failed < attempts {
        let before = progress.error;
        newton.attempt(progress, turn);
        between(progress, newton.cost(progress.problem.matrix));
        (turn, failed) =
            (turn + 1, if progress.error < tuning::PROGRESS * before { 0 } else { failed + 1 });
    }
}

pub(crate) fn newton<const D: usize>(progress: &mut Progress<D>, newton: &mut Newton<D>) {
    repeat_newton(progress, newton, tuning::NEWTON_FAILED_ATTEMPTS, |_, _| {});
}

/// Solves one convex subproblem of a fixed-point iteration. It makes few attempts, because such a problem need not have
/// a solution.
pub(crate) fn convex<const D: usize>(progress: &mut Progress<D>, analysis: &mut Analysis<D>) {
    let is_final = progress.method == Method::FixedPoint3;
    sweep_first(progress, analysis);
    if let Some(newton) = analysis.get_or_insert_with(|| Newton::new(progress.problem.matrix)) {
        let attempts = if is_final { tuning::NEWTON_CONVEX_ATTEMPTS } else { 1 };
        repeat_newton(progress, newton, attempts, |_, _| {});
    }
}

/// Solves by sweeps, then Newton's method, and Lemke's method where that applies. `polygon` is given only if the
/// problem is exactly a linear complementarity problem (LCP), as Lemke's method needs.
pub(crate) fn solve<const D: usize>(progress: &mut Progress<D>, polygon: Option<&Polygon>) {
    let size = polygon.map_or(0, |it| lemke::size(progress.problem.blocks, D, it.corners.len()));
    let mut untried = polygon.filter(|_| size <= tuning::LEMKE_FALLBACK_SIZE);
    let mut pivot = |progress: &mut Progress<D>| {
        if let Some(polygon) = untried.take().filter(|_| !progress.is_over()) {
            lemke::pivot(progress, polygon);
        }
    };
    if D == 1 && size <= tuning::LEMKE_FIRST_SIZE {
        pivot(progress);
    }
    let mut analysis = None;
    sweep_first(progress, &mut analysis);
    if progress.is_over() {
        return;
    }
    let Some(newton) = analysis.get_or_insert_with(|| Newton::new(progress.problem.matrix)) else {
        return;
    };
    repeat_newton(progress, newton, tuning::NEWTON_FAILED_ATTEMPTS, |progress, cost| {
        Sweeps::new(Method::Nncg, 1.0, 1.0, progress.best.clone())
            .run(progress, tuning::AUTO_SWEEPS_BETWEEN * cost);
        if progress.iterations * progress.problem.matrix.dense_blocks.len() * tuning::WORK_PER_BLOCK
            > size.pow(3)
        {
            pivot(progress);
        }
    });
    pivot(progress);
}
