// Divides the contacts into *sections* of `SECTION_CONTACTS` consecutive ones, each of which one workgroup sweeps. A
// section is one *tile* if its bodies fit the workgroup's memory. Else each *batch* of `GROUP` contacts is a tile.
//
// A tile has its own *copy* of each body that its contacts act on. A body with several copies has its mass split evenly
// among them, and gets their mean velocity after each sweep (Tonge, Benevolenski and Voroshilov, 2012). So all tiles can
// be swept at once. The slots are in spatial order, which leaves most bodies with one copy. A body with very many
// contacts in one tile gets several copies there, so that those contacts can be updated in parallel.
//
// Within a tile, contacts are coloured so that no two of a colour share a copy, by the method of Jones and Plassmann,
// and are stored in the order of their colours. Every result here is the same whichever thread comes first.

const SECTION_CONTACTS = GROUP * TILE_BATCHES;
// An *end* is one of the two bodies of a contact.
const TILE_ENDS = 2u * SECTION_CONTACTS;
const OWN_ENDS = 2u * TILE_BATCHES;
// Copies are numbered within their tile, in 12 bits. This number stands for a body that does not move.
const NO_COPY = 0xfffu;
const TABLE_BITS = 11u;
const TABLE_ENTRIES = 1u << TABLE_BITS;
const MAX_COLOURS = 128u;
const WORDS_PER_COLOUR = SECTION_CONTACTS / 32u;
const COLOUR_WORDS = MAX_COLOURS * WORDS_PER_COLOUR;
const_assert TILE_ENDS < TABLE_ENTRIES && TILE_BATCHES <= 4u && TILE_COPIES >= 2u * GROUP;
const_assert COLOUR_WORDS + GROUP < TABLE_ENTRIES + TILE_ENDS;

struct Tile {
    // Its range in `copies`.
    first_copy: u32,
    copies: u32,
    // The last colour of each batch, in a byte.
    last_colours: u32,
    // The index after that of its last contact.
    end: u32,
}

// What a sweep reads of a copy as it begins.
struct Copy {
    body: u32,
    inverse_mass: f32,
    // The inverse of the inertia that goes with a scaled spin.
    inverse_inertia: f32,
}

// What it reads as it ends.
struct Share {
    // The copy's index in `copy_velocities`, where the copies of a body are consecutive.
    place: u32,
    // The number of copies that its body has. Until that is known, it is a key that orders those copies.
    sharers: u32,
}

// A body that has several copies, with their range in `copy_velocities`.
struct Split {
    body: u32,
    first: u32,
    end: u32,
}

// Each tile, at the number of its first batch.
var<storage, read_write> tiles: array<Tile>;
var<storage, read_write> copies: array<Copy>;
var<storage, read_write> shares: array<Share>;
// The number of each solver body's copies. `copy_starts` is the same buffer after its prefix sum.
var<storage, read_write> copy_counts: array<atomic<u32>>;
var<storage, read_write> copy_starts: array<u32>;
// The keys of the copies by body, and within a body in the order of their arrival.
var<storage, read_write> copy_keys: array<u32>;
var<storage, read_write> splits: array<Split>;
// Each contact's index in the solver's arrays.
var<storage, read_write> solver_indices: array<u32>;

// The memory of each stage of `build_tiles` in turn.
var<workgroup> scratch: array<atomic<u32>, TABLE_ENTRIES + TILE_ENDS>;
// The last rounds of colouring in which any contact made a bid, and in which any found all 32 colours taken.
var<workgroup> last_rounds: array<u32, 2>;
var<workgroup> due_contacts: u32;
var<workgroup> tile_fits: u32;

// For each end of this thread's contacts: first its solver body, and then its copy.
var<private> own_ends: array<u32, OWN_ENDS>;
var<private> own_colours: array<u32, TILE_BATCHES>;

// The solver body of a slot or of a wall's key, or `NONE` if impulses do not move it.
fn solver_body_of(body: u32) -> u32 {
    if body < WALL {
        return select(body, NONE, is_frozen(body));
    }
    let carrier = walls[wall_of(body)].carrier;
    return select(scene.slots + carrier, NONE, carrier == NONE);
}

fn fill_scratch(thread: u32, start: u32, end: u32, value: u32) {
    workgroupBarrier();
    for (var k = start + thread; k < end; k += GROUP) {
        atomicStore(&scratch[k], value);
    }
    workgroupBarrier();
}

// Enters an `end` of this `body` into a hash table that keeps the first end of each body. Returns its entry.
fn enter_end(end: u32, body: u32) -> u32 {
    var entry = (body * 0x9e3779b1u) >> (32u - TABLE_BITS);
    loop {
        let found = atomicCompareExchangeWeak(&scratch[entry], NONE, end);
        if found.exchanged {
            break;
        } else if found.old_value != NONE {
            if atomicLoad(&scratch[TABLE_ENTRIES + found.old_value]) == body {
                atomicMin(&scratch[entry], end);
                break;
            }
            entry = (entry + 1u) % TABLE_ENTRIES;
        }
    }
    return entry;
}

// The copies that a tile makes of a body with so many contacts in it.
fn copies_for(contact_count: u32) -> u32 {
    return select(1u, 2u * contact_count / MAX_UNSPLIT_CONTACTS, contact_count > MAX_UNSPLIT_CONTACTS);
}

// Makes the copies of the tile that starts at contact `first`, in the order in which their bodies first come, and gives
// each of `own_ends` its copy. If they would be too many, it makes none and returns false.
fn make_copies(first: u32, thread: u32) -> bool {
    let own = thread * OWN_ENDS;
    for (var i = 0u; i < OWN_ENDS; i++) {
        atomicStore(&scratch[TABLE_ENTRIES + own + i], own_ends[i]);
    }
    fill_scratch(thread, 0u, TABLE_ENTRIES, NONE);
    var firsts: array<u32, OWN_ENDS>;
    for (var i = 0u; i < OWN_ENDS; i++) {
        if own_ends[i] != NONE {
            firsts[i] = enter_end(own + i, own_ends[i]);
        }
    }
    // The memory after the table now counts the contacts of each body, at its first end.
    fill_scratch(thread, TABLE_ENTRIES, TABLE_ENTRIES + TILE_ENDS, 0u);
    for (var i = 0u; i < OWN_ENDS; i++) {
        if own_ends[i] != NONE {
            firsts[i] = atomicLoad(&scratch[firsts[i]]);
            atomicAdd(&scratch[TABLE_ENTRIES + firsts[i]], 1u);
        }
    }
    workgroupBarrier();
    var count = 0u;
    for (var i = 0u; i < OWN_ENDS; i++) {
        let contact_count = atomicLoad(&scratch[TABLE_ENTRIES + own + i]);
        count += select(0u, copies_for(contact_count), contact_count > 0u);
    }
    let total = scan_group(thread, count).y;
    if thread == 0u {
        tile_fits = u32(total <= TILE_COPIES);
    }
    if workgroupUniformLoad(&tile_fits) == 0u {
        return false;
    }
    var index = take_room(COPIES, thread, count);
    let first_copy = first_of_group;
    for (var i = 0u; i < OWN_ENDS; i++) {
        let contact_count = atomicLoad(&scratch[TABLE_ENTRIES + own + i]);
        atomicStore(&scratch[own + i], index - first_copy);
        for (var k = 0u; k < copies_for(contact_count) && contact_count > 0u; k++) {
            if index < scene.room.copies {
                let rank = atomicAdd(&copy_counts[own_ends[i]], 1u);
                copies[index].body = own_ends[i];
                shares[index] = Share(rank, 2u * first + index - first_copy);
            }
            index++;
        }
    }
    if thread == 0u {
        tiles[first / GROUP].first_copy = first_copy;
        tiles[first / GROUP].copies = total;
    }
    workgroupBarrier();
    for (var i = 0u; i < OWN_ENDS; i++) {
        var chosen = NO_COPY;
        if own_ends[i] != NONE {
            let choices = copies_for(atomicLoad(&scratch[TABLE_ENTRIES + firsts[i]]));
            chosen = atomicLoad(&scratch[firsts[i]]) + priority_of((own + i) / 2u) % choices;
        }
        own_ends[i] = chosen;
    }
    return true;
}

// A hash of a contact's index in its tile. It is one to one on 11 bits, so no priorities tie.
fn priority_of(contact: u32) -> u32 {
    let bits = (contact * 1237u) & 0x7ffu;
    return ((bits ^ (bits >> 5u)) * 709u) & 0x7ffu;
}

// The copies of this thread's contact `j`. An end that has none repeats the other.
fn coloured_ends(j: u32) -> vec2u {
    let ends = vec2u(own_ends[2u * j], own_ends[2u * j + 1u]);
    return select(ends, ends.yx, ends == vec2u(NO_COPY));
}

// Which of the 32 colours in use neither of these copies has, as a set of bits.
fn free_colours(ends: vec2u) -> u32 {
    return ~(atomicLoad(&scratch[TILE_ENDS + ends.x]) | atomicLoad(&scratch[TILE_ENDS + ends.y]));
}

// Colours the contacts whose entry of `own_colours` is `NONE`. In each round, each bids for its copies, and one that
// wins both takes the first colour that neither has. Colours are handed out 32 at a time.
fn colour_tile(thread: u32) {
    if thread == 0u {
        last_rounds = array(0u, 0u);
    }
    fill_scratch(thread, 0u, 2u * TILE_ENDS, 0u);
    var lowest = 0u;
    for (var number = 1u; lowest < MAX_COLOURS; number++) {
        for (var j = 0u; j < TILE_BATCHES; j++) {
            if own_colours[j] == NONE && free_colours(coloured_ends(j)) == 0u {
                last_rounds[1] = number;
            } else if own_colours[j] == NONE {
                let bid = (number << 11u) | priority_of(thread * TILE_BATCHES + j);
                atomicMax(&scratch[coloured_ends(j).x], bid);
                atomicMax(&scratch[coloured_ends(j).y], bid);
                last_rounds[0] = number;
            }
        }
        let last = workgroupUniformLoad(&last_rounds);
        if last[0] < number && last[1] < number {
            return;
        } else if last[0] < number {
            lowest += 32u;
            fill_scratch(thread, TILE_ENDS, 2u * TILE_ENDS, 0u);
        }
        for (var j = 0u; j < TILE_BATCHES; j++) {
            let ends = coloured_ends(j);
            let bid = (number << 11u) | priority_of(thread * TILE_BATCHES + j);
            if own_colours[j] == NONE && atomicLoad(&scratch[ends.x]) == bid && atomicLoad(&scratch[ends.y]) == bid {
                let colour = firstTrailingBit(free_colours(ends));
                atomicOr(&scratch[TILE_ENDS + ends.x], 1u << colour);
                atomicOr(&scratch[TILE_ENDS + ends.y], 1u << colour);
                own_colours[j] = lowest + colour;
            }
        }
        workgroupBarrier();
    }
    report_fault(CROWDED);
}

// Sorts a tile's `count` contacts from `first` on by colour. Each sets one bit of a table with a row for each colour, and
// its place is the number of bits before that one.
fn sort_tile(first: u32, thread: u32, count: u32) {
    const SEGMENT = COLOUR_WORDS / GROUP;
    const LAST_COLOURS = COLOUR_WORDS + GROUP;
    fill_scratch(thread, 0u, LAST_COLOURS + 1u, 0u);
    for (var j = 0u; j < TILE_BATCHES && thread * TILE_BATCHES + j < count; j++) {
        let bit = own_colours[j] % MAX_COLOURS * SECTION_CONTACTS + thread * TILE_BATCHES + j;
        atomicOr(&scratch[bit / 32u], 1u << (bit % 32u));
    }
    workgroupBarrier();
    var bits = 0u;
    for (var k = 0u; k < SEGMENT; k++) {
        bits += countOneBits(atomicLoad(&scratch[thread * SEGMENT + k]));
    }
    atomicStore(&scratch[COLOUR_WORDS + thread], scan_group(thread, bits).x);
    workgroupBarrier();
    for (var j = 0u; j < TILE_BATCHES && thread * TILE_BATCHES + j < count; j++) {
        let colour = own_colours[j] % MAX_COLOURS;
        let bit = colour * SECTION_CONTACTS + thread * TILE_BATCHES + j;
        var place = atomicLoad(&scratch[COLOUR_WORDS + bit / 32u / SEGMENT]);
        for (var word = bit / 32u / SEGMENT * SEGMENT; word < bit / 32u; word++) {
            place += countOneBits(atomicLoad(&scratch[word]));
        }
        place += countOneBits(atomicLoad(&scratch[bit / 32u]) & ((1u << (bit % 32u)) - 1u));
        solver_indices[first + thread * TILE_BATCHES + j] = first + place;
        biases[first + place].ends = own_ends[2u * j] | (own_ends[2u * j + 1u] << 12u) | (colour << 24u);
        if place % GROUP == GROUP - 1u || place == count - 1u {
            atomicOr(&scratch[LAST_COLOURS], colour << (8u * (place / GROUP)));
        }
    }
    workgroupBarrier();
    if thread == 0u {
        tiles[first / GROUP].last_colours = atomicLoad(&scratch[LAST_COLOURS]);
        tiles[first / GROUP].end = first + count;
    }
    workgroupBarrier();
}

// Makes a tile of `count` contacts from `first` on. Returns false if they have too many bodies for one.
fn build_tile(first: u32, thread: u32, count: u32) -> bool {
    for (var j = 0u; j < TILE_BATCHES; j++) {
        var ends = vec2u(NONE);
        if thread * TILE_BATCHES + j < count {
            let pair = contacts[first + thread * TILE_BATCHES + j];
            ends = vec2u(solver_body_of(pair.x), solver_body_of(pair.y));
        }
        own_ends[2u * j] = ends.x;
        own_ends[2u * j + 1u] = ends.y;
        own_colours[j] = select(NONE, 0u, all(ends == vec2u(NONE)));
    }
    if !make_copies(first, thread) {
        return false;
    }
    colour_tile(thread);
    sort_tile(first, thread, count);
    return true;
}

// Builds the tiles. The workgroups stride over the sections, so any number of workgroups gives the same result.
@compute @workgroup_size(GROUP)
fn build_tiles(@builtin(local_invocation_index) thread: u32, @builtin(workgroup_id) group: vec3u) {
    if thread == 0u {
        due_contacts = due_count(status.counts.contacts);
    }
    let all = workgroupUniformLoad(&due_contacts);
    for (var start = group.x * SECTION_CONTACTS; start < all; start += args.threads * TILE_BATCHES) {
        let end = min(start + SECTION_CONTACTS, all);
        var first = start;
        for (var most = SECTION_CONTACTS; first < end; most = GROUP) {
            first += select(0u, most, build_tile(first, thread, min(most, end - first)));
        }
    }
    check_budget();
}

// Lists the key of each copy among those of its body, after the prefix sum of their counts.
@compute @workgroup_size(GROUP)
fn list_copies(@builtin(global_invocation_id) id: vec3u) {
    for (var k = id.x; k < due_count(status.counts.copies); k += args.threads) {
        copy_keys[copy_starts[copies[k].body] + shares[k].place] = shares[k].sharers;
    }
}

// Gives each copy its place and its part of the mass, and lists the split bodies. Those of machines are left out,
// because they are merged in a way of their own.
@compute @workgroup_size(GROUP)
fn place_copies(@builtin(global_invocation_id) id: vec3u) {
    let k = item_index(id);
    var split = Split();
    if k < due_count(status.counts.copies) {
        let own = copies[k];
        let key = shares[k].sharers;
        let range = vec2u(copy_starts[own.body], copy_starts[own.body + 1u]);
        var place = range.x;
        for (var other = range.x; other < range.y; other++) {
            place += u32(copy_keys[other] < key);
        }
        let mobility = mobilities[own.body] * f32(range.y - range.x);
        copies[k] = Copy(own.body, mobility.x, mobility.y);
        shares[k] = Share(place, range.y - range.x);
        if place == range.x + 1u && own.body < scene.slots {
            split = Split(own.body, range.x, range.y);
        }
    }
    let index = take_room(SPLITS, id.x % GROUP, u32(split.end > 0u));
    if split.end > 0u {
        splits[index] = split;
    }
}
