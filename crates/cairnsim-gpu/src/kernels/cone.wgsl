// The update of one contact: the twin of `cone.rs`, `bundle.rs` and `couple.rs` in `cairnsim-solve`, which
// give the equations. Contacts lie in the order of their colours.

const COULOMB = 0u;
const RELAXED = 1u;

// The sweeps are compiled for each case, so that spheres pay for nothing that they lack.
override LEVERED = false;
override COUPLES = false;
// Whether a pass relaxes the contacts, or only applies their steps.
override RELAXES = false;

// The changes of velocity and of scaled spin, each with its mobility.
struct Record {
    linear: vec4f,
    angular: vec4f,
}

var<storage, read_write> records: array<Record>;
// The second is `NONE` for a wall.
var<storage, read_write> ends: array<vec2u>;
// With the friction.
var<storage, read_write> normals: array<vec4f>;
// With the pull.
var<storage, read_write> biases: array<vec4f>;
// Without the pull, and with the grip.
var<storage, read_write> impulses: array<vec4f>;
var<storage, read_write> steps: array<vec4f>;

// Only if `LEVERED`: `L_a` with the normal and tangent responses and the trace, and `−L_b` with the
// coupling.
var<storage, read_write> first_levers: array<mat3x4f>;
var<storage, read_write> second_levers: array<mat3x4f>;

// Only if `COUPLES`. They come with the response, the rolling friction and the spinning friction.
var<storage, read_write> couple_biases: array<vec4f>;
var<storage, read_write> couple_impulses: array<vec4f>;
var<storage, read_write> couple_steps: array<vec4f>;
// `T_a` and `−T_b`: as numbers, or as matrices if `LEVERED`.
var<storage, read_write> turn_factors: array<vec2f>;
var<storage, read_write> first_turns: array<mat3x4f>;
var<storage, read_write> second_turns: array<mat3x4f>;

struct Pair {
    a: Record,
    b: Record,
}

struct Response {
    normal: f32,
    tangent: f32,
    trace: f32,
    coupling: vec3f,
}

fn gather(bodies: vec2u) -> Pair {
    var pair = Pair(records[bodies.x], Record());
    if bodies.y != NONE {
        pair.b = records[bodies.y];
    }
    return pair;
}

fn scatter(bodies: vec2u, pair: Pair) {
    records[bodies.x] = pair.a;
    if bodies.y != NONE {
        records[bodies.y] = pair.b;
    }
}

fn rubbing(k: u32, n: vec3f, pair: Pair) -> vec3f {
    if LEVERED {
        return (first_levers[k] * pair.a.angular.xyz + second_levers[k] * pair.b.angular.xyz).xyz;
    }
    return cross(n, pair.a.angular.xyz + pair.b.angular.xyz);
}

fn response_of(k: u32, pair: Pair) -> Response {
    if LEVERED {
        let own = transpose(first_levers[k])[3] + TINY;
        return Response(own.x, own.y, own.z, transpose(second_levers[k])[3]);
    }
    let normal = pair.a.linear.w + pair.b.linear.w + TINY;
    let tangent = normal + pair.a.angular.w + pair.b.angular.w;
    return Response(normal, tangent, normal + 2.0 * tangent, vec3f());
}

fn twist(pair: ptr<function, Pair>, on_a: vec3f, on_b: vec3f) {
    (*pair).a.angular += vec4f(on_a * (*pair).a.angular.w, 0.0);
    (*pair).b.angular += vec4f(on_b * (*pair).b.angular.w, 0.0);
}

fn push(k: u32, n: vec3f, pair: ptr<function, Pair>, impulse: vec3f) {
    (*pair).a.linear += vec4f(impulse * (*pair).a.linear.w, 0.0);
    (*pair).b.linear -= vec4f(impulse * (*pair).b.linear.w, 0.0);
    if LEVERED {
        twist(pair, vec4f(impulse, 0.0) * first_levers[k], vec4f(impulse, 0.0) * second_levers[k]);
    } else {
        twist(pair, cross(impulse, n), cross(impulse, n));
    }
}

fn turning(k: u32, pair: Pair) -> vec3f {
    if LEVERED {
        return (first_turns[k] * pair.a.angular.xyz + second_turns[k] * pair.b.angular.xyz).xyz;
    }
    return turn_factors[k].x * pair.a.angular.xyz + turn_factors[k].y * pair.b.angular.xyz;
}

fn push_couple(k: u32, pair: ptr<function, Pair>, impulse: vec3f) {
    if LEVERED {
        twist(pair, vec4f(impulse, 0.0) * first_turns[k], vec4f(impulse, 0.0) * second_turns[k]);
    } else {
        twist(pair, impulse * turn_factors[k].x, impulse * turn_factors[k].y);
    }
}

fn within_disc(centre: vec3f, offset: vec3f, limit: f32) -> vec3f {
    return centre + offset * min(limit / sqrt(dot(offset, offset) + TINY), 1.0);
}

fn in_cone(normal: vec4f, response: Response, impulse: vec3f, grip: f32, velocity: vec3f) -> vec3f {
    let n = normal.xyz;
    let friction = normal.w;
    if rules.law == RELAXED {
        let point = impulse - velocity * (3.0 / response.trace);
        let shear = reject(point, n);
        let on_surface = (friction * length(shear) + dot(point, n)) / (friction * friction + 1.0);
        let pressure = max(max(on_surface, dot(point, n)), 0.0);
        return within_disc(n * pressure, shear, friction * pressure);
    }
    let pressure = max(dot(impulse, n) - dot(velocity, n) / response.normal, 0.0);
    if rules.law != COULOMB {
        return n * pressure;
    }
    let slip = velocity + response.coupling * (pressure - dot(impulse, n));
    let shear = reject(impulse - slip / response.tangent, n);
    return within_disc(n * pressure, shear, max(friction * pressure + grip, 0.0));
}

// `dᵀ W d` and `|W d|²` as sums, and the latter as a maximum.
fn size_of(change: vec3f, response: f32) -> vec4f {
    let energy = dot(change, change) * response;
    return vec4f(energy, energy * response, 0.0, energy * response);
}

// A step that no sweep has written yet may hold anything.
fn momentum_of(step: vec4f, beta: f32) -> vec3f {
    return select(step.xyz * beta, vec3f(), beta == 0.0);
}

fn relax_couple(k: u32, n: vec3f, pair: ptr<function, Pair>, pressure: f32, beta: f32) -> vec4f {
    let bias = couple_biases[k];
    let held = couple_impulses[k];
    let step = couple_steps[k];
    let momentum = momentum_of(step, beta);
    let impulse = held.xyz + momentum;
    let trial = impulse - (turning(k, *pair) + bias.xyz) * (rules.omega / (bias.w + TINY));
    let about = n * clamp(dot(trial, n), -step.w * pressure, step.w * pressure);
    let change = (within_disc(about, reject(trial, n), held.w * pressure) - impulse) * rules.lambda;
    couple_impulses[k] = vec4f(impulse + change, held.w);
    couple_steps[k] = vec4f(momentum + change, step.w);
    push_couple(k, pair, change);
    return size_of(change, bias.w);
}

fn relax(k: u32, beta: f32) -> vec4f {
    let bodies = ends[k];
    let normal = normals[k];
    let held = impulses[k];
    let momentum = momentum_of(steps[k], beta);
    let impulse = held.xyz + momentum;
    var pair = gather(bodies);
    let apart = pair.a.linear.xyz - pair.b.linear.xyz + biases[k].xyz;
    let velocity = apart + rubbing(k, normal.xyz, pair);
    let response = response_of(k, pair);
    let aim = in_cone(normal, response, impulse, held.w, velocity * rules.omega);
    let change = (aim - impulse) * rules.lambda;
    impulses[k] = vec4f(impulse + change, held.w);
    steps[k] = vec4f(momentum + change, 0.0);
    var size = size_of(change, response.normal);
    if rules.deferred == 0u {
        push(k, normal.xyz, &pair, change);
    }
    if COUPLES {
        size = fold(size, relax_couple(k, normal.xyz, &pair, max(dot(aim, normal.xyz), 0.0), beta));
    }
    if rules.deferred == 0u {
        scatter(bodies, pair);
    }
    return size;
}

// Gives the bodies the first guess, or what a deferred sweep left.
fn apply_step(k: u32) -> vec4f {
    var pair = gather(ends[k]);
    push(k, normals[k].xyz, &pair, steps[k].xyz);
    if COUPLES {
        push_couple(k, &pair, couple_steps[k].xyz);
    }
    scatter(ends[k], pair);
    return size_of(steps[k].xyz, response_of(k, pair).normal);
}
