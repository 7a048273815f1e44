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
