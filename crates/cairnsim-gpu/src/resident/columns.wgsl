// The spheres' columns: 64-bit values that the host stores with each sphere. No kernel interprets them.

// The values by slot, and within a slot by column. Each is held as two words, because a GPU may lack `f64`.
var<storage, read_write> columns: array<vec2u>;
// The output of `sort_columns`, which the host copies back to `columns`.
var<storage, read_write> sorted_columns: array<vec2u>;

// Puts `args.count` values into the order that `sort_spheres` gives the spheres. Each sphere has `args.operand` values.
@compute @workgroup_size(GROUP)
fn sort_columns(@builtin(global_invocation_id) id: vec3u) {
    let k = item_index(id);
    if k < args.count {
        sorted_columns[k] = columns[cell_members[k / args.operand] * args.operand + k % args.operand];
    }
}
