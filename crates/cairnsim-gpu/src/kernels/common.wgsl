// What every kernel shares. The files of this folder are joined into one module, and `program.rs` numbers
// the buffers, so that the host can bind them by name.

const GROUP = 128u;
const NONE = 0xffffffffu;
const TINY = 1e-30;
const HUGE = 1e38;

struct Args {
    // Of items.
    count: u32,
    // In one row of the dispatch.
    threads: u32,
    first: u32,
    mode: u32,
}

var<immediate> args: Args;

// One for each group of a kernel that strides over its items: three sums and a maximum.
var<storage, read_write> partials: array<vec4f>;

var<workgroup> lane_values: array<vec4f, GROUP>;
var<workgroup> run_values: array<vec4f, 8>;

// Dispatches have rows, because one dimension holds only 65,535 groups.
fn item(id: vec3u) -> u32 {
    return id.x + id.y * args.threads;
}

fn fold(a: vec4f, b: vec4f) -> vec4f {
    return vec4f(a.xyz + b.xyz, max(a.w, b.w));
}

// In a fixed order. Only lane 0 gets the result.
fn fold_group(lane: u32, value: vec4f) -> vec4f {
    lane_values[lane] = value;
    workgroupBarrier();
    if lane < 8u {
        var run = value;
        for (var k = lane + 8u; k < GROUP; k += 8u) {
            run = fold(run, lane_values[k]);
        }
        run_values[lane] = run;
    }
    workgroupBarrier();
    var all = vec4f();
    if lane == 0u {
        for (var k = 0u; k < 8u; k++) {
            all = fold(all, run_values[k]);
        }
    }
    return all;
}

fn add_partial(lane: u32, group: u32, value: vec4f) {
    let all = fold_group(lane, value);
    if lane == 0u {
        partials[group] = fold(partials[group], all);
    }
}

// Of `args.count` groups. It leaves them at zero.
fn take_partials(lane: u32) -> vec4f {
    var own = vec4f();
    for (var k = lane; k < args.count; k += GROUP) {
        own = fold(own, partials[k]);
        partials[k] = vec4f();
    }
    return fold_group(lane, own);
}

// By bits, because a compiler may assume that there is no NaN.
fn is_below(value: f32, limit: f32) -> bool {
    return (bitcast<u32>(value) & 0x7fffffffu) < bitcast<u32>(limit);
}

fn largest(v: vec3f) -> f32 {
    return max(v.x, max(v.y, v.z));
}

fn reject(v: vec3f, normal: vec3f) -> vec3f {
    return v - normal * dot(v, normal);
}

fn direction_or(v: vec3f, otherwise: vec3f) -> vec3f {
    let square = dot(v, v);
    return select(otherwise, v / sqrt(max(square, TINY)), square > TINY);
}

fn rotate(turn: vec4f, v: vec3f) -> vec3f {
    return v + 2.0 * cross(turn.xyz, cross(turn.xyz, v) + turn.w * v);
}

fn unrotate(turn: vec4f, v: vec3f) -> vec3f {
    return rotate(vec4f(-turn.xyz, turn.w), v);
}

// 64-bit integers in two's complement, as exactly as a float holds them.
fn to_float(high: vec3i, low: vec3u) -> vec3f {
    return vec3f(high + vec3i(low >> vec3u(31u))) * 0x1p32f + vec3f(bitcast<vec3i>(low));
}

var<storage, read_write> copy_source: array<vec4u>;
var<storage, read_write> copy_target: array<vec4u>;

// The yardstick for the bandwidth that the other kernels reach.
@compute @workgroup_size(GROUP)
fn copy(@builtin(global_invocation_id) id: vec3u) {
    if item(id) < args.count {
        copy_target[item(id)] = copy_source[item(id)];
    }
}
