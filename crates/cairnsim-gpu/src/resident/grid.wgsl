// The broad phase: a hierarchical grid of the spheres' bounding spheres, filled anew for each search by a counting
// sort.
//
// The grid wraps round like a periodic cell, so it covers all of space. The cells of each level are twice as wide as
// those of the level below, and a bounding sphere goes to the finest level whose cells are as wide as its diameter.

// For each slot, a ball that holds the sphere throughout its travel, with its margin: the centre, measured from
// `scene.origin`, and in `w` the radius.
var<storage, read_write> bounding_spheres: array<vec4f>;
// For each slot, the number of its cell (`NONE` if it is not in the grid), and its rank of arrival in that cell.
var<storage, read_write> cell_entries: array<vec2u>;
// The number of spheres in each cell. `cell_starts` is the same buffer after its prefix sum.
var<storage, read_write> cell_counts: array<atomic<u32>>;
var<storage, read_write> cell_starts: array<u32>;
// The slots by cell, and within a cell in the order in which the threads arrived, which varies from run to run.
var<storage, read_write> unsorted_members: array<u32>;
// The slots by cell, and within a cell in rising order, so that every run gives the same contacts in the same order.
var<storage, read_write> cell_members: array<u32>;
// For each level, the bits of the largest bounding radius in it. Positive floats compare as their bits do.
var<storage, read_write> largest_radii: array<atomic<u32>, GRID_LEVELS>;
// The output of `sort_spheres`, which the host copies back to `tags`.
var<storage, read_write> sorted_tags: array<Tag>;

var<private> iterations_spent: u32;

// Counts one iteration of a loop with no fixed bound, and returns whether this thread may make more.
fn spend_iteration() -> bool {
    iterations_spent++;
    return iterations_spent < MAX_THREAD_ITERATIONS;
}

// Sets `status.crowded` if this thread's search was cut short, by `spend_iteration` or by the driver. Once a thread has
// made 65,535 iterations in all, lavapipe silently ends each loop after one. The loop here always needs at least two,
// and so detects that.
fn check_budget() {
    var iterations = 0u;
    for (var rest = args.threads; rest > 0u; rest >>= 4u) {
        iterations++;
    }
    if iterations < 2u || iterations_spent >= MAX_THREAD_ITERATIONS {
        atomicStore(&status.crowded, 1u);
    }
}

// An upper bound on the rounding error of a point that is measured from `scene.origin` and wrapped into the grid.
fn rounding_at(centre: vec3f) -> f32 {
    return BOUNDS_ROUNDING * (max_component(abs(centre)) + max_component(scene.grid_extent));
}

// The finest level whose cells are at least `2 radius` wide, or else the coarsest level.
fn level_of(radius: f32) -> u32 {
    let times = u32(min(ceil(2.0 * radius / scene.cell_width), 1e9));
    return min(32u - countLeadingZeros(max(times, 1u) - 1u), GRID_LEVELS - 1u);
}

// A point wrapped into a grid with so many `cells` along each axis, in units of the cells' width.
fn grid_point(point: vec3f, cells: vec3u) -> vec3f {
    return fract(point / scene.grid_extent) * vec3f(cells);
}

fn cell_at(point: vec3f, cells: vec3u) -> vec3u {
    return min(vec3u(grid_point(point, cells)), cells - 1u);
}

fn cell_number(cell: vec3u, level: vec4u) -> u32 {
    return level.w + cell.x + level.x * (cell.y + level.y * cell.z);
}

// The first pass of the counting sort: finds each sphere's bounding sphere and cell, and counts it there. If
// `args.mode` is `SORTING`, each lost sphere gets a cell of its own after the grid, so that the sort keeps it.
@compute @workgroup_size(GROUP)
fn count_cells(@builtin(global_invocation_id) id: vec3u) {
    let slot = item_index(id);
    if slot >= args.count {
        return;
    }
    cell_entries[slot] = vec2u(NONE);
    if !is_present(slot) {
        return;
    }
    var cell = scene.cells + slot;
    if check_state(slot) && (tags[slot].material & LOST) == 0u {
        let travel = motions[slot].velocity * scene.search_time;
        let centre = difference(positions[slot], scene.origin) + travel;
        let search_distance = max(motions[slot].alert_distance, length(travel));
        let radius = positions[slot].radius * (1.0 + 0.5 * scene.margin) + search_distance;
        let level = level_of(radius);
        if bitcast<u32>(radius) > atomicLoad(&largest_radii[level]) {
            atomicMax(&largest_radii[level], bitcast<u32>(radius));
        }
        bounding_spheres[slot] = vec4f(centre, radius);
        cell = cell_number(cell_at(centre, scene.levels[level].xyz), scene.levels[level]);
    } else if args.mode != SORTING {
        return;
    }
    cell_entries[slot] = vec2u(cell, atomicAdd(&cell_counts[cell], 1u));
}

// Whether `count_cells` put this slot in a cell, and no thread has found the scene too crowded to search.
fn is_in_grid(slot: u32) -> bool {
    return slot < args.count && cell_entries[slot].x != NONE && atomicLoad(&status.crowded) == 0u;
}

// The second pass: lists each sphere in its cell.
@compute @workgroup_size(GROUP)
fn fill_cells(@builtin(global_invocation_id) id: vec3u) {
    let slot = item_index(id);
    if is_in_grid(slot) {
        unsorted_members[cell_starts[cell_entries[slot].x] + cell_entries[slot].y] = slot;
    }
}

// The third pass: orders each cell's members by slot. A sphere's rank is the number of lower slots in its cell.
@compute @workgroup_size(GROUP)
fn sort_cells(@builtin(global_invocation_id) id: vec3u) {
    let slot = item_index(id);
    if is_in_grid(slot) {
        let cell = cell_entries[slot].x;
        var index = cell_starts[cell];
        if cell_starts[cell + 1u] - index > MAX_CELL_MEMBERS {
            atomicStore(&status.crowded, 1u);
            return;
        }
        for (var k = cell_starts[cell]; k < cell_starts[cell + 1u]; k++) {
            index += u32(unsorted_members[k] < slot);
        }
        cell_members[index] = slot;
    }
}

// Copies the spheres, in the order of their cells, into the arrays for the start of the substep and into `sorted_tags`.
// Removed spheres are in no cell, and so are dropped.
@compute @workgroup_size(GROUP)
fn sort_spheres(@builtin(global_invocation_id) id: vec3u) {
    let slot = item_index(id);
    if slot < args.count {
        start_positions[slot] = positions[cell_members[slot]];
        start_motions[slot] = motions[cell_members[slot]];
        start_orientations[slot] = orientations[cell_members[slot]];
        sorted_tags[slot] = tags[cell_members[slot]];
    }
}

// An iterator over the spheres whose bounding spheres overlap that of one sphere. Each pair is found once: by the
// sphere at the finer level, or within a level by the one in the lower slot. A small sphere thus looks for a large one
// and never the reverse, so that no thread visits many cells.
struct NeighbourWalk {
    slot: u32,
    ball: vec4f,
    level: u32,
    // The block of cells to search at this level: its lowest cell, and its number of cells along each axis.
    corner: vec3u,
    size: vec3u,
    // The next stretch of consecutive cells. Each row of the block counts as two, because it may wrap round the grid.
    segment: u32,
    // The range of `cell_members` that is left of the current stretch.
    next: u32,
    end: u32,
    // The slot of the neighbour that was found last.
    other: u32,
}

// Starts the search of one level. The block of cells is empty if the level holds no sphere.
fn enter_level(walk: ptr<function, NeighbourWalk>, level: u32) {
    let others = bitcast<f32>(atomicLoad(&largest_radii[level]));
    let cells = scene.levels[level].xyz;
    let range = (*walk).ball.w + others;
    let low = (*walk).ball.xyz - range;
    let corner = cell_at(low, cells);
    let width = grid_point(low, cells) - vec3f(corner) + 2.0 * range / scene.grid_extent * vec3f(cells);
    (*walk).level = level;
    (*walk).corner = corner;
    (*walk).size = select(vec3u(min(width + 1.0, vec3f(cells))), vec3u(), others == 0.0);
    (*walk).segment = 0u;
}

fn neighbours_of(slot: u32) -> NeighbourWalk {
    var walk = NeighbourWalk();
    walk.slot = slot;
    walk.ball = bounding_spheres[slot] + vec4f(vec3f(), rounding_at(bounding_spheres[slot].xyz));
    enter_level(&walk, level_of(bounding_spheres[slot].w));
    return walk;
}

// Advances `other` to the next neighbour, and returns false if there is none.
fn next_neighbour(walk: ptr<function, NeighbourWalk>) -> bool {
    let own_level = level_of(bounding_spheres[(*walk).slot].w);
    while spend_iteration() {
        if (*walk).next < (*walk).end {
            let other = cell_members[(*walk).next];
            (*walk).next++;
            if other > (*walk).slot || (*walk).level > own_level {
                let ball = bounding_spheres[other];
                var offset = (*walk).ball.xyz - ball.xyz;
                offset -= round(offset * scene.inverse_period) * scene.grid_extent;
                let radii = (*walk).ball.w + ball.w;
                if dot(offset, offset) < radii * radii
                    && may_collide(tags[(*walk).slot].group, tags[other].group) {
                    (*walk).other = other;
                    return true;
                }
            }
        } else if (*walk).segment < 2u * (*walk).size.y * (*walk).size.z {
            let level = scene.levels[(*walk).level];
            let row = (*walk).segment / 2u;
            let cell = ((*walk).corner + vec3u(0u, row % (*walk).size.y, row / (*walk).size.y)) % level.xyz;
            let end = cell.x + (*walk).size.x;
            let is_wrapped = (*walk).segment % 2u == 1u;
            let segment = select(vec2u(cell.x, min(end, level.x)), vec2u(0u, end - level.x), is_wrapped);
            let first = cell_number(vec3u(0u, cell.yz), level);
            (*walk).next = cell_starts[first + segment.x];
            (*walk).end = cell_starts[first + segment.y];
            (*walk).segment += select(2u, 1u, end > level.x);
        } else {
            var level = (*walk).level + 1u;
            while level < GRID_LEVELS && atomicLoad(&largest_radii[level]) == 0u {
                level++;
            }
            if level >= GRID_LEVELS {
                break;
            }
            enter_level(walk, level);
        }
    }
    return false;
}
