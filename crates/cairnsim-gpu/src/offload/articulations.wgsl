// The update of articulations after each sweep, by their response matrices, and the exchange of their bodies and
// contacts with the host. `articulations.rs` explains the method, and describes the fields of the structs.

// A value that the host's solve of the articulations reads and changes: a solver body, or a contact's impulse.
struct Exchanged {
    values: SolverBody,
    body: u32,
    contact: u32,
}

// The linear or the angular velocity of one body of an articulation, divided by its causes.
struct JointVelocity {
    from_joints: vec3f,
    body: u32,
    previous_from_joints: vec3f,
    row: u32,
    host_from_joints: vec3f,
    host_from_others: vec3f,
}

var<storage, read_write> exchanged: array<Exchanged>;
// The norms of the change that the host's solve made, which count towards the next stopping test.
var<uniform> host_norms: vec4f;
var<storage, read_write> joint_velocities: array<JointVelocity>;
// For each articulation, the index of its first entry in `joint_velocities`, and the number of its entries.
var<storage, read_write> articulations: array<vec2u>;
// The response matrices in blocks of 3 × 3, row by row.
var<storage, read_write> responses: array<mat3x3f>;

// For each entry of this workgroup's articulation: the velocity that contacts have added since the host's last solve.
var<workgroup> disturbances: array<vec3f, GROUP>;

// Updates `args.count` articulations: the velocity from the joints becomes its value at the host's last solve, plus the
// response matrix times the disturbances. A workgroup takes one articulation at a time, with a thread for each of its
// entries.
@compute @workgroup_size(GROUP)
fn apply_responses(@builtin(local_invocation_index) thread: u32, @builtin(workgroup_id) group: vec3u) {
    var norms = vec4f();
    for (var articulation = group.x; articulation < args.count; articulation += args.threads / GROUP) {
        let count = select(articulations[articulation].y, 0u, progress.done != 0u);
        let k = articulations[articulation].x + min(thread, articulations[articulation].y - 1u);
        let own = joint_velocities[k];
        let body = solver_bodies[own.body];
        let velocity = select(body.linear, body.angular, thread % 2u == 1u);
        // NNCG has extrapolated the body's whole velocity, so the part that is due to the joints is extrapolated too.
        let from_joints = own.from_joints + (own.from_joints - own.previous_from_joints) * progress.beta;
        disturbances[thread] = velocity.xyz - from_joints - own.host_from_others;
        storageBarrier();
        workgroupBarrier();
        if thread < count {
            var updated = own.host_from_joints;
            for (var other = 0u; other < count; other++) {
                updated += responses[own.row + other] * disturbances[other];
            }
            let change = updated - from_joints;
            joint_velocities[k].previous_from_joints = own.from_joints;
            joint_velocities[k].from_joints = updated;
            if thread % 2u == 1u {
                solver_bodies[own.body].angular = velocity + vec4f(change, 0.0);
            } else {
                solver_bodies[own.body].linear = velocity + vec4f(change, 0.0);
            }
            let energy = dot(change, change) / velocity.w;
            norms = combine(norms, vec4f(energy, energy * body.linear.w, 0.0, energy * body.linear.w));
        }
        workgroupBarrier();
    }
    add_partial(thread, group.x, norms);
}

// Copies the articulations' bodies and contact impulses into `exchanged`, for the host to read.
@compute @workgroup_size(GROUP)
fn gather_exchanged(@builtin(global_invocation_id) id: vec3u) {
    let k = item_index(id);
    if k < args.count && exchanged[k].body != NONE {
        exchanged[k].values = solver_bodies[exchanged[k].body];
    } else if k < args.count {
        exchanged[k].values.linear = impulses[exchanged[k].contact];
    }
}

// Copies the host's new values from `exchanged` back into the problem, and adds `host_norms` to the sweep's norms.
@compute @workgroup_size(GROUP)
fn scatter_exchanged(@builtin(global_invocation_id) id: vec3u) {
    if item_index(id) >= args.count {
        return;
    }
    let own = exchanged[item_index(id)];
    if own.body != NONE {
        solver_bodies[own.body] = own.values;
    } else {
        increments[own.contact] += own.values.linear - impulses[own.contact];
        impulses[own.contact] = own.values.linear;
    }
    if item_index(id) == 0u {
        partials[0] = combine(partials[0], host_norms);
    }
}
