//! How many sweeps a solve may spend on accuracy beyond its tolerance.
//!
//! The tolerance is loose enough for a collapsing pile, where the last few percent come slowly and
//! change nothing that can be measured. A standing wall is the opposite: an error of a percent makes
//! it sway, yet once solved it stays solved. So each solve earns some sweeps, and saves what it does
//! not need. A busy scene lives on its income, and a quiet one has savings for its next disturbance.

use crate::model::settings::Solver;
use cairnsim_solve::{Options, Outcome};
use serde::{Deserialize, Serialize};

/// For bodies that touch at single points, and for bodies that lie face to face or are bonded. The
/// coupled and redundant points of those converge more slowly.
const INCOME_SWEEPS: [f64; 2] = [25.0, 50.0];
/// A small scene earns more: this many contact updates, about a tenth of a millisecond's worth.
const INCOME_UPDATES: usize = 20_000;
const MAX_SAVINGS: usize = 1000;
/// The residual that a large scene aims at. A small one aims lower, towards rounding error.
const AIM: f64 = 1e-5;
const LARGE_SCENE: usize = 100;
/// Above this burden, income and the limit on sweeps grow with its root, as the sweeps that are needed do.
const HEAVY: f64 = 100.0;
const MAX_STRAIN: f64 = 10.0;
/// In solves.
const MAX_PAUSE: u32 = 64;

/// Puts off a costly method for twice as long each time that it fails.
#[derive(Clone, Default, Serialize, Deserialize)]
pub(crate) struct Backoff {
    pause: u32,
    next_pause: u32,
}

impl Backoff {
    /// Counts a solve.
    pub fn is_due(&mut self) -> bool {
        self.pause.checked_sub(1).map(|rest| self.pause = rest).is_none()
    }

    pub fn note(&mut self, has_worked: bool) {
        let pause = self.next_pause.min(MAX_PAUSE);
        *self =
            if has_worked { Self::default() } else { Self { pause, next_pause: 2 * pause + 1 } };
    }
}

#[derive(Clone, Serialize, Deserialize)]
pub(crate) struct SweepBudget {
    savings: usize,
    /// [`Outcome::burden`] of the last solve, as far as a difference of masses can explain it. Depth alone has
    /// a cheaper cure, and a jam needs none.
    pub burden: f64,
    #[serde(default)]
    pub newton: Backoff,
}

impl SweepBudget {
    pub fn new() -> Self {
        Self { savings: MAX_SAVINGS, burden: 0.0, newton: Backoff::default() }
    }

    /// Lets a solve of so many `constraints` use all there is. `coupling` is from 0 to 1: see `INCOME_SWEEPS`.
    pub fn grant(&mut self, solver: &Solver, constraints: usize, coupling: f64) -> Options {
        let mut options = solver.options(constraints);
        let strain = (self.burden / HEAVY).sqrt().clamp(1.0, MAX_STRAIN);
        if solver.max_iterations.is_none() && options.tolerance > 0.0 {
            options.max_sweeps = (options.max_sweeps as f64 * strain) as usize;
        }
        if solver.tolerance.is_some() {
            return options;
        }
        let [least, most] = INCOME_SWEEPS;
        let income = (least + (most - least) * coupling) * strain;
        self.savings += (income.round() as usize).max(INCOME_UPDATES / constraints.max(50));
        let aim = AIM * constraints.min(LARGE_SCENE) as f64 / LARGE_SCENE as f64;
        Options { spare_sweeps: self.savings, secondary_tolerance: aim, ..options }
    }

    pub fn spend(&mut self, outcome: Outcome, mass_ratio: f64) {
        self.savings = self.savings.saturating_sub(outcome.sweeps).min(MAX_SAVINGS);
        self.burden = outcome.load_ratio.min(mass_ratio);
    }
}
