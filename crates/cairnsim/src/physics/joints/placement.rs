//! What setting the state of a joint needs of it: its axis, its count of turns, and where it lies in its bodies.

use super::{Ends, JointConstraint, JointContext, JointFunction, TurnCounter, rate};
use crate::base::ids::BodyId;
use cairnsim_snapshot::records::Placement;
use glam::{DQuat, DVec2, DVec3};

/// The line about which a hinge turns, or along which a slider moves, in the world frame.
#[derive(Clone, Copy)]
pub(crate) struct Axis {
    /// In m.
    pub point: DVec3,
    /// A unit vector.
    pub direction: DVec3,
}

impl JointConstraint {
    /// Whether it has locks, or is a rod. A rope, a spring or a gear lets one body move without the other.
    pub fn is_rigid(&self) -> bool {
        !self.locks.is_empty() || self.gear.is_none() && self.limits[0] == self.limits[1]
    }

    /// Whether it is a hinge, a slider or a cylindrical joint whose coordinate may change.
    pub fn has_axis(&self) -> bool {
        self.has_coordinate() && !self.locks.is_empty()
    }

    pub fn axis(&self, [first, _]: Ends) -> Axis {
        let frame = first.orientation * self.frames[0];
        Axis { point: first.position + frame * self.anchors[0], direction: frame * DVec3::Z }
    }

    /// The least and the greatest value of the coordinate.
    pub fn limits(&self) -> [f64; 2] {
        self.limits
    }

    /// Gives it other `limits`, and returns those that it had.
    pub fn replace_limits(&mut self, limits: [f64; 2]) -> [f64; 2] {
        std::mem::replace(&mut self.limits, limits)
    }

    /// The coordinate, if the joint acts now.
    pub fn present_coordinate(&self, context: JointContext) -> Option<f64> {
        let ends = Self::ends(&context.bodies.now, self.slots(context)?);
        Some(self.coordinate(context, &self.pose(ends)))
    }

    /// The rate of that coordinate, for any joint but a gear.
    pub fn present_speed(&self, context: JointContext) -> Option<f64> {
        let ends = Self::ends(&context.bodies.now, self.slots(context)?);
        Some(rate(&self.pose(ends).gradient(self.function), ends))
    }

    /// The turn counter after the bodies have been turned by this `angle` about the axis, which may be of many turns.
    pub fn turned_counter(&self, angle: f64) -> TurnCounter {
        match self.function {
            // With no half angle, the counter is renewed by the next substep.
            JointFunction::Twist => {
                TurnCounter { angle: self.turn_counter.angle + angle, half_angle: DVec2::ZERO }
            }
            _ => self.turn_counter,
        }
    }

    /// The turn counter for the bodies as they are now, which have turned by less than half a turn since it was
    /// renewed.
    pub fn present_counter(&self, context: JointContext) -> TurnCounter {
        let slots = self.slots(context).filter(|_| self.counts_turns());
        slots.map_or(self.turn_counter, |own| {
            self.updated_turn_counter(&self.pose(Self::ends(&context.bodies.now, own)))
        })
    }

    /// All that was derived from the poses that its bodies had when it was added.
    pub fn placement(&self) -> Placement {
        let &Self { frames, anchors, offset, limits, rest, .. } = self;
        Placement {
            frames: frames.map(Into::into),
            anchors: anchors.map(Into::into),
            offset,
            limits,
            rest,
        }
    }

    pub fn set_placement(
        &mut self,
        Placement { frames, anchors, offset, limits, rest }: Placement,
    ) {
        (self.frames, self.anchors) = (frames.map(DQuat::from_array), anchors.map(Into::into));
        (self.offset, self.limits, self.rest, self.kept) = (offset, limits, rest, None);
    }

    /// Keeps its anchor where it is, though the origin of a `body` has moved by `shift` in that body's frame.
    pub fn move_origin(&mut self, body: BodyId, shift: DVec3) {
        if let Some(end) = self.bodies.iter().position(|&own| own == Some(body)) {
            self.anchors[end] -= self.frames[end].conjugate() * shift;
            self.kept = None;
        }
    }
}
