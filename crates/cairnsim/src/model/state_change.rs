//! The changes that users make to the state of a body or a joint between steps.

/// A new pose or velocity for a body, for [`World::set_bodies`](crate::World::set_bodies). What it does not set stays
/// as it is. Vectors are in the world frame.
#[derive(Clone, Copy, Debug, Default)]
#[non_exhaustive]
pub struct BodyChange {
    /// The centre of mass or, for a wall, the origin of its shape, in m.
    pub position: Option<[f64; 3]>,
    /// A quaternion `[w, x, y, z]`, which is scaled to unit length.
    pub orientation: Option<[f64; 4]>,
    /// In m/s.
    pub velocity: Option<[f64; 3]>,
    /// In rad/s.
    pub angular_velocity: Option<[f64; 3]>,
}

/// A new coordinate or speed for a joint, for [`World::set_joints`](crate::World::set_joints).
#[derive(Clone, Copy, Debug, Default)]
#[non_exhaustive]
pub struct JointChange {
    /// In radians or m.
    pub coordinate: Option<f64>,
    /// In rad/s or m/s.
    pub speed: Option<f64>,
}
