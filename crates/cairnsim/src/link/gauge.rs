//! The few measures of one body's pose against another's that every joint is composed of.
//!
//! Each body carries a frame at its anchor. With `d` from the first anchor to the second, `r` the arm from a
//! body's centre to its anchor, and `a`, `b` axes of the first frame and of the second:
//!
//! ```text
//! along     a · d      rate  a · (v₂ + ω₂ × r₂ − v₁ − ω₁ × (r₁ + d))
//! distance  |d|              the same, with d / |d| for a
//! across    a · b            (b × a) · (ω₂ − ω₁)
//! twist     about z          (a + b) / (1 + a · b) · (ω₂ − ω₁), with a and b the z axes
//! ```

use super::{Ends, Link};
use crate::joint::Formula;
use glam::{DMat3, DQuat, DVec3};
use std::f64::consts::TAU;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Gauge {
    Along(u8),
    Across(u8, u8),
    Twist,
    Distance,
    /// The angle of the whole turn, from 0 to π.
    Turn,
    Custom,
}

impl Gauge {
    #[inline]
    pub fn is_angular(self) -> bool {
        matches!(self, Self::Across(..) | Self::Twist | Self::Turn)
    }
}

/// For each body, the weights of its velocity and of its spin in the rate of a gauge.
pub(crate) type Gradient = [[DVec3; 2]; 2];

/// A link as it lies now.
pub(crate) struct Pose<'a> {
    link: &'a Link,
    frames: [DQuat; 2],
    axes: [DMat3; 2],
    pub arms: [DVec3; 2],
    pub apart: DVec3,
}

impl Link {
    #[inline]
    pub fn pose(&self, [first, second]: Ends) -> Pose<'_> {
        let frames = [first.orientation * self.frames[0], second.orientation * self.frames[1]];
        let axes = [DMat3::from_quat(frames[0]), DMat3::from_quat(frames[1])];
        let arms = [axes[0] * self.anchors[0], axes[1] * self.anchors[1]];
        let apart = (second.position - first.position) + (arms[1] - arms[0]);
        Pose { link: self, frames, axes, arms, apart }
    }
}

impl Pose<'_> {
    #[inline]
    fn axis(&self, end: usize, axis: u8) -> DVec3 {
        self.axes[end].col(usize::from(axis % 3))
    }

    #[inline]
    fn turn(&self) -> DQuat {
        self.frames[0].conjugate() * self.frames[1]
    }

    #[inline]
    pub fn value(&self, gauge: Gauge) -> f64 {
        match gauge {
            Gauge::Along(a) => self.axis(0, a).dot(self.apart),
            Gauge::Across(a, b) => self.axis(0, a).dot(self.axis(1, b)),
            Gauge::Distance => self.apart.length(),
            Gauge::Twist => {
                let turn = self.turn();
                let angle = 2.0 * libm::atan2(turn.z, turn.w);
                angle + TAU * ((self.link.twist - angle) / TAU).round()
            }
            Gauge::Turn => 2.0 * libm::atan2(self.turn().xyz().length(), self.turn().w.abs()),
            Gauge::Custom => self.custom(DVec3::ZERO, DVec3::ZERO),
        }
    }

    /// After the second anchor has been shifted and turned a little, in the world frame.
    fn custom(&self, shift: DVec3, turn: DVec3) -> f64 {
        let Some(Formula(formula)) = &self.link.formula else { return 0.0 };
        let back = self.frames[0].conjugate();
        let [x, y, z, w] = (back * crate::rotation::turned(self.frames[1], turn)).to_array();
        formula((back * (self.apart + shift)).into(), [w, x, y, z])
    }

    #[inline]
    pub fn gradient(&self, gauge: Gauge) -> Gradient {
        let zero = DVec3::ZERO;
        let (linear, angular) = match gauge {
            Gauge::Along(a) => (self.axis(0, a), zero),
            Gauge::Distance => (self.apart.normalize_or_zero(), zero),
            Gauge::Across(a, b) => (zero, self.axis(1, b).cross(self.axis(0, a))),
            Gauge::Twist => {
                let (a, b) = (self.axis(0, 2), self.axis(1, 2));
                (zero, (a + b) / (1.0 + a.dot(b)).max(0.01))
            }
            Gauge::Turn => (
                zero,
                self.frames[0] * self.turn().xyz().normalize_or_zero() * self.turn().w.signum(),
            ),
            Gauge::Custom => {
                let (turn, shift) = (1e-5, 1e-5 * self.link.size.max(self.apart.length()));
                let slope = |shift: DVec3, turn: DVec3| {
                    self.custom(shift, turn) - self.custom(-shift, -turn)
                };
                let linear = DVec3::from(DVec3::AXES.map(|axis| slope(axis * shift, zero)));
                let angular = DVec3::from(DVec3::AXES.map(|axis| slope(zero, axis * turn)));
                (linear / (2.0 * shift), angular / (2.0 * turn))
            }
        };
        self.wrench(linear, angular)
    }

    /// Of a force and a torque on the second anchor, and their opposites on the first body.
    #[inline]
    pub fn wrench(&self, force: DVec3, torque: DVec3) -> Gradient {
        let on_first = (self.arms[0] + self.apart).cross(force) + torque;
        [[-force, -on_first], [force, self.arms[1].cross(force) + torque]]
    }
}

#[inline]
pub(crate) fn rate(gradient: &Gradient, ends: Ends) -> f64 {
    let of = |end: usize| {
        gradient[end][0].dot(ends[end].velocity) + gradient[end][1].dot(ends[end].spin)
    };
    of(0) + of(1)
}
