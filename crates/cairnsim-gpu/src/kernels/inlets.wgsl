// Finds room for the particles that inlets are due to add, by random sequential addition.
//
// Each particle has a fixed sequence of random poses, its *tries*. It takes the first at which it lies in its region, and
// overlaps no wall, no body and no particle before it. An inlet stops at its first particle that finds no room.
//
// All particles choose at once, in rounds. Each avoids the poses that those before it chose in the last round, until no
// choice changes. The result is the same as if they had chosen one after another.
//
// Meanwhile the last `args.count` slots hold the particles, so that the grid has them. The slots after those hold the tries.

// `resident/data.rs` describes the fields of these three structs.
struct Inlet {
    middle: Position,
    region: Region,
    half: vec3f,
    first_failure: atomic<u32>,
    bounded: vec3f,
    first: u32,
    seed: vec2u,
    solids: vec2u,
}

struct Particle {
    orientation: vec4f,
    turn: vec4f,
    centre: vec3f,
    chosen: u32,
    radius: f32,
    size: f32,
    form: u32,
    turning: u32,
    inlet: u32,
    best: atomic<u32>,
}

struct Solid {
    orientation: vec4f,
    centre: vec3f,
    root: u32,
}

var<storage, read_write> inlets: array<Inlet>;
var<storage, read_write> particles: array<Particle>;
var<storage, read_write> solids: array<Solid>;

// Four numbers that are uniform from 0 to 1, and depend only on the `key`. It is the hash `pcg4d` of Jarzynski and Olano (2020).
fn random_numbers(key: vec4u) -> vec4f {
    var bits = key * 1664525u + 1013904223u;
    for (var mixing = 0u; mixing < 2u; mixing++) {
        bits ^= (bits >> vec4u(16u)) * mixing;
        bits.x += bits.y * bits.w;
        bits.y += bits.z * bits.x;
        bits.z += bits.x * bits.y;
        bits.w += bits.y * bits.z;
    }
    return vec4f(bits >> vec4u(8u)) * 0x1p-24f;
}

// One try of a particle: its centre, measured from the middle of its inlet, and the rotation from its given orientation.
struct Try {
    centre: vec3f,
    turn: vec4f,
}

fn draw_try(k: u32, number: u32) -> Try {
    let inlet = particles[k].inlet;
    let key = vec4u(inlets[inlet].seed, k - inlets[inlet].first, 2u * number);
    let half = inlets[inlet].half - particles[k].size * inlets[inlet].bounded;
    var own = Try((2.0 * random_numbers(key).xyz - 1.0) * half, vec4f(0.0, 0.0, 0.0, 1.0));
    let random = random_numbers(key + vec4u(0u, 0u, 0u, 1u));
    let angles = PI * (2.0 * random.xy - 1.0);
    if particles[k].turning == IN_PLANE {
        own.turn = vec4f(scene.plane_normal * sin(angles.x), cos(angles.x));
    } else if particles[k].turning == ANY_WAY {
        // Shoemake's method, which makes all orientations equally likely.
        own.turn = vec4f(sin(angles), cos(angles)) * sqrt(vec2f(random.z, 1.0 - random.z)).xyxy;
    }
    own.turn = normalize(own.turn);
    return own;
}

// Puts particle `k` into a `slot`, at rest, with these `flags`.
fn put_particle(slot: u32, k: u32, pose: Try, flags: u32) {
    var position = translated(inlets[particles[k].inlet].middle, pose.centre);
    position.radius = particles[k].radius;
    positions[slot] = position;
    motions[slot] = Motion(vec3f(), 0.0, vec3f(), particles[k].form, vec3f(), 0.0, vec3f(), 0u);
    orientations[slot] = compose(pose.turn, particles[k].orientation);
    tags[slot] = Tag(NONE, flags, 0u, NONE, vec3f(), particles[k].size);
}

// Whether a part lies in a region, to within `tolerance`.
fn lies_in(region: Region, part: Convex, tolerance: f32) -> bool {
    if depth_in(region, part.centre, part.radius) >= part.radius - tolerance {
        return true;
    }
    let count = select(2u, part.vertices.y - part.vertices.x, part.kind == HULL);
    for (var k = 0u; k < count; k++) {
        var vertex = vec3f(0.0, 0.0, part.half.z * (2.0 * f32(k) - 1.0));
        if part.kind == HULL {
            vertex = hulls[part.vertices.x + k].point * part.half;
        }
        if depth_in(region, part.centre + rotate(part.orientation, vertex), part.radius) < rounding_of(part) - tolerance {
            return false;
        }
    }
    return true;
}

// Whether a point, measured from the middle of an inlet, is inside one of that inlet's solids.
fn is_in_solid(inlet: u32, point: vec3f) -> bool {
    for (var k = inlets[inlet].solids.x; k < inlets[inlet].solids.y; k++) {
        var offset = point - solids[k].centre;
        offset -= round(offset * scene.inverse_period) * scene.grid_extent;
        if encloses(solids[k].root, unrotate(solids[k].orientation, offset)) {
            return true;
        }
    }
    return false;
}

// Whether the particle in a `slot` lies in the region of its `inlet`, and overlaps no wall.
fn is_clear_of_walls(slot: u32, inlet: u32, centre: vec3f) -> bool {
    for (var k = 0u; k < part_count(slot); k++) {
        let in_region = part_of(slot, k, centre * inlets[inlet].bounded);
        if !lies_in(inlets[inlet].region, in_region, PLACING_OVERLAP * tags[slot].size) {
            return false;
        }
        let part = part_of(slot, k, vec3f());
        var walk = pieces_near(slot, part);
        while next_piece(&walk) {
            if wall_depth(walk, part) > PLACING_OVERLAP {
                return false;
            }
        }
    }
    return !is_in_solid(inlet, centre);
}

fn bodies_overlap(pair: vec2u) -> bool {
    let centre_b = -offset_between(positions[pair.x], positions[pair.y]);
    let size = min(tags[pair.x].size, tags[pair.y].size);
    if length(centre_b) >= positions[pair.x].radius + positions[pair.y].radius {
        return false;
    }
    for (var i = 0u; i < part_count(pair.x); i++) {
        let a = part_of(pair.x, i, vec3f());
        for (var j = 0u; j < part_count(pair.y); j++) {
            let b = part_of(pair.y, j, centre_b);
            var gap = distance(a.centre, b.centre) - (a.radius + b.radius);
            if gap < 0.0 && !(is_sphere(a) && is_sphere(b)) {
                gap = convex_separation(a, b, direction_or(a.centre - b.centre, vec3f(0.0, 0.0, 1.0)), 0.0, size).gap;
            }
            if gap < 0.0 {
                return true;
            }
        }
    }
    return false;
}

// Whether the particle in a `slot` overlaps none of the bodies in the grid whose slots are below `limit`.
fn is_clear_of_bodies(slot: u32, limit: u32) -> bool {
    let ball = vec4f(centre_of(slot), positions[slot].radius + rounding_at(centre_of(slot)));
    for (var level = 0u; level < GRID_LEVELS; level++) {
        var walk = cells_near(ball, level);
        while has_cells(walk) {
            let members = next_cells(&walk);
            for (var k = members.x; k < members.y; k++) {
                if cell_members[k] < limit && bodies_overlap(vec2u(slot, cell_members[k])) {
                    return false;
                }
            }
        }
    }
    return true;
}

// Whether round number `args.mode` is needed. `status.has_changed` is the last round in which a choice has changed.
fn is_round_needed() -> bool {
    return args.mode <= atomicLoad(&status.has_changed) + 1u;
}

// Tests `TRIES_AT_ONCE` tries, from number `args.operand` on, and lowers each particle's `best`. The first tries of all
// particles come first, so most later ones need no test.
@compute @workgroup_size(NARROW_GROUP)
fn test_tries(@builtin(global_invocation_id) id: vec3u) {
    let k = (args.operand + id.x) % args.count;
    let number = (args.operand + id.x) / args.count;
    if !is_round_needed() || number >= min(INLET_TRIES, atomicLoad(&particles[k].best)) {
        return;
    }
    let inlet = particles[k].inlet;
    let slot = scene.slots + id.x;
    let pose = draw_try(k, number);
    if number == 0u && k == inlets[inlet].first {
        atomicStore(&inlets[inlet].first_failure, NONE);
    }
    put_particle(slot, k, pose, 0u);
    if is_clear_of_bodies(slot, scene.slots - args.count + k) && is_clear_of_walls(slot, inlet, pose.centre) {
        atomicMin(&particles[k].best, number);
    }
    check_budget();
}

// Finds the first particle of each inlet that has no room.
@compute @workgroup_size(GROUP)
fn find_failures(@builtin(global_invocation_id) id: vec3u) {
    let k = item_index(id);
    if k < args.count && is_round_needed() && atomicLoad(&particles[k].best) == NONE {
        atomicMin(&inlets[particles[k].inlet].first_failure, k);
    }
}

// Ends a round: puts each particle before its inlet's first failure at its best try, and keeps the others out of the grid.
@compute @workgroup_size(GROUP)
fn choose_tries(@builtin(global_invocation_id) id: vec3u) {
    let k = item_index(id);
    if k >= args.count || !is_round_needed() {
        return;
    }
    let best = atomicExchange(&particles[k].best, NONE);
    let chosen = select(NONE, best, k < atomicLoad(&inlets[particles[k].inlet].first_failure));
    if chosen != particles[k].chosen {
        atomicMax(&status.has_changed, args.mode);
    }
    let pose = draw_try(k, chosen);
    particles[k].chosen = chosen;
    particles[k].centre = pose.centre;
    particles[k].turn = pose.turn;
    put_particle(scene.slots - args.count + k, k, pose, select(0u, REMOVED, chosen == NONE));
}
