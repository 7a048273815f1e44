//! A contact point with its force, as measures and reports read it.

use crate::bodies::Bodies;
use crate::model::report::Contact;
use cairnsim_collide::ContactPoint;
use glam::DVec3;

/// A point of contact or of a bond, with the force on its first body.
#[derive(Clone, Copy)]
pub(crate) struct ContactRecord {
    /// The slots of the two bodies.
    pub pair: [u32; 2],
    pub point: ContactPoint,
    /// The force on the first body, in N.
    pub force: DVec3,
}

impl ContactRecord {
    /// Converts it to the public form, with ids in place of slots and the point in world coordinates.
    pub fn contact(&self, bodies: &Bodies) -> Contact {
        let [a, b] = bodies.pair(self.pair);
        let (point, normal) = ((a.position + self.point.arms[0]).into(), self.point.normal.into());
        Contact { bodies: [a.id, b.id], point, normal, force: self.force.into() }
    }
}
