//! The constants that Rust and WGSL share, and the thresholds that the kernels use.
//!
//! [`header`] declares all of them in WGSL under the same names, so that none is typed twice.

use cairnsim_tuning as tuning;

/// A number that can be written as a WGSL literal of exactly its value.
trait Literal {
    fn literal(self) -> String;
}

/// With no suffix the literal is an abstract float, so WGSL evaluates constant expressions of it in `f64`, and rounds
/// to `f32` only once.
impl Literal for f64 {
    fn literal(self) -> String {
        format!("{self:e}")
    }
}

impl Literal for i32 {
    fn literal(self) -> String {
        format!("{self}i")
    }
}

impl Literal for u32 {
    fn literal(self) -> String {
        format!("{self}u")
    }
}

impl Literal for usize {
    fn literal(self) -> String {
        format!("{self}u")
    }
}

/// Defines the `shared` constants in Rust, and a function that declares them and the `thresholds` in WGSL.
macro_rules! constants {
    (
        shared { $($(#[$comment:meta])* $name:ident: $kind:ty = $value:expr;)* }
        thresholds { $($module:ident::{$($threshold:ident),*};)* }
    ) => {
        $($(#[$comment])* pub(crate) const $name: $kind = $value;)*

        /// The WGSL declarations that go before the kernels.
        pub(crate) fn header() -> String {
            let constants = [
                $((stringify!($name), $name.literal()),)*
                $($((stringify!($threshold), tuning::$module::$threshold.literal()),)*)*
            ];
            constants.map(|(name, literal)| format!("const {name} = {literal};\n")).concat()
        }
    };
}

constants! {
    shared {
        /// The number of threads in a workgroup.
        GROUP: usize = 256;
        /// That number in the narrow phase, whose threads differ widely in their work.
        NARROW_GROUP: usize = 64;
        /// Stands for no index. As the second body of a contact it means a wall, as it does in `cairnsim-solve`.
        NONE: u32 = cairnsim_solve::FIXED;
        /// The bit that tells the key of a wall from the slot of a body.
        WALL: u32 = 1 << 31;
        /// A large finite `f32` that stands for infinity, because a shader compiler may assume that there is none.
        HUGE: f64 = 1e38;

        /// The phase that finds the contacts of a kick, and builds its problem.
        PREDICTING: u32 = 0;
        /// The sweeps that solve for the motion.
        SOLVING: u32 = 1;
        /// The phase that applies their result.
        SOLVED: u32 = 2;
        /// The sweeps that solve for restitution, if any contact bounces.
        BOUNCING: u32 = 3;
        /// The phase that limits their energy.
        BOUNCED: u32 = 4;
        /// The phase that sums the errors, the work, the measures and the loads of the kick.
        KICKED: u32 = 5;
        /// The phase that moves the bodies.
        MOVING: u32 = 6;
        /// The phase that lists the pairs which are near each other after the move. This phase and the later ones recur
        /// for each round of projection, with [`PHASES`] added.
        SEARCHING: u32 = 7;
        /// The phase that measures the overlap of those pairs.
        MEASURING: u32 = 8;
        /// The phase that builds the problem of a round of projection.
        SELECTING: u32 = 9;
        /// The sweeps of that round.
        PARTING: u32 = 10;
        /// The phase that applies their result.
        PARTED: u32 = 11;
        /// Stands for the end of the attempt.
        FINISHED: u32 = 12;
        /// What each round of projection adds to the number of a phase.
        PHASES: u32 = 16;
        /// The flag of a phase that has stopped at a fault, or for lack of room.
        HALTED: u32 = 1 << 31;
        /// The most solves of an attempt: one for the motion, one for restitution, and one for each round.
        SOLVES: usize = 2 + tuning::projection::MAX_ROUNDS;

        /// The fault of a search that was given up, because too many bodies are near each other.
        CROWDED: u32 = 1;
        /// The fault of a velocity that is not finite.
        NON_FINITE: u32 = 2;
        /// The fault of a body that has left the range of the fixed-point positions.
        OUT_OF_RANGE: u32 = 4;

        /// The mode of the first pass of the narrow phase, which only counts.
        COUNTING: u32 = 0;
        /// The mode of the first pass of a fixed-point sum, which only finds the largest term.
        SCALING: u32 = 0;
        /// The mode of the second pass of either, which writes the result.
        WRITING: u32 = 1;
        /// The mode of `count_cells` that gives the order of the slots.
        SORTING: u32 = 1;
        /// The mode of a sweep that only applies the first impulses to the bodies.
        WARM_START: u32 = 1;
        /// The mode of `check_room` after the pairs have been listed.
        LISTING_PAIRS: u32 = 0;
        /// Its mode after the contacts have been counted.
        LISTING_CONTACTS: u32 = 1;
        /// Its mode after the tiles have made their copies.
        LISTING_COPIES: u32 = 2;

        /// The entry of `Status::sums` for the errors in time and their squares.
        ERRORS: u32 = 0;
        /// The entry for the work of the constant loads and of buoyancy, and the loss to drag.
        OF_FORCES: u32 = 1;
        /// The entry for the losses to impacts, friction and cohesion.
        OF_CONTACTS: u32 = 2;
        /// The entry for the work of the walls, and the losses to rolling friction and to bonds.
        OF_WALLS: u32 = 3;
        /// The entry for the momentum.
        MOMENTUM: u32 = 4;
        /// The entry for the sum of mass times position.
        MOMENT: u32 = 5;
        /// The entry for the kinetic energy, the mass, and the number of bodies that are not lost.
        TOTALS: u32 = 6;
        /// The entry for the sum of mass times displacement in the projections.
        PROJECTED: u32 = 7;
        /// The entry for the walls' forces on the chain that is examined for a pinch.
        CHAIN_RESULTANT: u32 = 8;
        /// The entry for that chain's inertial forces, and its links with other walls, and those that can give way.
        CHAIN_TOTALS: u32 = 9;
        /// The entry for the energy of the elastic contacts' normal and tangential forces.
        STORED: u32 = 10;
        /// The entry for the energy of the bonds that hold, their number, and that of those that break.
        OF_BONDS: u32 = 11;
        /// The number of those entries.
        SUMS: usize = 12;

        /// The `load` of a pinch that still bears a large force.
        SOME_LOAD: u32 = 1;
        /// The `load` of one whose force is at its limit.
        LIMITING_LOAD: u32 = 2;

        /// The `turning` of a particle that keeps its orientation.
        NOT_AT_ALL: u32 = 0;
        /// The `turning` of one that is turned at random about the normal of a 2D problem's plane.
        IN_PLANE: u32 = 1;
        /// The `turning` of one that may get any orientation.
        ANY_WAY: u32 = 2;

        /// The bins of a measure of heat.
        HEAT_BINS: usize = 5;
        /// The bins that each cell of a measure of the bulk has.
        BULK_BINS: usize = 5;

        /// The length that the whole part of a fixed-point position counts in, in the device's units of length.
        POSITION_UNIT: f64 = 8.0;
        /// The largest whole part of a position. It is half the range of an `i32`, to leave room for differences.
        MAX_WHOLE: u32 = 1 << 30;
        /// The number of levels of the hierarchical grid.
        GRID_LEVELS: usize = 16;

        /// The bits of a tag's `material` that hold the material's index. The flags lie above them.
        MATERIAL_MASK: u32 = u16::MAX as u32;
        /// The flag of a body that is lost: it still moves, but collides with nothing.
        LOST: u32 = 1 << 16;
        /// The flag of a body that an outlet has removed, and whose slot the next sort will drop.
        REMOVED: u32 = 1 << 17;
        /// The flag of a body or a wall that has only flat faces.
        FACETED: u32 = 1 << 18;
        /// The flag of a wall that follows a prescribed motion, or is a conveyor.
        KINEMATIC: u32 = 1 << 19;

        /// The kind of wall that is an infinite plane.
        PLANE: u32 = 0;
        /// The kind of wall that is a box.
        BOX: u32 = 1;
        /// The kind of wall that is a set of triangles: a mesh, or the surface of a hull.
        MESH: u32 = 2;
        /// The kind of wall that is a capsule. A sphere is a capsule of zero length.
        CAPSULE: u32 = 3;
        /// The kind of wall that is a cylinder.
        CYLINDER: u32 = 4;
        /// The kind of wall that is an ellipsoid.
        ELLIPSOID: u32 = 5;
        /// The kind of a body's part that is a convex polyhedron. Any other part is a `CAPSULE`.
        HULL: u32 = 6;

        /// The unit of a fixed-point sum is `2^(e − QUANTUM_BIAS)`, where `e` is the biased `f32` exponent of its
        /// largest term. Every term is then below 2³⁰ units, and fits an `i32`.
        QUANTUM_BIAS: i32 = 156;
        /// The least `e` that is used, so that the unit and its reciprocal are normal `f32` numbers.
        MIN_PEAK_EXPONENT: i32 = 40;
    }

    thresholds {
        accuracy::{
            FORCE_CHANGE, BULK_RECURRENCES, SMOOTH_FRACTION, RECURRENCE_TOLERANCE, MAX_CONTACT_TURN, MAX_SLIP_CHANGE,
            MIN_GRAIN_LENGTH, SOLVE_ROUNDING, ON_FACE, MIN_RIM_TILT
        };
        contacts::{
            COHESION_RANGE, STICKING_SPEED, STICKING_CREEP, RESTING_SPEED, RESTING_SUBSTEPS, RESTING_IMPULSE,
            MIN_IN_PLANE_NORMAL, UNREACHABLE_GAP, OPEN_APPROACH, OPEN_SEPARATION, MARGIN, DRAG_COEFFICIENT, DRAG_ROUNDS
        };
        bonds::{AT_LIMIT, MAX_GAP, MIN_FACE_AREA};
        elasticity::{
            RESOLVED_IMPACT, RESOLVED_CONTACT, MIN_DEPTH, OPEN_DEPTH, IMPACT_COMPLIANCE, DEPTH_MARGIN, MIN_RADIUS,
            SHEAR_DAMPING
        };
        defaults::{TOLERANCE};
        processes::{MIN_BELT_SINE};
        particles::{INLET_TRIES};
        pinches::{EXAMINED_FORCE, CHAIN_FRACTION, MAX_INERTIA, MAX_RESULTANT};
        geometry::{
            BEHIND_PLANE, MAX_WALL_PLANES, MAX_ADVANCES, ADVANCE_TOLERANCE, MAX_MANIFOLD_POINTS, EQUAL_GAP,
            CLIP_TOLERANCE, PARALLEL_FACES, PARALLEL_LINES, SAME_SURFACE, MIN_FACE_COSINE, FACE_DISTANCE_WEIGHT
        };
        measures::{PLANAR_HALF_THICKNESS, TRIANGLE_SEARCH_DISTANCE};
        projection::{
            TUNNELLING_DEPTH, SLOP, MAX_MOVE, MAX_CORRECTION, LATER_TRIGGER, MIN_MARGIN, NEGLIGIBLE_MOVE, LOCAL_ROUNDS,
            FROZEN_ROUNDS, FROZEN_SWEEPS, LARGE_BODY
        };
        rotation::{MAX_TURN, MAX_PARTS};
        step::{ENLARGEMENT};
        sweeps::{
            NNCG_RESTART_RISE, NNCG_RESTART_STALL, NNCG_MIN_DAMPING, NNCG_PROGRESS, NNCG_STABLE_RUN,
            NNCG_DAMPING_FACTOR, VELOCITY_FLOOR,
            MAX_UNSPLIT_CONTACTS, COARSE_CORRECTION_LOAD_RATIO, COARSE_CORRECTION_FIRST_SWEEP, COARSE_CORRECTION_ROUNDINGS
        };
        gpu::{
            MAX_STRIDED_GROUPS, MAX_THREAD_ITERATIONS, TILE_BATCHES, TILE_COPIES, MAX_CARRIERS, MAX_FLUIDS, MAX_MEASURES,
            MAX_CORNERS, SORTING_BITS, KEPT_NEIGHBOURS, GRID_MAX_DIAMETER, MAX_CELL_MEMBERS, PROJECTION_SKIN, MAX_SPEED,
            MAX_SERIES_ANGLE, ROTATION_ITERATIONS, BOUNDS_ROUNDING, WALL_ROUNDING, TOUCH_TOLERANCE,
            EDGE_PENALTY_ROUNDINGS, BEHIND_PLANE_ROUNDINGS, ELLIPSOID_START, ELLIPSOID_ITERATIONS, OUTLET_ITERATIONS,
            FORCE_NOISE, GJK_ITERATIONS, GJK_RUNS, GJK_ROUNDING, GJK_MIN_SINE, GJK_SHRINKAGE, GJK_CLEARANCE,
            CONVEX_ADVANCES, SAME_POINT, MAX_LINE_OFFSET, PLACING_OVERLAP
        };
    }
}
