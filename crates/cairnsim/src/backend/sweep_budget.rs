//! The budget of sweeps that a solve may spend on converging beyond its tolerance.
//!
//! The tolerance is loose enough for a collapsing pile, where the last few percent come slowly and change nothing that
//! can be measured. A standing wall is the opposite: an error of one percent makes it sway, but once it is solved, the
//! warm start keeps it solved. So each solve adds a fixed number of sweeps to a budget, and those that it does not use
//! carry over. A scene in motion uses only that refill. A scene at rest builds up a reserve for its next disturbance.

use crate::model::method::Method;
use crate::model::settings::Solver;
use cairnsim_solve::{Options, Outcome};
use cairnsim_tuning::budget::{
    HEAVY_LOAD_RATIO, LARGE_SCENE, MAX_LOAD_FACTOR, MAX_RESERVE, MIN_COUNTED_CONSTRAINTS,
    REFILL_ON_FACES, REFILL_ON_POINTS, REFILL_UPDATES, SECONDARY_TOLERANCE,
};
use cairnsim_tuning::defaults::TOLERANCE;
use serde::{Deserialize, Serialize};

/// The budget of one kind of solve.
#[derive(Clone, Serialize, Deserialize)]
pub(super) struct SweepBudget {
    /// The sweeps that have been carried over.
    reserve: usize,
    /// The load ratio of the last solve, capped at the largest ratio of masses. The cap keeps a deep bed or a jammed
    /// packing of equal grains from triggering the costly treatment of heavy loads.
    pub load_ratio: f64,
}

impl Default for SweepBudget {
    fn default() -> Self {
        Self { reserve: MAX_RESERVE, load_ratio: 0.0 }
    }
}

/// The budgets of the two solves of a kick.
#[derive(Clone, Default, Serialize, Deserialize)]
pub(super) struct SweepBudgets {
    /// For the velocities that the bodies move with.
    pub motion: SweepBudget,
    /// For the velocities with which they leave their impacts.
    pub restitution: SweepBudget,
}

impl SweepBudget {
    /// Refills the budget, and returns the options of a solve that has so many `constraints` and may use all of it.
    /// `face_weight`, from 0 to 1, says how much of the problem is faces and bonds, which get a larger refill. `share` is
    /// the fraction of the refill that this solve gets.
    pub fn options(
        &mut self,
        solver: &Solver,
        constraints: usize,
        [face_weight, share]: [f64; 2],
    ) -> Options {
        let mut options = solver.options(constraints);
        // The sweeps that a heavy load needs grow with the square root of the load ratio.
        let factor = (self.load_ratio / HEAVY_LOAD_RATIO).sqrt().clamp(1.0, MAX_LOAD_FACTOR);
        if solver.max_iterations.is_none() && options.tolerance > 0.0 {
            options.max_sweeps = (options.max_sweeps as f64 * factor) as usize;
        }
        // A tolerance that is tighter than the default keeps the spare sweeps, so that it is never less accurate.
        let keeps_budget =
            |tolerance| solver.method == Method::Auto && 0.0 < tolerance && tolerance <= TOLERANCE;
        if !solver.tolerance.is_none_or(keeps_budget) {
            return options;
        }
        let refill =
            (REFILL_ON_POINTS + (REFILL_ON_FACES - REFILL_ON_POINTS) * face_weight) * factor;
        self.reserve += ((refill * share).round() as usize)
            .max(REFILL_UPDATES / constraints.max(MIN_COUNTED_CONSTRAINTS));
        let secondary_tolerance =
            SECONDARY_TOLERANCE * constraints.min(LARGE_SCENE) as f64 / LARGE_SCENE as f64;
        Options { spare_sweeps: self.reserve, secondary_tolerance, ..options }
    }

    /// Subtracts the sweeps of a solve. `mass_ratio` is that of its heaviest dynamic body to its lightest.
    pub fn subtract(&mut self, outcome: Outcome, mass_ratio: f64) {
        self.reserve = self.reserve.saturating_sub(outcome.sweeps).min(MAX_RESERVE);
        self.load_ratio = outcome.load_ratio.min(mass_ratio);
    }
}
