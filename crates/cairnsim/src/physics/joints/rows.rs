//! The rows that a link gives to a solve. Each is a gauge and a law.

use super::spring::CURVE_ROWS;
use super::{Gauge, Gradient, JointConstraint, Pose, UNLIMITED, rate};
use crate::base::time::{Kick, Phase};
use crate::model::spring::Curve;
use crate::physics::joints::JointContext;
use glam::DVec3;
use serde::{Deserialize, Serialize};

/// In radians, beyond twice the turn of a substep at the present speed.
const NEAR_LIMIT: f64 = 0.1;

/// A force against the rate `u` of a gauge over a substep: within its bounds, it is whatever gives
/// `u = rate − softness × force`.
#[derive(Clone, Copy, Debug)]
pub(crate) struct RowLaw {
    pub rate: f64,
    pub softness: f64,
    pub bounds: [f64; 2],
    /// Whether it stores or absorbs energy, so that both halves of a trapezoidal step must have one force.
    pub is_elastic: bool,
}

impl RowLaw {
    pub fn rate(rate: f64) -> Self {
        Self { rate, softness: 0.0, bounds: UNLIMITED, is_elastic: false }
    }

    pub fn force(force: f64) -> Self {
        Self { bounds: [force; 2], ..Self::rate(0.0) }
    }

    /// A force of `at_rest − damping × u`.
    pub fn elastic(at_rest: f64, damping: f64) -> Self {
        Self { softness: 1.0 / damping, is_elastic: true, ..Self::rate(at_rest / damping) }
    }

    /// More `inertia` for a gauge whose rate was `before`.
    pub fn inertial(inertia: f64, before: f64, kick: Kick) -> Self {
        Self { softness: kick.span() / inertia, ..Self::rate(before) }
    }
}

/// Tells the rows of a link apart from one substep to the next. Its locks come first.
#[derive(Clone, Copy, Debug, PartialEq, PartialOrd)]
pub(crate) struct RowId(pub usize);

impl RowId {
    pub const MOTOR: Self = Self(6);
    const LIMITS: usize = 7;
    const FRICTION: Self = Self(9);
    const ARMATURE: Self = Self(10);
    const SPRING: usize = 11;
    const DAMPER: usize = Self::SPRING + CURVE_ROWS;
    /// These are no part of the reaction.
    pub const ADDED_INERTIA: Self = Self(Self::DAMPER + CURVE_ROWS);
    pub const COUNT: usize = Self::ADDED_INERTIA.0 + 6;
}

/// A value that changes smoothly from one substep to the next.
#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
pub(crate) struct Extrapolation {
    pub last: f64,
    pub next: f64,
}

impl Extrapolation {
    /// After a substep in which it was so much `more` than expected.
    #[inline]
    pub fn follow(&mut self, more: f64) {
        let now = self.next + more;
        *self =
            Self { last: now, next: if self.last == 0.0 { now } else { 2.0 * now - self.last } };
    }
}

/// What a link keeps of its last solve.
#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
pub(crate) struct LastSolve {
    /// By tag.
    pub forces: [f64; RowId::COUNT],
    /// By tag: half the second derivative of the gauge at constant velocities. A substep's chord differs
    /// from its tangent by this times the substep.
    pub curvatures: [Extrapolation; RowId::ADDED_INERTIA.0],
    /// The force on the second body, and the torque about its anchor.
    pub reaction: [DVec3; 2],
    /// The inertia of each pair of rows of ballast in the last solve that stands, and in the last of all.
    pub added_inertia: [f64; 3],
    pub trial_added_inertia: [f64; 3],
}

/// What a solve is for.
#[derive(Clone, Copy)]
pub(crate) enum SolveLevel {
    Velocities(Kick),
    /// The least move that closes the joints. Its "rates" are displacements.
    Positions,
}

pub(crate) struct Term {
    pub tag: RowId,
    pub law: RowLaw,
    pub gradient: Gradient,
    /// The length that a unit of it counts as.
    pub scale: f64,
    pub measure: RateOf,
}

/// What a row's rate is the rate of.
#[derive(Clone, Copy)]
pub(crate) enum RateOf {
    /// A gauge, with its value now.
    Gauge(Gauge, f64),
    /// The coordinate, with its value now.
    Coordinate(f64),
    /// The coordinate or anything else, where the law is one of velocities alone.
    Velocity,
}

impl JointConstraint {
    /// The rate at which to close an `error`. Rounding and what the last correction left are closed through
    /// the velocity. Any more would add energy, and is left to the positions.
    #[inline(always)]
    fn closing(&self, context: JointContext, aim: SolveLevel, error: f64, scale: f64) -> f64 {
        match (aim, context.solver.stabilization) {
            (SolveLevel::Positions, _) => -error,
            (SolveLevel::Velocities(Kick { phase: Phase::Closing, .. }), _) => 0.0,
            (SolveLevel::Velocities(kick), Some(share)) => -share * error / kick.h,
            (SolveLevel::Velocities(kick), None) => {
                let most = context.solver.joint_trigger() * self.size / scale;
                -(if error.abs() < most { error } else { most.copysign(error) }) / kick.h
            }
        }
    }

    /// The row of its `k`th lock.
    #[inline(always)]
    pub fn lock(&self, k: usize, context: JointContext, pose: &Pose, aim: SolveLevel) -> Term {
        let lock = Gauge::Misfit(self.locks[k]);
        let (value, scale) = (pose.value(lock), self.scale(lock));
        let (law, measure) =
            (RowLaw::rate(self.closing(context, aim, value, scale)), RateOf::Gauge(lock, value));
        Term { tag: RowId(k), law, gradient: pose.gradient(lock), scale, measure }
    }

    /// Calls `add` with each of its other rows.
    #[inline]
    pub fn laws(
        &self,
        context: JointContext,
        slots: [u32; 2],
        pose: &Pose,
        aim: SolveLevel,
        add: &mut impl FnMut(Term),
    ) {
        if self.limits != UNLIMITED
            || self.motor.is_some()
            || self.friction > 0.0
            || self.is_sprung()
        {
            self.on_coordinate((context, slots), pose, aim, add);
        }
        if let (SolveLevel::Velocities(kick), None) = (aim, self.gear) {
            self.ballast(context, slots, pose, kick, add);
        }
    }

    pub(super) fn is_sprung(&self) -> bool {
        self.stiffness != Curve::NONE || self.damping != Curve::NONE
    }

    fn on_coordinate(
        &self,
        (context, slots): (JointContext, [u32; 2]),
        pose: &Pose,
        aim: SolveLevel,
        add: &mut impl FnMut(Term),
    ) {
        let (at, gradient, scale) =
            (self.coordinate(context, pose), pose.gradient(self.gauge), self.scale(self.gauge));
        let mut row =
            |tag: RowId, law: RowLaw, measure| add(Term { tag, law, gradient, scale, measure });
        let (here, [low, high]) = (RateOf::Coordinate(at), self.limits);
        let before = || rate(&gradient, Self::ends(&context.bodies.start, slots));
        // Only a near limit has a row. A substep that passes another is halved.
        let side = usize::from(high - at < at - low);
        let (gap, sign) = [(at - low, 1.0), (high - at, -1.0)][side];
        let (reach, h) = match aim {
            SolveLevel::Velocities(Kick { phase: Phase::Closing, .. }) => {
                (context.solver.joint_trigger() * self.size / scale, f64::INFINITY)
            }
            SolveLevel::Velocities(kick) => (
                if self.gauge.is_angular() {
                    NEAR_LIMIT + 2.0 * kick.h * before().abs()
                } else {
                    f64::MAX
                },
                kick.h,
            ),
            SolveLevel::Positions => (f64::MAX, 1.0),
        };
        if low == high {
            row(
                RowId(RowId::LIMITS),
                RowLaw::rate(self.closing(context, aim, at - low, scale)),
                here,
            );
        } else if gap <= reach {
            let rate =
                sign * if gap > 0.0 { -gap / h } else { self.closing(context, aim, gap, scale) };
            let bounds = [[0.0, f64::INFINITY], [f64::NEG_INFINITY, 0.0]][side];
            row(RowId(RowId::LIMITS + side), RowLaw { bounds, ..RowLaw::rate(rate) }, here);
        }
        let SolveLevel::Velocities(kick) = aim else {
            if self.motor.as_ref().is_some_and(|motor| motor.is_relentless()) {
                row(RowId::MOTOR, RowLaw::rate(0.0), here);
            }
            return;
        };

        if let Some(motor) = &self.motor {
            row(
                RowId::MOTOR,
                motor.law(kick, at, 0.2 * cairnsim_tuning::joints::MAX_TURN * self.size / scale),
                here,
            );
            if motor.armature > 0.0 {
                row(
                    RowId::ARMATURE,
                    RowLaw::inertial(motor.armature, before(), kick),
                    RateOf::Velocity,
                );
            }
        }
        if self.friction > 0.0 {
            row(
                RowId::FRICTION,
                RowLaw { bounds: [-self.friction, self.friction], ..RowLaw::rate(0.0) },
                RateOf::Velocity,
            );
        }
        if !self.is_sprung() {
            return;
        } else if self.gauge == Gauge::Distance
            && self.rest == 0.0
            && self.limits == UNLIMITED
            && self.motor.is_none()
        {
            return self.on_point(pose, kick, add);
        } else if kick.phase == Phase::Closing {
            let tags = (RowId::SPRING..RowId::ADDED_INERTIA.0)
                .filter(|&tag| self.last_solve.forces[tag] != 0.0);
            return tags.for_each(|tag| {
                row(RowId(tag), RowLaw::force(self.last_solve.forces[tag]), RateOf::Velocity)
            });
        }
        let stretch = at - self.rest;
        self.stiffness.laws([stretch, kick.span(), stretch], |k, law| {
            row(RowId(RowId::SPRING + k), law, here)
        });
        self.damping.laws([0.0, 1.0, before()], |k, law| {
            row(RowId(RowId::DAMPER + k), law, RateOf::Velocity)
        });
    }

    /// A spring with no length has no direction, and is one spring along each axis.
    fn on_point(&self, pose: &Pose, kick: Kick, add: &mut impl FnMut(Term)) {
        let (stiffness, damping) = (self.stiffness.at(1.0), self.damping.at(1.0));
        for gauge in (0..3).map(Gauge::Misfit).enumerate() {
            let (tag, value) = (RowId(RowId::SPRING + gauge.0), pose.value(gauge.1));
            let law = RowLaw::elastic(-stiffness * value, stiffness * kick.span() + damping);
            add(Term {
                tag,
                law,
                gradient: pose.gradient(gauge.1),
                scale: 1.0,
                measure: RateOf::Gauge(gauge.1, value),
            });
        }
    }
}
