//! Projected Gauss-Seidel and Jacobi sweeps on the assembled matrix, with optional NNCG acceleration.

use crate::scaled::cones::{BlockLaw, Form, clamp, discs};
use crate::scaled::problem::{ScaledProblem, Values, dot};
use crate::scaled::progress::Progress;
use cairnsim_solve::Method;
use cairnsim_solve::Nncg;
use cairnsim_tuning::matrix as tuning;
use std::array::from_fn;

pub(crate) struct Sweeps<const D: usize> {
    method: Method,
    /// The over-relaxation factor, applied before the projection.
    omega: f64,
    /// The fraction of each update that is applied, after the projection.
    lambda: f64,
    r: Values<D>,
    /// The impulses after the sweep before the last.
    earlier: Values<D>,
    nncg: Nncg,
    beta: f64,
    pub count: usize,
}

/// The next impulse of block `index`, from its impulse `r` and its velocity `u`. A contact's normal impulse is updated
/// first, and then each group of friction rows that shares one limit (see [`discs`]). The relaxed model updates them
/// all at once, because its projection couples them.
#[inline(always)]
fn update<const D: usize>(
    problem: &ScaledProblem<D>,
    index: usize,
    (mut r, mut u): ([f64; D], [f64; D]),
    omega: f64,
) -> [f64; D] {
    let (block, w) = (&problem.blocks[index], problem.matrix.diagonal(index));
    let set = |r: &mut [f64; D], u: &mut [f64; D], row: usize, to: f64| {
        (0..D).for_each(|k| u[k] += w[row][k] * (to - r[row]));
        r[row] = to;
    };
    match block {
        BlockLaw::Rows(bounds) => {
            for row in 0..D {
                let to = clamp(r[row] - omega * u[row], bounds[row], 0.0);
                set(&mut r, &mut u, row, to);
            }
        }
        BlockLaw::Contact { .. } if problem.cones.form == Form::Relaxed => {
            // With Gershgorin's bound on the diagonal block's eigenvalues as the inverse step, each update lowers the
            // objective.
            let sums = w.iter().map(|column| column.iter().map(|entry| entry.abs()).sum());
            let step = omega / sums.fold(1.0, f64::max);
            r = problem.cones.project(block, from_fn(|k| r[k] - step * u[k]), 0.0);
        }
        BlockLaw::Contact { friction, shear_cohesion } => {
            let normal = (r[0] - omega * u[0]).max(0.0);
            set(&mut r, &mut u, 0, normal);
            for (disc, rows) in discs(D) {
                let z: [f64; D] = from_fn(|k| r[k] - omega * u[k]);
                // A cap on the slip is a speed, so it is multiplied by `ω` as the velocities are.
                let factor = if problem.cones.form == Form::Capped { omega } else { 1.0 };
                let limits = (factor * friction[disc], *shear_cohesion * f64::from(disc == 0));
                let t = problem.cones.friction(&z[rows.clone()], normal, limits, 0.0);
                rows.zip(t).for_each(|(row, to)| set(&mut r, &mut u, row, to));
            }
        }
    }
    r
}

impl<const D: usize> Sweeps<D> {
    pub fn new(method: Method, omega: f64, lambda: f64, r: Values<D>) -> Self {
        let (earlier, nncg) = (r.clone(), Nncg::new());
        Self { method, omega, lambda, r, earlier, nncg, beta: 0.0, count: 0 }
    }

    fn sweep(&mut self, problem: &ScaledProblem<D>) {
        let Self { r, earlier, omega, lambda, .. } = self;
        for (now, earlier) in r.as_flattened_mut().iter_mut().zip(earlier.as_flattened_mut()) {
            (*now, *earlier) = (*now + self.beta * (*now - *earlier), *now);
        }
        let is_backward = self.method == Method::Ssor && self.count % 2 == 1;
        let mut energy = 0.0;
        for k in 0..r.len() {
            let index = if is_backward { r.len() - 1 - k } else { k };
            let observed = if self.method == Method::Jacobi { &*earlier } else { &*r };
            let u = problem.matrix.add_row(problem.free[index], index, observed);
            let (old, new) = (r[index], update(problem, index, (r[index], u), *omega));
            let change: [f64; D] = from_fn(|k| *lambda * (new[k] - old[k]));
            r[index] = from_fn(|k| old[k] + change[k]);
            energy += dot(&change, &change);
        }
        self.count += 1;
        self.beta = if self.method == Method::Nncg { self.nncg.beta(energy) } else { 0.0 };
    }

    /// Makes about `count` more sweeps. Returns `false` if the solve ended, stalled or diverged before that.
    pub fn run(&mut self, progress: &mut Progress<D>, count: usize) -> bool {
        let end = self.count.saturating_add(count);
        progress.method = self.method;
        while self.count < end {
            if progress.is_over() || progress.has_stalled(tuning::STALLED_ITERATIONS) {
                return false;
            }
            let stride = if progress.history.is_some() { 1 } else { 1 + self.count / 2 };
            let left = progress.limits.iterations - progress.iterations;
            for _ in 0..stride.min(tuning::SWEEPS_PER_MEASUREMENT).min(left) {
                self.sweep(&progress.problem);
                progress.iterations += 1;
            }
            if !progress.offer(&self.r).is_finite() {
                return false;
            }
        }
        true
    }
}
