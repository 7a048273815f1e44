// Removes the bodies whose centres enter an outlet, and lists those that are in the way of an inlet. Both lists are in
// an order that varies from run to run, so the host sorts them.

// A body that an outlet has removed. It stays in its slot, as it was when it left, until the next sort.
struct Exit {
    slot: u32,
    outlet: u32,
    substep: u32,
}

// The same, as the host reads it.
struct Removal {
    body: Body,
    outlet: u32,
    substep: u32,
}

// A body near an inlet.
struct Obstacle {
    centre: vec3f,
    id: u32,
    orientation: vec4f,
}

var<storage, read_write> outlets: array<Region>;
var<storage, read_write> inlets: array<Region>;
var<storage, read_write> exit_count: atomic<u32>;
var<storage, read_write> obstacle_count: atomic<u32>;
var<storage, read_write> exits: array<Exit>;
var<storage, read_write> removals: array<Removal>;
var<storage, read_write> obstacles: array<Obstacle>;

// Flags each body whose centre entered one of `args.mode` outlets in substep number `args.operand` as `REMOVED`, and
// lists it with the first such outlet.
@compute @workgroup_size(GROUP)
fn remove_in_outlets(@builtin(global_invocation_id) id: vec3u) {
    let slot = item_index(id);
    if !is_present(slot) {
        return;
    }
    let back = difference(start_positions[slot], positions[slot]);
    for (var k = 0u; k < args.mode; k++) {
        if path_enters(outlets[k], image_in(outlets[k], centre_of(slot)), back) {
            tags[slot].material |= REMOVED;
            exits[atomicAdd(&exit_count, 1u)] = Exit(slot, k, args.operand);
            return;
        }
    }
}

// Copies the first `args.count` exits to `removals`.
@compute @workgroup_size(GROUP)
fn gather_exits(@builtin(global_invocation_id) id: vec3u) {
    let k = item_index(id);
    if k < min(args.count, atomicLoad(&exit_count)) {
        removals[k] = Removal(body_at(exits[k].slot), exits[k].outlet, exits[k].substep);
    }
}

// Counts the bodies that reach into any of `args.mode` inlets, and lists the first `args.operand`.
@compute @workgroup_size(GROUP)
fn find_obstacles(@builtin(global_invocation_id) id: vec3u) {
    let slot = item_index(id);
    for (var k = 0u; k < args.mode && is_present(slot); k++) {
        if distance_to(inlets[k], image_in(inlets[k], centre_of(slot))) < positions[slot].radius {
            let index = atomicAdd(&obstacle_count, 1u);
            if index < args.operand {
                obstacles[index] = Obstacle(centre_of(slot), tags[slot].id, orientations[slot]);
            }
            return;
        }
    }
}
