//! A joint or a spring inside the engine: gauges that are locked, and one coordinate with laws on it.

mod added_inertia;
mod build;
mod functions;
mod motor;
mod rows;
mod spring;

use crate::base::ids::{BodyId, NONE};
use crate::bodies::Bodies;
use crate::bodies::record::BodyState;
use crate::model::joint::{Formula, JointState};
use crate::model::motor::Motor;
use crate::model::report::Energy;
use crate::model::settings::Solver;
use crate::model::spring::Curve;
pub(crate) use functions::TurnCounter;
pub(crate) use functions::{Gauge, Gradient, Pose, rate};
use glam::{DQuat, DVec3};
pub(crate) use rows::{LastSolve, RateOf, RowId, RowLaw, SolveLevel, Term};

/// What a joint reads of the world.
#[derive(Clone, Copy)]
pub(crate) struct JointContext<'a> {
    pub bodies: &'a Bodies,
    /// All joints and springs, which a gear refers to by index.
    pub joints: &'a [JointConstraint],
    pub solver: &'a Solver,
}

/// The first body, then the second.
pub(crate) type Ends<'a> = [&'a BodyState; 2];

/// `q₂ − ratio q₁ = offset`, where the link itself is a copy of the second joint's coordinate.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Gear {
    pub joints: [usize; 2],
    pub ratio: f64,
}

#[derive(Clone, Debug)]
pub(crate) struct JointConstraint {
    pub bodies: [Option<BodyId>; 2],
    /// The pair that does not collide because of it.
    pub non_colliding_pair: Option<[BodyId; 2]>,
    /// A frame in each body, with z along the axis. They coincide at the start.
    frames: [DQuat; 2],
    /// From each body's centre to its anchor, in that frame.
    anchors: [DVec3; 2],
    /// Of the smaller body. Angles times this are lengths.
    pub size: f64,
    /// The misfits that stay zero.
    pub locks: &'static [usize],
    pub gauge: Gauge,
    /// The coordinate less its gauge.
    zero: f64,
    pub turn_counter: TurnCounter,
    formula: Option<Formula>,
    pub gear: Option<Gear>,
    limits: [f64; 2],
    friction: f64,
    pub motor: Option<Motor>,
    /// The coordinate at which the spring has no force.
    rest: f64,
    stiffness: Curve,
    damping: Curve,
    /// The force and the torque that break it.
    strength: [f64; 2],
    pub last_solve: LastSolve,
    pub state: JointState,
}

impl JointConstraint {
    /// The slots of both bodies, with `NONE` for the world, whether or not it holds.
    #[inline]
    fn places(&self, context: JointContext) -> Option<[u32; 2]> {
        let slot = |body: Option<BodyId>| match body {
            Some(id) => Some(context.bodies.slots[id.index()]).filter(|&slot| slot != NONE),
            None => Some(NONE),
        };
        Some([slot(self.bodies[0])?, slot(self.bodies[1])?])
    }

    /// The same, unless it has broken or one of its bodies does not exist now.
    #[inline]
    pub fn slots(&self, context: JointContext) -> Option<[u32; 2]> {
        let holds = |link: &usize| context.joints[*link].slots(context).is_some();
        self.places(context).filter(|_| {
            !self.state.is_broken && self.gear.is_none_or(|gear| gear.joints.iter().all(holds))
        })
    }

    #[inline]
    pub fn ends(bodies: &[BodyState], slots: [u32; 2]) -> Ends<'_> {
        let end = |slot: u32| bodies.get(slot as usize).unwrap_or(&BodyState::WORLD);
        [end(slots[0]), end(slots[1])]
    }

    /// For a gear: its first joint with that one's slots, and the weight of its coordinate.
    #[inline]
    pub fn partner<'a>(&self, context: JointContext<'a>) -> Option<(&'a Self, [u32; 2], f64)> {
        let Gear { joints: [first, _], ratio } = self.gear?;
        Some((&context.joints[first], context.joints[first].slots(context)?, -ratio))
    }

    /// The coordinate that its laws act on. A gear's is how far its two joints are out of step.
    #[inline]
    pub fn coordinate(&self, context: JointContext, pose: &Pose) -> f64 {
        let geared = self.partner(context).map_or(0.0, |(other, slots, weight)| {
            weight * other.pose(Self::ends(&context.bodies.now, slots)).value(other.gauge)
        });
        self.zero + pose.value(self.gauge) + geared
    }

    /// The length that a unit of a gauge counts as.
    #[inline]
    pub fn scale(&self, gauge: Gauge) -> f64 {
        if gauge.is_angular() { self.size } else { 1.0 }
    }

    /// Whether its bodies must turn by little in a substep.
    pub fn limits_rotation(&self) -> bool {
        !self.locks.is_empty() || self.gauge != Gauge::Distance || self.anchors != [DVec3::ZERO; 2]
    }

    /// How far it is from closed and from within its limits, over its size.
    pub fn error(&self, context: JointContext) -> f64 {
        let Some(slots) = self.slots(context) else { return 0.0 };
        let pose = self.pose(Self::ends(&context.bodies.now, slots));
        let square = |gauge: Gauge, value: f64| (value * self.scale(gauge)).powi(2);
        let mut sum: f64 =
            self.locks.iter().map(|&k| square(Gauge::Misfit(k), pose.misfits[k])).sum();
        if self.limits != UNLIMITED {
            let at = self.coordinate(context, &pose);
            sum += square(self.gauge, at - at.clamp(self.limits[0], self.limits[1]));
        }
        sum.sqrt() / self.size
    }

    /// Its state, with what is cheaper to work out on demand.
    pub fn report(&self, context: JointContext) -> JointState {
        let Some(slots) = self.places(context) else { return self.state };
        let ends = Self::ends(&context.bodies.now, slots);
        let pose = self.pose(ends);
        let angle = pose.value(if self.counts_turns() { Gauge::Twist } else { Gauge::Turn });
        let speed = rate(&pose.gradient(self.gauge), ends);
        let own = self.gear.map_or(self, |gear| &context.joints[gear.joints[1]]);
        JointState { angle, speed, coordinate: own.zero + pose.value(self.gauge), ..self.state }
    }

    fn counts_turns(&self) -> bool {
        self.gauge == Gauge::Twist || self.locks.contains(&3)
    }

    /// Roughly that of its spring, with nothing but its own two bodies on it.
    pub fn period(&self, context: JointContext) -> Option<f64> {
        let mobility = |body: &BodyState| match self.gauge.is_angular() {
            true => 1.0 / context.bodies.extras.inertia(body).max_element(),
            false => 1.0 / body.mass,
        };
        let (ends, nudge) =
            (Self::ends(&context.bodies.now, self.slots(context)?), 1e-6 * self.size);
        let stiffness = (self.stiffness.at(nudge) - self.stiffness.at(-nudge)) / (2.0 * nudge);
        let squared = stiffness * (mobility(ends[0]) + mobility(ends[1]));
        (squared > 0.0).then(|| std::f64::consts::TAU / squared.sqrt())
    }

    /// The kinetic energy of its armature, and the energy of its spring.
    pub fn energy(&self, context: JointContext) -> Energy {
        let armature = self.motor.as_ref().map_or(0.0, |motor| motor.armature);
        match self.slots(context).filter(|_| armature > 0.0 || self.stiffness != Curve::NONE) {
            Some(_) => {
                let JointState { coordinate, speed, .. } = self.report(context);
                Energy {
                    kinetic: 0.5 * armature * speed * speed,
                    potential: self.stiffness.energy(coordinate - self.rest),
                }
            }
            None => Energy::default(),
        }
    }
}

const UNLIMITED: [f64; 2] = [f64::NEG_INFINITY, f64::INFINITY];

/// Adds a solve that stands, and is `share` of the step, to the measurements of all links. Returns those
/// that it broke.
pub(crate) fn accept_solve(
    joints: &mut [JointConstraint],
    bodies: &mut Bodies,
    solver: &Solver,
    share: f64,
) -> Vec<usize> {
    let mut broken = Vec::new();
    for index in 0..joints.len() {
        let context = JointContext { bodies, joints, solver };
        let link = &joints[index];
        let Some(slots) = link.places(context) else { continue };
        let ends = JointConstraint::ends(&context.bodies.now, slots);
        let turns = if link.counts_turns() { link.turns(ends) } else { link.turn_counter };
        let speed =
            link.motor.as_ref().map_or(0.0, |_| rate(&link.pose(ends).gradient(link.gauge), ends));
        let (holds, link) = (link.slots(context).is_some(), &mut joints[index]);
        link.turn_counter = turns;
        link.last_solve.added_inertia = link.last_solve.trial_added_inertia;
        if holds {
            let (reaction, force) =
                (link.last_solve.reaction, link.last_solve.forces[RowId::MOTOR.0]);
            link.state.reaction.add(reaction, share);
            link.state.motor_force += share * force;
            link.state.power += share * force * speed;
            link.state.is_broken =
                (0..2).any(|k| reaction[k].length_squared() > link.strength[k].powi(2));
            broken.extend(link.state.is_broken.then_some(index));
        }
    }
    // Their bodies part, and may now collide.
    bodies.numbering += u64::from(!broken.is_empty());
    broken
}
