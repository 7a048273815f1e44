// Removes the bodies whose centres enter an outlet. Their list is in an order that varies from run to run, so the host
// sorts it.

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

var<storage, read_write> outlets: array<Region>;
var<storage, read_write> exit_count: atomic<u32>;
var<storage, read_write> exits: array<Exit>;
var<storage, read_write> removals: array<Removal>;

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
