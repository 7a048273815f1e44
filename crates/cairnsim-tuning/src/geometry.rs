//! The narrow phase, and the construction of hulls, meshes and compounds.
//!
//! The tests `shapes`, `manifolds` and `unions` with the prefix `collide/` are those of `cairnsim-collide`.

// The GJK distance algorithm.

/// GJK stops once its upper and lower bounds on the distance differ by this, in sizes of the pair.
///
/// Fixed by: `collide/shapes::convex_pairs_have_the_distance_and_normal_of_a_slow_search`.
pub const GJK_TOLERANCE: f64 = 1e-10;

/// The gap to which a pair that touches or overlaps is shifted apart before GJK runs, in sizes of the pair.
///
/// Fixed by: `collide/shapes::convex_pairs_have_the_distance_and_normal_of_a_slow_search`.
pub const GJK_SHIFT_GAP: f64 = 1e-3;

/// The most that this gap may be after the first shift, in multiples of the pair's own gap or overlap.
///
/// Fixed by: `collide/shapes::convex_pairs_have_the_distance_and_normal_of_a_slow_search`.
pub const GJK_SHIFT_RATIO: f64 = 10.0;

/// The least that it may be, in sizes of the pair.
///
/// Fixed by: `collide/shapes::convex_pairs_have_the_distance_and_normal_of_a_slow_search`.
pub const GJK_MIN_SHIFT_GAP: f64 = 1e-6;

/// The distance below which GJK takes two shapes to intersect, in units of [`GJK_SHIFT_GAP`], or of
/// [`GJK_MIN_SHIFT_GAP`] once they are shifted.
///
/// Fixed by: `collide/shapes::convex_pairs_have_the_distance_and_normal_of_a_slow_search`.
pub const GJK_INTERSECTION: f64 = 0.01;

/// The overlap along the first guess of the normal up to which GJK refines that guess, in sizes of the pair.
///
/// Fixed by: `collide/shapes::convex_pairs_have_the_distance_and_normal_of_a_slow_search`.
pub const GJK_SHALLOW_OVERLAP: f64 = 0.02;

/// The overlap beyond which GJK also tries the line of centres and the face normals, in sizes of the pair. Where
/// edges overlap, the depth has several local minima over the directions.
///
/// Fixed by: `collide/shapes::convex_pairs_have_the_distance_and_normal_of_a_slow_search`.
pub const GJK_RESTART_OVERLAP: f64 = 0.002;

/// The most support points that one run of GJK adds to its simplex. Only curved shapes need many.
///
/// Fixed by: `collide/shapes::convex_pairs_have_the_distance_and_normal_of_a_slow_search`.
pub const GJK_MAX_ITERATIONS: usize = 80;

/// The most times that an overlapping pair is shifted apart along an improved normal.
///
/// Fixed by: `collide/shapes::convex_pairs_have_the_distance_and_normal_of_a_slow_search`.
pub const GJK_MAX_SHIFTS: usize = 30;

// Newton's method on the normal of two curved shapes. It has GJK's tolerance.

/// The most steps, after which GJK takes over.
///
/// Fixed by: the benchmark `work`, with its tablets.
pub const MAX_NORMAL_STEPS: usize = 16;

/// The longest step, in rad.
///
/// Fixed by: the benchmark `work`, with its tablets.
pub const MAX_NORMAL_STEP: f64 = 0.5;

/// The least radius of curvature that a step assumes, in sizes of the pair. An edge has none.
///
/// Fixed by: `collide/shapes::convex_pairs_have_the_distance_and_normal_of_a_slow_search`.
pub const MIN_CURVATURE_RADIUS: f64 = 1e-4;

/// The cosine between the normal and a cylinder's axis above which the cylinder's flat end is tried (18°).
///
/// Fixed by: the benchmark `work`, with its tablets.
pub const END_COSINE: f64 = 0.95;

/// The tilt from a cylinder's axis at which the search for a point on its rim begins, in rad.
///
/// Fixed by: the benchmark `work`, with its tablets.
pub const MIN_END_TILT: f64 = 0.01;

// Superquadrics and clumps.

/// The greatest exponent of a superquadric. Its corners then lie within 6% of those of a box.
///
/// Fixed by: `shapes::superquadrics_come_to_rest_on_their_sides_and_on_each_other`.
pub const MAX_BLOCKINESS: f64 = 20.0;

/// The least component of a direction for which a superquadric's curvature is computed, relative to the largest. Along
/// an axis the radius of curvature is infinite.
///
/// Fixed by: no test; it only keeps the radius finite.
pub const MIN_DUAL_COMPONENT: f64 = 1e-12;

/// The tilt from a superquadric's axis or from one of its planes of symmetry up to which its flat region there gives
/// contact points, in rad.
///
/// Fixed by: `shapes::superquadrics_come_to_rest_on_their_sides_and_on_each_other`.
pub const MAX_FLAT_TILT: f64 = 0.1;

/// The least half-width of such a region, in sizes of the shape.
///
/// Fixed by: no test; a sphere is level over a third of this.
pub const MIN_FLAT_WIDTH: f64 = 0.04;

/// The most secant steps in the search for where a line enters a superquadric.
///
/// Fixed by: no test; only a line that grazes it needs over ten.
pub const MAX_CHORD_ITERATIONS: usize = 50;

/// The most spheres of a clump that are all tested, without its tree of boxes.
///
/// Fixed by: no test; the tree costs as much as testing about so many.
pub const MAX_UNCULLED_SPHERES: usize = 16;

// The time of impact, and ray casts.

/// Conservative advancement stops once the distance is this near its target, in sizes of the pair.
///
/// Fixed by: `shapes::every_pair_of_shapes_collides_and_shares_its_momentum`.
pub const ADVANCE_TOLERANCE: f64 = 1e-3;

/// What replaces [`ADVANCE_TOLERANCE`] against the pieces of meshes and compounds, in sizes of the pair. A hit beside
/// an edge can take a normal that is tilted by the square root of this, in rad.
///
/// Fixed by: `meshes::a_sphere_rebounds_from_a_face_an_inner_edge_and_a_vertex_as_from_a_plane`.
pub const PIECE_ADVANCE_TOLERANCE: f64 = 1e-7;

/// The most iterations of conservative advancement.
///
/// Fixed by: no test; Newton's method on a convex distance needs a handful, and the limit only ends grazing paths.
pub const MAX_ADVANCES: usize = 16;

/// The most iterations of a ray cast against one convex piece.
///
/// Fixed by: no test; a ray that grazes a curved surface only halves its error in each iteration.
pub const MAX_RAY_ITERATIONS: usize = 100;

// Contact manifolds.

/// The most points in the manifold of one contact plane.
///
/// Fixed by: `shapes::prisms_and_cylinders_rest_level_on_their_ends_and_on_each_other`.
pub const MAX_MANIFOLD_POINTS: usize = 8;

/// Points of a manifold whose gaps differ by less than this count as equally deep, in sizes of the pair.
///
/// Fixed by: `shapes::prisms_and_cylinders_rest_level_on_their_ends_and_on_each_other`.
pub const EQUAL_GAP: f64 = 1e-4;

/// Contact points closer than this are merged, and clipping keeps a corner that overhangs a side by up to this, in
/// sizes of the pair. Without it, rounding errors would multiply the points of aligned faces.
///
/// Fixed by: `collide/manifolds::flush_boxes_have_four_points_despite_rounding`.
pub const CLIP_TOLERANCE: f64 = 1e-3;

/// The cosine above which two faces count as parallel (0.8°).
///
/// Fixed by: `meshes::nothing_trips_on_seams`.
pub const PARALLEL_FACES: f64 = 0.9999;

/// The cosine above which the side lines of two cylinders or capsules count as parallel (5.7°), and so get two
/// contact points.
///
/// Fixed by: `shapes::prisms_and_cylinders_rest_level_on_their_ends_and_on_each_other`.
pub const PARALLEL_LINES: f64 = 0.995;

/// The cosine above which two normals belong to the same surface (26°), in the filter for internal edges.
///
/// Fixed by: `meshes::nothing_trips_on_seams`.
pub const SAME_SURFACE: f64 = 0.9;

/// The cosine between the best edge-edge axis of two boxes and their best face normal above which the face is used
/// (2.5°). Clipping the faces also finds the crossing of the edges, and adds the points that stop the boxes from
/// rocking about that crossing.
///
/// Fixed by: `stacks::tumbling_boxes_come_to_rest_without_gaining_energy`.
pub const BOX_FACE_PREFERENCE: f64 = 0.999;

/// The cosine between a face's normal and the contact normal below which the face is not used for clipping (78°).
///
/// Fixed by: no test; clipping divides by this cosine, so a steeper face would give unreliable gaps.
pub const MIN_FACE_COSINE: f64 = 0.2;

/// The weight of a face's distance from the nearest point when a hull's contact face is chosen, per size of the hull.
/// A face scores the cosine to the contact normal, less this weight times that distance.
///
/// Fixed by: no test; it rules out a face that passes the nearest point by a hundredth of the hull's size.
pub const FACE_DISTANCE_WEIGHT: f64 = 100.0;

/// How far a flat piece of a wall may protrude through a contact plane and still share that plane's normal, in sizes
/// of the pair.
///
/// Fixed by: `meshes::nothing_trips_on_seams`.
pub const BEHIND_PLANE: f64 = 2e-4;

/// The time within which a pair must reach an edge to be tested for sliding on to the face beyond it, in substeps.
/// With more than one, a pair that is speeding up is not held back by the edge before the test applies.
///
/// Fixed by: `seams::a_body_speeds_up_evenly_across_the_seams_of_a_slope`.
pub const SEAM_LOOK_AHEAD: f64 = 2.0;

/// The angle between a contact's normal and a face's normal below which the contact is already on that face, in rad.
///
/// Fixed by: no test; it is above the error of a normal from GJK, and a turn by so little changes no speed.
pub const SEAM_MIN_TILT: f64 = 1e-5;

/// The distance within which the facets of two meshes count as lying against each other, in sizes of the pair. It must
/// exceed the depth to which they cross in one substep, and be less than the height of the features beside them.
///
/// Fixed by: `seams::a_nut_runs_down_a_bolt_as_a_screw_does`.
pub const FACING_BAND: f64 = 0.02;

/// The height above its lowest neighbour up to which a corner of two facing surfaces counts as a local minimum of their
/// gap, in sizes of the pair. It allows for the rounding of coordinates in files.
///
/// Fixed by: `seams::a_nut_runs_down_a_bolt_as_a_screw_does`.
pub const LEVEL_CORNERS: f64 = 1e-6;

/// The most that the normal at a crossing of two facets' edges may tilt away from the lower facet's normal, in units of
/// the angle between the facets. The normal is exact wherever the edges cross at 30° or more.
///
/// Fixed by: `seams::a_nut_runs_down_a_bolt_as_a_screw_does`.
pub const MAX_CROSSING_TILT: f64 = 2.0;

/// The most contact planes between one sphere and the walls, on the GPU.
///
/// Fixed by: no test; further planes would only repeat these, and any overlap that they let in is still measured.
pub const MAX_WALL_PLANES: u32 = 12;

/// The corners of the polygon that stands for the end of a cylinder in the area of a bond or an elastic face.
///
/// Fixed by: `elasticity::faces_and_mortar_bend_as_a_uniform_layer`.
pub const DISC_CORNERS: u32 = 32;

/// The least angle between two facets at which they stand for a curved surface, in rad.
///
/// Fixed by: no test; it only has to exceed the rounding of the coordinates in a file.
pub const MIN_BEND: f64 = 1e-3;

/// The greatest such angle, in rad. It is a little more than that of an octagon. A sharper edge is a real one.
///
/// Fixed by: `equipment::a_ball_turns_with_a_belt_round_a_pulley_of_facets`.
pub const MAX_BEND: f64 = 0.8;

// Convex hulls.

/// The most vertices of a hull. A hull with more keeps the most prominent, and its surface then lies within 0.1% of
/// its width of the exact one.
///
/// Fixed by: `collide/shapes::a_hull_of_very_many_corners_is_simplified_within_its_tolerance`.
pub const MAX_HULL_VERTICES: usize = 5000;

/// The most vertices from which a hull's mass properties are computed.
///
/// Fixed by: no test; so many leave out under 0.01% of a sphere's volume.
pub const MAX_HULL_MASS_VERTICES: usize = 100_000;

/// The number of vertices up to which a simplified hull is exact.
///
/// Fixed by: no test; it keeps blocks and thin plates from losing corners.
pub const EXACT_HULL_VERTICES: usize = 100;

/// The distance from a face's plane within which a hull's vertex belongs to that face, in sizes of the hull.
///
/// Fixed by: no test; files round their coordinates, and a block would rock on a face that was split into triangles.
pub const HULL_COPLANAR: f64 = 3e-4;

/// The most edges for which a hull's least width is sought across pairs of edges as well as along face normals.
///
/// Fixed by: no test; the cost is quadratic, and with more edges the face normals come close enough.
pub const MAX_WIDTH_EDGES: usize = 60;

// Meshes and compounds.

/// The spacing of the grid on which a mesh's vertices are welded, in diagonals of the mesh's bounding box.
///
/// Fixed by: `collide/shapes::a_closed_mesh_weighs_the_same_however_it_is_wound_and_littered`.
pub const WELD_DISTANCE: f64 = 1e-7;

/// The least size of a mesh, in bounding radii of that mesh.
///
/// Fixed by: no test; a flat mesh has no width, and tolerances relative to its size would be zero.
pub const MIN_MESH_SIZE: f64 = 0.05;

/// The fraction by which a closed mesh's hull may exceed it in volume, for the mesh to count as convex.
///
/// Fixed by: no test; it allows for the rounding of coordinates in files.
pub const CONVEX_MESH_EXCESS: f64 = 1e-4;

/// The number of directions, spread over a hemisphere, along which the least width of a mesh or a compound is sought.
///
/// Fixed by: no test; the width only scales tolerances, so directions about 10° apart are enough.
pub const WIDTH_DIRECTIONS: u32 = 200;

/// The number of a mesh's first triangles along whose normals its least width is also sought.
///
/// Fixed by: no test; it gives the exact width of a tilted plate at a bounded cost.
pub const WIDTH_FACETS: usize = 100;

// The mass properties of overlapping solids, which are integrated on grids of rays.

/// The number of rays from the middle of the coarsest grid to its edge.
///
/// Fixed by: `collide/unions`.
pub const UNION_MIN_HALF_WIDTH: usize = 12;

/// The number of rays from the middle of the finest grid to its edge.
///
/// Fixed by: `collide/unions`.
pub const UNION_MAX_HALF_WIDTH: usize = 768;

/// A grid is fine enough if halving its spacing changed no moment by more than this fraction of the volume. Halving
/// divides the error by about five, so the error left is a quarter of that change.
///
/// Fixed by: `collide/unions`.
pub const UNION_TOLERANCE: f64 = 6e-4;

/// The relative error within which a grid must also reproduce the known sum of the solids' moments. A larger error
/// means that the rays have missed some solids.
///
/// Fixed by: `collide/unions`.
pub const UNION_SUM_TOLERANCE: f64 = 1e-2;

/// The fewest crossings of rays with surfaces for a grid to be accepted. Two coarser grids may agree by chance.
///
/// Fixed by: `collide/unions`.
pub const UNION_MIN_CROSSINGS: usize = 40_000;

/// The number of crossings after which a grid is not refined. It bounds the time. With so many solids on each ray the
/// union is compact, and converges early.
///
/// Fixed by: `collide/unions::a_clump_of_any_number_of_spheres_weighs_as_its_slices`.
pub const UNION_MAX_CROSSINGS: usize = 2_500_000;

/// The even number of cells along the grids that give the area of an octant of an ellipsoid or a superquadric.
///
/// Fixed by: `heat::a_body_exchanges_heat_with_a_fluid_over_its_true_surface`.
pub const AREA_CELLS: u32 = 8;

/// The points on a part of a compound, or on a mesh, that tell how much of its surface other solids cover.
///
/// Fixed by: `heat::a_body_exchanges_heat_with_a_fluid_over_its_true_surface`.
pub const AREA_SAMPLES: usize = 4096;

/// How far outside that surface they lie, in outer radii. A narrower gap between two solids counts as closed.
///
/// Fixed by: no test; it is well above the rounding of a file in single precision.
pub const AREA_OFFSET: f64 = 1e-5;

/// The segments in which a ray of a batch crosses the bounding box of a mesh. Each searches only its own box.
///
/// Fixed by: no test; it changes only the speed. With this many, a segment's box holds a few triangles of a million.
pub const RAY_SEGMENTS: usize = 256;

/// The most periods of a periodic cell through which a ray is followed.
///
/// Fixed by: no test; a ray along an empty channel would otherwise never end.
pub const MAX_RAY_PERIODS: usize = 100;

/// The most by which an edit may turn a body out of the plane of a 2D problem, in radians. It is also the share of
/// a new velocity, or of 1 m/s if that is more, that may point out of the plane and is then dropped.
///
/// Fixed by: no test; it allows for quaternions that were rounded to single precision.
pub const MAX_TILT_OUT_OF_PLANE: f64 = 1e-6;
