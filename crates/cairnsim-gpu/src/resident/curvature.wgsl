// The curvature term of a closed contact, which `backend/cpu/curvature.rs` in `cairnsim` explains.

// The twist that a sphere is expected to have at `time` after the kick's velocities began. To keep the number of
// buffers down, the prescribed acceleration is read off the velocities that it has changed already.
fn expected_twist(slot: u32, time: f32) -> mat2x3f {
    let start = start_motions[slot];
    let prescribed = (twist_of(motions[slot]) - twist_of(start)) * (1.0 / scene.force_duration);
    return twist_of(start) + (prescribed + history_of(start)) * time;
}

// The twist of a contact's second body at that time.
fn expected_twist_b(contact: Contact, time: f32) -> mat2x3f {
    if contact.b < WALL {
        return expected_twist(contact.b, time);
    }
    let wall = walls[wall_of(contact.b)];
    let share = time / scene.force_duration;
    return mat2x3f(mix(wall.start_velocity, wall.velocity, share), mix(wall.start_spin, wall.spin, share));
}

// The relative velocity of a contact's surfaces at that time.
fn expected_velocity(contact: Contact, time: f32) -> vec3f {
    let a = expected_twist(contact.a, time);
    let b = expected_twist_b(contact, time);
    var second = b[0] + cross(b[1], arm_b(contact));
    if contact.b >= WALL {
        second = (second + reject(walls[wall_of(contact.b)].belt, contact.normal)) * (1.0 - scene.plane_normal);
    }
    return a[0] + cross(contact.normal, a[1]) * positions[contact.a].radius - second;
}

// The rate at which a contact's normal turns, if its bodies have these twists. A wall other than a capsule or the side
// of a cylinder counts as flat.
fn normal_rate(contact: Contact, a: mat2x3f, b: mat2x3f) -> vec3f {
    let radius = positions[contact.a].radius;
    let normal = contact.normal;
    if contact.b < WALL {
        return reject(a[0] - b[0], normal) / (radius + positions[contact.b].radius);
    }
    let wall = walls[wall_of(contact.b)];
    let axis = rotate(wall.orientation, vec3f(0.0, 0.0, 1.0));
    let offset = wall_offset(contact.a, contact.b);
    var travel = reject(a[0] - b[0] - cross(b[1], offset), normal);
    let is_beside = abs(dot(offset, axis)) < wall.half.z;
    if is_beside {
        travel = reject(travel, axis);
    }
    let is_round = wall.kind == CAPSULE || (wall.kind == CYLINDER && is_beside);
    return cross(b[1], normal) + select(vec3f(), travel / (radius + wall.half.x), is_round);
}

// What is added to the bias of a contact, as a velocity.
fn curvature_term(contact: Contact) -> vec3f {
    let start = expected_velocity(contact, scene.lag);
    let opening = abs(dot(start, contact.normal)) * scene.h;
    if scene.has_curvature == 0u || max(contact.gap, opening) > scene.max_overlap * contact.size {
        return vec3f();
    }
    let a = expected_twist(contact.a, scene.force_duration);
    let b = expected_twist_b(contact, scene.force_duration);
    let turn = normal_rate(contact, a, b);
    let travel = a[0] - turn * positions[contact.a].radius;
    let acceleration = cross(a[1], travel - a[0]) - cross(b[1], travel - b[0]);
    let mean = expected_velocity(contact, scene.force_duration);
    let ahead = (acceleration + contact.normal * dot(mean, turn)) * (0.5 * scene.h);

    // Sliding friction has the direction that the slip has at the instant of the impulse.
    let slip = reject(mean + ahead, contact.normal);
    let change = slip - reject(start, contact.normal);
    let slides = length(change) < MAX_SLIP_CHANGE * length(slip);
    let sideways = select(vec3f(), reject(change, direction_or(slip, vec3f())), slides);
    return select(vec3f(), (ahead - sideways) * (1.0 - scene.plane_normal), length(turn) * scene.h < MAX_CONTACT_TURN);
}
