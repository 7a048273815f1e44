//! The choice of method for the velocity problem: sweeps, and then a direct solve of the islands on which sweeps are
//! known to converge too slowly.

use super::direct::DirectSolves;
use super::warm_start::Loaded;
use crate::backend::sweep_budget::{SweepBudget, SweepBudgets};
use crate::base::error::Result;
use crate::bodies::Bodies;
use crate::bodies::record::Kind;
use crate::model::method::{Friction, Method};
use crate::model::settings::{Solver, refused};
use crate::state::State;
use cairnsim_solve::{Options, Outcome, Precision, Problem};
use cairnsim_tuning::budget::{
    BOUNCING_FRACTION, FACE_WEIGHT, LARGE_SCENE, MAX_SINGLE_LOAD_RATIO, MIN_RESTITUTION_SHARE,
    POINTS_OF_A_BOND,
};
use cairnsim_tuning::direct as tuning;
use cairnsim_tuning::pinches::FIRST_SWEEPS;
use serde::{Deserialize, Serialize};
use std::array::from_fn;

/// What the choice of method remembers from earlier solves.
#[derive(Clone, Serialize, Deserialize)]
pub(super) struct Strategy {
    budgets: SweepBudgets,
    /// The direct solves of the islands that sweeps have left unsolved.
    unsolved: DirectSolves,
    /// Those of the islands with bonds, which can bend however small the residual is.
    bonded: DirectSolves,
    /// `min(1, 2 f)`, where `f` is the fraction of the last solve's loaded points that were on faces or bonds.
    face_weight: f64,
    /// Whether a structure was solved directly, and is still at rest. Sweeps in `f64` then keep it solved.
    is_standing: bool,
    /// Whether all of the last problem of the motion was solved directly.
    is_direct: bool,
}

impl Default for Strategy {
    /// Until a solve has shown otherwise, the bodies may be a structure.
    fn default() -> Self {
        Self {
            budgets: SweepBudgets::default(),
            unsolved: DirectSolves::default(),
            bonded: DirectSolves::default(),
            face_weight: 1.0,
            is_standing: false,
            is_direct: false,
        }
    }
}

/// A problem that has been built from a state.
pub(super) struct Task<'a> {
    pub problem: &'a mut Problem,
    pub state: &'a State,
    /// Calls [`Problem::keep_unpacked`].
    pub unpack: &'a dyn Fn(&mut Problem),
    /// Whether the impulses so far show a new pinch, if there can be any. The problem then has no solution.
    pub is_pinched: Option<&'a dyn Fn(&Problem) -> bool>,
}

impl Task<'_> {
    fn has_new_pinch(&self) -> bool {
        self.is_pinched.is_some_and(|test| test(self.problem))
    }

    /// Makes at most `limit` sweeps, within the `budget`, whose spare sweeps go on at least to the residual `aim`.
    fn sweep(
        &mut self,
        budget: &mut SweepBudget,
        refill: [f64; 2],
        (limit, aim): (usize, f64),
    ) -> Result<Outcome> {
        let mut options = budget.options(&self.state.solver, self.problem.constraints(), refill);
        options.max_sweeps = options.max_sweeps.min(limit);
        options.secondary_tolerance = options.secondary_tolerance.min(aim);
        let first = if self.is_pinched.is_some() { FIRST_SWEEPS } else { usize::MAX };
        let mut outcome = cairnsim_matrix::solve(
            self.problem,
            &Options { max_sweeps: options.max_sweeps.min(first), ..options },
        )
        .map_err(refused)?;
        if outcome.sweeps == first && options.max_sweeps > first && !self.has_new_pinch() {
            let (max_sweeps, spare_sweeps) =
                (options.max_sweeps - first, options.spare_sweeps.saturating_sub(first));
            let rest = cairnsim_matrix::solve(
                self.problem,
                &Options { max_sweeps, spare_sweeps, ..options },
            )
            .map_err(refused)?;
            outcome = Outcome { sweeps: first + rest.sweeps, ..rest };
        }
        budget.subtract(outcome, self.problem.mass_ratio());
        Ok(outcome)
    }
}

/// Whether the settings leave the choice of method to the engine. A tolerance of zero asks for a fixed number of
/// sweeps.
fn is_automatic(solver: &Solver) -> bool {
    solver.method == Method::Auto
        && solver.friction == Friction::Coulomb
        && solver.tolerance != Some(0.0)
}

/// Whether the median over the bodies that are not spheres of the speed that a solve leaves, over the change of
/// velocity that it made, is below `MAX_MOTION`, and whether it is below `MIN_MOTION`.
fn motion_left(bodies: &Bodies, problem: &Problem) -> [bool; 2] {
    let tiles = bodies.map_tiles(|first, tile| {
        let general = tile.iter().zip(first..).filter(|(body, _)| body.kind == Kind::General);
        let ratios = general.map(|(body, slot)| {
            let [change, _] = problem.velocity_change(slot);
            (body.velocity + change).length() / change.length()
        });
        let limits = [tuning::MAX_MOTION, tuning::MIN_MOTION, f64::INFINITY];
        ratios.fold([0; 3], |below, ratio| from_fn(|k| below[k] + usize::from(ratio < limits[k])))
    });
    let [slow, still, all] = bodies.ranks().add(from_fn(|k| tiles.iter().map(|own| own[k]).sum()));
    [slow, still].map(|count| all > 1 && count > all / 2)
}

impl Strategy {
    /// Gives `problem` the number type that its next solve needs, before it is built.
    pub fn set_precision(&self, problem: &mut Problem, state: &State) {
        let State { bodies, materials, solver, .. } = state;
        // A single rock is so fast beside what a substep changes that sweeps in `f32` stall at their rounding error,
        // and spend their whole budget there.
        let has_single_rocks =
            bodies.extras.has_terrain && (bodies.are_few() || bodies.are_independent(materials));
        let needs_double = self.is_heavy() || self.is_standing || has_single_rocks;
        let precision = if needs_double { Precision::Double } else { solver.sweep_precision() };
        if problem.precision() != precision {
            *problem = Problem::new(precision);
        }
    }

    fn is_heavy(&self) -> bool {
        self.budgets.motion.load_ratio > MAX_SINGLE_LOAD_RATIO
    }

    /// The load ratio that the sweeps of the last solve had to cope with.
    pub fn load_ratio(&self) -> f64 {
        if self.is_direct { 0.0 } else { self.budgets.motion.load_ratio }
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
        let aim = if self.is_standing { tuning::STANDING_RESIDUAL } else { f64::INFINITY };
        task.sweep(&mut self.budgets.motion, [self.face_weight, 1.0], (limit, aim))
    }

    /// Solves for the velocities that the bodies move with.
    pub fn solve_motion(&mut self, task: &mut Task) -> Result<Outcome> {
        let (state, constraints) = (task.state, task.problem.constraints());
        // A direct solve knows nothing of a cell whose strain rate is an unknown.
        let may_be_direct = is_automatic(&state.solver) && task.problem.cell_rate().is_none();
        let [may_mend, may_hold] = [&mut self.unsolved, &mut self.bonded]
            .map(|solves| solves.begin(constraints) && may_be_direct);
        let may_hold = may_hold && state.bond_count() > 0;
        // If sweeps were of no use the last time, only enough are made to see whether that is still so.
        let is_trial =
            std::mem::take(&mut self.is_direct) && (may_hold || may_mend && self.is_heavy());
        let swept =
            self.sweep_motion(task, if is_trial { tuning::TRIAL_SWEEPS } else { usize::MAX })?;

        let (is_swaying, has_failed) =
            (self.is_swaying(task, swept, may_mend), self.has_failed(task, swept));
        if may_mend && (has_failed || is_swaying) {
            let wanted =
                state.bodies.now.iter().map(|body| has_failed || body.kind == Kind::General);
            self.unsolved.wanted = Some(wanted.collect());
        }
        if may_hold {
            let wanted = self.bonded.wanted.insert(vec![false; state.bodies.now.len()]);
            let bonded = state.bonds.iter().filter_map(|bond| bond.slots(&state.bodies));
            bonded.for_each(|slots| wanted[slots[0] as usize] = true);
        }
        let (outcome, solved) = self.solve_directly(task, swept)?;
        self.is_direct = solved > 0 && solved == task.problem.constraints();
        self.is_standing |= is_swaying && solved > 0;
        if self.is_direct || !is_trial {
            return Ok(outcome);
        }
        let rest = self.sweep_motion(task, usize::MAX)?;
        Ok(Outcome { sweeps: outcome.sweeps + rest.sweeps, ..rest })
    }

    /// Whether the bodies lie face to face, and have been `swept` nearly to rest, but not quite. Sweeps converge slowly
    /// on the bending of a tall stack, and the velocity that they leave makes it sway.
    fn is_swaying(&mut self, task: &Task, swept: Outcome, may_be_direct: bool) -> bool {
        let is_open = self.face_weight == 1.0 && (self.is_standing || may_be_direct);
        let [is_slow, is_still] =
            if is_open { motion_left(&task.state.bodies, task.problem) } else { [false; 2] };
        self.is_standing &= is_slow;
        swept.residual > tuning::STANDING_RESIDUAL && is_slow && !is_still
    }

    /// Whether a problem has been `swept` in vain, for a reason that a direct solve may mend.
    fn has_failed(&self, Task { problem, state, .. }: &Task, swept: Outcome) -> bool {
        let may_mend =
            problem.mass_ratio() > tuning::MIN_MASS_RATIO || problem.constraints() <= LARGE_SCENE;
        // Sweeps solve very few bodies almost exactly, unless friction makes them go round in a cycle.
        let limit =
            if state.bodies.are_very_few() { tuning::ACCEPTED_ERROR } else { f64::INFINITY };
        self.is_heavy() || may_mend && swept.residual > state.solver.target_residual().min(limit)
    }

    /// Solves the wanted islands of a problem that has been `swept`. Returns the outcome of both, and the most
    /// constraints that one direct solve has solved.
    fn solve_directly(&mut self, task: &mut Task, swept: Outcome) -> Result<(Outcome, usize)> {
        let (mut outcome, mut solved, constraints) = (swept, 0, task.problem.constraints());
        let (is_heavy, has_failed) = (self.is_heavy(), self.has_failed(task, swept));
        for (solves, is_lasting) in [(&mut self.bonded, true), (&mut self.unsolved, is_heavy)] {
            if solves.wanted.is_none() || solved == constraints || task.has_new_pinch() {
                continue;
            } else if task.problem.unpacked().is_none() {
                (task.unpack)(task.problem);
            }
            let report =
                solves.solve((task.problem, &task.state.bodies.halo), is_lasting, has_failed)?;
            (outcome.sweeps, solved) =
                (outcome.sweeps + report.iterations, solved.max(report.solved));
            if solved == constraints {
                outcome.residual = outcome.residual.min(report.error);
            }
        }
        Ok((outcome, solved))
    }

    /// Solves for the velocities with which the bodies leave their impacts, by the methods that solved for the motion.
    /// `bouncing` is the fraction of the closed contacts that bounce.
    pub fn solve_restitution(&mut self, task: &mut Task, bouncing: f64) -> Result<Outcome> {
        let share = (bouncing / BOUNCING_FRACTION).clamp(MIN_RESTITUTION_SHARE, 1.0);
        let limits = (usize::MAX, f64::INFINITY);
        let swept = task.sweep(&mut self.budgets.restitution, [self.face_weight, share], limits)?;
        Ok(self.solve_directly(task, swept)?.0)
    }
}
