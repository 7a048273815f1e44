//! The contact search and the contact laws.

/// The gap beyond a pair's travel in a substep up to which it still gets a speculative contact, in sizes of the pair.
/// It covers the motion that the solve itself adds.
///
/// Fixed by: the benchmark `pile`.
pub const MARGIN: f64 = 0.05;

/// The gap up to which cohesion acts if the contact law gives no range, in sizes of the pair.
///
/// Fixed by: `laws`.
pub const COHESION_RANGE: f64 = 0.01;

/// The slip speed below which a contact has static friction, in units of `|g| h`. A solve leaves about this much slip
/// at a contact that sticks.
///
/// Fixed by: `laws`.
pub const STICKING_SPEED: f64 = 0.01;

/// The relative speed below which a pair is at rest whatever the gravity, in sizes of the pair per step.
///
/// Fixed by: `laws` and `impacts`.
pub const RESTING_SPEED: f64 = 1e-6;

/// The most that this speed may be among few bodies, in m/s for each root of a metre of the pair's size. It is the
/// speed of a fall through two billionths of that size.
///
/// Fixed by: `accuracy::a_slow_ball_bounces_however_short_the_step_is`.
pub const MAX_RESTING_SPEED: f64 = 2e-4;

/// The most slip that the error of a step leaves at a contact that sticks, in units of `|g|` times that step.
///
/// Fixed by: `friction_jumps`.
pub const RESIDUAL_SLIP: f64 = 0.1;

/// A pair does not bounce if it approaches no faster than the applied forces make it in this many substeps. Without
/// this limit a pile with restitution would never come to rest.
///
/// Fixed by: `impacts`.
pub const RESTING_SUBSTEPS: f64 = 2.0;

/// A contact under load does not bounce if its approach is below this fraction of the velocity that its own impulse
/// gives, and below what gravity adds in [`RESTING_SUBSTEPS`]. Such an approach is what a solve has left undone. An
/// impact between free bodies has a fraction of one or more.
///
/// Fixed by: `impacts` and the case `slow-wagons`.
pub const RESTING_IMPULSE: f64 = 0.25;

/// In a 2D problem, the least length of the part of a unit normal that lies in the plane. A contact with less faces
/// out of the plane, and is switched off.
///
/// Fixed by: `shapes::in_two_dimensions_everything_stays_in_its_plane`.
pub const MIN_IN_PLANE_NORMAL: f64 = 0.01;

/// The gap that switches off such a contact, in radii of its first body. No body moves this far in a substep.
///
/// Fixed by: no test; any large number serves.
pub const UNREACHABLE_GAP: f64 = 1e6;

/// The least period along an axis, in radii, at which a sphere can meet only the nearest image of another. A sphere
/// in a shorter cell takes the path for general shapes, which tests two images.
///
/// Fixed by: `periodic`.
pub const MIN_SPHERE_PERIOD: f64 = 4.4;

/// The widest gap between faces that is snapped to zero, in units of `max_overlap` times the size of the pair. Such a
/// gap comes from what a solve leaves undone, and a wall of bricks that falls back through every one never stops
/// rocking. Among very few bodies, only a gap of the size of rounding is snapped.
///
/// Fixed by: the benchmark `wall`.
pub const SNAPPED_GAP: f64 = 0.1;

/// The most by which the gap of an open point is corrected for the errors of the closed ones, in units of the largest
/// of those. It is what the fourth corner of a parallelogram may need.
///
/// Fixed by: no test; it only bounds the extrapolation from points that lie close together.
pub const MAX_GAP_CORRECTION: f64 = 3.0;

/// A face slips if a point of it does so faster than this fraction of the velocity that the face's load gives. It is
/// what a solve may leave at the default tolerance.
///
/// Fixed by: `friction::a_box_that_slides_and_spins_loads_its_corners_as_stiff_springs`.
pub const MIN_FACE_SLIP: f64 = 0.05;

/// A point of such a face may bear load if it parts no faster than this fraction of that velocity.
///
/// Fixed by: the same test.
pub const CLOSED_SPEED: f64 = 0.01;

/// A solve is repeated if a point's share of the load of such a face was off by more than this.
///
/// Fixed by: the random scenes of the validation.
pub const SHARING_TOLERANCE: f64 = 0.003;

/// The most times that it is repeated.
///
/// Fixed by: the random scenes of the validation.
pub const MAX_SHARING_ROUNDS: usize = 6;

/// A body passes an impact on to those that it touches only if it remembers fewer impacts than this. A ball in a row
/// has two.
///
/// Fixed by: `accuracy::a_heavy_block_bounces_off_a_light_one_that_lies_on_the_floor`.
pub const MAX_PASSED_IMPACTS: u8 = 8;

/// The approach that is allowed to an open contact in the closing half of a trapezoidal substep, in sizes of the pair
/// per substep. It switches the contact off.
///
/// Fixed by: no test; any large number serves.
pub const OPEN_APPROACH: f64 = 1e3;

/// The speed that is added to the bias of an open contact in the solve for restitution, in mean sizes per substep. It
/// switches the contact off.
///
/// Fixed by: no test; any large number serves.
pub const OPEN_SEPARATION: f64 = 1e4;

/// The most bodies in an island that is not part of the bulk. A solve of this many costs a few hundred microseconds, so
/// such an island can be treated by itself.
///
/// Fixed by: `islands`.
pub const MAX_SMALL_ISLAND: usize = 100;

/// The largest radius of a wall in a scene that is resident on a GPU, in mean sizes. A GPU holds a wall's surface in
/// single precision, to 1e-7 of the wall's radius, which must stay well below the allowed overlap.
///
/// Fixed by: no test; the error is then half of the default `max_overlap`.
pub const MAX_RESIDENT_WALL: f64 = 1e4;

/// A contact at rest passes an impact on only if its load is over this many times the weight of its bodies along its
/// normal. They fall freely while it does, which would keep a pile rattling with weaker impacts.
///
/// Fixed by: `accuracy::a_small_pile_with_restitution_comes_to_rest`.
pub const PASSING_WEIGHTS: f64 = 100.0;

/// The substeps without an impact in which a body forgets one.
///
/// Fixed by: `accuracy::a_small_pile_with_restitution_comes_to_rest`.
pub const IMPACT_MEMORY: u8 = 8;

/// A contact also sticks if its slip is below this fraction of the pair's size times its relative angular velocity. The
/// errors of the geometry leave that much, as at the corners of a block that tips on to a face.
///
/// Fixed by: the random scenes of the validation.
pub const STICKING_CREEP: f64 = 0.005;

/// A contact is at its static limit if its friction is over this fraction of that.
///
/// Fixed by: `accuracy::a_block_breaks_away_when_a_rising_force_reaches_its_static_friction`.
pub const SATURATION: f64 = 0.9999;

/// How far the bodies of a slow pair may move against each other, in units of `accuracy` times the size of the pair.
/// The error of its gap is of the second order in that distance.
///
/// Fixed by: the benchmark `work`, by its mean heights and overlaps.
pub const SLOW_MOVE: f64 = 30.0;

/// The most that this distance may be, in sizes of the pair.
///
/// Fixed by: no test; it must stay well within `MARGIN`.
pub const MAX_SLOW_MOVE: f64 = 0.02;

/// How much further than it must a slow pair looks for the points that it will keep, in its alert distances.
///
/// Fixed by: the benchmark `work`, with its hulls.
pub const KEPT_HEADROOM: f64 = 0.25;

/// The most searches for which a manifold is kept. So the geometry of bodies that have come to rest is exact.
///
/// Fixed by: the benchmark `work`.
pub const MAX_KEPT_SEARCHES: u8 = 32;

/// The greatest gap that a measurement of overlap tells from a wider one, in sizes of the pair.
///
/// Fixed by: the benchmark `work`, with its clumps.
pub const MAX_KNOWN_GAP: f64 = 0.5;

/// The greatest reading of an odometer, in mean sizes. Beyond it, rounding could hide a move.
///
/// Fixed by: no test; rounding is then a hundred-millionth of a size.
pub const MAX_ODOMETER: f64 = 1e8;

/// The least sum of two curved surfaces' radii of curvature at which a point may be kept, in sizes of the pair. Between
/// sharper ones the normal turns too fast.
///
/// Fixed by: no test; a move of [`MAX_SLOW_MOVE`] then turns it by at most 0.1 rad.
pub const MIN_KEPT_RADIUS: f64 = 0.2;

/// The drag coefficient of a sphere at high Reynolds numbers, in Newton's regime.
///
/// Fixed by: no test; it is the measured value.
pub const DRAG_COEFFICIENT: f64 = 0.44;

/// The rounds that find the speed at which the quadratic drag is taken.
///
/// Fixed by: no test; each gains an order in the step.
pub const DRAG_ROUNDS: usize = 6;
