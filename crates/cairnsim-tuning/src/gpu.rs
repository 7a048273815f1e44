//! The GPU: how work is dispatched, the grid of its broad phase, and the allowances for rounding in `f32`.
//!
//! Tests with the prefix `gpu/` are those of `cairnsim` that compare the GPU with the CPU, and `resident` and `session`
//! are the unit tests of `cairnsim-gpu`. An *iteration* is one pass through any loop of a kernel.

// Dispatches and transfers.

/// The most workgroups in one row of a dispatch. It is the least limit that a graphics API may have.
///
/// Fixed by: `session::work_and_transfers_are_split_and_an_array_that_grows_keeps_its_items`.
pub const GROUPS_PER_ROW: usize = 65_535;

/// The most workgroups of a reduction, whose threads stride over their items. It is about as many as the largest GPU
/// runs at once. It fixes the order of sums, and so the bits.
///
/// Fixed by: `session::a_scan_gives_the_sums_of_a_loop_at_any_length`.
pub const MAX_STRIDED_GROUPS: usize = 1024;

/// The most bytes in one transfer between the host and the device. It bounds the memory for staging.
///
/// Fixed by: `session::work_and_transfers_are_split_and_an_array_that_grows_keeps_its_items`.
pub const MAX_TRANSFER_BYTES: u64 = 1 << 25;

/// The number of commands that are submitted together, so that the device works while the host records the next.
///
/// Fixed by: no test; it changes only the speed.
pub const COMMANDS_PER_SUBMISSION: usize = 48;

/// Commands are submitted sooner once they have this many threads in all, so that no submission is long enough for a
/// desktop's watchdog to reset the device.
///
/// Fixed by: no test; a thread of a sweep moves under a kilobyte, so this takes half a second at 20 GB/s.
pub const THREADS_PER_SUBMISSION: usize = 10_000_000;

/// The most sets of timestamp queries of one process. A world borrows one until it next reads from the device.
///
/// Fixed by: no test; Metal allows 32.
pub const MAX_QUERY_SETS: usize = 8;

/// A buffer that must grow gets spare room for the number of items asked for, divided by this.
///
/// Fixed by: no test; it trades memory against the number of reallocations.
pub const SPARE_ITEMS_DIVISOR: usize = 8;

/// The numbers that each thread of a prefix sum takes, until one row of workgroups is full.
///
/// Fixed by: `session::a_scan_gives_the_sums_of_a_loop_at_any_length`.
pub const SCAN_SEGMENT: usize = 16;

/// The most iterations of one thread's search for neighbours, after which the scene counts as too crowded.
///
/// Fixed by: no test; a thread that ran far longer could make the driver's watchdog reset the device.
pub const MAX_THREAD_ITERATIONS: u32 = 200_000;

/// The host queues one part in this many more sweeps than a solve has lately needed, and keeps as much spare room in the
/// lists. What it expects falls by one part in the square of this in each attempt.
///
/// Fixed by: `gpu/repeats::a_step_waits_for_the_device_twice_and_moves_a_few_kilobytes`.
pub const SPARE_DIVISOR: usize = 4;

/// The sweeps that are queued besides those, and the items that a list is read back with besides its last length.
///
/// Fixed by: no test; it changes only the number of read-backs.
pub const MIN_SPARE: usize = 8;

/// The number of attempts for which the host goes on expecting a phase that the device has once needed.
///
/// Fixed by: no test; it trades read-backs against dispatches that do nothing.
pub const PHASE_MEMORY: u32 = 8;

/// The most replicas of a bin, and the number of sums that the replicas of one measure may take in all.
///
/// Fixed by: no test; more replicas mean less contention for atomics, and more to clear.
pub const BIN_REPLICAS: [usize; 2] = [64, 16_384];

// Tiles.

/// The most contacts of a tile, in workgroups' worth. Larger tiles split fewer bodies, and smaller ones let more
/// workgroups run at once.
///
/// Fixed by: `bench/gpu.py`; on an H100, a million spheres are slower with 2 and with 6.
pub const TILE_BATCHES: usize = 3;

/// The most copies of bodies in a tile. A workgroup keeps their velocities in its own memory during a sweep.
///
/// Fixed by: `resident::the_pairs_are_those_of_brute_force_and_no_two_of_a_colour_share_a_copy`; four workgroups fit
/// in 64 KiB, and few tiles of a bed have more.
pub const TILE_COPIES: usize = 600;

// What the device can hold.

/// The most bodies that the host keeps and couples to the resident ones. Their response matrix grows as the square of
/// their number, and a workgroup needs two threads for each.
///
/// Fixed by: no test; it bounds the host's work on the matrix.
pub const MAX_CARRIERS: usize = 64;

/// The least mass of a free body whose shape the GPU cannot move, in mean masses of the resident ones. Its contacts with
/// walls and those with grains are solved in turn, which converges only if the grains can hardly move it.
///
/// Fixed by: no test; two cylinders in a settling bed of 300 spheres miss the tolerance at 12 times their mass, and not at 74.
pub const MIN_CARRIER_MASS: f64 = 50.0;

/// The most times that a kick is made again because the response matrix of the host's bodies was wrong.
///
/// Fixed by: `gpu/machines::a_motor_stalls_alike_on_grains`.
pub const MAX_COUPLINGS: usize = 4;

/// The greatest fraction of the free bodies that may be resident although they are not in a crowd. So many may fly
/// above a bouncing bed or fall on to it, and count for little in its means.
///
/// Fixed by: `gpu/strays::scattered_bodies_get_substeps_of_their_own`.
pub const MAX_STRAY_FRACTION: f64 = 0.25;

/// The greatest distance between resident bodies, in their mean size. The broad phase has their centres as floats, and
/// allows for the rounding of those.
///
/// Fixed by: `gpu/strays::crowds_that_lie_far_apart_go_to_the_cpu`; at this distance `BOUNDS_ROUNDING` comes to one size.
pub const MAX_SPAN: f64 = 1e6;

/// The factor by which the resident bodies may spread, before those that are not in a crowd are looked for again.
///
/// Fixed by: no test; each search downloads and uploads all bodies.
pub const MAX_SPREAD: f64 = 1.5;

/// The most bonds between a body and the wall that holds its structure, or else that structure's first body. Sweeps let
/// a longer structure bend, so the CPU takes such a scene and solves it directly.
///
/// Fixed by: `gpu/bonds::a_cantilever_does_not_sag_on_either_side_of_the_limit_on_its_length`.
pub const MAX_BOND_PATH: u8 = 6;

/// The number of bodies from which a bonded structure is swept on the GPU, however long it is.
///
/// Fixed by: no test; the CPU can seldom afford a direct solve of so many, and sweeps them too.
pub const MIN_SWEPT_STRUCTURE: usize = 10_000;

/// The most fluids, and the most measures, of a resident scene. They lie in buffers of a fixed size.
///
/// Fixed by: no test; a uniform buffer may be limited to 16 KiB.
pub const MAX_FLUIDS: usize = 4;

/// See [`MAX_FLUIDS`].
///
/// Fixed by: no test; a uniform buffer may be limited to 16 KiB.
pub const MAX_MEASURES: usize = 64;

/// The most vertices of a resident body, over all its parts. A sphere or a capsule counts as two.
///
/// Fixed by: no test; one thread takes all the parts of a pair, and scans every vertex for a support point.
pub const MAX_BODY_VERTICES: usize = 128;

// Inlets.

/// The greatest bounding radius of a particle that the GPU finds room for, in mean sizes of the resident bodies. One thread
/// visits all the bodies near each try.
///
/// Fixed by: `gpu/inlets::the_cpu_finds_room_for_a_boulder`; the box round such a particle holds about 10,000 bodies.
pub const MAX_PLACED_RADIUS: f64 = 20.0;

/// The tries of particles that one dispatch tests. Each takes a slot.
///
/// Fixed by: no test; it trades memory against dispatches, and must be a multiple of the size of a workgroup.
pub const TRIES_AT_ONCE: usize = 1 << 15;

/// The overlap of a new particle with a wall or a side of its region that counts as touching, in sizes of the particle.
///
/// Fixed by: `gpu/inlets::a_region_one_particle_thick_fills_as_on_the_cpu`; it exceeds the rounding of a gap.
pub const PLACING_OVERLAP: f64 = 1e-4;

// The narrow phase of convex shapes. Lengths are in sizes of the pair.

/// The most iterations of one run of GJK.
///
/// Fixed by: `resident::convex_shapes_have_the_gaps_that_the_cpu_finds`.
pub const GJK_ITERATIONS: u32 = 24;

/// The most runs of GJK for one pose of a pair, each with the first shape shrunk or shifted anew.
///
/// Fixed by: `resident::convex_shapes_have_the_gaps_that_the_cpu_finds`.
pub const GJK_RUNS: u32 = 8;

/// The gain of distance below which GJK has converged.
///
/// Fixed by: `resident::convex_shapes_have_the_gaps_that_the_cpu_finds`; it is about a hundred roundings of `f32`.
pub const GJK_ROUNDING: f64 = 1e-5;

/// A triangle of the simplex whose angle has a smaller sine counts as a segment.
///
/// Fixed by: no test; the normal of a narrower one would be mostly rounding.
pub const GJK_MIN_SINE: f64 = 1e-4;

/// The fraction by which a polyhedron is shrunk for its first run of GJK.
///
/// Fixed by: no test; it is ten times the usual overlap, so that the shrunk shapes are apart.
pub const GJK_SHRINKAGE: f64 = 0.02;

/// The distance to which two cores are shifted apart for the later runs.
///
/// Fixed by: `resident::convex_shapes_have_the_gaps_that_the_cpu_finds`.
pub const GJK_CLEARANCE: f64 = 0.02;

/// The most steps of conservative advancement for two convex shapes.
///
/// Fixed by: no test; the normal of any step gives a valid contact.
pub const CONVEX_ADVANCES: u32 = 4;

/// The most corners of a face that are clipped.
///
/// Fixed by: no test; a circle's polygon of so many corners has 98% of its radius.
pub const MAX_CORNERS: u32 = 16;

/// Two points of a manifold that are nearer than this are one.
///
/// Fixed by: `gpu/shapes::a_wall_of_bricks_stands_and_carries_its_weight`.
pub const SAME_POINT: f64 = 0.01;

/// How far to its side a line may be from a parallel one, for the two to touch along their length.
///
/// Fixed by: no test; two capsules that are parallel to within `PARALLEL_LINES` part by this over two sizes.
pub const MAX_LINE_OFFSET: f64 = 0.2;

// The resident bodies' units and grid.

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

/// The slots are sorted in Morton's order within blocks that have two to this power cells along each axis.
///
/// Fixed by: no test; a block must hold several tiles.
pub const SORTING_BITS: u32 = 4;

/// The neighbours that a thread keeps while it counts them, so that it need not search again to list them.
///
/// Fixed by: no test; a sphere of a falling pile lists about six.
pub const KEPT_NEIGHBOURS: u32 = 16;

/// The gap up to which pairs are listed after the move, in sizes. A projection may move a body by half of it before they
/// are listed again.
///
/// Fixed by: no test; it changes only the speed, and which bodies the rings of a projection reach.
pub const PROJECTION_SKIN: f64 = 0.2;

/// The greatest diameter of a bounding sphere in a level of the grid, in widths of its cells.
///
/// Fixed by: no test; it keeps the bodies of a falling pile, whose spheres hold their travel, in the finest level.
pub const GRID_MAX_DIAMETER: f64 = 1.5;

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

/// The rounds of the fixed-point iteration for a free rotation.
///
/// Fixed by: `gpu/shapes::bodies_tumble_alike`; each gains about a digit.
pub const ROTATION_ITERATIONS: u32 = 7;

/// The allowance for rounding on bounding boxes and bounding spheres, as a fraction of their coordinates.
///
/// Fixed by: `resident::the_pairs_are_those_of_brute_force_and_no_two_of_a_colour_share_a_copy`.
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
