//! The choice of method for the velocity problem: sweeps in `f32`, sweeps in `f64` under a heavy load or in a structure
//! that stands, or Newton's method for a small problem on which sweeps fail.

use super::standing::{self, Standing};
use super::warm_start::Loaded;
use crate::backend::offload::Offload;
use crate::backend::sweep_budget::{SweepBudget, SweepBudgets};
use crate::base::error::Result;
use crate::bodies::Bodies;
use crate::model::method::{Friction, Method};
use crate::model::settings::Solver;
use cairnsim_gpu::Stage;
use cairnsim_solve::{self as solve, Options, Outcome, Precision, Problem};
use cairnsim_tuning::budget::{
    FACE_WEIGHT, LARGE_SCENE, MAX_NEWTON_CONSTRAINTS, MAX_NEWTON_PAUSE, MAX_SINGLE_LOAD_RATIO,
    MIN_COUNTED_CONSTRAINTS, MIN_NEWTON_MASS_RATIO, NEWTON_RESIDUAL, NEWTON_WORK, POINTS_OF_A_BOND,
    TRIAL_SWEEPS,
};
use cairnsim_tuning::standing as standing_tuning;
use serde::{Deserialize, Serialize};

/// Exponential back-off: after each failure of Newton's method, it is skipped for twice as many solves.
#[derive(Clone, Default, Serialize, Deserialize)]
struct Backoff {
    /// The number of coming solves that will skip Newton's method.
    pause: u32,
    /// The pause that the next failure will begin.
    next_pause: u32,
}

impl Backoff {
    /// Counts a solve, and returns whether it may try Newton's method.
    fn is_due(&mut self) -> bool {
        self.pause.checked_sub(1).map(|rest| self.pause = rest).is_none()
    }

    fn record(&mut self, has_worked: bool) {
        let pause = self.next_pause.min(MAX_NEWTON_PAUSE);
        *self =
            if has_worked { Self::default() } else { Self { pause, next_pause: 2 * pause + 1 } };
    }
}

/// What the choice of method remembers from earlier solves.
#[derive(Clone, Default, Serialize, Deserialize)]
pub(super) struct Strategy {
    budgets: SweepBudgets,
    newton: Backoff,
    standing: Standing,
    /// `min(1, 2 f)`, where `f` is the fraction of the last solve's loaded points that were on faces or bonds.
    face_weight: f64,
    /// Whether the last answer for the motion was that of Newton's method.
    #[serde(skip)]
    is_newton: bool,
}

/// A problem that has been built, and where to solve it.
pub(super) struct Task<'a> {
    pub problem: &'a mut Problem,
    pub offload: &'a mut Offload,
    pub solver: &'a Solver,
}

impl Task<'_> {
    /// Makes at most `limit` sweeps, within the `budget`, whose spare sweeps go on at least to the residual `aim`.
    fn sweep(
        &mut self,
        budget: &mut SweepBudget,
        face_weight: f64,
        (limit, aim): (usize, f64),
    ) -> Result<Outcome> {
        let mut options = budget.options(self.solver, self.problem.constraints(), face_weight);
        options.max_sweeps = options.max_sweeps.min(limit);
        options.secondary_tolerance = options.secondary_tolerance.min(aim);
        let outcome = self.offload.solve(self.problem, &options, Stage::Solve)?;
        budget.subtract(outcome, self.problem.mass_ratio());
        Ok(outcome)
    }

    /// Runs Newton's method. A spare sweep makes it aim at full accuracy, because the next substep starts from its
    /// answer.
    fn newton(&mut self) -> Result<Outcome> {
        let constraints = self.problem.constraints();
        let (method, max_sweeps) =
            (solve::Method::Newton, NEWTON_WORK / constraints.max(MIN_COUNTED_CONSTRAINTS));
        let options =
            Options { method, max_sweeps, spare_sweeps: 1, ..self.solver.options(constraints) };
        self.offload.solve(self.problem, &options, Stage::Solve)
    }
}

/// Whether the settings leave the choice of method to the engine.
fn is_automatic(solver: &Solver) -> bool {
    solver.method == Method::Auto
        && solver.friction != Friction::Polyhedral
        && solver.max_iterations.is_none()
}

impl Strategy {
    /// Gives `problem` the number type that its next solve needs, before it is built. A GPU has no `f64`.
    pub fn set_precision(&self, problem: &mut Problem, solver: &Solver, offload: &Offload) {
        let is_heavy = self.budgets.motion.load_ratio > MAX_SINGLE_LOAD_RATIO;
        let needs_double = (is_heavy || self.standing.is_solved) && !offload.has_gpu();
        let precision = if needs_double { Precision::Double } else { solver.sweep_precision() };
        if problem.precision() != precision {
            *problem = Problem::new(precision);
        }
    }

    /// The load ratio that the sweeps of the last solve had to cope with.
    pub fn load_ratio(&self) -> f64 {
        if self.is_newton { 0.0 } else { self.budgets.motion.load_ratio }
    }

    /// Notes what kind of points carried the load in the last solve, in a world with so many `bonds`.
    pub fn observe(&mut self, loaded: Loaded, bonds: usize) {
        let bonded = POINTS_OF_A_BOND * bonds;
        let weight = FACE_WEIGHT * (loaded.on_faces + bonded) as f64
            / (loaded.points + bonded).max(1) as f64;
        self.face_weight = weight.min(1.0);
    }

    /// Solves for the motion by the method of the settings alone, with at most `limit` sweeps.
    pub fn sweep_motion(&mut self, task: &mut Task, limit: usize) -> Result<Outcome> {
        let aim = if self.standing.is_solved { standing_tuning::TOLERANCE } else { f64::INFINITY };
        task.sweep(&mut self.budgets.motion, self.face_weight, (limit, aim))
    }

    /// Solves for the velocities that the bodies move with. `rebuild` must build the problem again, in a form from
    /// which its matrix can be assembled.
    pub fn solve_motion(
        &mut self,
        task: &mut Task,
        rebuild: impl FnOnce(&mut Problem) -> Result<()>,
    ) -> Result<Outcome> {
        let solver = task.solver;
        self.is_newton = false;
        let may_use_newton = is_automatic(solver)
            && task.problem.constraints() <= MAX_NEWTON_CONSTRAINTS
            && (task.problem.mass_ratio() > MIN_NEWTON_MASS_RATIO
                || task.problem.constraints() <= LARGE_SCENE)
            && self.newton.is_due();
        // If the last load was too heavy for sweeps, make only enough of them to see whether it still is.
        let is_trial = may_use_newton && self.budgets.motion.load_ratio > MAX_SINGLE_LOAD_RATIO;
        let swept = self.sweep_motion(task, if is_trial { TRIAL_SWEEPS } else { usize::MAX })?;
        let is_enough = swept.residual <= solver.target_residual()
            && self.budgets.motion.load_ratio <= MAX_SINGLE_LOAD_RATIO;
        if !may_use_newton || is_enough {
            return Ok(swept);
        }

        let fallback = task.problem.clone();
        self.set_precision(task.problem, solver, task.offload);
        rebuild(task.problem)?;
        let outcome = self.try_newton(task, (fallback, swept))?;
        self.newton.record(self.is_newton);
        if self.is_newton || !is_trial {
            return Ok(outcome);
        }
        let rest = self.sweep_motion(task, usize::MAX)?;
        Ok(Outcome { sweeps: outcome.sweeps + rest.sweeps, ..rest })
    }

    /// Runs Newton's method. If that fails, the problem becomes the `fallback` again, which sweeps left as `swept`.
    fn try_newton(
        &mut self,
        task: &mut Task,
        (fallback, swept): (Problem, Outcome),
    ) -> Result<Outcome> {
        let newton = task.newton()?;
        // A residual is relative to the answer's own velocities. A wedged body can be expelled at a speed that makes
        // any error look small, so the residual is scaled to the velocities that the sweeps found.
        let growth =
            (task.problem.velocity_change_norm() / fallback.velocity_change_norm()).max(1.0);
        self.is_newton = newton.residual * growth <= NEWTON_RESIDUAL;
        if !self.is_newton {
            *task.problem = fallback;
        }
        Ok(Outcome {
            sweeps: swept.sweeps + newton.sweeps,
            ..if self.is_newton { newton } else { swept }
        })
    }

    /// Solves a problem that has been `swept` to the end, if its `bodies` are a structure that stands. `rebuild` is as
    /// in [`Self::solve_motion`].
    pub fn solve_standing(
        &mut self,
        task: &mut Task,
        (bodies, swept): (&Bodies, Outcome),
        rebuild: impl FnOnce(&mut Problem) -> Result<()>,
    ) -> Result<Option<Outcome>> {
        let may_stand = is_automatic(task.solver)
            && task.solver.tolerance.is_none()
            && self.face_weight == 1.0
            && !self.is_newton
            && !task.offload.has_gpu();
        self.standing.is_solved &= may_stand;
        if !may_stand || !self.standing.is_due(bodies, task.problem, swept) {
            return Ok(None);
        }
        *task.problem = Problem::new(Precision::Double);
        rebuild(task.problem)?;
        let mut outcome = standing::sweep(task, bodies)?;
        let is_swept = outcome.residual <= standing_tuning::TOLERANCE;
        if !is_swept && task.problem.constraints() <= standing_tuning::MAX_NEWTON_CONSTRAINTS {
            outcome = self.try_newton(task, (task.problem.clone(), outcome))?;
        }
        self.standing.record(is_swept || self.is_newton, outcome.sweeps / swept.sweeps.max(1));
        Ok(Some(Outcome { sweeps: swept.sweeps + outcome.sweeps, ..outcome }))
    }

    /// Solves for the velocities with which the bodies leave their impacts, by the method that solved for the motion.
    pub fn solve_restitution(&mut self, task: &mut Task) -> Result<Outcome> {
        match self.is_newton {
            true => task.newton(),
            false => task.sweep(
                &mut self.budgets.restitution,
                self.face_weight,
                (usize::MAX, f64::INFINITY),
            ),
        }
    }
}
