//! Projected Gauss-Seidel and Jacobi sweeps.

use crate::scaled::cones::{Block, Form, clamp, discs};
use crate::scaled::problem::{Task, Values, dot};
use crate::scaled::progress::Progress;
use cairnsim_solve::Method;
use cairnsim_solve::Nncg;
use std::array::from_fn;

/// Measuring the error costs more than a sweep, so it is done at most this many sweeps apart.
const LONGEST_STRIDE: usize = 10;
const PATIENCE: usize = 20_000;

pub(crate) struct Sweeps<const D: usize> {
    method: Method,
    /// Over-relaxation, and the share of each update that is taken.
    factors: [f64; 2],
    r: Values<D>,
    /// What the sweep before the last gave.
    earlier: Values<D>,
    momentum: Nncg,
    beta: f64,
    pub count: usize,
}

/// A block's next impulse. Its parts are updated one after another, except in the relaxed cone, which ties
/// them together.
#[inline(always)]
fn update<const D: usize>(
    task: &Task<D>,
    index: usize,
    (mut r, mut u): ([f64; D], [f64; D]),
    omega: f64,
) -> [f64; D] {
    let (block, w) = (&task.blocks[index], task.matrix.diagonal(index));
    let set = |r: &mut [f64; D], u: &mut [f64; D], row: usize, to: f64| {
        (0..D).for_each(|k| u[k] += w[row][k] * (to - r[row]));
        r[row] = to;
    };
    match block {
        Block::Rows(bounds) => {
            for row in 0..D {
                let to = clamp(r[row] - omega * u[row], bounds[row], 0.0);
                set(&mut r, &mut u, row, to);
            }
        }
        Block::Contact { .. } if task.cones.form == Form::Relaxed => {
            // Gershgorin's bound on the tile's eigenvalues makes each update a descent.
            let sums = w.iter().map(|column| column.iter().map(|entry| entry.abs()).sum());
            let step = omega / sums.fold(1.0, f64::max);
            r = task.cones.project(block, from_fn(|k| r[k] - step * u[k]), 0.0);
        }
        Block::Contact { friction, shear_cohesion } => {
            let normal = (r[0] - omega * u[0]).max(0.0);
            set(&mut r, &mut u, 0, normal);
            for (disc, rows) in discs(D) {
                let z: [f64; D] = from_fn(|k| r[k] - omega * u[k]);
                // A cap is a speed, so it takes the factor that the velocities take.
                let factor = if task.cones.form == Form::Capped { omega } else { 1.0 };
                let limits = (factor * friction[disc], *shear_cohesion * f64::from(disc == 0));
                let t = task.cones.friction(&z[rows.clone()], normal, limits, 0.0);
                rows.zip(t).for_each(|(row, to)| set(&mut r, &mut u, row, to));
            }
        }
    }
    r
}

impl<const D: usize> Sweeps<D> {
    pub fn new(method: Method, factors: [f64; 2], r: Values<D>) -> Self {
        let (earlier, momentum) = (r.clone(), Nncg::new());
        Self { method, factors, r, earlier, momentum, beta: 0.0, count: 0 }
    }

    fn sweep(&mut self, task: &Task<D>) {
        let Self { r, earlier, factors: [omega, lambda], .. } = self;
        for (now, earlier) in r.as_flattened_mut().iter_mut().zip(earlier.as_flattened_mut()) {
            (*now, *earlier) = (*now + self.beta * (*now - *earlier), *now);
        }
        let is_backward = self.method == Method::Ssor && self.count % 2 == 1;
        let mut energy = 0.0;
        for k in 0..r.len() {
            let index = if is_backward { r.len() - 1 - k } else { k };
            let seen = if self.method == Method::Jacobi { &*earlier } else { &*r };
            let u = task.matrix.add_row(task.free[index], index, seen);
            let (old, new) = (r[index], update(task, index, (r[index], u), *omega));
            let change: [f64; D] = from_fn(|k| *lambda * (new[k] - old[k]));
            r[index] = from_fn(|k| old[k] + change[k]);
            energy += dot(&change, &change);
        }
        self.count += 1;
        self.beta = if self.method == Method::Nncg { self.momentum.beta(energy) } else { 0.0 };
    }

    /// Makes about so many more sweeps, unless the solve is over before. Returns whether to go on.
    pub fn run(&mut self, progress: &mut Progress<D>, count: usize) -> bool {
        let end = self.count.saturating_add(count);
        progress.method = self.method;
        while self.count < end {
            if progress.is_over() || progress.has_stalled(PATIENCE) {
                return false;
            }
            let stride = if progress.history.is_some() { 1 } else { 1 + self.count / 2 };
            let left = progress.limits.iterations - progress.iterations;
            for _ in 0..stride.min(LONGEST_STRIDE).min(left) {
                self.sweep(&progress.task);
                progress.iterations += 1;
            }
            if !progress.offer(&self.r).is_finite() {
                return false;
            }
        }
        true
    }
}
