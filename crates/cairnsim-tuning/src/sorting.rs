//! The spatial sort of the bodies, and the tiles that it makes.

/// The most spheres in a tile. Their 32-byte records in a sweep then fit a first-level cache.
///
/// Fixed by: the benchmarks `pile` and `million`.
pub const TILE_SPHERES: usize = 1024;

/// The contact points of a box in a stack, in those of a sphere in a bed. A tile of boxes has fewer bodies by this
/// factor, so that all tiles have about the same work.
///
/// Fixed by: the benchmarks `wall` and `fall`.
pub const BOX_COST: usize = 5;

/// The contact points of any other shape, in those of a sphere.
///
/// Fixed by: the benchmark `rocks`.
pub const OTHER_COST: usize = 2;
