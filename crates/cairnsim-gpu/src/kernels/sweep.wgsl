// One Gauss-Seidel sweep of all tiles, in two dispatches: `sweep_tiles`, and then `merge_copies`, which also runs the
// stopping test.
//
// A workgroup keeps the copies of its tile in its own memory, so a sweep reads each contact once and each copy once.
// The few tiles that have more than `TILE_COPIES` keep the rest in `copy_velocities`.

// The velocity of each copy after the sweep of its tile.
var<storage, read_write> copy_velocities: array<mat3x2f>;
// The norms of each tile's last sweep, and its terms for the coarse correction.
var<storage, read_write> tile_norms: array<mat2x4f>;

var<workgroup> tile_bodies: array<SolverBody, TILE_COPIES>;
var<workgroup> group_tile: Tile;
// The batches that its contacts fill.
var<workgroup> group_batches: u32;
var<workgroup> is_group_correcting: u32;

// This thread's terms of the norms, and those for the coarse correction.
var<private> own_norms: vec4f;
var<private> own_work: vec4f;

// What a sweep adds to a value before it starts, given that value `now` and as it was one sweep earlier. NNCG adds a
// multiple of the last change, and the coarse correction scales the sum.
fn extrapolation_of(by: Extrapolation, now: vec3f, older: vec3f) -> vec3f {
    return (now - older * by.older_scale) * (by.beta * by.scale) + now * (by.scale - 1.0);
}

// The velocity with which a solver body starts a sweep. Velocities are linear in the impulses, so extrapolating them
// equals applying the extrapolated impulses.
fn starting_velocity(by: Extrapolation, body: u32) -> mat2x3f {
    let now = unpacked(velocities[body][by.parity]);
    let older = unpacked(velocities[body][1u - by.parity]);
    return now + mat2x3f(extrapolation_of(by, now[0], older[0]), extrapolation_of(by, now[1], older[1]));
}

fn solver_body(own: Copy, velocity: mat2x3f) -> SolverBody {
    return SolverBody(vec4f(velocity[0], own.inverse_mass), vec4f(velocity[1], own.inverse_inertia));
}

fn load_copy(tile: Tile, number: u32) -> SolverBody {
    if number < TILE_COPIES {
        return tile_bodies[number];
    } else if number == NO_COPY {
        return SolverBody();
    }
    return solver_body(copies[tile.first_copy + number], unpacked(copy_velocities[shares[tile.first_copy + number].place]));
}

fn store_copy(tile: Tile, number: u32, body: SolverBody) {
    if number < TILE_COPIES {
        tile_bodies[number] = body;
    } else if number != NO_COPY {
        copy_velocities[shares[tile.first_copy + number].place] = packed(mat2x3f(body.linear.xyz, body.angular.xyz));
    }
}

// Waits until all threads can see each other's changes to the copies.
fn share_copies(tile: Tile) {
    if tile.copies > TILE_COPIES {
        storageBarrier();
    }
    workgroupBarrier();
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
fn visit_batch(tile: Tile, index: u32, colours: vec2u, is_backward: bool, solves: bool, applies: bool) {
    let by = status.progress.next;
    let resists = RESISTS && !has_moved();
    var constraint = Constraint();
    var resistance = Resistance();
    var ends = vec3u(NO_COPY, NO_COPY, NONE);
    // The contact's impulse and that against rolling: as they are now, and as they were or will be.
    var now = mat2x3f();
    var other = mat2x3f();
    if index < status.counts.contacts {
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
    var delassus = Delassus();
    if GENERAL {
        delassus = delassus_of(constraint, Pair(load_copy(tile, ends.x), load_copy(tile, ends.y)));
        share_copies(tile);
    }
    let settings = sweep_settings();
    var next = other;
    for (var k = colours.x; k <= colours.y; k++) {
        if ends.z == select(k, colours.x + colours.y - k, is_backward) {
            var pair = Pair(load_copy(tile, ends.x), load_copy(tile, ends.y));
            if !GENERAL {
                delassus = delassus_of(constraint, pair);
            }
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
            }
            add_norms(change, delassus.normal);
            if resists {
                if solves {
                    let solved = solve_rolling(constraint, resistance, pair, start[1], max(dot(next[0], constraint.normal), 0.0));
                    next[1] = solved * settings.lambda + start[1] * (1.0 - settings.lambda);
                }
                let turn = (next[1] - now[1]) - steps[1];
                has_changed |= any(turn != vec3f());
                apply_angular(constraint, &pair, turn * resistance.factors.x, turn * resistance.factors.y);
                add_norms(turn, rolling_delassus(constraint, pair, resistance.factors));
            }
            if applies && has_changed {
                store_copy(tile, ends.x, pair.a);
                store_copy(tile, ends.y, pair.b);
            }
        }
        share_copies(tile);
    }
    if any(next[0] != other[0]) {
        set_impulse(index, 1u - by.parity, next[0]);
    }
    if resists && any(next[1] != other[1]) {
        resistances[index].impulses[1u - by.parity] = next[1];
    }
}

fn last_colour(tile: Tile, batch: u32) -> u32 {
    return extractBits(select(tile.last_colours.x, tile.last_colours.y, batch >= 4u), 8u * (batch % 4u), 8u);
}

// Sweeps one tile, or if `args.mode` is `WARM_START`, applies its first impulses. Jacobi's method visits the contacts
// twice: to solve for all impulses, and then to apply them.
fn sweep_tile(number: u32, thread: u32) {
    if thread == 0u {
        group_tile = tiles[number];
        group_batches = min((status.counts.contacts - number * TILE_CONTACTS + GROUP - 1u) / GROUP, TILE_BATCHES);
    }
    let batches = workgroupUniformLoad(&group_batches);
    let tile = workgroupUniformLoad(&group_tile);
    let by = status.progress.next;
    own_work = vec4f();
    for (var k = thread; k < tile.copies; k += GROUP) {
        let own = copies[tile.first_copy + k];
        let body = solver_body(own, starting_velocity(by, own.body));
        own_work.y += twice_kinetic(body);
        store_copy(tile, k, body);
    }
    share_copies(tile);
    let settings = sweep_settings();
    let is_sweep = args.mode != WARM_START;
    let is_backward = settings.is_symmetric != 0u && by.parity == 0u;
    let visits = select(1u, 2u, is_sweep && settings.is_jacobi != 0u);
    for (var visit = 0u; visit < visits; visit++) {
        own_norms = vec4f();
        for (var k = 0u; k < batches; k++) {
            let batch = select(k, batches - 1u - k, is_backward);
            let colours = vec2u(select(last_colour(tile, batch - 1u), 0u, batch == 0u), last_colour(tile, batch));
            let index = number * TILE_CONTACTS + batch * GROUP + thread;
            visit_batch(tile, index, colours, is_backward, is_sweep && visit == 0u, visit + 1u == visits);
        }
    }
    for (var k = thread; k < tile.copies; k += GROUP) {
        let own = shares[tile.first_copy + k];
        let slot = copies[tile.first_copy + k].body;
        let body = load_copy(tile, k);
        let velocity = packed(mat2x3f(body.linear.xyz, body.angular.xyz));
        own_norms.z += twice_kinetic(body) * body.linear.w / f32(own.sharers);
        if own.sharers == 1u && slot < scene.slots {
            velocities[slot][1u - by.parity] = velocity;
        } else {
            copy_velocities[own.place] = velocity;
        }
    }
    let norms = reduce_group(thread, own_norms);
    var work = vec4f();
    if workgroupUniformLoad(&is_group_correcting) != 0u {
        work = reduce_group(thread, own_work);
    }
    if thread == 0u {
        tile_norms[number] = mat2x4f(norms, work);
    }
}

// The workgroups stride over the tiles, so any number of them gives the same result.
@compute @workgroup_size(GROUP)
fn sweep_tiles(@builtin(local_invocation_index) thread: u32, @builtin(workgroup_id) group: vec3u) {
    if thread == 0u {
        is_group_correcting = u32(may_correct());
    }
    let end = uniform_tile_count(thread);
    // The stopping test changes the progress while `merge_copies` runs, so that kernel reads these instead.
    if thread == 0u && group.x == 0u {
        status.has_swept = u32(end > 0u);
        status.swept = status.progress.next;
    }
    for (var tile = group.x; tile < end; tile += args.threads / GROUP) {
        sweep_tile(tile, thread);
    }
}

// The mean velocity of the copies from `first` up to `end`.
fn mean_of_copies(first: u32, end: u32) -> mat2x3f {
    var sum = mat3x2f();
    for (var k = first; k < end; k++) {
        sum += copy_velocities[k];
    }
    return unpacked(sum) * (1.0 / f32(end - first));
}

// Sums the norms of all tiles. After the warm start it stores their size, and after a sweep it runs the stopping test.
fn finish_sweep(thread: u32) {
    var own = mat2x4f();
    for (var tile = thread; tile < tile_count() * status.has_swept; tile += GROUP) {
        own = mat2x4f(combine(own[0], tile_norms[tile][0]), own[1] + tile_norms[tile][1]);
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
            velocities[split.body][1u - status.swept.parity] = packed(mean_of_copies(split.first, split.end));
        }
    }
}
