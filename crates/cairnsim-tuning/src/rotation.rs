//! The integration of torque-free rotation.

/// The most that a body may turn in one part of a torque-free rotation, in radians. The fixed-point iteration of the
/// midpoint rule contracts quickly only for small turns.
///
/// Fixed by: `rotation::a_free_box_keeps_momentum_and_energy_and_flips_only_about_its_middle_axis`.
pub const MAX_TURN: f64 = 0.2;

/// The most parts that one substep's rotation is divided into.
///
/// Fixed by: no test; it only bounds the work for an absurd spin.
pub const MAX_PARTS: f64 = 1000.0;

/// The most rounds of the fixed-point iteration in one part.
///
/// Fixed by: no test; it only bounds the work where the iteration does not contract.
pub const MAX_ITERATIONS: usize = 40;

/// The iteration stops once the square of its change is below this fraction of the square of the angular momentum.
///
/// Fixed by: `rotation::a_free_box_keeps_momentum_and_energy_and_flips_only_about_its_middle_axis`.
pub const SQUARED_TOLERANCE: f64 = 1e-28;
