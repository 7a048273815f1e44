// The coarse correction, which scales all impulses by one factor until they do no work. `coarse_correction` in
// `cairnsim-solve` does the same on the CPU, and gives the reason.

// Whether the correction is due after the last stopping test. The host queues it under the first three conditions.
fn is_correction_due() -> bool {
    let least_norm = COARSE_CORRECTION_LOAD_RATIO * COARSE_CORRECTION_LOAD_RATIO
        * (progress.velocity_norm + settings.velocity_floor);
    return settings.is_nncg > settings.has_articulations
        && is_norm_due(progress.sweeps)
        && progress.sweeps >= COARSE_CORRECTION_FIRST_SWEEP
        && progress.done == 0u
        && progress.warm_start_norm > least_norm;
}

// `λᵀ bias` in `x` and `Δvᵀ M Δv` in `y`, over every `stride`th contact and body from `first` on.
fn impulse_work_of(first: u32, stride: u32) -> vec4f {
    var work = vec4f();
    for (var k = first; k < colour_starts[settings.colours]; k += stride) {
        work.x += dot(impulses[k].xyz - normals[k].xyz * biases[k].w, biases[k].xyz);
        if HAS_ROLLING {
            work.x += dot(rolling_impulses[k].xyz, rolling_biases[k].xyz);
        }
    }
    for (var body = first; body < settings.bodies; body += stride) {
        let own = solver_bodies[body];
        if own.angular.w > 0.0 {
            work.y += dot(own.linear.xyz, own.linear.xyz) / own.linear.w
                + dot(own.angular.xyz, own.angular.xyz) / own.angular.w;
        }
    }
    return work;
}

// The factor at which that `work` vanishes, or one if that would lower the impulses by no more than rounding in `f32`.
fn scale_of(work: vec4f) -> f32 {
    let factor = -work.x / max(work.y, TINY);
    return select(1.0, factor, factor >= 0.0 && factor < 1.0 - COARSE_CORRECTION_ROUNDINGS * 0x1p-23);
}

// Applies `progress.scale` to every `stride`th contact and body from `first` on.
fn scale_from(first: u32, stride: u32) {
    if progress.scale == 1.0 {
        return;
    }
    let factor = vec4f(vec3f(progress.scale), 1.0);
    for (var k = first; k < colour_starts[settings.colours]; k += stride) {
        let adhesion = vec4f(normals[k].xyz * biases[k].w, 0.0);
        impulses[k] = (impulses[k] - adhesion) * factor + adhesion;
        increments[k] *= factor;
        if HAS_ROLLING {
            rolling_impulses[k] *= factor;
            rolling_increments[k] *= factor;
        }
    }
    for (var body = first; body < settings.bodies; body += stride) {
        let now = solver_bodies[body];
        let before = previous_solver_bodies[body];
        solver_bodies[body] = SolverBody(now.linear * factor, now.angular * factor);
        previous_solver_bodies[body] = SolverBody(before.linear * factor, before.angular * factor);
    }
}

// The whole correction, within a single workgroup.
fn correct_in_group(thread: u32) {
    let work = reduce_group(thread, impulse_work_of(thread, GROUP));
    if thread == 0u {
        progress.scale = scale_of(work);
    }
    storageBarrier();
    scale_from(thread, GROUP);
    storageBarrier();
}

@compute @workgroup_size(GROUP)
fn sum_impulse_work(@builtin(global_invocation_id) id: vec3u) {
    var work = vec4f();
    if is_correction_due() {
        work = impulse_work_of(id.x, args.threads);
    }
    add_partial(id.x % GROUP, id.x / GROUP, work);
}

@compute @workgroup_size(GROUP)
fn find_scale(@builtin(local_invocation_index) thread: u32) {
    let work = reduce_partials(thread);
    if thread == 0u {
        progress.scale = select(1.0, scale_of(work), is_correction_due());
    }
}

@compute @workgroup_size(GROUP)
fn scale_impulses(@builtin(global_invocation_id) id: vec3u) {
    scale_from(id.x, args.threads);
}
