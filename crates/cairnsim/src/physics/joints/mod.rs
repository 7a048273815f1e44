//! Joints and springs as constraints.
//!
//! Every joint is composed of scalar constraint functions `g(q)` of the relative pose of its two bodies
//! (`functions.rs`). Some of them are *locks*, which must stay zero. One more is the joint's *coordinate*, on which
//! limits, friction, a motor, a spring and a damper may act. A hinge, for example, has five locks, and its coordinate
//! is the twist about its axis. `build.rs` composes each type of joint, and `rows.rs` turns it into rows for the
//! solver.

mod added_inertia;
mod build;
mod functions;
mod motor;
mod rows;
mod spring;
mod accept;
mod placement;
mod geometry;

use crate::base::ids::{BodyId, NONE};
use crate::base::knots::Knots;
use crate::base::time::Kick;
use crate::bodies::Bodies;
use crate::bodies::record::BodyState;
use crate::model::joint::{CustomFunction, JointState};
use crate::model::motor::Motor;
use crate::model::report::Energy;
use crate::model::settings::Solver;
use crate::model::spring::ForceCurve;
pub(crate) use accept::{accept_solve, break_in_impact};
use cairnsim_tuning::joints as tuning;
use functions::KeptGeometry;
pub(crate) use functions::{Gradient, JointFunction, Pose, TurnCounter, rate};
use glam::{DQuat, DVec3};
pub(crate) use rows::{Correction, JointRow, LastSolve, RateOf, RowId, RowLaw, SolveLevel};

/// What a joint reads of the world.
#[derive(Clone, Copy)]
pub(crate) struct JointContext<'a> {
    pub bodies: &'a Bodies,
    /// All joints and springs, which a gear refers to by index.
    pub joints: &'a [JointConstraint],
    pub solver: &'a Solver,
    pub knots: &'a Knots,
}

/// The two bodies of a joint: the first, then the second.
pub(crate) type Ends<'a> = [&'a BodyState; 2];

/// The constraint `q₂ − ratio q₁ = constant` between the coordinates of two joints. The [`JointConstraint`] that holds
/// it is a copy of the second joint without its locks, so that its own coordinate function gives `q₂`.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Gear {
    /// The indices of the first joint and the second.
    pub joints: [usize; 2],
    pub ratio: f64,
}

impl Gear {
    /// Whether both its joints act now.
    #[cold]
    fn has_joints(&self, context: JointContext) -> bool {
        self.joints.iter().all(|&joint| context.joints[joint].slots(context).is_some())
    }
}

/// A joint or a spring in a world. Where its coordinate is an angle, read radians for metres and torque for force.
#[derive(Clone, Debug)]
pub(crate) struct JointConstraint {
    /// The first body and the second. `None` is the world.
    pub bodies: [Option<BodyId>; 2],
    /// The two bodies that this joint keeps from colliding with each other, if there are any.
    pub non_colliding_pair: Option<[BodyId; 2]>,
    /// The orientation of the joint frame in each body's own frame. Its z is the joint's axis. The two joint frames are
    /// parallel when the joint is added.
    frames: [DQuat; 2],
    /// The vector from each body's centre of mass to its anchor, in that body's joint frame, in m.
    anchors: [DVec3; 2],
    /// The size of the smaller dynamic body, in m. Errors in length are measured relative to it, and angles are
    /// multiplied by it to compare them with lengths.
    pub size: f64,
    /// The indices of the [deviations](functions::Geometry::deviations) that must stay zero.
    pub locks: &'static [usize],
    /// The function that gives the coordinate.
    pub function: JointFunction,
    /// What is added to the value of `function` to give the coordinate.
    offset: f64,
    pub turn_counter: TurnCounter,
    /// It must be dropped when `frames` or `anchors` change.
    kept: Option<KeptGeometry>,
    /// The user's function, if `function` is [`JointFunction::Custom`].
    custom_function: Option<CustomFunction>,
    pub gear: Option<Gear>,
    /// The least and the greatest value of the coordinate. If they are equal, the coordinate is locked.
    limits: [f64; 2],
    /// The greatest force of dry friction on the coordinate, in N.
    friction: f64,
    pub motor: Option<Motor>,
    /// The coordinate at which the spring has no force.
    rest: f64,
    /// The spring's tension against `coordinate − rest`.
    stiffness: ForceCurve,
    /// The damper's tension against the rate of the coordinate.
    damping: ForceCurve,
    /// The reaction force above which the joint breaks, in N.
    break_force: f64,
    /// The reaction torque about the anchor above which the joint breaks, in N m.
    break_torque: f64,
    pub last_solve: LastSolve,
    /// What users read. [`Self::report`] fills in the angle, the coordinate and the speed.
    pub state: JointState,
}

impl JointConstraint {
    /// The slots of both bodies, with `NONE` for the world, even if the joint has broken. Returns `None` if one of the
    /// bodies does not exist now.
    #[inline(always)]
    fn body_slots(&self, context: JointContext) -> Option<[u32; 2]> {
        let slot = |body: Option<BodyId>| match body {
            Some(id) => context.bodies.slot(id).map(|slot| slot as u32),
            None => Some(NONE),
        };
        Some([slot(self.bodies[0])?, slot(self.bodies[1])?])
    }

    /// The slots of both bodies, with `NONE` for the world, if the joint acts now. It does not act if it has broken, if
    /// one of its bodies does not exist now, or if it is a gear of a joint that does not act.
    #[inline(always)]
    pub fn slots(&self, context: JointContext) -> Option<[u32; 2]> {
        if self.acts(context) { self.body_slots(context) } else { None }
    }

    /// Whether it acts, given that its own bodies exist.
    #[inline(always)]
    fn acts(&self, context: JointContext) -> bool {
        !self.state.is_broken && self.gear.as_ref().is_none_or(|gear| gear.has_joints(context))
    }

    /// The bodies in `slots`, with a static body at the origin for the world.
    #[inline]
    pub fn ends(bodies: &[BodyState], slots: [u32; 2]) -> Ends<'_> {
        let end = |slot: u32| bodies.get(slot as usize).unwrap_or(&BodyState::WORLD);
        [end(slots[0]), end(slots[1])]
    }

    /// For a gear: its first joint, the slots of that joint's bodies, and the weight `−ratio` of that joint's
    /// coordinate.
    #[inline(always)]
    pub fn gear_partner<'a>(&self, context: JointContext<'a>) -> Option<(&'a Self, [u32; 2], f64)> {
        let Gear { joints: [first, _], ratio } = self.gear?;
        Some((&context.joints[first], context.joints[first].slots(context)?, -ratio))
    }

    /// The coordinate at `pose`. For a gear it is the change of `q₂ − ratio q₁` since the gear was added, which should
    /// be zero.
    #[inline(always)]
    pub fn coordinate(&self, context: JointContext, pose: &Pose) -> f64 {
        let own = self.offset + pose.value(self.function);
        if self.gear.is_some() { own + self.geared_part(context) } else { own }
    }

    /// The term `−ratio q₁` of a gear's coordinate.
    #[cold]
    fn geared_part(&self, context: JointContext) -> f64 {
        self.gear_partner(context).map_or(0.0, |(other, slots, weight)| {
            weight * other.pose(Self::ends(&context.bodies.now, slots)).value(other.function)
        })
    }

    /// The factor that turns a value of `function` into a length: the joint's size for an angle, and 1 for a length.
    #[inline]
    pub fn scale(&self, function: JointFunction) -> f64 {
        if function.is_angular() { self.size } else { 1.0 }
    }

    /// Whether the joint's bodies may turn by at most [`tuning::MAX_TURN`] in a substep. That holds for every joint
    /// whose Jacobian depends on their orientations, which is all but a rod, rope or spring between their centres.
    pub fn limits_rotation(&self) -> bool {
        !self.locks.is_empty()
            || self.function != JointFunction::Distance
            || self.anchors != [DVec3::ZERO; 2]
    }

    /// The Euclidean norm of the errors of the locks and of any excess over a limit, in sizes of the joint.
    pub fn error(&self, context: JointContext) -> f64 {
        let Some(slots) = self.slots(context) else { return 0.0 };
        let pose = self.pose(Self::ends(&context.bodies.now, slots));
        let square = |function: JointFunction, value: f64| (value * self.scale(function)).powi(2);
        let mut sum: f64 = self
            .locks
            .iter()
            .map(|&k| square(JointFunction::Deviation(k), pose.deviations[k]))
            .sum();
        if self.limits != UNLIMITED {
            let at = self.coordinate(context, &pose);
            sum += square(self.function, at - at.clamp(self.limits[0], self.limits[1]));
        }
        sum.sqrt() / self.size
    }

    /// The state that users read, with the angle, the coordinate and the speed computed from the bodies as they are
    /// now.
    pub fn report(&self, context: JointContext) -> JointState {
        let Some(slots) = self.body_slots(context) else { return self.state };
        let ends = Self::ends(&context.bodies.now, slots);
        let pose = self.pose(ends);
        let angle = pose.value(if self.counts_turns() {
            JointFunction::Twist
        } else {
            JointFunction::TotalAngle
        });
        let speed = rate(&pose.gradient(self.function), ends);
        let own = self.gear.map_or(self, |gear| &context.joints[gear.joints[1]]);
        JointState {
            angle,
            speed,
            coordinate: own.offset + pose.value(self.function),
            ..self.state
        }
    }

    /// Whether the joint's angle is a twist about its axis, so that whole turns can be counted. That holds if the twist
    /// is its coordinate, or if it keeps the two z axes aligned.
    fn counts_turns(&self) -> bool {
        self.function == JointFunction::Twist || self.locks.contains(&3)
    }

    /// An estimate of the period of the joint's spring, in s, for small motions of its two bodies alone. Returns `None`
    /// if it has no positive stiffness at rest.
    pub fn period(&self, context: JointContext) -> Option<f64> {
        let mobility = |body: &BodyState| match self.function.is_angular() {
            true => 1.0 / context.bodies.extras.inertia(body).max_element(),
            false => 1.0 / body.mass,
        };
        let (ends, delta) = (
            Self::ends(&context.bodies.now, self.slots(context)?),
            tuning::STIFFNESS_DIFFERENCE * self.size,
        );
        let stiffness = (self.stiffness.at(delta) - self.stiffness.at(-delta)) / (2.0 * delta);
        let squared = stiffness * (mobility(ends[0]) + mobility(ends[1]));
        (squared > 0.0).then(|| std::f64::consts::TAU / squared.sqrt())
    }

    /// Whether it has a strength at all.
    #[inline(always)]
    pub fn can_break(&self) -> bool {
        self.break_force.min(self.break_torque).is_finite()
    }

    /// Whether the last solve's reaction exceeds its strength.
    #[inline(always)]
    fn is_overloaded(&self) -> bool {
        let [force, torque] = self.last_solve.reaction;
        self.can_break()
            && (force.length() > self.break_force || torque.length() > self.break_torque)
    }

    /// The error in position, in m, that a substep has made by not resolving the motor's target or a corner of the
    /// spring's curve. The bodies must have moved.
    pub fn unresolved_error(&self, context: JointContext, kick: Kick) -> f64 {
        let may_break = self.is_overloaded();
        let has_knots = self.motor.is_some()
            && !context.knots.within([kick.time, kick.time + kick.h]).is_empty();
        let has_corners = matches!(self.stiffness, ForceCurve::Points(_));
        let may_err = has_knots || has_corners || may_break;
        let Some(slots) = may_err.then(|| self.slots(context)).flatten() else { return 0.0 };
        let pose = self.pose(Self::ends(&context.bodies.now, slots));
        let mobility = self.mobility(context, slots, &pose.gradient(self.function));
        let [from, to] = [self.last_solve.coordinate_before[0], self.coordinate(context, &pose)]
            .map(|at| at - self.rest);
        let bend = self.stiffness.at(to)
            - self.stiffness.at(from)
            - self.stiffness.slope_at(from) * (to - from);
        let of_motor = self
            .motor
            .as_ref()
            .map_or(0.0, |motor| motor.unresolved_error(context.knots, kick, mobility));
        // A joint that breaks holds until the end of the substep.
        let lightest = Self::ends(&context.bodies.now, slots)
            .iter()
            .map(|end| end.mass)
            .fold(f64::INFINITY, f64::min);
        let [force, torque] = self.last_solve.reaction.map(DVec3::length);
        let held = if may_break { (force + torque / self.size) / lightest } else { 0.0 };
        (of_motor + kick.h * kick.h * mobility * bend.abs()) * self.scale(self.function)
            + kick.h * kick.h * held
    }

    /// The kinetic energy of the motor's armature, and the elastic energy of the spring.
    pub fn energy(&self, context: JointContext) -> Energy {
        let armature = self.motor.as_ref().map_or(0.0, |motor| motor.armature);
        let has_energy = armature > 0.0 || self.stiffness != ForceCurve::NONE;
        match has_energy && self.slots(context).is_some() {
            true => {
                let JointState { coordinate, speed, .. } = self.report(context);
                Energy {
                    kinetic: 0.5 * armature * speed * speed,
                    potential: self.stiffness.energy(coordinate - self.rest),
                }
            }
            false => Energy::default(),
        }
    }
}

const UNLIMITED: [f64; 2] = [f64::NEG_INFINITY, f64::INFINITY];
