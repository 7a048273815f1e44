// The local solve of one contact: its impulse `λ` is projected on to the friction cone, and the change is applied to
// its two bodies. The contact module of `cairnsim-solve` does the same on the CPU, and derives the equations.
//
// The contact velocity is `u = Δv_a + Δω_a × r_a − Δv_b − Δω_b × r_b + bias`. The solver keeps a *scaled spin* `s` in
// place of each `Δω`, so that one number stands for a body's inertia. Without `GENERAL`, `s` is the radius times `Δω`.
// With it, `s` is in the body's principal axes, and each component is scaled by that axis's radius of gyration.
//
// The solver's unit of time is the substep, so its velocities are lengths and its impulses are masses times lengths.
// Each field of a contact is an array of its own, so that the largest array still fits one binding.

// A copy of a body as a sweep sees it.
struct SolverBody {
    // The change of velocity that the impulses have made so far, and in `w` the inverse mass.
    linear: vec4f,
    // The change of scaled spin, and in `w` the inverse of the inertia that goes with it.
    angular: vec4f,
}

// What turns a scaled spin into an angular velocity.
struct Frame {
    orientation: vec4f,
    scales: vec3f,
}

struct Bias {
    // The contact velocity with no impulses, including the gap term.
    velocity: vec3f,
    // From the lowest bit on: the copies of the two bodies, in 12 bits each, and the colour.
    ends: u32,
}

// The data of a contact for cohesion, for resistance to rolling and spinning, for elasticity, a bond and a pinch.
struct Resistance {
    // The relative rolling velocity with no impulses.
    bias: vec3f,
    // The impulse with which cohesion pulls the bodies together.
    adhesion: f32,
    // The angular impulse over the effective radius, after the last sweep of each parity.
    impulses: array<vec3f, 2>,
    // The rolling velocity that a unit of each body's scaled spin causes. With `GENERAL`, that of its angular velocity.
    factors: vec2f,
    // The coefficients of rolling and of spinning friction.
    friction: vec2f,
    // The velocity that a unit of normal, and one of tangential impulse, adds by yielding.
    compliance: vec2f,
    // The greatest normal impulse.
    limit: f32,
    // What a bond adds to the limit of friction.
    shear_cohesion: f32,
}

// For each solver body, its change of velocity and of scaled spin after the last sweep of each parity. The bodies of
// machines follow the slots.
var<storage, read_write> velocities: array<array<mat2x4f, 2>>;
// For each solver body, its inverse mass and inertia.
var<storage, read_write> mobilities: array<vec2f>;
// Only with `GENERAL`.
var<storage, read_write> frames: array<Frame>;

// The unit normal from the second body to the first, and in `w` the coefficient of friction.
var<storage, read_write> normals: array<vec4f>;
var<storage, read_write> biases: array<Bias>;
// The impulse on the first body plus the adhesive impulse along the normal; this sum lies in the friction cone. A sweep
// writes over the older of the two arrays, and NNCG extrapolates their difference.
var<storage, read_write> even_impulses: array<array<f32, 3>>;
var<storage, read_write> odd_impulses: array<array<f32, 3>>;
// Only with `GENERAL`: the lever arms `r_a` and `r_b`.
var<storage, read_write> levers: array<mat3x2f>;
// Only with `RESISTS`, and not in a projection.
var<storage, read_write> resistances: array<Resistance>;

// The two bodies of a contact. One that does not move is all zeros.
struct Pair {
    a: SolverBody,
    b: SolverBody,
}

// What a sweep needs of a contact, apart from its impulses and its bodies' velocities.
struct Constraint {
    normal: vec3f,
    friction: f32,
    bias: vec3f,
    // Only with `RESISTS`, as in `Resistance`.
    limit: f32,
    shear_cohesion: f32,
    // Only with `GENERAL`: the lever arms, and the matrices that turn each body's scaled spin into angular velocity.
    arms: mat2x3f,
    unscale_a: mat3x3f,
    unscale_b: mat3x3f,
}

// What the local solve needs of the contact's 3 × 3 diagonal block `W` of the Delassus operator.
struct Delassus {
    // `nᵀ W n`.
    normal: f32,
    // The larger eigenvalue of `W` in the tangent plane.
    tangent: f32,
    trace: f32,
    // The tangential part of `W n`: the slip velocity that a unit normal impulse causes.
    coupling: vec3f,
}

// The impulse of the contact with this index, after the last sweep of this `parity`.
fn impulse_at(index: u32, parity: u32) -> vec3f {
    var own: array<f32, 3>;
    if parity == 0u {
        own = even_impulses[index];
    } else {
        own = odd_impulses[index];
    }
    return vec3f(own[0], own[1], own[2]);
}

fn set_impulse(index: u32, parity: u32, impulse: vec3f) {
    if parity == 0u {
        even_impulses[index] = array(impulse.x, impulse.y, impulse.z);
    } else {
        odd_impulses[index] = array(impulse.x, impulse.y, impulse.z);
    }
}

// A solver body's change of velocity and of scaled spin, after the last sweep.
fn solved_velocity(body: u32) -> mat2x3f {
    return unpadded(velocities[body][status.progress.next.parity]);
}

fn unscale_matrix(frame: Frame) -> mat3x3f {
    let q = frame.orientation;
    return mat3x3f(
        rotate(q, vec3f(frame.scales.x, 0.0, 0.0)),
        rotate(q, vec3f(0.0, frame.scales.y, 0.0)),
        rotate(q, vec3f(0.0, 0.0, frame.scales.z)),
    );
}

// The angular velocity that a scaled spin of a solver body stands for.
fn unscaled(body: u32, spin: vec3f) -> vec3f {
    if GENERAL {
        return rotate(frames[body].orientation, frames[body].scales * spin);
    }
    return spin / positions[body].radius;
}

// What the solve so far adds to a body's twist, per second.
fn velocity_change(body: u32) -> mat2x3f {
    let solved = solved_velocity(body);
    return mat2x3f(solved[0], unscaled(body, solved[1])) * (1.0 / scene.h);
}

// The velocity at `arm` that a unit of each component of a scaled spin causes.
fn lever_matrix(unscale: mat3x3f, arm: vec3f) -> mat3x3f {
    return mat3x3f(cross(unscale[0], arm), cross(unscale[1], arm), cross(unscale[2], arm));
}

// `Delassus` for bodies with the inverse masses and inertias of `pair`.
fn delassus_of(constraint: Constraint, pair: Pair) -> Delassus {
    let linear = pair.a.linear.w + pair.b.linear.w + TINY;
    if !GENERAL {
        let tangent = linear + pair.a.angular.w + pair.b.angular.w;
        return Delassus(linear, tangent, linear + 2.0 * tangent, vec3f());
    }
    let a = lever_matrix(constraint.unscale_a, constraint.arms[0]);
    let b = lever_matrix(constraint.unscale_b, constraint.arms[1]);
    let turning = a * transpose(a) * pair.a.angular.w + b * transpose(b) * pair.b.angular.w;
    let n = constraint.normal;
    let u = normalize(cross(n, select(vec3f(1.0, 0.0, 0.0), vec3f(0.0, 1.0, 0.0), abs(n.x) > 0.7)));
    let v = cross(n, u);
    let along = turning * n;
    let block = vec3f(dot(u, turning * u), dot(v, turning * v), dot(u, turning * v));
    let tangent = 0.5 * (block.x + block.y) + length(vec2f(0.5 * (block.x - block.y), block.z));
    return Delassus(linear + dot(along, n), linear + tangent, 3.0 * linear + dot(along, n) + block.x + block.y, reject(along, n));
}

fn contact_velocity_of(constraint: Constraint, pair: Pair) -> vec3f {
    let linear = pair.a.linear.xyz - pair.b.linear.xyz + constraint.bias;
    if GENERAL {
        return linear + cross(constraint.unscale_a * pair.a.angular.xyz, constraint.arms[0])
            - cross(constraint.unscale_b * pair.b.angular.xyz, constraint.arms[1]);
    }
    return linear + cross(constraint.normal, pair.a.angular.xyz + pair.b.angular.xyz);
}

// The velocity that a contact with this `compliance` gets by yielding to an `impulse`.
fn yielding_velocity(compliance: vec2f, normal: vec3f, impulse: vec3f) -> vec3f {
    return impulse * compliance.y + normal * (dot(impulse, normal) * (compliance.x - compliance.y));
}

// Applies angular impulses to the two bodies. Without `GENERAL`, each is divided by its body's radius.
fn apply_angular(constraint: Constraint, pair: ptr<function, Pair>, on_a: vec3f, on_b: vec3f) {
    var scaled = mat2x3f(on_a, on_b);
    if GENERAL {
        scaled = mat2x3f(on_a * constraint.unscale_a, on_b * constraint.unscale_b);
    }
    (*pair).a.angular += vec4f(scaled[0] * (*pair).a.angular.w, 0.0);
    (*pair).b.angular += vec4f(scaled[1] * (*pair).b.angular.w, 0.0);
}

// Applies `impulse` to the first body of a contact, and its opposite to the second.
fn apply_impulse(constraint: Constraint, pair: ptr<function, Pair>, impulse: vec3f) {
    (*pair).a.linear += vec4f(impulse * (*pair).a.linear.w, 0.0);
    (*pair).b.linear -= vec4f(impulse * (*pair).b.linear.w, 0.0);
    if GENERAL {
        apply_angular(constraint, pair, cross(constraint.arms[0], impulse), cross(impulse, constraint.arms[1]));
    } else {
        apply_angular(constraint, pair, cross(impulse, constraint.normal), cross(impulse, constraint.normal));
    }
}

// A contact's new impulse, from its present `impulse` and `velocity`. Relaxed friction takes a gradient step and
// projects it on to the cone. Coulomb friction solves for the normal impulse first, and then projects the tangential
// one on to the disc that the normal impulse allows.
fn local_solve(constraint: Constraint, delassus: Delassus, impulse: vec3f, velocity: vec3f) -> vec3f {
    let n = constraint.normal;
    let friction = constraint.friction;
    if sweep_settings().is_relaxed != 0u {
        let point = impulse - velocity * (3.0 / delassus.trace);
        let shear = reject(point, n);
        let on_surface = (friction * length(shear) + dot(point, n)) / (friction * friction + 1.0);
        let normal_impulse = max(max(on_surface, dot(point, n)), 0.0);
        return n * normal_impulse + limited(shear, friction * normal_impulse);
    }
    var normal_impulse = max(dot(impulse, n) - dot(velocity, n) / delassus.normal, 0.0);
    var shear_limit = friction * normal_impulse;
    if RESISTS {
        normal_impulse = min(normal_impulse, constraint.limit);
        shear_limit = max(friction * normal_impulse + constraint.shear_cohesion, 0.0);
    }
    let slip = velocity + delassus.coupling * (normal_impulse - dot(impulse, n));
    return n * normal_impulse + limited(reject(impulse - slip / delassus.tangent, n), shear_limit);
}

// An upper bound on the eigenvalues of the Delassus operator for rolling.
fn rolling_delassus(constraint: Constraint, pair: Pair, factors: vec2f) -> f32 {
    var gains = factors * factors;
    if GENERAL {
        let a = constraint.unscale_a;
        let b = constraint.unscale_b;
        gains.x *= max(length_squared(a[0]), max(length_squared(a[1]), length_squared(a[2])));
        gains.y *= max(length_squared(b[0]), max(length_squared(b[1]), length_squared(b[2])));
    }
    return gains.x * pair.a.angular.w + gains.y * pair.b.angular.w + TINY;
}

// The new impulse that resists rolling and spinning, from the present one. Its limits are proportional to
// `normal_impulse`.
fn solve_rolling(constraint: Constraint, own: Resistance, pair: Pair, impulse: vec3f, normal_impulse: f32) -> vec3f {
    var spins = mat2x3f(pair.a.angular.xyz, pair.b.angular.xyz);
    if GENERAL {
        spins = mat2x3f(constraint.unscale_a * spins[0], constraint.unscale_b * spins[1]);
    }
    let step = sweep_settings().omega / rolling_delassus(constraint, pair, own.factors);
    let trial = impulse - (spins * own.factors + own.bias) * step;
    let limits = own.friction * normal_impulse;
    let n = constraint.normal;
    return n * clamp(dot(trial, n), -limits.y, limits.y) + limited(reject(trial, n), limits.x);
}
