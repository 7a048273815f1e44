// Removes overlap by a frictionless projection of the positions, as the CPU backend of `cairnsim` does. A displacement
// dies out within a few neighbours, so the first rounds take in only some rings of bodies about the deep overlaps.

// Whether the problem of this dispatch takes in the contacts of a body.
fn is_selected(slot: u32) -> bool {
    return task() != SELECTING || projection_round() >= LOCAL_ROUNDS || neighbourhoods[slot].ring != 0u;
}

// Whether this round of projection holds the bodies that it has not selected. Among grains, which have room to give way,
// that keeps a displacement from making new overlap further out.
fn freezes_others() -> bool {
    return task() == SELECTING && scene.is_granular != 0u && projection_round() < FROZEN_ROUNDS;
}

fn is_frozen(body: u32) -> bool {
    return body < WALL && freezes_others() && !is_selected(body);
}

// Whether a ring may grow through a body. A large one would bring in all the grains on it.
fn spreads(slot: u32) -> bool {
    return !freezes_others() || positions[slot].radius < LARGE_BODY * scene.mean_size;
}

// Adds ring number `args.operand`. The first is completed by the second bodies of the deep pairs. Threads that give a
// body its ring all write the same number, and the others do not tell that number from zero.
@compute @workgroup_size(GROUP)
fn grow_ring(@builtin(global_invocation_id) id: vec3u) {
    let k = item_index(id);
    if !is_pair(k) {
        return;
    } else if args.operand == 1u {
        if pair_depths[k] > scene.overlap_trigger {
            neighbourhoods[pairs[k].y].ring = 1u;
        }
        return;
    }
    let pair = pairs[k];
    let rings = vec2u(neighbourhoods[pair.x].ring, neighbourhoods[pair.y].ring);
    if min(rings.x, rings.y) == 0u && max(rings.x, rings.y) == args.operand - 1u && spreads(pair.x) && spreads(pair.y) {
        neighbourhoods[select(pair.y, pair.x, rings.x == 0u)].ring = args.operand;
    }
}

// Builds the projection's problem: frictionless contacts with no warm start, whose unknowns are displacements. Each is
// asked to remove its overlap beyond the slop, up to `MAX_CORRECTION`. Overlap with a frozen body must only get no worse.
@compute @workgroup_size(GROUP)
fn build_projection(@builtin(global_invocation_id) id: vec3u) {
    let k = item_index(id);
    if is_contact(k) {
        let contact = contact_at(k);
        let limit = select(MAX_CORRECTION, 0.0, is_frozen(contact.a) || is_frozen(contact.b));
        let gap = select(contact.gap, contact.size, is_yielding(pinch_of(contact.a, contact.b)));
        let approach = max(gap + SLOP * scene.max_overlap * contact.size, -limit * contact.size);
        set_constraint(solver_indices[k], contact, 0.0, contact.normal * approach);
        set_first_impulses(solver_indices[k], vec3f(), vec3f());
    }
}

// Before that, adds to the gaps the depths that are elastic.
@compute @workgroup_size(GROUP)
fn discount_gaps(@builtin(global_invocation_id) id: vec3u) {
    let k = item_index(id);
    if is_contact(k) {
        geometries[k].w += min(allowed_depth(contacts[k]), pair_size(contacts[k]) - min(geometries[k].w, 0.0));
    }
}

// Moves each body by its solved displacement, up to `MAX_MOVE`. Sums mass times displacement, from which the host gets
// the change of potential energy.
@compute @workgroup_size(GROUP)
fn project(@builtin(global_invocation_id) id: vec3u) {
    var moment = vec3f();
    for (var slot = id.x; slot < due_count(scene.slots); slot += args.threads) {
        let wanted = solved_velocity(slot);
        let longest = max(length(wanted[0]), length(wanted[1]));
        let moves = longest > 0.0 && is_below(longest, HUGE);
        neighbourhoods[slot].has_moved = u32(moves);
        if moves {
            let trusted = wanted * min(MAX_MOVE * tags[slot].size / longest, 1.0);
            positions[slot] = translated(positions[slot], trusted[0]);
            if GENERAL {
                orientations[slot] = turned(orientations[slot], unscaled(slot, trusted[1]));
            }
            moment += positions[slot].mass * trusted[0];
            if distance(centre_of(slot), bounding_spheres[slot].xyz) + positions[slot].radius > bounding_spheres[slot].w {
                atomicStore(&status.has_left_ball, 1u);
            }
        }
    }
    set_partial(PROJECTED, id, moment);
}
