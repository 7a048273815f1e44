//! The structs that the resident kernels share with the host.
//!
//! Lengths and masses are in the device's [`Units`](super::units::Units), times are in seconds, and flags are 0 or 1.

use crate::constants::GRID_LEVELS;
use crate::runtime::layout::shared_structs;

pub(super) type Vector = [f32; 3];

shared_structs! {
    /// A position in fixed point: `whole + fraction / 2³²`, in units of `POSITION_UNIT`. For a sphere, its radius and
    /// its mass fill the padding.
    struct Position {
        whole: [i32; 3],
        radius: f32,
        fraction: [u32; 3],
        mass: f32,
    }

    /// The velocities of a sphere.
    struct Motion {
        velocity: Vector,
        /// The distance beyond its surface within which the sphere gets speculative contacts in this substep.
        alert_distance: f32,
        /// The angular velocity, in rad/s.
        spin: Vector,
        /// The moment of inertia divided by the square of the radius.
        scaled_inertia: f32,
        /// The acceleration that the sphere expects from its contacts.
        acceleration: Vector,
        /// How far the last substep's acceleration was from the expected one.
        surprise: f32,
        /// The angular acceleration that it expects from its contacts.
        angular_acceleration: Vector,
        /// Zero until it has made a substep. Then one more than the substeps in a row in which its surprise has recurred.
        recurrences: u32,
    }

    /// What identifies a sphere.
    struct Tag {
        id: u32,
        /// The index of its material, with the flags `LOST` and `REMOVED` in the bits above `MATERIAL_MASK`.
        material: u32,
        /// Its collision group.
        group: u32,
        /// The index of its [`Extra`], or `NONE`.
        extra: u32,
    }

    /// The data of a sphere that has a constant load, or whose state the host wants after every step.
    struct Extra {
        /// Its constant force divided by its mass.
        acceleration: Vector,
        /// Whether its contact load is summed.
        is_tracked: u32,
        /// Its constant torque divided by its moment of inertia.
        angular_acceleration: Vector,
        padding: u32,
    }

    /// One sphere's items of all four arrays of the spheres.
    struct Sphere {
        position: Position,
        motion: Motion,
        /// A unit quaternion, with its real part last.
        orientation: [f32; 4],
        tag: Tag,
    }

    /// The settings of the current stage.
    struct Scene {
        /// A point near the middle of the spheres. Points that need no exact position are floats measured from here.
        origin: Position,
        /// The centre of the periodic cell.
        cell_centre: Position,
        /// The period along each axis, or zero if that axis is not periodic.
        period: Position,
        /// For each level of the grid, its number of cells along each axis, and then the index of its first cell.
        levels: [[u32; 4]; GRID_LEVELS],
        /// The lengths after which the grid wraps round. Along a periodic axis this is the period.
        grid_extent: Vector,
        /// The width of the finest cells. Along a periodic axis they may be wider, so that they fit the period.
        cell_width: f32,
        /// One over the period along each axis, or zero if that axis is not periodic.
        inverse_period: Vector,
        /// The number of cells in all levels.
        cells: u32,
        gravity: Vector,
        /// The longest range of cohesion that any law states.
        cohesion_range: f32,
        /// In 2D, the axis that is perpendicular to the plane of motion. In 3D, zero.
        plane_normal: Vector,
        /// The index in `nodes` of the root of the hierarchy over all walls.
        wall_root: u32,
        /// The length of the substep.
        h: f32,
        /// The time for which forces act in this solve.
        force_duration: f32,
        /// The time over which contacts are predicted.
        look_ahead: f32,
        /// A search is centred on where each sphere is after this time: half of `look_ahead` when it finds contacts,
        /// and minus half of `h` when it checks the path just taken.
        search_time: f32,
        /// How far a search goes beyond the alert distances, in sizes of the pair.
        margin: f32,
        /// The target for overlap, in sizes of the pair.
        max_overlap: f32,
        /// The Baumgarte factor, or zero if overlap is removed by projection.
        stabilization: f32,
        /// In the second half of a trapezoidal substep, the gap that counts as closed, in sizes of the pair. Else zero.
        closed_gap: f32,
        /// Whether the solve starts from the cached forces.
        warm_start: u32,
        /// Whether any law has rolling or spinning friction.
        has_rolling: u32,
        /// The number of [`Wall`] items.
        walls: u32,
        /// The number of [`Outlet`] items.
        outlets: u32,
        /// The length of the whole step.
        step: f32,
        /// The time by which the velocities before the kick lag behind the positions.
        lag: f32,
        /// The error in position that a substep may make, in sizes.
        tolerance: f32,
        /// Whether closed contacts get the curvature term.
        has_curvature: u32,
    }

    /// The results of a stage. The host clears it before the stage, and reads it after.
    struct Status {
        /// The results of up to five reductions over the spheres or the contacts.
        sums: [[f32; 4]; 5],
        /// The least and the greatest whole part of the positions along each axis, as `extend_bounds` encodes them.
        bounds: [u32; 6],
        /// The ids of the two bodies that overlap most.
        deepest_pair: [u32; 2],
        /// The bits of their overlap, an `f32` in sizes of the pair.
        deepest: u32,
        /// The slot of the first of those bodies.
        deepest_slot: u32,
        /// Whether a sphere went deep into another body, or through it, in its last move.
        tunnelled: u32,
        /// Whether a search was given up, because too many bodies are near each other.
        crowded: u32,
        /// Whether a sphere's velocity is not finite.
        non_finite: u32,
        /// Whether a sphere has left the range of the fixed-point positions.
        out_of_range: u32,
        /// The number of the last round of colouring that had a contact to colour.
        rounds: u32,
        /// The number of colours that have been given out.
        colours: u32,
        /// Whether a sphere moved well beyond the space that was searched for its contacts.
        margin_exceeded: u32,
        /// Whether restitution asks any contact to part.
        bounces: u32,
        /// The number of contacts that carry force.
        loaded: u32,
        /// The number of spheres that outlets removed.
        removed: u32,
        /// The number of contacts that the search found.
        contacts: u32,
        /// Whether a sphere with no history has learnt its acceleration.
        learnt: u32,
        padding: [u32; 2],
    }

    /// One convex part or one mesh of a wall.
    struct Wall {
        position: Position,
        /// A unit quaternion, with its real part last.
        orientation: [f32; 4],
        /// The velocity of the point at `position`.
        velocity: Vector,
        /// `PLANE`, `BOX`, `MESH`, `CAPSULE`, `CYLINDER` or `ELLIPSOID`.
        kind: u32,
        spin: Vector,
        /// The id of the body that this is a part of.
        id: u32,
        /// `velocity` as it was in the substep before.
        start_velocity: Vector,
        material: u32,
        /// `spin` as it was in the substep before.
        start_spin: Vector,
        /// Its collision group.
        group: u32,
        /// The velocity of a conveyor's surface relative to the wall.
        belt: Vector,
        /// The index in `nodes` of the root of a mesh's hierarchy. Other kinds share node 0, which is one endless leaf.
        root: u32,
        /// Its half extents along its own axes, which for a capsule leave out the caps. For a plane, the normal.
        half: Vector,
        /// The inner radius of the whole body.
        size: f32,
        /// In periodic space only one period of a wall collides. This is that period's middle, from `position`.
        middle: Vector,
        /// One over `size` for a rounded body, and zero for a faceted one.
        curvature: f32,
        /// How far the wall extends to either side of `middle`, along each periodic axis.
        window: Vector,
        /// Whether its contact load is summed.
        is_tracked: u32,
    }

    /// A node of a bounding volume hierarchy, with the corners of its box. Nodes are stored in pre-order.
    struct Node {
        low: Vector,
        /// The index of the first node after this node's subtree.
        skip: u32,
        high: Vector,
        /// For a leaf, the index of its triangle or [`Wall`], and else `NONE`.
        piece: u32,
    }

    /// The contact law of a pair of materials.
    struct Law {
        /// The start and the end of each of two friction curves in the buffer `curves`. The lower curve applies.
        curves: [u32; 4],
        /// The coefficient of friction, unless `is_varying`.
        friction: f32,
        /// The coefficient of friction of a contact at rest, if `is_varying`.
        static_friction: f32,
        restitution: f32,
        /// The cohesive force of a pair.
        cohesion: f32,
        /// The gap up to which cohesion acts, or a negative number for the default range.
        range: f32,
        /// The coefficient of rolling friction.
        rolling: f32,
        /// The coefficient of spinning friction.
        spinning: f32,
        /// Whether friction depends on the slip speed.
        is_varying: u32,
    }

    /// A sum of vectors in fixed point, as `fixed_sum.wgsl` describes.
    struct FixedSum {
        /// The low and the high word of each component.
        words: [[u32; 2]; 3],
        /// The bits of the largest absolute component of any term, an `f32`.
        peak: u32,
        padding: u32,
    }

    /// The force on a contact's first body, and that body's id.
    struct ContactForce {
        force: Vector,
        id: u32,
    }

    /// The intersection of a box from `low` to `high`, a ball and a cylinder. Points are measured from `Scene::origin`.
    struct Outlet {
        low: Vector,
        ball_radius: f32,
        high: Vector,
        cylinder_radius: f32,
        /// The centre of both the ball and the cylinder.
        centre: Vector,
        /// Half of the cylinder's length.
        half_length: f32,
        /// The cylinder's unit axis.
        axis: Vector,
        axis_padding: u32,
        /// In periodic space, the image of a sphere that is nearest to this point is the one that is tested.
        middle: Vector,
        middle_padding: u32,
    }

    /// A sphere that an outlet has removed.
    struct Removal {
        sphere: Sphere,
        /// The index of the outlet.
        outlet: u32,
        padding: [u32; 3],
    }
}
