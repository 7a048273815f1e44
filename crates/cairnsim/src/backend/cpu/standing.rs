//! The solve of a structure that stands: bodies that lie face to face, and are at rest.
//!
//! Sweeps converge slowly on the bending of a tall stack, and the velocity that they leave makes it sway. But once it
//! is solved, the warm start keeps it solved. So where little motion is left, the sweeps go on in `f64` for as long as
//! they keep reducing that motion, which shows that it is their own error.

use super::solve::Task;
use crate::base::error::Result;
use crate::bodies::Bodies;
use cairnsim_gpu::Stage;
use cairnsim_solve::{Options, Outcome, Problem};
use cairnsim_tuning::standing as tuning;
use serde::{Deserialize, Serialize};

/// What the solves of a structure remember.
#[derive(Clone, Default, Serialize, Deserialize)]
pub(super) struct Standing {
    /// Whether a structure was solved to the end, and is still at rest. Its solves are then in `f64`.
    pub is_solved: bool,
    /// The number of coming solves that will make no attempt, because one has failed.
    pause: usize,
}

/// The median over the bodies of the speed that a solve leaves, over the change of velocity that it made.
fn motion_left(bodies: &Bodies, problem: &Problem) -> f64 {
    let mut ratios = bodies.map_dynamic(|slot| {
        let [change, _] = problem.velocity_change(slot);
        (bodies.now[slot].velocity + change).length() / change.length()
    });
    ratios.retain(|ratio| ratio.is_finite());
    let middle = ratios.len() / 2;
    if middle == 0 { 1.0 } else { *ratios.select_nth_unstable_by(middle, f64::total_cmp).1 }
}

impl Standing {
    /// Whether the `bodies` of a problem of faces that has been `swept` are nearly at rest, but not quite.
    pub fn is_due(&mut self, bodies: &Bodies, problem: &Problem, swept: Outcome) -> bool {
        self.pause = self.pause.saturating_sub(1);
        let left = motion_left(bodies, problem);
        self.is_solved &= left < tuning::MAX_MOTION;
        self.pause == 0
            && swept.residual > tuning::TOLERANCE
            && (tuning::MIN_MOTION..tuning::MAX_MOTION).contains(&left)
    }

    /// Notes whether an attempt `is_solved`. It took so many times the sweeps of an ordinary solve.
    pub fn record(&mut self, is_solved: bool, cost: usize) {
        *self = Self { is_solved, pause: if is_solved { 0 } else { tuning::PAUSE * cost } };
    }
}

/// Sweeps in rounds that double in length, until the problem is solved or the motion of the `bodies` stops falling with
/// the residual.
pub(super) fn sweep(task: &mut Task, bodies: &Bodies) -> Result<Outcome> {
    let options = task.solver.options(task.problem.constraints());
    let (mut sweeps, mut before, mut round) = (0, [f64::INFINITY, 1.0], 0);
    loop {
        let max_sweeps = tuning::FIRST_SWEEPS << round;
        let options = Options { max_sweeps, tolerance: tuning::TOLERANCE, ..options };
        let outcome = task.offload.solve(task.problem, &options, Stage::Solve)?;
        let left = motion_left(bodies, task.problem);
        let required = tuning::PROGRESS.min(tuning::LAG * outcome.residual / before[1]) * before[0];
        (sweeps, before, round) = (sweeps + outcome.sweeps, [left, outcome.residual], round + 1);
        if outcome.residual <= tuning::TOLERANCE || left > required || round == tuning::MAX_ROUNDS {
            return Ok(Outcome { sweeps, ..outcome });
        }
    }
}
