// The turn of mechanisms after each sweep. `machines.rs` explains it.

// What the host's turn shares with the sweep: a body's record, or a contact's impulse.
struct Shared {
    values: Record,
    body: u32,
    contact: u32,
}

// The linear or the angular half of the record of a body in a mechanism.
struct Half {
    // What the mechanism's rows have added to it: now, a sweep ago, and at the host's last turn.
    given: vec3f,
    body: u32,
    earlier: vec3f,
    // Where its row of the response begins.
    row: u32,
    base: vec3f,
    // What all else had added at the host's last turn.
    rest: vec3f,
}

var<storage, read_write> lent: array<Shared>;
// The size of what the host's turn changed.
var<uniform> lent_change: vec4f;
var<storage, read_write> halves: array<Half>;
// Where each mechanism's halves begin, and how many it has. One group has a thread for each.
var<storage, read_write> mechanisms: array<vec2u>;
var<storage, read_write> responses: array<mat3x3f>;

var<workgroup> disturbances: array<vec3f, GROUP>;

@compute @workgroup_size(GROUP)
fn respond(@builtin(local_invocation_index) lane: u32, @builtin(workgroup_id) group: vec3u) {
    var size = vec4f();
    for (var mechanism = group.x; mechanism < args.count; mechanism += args.threads / GROUP) {
        let count = select(mechanisms[mechanism].y, 0u, progress.done != 0u);
        let k = mechanisms[mechanism].x + min(lane, mechanisms[mechanism].y - 1u);
        let own = halves[k];
        let record = records[own.body];
        let velocity = select(record.linear, record.angular, lane % 2u == 1u);
        // The record has taken its share of the momentum, and with it this part of it.
        let given = own.given + (own.given - own.earlier) * progress.beta;
        disturbances[lane] = velocity.xyz - given - own.rest;
        storageBarrier();
        workgroupBarrier();
        if lane < count {
            var due = own.base;
            for (var other = 0u; other < count; other++) {
                due += responses[own.row + other] * disturbances[other];
            }
            let change = due - given;
            halves[k].earlier = own.given;
            halves[k].given = due;
            if lane % 2u == 1u {
                records[own.body].angular = velocity + vec4f(change, 0.0);
            } else {
                records[own.body].linear = velocity + vec4f(change, 0.0);
            }
            let energy = dot(change, change) / velocity.w;
            size = fold(size, vec4f(energy, energy * record.linear.w, 0.0, energy * record.linear.w));
        }
        workgroupBarrier();
    }
    add_partial(lane, group.x, size);
}

@compute @workgroup_size(GROUP)
fn lend(@builtin(global_invocation_id) id: vec3u) {
    let k = item(id);
    if k < args.count && lent[k].body != NONE {
        lent[k].values = records[lent[k].body];
    } else if k < args.count {
        lent[k].values.linear = impulses[lent[k].contact];
    }
}

@compute @workgroup_size(GROUP)
fn take_back(@builtin(global_invocation_id) id: vec3u) {
    if item(id) >= args.count {
        return;
    }
    let own = lent[item(id)];
    if own.body != NONE {
        records[own.body] = own.values;
    } else {
        steps[own.contact] += own.values.linear - impulses[own.contact];
        impulses[own.contact] = own.values.linear;
    }
    if item(id) == 0u {
        partials[0] = fold(partials[0], lent_change);
    }
}
