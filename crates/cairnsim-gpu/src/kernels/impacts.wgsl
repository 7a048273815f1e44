// Restitution: the twin of `impacts.rs` in `cairnsim`, which explains the two solves and the limit on energy.

const RESTING_STEPS = 2.0;

// The work that a unit of impulse may do, and whether the first solve closed the contact.
var<storage, read_write> credits: array<vec4f>;
var<storage, read_write> first_records: array<Record>;
// A forest of clusters, each with its lowest slot as its root.
var<storage, read_write> parents: array<atomic<u32>>;
// How far each sphere goes towards the second solve.
var<storage, read_write> shares: array<f32>;

var<workgroup> common_root: u32;

// The speed at which a closed contact must part, and how much its approach sped up before the impact.
fn rebound_of(contact: Contact) -> vec2f {
    let restitution = laws[contact.law].restitution;
    let before = -dot(slip_of(contact, true), contact.normal);
    let gain = -dot(slip_of(contact, false), contact.normal) - before;
    let resting = RESTING_STEPS * max(abs(gain), length(scene.gravity) * scene.h);
    if restitution == 0.0 || abs(before) < resting + STILL * contact.size / scene.h {
        return vec2f();
    } else if before < 0.0 {
        return vec2f(restitution * before, 0.0);
    }
    let impact = sqrt(max(before * (before + gain) + 2.0 * gain * max(contact.gap, 0.0) / scene.h, 0.0));
    return vec2f(clamp(restitution * impact + 0.5 * gain, 0.0, impact), impact - before);
}

// Makes the problem the second.
@compute @workgroup_size(GROUP)
fn aim_at_rebounds(@builtin(global_invocation_id) id: vec3u) {
    let k = item(id);
    if k >= args.count {
        return;
    }
    let contact = contact_at(k);
    var shift = 1e4;
    credits[k] = vec4f();
    if any(impulses[lanes[k]].xyz != vec3f()) {
        let rebound = rebound_of(contact);
        var credit = contact.normal * (0.5 * rebound.y);
        if contact.b >= WALL {
            credit += 0.5 * (second_surface(contact, true) + second_surface(contact, false));
        }
        if rebound.x > 0.0 {
            atomicStore(&status.bounces, 1u);
        }
        credits[k] = vec4f(credit, 1.0);
        shift = -allowance(contact.gap) - rebound.x * scene.h;
    }
    biases[lanes[k]] += vec4f(contact.normal * shift, 0.0);
}

@compute @workgroup_size(GROUP)
fn keep_first_solve(@builtin(global_invocation_id) id: vec3u) {
    if item(id) < args.count {
        first_records[item(id)] = records[item(id)];
        atomicStore(&parents[item(id)], item(id));
    }
}

// Parents only ever fall, so whatever other threads do meanwhile, this stays within the cluster.
fn root_of(slot: u32) -> u32 {
    var root = slot;
    var parent = atomicLoad(&parents[root]);
    while parent != root {
        let next = atomicLoad(&parents[parent]);
        if next != parent {
            atomicMin(&parents[root], next);
        }
        root = parent;
        parent = next;
    }
    return root;
}

@compute @workgroup_size(GROUP)
fn join_clusters(@builtin(global_invocation_id) id: vec3u) {
    let k = item(id);
    if k >= args.count || credits[k].w == 0.0 || pairs[k].y >= WALL {
        return;
    }
    var apart = pairs[k];
    while apart.x != apart.y && may_go_on() {
        let roots = vec2u(root_of(apart.x), root_of(apart.y));
        let low = min(roots.x, roots.y);
        let high = max(roots.x, roots.y);
        // If another thread gave `high` a parent first, that one has to be joined too.
        let parent = atomicMin(&parents[high], low);
        apart = vec2u(low, select(parent, low, parent == high));
    }
    check_budget();
}

fn further(slot: u32) -> mat2x3f {
    return change_of(records[slot], slot) - change_of(first_records[slot], slot);
}

fn product(slot: u32, a: mat2x3f, b: mat2x3f) -> f32 {
    let inertia = motions[slot].rim_mass * places[slot].radius * places[slot].radius;
    return 0.5 * (places[slot].mass * dot(a[0], b[0]) + inertia * dot(a[1], b[1]));
}

// The energy that impulses add is `c + b s + a s²` at a share `s`. This is (a, b, c).
fn work_on(slot: u32) -> vec3f {
    let first = change_of(first_records[slot], slot);
    let more = further(slot);
    let start = start_motions[slot];
    let sum = first + mat2x3f(start.velocity + motions[slot].velocity, start.spin + motions[slot].spin);
    var work = vec3f(product(slot, more, more), product(slot, sum + first, more), product(slot, sum, first));
    for (var k = contact_starts[slot]; k < contact_starts[slot + 1u]; k++) {
        let credit = credits[k].xyz * scene.span;
        if any(credit != vec3f()) {
            let force = past_forces[k].xyz;
            work -= vec3f(0.0, dot(solved_load(k)[0] - force, credit), dot(force, credit));
        }
    }
    return work;
}

// A bed is mostly one cluster, so a group first adds up what it has of its first sphere's.
@compute @workgroup_size(GROUP)
fn sum_work(@builtin(global_invocation_id) id: vec3u) {
    let slot = item(id);
    let lane = id.x % GROUP;
    var root = NONE;
    var work = vec3f();
    if is_here(slot) {
        root = root_of(slot);
        work = work_on(slot);
    }
    if lane == 0u {
        common_root = root;
    }
    let is_common = workgroupUniformLoad(&common_root) == root;
    let together = fold_group(lane, vec4f(select(vec3f(), work, is_common), 0.0)).xyz;
    if root != NONE && (lane == 0u || !is_common) {
        tally(root, select(work, together, lane == 0u));
    }
}

@compute @workgroup_size(GROUP)
fn share_impacts(@builtin(global_invocation_id) id: vec3u) {
    let slot = item(id);
    if !is_here(slot) {
        return;
    }
    let sums = total(root_of(slot));
    let work = vec3f(sums.xy, min(sums.z, 0.0)) / max(largest(abs(sums)), TINY);
    var share = 1.0;
    if work.x + work.y + work.z > 0.0 {
        // The root in whichever form subtracts nothing.
        let radical = sqrt(work.y * work.y - 4.0 * work.x * work.z);
        let roots = vec2f(radical - work.y, -2.0 * work.z) / vec2f(2.0 * work.x, radical + work.y);
        share = saturate(select(roots.x, roots.y, work.y > 0.0));
    }
    shares[slot] = share;
}

// Spheres move with the velocities of the first solve. `first_records` then keeps what they gain after the
// move, which is when `args.mode` is 1.
@compute @workgroup_size(GROUP)
fn apply_impacts(@builtin(global_invocation_id) id: vec3u) {
    let slot = item(id);
    if is_here(slot) && args.mode == 0u {
        add_change(slot, change_of(first_records[slot], slot));
        let more = further(slot) * shares[slot];
        first_records[slot] = Record(vec4f(more[0], 0.0), vec4f(more[1], 0.0));
    } else if is_here(slot) {
        add_change(slot, mat2x3f(first_records[slot].linear.xyz, first_records[slot].angular.xyz));
    }
}
