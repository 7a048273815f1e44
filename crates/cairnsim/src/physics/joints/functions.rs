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

use super::{Ends, JointConstraint};
use crate::model::joint::Formula;
use glam::{DMat3, DQuat, DVec2, DVec3};
use serde::{Deserialize, Serialize};
use std::f64::consts::TAU;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Gauge {
    /// One of the [`Pose::misfits`].
    Misfit(usize),
    Twist,
    Distance,
    /// The angle of the whole turn, from 0 to π.
    Turn,
    Custom,
}

impl Gauge {
    pub const ALONG_AXIS: Self = Self::Misfit(2);

    #[inline]
    pub fn is_angular(self) -> bool {
        matches!(self, Self::Misfit(3..) | Self::Twist | Self::Turn)
    }
}

/// For each body, the weights of its velocity and of its spin in the rate of a gauge.
pub(crate) type Gradient = [[DVec3; 2]; 2];

/// Counts whole turns, from an angle of twist that is never far behind.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub(crate) struct TurnCounter {
    pub angle: f64,
    /// The sine and cosine of half of it.
    pub half_angle: DVec2,
}

impl TurnCounter {
    pub const NONE: Self = Self { angle: 0.0, half_angle: DVec2::Y };

    fn angle(self, turn: DQuat) -> f64 {
        let angle = 2.0 * libm::atan2(turn.z, turn.w);
        angle + TAU * ((self.angle - angle) / TAU).round()
    }
}

/// A link as it lies now.
pub(crate) struct Pose<'a> {
    link: &'a JointConstraint,
    frames: [DQuat; 2],
    axes: [DMat3; 2],
    pub arms: [DVec3; 2],
    pub apart: DVec3,
    /// Along x, y and z, and across z and x, z and y, and x and y. A weld keeps them all zero.
    pub misfits: [f64; 6],
}

impl JointConstraint {
    /// Brings its count of turns up to date.
    #[inline]
    pub(super) fn turns(&self, [first, second]: Ends) -> TurnCounter {
        let turn =
            (first.orientation * self.frames[0]).conjugate() * second.orientation * self.frames[1];
        let half_angle = DVec2::new(turn.z, turn.w);
        match half_angle.dot(self.turn_counter.half_angle) > 0.97 {
            true => self.turn_counter,
            false => TurnCounter { angle: self.turn_counter.angle(turn), half_angle },
        }
    }

    #[inline(always)]
    pub fn pose(&self, [first, second]: Ends) -> Pose<'_> {
        let frames = [first.orientation * self.frames[0], second.orientation * self.frames[1]];
        let axes = [DMat3::from_quat(frames[0]), DMat3::from_quat(frames[1])];
        let arms = [axes[0] * self.anchors[0], axes[1] * self.anchors[1]];
        let apart = (second.position - first.position) + (arms[1] - arms[0]);
        let [a, b] = &axes;
        let [x, y, z] = a.transpose_mul_vec3(apart).into();
        let misfits =
            [x, y, z, a.z_axis.dot(b.x_axis), a.z_axis.dot(b.y_axis), a.x_axis.dot(b.y_axis)];
        Pose { link: self, frames, axes, arms, apart, misfits }
    }
}

impl Pose<'_> {
    #[inline]
    fn turn(&self) -> DQuat {
        self.frames[0].conjugate() * self.frames[1]
    }

    #[inline(always)]
    pub fn value(&self, gauge: Gauge) -> f64 {
        match gauge {
            Gauge::Misfit(k) => self.misfits[k],
            Gauge::Distance => self.apart.length(),
            Gauge::Twist => self.twist(),
            Gauge::Turn => 2.0 * libm::atan2(self.turn().xyz().length(), self.turn().w.abs()),
            Gauge::Custom => self.custom(DVec3::ZERO, DVec3::ZERO),
        }
    }

    fn twist(&self) -> f64 {
        self.link.turn_counter.angle(self.turn())
    }

    fn custom_slopes(&self) -> (DVec3, DVec3) {
        let (turn, shift) = (1e-5, 1e-5 * self.link.size.max(self.apart.length()));
        let slope =
            |shift: DVec3, turn: DVec3| self.custom(shift, turn) - self.custom(-shift, -turn);
        let linear = DVec3::from(DVec3::AXES.map(|axis| slope(axis * shift, DVec3::ZERO)));
        let angular = DVec3::from(DVec3::AXES.map(|axis| slope(DVec3::ZERO, axis * turn)));
        (linear / (2.0 * shift), angular / (2.0 * turn))
    }

    /// After the second anchor has been shifted and turned a little, in the world frame.
    fn custom(&self, shift: DVec3, turn: DVec3) -> f64 {
        let Some(Formula(formula)) = &self.link.formula else { return 0.0 };
        let back = self.frames[0].conjugate();
        let [x, y, z, w] = (back * crate::base::rotation::turned(self.frames[1], turn)).to_array();
        formula((back * (self.apart + shift)).into(), [w, x, y, z])
    }

    #[inline(always)]
    pub fn gradient(&self, gauge: Gauge) -> Gradient {
        let ([a, b], zero) = (&self.axes, DVec3::ZERO);
        let (linear, angular) = match gauge {
            Gauge::Misfit(0) => (a.x_axis, zero),
            Gauge::Misfit(1) => (a.y_axis, zero),
            Gauge::Misfit(2) => (a.z_axis, zero),
            Gauge::Misfit(3) => (zero, b.x_axis.cross(a.z_axis)),
            Gauge::Misfit(4) => (zero, b.y_axis.cross(a.z_axis)),
            Gauge::Misfit(_) => (zero, b.y_axis.cross(a.x_axis)),
            Gauge::Distance => (self.apart.normalize_or_zero(), zero),
            Gauge::Twist => {
                let (a, b) = (a.z_axis, b.z_axis);
                (zero, (a + b) / (1.0 + a.dot(b)).max(0.01))
            }
            Gauge::Turn => (
                zero,
                self.frames[0] * self.turn().xyz().normalize_or_zero() * self.turn().w.signum(),
            ),
            Gauge::Custom => self.custom_slopes(),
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
