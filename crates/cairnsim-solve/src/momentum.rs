//! The acceleration of the sweeps.

/// Chooses `β`: the Fletcher-Reeves ratio of the nonsmooth nonlinear conjugate gradient method
/// (Silcowitz-Hansen, Niebe and Erleben, 2010). Here it extrapolates the results of successive
/// sweeps, as in Nesterov's method. That damps the oscillations that would force constant restarts,
/// so a slight rise can be ridden out.
///
/// Momentum is unstable where errors circulate, as among the many contacts of one body. So each run
/// between restarts that gains nothing lowers the limit on `β`, if need be down to plain sweeps.
pub(crate) struct Momentum {
    last: f64,
    /// The least energy since the restart, and how many sweeps ago that was.
    least: (f64, u32),
    /// The least energy before the restart.
    record: f64,
    /// One less the limit on `β`.
    damping: f64,
}

impl Momentum {
    const RESTART_RISE: f64 = 1.2;
    const RESTART_STALL: u32 = 50;
    const MIN_DAMPING: f64 = 0.01;

    pub fn new() -> Self {
        let last = f64::INFINITY;
        Self { last, least: (last, 0), record: last, damping: Self::MIN_DAMPING }
    }

    pub fn beta(&mut self, energy: f64) -> f64 {
        let ratio = energy / std::mem::replace(&mut self.last, energy);
        let (least, age) = self.least;
        if energy < Self::RESTART_RISE * least && age < Self::RESTART_STALL {
            self.least = if energy < least { (energy, 0) } else { (least, age + 1) };
            return ratio.min(1.0 - self.damping);
        }
        let factor = if least < 0.5 * self.record { 0.5 } else { 2.0 };
        self.damping = (factor * self.damping).clamp(Self::MIN_DAMPING, 1.0);
        (self.record, self.least) = (self.record.min(least), (energy, 0));
        0.0
    }
}
