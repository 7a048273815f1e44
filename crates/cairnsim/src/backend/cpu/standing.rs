//! The solve of a structure that stands: bodies that lie face to face, and are at rest.
//!
//! Sweeps converge slowly on the bending of a tall stack, and the velocity that they leave makes it sway. But once it
//! is solved, the warm start keeps it solved. So where little motion is left, the sweeps go on in `f64` for as long as
//! they keep reducing that motion, which shows that it is their own error.

use super::solve::Task;
use crate::base::error::Result;
use crate::base::time::tune;
use crate::bodies::Bodies;
use cairnsim_gpu::Stage;
use cairnsim_solve::{Options, Outcome, Precision, Problem};
use cairnsim_tuning::budget::{MIN_COUNTED_CONSTRAINTS, SECONDARY_TOLERANCE};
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
    /// Goes on with a problem of faces that has been `swept`, if its `bodies` are nearly at rest. `rebuild` must build
    /// the problem again.
    pub fn solve(
        &mut self,
        task: &mut Task,
        (bodies, swept): (&Bodies, Outcome),
        rebuild: impl FnOnce(&mut Problem) -> Result<()>,
    ) -> Result<Outcome> {
        self.pause = self.pause.saturating_sub(1);
        let is_due = self.pause == 0 && swept.residual > SECONDARY_TOLERANCE;
        let is_at_rest = (is_due || self.is_solved)
            && motion_left(bodies, task.problem) < tune("MM", tuning::MAX_MOTION);
        self.is_solved &= is_at_rest;
        if !(is_due && is_at_rest) {
            return Ok(swept);
        }
        if task.problem.precision() != Precision::Double {
            *task.problem = Problem::new(Precision::Double);
            rebuild(task.problem)?;
        }
        let constraints = task.problem.constraints();
        let first = tuning::FIRST_SWEEPS
            .max(tuning::FIRST_UPDATES / constraints.max(MIN_COUNTED_CONSTRAINTS));
        let (mut outcome, mut left) = (swept, f64::INFINITY);
        for round in 0..tuning::MAX_ROUNDS {
            let options = Options {
                max_sweeps: first << round,
                tolerance: tune("STOL", tuning::TOLERANCE),
                ..task.solver.options(constraints)
            };
            let more = task.offload.solve(task.problem, &options, Stage::Solve)?;
            outcome = Outcome { sweeps: outcome.sweeps + more.sweeps, ..more };
            self.is_solved = more.residual <= options.tolerance;
            let before = std::mem::replace(&mut left, motion_left(bodies, task.problem));
            if tune("DEBUG", 0.0) > 0.0 {
                eprintln!("standing {more:?} {left:e}");
            }
            if self.is_solved || left > tune("SP", tuning::PROGRESS) * before {
                break;
            }
        }
        if !self.is_solved {
            self.pause = tuning::PAUSE * outcome.sweeps / swept.sweeps.max(1);
        }
        Ok(outcome)
    }
}
