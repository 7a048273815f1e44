//! Bodies that are pinched between walls.

/// The force at which a pinched body yields, in its own weights.
///
/// Fixed by: `pinches`.
pub const YIELD_WEIGHTS: f64 = 1000.0;

/// The least acceleration of gravity that those weights are taken at, in m/s².
///
/// Fixed by: `pinches`.
pub const MIN_GRAVITY: f64 = 9.81;

/// The fraction of that force from which a contact with a moving wall is examined. For a grain that breaks under a
/// lower force, it is the fraction of that one.
///
/// Fixed by: `pinches`.
pub const EXAMINED_FORCE: f64 = 0.25;

/// A chain of force has the contacts that carry at least this fraction of the impulse from the moving wall.
///
/// Fixed by: `pinches`.
pub const CHAIN_FRACTION: f64 = 0.2;

/// A chain is wedged if the changes of its bodies' momenta sum to less than this fraction of that impulse.
///
/// Fixed by: `pinches`.
pub const MAX_INERTIA: f64 = 0.1;

/// The resultant of the walls' impulses on it must also be less than this fraction.
///
/// Fixed by: `pinches`.
pub const MAX_RESULTANT: f64 = 0.5;

/// The sweeps after which a solve looks for a pinch, since it cannot converge if there is one.
///
/// Fixed by: `pinches`.
pub const FIRST_SWEEPS: usize = 50;

/// A body is free again once its overlap with the wall is below this, in units of `max_overlap`.
///
/// Fixed by: `pinches`.
pub const RELEASE_OVERLAP: f64 = 0.5;
