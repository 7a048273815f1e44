//! The methods on an assembled matrix.
//!
//! They work in scaled variables, in which the Delassus operator `W` has a unit diagonal, so the numbers here have no
//! dimension. In Newton's method, `F` is the residual, `ε` the smoothing of the projection, and `σ` the proximal term
//! that is added to the diagonal of `W`. An LCP is a linear complementarity problem.

/// The tolerance of a method on the assembled matrix when it solves a substep. It replaces the solver's own tolerance
/// if the solve has spare sweeps, that is, if it may converge beyond that tolerance.
///
/// Fixed by: `methods`.
pub const STEP_TOLERANCE: f64 = 1e-8;

/// The tolerance of the contact forces at an instant.
///
/// Fixed by: `instants`.
pub const FORCES_TOLERANCE: f64 = 1e-8;

/// What is added to the denominator of the relative error of the forces at an instant, in units of the sticking speed.
///
/// Fixed by: no test; it avoids a division by zero where nothing accelerates.
pub const FORCES_VELOCITY_FLOOR: f64 = 1e-9;

/// The fraction of the tolerance at which a solve stops, so that a check with other rounding errors also passes.
///
/// Fixed by: no test; any value just below one would do.
pub const TOLERANCE_MARGIN: f64 = 0.98;

/// A solve has made progress when its error falls below this fraction of the error at its last progress.
///
/// Fixed by: `test_solve.py::test_auto_solves_every_file` and `bench/fclib.py`.
pub const PROGRESS: f64 = 0.9;

/// Sweeps and gradient descent give up after at least this many iterations with no progress.
///
/// Fixed by: no test; it bounds the time spent on a problem that has no solution.
pub const STALLED_ITERATIONS: usize = 20_000;

/// The most sweeps between two measurements of the error, each of which costs more than a sweep.
///
/// Fixed by: `bench/fclib.py`.
pub const SWEEPS_PER_MEASUREMENT: usize = 10;

/// The iterations of accelerated gradient descent between two measurements of the error.
///
/// Fixed by: no test; a measurement costs more than an iteration.
pub const APGD_ITERATIONS_PER_MEASUREMENT: usize = 5;

/// The factor by which each accepted step of gradient descent lowers its estimate of the Lipschitz constant.
///
/// Fixed by: `problems::the_relaxed_problem_is_convex_and_so_has_one_velocity`.
pub const APGD_LIPSCHITZ_DECAY: f64 = 0.98;

/// The sweeps that the automatic method makes before it starts to measure their rate of convergence.
///
/// Fixed by: `test_solve.py::test_auto_solves_every_file` and `bench/fclib.py`.
pub const AUTO_FIRST_SWEEPS: usize = 3;

/// The fewest sweeps over which the automatic method measures their rate of convergence.
///
/// Fixed by: `test_solve.py::test_auto_solves_every_file` and `bench/fclib.py`.
pub const AUTO_BATCH: usize = 10;

/// If sweeps are predicted to converge within this many more, the automatic method does not consider Newton's method.
///
/// Fixed by: `test_solve.py::test_auto_solves_every_file` and `bench/fclib.py`.
pub const AUTO_FEW_SWEEPS: f64 = 100.0;

/// The sweeps that the automatic method makes after each attempt of Newton's method, in units of the cost of one Newton
/// iteration.
///
/// Fixed by: `test_solve.py::test_auto_solves_every_file` and `bench/fclib.py`.
pub const AUTO_SWEEPS_BETWEEN: usize = 5;

/// The automatic method starts with Lemke's method on a frictionless LCP of up to this many variables.
///
/// Fixed by: `problems::an_lcp_is_solved_whenever_any_basis_solves_it`.
pub const LEMKE_FIRST_SIZE: usize = 100;

/// The most variables of an LCP on which the automatic method may fall back on Lemke's method. It does so once the
/// other methods have done as much work as Lemke's may need, which is taken as the cube of the number of variables.
///
/// Fixed by: `test_solve.py::test_every_lcp_is_solved_or_reported`.
pub const LEMKE_FALLBACK_SIZE: usize = 3000;

/// The work of one iteration for each block of `W`, in the unit of the cube in [`LEMKE_FALLBACK_SIZE`].
///
/// Fixed by: no test; it is a rough count of arithmetic.
pub const WORK_PER_BLOCK: usize = 40;

/// The number of iterations that the automatic method expects Newton's method to take.
///
/// Fixed by: `test_solve.py::test_auto_solves_every_file` and `bench/fclib.py`.
pub const NEWTON_EXPECTED_ITERATIONS: usize = 8;

/// The cost of one Newton iteration apart from its factorisation, in sweeps.
///
/// Fixed by: `test_solve.py::test_auto_solves_every_file` and `bench/fclib.py`.
pub const NEWTON_OVERHEAD: usize = 12;

/// Newton's method gives up after this many attempts in a row with no progress.
///
/// Fixed by: `problems::rough_and_redundant_contacts_are_solved` and `bench/fclib.py`.
pub const NEWTON_FAILED_ATTEMPTS: usize = 40;

/// [`NEWTON_FAILED_ATTEMPTS`] for the convex subproblems of the fixed-point method that makes a single round.
///
/// Fixed by: no test; such a subproblem need not have a solution.
pub const NEWTON_CONVEX_ATTEMPTS: usize = 10;

/// `ε` is lowered once the root mean square of `F` is below this multiple of `ε`.
///
/// Fixed by: `problems::rough_and_redundant_contacts_are_solved` and `bench/fclib.py`.
pub const NEWTON_PATH_WIDTH: f64 = 2.0;

/// The factor by which `ε` is lowered.
///
/// Fixed by: `problems::rough_and_redundant_contacts_are_solved` and `bench/fclib.py`.
pub const NEWTON_SMOOTHING_DECAY: f64 = 0.2;

/// The least `σ`. Below it, rounding errors would swamp the pivots of a singular `W`.
///
/// Fixed by: `problems::rough_and_redundant_contacts_are_solved` and `bench/fclib.py`.
pub const NEWTON_LEAST_REGULARISATION: f64 = 1e-11;

/// A Newton step has made progress if it brings the error, or the norm of `F`, below this fraction of its earlier
/// value.
///
/// Fixed by: `problems::rough_and_redundant_contacts_are_solved` and `bench/fclib.py`.
pub const NEWTON_PROGRESS: f64 = 0.7;

/// The first attempt of Newton's method ends after this many steps in a row with no progress.
///
/// Fixed by: `problems::rough_and_redundant_contacts_are_solved` and `bench/fclib.py`.
pub const NEWTON_STALLED_STEPS: usize = 20;

/// What each earlier attempt adds to [`NEWTON_STALLED_STEPS`].
///
/// Fixed by: `problems::rough_and_redundant_contacts_are_solved` and `bench/fclib.py`.
pub const NEWTON_EXTRA_STEPS: usize = 5;

/// The most earlier attempts that count towards [`NEWTON_EXTRA_STEPS`].
///
/// Fixed by: no test; it bounds the length of an attempt.
pub const NEWTON_EXTRA_ATTEMPTS: usize = 20;

/// The initial `ε` of the attempts after the first, in turn, in units of the root mean square of `F`. The best iterate
/// may lie at a fold of the path, and a large `ε` moves away from it.
///
/// Fixed by: `problems::rough_and_redundant_contacts_are_solved` and `bench/fclib.py`.
pub const NEWTON_RESTART_SMOOTHING: [f64; 5] = [1e3, 10.0, 1e5, 1e2, 1e4];

/// The line search is not monotone: it compares the norm of `F` with the largest of this many last values.
///
/// Fixed by: `problems::rough_and_redundant_contacts_are_solved` and `bench/fclib.py`.
pub const NEWTON_LINE_SEARCH_MEMORY: usize = 5;

/// Armijo's constant: the fraction by which a full step must lower the norm of `F`.
///
/// Fixed by: no test; it is the usual value.
pub const NEWTON_SUFFICIENT_DECREASE: f64 = 1e-4;

/// If the line search takes less than this fraction of a step, `ε` and `σ` are raised.
///
/// Fixed by: `problems::rough_and_redundant_contacts_are_solved` and `bench/fclib.py`.
pub const NEWTON_SHORT_STEP: f64 = 0.2;

/// If a full step brings the norm of the regularised `F` below this fraction of its value, and yet makes no progress on
/// the true `F`, `σ` is lowered.
///
/// Fixed by: `methods::newton_carries_a_weight_a_million_times_that_of_its_support`.
pub const NEWTON_REGULARISED_DECREASE: f64 = 0.1;

/// The factor by which `σ` is lowered in the case that [`NEWTON_REGULARISED_DECREASE`] describes.
///
/// Fixed by: `methods::newton_carries_a_weight_a_million_times_that_of_its_support`.
pub const NEWTON_REGULARISATION_FALL: f64 = 0.1;

/// The factor by which a step shorter than [`NEWTON_SHORT_STEP`] raises `σ` again, up to the value that the strategy
/// gives.
///
/// Fixed by: no test; it undoes one [`NEWTON_REGULARISATION_FALL`].
pub const NEWTON_REGULARISATION_RISE: f64 = 10.0;

/// The parameters of one attempt of Newton's method.
#[derive(Clone, Copy, Debug)]
pub struct NewtonStrategy {
    /// The factor in `σ = regularisation × (ε / s)^power`, where `s` is the size of `F` at zero impulses.
    pub regularisation: f64,
    /// The exponent in the formula for `σ`.
    pub power: f64,
    /// The line search stops halving a step at this fraction of it, or below.
    pub shortest_step: f64,
    /// The factor by which a step shorter than [`NEWTON_SHORT_STEP`] raises `ε`.
    pub smoothing_growth: f64,
}

/// The strategies that the attempts of Newton's method use in turn. No single one gets past every fold of the path.
///
/// Fixed by: `problems::rough_and_redundant_contacts_are_solved` and `bench/fclib.py`.
pub const NEWTON_STRATEGIES: [NewtonStrategy; 4] = [
    NewtonStrategy { regularisation: 1.0, power: 1.0, shortest_step: 0.1, smoothing_growth: 2.0 },
    NewtonStrategy { regularisation: 1.0, power: 0.5, shortest_step: 1.0, smoothing_growth: 1.0 },
    NewtonStrategy { regularisation: 10.0, power: 1.0, shortest_step: 0.1, smoothing_growth: 2.0 },
    NewtonStrategy { regularisation: 1.0, power: 0.7, shortest_step: 0.5, smoothing_growth: 1.0 },
];

/// A fixed-point iteration gives up after at least this many rounds with no progress.
///
/// Fixed by: no test; it bounds the time spent where the iteration does not contract.
pub const FIXED_POINT_STALLED_ROUNDS: usize = 100;

/// The tolerance of a convex subproblem of a fixed-point iteration, as a fraction of the outer residual.
///
/// Fixed by: `problems::with_little_friction_the_velocity_is_unique`.
pub const CONVEX_ACCURACY: f64 = 1e-4;

/// [`CONVEX_ACCURACY`] where gradient descent solves the subproblems.
///
/// Fixed by: `problems::with_little_friction_the_velocity_is_unique`.
pub const CONVEX_ACCURACY_APGD: f64 = 0.1;

/// [`CONVEX_ACCURACY`] for the method that makes a single round, which no later round corrects.
///
/// Fixed by: no test; it is near the accuracy that Newton's method can reach.
pub const CONVEX_ACCURACY_SINGLE_ROUND: f64 = 1e-10;

/// The least tolerance of a convex subproblem, as a fraction of the residual of zero impulses.
///
/// Fixed by: no test; it is some tens of rounding errors.
pub const CONVEX_LEAST_TOLERANCE: f64 = 1e-14;

/// The most iterations on one convex subproblem.
///
/// Fixed by: no test; such a subproblem need not have a solution.
pub const CONVEX_MAX_ITERATIONS: usize = 20_000;

/// A path of Lemke's or Dantzig's method ends after this many pivots, plus [`PIVOTS_PER_VARIABLE`] for each variable.
///
/// Fixed by: no test; it ends a path that cycles.
pub const PIVOTS_BASE: usize = 1000;

/// The pivots that a path is allowed for each variable, on top of [`PIVOTS_BASE`].
///
/// Fixed by: no test; it ends a path that cycles.
pub const PIVOTS_PER_VARIABLE: usize = 20;

/// The arithmetic that Lemke's paths from other bases may take between them. Each counts as about the cube of the
/// number of variables.
///
/// Fixed by: `problems::an_lcp_is_solved_whenever_any_basis_solves_it`.
pub const LEMKE_RESTART_WORK: usize = 200_000_000;

/// The most paths of Lemke's method from other bases.
///
/// Fixed by: `problems::an_lcp_is_solved_whenever_any_basis_solves_it`.
pub const LEMKE_MAX_RESTARTS: usize = 4096;

/// The difference below which two values are tied in the ratio test, for successive paths in turn. Degenerate piles
/// need the larger value, to be above their rounding errors. Very unequal masses need the smaller.
///
/// Fixed by: `problems::lemke_does_not_cycle`.
pub const LEMKE_TIES: [f64; 3] = [1e-10, 1e-10, 1e-13];

/// The ratio test ignores an entry of the pivot column below this many ties, relative to the column's largest entry.
///
/// Fixed by: `problems::lemke_does_not_cycle`.
pub const LEMKE_NEGLIGIBLE_TIES: f64 = 100.0;

/// Among tied rows, the ratio test ignores a pivot below this fraction of the largest.
///
/// Fixed by: `problems::lemke_does_not_cycle`.
pub const LEMKE_LEAST_TIED_PIVOT: f64 = 1e-6;

/// The least pivot with which a variable enters the starting basis. An equality with no larger one is redundant.
///
/// Fixed by: no test; it is well above the rounding errors of a unit diagonal.
pub const LEMKE_LEAST_EXCHANGE_PIVOT: f64 = 1e-9;

/// The covering vector's entries in the rows of friction, where the others are about one. It brings friction into the
/// path late, which on piles of discs saves up to half of the pivots.
///
/// Fixed by: no test; it changes the number of pivots.
pub const LEMKE_FRICTION_COVERING: f64 = 30.0;

/// The residual at which the LCP of a problem with round cones counts as solved, as a fraction of the worst initial
/// violation.
///
/// Fixed by: no test; it only ends the restarts.
pub const LEMKE_SOLVED: f64 = 1e-9;

/// Dantzig's method treats a pivot below this as zero, and likewise a rate of change relative to that of the driven
/// force.
///
/// Fixed by: `problems::dantzig_takes_about_three_eliminations` and `instants`.
pub const DANTZIG_NEGLIGIBLE: f64 = 1e-10;

/// Dantzig's method treats an acceleration as zero below this fraction of the worst initial violation.
///
/// Fixed by: `problems::dantzig_takes_about_three_eliminations` and `instants`.
pub const DANTZIG_TOLERANCE: f64 = 1e-12;

/// The most numbers in a sparse factor, which then takes 800 MB.
///
/// Fixed by: no test; it is a limit on memory.
pub const MAX_FACTOR_NUMBERS: usize = 100_000_000;
