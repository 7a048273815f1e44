//! The acceleration of the sweeps.

/// How long the sweeps keep at a problem.
#[derive(Clone, Copy)]
pub struct Persistence {
    /// Corrections below this many rounding errors of the first guess are noise, and earn no spare sweeps.
    pub rounding: f64,
    /// What each sweep since a restart adds to the rise of energy that momentum rides out.
    pub patience: f64,
}

impl Persistence {
    /// A stack of faces keeps leaning at whatever rate is left. It also bends slowly, and a restart would lose
    /// the speed that a long run has built up against that. Spheres gain nothing by patience.
    pub fn of(has_faces: bool) -> Self {
        match has_faces {
            true => Self { rounding: 2.0, patience: 0.02 },
            false => Self { rounding: 4.0, patience: 0.0 },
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
pub(crate) struct Momentum {
    last: f64,
    /// The least energy since the restart, and how many sweeps ago that was.
    least: (f64, u32),
    /// Sweeps since the restart.
    run: u32,
    /// How much more of a rise each of those is worth.
    patience: f64,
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
        Self {
            last,
            least: (last, 0),
            run: 0,
            patience: 0.0,
            record: last,
            damping: Self::MIN_DAMPING,
        }
    }

    pub fn patient(self, patience: f64) -> Self {
        Self { patience, ..self }
    }

    pub fn beta(&mut self, energy: f64) -> f64 {
        let ratio = energy / std::mem::replace(&mut self.last, energy);
        let (least, age) = self.least;
        let rise = Self::RESTART_RISE + self.patience * f64::from(self.run);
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
