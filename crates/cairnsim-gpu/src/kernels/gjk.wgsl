// The distance of two convex shapes, or the depth of their overlap, and the time at which they would touch.
//
// The method of Gilbert, Johnson and Keerthi (GJK) needs shapes that are apart, and in `f32` its normal is precise only
// if they are well apart. So the first shape is shrunk, which gives a rough normal. It is then shifted along that normal
// at its true size, which leaves the nearest features as they were.

// The point of a simplex that is nearest to the origin, with the weights of the simplex's second and third vertex.
struct Nearest {
    point: vec3f,
    weights: vec2f,
    // The square of its distance, lowered a little for a point inside a triangle so that rounding prefers those.
    rank: f32,
}

// The nearest point of the edge from `p` to `q`, and in `w` the weight of `q`.
fn nearest_on_edge(p: vec3f, q: vec3f) -> vec4f {
    let edge = q - p;
    let along = edge / max(dot(edge, edge), TINY);
    let weight = saturate(-dot(p, along));
    let point = p + edge * weight;
    // A long edge leaves a rounding error along itself, which would tilt the normal.
    return vec4f(select(point, point - edge * dot(point, along), weight > 0.0 && weight < 1.0), weight);
}

// The nearest point of a triangle, which is known not to lie on the edge that is opposite to `p`.
fn nearest_on_triangle(p: vec3f, q: vec3f, r: vec3f) -> Nearest {
    let normal = cross(q - p, r - p);
    let square = dot(normal, normal);
    let weights = vec2f(dot(cross(r - p, p), normal), dot(cross(p, q - p), normal)) / max(square, TINY);
    let is_wide = square > GJK_MIN_SINE * GJK_MIN_SINE * length_squared(q - p) * length_squared(r - p);
    if is_wide && all(weights > vec2f()) && weights.x + weights.y < 1.0 {
        let point = normal * (dot(normal, p) / square);
        return Nearest(point, weights, dot(point, point) * (1.0 - GJK_ROUNDING));
    }
    let first = nearest_on_edge(p, q);
    let second = nearest_on_edge(p, r);
    if length_squared(first.xyz) <= length_squared(second.xyz) {
        return Nearest(first.xyz, vec2f(first.w, 0.0), length_squared(first.xyz));
    }
    return Nearest(second.xyz, vec2f(0.0, second.w), length_squared(second.xyz));
}

// What GJK has found of two cores.
struct Witness {
    // The unit normal from the second core to the first, and their distance along it.
    normal: vec3f,
    distance: f32,
    // The nearest point of the first core at its true size, measured from its centre.
    on_first: vec3f,
}

// GJK on the cores of two shapes, of which the first is scaled by `scale`. It starts from the normal `guess`, and stops
// early once the distance is known to exceed `limit`. If the cores intersect, the distance is not positive.
fn gjk(a: Convex, scale: f32, b: Convex, guess: vec3f, limit: f32, size: f32) -> Witness {
    var best = Witness(guess, -HUGE, vec3f());
    var nearest = Nearest(guess, vec2f(), HUGE);
    // The simplex always has three vertices, some of which may be equal or have no weight.
    var simplex = mat3x3f();
    var on_first = mat3x3f();
    var witness = vec3f();
    for (var iteration = 0u; iteration < GJK_ITERATIONS; iteration++) {
        let normal = direction_or(nearest.point, guess);
        let own = support(a, -normal);
        let vertex = a.centre + own * scale - (b.centre + support(b, normal));
        if iteration == 0u {
            simplex = mat3x3f(vertex, vertex, vertex);
            on_first = mat3x3f(own, own, own);
            witness = own;
        }
        if dot(normal, vertex) > best.distance {
            best.normal = normal;
            best.distance = dot(normal, vertex);
        }
        let has_converged = iteration > 0u && length(nearest.point) - dot(normal, vertex) <= GJK_ROUNDING * size;
        if has_converged || best.distance > limit {
            break;
        }
        // The new vertex takes the place of the one that is of least use.
        var next = nearest_on_triangle(vertex, simplex[0], simplex[1]);
        var kept = mat3x3f(vertex, simplex[0], simplex[1]);
        var kept_on_first = mat3x3f(own, on_first[0], on_first[1]);
        let second = nearest_on_triangle(vertex, simplex[0], simplex[2]);
        if second.rank < next.rank {
            next = second;
            kept[2] = simplex[2];
            kept_on_first[2] = on_first[2];
        }
        let third = nearest_on_triangle(vertex, simplex[1], simplex[2]);
        if third.rank < next.rank {
            next = third;
            kept = mat3x3f(vertex, simplex[1], simplex[2]);
            kept_on_first = mat3x3f(own, on_first[1], on_first[2]);
        }
        if next.rank > nearest.rank * (1.0 + GJK_ROUNDING) || all(next.point == nearest.point) && iteration > 0u {
            break;
        }
        nearest = next;
        simplex = kept;
        on_first = kept_on_first;
        witness = on_first * vec3f(1.0 - next.weights.x - next.weights.y, next.weights);
    }
    best.on_first = witness;
    return best;
}

// Where two shapes touch, or else the point of the first one's path from which it is certain to miss.
struct Touch {
    normal: vec3f,
    // Their gap there.
    gap: f32,
    // The nearest point of the first shape, as it is placed at the start of its path.
    on_first: vec3f,
    // The fraction of the path up to there.
    time: f32,
    has_arrived: bool,
}

// The separation of two shapes. If their gap exceeds `limit`, it is only some lower bound that does so too. `guess` is
// a normal to start from.
fn convex_separation(a: Convex, b: Convex, guess: vec3f, limit: f32, size: f32) -> Touch {
    let rounding = rounding_of(a) + rounding_of(b);
    var touch = Touch(guess, -HUGE, a.centre, 0.0, false);
    var shrinkage = select(GJK_SHRINKAGE, 0.0, rounding > 0.0);
    var shift = 0.0;
    for (var run = 0u; run < GJK_RUNS; run++) {
        var moved = a;
        moved.centre += touch.normal * shift;
        let found = gjk(moved, 1.0 - shrinkage, b, touch.normal, limit + rounding + shift + shrinkage * a.radius, size);
        if found.distance <= 0.0 && shift == 0.0 && shrinkage < 1.0 && a.radius > rounding_of(a) {
            shrinkage = clamp(4.0 * shrinkage, GJK_SHRINKAGE, 1.0);
            continue;
        }
        var gap = found.distance - rounding - shift * dot(touch.normal, found.normal);
        if shrinkage > 0.0 {
            gap = gap_along(a, b, found.normal);
        }
        let gain = gap - touch.gap;
        if gain >= -GJK_ROUNDING * size {
            touch = Touch(found.normal, gap, a.centre + found.on_first - found.normal * rounding_of(a), 0.0, false);
        }
        let is_exact = shrinkage == 0.0 && shift == 0.0 && found.distance >= 0.5 * GJK_CLEARANCE * size;
        if is_exact || gain <= GJK_ROUNDING * size || gap > limit {
            break;
        }
        shrinkage = 0.0;
        shift = max(GJK_CLEARANCE * size - gap - rounding, 0.0);
    }
    return touch;
}

// Conservative advancement: moves `a` along `travel` until it overlaps `b` by `depth` more than at the start, or cannot
// do so. With no depth, it finds the time of impact. It gives up at once if the gap at the start exceeds `limit`.
fn approach(a: Convex, b: Convex, travel: vec3f, depth: f32, limit: f32, size: f32) -> Touch {
    var touch = Touch();
    touch.normal = direction_or(a.centre - b.centre, vec3f(0.0, 0.0, 1.0));
    var time = 0.0;
    var goal = 0.0;
    for (var iteration = 0u; iteration < CONVEX_ADVANCES; iteration++) {
        var moved = a;
        moved.centre += travel * time;
        touch = convex_separation(moved, b, touch.normal, select(HUGE, limit, iteration == 0u), size);
        touch.on_first -= travel * time;
        touch.time = time;
        if iteration == 0u && depth > 0.0 {
            goal = min(touch.gap, 0.0) - depth;
        }
        let closing = -dot(touch.normal, travel);
        touch.has_arrived = touch.gap - goal <= ADVANCE_TOLERANCE * size;
        if touch.has_arrived || touch.gap - goal >= closing * (1.0 - time) || (iteration == 0u && touch.gap > limit) {
            break;
        }
        time += (touch.gap - goal) / closing;
    }
    return touch;
}

// The present gap along `normal`, given the `gap` after the first shape has `moved`. It shows no more overlap than `gap`
// does: if the shapes pass each other, the normal turns, and a negative gap along it is no real overlap.
fn gap_before(gap: f32, normal: vec3f, moved: vec3f) -> f32 {
    return max(gap - dot(normal, moved), min(gap, 0.0));
}
