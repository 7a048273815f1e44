//! How a substep is solved: by sweeps, in `f64` under a heavy load, or by Newton's method where they fail.

use super::Cpu;
use crate::base::error::Result;
use crate::base::time::Kick;
use crate::model::method::{Friction, Method};
use crate::state::State;
use cairnsim_solve::{self as solve, Options, Outcome, Precision};

/// A factor of more constraints than this costs more than thousands of sweeps.
const MAX_FACTORED: usize = 400;
/// Factors times constraints, in one solve.
const FACTORED_WORK: usize = 24_000;
/// Below this, a solve that misses does so for some other reason.
const LEAST_MASS_RATIO: f64 = 100.0;
/// Above this burden, what a sweep adds to an impulse is lost in rounding it to `f32`, and the load creeps.
const MAX_BURDEN: f64 = 1000.0;
/// Newton's answer is taken only at this residual. A pinched body has none, and the nearest thing to one has
/// impulses that grow without bound. As the next first guess, those would blow the scene apart.
const SOLVED: f64 = 1e-6;
/// Enough to see whether the burden is still there.
const TRIAL_SWEEPS: usize = 4;

impl Cpu {
    /// A GPU has no `f64`.
    pub(super) fn precision(&self, state: &State) -> Precision {
        let is_heavy = self.efforts[0].burden > MAX_BURDEN && !self.offload.lends();
        if is_heavy { Precision::Double } else { state.solver.sweep_precision() }
    }

    pub(super) fn sweep(&mut self, state: &State, round: usize, at_most: usize) -> Result<Outcome> {
        let effort = &mut self.efforts[round];
        let options =
            effort.grant(&state.solver, self.problem.constraints(), self.history.coupling);
        let options = Options { max_sweeps: options.max_sweeps.min(at_most), ..options };
        let outcome = self.offload.solve(&mut self.problem, &options)?;
        effort.spend(outcome, self.problem.mass_ratio());
        Ok(outcome)
    }

    /// It aims at full accuracy, because the next substep starts from its answer.
    fn factor(&mut self, state: &State) -> Result<Outcome> {
        let constraints = self.problem.constraints();
        let usual = state.solver.options(constraints);
        let (method, max_sweeps) = (solve::Method::Newton, FACTORED_WORK / constraints.max(50));
        self.offload
            .solve(&mut self.problem, &Options { method, max_sweeps, spare_sweeps: 1, ..usual })
    }

    /// The first solve of a substep, and whether its answer is Newton's.
    pub(super) fn solve_motion(&mut self, state: &State, kick: Kick) -> Result<(Outcome, bool)> {
        let solver = &state.solver;
        let may_factor = solver.method == Method::Auto
            && solver.friction != Friction::Polyhedral
            && solver.max_iterations.is_none()
            && self.problem.constraints() <= MAX_FACTORED
            && self.problem.mass_ratio() > LEAST_MASS_RATIO
            && self.efforts[0].newton.is_due();
        let is_trial = may_factor && self.efforts[0].burden > MAX_BURDEN;
        let swept = self.sweep(state, 0, if is_trial { TRIAL_SWEEPS } else { usize::MAX })?;
        let is_enough =
            swept.residual <= solver.target_residual() && self.efforts[0].burden <= MAX_BURDEN;
        if !may_factor || is_enough {
            return Ok((swept, false));
        }
        let fallback = self.problem.clone();
        self.build(state, kick, true)?;
        let factored = self.factor(state)?;
        let sweeps = swept.sweeps + factored.sweeps;
        // A residual is relative to its own answer, and a wedge can be escaped at a speed that dwarfs any error.
        let runaway =
            (self.problem.velocity_change_norm() / fallback.velocity_change_norm()).max(1.0);
        let is_solved = factored.residual * runaway <= SOLVED;
        self.efforts[0].newton.note(is_solved);
        if is_solved {
            return Ok((Outcome { sweeps, ..factored }, true));
        }
        self.problem = fallback;
        if !is_trial {
            return Ok((Outcome { sweeps, ..swept }, false));
        }
        let rest = self.sweep(state, 0, usize::MAX)?;
        Ok((Outcome { sweeps: sweeps + rest.sweeps, ..rest }, false))
    }

    /// The second, by the same method.
    pub(super) fn solve_impacts(&mut self, state: &State, is_factored: bool) -> Result<Outcome> {
        if is_factored { self.factor(state) } else { self.sweep(state, 1, usize::MAX) }
    }
}
