//! Functions of time, and the times of a substep.

use cairnsim_tuning::step::CLOSING_LOOK_AHEAD;
use std::sync::Arc;

/// A function of the time in s, which users supply.
pub(crate) type TimeFunction<T> = Arc<dyn Fn(f64) -> T + Send + Sync>;

/// Which part of a substep's forces a kick applies.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Phase {
    /// All of them, in a substep of semi-implicit Euler.
    Whole,
    /// The first half, in a trapezoidal substep. The bodies then move with the velocities that it gives.
    Opening,
    /// The second half of a trapezoidal substep, at the positions that the bodies have reached.
    Closing,
}

/// One update of the velocities at fixed positions, as in the leapfrog scheme: first the applied forces, and then a
/// solve for the impulses of contacts and joints.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Kick {
    /// The time at which the substep begins, in s.
    pub time: f64,
    /// The length of the substep, in s.
    pub h: f64,
    pub phase: Phase,
}

impl Kick {
    /// The time for which its forces act, in s. An impulse of the solve is a force times this. Springs are implicit,
    /// and have the force that they will have this long after the start of the substep.
    #[inline]
    pub fn span(self) -> f64 {
        if self.phase == Phase::Whole { self.h } else { self.h / 2.0 }
    }

    /// The time at which prescribed forces are evaluated, in s.
    pub fn instant(self) -> f64 {
        match self.phase {
            Phase::Whole => self.time + self.h / 2.0,
            Phase::Opening => self.time,
            Phase::Closing => self.time + self.h,
        }
    }

    /// The time over which contacts are predicted, in s.
    #[inline]
    pub fn look_ahead(self) -> f64 {
        if self.phase == Phase::Closing { CLOSING_LOOK_AHEAD * self.h } else { self.h }
    }
}
