// The laws of elastic contact: that of Hertz and Mindlin at a point, Palmgren's along a line, and a linear one between
// flat faces. `physics/elasticity.rs` and `physics/elastic_pair.rs` in `cairnsim` explain them.

// The normal force `K δᵖ` of one contact point at the depth `δ`.
struct Stiffness {
    // `K`, or zero if the point is rigid.
    coefficient: f32,
    // `p`, which is 1, 10/9 or 3/2.
    exponent: f32,
    // The tangential stiffness over the normal one.
    shear_ratio: f32,
}

// The derivative of the force at a `depth`.
fn slope_at(own: Stiffness, depth: f32) -> f32 {
    let root = select(power_of(depth, own.exponent - 1.0), sqrt(max(depth, 0.0)), own.exponent == 1.5);
    return own.coefficient * select(1.0, own.exponent * root, own.exponent > 1.0);
}

fn force_at(own: Stiffness, depth: f32) -> f32 {
    return slope_at(own, depth) * depth / own.exponent;
}

// `base` to a `power`. WGSL's own function is undefined unless the base is positive.
fn power_of(base: f32, power: f32) -> f32 {
    return select(0.0, pow(max(base, TINY), power), base > 0.0);
}

fn depth_at_force(own: Stiffness, force: f32) -> f32 {
    return power_of(force / own.coefficient, 1.0 / own.exponent);
}

fn energy_at(own: Stiffness, depth: f32) -> f32 {
    return slope_at(own, depth) * depth * depth / (own.exponent * (own.exponent + 1.0));
}

fn depth_at_energy(own: Stiffness, energy: f32) -> f32 {
    return power_of((own.exponent + 1.0) * energy / own.coefficient, 1.0 / (own.exponent + 1.0));
}

// The two principal radii of a convex shape at a `point` with this `normal`, both in its own frame. A straight line has
// the radius `flat`. An ellipsoid gets their geometric mean twice.
fn principal_radii(kind: u32, half: vec3f, point: vec3f, normal: vec3f, flat: f32) -> vec2f {
    let margin = ON_FACE * half.x;
    let is_beside = abs(point.z) < half.z - margin;
    if kind == CAPSULE {
        return vec2f(half.x + select(0.0, flat, is_beside && abs(normal.z) < ON_FACE), half.x);
    } else if kind == ELLIPSOID {
        return vec2f(half.x * half.y * half.z / length_squared(normal * half));
    } else if kind == CYLINDER && is_beside {
        return vec2f(half.x + flat, half.x);
    } else if kind == CYLINDER && length(point.xy) >= half.x - margin {
        return vec2f(select(half.x / max(length(normal.xy), TINY), 0.0, length(normal.xy) < MIN_RIM_TILT), 0.0);
    }
    return vec2f(flat);
}

// The same for a resident body at the end of an `arm`, where the narrow phase has found this `radius` of curvature.
fn body_radii(slot: u32, arm: vec3f, normal: vec3f, radius: f32) -> vec2f {
    let flat = positions[slot].radius;
    var radii = vec2f(select(radius, flat, radius == FLAT));
    for (var k = 0u; CONVEX && radius > 0.0 && k < part_count(slot); k++) {
        let part = part_of(slot, k, vec3f());
        let point = unrotate(part.orientation, arm - part.centre);
        if part.kind == CAPSULE && abs(length(point.xy) - radius) < ON_FACE * radius {
            radii = max(radii, principal_radii(CAPSULE, part.half, point, unrotate(part.orientation, normal), flat));
        }
    }
    return radii;
}

// The same for one of a contact's bodies. They are zero if it has flat faces.
fn radii_at(contact: Contact, end: u32) -> vec2f {
    let body = select(contact.a, contact.b, end == 1u);
    let arm = select(contact.arm_a, contact.arm_b, end == 1u);
    var radii = vec2f();
    if (material_of(body) & FACETED) != 0u {
        return radii;
    } else if body >= WALL {
        let wall = walls[wall_of(body)];
        let flat = length(wall.arm) + select(length(wall.half.xz), wall.half.x + wall.half.z, wall.kind == CAPSULE);
        radii = principal_radii(wall.kind, wall.half, unrotate(wall.orientation, arm), unrotate(wall.orientation, contact.normal), flat);
    } else {
        radii = body_radii(body, arm, contact.normal, contact.radii[end]);
    }
    return max(radii, vec2f(MIN_RADIUS * size_of(body)));
}

// The curvature of that body: the geometric mean of its principal ones, or zero if it has flat faces.
fn curvature_of(contact: Contact, end: u32) -> f32 {
    let radii = radii_at(contact, end);
    return select(0.0, inverseSqrt(max(radii.x * radii.y, TINY)), radii.x > 0.0);
}

// Whether the bodies of a `contact` face each other along the straight line to contact `other`, and one is rounded
// across it.
fn is_in_line(contact: Contact, other: u32) -> bool {
    if id_of(contacts[other].y) != id_of(contact.b) || dot(geometries[other].xyz, contact.normal) <= PARALLEL_FACES {
        return false;
    }
    var middle = contact;
    middle.arm_a = 0.5 * (contact.arm_a + arms[other][0].xyz);
    middle.arm_b = 0.5 * (contact.arm_b + arms[other][1].xyz);
    // The normal of a line that is slightly tilted is that of its end.
    middle.normal = direction_or(reject(contact.normal, direction_or(middle.arm_a - contact.arm_a, vec3f())), contact.normal);
    let first = radii_at(middle, 0u);
    let second = radii_at(middle, 1u);
    let is_long = vec2f(first.x, second.x) > vec2f(first.y, second.y);
    return any(is_long) && all(is_long | (vec2f(first.x, second.x) == vec2f()) | (contact.radii <= vec2f()));
}

// The length of the line from `start` to `end` through contact `k`, with those on other walls that continue it.
fn whole_length(k: u32, start: vec3f, end: vec3f) -> f32 {
    let range = points_about(k);
    let along = direction_or(end - start, vec3f());
    let tolerance = MAX_GAP * size_of(contacts[k].x);
    var whole = vec2f(0.0, distance(start, end));
    var before = vec2f();
    while any(whole != before) {
        before = whole;
        for (var own = range.x; own < range.y; own++) {
            // The span of the points of that one's wall.
            var span = vec2f(HUGE, -HUGE);
            for (var other = range.x; other < range.y && id_of(contacts[own].y) != id_of(contacts[k].y); other++) {
                let offset = arms[other][0].xyz - start;
                if id_of(contacts[other].y) == id_of(contacts[own].y) && length(cross(offset, along)) < tolerance
                    && dot(geometries[other].xyz, geometries[k].xyz) > PARALLEL_FACES {
                    span = vec2f(min(span.x, dot(offset, along)), max(span.y, dot(offset, along)));
                }
            }
            if span.x < whole.y + tolerance && span.y > whole.x - tolerance {
                whole = vec2f(min(whole.x, span.x), max(whole.y, span.y));
            }
        }
    }
    return whole.y - whole.x;
}

// The share of the law of a line that contact `k` has at this `depth`. It has the `single` law instead if it lies on
// none, or if that gives the greater force.
fn line_stiffness(k: u32, contact: Contact, law: Law, depth: f32, single: Stiffness) -> Stiffness {
    let range = points_about(k);
    // The two ends, each with its gap in `w`, and the number of points.
    let own = vec4f(contact.arm_a, contact.gap);
    var ends = mat2x4f(own, own);
    var count = 1.0;
    for (var other = range.x; other < range.y; other++) {
        if other != k && is_in_line(contact, other) {
            let point = vec4f(arms[other][0].xyz, geometries[other].w);
            let reaches = vec2f(distance(point.xyz, ends[0].xyz), distance(point.xyz, ends[1].xyz));
            if max(reaches.x, reaches.y) > distance(ends[0].xyz, ends[1].xyz) {
                ends = mat2x4f(select(ends[1], ends[0], reaches.x > reaches.y), point);
            }
            count += 1.0;
        }
    }
    let own_length = distance(ends[0].xyz, ends[1].xyz);
    let reach = own_length * depth / max(abs(ends[0].w - ends[1].w), 1e-6 * depth);
    let whole = min(whole_length(k, ends[0].xyz, ends[1].xyz), reach);
    var line = Stiffness(0.71 * law.modulus * power_of(whole, 8.0 / 9.0) / count, 10.0 / 9.0, law.shear_ratio);
    if force_at(line, depth) <= force_at(single, depth) {
        return single;
    }
    line.coefficient *= min(own_length, reach) / whole;
    return line;
}

// Whether contact `other` is a corner of the same face as contact `k`, with neither body rounded there.
fn is_corner_beside(k: u32, other: u32) -> bool {
    return id_of(contacts[other].y) == id_of(contacts[k].y) && max(arms[other][0].w, arms[other][1].w) <= 0.0
        && dot(geometries[other].xyz, geometries[k].xyz) > PARALLEL_FACES;
}

// The number of the corners of the face that contact `k` is one of, and the area that they enclose. Each corner adds its
// triangle with their centre and with the next corner round that centre.
fn face_of(k: u32) -> vec2f {
    let range = points_about(k);
    var sum = vec4f();
    for (var other = range.x; other < range.y && is_corner_beside(k, k); other++) {
        sum += vec4f(arms[other][0].xyz, 1.0) * f32(is_corner_beside(k, other));
    }
    let normal = geometries[k].xyz;
    var area = 0.0;
    for (var own = range.x; own < range.y && sum.w > 2.0; own++) {
        let start = reject(arms[own][0].xyz - sum.xyz / sum.w, normal);
        var next = vec2f(HUGE, 0.0);
        for (var other = range.x; other < range.y && is_corner_beside(k, own); other++) {
            let end = arms[other][0].xyz - sum.xyz / sum.w;
            let twice_area = dot(cross(start, end), normal);
            if other != own && twice_area > 0.0 && is_corner_beside(k, other) {
                let rank = -dot(start, end) / twice_area;
                next = select(next, vec2f(rank, 0.5 * twice_area), rank < next.x);
            }
        }
        area += next.y;
    }
    return vec2f(sum.w, area);
}

// The area of the faces on other walls that are parallel to that of contact `k`. Each corner adds its part of one.
fn area_beside(k: u32, size: f32) -> f32 {
    let range = points_about(k);
    var area = 0.0;
    for (var other = range.x; other < range.y; other++) {
        if id_of(contacts[other].y) != id_of(contacts[k].y)
            && dot(geometries[other].xyz, geometries[k].xyz) > PARALLEL_FACES {
            let face = face_of(other);
            area += select(0.0, face.y / max(face.x, 1.0), face.y > MIN_FACE_AREA * size * size);
        }
    }
    return area;
}

// The stiffness of contact `k`.
fn stiffness_of(k: u32, contact: Contact, law: Law) -> Stiffness {
    var face = vec2f();
    if CONVEX {
        face = face_of(k);
    }
    if face.y > MIN_FACE_AREA * contact.size * contact.size {
        let whole = face.y + area_beside(k, contact.size);
        return Stiffness(2.0 * law.modulus * sqrt(whole / PI) * face.y / (whole * face.x), 1.0, law.shear_ratio);
    }
    let curvature = curvature_of(contact, 0u) + curvature_of(contact, 1u);
    let radius = select(contact.size, 1.0 / max(curvature, TINY), curvature > 0.0);
    let single = Stiffness(4.0 / 3.0 * law.modulus * sqrt(radius), 1.5, law.shear_ratio);
    if CONVEX {
        let depth = max(MIN_DEPTH * scene.max_overlap * contact.size, -contact.gap);
        return line_stiffness(k, contact, law, depth, single);
    }
    return single;
}
