// What all kernels use: their arguments, reductions in a fixed order, and vector helpers.
//
// All WGSL files of the crate are joined into one module, after a header with the constants of `constants.rs`. The
// buffers are declared without bindings: `program.rs` numbers them, so that the host can bind them by name.

// Added to denominators, or used as their lower limit, so that no kernel divides by zero.
const TINY = 1e-30;

// The numbers that the host passes with each dispatch.
struct KernelArgs {
    // The number of items (spheres, contacts, ...) that the dispatch covers.
    count: u32,
    // The number of threads in one row of the dispatch.
    threads: u32,
    // An index or a length whose meaning each kernel states.
    operand: u32,
    // Chooses what a kernel does, for example which of the two passes of a counting sort it makes.
    mode: u32,
}

var<immediate> args: KernelArgs;

// The partial results of a reduction, one for each workgroup: sums in `xyz`, and a maximum in `w`.
var<storage, read_write> partials: array<vec4f>;

var<workgroup> thread_values: array<vec4f, GROUP>;
var<workgroup> segment_values: array<vec4f, 8>;

// The index of this thread's item. A dispatch has several rows, because one dimension holds only 65,535 workgroups.
fn item_index(id: vec3u) -> u32 {
    return id.x + id.y * args.threads;
}

// The operation of every reduction: adds `xyz`, and takes the maximum of `w`.
fn combine(a: vec4f, b: vec4f) -> vec4f {
    return vec4f(a.xyz + b.xyz, max(a.w, b.w));
}

// Combines one value from each thread of the workgroup, in a fixed order so that the rounding always repeats. All
// threads must call it, and only thread 0 gets the result.
fn reduce_group(thread: u32, value: vec4f) -> vec4f {
    thread_values[thread] = value;
    workgroupBarrier();
    if thread < 8u {
        var segment = value;
        for (var k = thread + 8u; k < GROUP; k += 8u) {
            segment = combine(segment, thread_values[k]);
        }
        segment_values[thread] = segment;
    }
    workgroupBarrier();
    var all = vec4f();
    if thread == 0u {
        for (var k = 0u; k < 8u; k++) {
            all = combine(all, segment_values[k]);
        }
    }
    return all;
}

// Reduces one value from each thread of the workgroup into that workgroup's entry of `partials`.
fn add_partial(thread: u32, group: u32, value: vec4f) {
    let all = reduce_group(thread, value);
    if thread == 0u {
        partials[group] = combine(partials[group], all);
    }
}

// Reduces the first `args.count` entries of `partials`, and resets them to zero. Only thread 0 gets the result.
fn reduce_partials(thread: u32) -> vec4f {
    var own = vec4f();
    for (var k = thread; k < args.count; k += GROUP) {
        own = combine(own, partials[k]);
        partials[k] = vec4f();
    }
    return reduce_group(thread, own);
}

// Whether `|value| < limit`, which is false for a NaN. It compares bits, because a shader compiler may assume that no
// float is a NaN.
fn is_below(value: f32, limit: f32) -> bool {
    return (bitcast<u32>(value) & 0x7fffffffu) < bitcast<u32>(limit);
}

fn max_component(v: vec3f) -> f32 {
    return max(v.x, max(v.y, v.z));
}

// The part of `v` that is perpendicular to a unit `normal`.
fn reject(v: vec3f, normal: vec3f) -> vec3f {
    return v - normal * dot(v, normal);
}

fn direction_or(v: vec3f, otherwise: vec3f) -> vec3f {
    let square = dot(v, v);
    return select(otherwise, v / sqrt(max(square, TINY)), square > TINY);
}

// Rotates `v` by the unit quaternion `q`.
fn rotate(q: vec4f, v: vec3f) -> vec3f {
    return v + 2.0 * cross(q.xyz, cross(q.xyz, v) + q.w * v);
}

fn unrotate(q: vec4f, v: vec3f) -> vec3f {
    return rotate(vec4f(-q.xyz, q.w), v);
}

// Converts three 64-bit integers in two's complement, given by their high and low words, to floats. The low word is
// read as signed, so that small negative numbers lose no digits by cancellation.
fn to_float(high: vec3i, low: vec3u) -> vec3f {
    return vec3f(high + vec3i(low >> vec3u(31u))) * 0x1p32f + vec3f(bitcast<vec3i>(low));
}

var<storage, read_write> copy_source: array<vec4u>;
var<storage, read_write> copy_target: array<vec4u>;

// Copies `copy_source` to `copy_target`. Its bandwidth is the reference for that of the other kernels.
@compute @workgroup_size(GROUP)
fn copy(@builtin(global_invocation_id) id: vec3u) {
    if item_index(id) < args.count {
        copy_target[item_index(id)] = copy_source[item_index(id)];
    }
}
