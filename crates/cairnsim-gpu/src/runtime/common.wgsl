// What all kernels use: their arguments, reductions in a fixed order, and vector helpers.
//
// All WGSL files of the crate are joined into one module, after a header with the constants of `constants.rs`. The
// buffers are declared without bindings: `program.rs` numbers them, so that the host can bind them by name.

// Added to denominators, or used as their lower limit, so that no kernel divides by zero.
const TINY = 1e-30;

// A workgroup makes a prefix sum in two stages, each over this many values.
const SEGMENTS = 16u;

// Whether any body is not a plain sphere, or a machine or a bond takes part. Contacts then have lever arms. A pipeline is
// compiled for each combination of these switches that is used, so that unused cases cost nothing.
override GENERAL = false;
// Whether any body has a part that is not a sphere.
override CONVEX = false;
// Whether any law has cohesion, is elastic, has mortar, or resists rolling or spinning, or any body is pinched.
override RESISTS = false;

// The numbers that the host passes with each dispatch.
struct KernelArgs {
    // The number of items (bodies, cells, ...) that the dispatch covers.
    count: u32,
    // The number of threads in one row of the dispatch.
    threads: u32,
    // An index or a length whose meaning each kernel states.
    operand: u32,
    // Chooses what a kernel does, for example which of the two passes of a counting sort it makes.
    mode: u32,
    // The phase that the dispatch belongs to, or `NONE` if it is to run in any case. See `control.wgsl`.
    phase: u32,
}

var<immediate> args: KernelArgs;

var<workgroup> thread_values: array<vec4f, GROUP>;

// The index of this thread's item. A dispatch has several rows, because one dimension holds only 65,535 workgroups.
fn item_index(id: vec3u) -> u32 {
    return id.x + id.y * args.threads;
}

// The operation of every reduction: adds `xyz`, and takes the maximum of `w`.
fn combine(a: vec4f, b: vec4f) -> vec4f {
    return vec4f(a.xyz + b.xyz, max(a.w, b.w));
}

// Combines one value from each thread of the workgroup, in a fixed order so that the rounding always repeats. All
// threads must call it, and thread 0 gets the result. The others get zero.
fn reduce_group(thread: u32, value: vec4f) -> vec4f {
    var own = value;
    for (var stride = GROUP / 4u; stride > 0u; stride /= 4u) {
        if thread < 4u * stride {
            thread_values[thread] = own;
        }
        workgroupBarrier();
        for (var k = 1u; k < 4u && thread < stride; k++) {
            own = combine(own, thread_values[thread + k * stride]);
        }
    }
    // The next call must not overwrite what thread 0 is still reading.
    workgroupBarrier();
    return select(vec4f(), own, thread == 0u);
}

// Whether `|value| < limit`, which is false for a NaN. It compares bits, because a shader compiler may assume that no
// float is a NaN.
fn is_below(value: f32, limit: f32) -> bool {
    return (bitcast<u32>(value) & 0x7fffffffu) < bitcast<u32>(limit);
}

// The vector, or zero if it is not finite.
fn if_finite(v: vec3f) -> vec3f {
    return select(vec3f(), v, is_below(abs(v.x) + abs(v.y) + abs(v.z), HUGE));
}

fn max_component(v: vec3f) -> f32 {
    return max(v.x, max(v.y, v.z));
}

fn length_squared(v: vec3f) -> f32 {
    return dot(v, v);
}

// The part of `v` that is perpendicular to a unit `normal`.
fn reject(v: vec3f, normal: vec3f) -> vec3f {
    return v - normal * dot(v, normal);
}

fn direction_or(v: vec3f, otherwise: vec3f) -> vec3f {
    let square = dot(v, v);
    return select(otherwise, v / sqrt(max(square, TINY)), square > TINY);
}

// `v`, shortened to a length of at most `limit`.
fn limited(v: vec3f, limit: f32) -> vec3f {
    return v * min(limit / sqrt(dot(v, v) + TINY), 1.0);
}

// Rotates `v` by the unit quaternion `q`.
fn rotate(q: vec4f, v: vec3f) -> vec3f {
    return v + 2.0 * cross(q.xyz, cross(q.xyz, v) + q.w * v);
}

fn unrotate(q: vec4f, v: vec3f) -> vec3f {
    return rotate(vec4f(-q.xyz, q.w), v);
}

// The rotation by `second` and then by `first`.
fn compose(first: vec4f, second: vec4f) -> vec4f {
    let vector = first.xyz * second.w + second.xyz * first.w + cross(first.xyz, second.xyz);
    return vec4f(vector, first.w * second.w - dot(first.xyz, second.xyz));
}

// Two vectors in 24 bytes. A `mat2x3f` takes 32.
fn packed(pair: mat2x3f) -> mat3x2f {
    return transpose(pair);
}

fn unpacked(pair: mat3x2f) -> mat2x3f {
    return transpose(pair);
}

// Two vectors in 32 bytes, for arrays that are written in no order. A GPU moves memory in sectors of that size, and must
// first read a sector of which only a part is written.
fn padded(pair: mat2x3f) -> mat2x4f {
    return mat2x4f(vec4f(pair[0], 0.0), vec4f(pair[1], 0.0));
}

fn unpadded(pair: mat2x4f) -> mat2x3f {
    return mat2x3f(pair[0].xyz, pair[1].xyz);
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

// Any buffer, seen as words.
var<storage, read_write> words: array<u32>;

// Sets the first `args.count` of `words` to zero. Unlike the host's command for that, it can belong to a phase.
@compute @workgroup_size(GROUP)
fn zero(@builtin(global_invocation_id) id: vec3u) {
    for (var k = id.x; k < due_count(args.count); k += args.threads) {
        words[k] = 0u;
    }
}
