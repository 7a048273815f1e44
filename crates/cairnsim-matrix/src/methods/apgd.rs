//! Accelerated projected gradient descent on `½ rᵀ W r + qᵀ r` over the cones (Nesterov, 1983), with the
//! restarts of O'Donoghue and Candès (2015).

use crate::scaled::problem::{dot, plus};
use crate::scaled::progress::Progress;
use cairnsim_solve::Method;
use cairnsim_tuning::matrix as tuning;

/// Iterates from the best iterate so far. The step is `1 / lipschitz`, which is found by backtracking.
pub(crate) fn descend<const D: usize>(progress: &mut Progress<D>) {
    progress.method = Method::Apgd;
    let problem = progress.problem;
    // Each iterate is kept as `[r, u]`. The velocities `u` are affine in `r`, so extrapolating both saves a product
    // with `W`.
    let mut now = [progress.best.clone(), problem.velocities(&progress.best)];
    let (mut ahead, mut lipschitz, mut theta) = (now.clone(), 1.0, 1.0_f64);
    while !progress.is_over()
        && !progress.has_stalled(tuning::STALLED_ITERATIONS)
        && lipschitz < 1e30
    {
        let r = problem.project(&plus(&ahead[0], &ahead[1], -1.0 / lipschitz), 0.0);
        let next = [r.clone(), problem.velocities(&r)];
        let [step, gain] = [0, 1].map(|k| plus(&next[k], &ahead[k], -1.0));
        let (step, gain) = (step.as_flattened(), gain.as_flattened());
        progress.iterations += 1;
        if dot(step, gain) > lipschitz * dot(step, step) {
            lipschitz *= 2.0;
            continue;
        }
        let moves = [0, 1].map(|k| plus(&next[k], &now[k], -1.0));
        if dot(step, moves[0].as_flattened()) < 0.0 {
            theta = 1.0;
        }
        let later = 0.5 * (1.0 + (1.0 + 4.0 * theta * theta).sqrt());
        ahead = [0, 1].map(|k| plus(&next[k], &moves[k], (theta - 1.0) / later));
        (now, theta, lipschitz) =
            (next, later, f64::max(tuning::APGD_LIPSCHITZ_DECAY * lipschitz, 1.0));
        if progress.iterations.is_multiple_of(tuning::APGD_ITERATIONS_PER_MEASUREMENT)
            || progress.history.is_some()
        {
            progress.offer(&r);
        }
    }
    progress.offer(&now[0]);
}
