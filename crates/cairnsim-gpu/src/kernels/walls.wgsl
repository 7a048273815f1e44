// The convex pieces of walls that a sphere is near, and its distance from each.

const PLANE = 0u;
const BOX = 1u;
const MESH = 2u;
// A ball is a capsule of no length.
const CAPSULE = 3u;
const CYLINDER = 4u;

// Marks the second body of a contact as a wall. The three bits below it say which image.
const WALL = 0x80000000u;
const IMAGE_SHIFT = 28u;

struct Wall {
    place: Place,
    orientation: vec4f,
    velocity: vec3f,
    kind: u32,
    spin: vec3f,
    id: u32,
    start_velocity: vec3f,
    material: u32,
    start_spin: vec3f,
    group: u32,
    belt: vec3f,
    root: u32,
    // Half of each side, the semi-axes, or a plane's normal.
    half: vec3f,
    size: f32,
    // In periodic space: the middle of the period that counts, and how far it goes on to either side.
    middle: vec3f,
    curvature: f32,
    window: vec3f,
    is_tracked: u32,
}

// A tree of boxes in pre-order, so that a walk needs no stack.
struct Node {
    low: vec3f,
    // The next node that is not below this one.
    skip: u32,
    high: vec3f,
    piece: u32,
}

var<storage, read_write> walls: array<Wall>;
// Those of the meshes, and from `scene.wall_root` on those of the walls themselves.
var<storage, read_write> nodes: array<Node>;
// The corners, and the normal in their last row.
var<storage, read_write> facets: array<mat3x4f>;

struct Separation {
    normal: vec3f,
    distance: f32,
    is_on_face: bool,
}

fn along(offset: vec3f, radius: f32) -> Separation {
    return Separation(direction_or(offset, vec3f(0.0, 0.0, 1.0)), length(offset) - radius, false);
}

// From the octant where no coordinate is positive.
fn beyond_corner(point: vec3f) -> Separation {
    if dot(vec3f(point > vec3f()), vec3f(1.0)) > 1.0 {
        return along(max(point, vec3f()), 0.0);
    }
    let axis = select(select(2u, 1u, point.y >= point.z), 0u, point.x == largest(point));
    return Separation(vec3f(vec3u(axis) == vec3u(0u, 1u, 2u)), largest(point), true);
}

fn from_facet(facet: mat3x4f, point: vec3f) -> Separation {
    let normal = transpose(facet)[3];
    var corners = array(facet[0].xyz, facet[1].xyz, facet[2].xyz);
    let height = dot(normal, point - corners[0]);
    var nearest = Separation(select(normal, -normal, height < 0.0), abs(height), true);
    for (var k = 0u; k < 3u; k++) {
        let edge = corners[(k + 1u) % 3u] - corners[k];
        let offset = point - corners[k];
        if dot(cross(edge, offset), normal) < 0.0 {
            let away = along(offset - edge * saturate(dot(offset, edge) / dot(edge, edge)), 0.0);
            if nearest.is_on_face || away.distance < nearest.distance {
                nearest = away;
            }
        }
    }
    return nearest;
}

// The nearest point is `r² p / (t + r²)`. From below, Newton's method finds `t` without overshooting.
fn from_ellipsoid(radii: vec3f, point: vec3f) -> Separation {
    let squares = radii * radii;
    var t = largest(radii * abs(point) - 0.9999 * squares);
    for (var turn = 0u; turn < 24u; turn++) {
        let unit = radii * point / (t + squares);
        t += max(dot(unit, unit) - 1.0, 0.0) / (2.0 * dot(unit, unit / (t + squares)) + TINY);
    }
    let outward = point / (t + squares);
    return Separation(along(outward, 0.0).normal, t * length(outward), false);
}

// In the wall's own frame.
fn separation(wall: u32, piece: u32, point: vec3f) -> Separation {
    let half = walls[wall].half;
    let side = select(vec3f(1.0), vec3f(-1.0), point < vec3f());
    switch walls[wall].kind {
        case PLANE: {
            return Separation(half, dot(half, point), true);
        }
        case BOX: {
            let apart = beyond_corner(abs(point) - half);
            return Separation(apart.normal * side, apart.distance, apart.is_on_face);
        }
        case MESH: {
            return from_facet(facets[piece], point);
        }
        case CAPSULE: {
            return along(point - vec3f(0.0, 0.0, clamp(point.z, -half.z, half.z)), half.x);
        }
        case CYLINDER: {
            let apart = beyond_corner(vec3f(length(point.xy) - half.x, -HUGE, abs(point.z) - half.z));
            let radial = direction_or(vec3f(point.xy, 0.0), vec3f(1.0, 0.0, 0.0)) * apart.normal.x;
            return Separation(vec3f(radial.xy, apart.normal.z * side.z), apart.distance, apart.is_on_face);
        }
        default: {
            return from_ellipsoid(half, point);
        }
    }
}

fn wall_of(key: u32) -> u32 {
    return key & ((1u << IMAGE_SHIFT) - 1u);
}

// The periods to a wall's nearest image, and the offset from the middle of that.
fn nearest_image(slot: u32, wall: u32) -> mat2x3f {
    let offset = difference(places[slot], walls[wall].place) - walls[wall].middle;
    let periods = select(round(offset * scene.frequency), vec3f(), walls[wall].kind == PLANE);
    return mat2x3f(periods, offset - periods * scene.extent);
}

// From the image of a wall that `key` names, to a sphere.
fn wall_offset(slot: u32, key: u32) -> vec3f {
    let nearest = nearest_image(slot, wall_of(key));
    let is_next = ((vec3u(key >> IMAGE_SHIFT) >> vec3u(0u, 1u, 2u)) & vec3u(1u)) != vec3u();
    let next = select(vec3f(), select(vec3f(1.0), vec3f(-1.0), nearest[1] < vec3f()), is_next);
    return difference(places[slot], wrapped(walls[wall_of(key)].place, nearest[0] + next));
}

// Walks through the pieces whose boxes a sphere may reach.
struct Pieces {
    slot: u32,
    top: u32,
    wall: u32,
    // Those of this wall that are still to come, as bits.
    images: u32,
    node: u32,
    end: u32,
    key: u32,
    piece: u32,
    // In the wall's frame: the sphere's centre and velocity, and a ball that holds all that it may touch.
    centre: vec3f,
    velocity: vec3f,
    ball: vec4f,
    // How far rounding may have moved them.
    noise: f32,
}

fn pieces_near(slot: u32) -> Pieces {
    var walk = Pieces();
    walk.slot = slot;
    walk.top = scene.wall_root;
    return walk;
}

fn meets(node: Node, ball: vec4f) -> bool {
    let beyond = max(max(node.low - ball.xyz, ball.xyz - node.high), vec3f());
    return dot(beyond, beyond) <= ball.w * ball.w;
}

fn images_of(slot: u32, wall: u32) -> u32 {
    let reach = abs(nearest_image(slot, wall)[1]) + 2.0 * balls[slot].w - places[slot].radius;
    let pokes_out = (reach > max(walls[wall].window, scene.extent / 2.0)) & (scene.frequency > vec3f());
    let some = select(vec3u(1u), vec3u(3u, 5u, 17u), pokes_out);
    return select(some.x * some.y * some.z, 1u, walls[wall].kind == PLANE);
}

fn enter_image(walk: ptr<function, Pieces>) {
    let wall = walls[(*walk).wall];
    let slot = (*walk).slot;
    (*walk).key = WALL | (firstTrailingBit((*walk).images) << IMAGE_SHIFT) | (*walk).wall;
    (*walk).images &= (*walk).images - 1u;
    let offset = wall_offset(slot, (*walk).key);
    let carried = wall.velocity + cross(wall.spin, offset);
    let velocity = unrotate(wall.orientation, motions[slot].velocity - carried);
    let swing = min(2.0 * abs(scene.lead) * length(wall.spin), 1.0);
    let reach = max(motions[slot].reach, length(velocity * scene.lead));
    (*walk).centre = unrotate(wall.orientation, offset);
    (*walk).velocity = velocity;
    let radius = places[slot].radius * (1.0 + scene.margin + swing) + reach;
    (*walk).ball = vec4f((*walk).centre + velocity * scene.lead, radius);
    (*walk).noise = 3e-7 * largest(abs(offset));
    (*walk).node = wall.root;
    (*walk).end = nodes[wall.root].skip;
}

fn next_piece(walk: ptr<function, Pieces>) -> bool {
    let slot = (*walk).slot;
    while may_go_on() {
        if (*walk).node < (*walk).end {
            let node = nodes[(*walk).node];
            let is_met = meets(node, (*walk).ball);
            (*walk).node = select(node.skip, (*walk).node + 1u, is_met);
            if is_met && node.piece != NONE {
                (*walk).piece = node.piece;
                return true;
            }
        } else if (*walk).images != 0u {
            enter_image(walk);
        } else if (*walk).top + 1u < scene.wall_root + 2u * scene.walls {
            let node = nodes[(*walk).top];
            let more = places[slot].radius * scene.margin + slack_at(balls[slot].xyz);
            let is_met = meets(node, balls[slot] + vec4f(vec3f(), more));
            (*walk).top = select(node.skip, (*walk).top + 1u, is_met);
            if is_met && node.piece != NONE && may_collide(tags[slot].group, walls[node.piece].group) {
                (*walk).wall = node.piece;
                (*walk).images = images_of(slot, node.piece);
            }
        } else {
            break;
        }
    }
    return false;
}

// Where a ball first touches a piece, or else where it is clear that it will not.
struct Meeting {
    normal: vec3f,
    // Across that normal, at the start of the path.
    gap: f32,
    // As a share of the path. It is 1 for a miss.
    time: f32,
}

// Newton's method on a convex distance never steps past the touch.
fn follow(walk: Pieces, start: vec3f, travel: vec3f, radius: f32) -> Meeting {
    var time = 0.0;
    var meeting = Meeting();
    for (var turn = 0u; turn < 16u; turn++) {
        let there = separation(walk.wall, walk.piece, start + travel * time);
        let gap = there.distance - radius;
        let closing = -dot(there.normal, travel);
        let is_touching = gap <= 1e-5 * radius + walk.noise;
        meeting = Meeting(there.normal, gap + closing * time, select(1.0, time, is_touching));
        if is_touching || gap >= closing * (1.0 - time) {
            break;
        }
        time += gap / closing;
    }
    return meeting;
}
