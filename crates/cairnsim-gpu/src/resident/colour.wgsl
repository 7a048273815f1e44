// Colours the contacts so that no two of a colour share a sphere, by the method of Jones and Plassmann, and sorts them
// by colour.
//
// Each contact has a fixed pseudo-random priority. In each round, every uncoloured contact offers its priority to its
// spheres by `atomicMax`. A contact that was highest at both spheres in the last round takes the first colour that
// neither has. A maximum does not depend on the order of the threads, so every run gives the same colours.

// The state of the colouring at one sphere.
struct SphereColours {
    // The highest priority offered to the sphere. The entries rotate: round `r` reads entry `r % 3`, offers to the
    // next, and clears the third for the round after.
    priorities: array<atomic<u32>, 3>,
    // Which of the first 32 colours the sphere's contacts have, as a set of bits.
    used: u32,
    // How many of the later colours are taken or passed over. Those are handed out in rising order.
    beyond: u32,
}

var<storage, read_write> sphere_colours: array<SphereColours>;
// Each contact's colour plus one, or zero while it has none.
var<storage, read_write> colours: array<u32>;
// The number of contacts of each colour in each batch, at index `colour * batches + batch`.
var<storage, read_write> colour_counts: array<u32>;
// Each contact's index in the solver's arrays, which are sorted by colour.
var<storage, read_write> solver_indices: array<u32>;

// A hash of a contact's index. It is one to one, so no priorities tie, and never zero, which means "no offer".
fn priority_of(contact: u32) -> u32 {
    var bits = (contact + 1u) * 0x9e3779b1u;
    bits = (bits ^ (bits >> 15u)) * 0x85ebca6bu;
    return bits ^ (bits >> 13u);
}

// Returns the first colour that is free at both spheres, and marks it as taken there.
fn take_colour(a: u32, b: u32) -> u32 {
    var colour = firstTrailingBit(~(sphere_colours[a].used | sphere_colours[b].used));
    if colour == NONE {
        colour = 32u + max(sphere_colours[a].beyond, sphere_colours[b].beyond);
        sphere_colours[a].beyond = colour - 31u;
        sphere_colours[b].beyond = colour - 31u;
    } else {
        sphere_colours[a].used |= 1u << colour;
        sphere_colours[b].used |= 1u << colour;
    }
    return colour;
}

// Round number `args.operand` of the colouring. A contact that stays uncoloured sets `status.rounds` to the next
// round's number, from which the host sees whether more rounds are needed.
@compute @workgroup_size(GROUP)
fn colour_round(@builtin(global_invocation_id) id: vec3u) {
    let k = item_index(id);
    if k >= args.count || colours[k] != 0u {
        return;
    }
    let a = pairs[k].x;
    let b = select(pairs[k].y, a, pairs[k].y >= WALL);
    let priority = priority_of(k);
    let number = args.operand;
    if atomicLoad(&sphere_colours[a].priorities[number % 3u]) == priority
        && atomicLoad(&sphere_colours[b].priorities[number % 3u]) == priority {
        colours[k] = take_colour(a, b) + 1u;
        if colours[k] > atomicLoad(&status.colours) {
            atomicMax(&status.colours, colours[k]);
        }
        return;
    }
    atomicMax(&sphere_colours[a].priorities[(number + 1u) % 3u], priority);
    atomicMax(&sphere_colours[b].priorities[(number + 1u) % 3u], priority);
    atomicStore(&sphere_colours[a].priorities[(number + 2u) % 3u], 0u);
    atomicStore(&sphere_colours[b].priorities[(number + 2u) % 3u], 0u);
    if atomicLoad(&status.rounds) <= number {
        atomicStore(&status.rounds, number + 1u);
    }
}

// A counting sort by colour. Each thread has a batch of `args.operand` contacts and counters of its own, so the sort is
// stable without atomics. If `args.mode` is `COUNTING` it fills `colour_counts`. After their prefix sum, it runs again
// to write `solver_indices`.
@compute @workgroup_size(GROUP)
fn sort_by_colour(@builtin(global_invocation_id) id: vec3u) {
    let batch = item_index(id);
    let batches = (args.count + args.operand - 1u) / args.operand;
    for (var k = batch * args.operand; k < min((batch + 1u) * args.operand, args.count); k++) {
        let entry = (colours[k] - 1u) * batches + batch;
        if args.mode != COUNTING {
            solver_indices[k] = colour_counts[entry];
        }
        colour_counts[entry]++;
    }
}

// Fills `colour_starts` from the prefix sum of `colour_counts`, which has `args.operand` batches for each colour.
@compute @workgroup_size(GROUP)
fn note_colour_starts(@builtin(global_invocation_id) id: vec3u) {
    if item_index(id) < args.count {
        colour_starts[item_index(id)] = colour_counts[item_index(id) * args.operand];
    }
}
