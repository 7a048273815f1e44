// Turns contacts into the solver's constraints, by the contact laws, and caches the solved forces as the next warm
// start. The CPU backend of `cairnsim` applies the same laws.
//
// The solver's unit of time is the substep, so its velocities are lengths and its impulses are masses times lengths.

// The contact law of a pair of materials. `resident/data.rs` describes the fields.
struct Law {
    curves: vec4u,
    friction: f32,
    static_friction: f32,
    restitution: f32,
    cohesion: f32,
    range: f32,
    rolling: f32,
    spinning: f32,
    is_varying: u32,
}

// The lower triangle of the symmetric table of laws, row by row, indexed by the two materials.
var<storage, read_write> laws: array<Law>;
// The points of all friction curves: a slip speed and a coefficient of friction.
var<storage, read_write> curves: array<vec2f>;

// The warm-start cache holds the contacts of the last solve. This array has the start and the end of each sphere's
// contacts in it. It is indexed by id, so that sorting the spheres leaves it valid.
var<storage, read_write> cached_ranges: array<vec2u>;
// For each cached contact, the id of the second body, and the normal packed into four bytes.
var<storage, read_write> cached_keys: array<vec2u>;
// For each cached contact, the force on the first body. A force, unlike an impulse, stays valid if the substep changes.
var<storage, read_write> cached_forces: array<vec4f>;
// For each cached contact, the torque that resisted rolling and spinning, divided by the effective radius.
var<storage, read_write> cached_rolling: array<vec4f>;

// One contact, gathered from the arrays. `a` is a sphere's slot, and `b` a sphere's slot or a wall's key.
struct Contact {
    a: u32,
    b: u32,
    normal: vec3f,
    gap: f32,
    // The size of the smaller body: a sphere's radius, or a wall's inner radius.
    size: f32,
    // One over the sum of the two surfaces' curvatures.
    effective_radius: f32,
    // The index into `laws`.
    law: u32,
}

// The id of a body that is given by its slot or, for a wall, by its key.
fn id_of(body: u32) -> u32 {
    if body >= WALL {
        return walls[wall_of(body)].id;
    }
    return tags[body].id;
}

fn contact_at(k: u32) -> Contact {
    let pair = pairs[k];
    let radius = positions[pair.x].radius;
    var other = vec2f();
    var materials = vec2u(tags[pair.x].material & MATERIAL_MASK);
    if pair.y >= WALL {
        // A round wall's rolling radius is the distance of its centre from the plane of the contact.
        let height = abs(dot(wall_offset(pair.x, pair.y), geometries[k].xyz) - radius - geometries[k].w);
        other = vec2f(walls[wall_of(pair.y)].size, min(walls[wall_of(pair.y)].curvature, 1.0 / max(height, TINY)));
        materials.y = walls[wall_of(pair.y)].material;
    } else {
        other = vec2f(positions[pair.y].radius, 1.0 / positions[pair.y].radius);
        materials.y = tags[pair.y].material & MATERIAL_MASK;
    }
    let row = max(materials.x, materials.y);
    let law = row * (row + 1u) / 2u + min(materials.x, materials.y);
    let effective = 1.0 / (1.0 / radius + other.y);
    return Contact(pair.x, pair.y, geometries[k].xyz, geometries[k].w, min(radius, other.x), effective, law);
}

// The vector from the second body's position to the contact point.
fn arm_b(contact: Contact) -> vec3f {
    if contact.b >= WALL {
        return wall_offset(contact.a, contact.b) - contact.normal * (positions[contact.a].radius + contact.gap);
    }
    return contact.normal * positions[contact.b].radius;
}

fn motion_of(slot: u32, at_start: bool) -> Motion {
    if at_start {
        return start_motions[slot];
    }
    return motions[slot];
}

// The velocity of the second body's surface at the contact point, including a conveyor's belt. It is that at the start
// of the substep if `at_start`, and else the present one.
fn surface_velocity_b(contact: Contact, at_start: bool) -> vec3f {
    if contact.b < WALL {
        let own = motion_of(contact.b, at_start);
        return own.velocity + cross(own.spin, arm_b(contact));
    }
    let wall = walls[wall_of(contact.b)];
    let from_spin = cross(select(wall.spin, wall.start_spin, at_start), arm_b(contact));
    let rigid = select(wall.velocity, wall.start_velocity, at_start) + from_spin;
    return (rigid + reject(wall.belt, contact.normal)) * (1.0 - scene.plane_normal);
}

// The velocity of the first body's surface relative to the second's, at the contact point.
fn contact_velocity(contact: Contact, at_start: bool) -> vec3f {
    let own = motion_of(contact.a, at_start);
    let rim = cross(contact.normal, own.spin) * positions[contact.a].radius;
    return own.velocity - surface_velocity_b(contact, at_start) + rim;
}

// How far the bodies may approach in the substep: the gap, or zero if they overlap. With Baumgarte stabilisation it is
// that factor times the gap, which is negative for an overlap and so pushes the bodies apart.
fn gap_term(gap: f32) -> f32 {
    return select(max(gap, 0.0), scene.stabilization * gap, scene.stabilization > 0.0);
}

// Interpolates linearly in the friction curve that occupies `range` of `curves`. The curve is constant beyond its ends.
fn curve_at(range: vec2u, speed: f32) -> f32 {
    var value = curves[range.x].y;
    for (var k = range.x + 1u; k < range.y && curves[k - 1u].x < speed; k++) {
        let fraction = (speed - curves[k - 1u].x) / (curves[k].x - curves[k - 1u].x);
        value = mix(curves[k - 1u].y, curves[k].y, saturate(fraction));
    }
    return value;
}

// The coefficient of friction. If it varies, it is chosen by the slip speed at the start of the substep.
fn friction_of(contact: Contact, law: Law) -> f32 {
    if law.is_varying == 0u {
        return law.friction;
    }
    let speed = length(reject(expected_velocity(contact, scene.lag), contact.normal));
    // A change of the forces leaves that speed in doubt for one substep.
    var surprise = motions[contact.a].surprise;
    if contact.b < WALL {
        surprise += motions[contact.b].surprise;
    }
    let fall = length(scene.gravity) * scene.h;
    let gain = distance(contact_velocity(contact, false), contact_velocity(contact, true));
    let doubt = min(2.0 * scene.lag * surprise, max(fall, gain));
    var spin = motion_of(contact.a, true).spin;
    if contact.b < WALL {
        spin -= motion_of(contact.b, true).spin;
    } else {
        spin -= walls[wall_of(contact.b)].start_spin;
    }
    let creep = STICKING_CREEP * contact.size * length(spin);
    if speed < STICKING_SPEED * fall + RESTING_SPEED * contact.size / scene.step + doubt + creep {
        return law.static_friction;
    }
    return min(curve_at(law.curves.xy, speed), curve_at(law.curves.zw, speed));
}

// The gap up to which cohesion acts.
fn cohesion_range(contact: Contact, law: Law) -> f32 {
    return select(law.range, COHESION_RANGE * contact.size, law.range < 0.0);
}

// The sum of the inverse masses of a contact's bodies.
fn mobility_of(contact: Contact) -> f32 {
    var mobility = 1.0 / positions[contact.a].mass;
    if contact.b < WALL {
        mobility += 1.0 / positions[contact.b].mass;
    }
    return mobility;
}

// The impulse of cohesion at one point, if the pair had no other. It acts only while the gap is within its range, so a
// pair that escapes has done the work of that force over that range and no more.
fn lone_cohesion(contact: Contact, law: Law) -> f32 {
    let range = cohesion_range(contact, law);
    let speed = dot(expected_velocity(contact, scene.lag), contact.normal);
    let whole = law.cohesion * scene.force_duration;
    if contact.gap > range {
        let within = 1.0 - (contact.gap - range) / max(-speed * scene.h, TINY);
        return select(0.0, whole * within, within > 0.0 && scene.closed_gap == 0.0);
    }
    let work = law.cohesion * (range - max(contact.gap, 0.0));
    let squared = speed * speed - 2.0 * work * mobility_of(contact);
    if speed > 0.0 && squared > 0.0 {
        return min(2.0 * work / (speed + sqrt(squared)), whole);
    }
    return whole;
}

// The impulse with which cohesion pulls a contact together, times `h`. That of the pair is that of the point that it
// acts on longest, and is shared among its points.
fn adhesive_impulse(contact: Contact, law: Law) -> f32 {
    if law.cohesion == 0.0 {
        return 0.0;
    }
    var most = 0.0;
    var sum = 0.0;
    for (var k = contact_starts[contact.a]; k < contact_starts[contact.a + 1u]; k++) {
        if id_of(pairs[k].y) == id_of(contact.b) {
            let own = lone_cohesion(contact_at(k), law);
            most = max(most, own);
            sum += own;
        }
    }
    return lone_cohesion(contact, law) * (most / max(sum, TINY)) * scene.h;
}

// Among the present contacts between this contact's two bodies, the index of the one whose normal is nearest to a
// cached `normal`. That contact gets the cached force. Only a wall can have several contacts with one sphere.
fn matching_contact(contact: Contact, normal: vec3f) -> u32 {
    var best = NONE;
    var best_cosine = -2.0;
    for (var k = contact_starts[contact.a]; k < contact_starts[contact.a + 1u]; k++) {
        if id_of(pairs[k].y) == id_of(contact.b) && dot(geometries[k].xyz, normal) > best_cosine {
            best = k;
            best_cosine = dot(geometries[k].xyz, normal);
        }
    }
    return best;
}

// The force and the rolling resistance that contact `k` gets from the cached contacts in which `owner` was the first
// body and `other` the second.
fn cached_load(k: u32, contact: Contact, owner: u32, other: u32) -> mat2x3f {
    var sum = mat2x3f();
    let range = cached_ranges[id_of(owner)];
    let wanted = id_of(other);
    for (var old = range.x; old < range.y; old++) {
        let key = cached_keys[old];
        if key.x == wanted && (other < WALL || matching_contact(contact, unpack4x8snorm(key.y).xyz) == k) {
            sum[0] += cached_forces[old].xyz;
            if scene.has_rolling != 0u {
                sum[1] += cached_rolling[old].xyz;
            }
        }
    }
    return sum;
}

// The warm start of contact `k`: its impulse, and its impulse against rolling.
fn warm_start_impulses(k: u32, contact: Contact) -> mat2x3f {
    var guess = mat2x3f();
    if scene.warm_start != 0u {
        guess = cached_load(k, contact, contact.a, contact.b);
        // In the last solve the two spheres may have been listed in the other order, which reverses the force.
        if contact.b < WALL && all(guess[0] == vec3f()) {
            guess = cached_load(k, contact, contact.b, contact.a) * -1.0;
        }
    }
    return guess * (scene.force_duration * scene.h);
}

// Writes a contact to entry `index` of the solver's arrays. `bias.w` is the adhesive impulse, and `guess` the warm
// start.
fn set_constraint(index: u32, contact: Contact, friction: f32, bias: vec4f, guess: vec3f) {
    contact_bodies[index] = vec2u(contact.a, select(contact.b, NONE, contact.b >= WALL));
    normals[index] = vec4f(contact.normal, friction);
    biases[index] = bias;
    impulses[index] = vec4f(guess + contact.normal * bias.w, 0.0);
    increments[index] = vec4f(guess, 0.0);
}

// Writes a contact's resistance to rolling and spinning to entry `index` of the solver's arrays.
fn set_rolling(index: u32, contact: Contact, law: Law, guess: vec3f) {
    var factors = vec2f(contact.effective_radius / positions[contact.a].radius, 0.0);
    var delassus = factors.x * factors.x / motions[contact.a].scaled_inertia;
    var spin = motions[contact.a].spin;
    if contact.b >= WALL {
        spin -= walls[wall_of(contact.b)].spin;
    } else {
        factors.y = -contact.effective_radius / positions[contact.b].radius;
        delassus += factors.y * factors.y / motions[contact.b].scaled_inertia;
        spin -= motions[contact.b].spin;
    }
    rolling_factors[index] = factors;
    rolling_biases[index] = vec4f(spin * (contact.effective_radius * scene.h), delassus);
    rolling_impulses[index] = vec4f(guess, law.rolling);
    rolling_increments[index] = vec4f(guess, law.spinning);
}

// Gives each solver body its inverse mass and inertia, and no change of velocity.
@compute @workgroup_size(GROUP)
fn build_solver_bodies(@builtin(global_invocation_id) id: vec3u) {
    let slot = item_index(id);
    if slot < args.count {
        let mobility = 1.0 / vec2f(positions[slot].mass, motions[slot].scaled_inertia);
        solver_bodies[slot] = SolverBody(vec4f(vec3f(), mobility.x), vec4f(vec3f(), mobility.y));
    }
}

// Builds the velocity problem, with a thread for each contact.
@compute @workgroup_size(GROUP)
fn build_constraints(@builtin(global_invocation_id) id: vec3u) {
    let k = item_index(id);
    if k >= args.count {
        return;
    }
    let contact = contact_at(k);
    let law = laws[contact.law];
    var allowed_approach = gap_term(contact.gap);
    // In the second half of a trapezoidal substep, a contact is either closed, or gets a gap that it cannot cross.
    if scene.closed_gap > 0.0 {
        let approach = -dot(contact_velocity(contact, false), contact.normal);
        let resting = RESTING_SUBSTEPS * length(scene.gravity) * scene.h + RESTING_SPEED * contact.size / scene.step;
        let will_bounce = law.restitution > 0.0 && law.cohesion == 0.0 && approach > resting;
        let is_closed = contact.gap <= scene.closed_gap * contact.size && !will_bounce;
        allowed_approach = select(OPEN_APPROACH * contact.size, 0.0, is_closed);
        // Cohesion may be strong enough to close the gap many times over.
        if law.cohesion > 0.0 && contact.gap <= cohesion_range(contact, law) {
            allowed_approach = min(allowed_approach, contact.gap * scene.h / scene.force_duration);
        }
    }
    let velocity = contact_velocity(contact, false) + curvature_term(contact);
    let bias = vec4f(velocity * scene.h + contact.normal * allowed_approach, adhesive_impulse(contact, law));
    let guess = warm_start_impulses(k, contact);
    set_constraint(solver_indices[k], contact, friction_of(contact, law), bias, guess[0]);
    if scene.has_rolling != 0u {
        set_rolling(solver_indices[k], contact, law, guess[1]);
    }
}

// The force on the first body of solved contact `k`, and its torque against rolling divided by the effective radius.
// The solver's impulse is shifted by the adhesive impulse `biases[index].w` along the normal, which is taken off here.
fn solved_load(k: u32) -> mat2x3f {
    let index = solver_indices[k];
    var load = mat2x3f(impulses[index].xyz - normals[index].xyz * biases[index].w, vec3f());
    if scene.has_rolling != 0u {
        load[1] = rolling_impulses[index].xyz;
    }
    return load * (1.0 / (scene.force_duration * scene.h));
}

// The force, or zero if it is not finite. A NaN in the cache would spoil the warm start of the next attempt as well.
fn if_finite(force: vec3f) -> vec4f {
    return select(vec4f(), vec4f(force, 0.0), is_below(abs(force.x) + abs(force.y) + abs(force.z), HUGE));
}

// Stores the solved forces in the warm-start cache, and counts the contacts that carry force in `status.loaded`.
@compute @workgroup_size(GROUP)
fn cache_forces(@builtin(global_invocation_id) id: vec3u) {
    let k = item_index(id);
    var is_loaded = false;
    if k < args.count {
        let slot = pairs[k].x;
        let load = solved_load(k);
        if k == contact_starts[slot] {
            cached_ranges[tags[slot].id] = vec2u(k, contact_starts[slot + 1u]);
        }
        cached_keys[k] = vec2u(id_of(pairs[k].y), pack4x8snorm(vec4f(geometries[k].xyz, 0.0)));
        cached_forces[k] = if_finite(load[0]);
        if scene.has_rolling != 0u {
            cached_rolling[k] = if_finite(load[1]);
        }
        is_loaded = any(load[0] != vec3f());
    }
    let loaded = reduce_group(id.x % GROUP, vec4f(f32(is_loaded))).x;
    if loaded > 0.0 {
        atomicAdd(&status.loaded, u32(loaded));
    }
}
