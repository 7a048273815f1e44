//! The world's joints, springs and forces.

use crate::error::{Result, finite, invalid};
use crate::link::Link;
use crate::state::{Solid, State};
use crate::world::on_threads;
use crate::{BodyId, Force, Joint, JointId, JointState, Motor, Spring, World};
use std::sync::Arc;

/// Machines.
impl World {
    /// Adds a joint. It holds whenever both its bodies exist.
    pub fn add_joint(&mut self, joint: Joint) -> Result<JointId> {
        self.fetch_bodies()?;
        Ok(self.add_link(Link::of_joint(&joint, &self.state)?))
    }

    /// Adds a spring. It acts whenever both its bodies exist, and they still collide.
    pub fn add_spring(&mut self, spring: Spring) -> Result<JointId> {
        self.fetch_bodies()?;
        Ok(self.add_link(Link::of_spring(&spring, &self.state)?))
    }

    pub(crate) fn add_link(&mut self, link: Link) -> JointId {
        let State { bodies, dormant, slots, links, .. } = &mut self.state;
        for id in link.bodies.into_iter().flatten() {
            let present = bodies.get_mut(slots[id.index()] as usize);
            if let Some(solid) = present.or_else(|| dormant.iter_mut().find(|body| body.id == id)) {
                solid.jointed = true;
            }
        }
        links.push(link);
        self.stepper.survey = None;
        JointId(links.len() - 1)
    }

    /// Moves the bodies as little as it takes to give every rod and rope its
    /// [length](crate::Joint::length), or fails and leaves them. Without it, the first steps do that, and
    /// report the error.
    pub fn assemble(&mut self) -> Result<()> {
        let Self { state, stepper, pool, .. } = self;
        on_threads(pool, state.bodies.len(), || stepper.assemble(state))
    }

    /// Gives a joint another motor, or none.
    pub fn set_motor(&mut self, joint: JointId, motor: impl Into<Option<Motor>>) -> Result<()> {
        let motor = motor.into();
        motor.as_ref().map_or(Ok(()), Motor::check)?;
        match self.state.links.get_mut(joint.0).filter(|link| link.has_coordinate()) {
            Some(link) => link.motor = motor,
            None => return invalid("joint", "has no coordinate that a motor could move"),
        }
        Ok(())
    }

    /// Gives the motor of a joint a constant target: a position, a speed or a force, as it had before.
    pub fn set_target(&mut self, joint: JointId, target: f64) -> Result<()> {
        finite("target", [target; 3])?;
        match self.state.links.get_mut(joint.0).and_then(|link| link.motor.as_mut()) {
            Some(motor) => motor.target = Arc::new(move |_| target),
            None => return invalid("joint", "has no motor; give it one first"),
        }
        Ok(())
    }

    /// A joint or a spring of this world.
    pub fn joint(&self, id: JointId) -> Option<JointState> {
        Some(self.state.links.get(id.0)?.report(&self.state))
    }

    /// Adds a force that acts from now on.
    pub fn add_force(&mut self, force: Force) -> Result<()> {
        self.state.add_force(force)
    }

    /// Adds a force at the centre of mass of a free body, and a torque, to the next step alone.
    pub fn push(&mut self, body: BodyId, force: [f64; 3], torque: [f64; 3]) -> Result<()> {
        let state = &mut self.state;
        if !state.present(body).is_some_and(Solid::is_loose) {
            return invalid("body", "is fixed or does not exist now; push a free body");
        }
        let force = state.details.in_plane("force", finite("force", force)?)?;
        let torque = state.details.across_plane("torque", finite("torque", torque)?)?;
        state.forces.pushes.push((body, [force, torque]));
        Ok(())
    }
}
