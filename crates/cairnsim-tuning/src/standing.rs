//! The solve of a structure that stands.

/// Bodies are nearly at rest if a solve leaves them less than this fraction of the velocity that it took from them.
///
/// Fixed by: the benchmarks `wall` and `fall`.
pub const MAX_MOTION: f64 = 0.1;

/// The residual at which a structure is solved.
///
/// Fixed by: `stacks::a_tower_of_sixty_bricks_does_not_sway`.
pub const TOLERANCE: f64 = 1e-7;

/// The sweeps of the first round. Each later round has twice as many as the one before.
///
/// Fixed by: the benchmark `wall`.
pub const FIRST_SWEEPS: usize = 256;

/// The contact updates of the first round, if that is more sweeps. They take about a hundredth of a second.
///
/// Fixed by: `stacks::a_tower_of_sixty_bricks_does_not_sway`.
pub const FIRST_UPDATES: usize = 500_000;

/// The most rounds.
///
/// Fixed by: the benchmark `wall`.
pub const MAX_ROUNDS: u32 = 8;

/// Another round follows if the last has left less than this fraction of the motion.
///
/// Fixed by: the benchmark `wall`.
pub const PROGRESS: f64 = 0.9;

/// After an attempt has failed, ordinary solves make this many times its sweeps before the next.
///
/// Fixed by: the benchmark `fall`.
pub const PAUSE: usize = 20;
