//! Accelerated projected gradient descent on `½ rᵀ W r + qᵀ r` over the cones (Nesterov, 1983), with the
//! restarts of O'Donoghue and Candès (2015).

use crate::scaled::problem::{dot, plus};
use crate::scaled::progress::Progress;
use cairnsim_solve::Method;

const STRIDE: usize = 5;
const PATIENCE: usize = 20_000;

pub(crate) fn descend<const D: usize>(progress: &mut Progress<D>) {
    progress.method = Method::Apgd;
    let task = progress.task;
    // Each point is kept with its velocities, which are linear in it.
    let mut now = [progress.best.clone(), task.velocities(&progress.best)];
    let (mut ahead, mut lipschitz, mut theta) = (now.clone(), 1.0, 1.0_f64);
    while !progress.is_over() && !progress.has_stalled(PATIENCE) && lipschitz < 1e30 {
        let r = task.project(&plus(&ahead[0], &ahead[1], -1.0 / lipschitz), 0.0);
        let next = [r.clone(), task.velocities(&r)];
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
        (now, theta, lipschitz) = (next, later, f64::max(0.98 * lipschitz, 1.0));
        if progress.iterations.is_multiple_of(STRIDE) || progress.history.is_some() {
            progress.offer(&r);
        }
    }
    progress.offer(&now[0]);
}
