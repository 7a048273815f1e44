//! The direct solver for articulations, and the contacts that are condensed on to them.
//!
//! `W = J M⁻¹ Jᵀ` is the Delassus operator. A row's *diagonal* is its diagonal entry of `W`, or the sum of its bodies'
//! inverse masses if that is larger.

/// A row is redundant, and is left out of the factor, if its pivot is no more than this fraction of its diagonal.
///
/// Fixed by: `linkages::bricards_loop_moves_although_it_has_too_many_joints_and_keeps_its_energy`.
pub const REDUNDANT_PIVOT: f64 = 1e-12;

/// The compliance that the factor adds to a row with a bound, as a fraction of the row's diagonal. Where two such rows
/// contradict each other, both impulses then grow until one reaches its bound.
///
/// Fixed by: no test; it must lie well above `REDUNDANT_PIVOT`, so that neither row is dropped as redundant.
pub const BOUNDED_ROW_COMPLIANCE: f64 = 1e-9;

/// A row starts a solve held at a bound if its impulse differs from that bound by at most this fraction of the impulse.
///
/// Fixed by: no test; it only chooses where block pivoting starts.
pub const AT_BOUND: f64 = 1e-6;

/// A held row is freed if its velocity would take its impulse off the bound, and exceeds this fraction of
/// `abs(J Δv) + abs(bias)`.
///
/// Fixed by: no test; it keeps rounding errors from freeing a row.
pub const RELEASE_VELOCITY: f64 = 1e-9;

/// That velocity must also exceed this fraction of the changes of velocity of the row's bodies or, if that is less, of
/// its impulse times its diagonal. Friction that a steady load keeps just at its limit would otherwise be freed and
/// held again by the rounding of the warm start, in every solve.
///
/// Fixed by: the benchmark of the standing A1, and `friction_on_a_light_link_stops_a_heavy_body`.
pub const RELEASE_ROUNDING: f64 = 1e-6;

/// The most rounds of block pivoting in one sweep. The next sweep goes on from where they ended.
///
/// Fixed by: no test; each round is a factorisation, and this bounds the time of a sweep.
pub const MAX_PIVOTS: usize = 30;

/// After this many rounds of block pivoting with no fewer violating rows, a round changes only one row (Murty's rule).
///
/// Fixed by: no test; block pivoting alone can cycle.
pub const STALLED_BLOCK_PIVOTS: usize = 3;

/// A body with more than twice this many nodes, which are groups of up to eight directions, is split into welded
/// sub-bodies with this many each. That keeps the factor sparse.
///
/// Fixed by: `linkages::a_frame_with_two_hundred_hinged_flaps_carries_them_all`.
pub const NODES_PER_SUB_BODY: usize = 8;

/// The most contacts that are condensed on to one articulation. Their work grows as the square of their number.
///
/// Fixed by: the benchmarks of the six-legged robot and of the A1.
pub const MAX_CONDENSED_CONTACTS: usize = 24;

/// The most iterations over an articulation's condensed contacts in the first sweep of a solve, or in any sweep if the
/// problem has no other contacts.
///
/// Fixed by: the benchmarks of the six-legged robot and of the A1.
pub const FIRST_CONTACT_ITERATIONS: usize = 100;

/// The most iterations over an articulation's condensed contacts in any other sweep.
///
/// Fixed by: no test; the next sweep of the other contacts disturbs the result in any case.
pub const LATER_CONTACT_ITERATIONS: usize = 8;

/// The iteration over condensed contacts stops when its update is below this fraction of the normal impulses, both in
/// the norm of `W`.
///
/// Fixed by: the benchmarks of the six-legged robot and of the A1.
pub const CONTACT_TOLERANCE: f64 = 1e-6;

/// The joints lock a condensed contact if they reduce its `nᵀ W n` to this fraction of what it would be without them.
/// The articulation then leaves its impulse alone.
///
/// Fixed by: no test; it guards a division by rounding error.
pub const LOCKED_CONTACT: f64 = 1e-10;

/// The least tangential eigenvalue of a condensed contact's block of `W` that its step length uses, as a fraction of
/// `nᵀ W n`.
///
/// Fixed by: no test; it bounds the step where the joints allow no slip.
pub const MIN_TANGENT_DELASSUS: f64 = 1e-3;
