//! The budget of sweeps, and how it grows under a heavy load.

/// The sweeps that each solve adds to the budget if its bodies touch at single points.
///
/// Fixed by: the benchmark `pile`, by its solid fraction.
pub const REFILL_ON_POINTS: f64 = 25.0;

/// The sweeps that each solve adds if its bodies lie face to face or are bonded. Their points are coupled and
/// redundant, and converge more slowly.
///
/// Fixed by: the benchmark `wall`.
pub const REFILL_ON_FACES: f64 = 50.0;

/// The factor on the fraction of loaded points that are on faces or bonds. Once the product reaches 1, a solve gets all
/// of `REFILL_ON_FACES`.
///
/// Fixed by: the benchmark `wall`.
pub const FACE_WEIGHT: f64 = 2.0;

/// The points that a bond counts as in that fraction.
///
/// Fixed by: `bonds`.
pub const POINTS_OF_A_BOND: usize = 4;

/// The contact updates that each solve adds to the budget, if that is more sweeps than the refill. They take about a
/// tenth of a millisecond, so small scenes get their accuracy cheaply.
///
/// Fixed by: `stacks` and `friction`.
pub const REFILL_UPDATES: usize = 20_000;

/// A problem counts as having at least this many constraints where a limit on work is divided among them.
///
/// Fixed by: no test; it stands for the fixed cost of an iteration.
pub const MIN_COUNTED_CONSTRAINTS: usize = 50;

/// The most sweeps that the budget carries over.
///
/// Fixed by: the benchmark `wall`.
pub const MAX_RESERVE: usize = 1000;

/// The residual that a solve goes on towards while the budget lasts.
///
/// Fixed by: the benchmark `wall`.
pub const SECONDARY_TOLERANCE: f64 = 1e-5;

/// With fewer constraints than this, `SECONDARY_TOLERANCE` shrinks in proportion, towards the error of rounding. Up
/// to this many, the direct solve is also cheap enough to be tried whatever the masses.
///
/// Fixed by: `stacks` and `friction`.
pub const LARGE_SCENE: usize = 100;

/// The load ratio `r` above which the refill and the limit on sweeps are multiplied by `√(r / HEAVY_LOAD_RATIO)`.
///
/// Fixed by: the benchmark `loads`.
pub const HEAVY_LOAD_RATIO: f64 = 100.0;

/// The largest such factor.
///
/// Fixed by: the benchmark `loads`.
pub const MAX_LOAD_FACTOR: f64 = 10.0;

/// The load ratio above which sweeps use `f64`, and the direct solve is preferred. Beyond it, what a sweep adds to an
/// impulse is lost in rounding it to `f32`, and the load creeps.
///
/// Fixed by: `loads`.
pub const MAX_SINGLE_LOAD_RATIO: f64 = 1000.0;

/// The fraction of the closed contacts that must bounce for the solve for restitution to get the whole refill. With
/// fewer, it gets less in proportion. It begins from the impulses of the solve for the motion, and only has to spread
/// each impact over its neighbours.
///
/// Fixed by: the benchmark `work`, by the mean height of its spheres.
pub const BOUNCING_FRACTION: f64 = 0.05;

/// The least share of the refill that this solve gets.
///
/// Fixed by: the benchmark `work`, by the mean height of its spheres.
pub const MIN_RESTITUTION_SHARE: f64 = 0.2;
