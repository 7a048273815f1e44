//! The nonsmooth nonlinear conjugate gradient method (NNCG), which accelerates the Gauss-Seidel sweeps.

use cairnsim_tuning::sweeps as tuning;

/// The thresholds of the iteration that depend on the kinds of contact in the problem.
#[derive(Clone, Copy)]
pub struct NncgSettings {
    /// Velocity corrections below this many rounding errors of the warm start's velocities end the spare sweeps.
    pub noise_roundings: f64,
    /// What each sweep since a restart adds to the factor by which the energy may rise before NNCG restarts again.
    pub rise_per_sweep: f64,
}

impl NncgSettings {
    /// The settings for a problem with or without contacts that are not a sphere's. In a stack of boxes any residual
    /// becomes a steady tilt, and the bending mode converges slowly. So such problems iterate closer to rounding error,
    /// and restart less readily.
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

/// Chooses the factor `β` by which each sweep extrapolates the impulses. The *energy* of a sweep is `Σ dᵀ W d` over its
/// updates `d`.
///
/// `β` is the Fletcher-Reeves ratio of successive energies (Silcowitz-Hansen, Niebe and Erleben, 2010). Here it
/// extrapolates the results of successive sweeps, as in Nesterov's method. That stores one vector less than the usual
/// form, and damps the oscillations that would force constant restarts, so that a slight rise in energy needs none.
///
/// Extrapolation is unstable where errors circulate, as among the many contacts of one body. So each short run
/// between restarts that makes no progress lowers the limit on `β`, if need be down to plain sweeps. A long run raises
/// it even with no progress: a heavy load passes through light bodies slowly, and only extrapolation speeds that up.
pub struct Nncg {
    /// The energy of the last sweep.
    last: f64,
    /// The least energy since the restart.
    least: f64,
    /// The number of sweeps since the one that had the `least` energy.
    since_least: u32,
    /// Sweeps since the restart.
    run: u32,
    /// See [`NncgSettings::rise_per_sweep`].
    rise_per_sweep: f64,
    /// The least energy of all runs before the restart.
    least_before: f64,
    /// `β` is limited to `1 − damping`.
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
            least: last,
            since_least: 0,
            run: 0,
            rise_per_sweep: 0.0,
            least_before: last,
            damping: tuning::NNCG_MIN_DAMPING,
        }
    }

    pub(crate) fn with_rise_per_sweep(self, rise_per_sweep: f64) -> Self {
        Self { rise_per_sweep, ..self }
    }

    /// `β` for the next sweep, given the `energy` `Σ dᵀ W d` of the last sweep's updates `d`. It is zero at a restart.
    pub fn beta(&mut self, energy: f64) -> f64 {
        let ratio = energy / std::mem::replace(&mut self.last, energy);
        let (least, age) = (self.least, self.since_least);
        let rise = tuning::NNCG_RESTART_RISE + self.rise_per_sweep * f64::from(self.run);
        if energy < rise * least && age < tuning::NNCG_RESTART_STALL {
            self.run = self.run.saturating_add(1);
            (self.least, self.since_least) =
                if energy < least { (energy, 0) } else { (least, age + 1) };
            return ratio.min(1.0 - self.damping);
        }
        let was_stable = least < tuning::NNCG_PROGRESS * self.least_before
            || f64::from(self.run) * self.damping > tuning::NNCG_STABLE_RUN;
        let factor = if was_stable {
            1.0 / tuning::NNCG_DAMPING_FACTOR
        } else {
            tuning::NNCG_DAMPING_FACTOR
        };
        self.damping = (factor * self.damping).clamp(tuning::NNCG_MIN_DAMPING, 1.0);
        self.least_before = self.least_before.min(least);
        (self.least, self.since_least, self.run) = (energy, 0, 0);
        0.0
    }
}
