//! The rows that a joint gives to a solve. Each row is the Jacobian of one constraint function, with a law that relates
//! the function's rate to the row's force.

use super::spring::CURVE_ROWS;
use super::{Gradient, JointConstraint, JointFunction, Pose, UNLIMITED, rate};
use crate::base::time::{Kick, Phase};
use crate::bodies::record::BodyState;
use crate::model::settings::Solver;
use crate::model::spring::ForceCurve;
use crate::physics::implicit::Weights;
use crate::physics::joints::JointContext;
use cairnsim_tuning::joints as tuning;
use glam::DVec3;
use serde::{Deserialize, Serialize};

/// The law of a row. Within its bounds, the force is whatever gives the row the rate `u = rate − compliance × force`.
/// Locks, limits, friction, motors, springs and dampers all take this form. Units are given for a row that measures a
/// length.
#[derive(Clone, Copy, Debug)]
pub(crate) struct RowLaw {
    /// The rate at zero force, in m/s.
    pub rate: f64,
    /// In m/s per N. It is zero for a rigid row.
    pub compliance: f64,
    /// The least and the greatest force, in N.
    pub bounds: [f64; 2],
    /// Whether the row is a spring, a damper or a PD motor. The closing half of a trapezoidal substep does not solve
    /// for such a row, but repeats its force from the opening half.
    pub is_elastic: bool,
}

impl RowLaw {
    /// A rigid row that enforces `rate` with any force.
    pub fn rate(rate: f64) -> Self {
        Self { rate, compliance: 0.0, bounds: UNLIMITED, is_elastic: false }
    }

    /// A row with a constant force.
    pub fn force(force: f64) -> Self {
        Self { bounds: [force; 2], ..Self::rate(0.0) }
    }

    /// A row whose force is `at_rest − damping × u` at the rate `u`.
    pub fn elastic(at_rest: f64, damping: f64) -> Self {
        Self { compliance: 1.0 / damping, is_elastic: true, ..Self::rate(at_rest / damping) }
    }

    /// A row that acts as an extra mass or moment of `inertia`, whose rate was `before` when the kick began.
    pub fn inertial(inertia: f64, before: f64, kick: Kick) -> Self {
        Self { compliance: kick.span() / inertia, ..Self::rate(before) }
    }
}

/// Identifies a row within its joint, so that it can be warm started in the next substep. Ids 0 to 5 are the locks.
#[derive(Clone, Copy, Debug, PartialEq, PartialOrd)]
pub(crate) struct RowId(pub usize);

impl RowId {
    pub const MOTOR: Self = Self(6);
    /// The lower limit. The next id is the upper limit.
    const LIMITS: usize = 7;
    pub const FRICTION: Self = Self(9);
    const ARMATURE: Self = Self(10);
    /// The first of the spring's rows.
    const SPRING: usize = 11;
    /// The first of the damper's rows.
    const DAMPER: usize = Self::SPRING + CURVE_ROWS;
    /// The first of three pairs of rows of added inertia. Their forces do not count towards the joint's reaction.
    pub const ADDED_INERTIA: Self = Self(Self::DAMPER + CURVE_ROWS);
    pub const COUNT: usize = Self::ADDED_INERTIA.0 + 6;

    /// Whether it is that of a limit.
    pub fn is_limit(self) -> bool {
        Self::MOTOR < self && self < Self::FRICTION
    }

    /// Whether it is that of the motor, the spring or the damper, whose laws need the coordinate's mobility.
    pub fn needs_mobility(self) -> bool {
        self == Self::MOTOR || (Self::SPRING..Self::ADDED_INERTIA.0).contains(&self.0)
    }
}

/// Predicts a value for the next substep by linear extrapolation from the last two.
#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
pub(crate) struct Extrapolation {
    /// The value in the last substep, or zero if there is none.
    pub last: f64,
    /// The prediction for the next substep.
    pub next: f64,
}

impl Extrapolation {
    /// Takes in a substep whose true value exceeded the prediction by `error`.
    #[inline]
    pub fn update(&mut self, error: f64) {
        let now = self.next + error;
        *self =
            Self { last: now, next: if self.last == 0.0 { now } else { 2.0 * now - self.last } };
    }
}

/// What a joint keeps of its last solve.
#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
pub(crate) struct LastSolve {
    /// The force of each row, by [`RowId`], in N or N m. It is the warm start.
    pub forces: [f64; RowId::COUNT],
    /// The curvature term of each row, by [`RowId`]: half the second time derivative of its function at constant
    /// velocities. Over a substep `h` the function changes by `h (J v + h × curvature)`, so the term is added to the
    /// row's bias, and leaves little for the position correction to do.
    pub curvatures: [Extrapolation; RowId::ADDED_INERTIA.0],
    /// The force on the second body, in N, and the torque about its anchor, in N m.
    pub reaction: [DVec3; 2],
    /// The mass or moment of inertia of each pair of rows of added inertia, in the last accepted solve.
    pub added_inertia: [f64; 3],
    /// The added inertia in the latest solve, which may yet be rejected.
    pub trial_added_inertia: [f64; 3],
    /// The acceleration of the coordinate under a unit force, with all the bodies that it moves, in 1/kg. It is zero
    /// until it has been measured.
    pub mobility: f64,
    /// The solves since it was last measured.
    pub mobility_age: u32,
    /// The force that all but the motor exerted on the coordinate, in N.
    pub motor_load: f64,
    /// What the solve for restitution added to the motor's force, in N.
    pub motor_impact: f64,
    /// The motor's power in the last accepted kick, in W, and the length of that substep, unless it was impulsive.
    pub motor_power: Option<[f64; 2]>,
    /// The value and the rate of the coordinate before the solve.
    pub coordinate_before: [f64; 2],
    /// The work of the locks and limits, in J. It is not zero only in an impact.
    pub rigid_work: f64,
    /// The work that moving walls did through the joint, in J.
    pub wall_work: f64,
}

impl LastSolve {
    /// The force of the motor in both solves of the kick, in N.
    pub fn motor_force(&self) -> f64 {
        self.forces[RowId::MOTOR.0] + self.motor_impact
    }
}

/// A joint's coordinate at the start of a kick.
#[derive(Clone, Copy)]
pub(super) struct Coordinate {
    pub value: f64,
    /// Its rate before the kick.
    pub rate_before: f64,
    /// Its acceleration under a unit force, in 1/kg.
    pub mobility: f64,
}

/// Whether a solve is for velocities or for positions.
#[derive(Clone, Copy)]
pub(crate) enum SolveLevel {
    /// The impulses of a kick.
    Velocities(Kick),
    /// The projection: the least displacement that removes the joints' errors. The rates of its rows are displacements.
    Positions,
}

/// One row of a joint that is not a lock, in SI units.
pub(crate) struct JointRow<'a> {
    pub id: RowId,
    pub law: RowLaw,
    pub gradient: &'a Gradient,
    /// The factor that turns the row's function into a length: see [`JointConstraint::scale`].
    pub scale: f64,
    pub rate_of: RateOf,
    /// Whether it has the same function as the row before it.
    pub is_parallel: bool,
}

/// The function of position whose rate a row constrains. After the move, the position correction evaluates it again, to
/// see whether it changed as the solve intended.
#[derive(Clone, Copy)]
pub(crate) enum RateOf {
    /// The deviation that has this index, with its value before the move.
    Deviation(u8, f64),
    /// The joint's coordinate, with its value before the move.
    Coordinate(f64),
    /// None: the law involves only velocities, as friction and damping do, and gets no position correction.
    Velocity,
    /// The same, for the rate of the joint's coordinate, which has this value before the move.
    Speed(f64),
}

/// How a solve removes the position errors of locks and limits. With `stabilization` this is the Baumgarte term.
/// Otherwise a whole step removes no more than the error that would trigger a projection, because a larger bias would
/// add energy.
#[derive(Clone, Copy)]
pub(crate) struct Correction {
    /// The rate for each unit of error, in 1/s.
    gain: f64,
    /// The most error that counts, in sizes of the joint.
    most: f64,
}

impl Correction {
    #[inline]
    pub fn new(solver: &Solver, level: SolveLevel) -> Self {
        let (gain, most) = match (level, solver.stabilization) {
            (SolveLevel::Positions, _) => (1.0, f64::INFINITY),
            (SolveLevel::Velocities(Kick { phase: Phase::Closing, .. }), _) => (0.0, 0.0),
            (SolveLevel::Velocities(kick), Some(baumgarte)) => (baumgarte / kick.h, f64::INFINITY),
            (SolveLevel::Velocities(kick), None) => (1.0 / kick.step, solver.joint_trigger()),
        };
        Self { gain, most }
    }

    /// The rate that removes an `error`. `size` is that of the joint for a length, and 1 for an angle.
    #[inline(always)]
    pub fn rate(self, error: f64, size: f64) -> f64 {
        let most = self.most * size;
        -self.gain * if error.abs() < most { error } else { most.copysign(error) }
    }
}

impl JointConstraint {
    /// Whether anything acts on the coordinate.
    #[inline]
    pub(super) fn has_coordinate_rows(&self) -> bool {
        self.limits != UNLIMITED || self.motor.is_some() || self.friction > 0.0 || self.has_spring()
    }

    /// Calls `add` with each row that is not a lock: those on the coordinate, and those of added inertia.
    #[inline]
    pub fn other_rows(
        &self,
        context: JointContext,
        slots: [u32; 2],
        pose: &Pose,
        level: SolveLevel,
        add: &mut impl FnMut(JointRow),
    ) {
        if self.has_coordinate_rows() {
            self.coordinate_rows(context, slots, pose, level, add);
        }
        if let (SolveLevel::Velocities(kick), None) = (level, self.gear) {
            self.added_inertia_rows(context, slots, pose, kick, add);
        }
    }

    /// Whether the joint has a spring or a damper on its coordinate.
    #[inline]
    pub fn has_spring(&self) -> bool {
        self.stiffness != ForceCurve::NONE || self.damping != ForceCurve::NONE
    }

    /// Whether the joint is nothing but a spring or a damper of zero rest length.
    #[inline]
    pub fn is_zero_length_spring(&self) -> bool {
        self.function == JointFunction::Distance
            && self.rest == 0.0
            && self.limits == UNLIMITED
            && self.motor.is_none()
    }

    /// Calls `add` with the rows of the limits, the motor, its armature, friction, the spring and the damper.
    fn coordinate_rows(
        &self,
        context: JointContext,
        slots: [u32; 2],
        pose: &Pose,
        level: SolveLevel,
        add: &mut impl FnMut(JointRow),
    ) {
        let (at, gradient, scale) = (
            self.coordinate(context, pose),
            pose.gradient(self.function),
            self.scale(self.function),
        );
        let mut has_row = false;
        let mut row = |id: RowId, law: RowLaw, rate_of| {
            let is_parallel = std::mem::replace(&mut has_row, true);
            add(JointRow { id, law, gradient: &gradient, scale, rate_of, is_parallel })
        };
        let correction =
            |error| Correction::new(context.solver, level).rate(error, self.size / scale);
        let (here, [low, high]) = (RateOf::Coordinate(at), self.limits);
        let before = rate(&gradient, Self::ends(&context.bodies.start, slots));
        // Only the nearer limit gets a row, and only if it is within `margin`. Passing a limit that has no row shows as
        // joint error, for which the substep is halved.
        let side = usize::from(high - at < at - low);
        let (gap, sign) = [(at - low, 1.0), (high - at, -1.0)][side];
        let (margin, h) = match level {
            SolveLevel::Velocities(Kick { phase: Phase::Closing, .. }) => {
                (context.solver.joint_trigger() * self.size / scale, f64::INFINITY)
            }
            SolveLevel::Velocities(kick) => (
                if self.function.is_angular() {
                    tuning::LIMIT_MARGIN + tuning::LIMIT_LOOK_AHEAD * kick.h * before.abs()
                } else {
                    f64::MAX
                },
                kick.h,
            ),
            SolveLevel::Positions => (f64::MAX, 1.0),
        };
        if low == high {
            row(RowId(RowId::LIMITS), RowLaw::rate(correction(at - low)), here);
        } else if gap <= margin {
            let rate = sign * if gap > 0.0 { -gap / h } else { correction(gap) };
            let bounds = [[0.0, f64::INFINITY], [f64::NEG_INFINITY, 0.0]][side];
            row(RowId(RowId::LIMITS + side), RowLaw { bounds, ..RowLaw::rate(rate) }, here);
        }
        let SolveLevel::Velocities(kick) = level else {
            if self.motor.as_ref().is_some_and(|motor| motor.is_ideal()) {
                row(RowId::MOTOR, RowLaw::rate(0.0), here);
            }
            return;
        };

        let mobility = self.mobility(context, slots, &gradient);
        if let Some(motor) = &self.motor {
            let coordinate = Coordinate { value: at, rate_before: before, mobility };
            row(
                RowId::MOTOR,
                motor.law(kick, context.knots, coordinate, self.last_solve.motor_load),
                here,
            );
            if motor.armature > 0.0 {
                row(
                    RowId::ARMATURE,
                    RowLaw::inertial(motor.armature, before, kick),
                    RateOf::Velocity,
                );
            }
        }
        if self.friction > 0.0 {
            row(
                RowId::FRICTION,
                RowLaw { bounds: [-self.friction, self.friction], ..RowLaw::rate(0.0) },
                RateOf::Speed(at),
            );
        }
        if !self.has_spring() {
            return;
        } else if self.is_zero_length_spring() {
            return self.zero_length_spring_rows(context, slots, pose, kick, add);
        } else if kick.phase == Phase::Closing {
            let ids = (RowId::SPRING..RowId::ADDED_INERTIA.0)
                .filter(|&id| self.last_solve.forces[id] != 0.0);
            return ids.for_each(|id| {
                row(RowId(id), RowLaw::force(self.last_solve.forces[id]), RateOf::Speed(at))
            });
        }
        let stretch = at - self.rest;
        let spring = Weights::of_spring(kick, self.stiffness.slope_at(stretch) * mobility);
        self.stiffness.laws(stretch + spring.old * before, spring.new, stretch, |k, law| {
            row(RowId(RowId::SPRING + k), law, here)
        });
        let damper = Weights::of_damper(kick, self.damping.slope_at(before).max(0.0) * mobility);
        self.damping.laws(damper.old * before, damper.new, before, |k, law| {
            row(RowId(RowId::DAMPER + k), law, RateOf::Speed(at))
        });
    }

    /// The acceleration of the coordinate under a unit force, in 1/kg. Until that has been measured, it is taken to be
    /// that of the two bodies alone.
    pub(super) fn mobility(
        &self,
        context: JointContext,
        slots: [u32; 2],
        gradient: &Gradient,
    ) -> f64 {
        match self.last_solve.mobility {
            0.0 => Self::free_mobility(context, slots, gradient),
            measured => measured,
        }
    }

    /// The acceleration of a function under a unit force, if nothing else held the two bodies, in 1/kg.
    fn free_mobility(context: JointContext, slots: [u32; 2], gradient: &Gradient) -> f64 {
        let ends = Self::ends(&context.bodies.now, slots).into_iter().zip(gradient);
        let of_end = |(body, &[force, torque]): (&BodyState, &[DVec3; 2])| {
            force.length_squared() / body.mass
                + torque.dot(context.bodies.extras.angular_acceleration(body, torque))
        };
        ends.filter(|(body, _)| body.is_dynamic()).map(of_end).sum()
    }

    /// Calls `add` with the rows of a linear spring of zero rest length. Such a spring has no direction when it is at
    /// rest, so it is written as three equal springs along the axes of the joint frame.
    fn zero_length_spring_rows(
        &self,
        context: JointContext,
        slots: [u32; 2],
        pose: &Pose,
        kick: Kick,
        add: &mut impl FnMut(JointRow),
    ) {
        let (stiffness, damping) = (self.stiffness.at(1.0), self.damping.at(1.0));
        for (k, function) in (0..3).map(JointFunction::Deviation).enumerate() {
            let (id, value) = (RowId(RowId::SPRING + k), pose.value(function));
            let gradient = pose.gradient(function);
            let mobility = Self::free_mobility(context, slots, &gradient);
            let spring = Weights::of_spring(kick, stiffness * mobility);
            let damper = Weights::of_damper(kick, damping * mobility);
            let before = rate(&gradient, Self::ends(&context.bodies.start, slots));
            let law = RowLaw::elastic(
                -stiffness * value - (stiffness * spring.old + damping * damper.old) * before,
                stiffness * spring.new + damping * damper.new,
            );
            add(JointRow {
                id,
                law,
                gradient: &gradient,
                scale: 1.0,
                rate_of: RateOf::Deviation(k as u8, value),
                is_parallel: false,
            });
        }
    }
}
