// Sorts the spheres' balls into a grid. It repeats like a periodic cell, so it has no edge to fall off, and
// each level has cells twice as wide as the last. A ball goes to the finest level that is as wide as it.

// The most turns of all loops in one thread. Far more would trip a driver's watchdog.
const BUDGET = 200000u;
// Of one cell. More lie on top of one another, or move far too fast for the step.
const MAX_MEMBERS = 4096u;
// Lost spheres are given a cell each, past the grid, so that a sort keeps them.
const SORTING = 1u;

// Centres from the origin, and radii.
var<storage, read_write> balls: array<vec4f>;
// Each sphere's cell, and how many were there before it.
var<storage, read_write> berths: array<vec2u>;
// These two are one buffer, before and after its scan.
var<storage, read_write> cell_counts: array<atomic<u32>>;
var<storage, read_write> cell_starts: array<u32>;
var<storage, read_write> arrivals: array<u32>;
// By cell, and within it by slot, so that the order of arrival leaves no trace.
var<storage, read_write> members: array<u32>;
// The bits of the largest radius at each level.
var<storage, read_write> widest: array<atomic<u32>, LEVELS>;
var<storage, read_write> sorted_tags: array<Tag>;

var<private> spent: u32;

fn may_go_on() -> bool {
    spent++;
    return spent < BUDGET;
}

// Lavapipe silently gives every loop one turn once a thread has made 65,535. This loop then comes out short.
fn check_budget() {
    var turns = 0u;
    for (var rest = args.threads; rest > 0u; rest >>= 4u) {
        turns++;
    }
    if turns < 2u || spent >= BUDGET {
        atomicStore(&status.crowded, 1u);
    }
}

// Covers the rounding of a place that is measured from the origin.
fn slack_at(centre: vec3f) -> f32 {
    return 1e-6 * (largest(abs(centre)) + largest(scene.extent));
}

fn level_of(radius: f32) -> u32 {
    let times = u32(min(ceil(2.0 * radius / scene.finest), 1e9));
    return min(32u - countLeadingZeros(max(times, 1u) - 1u), LEVELS - 1u);
}

// In cells.
fn grid_point(point: vec3f, cells: vec3u) -> vec3f {
    return fract(point / scene.extent) * vec3f(cells);
}

fn cell_at(point: vec3f, cells: vec3u) -> vec3u {
    return min(vec3u(grid_point(point, cells)), cells - 1u);
}

fn cell_number(cell: vec3u, level: vec4u) -> u32 {
    return level.w + cell.x + level.x * (cell.y + level.y * cell.z);
}

@compute @workgroup_size(GROUP)
fn berth(@builtin(global_invocation_id) id: vec3u) {
    let slot = item(id);
    if slot >= args.count {
        return;
    }
    berths[slot] = vec2u(NONE);
    if !is_here(slot) {
        return;
    }
    var cell = scene.cells + slot;
    if is_sound(slot) && (tags[slot].material & LOST) == 0u {
        let travel = motions[slot].velocity * scene.lead;
        let centre = difference(places[slot], scene.origin) + travel;
        let reach = max(motions[slot].reach, length(travel));
        let radius = places[slot].radius * (1.0 + 0.5 * scene.margin) + reach;
        let level = level_of(radius);
        if bitcast<u32>(radius) > atomicLoad(&widest[level]) {
            atomicMax(&widest[level], bitcast<u32>(radius));
        }
        balls[slot] = vec4f(centre, radius);
        cell = cell_number(cell_at(centre, scene.levels[level].xyz), scene.levels[level]);
    } else if args.mode != SORTING {
        return;
    }
    berths[slot] = vec2u(cell, atomicAdd(&cell_counts[cell], 1u));
}

fn is_berthed(slot: u32) -> bool {
    return slot < args.count && berths[slot].x != NONE && atomicLoad(&status.crowded) == 0u;
}

@compute @workgroup_size(GROUP)
fn list_arrivals(@builtin(global_invocation_id) id: vec3u) {
    let slot = item(id);
    if is_berthed(slot) {
        arrivals[cell_starts[berths[slot].x] + berths[slot].y] = slot;
    }
}

@compute @workgroup_size(GROUP)
fn list_members(@builtin(global_invocation_id) id: vec3u) {
    let slot = item(id);
    if is_berthed(slot) {
        let cell = berths[slot].x;
        var place = cell_starts[cell];
        if cell_starts[cell + 1u] - place > MAX_MEMBERS {
            atomicStore(&status.crowded, 1u);
            return;
        }
        for (var k = cell_starts[cell]; k < cell_starts[cell + 1u]; k++) {
            place += u32(arrivals[k] < slot);
        }
        members[place] = slot;
    }
}

// Into the start of a substep.
@compute @workgroup_size(GROUP)
fn sort_bodies(@builtin(global_invocation_id) id: vec3u) {
    let slot = item(id);
    if slot < args.count {
        start_places[slot] = places[members[slot]];
        start_motions[slot] = motions[members[slot]];
        start_orientations[slot] = orientations[members[slot]];
        sorted_tags[slot] = tags[members[slot]];
    }
}

// Walks through the spheres whose balls meet that of one. Each pair comes up once: for the one at the finer
// level, or else for the one in the lower slot. So no sphere ever looks at many cells.
struct Neighbours {
    slot: u32,
    ball: vec4f,
    level: u32,
    // The block of cells to look at, and the next run of it. Each row has two, since it may wrap round.
    corner: vec3u,
    size: vec3u,
    run: u32,
    next: u32,
    end: u32,
    other: u32,
}

fn enter_level(walk: ptr<function, Neighbours>, level: u32) {
    let others = bitcast<f32>(atomicLoad(&widest[level]));
    let cells = scene.levels[level].xyz;
    let range = (*walk).ball.w + others;
    let low = (*walk).ball.xyz - range;
    let corner = cell_at(low, cells);
    let width = grid_point(low, cells) - vec3f(corner) + 2.0 * range / scene.extent * vec3f(cells);
    (*walk).level = level;
    (*walk).corner = corner;
    (*walk).size = select(vec3u(min(width + 1.0, vec3f(cells))), vec3u(), others == 0.0);
    (*walk).run = 0u;
}

fn neighbours_of(slot: u32) -> Neighbours {
    var walk = Neighbours();
    walk.slot = slot;
    walk.ball = balls[slot] + vec4f(vec3f(), slack_at(balls[slot].xyz));
    enter_level(&walk, level_of(balls[slot].w));
    return walk;
}

fn next_neighbour(walk: ptr<function, Neighbours>) -> bool {
    let own_level = level_of(balls[(*walk).slot].w);
    while may_go_on() {
        if (*walk).next < (*walk).end {
            let other = members[(*walk).next];
            (*walk).next++;
            if other > (*walk).slot || (*walk).level > own_level {
                let ball = balls[other];
                var offset = (*walk).ball.xyz - ball.xyz;
                offset -= round(offset * scene.frequency) * scene.extent;
                let radii = (*walk).ball.w + ball.w;
                if dot(offset, offset) < radii * radii
                    && may_collide(tags[(*walk).slot].group, tags[other].group) {
                    (*walk).other = other;
                    return true;
                }
            }
        } else if (*walk).run < 2u * (*walk).size.y * (*walk).size.z {
            let level = scene.levels[(*walk).level];
            let row = (*walk).run / 2u;
            let cell = ((*walk).corner + vec3u(0u, row % (*walk).size.y, row / (*walk).size.y)) % level.xyz;
            let end = cell.x + (*walk).size.x;
            let is_wrapped = (*walk).run % 2u == 1u;
            let run = select(vec2u(cell.x, min(end, level.x)), vec2u(0u, end - level.x), is_wrapped);
            let first = cell_number(vec3u(0u, cell.yz), level);
            (*walk).next = cell_starts[first + run.x];
            (*walk).end = cell_starts[first + run.y];
            (*walk).run += select(2u, 1u, end > level.x);
        } else {
            var level = (*walk).level + 1u;
            while level < LEVELS && atomicLoad(&widest[level]) == 0u {
                level++;
            }
            if level >= LEVELS {
                break;
            }
            enter_level(walk, level);
        }
    }
    return false;
}
