//! The contact search and the contact laws.

/// The gap beyond a pair's travel in a substep up to which it still gets a speculative contact, in sizes of the pair.
/// It covers the motion that the solve itself adds.
///
/// Fixed by: the benchmark `pile`.
pub const MARGIN: f64 = 0.05;

/// The gap up to which cohesion acts if the contact law gives no range, in sizes of the pair.
///
/// Fixed by: `laws`.
pub const COHESION_RANGE: f64 = 0.01;

/// The slip speed below which a contact has static friction, in units of `|g| h`. A solve leaves about this much slip
/// at a contact that sticks.
///
/// Fixed by: `laws`.
pub const STICKING_SPEED: f64 = 0.01;

/// The relative speed below which a pair is at rest whatever the gravity, in sizes of the pair per substep.
///
/// Fixed by: `laws` and `impacts`.
pub const RESTING_SPEED: f64 = 1e-6;

/// A pair does not bounce if it approaches no faster than the applied forces make it in this many substeps. Without
/// this limit a pile with restitution would never come to rest.
///
/// Fixed by: `impacts`.
pub const RESTING_SUBSTEPS: f64 = 2.0;

/// In a 2D problem, the least length of the part of a unit normal that lies in the plane. A contact with less faces
/// out of the plane, and is switched off.
///
/// Fixed by: `shapes::in_two_dimensions`.
pub const MIN_IN_PLANE_NORMAL: f64 = 0.01;

/// The gap that switches off such a contact, in radii of its first body. No body moves this far in a substep.
///
/// Fixed by: no test; any large number serves.
pub const UNREACHABLE_GAP: f64 = 1e6;

/// The least period along an axis, in radii, at which a sphere can meet only the nearest image of another. A sphere
/// in a shorter cell takes the path for general shapes, which tests two images.
///
/// Fixed by: `periodic`.
pub const MIN_SPHERE_PERIOD: f64 = 4.4;
