// Finds the speculative contacts between bodies. The narrow phase runs twice: once to count them, and after a prefix
// sum of the counts, again to list them. They are listed by their first bodies, and those with walls come last.

// Stands for the radius of curvature of a face.
const FLAT = -1.0;

// The number of each pair's contacts. Once all are counted, it is the index of the first among those of the pair's
// first body, or `NONE` if there are none.
var<storage, read_write> pair_points: array<u32>;
// The index of each body's first contact, followed by the number of contacts.
var<storage, read_write> contact_starts: array<u32>;
// Each contact's bodies: a slot, and another slot or a wall's key.
var<storage, read_write> contacts: array<vec2u>;
// Each contact's unit normal, from the second body to the first, and in `w` its gap.
var<storage, read_write> geometries: array<vec4f>;
// Only with `GENERAL`: the vector from each body's position to its point of contact, and in `w` its radius of curvature
// there, or `FLAT`.
var<storage, read_write> arms: array<mat2x4f>;

var<private> next_contact: u32;

// Whether the dispatch is due, and `k` is the index of a contact.
fn is_contact(k: u32) -> bool {
    return k < due_count(status.counts.contacts);
}

// The id of a body that is given by its slot or, for a wall, by its key.
fn id_of(body: u32) -> u32 {
    if body >= WALL {
        return walls[wall_of(body)].id;
    }
    return tags[body].id;
}

// Half the least width of a body that is given in that way.
fn size_of(body: u32) -> f32 {
    if body >= WALL {
        return walls[wall_of(body)].size;
    } else if GENERAL {
        return tags[body].size;
    }
    return positions[body].radius;
}

fn pair_size(pair: vec2u) -> f32 {
    return min(size_of(pair.x), size_of(pair.y));
}

// Counts a contact, and in the second pass also stores it. In 2D, the normal and the gap are projected into the plane.
fn add_contact(slot: u32, other: u32, normal: vec3f, gap: f32, both_arms: mat2x4f) {
    if args.mode != COUNTING {
        var geometry = vec4f(normal, gap);
        if any(scene.plane_normal != vec3f()) {
            // A contact whose normal is perpendicular to the plane of motion can never close, so it gets a huge gap.
            let flat = normal * (1.0 - scene.plane_normal);
            let unreachable_geometry = vec4f(scene.plane_normal.zxy, UNREACHABLE_GAP * positions[slot].radius);
            let projected = vec4f(flat, gap) / max(length(flat), MIN_IN_PLANE_NORMAL);
            geometry = select(unreachable_geometry, projected, length(flat) >= MIN_IN_PLANE_NORMAL);
        }
        contacts[next_contact] = vec2u(slot, other);
        geometries[next_contact] = geometry;
        if GENERAL {
            arms[next_contact] = both_arms;
        }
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

// The velocity of the centre of a part, which is at `arm` from its body's position.
fn part_velocity(slot: u32, arm: vec3f) -> vec3f {
    if GENERAL {
        return motions[slot].velocity + cross(motions[slot].spin, arm);
    }
    return motions[slot].velocity;
}

// The distance beyond its surface within which that part gets contacts. It allows for its body's rotation.
fn part_reach(slot: u32, part: Convex, arm: vec3f) -> f32 {
    var reach = motions[slot].alert_distance;
    if GENERAL {
        let turn = motions[slot].spin * max(search_time(), 0.0);
        reach += length(cross(turn, arm)) + min(2.0 * length(turn), 1.0) * (part.radius - rounding_of(part));
    }
    return reach;
}

// Adds the contacts of two parts that are not both spheres. `centre_b` is the position of the second body.
fn touch_convex(pair: vec2u, a: Convex, b: Convex, centre_b: vec3f, travel: vec3f, margin: f32, size: f32) {
    let touch = approach(a, b, travel, 0.0, margin, size);
    let shift = travel * touch.time;
    if gap_before(touch.gap, touch.normal, shift) > margin {
        return;
    }
    let meeting = meeting_of(a, b, touch, shift, size);
    if meet_only_at_an_edge(a, b, meeting, size) {
        return;
    }
    let normal = meeting.touch.normal;
    let manifold = Manifold(normal, shift, margin, size);
    manifold_length = 0u;
    clip_features(manifold, a, meeting.of_a, b, meeting.of_b, pair.y);
    add_nearest_point(manifold, meeting.touch, pair.y);
    let radii = vec2f(curvature_radius(a, meeting.of_a, normal), curvature_radius(b, meeting.of_b, normal));
    for (var k = 0u; k < manifold_length; k++) {
        let own = manifold_points[k];
        let on_b = own.point + reject(shift, normal) - normal * own.gap - centre_b;
        add_contact(pair.x, pair.y, normal, own.gap, mat2x4f(vec4f(own.point, radii.x), vec4f(on_b, radii.y)));
    }
}

fn touch_pair(pair: vec2u) {
    let centre_b = -offset_between(positions[pair.x], positions[pair.y]);
    let size = pair_size(pair);
    for (var i = 0u; i < part_count(pair.x); i++) {
        let a = part_of(pair.x, i, vec3f());
        for (var j = 0u; j < part_count(pair.y); j++) {
            let b = part_of(pair.y, j, centre_b);
            let arm_b = b.centre - centre_b;
            let travel = (part_velocity(pair.x, a.centre) - part_velocity(pair.y, arm_b)) * (2.0 * search_time());
            let reach = part_reach(pair.x, a, a.centre) + part_reach(pair.y, b, arm_b) + search_margin() * size;
            if length(a.centre - b.centre + travel / 2.0) >= a.radius + b.radius + reach {
                continue;
            } else if !CONVEX || (is_sphere(a) && is_sphere(b)) {
                let geometry = sphere_pair_geometry(a.centre - b.centre, a.radius + b.radius, travel);
                let on_a = vec4f(a.centre - geometry.xyz * a.radius, a.radius);
                let on_b = vec4f(arm_b + geometry.xyz * b.radius, b.radius);
                add_contact(pair.x, pair.y, geometry.xyz, geometry.w, mat2x4f(on_a, on_b));
            } else {
                touch_convex(pair, a, b, centre_b, travel, reach + 0.5 * length(travel), size);
            }
        }
    }
    if GENERAL {
        check_budget();
    }
}

// If `args.mode` is `COUNTING`, counts the contacts of each pair, and else lists them.
@compute @workgroup_size(NARROW_GROUP)
fn touch_bodies(@builtin(global_invocation_id) id: vec3u) {
    let k = item_index(id);
    if !is_pair(k) {
        return;
    }
    let pair = pairs[k];
    var is_wanted = true;
    if args.mode == COUNTING {
        is_wanted = is_selected(pair.x) || is_selected(pair.y);
    } else {
        is_wanted = pair_points[k] != NONE;
        next_contact = contact_starts[pair.x] + pair_points[k];
    }
    if is_wanted {
        touch_pair(pair);
    }
    if args.mode == COUNTING {
        pair_points[k] = next_contact;
    }
}
