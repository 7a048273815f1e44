//! The Verlet lists of the broad phase.

/// The skin of a body's listed sphere, in sizes of that body. A thicker skin makes the lists last longer, and hold more
/// pairs.
///
/// Fixed by: the benchmark `pile`.
pub const SKIN: f64 = 0.15;

/// The largest size that a skin or a margin is proportional to, in mean sizes.
///
/// Fixed by: the benchmark `growth`, with its large sphere.
pub const MAX_SKIN_SIZE: f64 = 2.0;

/// The lists are rebuilt tile by tile if no more than one tile in this many is out of date. Otherwise all are rebuilt.
///
/// Fixed by: the benchmark `growth`, with its fast sphere.
pub const PARTIAL_REBUILD_RATIO: usize = 3;

/// The most pairs that a patch may list for each of its bodies, beyond `SPARE_PAIRS`. A dense packing has under ten.
/// With more, the step fails before it exhausts the memory.
///
/// Fixed by: the benchmark `growth`, with all spheres at one point.
pub const MAX_PAIRS_PER_BODY: usize = 64;

/// The pairs that a patch may list however few bodies it has.
///
/// Fixed by: no test; it lets some hundred bodies all be neighbours of each other.
pub const SPARE_PAIRS: usize = 50_000;

/// The skin of a moving wall, beyond `SKIN` mean sizes, in its travel in one substep.
///
/// Fixed by: `motions` and the benchmark `drum`.
pub const WALL_SKIN_SUBSTEPS: f64 = 2.0;

/// The height of a listed sphere's centre above a static plane, in radii of that sphere, beyond which the pair is
/// rejected without the exact test.
///
/// Fixed by: no test; any number that is above 1 by more than rounding gives the same pairs.
pub const PLANE_CLEARANCE: f64 = 1.5;
