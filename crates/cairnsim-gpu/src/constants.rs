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
        GROUP: usize = 128;
        /// Stands for no index. As the second body of a contact it means a wall, as it does in `cairnsim-solve`.
        NONE: u32 = cairnsim_solve::FIXED;
        /// A large finite `f32` that stands for infinity, because a shader compiler may assume that there is none.
        HUGE: f64 = 1e38;

        /// The friction model with Coulomb's exact law.
        COULOMB: u32 = 0;
        /// The friction model with the convex relaxation of Coulomb's law.
        RELAXED: u32 = 1;
        /// The friction model with no friction.
        FRICTIONLESS: u32 = 2;

        /// The pass over the contacts that applies the warm start to the bodies.
        WARM_START: u32 = 0;
        /// The pass that updates the contacts in the rising order of their colours.
        FORWARD: u32 = 1;
        /// The pass that updates the contacts in the falling order of their colours, for symmetric sweeps.
        BACKWARD: u32 = 2;
        /// The pass that applies to the bodies the changes of impulse that a Jacobi sweep found.
        APPLY_INCREMENTS: u32 = 3;

        /// The mode of the first pass of a counting sort, which only counts.
        COUNTING: u32 = 0;
        /// The mode of the first pass of a fixed-point sum, which only finds the largest term.
        SCALING: u32 = 0;
        /// The mode of the first pass of `find_deepest_pair`, which chooses one of the spheres that overlap most.
        CHOOSING: u32 = 0;
        /// The mode of the second pass of any of those three, which writes the result.
        WRITING: u32 = 1;
        /// The mode of `count_cells` in which lost spheres get cells too.
        SORTING: u32 = 1;
        /// The mode of `apply_impacts` that applies the inelastic solution, before the spheres move.
        BEFORE_MOVE: u32 = 0;
        /// The mode of `apply_impacts` that adds restitution, after the spheres have moved.
        AFTER_MOVE: u32 = 1;

        /// The mode of `rewind` that also brings the velocities forward again.
        UNDOING: u32 = 1;

        /// The entry of `Status::sums` for the errors in time, their squares, and the work of the constant loads.
        OF_SPHERES: u32 = 0;
        /// The entry for the losses to impacts, friction and cohesion.
        OF_CONTACTS: u32 = 1;
        /// The entry for the work of the walls, and the loss to rolling friction.
        OF_WALLS: u32 = 2;
        /// The entry for the sum of mass times position.
        MOMENT: u32 = 3;
        /// The entry for the momentum.
        MOMENTUM: u32 = 4;

        /// The length that the whole part of a fixed-point position counts in, in the device's units of length.
        POSITION_UNIT: f64 = 8.0;
        /// The largest whole part of a position. It is half the range of an `i32`, to leave room for differences.
        MAX_WHOLE: u32 = 1 << 30;
        /// The number of levels of the hierarchical grid.
        GRID_LEVELS: usize = 16;

        /// The bits of a tag's `material` that hold the material's index. The flags lie above them.
        MATERIAL_MASK: u32 = u16::MAX as u32;
        /// The flag of a sphere that is lost: it still moves, but collides with nothing.
        LOST: u32 = 1 << 16;
        /// The flag of a sphere that an outlet has removed, and whose slot the next sort will drop.
        REMOVED: u32 = 1 << 17;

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

        /// The unit of a fixed-point sum is `2^(e − QUANTUM_BIAS)`, where `e` is the biased `f32` exponent of its
        /// largest term. Every term is then below 2³⁰ units, and fits an `i32`.
        QUANTUM_BIAS: i32 = 156;
        /// The least `e` that is used, so that the unit and its reciprocal are normal `f32` numbers.
        MIN_PEAK_EXPONENT: i32 = 40;
    }

    thresholds {
        accuracy::{FORCE_CHANGE, BULK_RECURRENCES, SMOOTH_FRACTION, RECURRENCE_TOLERANCE, MAX_CONTACT_TURN, MAX_SLIP_CHANGE, MIN_GRAIN_LENGTH};
        contacts::{
            COHESION_RANGE, STICKING_SPEED, STICKING_CREEP, RESTING_SPEED, RESTING_SUBSTEPS, RESTING_IMPULSE, MIN_IN_PLANE_NORMAL,
            UNREACHABLE_GAP, OPEN_APPROACH, OPEN_SEPARATION, MARGIN
        };
        geometry::{BEHIND_PLANE, MAX_WALL_PLANES, MAX_ADVANCES};
        projection::{TUNNELLING_DEPTH, SLOP, MAX_MOVE, MAX_CORRECTION};
        step::{ENLARGEMENT};
        sweeps::{
            NNCG_RESTART_RISE, NNCG_RESTART_STALL, NNCG_MIN_DAMPING, NNCG_PROGRESS, NNCG_DAMPING_FACTOR, SUB_BODIES,
            COARSE_CORRECTION_LOAD_RATIO, COARSE_CORRECTION_FIRST_SWEEP, COARSE_CORRECTION_ROUNDINGS
        };
        gpu::{
            MAX_THREAD_ITERATIONS, MAX_CELL_MEMBERS, MAX_SPEED, MAX_SERIES_ANGLE, BOUNDS_ROUNDING, WALL_ROUNDING,
            TOUCH_TOLERANCE, EDGE_PENALTY_ROUNDINGS, BEHIND_PLANE_ROUNDINGS, ELLIPSOID_START, ELLIPSOID_ITERATIONS,
            OUTLET_ITERATIONS, FORCE_NOISE
        };
    }
}
