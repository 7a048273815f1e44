// Removes the spheres whose centres enter an outlet.

// The intersection of a box, a ball and a cylinder, any of which may be infinite. `resident/data.rs` describes the
// fields.
struct Outlet {
    low: vec3f,
    ball_radius: f32,
    high: vec3f,
    cylinder_radius: f32,
    centre: vec3f,
    half_length: f32,
    axis: vec3f,
    middle: vec3f,
}

struct Removal {
    sphere: Sphere,
    outlet: u32,
}

var<storage, read_write> outlets: array<Outlet>;
// The spheres that were removed in this substep, in an order that varies from run to run. The host sorts them.
var<storage, read_write> removed: array<Removal>;

// A lower bound on the distance of a point from an outlet. It is negative inside, and is a convex function of the
// point.
fn distance_to(outlet: Outlet, point: vec3f) -> f32 {
    let offset = point - outlet.centre;
    let curved = vec3f(length(offset), length(reject(offset, outlet.axis)), abs(dot(offset, outlet.axis)));
    let beyond = curved - vec3f(outlet.ball_radius, outlet.cylinder_radius, outlet.half_length);
    return max_component(max(max(outlet.low - point, point - outlet.high), beyond));
}

// Whether the straight path from `end + back` to `end` enters an outlet. Testing the whole path keeps a fast sphere
// from jumping a thin outlet. The distance is convex along the path, so a ternary search finds its minimum.
fn path_enters(outlet: Outlet, end: vec3f, back: vec3f) -> bool {
    let at_end = distance_to(outlet, end);
    if at_end <= 0.0 || at_end > length(back) {
        return at_end <= 0.0;
    }
    var range = vec2f(0.0, 1.0);
    for (var iteration = 0u; iteration < OUTLET_ITERATIONS; iteration++) {
        let thirds = range + vec2f(1.0, -1.0) * (range.y - range.x) / 3.0;
        let is_early = distance_to(outlet, end + back * thirds.x) < distance_to(outlet, end + back * thirds.y);
        range = select(vec2f(thirds.x, range.y), vec2f(range.x, thirds.y), is_early);
    }
    return distance_to(outlet, end + back * range.x) <= 0.0;
}

// Flags each sphere whose centre entered an outlet in this substep as `REMOVED`, and lists it with the first such
// outlet. Its slot stays in the arrays until the next sort.
@compute @workgroup_size(GROUP)
fn remove_in_outlets(@builtin(global_invocation_id) id: vec3u) {
    let slot = item_index(id);
    if !is_present(slot) {
        return;
    }
    let point = difference(positions[slot], scene.origin);
    let back = difference(start_positions[slot], positions[slot]);
    for (var k = 0u; k < scene.outlets; k++) {
        let image = point - round((point - outlets[k].middle) * scene.inverse_period) * scene.grid_extent;
        if path_enters(outlets[k], image, back) {
            tags[slot].material |= REMOVED;
            let sphere = Sphere(positions[slot], motions[slot], orientations[slot], tags[slot]);
            removed[atomicAdd(&status.removed, 1u)] = Removal(sphere, k);
            return;
        }
    }
}
