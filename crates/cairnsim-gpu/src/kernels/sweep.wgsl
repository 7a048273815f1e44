// One Gauss-Seidel sweep of all tiles, in two dispatches: `sweep_tiles`, and then `merge_copies`, which also runs the
// stopping test.
//
// A workgroup keeps the copies of its tile in its own memory, so a sweep reads each contact once and each copy once. A
// workgroup waits at each colour, and a multiprocessor hides that wait only behind its other workgroups. How many it
// holds depends on their memory and registers, so the speed of a sweep rests on keeping both small.

// What all threads of a workgroup need to know of a sweep.
struct Sweep {
    by: Extrapolation,
    // The number of contacts, or zero if the sweep is not due.
    contacts: u32,
}

// The velocity of each copy after the sweep of its tile.
var<storage, read_write> copy_velocities: array<mat2x4f>;
// The norms of each section's last sweep, and its terms for the coarse correction.
var<storage, read_write> section_norms: array<mat2x4f>;

// The velocities of the present tile's copies. After a section's last tile, the same memory serves to sum the norms.
var<workgroup> tile_velocities: array<mat3x2f, TILE_COPIES>;
var<workgroup> group_tile: Tile;
var<workgroup> group_sweep: Sweep;

// This thread's terms of the norms, and those for the coarse correction.
var<private> own_norms: vec4f;
var<private> own_work: vec2f;

// What a sweep adds to a value before it starts, given that value `now` and as it was one sweep earlier. NNCG adds a
// multiple of the last change, and the coarse correction scales the sum.
fn extrapolation_of(by: Extrapolation, now: vec3f, older: vec3f) -> vec3f {
    return (now - older * by.older_scale) * (by.beta * by.scale) + now * (by.scale - 1.0);
}

// The velocity with which a solver body starts a sweep. Velocities are linear in the impulses, so extrapolating them
// equals applying the extrapolated impulses.
fn starting_velocity(by: Extrapolation, body: u32) -> mat2x3f {
    let now = unpadded(velocities[body][by.parity]);
    let older = unpadded(velocities[body][1u - by.parity]);
    return now + mat2x3f(extrapolation_of(by, now[0], older[0]), extrapolation_of(by, now[1], older[1]));
}

// A copy with its inverse mass and inertia, and no velocity.
fn resting_copy(tile: Tile, number: u32) -> SolverBody {
    if number == NO_COPY {
        return SolverBody();
    }
    let own = copies[tile.first_copy + number];
    return SolverBody(vec4f(vec3f(), own.inverse_mass), vec4f(vec3f(), own.inverse_inertia));
}

fn with_velocity(body: SolverBody, velocity: mat2x3f) -> SolverBody {
    return SolverBody(vec4f(velocity[0], body.linear.w), vec4f(velocity[1], body.angular.w));
}

fn velocity_of(body: SolverBody) -> mat2x3f {
    return mat2x3f(body.linear.xyz, body.angular.xyz);
}

fn load_copy(number: u32, resting: SolverBody) -> SolverBody {
    if number == NO_COPY {
        return resting;
    }
    return with_velocity(resting, unpacked(tile_velocities[number]));
}

fn store_copy(number: u32, body: SolverBody) {
    if number != NO_COPY {
        tile_velocities[number] = packed(velocity_of(body));
    }
}

// `Δvᵀ M Δv` of a copy.
fn twice_kinetic(body: SolverBody) -> f32 {
    return length_squared(body.linear.xyz) / max(body.linear.w, TINY) + length_squared(body.angular.xyz) / max(body.angular.w, TINY);
}

fn unscale_of(tile: Tile, number: u32) -> mat3x3f {
    if number == NO_COPY {
        return mat3x3f();
    }
    return unscale_matrix(frames[copies[tile.first_copy + number].body]);
}

// What a `change` of one impulse adds to the norms of a sweep, with `W` taken as the number `delassus`.
fn add_norms(change: vec3f, delassus: f32) {
    let energy = dot(change, change) * delassus;
    own_norms = combine(own_norms, vec4f(energy, energy * delassus, 0.0, energy * delassus));
}

// Visits one batch of a tile's contacts, which has one for each thread. `index` is this thread's, and `colours` are the
// batch's first and last. If it `solves`, it finds new impulses, and else takes those that have been written already. If
// it `applies`, it adds their changes to the copies.
fn visit_batch(tile: Tile, index: u32, by: Extrapolation, colours: vec2u, is_backward: bool, solves: bool, applies: bool) {
    let resists = RESISTS && !has_moved();
    var constraint = Constraint();
    var resistance = Resistance();
    var ends = vec3u(NO_COPY, NO_COPY, NONE);
    // The contact's impulse and that against rolling: as they are now, and as they were or will be.
    var now = mat2x3f();
    var other = mat2x3f();
    if index < tile.end {
        let bias = biases[index];
        ends = vec3u(bias.ends & NO_COPY, (bias.ends >> 12u) & NO_COPY, bias.ends >> 24u);
        constraint.normal = normals[index].xyz;
        constraint.friction = normals[index].w;
        constraint.bias = bias.velocity;
        now[0] = impulse_at(index, by.parity);
        other[0] = impulse_at(index, 1u - by.parity);
        if GENERAL {
            constraint.arms = unpacked(levers[index]);
            constraint.unscale_a = unscale_of(tile, ends.x);
            constraint.unscale_b = unscale_of(tile, ends.y);
        }
        if resists {
            resistance = resistances[index];
            now[1] = resistances[index].impulses[by.parity];
            other[1] = resistances[index].impulses[1u - by.parity];
        }
    }
    constraint.limit = select(HUGE, resistance.limit, resists);
    constraint.shear_cohesion = resistance.shear_cohesion;
    let adhesion = constraint.normal * resistance.adhesion;
    let steps = mat2x3f(extrapolation_of(by, now[0] - adhesion, other[0] - adhesion), extrapolation_of(by, now[1], other[1]));
    let start = now + steps;
    own_work.x += dot(start[0] - adhesion, constraint.bias) + dot(start[1], resistance.bias);
    var yielding = vec3f();
    if resists {
        yielding = yielding_velocity(resistance.compliance, constraint.normal, start[0]);
        own_work.y += dot(start[0] - adhesion, yielding);
    }
    let resting = Pair(resting_copy(tile, ends.x), resting_copy(tile, ends.y));
    let delassus = delassus_of(constraint, resting);
    let settings = sweep_settings();
    var next = other;
    for (var k = colours.x; k <= colours.y; k++) {
        if ends.z == select(k, colours.x + colours.y - k, is_backward) {
            var pair = Pair(load_copy(ends.x, resting.a), load_copy(ends.y, resting.b));
            if solves {
                var whole = delassus;
                if resists {
                    let own = resistance.compliance;
                    whole = Delassus(whole.normal + own.x, whole.tangent + own.y, whole.trace + own.x + 2.0 * own.y, whole.coupling);
                }
                let solved = local_solve(constraint, whole, start[0], (contact_velocity_of(constraint, pair) + yielding) * settings.omega);
                next[0] = solved * settings.lambda + start[0] * (1.0 - settings.lambda);
            }
            // The bodies get the change of the impulse as it is stored, so that its rounding cannot part the two.
            let change = (next[0] - now[0]) - steps[0];
            var has_changed = any(change != vec3f());
            if applies {
                apply_impulse(constraint, &pair, change);
                add_norms(change, delassus.normal);
            }
            if resists {
                if solves {
                    let solved = solve_rolling(constraint, resistance, pair, start[1], max(dot(next[0], constraint.normal), 0.0));
                    next[1] = solved * settings.lambda + start[1] * (1.0 - settings.lambda);
                }
                let turn = (next[1] - now[1]) - steps[1];
                has_changed |= any(turn != vec3f());
                apply_angular(constraint, &pair, turn * resistance.factors.x, turn * resistance.factors.y);
                add_norms(turn * f32(applies), rolling_delassus(constraint, pair, resistance.factors));
            }
            if applies && has_changed {
                store_copy(ends.x, pair.a);
                store_copy(ends.y, pair.b);
            }
        }
        workgroupBarrier();
    }
    if any(next[0] != other[0]) {
        set_impulse(index, 1u - by.parity, next[0]);
    }
    if resists && any(next[1] != other[1]) {
        resistances[index].impulses[1u - by.parity] = next[1];
    }
}

fn last_colour(tile: Tile, batch: u32) -> u32 {
    return extractBits(tile.last_colours, 8u * batch, 8u);
}

// Sweeps the tile that starts at contact `first`, or if `args.mode` is `WARM_START`, applies its first impulses.
// Jacobi's method visits the contacts twice: to solve for all impulses, and then to apply them.
fn sweep_tile(tile: Tile, first: u32, thread: u32, by: Extrapolation) {
    for (var k = thread; k < tile.copies; k += GROUP) {
        let body = with_velocity(resting_copy(tile, k), starting_velocity(by, copies[tile.first_copy + k].body));
        own_work.y += twice_kinetic(body);
        store_copy(k, body);
    }
    workgroupBarrier();
    let settings = sweep_settings();
    let is_sweep = args.mode != WARM_START;
    let is_backward = settings.is_symmetric != 0u && by.parity == 0u;
    let visits = select(1u, 2u, is_sweep && settings.is_jacobi != 0u);
    let batches = (tile.end - first + GROUP - 1u) / GROUP;
    for (var visit = 0u; visit < visits; visit++) {
        for (var k = 0u; k < batches; k++) {
            let batch = select(k, batches - 1u - k, is_backward);
            let colours = vec2u(select(last_colour(tile, batch - 1u), 0u, batch == 0u), last_colour(tile, batch));
            let index = first + batch * GROUP + thread;
            visit_batch(tile, index, by, colours, is_backward, is_sweep && visit == 0u, visit + 1u == visits);
        }
    }
    for (var k = thread; k < tile.copies; k += GROUP) {
        let own = shares[tile.first_copy + k];
        let slot = copies[tile.first_copy + k].body;
        let body = load_copy(k, resting_copy(tile, k));
        let velocity = padded(velocity_of(body));
        own_norms.z += twice_kinetic(body) * body.linear.w / f32(own.sharers);
        if own.sharers == 1u && slot < scene.slots {
            velocities[slot][1u - by.parity] = velocity;
        } else {
            copy_velocities[own.place] = velocity;
        }
    }
}

// Combines all threads' norms and work, as `reduce_group` does, and stores them as those of this `section`.
fn store_norms(section: u32, thread: u32) {
    for (var stride = GROUP / 4u; stride > 0u; stride /= 4u) {
        if thread < 4u * stride {
            tile_velocities[thread] = mat3x2f(own_norms.xy, own_norms.zw, own_work);
        }
        workgroupBarrier();
        for (var k = 1u; k < 4u && thread < stride; k++) {
            let other = tile_velocities[thread + k * stride];
            own_norms = combine(own_norms, vec4f(other[0], other[1]));
            own_work += other[2];
        }
    }
    if thread == 0u {
        section_norms[section] = mat2x4f(own_norms, vec4f(own_work, 0.0, 0.0));
    }
}

// The workgroups stride over the sections, so any number of them gives the same result.
@compute @workgroup_size(GROUP)
fn sweep_tiles(@builtin(local_invocation_index) thread: u32, @builtin(workgroup_id) group: vec3u) {
    if thread == 0u {
        let own = Sweep(status.progress.next, due_count(status.counts.contacts));
        group_sweep = own;
        // The stopping test changes the progress while `merge_copies` runs, so that kernel reads these instead.
        if group.x == 0u {
            status.has_swept = u32(own.contacts > 0u);
            status.swept = own.by;
        }
    }
    let sweep = workgroupUniformLoad(&group_sweep);
    for (var start = group.x * SECTION_CONTACTS; start < sweep.contacts; start += args.threads * TILE_BATCHES) {
        own_norms = vec4f();
        own_work = vec2f();
        for (var first = start; first < min(start + SECTION_CONTACTS, sweep.contacts);) {
            if thread == 0u {
                group_tile = tiles[first / GROUP];
            }
            let tile = workgroupUniformLoad(&group_tile);
            sweep_tile(tile, first, thread, sweep.by);
            first = max(tile.end, first + 1u);
        }
        store_norms(start / SECTION_CONTACTS, thread);
    }
}

// The mean velocity of the copies from `first` up to `end`.
fn mean_of_copies(first: u32, end: u32) -> mat2x3f {
    var sum = mat2x4f();
    for (var k = first; k < end; k++) {
        sum += copy_velocities[k];
    }
    return unpadded(sum) * (1.0 / f32(end - first));
}

// Sums the norms of all tiles. After the warm start it stores their size, and after a sweep it runs the stopping test.
fn finish_sweep(thread: u32) {
    var own = mat2x4f();
    let sections = (status.counts.contacts + SECTION_CONTACTS - 1u) / SECTION_CONTACTS * status.has_swept;
    for (var k = thread; k < sections; k += GROUP) {
        own = mat2x4f(combine(own[0], section_norms[k][0]), own[1] + section_norms[k][1]);
    }
    let norms = reduce_group(thread, own[0]);
    let work = reduce_group(thread, own[1]);
    if thread != 0u || status.has_swept == 0u {
        return;
    } else if args.mode == WARM_START {
        status.progress.warm_start_norm = norms.y;
        status.progress.next.parity = 1u;
    } else {
        test_convergence(norms, work);
    }
}

// Ends a sweep. The first workgroup runs the stopping test, the second updates the machines, and the others give each
// split body the mean velocity of its copies, which conserves momentum.
@compute @workgroup_size(GROUP)
fn merge_copies(@builtin(local_invocation_index) thread: u32, @builtin(workgroup_id) group: vec3u) {
    if group.x == 0u {
        finish_sweep(thread);
    } else if group.x == 1u {
        merge_carriers(thread);
    } else {
        let count = status.counts.splits * status.has_swept;
        for (var k = (group.x - 2u) * GROUP + thread; k < count; k += args.threads - 2u * GROUP) {
            let split = splits[k];
            velocities[split.body][1u - status.swept.parity] = padded(mean_of_copies(split.first, split.end));
        }
    }
}
