//! Walls that move as they are told, and gravity that changes with time.

use crate::details::Details;
use crate::error::{Result, direction, finite, invalid};
use crate::state::{Solid, State};
use glam::{DQuat, DVec3};
use std::sync::Arc;

/// A function of time.
pub(crate) type Course<T> = Arc<dyn Fn(f64) -> T + Send + Sync>;

/// A path that a fixed body follows, whatever pushes on it. At time `t` the body is turned by the
/// angle about an axis through its position, and then shifted.
///
/// ```
/// # use cairnsim::Motion;
/// let shaken = Motion::new().translate(|t| [0.0, 0.0, 0.01 * (30.0 * t).sin()]);
/// let turning = Motion::new().rotate([0.0, 1.0, 0.0], |t| 2.0 * t);
/// ```
#[derive(Clone, Default)]
#[must_use]
pub struct Motion {
    shift: Option<Course<[f64; 3]>>,
    turn: Option<([f64; 3], Course<f64>)>,
    pivot: Option<[f64; 3]>,
}

impl Motion {
    /// No motion.
    pub fn new() -> Self {
        Self::default()
    }

    /// Sets the shift in metres, in the world frame.
    pub fn translate(self, shift: impl Fn(f64) -> [f64; 3] + Send + Sync + 'static) -> Self {
        Self { shift: Some(Arc::new(shift)), ..self }
    }

    /// Sets the angle in radians about an axis in the world frame. It should count whole turns.
    pub fn rotate(
        self,
        axis: [f64; 3],
        angle: impl Fn(f64) -> f64 + Send + Sync + 'static,
    ) -> Self {
        Self { turn: Some((axis, Arc::new(angle))), ..self }
    }

    /// Puts the axis through this point, in place of the body's position.
    pub fn pivot(self, point: [f64; 3]) -> Self {
        Self { pivot: Some(point), ..self }
    }
}

impl std::fmt::Debug for Motion {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("Motion").finish_non_exhaustive()
    }
}

/// What moves a fixed body or its surface.
#[derive(Clone, Debug)]
pub(crate) struct Drive {
    motion: Motion,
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

impl Drive {
    pub fn new(motion: Motion, belt: DVec3, origin: DVec3, body: &Solid) -> Result<Self> {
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
    pub fn set_off(&mut self, body: &mut Solid, time: f64, details: &Details) -> Result<()> {
        if self.motion.turn.is_some() {
            details.across_plane("motion.axis", self.axis)?;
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
    fn place(&self, body: &mut Solid, time: f64, [from, until]: [f64; 2]) -> Result<()> {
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
pub(crate) fn lever(wall: &Solid, bodies: &[Solid]) -> f64 {
    if wall.radius.is_finite() {
        return wall.radius;
    }
    let near = bodies.iter().filter(|body| body.is_loose() && !body.lost);
    near.map(|body| body.position.distance(wall.position) + body.radius).fold(0.0, f64::max)
}

impl State {
    /// The moving walls that exist now, each with its slot.
    pub fn movers(&self) -> impl Iterator<Item = (usize, &Drive)> {
        self.details.moving.iter().filter_map(|&detail| {
            let detail = &self.details.list[detail as usize];
            let slot = self.slots[detail.id.index()] as usize;
            Some((slot, detail.drive.as_deref()?)).filter(|_| slot < self.bodies.len())
        })
    }

    /// Sets the walls' velocities for a substep. A wall takes its mean velocity, which
    /// brings it and all that rests on it exactly to where it is due.
    pub fn drive(&mut self, time: f64, h: f64) -> Result<()> {
        for k in 0..self.details.moving.len() {
            let detail = &mut self.details.list[self.details.moving[k] as usize];
            let (free, fixed) = self.bodies.split_at_mut(self.layout.bodies());
            let slot = self.slots[detail.id.index()] as usize;
            let (Some(wall), Some(drive)) = (fixed.get_mut(slot - free.len()), &mut detail.drive)
            else {
                continue;
            };
            drive.place(wall, time, [time, time + h])?;
            drive.arm = if drive.motion.turn.is_some() { lever(wall, free) } else { 0.0 };
            drive.sweep = h * (wall.velocity.length() + wall.spin.length() * drive.arm);
            self.start[slot] = Solid { velocity: drive.last[0], spin: drive.last[1], ..*wall };
            self.details.in_plane("motion.translate", wall.velocity)?;
        }
        Ok(())
    }

    /// Moves them through that substep.
    pub fn move_walls(&mut self, h: f64) {
        for slot in self.movers().map(|(slot, _)| slot).collect::<Vec<_>>() {
            self.details.coast(&mut self.bodies[slot], h);
        }
    }

    /// Once a substep stands.
    pub fn keep_wall_velocities(&mut self) {
        for &detail in &self.details.moving {
            let detail = &mut self.details.list[detail as usize];
            if let (Some(wall), Some(drive)) =
                (self.bodies.get(self.slots[detail.id.index()] as usize), &mut detail.drive)
            {
                drive.last = [wall.velocity, wall.spin];
            }
        }
    }

    /// Gives gravity and the walls their values at the instant `time`, which ends a step of `h`, or
    /// begins one of `-h`.
    pub fn arrive(&mut self, time: f64, h: f64) -> Result<()> {
        self.follow_gravity(time)?;
        for &detail in &self.details.moving {
            let detail = &self.details.list[detail as usize];
            let wall = self.bodies.get_mut(self.slots[detail.id.index()] as usize);
            if let (Some(wall), Some(drive)) = (wall, &detail.drive) {
                drive.place(wall, time, [time - 1e-3 * h, time])?;
            }
        }
        Ok(())
    }

    pub fn follow_gravity(&mut self, time: f64) -> Result<()> {
        if let Some(course) = &self.gravity_course {
            self.gravity = self.details.in_plane("gravity", finite("gravity", course(time))?)?;
        }
        Ok(())
    }
}
