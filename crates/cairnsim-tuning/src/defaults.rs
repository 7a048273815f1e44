//! The values that solver settings and materials take where users give none, and the limits that follow from them.

/// The default `max_overlap`, in sizes of the pair.
///
/// Fixed by: the benchmark `pile`.
pub const MAX_OVERLAP: f64 = 0.002;

/// The overlap above which a projection is made, as a fraction of `max_overlap`.
///
/// Fixed by: the benchmark `pile`.
pub const PROJECTION_TRIGGER: f64 = 0.9;

/// The default `tolerance`, for the relative residual of a solve.
///
/// Fixed by: the benchmark `pile`.
pub const TOLERANCE: f64 = 0.05;

/// The default limit on the sweeps of one solve, in a large problem.
///
/// Fixed by: `piles` and `stacks`.
pub const MAX_SWEEPS: usize = 500;

/// A small problem may exceed [`MAX_SWEEPS`] until it has made this many constraint updates, because its sweeps are
/// cheap.
///
/// Fixed by: `stacks`.
pub const MIN_UPDATE_BUDGET: usize = 500_000;

/// A problem counts as having at least this many constraints when [`MIN_UPDATE_BUDGET`] is turned into sweeps, which
/// caps those at 5,000.
///
/// Fixed by: no test; it only bounds the work.
pub const MIN_COUNTED_CONSTRAINTS: usize = 100;

/// The default limit on the iterations of APGD, and of `auto` on a matrix.
///
/// Fixed by: `methods` and `problems`.
pub const MAX_GRADIENT_ITERATIONS: usize = 40 * MAX_SWEEPS;

/// The default limit on the iterations of Newton's method and of the first two fixed-point methods.
///
/// Fixed by: `methods` and `problems`.
pub const MAX_NEWTON_ITERATIONS: usize = 200;

/// The default limit on the pivots of Lemke's and Dantzig's methods.
///
/// Fixed by: `methods` and `problems`.
pub const MAX_PIVOTS: usize = 100_000;

/// The default number of sides of a friction polygon.
///
/// Fixed by: `methods`.
pub const FACETS: usize = 8;

/// The default `max_subdivisions`: how many times a step may be halved.
///
/// Fixed by: `collisions::a_step_that_misses_its_target_is_subdivided_and_one_that_may_not_be_says_so`.
pub const MAX_SUBDIVISIONS: u32 = 20;

/// The default relaxation factor of projected Jacobi. All the contacts of a body correct it at once, so the iteration
/// diverges unless each applies only a fraction of its correction.
///
/// Fixed by: `schemes::every_method_under_either_law_holds_up_a_column`.
pub const JACOBI_RELAXATION: f64 = 0.2;

/// The coefficient of friction of a material that is given none.
///
/// Fixed by: no test; the documentation of `Material::new` states it.
pub const FRICTION: f64 = 0.5;

/// The error in position that one substep may make, as a fraction of the length of the motion.
///
/// Fixed by: the cases in `checks/cases/motion`.
pub const ACCURACY: f64 = 0.0003;

/// The time in which a position motor with no gains makes up all but `1 / e` of a lag, in s.
///
/// Fixed by: no test; it is about that of a small servo.
pub const MOTOR_TIME_CONSTANT: f64 = 0.05;
