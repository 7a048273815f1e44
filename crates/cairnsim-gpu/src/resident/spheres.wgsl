// The state of the resident spheres, and the kernels that treat each sphere by itself: forces, integration, and the
// sums at the end of a step.
//
// Lengths and masses are in units near the mean radius and mass of the spheres, and times are in seconds.
// `resident/data.rs` describes the fields of the structs that the host shares.

// A position in fixed point: `whole + fraction / 2³²`, in units of `POSITION_UNIT`. Differences between positions are
// thus equally precise everywhere. A sphere's radius and mass fill the padding.
struct Position {
    whole: vec3i,
    radius: f32,
    fraction: vec3u,
    mass: f32,
}

struct Motion {
    velocity: vec3f,
    alert_distance: f32,
    spin: vec3f,
    scaled_inertia: f32,
    acceleration: vec3f,
    surprise: f32,
    angular_acceleration: vec3f,
    recurrences: u32,
}

// What identifies a sphere.
struct Tag {
    id: u32,
    material: u32,
    group: u32,
    extra: u32,
}

// The data of a sphere that has a constant load, or whose state the host wants after every step.
struct Extra {
    acceleration: vec3f,
    is_tracked: u32,
    angular_acceleration: vec3f,
}

struct Sphere {
    position: Position,
    motion: Motion,
    orientation: vec4f,
    tag: Tag,
}

// The settings of the current stage.
struct Scene {
    origin: Position,
    cell_centre: Position,
    period: Position,
    levels: array<vec4u, GRID_LEVELS>,
    grid_extent: vec3f,
    cell_width: f32,
    inverse_period: vec3f,
    cells: u32,
    gravity: vec3f,
    cohesion_range: f32,
    plane_normal: vec3f,
    wall_root: u32,
    h: f32,
    force_duration: f32,
    look_ahead: f32,
    search_time: f32,
    margin: f32,
    max_overlap: f32,
    stabilization: f32,
    closed_gap: f32,
    warm_start: u32,
    has_rolling: u32,
    walls: u32,
    outlets: u32,
    step: f32,
    lag: f32,
    tolerance: f32,
    has_curvature: u32,
}

// The results of a stage, which the host clears before it and reads after it.
struct Status {
    sums: array<vec4f, 5>,
    bounds: array<atomic<u32>, 6>,
    deepest_pair: vec2u,
    deepest: atomic<u32>,
    deepest_slot: atomic<u32>,
    tunnelled: atomic<u32>,
    crowded: atomic<u32>,
    non_finite: atomic<u32>,
    out_of_range: atomic<u32>,
    rounds: atomic<u32>,
    colours: atomic<u32>,
    margin_exceeded: atomic<u32>,
    bounces: atomic<u32>,
    loaded: atomic<u32>,
    removed: atomic<u32>,
    contacts: u32,
    learnt: atomic<u32>,
}

var<uniform> scene: Scene;
var<storage, read_write> status: Status;
var<storage, read_write> positions: array<Position>;
var<storage, read_write> motions: array<Motion>;
var<storage, read_write> orientations: array<vec4f>;
var<storage, read_write> tags: array<Tag>;
// The spheres as the substep began, from which `rewind` restores them.
var<storage, read_write> start_positions: array<Position>;
var<storage, read_write> start_motions: array<Motion>;
var<storage, read_write> start_orientations: array<vec4f>;
var<storage, read_write> extras: array<Extra>;
// For each entry of `extras`, its sphere's state at the end of the step.
var<storage, read_write> reported: array<Sphere>;

// Adds a 64-bit fixed-point offset to a position, with the carry from the fraction.
fn add_fixed(position: Position, whole: vec3i, fraction: vec3u) -> Position {
    let sum = position.fraction + fraction;
    return Position(position.whole + whole + vec3i(sum < fraction), position.radius, sum, position.mass);
}

// A position moved by the vector `by`.
fn translated(position: Position, by: vec3f) -> Position {
    let wholes = clamp(by / POSITION_UNIT, vec3f(-1e9), vec3f(1e9));
    let fraction = vec3i(round(min((wholes - round(wholes)) * 0x1p32f, vec3f(0x7fffff80))));
    return add_fixed(position, vec3i(round(wholes)) - vec3i(fraction < vec3i()), bitcast<vec3u>(fraction));
}

// A position moved by a whole number of periods along each axis. The product is exact: the period's fraction is
// multiplied in two halves of 16 bits, so that nothing overflows.
fn wrapped(position: Position, periods: vec3f) -> Position {
    let times = vec3i(clamp(periods, vec3f(-32767.0), vec3f(32767.0)));
    let upper = times * vec3i(scene.period.fraction >> vec3u(16u));
    let lower = times * vec3i(scene.period.fraction & vec3u(0xffffu));
    let wholes = times * scene.period.whole + (upper >> vec3u(16u));
    let most = add_fixed(position, wholes, bitcast<vec3u>(upper) << vec3u(16u));
    return add_fixed(most, lower >> vec3u(31u), bitcast<vec3u>(lower));
}

// The vector from `b` to `a`. It is subtracted in fixed point, and only then rounded to floats.
fn difference(a: Position, b: Position) -> vec3f {
    return to_float(a.whole - b.whole - vec3i(a.fraction < b.fraction), a.fraction - b.fraction)
        * (POSITION_UNIT * 0x1p-32f);
}

// The vector to `a` from the periodic image of `b` that is nearest to it.
fn offset_between(a: Position, b: Position) -> vec3f {
    let direct = difference(a, b);
    let periods = round(direct * scene.inverse_period);
    if all(periods == vec3f()) {
        return direct;
    }
    return difference(a, wrapped(b, periods));
}

// Whether `slot` is within the dispatch and holds a sphere that no outlet has removed.
fn is_present(slot: u32) -> bool {
    return slot < args.count && (tags[slot].material & REMOVED) == 0u;
}

// Whether bodies of these two collision groups collide. Those of one group do not, unless it is group 0, and those of
// the group `NONE` collide with nothing.
fn may_collide(a: u32, b: u32) -> bool {
    return a != NONE && b != NONE && (a != b || a == 0u);
}

// Whether a sphere's velocity is finite and its position within the fixed-point range. If not, it sets a flag in
// `status`.
fn check_state(slot: u32) -> bool {
    let motion = motions[slot];
    let speed = abs(motion.velocity) + abs(motion.spin);
    if !is_below(speed.x + speed.y + speed.z, MAX_SPEED) {
        atomicStore(&status.non_finite, 1u);
        return false;
    } else if any(abs(positions[slot].whole) > vec3i(i32(MAX_WHOLE))) {
        atomicStore(&status.out_of_range, 1u);
        return false;
    }
    return true;
}

// After tunnelling, enlarges the alert distance that each sphere starts the next attempt with. The contact search
// covered a ball whose diameter is the sphere's travel `h v`; `beyond` is how far outside that ball the solved velocity
// took it.
@compute @workgroup_size(GROUP)
fn enlarge_margins(@builtin(global_invocation_id) id: vec3u) {
    let slot = item_index(id);
    if is_present(slot) {
        let start = start_motions[slot];
        let half = start.velocity / 2.0;
        let beyond = scene.h * (distance(motions[slot].velocity, half) - length(half));
        if beyond > start.alert_distance + MARGIN * positions[slot].radius {
            atomicStore(&status.margin_exceeded, 1u);
        }
        start_motions[slot].alert_distance = max(start.alert_distance, ENLARGEMENT * beyond);
    }
}

// Adds gravity and the constant loads to the velocities. It also adds half of the sphere's travel and the range of
// cohesion to its alert distance.
@compute @workgroup_size(GROUP)
fn apply_forces(@builtin(global_invocation_id) id: vec3u) {
    let slot = item_index(id);
    if is_present(slot) {
        var motion = motions[slot];
        motion = accelerated(motion, prescribed_acceleration(slot), scene.force_duration);
        motion.alert_distance += 0.5 * scene.look_ahead * length(motion.velocity) + scene.cohesion_range;
        motions[slot] = motion;
    }
}

// A solver body's changes of velocity and of angular velocity, per second. The solver's velocities are lengths per
// substep, and its spins are scaled by the radius.
fn velocity_change(body: SolverBody, slot: u32) -> mat2x3f {
    return mat2x3f(body.linear.xyz / scene.h, body.angular.xyz / (scene.h * positions[slot].radius));
}

// Adds to a sphere's velocity and angular velocity, and resets its alert distance to zero.
fn add_velocity_change(slot: u32, change: mat2x3f) {
    motions[slot] = accelerated(motions[slot], change, 1.0);
    motions[slot].alert_distance = 0.0;
    _ = check_state(slot);
}

// Adds the solved changes of velocity to the spheres.
@compute @workgroup_size(GROUP)
fn apply_impulses(@builtin(global_invocation_id) id: vec3u) {
    if is_present(item_index(id)) {
        add_velocity_change(item_index(id), velocity_change(solver_bodies[item_index(id)], item_index(id)));
    }
}

// `tan(θ/2) / θ` from `θ²`, which turns a rotation vector into a Gibbs vector. Small angles use Lambert's continued
// fraction, because a GPU's own tangent has a large relative error there.
fn half_tangent_ratio(square: f32) -> f32 {
    if square > MAX_SERIES_ANGLE * MAX_SERIES_ANGLE {
        return tan(sqrt(square) / 2.0) / sqrt(square);
    }
    let x = square / 4.0;
    return 0.5 * (945.0 - x * (105.0 - x)) / (945.0 - x * (420.0 - 15.0 * x));
}

// Moves and rotates each sphere at constant velocity for `scene.h`.
@compute @workgroup_size(GROUP)
fn integrate(@builtin(global_invocation_id) id: vec3u) {
    let slot = item_index(id);
    if is_present(slot) {
        let rotation = motions[slot].spin * scene.h;
        let gibbs = rotation * half_tangent_ratio(dot(rotation, rotation));
        let own = orientations[slot];
        let change = vec4f(gibbs * own.w + cross(gibbs, own.xyz), -dot(gibbs, own.xyz));
        orientations[slot] = normalize(own + change);
        positions[slot] = translated(positions[slot], motions[slot].velocity * scene.h);
    }
}

// Extends the bounding box in `status.bounds` to hold the integer part of a fixed-point position. The box is kept so
// that `atomicMax` on zeroed memory finds all six bounds. Flipping the sign bit maps signed integers to unsigned ones
// in the same order. The three lower bounds also have all bits inverted, which reverses that order.
fn extend_bounds(whole: vec3i) {
    let ordered = bitcast<vec3u>(whole) ^ vec3u(0x80000000u);
    for (var k = 0u; k < 6u; k++) {
        let value = select(ordered[k % 3u], ~ordered[k % 3u], k < 3u);
        if value > atomicLoad(&status.bounds[k]) {
            atomicMax(&status.bounds[k], value);
        }
    }
}

// Ends a step: wraps the positions into the periodic cell, finds their bounds, fills `reported`, and sums mass times
// position, measured from `scene.origin`.
@compute @workgroup_size(GROUP)
fn end_step(@builtin(global_invocation_id) id: vec3u) {
    var moment = vec3f();
    for (var slot = id.x; slot < args.count; slot += args.threads) {
        if is_present(slot) && check_state(slot) {
            let periods = round(difference(positions[slot], scene.cell_centre) * scene.inverse_period);
            let position = wrapped(positions[slot], -periods);
            let tag = tags[slot];
            positions[slot] = position;
            moment += position.mass * difference(position, scene.origin);
            if (tag.material & LOST) == 0u {
                extend_bounds(position.whole);
            }
            if tag.extra != NONE {
                reported[tag.extra] = Sphere(position, motions[slot], orientations[slot], tag);
            }
        }
    }
    add_partial(id.x % GROUP, id.x / GROUP, vec4f(moment, 0.0));
}

// Sums the kinetic energy in `x`, the mass in `y`, and the number of spheres that are not lost in `z`.
@compute @workgroup_size(GROUP)
fn sum_energy(@builtin(global_invocation_id) id: vec3u) {
    var sums = vec3f();
    for (var slot = id.x; slot < args.count; slot += args.threads) {
        if is_present(slot) {
            let own = motions[slot];
            let rim = own.spin * positions[slot].radius;
            let twice = positions[slot].mass * dot(own.velocity, own.velocity) + own.scaled_inertia * dot(rim, rim);
            sums += vec3f(0.5 * twice, positions[slot].mass, f32((tags[slot].material & LOST) == 0u));
        }
    }
    add_partial(id.x % GROUP, id.x / GROUP, vec4f(sums, 0.0));
}

// Reduces `partials` into entry `args.mode` of `status.sums`.
@compute @workgroup_size(GROUP)
fn report_sums(@builtin(local_invocation_index) thread: u32) {
    let sums = reduce_partials(thread);
    if thread == 0u {
        status.sums[args.mode] = sums;
    }
}
