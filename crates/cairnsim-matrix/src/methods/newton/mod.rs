//! A smoothing, proximal Newton method for `F(r) = r − P(r − u) = 0`.
//!
//! The corners of `P` are rounded by `ε`, which is lowered whenever `|F|` has fallen to its size, so the
//! iterates follow a path much like that of an interior-point method. Each step also treats `W` as `W + σ 1`
//! about the present point, which is what makes a singular `W` harmless, and `σ` falls with `ε`.
//!
//! With much friction the path can fold back. A step that then gains nothing is taken all the same, and `ε`
//! is raised, which shakes the iterate loose.

mod factor;

use crate::scaled::block_matrix::Tiles;
use crate::scaled::dual::Sloped;
use crate::scaled::problem::{Task, Values, norm, plus};
use crate::scaled::progress::Progress;
use cairnsim_solve::Method;
use factor::{Factor, product};
use std::array::from_fn;

/// `ε` is lowered by this factor once `|F|` is within so many times of it.
const DESCENT: f64 = 0.2;
const NEAR: f64 = 2.0;
/// Below this `σ`, rounding would swamp the pivots of a singular `W`.
const LEAST_SIGMA: f64 = 1e-11;
/// An attempt ends after this many steps that gain little. Each later one has a few more.
const PATIENCE: usize = 20;
/// The best answer so far may be a dead end. So later attempts start with so many times the `ε` that suits it.
const SHAKES: [f64; 5] = [1e3, 10.0, 1e5, 1e2, 1e4];
/// A step may leave `|F|` as high as it was in any of this many before.
const MEMORY: usize = 5;

/// How bold an attempt is. No one choice gets past every fold, so attempts take turns with these.
#[derive(Clone, Copy)]
struct Temper {
    /// `σ = damping × (ε / the size of the problem)^power`.
    damping: f64,
    power: f64,
    /// The least share of a step that is taken.
    shortest: f64,
    /// What a step that gains nothing multiplies `ε` by.
    retreat: f64,
}

const TEMPERS: [Temper; 4] = [
    Temper { damping: 1.0, power: 1.0, shortest: 0.1, retreat: 2.0 },
    Temper { damping: 1.0, power: 0.5, shortest: 1.0, retreat: 1.0 },
    Temper { damping: 10.0, power: 1.0, shortest: 0.1, retreat: 2.0 },
    Temper { damping: 1.0, power: 0.7, shortest: 0.5, retreat: 1.0 },
];

pub(crate) struct Newton<const D: usize> {
    factor: Factor<D>,
}

fn rms<const D: usize>(values: &[[f64; D]]) -> f64 {
    norm(values) / (values.len() as f64).sqrt()
}

impl<const D: usize> Newton<D> {
    /// `None` if its factor would take too much memory.
    pub fn new(matrix: &Tiles<D>) -> Option<Self> {
        Some(Self { factor: Factor::analyse(matrix)? })
    }

    /// About how many sweeps take as long as one of its iterations.
    pub fn cost(&self, matrix: &Tiles<D>) -> usize {
        12 + self.factor.work * D / (matrix.tiles.len() + 4 * matrix.blocks())
    }

    /// The step from `r`, which has the `faults` `F`, by the Jacobian `1 − P′ + P′ (W + σ)`.
    fn direction(
        &mut self,
        task: &Task<D>,
        [r, u]: [&[[f64; D]]; 2],
        mut faults: Values<D>,
        [smoothing, sigma]: [f64; 2],
    ) -> Values<D> {
        let rows = task.blocks.iter().enumerate().flat_map(|(index, block)| {
            let z = Sloped::variables(from_fn(|k| r[index][k] - u[index][k]));
            let projected = task.cones.project::<_, D>(block, z, smoothing);
            let slopes = from_fn(|j| from_fn(|i| projected[i].slopes[j]));
            task.matrix.tiles[task.matrix.row(index)].iter().enumerate().map(move |(k, w)| {
                let tile = product(&slopes, w);
                let own = |j: usize, i: usize| f64::from(i == j) + (sigma - 1.0) * slopes[j][i];
                if k == 0 { from_fn(|j| from_fn(|i| tile[j][i] + own(j, i))) } else { tile }
            })
        });
        self.factor.compute(rows);
        self.factor.solve(&mut faults);
        faults
    }

    /// Goes on from the best answer, for as long as that gains anything. `turn` counts earlier attempts.
    pub fn attempt(&mut self, progress: &mut Progress<D>, turn: usize) {
        progress.method = Method::Newton;
        let (task, temper) = (progress.task, TEMPERS[turn % TEMPERS.len()]);
        let size = rms(&task.faults(&task.zeros(), task.free, 0.0)).max(1e-3 * rms(&progress.best));
        let mut r = progress.best.clone();
        let mut u = task.velocities(&r);
        let shake = turn.checked_sub(1).map_or(1.0, |turn| SHAKES[turn % SHAKES.len()]);
        let mut smoothing = shake * rms(&task.faults(&r, &u, 0.0));
        let least = 1e-17 * size + 1e-150;
        let (mut recent, mut record, mut idle) = (Vec::new(), f64::INFINITY, 0);
        let mut caution = 1.0_f64;
        while !progress.is_over() && idle < PATIENCE + 5 * turn.min(20) {
            smoothing = smoothing.min(size).max(least);
            let mut faults = task.faults(&r, &u, smoothing);
            while rms(&faults) < NEAR * smoothing && smoothing > least {
                smoothing *= DESCENT;
                faults = task.faults(&r, &u, smoothing);
                recent.clear();
            }
            recent.insert(0, rms(&faults));
            recent.truncate(MEMORY);
            let bar = recent.iter().copied().fold(0.0, f64::max);
            let sigma = (caution * temper.damping * (smoothing / size).powf(temper.power))
                .clamp(LEAST_SIGMA, 1.0);
            let back = self.direction(&task, [&r, &u], faults, [smoothing, sigma]);
            let response = plus(&task.velocities(&back), task.free, -1.0);
            let damped = plus(&response, &back, sigma);
            let mut share = 1.0;
            let fault_at = |share: f64| {
                rms(&task.faults(&plus(&r, &back, -share), &plus(&u, &damped, -share), smoothing))
            };
            while share > temper.shortest && fault_at(share) > (1.0 - 1e-4 * share) * bar {
                share /= 2.0;
            }
            let is_damped_solved = share == 1.0 && fault_at(share) < 0.1 * recent[0];
            r = plus(&r, &back, -share);
            u = task.velocities(&r);
            if share < 0.2 {
                (smoothing, caution) = (smoothing * temper.retreat, f64::min(10.0 * caution, 1.0));
            } else if is_damped_solved && rms(&task.faults(&r, &u, smoothing)) > 0.7 * recent[0] {
                // Only `σ` held the step back, as under a body far heavier than its support.
                caution *= 0.1;
            }
            progress.iterations += 1;
            let error = progress.offer(&task.admissible(&r));
            if !error.is_finite() {
                return;
            }
            (record, idle) = if error < 0.7 * record { (error, 0) } else { (record, idle + 1) };
        }
    }
}
