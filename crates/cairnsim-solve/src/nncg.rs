//! The acceleration of the sweeps.

use cairnsim_tuning::sweeps as tuning;

/// How long the sweeps keep at a problem.
#[derive(Clone, Copy)]
pub struct NncgSettings {
    /// Corrections below this many rounding errors of the first guess are noise, and earn no spare sweeps.
    pub noise_roundings: f64,
    /// What each sweep since a restart adds to the rise of energy that momentum rides out.
    pub rise_per_sweep: f64,
}

impl NncgSettings {
    /// A stack of faces keeps leaning at whatever rate is left. It also bends slowly, and a restart would lose
    /// the speed that a long run has built up against that. Spheres gain nothing by patience.
    pub fn of(has_general_contacts: bool) -> Self {
        match has_general_contacts {
            true => Self {
                noise_roundings: tuning::NOISE_ROUNDINGS_GENERAL,
                rise_per_sweep: tuning::NNCG_RISE_PER_SWEEP,
            },
            false => Self { noise_roundings: tuning::NOISE_ROUNDINGS_SPHERES, rise_per_sweep: 0.0 },
        }
    }
}

/// Chooses `β`: the Fletcher-Reeves ratio of the nonsmooth nonlinear conjugate gradient method
/// (Silcowitz-Hansen, Niebe and Erleben, 2010). Here it extrapolates the results of successive
/// sweeps, as in Nesterov's method. That damps the oscillations that would force constant restarts,
/// so a slight rise can be ridden out.
///
/// Momentum is unstable where errors circulate, as among the many contacts of one body. So each run
/// between restarts that gains nothing lowers the limit on `β`, if need be down to plain sweeps.
pub struct Nncg {
    last: f64,
    /// The least energy since the restart, and how many sweeps ago that was.
    least: (f64, u32),
    /// Sweeps since the restart.
    run: u32,
    /// How much more of a rise each of those is worth.
    rise_per_sweep: f64,
    /// The least energy before the restart.
    record: f64,
    /// One less the limit on `β`.
    damping: f64,
}

impl Default for Nncg {
    fn default() -> Self {
        Self::new()
    }
}

impl Nncg {
    /// The state before the first sweep.
    pub fn new() -> Self {
        let last = f64::INFINITY;
        Self {
            last,
            least: (last, 0),
            run: 0,
            rise_per_sweep: 0.0,
            record: last,
            damping: tuning::NNCG_MIN_DAMPING,
        }
    }

    pub(crate) fn with_rise_per_sweep(self, rise_per_sweep: f64) -> Self {
        Self { rise_per_sweep, ..self }
    }

    /// `β` for the next sweep, given the `energy` `Σ dᵀ W d` of the last sweep's updates `d`. It is zero at a restart.
    pub fn beta(&mut self, energy: f64) -> f64 {
        let ratio = energy / std::mem::replace(&mut self.last, energy);
        let (least, age) = self.least;
        let rise = tuning::NNCG_RESTART_RISE + self.rise_per_sweep * f64::from(self.run);
        if energy < rise * least && age < tuning::NNCG_RESTART_STALL {
            self.run = self.run.saturating_add(1);
            self.least = if energy < least { (energy, 0) } else { (least, age + 1) };
            return ratio.min(1.0 - self.damping);
        }
        let factor = if least < tuning::NNCG_PROGRESS * self.record {
            1.0 / tuning::NNCG_DAMPING_FACTOR
        } else {
            tuning::NNCG_DAMPING_FACTOR
        };
        self.damping = (factor * self.damping).clamp(tuning::NNCG_MIN_DAMPING, 1.0);
        (self.record, self.least, self.run) = (self.record.min(least), (energy, 0), 0);
        0.0
    }
}
