//! Servo walls, which hold a force or a pressure.

/// The speed at which a servo wall closes in if its press gives no `max_speed`, in mean sizes of the free bodies per
/// step.
///
/// Fixed by: `presses`.
pub const APPROACH_SPEED: f64 = 0.05;

/// The least mass of a servo wall that was given none, in mean masses of the free bodies.
///
/// Fixed by: `presses`.
pub const MIN_RELATIVE_MASS: f64 = 32.0;

/// The number of directions in half a turn along which the outline of the grains is measured, to turn a pressure into a
/// force. The outline is a polygon of twice as many sides, so a circle's area comes out 0.3% high.
///
/// Fixed by: `presses`.
pub const OUTLINE_DIRECTIONS: usize = 16;
