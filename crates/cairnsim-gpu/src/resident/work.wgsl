// The sums that follow a kick: the spheres' errors in time, and the terms of the energy balance. `backend/cpu/work.rs` in
// `cairnsim` explains those. In both kernels, `args.mode` is the entry of `status.sums` that is wanted, and
// `args.operand` is 1 if there was a solve for restitution.

// The twist with which a sphere leaves its impacts.
fn leaving_twist(slot: u32) -> mat2x3f {
    var twist = twist_of(motions[slot]);
    if args.operand != 0u {
        twist += mat2x3f(inelastic_bodies[slot].linear.xyz, inelastic_bodies[slot].angular.xyz);
    }
    return twist;
}

// The length on which a sphere's place among its neighbours is decided: its radius, unless cohesion stops it from
// sliding so far.
fn grain_length(slot: u32, speed: f32) -> f32 {
    let own = positions[slot];
    let material = tags[slot].material & MATERIAL_MASK;
    let cohesion = laws[material * (material + 3u) / 2u].cohesion;
    let slide = speed * speed * own.mass / max(cohesion, TINY);
    return select(own.radius, clamp(slide, MIN_GRAIN_LENGTH * own.radius, own.radius), cohesion > 0.0);
}

fn sphere_terms(slot: u32) -> vec3f {
    let mass = positions[slot].mass;
    let moving = twist_of(motions[slot]);
    if args.mode == MOMENT {
        return mass * difference(positions[slot], scene.origin);
    } else if args.mode == MOMENTUM {
        return mass * moving[0];
    }
    let leaving = leaving_twist(slot);
    let speed = max(norm(slot, leaving), norm(slot, twist_of(start_motions[slot])));
    let error = scene.h * scene.h * norm(slot, surprise_of(slot, leaving));
    let ratio = error / (scene.tolerance * grain_length(slot, speed));
    let loads = prescribed_acceleration(slot) - mat2x3f(scene.gravity, vec3f());
    return vec3f(ratio, ratio * ratio, mass * product(slot, loads, moving) * scene.force_duration);
}

@compute @workgroup_size(GROUP)
fn sum_spheres(@builtin(global_invocation_id) id: vec3u) {
    var sums = vec3f();
    for (var slot = id.x; slot < args.count; slot += args.threads) {
        if is_present(slot) {
            sums += sphere_terms(slot);
        }
    }
    add_partial(id.x % GROUP, id.x / GROUP, vec4f(sums, 0.0));
}

// The velocity through which a friction of constant size works, given those before and after the kick.
fn working_slip(before: vec3f, after: vec3f) -> vec3f {
    let is_steady = scene.lag > 0.0 && distance(before, after) < MAX_SLIP_CHANGE * length(after);
    return select(0.5 * (before + after), after, is_steady);
}

fn contact_terms(k: u32) -> vec3f {
    let contact = contact_at(k);
    let load = solved_load(k) * scene.force_duration;
    let first = leaving_twist(contact.a);
    var second_spins = mat2x3f();
    var second = surface_velocity_b(contact, false);
    var wall_work = 0.0;
    if contact.b < WALL {
        let own = leaving_twist(contact.b);
        second_spins = mat2x3f(start_motions[contact.b].spin, own[1]);
        second = own[0] + cross(own[1], arm_b(contact));
    } else {
        second_spins = mat2x3f(walls[wall_of(contact.b)].start_spin, walls[wall_of(contact.b)].spin);
        let turning = dot(load[1], second_spins[0] + second_spins[1]) * contact.effective_radius;
        wall_work = 0.5 * (dot(load[0], surface_velocity_b(contact, true) + second) + turning);
    }
    if args.mode == OF_WALLS {
        let spin = working_slip(start_motions[contact.a].spin - second_spins[0], first[1] - second_spins[1]);
        return vec3f(wall_work, -dot(load[1], spin) * contact.effective_radius, 0.0);
    }
    let before = contact_velocity(contact, true);
    let after = first[0] + cross(contact.normal, first[1]) * positions[contact.a].radius - second;
    let friction = -dot(reject(load[0], contact.normal), working_slip(before, after));
    let approach = -dot(before, contact.normal);
    let leaving = dot(after, contact.normal);
    let adhesion = biases[solver_indices[k]].w / scene.h;
    let rebound = laws[contact.law].restitution * approach;
    let lawful = select(clamp(leaving, -max(contact.gap, 0.0) / scene.h, 0.0), rebound, leaving > 0.5 * rebound);
    let impact = (dot(load[0], contact.normal) + adhesion) * 0.5 * max(approach - max(leaving, lawful), 0.0);
    return vec3f(impact, friction, adhesion * 0.5 * (leaving - approach));
}

@compute @workgroup_size(GROUP)
fn sum_contacts(@builtin(global_invocation_id) id: vec3u) {
    var sums = vec3f();
    for (var k = id.x; k < args.count; k += args.threads) {
        sums += contact_terms(k);
    }
    add_partial(id.x % GROUP, id.x / GROUP, vec4f(sums, 0.0));
}
