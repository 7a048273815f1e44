// Regions of space, for outlets, inlets and measures. Their points are measured from `scene.origin`, or for an
// inlet from its own middle.

// The intersection of a box, a ball and a cylinder, any of which may be infinite, and of the inside of a mesh if `root`
// is not `NONE`.
struct Region {
    low: vec3f,
    ball_radius: f32,
    high: vec3f,
    cylinder_radius: f32,
    centre: vec3f,
    half_length: f32,
    axis: vec3f,
    root: u32,
    middle: vec3f,
}

// The periodic image of a point that is nearest to a region's middle.
fn image_in(region: Region, point: vec3f) -> vec3f {
    return point - round((point - region.middle) * scene.inverse_period) * scene.grid_extent;
}

// A lower bound on the distance of a point from a region, which leaves out its mesh. It is negative inside, and is a
// convex function of the point.
fn distance_to(region: Region, point: vec3f) -> f32 {
    let offset = point - region.centre;
    let curved = vec3f(length(offset), length(reject(offset, region.axis)), abs(dot(offset, region.axis)));
    let beyond = curved - vec3f(region.ball_radius, region.cylinder_radius, region.half_length);
    return max_component(max(max(region.low - point, point - region.high), beyond));
}

// The number of triangles of the mesh at `root` that the path from `start` by `travel` crosses.
fn crossings(root: u32, start: vec3f, travel: vec3f) -> u32 {
    let inverse = 1.0 / select(travel, vec3f(TINY), abs(travel) < vec3f(TINY));
    var count = 0u;
    var k = root;
    while k < nodes[root].skip && spend_iteration() {
        let node = nodes[k];
        let times = mat2x3f((node.low - start) * inverse, (node.high - start) * inverse);
        let is_met = max(max_component(min(times[0], times[1])), 0.0) <= min(-max_component(-max(times[0], times[1])), 1.0);
        k = select(node.skip, k + 1u, is_met);
        if is_met && node.piece != NONE {
            let facet = facets[node.piece];
            let corners = mat3x3f(facet[0].xyz - start, facet[1].xyz - start, facet[2].xyz - start);
            let sides = travel * mat3x3f(cross(corners[0], corners[1]), cross(corners[1], corners[2]), cross(corners[2], corners[0]));
            let heights = vec2f(dot(transpose(facet)[3], corners[0]), dot(transpose(facet)[3], corners[0] - travel));
            count += u32((all(sides > vec3f()) || all(sides < vec3f())) && (heights.x > 0.0) != (heights.y > 0.0));
        }
    }
    return count;
}

// Whether the closed mesh at `root` encloses a point, so that a ray from there crosses an odd number of triangles. The ray
// is slanted, so that it does not run along the edges of a mesh that follows the axes.
fn encloses(root: u32, point: vec3f) -> bool {
    let ray = vec3f(0.319, 0.461, 0.829) * distance(nodes[root].low, nodes[root].high);
    return overlaps_box(nodes[root], vec4f(point, 0.0)) && crossings(root, point, ray) % 2u == 1u;
}

fn contains(region: Region, point: vec3f) -> bool {
    return distance_to(region, point) <= 0.0 && (region.root == NONE || encloses(region.root, point - region.centre));
}

// The triangle of the mesh at `root` that is nearest to a point, and its distance. It is `NONE` if none is within `limit`.
struct NearestTriangle {
    piece: u32,
    distance: f32,
}

fn nearest_triangle(root: u32, point: vec3f, limit: f32) -> NearestTriangle {
    var nearest = NearestTriangle(NONE, limit);
    var k = root;
    while k < nodes[root].skip && spend_iteration() {
        let node = nodes[k];
        let is_met = overlaps_box(node, vec4f(point, nearest.distance));
        k = select(node.skip, k + 1u, is_met);
        if is_met && node.piece != NONE {
            let apart = from_facet(facets[node.piece], point).distance;
            if apart < nearest.distance {
                nearest = NearestTriangle(node.piece, apart);
            }
        }
    }
    return nearest;
}

// The distance of a point from a region's surface, positive inside, and clamped to `±limit`.
fn depth_in(region: Region, point: vec3f, limit: f32) -> f32 {
    if region.root == NONE {
        return clamp(-distance_to(region, point), -limit, limit);
    }
    return nearest_triangle(region.root, point - region.centre, limit).distance * select(-1.0, 1.0, contains(region, point));
}

// Whether the straight path from `end + back` to `end` enters a region. Testing the whole path keeps a fast body from
// jumping a thin outlet.
fn path_enters(region: Region, end: vec3f, back: vec3f) -> bool {
    if distance_to(region, end) > length(back) {
        return false;
    } else if contains(region, end) {
        return true;
    } else if region.root != NONE {
        return crossings(region.root, end - region.centre, back) > 0u;
    }
    // The distance is convex along the path, so a ternary search finds its minimum.
    var range = vec2f(0.0, 1.0);
    for (var iteration = 0u; iteration < OUTLET_ITERATIONS; iteration++) {
        let thirds = range + vec2f(1.0, -1.0) * (range.y - range.x) / 3.0;
        let is_early = distance_to(region, end + back * thirds.x) < distance_to(region, end + back * thirds.y);
        range = select(vec2f(thirds.x, range.y), vec2f(range.x, thirds.y), is_early);
    }
    return distance_to(region, end + back * range.x) <= 0.0;
}
