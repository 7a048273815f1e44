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
