//! The measurement of overlap, and its removal by a projection of the positions.

/// The growth of an overlap in one substep that counts as tunnelling, in sizes of the pair. The substep has then
/// missed a contact, and is done again.
///
/// Fixed by: `collisions`.
pub const TUNNELLING_DEPTH: f64 = 0.25;

/// The overlap that a projection leaves in place, in units of `max_overlap`. It keeps resting contacts closed.
///
/// Fixed by: the benchmark `pile`.
pub const SLOP: f64 = 0.25;

/// The longest move of a body in one projection, in sizes of that body. The contact normals are valid for moves up to
/// about this length.
///
/// Fixed by: `invariants`.
pub const MAX_MOVE: f64 = 0.25;

/// The most overlap that one projection asks a contact to remove, in sizes of the pair.
///
/// Fixed by: `invariants`.
pub const MAX_CORRECTION: f64 = 0.1;
