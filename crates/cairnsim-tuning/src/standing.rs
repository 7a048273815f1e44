//! The solve of a structure that stands.

/// Bodies are nearly at rest if a solve leaves them less than this fraction of the velocity that it took from them.
///
/// Fixed by: the benchmarks `wall` and `fall`.
pub const MAX_MOTION: f64 = 0.1;

/// They are at rest if it leaves them less than this fraction.
///
/// Fixed by: the benchmark `wall`.
pub const MIN_MOTION: f64 = 1e-4;

/// The residual at which a structure is solved.
///
/// Fixed by: `stacks::a_tower_of_sixty_bricks_does_not_sway`.
pub const TOLERANCE: f64 = 1e-7;

/// The sweeps of the first round. Each later round has twice as many as the one before.
///
/// Fixed by: the benchmark `wall`.
pub const FIRST_SWEEPS: usize = 256;

/// The most rounds.
///
/// Fixed by: the benchmark `wall`.
pub const MAX_ROUNDS: u32 = 8;

/// Another round follows if the last has left less than this fraction of the motion.
///
/// Fixed by: the benchmark `wall`.
pub const PROGRESS: f64 = 0.9;

/// That fraction must also be at most this many times the fraction that is left of the residual. Otherwise the motion
/// is real.
///
/// Fixed by: the benchmark `fall`.
pub const LAG: f64 = 1.3;

/// The most constraints for which Newton's method follows sweeps that have stalled.
///
/// Fixed by: `stacks::a_tower_of_sixty_bricks_does_not_sway`.
pub const MAX_NEWTON_CONSTRAINTS: usize = 1000;

/// After an attempt has failed, ordinary solves make this many times its sweeps before the next.
///
/// Fixed by: the benchmark `fall`.
pub const PAUSE: usize = 20;
