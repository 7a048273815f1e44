//! The acceleration of the sweeps.

/// Chooses `β`: the Fletcher-Reeves ratio of the nonsmooth nonlinear conjugate gradient method
/// (Silcowitz-Hansen, Niebe and Erleben, 2010). Here it extrapolates the results of successive
/// sweeps, as in Nesterov's method. That damps the oscillations that would force constant restarts,
/// so a slight rise can be ridden out. The longer a run, the slower the error that it has built up speed against,
/// and the more of a rise it is worth.
///
/// Momentum is unstable where errors circulate, as among the many contacts of one body. So each run
/// between restarts that gains nothing lowers the limit on `β`, if need be down to plain sweeps.
pub(crate) struct Momentum {
    last: f64,
    /// The least energy since the restart, and how many sweeps ago that was.
    least: (f64, u32),
    /// Sweeps since the restart.
    run: u32,
    /// The least energy before the restart.
    record: f64,
    /// One less the limit on `β`.
    damping: f64,
}

impl Momentum {
    const RESTART_RISE: f64 = 1.2;
    const RISE_PER_SWEEP: f64 = 0.02;
    const RESTART_STALL: u32 = 50;
    const MIN_DAMPING: f64 = 0.01;

    pub fn new() -> Self {
        let last = f64::INFINITY;
        Self { last, least: (last, 0), run: 0, record: last, damping: Self::MIN_DAMPING }
    }

    pub fn beta(&mut self, energy: f64) -> f64 {
        let ratio = energy / std::mem::replace(&mut self.last, energy);
        let (least, age) = self.least;
        let rise = Self::RESTART_RISE + Self::RISE_PER_SWEEP * f64::from(self.run);
        if energy < rise * least && age < Self::RESTART_STALL {
            self.run = self.run.saturating_add(1);
            self.least = if energy < least { (energy, 0) } else { (least, age + 1) };
            return ratio.min(1.0 - self.damping);
        }
        let factor = if least < 0.5 * self.record { 0.5 } else { 2.0 };
        self.damping = (factor * self.damping).clamp(Self::MIN_DAMPING, 1.0);
        (self.record, self.least, self.run) = (self.record.min(least), (energy, 0), 0);
        0.0
    }
}
