// The half kicks of the leapfrog scheme, and each body's history. The bodies are judged as the CPU backend of `cairnsim`
// judges the bulk, and `state/leapfrog.rs` there explains the scheme.

fn twist_of(motion: Motion) -> mat2x3f {
    return mat2x3f(motion.velocity, motion.spin);
}

// The acceleration that a body expects from its contacts.
fn history_of(motion: Motion) -> mat2x3f {
    return mat2x3f(motion.acceleration, motion.angular_acceleration);
}

fn accelerated(motion: Motion, acceleration: mat2x3f, time: f32) -> Motion {
    var result = motion;
    result.velocity += acceleration[0] * time;
    result.spin += acceleration[1] * time;
    return result;
}

// The acceleration from gravity and the body's constant loads.
fn prescribed_acceleration(slot: u32) -> mat2x3f {
    if tags[slot].extra == NONE {
        return mat2x3f(scene.gravity, vec3f());
    }
    let own = extras[tags[slot].extra];
    return mat2x3f(scene.gravity + own.acceleration, spin_of(slot, own.torque));
}

// The norm of `product`. Its argument is scaled first, because an impulse over a short substep is a huge number.
fn norm(slot: u32, a: mat2x3f) -> f32 {
    let scaled = a * scene.h;
    return sqrt(product(slot, scaled, scaled)) / scene.h;
}

// How far a body's acceleration was from the expected one, if the kick gave it this `twist`. The change of its angular
// velocity in torque-free rotation does not count.
fn surprise_of(slot: u32, twist: mat2x3f) -> mat2x3f {
    let start = start_motions[slot];
    var unforced = twist_of(start);
    if GENERAL && all(scene.plane_normal == vec3f()) {
        unforced[1] = spin_of(slot, angular_momentum(slot, start_orientations[slot], start.spin));
    }
    return (twist - unforced) * (1.0 / scene.force_duration) - prescribed_acceleration(slot) - history_of(start);
}

// Takes the velocities back by the lag, and saves the bodies as the start of a kick.
@compute @workgroup_size(GROUP)
fn open_kick(@builtin(global_invocation_id) id: vec3u) {
    let slot = item_index(id);
    if is_present(slot) {
        let motion = accelerated(motions[slot], prescribed_acceleration(slot) + history_of(motions[slot]), -scene.lag);
        motions[slot] = motion;
        start_positions[slot] = positions[slot];
        start_motions[slot] = motion;
        start_orientations[slot] = orientations[slot];
    }
}

// Undoes `open_kick` and all that followed it. Scales the alert distances by the `f32` whose bits are `args.operand`.
@compute @workgroup_size(GROUP)
fn rewind(@builtin(global_invocation_id) id: vec3u) {
    let slot = item_index(id);
    if is_present(slot) {
        positions[slot] = start_positions[slot];
        orientations[slot] = start_orientations[slot];
        var motion = start_motions[slot];
        motion.alert_distance *= bitcast<f32>(args.operand);
        motions[slot] = accelerated(motion, prescribed_acceleration(slot) + history_of(motion), scene.lag);
    }
}

// Gives the start of each body that has no history the acceleration that the kick has shown. It expected no contact
// forces, so the solve has found those of only half the substep. Sets `status.has_changed` if there is such a body.
@compute @workgroup_size(GROUP)
fn learn_accelerations(@builtin(global_invocation_id) id: vec3u) {
    let slot = item_index(id);
    if !is_present(slot) || motions[slot].recurrences != 0u {
        return;
    }
    let found = surprise_of(slot, twist_of(motions[slot])) * 2.0;
    let prescribed = norm(slot, prescribed_acceleration(slot));
    if norm(slot, found) <= FORCE_CHANGE * prescribed && norm(slot, found) > FORCE_NOISE * prescribed {
        var start = accelerated(start_motions[slot], found, -scene.lag);
        start.acceleration += found[0];
        start.angular_acceleration += found[1];
        start_motions[slot] = start;
        atomicStore(&status.has_changed, 1u);
    }
}

// Ends an accepted kick, and first adds the velocities of restitution. A body adds its surprise to its history if that
// came from a force: if it is no larger than a force can be, is a small change of that history, or has recurred. Then
// its velocity is brought forward by the lag.
@compute @workgroup_size(GROUP)
fn close_kick(@builtin(global_invocation_id) id: vec3u) {
    let slot = item_index(id);
    if !is_present(slot) {
        return;
    }
    var motion = accelerated(motions[slot], rebound_of(slot), 1.0);
    let prescribed = prescribed_acceleration(slot);
    let surprise = surprise_of(slot, twist_of(motion));
    let size = norm(slot, surprise);
    let along_history = abs(product(slot, surprise * (1.0 / max(size, TINY)), history_of(motion)));
    let recurs = abs(size - motion.surprise) <= RECURRENCE_TOLERANCE * size;
    let is_force = size <= FORCE_CHANGE * norm(slot, prescribed) + (1.0 + RECURRENCE_TOLERANCE) * along_history
        || size <= SMOOTH_FRACTION * norm(slot, history_of(motion))
        || (recurs && motion.recurrences >= BULK_RECURRENCES);
    // A first guess that was nearly right is corrected in the half kick that took the velocity back.
    if motion.recurrences == 0u && size <= SMOOTH_FRACTION * norm(slot, history_of(motion)) {
        motion = accelerated(motion, surprise, -scene.lag);
    }
    if is_force {
        motion.acceleration += surprise[0];
        motion.angular_acceleration += surprise[1];
    }
    motion.recurrences = select(1u, max(motion.recurrences, 1u) + 1u, recurs && !is_force);
    motion.surprise = size;
    motions[slot] = accelerated(motion, prescribed + history_of(motion), scene.lag);
}
