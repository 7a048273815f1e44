// Cemented bonds. `physics/bonds.rs` in `cairnsim` explains their law, and `backend/cpu/constraints.rs` their terms.
//
// The points of a bond are contacts with no gap, which come first among those of its first body. That body is resident,
// and the points are fixed in it. So a bond is as precise as a body, however far it is from the origin of a wall.

struct Bond {
    normal: vec3f,
    other: u32,
    bodies: vec2u,
    points: vec2u,
    tension_limit: f32,
    shear_limit: f32,
    crushing_limit: f32,
    ductility: f32,
    compliance: vec2f,
    friction: f32,
    size: f32,
    damage: f32,
    is_broken: u32,
    lasting: f32,
    yielding: f32,
    first_contact: u32,
}

struct BondPoint {
    anchor: vec3f,
    weight: f32,
    force: vec3f,
    elastic_force: vec3f,
}

// Those of one first body are consecutive.
var<storage, read_write> bonds: array<Bond>;
// The start and the end of each body's.
var<storage, read_write> bond_ranges: array<vec2u>;
var<storage, read_write> bond_points: array<BondPoint>;
// For each point, what the arcs of its bodies add to its movement in a kick, and its whole movement with no impulses.
var<storage, read_write> bond_biases: array<mat3x2f>;
// For the root of each bonded structure in `parents`, the body that the structure turns with: a wall, or else itself.
var<storage, read_write> references: array<atomic<u32>>;

// Whether the dispatch is due, and `k` is the index of a bond that holds.
fn is_bond(k: u32) -> bool {
    return k < due_count(scene.bonds) && bonds[k].is_broken == 0u;
}

// Whether a body is the first of a bond that holds the one with this `id`.
fn is_bonded_to(slot: u32, id: u32) -> bool {
    for (var k = bond_ranges[slot].x; k < bond_ranges[slot].y; k++) {
        if bonds[k].other == id && bonds[k].is_broken == 0u {
            return true;
        }
    }
    return false;
}

fn are_bonded(a: u32, b: u32) -> bool {
    return scene.bonds > 0u && (is_bonded_to(a, tags[b].id) || is_bonded_to(b, tags[a].id));
}

// Gives the bonds the slots that their bodies will have after a sort.
@compute @workgroup_size(GROUP)
fn renumber_bonds(@builtin(global_invocation_id) id: vec3u) {
    let k = item_index(id);
    for (var end = 0u; end < 2u && is_bond(k) && bonds[k].bodies[end] < WALL; end++) {
        let entry = cell_entries[bonds[k].bodies[end]];
        bonds[k].bodies[end] = entry.y;
        bonds[k].is_broken = u32(entry.x == NONE);
    }
}

// The key of the first part of the wall with this `id`. The walls are in the order of their ids.
fn key_of_wall(id: u32) -> u32 {
    var range = vec2u(0u, scene.walls - 1u);
    while range.x < range.y {
        let middle = (range.x + range.y) / 2u;
        range = select(vec2u(range.x, middle), vec2u(middle + 1u, range.y), walls[middle].id < id);
    }
    return WALL | range.x;
}

// If `args.mode` is `COUNTING`, writes the number of each body's bonded points to `contact_starts`. Otherwise lists them,
// and opens the body's contacts with the walls that it is bonded to. A bond ends when an outlet removes one of its bodies.
@compute @workgroup_size(GROUP)
fn touch_bonds(@builtin(global_invocation_id) id: vec3u) {
    let slot = item_index(id);
    if !is_slot(slot) {
        return;
    }
    next_contact = select(contact_starts[slot], 0u, args.mode == COUNTING);
    for (var k = bond_ranges[slot].x; k < bond_ranges[slot].y; k++) {
        let bond = bonds[k];
        var other = bond.bodies.y;
        var offset = vec3f();
        if bond.is_broken != 0u || !is_present(slot) || (other < WALL && !is_present(other)) {
            bonds[k].is_broken = 1u;
            continue;
        } else if other >= WALL {
            other = key_of_wall(bond.other);
            offset = wall_offset(slot, other);
        } else {
            offset = offset_between(positions[slot], positions[other]);
        }
        bonds[k].bodies.y = other;
        bonds[k].first_contact = next_contact;
        for (var point = bond.points.x; point < bond.points.y; point++) {
            let arm = rotate(orientations[slot], bond_points[point].anchor);
            add_contact(slot, other, rotate(orientations[slot], bond.normal), 0.0, mat2x4f(vec4f(arm, FLAT), vec4f(arm + offset, FLAT)));
        }
    }
    if args.mode == COUNTING {
        contact_starts[slot] = next_contact;
        return;
    }
    for (var k = next_contact; k < contact_starts[slot + 1u]; k++) {
        if contacts[k].y >= WALL && is_bonded_to(slot, id_of(contacts[k].y)) {
            geometries[k].w = UNREACHABLE_GAP * positions[slot].radius;
        }
    }
}

// Makes each body a structure of its own.
@compute @workgroup_size(GROUP)
fn separate_structures(@builtin(global_invocation_id) id: vec3u) {
    let slot = item_index(id);
    if is_slot(slot) {
        atomicStore(&parents[slot], slot);
        atomicStore(&references[slot], slot);
    }
}

// If `args.operand` is 0, unites the structures that are bonded to each other. If it is 1, gives them their walls.
@compute @workgroup_size(GROUP)
fn join_structures(@builtin(global_invocation_id) id: vec3u) {
    let k = item_index(id);
    if !is_bond(k) {
        return;
    } else if args.operand == 0u && bonds[k].bodies.y < WALL {
        unite(bonds[k].bodies);
    } else if args.operand == 1u && bonds[k].bodies.y >= WALL {
        atomicMax(&references[root_of(bonds[k].bodies.x)], bonds[k].bodies.y);
    }
}

// The angular velocity with which a body or a wall is expected to turn in the kick.
fn turning_spin(body: u32) -> vec3f {
    return expected_twist(body, select(0.0, scene.force_duration, scene.lag > 0.0))[1];
}

// What torque-free rotation adds to the mean of that.
fn precession_of(body: u32) -> vec3f {
    if body >= WALL || any(scene.plane_normal != vec3f()) {
        return vec3f();
    }
    let spin = turning_spin(body);
    return spin_of(body, cross(angular_momentum(body, orientations[body], spin), spin)) * (0.5 * scene.look_ahead);
}

// Fills `bond_biases`, and limits each bond to the work that it can still do.
@compute @workgroup_size(GROUP)
fn predict_bonds(@builtin(global_invocation_id) id: vec3u) {
    let k = item_index(id);
    if !is_bond(k) {
        return;
    }
    let bond = bonds[k];
    let spin = turning_spin(atomicLoad(&references[root_of(bond.bodies.x)]));
    let turn = turned(vec4f(0.0, 0.0, 0.0, 1.0), spin * scene.look_ahead);
    var speed = 0.0;
    var power = 0.0;
    for (var point = bond.points.x; point < bond.points.y; point++) {
        let contact = contact_at(bond.first_contact + point - bond.points.x);
        var between = contact.arm_a - contact.arm_b;
        if contact.b >= WALL {
            between -= walls[wall_of(contact.b)].arm;
        }
        let chord = 2.0 * cross(turn.xyz, cross(turn.xyz, between) + between * turn.w);
        let arc = (chord / scene.look_ahead - cross(spin, between) + cross(precession_of(contact.a), contact.arm_a)
            - cross(precession_of(contact.b), contact.arm_b)) * (1.0 - scene.plane_normal);
        bond_biases[point] = packed(mat2x3f(arc, arc + contact_velocity(contact, false) - unloaded_gain(contact)) * scene.h);
        let velocity = expected_velocity(contact, scene.lag);
        speed = max(speed, length(velocity));
        power += bond_points[point].weight
            * (bond.tension_limit * max(dot(velocity, contact.normal), 0.0) + bond.shear_limit * length(reject(velocity, contact.normal)));
    }
    let force = power / max(speed, TINY);
    let remaining = bond.ductility - bond.damage * bond.size;
    let impulse = short_range_impulse(force, speed, remaining, mobility_of(contact_at(bond.first_contact)));
    bonds[k].lasting = select(1.0, impulse / max(force * scene.force_duration, TINY), force > 0.0);
}

// The elastic displacement of a point of mean area under a `force`, both in the frame of the bond's first body.
fn bond_displacement(bond: Bond, force: vec3f) -> vec3f {
    return yielding_velocity(bond.compliance, bond.normal, force);
}

// Replaces what the kernels for contacts have made of the bonded points.
@compute @workgroup_size(GROUP)
fn build_bonds(@builtin(global_invocation_id) id: vec3u) {
    let k = item_index(id);
    if !is_bond(k) {
        return;
    }
    let bond = bonds[k];
    // What turns a force into an impulse in the solver's units.
    let scale = scene.force_duration * scene.h;
    for (var point = bond.points.x; point < bond.points.y; point++) {
        let weight = bond_points[point].weight;
        var own = Resistance();
        own.adhesion = bond.tension_limit * bond.lasting * scale * weight;
        own.compliance = bond.compliance / (scale * weight);
        own.limit = own.adhesion + bond.crushing_limit * scale * weight;
        own.shear_cohesion = (bond.shear_limit - bond.friction * bond.tension_limit) * bond.lasting * scale * weight;
        let contact = bond.first_contact + point - bond.points.x;
        let index = solver_indices[contact];
        let adhesion = normals[index].xyz * own.adhesion;
        let displacement = rotate(orientations[bond.bodies.x], bond_displacement(bond, bond_points[point].elastic_force / weight));
        normals[index].w = bond.friction;
        biases[index].velocity = unpacked(bond_biases[point])[1] - displacement - adhesion * own.compliance.x;
        resistances[index] = own;
        set_first_impulses(index, adhesion, bond_points[point].force * (scale * f32(scene.warm_start)));
        extra_loads[contact].softness = BONDED;
        if scene.is_elastic != 0u {
            springs[contact] = Spring();
        }
    }
}

// A projection has no friction, so there a bond can hold only along its normal. This much adhesion does.
@compute @workgroup_size(GROUP)
fn hold_bonds(@builtin(global_invocation_id) id: vec3u) {
    let k = item_index(id);
    if !is_bond(k) {
        return;
    }
    let bond = bonds[k];
    let mass = min(positions[bond.bodies.x].mass, positions[select(bond.bodies.y, bond.bodies.x, bond.bodies.y >= WALL)].mass);
    for (var point = 0u; point < bond.points.y - bond.points.x; point++) {
        let index = solver_indices[bond.first_contact + point];
        biases[index].velocity = vec3f();
        set_first_impulses(index, normals[index].xyz * (mass * bond.size), vec3f());
    }
}

// Finds how far bond `k` yields in the kick, and how far it drifts where it holds. Returns the energy that it will store.
fn move_bond(k: u32) -> f32 {
    let bond = bonds[k];
    let frame = orientations[bond.bodies.x];
    // The drift and the yielding.
    var furthest = vec2f();
    var energy = 0.0;
    for (var point = bond.points.x; point < bond.points.y; point++) {
        let contact = bond.first_contact + point - bond.points.x;
        let weight = bond_points[point].weight;
        let force = unrotate(frame, forces[contact].force) / weight;
        let compression = dot(force, bond.normal);
        let holds = -compression < AT_LIMIT * bond.tension_limit * bond.lasting && compression < AT_LIMIT * bond.crushing_limit
            && length(reject(force, bond.normal)) < AT_LIMIT * (bond.shear_limit * bond.lasting + bond.friction * compression);
        let movement = contact_velocity(contact_at(contact), false) * scene.h + unpacked(bond_biases[point])[0];
        let inelastic = unrotate(frame, movement) + bond_displacement(bond, force - bond_points[point].elastic_force / weight);
        furthest = max(furthest, vec2f(f32(holds), f32(!holds)) * (length(inelastic) / bond.size));
        energy += 0.5 * weight * dot(force, bond_displacement(bond, force));
        bond_points[point].force = forces[contact].force;
    }
    bonds[k].yielding = furthest.y;
    if bitcast<u32>(furthest.x) > atomicLoad(&status.bond_drift) {
        atomicMax(&status.bond_drift, bitcast<u32>(furthest.x));
    }
    return energy;
}

fn will_break(bond: Bond) -> bool {
    return (bond.damage + bond.yielding) * bond.size > bond.ductility;
}

// After a kick, sums the energy of the bonds that will hold, their number, and that of those that will break.
@compute @workgroup_size(GROUP)
fn sum_bonds(@builtin(global_invocation_id) id: vec3u) {
    var sums = vec3f();
    for (var k = id.x; k < due_count(scene.bonds); k += args.threads) {
        if is_bond(k) {
            let energy = move_bond(k);
            sums += select(vec3f(energy, 1.0, 0.0), vec3f(0.0, 0.0, 1.0), will_break(bonds[k]));
        }
    }
    set_partial(OF_BONDS, id, sums);
}

// An impulse that a substep spreads out may be one that a bond could not have held. It would then have yielded by the
// impulse's energy over its strength. Finds the greatest such distance over its tolerance.
@compute @workgroup_size(GROUP)
fn judge_bonds(@builtin(global_invocation_id) id: vec3u) {
    let k = item_index(id);
    for (var end = 0u; end < 2u && is_bond(k) && bonds[k].bodies[end] < WALL; end++) {
        let bond = bonds[k];
        let error = time_error(bond.bodies[end]);
        let energy = 0.5 * positions[bond.bodies[end]].mass * (error / scene.h) * (error / scene.h);
        let strength = min(bond.tension_limit, bond.shear_limit) * f32(bond.points.y - bond.points.x);
        let ratio = min(energy / max(strength, TINY), 0.5 * error) / (scene.bond_tolerance * bond.ductility);
        if bitcast<u32>(ratio) > atomicLoad(&status.bond_error) {
            atomicMax(&status.bond_error, bitcast<u32>(ratio));
        }
    }
}

// Adds the yielding of an accepted kick to each bond's damage, and breaks those that have failed.
@compute @workgroup_size(GROUP)
fn accept_bonds(@builtin(global_invocation_id) id: vec3u) {
    let k = item_index(id);
    if is_bond(k) {
        let bond = bonds[k];
        bonds[k].damage += bond.yielding;
        bonds[k].is_broken = u32(will_break(bond));
        for (var point = bond.points.x; point < bond.points.y; point++) {
            bond_points[point].elastic_force = unrotate(start_orientations[bond.bodies.x], bond_points[point].force);
        }
    }
}
