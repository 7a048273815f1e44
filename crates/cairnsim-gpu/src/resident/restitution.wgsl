// Restitution by a second solve, as in the CPU backend of `cairnsim`.
//
// The first solve is inelastic, and gives the velocities with which the spheres move. The second asks each closed
// contact to part at the speed of Newton's impact law. That can add energy where impacts are coupled, so each island
// goes only so far from the first solution towards the second as adds none. An island is here a set of spheres that are
// joined by closed contacts.

// For each contact, the velocity whose product with its impulse is energy that the impulse may rightly add: the work of
// a moving wall, and that of the applied forces before the impact. `w` is 1 if the first solve closed the contact.
var<storage, read_write> external_work: array<vec4f>;
// `solver_bodies` after the first solve.
var<storage, read_write> inelastic_bodies: array<SolverBody>;
// The union-find forest of the islands. The root of an island is its lowest slot.
var<storage, read_write> parents: array<atomic<u32>>;
// For each sphere, the fraction of the way from the first solution to the second that its island goes, from 0 to 1.
var<storage, read_write> impact_factors: array<f32>;

var<workgroup> common_root: u32;

// For a closed contact with this normal `impulse`: in `x`, the least speed at which the second solve lets it part, and
// in `y`, how much faster than it approached it may part with no gain of energy. Both are zero for a resting contact.
fn restitution_of(contact: Contact, impulse: f32) -> vec2f {
    let law = laws[contact.law];
    let before = -dot(contact_velocity(contact, true), contact.normal);
    let gain = -dot(contact_velocity(contact, false), contact.normal) - before;
    let mobility = mobility_of(contact);
    let of_load = min(RESTING_IMPULSE * impulse * mobility, RESTING_SUBSTEPS * length(scene.gravity) * scene.h);
    let resting = max(RESTING_SUBSTEPS * abs(gain), of_load) + RESTING_SPEED * contact.size / scene.step;
    if law.restitution == 0.0 || abs(before) < resting {
        return vec2f();
    } else if before < 0.0 {
        return vec2f(law.restitution * before, 0.0);
    }
    // Except in the trapezoidal rule, a velocity lags by half of `gain`.
    let lag = select(0.5 * gain, 0.0, scene.force_duration < scene.h);
    let gap = max(contact.gap, 0.0);
    let range = cohesion_range(contact, law);
    let cohesion = 2.0 * law.cohesion * mobility;
    let squared = (before + lag) * (before + lag) + 2.0 * gain * gap / scene.force_duration + cohesion * min(gap, range);
    let speed = sqrt(max(squared, 0.0));
    let rebound = law.restitution * speed;
    // A rebound that cohesion would turn back within the substep is none.
    if rebound * rebound < cohesion * range && rebound < 0.5 * cohesion * scene.h {
        return vec2f();
    }
    return vec2f(max(rebound + lag, 0.0), speed + lag - before);
}

// Turns the first problem into the second. A contact with an impulse gets its parting speed in place of its gap term,
// and any other is switched off by a huge gap. Sets `status.bounces` if any contact must part.
@compute @workgroup_size(GROUP)
fn set_restitution_biases(@builtin(global_invocation_id) id: vec3u) {
    let k = item_index(id);
    if k >= args.count {
        return;
    }
    let contact = contact_at(k);
    var shift = OPEN_SEPARATION;
    external_work[k] = vec4f();
    if any(impulses[solver_indices[k]].xyz != vec3f()) {
        let impulse = dot(impulses[solver_indices[k]].xyz, contact.normal) - biases[solver_indices[k]].w;
        let speeds = restitution_of(contact, impulse / scene.h);
        var external_velocity = contact.normal * (0.5 * speeds.y);
        if contact.b >= WALL {
            external_velocity += 0.5 * (surface_velocity_b(contact, true) + surface_velocity_b(contact, false));
        }
        if speeds.x > 0.0 {
            atomicStore(&status.bounces, 1u);
        }
        external_work[k] = vec4f(external_velocity, 1.0);
        shift = -gap_term(contact.gap) - speeds.x * scene.h;
    }
    biases[solver_indices[k]] += vec4f(contact.normal * shift, 0.0);
}

// Saves the first solution, and makes each sphere an island of its own.
@compute @workgroup_size(GROUP)
fn save_inelastic_solve(@builtin(global_invocation_id) id: vec3u) {
    if item_index(id) < args.count {
        inelastic_bodies[item_index(id)] = solver_bodies[item_index(id)];
        atomicStore(&parents[item_index(id)], item_index(id));
    }
}

// The root of a sphere's island, with path splitting. A parent is only ever replaced by a lower slot of the same
// island, so concurrent changes by other threads cannot lead the search out of the island or into a cycle.
fn root_of(slot: u32) -> u32 {
    var root = slot;
    var parent = atomicLoad(&parents[root]);
    while parent != root {
        let next = atomicLoad(&parents[parent]);
        if next != parent {
            atomicMin(&parents[root], next);
        }
        root = parent;
        parent = next;
    }
    return root;
}

// Unites the islands of the two spheres of each closed contact, without locks.
@compute @workgroup_size(GROUP)
fn join_islands(@builtin(global_invocation_id) id: vec3u) {
    let k = item_index(id);
    if k >= args.count || external_work[k].w == 0.0 || pairs[k].y >= WALL {
        return;
    }
    var apart = pairs[k];
    while apart.x != apart.y && spend_iteration() {
        let roots = vec2u(root_of(apart.x), root_of(apart.y));
        let low = min(roots.x, roots.y);
        let high = max(roots.x, roots.y);
        // If another thread has meanwhile given `high` a parent, the loop goes on to unite that parent with `low`.
        let parent = atomicMin(&parents[high], low);
        apart = vec2u(low, select(parent, low, parent == high));
    }
    check_budget();
}

// What the second solve adds to a sphere's velocity and angular velocity, beyond the first.
fn elastic_change(slot: u32) -> mat2x3f {
    return velocity_change(solver_bodies[slot], slot) - velocity_change(inelastic_bodies[slot], slot);
}

// `½ aᵀ M b`, for a sphere's mass matrix `M` and two pairs of a velocity and an angular velocity.
fn kinetic_product(slot: u32, a: mat2x3f, b: mat2x3f) -> f32 {
    let inertia = motions[slot].scaled_inertia * positions[slot].radius * positions[slot].radius;
    return 0.5 * (positions[slot].mass * dot(a[0], b[0]) + inertia * dot(a[1], b[1]));
}

// The coefficients `(a, b, c)` of the energy `a s² + b s + c` that the impulses add to a sphere, less the external work
// at its contacts. `s` is the fraction of the way from the first solution to the second.
fn work_on(slot: u32) -> vec3f {
    let first = velocity_change(inelastic_bodies[slot], slot);
    let more = elastic_change(slot);
    let start = start_motions[slot];
    let sum = first + mat2x3f(start.velocity + motions[slot].velocity, start.spin + motions[slot].spin);
    var work = vec3f(
        kinetic_product(slot, more, more),
        kinetic_product(slot, sum + first, more),
        kinetic_product(slot, sum, first),
    );
    for (var k = contact_starts[slot]; k < contact_starts[slot + 1u]; k++) {
        let external_velocity = external_work[k].xyz * scene.force_duration;
        if any(external_velocity != vec3f()) {
            let force = cached_forces[k].xyz;
            work -= vec3f(0.0, dot(solved_load(k)[0] - force, external_velocity), dot(force, external_velocity));
        }
    }
    return work;
}

// Sums `work_on` over each island, into the root's entry of `fixed_sums`. In a packing most spheres are in one island,
// whose atomics would be contended. So each workgroup first adds up those in the island of its first sphere.
@compute @workgroup_size(GROUP)
fn sum_work(@builtin(global_invocation_id) id: vec3u) {
    let slot = item_index(id);
    let thread = id.x % GROUP;
    var root = NONE;
    var work = vec3f();
    if is_present(slot) {
        root = root_of(slot);
        work = work_on(slot);
    }
    if thread == 0u {
        common_root = root;
    }
    let is_common = workgroupUniformLoad(&common_root) == root;
    let together = reduce_group(thread, vec4f(select(vec3f(), work, is_common), 0.0)).xyz;
    if root != NONE && (thread == 0u || !is_common) {
        add_to_fixed_sum(root, select(work, together, thread == 0u));
    }
}

// Finds each sphere's impact factor: 1 if the second solution adds no energy to its island, and else the fraction at
// which the added energy is zero.
@compute @workgroup_size(GROUP)
fn limit_impacts(@builtin(global_invocation_id) id: vec3u) {
    let slot = item_index(id);
    if !is_present(slot) {
        return;
    }
    let sums = fixed_sum_value(root_of(slot));
    let work = vec3f(sums.xy, min(sums.z, 0.0)) / max(max_component(abs(sums)), TINY);
    var factor = 1.0;
    if work.x + work.y + work.z > 0.0 {
        // The larger root of the quadratic, in whichever of its two forms avoids cancellation.
        let radical = sqrt(work.y * work.y - 4.0 * work.x * work.z);
        let roots = vec2f(radical - work.y, -2.0 * work.z) / vec2f(2.0 * work.x, radical + work.y);
        factor = saturate(select(roots.x, roots.y, work.y > 0.0));
    }
    impact_factors[slot] = factor;
}

// Before the spheres move (`args.mode` is `BEFORE_MOVE`), applies the first solution, and overwrites `inelastic_bodies`
// with the velocities that restitution will add. After the move, adds those velocities.
@compute @workgroup_size(GROUP)
fn apply_impacts(@builtin(global_invocation_id) id: vec3u) {
    let slot = item_index(id);
    if is_present(slot) && args.mode == BEFORE_MOVE {
        add_velocity_change(slot, velocity_change(inelastic_bodies[slot], slot));
        let more = elastic_change(slot) * impact_factors[slot];
        inelastic_bodies[slot] = SolverBody(vec4f(more[0], 0.0), vec4f(more[1], 0.0));
    } else if is_present(slot) {
        add_velocity_change(slot, mat2x3f(inelastic_bodies[slot].linear.xyz, inelastic_bodies[slot].angular.xyz));
    }
}
