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

/// The most rounds of projection in one substep. Each finds its contacts afresh.
///
/// Fixed by: `invariants`.
pub const MAX_ROUNDS: usize = 8;

/// The overlap that calls for another round after the first, in units of `max_overlap`. What the first round leaves
/// within the target can wait for the next substep.
///
/// Fixed by: the benchmark `pile`.
pub const LATER_TRIGGER: f64 = 0.99;

/// The gap up to which a projection takes in contacts, beyond the worst overlap, in sizes of the pair.
///
/// Fixed by: the benchmark `pile`.
pub const MIN_MARGIN: f64 = 0.01;

/// The sweeps of a projection stop when no update is larger than this, in units of `max_overlap` times a size.
///
/// Fixed by: the benchmark `pile`.
pub const NEGLIGIBLE_MOVE: f64 = 0.2;

/// The rounds that take in only the neighbourhood of the pairs that overlap. Later rounds take in all bodies.
///
/// Fixed by: the benchmarks `rocks` and `fall`.
pub const LOCAL_ROUNDS: usize = 4;

/// Among grains, the rounds in which the bodies outside that neighbourhood are held still.
///
/// Fixed by: the benchmark `pile`.
pub const FROZEN_ROUNDS: usize = 2;

/// The most sweeps in such a round. With a frozen boundary the problem may have no solution, and more sweeps would be
/// wasted.
///
/// Fixed by: the benchmark `pile`.
pub const FROZEN_SWEEPS: usize = 40;

/// The most overlapping pairs of spheres that one patch lists. With more, the overlap is widespread, and the round
/// takes in all bodies.
///
/// Fixed by: the benchmark `pile`.
pub const MAX_LISTED_PAIRS: usize = 100;

/// A scene counts as grains if it has over this many times as many pairs of spheres as general pairs.
///
/// Fixed by: the benchmarks `pile` and `rover`.
pub const GRANULAR_RATIO: usize = 10;

/// Among grains, the rings of neighbours that each round adds to the neighbourhood. Other scenes add one.
///
/// Fixed by: the benchmark `pile`.
pub const GRANULAR_RINGS: usize = 2;

/// Among grains, a round takes in all bodies if its neighbourhood would hold more than one in this many.
///
/// Fixed by: the benchmark `pile`.
pub const LOCAL_RATIO: usize = 3;

/// The radius above which a frozen neighbourhood does not grow through a body, in mean sizes.
///
/// Fixed by: the benchmark `rover`.
pub const LARGE_BODY: f64 = 4.0;

/// The most rounds of projection that `World::assemble` makes to close the joints.
///
/// Fixed by: `linkages`.
pub const MAX_ASSEMBLY_ROUNDS: usize = 100;

/// The most tiles with which the projection has a packed problem of its own. They hold 65,536 spheres. A second problem
/// takes about 300 bytes a sphere, which is over a third of all the rest, so a larger scene reuses the memory of the
/// velocity problem. The bits are the same either way.
///
/// Fixed by: `checks/test_accuracy.py`, which limits the memory of 102,400 spheres.
pub const MAX_TILES_WITH_OWN_PROBLEM: usize = 64;

/// In a scene with elastic contacts, the share of the target for overlap that bodies keep when they are eased apart
/// after an edit.
///
/// Fixed by: `python/tests/test_state.py`, in which a soft ball that is set into a block must stay at rest.
pub const EASED_OVERLAP: f64 = 1e-3;
