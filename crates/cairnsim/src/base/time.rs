//! Functions of time, and the times of a substep.

use std::sync::Arc;

/// A function of time.
pub(crate) type TimeFunction<T> = Arc<dyn Fn(f64) -> T + Send + Sync>;

/// Which part of a substep's forces a kick has.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Phase {
    Whole,
    /// The first half, in a trapezoidal substep. The bodies move with the velocities that it gives.
    Opening,
    /// The second half, where they arrive.
    Closing,
}

/// One change of the velocities, by forces and then by a solve.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Kick {
    /// When the substep begins, and its length.
    pub time: f64,
    pub h: f64,
    pub phase: Phase,
}

impl Kick {
    /// For how long its forces act.
    #[inline]
    pub fn span(self) -> f64 {
        if self.phase == Phase::Whole { self.h } else { self.h / 2.0 }
    }

    /// The time of which it has the forces.
    pub fn instant(self) -> f64 {
        match self.phase {
            Phase::Whole => self.time + self.h / 2.0,
            Phase::Opening => self.time,
            Phase::Closing => self.time + self.h,
        }
    }

    /// How long after the start of the substep a spring has its force: at the end, or in the middle.
    pub fn implicit(self) -> f64 {
        self.span()
    }

    /// How far contacts look ahead. With none at all, seams would count as edges.
    #[inline]
    pub fn ahead(self) -> f64 {
        if self.phase == Phase::Closing { 1e-3 * self.h } else { self.h }
    }
}
