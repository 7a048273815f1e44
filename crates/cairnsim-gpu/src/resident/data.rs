//! The structs that the resident kernels share with the host.
//!
//! Lengths and masses are in the device's [`Units`](super::units::Units), times are in seconds, and flags are 0 or 1.

use crate::constants::{GRID_LEVELS, SOLVES, SUMS};
use crate::runtime::layout::shared_structs;
use cairnsim_tuning::gpu::MAX_FLUIDS;

pub(super) type Vector = [f32; 3];

shared_structs! {
    /// A position in fixed point: `whole + fraction / 2³²`, in units of `POSITION_UNIT`. For a body, its bounding
    /// radius and its mass fill the padding.
    struct Position {
        whole: [i32; 3],
        radius: f32,
        fraction: [u32; 3],
        mass: f32,
    }

    /// The velocities of a body.
    struct Motion {
        velocity: Vector,
        /// The distance beyond its surface within which the body gets speculative contacts in this substep.
        alert_distance: f32,
        /// The angular velocity, in rad/s.
        spin: Vector,
        /// The index of the first [`Part`] of its form, or `NONE` if it is a sphere.
        form: u32,
        /// The acceleration that the body expects from its contacts.
        acceleration: Vector,
        /// How far the last substep's acceleration was from the expected one.
        surprise: f32,
        /// The angular acceleration that it expects from its contacts.
        angular_acceleration: Vector,
        /// Zero until it has made a substep. Then one more than the substeps in a row in which its surprise has
        /// recurred.
        recurrences: u32,
    }

    /// What identifies a body, and its constant properties.
    struct Tag {
        id: u32,
        /// The index of its material, with the flags `LOST`, `REMOVED` and `FACETED` in the bits above `MATERIAL_MASK`.
        material: u32,
        /// Its collision group.
        group: u32,
        /// The index of its [`Extra`], or `NONE`.
        extra: u32,
        /// Its principal moments of inertia divided by its mass.
        gyration: Vector,
        /// Half its least width.
        size: f32,
    }

    /// The data of a body that has a constant load, or whose state the host wants after every step.
    struct Extra {
        /// Its constant force divided by its mass.
        acceleration: Vector,
        /// Whether its contact load is summed.
        is_tracked: u32,
        /// Its constant torque divided by its mass.
        torque: Vector,
        padding: u32,
    }

    /// The temperature of a body, which is `whole + fraction / 2³²` kelvin, and what changes it.
    struct Heat {
        whole: i32,
        fraction: u32,
        /// One over its heat capacity, or zero if its temperature does not change.
        inverse_capacity: f32,
        /// What its own source adds to its temperature each second.
        heating: f32,
    }

    /// One body's items of all five arrays of the bodies.
    struct Body {
        position: Position,
        motion: Motion,
        /// A unit quaternion, with its real part last.
        orientation: [f32; 4],
        tag: Tag,
        heat: Heat,
    }

    /// The settings of the present attempt.
    struct Scene {
        /// A point near the middle of the bodies. Points that need no exact position are floats measured from here.
        origin: Position,
        /// The centre of the periodic cell.
        cell_centre: Position,
        /// The period along each axis, or zero if that axis is not periodic.
        period: Position,
        /// For each level of the grid, its number of cells along each axis, and then the index of its first cell.
        levels: [[u32; 4]; GRID_LEVELS],
        fluids: [Fluid; MAX_FLUIDS],
        /// For the motion, for restitution and for a projection.
        solves: [SweepSettings; 3],
        /// The items that each list has room for.
        room: Counts,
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
        /// The time for which the bodies have just moved, if their paths are to be checked, and else zero.
        travel_time: f32,
        /// The length of the whole step.
        step: f32,
        /// The time by which the velocities before the kick lag behind the positions.
        lag: f32,
        /// The error in position that a substep may make, in sizes.
        tolerance: f32,
        /// The target for overlap, in sizes of the pair.
        max_overlap: f32,
        /// The overlap from which a projection is made, in sizes of the pair.
        overlap_trigger: f32,
        /// The Baumgarte factor, or zero if overlap is removed by projection.
        stabilization: f32,
        /// In the second half of a trapezoidal substep, the gap that counts as closed, in sizes of the pair. Else zero.
        closed_gap: f32,
        /// The mean size of the bodies.
        mean_size: f32,
        /// The number of slots.
        slots: u32,
        /// The number of [`Wall`] items at each end of the move.
        walls: u32,
        /// The number of [`Carrier`] items.
        carriers: u32,
        /// The number of `fluids` that are in use.
        fluid_count: u32,
        /// The most rounds of projection.
        rounds: u32,
        /// Whether the solve starts from the forces of the last one.
        warm_start: u32,
        /// Whether closed contacts get the curvature term.
        has_curvature: u32,
        /// Whether this kick may have a solve for restitution.
        may_bounce: u32,
        /// Whether all resident bodies are spheres, and none is bonded.
        is_granular: u32,
        /// Whether the contact load of any resident body is summed.
        has_tracked_bodies: u32,
        /// The number of [`Pinch`] items.
        pinches: u32,
        /// The force at which a pinched body yields, over its mass.
        yield_acceleration: f32,
        /// Whether any law is elastic or adheres, so that contacts keep deflections.
        is_elastic: u32,
        /// The number of [`Bond`] items.
        bonds: u32,
        /// The error that a substep may make in the yielding of a bond, over its ductility.
        bond_tolerance: f32,
        /// Whether any two materials pass through each other.
        has_passing: u32,
        /// The number of the links of the kick that heat is conducted for.
        links: u32,
        /// One over the number of its cycles.
        cycle_share: f32,
        padding: [u32; 2],
    }

    /// A uniform fluid.
    struct Fluid {
        velocity: Vector,
        density: f32,
        viscosity: f32,
        padding: [u32; 3],
    }

    /// What stays constant during a solve.
    struct SweepSettings {
        /// Whether friction is the convex relaxation of Coulomb's law.
        is_relaxed: u32,
        /// Whether the sweeps are accelerated by NNCG.
        is_nncg: u32,
        /// Whether a sweep applies its changes of impulse to the bodies only at its end.
        is_jacobi: u32,
        /// Whether every second sweep takes the colours in reverse.
        is_symmetric: u32,
        max_sweeps: u32,
        /// The number of sweeps up to which a solve that has met `tolerance` goes on towards `secondary_tolerance`.
        spare_sweeps: u32,
        /// The factor on a contact's velocity in its local solve (over-relaxation).
        omega: f32,
        /// The fraction of the change that a local solve finds which is applied (under-relaxation).
        lambda: f32,
        /// The relative residual that a solve must reach.
        tolerance: f32,
        /// The lower residual that a solve tries for while it has spare sweeps.
        secondary_tolerance: f32,
        /// What each sweep since a restart adds to the factor by which the energy may rise before NNCG restarts.
        rise_per_sweep: f32,
        /// Corrections below this fraction of the warm start's velocities are rounding noise, and end the spare sweeps.
        noise_floor: f32,
    }

    /// The lengths of the lists that the device makes.
    struct Counts {
        pairs: u32,
        contacts: u32,
        /// The tiles' copies of bodies.
        copies: u32,
        /// The bodies that have several copies.
        splits: u32,
    }

    /// How a sweep gets the values that it starts from, out of those after the last two.
    struct Extrapolation {
        /// Which of the two arrays has the newer values.
        parity: u32,
        /// NNCG's factor on the last change.
        beta: f32,
        /// The factor of the coarse correction.
        scale: f32,
        /// That factor in the sweep before, which the older values lack.
        older_scale: f32,
    }

    /// The state of the stopping test and of NNCG. The *energy* of a sweep is `Σ dᵀ W d`, over its changes `d` of the
    /// impulses, where `W` is the Delassus operator. A *run* is the sweeps between two restarts of NNCG.
    struct Progress {
        next: Extrapolation,
        /// The number of sweeps that have been made and tested.
        sweeps: u32,
        max_sweeps: u32,
        /// The solve also stops once no update changes a contact's velocity by the square root of this.
        negligible_square: f32,
        /// `Σ |W λ|²` of the warm start's impulses `λ`.
        warm_start_norm: f32,
        /// The energy of the last sweep.
        last_energy: f32,
        /// The least energy of the present run.
        least_energy: f32,
        /// The least energy of all earlier runs.
        earlier_least_energy: f32,
        /// NNCG's factor is limited to one minus this.
        damping: f32,
        /// The number of sweeps since `least_energy` last fell.
        stalled_sweeps: u32,
        sweeps_since_restart: u32,
    }

    /// What a solve has done.
    struct Outcome {
        sweeps: u32,
        /// The velocity corrections of the last sweep, relative to the bodies' whole changes of velocity.
        residual: f32,
        /// The velocities of the warm start's impulses, relative to the same.
        load_ratio: f32,
        /// The size of its problem.
        counts: Counts,
    }

    /// The deepest overlap.
    struct Deepest {
        /// In sizes of the pair.
        depth: f32,
        /// The ids of its two bodies.
        ids: [u32; 2],
    }

    /// The body that a moving wall presses hardest for its mass.
    struct Seed {
        /// That force, or zero if no body may be pinched.
        force: f32,
        slot: u32,
        /// Its id, and that of the wall.
        ids: [u32; 2],
        /// Whether its chain is wedged.
        is_pinched: u32,
    }

    /// A body that is wedged against a moving wall.
    struct Pinch {
        /// The body's pose at the last measurement of overlap. Until then its radius is zero.
        position: Position,
        orientation: [f32; 4],
        /// The two ids.
        body: u32,
        wall: u32,
        /// Whether its force has been at its limit before this kick.
        has_yielded: u32,
        /// What this kick has found: `SOME_LOAD`, `LIMITING_LOAD`, or zero.
        load: u32,
    }

    /// The state and the results of an attempt. The host clears it before, and reads it after.
    struct Status {
        /// The results of the reductions over the bodies and the contacts.
        sums: [[f32; 4]; SUMS],
        /// The phase that is due.
        phase: u32,
        /// `CROWDED`, `NON_FINITE` and `OUT_OF_RANGE`, as a set of bits.
        faults: u32,
        /// The pairs, the copies and the split bodies that have been listed so far.
        listed: [u32; 3],
        /// The lengths of the finished lists.
        counts: Counts,
        /// Their greatest lengths in this attempt.
        peaks: Counts,
        progress: Progress,
        /// The extrapolation of the last sweep, and whether that sweep was due.
        swept: Extrapolation,
        has_swept: u32,
        outcomes: [Outcome; SOLVES],
        /// The least and the greatest whole part of the positions along each axis, as `extend_bounds` encodes them.
        bounds: [u32; 6],
        /// The overlap before the first round of projection, and that of the last measurement.
        after_move: Deepest,
        deepest: Deepest,
        /// The greatest elastic depth of the kick.
        deflected: Deepest,
        /// During a measurement: the bits of the greatest depth, and the slot of a body that has it.
        greatest_depth: u32,
        deepest_slot: u32,
        /// The lesser of the mean size and that of the deepest pair.
        least_size: f32,
        /// Whether a body went deep into another, or through it, in its last move.
        tunnelled: u32,
        /// Whether restitution asks any contact to part.
        bounces: u32,
        /// The same, once all threads have seen their contacts.
        has_impacts: u32,
        /// The number of contacts that carry force, and of those that lie between two faces.
        loaded: u32,
        loaded_on_faces: u32,
        /// Whether a projection has moved a body out of the ball that its pairs were listed for.
        has_left_ball: u32,
        /// The numbers of rounds of projection after which the pairs were listed, as a set of bits.
        searched_rounds: u32,
        /// The answer of `enlarge_margins` or of `learn_accelerations`, or the last round in which `choose_tries`
        /// changed a choice.
        has_changed: u32,
        seed: Seed,
        /// The bits of the greatest drift of a bond in sizes of its pair, and of its greatest error over its tolerance.
        bond_drift: u32,
        bond_error: u32,
        /// The bits of the greatest conductance of a body over its heat capacity.
        heat_rate: u32,
    }

    /// One convex part of a form, in units of the form's bounding radius and in its principal frame.
    struct Part {
        position: Vector,
        /// `CAPSULE` or `HULL`.
        kind: u32,
        /// A unit quaternion, with its real part last.
        orientation: [f32; 4],
        /// For a capsule, as in [`Wall`]. For a hull, the factors by which its data are stretched.
        half: Vector,
        /// The radius of its own bounding sphere.
        radius: f32,
        /// The start and the end of a hull's vertices, and those of its faces, among the [`HullItem`]s.
        vertices: [u32; 2],
        faces: [u32; 2],
        /// The number of the form's parts.
        count: u32,
        /// The volume of the whole form.
        volume: f32,
        padding: [u32; 2],
    }

    /// A vertex, a face or a corner of a face, as `shapes.wgsl` describes.
    struct HullItem {
        point: Vector,
        link: u32,
    }

    /// What turns a scaled spin into an angular velocity: a factor on each component, and then a rotation.
    struct Frame {
        orientation: [f32; 4],
        scales: Vector,
        padding: u32,
    }

    /// A body that the host keeps, and that impulses move. The fourth number of each vector is unused.
    struct Carrier {
        frame: Frame,
        /// What its twist would gain if the resident bodies put no impulse on it.
        offset: [[f32; 4]; 2],
        /// The acceleration and the angular acceleration that it expects in the kick.
        acceleration: [[f32; 4]; 2],
        /// The translation and the rotation vector that the projections have given it.
        displacement: [[f32; 4]; 2],
        /// Its inverse mass, and the inverse of the inertia that goes with its scaled spin.
        mobility: [f32; 2],
        /// The radius of the sphere that has its volume, or zero if measures of the bulk leave it out.
        radius: f32,
        padding: u32,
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
        /// The index of its material, with the flags `FACETED` and `KINEMATIC`.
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
        /// In K, or zero if it is insulated.
        temperature: f32,
        /// How far the wall extends to either side of `middle`, along each periodic axis.
        window: Vector,
        /// Whether its contact load is summed.
        is_tracked: u32,
        /// The vector from the position of the whole body to `position`.
        arm: Vector,
        /// The index of the [`Carrier`] that it is a part of, or `NONE`.
        carrier: u32,
        /// The angular velocity of its surface relative to itself.
        surface_spin: Vector,
        /// A bit for each material that passes through it.
        passing: u32,
        /// The vector from the axis of that spin to `position`.
        from_pivot: Vector,
        padding: u32,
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
        /// The effective modulus of Hertz's law, or zero.
        modulus: f32,
        /// The tangential stiffness over the normal one that goes with it.
        shear_ratio: f32,
        damping_ratio: f32,
        /// These five are those of [`Adhesion`](super::interface::Adhesion).
        pull: f32,
        dry_range: f32,
        volume: f32,
        volume_factor: f32,
        rupture: f32,
        /// Whether the two materials pass through each other.
        passes: u32,
        /// The conductance of a contact over the cube root of its force times its effective radius.
        conductance: f32,
        /// That of a bond over the size of its pair.
        conductivity: f32,
        /// For a material with itself, what its source adds to a temperature each second.
        heating: f32,
    }

    /// What one elastic point keeps from a substep to the next. It belongs to its first body.
    struct Deflection {
        /// The vector from that body's position to the point.
        arm: Vector,
        /// The id of the second body.
        other: u32,
        /// The tangential force on the first body.
        shear: Vector,
        /// The depth that the solve intended, or zero if the point is open, or −1 if it only tells that the bodies have
        /// touched.
        depth: f32,
        /// The normal force.
        pressure: f32,
        shear_stiffness: f32,
        /// The energy of the normal force.
        energy: f32,
        /// `depth` as it was one substep earlier.
        earlier_depth: f32,
    }

    /// A cemented bond. Its vectors are in the principal frame of its first body, and its limits are those of one
    /// point.
    struct Bond {
        /// The unit normal, from the second body to the first.
        normal: Vector,
        /// The id of the second body.
        other: u32,
        /// A slot, and another slot or a wall's key.
        bodies: [u32; 2],
        /// The start and the end of its [`BondPoint`] items.
        points: [u32; 2],
        tension_limit: f32,
        shear_limit: f32,
        crushing_limit: f32,
        /// How far it may yield before it breaks.
        ductility: f32,
        /// The inverse of one point's normal and of its shear stiffness.
        compliance: [f32; 2],
        friction: f32,
        /// The size of the smaller body.
        size: f32,
        /// How far it has yielded in all accepted substeps, in that size.
        damage: f32,
        is_broken: u32,
        /// The fraction of its strength that it has in this kick.
        lasting: f32,
        /// What this kick adds to `damage`.
        yielding: f32,
        /// The index of its first point in the last list of contacts.
        first_contact: u32,
        padding: [u32; 3],
    }

    /// One point of a bond.
    struct BondPoint {
        /// Its place in the principal frame of the first body.
        anchor: Vector,
        /// Its area over the mean of its bond's.
        weight: f32,
        /// The force on the first body in the last kick, in the world's axes.
        force: Vector,
        force_padding: u32,
        /// That of the last accepted substep, in the same frame as `anchor`.
        elastic_force: Vector,
        padding: u32,
    }

    /// A contact with its force.
    struct ContactRecord {
        /// The force on the first body.
        force: Vector,
        gap: f32,
        normal: Vector,
        /// The id of the first body.
        first: u32,
        /// The vector from its position to its point of contact.
        arm: Vector,
        /// The id of the second body.
        second: u32,
    }

    /// The intersection of a box from `low` to `high`, a ball, a cylinder and the inside of a mesh. Points are measured
    /// from `Scene::origin`, unless it is an [`Inlet`]'s.
    struct Region {
        low: Vector,
        ball_radius: f32,
        high: Vector,
        cylinder_radius: f32,
        /// The centre of both the ball and the cylinder, and the origin of the mesh.
        centre: Vector,
        /// Half of the cylinder's length.
        half_length: f32,
        /// The cylinder's unit axis.
        axis: Vector,
        /// The index in `nodes` of the root of the mesh's hierarchy, or `NONE`.
        root: u32,
        /// In periodic space, the image of a body that is nearest to this point is the one that is tested.
        middle: Vector,
        padding: u32,
    }

    /// A body that an outlet has removed.
    struct Removal {
        body: Body,
        /// The index of the outlet.
        outlet: u32,
        /// The number of the substep within its step.
        substep: u32,
        padding: [u32; 2],
    }

    /// An inlet that has particles to add. Its points are measured from `middle`.
    struct Inlet {
        /// The middle of the box in which centres are drawn.
        middle: Position,
        /// Where its particles must lie, as if they were at the middle of any axis that is not `bounded`.
        region: Region,
        /// The half extents of that box.
        half: Vector,
        /// The index of its first [`Particle`] that has no room.
        first_failure: u32,
        /// One for each axis along which the region has sides, and else zero.
        bounded: Vector,
        /// The index of its first [`Particle`].
        first: u32,
        seed: [u32; 2],
        /// The start and the end of its [`Solid`] items.
        solids: [u32; 2],
    }

    /// A particle that an inlet is due to add.
    struct Particle {
        /// The orientation of its shape before it is turned.
        orientation: [f32; 4],
        /// The rotation and the centre of its chosen try.
        turn: [f32; 4],
        centre: Vector,
        /// The number of that try, or `NONE`.
        chosen: u32,
        /// Its bounding radius.
        radius: f32,
        /// Half its least width.
        size: f32,
        /// As in [`Motion`].
        form: u32,
        /// `NOT_AT_ALL`, `IN_PLANE` or `ANY_WAY`.
        turning: u32,
        /// The index of its [`Inlet`].
        inlet: u32,
        /// Its first try that has had room in this round, or `NONE`.
        best: u32,
        padding: [u32; 2],
    }

    /// A wall that the kernels know only by its triangles, and that no particle may start inside.
    struct Solid {
        orientation: [f32; 4],
        /// The origin of its mesh, measured from the middle of an inlet.
        centre: Vector,
        /// The index in `nodes` of the root of its hierarchy.
        root: u32,
    }

    /// A measure of any kind. Each kind uses some of the fields.
    struct Measure {
        /// For a wall, only its mesh counts.
        region: Region,
        /// For a wall, the rotation that takes a lever arm to the frame of its mesh.
        rotation: [f32; 4],
        /// A point of a flow's plane, the lowest corner of a grid, or the origin of a wall's mesh in its body's frame.
        origin: Vector,
        /// The id of a wall, the material whose mixing is measured, or the number of the sieves of a flow.
        subject: u32,
        /// The size of a grid's cells.
        spacing: Vector,
        /// Whether the region of the bulk is a box, so that it can have a grid.
        is_box: u32,
        /// The grid's number of cells along each axis.
        counts: [u32; 3],
        /// The index in `facets` of a wall's first triangle.
        first_facet: u32,
        /// The axes along which a region of the bulk has no sides.
        wraps: [u32; 3],
        /// The bounding radius of a wall.
        radius: f32,
        /// The unit normal of a flow's plane.
        normal: Vector,
        padding: u32,
    }
}
