// The convex parts of the bodies, with their support mappings and their faces.

// One part of a *form*, which is a shape with a bounding radius of one. The parts of a form are consecutive.
struct Part {
    position: vec3f,
    kind: u32,
    orientation: vec4f,
    half: vec3f,
    radius: f32,
    vertices: vec2u,
    faces: vec2u,
    count: u32,
    volume: f32,
}

// A vertex, a face or a corner of a face. For a face, `point` is the unit normal and `link` the index of its first
// corner. For that corner, `link` is the number of corners.
struct HullItem {
    point: vec3f,
    link: u32,
}

var<storage, read_write> parts: array<Part>;
// The data of all hulls. The first is a cube, of which a box is a stretched copy.
var<storage, read_write> hulls: array<HullItem>;

// A part of a body or a piece of a wall, in the world's axes. Its points are measured from the first body of the pair.
// A capsule is a *core*, which is a segment, with a radius round it. Any other shape is its own core.
struct Convex {
    centre: vec3f,
    kind: u32,
    orientation: vec4f,
    // As in `Wall`. For a hull, the factors by which its data are stretched.
    half: vec3f,
    // The radius of its bounding sphere.
    radius: f32,
    // The start and the end of its vertices in `hulls`. For a triangle, `x` is its index in `facets`.
    vertices: vec2u,
    faces: vec2u,
}

fn part_count(slot: u32) -> u32 {
    if !GENERAL || motions[slot].form == NONE {
        return 1u;
    }
    return parts[motions[slot].form].count;
}

// Part `k` of a body whose position is `centre`.
fn part_of(slot: u32, k: u32, centre: vec3f) -> Convex {
    let scale = positions[slot].radius;
    if !GENERAL || motions[slot].form == NONE {
        return Convex(centre, CAPSULE, vec4f(0.0, 0.0, 0.0, 1.0), vec3f(scale, scale, 0.0), scale, vec2u(), vec2u());
    }
    let part = parts[motions[slot].form + k];
    let frame = orientations[slot];
    let place = centre + rotate(frame, part.position * scale);
    return Convex(place, part.kind, compose(frame, part.orientation), part.half * scale, part.radius * scale, part.vertices, part.faces);
}

fn is_sphere(shape: Convex) -> bool {
    return !CONVEX || (shape.kind == CAPSULE && shape.half.z == 0.0);
}

// The distance of a shape's surface from its core.
fn rounding_of(shape: Convex) -> f32 {
    return select(0.0, shape.half.x, shape.kind == CAPSULE);
}

// The point of a shape's core that is furthest along `direction`, measured from its centre.
fn support(shape: Convex, direction: vec3f) -> vec3f {
    let local = unrotate(shape.orientation, direction);
    let end = select(-shape.half.z, shape.half.z, local.z > 0.0);
    var point = vec3f(0.0, 0.0, end);
    if shape.kind == HULL {
        let stretched = local * shape.half;
        var furthest = -HUGE;
        for (var k = shape.vertices.x; k < shape.vertices.y; k++) {
            let vertex = hulls[k].point;
            if dot(vertex, stretched) > furthest {
                furthest = dot(vertex, stretched);
                point = vertex;
            }
        }
        point *= shape.half;
    } else if shape.kind == MESH {
        let facet = facets[shape.vertices.x];
        let heights = vec4f(local, 0.0) * facet;
        point = select(select(facet[2].xyz, facet[1].xyz, heights.y >= heights.z), facet[0].xyz, heights.x == max_component(heights));
    } else if shape.kind == CYLINDER {
        point += direction_or(vec3f(local.xy, 0.0), vec3f()) * shape.half.x;
    } else if shape.kind == ELLIPSOID {
        point = shape.half * direction_or(local * shape.half, vec3f());
    }
    return rotate(shape.orientation, point);
}

// The distance between two shapes along a unit `normal` from `b` to `a`. It is at most their true distance.
fn gap_along(a: Convex, b: Convex, normal: vec3f) -> f32 {
    return dot(normal, a.centre + support(a, -normal) - (b.centre + support(b, normal))) - rounding_of(a) - rounding_of(b);
}

// The flat or straight part of a shape's surface at a contact.
struct Feature {
    // The outward normal of a face. Any other feature has that of the contact.
    normal: vec3f,
    // Its number of corners: 2 for a line, and 0 if the shape has no feature there.
    corners: u32,
    // For a face of a hull, the index in `hulls` of its first corner.
    first: u32,
}

// The feature of a shape that faces most nearly along `outward`, among those that hold the point `near`. `size` is that
// of the pair.
fn feature_of(shape: Convex, outward: vec3f, near: vec3f, size: f32) -> Feature {
    let local = unrotate(shape.orientation, outward);
    var best = Feature(local, 0u, 0u);
    if shape.kind == HULL {
        let point = unrotate(shape.orientation, near - shape.centre);
        var best_score = -HUGE;
        for (var k = shape.faces.x; k < shape.faces.y; k++) {
            let face = hulls[k];
            let cosine = dot(face.point, local);
            if cosine > max(MIN_FACE_COSINE, best_score) {
                let corner = hulls[face.link];
                let depth = max(dot(face.point, corner.point * shape.half - point) / size - EQUAL_GAP, 0.0);
                if cosine - FACE_DISTANCE_WEIGHT * depth > best_score {
                    best_score = cosine - FACE_DISTANCE_WEIGHT * depth;
                    best = Feature(face.point, corner.link, face.link);
                }
            }
        }
    } else if shape.kind == MESH {
        let normal = transpose(facets[shape.vertices.x])[3];
        if abs(dot(normal, local)) > MIN_FACE_COSINE {
            best = Feature(normal * sign(dot(normal, local)), 3u, 0u);
        }
    } else if shape.kind == CYLINDER && abs(local.z) > 0.7 {
        best = Feature(vec3f(0.0, 0.0, sign(local.z)), MAX_CORNERS, 0u);
    } else if shape.kind != ELLIPSOID && shape.half.z > 0.0 {
        best.corners = 2u;
    }
    best.normal = rotate(shape.orientation, best.normal);
    return best;
}

// Corner `k` of a feature.
fn corner_of(shape: Convex, feature: Feature, k: u32) -> vec3f {
    let outward = unrotate(shape.orientation, feature.normal);
    var point = vec3f(0.0, 0.0, shape.half.z * (2.0 * f32(k) - 1.0));
    if shape.kind == HULL {
        point = hulls[feature.first + k].point * shape.half;
    } else if shape.kind == MESH {
        point = facets[shape.vertices.x][k].xyz;
    } else if shape.kind == CAPSULE {
        point += outward * shape.half.x;
    } else if feature.corners == 2u {
        point += direction_or(vec3f(outward.xy, 0.0), vec3f()) * shape.half.x;
    } else {
        let angle = 2.0 * PI * f32(k) / f32(MAX_CORNERS);
        point = vec3f(cos(angle), sin(angle), sign(outward.z)) * shape.half;
    }
    return shape.centre + rotate(shape.orientation, point);
}
