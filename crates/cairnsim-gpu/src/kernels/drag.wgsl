// The drag and the buoyancy of uniform fluids, which `physics/forces/drag.rs` in `cairnsim` explains.

struct Fluid {
    velocity: vec3f,
    density: f32,
    viscosity: f32,
}

// What the fluids do to one body. Its acceleration from drag is `pull − rate × velocity`.
struct Drag {
    pull: vec3f,
    rate: f32,
    spin_rate: f32,
    // The mass of the fluid that it displaces, over its own.
    buoyancy: f32,
}

const PI = 3.141592653589793;

fn volume_of(slot: u32) -> f32 {
    let radius = positions[slot].radius;
    var unit_volume = 4.0 / 3.0 * PI;
    if motions[slot].form != NONE {
        unit_volume = parts[motions[slot].form].volume;
    }
    return unit_volume * radius * radius * radius;
}

// The radius of the sphere that has a body's volume.
fn equivalent_radius(slot: u32) -> f32 {
    if motions[slot].form == NONE {
        return positions[slot].radius;
    }
    return max(pow(volume_of(slot) * (0.75 / PI), 1.0 / 3.0), tags[slot].size);
}

fn drag_at(slot: u32, velocity: vec3f) -> Drag {
    var sum = Drag();
    for (var k = 0u; k < scene.fluid_count; k++) {
        let fluid = scene.fluids[k];
        let radius = equivalent_radius(slot);
        let mass = positions[slot].mass;
        let inertial = 0.5 * DRAG_COEFFICIENT * fluid.density * radius * distance(velocity, fluid.velocity);
        let rate = PI * radius * (6.0 * fluid.viscosity + inertial) / mass;
        sum.rate += rate;
        sum.pull += fluid.velocity * rate;
        sum.spin_rate += 8.0 * PI * fluid.viscosity * radius * radius * radius / (mass * max_component(tags[slot].gyration));
        sum.buoyancy += fluid.density * volume_of(slot) / mass;
    }
    return sum;
}

// The weight of the final velocity in the mean of one that decays by the factor `exp(−decay)`. The series avoids
// cancellation.
fn viscous_weight(decay: f32) -> f32 {
    if decay < 0.5 {
        return 0.5 + decay / 12.0 * (1.0 - decay * decay / 60.0);
    }
    return 1.0 / (1.0 - exp(-decay)) - 1.0 / decay;
}

// The mean of `exp(−x)` from 0 to `decay`.
fn mean_decay(decay: f32) -> f32 {
    return 1.0 / (1.0 + viscous_weight(decay) * decay);
}

// The velocity after the kick, if the other forces alone would take it from `before` to `unresisted`.
fn resisted_velocity(drag: Drag, before: vec3f, unresisted: vec3f) -> vec3f {
    let acceleration = drag.pull - before * drag.rate - scene.gravity * drag.buoyancy;
    let span = scene.force_duration;
    return before + (unresisted - before + acceleration * span) * mean_decay(drag.rate * span);
}

// The motion after the kick, if the other forces alone would take it from `start` to `unresisted`.
fn with_drag(slot: u32, start: Motion, unresisted: Motion) -> Motion {
    var motion = unresisted;
    if scene.fluid_count > 0u {
        var typical = start.velocity;
        var drag = drag_at(slot, typical);
        for (var iteration = 0u; iteration < DRAG_ROUNDS; iteration++) {
            let after = resisted_velocity(drag, start.velocity, unresisted.velocity);
            typical = 0.5 * (typical + mix(start.velocity, after, viscous_weight(drag.rate * scene.force_duration)));
            drag = drag_at(slot, typical);
        }
        let decay = drag.spin_rate * scene.force_duration;
        motion.velocity = resisted_velocity(drag, start.velocity, unresisted.velocity);
        motion.spin = start.spin + (unresisted.spin - start.spin * (1.0 + decay)) * mean_decay(decay);
    }
    return motion;
}

// The fractions of a linear and of an angular impulse that drag leaves to a body in this kick.
fn kept_impulse(slot: u32) -> vec2f {
    let drag = drag_at(slot, motions[slot].velocity);
    return vec2f(mean_decay(drag.rate * scene.force_duration), mean_decay(drag.spin_rate * scene.force_duration));
}

// The work of buoyancy on a body that moves with this `twist` in the kick, and its loss to drag.
fn fluid_work(slot: u32, twist: mat2x3f) -> vec2f {
    let drag = drag_at(slot, twist[0]);
    let turning = mat2x3f(vec3f(), twist[1]);
    let loss = dot(twist[0] * drag.rate - drag.pull, twist[0]) + drag.spin_rate * product(slot, turning, turning);
    return vec2f(-drag.buoyancy * dot(scene.gravity, twist[0]), loss) * (scene.force_duration * positions[slot].mass);
}
