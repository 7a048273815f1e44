// The spheres that live on the device, and what happens to each by itself. Lengths and masses are in units
// near those of a typical sphere, and times are in seconds.

// Lengths in one whole of a `Place`.
const WHOLE = 8.0;
// The flags of a tag.
const LOST = 0x10000u;
const GONE = 0x20000u;
const LEVELS = 16u;

// A position in fixed point, with 32 bits on each side of the point. Differences are exact wherever they are.
struct Place {
    whole: vec3i,
    radius: f32,
    part: vec3u,
    mass: f32,
}

struct Motion {
    velocity: vec3f,
    reach: f32,
    spin: vec3f,
    // The moment of inertia over the square of the radius.
    rim_mass: f32,
}

struct Tag {
    id: u32,
    // With the flags.
    material: u32,
    group: u32,
    special: u32,
}

// What few spheres have. These come back to the host after every step.
struct Special {
    acceleration: vec3f,
    is_tracked: u32,
    spin_gain: vec3f,
}

struct Sphere {
    place: Place,
    motion: Motion,
    orientation: vec4f,
    tag: Tag,
}

struct Scene {
    // Near the middle of the spheres. What need not be exact is measured from here.
    origin: Place,
    cell_centre: Place,
    period: Place,
    // The grid at each level: its cells along each axis, and the number of its first.
    levels: array<vec4u, LEVELS>,
    // The grid repeats after these lengths.
    extent: vec3f,
    finest: f32,
    // One over each period, or zero.
    frequency: vec3f,
    cells: u32,
    gravity: vec3f,
    cohesion_range: f32,
    // The axis across a 2D problem, or zero.
    across: vec3f,
    wall_root: u32,
    // The substep's length, how long its forces act, and how far contacts look ahead.
    h: f32,
    span: f32,
    ahead: f32,
    // A search looks about where bodies are after this time, and so far past their reach.
    lead: f32,
    margin: f32,
    max_overlap: f32,
    stabilization: f32,
    // Above zero in the second half of a trapezoidal substep: the gap that counts as closed.
    closed_gap: f32,
    warm_start: u32,
    couples: u32,
    walls: u32,
    outlets: u32,
}

// What a stage tells the host. It starts as zeros.
struct Status {
    sums: array<vec4f, 2>,
    // Of the wholes, in an order that makes each a maximum.
    bounds: array<atomic<u32>, 6>,
    deepest_pair: vec2u,
    deepest: atomic<u32>,
    deepest_slot: atomic<u32>,
    crashed: atomic<u32>,
    crowded: atomic<u32>,
    broken: atomic<u32>,
    astray: atomic<u32>,
    rounds: atomic<u32>,
    colours: atomic<u32>,
    widened: atomic<u32>,
    bounces: atomic<u32>,
    loaded: atomic<u32>,
    leavers: atomic<u32>,
    contacts: u32,
}

var<uniform> scene: Scene;
var<storage, read_write> status: Status;
var<storage, read_write> places: array<Place>;
var<storage, read_write> motions: array<Motion>;
var<storage, read_write> orientations: array<vec4f>;
var<storage, read_write> tags: array<Tag>;
// As the substep began.
var<storage, read_write> start_places: array<Place>;
var<storage, read_write> start_motions: array<Motion>;
var<storage, read_write> start_orientations: array<vec4f>;
var<storage, read_write> specials: array<Special>;
var<storage, read_write> shown: array<Sphere>;

fn shifted(place: Place, whole: vec3i, part: vec3u) -> Place {
    let sum = place.part + part;
    return Place(place.whole + whole + vec3i(sum < part), place.radius, sum, place.mass);
}

fn moved(place: Place, by: vec3f) -> Place {
    let wholes = clamp(by / WHOLE, vec3f(-1e9), vec3f(1e9));
    let part = vec3i(round(min((wholes - round(wholes)) * 0x1p32f, vec3f(0x7fffff80))));
    return shifted(place, vec3i(round(wholes)) - vec3i(part < vec3i()), bitcast<vec3u>(part));
}

// By a whole number of periods.
fn wrapped(place: Place, periods: vec3f) -> Place {
    let times = vec3i(clamp(periods, vec3f(-32767.0), vec3f(32767.0)));
    let upper = times * vec3i(scene.period.part >> vec3u(16u));
    let lower = times * vec3i(scene.period.part & vec3u(0xffffu));
    let wholes = times * scene.period.whole + (upper >> vec3u(16u));
    let most = shifted(place, wholes, bitcast<vec3u>(upper) << vec3u(16u));
    return shifted(most, lower >> vec3u(31u), bitcast<vec3u>(lower));
}

fn difference(a: Place, b: Place) -> vec3f {
    return to_float(a.whole - b.whole - vec3i(a.part < b.part), a.part - b.part) * (WHOLE * 0x1p-32f);
}

// From the nearest image of `b` to `a`.
fn offset_between(a: Place, b: Place) -> vec3f {
    let direct = difference(a, b);
    let periods = round(direct * scene.frequency);
    if all(periods == vec3f()) {
        return direct;
    }
    return difference(a, wrapped(b, periods));
}

fn is_here(slot: u32) -> bool {
    return slot < args.count && (tags[slot].material & GONE) == 0u;
}

fn may_collide(a: u32, b: u32) -> bool {
    return a != NONE && b != NONE && (a != b || a == 0u);
}

// Whether its numbers are still good. The host is told if not.
fn is_sound(slot: u32) -> bool {
    let motion = motions[slot];
    let speed = abs(motion.velocity) + abs(motion.spin);
    if !is_below(speed.x + speed.y + speed.z, 1e15) {
        atomicStore(&status.broken, 1u);
        return false;
    } else if any(abs(places[slot].whole) > vec3i(1 << 30u)) {
        atomicStore(&status.astray, 1u);
        return false;
    }
    return true;
}

@compute @workgroup_size(GROUP)
fn keep(@builtin(global_invocation_id) id: vec3u) {
    let slot = item(id);
    if slot < args.count {
        start_places[slot] = places[slot];
        start_motions[slot] = motions[slot];
        start_orientations[slot] = orientations[slot];
    }
}

// `args.mode` counts the halvings of the reach.
@compute @workgroup_size(GROUP)
fn rewind(@builtin(global_invocation_id) id: vec3u) {
    let slot = item(id);
    if slot < args.count {
        start_motions[slot].reach /= f32(1u << args.mode);
        places[slot] = start_places[slot];
        motions[slot] = start_motions[slot];
        orientations[slot] = start_orientations[slot];
    }
}

@compute @workgroup_size(GROUP)
fn widen(@builtin(global_invocation_id) id: vec3u) {
    let slot = item(id);
    if is_here(slot) {
        let start = start_motions[slot];
        let half = start.velocity / 2.0;
        let beyond = scene.h * (distance(motions[slot].velocity, half) - length(half));
        if beyond > start.reach + 0.05 * places[slot].radius {
            atomicStore(&status.widened, 1u);
        }
        start_motions[slot].reach = max(start.reach, 1.5 * beyond);
    }
}

@compute @workgroup_size(GROUP)
fn apply_forces(@builtin(global_invocation_id) id: vec3u) {
    let slot = item(id);
    if is_here(slot) {
        var motion = motions[slot];
        var own = Special();
        if tags[slot].special != NONE {
            own = specials[tags[slot].special];
        }
        motion.velocity += (scene.gravity + own.acceleration) * scene.span;
        motion.spin += own.spin_gain * scene.span;
        motion.reach += 0.5 * scene.ahead * length(motion.velocity) + scene.cohesion_range;
        motions[slot] = motion;
    }
}

// The solver's velocities are lengths a substep.
fn change_of(record: Record, slot: u32) -> mat2x3f {
    return mat2x3f(record.linear.xyz / scene.h, record.angular.xyz / (scene.h * places[slot].radius));
}

fn add_change(slot: u32, change: mat2x3f) {
    let own = motions[slot];
    motions[slot] = Motion(own.velocity + change[0], 0.0, own.spin + change[1], own.rim_mass);
    _ = is_sound(slot);
}

@compute @workgroup_size(GROUP)
fn apply_impulses(@builtin(global_invocation_id) id: vec3u) {
    if is_here(item(id)) {
        add_change(item(id), change_of(records[item(id)], item(id)));
    }
}

// `tan(θ/2) / θ` from `θ²`. Lambert's continued fraction is far better than a device's own tangent.
fn half_tangent_ratio(square: f32) -> f32 {
    if square > 4.0 {
        return tan(sqrt(square) / 2.0) / sqrt(square);
    }
    let x = square / 4.0;
    return 0.5 * (945.0 - x * (105.0 - x)) / (945.0 - x * (420.0 - 15.0 * x));
}

@compute @workgroup_size(GROUP)
fn integrate(@builtin(global_invocation_id) id: vec3u) {
    let slot = item(id);
    if is_here(slot) {
        let turn = motions[slot].spin * scene.h;
        let gibbs = turn * half_tangent_ratio(dot(turn, turn));
        let own = orientations[slot];
        let change = vec4f(gibbs * own.w + cross(gibbs, own.xyz), -dot(gibbs, own.xyz));
        orientations[slot] = normalize(own + change);
        places[slot] = moved(places[slot], motions[slot].velocity * scene.h);
    }
}

fn note_bounds(whole: vec3i) {
    let ordered = bitcast<vec3u>(whole) ^ vec3u(0x80000000u);
    for (var k = 0u; k < 6u; k++) {
        let value = select(ordered[k % 3u], ~ordered[k % 3u], k < 3u);
        if value > atomicLoad(&status.bounds[k]) {
            atomicMax(&status.bounds[k], value);
        }
    }
}

// Ends a step: wraps the positions, and sums their moments about the origin.
@compute @workgroup_size(GROUP)
fn arrive(@builtin(global_invocation_id) id: vec3u) {
    var moment = vec3f();
    for (var slot = id.x; slot < args.count; slot += args.threads) {
        if is_here(slot) && is_sound(slot) {
            let periods = round(difference(places[slot], scene.cell_centre) * scene.frequency);
            let place = wrapped(places[slot], -periods);
            let tag = tags[slot];
            places[slot] = place;
            moment += place.mass * difference(place, scene.origin);
            if (tag.material & LOST) == 0u {
                note_bounds(place.whole);
            }
            if tag.special != NONE {
                shown[tag.special] = Sphere(place, motions[slot], orientations[slot], tag);
            }
        }
    }
    add_partial(id.x % GROUP, id.x / GROUP, vec4f(moment, 0.0));
}

// The kinetic energy, the mass, and the number of spheres that still collide.
@compute @workgroup_size(GROUP)
fn sum_energy(@builtin(global_invocation_id) id: vec3u) {
    var sums = vec3f();
    for (var slot = id.x; slot < args.count; slot += args.threads) {
        if is_here(slot) {
            let own = motions[slot];
            let rim = own.spin * places[slot].radius;
            let twice = places[slot].mass * dot(own.velocity, own.velocity) + own.rim_mass * dot(rim, rim);
            sums += vec3f(0.5 * twice, places[slot].mass, f32((tags[slot].material & LOST) == 0u));
        }
    }
    add_partial(id.x % GROUP, id.x / GROUP, vec4f(sums, 0.0));
}

@compute @workgroup_size(GROUP)
fn report_sums(@builtin(local_invocation_index) lane: u32) {
    let sums = take_partials(lane);
    if lane == 0u {
        status.sums[args.mode] = sums;
    }
}
