// Couples the bodies that the host keeps, such as those of machines, to the resident ones.
//
// Each such body is a *carrier* of some walls. The host has solved its joints for a guess of the impulses that the
// resident bodies put on it. While the same rows of those joints stay at their bounds, the carriers' velocities are
// linear in the true impulses, by the *response matrix*. So the joints hold in every sweep.

struct Carrier {
    frame: Frame,
    offset: array<vec4f, 2>,
    acceleration: array<vec4f, 2>,
    displacement: array<vec4f, 2>,
    mobility: vec2f,
    radius: f32,
}

var<storage, read_write> carriers: array<Carrier>;
// The response matrix in blocks of 3 × 3, row by row. Each carrier has a linear and an angular row and column.
var<storage, read_write> responses: array<mat3x3f>;

// A linear and an angular vector for each carrier.
var<workgroup> carrier_vectors: array<vec3f, 2u * MAX_CARRIERS>;

// Adds to the carriers' velocities their response to what the last sweep added to their copies.
fn merge_carriers(thread: u32) {
    let rows = 2u * scene.carriers * status.has_swept;
    let body = scene.slots + thread / 2u;
    var velocity = vec3f();
    if thread < rows {
        var start = starting_velocity(status.swept, body);
        var mean = start;
        if copy_starts[body] < copy_starts[body + 1u] {
            mean = mean_of_copies(copy_starts[body], copy_starts[body + 1u]);
        }
        velocity = start[thread % 2u];
        carrier_vectors[thread] = mean[thread % 2u] - velocity;
    }
    workgroupBarrier();
    for (var column = 0u; column < rows && thread < rows; column++) {
        velocity += responses[thread * rows + column] * carrier_vectors[column];
    }
    workgroupBarrier();
    if thread < rows {
        carrier_vectors[thread] = velocity;
    }
    storageBarrier();
    workgroupBarrier();
    if thread < rows && thread % 2u == 0u {
        velocities[body][1u - status.swept.parity] = padded(mat2x3f(velocity, carrier_vectors[thread + 1u]));
    }
}

// What the second body's surface would gain in velocity at a contact, if the resident bodies put no impulse on it.
fn unloaded_gain(contact: Contact) -> vec3f {
    if !GENERAL || contact.b < WALL || walls[wall_of(contact.b)].carrier == NONE {
        return vec3f();
    }
    let wall = walls[wall_of(contact.b)];
    let offset = carriers[wall.carrier].offset;
    return offset[0].xyz + cross(offset[1].xyz, wall.arm + contact.arm_b);
}

// Gives the carriers' walls the result of a solve: their velocities before the move, and after it the displacements of a
// round of projection. The carriers keep the sum of those for the host.
@compute @workgroup_size(GROUP)
fn move_carriers(@builtin(global_invocation_id) id: vec3u) {
    let k = item_index(id);
    if k < due_count(scene.carriers) && has_moved() {
        let change = velocity_change(scene.slots + k) * scene.h;
        carriers[k].displacement[0] += vec4f(if_finite(change[0]), 0.0);
        carriers[k].displacement[1] += vec4f(if_finite(change[1]), 0.0);
    }
    if k >= due_count(scene.walls) || walls[wall_of(k)].carrier == NONE {
        return;
    }
    var wall = walls[wall_of(k)];
    let change = velocity_change(scene.slots + wall.carrier);
    if has_moved() {
        let turn = if_finite(change[1] * scene.h);
        wall.position = translated(wall.position, if_finite(change[0] * scene.h) + cross(turn, wall.arm));
        wall.orientation = turned(wall.orientation, turn);
    } else {
        let offset = carriers[wall.carrier].offset;
        wall.velocity += change[0] + offset[0].xyz + cross(change[1] + offset[1].xyz, wall.arm);
        wall.spin += change[1] + offset[1].xyz;
    }
    walls[wall_of(k)] = wall;
}
