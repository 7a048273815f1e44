//! Functions of time, and the times of a substep.

use cairnsim_tuning::step::CLOSING_LOOK_AHEAD;
use std::sync::Arc;

/// A function of the time in s, which users supply.
pub(crate) type TimeFunction<T> = Arc<dyn Fn(f64) -> T + Send + Sync>;

/// Which part of a substep's forces a kick applies.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Phase {
    /// Those of half a substep before its start and half after, in the leapfrog scheme. The velocities are first taken
    /// back by half a substep, and are brought forward again after the move.
    Centred,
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
    /// The length of the whole step, in s.
    pub step: f64,
    /// The length of the substep before this one, in s, or zero if there was none.
    pub previous: f64,
    pub phase: Phase,
}

impl Kick {
    /// A kick of an undivided step that follows no other.
    pub fn first(time: f64, step: f64, phase: Phase) -> Self {
        Self { time, h: step, step, previous: 0.0, phase }
    }

    /// The time for which its forces act, in s. An impulse of the solve is a force times this.
    #[inline]
    pub fn span(self) -> f64 {
        match self.phase {
            Phase::Centred | Phase::Whole => self.h,
            Phase::Opening | Phase::Closing => self.h / 2.0,
        }
    }

    /// The time by which the velocities before it lag behind the positions, in s.
    #[inline]
    pub fn lag(self) -> f64 {
        if self.phase == Phase::Centred { self.h / 2.0 } else { 0.0 }
    }

    /// The time at which forces that depend on the bodies are evaluated, in s.
    pub fn instant(self) -> f64 {
        match self.phase {
            Phase::Whole => self.time + self.h / 2.0,
            Phase::Centred | Phase::Opening => self.time,
            Phase::Closing => self.time + self.h,
        }
    }

    /// The interval of time over which prescribed forces are integrated, in s.
    pub fn interval(self) -> [f64; 2] {
        let from = self.time + if self.phase == Phase::Closing { self.span() } else { 0.0 };
        [from, from + self.span()]
    }

    /// The time over which contacts are predicted, in s.
    #[inline]
    pub fn look_ahead(self) -> f64 {
        if self.phase == Phase::Closing { CLOSING_LOOK_AHEAD * self.h } else { self.h }
    }
}
