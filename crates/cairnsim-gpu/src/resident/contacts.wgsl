// Finds the speculative contacts of each sphere. The search runs twice: once to count them, and after a prefix sum of
// the counts, again to list them.

// The index of each sphere's first contact, followed by the number of contacts.
var<storage, read_write> contact_starts: array<u32>;
// Each contact's bodies: a sphere's slot, and another sphere's slot or a wall's key.
var<storage, read_write> pairs: array<vec2u>;
// Each contact's unit normal, from the second body to the first, and in `w` its gap.
var<storage, read_write> geometries: array<vec4f>;

var<private> next_contact: u32;

// Counts a contact, and in the second pass also stores it. In 2D, the normal and the gap are projected into the plane.
fn add_contact(slot: u32, other: u32, normal: vec3f, gap: f32) {
    if args.mode != COUNTING {
        var geometry = vec4f(normal, gap);
        if any(scene.plane_normal != vec3f()) {
            // A contact whose normal is perpendicular to the plane of motion can never close, so it gets a huge gap.
            let flat = normal * (1.0 - scene.plane_normal);
            let unreachable_geometry = vec4f(scene.plane_normal.zxy, UNREACHABLE_GAP * positions[slot].radius);
            let projected = vec4f(flat, gap) / max(length(flat), MIN_IN_PLANE_NORMAL);
            geometry = select(unreachable_geometry, projected, length(flat) >= MIN_IN_PLANE_NORMAL);
        }
        pairs[next_contact] = vec2u(slot, other);
        geometries[next_contact] = geometry;
    }
    next_contact++;
}

// The normal, and in `w` the gap, of two spheres whose centres are `offset` apart and whose radii add up to `radii`. If
// their relative `travel` would close the gap, the normal is that at their impact or closest approach. With the present
// normal, fast spheres that should pass each other would collide.
fn sphere_pair_geometry(offset: vec3f, radii: f32, travel: vec3f) -> vec4f {
    let now = from_sphere(offset, radii);
    if now.distance <= 0.0 || now.distance + dot(now.normal, travel) >= 0.0 {
        return vec4f(now.normal, now.distance);
    }
    let closing = -dot(offset, travel);
    let clearance = now.distance * (now.distance + 2.0 * radii);
    let discriminant = closing * closing - dot(travel, travel) * clearance;
    var time = closing / dot(travel, travel);
    if discriminant > 0.0 {
        time = clearance / (closing + sqrt(discriminant));
    }
    let normal = direction_or(offset + travel * min(time, 1.0), now.normal);
    return vec4f(normal, max(dot(normal, offset) - radii, 0.0));
}

fn find_sphere_contacts(slot: u32) {
    let a = positions[slot];
    let own = motions[slot];
    var walk = neighbours_of(slot);
    while next_neighbour(&walk) {
        let b = positions[walk.other];
        let offset = offset_between(a, b);
        let travel = (own.velocity - motions[walk.other].velocity) * (2.0 * scene.search_time);
        let search_distance =
            own.alert_distance + motions[walk.other].alert_distance + scene.margin * min(a.radius, b.radius);
        if length(offset + travel / 2.0) < a.radius + b.radius + search_distance {
            let geometry = sphere_pair_geometry(offset, a.radius + b.radius, travel);
            add_contact(slot, walk.other, geometry.xyz, geometry.w);
        }
    }
}

// The plane of a contact with a wall. It keeps the sphere from its own piece, and from every flat piece behind the
// plane.
struct ContactPlane {
    normal: vec3f,
    gap: f32,
    // The gap at the end of the sphere's travel.
    end: f32,
    key: u32,
    piece: u32,
}

var<private> planes: array<ContactPlane, MAX_WALL_PLANES>;

// Whether the walk's current piece needs no contact of its own: it is the plane's piece, or it is a triangle or a box
// that lies behind the plane both at the start and at the end of the sphere's travel.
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
    let radius = positions[walk.slot].radius;
    let gap = dot(normal, walk.centre) - extent - radius * (1.0 - BEHIND_PLANE) + BEHIND_PLANE_ROUNDINGS * walk.noise;
    return gap >= plane.gap && gap + dot(normal, walk.velocity) * (2.0 * scene.search_time) >= plane.end;
}

// Finds a sphere's contacts with walls, without false contacts on the internal edges between pieces. The piece that the
// sphere would touch first gives a contact plane. The path is then deflected along that plane, and the search is
// repeated among the pieces that are behind no plane so far. An infinite plane always gets a contact, in the first
// round. `cairnsim-collide` filters internal edges in the same way on the CPU.
fn find_wall_contacts(slot: u32) {
    let radius = positions[slot].radius;
    var deflection = vec3f();
    for (var taken = 0u; taken < MAX_WALL_PLANES; taken++) {
        var first = ContactPlane();
        var rank = vec2f(HUGE);
        var exposed = 0u;
        var walk = pieces_near(slot);
        while next_piece(&walk) {
            var is_skipped = separation(walk.wall, walk.piece, walk.ball.xyz).distance >= walk.ball.w;
            for (var k = 0u; k < taken && !is_skipped; k++) {
                is_skipped = walls[walk.wall].kind == PLANE || is_behind(walk, planes[k]);
            }
            if is_skipped {
                continue;
            }
            let orientation = walls[walk.wall].orientation;
            let now = separation(walk.wall, walk.piece, walk.centre);
            if walls[walk.wall].kind == PLANE {
                add_contact(slot, walk.key, rotate(orientation, now.normal), now.distance - radius);
                continue;
            }
            let travel = walk.velocity * (2.0 * scene.search_time);
            let touch = first_touch(walk, walk.centre, travel + unrotate(orientation, deflection), radius);
            // Edges and corners rank a little behind faces. Otherwise rounding could put the edge of the next triangle
            // before the face that the sphere rests on.
            let penalty = select(TOUCH_TOLERANCE * radius + EDGE_PENALTY_ROUNDINGS * walk.noise, 0.0, now.is_on_face);
            let own = vec2f(touch.time, now.distance + penalty);
            exposed++;
            if own.x < rank.x || (own.x == rank.x && own.y < rank.y) {
                let end = touch.gap + dot(touch.normal, travel);
                first = ContactPlane(rotate(orientation, touch.normal), touch.gap, end, walk.key, walk.piece);
                rank = own;
            }
        }
        if exposed > 0u {
            add_contact(slot, first.key, first.normal, first.gap);
        }
        if exposed < 2u {
            break;
        }
        planes[taken] = first;
        deflection -= first.normal * min(first.end - min(first.gap, 0.0) + dot(first.normal, deflection), 0.0);
    }
}

// If `args.mode` is `COUNTING`, writes each sphere's number of contacts to `contact_starts`, and else lists the
// contacts. One more thread than there are spheres runs, so that the prefix sum ends with the total.
@compute @workgroup_size(GROUP)
fn find_contacts(@builtin(global_invocation_id) id: vec3u) {
    let slot = item_index(id);
    if slot > args.count {
        return;
    }
    next_contact = select(contact_starts[slot], 0u, args.mode == COUNTING);
    if is_in_grid(slot) {
        find_sphere_contacts(slot);
        find_wall_contacts(slot);
        check_budget();
    }
    if args.mode == COUNTING {
        contact_starts[slot] = next_contact;
    }
}

// Copies the total number of contacts of `args.count` spheres to `status`, after the prefix sum of their counts.
@compute @workgroup_size(1)
fn report_contacts() {
    status.contacts = contact_starts[args.count];
}
