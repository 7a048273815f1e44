//! The control of substeps: when one is rejected, halved or doubled.

/// The time over which the velocity of a kinematic wall is found by a finite difference when the wall is added, in s.
///
/// Fixed by: `motions`.
pub const FIRST_DIFFERENCE: f64 = 1e-7;

/// The time for which the closing half of a trapezoidal substep predicts contacts, in substeps. No move follows that
/// half, but a time of zero would switch off the filter for the internal edges of walls.
///
/// Fixed by: `orders`.
pub const CLOSING_LOOK_AHEAD: f64 = 1e-3;

/// The time over which `World::contact_forces` takes accelerations as differences of velocities, in suggested steps.
///
/// Fixed by: `instants`.
pub const DIFFERENCE_TIME: f64 = 1e-3;

/// The time for which that difference predicts its contacts, in units of its own time.
///
/// Fixed by: `instants`.
pub const DIFFERENCE_LOOK_AHEAD: f64 = 1e-6;

/// The step that `World::contact_forces` takes as its scale of time if nothing suggests one, in s.
///
/// Fixed by: no test; nothing moves in such a world.
pub const DEFAULT_QUERY_STEP: f64 = 1e-3;

/// The factor by which overlap or joint error must grow in a substep, as well as exceed its target, for that substep to
/// be rejected.
///
/// Fixed by: `invariants`.
pub const REJECTED_GROWTH: f64 = 1.01;

/// The drift of a bond in one substep that halves the substep, in units of `max_overlap`. A slender bonded structure
/// can bend while the residual is small.
///
/// Fixed by: `bonds`.
pub const HALVING_BOND_DRIFT: f64 = 0.001;

/// The drift of a bond in one substep that makes the step count as unconverged, in units of `max_overlap`.
///
/// Fixed by: `bonds`.
pub const UNCONVERGED_BOND_DRIFT: f64 = 0.02;

/// The overlap that counts as a crush while any wall moves, in units of `max_overlap`.
///
/// Fixed by: `motions::a_body_that_a_wall_crushes_is_reported_without_endless_effort`.
pub const CRUSH_OVERLAP: f64 = 5.0;

/// The error at which a joint has come apart and the step fails, in sizes of its smaller body. Beyond it an
/// articulation only explodes, and takes very long to do so.
///
/// Fixed by: `invariants`.
pub const TORN_JOINT_ERROR: f64 = 1.0;

/// How many times a substep in which a body tunnelled is tried again with larger alert distances, before it is halved.
///
/// Fixed by: `collisions`.
pub const MAX_ENLARGEMENTS: u32 = 2;

/// The new alert distance of a body that the solve pushed beyond its old one, in units of how far it was pushed.
///
/// Fixed by: `collisions`.
pub const ENLARGEMENT: f64 = 1.5;

/// The most times that a step is halved for its residual. The residual is relative, so a shorter substep does little
/// for it.
///
/// Fixed by: `stacks`.
pub const MAX_RESIDUAL_LEVEL: u32 = 2;

/// The same under a heavy load. Its impact asks for an impulse that takes many sweeps to build up, and a shorter
/// substep needs less of that.
/// Fixed by: the benchmark `loads`.
pub const MAX_LOADED_RESIDUAL_LEVEL: u32 = 4;

/// The most times that a step is halved for tunnelling, overlap or joint error, unless `max_subdivisions` is given.
/// These halve the substeps of all bodies.
///
/// Fixed by: `invariants`.
pub const MAX_GEOMETRY_LEVEL: u32 = 6;

/// After a solve or a move has failed, the substeps that must be accepted in a row before their length is doubled.
///
/// Fixed by: `collisions` and the benchmark `fall`.
pub const SUBSTEPS_BEFORE_DOUBLING: u32 = 4;

/// The largest load number `F h² / (m r)` that a substep may have. It is how far the load `F` alone would push a light
/// body in the substep, in sizes. Above it, a grain buckles out of its force chain faster than the substep can follow,
/// and a loaded bed creeps.
///
/// Fixed by: the benchmark `loads`.
pub const MAX_LOAD_NUMBER: f64 = 10.0;

/// The most times that a step is halved for its load number.
///
/// Fixed by: the benchmark `loads`.
pub const MAX_LOAD_LEVEL: u32 = 3;

/// The overlap after which a step looks for bodies that lie wholly behind a plane, in sizes of the pair.
///
/// Fixed by: `flows`.
pub const BURIED_OVERLAP: f64 = 1.0;

/// The depth of a body's centre behind a plane at which the body is lost, in radii of its bounding sphere.
///
/// Fixed by: `flows`.
pub const BURIED_DEPTH: f64 = 0.999;
