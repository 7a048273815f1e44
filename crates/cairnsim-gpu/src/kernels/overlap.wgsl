// Measures overlap and detects tunnelling, as the CPU backend of `cairnsim` does. A *depth* is an overlap divided by the
// size of the smaller body. After a round of projection, only the pairs with a body that it moved are measured again.

// The greatest depth of a body, with the other body of that pair as a slot or a wall's key.
struct Depth {
    depth: f32,
    other: u32,
}

var<storage, read_write> pair_depths: array<f32>;
// For each body, its greatest depth in any wall, and then that in any pair whose first body it is, walls included.
var<storage, read_write> body_depths: array<array<Depth, 2>>;

// Whether the path of a pair with this `depth` must be checked for tunnelling: the bodies have just moved, and the pair
// overlaps deeply or has travelled further than its size. It has tunnelled if at some time in the move it overlapped by
// `TUNNELLING_DEPTH` more than at the start.
fn may_have_tunnelled(depth: f32, travel: vec3f, size: f32) -> bool {
    return search_time() < 0.0 && (depth > TUNNELLING_DEPTH || length(travel) > size);
}

// The depth of two spheres whose centres are `offset` apart, after they have moved by `travel` against each other.
fn sphere_depth(offset: vec3f, radii: f32, travel: vec3f, size: f32) -> f32 {
    let depth = (radii - length(offset)) / size;
    if may_have_tunnelled(depth, travel, size) {
        let nearest = offset - travel * saturate(dot(offset, travel) / max(dot(travel, travel), TINY));
        if length(nearest) < min(distance(offset, travel), radii) - TUNNELLING_DEPTH * size {
            atomicStore(&status.tunnelled, 1u);
        }
    }
    return depth;
}

// The same for any two shapes.
fn convex_depth(a: Convex, b: Convex, travel: vec3f, size: f32) -> f32 {
    let touch = convex_separation(a, b, direction_or(a.centre - b.centre, vec3f(0.0, 0.0, 1.0)), 0.0, size);
    var depth = -touch.gap / size;
    if depth > SLOP * scene.max_overlap {
        depth = -meeting_of(a, b, touch, vec3f(), size).touch.gap / size;
    }
    if may_have_tunnelled(depth, travel, size) {
        var start = a;
        start.centre -= travel;
        if approach(start, b, travel, TUNNELLING_DEPTH * size, length(travel), size).has_arrived {
            atomicStore(&status.tunnelled, 1u);
        }
    }
    return depth;
}

// The part of a pair's `depth` that counts as overlap.
fn excess_depth(pair: vec2u, depth: f32) -> f32 {
    if depth <= 0.0 || scene.is_elastic == 0u {
        return depth;
    }
    return max(depth * pair_size(pair) - allowed_depth(pair), 0.0) / pair_size(pair);
}

// Fills `pair_depths`.
@compute @workgroup_size(NARROW_GROUP)
fn measure_bodies(@builtin(global_invocation_id) id: vec3u) {
    let k = item_index(id);
    if !is_pair(k) {
        return;
    }
    let pair = pairs[k];
    if projection_round() > 0u && (neighbourhoods[pair.x].has_moved | neighbourhoods[pair.y].has_moved) == 0u {
        return;
    }
    let centre_b = -offset_between(positions[pair.x], positions[pair.y]);
    let size = pair_size(pair);
    var depth = 0.0;
    for (var i = 0u; i < part_count(pair.x); i++) {
        let a = part_of(pair.x, i, vec3f());
        for (var j = 0u; j < part_count(pair.y); j++) {
            let b = part_of(pair.y, j, centre_b);
            let travel = (part_velocity(pair.x, a.centre) - part_velocity(pair.y, b.centre - centre_b)) * (-2.0 * search_time());
            if !CONVEX || (is_sphere(a) && is_sphere(b)) {
                depth = max(depth, sphere_depth(a.centre - b.centre, a.radius + b.radius, travel, size));
            } else if distance(a.centre, b.centre) < a.radius + b.radius + length(travel) {
                depth = max(depth, convex_depth(a, b, travel, size));
            }
        }
    }
    pair_depths[k] = excess_depth(pair, depth);
    if GENERAL {
        check_budget();
    }
}

// The depth of a part in the walk's current piece.
fn wall_depth(walk: PieceWalk, part: Convex) -> f32 {
    let size = wall_pair_size(walk);
    let orientation = walls[walk.wall].orientation;
    let apart = separation(walk.wall, walk.piece, walk.centre);
    var extent = part.radius;
    if CONVEX && !is_sphere(part) {
        if apart.distance > part.radius + length(walk.travel) {
            return 0.0;
        } else if walls[walk.wall].kind != PLANE {
            return convex_depth(part, piece_shape(walk), rotate(orientation, -walk.travel), size);
        }
        let normal = rotate(orientation, apart.normal);
        extent = rounding_of(part) - dot(normal, support(part, -normal));
    }
    let depth = (extent - apart.distance) / size;
    if may_have_tunnelled(depth, walk.travel, size) {
        let start = walk.centre + walk.travel;
        let allowed = min(separation(walk.wall, walk.piece, start).distance, extent) - TUNNELLING_DEPTH * size;
        if first_touch(walk, start, -walk.travel, allowed).time < 1.0 {
            atomicStore(&status.tunnelled, 1u);
        }
    }
    return depth;
}

fn deeper(a: Depth, b: Depth) -> Depth {
    if b.depth > a.depth {
        return b;
    }
    return a;
}

// Gives each body its greatest depth in any wall, unless it has not moved since that was found.
@compute @workgroup_size(NARROW_GROUP)
fn measure_walls(@builtin(global_invocation_id) id: vec3u) {
    let slot = item_index(id);
    if !is_slot(slot) || (neighbourhoods[slot].has_moved == 0u && scene.carriers == 0u) {
        return;
    }
    var deepest = Depth();
    if can_collide(slot) && is_near_walls(slot) {
        for (var k = 0u; k < part_count(slot); k++) {
            let part = part_of(slot, k, vec3f());
            var walk = pieces_near(slot, part);
            while next_piece(&walk) {
                if !is_yielding(pinch_of(slot, walk.key)) {
                    deepest = deeper(deepest, Depth(excess_depth(vec2u(slot, walk.key), wall_depth(walk, part)), walk.key));
                }
            }
        }
        check_budget();
    }
    body_depths[slot][0] = deepest;
}

// Enters a body's depth in the search for the greatest of all.
fn offer_depth(slot: u32, own: Depth) {
    body_depths[slot][1] = own;
    if own.depth > 0.0 && bitcast<u32>(own.depth) > atomicLoad(&status.greatest_depth) {
        atomicMax(&status.greatest_depth, bitcast<u32>(own.depth));
    }
}

// Offers each body's greatest depth of any kind. A body that overlaps by more than the trigger gets ring 1.
@compute @workgroup_size(GROUP)
fn gather_depths(@builtin(global_invocation_id) id: vec3u) {
    let slot = item_index(id);
    if !is_slot(slot) {
        return;
    }
    var deepest = body_depths[slot][0];
    if scene.bonds > 0u && deepest.depth > 0.0 && is_bonded_to(slot, id_of(deepest.other)) {
        deepest = Depth();
    }
    for (var k = neighbourhoods[slot].first; k < neighbourhoods[slot].end; k++) {
        if pair_depths[k] > deepest.depth {
            deepest = Depth(pair_depths[k], pairs[k].y);
        }
    }
    neighbourhoods[slot].ring = u32(deepest.depth > scene.overlap_trigger);
    offer_depth(slot, deepest);
}

// Finds the body that overlaps most. Several may tie, so it takes the highest slot among them.
@compute @workgroup_size(GROUP)
fn find_deepest_body(@builtin(global_invocation_id) id: vec3u) {
    let slot = item_index(id);
    if is_slot(slot) && body_depths[slot][1].depth > 0.0
        && bitcast<u32>(body_depths[slot][1].depth) == atomicLoad(&status.greatest_depth) {
        atomicMax(&status.deepest_slot, slot);
    }
}

// Ends that search, and returns its result.
fn take_deepest() -> Deepest {
    let slot = atomicExchange(&status.deepest_slot, 0u);
    if atomicExchange(&status.greatest_depth, 0u) == 0u {
        return Deepest();
    }
    let own = body_depths[slot][1];
    status.least_size = min(scene.mean_size, pair_size(vec2u(slot, own.other)));
    return Deepest(own.depth, array(tags[slot].id, id_of(own.other)));
}

// Ends a measurement, by moving its result to `status.deepest`.
fn note_deepest() {
    status.deepest = take_deepest();
    if projection_round() == 0u {
        status.after_move = status.deepest;
    }
}
