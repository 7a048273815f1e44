//! What the contacts of an accepted kick hand on to heat, collisions, breakage and wear.

use super::heat::Link;
use cairnsim_collide::ContactPoint;
use glam::DVec3;

/// A point of contact in a kick.
#[derive(Clone, Copy)]
pub(crate) struct Touch {
    /// The slots of the two bodies.
    pub pair: [u32; 2],
    pub point: ContactPoint,
    /// Its effective radius, in m.
    pub radius: f64,
    /// The impulse on the first body, in N s. It is zero if the point is closed and carries no force.
    pub impulse: DVec3,
    pub work: PointWork,
    /// Whether it is hit: it approached faster than a contact at rest does.
    pub is_hit: bool,
}

/// What the impulse at a point has done.
#[derive(Clone, Copy, Default)]
pub(crate) struct PointWork {
    /// The part of the impulse that presses the two surfaces together, in N s. It includes their attraction.
    pub pressure: f64,
    /// The speed at which they approached before the kick, and that at which they part after it, in m/s.
    pub speeds: [f64; 2],
    /// Their relative velocity before the kick, in m/s.
    pub velocity: DVec3,
    /// The energy lost along the normal, and that lost to sliding and rolling, in J.
    pub losses: [f64; 2],
    /// Whether it yields by a law of force, so that its impulse is never that of a rigid impact.
    pub yields: bool,
}

impl PointWork {
    /// The kinetic energy that the point has taken in compression, in J, before restitution gave any back. It is
    /// negative at a point that was parting, and that the impacts of others have closed again.
    pub fn compression(&self) -> f64 {
        let [approach, leaving] = self.speeds;
        let speed = match approach * leaving > 0.0 {
            true => approach * approach / (approach + leaving),
            false => approach - leaving,
        };
        0.5 * self.pressure * speed
    }
}

/// The contacts of one patch that those processes need. Both lists are empty in a world that has none of them.
#[derive(Clone, Default)]
pub(crate) struct Effects {
    pub links: Vec<Link>,
    /// The points of a pair are consecutive.
    pub touches: Vec<Touch>,
}

impl Effects {
    /// The points of each pair.
    pub fn pairs(&self) -> impl Iterator<Item = &[Touch]> + Clone {
        self.touches.chunk_by(|a, b| a.pair == b.pair)
    }
}
