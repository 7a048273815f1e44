//! Joints, springs, motors and servo walls.

/// The most that a jointed body may turn in a substep, in radians. Beyond it, a chord is a poor approximation of its
/// arc, and reactions come out too small. It also bounds the turn of one position correction.
///
/// Fixed by: `joints::a_fast_unbalanced_rotor_loads_its_bearing_by_m_r_omega_squared_at_any_step`.
pub const MAX_TURN: f64 = 0.25;
