// Sums that many threads add to. Integers add up alike in any order, so a first pass finds the largest term of
// each sum, and a second adds the terms as 64-bit multiples of 2⁻³⁰ of that.

const SCALING = 0u;

struct Tally {
    // The low and the high word of each component.
    words: array<atomic<u32>, 6>,
    peak: atomic<u32>,
    padding: u32,
}

var<storage, read_write> tallies: array<Tally>;

// The power of two that one count stands for.
fn quantum(entry: u32) -> i32 {
    return max(i32(atomicLoad(&tallies[entry].peak) >> 23u), 40) - 156;
}

fn tally(entry: u32, term: vec3f) {
    if args.mode == SCALING {
        let bits = bitcast<u32>(largest(abs(term)));
        if bits > atomicLoad(&tallies[entry].peak) {
            atomicMax(&tallies[entry].peak, bits);
        }
        return;
    }
    let counts = vec3i(round(term * ldexp(1.0, -quantum(entry))));
    for (var axis = 0u; axis < 3u; axis++) {
        if counts[axis] != 0 {
            let low = bitcast<u32>(counts[axis]);
            let before = atomicAdd(&tallies[entry].words[2u * axis], low);
            let high = u32(before + low < low) - (low >> 31u);
            if high != 0u {
                atomicAdd(&tallies[entry].words[2u * axis + 1u], high);
            }
        }
    }
}

fn total(entry: u32) -> vec3f {
    var low = vec3u();
    var high = vec3i();
    for (var axis = 0u; axis < 3u; axis++) {
        low[axis] = atomicLoad(&tallies[entry].words[2u * axis]);
        high[axis] = bitcast<i32>(atomicLoad(&tallies[entry].words[2u * axis + 1u]));
    }
    return to_float(high, low) * ldexp(1.0, quantum(entry));
}
