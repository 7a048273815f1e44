// The contact manifold of two convex shapes: up to `MAX_MANIFOLD_POINTS` points that share a normal. They are the corners
// of the region where the shapes' features overlap, as seen along that normal.

// A point of the first shape, with its gap, and the second body's slot or key.
struct ManifoldPoint {
    point: vec3f,
    gap: f32,
    other: u32,
}

// What is the same for all points of a manifold.
struct Manifold {
    normal: vec3f,
    // How far the first shape moves before it touches. The features are clipped there.
    shift: vec3f,
    // Points with a wider gap are left out.
    margin: f32,
    // The size of the pair.
    size: f32,
}

var<private> manifold_points: array<ManifoldPoint, MAX_MANIFOLD_POINTS + 1u>;
var<private> manifold_length: u32;
// The corners of the first feature, and from `MAX_CORNERS` on those of the second.
var<private> outlines: array<vec3f, 2u * MAX_CORNERS>;

// Adds a point, at which the shapes have this `gap` after the shift. Of two points that nearly coincide, or of the two
// nearest ones if there are too many, it keeps the deeper. So the points stay spread out.
fn add_point(manifold: Manifold, point: vec3f, gap: f32, other: u32) {
    let own = ManifoldPoint(point, gap_before(gap, manifold.normal, manifold.shift), other);
    if own.gap > manifold.margin {
        return;
    }
    manifold_points[manifold_length] = own;
    let is_full = manifold_length == MAX_MANIFOLD_POINTS;
    var least = select(SAME_POINT * manifold.size, HUGE, is_full);
    var dropped = NONE;
    for (var j = select(manifold_length, 1u, is_full); j <= manifold_length; j++) {
        for (var i = 0u; i < j; i++) {
            let apart = length(reject(manifold_points[i].point - manifold_points[j].point, manifold.normal));
            // Each of two flush walls needs its own ends of a line or corners of a face, for its elastic law.
            if apart < least && (is_full || id_of(manifold_points[i].other) == id_of(manifold_points[j].other)) {
                least = apart;
                dropped = select(j, i, manifold_points[j].gap < manifold_points[i].gap - 0.1 * EQUAL_GAP * manifold.size);
            }
        }
    }
    if dropped == NONE {
        manifold_length = min(manifold_length + 1u, MAX_MANIFOLD_POINTS);
    } else {
        manifold_points[dropped] = own;
    }
}

// Adds the nearest point of two shapes, unless the manifold has a point that is as deep.
fn add_nearest_point(manifold: Manifold, touch: Touch, other: u32) {
    let deep_enough = gap_before(touch.gap, manifold.normal, manifold.shift) + EQUAL_GAP * manifold.size;
    for (var k = 0u; k < manifold_length; k++) {
        if manifold_points[k].gap <= deep_enough {
            return;
        }
    }
    add_point(manifold, touch.on_first, touch.gap, other);
}

// Writes a feature's corners to `outlines` from `first` on, and returns their number. Of a face with too many, it takes
// a sample.
fn trace(shape: Convex, feature: Feature, shift: vec3f, first: u32) -> u32 {
    let count = min(feature.corners, MAX_CORNERS);
    for (var k = 0u; k < count; k++) {
        outlines[first + k] = corner_of(shape, feature, k * feature.corners / count) + shift;
    }
    return count;
}

// The part of the segment from `p` to `q` that lies within a polygon of `outlines` as seen along the manifold's normal,
// as two fractions. They are out of order if there is no such part.
fn clip_segment(manifold: Manifold, p: vec3f, q: vec3f, first: u32, count: u32) -> vec2f {
    let area = cross(outlines[first + count / 3u] - outlines[first], outlines[first + 2u * count / 3u] - outlines[first]);
    let up = manifold.normal * sign(dot(area, manifold.normal));
    var range = vec2f(0.0, 1.0);
    var corner = outlines[first + count - 1u];
    for (var k = 0u; k < count; k++) {
        let inward = direction_or(cross(up, outlines[first + k] - corner), vec3f());
        let depths = vec2f(dot(inward, p - corner), dot(inward, q - corner));
        let is_outside = depths < vec2f(-CLIP_TOLERANCE * manifold.size);
        let crossing = saturate(depths.x / select(1.0, depths.x - depths.y, is_outside.x != is_outside.y));
        if all(is_outside) {
            return vec2f(1.0, 0.0);
        }
        range = select(range, vec2f(max(range.x, crossing), min(range.y, crossing)), is_outside);
        corner = outlines[first + k];
    }
    return range;
}

// Adds the corners of the region where a feature of `a` and one of `b` overlap. Each edge of either is clipped against
// the other.
fn clip_features(manifold: Manifold, a: Convex, of_a: Feature, b: Convex, of_b: Feature, other: u32) {
    if of_a.corners == 0u || of_b.corners == 0u {
        return;
    }
    var counts = vec2u(trace(a, of_a, manifold.shift, 0u), trace(b, of_b, vec3f(), MAX_CORNERS));
    var normals = mat2x3f(of_a.normal, of_b.normal);
    if all(counts == vec2u(2u)) {
        // Two lines share a segment only if they are parallel. The second then clips as a narrow strip.
        let ends = mat2x3f(outlines[MAX_CORNERS], outlines[MAX_CORNERS + 1u]);
        let along = normalize(ends[1] - ends[0]);
        let across = direction_or(cross(along, manifold.normal), vec3f());
        normals[1] = cross(across, along);
        if abs(dot(normalize(outlines[1] - outlines[0]), along)) < PARALLEL_LINES || dot(normals[1], manifold.normal) < PARALLEL_LINES {
            return;
        }
        let width = across * (MAX_LINE_OFFSET * manifold.size);
        outlines[MAX_CORNERS] = ends[0] - width;
        outlines[MAX_CORNERS + 1u] = ends[1] - width;
        outlines[MAX_CORNERS + 2u] = ends[1] + width;
        outlines[MAX_CORNERS + 3u] = ends[0] + width;
        counts.y = 4u;
    }
    for (var side = 0u; side < 2u; side++) {
        let own = side * MAX_CORNERS;
        let against = MAX_CORNERS - own;
        let face = normals[1u - side];
        for (var k = 0u; k < counts[side] && counts[1u - side] > 2u; k++) {
            let p = outlines[own + k];
            let q = outlines[own + (k + 1u) % counts[side]];
            let range = clip_segment(manifold, p, q, against, counts[1u - side]);
            // An edge's end is the start of the next one.
            for (var end = 0u; end < select(2u, 1u, range.y == 1.0) && range.x <= range.y; end++) {
                let point = mix(p, q, range[end]);
                let gap = dot(point - outlines[against], face) / abs(dot(manifold.normal, face));
                add_point(manifold, point + manifold.normal * (gap * f32(side)) - manifold.shift, gap, other);
            }
        }
    }
}

// Where two shapes touch, with the feature of each there.
struct Meeting {
    touch: Touch,
    of_a: Feature,
    of_b: Feature,
}

fn is_facing(feature: Feature, normal: vec3f) -> bool {
    return feature.corners > 2u && abs(dot(feature.normal, normal)) > PARALLEL_FACES;
}

// Finds the features at which two shapes touch, after `a` has moved by `shift`. If the normal of either one parts them
// as well as that of `touch` does, it is taken instead, since it is exact.
fn meeting_of(a: Convex, b: Convex, touch: Touch, shift: vec3f, size: f32) -> Meeting {
    var moved = a;
    moved.centre += shift;
    let of_a = feature_of(a, -touch.normal, touch.on_first, size);
    let of_b = feature_of(b, touch.normal, touch.on_first + shift - touch.normal * touch.gap, size);
    var meeting = Meeting(touch, of_a, of_b);
    for (var side = 0u; side < 2u; side++) {
        let normal = select(-of_a.normal, of_b.normal, side == 1u);
        if select(of_a.corners, of_b.corners, side == 1u) > 2u {
            let gap = gap_along(moved, b, normal);
            if gap >= touch.gap - 0.1 * EQUAL_GAP * size {
                meeting.touch.normal = normal;
                meeting.touch.gap = gap;
            }
        }
    }
    return meeting;
}

// Whether two shapes that meet face to face are also apart along another face of `b`, to within the target for overlap.
// They then meet only along an edge. That must make no contact, so that a block can slide from one on to the next.
fn meet_only_at_an_edge(a: Convex, b: Convex, meeting: Meeting, size: f32) -> bool {
    let tolerance = scene.max_overlap * size;
    let face = meeting.of_b.normal;
    if task() != PREDICTING || meeting.of_b.corners < 3u || !is_facing(meeting.of_a, face) {
        return false;
    }
    let ahead = gap_along(a, b, face);
    for (var k = b.faces.x; k < b.faces.y && ahead > -tolerance; k++) {
        let normal = rotate(b.orientation, hulls[k].point);
        if dot(normal, face) < SAME_SURFACE {
            let beside = gap_along(a, b, normal);
            if beside > -tolerance && min(beside, ahead) < tolerance {
                return true;
            }
        }
    }
    return false;
}

// The radius of curvature of a shape at a contact, as `arms` keeps it.
fn curvature_radius(shape: Convex, feature: Feature, normal: vec3f) -> f32 {
    return select(rounding_of(shape), FLAT, is_facing(feature, normal));
}
