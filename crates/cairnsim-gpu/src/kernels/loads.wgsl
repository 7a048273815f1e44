// The contact forces that users ask for: the total load on each tracked body, and the force at each contact.

// A contact as the host reads it.
struct ContactRecord {
    force: vec3f,
    gap: f32,
    normal: vec3f,
    first: u32,
    arm: vec3f,
    second: u32,
}

var<storage, read_write> contact_records: array<ContactRecord>;

// The number of a body's load, or `NONE` if the body is not tracked. The loads of `walls` come first, and then those of
// the bodies in `extras`. Load `i` has its force in bin `2 i`, and its torque in the next.
fn load_index(body: u32) -> u32 {
    if body >= WALL {
        return select(NONE, wall_of(body), walls[wall_of(body)].is_tracked != 0u);
    } else if scene.has_tracked_bodies == 0u || tags[body].extra == NONE || extras[tags[body].extra].is_tracked == 0u {
        return NONE;
    }
    return scene.walls + tags[body].extra;
}

// Adds each contact's force, and its torque about the body's position, to the loads of its tracked bodies. If
// `args.operand` is 1, only the contacts of pinched bodies count.
@compute @workgroup_size(GROUP)
fn sum_loads(@builtin(global_invocation_id) id: vec3u) {
    let k = item_index(id);
    if !is_contact(k) {
        return;
    }
    let indices = vec2u(load_index(contacts[k].x), load_index(contacts[k].y));
    if all(indices == vec2u(NONE)) || (args.operand == 1u && !is_pinched(contacts[k].x)) {
        return;
    }
    let contact = contact_at(k);
    let load = final_load(k);
    for (var end = 0u; end < 2u; end++) {
        let side = 1.0 - 2.0 * f32(end);
        if indices[end] != NONE {
            let torque = cross(select(contact.arm_a, contact.arm_b, end == 1u), load[0]) + load[1] * effective_radius(contact);
            add_to_bin(2u * indices[end], k, load[0] * side);
            add_to_bin(2u * indices[end] + 1u, k, torque * side);
        }
    }
}

// The force on the first body of contact `k`, or zero if it is mere rounding noise beside that body's weight or its
// change of momentum.
fn notable_force(k: u32) -> vec3f {
    let slot = contacts[k].x;
    let change = distance(motions[slot].velocity, start_motions[slot].velocity) / scene.force_duration;
    let force = final_load(k)[0];
    return select(force, vec3f(), length(force) < FORCE_NOISE * positions[slot].mass * (length(scene.gravity) + change));
}

// Fills `contact_records`.
@compute @workgroup_size(GROUP)
fn record_contacts(@builtin(global_invocation_id) id: vec3u) {
    let k = item_index(id);
    if is_contact(k) {
        let contact = contact_at(k);
        contact_records[k] =
            ContactRecord(notable_force(k), contact.gap, contact.normal, id_of(contact.a), contact.arm_a, id_of(contact.b));
    }
}
