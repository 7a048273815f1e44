//! When a world is at rest.

/// The most that a body at rest travels in a step, in its sizes.
///
/// Fixed by: `rest`.
pub const MAX_TRAVEL: f64 = 1e-7;

/// The most speed that it has, over what the forces that hold it take from it in a step.
///
/// Fixed by: `rest`.
pub const MAX_MOTION: f64 = 1e-4;

/// The steps in a window. The highest speed in one must not exceed that in the one before.
///
/// Fixed by: `rest::a_slow_fall_is_not_taken_for_rest`.
pub const WINDOW: u32 = 10;
