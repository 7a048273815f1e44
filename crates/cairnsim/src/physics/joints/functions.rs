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
use crate::bodies::history::Twist;
use crate::model::joint::CustomFunction;
use cairnsim_tuning::joints as tuning;
use glam::{DMat3, DQuat, DVec2, DVec3};
use serde::{Deserialize, Serialize};
use std::borrow::Cow;
use std::f64::consts::{PI, TAU};
use std::ops::Deref;

/// A scalar function of the pose of a joint's second body relative to its first.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum JointFunction {
    /// The element of [`Geometry::deviations`] that has this index.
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

    /// The twist that differs from this `angle` by whole turns, and is within half a turn of the recent one.
    #[inline]
    fn counted(self, angle: f64) -> f64 {
        match (self.angle - angle).abs() < PI {
            true => angle,
            false => angle + TAU * ((self.angle - angle) / TAU).round(),
        }
    }
}

/// The geometry of a joint for given poses of its two bodies. Vectors are in the world frame.
#[derive(Clone, Debug, Default)]
pub(crate) struct Geometry {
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
    /// The twist up to whole turns, in radians, if it has been found already.
    twist: Option<f64>,
}

/// The geometry that a joint had at the end of its last position correction. The checks of that substep and the rows of
/// the next all need it. It is used only for the very same poses of the bodies, so it changes no result.
#[derive(Clone, Debug, Default)]
pub(super) struct KeptGeometry {
    /// The position and the orientation of each body.
    poses: [(DVec3, DQuat); 2],
    geometry: Geometry,
}

impl KeptGeometry {
    #[inline(always)]
    fn is_of(&self, ends: Ends) -> bool {
        let mut difference = 0;
        let mut compare = |a: &[f64], b: &[f64]| {
            for (a, b) in a.iter().zip(b) {
                difference |= a.to_bits() ^ b.to_bits();
            }
        };
        for ((position, orientation), end) in self.poses.iter().zip(ends) {
            compare(&position.to_array(), &end.position.to_array());
            compare(&orientation.to_array(), &end.orientation.to_array());
        }
        difference == 0
    }
}

/// A joint with its geometry.
pub(crate) struct Pose<'a> {
    joint: &'a JointConstraint,
    geometry: Cow<'a, Geometry>,
}

impl Deref for Pose<'_> {
    type Target = Geometry;

    #[inline(always)]
    fn deref(&self) -> &Geometry {
        &self.geometry
    }
}

impl JointConstraint {
    /// The turn counter at this `pose`. It is renewed only once the twist has moved far from its angle.
    #[inline]
    pub(super) fn updated_turn_counter(&self, pose: &Pose) -> TurnCounter {
        let turn = pose.turn();
        let half_angle = DVec2::new(turn.z, turn.w);
        match half_angle.dot(self.turn_counter.half_angle) > tuning::TURN_COUNTER_COSINE {
            true => self.turn_counter,
            false => TurnCounter { angle: pose.value(JointFunction::Twist), half_angle },
        }
    }

    #[inline(always)]
    pub fn pose(&self, ends: Ends) -> Pose<'_> {
        match &self.kept {
            Some(kept) if kept.is_of(ends) => {
                Pose { joint: self, geometry: Cow::Borrowed(&kept.geometry) }
            }
            _ => self.new_pose(ends),
        }
    }

    #[inline(never)]
    fn new_pose(&self, ends: Ends) -> Pose<'_> {
        Pose {
            joint: self,
            geometry: Cow::Owned(Geometry::of((&self.frames, &self.anchors), ends)),
        }
    }

    /// Finds the geometry for these poses of the bodies, and keeps it for [`Self::pose`].
    pub fn keep_geometry(&mut self, ends @ [first, second]: Ends) {
        let needs_twist = self.function == JointFunction::Twist && self.has_coordinate_rows();
        let kept = self.kept.get_or_insert_default();
        kept.poses = [(first.position, first.orientation), (second.position, second.orientation)];
        kept.geometry = Geometry::of((&self.frames, &self.anchors), ends);
        if needs_twist {
            kept.geometry.twist = Some(kept.geometry.find_twist());
        }
    }
}

impl Geometry {
    /// That of a joint with these frames and anchors.
    #[inline(always)]
    fn of((own, anchors): (&[DQuat; 2], &[DVec3; 2]), [first, second]: Ends) -> Self {
        let frames = [first.orientation * own[0], second.orientation * own[1]];
        let axes = [DMat3::from_quat(frames[0]), DMat3::from_quat(frames[1])];
        let arms = [axes[0] * anchors[0], axes[1] * anchors[1]];
        let separation = (second.position - first.position) + (arms[1] - arms[0]);
        let [a, b] = &axes;
        let [x, y, z] = a.transpose_mul_vec3(separation).into();
        let deviations =
            [x, y, z, a.z_axis.dot(b.x_axis), a.z_axis.dot(b.y_axis), a.x_axis.dot(b.y_axis)];
        Self { frames, axes, arms, separation, deviations, twist: None }
    }

    /// The rotation of the second joint frame relative to the first.
    #[inline(always)]
    fn turn(&self) -> DQuat {
        self.frames[0].conjugate() * self.frames[1]
    }

    fn find_twist(&self) -> f64 {
        let turn = self.turn();
        2.0 * libm::atan2(turn.z, turn.w)
    }

    /// The force on the second body from a unit force on one of the first three deviations, or the torque from a unit
    /// torque on one of the others.
    #[inline(always)]
    pub fn axis_of(&self, deviation: usize) -> DVec3 {
        let [a, b] = &self.axes;
        match deviation {
            0 => a.x_axis,
            1 => a.y_axis,
            2 => a.z_axis,
            3 => b.x_axis.cross(a.z_axis),
            4 => b.y_axis.cross(a.z_axis),
            _ => b.y_axis.cross(a.x_axis),
        }
    }

    /// The vector from each body's centre of mass to the second anchor, where the joint's forces act, in m.
    #[inline(always)]
    pub fn levers(&self) -> [DVec3; 2] {
        [self.arms[0] + self.separation, self.arms[1]]
    }

    /// The velocity at the second anchor and the angular velocity of the second body relative to the first, if they
    /// have these twists.
    #[inline(always)]
    pub fn relative(&self, [first, second]: [Twist; 2]) -> Twist {
        let levers = self.levers();
        let turning = second[1].cross(levers[1]) - first[1].cross(levers[0]);
        [second[0] - first[0] + turning, second[1] - first[1]]
    }
}

impl Pose<'_> {
    #[inline(always)]
    pub fn value(&self, function: JointFunction) -> f64 {
        match function {
            JointFunction::Deviation(k) => self.deviations[k],
            JointFunction::Distance => self.separation.length(),
            JointFunction::Twist => {
                self.joint.turn_counter.counted(self.twist.unwrap_or_else(|| self.find_twist()))
            }
            JointFunction::TotalAngle => {
                2.0 * libm::atan2(self.turn().xyz().length(), self.turn().w.abs())
            }
            JointFunction::Custom => self.custom(DVec3::ZERO, DVec3::ZERO),
        }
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
            JointFunction::Deviation(k @ ..3) => (self.axis_of(k), zero),
            JointFunction::Deviation(k) => (zero, self.axis_of(k)),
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
    #[inline(always)]
    pub fn wrench(&self, force: DVec3, torque: DVec3) -> Gradient {
        let [first, second] = self.levers();
        [[-force, -(first.cross(force) + torque)], [force, second.cross(force) + torque]]
    }
}

/// The rate `J v` of the function that has this gradient, at the velocities of `ends`.
#[inline(always)]
pub(crate) fn rate(gradient: &Gradient, ends: Ends) -> f64 {
    let of = |end: usize| {
        gradient[end][0].dot(ends[end].velocity) + gradient[end][1].dot(ends[end].spin)
    };
    of(0) + of(1)
}
