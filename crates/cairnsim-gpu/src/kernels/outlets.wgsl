// Removes the spheres whose centres enter an outlet.

// What is within all three of a box, a ball and a cylinder, of which two are endless.
struct Outlet {
    // From the origin of the scene.
    low: vec3f,
    ball_radius: f32,
    high: vec3f,
    cylinder_radius: f32,
    centre: vec3f,
    half_length: f32,
    axis: vec3f,
    // A sphere is taken at its image that is nearest to this.
    middle: vec3f,
}

struct Leaver {
    orientation: vec4f,
    outlet: u32,
    id: u32,
}

var<storage, read_write> outlets: array<Outlet>;
// In no order.
var<storage, read_write> leavers: array<Leaver>;

// Signed, convex, and never more than the true distance.
fn distance_to(outlet: Outlet, point: vec3f) -> f32 {
    let offset = point - outlet.centre;
    let curved = vec3f(length(offset), length(reject(offset, outlet.axis)), abs(dot(offset, outlet.axis)));
    let beyond = curved - vec3f(outlet.ball_radius, outlet.cylinder_radius, outlet.half_length);
    return largest(max(max(outlet.low - point, point - outlet.high), beyond));
}

// So that a fast sphere cannot jump a thin outlet.
fn meets_path(outlet: Outlet, end: vec3f, back: vec3f) -> bool {
    let at_end = distance_to(outlet, end);
    if at_end <= 0.0 || at_end > length(back) {
        return at_end <= 0.0;
    }
    var range = vec2f(0.0, 1.0);
    for (var turn = 0u; turn < 40u; turn++) {
        let thirds = range + vec2f(1.0, -1.0) * (range.y - range.x) / 3.0;
        let is_early = distance_to(outlet, end + back * thirds.x) < distance_to(outlet, end + back * thirds.y);
        range = select(vec2f(thirds.x, range.y), vec2f(range.x, thirds.y), is_early);
    }
    return distance_to(outlet, end + back * range.x) <= 0.0;
}

@compute @workgroup_size(GROUP)
fn drain(@builtin(global_invocation_id) id: vec3u) {
    let slot = item(id);
    if !is_here(slot) {
        return;
    }
    let point = difference(places[slot], scene.origin);
    let back = difference(start_places[slot], places[slot]);
    for (var k = 0u; k < scene.outlets; k++) {
        let image = point - round((point - outlets[k].middle) * scene.frequency) * scene.extent;
        if meets_path(outlets[k], image, back) {
            tags[slot].material |= GONE;
            leavers[atomicAdd(&status.leavers, 1u)] = Leaver(orientations[slot], k, tags[slot].id);
            return;
        }
    }
}
