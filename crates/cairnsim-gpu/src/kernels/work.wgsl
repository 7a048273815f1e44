// The sums that follow a kick: the bodies' errors in time, and the terms of the energy balance. `backend/cpu/work.rs`
// in `cairnsim` explains those.

// The length on which a body's place among its neighbours is decided: its size, unless cohesion stops it from sliding
// so far.
fn grain_length(slot: u32, speed: f32) -> f32 {
    let size = tags[slot].size;
    let material = tags[slot].material & MATERIAL_MASK;
    let law = material * (material + 3u) / 2u;
    let cohesion = laws[law].cohesion + laws[law].pull * size;
    let slide = speed * speed * positions[slot].mass / max(cohesion, TINY);
    return select(size, clamp(slide, MIN_GRAIN_LENGTH * size, size), cohesion > 0.0);
}

// A body's error in time, as a length. The part of its surprise that the solve's own error explains is left out.
fn time_error(slot: u32) -> f32 {
    let leaving = twist_of(motions[slot]) + rebound_of(slot);
    let residual = min(max(status.outcomes[0].residual, status.outcomes[1].residual), TOLERANCE) + SOLVE_ROUNDING;
    let surprise = norm(slot, surprise_of(slot, leaving)) - residual * norm(slot, history_of(motions[slot]));
    return scene.h * scene.h * max(surprise, 0.0);
}

// That error over its tolerance.
fn error_ratio(slot: u32) -> f32 {
    let speed = max(norm(slot, twist_of(motions[slot]) + rebound_of(slot)), norm(slot, twist_of(start_motions[slot])));
    return time_error(slot) / (scene.tolerance * grain_length(slot, speed));
}

@compute @workgroup_size(GROUP)
fn sum_bodies(@builtin(global_invocation_id) id: vec3u) {
    var errors = vec3f();
    var work = vec2f();
    var moments = mat2x3f();
    for (var slot = id.x; slot < due_count(scene.slots); slot += args.threads) {
        if is_present(slot) {
            let mass = positions[slot].mass;
            let moving = twist_of(motions[slot]);
            let ratio = error_ratio(slot);
            let loads = prescribed_acceleration(slot) - mat2x3f(scene.gravity, vec3f());
            errors += vec3f(ratio, ratio * ratio, 0.0);
            work.x += mass * product(slot, loads, moving) * scene.force_duration;
            if scene.fluid_count > 0u {
                work += fluid_work(slot, moving);
            }
            moments += mat2x3f(centre_of(slot), moving[0]) * mass;
        }
    }
    set_partial(ERRORS, id, errors);
    set_partial(OF_FORCES, id, vec3f(work, 0.0));
    set_partial(MOMENT, id, moments[0]);
    set_partial(MOMENTUM, id, moments[1]);
}

// The velocity through which a friction of constant size works, given those before and after the kick.
fn working_slip(before: vec3f, after: vec3f) -> vec3f {
    let is_steady = scene.lag > 0.0 && distance(before, after) < MAX_SLIP_CHANGE * length(after);
    return select(0.5 * (before + after), after, is_steady);
}

// The terms of contact `k`, which has this `load`, in the entries `OF_CONTACTS` and `OF_WALLS`.
fn contact_terms(k: u32, load: mat2x3f) -> mat2x3f {
    let contact = contact_at(k);
    let impulses = load * scene.force_duration;
    let start_a = twist_at(contact.a, true);
    let start_b = twist_at(contact.b, true);
    let a = leaving_twist(contact.a);
    let b = leaving_twist(contact.b);
    var adhesion = 0.0;
    let belt = belt_spin(contact);
    var torque = vec3f();
    if RESISTS {
        adhesion = extra_loads[k].adhesion * scene.force_duration;
        torque = impulses[1] * effective_radius(contact);
    }
    var wall_work = 0.0;
    if contact.b >= WALL && walls[wall_of(contact.b)].carrier == NONE {
        let mean = (start_b + b) * 0.5;
        wall_work = dot(impulses[0], surface_velocity_b(contact, mean)) + dot(torque, mean[1] + belt);
    }
    let rolling = -dot(torque, working_slip(start_a[1] - start_b[1] - belt, a[1] - b[1] - belt));
    let before = relative_velocity(contact, start_a, start_b);
    let after = relative_velocity(contact, a, b);
    if RESISTS && extra_loads[k].softness == BONDED {
        return mat2x3f(vec3f(), vec3f(wall_work, 0.0, -dot(impulses[0], working_slip(before, after))));
    }
    let friction = -dot(reject(impulses[0], contact.normal), working_slip(before, after));
    let closing = -dot(before, contact.normal);
    let leaving = dot(after, contact.normal);
    let rebound = law_of(contact).restitution * closing;
    let lawful = select(clamp(leaving, -max(contact.gap, 0.0) / scene.h, 0.0), rebound, leaving > 0.5 * rebound);
    var stopped = max(closing - max(leaving, lawful), 0.0);
    // A contact that yields takes all its work, and gives back what it has stored. A parting one that an impact presses
    // gives back some of what the approaching one takes.
    if (RESISTS && extra_loads[k].softness == OWN_LAW) || (rebound < 0.0 && status.has_impacts != 0u && struck[contact.a] != 0u) {
        stopped = closing - leaving;
    }
    let impact = (dot(impulses[0], contact.normal) + adhesion) * 0.5 * stopped;
    return mat2x3f(vec3f(impact, friction, adhesion * 0.5 * (leaving - closing)), vec3f(wall_work, rolling, 0.0));
}

// Also counts the contacts that carry force, and those of them that lie between two faces or are bonded.
@compute @workgroup_size(GROUP)
fn sum_contacts(@builtin(global_invocation_id) id: vec3u) {
    var sums = mat2x3f();
    var counts = vec2f();
    for (var k = id.x; k < due_count(status.counts.contacts); k += args.threads) {
        let load = final_load(k);
        if RESISTS || any(load[0] != vec3f()) {
            sums += contact_terms(k, load);
        }
        if any(forces[k].force != vec3f()) {
            counts += vec2f(1.0, f32(GENERAL && arms[k][0].w == FLAT && arms[k][1].w == FLAT));
        }
    }
    set_partial(OF_CONTACTS, id, sums[0]);
    set_partial(OF_WALLS, id, sums[1]);
    let loaded = reduce_group(id.x % GROUP, vec4f(counts, 0.0, 0.0));
    if loaded.x > 0.0 {
        atomicAdd(&status.loaded, u32(loaded.x));
        atomicAdd(&status.loaded_on_faces, u32(loaded.y));
    }
}
