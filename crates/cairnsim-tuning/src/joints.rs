//! Joints, springs and motors. The size of a joint is that of its smaller dynamic body.

/// The most that a jointed body may turn in a substep, in radians. Beyond it, a chord is a poor approximation of its
/// arc, and reactions come out too small. It also bounds the turn of one position correction.
///
/// Fixed by: `joints::a_fast_unbalanced_rotor_loads_its_bearing_by_m_r_omega_squared_at_any_step`.
pub const MAX_TURN: f64 = 0.25;

/// The most that a motor's coordinate may turn in a suggested step, in radians.
///
/// Fixed by: `motors::a_motor_reaches_a_far_position_within_its_speed_and_stays`.
pub const MOTOR_TURN: f64 = 0.2 * MAX_TURN;

/// The fraction of its spare force with which a position motor plans to brake. The rest allows for changes of its load
/// and its inertia on the way.
///
/// Fixed by: `motors::a_motor_with_a_limited_force_brakes_in_time`.
pub const BRAKING_FRACTION: f64 = 0.8;

/// The least fraction of its force that a position motor takes to be spare for braking. A motor whose load takes all
/// its force cannot stop in any case, and must still set off.
///
/// Fixed by: no test; any small number serves.
pub const MIN_SPARE_FORCE: f64 = 0.05;

/// The time over which the speed of a position motor's target at one instant is found by a finite difference, in
/// substeps.
///
/// Fixed by: no test; it is short beside a substep, and long beside rounding error.
pub const TARGET_DIFFERENCE: f64 = 0.001;

/// The angle within which a limit on an angular coordinate gets a row even if the joint is at rest, in radians.
///
/// Fixed by: `joint_types::a_falling_arm_stops_at_either_limit_which_then_bears_its_moment`.
pub const LIMIT_MARGIN: f64 = 0.1;

/// [`LIMIT_MARGIN`] is widened by the angle that the joint turns in this many substeps at its present speed.
///
/// Fixed by: `joint_types::a_falling_arm_stops_at_either_limit_which_then_bears_its_moment`.
pub const LIMIT_LOOK_AHEAD: f64 = 2.0;

/// The number of segments of a spring's or a damper's curve, on each side of the present one, that a solve takes in. It
/// sets the number of rows that a checkpoint holds for each joint.
///
/// Fixed by: `springs::curves_give_the_rest_and_the_terminal_speed`.
pub const NEAR_SEGMENTS: usize = 2;

/// The extension over which a spring's stiffness is found by a finite difference, in sizes of the joint.
///
/// Fixed by: no test; any small number serves, because a curve is piecewise linear.
pub const STIFFNESS_DIFFERENCE: f64 = 1e-6;

/// The step of the central differences that give a custom joint's Jacobian. It is in radians for rotations. For shifts
/// it is in units of the joint's size or of the distance between its anchors, whichever is greater.
///
/// Fixed by: `joint_types::a_bead_held_in_a_bowl_by_a_custom_joint_circles_at_its_height`.
pub const CUSTOM_DIFFERENCE: f64 = 1e-5;

/// A joint's count of whole turns is renewed once the cosine of half the twist since the last renewal falls to this,
/// which is after about half a radian.
///
/// Fixed by: `joints::a_door_hinge_carries_the_weight_and_its_moment_and_counts_whole_turns`.
pub const TURN_COUNTER_COSINE: f64 = 0.97;

/// The floor on `1 + a · b` in the Jacobian of the twist, where `a` and `b` are the two bodies' joint axes. The twist
/// is singular when they point in opposite directions.
///
/// Fixed by: no test; it only keeps the Jacobian finite.
pub const MIN_TWIST_DENOMINATOR: f64 = 0.01;

/// The mass across a rod that its ends are taken to have already, as a fraction of the lighter body's mass. Inertia is
/// added only beyond it.
///
/// Fixed by: no test of its own; a chain of equal masses has this effective mass in its fastest transverse mode.
pub const ROD_MASS_FRACTION: f64 = 0.25;

/// The greatest cosine between the arms of a universal joint that is taken for a right angle, and corrected.
///
/// Fixed by: no test; it allows about one degree, for axes that are typed with few digits.
pub const MAX_CROSS_COSINE: f64 = 0.02;

/// The least length of a rod or a rope, in sizes of the joint. A shorter one has no reliable direction.
///
/// Fixed by: no test; any small number serves.
pub const MIN_ROD_LENGTH: f64 = 1e-6;

/// The joint error above which a projection is made, as a fraction of `max_overlap`.
///
/// Fixed by: `joints` and `linkages`.
pub const PROJECTION_TRIGGER: f64 = 0.005;

/// The joint error at which the position correction after a move stops, as a fraction of `max_overlap`.
///
/// Fixed by: `joints` and `linkages`.
pub const TOLERANCE: f64 = 0.0015;

/// The floor on the tolerance of the position correction, in sizes of the joint.
///
/// Fixed by: no test; it keeps the tolerance above rounding error.
pub const MIN_TOLERANCE: f64 = 1e-10;

/// The most rounds of Newton's method in one position correction.
///
/// Fixed by: `linkages`.
pub const MAX_CORRECTIONS: usize = 30;

/// The position correction gives up once a round leaves more than this fraction of the error before it.
///
/// Fixed by: `linkages`.
pub const STALL_RATIO: f64 = 0.9;

/// The joint error that counts as a contradiction if the position correction cannot remove it, as a fraction of the
/// travel of an ideal motor in the substep. An ideal motor has no gains and no limit on its force.
///
/// Fixed by: `linkages::a_motor_that_drives_a_locked_mechanism_is_named`.
pub const CONTRADICTION_ERROR: f64 = 0.05;

/// While an ideal motor moves, the tolerance of the position correction is at most this fraction of the error that
/// counts as a contradiction.
///
/// Fixed by: `linkages::a_motor_that_drives_a_locked_mechanism_is_named`.
pub const MOTOR_TOLERANCE: f64 = 0.2;

/// The travel in a substep below which an ideal motor is at rest, and cannot be contradicted, in sizes of the joint.
///
/// Fixed by: no test; a contradiction at a smaller travel could not be told from [`MIN_TOLERANCE`].
pub const MIN_MOTOR_TRAVEL: f64 = 1e-8;

/// A coordinate is locked if its mobility is below this, in units of the inverse mass of its whole articulation and of
/// the size of its joint.
///
/// Fixed by: `motors::a_motor_with_a_limited_force_brakes_in_time`, which starts against friction.
pub const LOCKED_MOBILITY: f64 = 1e-8;

/// The most that a joint of a closed loop is turned between two solves when its coordinate is set, in radians.
///
/// Fixed by: `python/tests/test_state.py`, whose slider-crank must keep its way of being assembled through whole turns.
pub const LOOP_STRIDE: f64 = 0.1;

/// The most of Newton's iterations in one such solve, and the most conjugate gradients for each row in one of those.
///
/// Fixed by: the same test. Newton's method takes about four, and exact arithmetic would take one gradient for each
/// row.
pub const LOOP_ITERATIONS: usize = 20;

/// The relative residual at which those gradients stop. Newton's method stops after a change of its square root.
///
/// Fixed by: the same test. It is well above the rounding errors, which would otherwise grow in the redundant rows.
pub const LOOP_TOLERANCE: f64 = 1e-10;
