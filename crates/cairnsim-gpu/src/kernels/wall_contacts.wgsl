// Finds the speculative contacts of each body with the walls, without false ones on the internal edges between pieces.
//
// The piece that a part would touch first gives a contact plane. The path is then deflected along that plane, and the
// search is repeated among the pieces that are behind no plane so far. An infinite plane always gets its contacts, in
// the first round. `cairnsim-collide` filters internal edges in the same way on the CPU.

// The plane of a contact with a wall. It keeps the part from its own piece, and from every flat piece behind the plane.
struct ContactPlane {
    normal: vec3f,
    gap: f32,
    // The gap at the end of the part's travel.
    end: f32,
    // How far the part extends from its centre towards the plane.
    extent: f32,
    key: u32,
    piece: u32,
}

// A piece that may give the next plane.
struct Candidate {
    plane: ContactPlane,
    // When it is touched, and then its distance. The least comes first.
    rank: vec2f,
    // For a part that is not a sphere: where it meets the piece, how far it moves before that, and the piece's radius
    // of curvature there.
    meeting: Meeting,
    shift: vec3f,
    radius: f32,
}

var<private> planes: array<ContactPlane, MAX_WALL_PLANES>;

// Whether the walk's current piece needs no plane of its own: it is the plane's piece, or it is a triangle or a box
// that lies behind the plane both at the start and at the end of the part's travel.
fn is_behind(walk: PieceWalk, plane: ContactPlane) -> bool {
    if walk.key == plane.key && walk.piece == plane.piece {
        return true;
    }
    let normal = unrotate(walls[walk.wall].orientation, plane.normal);
    var extent = dot(abs(normal), walls[walk.wall].half);
    if walls[walk.wall].kind == MESH {
        extent = max_component(vec4f(normal, 0.0) * facets[walk.piece]);
    } else if walls[walk.wall].kind != BOX {
        return false;
    }
    let gap = dot(normal, walk.centre) - extent - plane.extent * (1.0 - BEHIND_PLANE) + BEHIND_PLANE_ROUNDINGS * walk.noise;
    return gap >= plane.gap && gap + dot(normal, walk.travel) >= plane.end;
}

// Whether the walk's current piece is out of the part's reach, or is dealt with by one of the first `taken` planes.
fn is_skipped(walk: PieceWalk, taken: u32) -> bool {
    var is_behind_any = taken > 0u && walls[walk.wall].kind == PLANE;
    for (var k = 0u; k < taken && !is_behind_any; k++) {
        is_behind_any = is_behind(walk, planes[k]);
    }
    return is_behind_any || separation(walk.wall, walk.piece, walk.ball.xyz).distance >= walk.ball.w;
}

// The widest gap of a point of the part that is to be a contact with the walk's current piece.
fn wall_margin(walk: PieceWalk) -> f32 {
    return walk.ball.w - walk.part.w + 0.5 * length(walk.travel);
}

fn wall_pair_size(walk: PieceWalk) -> f32 {
    return min(tags[walk.slot].size, walls[walk.wall].size);
}

// Adds a contact at a `point` of a body. `radii` are the two radii of curvature.
fn add_wall_contact(slot: u32, key: u32, normal: vec3f, gap: f32, point: vec3f, radii: vec2f) {
    var on_wall = vec3f();
    if GENERAL && args.mode != COUNTING {
        on_wall = wall_offset(slot, key) + point - normal * gap;
    }
    add_contact(slot, key, normal, gap, mat2x4f(vec4f(point, radii.x), vec4f(on_wall, radii.y)));
}

fn add_wall_manifold(slot: u32, normal: vec3f, radii: vec2f) {
    for (var k = 0u; k < manifold_length; k++) {
        let own = manifold_points[k];
        add_wall_contact(slot, own.other, normal, own.gap, own.point, radii);
    }
}

// Adds the contacts of a part with the walk's current piece, which is an infinite plane. Any vertex may be one.
fn touch_plane(walk: PieceWalk, part: Convex) {
    let normal = rotate(walls[walk.wall].orientation, walls[walk.wall].half);
    let height = dot(walls[walk.wall].half, walk.centre);
    if is_sphere(part) {
        let point = part.centre - normal * part.radius;
        add_wall_contact(walk.slot, walk.key, normal, height - part.radius, point, vec2f(part.radius, FLAT));
        return;
    }
    let manifold = Manifold(normal, vec3f(), wall_margin(walk), tags[walk.slot].size);
    let corners = Feature(-normal, select(2u, part.vertices.y - part.vertices.x, part.kind == HULL), part.vertices.x);
    manifold_length = 0u;
    for (var k = 0u; k < corners.corners; k++) {
        let point = corner_of(part, corners, k);
        add_point(manifold, point, height + dot(normal, point - part.centre), walk.key);
    }
    let radius = select(rounding_of(part), FLAT, manifold_length > 2u);
    add_wall_manifold(walk.slot, normal, vec2f(radius, FLAT));
}

// The plane that the walk's current piece would give to a part whose path has been deflected by `deflection`. Its rank
// is `HUGE` if the piece is out of reach.
fn candidate_of(walk: PieceWalk, part: Convex, deflection: vec3f) -> Candidate {
    let orientation = walls[walk.wall].orientation;
    let travel = rotate(orientation, walk.travel);
    // Edges and corners rank a little behind faces. Otherwise rounding could put the edge of the next triangle before
    // the face that the part rests on.
    let penalty = TOUCH_TOLERANCE * part.radius + EDGE_PENALTY_ROUNDINGS * walk.noise;
    var own = Candidate();
    if is_sphere(part) {
        let now = separation(walk.wall, walk.piece, walk.centre);
        let touch = first_touch(walk, walk.centre, walk.travel + unrotate(orientation, deflection), part.radius);
        own.plane = ContactPlane(rotate(orientation, touch.normal), touch.gap, 0.0, part.radius, walk.key, walk.piece);
        own.rank = vec2f(touch.time, now.distance + select(penalty, 0.0, now.is_on_face));
        own.radius = select(0.0, FLAT, now.is_on_face);
    } else {
        let piece = piece_shape(walk);
        let size = wall_pair_size(walk);
        let touch = approach(part, piece, travel + deflection, 0.0, wall_margin(walk), size);
        own.shift = (travel + deflection) * touch.time;
        own.rank = vec2f(HUGE);
        if gap_before(touch.gap, touch.normal, own.shift) <= wall_margin(walk) {
            own.meeting = meeting_of(part, piece, touch, own.shift, size);
            let normal = own.meeting.touch.normal;
            let gap = own.meeting.touch.gap - dot(normal, own.shift);
            let extent = rounding_of(part) - dot(normal, support(part, -normal));
            own.plane = ContactPlane(normal, gap, 0.0, extent, walk.key, walk.piece);
            own.radius = curvature_radius(piece, own.meeting.of_b, normal);
            let distance = gap_before(own.meeting.touch.gap, normal, own.shift);
            // A piece that is only grazed at its edge must not come before one that the part has sunk into.
            own.rank = vec2f(select(1.0, touch.time, touch.has_arrived), distance + select(penalty + ADVANCE_TOLERANCE * size, 0.0, own.radius == FLAT));
        }
    }
    own.plane.end = own.plane.gap + dot(own.plane.normal, travel);
    return own;
}

// Adds the contacts of a part that is not a sphere with all the pieces behind the plane of `first`, which is plane
// number `taken`.
fn touch_pieces(slot: u32, part: Convex, first: Candidate, taken: u32) {
    let normal = first.plane.normal;
    var walk = pieces_near(slot, part);
    var of_first = Manifold();
    manifold_length = 0u;
    while next_piece(&walk) {
        if is_skipped(walk, taken) || !is_behind(walk, first.plane) {
            continue;
        }
        let manifold = Manifold(normal, first.shift, wall_margin(walk), wall_pair_size(walk));
        let piece = piece_shape(walk);
        var feature = first.meeting.of_b;
        if walk.key == first.plane.key && walk.piece == first.plane.piece {
            of_first = manifold;
        } else {
            feature = feature_of(piece, normal, piece.centre + support(piece, normal), manifold.size);
        }
        clip_features(manifold, part, first.meeting.of_a, piece, feature, walk.key);
    }
    add_nearest_point(of_first, first.meeting.touch, first.plane.key);
    add_wall_manifold(slot, normal, vec2f(curvature_radius(part, first.meeting.of_a, normal), first.radius));
}

fn touch_part(slot: u32, part: Convex) {
    var deflection = vec3f();
    for (var taken = 0u; taken < MAX_WALL_PLANES; taken++) {
        var first = Candidate();
        first.rank = vec2f(HUGE);
        var exposed = 0u;
        var walk = pieces_near(slot, part);
        while next_piece(&walk) {
            if is_skipped(walk, taken) {
                continue;
            } else if walls[walk.wall].kind == PLANE {
                touch_plane(walk, part);
                continue;
            }
            let own = candidate_of(walk, part, deflection);
            exposed += u32(own.rank.x < HUGE);
            if own.rank.x < first.rank.x || (own.rank.x == first.rank.x && own.rank.y < first.rank.y) {
                first = own;
            }
        }
        let plane = first.plane;
        if exposed > 0u && is_sphere(part) {
            let point = part.centre - plane.normal * part.radius;
            add_wall_contact(slot, plane.key, plane.normal, plane.gap, point, vec2f(part.radius, first.radius));
        } else if CONVEX && exposed > 0u {
            touch_pieces(slot, part, first, taken);
        }
        if exposed < 2u {
            break;
        }
        planes[taken] = plane;
        deflection -= plane.normal * min(plane.end - min(plane.gap, 0.0) + dot(plane.normal, deflection), 0.0);
    }
}

// Whether a body takes part in searches.
fn can_collide(slot: u32) -> bool {
    return (tags[slot].material & (LOST | REMOVED)) == 0u;
}

// If `args.mode` is `COUNTING`, adds each body's number of contacts to its bonded points in `contact_starts`, and gives
// its pairs their places among those.
// Otherwise lists its contacts with walls. One more thread than there are slots runs, so that the
// prefix sum ends with the total.
@compute @workgroup_size(NARROW_GROUP)
fn touch_walls(@builtin(global_invocation_id) id: vec3u) {
    let slot = item_index(id);
    if is_due() && slot == scene.slots && args.mode == COUNTING {
        contact_starts[slot] = 0u;
    }
    if !is_slot(slot) {
        return;
    }
    let own = neighbourhoods[slot];
    var is_wanted = true;
    if args.mode == COUNTING {
        next_contact = select(0u, contact_starts[slot], scene.bonds > 0u);
        for (var k = own.first; k < own.end; k++) {
            let count = pair_points[k];
            pair_points[k] = select(NONE, next_contact, count > 0u);
            next_contact += count;
        }
        neighbourhoods[slot].before_walls = next_contact;
        is_wanted = is_selected(slot) && can_collide(slot) && is_near_walls(slot);
    } else {
        next_contact = contact_starts[slot] + own.before_walls;
        is_wanted = next_contact < contact_starts[slot + 1u];
    }
    if is_wanted {
        for (var k = 0u; k < part_count(slot); k++) {
            touch_part(slot, part_of(slot, k, vec3f()));
        }
        check_budget();
    }
    if args.mode == COUNTING {
        contact_starts[slot] = next_contact;
    }
}
