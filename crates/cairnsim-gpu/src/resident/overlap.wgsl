// Measures overlap, detects tunnelling, and removes overlap by a projection of the positions, as the CPU backend of
// `cairnsim` does. A *depth* is an overlap divided by the size of the smaller body.

// For each sphere, the bits of the greatest depth that its search found, and the id of the other body of that pair.
var<storage, read_write> depths: array<vec2u>;

// This thread's entry of `depths`, so far.
var<private> deepest: vec2u;

// Records a pair's gap in `deepest`. Returns whether its path must be checked for tunnelling: the spheres have just
// moved (`scene.search_time` is negative), and the pair overlaps deeply or has travelled further than its size.
fn record_gap(gap: f32, size: f32, travel: vec3f, other: u32) -> bool {
    let depth = -gap / size;
    if depth > bitcast<f32>(deepest.x) {
        deepest = vec2u(bitcast<u32>(depth), id_of(other));
    }
    return scene.search_time < 0.0 && (depth > TUNNELLING_DEPTH || length(travel) > size);
}

// Records a sphere's gaps to other spheres. A pair has tunnelled if, at its closest approach during the move, it
// overlapped by `TUNNELLING_DEPTH` more than at the start.
fn measure_sphere_overlap(slot: u32) {
    let a = positions[slot];
    var walk = neighbours_of(slot);
    while next_neighbour(&walk) {
        let b = positions[walk.other];
        let offset = offset_between(a, b);
        let radii = a.radius + b.radius;
        let size = min(a.radius, b.radius);
        let travel = (motions[slot].velocity - motions[walk.other].velocity) * (-2.0 * scene.search_time);
        if record_gap(length(offset) - radii, size, travel, walk.other) {
            let nearest = offset - travel * saturate(dot(offset, travel) / max(dot(travel, travel), TINY));
            if length(nearest) < min(distance(offset, travel), radii) - TUNNELLING_DEPTH * size {
                atomicStore(&status.tunnelled, 1u);
            }
        }
    }
}

// Records a sphere's gaps to walls, with the same test for tunnelling as between spheres.
fn measure_wall_overlap(slot: u32) {
    let radius = positions[slot].radius;
    var walk = pieces_near(slot);
    while next_piece(&walk) {
        let size = min(radius, walls[walk.wall].size);
        let travel = walk.velocity * (-2.0 * scene.search_time);
        if record_gap(separation(walk.wall, walk.piece, walk.centre).distance - radius, size, travel, walk.key) {
            let start = walk.centre - travel;
            let allowed = min(separation(walk.wall, walk.piece, start).distance, radius) - TUNNELLING_DEPTH * size;
            if first_touch(walk, start, travel, allowed).time < 1.0 {
                atomicStore(&status.tunnelled, 1u);
            }
        }
    }
}

// Fills `depths`, and finds the greatest depth of all in `status.deepest`.
@compute @workgroup_size(GROUP)
fn measure_overlap(@builtin(global_invocation_id) id: vec3u) {
    let slot = item_index(id);
    if is_in_grid(slot) {
        measure_sphere_overlap(slot);
        measure_wall_overlap(slot);
        check_budget();
    }
    if slot < args.count {
        depths[slot] = deepest;
    }
    if deepest.x > atomicLoad(&status.deepest) {
        atomicMax(&status.deepest, deepest.x);
    }
}

// Writes the ids of the deepest pair to `status`. Several spheres may tie, so the pass `CHOOSING` first finds the
// highest slot among them, and in a second pass only that sphere writes.
@compute @workgroup_size(GROUP)
fn find_deepest_pair(@builtin(global_invocation_id) id: vec3u) {
    let slot = item_index(id);
    if slot >= args.count || depths[slot].x == 0u || depths[slot].x != atomicLoad(&status.deepest) {
        return;
    } else if args.mode == CHOOSING {
        atomicMax(&status.deepest_slot, slot);
    } else if slot == atomicLoad(&status.deepest_slot) {
        status.deepest_pair = vec2u(tags[slot].id, depths[slot].y);
    }
}

// Builds the projection's problem: frictionless contacts with no warm start, whose unknowns are displacements. Each is
// asked to remove its overlap beyond the slop, up to `MAX_CORRECTION`.
@compute @workgroup_size(GROUP)
fn build_projection(@builtin(global_invocation_id) id: vec3u) {
    let k = item_index(id);
    if k < args.count {
        let contact = contact_at(k);
        let allowed_approach =
            max(contact.gap + SLOP * scene.max_overlap * contact.size, -MAX_CORRECTION * contact.size);
        set_constraint(solver_indices[k], contact, 0.0, vec4f(contact.normal * allowed_approach, 0.0), vec3f());
    }
}

// Moves each sphere by its solved displacement, up to `MAX_MOVE`. Sums mass times displacement, from which the host
// gets the change of potential energy.
@compute @workgroup_size(GROUP)
fn project(@builtin(global_invocation_id) id: vec3u) {
    var moment = vec3f();
    for (var slot = id.x; slot < args.count; slot += args.threads) {
        let wanted = solver_bodies[slot].linear.xyz;
        if is_below(length(wanted), HUGE) {
            let shift = project_on_disc(vec3f(), wanted, MAX_MOVE * positions[slot].radius);
            positions[slot] = translated(positions[slot], shift);
            moment += positions[slot].mass * shift;
        }
    }
    add_partial(id.x % GROUP, id.x / GROUP, vec4f(moment, 0.0));
}
