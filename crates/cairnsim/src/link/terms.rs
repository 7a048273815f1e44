//! The rows that a link gives to a solve. Each is a gauge and a law.

use super::{Ends, Gauge, Gradient, Link, Pose, UNLIMITED, rate};
use crate::backend::{Kick, Phase};
use crate::spring::{CURVE_ROWS, Curve};
use crate::state::State;
use glam::DVec3;

/// A force against the rate `u` of a gauge over a substep: within its bounds, it is whatever gives
/// `u = rate − softness × force`.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Law {
    pub rate: f64,
    pub softness: f64,
    pub bounds: [f64; 2],
    /// Whether it stores or absorbs energy, so that both halves of a trapezoidal step must have one force.
    pub is_elastic: bool,
}

impl Law {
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
    fn inertial(inertia: f64, before: f64, kick: Kick) -> Self {
        Self { softness: kick.span() / inertia, ..Self::rate(before) }
    }
}

/// Tells the rows of a link apart from one substep to the next. Its locks come first.
#[derive(Clone, Copy, Debug, PartialEq, PartialOrd)]
pub(crate) struct Tag(pub usize);

impl Tag {
    pub const MOTOR: Self = Self(6);
    const LIMITS: usize = 7;
    const FRICTION: Self = Self(9);
    const ARMATURE: Self = Self(10);
    const SPRING: usize = 11;
    const DAMPER: usize = Self::SPRING + CURVE_ROWS;
    /// These are no part of the reaction.
    pub const BALLAST: Self = Self(Self::DAMPER + CURVE_ROWS);
    const COUNT: usize = Self::BALLAST.0 + 6;
}

/// What a link keeps of its last solve.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Memory {
    /// By tag.
    pub forces: [f64; Tag::COUNT],
    /// By tag: half the second derivative of the gauge at constant velocities. A substep's chord differs
    /// from its tangent by this times the substep.
    pub bends: [f64; Tag::BALLAST.0],
    /// The force on the second body, and the torque about its anchor.
    pub reaction: [DVec3; 2],
    /// The inertia of each pair of rows of ballast in the last solve that stands, and in the last of all.
    pub ballast: [f64; 3],
    pub tried_ballast: [f64; 3],
}

/// What a solve is for.
#[derive(Clone, Copy)]
pub(crate) enum Aim {
    Velocities(Kick),
    /// The least move that closes the joints. Its "rates" are displacements.
    Positions,
}

pub(crate) struct Term {
    pub tag: Tag,
    pub law: Law,
    pub gradient: Gradient,
    /// The length that a unit of it counts as.
    pub scale: f64,
    pub measure: Measure,
}

/// What a row's rate is the rate of.
#[derive(Clone, Copy)]
pub(crate) enum Measure {
    /// A gauge, with its value now.
    Gauge(Gauge, f64),
    /// The coordinate, with its value now.
    Coordinate(f64),
    /// The coordinate or anything else, where the law is one of velocities alone.
    Velocity,
}

impl Link {
    /// Calls `add` with each row.
    #[inline]
    pub fn terms(
        &self,
        state: &State,
        slots: [u32; 2],
        pose: &Pose,
        aim: Aim,
        mut add: impl FnMut(Term),
    ) {
        let solver = &state.solver;
        // Rounding and what the last correction left are closed through the velocity. Any more would add
        // energy, and is left to the positions.
        let closing = |error: f64, scale: f64| match (aim, solver.stabilization) {
            (Aim::Positions, _) => -error,
            (Aim::Velocities(Kick { phase: Phase::Closing, .. }), _) => 0.0,
            (Aim::Velocities(kick), Some(share)) => -share * error / kick.h,
            (Aim::Velocities(kick), None) => {
                let most = solver.joint_trigger() * self.size / scale;
                -error.clamp(-most, most) / kick.h
            }
        };
        for (k, &lock) in self.locks.iter().enumerate() {
            let (value, scale) = (pose.value(lock), self.scale(lock));
            let (law, measure) = (Law::rate(closing(value, scale)), Measure::Gauge(lock, value));
            add(Term { tag: Tag(k), law, gradient: pose.gradient(lock), scale, measure });
        }
        if self.limits != UNLIMITED
            || self.motor.is_some()
            || self.friction > 0.0
            || self.is_sprung()
        {
            self.on_coordinate((state, slots), pose, aim, closing, &mut add);
        }
    }

    fn is_sprung(&self) -> bool {
        self.stiffness != Curve::NONE || self.damping != Curve::NONE
    }

    fn on_coordinate(
        &self,
        (state, slots): (&State, [u32; 2]),
        pose: &Pose,
        aim: Aim,
        closing: impl Fn(f64, f64) -> f64,
        add: &mut impl FnMut(Term),
    ) {
        let (at, gradient, scale) =
            (self.coordinate(state, pose), pose.gradient(self.gauge), self.scale(self.gauge));
        let mut row =
            |tag: Tag, law: Law, measure| add(Term { tag, law, gradient, scale, measure });
        let (here, [low, high]) = (Measure::Coordinate(at), self.limits);
        // Only the nearer limit has a row. A substep that passes the other is halved.
        let side = usize::from(high - at < at - low);
        let (gap, sign) = [(at - low, 1.0), (high - at, -1.0)][side];
        let (reach, h) = match aim {
            Aim::Velocities(Kick { phase: Phase::Closing, .. }) => {
                (state.solver.joint_trigger() * self.size / scale, f64::INFINITY)
            }
            Aim::Velocities(kick) => {
                (if self.gauge.is_angular() { 2.0 * Self::MAX_TURN } else { f64::MAX }, kick.h)
            }
            Aim::Positions => (f64::MAX, 1.0),
        };
        if low == high {
            row(Tag(Tag::LIMITS), Law::rate(closing(at - low, scale)), here);
        } else if gap <= reach {
            let rate = sign * if gap > 0.0 { -gap / h } else { closing(gap, scale) };
            let bounds = [[0.0, f64::INFINITY], [f64::NEG_INFINITY, 0.0]][side];
            row(Tag(Tag::LIMITS + side), Law { bounds, ..Law::rate(rate) }, here);
        }
        let Aim::Velocities(kick) = aim else {
            if self.motor.as_ref().is_some_and(|motor| motor.is_relentless()) {
                row(Tag::MOTOR, Law::rate(0.0), here);
            }
            return;
        };

        let before = || rate(&gradient, Self::ends(&state.start, slots));
        if let Some(motor) = &self.motor {
            row(Tag::MOTOR, motor.law(kick, at, 0.2 * Self::MAX_TURN * self.size / scale), here);
            if motor.armature > 0.0 {
                row(
                    Tag::ARMATURE,
                    Law::inertial(motor.armature, before(), kick),
                    Measure::Velocity,
                );
            }
        }
        if self.friction > 0.0 {
            row(
                Tag::FRICTION,
                Law { bounds: [-self.friction, self.friction], ..Law::rate(0.0) },
                Measure::Velocity,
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
            let tags = (Tag::SPRING..Tag::BALLAST.0).filter(|&tag| self.memory.forces[tag] != 0.0);
            return tags.for_each(|tag| {
                row(Tag(tag), Law::force(self.memory.forces[tag]), Measure::Velocity)
            });
        }
        let stretch = at - self.rest;
        self.stiffness.laws([stretch, kick.implicit(), stretch], |k, law| {
            row(Tag(Tag::SPRING + k), law, here)
        });
        self.damping
            .laws([0.0, 1.0, before()], |k, law| row(Tag(Tag::DAMPER + k), law, Measure::Velocity));
    }

    /// A spring with no length has no direction, and is one spring along each axis.
    fn on_point(&self, pose: &Pose, kick: Kick, add: &mut impl FnMut(Term)) {
        let (stiffness, damping) = (self.stiffness.at(1.0), self.damping.at(1.0));
        for gauge in [0, 1, 2].map(Gauge::Along).into_iter().enumerate() {
            let (tag, value) = (Tag(Tag::SPRING + gauge.0), pose.value(gauge.1));
            let law = Law::elastic(-stiffness * value, stiffness * kick.implicit() + damping);
            add(Term {
                tag,
                law,
                gradient: pose.gradient(gauge.1),
                scale: 1.0,
                measure: Measure::Gauge(gauge.1, value),
            });
        }
    }

    /// Tension makes a light link swing about its line faster than a substep can follow, and it would shake
    /// itself apart. So that swing is given the inertia that slows it to a radian a substep (after Andrews,
    /// Teichmann and Kry, 2017). It takes no energy, and the motion of the load hardly feels it.
    #[inline]
    pub fn ballast(
        &self,
        state: &State,
        slots: [u32; 2],
        pose: &Pose,
        kick: Kick,
        mut add: impl FnMut(Term),
    ) {
        let ([force, _], ends): (_, Ends) = (self.memory.reaction, Self::ends(&state.start, slots));
        let mut across = |first: usize,
                          line: DVec3,
                          inertia: f64,
                          scale: f64,
                          of: &dyn Fn(DVec3) -> Gradient| {
            for (k, axis) in
                <[DVec3; 2]>::from(line.normalize().any_orthonormal_pair()).into_iter().enumerate()
            {
                let gradient = of(axis);
                // What is added starts at rest, so that it brings no energy with it.
                let moving = (self.memory.ballast[first / 2] / inertia).min(1.0);
                let law = Law::inertial(inertia, moving * rate(&gradient, ends), kick);
                add(Term {
                    tag: Tag(Tag::BALLAST.0 + first + k),
                    law,
                    gradient,
                    scale,
                    measure: Measure::Velocity,
                });
            }
        };
        for (end, sign) in [(0, -1.0), (1, 1.0)].into_iter().filter(|&(end, _)| ends[end].is_free())
        {
            let (arm, body) = (pose.arms[end], ends[end]);
            let needed = kick.h * kick.h * sign * force.dot(arm);
            // No body turns more readily about an axis across its arm than about its middle principal one.
            let moments = state.details.inertia(body);
            let own = moments.element_sum() - moments.min_element() - moments.max_element();
            if needed > own {
                across(2 * end, arm, needed - own, self.size, &|axis| {
                    std::array::from_fn(|side| {
                        [DVec3::ZERO, if side == end { axis } else { DVec3::ZERO }]
                    })
                });
            }
        }
        if self.gauge == Gauge::Distance && (self.rest > 0.0 || !self.is_sprung()) {
            let needed = -kick.h * kick.h * force.dot(pose.apart) / pose.apart.length_squared();
            let own = 0.25 * ends[0].mass.min(ends[1].mass);
            if needed > own {
                across(4, pose.apart, needed - own, 1.0, &|axis| pose.wrench(axis, DVec3::ZERO));
            }
        }
    }
}
