// The bodies that moving walls pinch. `physics/pinches.rs` and `backend/cpu/wedges.rs` in `cairnsim` explain the law, and
// the chain of force that shows a new pinch.
//
// A kick examines only one chain: that from the *seed*, which is the body that a moving wall presses hardest for its
// mass. The force of a pinch grows with every sweep, so it soon is the seed, and once it has a limit the next one is.

struct Pinch {
    position: Position,
    orientation: vec4f,
    body: u32,
    wall: u32,
    has_yielded: u32,
    load: u32,
}

// The known pinches, in the order of their bodies' ids.
var<storage, read_write> pinches: array<Pinch>;

// The index of the first pinch whose body has at least this `id`.
fn first_pinch(id: u32) -> u32 {
    var range = vec2u(0u, scene.pinches);
    while range.x < range.y {
        let middle = (range.x + range.y) / 2u;
        range = select(vec2u(range.x, middle), vec2u(middle + 1u, range.y), pinches[middle].body < id);
    }
    return range.x;
}

// The index of the pinch of a body and a slot or a wall's key, or `NONE`.
fn pinch_of(slot: u32, other: u32) -> u32 {
    if scene.pinches > 0u && other >= WALL {
        for (var k = first_pinch(tags[slot].id); k < scene.pinches && pinches[k].body == tags[slot].id; k++) {
            if pinches[k].wall == id_of(other) {
                return k;
            }
        }
    }
    return NONE;
}

fn is_yielding(pinch: u32) -> bool {
    return pinch != NONE && (pinches[pinch].has_yielded != 0u || pinches[pinch].load == LIMITING_LOAD);
}

// Whether a body has yielded to any wall.
fn is_pinched(slot: u32) -> bool {
    for (var k = first_pinch(tags[slot].id); k < scene.pinches && pinches[k].body == tags[slot].id; k++) {
        if is_yielding(k) {
            return true;
        }
    }
    return false;
}

// The greatest normal impulse of contact `k`, times `h`. That of a pinched pair is shared among its nearest points.
fn impulse_limit(k: u32) -> f32 {
    let pair = contacts[k];
    if pinch_of(pair.x, pair.y) == NONE {
        return HUGE;
    }
    return scene.yield_acceleration * positions[pair.x].mass * scene.force_duration * scene.h / near_points(k);
}

// The force on the first body of contact `k`, summed over all the points between its two bodies.
fn pair_force(k: u32) -> vec3f {
    let range = points_about(k);
    var sum = vec3f();
    for (var point = range.x; point < range.y; point++) {
        sum += select(vec3f(), final_load(point)[0], forces[point].other == forces[k].other);
    }
    return sum;
}

// The force that the last solve has spent on accelerating a body.
fn inertial_force(slot: u32) -> f32 {
    return positions[slot].mass * length(solved_velocity(slot)[0]) / (scene.h * scene.force_duration);
}

// Notes the loads on the known pinches, and makes each body a chain of its own. It writes the force over the mass of each
// body that may be a seed to `body_depths`, so that `find_deepest_body` can choose among them.
@compute @workgroup_size(GROUP)
fn find_seeds(@builtin(global_invocation_id) id: vec3u) {
    let slot = item_index(id);
    if !is_slot(slot) {
        return;
    }
    let examined = EXAMINED_FORCE * scene.yield_acceleration * positions[slot].mass;
    var seed = Depth();
    for (var k = contact_starts[slot + 1u]; k > contact_starts[slot] && contacts[k - 1u].y >= WALL; k--) {
        let key = contacts[k - 1u].y;
        if (walls[wall_of(key)].material & KINEMATIC) == 0u || (scene.is_elastic != 0u && is_elastic(law_between(vec2u(slot, key)))) {
            continue;
        }
        let force = length(pair_force(k - 1u));
        let pinch = pinch_of(slot, key);
        if RESISTS && pinch != NONE && force >= examined {
            let normal_force = dot(final_load(k - 1u)[0], geometries[k - 1u].xyz) + extra_loads[k - 1u].adhesion;
            let limit = resistances[solver_indices[k - 1u]].limit / (scene.force_duration * scene.h);
            pinches[pinch].load = max(pinches[pinch].load, select(SOME_LOAD, LIMITING_LOAD, normal_force >= AT_LIMIT * limit));
        } else if pinch == NONE && force * scene.force_duration >= examined * scene.step && inertial_force(slot) < MAX_INERTIA * force {
            // An impact has any force in a short enough substep, so a new pinch must have this one over a whole step.
            seed = deeper(seed, Depth(force / positions[slot].mass, key));
        }
    }
    offer_depth(slot, seed);
    atomicStore(&parents[slot], slot);
}

// Moves the seed that has been chosen to `status.seed`.
@compute @workgroup_size(1)
fn note_seed() {
    if is_due() && atomicExchange(&status.greatest_depth, 0u) != 0u {
        let slot = atomicExchange(&status.deepest_slot, 0u);
        let own = body_depths[slot][1];
        status.seed = Seed(own.depth * positions[slot].mass, slot, array(tags[slot].id, id_of(own.other)), 0u);
    }
}

fn is_link(k: u32) -> bool {
    return length(pair_force(k)) > CHAIN_FRACTION * status.seed.force;
}

// Unites the chains of the two bodies of each strong contact.
@compute @workgroup_size(GROUP)
fn join_chains(@builtin(global_invocation_id) id: vec3u) {
    let k = item_index(id);
    if is_contact(k) && status.seed.force > 0.0 && contacts[k].y < WALL && is_link(k) {
        unite(contacts[k]);
    }
}

// Sums over the seed's chain: the walls' forces on it; and its inertial forces, its links with other walls than the
// seed's, and those that can give way, which are elastic or bonded, or end at a carrier.
@compute @workgroup_size(GROUP)
fn sum_chain(@builtin(global_invocation_id) id: vec3u) {
    var resultant = vec3f();
    var totals = vec3f();
    for (var slot = id.x; slot < due_count(scene.slots) && status.seed.force > 0.0; slot += args.threads) {
        if root_of(slot) != root_of(status.seed.slot) {
            continue;
        }
        totals.x += inertial_force(slot);
        for (var k = contact_starts[slot]; k < contact_starts[slot + 1u]; k++) {
            if contacts[k].y >= WALL && is_link(k) {
                resultant += final_load(k)[0];
                totals += vec3f(0.0, f32(forces[k].other != status.seed.ids[1]), f32(walls[wall_of(contacts[k].y)].carrier != NONE));
            }
            totals.z += f32(RESISTS && (extra_loads[k].softness == BONDED || is_elastic(law_between(contacts[k]))) && is_link(k));
        }
    }
    set_partial(CHAIN_RESULTANT, id, resultant);
    set_partial(CHAIN_TOTALS, id, totals);
}

// Whether those sums show the seed's chain to be wedged.
fn is_seed_pinched() -> bool {
    let totals = status.sums[CHAIN_TOTALS];
    return totals.y > 0.0 && totals.z == 0.0 && totals.x <= MAX_INERTIA * status.seed.force
        && length(status.sums[CHAIN_RESULTANT].xyz) < MAX_RESULTANT * status.seed.force;
}

// Gives each pinch the pose of its body, from which the host finds how far that has yielded.
@compute @workgroup_size(GROUP)
fn locate_pinches(@builtin(global_invocation_id) id: vec3u) {
    let slot = item_index(id);
    if is_slot(slot) {
        for (var k = first_pinch(tags[slot].id); k < scene.pinches && pinches[k].body == tags[slot].id; k++) {
            pinches[k].position = positions[slot];
            pinches[k].orientation = orientations[slot];
        }
    }
}
