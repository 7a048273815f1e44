// Sweeps, their momentum and the stopping test: the twin of `iterate.rs` in `cairnsim-solve`. No two contacts
// of a colour share a free body. Once a solve is done, the dispatches that were queued for it do nothing.

// The kinds of pass.
const GUESS = 0u;
const FORWARD = 1u;
const BACKWARD = 2u;
const CATCH_UP = 3u;

const COPIES = 16u;

struct Rules {
    law: u32,
    accelerated: u32,
    deferred: u32,
    symmetric: u32,
    bodies: u32,
    hubs: u32,
    colours: u32,
    max_sweeps: u32,
    spare_sweeps: u32,
    // Whether mechanisms take a turn between a sweep and its test.
    pauses: u32,
    omega: f32,
    lambda: f32,
    tolerance: f32,
    aim: f32,
    floor: f32,
    negligible: f32,
}

struct Progress {
    sweeps: u32,
    done: u32,
    residual: f32,
    beta: f32,
    guess: f32,
    scale: f32,
    last: f32,
    least: f32,
    record: f32,
    damping: f32,
    age: u32,
    run: u32,
    patience: f32,
    rounding: f32,
}

var<uniform> rules: Rules;
var<storage, read_write> progress: Progress;
// The records as the sweep before the last left them.
var<storage, read_write> earlier_records: array<Record>;
var<storage, read_write> colour_starts: array<u32>;
// The copies of each come after all the bodies.
var<storage, read_write> hubs: array<u32>;

var<workgroup> is_over: u32;

fn visit(k: u32, kind: u32, beta: f32) -> vec4f {
    if RELAXES {
        return relax(k, beta);
    }
    return select(vec4f(), apply_step(k), kind == GUESS);
}

// One group takes colour after colour.
fn visit_colours(lane: u32, first: u32, count: u32, kind: u32) -> vec4f {
    let beta = progress.beta;
    let is_done = progress.done != 0u;
    var size = vec4f();
    for (var turn = 0u; turn < count; turn++) {
        let colour = first + select(turn, count - 1u - turn, kind == BACKWARD);
        let end = select(colour_starts[colour + 1u], 0u, is_done);
        for (var k = colour_starts[colour] + lane; k < end; k += GROUP) {
            size = fold(size, visit(k, kind, beta));
        }
        storageBarrier();
    }
    return size;
}

// Velocities are linear in impulses, so bodies take their share of the momentum with no pass over contacts.
fn accelerate_body(body: u32) {
    let now = records[body];
    if progress.beta != 0.0 {
        let before = earlier_records[body];
        let linear = now.linear + (now.linear - before.linear) * progress.beta;
        records[body] = Record(linear, now.angular + (now.angular - before.angular) * progress.beta);
    }
    earlier_records[body] = now;
}

fn split_hub(hub: u32) {
    let whole = records[hubs[hub]];
    let lighter = vec4f(1.0, 1.0, 1.0, f32(COPIES));
    for (var k = 0u; k < COPIES; k++) {
        records[rules.bodies + hub * COPIES + k] = Record(whole.linear * lighter, whole.angular * lighter);
    }
}

fn merge_hub(hub: u32) {
    var whole = records[hubs[hub]];
    var gain = Record();
    for (var k = 0u; k < COPIES; k++) {
        let part = records[rules.bodies + hub * COPIES + k];
        gain.linear += part.linear - whole.linear;
        gain.angular += part.angular - whole.angular;
    }
    let share = vec4f(vec3f(1.0 / f32(COPIES)), 0.0);
    records[hubs[hub]] = Record(whole.linear + gain.linear * share, whole.angular + gain.angular * share);
}

// `Σ Δvᵀ M Δv / m` over every `stride`th body.
fn weigh_bodies(first: u32, stride: u32) -> vec4f {
    var sum = 0.0;
    for (var body = first; body < rules.bodies; body += stride) {
        let own = records[body];
        if own.angular.w > 0.0 {
            let spin = dot(own.angular.xyz, own.angular.xyz) * own.linear.w / own.angular.w;
            sum += dot(own.linear.xyz, own.linear.xyz) + spin;
        }
    }
    return vec4f(0.0, 0.0, sum, 0.0);
}

// The scale settles quickly, so it is measured ever more rarely.
fn is_weighed(sweeps: u32) -> bool {
    return countOneBits(sweeps) == 1u && rules.negligible == 0.0;
}

fn next_beta(energy: f32) -> f32 {
    let ratio = energy / max(progress.last, TINY);
    progress.last = energy;
    if energy < (1.2 + progress.patience * f32(progress.run)) * progress.least && progress.age < 50u {
        progress.run++;
        progress.age = select(progress.age + 1u, 0u, energy < progress.least);
        progress.least = min(progress.least, energy);
        return min(ratio, 1.0 - progress.damping);
    }
    let factor = select(2.0, 0.5, progress.least < 0.5 * progress.record);
    progress.damping = clamp(factor * progress.damping, 0.01, 1.0);
    progress.record = min(progress.record, progress.least);
    progress.least = energy;
    progress.age = 0u;
    progress.run = 0u;
    return 0.0;
}

fn conclude(size: vec4f) {
    let sweeps = progress.sweeps + 1u;
    if is_weighed(sweeps) {
        progress.scale = size.z;
    }
    let residual = sqrt(0.5 * size.y / (progress.scale + rules.floor)) / (rules.omega * rules.lambda);
    let is_polished = residual <= rules.aim
        || size.y <= progress.rounding * progress.rounding * progress.guess
        || sweeps >= rules.spare_sweeps;
    progress.sweeps = sweeps;
    progress.residual = residual;
    progress.done = u32((residual <= rules.tolerance && is_polished)
        || size.w < rules.negligible
        || sweeps >= rules.max_sweeps
        || !is_below(size.x, HUGE));
    if rules.accelerated != 0u {
        progress.beta = next_beta(size.x);
    }
}

@compute @workgroup_size(GROUP)
fn accelerate(@builtin(global_invocation_id) id: vec3u) {
    if item(id) < args.count && progress.done == 0u {
        accelerate_body(item(id));
    }
}

@compute @workgroup_size(GROUP)
fn split_hubs(@builtin(global_invocation_id) id: vec3u) {
    if item(id) < args.count && progress.done == 0u {
        split_hub(item(id));
    }
}

@compute @workgroup_size(GROUP)
fn merge_hubs(@builtin(global_invocation_id) id: vec3u) {
    if item(id) < args.count && progress.done == 0u {
        merge_hub(item(id));
    }
}

@compute @workgroup_size(GROUP)
fn sweep_colour(@builtin(global_invocation_id) id: vec3u) {
    let beta = progress.beta;
    let count = select(args.count, 0u, progress.done != 0u);
    var size = vec4f();
    for (var k = id.x; k < count; k += args.threads) {
        size = fold(size, visit(args.first + k, args.mode, beta));
    }
    add_partial(id.x % GROUP, id.x / GROUP, size);
}

// For the last colours, which have too few contacts to be worth a dispatch each.
@compute @workgroup_size(GROUP)
fn sweep_tail(@builtin(local_invocation_index) lane: u32) {
    add_partial(lane, 0u, visit_colours(lane, args.first, args.count, args.mode));
}

@compute @workgroup_size(GROUP)
fn weigh(@builtin(global_invocation_id) id: vec3u) {
    add_partial(id.x % GROUP, id.x / GROUP, weigh_bodies(id.x, args.threads));
}

@compute @workgroup_size(GROUP)
fn judge(@builtin(local_invocation_index) lane: u32) {
    let size = take_partials(lane);
    if lane == 0u && args.mode == GUESS {
        progress.guess = size.y;
    } else if lane == 0u && progress.done == 0u {
        conclude(size);
    }
}

// Up to `args.count` whole sweeps of a problem that fits one group, has no hubs, and defers nothing.
@compute @workgroup_size(GROUP)
fn sweep_small(@builtin(local_invocation_index) lane: u32) {
    for (var turn = 0u; turn < args.count; turn++) {
        if lane == 0u {
            is_over = progress.done;
        }
        if workgroupUniformLoad(&is_over) != 0u {
            break;
        }
        let sweeps = progress.sweeps;
        for (var body = lane; body < rules.bodies * rules.accelerated; body += GROUP) {
            accelerate_body(body);
        }
        storageBarrier();
        let order = select(FORWARD, BACKWARD, (args.first + turn) % 2u * rules.symmetric != 0u);
        var size = visit_colours(lane, 0u, rules.colours, order);
        if is_weighed(sweeps + 1u) && rules.pauses == 0u {
            size = fold(size, weigh_bodies(lane, GROUP));
        }
        size = fold_group(lane, size);
        if lane == 0u && rules.pauses == 0u {
            conclude(size);
        } else if lane == 0u {
            partials[0] = size;
        }
        storageBarrier();
    }
}
