// Finds the contacts of each sphere: once to count them, and again to list them.

const COUNTING = 0u;
// More planes than this would only repeat each other. The survey sees what any that are left out let in.
const MAX_PLANES = 12u;
// A piece may stand this share of a radius in front of a plane, and still count as behind it.
const BEHIND = 2e-4;

// Where each sphere's contacts begin.
var<storage, read_write> contact_starts: array<u32>;
// Two slots, or a slot and the key of a wall.
var<storage, read_write> pairs: array<vec2u>;
// Normals and gaps.
var<storage, read_write> geometries: array<vec4f>;

var<private> next_contact: u32;

fn add_contact(slot: u32, other: u32, normal: vec3f, gap: f32) {
    if args.mode != COUNTING {
        var geometry = vec4f(normal, gap);
        if any(scene.across != vec3f()) {
            // A contact that faces out of the plane is never met.
            let flat = normal * (1.0 - scene.across);
            let never = vec4f(scene.across.zxy, 1e6 * places[slot].radius);
            geometry = select(never, vec4f(flat, gap) / max(length(flat), 0.01), length(flat) >= 0.01);
        }
        pairs[next_contact] = vec2u(slot, other);
        geometries[next_contact] = geometry;
    }
    next_contact++;
}

// A fast pair takes its normal from where it would meet, or pass.
fn spheres_approach(offset: vec3f, radii: f32, travel: vec3f) -> vec4f {
    let now = along(offset, radii);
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

fn meet_spheres(slot: u32) {
    let a = places[slot];
    let own = motions[slot];
    var walk = neighbours_of(slot);
    while next_neighbour(&walk) {
        let b = places[walk.other];
        let offset = offset_between(a, b);
        let travel = (own.velocity - motions[walk.other].velocity) * (2.0 * scene.lead);
        let reach = own.reach + motions[walk.other].reach + scene.margin * min(a.radius, b.radius);
        if length(offset + travel / 2.0) < a.radius + b.radius + reach {
            let geometry = spheres_approach(offset, a.radius + b.radius, travel);
            add_contact(slot, walk.other, geometry.xyz, geometry.w);
        }
    }
}

// It keeps a sphere from one piece, and from every flat one behind it.
struct Shield {
    normal: vec3f,
    gap: f32,
    // The gap after the sphere's travel.
    end: f32,
    key: u32,
    piece: u32,
}

var<private> shields: array<Shield, MAX_PLANES>;

fn is_shielded(walk: Pieces, shield: Shield) -> bool {
    if walk.key == shield.key && walk.piece == shield.piece {
        return true;
    }
    let normal = unrotate(walls[walk.wall].orientation, shield.normal);
    var extent = dot(abs(normal), walls[walk.wall].half);
    if walls[walk.wall].kind == MESH {
        extent = largest(vec4f(normal, 0.0) * facets[walk.piece]);
    } else if walls[walk.wall].kind != BOX {
        return false;
    }
    let radius = places[walk.slot].radius;
    let gap = dot(normal, walk.centre) - extent - radius * (1.0 - BEHIND) + 4.0 * walk.noise;
    return gap >= shield.gap && gap + dot(normal, walk.velocity) * (2.0 * scene.lead) >= shield.end;
}

// The twin of `seams.rs` in `cairnsim-collide`: the piece that is met first gives a plane, the path is bent
// along that, and the pieces that are not behind it are taken in the same way.
fn meet_walls(slot: u32) {
    let radius = places[slot].radius;
    var bend = vec3f();
    for (var taken = 0u; taken < MAX_PLANES; taken++) {
        var first = Shield();
        var rank = vec2f(HUGE);
        var exposed = 0u;
        var walk = pieces_near(slot);
        while next_piece(&walk) {
            var is_out = separation(walk.wall, walk.piece, walk.ball.xyz).distance >= walk.ball.w;
            for (var k = 0u; k < taken && !is_out; k++) {
                is_out = walls[walk.wall].kind == PLANE || is_shielded(walk, shields[k]);
            }
            if is_out {
                continue;
            }
            let turn = walls[walk.wall].orientation;
            let now = separation(walk.wall, walk.piece, walk.centre);
            if walls[walk.wall].kind == PLANE {
                add_contact(slot, walk.key, rotate(turn, now.normal), now.distance - radius);
                continue;
            }
            let travel = walk.velocity * (2.0 * scene.lead);
            let meeting = follow(walk, walk.centre, travel + unrotate(turn, bend), radius);
            // Rounding must not put the edge of the next facet before the face that the sphere is on.
            let handicap = select(1e-5 * radius + 2.0 * walk.noise, 0.0, now.is_on_face);
            let own = vec2f(meeting.time, now.distance + handicap);
            exposed++;
            if own.x < rank.x || (own.x == rank.x && own.y < rank.y) {
                let end = meeting.gap + dot(meeting.normal, travel);
                first = Shield(rotate(turn, meeting.normal), meeting.gap, end, walk.key, walk.piece);
                rank = own;
            }
        }
        if exposed > 0u {
            add_contact(slot, first.key, first.normal, first.gap);
        }
        if exposed < 2u {
            break;
        }
        shields[taken] = first;
        bend -= first.normal * min(first.end - min(first.gap, 0.0) + dot(first.normal, bend), 0.0);
    }
}

@compute @workgroup_size(GROUP)
fn find_contacts(@builtin(global_invocation_id) id: vec3u) {
    let slot = item(id);
    if slot > args.count {
        return;
    }
    next_contact = select(contact_starts[slot], 0u, args.mode == COUNTING);
    if is_berthed(slot) {
        meet_spheres(slot);
        meet_walls(slot);
        check_budget();
    }
    if args.mode == COUNTING {
        contact_starts[slot] = next_contact;
    }
}

// After the scan of the counts of `args.count` spheres.
@compute @workgroup_size(1)
fn report_contacts() {
    status.contacts = contact_starts[args.count];
}
