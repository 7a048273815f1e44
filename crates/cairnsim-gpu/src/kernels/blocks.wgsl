// Describes contacts to the solver, and keeps its answer as the next first guess: the twin of `blocks.rs`,
// `laws.rs` and `history.rs` in `cairnsim`, which give the reasons for these numbers.

const COHESION_RANGE = 0.01;
const CREEP = 0.01;
const STILL = 1e-6;

struct Law {
    // Where each of two curves begins and ends in `curves`.
    curves: vec4u,
    friction: f32,
    sticking: f32,
    restitution: f32,
    cohesion: f32,
    // Negative unless it was given.
    range: f32,
    rolling: f32,
    spinning: f32,
    is_varying: u32,
}

// The lower triangle of the table of materials.
var<storage, read_write> laws: array<Law>;
// Speeds and coefficients.
var<storage, read_write> curves: array<vec2f>;

// The last solve's contacts, by the id of their first sphere, so that no sort disturbs them.
var<storage, read_write> past_rows: array<vec2u>;
// The id of the second body, and the packed normal.
var<storage, read_write> past_keys: array<vec2u>;
var<storage, read_write> past_forces: array<vec4f>;
var<storage, read_write> past_couples: array<vec4f>;

struct Contact {
    a: u32,
    b: u32,
    normal: vec3f,
    gap: f32,
    // Of the smaller body.
    size: f32,
    effective_radius: f32,
    law: u32,
}

fn id_of(body: u32) -> u32 {
    if body >= WALL {
        return walls[wall_of(body)].id;
    }
    return tags[body].id;
}

fn contact_at(k: u32) -> Contact {
    let pair = pairs[k];
    let radius = places[pair.x].radius;
    var other = vec2f();
    var materials = vec2u(tags[pair.x].material & 0xffffu);
    if pair.y >= WALL {
        other = vec2f(walls[wall_of(pair.y)].size, walls[wall_of(pair.y)].curvature);
        materials.y = walls[wall_of(pair.y)].material;
    } else {
        other = vec2f(places[pair.y].radius, 1.0 / places[pair.y].radius);
        materials.y = tags[pair.y].material & 0xffffu;
    }
    let row = max(materials.x, materials.y);
    let law = row * (row + 1u) / 2u + min(materials.x, materials.y);
    let effective = 1.0 / (1.0 / radius + other.y);
    return Contact(pair.x, pair.y, geometries[k].xyz, geometries[k].w, min(radius, other.x), effective, law);
}

// From the second body's position to the point of contact.
fn second_arm(contact: Contact) -> vec3f {
    if contact.b >= WALL {
        return wall_offset(contact.a, contact.b) - contact.normal * (places[contact.a].radius + contact.gap);
    }
    return contact.normal * places[contact.b].radius;
}

fn motion_of(slot: u32, at_start: bool) -> Motion {
    if at_start {
        return start_motions[slot];
    }
    return motions[slot];
}

fn second_surface(contact: Contact, at_start: bool) -> vec3f {
    if contact.b < WALL {
        let own = motion_of(contact.b, at_start);
        return own.velocity + cross(own.spin, second_arm(contact));
    }
    let wall = walls[wall_of(contact.b)];
    let turning = cross(select(wall.spin, wall.start_spin, at_start), second_arm(contact));
    let rigid = select(wall.velocity, wall.start_velocity, at_start) + turning;
    return (rigid + reject(wall.belt, contact.normal)) * (1.0 - scene.across);
}

fn slip_of(contact: Contact, at_start: bool) -> vec3f {
    let own = motion_of(contact.a, at_start);
    let rim = cross(contact.normal, own.spin) * places[contact.a].radius;
    return own.velocity - second_surface(contact, at_start) + rim;
}

fn allowance(gap: f32) -> f32 {
    return select(max(gap, 0.0), scene.stabilization * gap, scene.stabilization > 0.0);
}

fn curve_at(range: vec2u, speed: f32) -> f32 {
    var value = curves[range.x].y;
    for (var k = range.x + 1u; k < range.y && curves[k - 1u].x < speed; k++) {
        let share = (speed - curves[k - 1u].x) / (curves[k].x - curves[k - 1u].x);
        value = mix(curves[k - 1u].y, curves[k].y, saturate(share));
    }
    return value;
}

fn friction_of(contact: Contact, law: Law) -> f32 {
    if law.is_varying == 0u {
        return law.friction;
    }
    let speed = length(reject(slip_of(contact, true), contact.normal));
    if speed < CREEP * length(scene.gravity) * scene.h + STILL * contact.size / scene.h {
        return law.sticking;
    }
    return min(curve_at(law.curves.xy, speed), curve_at(law.curves.zw, speed));
}

// The points of one pair share its cohesion.
fn pull_of(contact: Contact, law: Law) -> f32 {
    let range = select(law.range, COHESION_RANGE * contact.size, law.range < 0.0);
    if law.cohesion == 0.0 || contact.gap > range {
        return 0.0;
    }
    var points = 0.0;
    for (var k = contact_starts[contact.a]; k < contact_starts[contact.a + 1u]; k++) {
        points += f32(id_of(pairs[k].y) == id_of(contact.b) && geometries[k].w <= range);
    }
    return law.cohesion * scene.span * scene.h / points;
}

// Of the points that a sphere has with one wall, the one whose normal is nearest to an old one.
fn heir_of(contact: Contact, normal: vec3f) -> u32 {
    var heir = NONE;
    var likeness = -2.0;
    for (var k = contact_starts[contact.a]; k < contact_starts[contact.a + 1u]; k++) {
        if id_of(pairs[k].y) == id_of(contact.b) && dot(geometries[k].xyz, normal) > likeness {
            heir = k;
            likeness = dot(geometries[k].xyz, normal);
        }
    }
    return heir;
}

// The force and couple that contact `k` has from the row of `owner`.
fn inherited(k: u32, contact: Contact, owner: u32, other: u32) -> mat2x3f {
    var sum = mat2x3f();
    let row = past_rows[id_of(owner)];
    let wanted = id_of(other);
    for (var old = row.x; old < row.y; old++) {
        let key = past_keys[old];
        if key.x == wanted && (other < WALL || heir_of(contact, unpack4x8snorm(key.y).xyz) == k) {
            sum[0] += past_forces[old].xyz;
            if scene.couples != 0u {
                sum[1] += past_couples[old].xyz;
            }
        }
    }
    return sum;
}

fn first_guess(k: u32, contact: Contact) -> mat2x3f {
    var guess = mat2x3f();
    if scene.warm_start != 0u {
        guess = inherited(k, contact, contact.a, contact.b);
        // The pair may have been listed the other way round.
        if contact.b < WALL && all(guess[0] == vec3f()) {
            guess = inherited(k, contact, contact.b, contact.a) * -1.0;
        }
    }
    return guess * (scene.span * scene.h);
}

fn set_block(lane: u32, contact: Contact, friction: f32, bias: vec4f, guess: vec3f) {
    ends[lane] = vec2u(contact.a, select(contact.b, NONE, contact.b >= WALL));
    normals[lane] = vec4f(contact.normal, friction);
    biases[lane] = bias;
    impulses[lane] = vec4f(guess + contact.normal * bias.w, 0.0);
    steps[lane] = vec4f(guess, 0.0);
}

fn set_couple(lane: u32, contact: Contact, law: Law, guess: vec3f) {
    var factors = vec2f(contact.effective_radius / places[contact.a].radius, 0.0);
    var response = factors.x * factors.x / motions[contact.a].rim_mass;
    var spin = motions[contact.a].spin;
    if contact.b >= WALL {
        spin -= walls[wall_of(contact.b)].spin;
    } else {
        factors.y = -contact.effective_radius / places[contact.b].radius;
        response += factors.y * factors.y / motions[contact.b].rim_mass;
        spin -= motions[contact.b].spin;
    }
    turn_factors[lane] = factors;
    couple_biases[lane] = vec4f(spin * (contact.effective_radius * scene.h), response);
    couple_impulses[lane] = vec4f(guess, law.rolling);
    couple_steps[lane] = vec4f(guess, law.spinning);
}

@compute @workgroup_size(GROUP)
fn build_records(@builtin(global_invocation_id) id: vec3u) {
    let slot = item(id);
    if slot < args.count {
        let mobility = 1.0 / vec2f(places[slot].mass, motions[slot].rim_mass);
        records[slot] = Record(vec4f(vec3f(), mobility.x), vec4f(vec3f(), mobility.y));
    }
}

@compute @workgroup_size(GROUP)
fn build_blocks(@builtin(global_invocation_id) id: vec3u) {
    let k = item(id);
    if k >= args.count {
        return;
    }
    let contact = contact_at(k);
    let law = laws[contact.law];
    var room = allowance(contact.gap);
    if scene.closed_gap > 0.0 {
        room = select(1e3 * contact.size, 0.0, contact.gap <= scene.closed_gap * contact.size);
    }
    let bias = vec4f(slip_of(contact, false) * scene.h + contact.normal * room, pull_of(contact, law));
    let guess = first_guess(k, contact);
    set_block(lanes[k], contact, friction_of(contact, law), bias, guess[0]);
    if scene.couples != 0u {
        set_couple(lanes[k], contact, law, guess[1]);
    }
}

// The force and the couple of a solved contact.
fn solved_load(k: u32) -> mat2x3f {
    let lane = lanes[k];
    var load = mat2x3f(impulses[lane].xyz - normals[lane].xyz * biases[lane].w, vec3f());
    if scene.couples != 0u {
        load[1] = couple_impulses[lane].xyz;
    }
    return load * (1.0 / (scene.span * scene.h));
}

// A force that is not finite is no guess.
fn if_finite(force: vec3f) -> vec4f {
    return select(vec4f(), vec4f(force, 0.0), is_below(abs(force.x) + abs(force.y) + abs(force.z), HUGE));
}

@compute @workgroup_size(GROUP)
fn remember(@builtin(global_invocation_id) id: vec3u) {
    let k = item(id);
    var is_loaded = false;
    if k < args.count {
        let slot = pairs[k].x;
        let load = solved_load(k);
        if k == contact_starts[slot] {
            past_rows[tags[slot].id] = vec2u(k, contact_starts[slot + 1u]);
        }
        past_keys[k] = vec2u(id_of(pairs[k].y), pack4x8snorm(vec4f(geometries[k].xyz, 0.0)));
        past_forces[k] = if_finite(load[0]);
        if scene.couples != 0u {
            past_couples[k] = if_finite(load[1]);
        }
        is_loaded = any(load[0] != vec3f());
    }
    let loaded = fold_group(id.x % GROUP, vec4f(f32(is_loaded))).x;
    if loaded > 0.0 {
        atomicAdd(&status.loaded, u32(loaded));
    }
}
