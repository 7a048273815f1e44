// Fixed-point sums of vectors, to which many threads add by atomics. A sum of integers, unlike one of floats, is the
// same in any order.
//
// A kernel that adds terms runs twice. The first pass, `SCALING`, finds the largest term of each sum. The second rounds
// each term to a multiple of about 2⁻³⁰ of that, and adds these multiples as 64-bit integers.

struct FixedSum {
    // The low and the high word of each component's sum.
    words: array<atomic<u32>, 6>,
    // The bits of the largest absolute component of any term.
    peak: atomic<u32>,
    padding: u32,
}

var<storage, read_write> fixed_sums: array<FixedSum>;

// The exponent of the power of two that one integer unit of a sum stands for.
fn quantum(entry: u32) -> i32 {
    return max(i32(atomicLoad(&fixed_sums[entry].peak) >> 23u), MIN_PEAK_EXPONENT) - QUANTUM_BIAS;
}

// Adds `term` to sum number `entry`, or in the pass `SCALING` only records its size.
fn add_to_fixed_sum(entry: u32, term: vec3f) {
    if args.mode == SCALING {
        let bits = bitcast<u32>(max_component(abs(term)));
        if bits > atomicLoad(&fixed_sums[entry].peak) {
            atomicMax(&fixed_sums[entry].peak, bits);
        }
        return;
    }
    let counts = vec3i(round(term * ldexp(1.0, -quantum(entry))));
    for (var axis = 0u; axis < 3u; axis++) {
        if counts[axis] != 0 {
            let low = bitcast<u32>(counts[axis]);
            let before = atomicAdd(&fixed_sums[entry].words[2u * axis], low);
            let high = u32(before + low < low) - (low >> 31u);
            if high != 0u {
                atomicAdd(&fixed_sums[entry].words[2u * axis + 1u], high);
            }
        }
    }
}

fn fixed_sum_value(entry: u32) -> vec3f {
    var low = vec3u();
    var high = vec3i();
    for (var axis = 0u; axis < 3u; axis++) {
        low[axis] = atomicLoad(&fixed_sums[entry].words[2u * axis]);
        high[axis] = bitcast<i32>(atomicLoad(&fixed_sums[entry].words[2u * axis + 1u]));
    }
    return to_float(high, low) * ldexp(1.0, quantum(entry));
}

// A *bin* is a sum that the host wants. Many threads would contend for its atomics, so it has `args.count`
// replicas in `fixed_sums`, and each workgroup adds to one of them. `item` is the index of the thread's body or contact.
fn add_to_bin(bin: u32, item: u32, term: vec3f) {
    if any(term != vec3f()) {
        add_to_fixed_sum(bin * args.count + item / GROUP % args.count, term);
    }
}

// The values of the last attempt's bins: those of the loads on tracked bodies, and those of the measures.
var<storage, read_write> load_bins: array<array<f32, 3>>;
var<storage, read_write> measure_bins: array<array<f32, 3>>;
// Either of those.
var<storage, read_write> bins: array<array<f32, 3>>;
// The sums of the measures' bins over the accepted substeps of this step.
var<storage, read_write> step_bins: array<array<f32, 3>>;

// Adds up the replicas of `args.count` bins, into `bins` from index `args.operand` on. Each has `args.mode` replicas.
@compute @workgroup_size(GROUP)
fn fold_bins(@builtin(global_invocation_id) id: vec3u) {
    let bin = item_index(id);
    if bin < due_count(args.count) {
        var sum = vec3f();
        for (var k = 0u; k < args.mode; k++) {
            sum += fixed_sum_value(bin * args.mode + k);
        }
        bins[args.operand + bin] = array(sum.x, sum.y, sum.z);
    }
}

// Adds `args.count` of `measure_bins`, from index `args.operand` on, to their entries of `step_bins`.
@compute @workgroup_size(GROUP)
fn accept_bins(@builtin(global_invocation_id) id: vec3u) {
    let bin = args.operand + item_index(id);
    if item_index(id) < args.count {
        for (var k = 0u; k < 3u; k++) {
            step_bins[bin][k] += measure_bins[bin][k];
        }
    }
}
