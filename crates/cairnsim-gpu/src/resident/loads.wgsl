// The contact forces that users ask for: the total load on each tracked body, and the force at each contact. In these
// kernels, `args.operand` is 1 if the substep had a second solve for restitution, and else 0.

// The force on a contact's first body, and that body's id. The id of the second body is in `cached_keys`.
struct ContactForce {
    force: vec3f,
    id: u32,
}

var<storage, read_write> contact_forces: array<ContactForce>;

// The force and the rolling resistance of contact `k`. With restitution, they are interpolated between the two solves
// by the same factor as the velocities.
fn final_load(k: u32) -> mat2x3f {
    var load = solved_load(k);
    if args.operand != 0u {
        let factor = impact_factors[pairs[k].x];
        load[0] = mix(cached_forces[k].xyz, load[0], factor);
        if scene.has_rolling != 0u {
            load[1] = mix(cached_rolling[k].xyz, load[1], factor);
        }
    }
    return load;
}

// The number of a body's load, or `NONE` if the body is not tracked. The loads of `walls` come first, and then those of
// the spheres in `extras`. Load `i` has its force in entry `2 i` of `fixed_sums`, and its torque in the next.
fn load_index(body: u32) -> u32 {
    if body >= WALL {
        return select(NONE, wall_of(body), walls[wall_of(body)].is_tracked != 0u);
    }
    let extra = tags[body].extra;
    if extra == NONE || extras[extra].is_tracked == 0u {
        return NONE;
    }
    return scene.walls + extra;
}

// Adds each contact's force, and its torque about the body's position, to the loads of its tracked bodies.
@compute @workgroup_size(GROUP)
fn sum_loads(@builtin(global_invocation_id) id: vec3u) {
    let k = item_index(id);
    if k >= args.count {
        return;
    }
    let indices = vec2u(load_index(pairs[k].x), load_index(pairs[k].y));
    if all(indices == vec2u(NONE)) {
        return;
    }
    let contact = contact_at(k);
    let load = final_load(k);
    var arms = array(contact.normal * -positions[contact.a].radius, arm_b(contact));
    for (var end = 0u; end < 2u; end++) {
        let side = 1.0 - 2.0 * f32(end);
        if indices[end] != NONE {
            add_to_fixed_sum(2u * indices[end], load[0] * side);
            let torque = cross(arms[end], load[0]) + load[1] * contact.effective_radius;
            add_to_fixed_sum(2u * indices[end] + 1u, torque * side);
        }
    }
}

// Fills `contact_forces`. A force that is mere rounding noise beside the net contact force on its sphere is set to
// zero.
@compute @workgroup_size(GROUP)
fn list_contact_forces(@builtin(global_invocation_id) id: vec3u) {
    let k = item_index(id);
    if k < args.count {
        let slot = pairs[k].x;
        let force = final_load(k)[0];
        let net_force =
            length(solver_bodies[slot].linear.xyz) * positions[slot].mass / (scene.force_duration * scene.h);
        contact_forces[k] =
            ContactForce(select(force, vec3f(), length(force) < FORCE_NOISE * net_force), tags[slot].id);
    }
}
