//! The GPU: how work is dispatched, the grid of its broad phase, and the allowances for rounding in `f32`.
//!
//! The kernels have been timed only on a software adapter, so no benchmark has fixed the numbers that change only the
//! speed. Tests with the prefix `gpu/` are those of `cairnsim` that compare the GPU with the CPU, and `resident` and
//! `session` are the unit tests of `cairnsim-gpu`. An *iteration* is one pass through any loop of a kernel.

// Dispatches and transfers.

/// The most workgroups in one row of a dispatch, and in the whole of a dispatch whose threads stride over their items.
/// It is about as many as the largest GPU runs at once. It fixes the order of sums, and so the bits.
///
/// Fixed by: `session::work_and_transfers_are_split_and_an_array_that_grows_keeps_its_items`.
pub const GROUPS_PER_ROW: usize = 2048;

/// The most bytes in one transfer between the host and the device. It bounds the memory for staging.
///
/// Fixed by: `session::work_and_transfers_are_split_and_an_array_that_grows_keeps_its_items`.
pub const MAX_TRANSFER_BYTES: u64 = 1 << 25;

/// The number of commands that are submitted together, so that the device works while the host records the next.
///
/// Fixed by: no test; it changes only the speed.
pub const COMMANDS_PER_SUBMISSION: usize = 128;

/// A buffer that must grow gets spare room for the number of items asked for, divided by this.
///
/// Fixed by: no test; it trades memory against the number of reallocations.
pub const SPARE_ITEMS_DIVISOR: usize = 8;

/// The numbers that each thread of a prefix sum takes, until one row of workgroups is full.
///
/// Fixed by: `session::a_scan_gives_the_sums_of_a_loop_at_any_length`.
pub const SCAN_SEGMENT: usize = 16;

/// The most iterations that the host knowingly asks of one thread in one dispatch. It is also the most colours.
///
/// Fixed by: no test; the software adapter lavapipe silently cuts a thread's loops short after 65,535 iterations.
pub const MAX_DISPATCH_ITERATIONS: usize = 20_000;

/// The loop iterations that a thread is assumed to make for each colour, when one workgroup takes several colours.
///
/// Fixed by: no test; it is an estimate, which keeps a dispatch within [`MAX_DISPATCH_ITERATIONS`].
pub const ITERATIONS_PER_COLOUR: usize = 4;

/// The further iterations that a thread is assumed to make in each sweep, when one workgroup makes whole sweeps.
///
/// Fixed by: no test; it is an estimate, which keeps a dispatch within [`MAX_DISPATCH_ITERATIONS`].
pub const ITERATIONS_PER_SWEEP: usize = 100;

/// The most iterations of one thread's search for neighbours, after which the scene counts as too crowded.
///
/// Fixed by: no test; a thread that ran far longer could make the driver's watchdog reset the device.
pub const MAX_THREAD_ITERATIONS: u32 = 200_000;

// Sweeps and colouring.

/// The most bodies, and the most contacts, of a problem whose whole sweeps are made by a single workgroup.
///
/// Fixed by: no test; it is 16 contacts for each thread, and saves a small problem a dispatch for each colour.
pub const MAX_SINGLE_GROUP_PROBLEM: usize = 2048;

/// The most contacts of a colour that is not worth a dispatch of its own. One workgroup takes all such last colours.
///
/// Fixed by: no test; it is two contacts for each thread of a workgroup.
pub const MAX_THIN_COLOUR: u32 = 256;

/// The fewest sweeps that are queued between two read-backs of a solve's progress.
///
/// Fixed by: no test; it changes only the number of read-backs.
pub const MIN_QUEUED_SWEEPS: usize = 4;

/// The rounds of colouring that are queued beyond the estimate of how many are needed.
///
/// Fixed by: no test; it changes only the number of read-backs.
pub const SPARE_COLOURING_ROUNDS: u32 = 2;

/// The fewest contacts that one thread takes in the sort by colour.
///
/// Fixed by: no test; it changes only the speed.
pub const COLOUR_SORT_BATCH: usize = 32;

// Articulations.

/// The most bodies of an articulation that gets a response matrix, whose size grows as their square. A workgroup needs
/// two threads for each body.
///
/// Fixed by: no test; it bounds the host's work on the matrix.
pub const MAX_RESPONSE_BODIES: usize = 32;

/// The most bodies in all articulations together, for them to get response matrices.
///
/// Fixed by: no test; one workgroup may have to update them all, within [`MAX_DISPATCH_ITERATIONS`].
pub const MAX_TOTAL_RESPONSE_BODIES: usize = 4096;

/// The number of sweeps with response matrices after which the host first checks for rows that have reached or left a
/// bound. Each later check comes when the number of sweeps has doubled.
///
/// Fixed by: `gpu/solves::joints_are_solved_alike_on_the_device_as_their_motor_stalls`.
pub const FIRST_RESPONSE_SWEEPS: usize = 8;

// The resident spheres' units and grid.

/// The factor by which the unit of length may differ from the best one before it is replaced, which drops the warm
/// start.
///
/// Fixed by: no test; a factor of four costs the fixed-point positions two bits.
pub const LENGTH_UNIT_DRIFT: f64 = 4.0;

/// The factor by which the unit of mass may differ from the best one before it is replaced.
///
/// Fixed by: no test; masses are floats, so their unit only has to keep them in range.
pub const MASS_UNIT_DRIFT: f64 = 1e3;

/// The number of substeps between two sorts of the spheres by cell, which keep neighbours near each other in memory.
///
/// Fixed by: no test; a sort costs about one filling of the grid, and spheres seldom cross many cells in so few.
pub const SORT_INTERVAL: u32 = 16;

/// The radius of the largest spheres that the finest cells are made for, in mean radii. Larger spheres go to coarser
/// levels.
///
/// Fixed by: no test; it keeps a narrow distribution of sizes within one level.
pub const GRID_FINEST_RADIUS: f64 = 1.3;

/// The width of the finest cells, in diameters of the largest spheres that they are made for.
///
/// Fixed by: no test; the excess leaves room for the speculative margins.
pub const GRID_CELL_WIDTH: f64 = 1.2;

/// The most cells at the finest level, for each sphere. The grid wraps round, so a smaller one costs only time.
///
/// Fixed by: no test; it bounds the memory of a sparse scene.
pub const GRID_CELLS_PER_SPHERE: f64 = 4.0;

/// The factor by which the longest side of a grid with too many cells is shortened, again and again until it fits.
///
/// Fixed by: no test; it leaves the grid within about a tenth of its limit.
pub const GRID_SHRINK: f64 = 0.9;

/// How far the spheres' centre of mass may move from the grid's origin before the grid is fitted anew, in cells.
///
/// Fixed by: no test; a new grid needs the walls to be uploaded again.
pub const GRID_ORIGIN_DRIFT: f64 = 16.0;

/// The grid is also fitted anew when its number of cells along an axis falls to this fraction of the best number.
///
/// Fixed by: no test; a new grid needs the walls to be uploaded again.
pub const GRID_MIN_RATIO: f64 = 0.8;

/// The grid is also fitted anew when its number of cells along an axis rises to this multiple of the best number.
///
/// Fixed by: no test; a new grid needs the walls to be uploaded again.
pub const GRID_MAX_RATIO: f64 = 1.5;

/// The most spheres in one cell, beyond which the scene counts as too crowded. So many must lie on top of one
/// another, or move far too fast for the step.
///
/// Fixed by: `api::thousands_of_bodies_at_one_point_are_refused`, run on the GPU.
pub const MAX_CELL_MEMBERS: u32 = 4096;

// Arithmetic in `f32`.

/// The sum of the absolute components of a sphere's velocity and angular velocity from which its state counts as not
/// finite, in the device's units of length per second and in rad/s.
///
/// Fixed by: no test; its square is still well within the range of `f32`.
pub const MAX_SPEED: f64 = 1e15;

/// The largest rotation in one substep whose tangent is taken from a continued fraction, in rad.
///
/// Fixed by: `gpu/spheres::spheres_fly_and_turn_alike_far_from_the_origin`.
pub const MAX_SERIES_ANGLE: f64 = 2.0;

/// The allowance for rounding on bounding boxes and bounding spheres, as a fraction of their coordinates.
///
/// Fixed by: `resident::the_pairs_are_those_of_brute_force_and_no_two_of_a_colour_share_a_sphere`.
pub const BOUNDS_ROUNDING: f64 = 1e-6;

/// The rounding error of a sphere's centre in a wall's frame, as a fraction of its largest offset from that wall's
/// position.
///
/// Fixed by: no test; it is two and a half times the precision of `f32`.
pub const WALL_ROUNDING: f64 = 3e-7;

/// The gap at which conservative advancement takes a sphere to touch a wall, in radii.
///
/// Fixed by: `gpu/spheres::every_kind_of_wall_overlaps_parts_and_stops_a_sphere_alike`.
pub const TOUCH_TOLERANCE: f64 = 1e-5;

/// When the piece of a wall that a sphere touches first is chosen, edges and corners rank behind faces. Their distance
/// is raised by [`TOUCH_TOLERANCE`] plus this many times the error of [`WALL_ROUNDING`]. Otherwise rounding could put
/// the edge of the next triangle before the face that the sphere rests on.
///
/// Fixed by: `gpu/spheres::a_moving_mesh_and_a_conveyor_carry_spheres_alike`.
pub const EDGE_PENALTY_ROUNDINGS: f64 = 2.0;

/// A piece of a wall still counts as behind a contact plane if it protrudes by a further this many times the error of
/// [`WALL_ROUNDING`].
///
/// Fixed by: `gpu/spheres::a_moving_mesh_and_a_conveyor_carry_spheres_alike`.
pub const BEHIND_PLANE_ROUNDINGS: f64 = 4.0;

/// Newton's method for the nearest point of an ellipsoid with semi-axes `r` starts at `t = max(r |p| − c r²)`, and this
/// is `c`. It is just below one, so that no denominator `t + r²` is zero for a point at the centre.
///
/// Fixed by: `gpu/spheres::every_kind_of_wall_overlaps_parts_and_stops_a_sphere_alike`.
pub const ELLIPSOID_START: f64 = 0.9999;

/// The number of iterations of Newton's method for the nearest point of an ellipsoid.
///
/// Fixed by: `gpu/spheres::every_kind_of_wall_overlaps_parts_and_stops_a_sphere_alike`.
pub const ELLIPSOID_ITERATIONS: u32 = 24;

/// The number of iterations of the ternary search for the point of a sphere's path that is deepest in an outlet. They
/// narrow the interval to 1e-7 of the path.
///
/// Fixed by: `gpu/spheres::outlets_take_the_same_spheres_and_the_same_get_lost`.
pub const OUTLET_ITERATIONS: u32 = 40;

/// A contact's force is not reported if it is below this fraction of the net contact force on its sphere. Spheres that
/// only just touch press on each other by that much through rounding.
///
/// Fixed by: no test; it is about a hundred rounding errors of `f32`.
pub const FORCE_NOISE: f64 = 1e-5;
