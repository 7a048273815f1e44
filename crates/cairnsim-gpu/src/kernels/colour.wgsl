// Colours the contacts so that no two of a colour share a sphere, and sorts them by colour. In each round
// every contact bids for its spheres, and one that wins both takes the first colour that they have free. The
// highest bid is the same in any order, so the colours repeat.

struct Palette {
    // Rounds take these in turn: one is read, one is bid on, and one is cleared.
    bids: array<atomic<u32>, 3>,
    // The first 32 colours, as bits. Past those it takes them in order.
    used: u32,
    beyond: u32,
}

var<storage, read_write> palettes: array<Palette>;
// One more than the colour, or zero.
var<storage, read_write> colours: array<u32>;
// By colour, and then by batch of contacts.
var<storage, read_write> colour_counts: array<u32>;
// Where each contact lies among the solver's.
var<storage, read_write> lanes: array<u32>;

// One to one, and never zero.
fn bid_of(contact: u32) -> u32 {
    var bits = (contact + 1u) * 0x9e3779b1u;
    bits = (bits ^ (bits >> 15u)) * 0x85ebca6bu;
    return bits ^ (bits >> 13u);
}

fn take_colour(a: u32, b: u32) -> u32 {
    var colour = firstTrailingBit(~(palettes[a].used | palettes[b].used));
    if colour == NONE {
        colour = 32u + max(palettes[a].beyond, palettes[b].beyond);
        palettes[a].beyond = colour - 31u;
        palettes[b].beyond = colour - 31u;
    } else {
        palettes[a].used |= 1u << colour;
        palettes[b].used |= 1u << colour;
    }
    return colour;
}

// Round `args.first`.
@compute @workgroup_size(GROUP)
fn bid_for_colours(@builtin(global_invocation_id) id: vec3u) {
    let k = item(id);
    if k >= args.count || colours[k] != 0u {
        return;
    }
    let a = pairs[k].x;
    let b = select(pairs[k].y, a, pairs[k].y >= WALL);
    let bid = bid_of(k);
    let turn = args.first;
    if atomicLoad(&palettes[a].bids[turn % 3u]) == bid && atomicLoad(&palettes[b].bids[turn % 3u]) == bid {
        colours[k] = take_colour(a, b) + 1u;
        if colours[k] > atomicLoad(&status.colours) {
            atomicMax(&status.colours, colours[k]);
        }
        return;
    }
    atomicMax(&palettes[a].bids[(turn + 1u) % 3u], bid);
    atomicMax(&palettes[b].bids[(turn + 1u) % 3u], bid);
    atomicStore(&palettes[a].bids[(turn + 2u) % 3u], 0u);
    atomicStore(&palettes[b].bids[(turn + 2u) % 3u], 0u);
    if atomicLoad(&status.rounds) <= turn {
        atomicStore(&status.rounds, turn + 1u);
    }
}

// Each thread has a batch of `args.first` contacts, and counts of its own, so the sort is stable. Before the
// scan of those counts it makes them, and after it they give the lanes.
@compute @workgroup_size(GROUP)
fn sort_by_colour(@builtin(global_invocation_id) id: vec3u) {
    let batch = item(id);
    let batches = (args.count + args.first - 1u) / args.first;
    for (var k = batch * args.first; k < min((batch + 1u) * args.first, args.count); k++) {
        let entry = (colours[k] - 1u) * batches + batch;
        if args.mode != COUNTING {
            lanes[k] = colour_counts[entry];
        }
        colour_counts[entry]++;
    }
}

// There are `args.first` batches.
@compute @workgroup_size(GROUP)
fn note_colour_starts(@builtin(global_invocation_id) id: vec3u) {
    if item(id) < args.count {
        colour_starts[item(id)] = colour_counts[item(id) * args.first];
    }
}
