//! A smoothing, proximal Newton method for `F(r) = r − P(r − u) = 0`.
//!
//! Newton's method on the unsmoothed equation stalls where contacts are redundant. So the corners of `P` are rounded by
//! `ε`, which is lowered whenever `|F|` has fallen to its size, and the iterates follow a path much like that of an
//! interior-point method. That takes 5 to 20 steps on most FCLIB problems, whatever their size. Each step also replaces
//! `W` by `W + σ 1` about the present iterate, which regularises a singular `W`, and `σ` falls with `ε`.
//!
//! With much friction the path can fold back. A step that then makes no progress is taken all the same, and `ε` is
//! raised, which moves the iterate off the fold.

mod factor;

use crate::scaled::block_matrix::BlockMatrix;
use crate::scaled::dual::Dual;
use crate::scaled::problem::{ScaledProblem, Values, norm, plus};
use crate::scaled::progress::Progress;
use cairnsim_solve::Method;
use cairnsim_tuning::matrix as tuning;
use factor::{Factor, product};
use std::array::from_fn;

pub(crate) struct Newton<const D: usize> {
    factor: Factor<D>,
}

/// The root mean square of the blocks' norms.
fn rms<const D: usize>(values: &[[f64; D]]) -> f64 {
    norm(values) / (values.len() as f64).sqrt()
}

impl<const D: usize> Newton<D> {
    /// Analyses the sparsity of `matrix`. It is `None` if the factor would take too much memory.
    pub fn new(matrix: &BlockMatrix<D>) -> Option<Self> {
        Some(Self { factor: Factor::analyse(matrix)? })
    }

    /// The estimated cost of one Newton iteration, in sweeps.
    pub fn cost(&self, matrix: &BlockMatrix<D>) -> usize {
        tuning::NEWTON_OVERHEAD
            + self.factor.pattern.work * D / (matrix.dense_blocks.len() + 4 * matrix.blocks())
    }

    /// Solves `(1 − P′ + P′ (W + σ)) d = F` for `d`, the negative of the Newton step from `r`. `residuals` is `F`.
    fn direction(
        &mut self,
        problem: &ScaledProblem<D>,
        [r, u]: [&[[f64; D]]; 2],
        mut residuals: Values<D>,
        [smoothing, sigma]: [f64; 2],
    ) -> Values<D> {
        let rows = problem.blocks.iter().enumerate().flat_map(|(index, block)| {
            let z = Dual::variables(from_fn(|k| r[index][k] - u[index][k]));
            let projected = problem.cones.project::<_, D>(block, z, smoothing);
            let slopes = from_fn(|j| from_fn(|i| projected[i].slopes[j]));
            problem.matrix.dense_blocks[problem.matrix.row(index)].iter().enumerate().map(
                move |(k, w)| {
                    let dense_block = product(&slopes, w);
                    let own = |j: usize, i: usize| f64::from(i == j) + (sigma - 1.0) * slopes[j][i];
                    if k == 0 {
                        from_fn(|j| from_fn(|i| dense_block[j][i] + own(j, i)))
                    } else {
                        dense_block
                    }
                },
            )
        });
        self.factor.compute(rows);
        self.factor.solve(&mut residuals);
        residuals
    }

    /// Iterates from the best iterate so far, until the error stops falling. `attempt` is the number of earlier
    /// attempts, and chooses this one's strategy.
    pub fn attempt(&mut self, progress: &mut Progress<D>, attempt: usize) {
        progress.method = Method::Newton;
        let (problem, strategy) = (
            progress.problem,
            tuning::NEWTON_STRATEGIES[attempt % tuning::NEWTON_STRATEGIES.len()],
        );
        let size = rms(&problem.residuals(&problem.zeros(), problem.free, 0.0))
            .max(1e-3 * rms(&progress.best));
        let mut r = progress.best.clone();
        let mut u = problem.velocities(&r);
        let restart_factor = attempt.checked_sub(1).map_or(1.0, |attempt| {
            tuning::NEWTON_RESTART_SMOOTHING[attempt % tuning::NEWTON_RESTART_SMOOTHING.len()]
        });
        let mut smoothing = restart_factor * rms(&problem.residuals(&r, &u, 0.0));
        let least = 1e-17 * size + 1e-150;
        let (mut recent, mut least_error, mut stalled_steps) = (Vec::new(), f64::INFINITY, 0);
        let mut sigma_factor = 1.0_f64;
        while !progress.is_over()
            && stalled_steps
                < tuning::NEWTON_STALLED_STEPS
                    + tuning::NEWTON_EXTRA_STEPS * attempt.min(tuning::NEWTON_EXTRA_ATTEMPTS)
        {
            smoothing = smoothing.min(size).max(least);
            let mut residuals = problem.residuals(&r, &u, smoothing);
            while rms(&residuals) < tuning::NEWTON_PATH_WIDTH * smoothing && smoothing > least {
                smoothing *= tuning::NEWTON_SMOOTHING_DECAY;
                residuals = problem.residuals(&r, &u, smoothing);
                recent.clear();
            }
            recent.insert(0, rms(&residuals));
            recent.truncate(tuning::NEWTON_LINE_SEARCH_MEMORY);
            let reference = recent.iter().copied().fold(0.0, f64::max);
            let sigma =
                (sigma_factor * strategy.regularisation * (smoothing / size).powf(strategy.power))
                    .clamp(tuning::NEWTON_LEAST_REGULARISATION, 1.0);
            let direction = self.direction(&problem, [&r, &u], residuals, [smoothing, sigma]);
            let response = plus(&problem.velocities(&direction), problem.free, -1.0);
            let damped = plus(&response, &direction, sigma);
            let mut step_length = 1.0;
            let residual_at = |step_length: f64| {
                rms(&problem.residuals(
                    &plus(&r, &direction, -step_length),
                    &plus(&u, &damped, -step_length),
                    smoothing,
                ))
            };
            while step_length > strategy.shortest_step
                && residual_at(step_length)
                    > (1.0 - tuning::NEWTON_SUFFICIENT_DECREASE * step_length) * reference
            {
                step_length /= 2.0;
            }
            let is_damped_solved = step_length == 1.0
                && residual_at(step_length) < tuning::NEWTON_REGULARISED_DECREASE * recent[0];
            r = plus(&r, &direction, -step_length);
            u = problem.velocities(&r);
            if step_length < tuning::NEWTON_SHORT_STEP {
                (smoothing, sigma_factor) = (
                    smoothing * strategy.smoothing_growth,
                    f64::min(tuning::NEWTON_REGULARISATION_RISE * sigma_factor, 1.0),
                );
            } else if is_damped_solved
                && rms(&problem.residuals(&r, &u, smoothing)) > tuning::NEWTON_PROGRESS * recent[0]
            {
                // The regularised problem was solved and the true one was not, so `σ` is too large. That happens under
                // a body far heavier than its support.
                sigma_factor *= tuning::NEWTON_REGULARISATION_FALL;
            }
            progress.iterations += 1;
            let error = progress.offer(&problem.admissible(&r));
            if !error.is_finite() {
                return;
            }
            (least_error, stalled_steps) = if error < tuning::NEWTON_PROGRESS * least_error {
                (error, 0)
            } else {
                (least_error, stalled_steps + 1)
            };
        }
    }
}
