//! The estimate of a substep's error in time, and the tolerance that it is held to.

/// The shortest length that a body's error is measured against, in radii of its bounding sphere. A motion that is
/// smaller still cannot be told from the errors of the geometry and of the joints.
///
/// Fixed by: `accuracy::a_ball_bounces_to_rest_in_the_time_of_its_geometric_series`.
pub const MIN_LENGTH: f64 = 0.01;

/// The number of separate moving bodies, beyond two, at which an island's tolerance has doubled. It grows with the cube of their
/// number, because their motion is then chaotic and only its means can be right. With the default `accuracy`, it
/// reaches 2.4 sizes in the bulk.
///
/// Fixed by: the benchmark `pile`, and the validation of packings against a quarter of the step.
pub const CHAOTIC_BODIES: f64 = 5.0;

/// A change of acceleration is taken for that of a force, and not for an impulse, if it is at most this many times the
/// acceleration from the prescribed forces. A body that lands goes from falling to rest, which is a change of once that.
///
/// Fixed by: `accuracy::a_block_slides_to_rest_and_then_reports_no_velocity`.
pub const FORCE_CHANGE: f64 = 2.0;

/// A change of acceleration is also taken for that of a force if nothing collided, and it changes the velocity in one
/// substep by at most this fraction of the island's speed.
///
/// Fixed by: the case `spring`, whose acceleration passes through zero.
pub const SMOOTH_CHANGE: f64 = 0.03;

/// An island's motion is smooth if nothing collided, and either its acceleration or the change of that differs from
/// the last by at most this fraction of itself.
///
/// Fixed by: the cases `chain` and `orbit`.
pub const SMOOTH_FRACTION: f64 = 0.5;

/// The longest last substep that the kick of a smooth motion is corrected for, in units of the present one. After a
/// longer one, the change of acceleration says little of its first half.
///
/// Fixed by: the case `chain`.
pub const MAX_SHORTENING: f64 = 4.0;

/// The shortest length on which the arrangement of cohesive grains is decided, in their sizes.
///
/// Fixed by: the case `powder-deposit`.
pub const MIN_GRAIN_LENGTH: f64 = 0.03;

/// Any other change of acceleration is taken for that of a force once it has recurred in this many substeps in a row,
/// or repeats that of a smooth motion. An impact on a joint's limit takes two substeps, and so can recur once.
///
/// Fixed by: `joint_types::a_falling_arm_stops_at_either_limit_which_then_bears_its_moment`.
pub const RECURRENCES: u32 = 2;

/// A change of acceleration has recurred if it is within this fraction of the last one.
///
/// Fixed by: the case `quadratic-drag`, whose acceleration falls fast from the start.
pub const RECURRENCE_TOLERANCE: f64 = 0.25;

/// The factor by which doubling a substep raises the error of a small island, which is of third order.
///
/// Fixed by: `orders`.
pub const SMALL_ISLAND_GROWTH: f64 = 8.0;

/// The same factor for the bulk. Its error is mostly that of impacts, which is of first order.
///
/// Fixed by: the benchmark `pile`.
pub const BULK_GROWTH: f64 = 2.5;

/// A substep is doubled if its error would then still be below this fraction of the tolerance.
///
/// Fixed by: the case `orbit`.
pub const SAFETY: f64 = 0.8;

/// How far the bodies of an island may go while it takes substeps of its own, in units of its highest speed times the
/// time. An elastic impact can give a light body twice the speed of a heavy one.
///
/// Fixed by: `accuracy::a_blow_passes_along_a_row_that_it_crosses_within_one_step`.
pub const REACH: f64 = 2.0;

/// The curvature term is left out where a contact turns by more than this in a substep, in radians. It is the first
/// term of a series in that angle.
///
/// Fixed by: the benchmark `pile`.
pub const MAX_CONTACT_TURN: f64 = 1.0;

/// The direction of sliding friction is corrected only where half a substep changes the slip by less than this fraction
/// of itself. The correction is explicit, and would be unstable at a contact that is about to stick.
///
/// Fixed by: `orders::a_block_that_slides_across_a_slope_converges_at_second_order`.
pub const MAX_SLIP_CHANGE: f64 = 0.25;

/// The radius of curvature that stands for a flat surface, in sizes of the pair. Its inverse stands for a sharp edge.
///
/// Fixed by: no test; any large number serves.
pub const FLAT_RADIUS: f64 = 1e5;

/// A contact point lies on a face of a box, a hull or a cylinder if it is within this distance of it, in sizes of the
/// shape.
///
/// Fixed by: the case `rocking-block`.
pub const ON_FACE: f64 = 1e-3;

/// The tilt below which a cylinder stands on its end, and does not roll on its rim, in radians.
///
/// Fixed by: the random scenes of the validation, in which a cylinder lands nearly flat on its end.
pub const MIN_RIM_TILT: f64 = 0.001;

/// The length that the yielding of a bond in an unresolved impact is measured against, in units of the distance that
/// breaks it. With the default `accuracy`, the yielding that goes unseen is then at most half of that distance.
///
/// Fixed by: `bonds::a_joint_passes_on_no_more_of_a_blow_than_its_strength`.
pub const BOND_LENGTH: f64 = 1500.0;

/// The factor on the acceleration from cohesion or from a yielding bond, where it sets the length of a motion. Such a
/// force begins and ends abruptly, which costs an order.
///
/// Fixed by: the case `cohesive-impacts`.
pub const SHORT_RANGE_WEIGHT: f64 = 10.0;

/// The phase of a spring's vibration in one substep at which it is half way to being damped out, in radians. The error
/// control allows so long a substep only if the amplitude is within the tolerance.
///
/// Fixed by: `springs` and `motors`, at their highest stiffnesses.
pub const RESOLVED_PHASE: f64 = 0.5;

/// The relative error that a solve in single precision leaves in an acceleration.
///
/// Fixed by: `invariants`.
pub const SOLVE_ROUNDING: f64 = 1e-6;

/// The most substeps of one step that may miss the tolerance at the default limit of subdivision. Such an error does
/// not fall with the substep, so the rest of that step gives up on it.
///
/// Fixed by: no test; it only bounds the time that a step can take.
pub const MAX_MISSES: u32 = 64;

/// The distance within which other bodies make a crowd around one, in its bounding radii. A grain that flies beside a
/// bed, or in a cloud down to a solid fraction of 0.004, is then judged as a part of the bulk.
///
/// Fixed by: the benchmark `shaker`, and the case `tumbling-rocks`.
pub const CROWD_RADIUS: f64 = 30.0;

/// The factor on the error of a body's first substep, if it meets a force that it did not expect. That leaves an error in
/// its velocity, which lasts.
///
/// Fixed by: `energy::drag_takes_all_the_energy_of_a_ball_that_it_stops`.
pub const START_WEIGHT: f64 = 100.0;

/// The relative change of a velocity in one substep that is only rounding.
///
/// Fixed by: `tables::a_final_state_reads_back_exactly`.
pub const VELOCITY_ROUNDING: f64 = 64.0 * f64::EPSILON;

/// A doubling of the substep that a smooth motion takes back within this many substeps is put down to a vibration.
///
/// Fixed by: `springs::a_spring_with_no_damper_keeps_its_amplitude_through_a_hundred_swings`.
pub const MAX_REVERSAL_SUBSTEPS: u32 = 256;

/// [`RECURRENCES`] for the bulk. Its bodies are judged one by one, and the impacts of one often recur by chance.
///
/// Fixed by: `piles::a_collapsing_cloud_keeps_its_momentum`.
pub const BULK_RECURRENCES: u32 = 6;

/// The turn of the normal to either side over which a superquadric's radii of curvature are averaged, in rad.
///
/// Fixed by: `shapes::blocky_superquadrics_gain_no_energy_as_they_tumble`.
pub const MEAN_CURVATURE_TILT: f64 = 0.03;

/// The most bodies in an island whose substeps cost so little that it is held to a share of the tolerance, and
/// solved almost exactly.
///
/// Fixed by: no test; a substep of this many takes a few tens of microseconds.
pub const MAX_CHEAP_ISLAND: usize = 8;

/// The share of the tolerance that such an island has in smooth motion. Every later impact amplifies its errors.
///
/// Fixed by: the random scenes of the validation.
pub const CHEAP_SMOOTH_SHARE: f64 = 0.1;

/// The share that it has in an impact, or where a force jumps. Those cost only a few substeps for each halving.
///
/// Fixed by: the random scenes of the validation.
pub const CHEAP_ABRUPT_SHARE: f64 = 0.03;

/// A substep is shortened if static friction would give way within this many of its length. It can then reach that
/// moment by single halvings.
///
/// Fixed by: `friction_jumps::a_block_slides_the_right_distance_just_after_it_breaks_away`.
pub const BREAKAWAY_SUBSTEPS: f64 = 3.0;

/// Within this many substeps of that moment, the motion does not count as smooth.
///
/// Fixed by: the same test; it must cover two halvings more than [`BREAKAWAY_SUBSTEPS`].
pub const NEAR_BREAKAWAY_SUBSTEPS: f64 = 12.0;

/// The factor on the error of a breakaway that is one substep late. That leaves an error in the velocity, which lasts.
///
/// Fixed by: the same test.
pub const BREAKAWAY_WEIGHT: f64 = 10.0;

/// A body begins at rest if its first acceleration is below this fraction of that from its contacts and joints.
///
/// Fixed by: `accuracy::a_small_impulse_at_the_start_is_not_taken_for_a_force`.
pub const MIN_FIRST_ACCELERATION: f64 = 1e-4;

/// The longest substep of a slow flow, in its stopping times.
/// Fixed by: the validation `janssen`.
pub const SLOW_FLOW_SUBSTEP: f64 = 0.5;

/// The least `g h²` that a slow flow asks for, in units of `accuracy` times the mean size. Shorter substeps no longer
/// change its loads, however slow it is.
/// Fixed by: the validation `janssen`.
pub const MIN_SLOW_FALL: f64 = 3.0;

/// The travel over which the stopping time of a flow is taken, in mean sizes.
/// Fixed by: the validation `janssen`.
pub const SLOW_FLOW_STRETCH: f64 = 0.2;

/// The least share of its speed that a steady flow keeps over twice that travel. A bed that comes to rest keeps about
/// half.
/// Fixed by: the benchmarks `pile` and `work`.
pub const MIN_STEADY_SPEED: f64 = 0.75;

/// A flow has ended if that travel takes this many times as long as it did the last time.
/// Fixed by: `slow_flows`.
pub const SLOW_FLOW_PATIENCE: f64 = 4.0;
