// Gauss-Seidel sweeps by colour, with NNCG acceleration, mass splitting and the stopping test. The sweep module of
// `cairnsim-solve` does the same on the CPU.
//
// No two contacts of a colour share a dynamic body, so one dispatch updates a whole colour. The stopping test runs on
// the device: once it has set `progress.done`, the dispatches that are still queued for the solve do nothing.
//
// The *norms* of a sweep are four numbers, in which `d` is the change of an impulse and `W` the Delassus operator: the
// energy `Σ dᵀ W d` in `x`, `Σ |W d|²` in `y`, the bodies' velocity norm in `z`, and the largest `|W d|²` in `w`.

// What stays constant during a solve. `sweep/data.rs` describes the fields.
struct SweepSettings {
    friction_model: u32,
    is_nncg: u32,
    is_jacobi: u32,
    is_symmetric: u32,
    bodies: u32,
    split_bodies: u32,
    colours: u32,
    max_sweeps: u32,
    spare_sweeps: u32,
    has_articulations: u32,
    omega: f32,
    lambda: f32,
    tolerance: f32,
    secondary_tolerance: f32,
    velocity_floor: f32,
    negligible_square: f32,
}

// The state of the stopping test and of NNCG. `sweep/data.rs` describes the fields.
struct Progress {
    sweeps: u32,
    done: u32,
    residual: f32,
    beta: f32,
    warm_start_norm: f32,
    velocity_norm: f32,
    last_energy: f32,
    least_energy: f32,
    earlier_least_energy: f32,
    damping: f32,
    stalled_sweeps: u32,
    sweeps_since_restart: u32,
    rise_per_sweep: f32,
    noise_floor: f32,
    scale: f32,
}

var<uniform> settings: SweepSettings;
var<storage, read_write> progress: Progress;
// `solver_bodies` as they were before the last sweep's extrapolation, from which NNCG gets the bodies' last change.
var<storage, read_write> previous_solver_bodies: array<SolverBody>;
// The index of each colour's first contact, followed by the number of contacts.
var<storage, read_write> colour_starts: array<u32>;
// The indices of the bodies whose mass is split. Their sub-bodies follow the real bodies in `solver_bodies`.
var<storage, read_write> split_bodies: array<u32>;

var<workgroup> is_group_done: u32;
var<workgroup> is_group_correcting: bool;

// Does to contact `k` what a pass of this `kind` does, and returns its term of the norms.
fn visit(k: u32, kind: u32, beta: f32) -> vec4f {
    if UPDATES_IMPULSES {
        return update_contact(k, beta);
    }
    return select(vec4f(), apply_increment(k), kind == WARM_START);
}

// Visits `count` colours from `first` on, one after another, within a single workgroup. Returns this thread's norms.
fn visit_colours(thread: u32, first: u32, count: u32, kind: u32) -> vec4f {
    let beta = progress.beta;
    let is_done = progress.done != 0u;
    var norms = vec4f();
    for (var iteration = 0u; iteration < count; iteration++) {
        let colour = first + select(iteration, count - 1u - iteration, kind == BACKWARD);
        let end = select(colour_starts[colour + 1u], 0u, is_done);
        for (var k = colour_starts[colour] + thread; k < end; k += GROUP) {
            norms = combine(norms, visit(k, kind, beta));
        }
        storageBarrier();
    }
    return norms;
}

// NNCG's extrapolation of one body: adds `beta` times its change in the last sweep. Velocities are linear in the
// impulses, so this equals applying the extrapolated impulses, but needs no pass over the contacts.
fn accelerate_body(body: u32) {
    let now = solver_bodies[body];
    if progress.beta != 0.0 {
        let before = previous_solver_bodies[body];
        let linear = now.linear + (now.linear - before.linear) * progress.beta;
        solver_bodies[body] = SolverBody(linear, now.angular + (now.angular - before.angular) * progress.beta);
    }
    previous_solver_bodies[body] = now;
}

// Gives each sub-body of a split body that body's velocity, and an equal part of its mass and inertia.
fn split_mass(split: u32) {
    let whole = solver_bodies[split_bodies[split]];
    let lighter = vec4f(1.0, 1.0, 1.0, f32(SUB_BODIES));
    for (var k = 0u; k < SUB_BODIES; k++) {
        solver_bodies[settings.bodies + split * SUB_BODIES + k] =
            SolverBody(whole.linear * lighter, whole.angular * lighter);
    }
}

// Sets a split body's velocity to the mean of those of its sub-bodies, which conserves momentum.
fn merge_mass(split: u32) {
    var whole = solver_bodies[split_bodies[split]];
    var gain = SolverBody();
    for (var k = 0u; k < SUB_BODIES; k++) {
        let sub_body = solver_bodies[settings.bodies + split * SUB_BODIES + k];
        gain.linear += sub_body.linear - whole.linear;
        gain.angular += sub_body.angular - whole.angular;
    }
    let weight = vec4f(vec3f(1.0 / f32(SUB_BODIES)), 0.0);
    solver_bodies[split_bodies[split]] =
        SolverBody(whole.linear + gain.linear * weight, whole.angular + gain.angular * weight);
}

// The velocity norm `Σ Δvᵀ M Δv / m` in `z`, over every `stride`th body from `first` on. `Δv` is a body's change of
// velocity and spin, `M` its mass matrix and `m` its mass. The residual is relative to this norm.
fn velocity_norm_of(first: u32, stride: u32) -> vec4f {
    var sum = 0.0;
    for (var body = first; body < settings.bodies; body += stride) {
        let own = solver_bodies[body];
        if own.angular.w > 0.0 {
            let spin = dot(own.angular.xyz, own.angular.xyz) * own.linear.w / own.angular.w;
            sum += dot(own.linear.xyz, own.linear.xyz) + spin;
        }
    }
    return vec4f(0.0, 0.0, sum, 0.0);
}

// Whether the velocity norm is measured after this many sweeps. It settles quickly, so it is measured only after sweeps
// 1, 2, 4, 8, ..., and never in a solve that stops at an absolute velocity.
fn is_norm_due(sweeps: u32) -> bool {
    return countOneBits(sweeps) == 1u && settings.negligible_square == 0.0;
}

// NNCG's factor for the next sweep: the ratio of this sweep's `energy` to the last one's, limited by the damping. If
// the energy has risen or stalled, NNCG restarts: the factor is zero, and the damping falls if the run since the last
// restart made progress, and else rises.
fn next_beta(energy: f32) -> f32 {
    let ratio = energy / max(progress.last_energy, TINY);
    progress.last_energy = energy;
    let allowed_rise = NNCG_RESTART_RISE + progress.rise_per_sweep * f32(progress.sweeps_since_restart);
    if energy < allowed_rise * progress.least_energy && progress.stalled_sweeps < NNCG_RESTART_STALL {
        progress.sweeps_since_restart++;
        progress.stalled_sweeps = select(progress.stalled_sweeps + 1u, 0u, energy < progress.least_energy);
        progress.least_energy = min(progress.least_energy, energy);
        return min(ratio, 1.0 - progress.damping);
    }
    let has_progressed = progress.least_energy < NNCG_PROGRESS * progress.earlier_least_energy;
    let factor = select(NNCG_DAMPING_FACTOR, 1.0 / NNCG_DAMPING_FACTOR, has_progressed);
    progress.damping = clamp(factor * progress.damping, NNCG_MIN_DAMPING, 1.0);
    progress.earlier_least_energy = min(progress.earlier_least_energy, progress.least_energy);
    progress.least_energy = energy;
    progress.stalled_sweeps = 0u;
    progress.sweeps_since_restart = 0u;
    return 0.0;
}

// Counts a finished sweep with these norms, and sets the residual, whether the solve is done, and NNCG's next factor.
fn test_convergence(norms: vec4f) {
    let sweeps = progress.sweeps + 1u;
    if is_norm_due(sweeps) {
        progress.velocity_norm = norms.z;
    }
    let residual = sqrt(0.5 * norms.y / (progress.velocity_norm + settings.velocity_floor))
        / (settings.omega * settings.lambda);
    let is_accurate = residual <= settings.secondary_tolerance
        || norms.y <= progress.noise_floor * progress.noise_floor * progress.warm_start_norm
        || sweeps >= settings.spare_sweeps;
    progress.sweeps = sweeps;
    progress.residual = residual;
    progress.done = u32((residual <= settings.tolerance && is_accurate)
        || norms.w < settings.negligible_square
        || sweeps >= settings.max_sweeps
        || !is_below(norms.x, HUGE));
    if settings.is_nncg != 0u {
        progress.beta = next_beta(norms.x);
    }
}

@compute @workgroup_size(GROUP)
fn accelerate(@builtin(global_invocation_id) id: vec3u) {
    if item_index(id) < args.count && progress.done == 0u {
        accelerate_body(item_index(id));
    }
}

@compute @workgroup_size(GROUP)
fn split_masses(@builtin(global_invocation_id) id: vec3u) {
    if item_index(id) < args.count && progress.done == 0u {
        split_mass(item_index(id));
    }
}

@compute @workgroup_size(GROUP)
fn merge_masses(@builtin(global_invocation_id) id: vec3u) {
    if item_index(id) < args.count && progress.done == 0u {
        merge_mass(item_index(id));
    }
}

// One pass of the kind `args.mode` over the `args.count` contacts of the colour that starts at contact `args.operand`.
@compute @workgroup_size(GROUP)
fn sweep_colour(@builtin(global_invocation_id) id: vec3u) {
    let beta = progress.beta;
    let count = select(args.count, 0u, progress.done != 0u);
    var norms = vec4f();
    for (var k = id.x; k < count; k += args.threads) {
        norms = combine(norms, visit(args.operand + k, args.mode, beta));
    }
    add_partial(id.x % GROUP, id.x / GROUP, norms);
}

// The same pass over `args.count` colours from colour `args.operand` on, in one workgroup. The last colours have too
// few contacts to be worth a dispatch each.
@compute @workgroup_size(GROUP)
fn sweep_tail(@builtin(local_invocation_index) thread: u32) {
    add_partial(thread, 0u, visit_colours(thread, args.operand, args.count, args.mode));
}

@compute @workgroup_size(GROUP)
fn sum_velocity_norm(@builtin(global_invocation_id) id: vec3u) {
    add_partial(id.x % GROUP, id.x / GROUP, velocity_norm_of(id.x, args.threads));
}

// Reduces the norms that a pass of the kind `args.mode` left in `partials`. After the warm start it stores their size,
// and after a sweep it runs the stopping test.
@compute @workgroup_size(GROUP)
fn finish_sweep(@builtin(local_invocation_index) thread: u32) {
    let norms = reduce_partials(thread);
    if thread == 0u && args.mode == WARM_START {
        progress.warm_start_norm = norms.y;
    } else if thread == 0u && progress.done == 0u {
        test_convergence(norms);
    }
}

// Makes up to `args.count` whole sweeps, with their stopping tests, in a single workgroup. `args.operand` sweeps came
// before. It serves small problems that have no split bodies and do not use Jacobi's method. With articulations it
// leaves the norms in `partials`, because the test must wait for the joints' rows.
@compute @workgroup_size(GROUP)
fn sweep_small(@builtin(local_invocation_index) thread: u32) {
    for (var iteration = 0u; iteration < args.count; iteration++) {
        if thread == 0u {
            is_group_done = progress.done;
            is_group_correcting = is_correction_due();
        }
        if workgroupUniformLoad(&is_group_done) != 0u {
            break;
        }
        if workgroupUniformLoad(&is_group_correcting) {
            correct_in_group(thread);
        }
        let sweeps = progress.sweeps;
        for (var body = thread; body < settings.bodies * settings.is_nncg; body += GROUP) {
            accelerate_body(body);
        }
        storageBarrier();
        let order = select(FORWARD, BACKWARD, (args.operand + iteration) % 2u * settings.is_symmetric != 0u);
        var norms = visit_colours(thread, 0u, settings.colours, order);
        if is_norm_due(sweeps + 1u) && settings.has_articulations == 0u {
            norms = combine(norms, velocity_norm_of(thread, GROUP));
        }
        norms = reduce_group(thread, norms);
        if thread == 0u && settings.has_articulations == 0u {
            test_convergence(norms);
        } else if thread == 0u {
            partials[0] = norms;
        }
        storageBarrier();
    }
}
