//! The constraint functions `g(q)` that every joint is composed of, and their Jacobians.
//!
//! Each body carries a joint frame at its anchor. Let `d` be the vector from the first anchor to the second, `r` the
//! arm from a body's centre to its anchor, `a` an axis of the first frame and `b` an axis of the second.
//!
//! ```text
//!           value      rate
//! along     a · d      a · (v₂ + ω₂ × r₂ − v₁ − ω₁ × (r₁ + d))
//! distance  |d|        as for `along`, with d / |d| for a
//! across    a · b      (b × a) · (ω₂ − ω₁)
//! twist     about z    (a + b) / (1 + a · b) · (ω₂ − ω₁), with a and b the z axes
//! ```

use super::{Ends, JointConstraint};
use crate::model::joint::CustomFunction;
use cairnsim_tuning::joints as tuning;
use glam::{DMat3, DQuat, DVec2, DVec3};
use serde::{Deserialize, Serialize};
use std::f64::consts::TAU;

/// A scalar function of the pose of a joint's second body relative to its first.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum JointFunction {
    /// The element of [`Pose::deviations`] that has this index.
    Deviation(usize),
    /// The signed angle of twist about the z axis, in radians, counting whole turns.
    Twist,
    /// The distance between the anchors, in m.
    Distance,
    /// The angle of the whole relative rotation, from 0 to π.
    TotalAngle,
    /// The user's function, in m.
    Custom,
}

impl JointFunction {
    /// The travel along the joint's axis, in m.
    pub const ALONG_AXIS: Self = Self::Deviation(2);

    #[inline]
    pub fn is_angular(self) -> bool {
        matches!(self, Self::Deviation(3..) | Self::Twist | Self::TotalAngle)
    }
}

/// The Jacobian row of a function: for each body, the coefficients of its linear and of its angular velocity in the
/// function's rate. These are also the force and the torque on that body from a unit force on the row.
pub(crate) type Gradient = [[DVec3; 2]; 2];

/// A recent angle of twist. A quaternion gives the twist only up to whole turns, so the value that is nearest to this
/// angle is taken.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub(crate) struct TurnCounter {
    /// The recent twist, in radians, with its whole turns.
    pub angle: f64,
    /// The z and w of the relative quaternion at that twist: the sine and the cosine of half the angle. They show,
    /// without an arctangent, whether the twist has moved far since.
    pub half_angle: DVec2,
}

impl TurnCounter {
    pub const NONE: Self = Self { angle: 0.0, half_angle: DVec2::Y };

    /// The twist of the relative rotation `turn`, in radians, within half a turn of the recent angle.
    fn angle(self, turn: DQuat) -> f64 {
        let angle = 2.0 * libm::atan2(turn.z, turn.w);
        angle + TAU * ((self.angle - angle) / TAU).round()
    }
}

/// The geometry of a joint for given poses of its two bodies. Vectors are in the world frame.
pub(crate) struct Pose<'a> {
    joint: &'a JointConstraint,
    /// The orientation of each body's joint frame.
    frames: [DQuat; 2],
    /// The same orientations as matrices, whose columns are the axes.
    axes: [DMat3; 2],
    /// The vector from each body's centre of mass to its anchor, in m.
    pub arms: [DVec3; 2],
    /// The vector from the first anchor to the second, in m.
    pub separation: DVec3,
    /// The six ways in which the two joint frames can differ. The first three are `separation` along the first frame's
    /// x, y and z, in m. The rest are the products `z₁ · x₂`, `z₁ · y₂` and `x₁ · y₂` of the frames' axes, which for
    /// small rotations are angles. A fixed joint locks all six.
    pub deviations: [f64; 6],
}

impl JointConstraint {
    /// The turn counter for these poses of the bodies. It is renewed only once the twist has moved far from its angle.
    #[inline]
    pub(super) fn updated_turn_counter(&self, [first, second]: Ends) -> TurnCounter {
        let turn =
            (first.orientation * self.frames[0]).conjugate() * second.orientation * self.frames[1];
        let half_angle = DVec2::new(turn.z, turn.w);
        match half_angle.dot(self.turn_counter.half_angle) > tuning::TURN_COUNTER_COSINE {
            true => self.turn_counter,
            false => TurnCounter { angle: self.turn_counter.angle(turn), half_angle },
        }
    }

    #[inline(always)]
    pub fn pose(&self, [first, second]: Ends) -> Pose<'_> {
        let frames = [first.orientation * self.frames[0], second.orientation * self.frames[1]];
        let axes = [DMat3::from_quat(frames[0]), DMat3::from_quat(frames[1])];
        let arms = [axes[0] * self.anchors[0], axes[1] * self.anchors[1]];
        let separation = (second.position - first.position) + (arms[1] - arms[0]);
        let [a, b] = &axes;
        let [x, y, z] = a.transpose_mul_vec3(separation).into();
        let deviations =
            [x, y, z, a.z_axis.dot(b.x_axis), a.z_axis.dot(b.y_axis), a.x_axis.dot(b.y_axis)];
        Pose { joint: self, frames, axes, arms, separation, deviations }
    }
}

impl Pose<'_> {
    /// The rotation of the second joint frame relative to the first.
    #[inline]
    fn turn(&self) -> DQuat {
        self.frames[0].conjugate() * self.frames[1]
    }

    #[inline(always)]
    pub fn value(&self, function: JointFunction) -> f64 {
        match function {
            JointFunction::Deviation(k) => self.deviations[k],
            JointFunction::Distance => self.separation.length(),
            JointFunction::Twist => self.twist(),
            JointFunction::TotalAngle => {
                2.0 * libm::atan2(self.turn().xyz().length(), self.turn().w.abs())
            }
            JointFunction::Custom => self.custom(DVec3::ZERO, DVec3::ZERO),
        }
    }

    fn twist(&self) -> f64 {
        self.joint.turn_counter.angle(self.turn())
    }

    /// The derivatives of the user's function by a shift and by a rotation of the second anchor, from central
    /// differences.
    fn custom_gradient(&self) -> (DVec3, DVec3) {
        let (turn, shift) = (
            tuning::CUSTOM_DIFFERENCE,
            tuning::CUSTOM_DIFFERENCE * self.joint.size.max(self.separation.length()),
        );
        let slope =
            |shift: DVec3, turn: DVec3| self.custom(shift, turn) - self.custom(-shift, -turn);
        let linear = DVec3::from(DVec3::AXES.map(|axis| slope(axis * shift, DVec3::ZERO)));
        let angular = DVec3::from(DVec3::AXES.map(|axis| slope(DVec3::ZERO, axis * turn)));
        (linear / (2.0 * shift), angular / (2.0 * turn))
    }

    /// The user's function after the second anchor has been moved by `shift` and by the rotation vector `turn`, both in
    /// the world frame.
    fn custom(&self, shift: DVec3, turn: DVec3) -> f64 {
        let Some(CustomFunction(custom_function)) = &self.joint.custom_function else { return 0.0 };
        let back = self.frames[0].conjugate();
        let [x, y, z, w] = (back * crate::base::rotation::turned(self.frames[1], turn)).to_array();
        custom_function((back * (self.separation + shift)).into(), [w, x, y, z])
    }

    #[inline(always)]
    pub fn gradient(&self, function: JointFunction) -> Gradient {
        let ([a, b], zero) = (&self.axes, DVec3::ZERO);
        let (linear, angular) = match function {
            JointFunction::Deviation(0) => (a.x_axis, zero),
            JointFunction::Deviation(1) => (a.y_axis, zero),
            JointFunction::Deviation(2) => (a.z_axis, zero),
            JointFunction::Deviation(3) => (zero, b.x_axis.cross(a.z_axis)),
            JointFunction::Deviation(4) => (zero, b.y_axis.cross(a.z_axis)),
            JointFunction::Deviation(_) => (zero, b.y_axis.cross(a.x_axis)),
            JointFunction::Distance => (self.separation.normalize_or_zero(), zero),
            JointFunction::Twist => {
                let (a, b) = (a.z_axis, b.z_axis);
                (zero, (a + b) / (1.0 + a.dot(b)).max(tuning::MIN_TWIST_DENOMINATOR))
            }
            JointFunction::TotalAngle => (
                zero,
                self.frames[0] * self.turn().xyz().normalize_or_zero() * self.turn().w.signum(),
            ),
            JointFunction::Custom => self.custom_gradient(),
        };
        self.wrench(linear, angular)
    }

    /// The force and the torque about its centre of mass on each body, when `force` and `torque` act on the second body
    /// at its anchor, and their opposites act on the first body at that same point.
    #[inline]
    pub fn wrench(&self, force: DVec3, torque: DVec3) -> Gradient {
        let on_first = (self.arms[0] + self.separation).cross(force) + torque;
        [[-force, -on_first], [force, self.arms[1].cross(force) + torque]]
    }
}

/// The rate `J v` of the function that has this gradient, at the velocities of `ends`.
#[inline]
pub(crate) fn rate(gradient: &Gradient, ends: Ends) -> f64 {
    let of = |end: usize| {
        gradient[end][0].dot(ends[end].velocity) + gradient[end][1].dot(ends[end].spin)
    };
    of(0) + of(1)
}
