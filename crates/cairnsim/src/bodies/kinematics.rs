//! The state of a kinematic wall: one that follows a prescribed motion, or is a conveyor.

use crate::base::error::{Result, direction, finite, invalid};
use crate::base::knots::Knots;
use crate::bodies::Bodies;
use crate::bodies::extras::Extras;
use crate::bodies::record::BodyState;
use crate::model::motion::Motion;
use crate::model::surface::Surface;
use cairnsim_collide::Bends;
use cairnsim_snapshot::records;
use cairnsim_tuning::processes::MIN_BELT_SINE;
use glam::{DQuat, DVec3};
use std::sync::{Arc, OnceLock};

/// One of the motions that are nested in each other.
#[derive(Clone, Debug)]
struct Stage {
    motion: Motion,
    /// The unit axis of its rotation.
    axis: DVec3,
    /// A point on that axis, in m.
    pivot: DVec3,
    /// What is added to its shift, in m, and to its angle, in radians, so that it goes on from an earlier motion.
    offsets: (DVec3, f64),
}

impl Stage {
    fn shift(&self, time: f64) -> DVec3 {
        self.motion.shift.as_ref().map_or(DVec3::ZERO, |shift| shift(time).into()) + self.offsets.0
    }

    fn angle(&self, time: f64) -> f64 {
        self.motion.turn.as_ref().map_or(0.0, |(_, angle)| angle(time)) + self.offsets.1
    }

    fn turn(&self, time: f64) -> DQuat {
        DQuat::from_axis_angle(self.axis, self.angle(time))
    }

    /// Where it has taken a `point` by this `time`.
    fn moved(&self, point: DVec3, time: f64) -> DVec3 {
        let arm = point - self.pivot;
        point + (self.turn(time) * arm - arm).reject_from_normalized(self.axis) + self.shift(time)
    }
}

/// How a conveyor's surface moves against the wall.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Belt {
    /// In m/s. The surface has this speed in the direction of this vector's tangential part.
    pub velocity: DVec3,
    /// In rad/s.
    pub spin: DVec3,
    /// The vector from the wall's centre to the axis of that spin, in m.
    pub pivot: DVec3,
}

impl Belt {
    pub fn turned(self, turn: DQuat) -> Self {
        Self { velocity: turn * self.velocity, spin: turn * self.spin, pivot: turn * self.pivot }
    }

    /// The velocity that it has apart from its spin, where the surface has this `normal`.
    pub fn running(&self, normal: DVec3) -> DVec3 {
        let along = self.velocity.reject_from_normalized(normal);
        let sine = (along.length_squared() / self.velocity.length_squared()).sqrt();
        if sine > MIN_BELT_SINE { along / sine } else { DVec3::ZERO }
    }

    /// The velocity at the end of an `arm` from the wall's centre, where the surface has this `normal`.
    pub fn at(&self, arm: DVec3, normal: DVec3) -> DVec3 {
        self.running(normal) + self.spin.cross(arm - self.pivot).reject_from_normalized(normal)
    }
}

/// What moves a kinematic wall or its surface.
#[derive(Clone, Debug)]
pub(crate) struct Kinematics {
    /// At least one, from the innermost to the outermost.
    stages: Vec<Stage>,
    /// The wall's position before any motion, in m.
    home_position: DVec3,
    /// The wall's orientation before any motion.
    home_orientation: DQuat,
    pub surface: Surface,
    /// The motion of that surface in the present kick, in the wall's own frame.
    pub belt: Belt,
    /// The curved facets of the wall, found on first use.
    pub bends: OnceLock<Option<Arc<Bends>>>,
    /// The distance from the wall's centre to its furthest point that may touch a body, in m. It is zero unless the
    /// wall turns.
    pub arm: f64,
    /// The furthest that any such point moves in this substep, in m.
    pub travel_bound: f64,
    /// The wall's linear and angular velocity before the present kick. The bodies that rest on it begin that kick with
    /// velocities that match these.
    pub last: [DVec3; 2],
    /// Whether the motion was given during the run, so that its home and its offsets depend on when.
    is_continued: bool,
}

impl Kinematics {
    /// For the wall `body`, whose shape has its origin at `origin`.
    pub fn new(
        motion: &Motion,
        surface: &Surface,
        origin: DVec3,
        body: &BodyState,
    ) -> Result<Self> {
        let stage = |motion: &Motion| {
            let axis = motion.turn.as_ref().map(|&(axis, _)| direction("motion.axis", axis));
            Ok(Stage {
                axis: axis.unwrap_or(Ok(DVec3::Z))?,
                pivot: motion.pivot.map_or(Ok(origin), |pivot| finite("motion.pivot", pivot))?,
                motion: motion.clone(),
                offsets: Default::default(),
            })
        };
        let stages = std::iter::successors(Some(motion), |inner| inner.outer.as_deref());
        let pivot = surface.pivot.map_or(Ok(origin), |pivot| finite("surface_pivot", pivot))?;
        let pivot = body.orientation.conjugate() * (pivot - body.position);
        Ok(Self {
            stages: stages.map(stage).collect::<Result<_>>()?,
            home_position: body.position,
            home_orientation: body.orientation,
            surface: surface.clone(),
            belt: Belt { pivot, ..Belt::default() },
            bends: OnceLock::new(),
            arm: 0.0,
            travel_bound: 0.0,
            last: [DVec3::ZERO; 2],
            is_continued: false,
        })
    }

    /// For a `wall` that has followed the `old` motion, or stood still, until this `time`, and goes on from where it
    /// is. `centre` is its [`Extra::centre`](super::extras::Extra::centre).
    pub fn continuing(
        (motion, surface): (&Motion, &Surface),
        old: Option<&Self>,
        (wall, centre): (&BodyState, DVec3),
        time: f64,
    ) -> Result<Self> {
        let (mut home, mut now) = (*wall, *wall);
        if let Some(old) = old {
            (home.position, home.orientation) = (old.home_position, old.home_orientation);
            // The record of a dormant wall is out of date.
            old.place(&mut now, time, [time, time + cairnsim_tuning::step::FIRST_DIFFERENCE])?;
        }
        let mut new = Self::new(motion, surface, home.position - home.orientation * centre, &home)?;
        for (k, stage) in new.stages.iter_mut().enumerate() {
            let earlier = old.and_then(|old| old.stages.get(k));
            let (shift, angle) =
                earlier.map_or((DVec3::ZERO, 0.0), |own| (own.shift(time), own.angle(time)));
            let angle = if earlier.is_some_and(|own| own.axis == stage.axis) { angle } else { 0.0 };
            stage.offsets = (shift - stage.shift(time), angle - stage.angle(time));
        }
        // The home is the pose that the new motion takes to the present one. It differs from the old home only if an
        // axis, a pivot or the nesting does.
        for stage in new.stages.iter().rev() {
            let back = stage.turn(time).conjugate();
            now.position = stage.pivot + back * (now.position - stage.shift(time) - stage.pivot);
            now.orientation = (back * now.orientation).normalize();
        }
        Ok(Self {
            home_position: now.position,
            home_orientation: now.orientation,
            is_continued: true,
            ..new
        })
    }

    /// What [`Self::continuing`] derived from the state of the run, if it made this.
    pub fn continuation(&self) -> Option<records::Continuation> {
        let stage = |&Stage { pivot, offsets: (shift, angle), .. }| records::Stage {
            pivot: pivot.into(),
            shift: shift.into(),
            angle,
        };
        self.is_continued.then(|| records::Continuation {
            home_position: self.home_position.into(),
            home_orientation: self.home_orientation.into(),
            stages: self.stages.iter().map(stage).collect(),
            belt: [self.belt.velocity, self.belt.spin, self.belt.pivot].map(Into::into),
        })
    }

    pub fn set_continuation(&mut self, saved: records::Continuation) {
        self.home_position = saved.home_position.into();
        self.home_orientation = DQuat::from_array(saved.home_orientation);
        for (stage, saved) in self.stages.iter_mut().zip(saved.stages) {
            (stage.pivot, stage.offsets) = (saved.pivot.into(), (saved.shift.into(), saved.angle));
        }
        let [velocity, spin, pivot] = saved.belt.map(Into::into);
        (self.belt, self.is_continued) = (Belt { velocity, spin, pivot }, true);
    }

    /// Gives `body` the pose and the velocity that its motion has at `time`, as if it had been moving before.
    pub fn start(&mut self, body: &mut BodyState, time: f64, extras: &Extras) -> Result<()> {
        for stage in self.stages.iter().filter(|stage| stage.motion.turn.is_some()) {
            extras.check_across_plane("motion.axis", stage.axis)?;
        }
        self.belt = self.mean_belt(&Knots::default(), [time; 2], extras)?;
        self.place(body, time, [time, time + cairnsim_tuning::step::FIRST_DIFFERENCE])?;
        self.last = [body.velocity, body.spin];
        Ok(())
    }

    /// The mean motion of its surface over an interval of time, in its own frame.
    pub fn mean_belt(&self, knots: &Knots, interval: [f64; 2], extras: &Extras) -> Result<Belt> {
        let [velocity, spin] = [&self.surface.velocity, &self.surface.spin]
            .map(|part| knots.mean(interval, |time| part.at(time)).into());
        let velocity =
            extras.check_in_plane("surface_velocity", finite("surface_velocity", velocity)?)?;
        let spin = extras.check_across_plane("surface_spin", finite("surface_spin", spin)?)?;
        let to_wall = self.home_orientation.conjugate();
        Ok(Belt { velocity: to_wall * velocity, spin: to_wall * spin, ..self.belt })
    }

    /// Whether the wall itself moves, and not only its surface.
    pub fn moves(&self) -> bool {
        self.turns() || self.stages.iter().any(|stage| stage.motion.shift.is_some())
    }

    pub fn turns(&self) -> bool {
        self.stages.iter().any(|stage| stage.motion.turn.is_some())
    }

    /// The position of the wall's centre at `time`, in m.
    pub fn position(&self, time: f64) -> DVec3 {
        self.stages.iter().fold(self.home_position, |point, stage| stage.moved(point, time))
    }

    /// The angle that each of its nested motions has turned it by, in radians, as a function of time.
    pub fn angles(&self) -> impl Iterator<Item = impl Fn(f64) -> f64> {
        self.stages.iter().map(|stage| |time| stage.angle(time))
    }

    /// Gives `body` the pose that its motion has at `time`, and its mean velocity between two other times.
    pub fn place(&self, body: &mut BodyState, time: f64, [from, until]: [f64; 2]) -> Result<()> {
        let position = self.position(time);
        let velocity = (self.position(until) - self.position(from)) / (until - from);
        let spin_of = |stage: &Stage| {
            stage.axis * ((stage.angle(until) - stage.angle(from)) / (until - from))
        };
        let spin = self.stages[1..].iter().fold(spin_of(&self.stages[0]), |inner, stage| {
            stage.turn(from.midpoint(until)) * inner + spin_of(stage)
        });
        if !(position.length_squared() + velocity.length_squared() + spin.length_squared())
            .is_finite()
        {
            let reason = format!("of body {} is not finite near t = {time} s", body.id.index());
            return invalid("motion", reason);
        }
        (body.position, body.velocity, body.spin) = (position, velocity, spin);
        body.orientation =
            self.stages.iter().fold(self.home_orientation, |inner, stage| stage.turn(time) * inner);
        Ok(())
    }
}

/// The distance from a wall's centre to its furthest point that may touch a body, in m. A plane is infinite,
/// so for a plane it is the distance to the furthest body.
pub(crate) fn longest_arm(wall: &BodyState, bodies: &Bodies) -> f64 {
    if wall.radius.is_finite() {
        return wall.radius;
    }
    let near = bodies.iter().filter(|body| body.is_free() && !body.is_lost);
    let arms = near.map(|body| body.position.distance(wall.position) + body.radius);
    bodies.ranks().reduce(arms.fold(0.0, f64::max), f64::max)
}
