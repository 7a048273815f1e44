// The local solve of one contact: its impulse `λ` is projected on to the friction cone, and the change is applied to
// its two bodies. The contact module of `cairnsim-solve` does the same on the CPU, and derives the equations.
//
// The contact velocity is `u = Δv_a + L_a Δs_a − Δv_b − L_b Δs_b + bias`, where `s` is a body's scaled spin (for a
// sphere, radius times angular velocity). Contacts are stored in the order of their colours. Each field of a contact is
// an array of its own, so that the largest array still fits one binding.

// Whether contacts have the matrices `L_a` and `L_b`. If not, all are contacts of spheres, for which both follow from
// the normal. A pipeline is compiled for each combination of these switches, so that unused cases cost nothing.
override FULL_JACOBIAN = false;
// Whether contacts have rolling and spinning resistance.
override HAS_ROLLING = false;
// Whether contacts have a compliance.
override HAS_COMPLIANCE = false;
// Whether a pass solves for new impulses. If not, it only applies `increments` to the bodies.
override UPDATES_IMPULSES = false;

// A dynamic body as the sweeps see it.
struct SolverBody {
    // The change of velocity that the impulses have made so far, and in `w` the inverse mass.
    linear: vec4f,
    // The change of scaled spin, and in `w` the inverse of the inertia that goes with a scaled spin.
    angular: vec4f,
}

var<storage, read_write> solver_bodies: array<SolverBody>;
// Each contact's two indices into `solver_bodies`. The second is `NONE` for a wall.
var<storage, read_write> contact_bodies: array<vec2u>;
// The unit normal from the second body to the first, and in `w` the coefficient of friction.
var<storage, read_write> normals: array<vec4f>;
// The contact velocity with no impulses, including the gap term, and in `w` the adhesive impulse.
var<storage, read_write> biases: array<vec4f>;
// The impulse on the first body plus the adhesive impulse along the normal; this sum lies in the friction cone. `w` is
// the shear cohesion: the tangential impulse that the contact holds on top of Coulomb friction.
var<storage, read_write> impulses: array<vec4f>;
// The change of each impulse in the last sweep, which NNCG extrapolates. Before the first sweep of resident spheres, it
// holds the warm start.
var<storage, read_write> increments: array<vec4f>;

// Only with `FULL_JACOBIAN`: `L_a`. Its fourth row has the `normal`, `tangent` and `trace` of the contact's `Delassus`.
var<storage, read_write> jacobians_a: array<mat3x4f>;
// Only with `FULL_JACOBIAN`: `−L_b`. Its fourth row has the `coupling` of the contact's `Delassus`.
var<storage, read_write> jacobians_b: array<mat3x4f>;

// Only with `HAS_ROLLING`: the relative rolling velocity `T_a s_a − T_b s_b` with no impulses, and in `w` the diagonal
// entry of the Delassus operator for rolling.
var<storage, read_write> rolling_biases: array<vec4f>;
// The impulse that resists rolling and spinning (an angular impulse over the effective radius), and in `w` the
// coefficient of rolling friction.
var<storage, read_write> rolling_impulses: array<vec4f>;
// The change of that impulse in the last sweep, and in `w` the coefficient of spinning friction.
var<storage, read_write> rolling_increments: array<vec4f>;
// The rolling Jacobians `T_a` and `−T_b`. For spheres they are multiples of the identity, and are stored as two
// numbers.
var<storage, read_write> rolling_factors: array<vec2f>;
// With `FULL_JACOBIAN`, `T_a` and `−T_b` are stored as matrices.
var<storage, read_write> rolling_jacobians_a: array<mat3x4f>;
var<storage, read_write> rolling_jacobians_b: array<mat3x4f>;

// Only with `HAS_COMPLIANCE`: the velocity that a contact yields for each unit of its impulse, along the normal in `x`
// and across it in `y`. `z` is its greatest normal impulse.
var<storage, read_write> compliances: array<vec4f>;

// The two bodies of a contact. A wall is all zeros, so that impulses do not move it.
struct Pair {
    a: SolverBody,
    b: SolverBody,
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

fn gather(bodies: vec2u) -> Pair {
    var pair = Pair(solver_bodies[bodies.x], SolverBody());
    if bodies.y != NONE {
        pair.b = solver_bodies[bodies.y];
    }
    return pair;
}

fn scatter(bodies: vec2u, pair: Pair) {
    solver_bodies[bodies.x] = pair.a;
    if bodies.y != NONE {
        solver_bodies[bodies.y] = pair.b;
    }
}

// The part of the contact velocity that comes from the bodies' changes of spin: `L_a Δs_a − L_b Δs_b`.
fn spin_velocity(k: u32, n: vec3f, pair: Pair) -> vec3f {
    if FULL_JACOBIAN {
        return (jacobians_a[k] * pair.a.angular.xyz + jacobians_b[k] * pair.b.angular.xyz).xyz;
    }
    return cross(n, pair.a.angular.xyz + pair.b.angular.xyz);
}

fn delassus_of(k: u32, pair: Pair) -> Delassus {
    if FULL_JACOBIAN {
        let own = transpose(jacobians_a[k])[3] + TINY;
        return Delassus(own.x, own.y, own.z, transpose(jacobians_b[k])[3]);
    }
    let normal = pair.a.linear.w + pair.b.linear.w + TINY;
    let tangent = normal + pair.a.angular.w + pair.b.angular.w;
    return Delassus(normal, tangent, normal + 2.0 * tangent, vec3f());
}

fn apply_angular(pair: ptr<function, Pair>, on_a: vec3f, on_b: vec3f) {
    (*pair).a.angular += vec4f(on_a * (*pair).a.angular.w, 0.0);
    (*pair).b.angular += vec4f(on_b * (*pair).b.angular.w, 0.0);
}

// Applies `impulse` to the first body of contact `k`, and its opposite to the second.
fn apply_impulse(k: u32, n: vec3f, pair: ptr<function, Pair>, impulse: vec3f) {
    (*pair).a.linear += vec4f(impulse * (*pair).a.linear.w, 0.0);
    (*pair).b.linear -= vec4f(impulse * (*pair).b.linear.w, 0.0);
    if FULL_JACOBIAN {
        apply_angular(pair, vec4f(impulse, 0.0) * jacobians_a[k], vec4f(impulse, 0.0) * jacobians_b[k]);
    } else {
        apply_angular(pair, cross(impulse, n), cross(impulse, n));
    }
}

// The part of the rolling velocity that comes from the bodies' changes of spin: `T_a Δs_a − T_b Δs_b`.
fn rolling_velocity(k: u32, pair: Pair) -> vec3f {
    if FULL_JACOBIAN {
        return (rolling_jacobians_a[k] * pair.a.angular.xyz + rolling_jacobians_b[k] * pair.b.angular.xyz).xyz;
    }
    return rolling_factors[k].x * pair.a.angular.xyz + rolling_factors[k].y * pair.b.angular.xyz;
}

fn apply_rolling_impulse(k: u32, pair: ptr<function, Pair>, impulse: vec3f) {
    if FULL_JACOBIAN {
        apply_angular(pair, vec4f(impulse, 0.0) * rolling_jacobians_a[k], vec4f(impulse, 0.0) * rolling_jacobians_b[k]);
    } else {
        apply_angular(pair, impulse * rolling_factors[k].x, impulse * rolling_factors[k].y);
    }
}

// `centre + offset`, with `offset` shortened to a length of at most `limit`.
fn project_on_disc(centre: vec3f, offset: vec3f, limit: f32) -> vec3f {
    return centre + offset * min(limit / sqrt(dot(offset, offset) + TINY), 1.0);
}

// Contact `k`'s new impulse, from its present `impulse` and `velocity`. Relaxed friction takes a gradient step and
// projects it on to the cone. Coulomb friction solves for the normal impulse first, and then projects the tangential
// one on to the disc that the normal impulse allows.
fn local_solve(k: u32, delassus: Delassus, impulse: vec3f, shear_cohesion: f32, velocity: vec3f) -> vec3f {
    let n = normals[k].xyz;
    let friction = normals[k].w;
    if settings.friction_model == RELAXED {
        let point = impulse - velocity * (3.0 / delassus.trace);
        let shear = reject(point, n);
        let on_surface = (friction * length(shear) + dot(point, n)) / (friction * friction + 1.0);
        let normal_impulse = max(max(on_surface, dot(point, n)), 0.0);
        return project_on_disc(n * normal_impulse, shear, friction * normal_impulse);
    }
    var normal_impulse = max(dot(impulse, n) - dot(velocity, n) / delassus.normal, 0.0);
    if HAS_COMPLIANCE {
        normal_impulse = min(normal_impulse, compliances[k].z);
    }
    if settings.friction_model != COULOMB {
        return n * normal_impulse;
    }
    let slip = velocity + delassus.coupling * (normal_impulse - dot(impulse, n));
    let shear = reject(impulse - slip / delassus.tangent, n);
    return project_on_disc(n * normal_impulse, shear, max(friction * normal_impulse + shear_cohesion, 0.0));
}

// What a change `d` of one impulse adds to the norms of a sweep, with `W` taken as the number `delassus`: `dᵀ W d` in
// `x`, and `|W d|²` both in `y`, which is summed, and in `w`, of which the maximum is taken.
fn norms_of(change: vec3f, delassus: f32) -> vec4f {
    let energy = dot(change, change) * delassus;
    return vec4f(energy, energy * delassus, 0.0, energy * delassus);
}

// NNCG's extrapolation of an impulse: `beta` times its last increment. Before the first sweep `beta` is zero and the
// increment may be uninitialised, even a NaN, so it is then not multiplied.
fn extrapolation_of(increment: vec4f, beta: f32) -> vec3f {
    return select(increment.xyz * beta, vec3f(), beta == 0.0);
}

// Updates the impulse that resists rolling and spinning, whose limits are proportional to `normal_impulse`. Returns the
// norms of its change.
fn update_rolling(k: u32, n: vec3f, pair: ptr<function, Pair>, normal_impulse: f32, beta: f32) -> vec4f {
    let bias = rolling_biases[k];
    let stored = rolling_impulses[k];
    let increment = rolling_increments[k];
    let extrapolation = extrapolation_of(increment, beta);
    let impulse = stored.xyz + extrapolation;
    let trial = impulse - (rolling_velocity(k, *pair) + bias.xyz) * (settings.omega / (bias.w + TINY));
    let spinning = n * clamp(dot(trial, n), -increment.w * normal_impulse, increment.w * normal_impulse);
    let change = (project_on_disc(spinning, reject(trial, n), stored.w * normal_impulse) - impulse) * settings.lambda;
    rolling_impulses[k] = vec4f(impulse + change, stored.w);
    rolling_increments[k] = vec4f(extrapolation + change, increment.w);
    apply_rolling_impulse(k, pair, change);
    return norms_of(change, bias.w);
}

// One Gauss-Seidel update of contact `k`. Returns the norms of its change. Jacobi's method leaves the bodies as they
// are, and applies all increments in a pass of its own.
fn update_contact(k: u32, beta: f32) -> vec4f {
    let bodies = contact_bodies[k];
    let normal = normals[k];
    let stored = impulses[k];
    let extrapolation = extrapolation_of(increments[k], beta);
    let impulse = stored.xyz + extrapolation;
    var pair = gather(bodies);
    let linear_velocity = pair.a.linear.xyz - pair.b.linear.xyz + biases[k].xyz;
    var velocity = linear_velocity + spin_velocity(k, normal.xyz, pair);
    let delassus = delassus_of(k, pair);
    var local = delassus;
    if HAS_COMPLIANCE {
        let compliance = compliances[k];
        velocity += impulse * compliance.y + normal.xyz * ((compliance.x - compliance.y) * dot(impulse, normal.xyz));
        local.normal += compliance.x;
        local.tangent += compliance.y;
        local.trace += compliance.x + 2.0 * compliance.y;
    }
    let solved = local_solve(k, local, impulse, stored.w, velocity * settings.omega);
    let change = (solved - impulse) * settings.lambda;
    impulses[k] = vec4f(impulse + change, stored.w);
    increments[k] = vec4f(extrapolation + change, 0.0);
    var norms = norms_of(change, delassus.normal);
    if settings.is_jacobi == 0u {
        apply_impulse(k, normal.xyz, &pair, change);
    }
    if HAS_ROLLING {
        norms = combine(norms, update_rolling(k, normal.xyz, &pair, max(dot(solved, normal.xyz), 0.0), beta));
    }
    if settings.is_jacobi == 0u {
        scatter(bodies, pair);
    }
    return norms;
}

// Applies contact `k`'s entry of `increments` to its bodies: the warm start, or the change from a Jacobi sweep.
fn apply_increment(k: u32) -> vec4f {
    var pair = gather(contact_bodies[k]);
    apply_impulse(k, normals[k].xyz, &pair, increments[k].xyz);
    if HAS_ROLLING {
        apply_rolling_impulse(k, &pair, rolling_increments[k].xyz);
    }
    scatter(contact_bodies[k], pair);
    return norms_of(increments[k].xyz, delassus_of(k, pair).normal);
}
