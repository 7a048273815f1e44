// Turns contacts into the solver's constraints, by the contact laws. The CPU backend of `cairnsim` applies the same
// laws.

// The contact law of a pair of materials.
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
    modulus: f32,
    shear_ratio: f32,
    damping_ratio: f32,
    pull: f32,
    dry_range: f32,
    volume: f32,
    volume_factor: f32,
    rupture: f32,
    passes: u32,
    conductance: f32,
    conductivity: f32,
    heating: f32,
}

// The lower triangle of the symmetric table of laws, row by row, indexed by the two materials.
var<storage, read_write> laws: array<Law>;
// The points of all friction curves: a slip speed and a coefficient of friction.
var<storage, read_write> curves: array<vec2f>;

// One contact, gathered from the arrays. `a` is a slot, and `b` a slot or a wall's key.
struct Contact {
    a: u32,
    b: u32,
    normal: vec3f,
    gap: f32,
    // The vectors from each body's position to its point of contact.
    arm_a: vec3f,
    arm_b: vec3f,
    // Each body's radius of curvature there, or `FLAT`.
    radii: vec2f,
    // The size of the smaller body.
    size: f32,
}

fn contact_at(k: u32) -> Contact {
    let pair = contacts[k];
    let normal = geometries[k].xyz;
    var contact = Contact(pair.x, pair.y, normal, geometries[k].w, vec3f(), vec3f(), vec2f(), pair_size(pair));
    if GENERAL {
        contact.arm_a = arms[k][0].xyz;
        contact.arm_b = arms[k][1].xyz;
        contact.radii = vec2f(arms[k][0].w, arms[k][1].w);
        return contact;
    }
    contact.radii = vec2f(positions[pair.x].radius, FLAT);
    contact.arm_a = normal * -contact.radii.x;
    if pair.y >= WALL {
        contact.arm_b = wall_offset(pair.x, pair.y) - normal * (contact.radii.x + contact.gap);
    } else {
        contact.radii.y = positions[pair.y].radius;
        contact.arm_b = normal * contact.radii.y;
    }
    return contact;
}

// A body's material, with its flags.
fn material_of(body: u32) -> u32 {
    if body >= WALL {
        return walls[wall_of(body)].material;
    }
    return tags[body].material;
}

fn law_between(pair: vec2u) -> Law {
    let materials = vec2u(material_of(pair.x), material_of(pair.y)) & vec2u(MATERIAL_MASK);
    let row = max(materials.x, materials.y);
    return laws[row * (row + 1u) / 2u + min(materials.x, materials.y)];
}

fn law_of(contact: Contact) -> Law {
    return law_between(vec2u(contact.a, contact.b));
}

fn is_elastic(law: Law) -> bool {
    return law.modulus > 0.0;
}

// One over the sum of the two surfaces' curvatures, for rolling. The radius of a round body is the distance of its
// centre from the plane of the contact.
fn effective_radius(contact: Contact) -> f32 {
    let heights = abs(vec2f(dot(contact.arm_a, contact.normal), dot(contact.arm_b, contact.normal)));
    let is_faceted = (vec2u(material_of(contact.a), material_of(contact.b)) & vec2u(FACETED)) != vec2u();
    let curvatures = select(1.0 / max(heights, vec2f(size_of(contact.a), size_of(contact.b))), vec2f(), is_faceted);
    return select(1.0 / max(curvatures.x + curvatures.y, TINY), contact.size, all(is_faceted));
}

// The range of the contacts about contact `k` that holds all those between its two bodies. If the second is a wall, it
// holds those with other walls too.
fn points_about(k: u32) -> vec2u {
    let own = min(contacts[k], vec2u(WALL));
    var range = vec2u(k, k + 1u);
    while range.x > 0u && all(min(contacts[range.x - 1u], vec2u(WALL)) == own) {
        range.x--;
    }
    while range.y < status.counts.contacts && all(min(contacts[range.y], vec2u(WALL)) == own) {
        range.y++;
    }
    return range;
}

// The number of the points between the two bodies of contact `k` that are about as near as the nearest.
fn near_points(k: u32) -> f32 {
    let range = points_about(k);
    let other = id_of(contacts[k].y);
    var least_gap = HUGE;
    for (var point = range.x; point < range.y; point++) {
        least_gap = min(least_gap, select(HUGE, geometries[point].w, id_of(contacts[point].y) == other));
    }
    let near_gap = max(least_gap, 0.0) + scene.max_overlap * pair_size(contacts[k]);
    var near = 0.0;
    for (var point = range.x; point < range.y; point++) {
        near += f32(geometries[point].w <= near_gap && id_of(contacts[point].y) == other);
    }
    return max(near, 1.0);
}

// The twist of a body or a wall: that at the start of the substep if `at_start`, and else the present one.
fn twist_at(body: u32, at_start: bool) -> mat2x3f {
    if body >= WALL && at_start {
        return mat2x3f(walls[wall_of(body)].start_velocity, walls[wall_of(body)].start_spin);
    } else if body >= WALL {
        return mat2x3f(walls[wall_of(body)].velocity, walls[wall_of(body)].spin);
    } else if at_start {
        return mat2x3f(start_motions[body].velocity, start_motions[body].spin);
    }
    return mat2x3f(motions[body].velocity, motions[body].spin);
}

// The velocity that the belt of a contact's second body has apart from its spin. That body must be a wall.
fn running_velocity(contact: Contact) -> vec3f {
    let wall = wall_of(contact.b);
    let along = reject(walls[wall].belt, contact.normal);
    let sine = sqrt(length_squared(along) / max(length_squared(walls[wall].belt), TINY));
    return select(vec3f(), along / sine, sine > MIN_BELT_SINE);
}

// The velocity of the surface of a contact's second body against that body, which must be a wall.
fn belt_velocity(contact: Contact) -> vec3f {
    let wall = wall_of(contact.b);
    let spinning = cross(walls[wall].surface_spin, walls[wall].from_pivot + contact.arm_b);
    return running_velocity(contact) + reject(spinning, contact.normal);
}

// The angular velocity of that surface against any second body. A belt turns with the normal as it runs round a
// capsule, or round the side of a cylinder. A flat surface can turn only about its normal.
fn belt_spin(contact: Contact) -> vec3f {
    if contact.b < WALL {
        return vec3f();
    }
    let wall = wall_of(contact.b);
    if walls[wall].kind == PLANE || walls[wall].kind == BOX {
        return contact.normal * dot(walls[wall].surface_spin, contact.normal);
    }
    let axis = rotate(walls[wall].orientation, vec3f(0.0, 0.0, 1.0));
    let is_beside = abs(dot(contact.arm_b, axis)) < walls[wall].half.z && abs(dot(contact.normal, axis)) < 0.5;
    var turn = vec3f();
    if walls[wall].kind == CAPSULE || (walls[wall].kind == CYLINDER && is_beside) {
        let running = running_velocity(contact);
        turn = select(running, reject(running, axis), is_beside) / walls[wall].half.x;
    }
    return walls[wall].surface_spin + cross(contact.normal, turn);
}

// The velocity of the second body's surface at a contact if it has this `twist`, including a conveyor's belt.
fn surface_velocity_b(contact: Contact, twist: mat2x3f) -> vec3f {
    let rigid = twist[0] + cross(twist[1], contact.arm_b);
    if contact.b < WALL {
        return rigid;
    }
    return (rigid + belt_velocity(contact)) * (1.0 - scene.plane_normal);
}

// The velocity of the first body's surface relative to the second's, if they have these twists.
fn relative_velocity(contact: Contact, a: mat2x3f, b: mat2x3f) -> vec3f {
    return a[0] - surface_velocity_b(contact, b) + cross(a[1], contact.arm_a);
}

fn contact_velocity(contact: Contact, at_start: bool) -> vec3f {
    return relative_velocity(contact, twist_at(contact.a, at_start), twist_at(contact.b, at_start));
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

// The coefficient of friction at a slip speed.
fn sliding_friction(law: Law, speed: f32) -> f32 {
    if law.is_varying == 0u {
        return law.friction;
    }
    return min(curve_at(law.curves.xy, speed), curve_at(law.curves.zw, speed));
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
    let creep = STICKING_CREEP * contact.size * distance(twist_at(contact.a, true)[1], twist_at(contact.b, true)[1]);
    if speed < STICKING_SPEED * fall + RESTING_SPEED * contact.size / scene.step + doubt + creep {
        return law.static_friction;
    }
    return sliding_friction(law, speed);
}

// The sum of the inverse masses of a contact's bodies.
fn mobility_of(contact: Contact) -> f32 {
    var mobility = 1.0 / positions[contact.a].mass;
    if contact.b < WALL {
        mobility += 1.0 / positions[contact.b].mass;
    }
    return mobility;
}

// The impulse with which a `force` holds back a pair that parts at `speed`. If the pair leaves the force's range, of
// which `remaining` is left, the force does that much work and no more.
fn short_range_impulse(force: f32, speed: f32, remaining: f32, mobility: f32) -> f32 {
    let work = force * max(remaining, 0.0);
    let squared = speed * speed - 2.0 * work * mobility;
    if speed > 0.0 && squared > 0.0 {
        return min(2.0 * work / (speed + sqrt(squared)), force * scene.force_duration);
    }
    return force * scene.force_duration;
}

// Writes a contact to entry `index` of the solver's arrays.
fn set_constraint(index: u32, contact: Contact, friction: f32, bias: vec3f) {
    normals[index] = vec4f(contact.normal, friction);
    biases[index].velocity = bias;
    if GENERAL {
        var arm_b = contact.arm_b;
        if contact.b >= WALL {
            arm_b += walls[wall_of(contact.b)].arm;
        }
        // In 2D, an impulse at a point beside the plane of motion must not turn a sphere out of it.
        levers[index] = packed(mat2x3f(contact.arm_a * (1.0 - scene.plane_normal), arm_b * (1.0 - scene.plane_normal)));
    }
}

// Gives that entry the impulse that it has with no `guess` applied to its bodies, and the one that it has with it.
fn set_first_impulses(index: u32, adhesion: vec3f, guess: vec3f) {
    set_impulse(index, 0u, adhesion);
    set_impulse(index, 1u, adhesion + guess);
}

// Gives each solver body its inverse mass and inertia, no copies and no change of velocity. One more thread than there
// are such bodies runs, so that the prefix sum of their copies ends with the total.
@compute @workgroup_size(GROUP)
fn build_solver_bodies(@builtin(global_invocation_id) id: vec3u) {
    let body = item_index(id);
    if body >= due_count(args.count) {
        return;
    }
    copy_starts[body] = 0u;
    velocities[body] = array(mat2x4f(), mat2x4f());
    if body < scene.slots {
        let own = positions[body];
        let gyration = tags[body].gyration;
        var mobility = vec2f(1.0, select(own.radius * own.radius / gyration.x, 1.0, GENERAL)) / own.mass;
        if scene.fluid_count > 0u && !has_moved() {
            mobility *= kept_impulse(body);
        }
        mobilities[body] = mobility;
        if GENERAL && all(scene.plane_normal == vec3f()) {
            frames[body] = Frame(orientations[body], inverseSqrt(gyration));
        } else if GENERAL {
            frames[body] = Frame(vec4f(0.0, 0.0, 0.0, 1.0), inverseSqrt(gyration) * scene.plane_normal);
        }
    } else if body < scene.slots + scene.carriers {
        mobilities[body] = carriers[body - scene.slots].mobility;
        frames[body] = carriers[body - scene.slots].frame;
    } else {
        status.progress = Progress();
        status.progress.next = Extrapolation(0u, 0.0, 1.0, 1.0);
        atomicStore(&status.listed[SPLITS], 0u);
    }
}

// How far a rigid contact may approach in the kick. In the second half of a trapezoidal substep, it is either closed,
// or gets a gap that it cannot cross.
fn allowed_approach(contact: Contact, law: Law) -> f32 {
    if scene.closed_gap == 0.0 {
        return gap_term(contact.gap);
    }
    let closing = -dot(contact_velocity(contact, false), contact.normal);
    let resting = RESTING_SUBSTEPS * length(scene.gravity) * scene.h + RESTING_SPEED * contact.size / scene.step;
    let will_bounce = law.restitution > 0.0 && !attracts(law) && closing > resting;
    let is_closed = contact.gap <= scene.closed_gap * contact.size && !will_bounce;
    let allowed = select(OPEN_APPROACH * contact.size, 0.0, is_closed);
    // Cohesion may be strong enough to close the gap many times over.
    if attracts(law) && contact.gap <= attraction_of(contact, law, APART).range {
        return min(allowed, contact.gap * scene.h / scene.force_duration);
    }
    return allowed;
}

// Builds the velocity problem, with a thread for each contact.
@compute @workgroup_size(GROUP)
fn build_constraints(@builtin(global_invocation_id) id: vec3u) {
    let k = item_index(id);
    if !is_contact(k) {
        return;
    } else if k == 0u {
        status.counts.splits = atomicLoad(&status.listed[SPLITS]);
    }
    let contact = contact_at(k);
    let law = law_of(contact);
    let velocity = contact_velocity(contact, false) + curvature_term(contact) - unloaded_gain(contact);
    set_constraint(solver_indices[k], contact, friction_of(contact, law), velocity * scene.h + contact.normal * allowed_approach(contact, law));
}

// Gives each contact its cohesion, its resistance to rolling and spinning, and the limit of a pinch.
@compute @workgroup_size(GROUP)
fn build_resistances(@builtin(global_invocation_id) id: vec3u) {
    let k = item_index(id);
    if !is_contact(k) {
        return;
    }
    let contact = contact_at(k);
    let law = law_of(contact);
    let radius = effective_radius(contact);
    var spin = twist_at(contact.a, false)[1] - twist_at(contact.b, false)[1] - belt_spin(contact);
    var factors = vec2f(radius, -radius);
    if !GENERAL {
        factors /= abs(contact.radii);
    } else if contact.b >= WALL && walls[wall_of(contact.b)].carrier != NONE {
        spin -= carriers[walls[wall_of(contact.b)].carrier].offset[1].xyz;
    }
    let bias = spin * (radius * scene.h);
    let friction = vec2f(law.rolling, law.spinning);
    let limit = impulse_limit(k);
    resistances[solver_indices[k]] = Resistance(bias, adhesive_impulse(k, law), array(vec3f(), vec3f()), factors, friction, vec2f(), limit, 0.0);
    extra_loads[k].softness = select(0.0, OWN_LAW, limit < HUGE);
}
