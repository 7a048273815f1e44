// The progress of a solve: its stopping test, NNCG's factor and the coarse correction. The sweep module of
// `cairnsim-solve` does the same on the CPU, and gives the reasons.
//
// The *norms* of a sweep are four numbers, in which `d` is the change of an impulse and `W` the Delassus operator: the
// energy `Σ dᵀ W d` in `x`, `Σ |W d|²` in `y`, the bodies' velocity norm in `z`, and the largest `|W d|²` in `w`.

// What stays constant during a solve.
struct SweepSettings {
    is_relaxed: u32,
    is_nncg: u32,
    is_jacobi: u32,
    is_symmetric: u32,
    max_sweeps: u32,
    spare_sweeps: u32,
    omega: f32,
    lambda: f32,
    tolerance: f32,
    secondary_tolerance: f32,
    rise_per_sweep: f32,
    noise_floor: f32,
}

// How a sweep gets the values that it starts from, out of those after the last two.
struct Extrapolation {
    parity: u32,
    beta: f32,
    scale: f32,
    older_scale: f32,
}

struct Progress {
    next: Extrapolation,
    sweeps: u32,
    max_sweeps: u32,
    negligible_square: f32,
    warm_start_norm: f32,
    last_energy: f32,
    least_energy: f32,
    earlier_least_energy: f32,
    damping: f32,
    stalled_sweeps: u32,
    sweeps_since_restart: u32,
}

// What a solve has done.
struct Outcome {
    sweeps: u32,
    residual: f32,
    load_ratio: f32,
    counts: Counts,
}

// The entry of `scene.solves` for the solve that belongs to a phase: that for the motion, for restitution or for a
// projection.
fn solve_kind(phase: u32) -> u32 {
    return u32(phase >= BOUNCING) + u32(phase > BOUNCING);
}

fn sweep_settings() -> SweepSettings {
    return scene.solves[solve_kind(args.phase)];
}

// The entry of `status.outcomes` for that solve.
fn solve_number(phase: u32) -> u32 {
    return solve_kind(phase) + phase / PHASES;
}

// Starts the solve of this `phase`, from the impulses as they are. Returns false if it has no contacts.
fn begin_solve(phase: u32) -> bool {
    status.counts.splits = atomicLoad(&status.listed[SPLITS]);
    var progress = Progress();
    progress.next = Extrapolation(status.progress.next.parity, 0.0, 1.0, 1.0);
    progress.warm_start_norm = status.progress.warm_start_norm;
    progress.max_sweeps = select(scene.solves[solve_kind(phase)].max_sweeps, FROZEN_SWEEPS, freezes_others());
    if phase > BOUNCING {
        let negligible = NEGLIGIBLE_MOVE * scene.max_overlap * status.least_size;
        progress.negligible_square = negligible * negligible;
    }
    progress.last_energy = HUGE;
    progress.least_energy = HUGE;
    progress.earlier_least_energy = HUGE;
    progress.damping = NNCG_MIN_DAMPING;
    status.progress = progress;
    status.outcomes[solve_number(phase)] = Outcome(0u, 0.0, 0.0, status.counts);
    return status.counts.contacts > 0u;
}

// NNCG's factor for the next sweep: the ratio of this sweep's `energy` to the last one's, limited by the damping. If
// the energy has risen or stalled, NNCG restarts: the factor is zero, and the damping falls if the run since the last
// restart made progress or was long, and else rises.
fn next_beta(progress: ptr<function, Progress>, energy: f32) -> f32 {
    let ratio = energy / max((*progress).last_energy, TINY);
    (*progress).last_energy = energy;
    let allowed_rise = NNCG_RESTART_RISE + sweep_settings().rise_per_sweep * f32((*progress).sweeps_since_restart);
    if energy < allowed_rise * (*progress).least_energy && (*progress).stalled_sweeps < NNCG_RESTART_STALL {
        (*progress).sweeps_since_restart++;
        (*progress).stalled_sweeps = select((*progress).stalled_sweeps + 1u, 0u, energy < (*progress).least_energy);
        (*progress).least_energy = min((*progress).least_energy, energy);
        return min(ratio, 1.0 - (*progress).damping);
    }
    let has_progressed = (*progress).least_energy < NNCG_PROGRESS * (*progress).earlier_least_energy;
    let was_long = f32((*progress).sweeps_since_restart) * (*progress).damping > NNCG_STABLE_RUN;
    let factor = select(NNCG_DAMPING_FACTOR, 1.0 / NNCG_DAMPING_FACTOR, has_progressed || was_long);
    (*progress).damping = clamp(factor * (*progress).damping, NNCG_MIN_DAMPING, 1.0);
    (*progress).earlier_least_energy = min((*progress).earlier_least_energy, (*progress).least_energy);
    (*progress).least_energy = energy;
    (*progress).stalled_sweeps = 0u;
    (*progress).sweeps_since_restart = 0u;
    return 0.0;
}

// Whether the sweep that is being made, or tested, sums the work for the coarse correction.
fn may_correct() -> bool {
    let number = status.progress.sweeps + 1u;
    return args.phase <= BOUNCING && sweep_settings().is_nncg != 0u && countOneBits(number) == 1u
        && number >= COARSE_CORRECTION_FIRST_SWEEP;
}

// The coarse correction: the factor on all impulses at which they do no work, from `λᵀ bias` in `x`, and in `y`
// `Δvᵀ M Δv` with the work of yielding. It is one if that would lower the impulses by no more than rounding in `f32`.
fn scale_of(work: vec4f) -> f32 {
    let factor = -work.x / max(work.y, TINY);
    return select(1.0, factor, factor >= 0.0 && factor < 1.0 - COARSE_CORRECTION_ROUNDINGS * 0x1p-23);
}

// Counts a finished sweep with these norms and this `work`. Ends the solve if it is done, and else prepares the next.
fn test_convergence(norms: vec4f, work: vec4f) {
    let settings = sweep_settings();
    var progress = status.progress;
    let velocity_norm = norms.z + VELOCITY_FLOOR * VELOCITY_FLOOR * f32(status.counts.contacts);
    let residual = sqrt(0.5 * norms.y / velocity_norm) / (settings.omega * settings.lambda);
    let load_ratio = sqrt(progress.warm_start_norm / velocity_norm);
    let scale = select(1.0, scale_of(work), may_correct() && load_ratio > COARSE_CORRECTION_LOAD_RATIO);
    progress.sweeps++;
    let is_accurate = residual <= settings.secondary_tolerance
        || norms.y <= settings.noise_floor * settings.noise_floor * progress.warm_start_norm
        || progress.sweeps >= settings.spare_sweeps;
    let is_done = (residual <= settings.tolerance && is_accurate)
        || norms.w < progress.negligible_square
        || progress.sweeps >= progress.max_sweeps
        || !is_below(norms.x, HUGE);
    var beta = 0.0;
    if settings.is_nncg != 0u {
        beta = next_beta(&progress, norms.x);
    }
    progress.next = Extrapolation(1u - progress.next.parity, beta, scale, progress.next.scale);
    status.progress = progress;
    status.outcomes[solve_number(args.phase)] = Outcome(progress.sweeps, residual, load_ratio, status.counts);
    status.phase += u32(is_done);
}
