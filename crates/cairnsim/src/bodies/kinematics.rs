//! The state of a kinematic wall: one that follows a prescribed motion, or is a conveyor.

use crate::base::error::{Result, direction, finite, invalid};
use crate::bodies::extras::Extras;
use crate::bodies::record::BodyState;
use crate::model::motion::Motion;
use glam::{DQuat, DVec3};

/// What moves a fixed body or its surface.
#[derive(Clone, Debug)]
pub(crate) struct Kinematics {
    pub motion: Motion,
    axis: DVec3,
    pivot: DVec3,
    /// The pose before any motion.
    home: (DVec3, DQuat),
    /// The velocity of a conveyor's surface, in the body's frame.
    pub belt: DVec3,
    /// From its centre to the furthest point of it that may touch anything.
    pub arm: f64,
    /// The furthest that such a point moves in this substep.
    pub sweep: f64,
    /// Its velocity and spin in the last substep, which those of the bodies on it go with.
    pub last: [DVec3; 2],
}

impl Kinematics {
    pub fn new(motion: Motion, belt: DVec3, origin: DVec3, body: &BodyState) -> Result<Self> {
        Ok(Self {
            axis: motion
                .turn
                .as_ref()
                .map_or(Ok(DVec3::Z), |turn| direction("motion.axis", turn.0))?,
            pivot: motion.pivot.map_or(Ok(origin), |pivot| finite("motion.pivot", pivot))?,
            home: (body.position, body.orientation),
            belt: body.orientation.conjugate() * belt,
            arm: 0.0,
            sweep: 0.0,
            last: [DVec3::ZERO; 2],
            motion,
        })
    }

    /// Puts `body` where it is at `time`, as if it had been moving before.
    pub fn set_off(&mut self, body: &mut BodyState, time: f64, extras: &Extras) -> Result<()> {
        if self.motion.turn.is_some() {
            extras.across_plane("motion.axis", self.axis)?;
        }
        self.place(body, time, [time, time + 1e-7])?;
        self.last = [body.velocity, body.spin];
        Ok(())
    }

    pub fn moves(&self) -> bool {
        self.motion.shift.is_some() || self.motion.turn.is_some()
    }

    /// The position of the body's centre at `time`, and how far it has turned.
    pub fn at(&self, time: f64) -> (DVec3, f64) {
        let angle = self.motion.turn.as_ref().map_or(0.0, |(_, angle)| angle(time));
        let shift = self.motion.shift.as_ref().map_or(DVec3::ZERO, |shift| shift(time).into());
        let arm = self.home.0 - self.pivot;
        let swing = (DQuat::from_axis_angle(self.axis, angle) * arm - arm)
            .reject_from_normalized(self.axis);
        (self.home.0 + swing + shift, angle)
    }

    /// Puts `body` where it is at `time`, with its mean velocity between two other times.
    pub fn place(&self, body: &mut BodyState, time: f64, [from, until]: [f64; 2]) -> Result<()> {
        let [now, before, after] = [time, from, until].map(|time| self.at(time));
        let velocity = (after.0 - before.0) / (until - from);
        let spin = self.axis * ((after.1 - before.1) / (until - from));
        if !(now.0.length_squared() + velocity.length_squared() + spin.length_squared()).is_finite()
        {
            let reason = format!("of body {} is not finite near t = {time} s", body.id.index());
            return invalid("motion", reason);
        }
        (body.position, body.velocity, body.spin) = (now.0, velocity, spin);
        body.orientation = DQuat::from_axis_angle(self.axis, now.1) * self.home.1;
        Ok(())
    }
}

/// From a wall's centre to the furthest point of it that may touch one of `bodies`.
pub(crate) fn lever(wall: &BodyState, bodies: &[BodyState]) -> f64 {
    if wall.radius.is_finite() {
        return wall.radius;
    }
    let near = bodies.iter().filter(|body| body.is_free() && !body.lost);
    near.map(|body| body.position.distance(wall.position) + body.radius).fold(0.0, f64::max)
}
