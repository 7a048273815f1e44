// The contact forces that users ask for. `args.first` is 1 after impacts.

// Spheres that only just touch press on each other by rounding. A force below this share of all that contacts
// exert on a sphere is not listed.
const NOISE = 1e-5;

// With the id of the first body; `past_keys` has that of the second.
struct Touch {
    force: vec3f,
    id: u32,
}

var<storage, read_write> touches: array<Touch>;

// It goes as far towards the second solve as the bodies did.
fn final_load(k: u32) -> mat2x3f {
    var load = solved_load(k);
    if args.first != 0u {
        let share = shares[pairs[k].x];
        load[0] = mix(past_forces[k].xyz, load[0], share);
        if scene.couples != 0u {
            load[1] = mix(past_couples[k].xyz, load[1], share);
        }
    }
    return load;
}

// The walls come first, and then the special spheres.
fn ledger_of(body: u32) -> u32 {
    if body >= WALL {
        return select(NONE, wall_of(body), walls[wall_of(body)].is_tracked != 0u);
    }
    let special = tags[body].special;
    if special == NONE || specials[special].is_tracked == 0u {
        return NONE;
    }
    return scene.walls + special;
}

@compute @workgroup_size(GROUP)
fn sum_loads(@builtin(global_invocation_id) id: vec3u) {
    let k = item(id);
    if k >= args.count {
        return;
    }
    let ledgers = vec2u(ledger_of(pairs[k].x), ledger_of(pairs[k].y));
    if all(ledgers == vec2u(NONE)) {
        return;
    }
    let contact = contact_at(k);
    let load = final_load(k);
    var arms = array(contact.normal * -places[contact.a].radius, second_arm(contact));
    for (var end = 0u; end < 2u; end++) {
        let side = 1.0 - 2.0 * f32(end);
        if ledgers[end] != NONE {
            tally(2u * ledgers[end], load[0] * side);
            let torque = cross(arms[end], load[0]) + load[1] * contact.effective_radius;
            tally(2u * ledgers[end] + 1u, torque * side);
        }
    }
}

@compute @workgroup_size(GROUP)
fn list_touches(@builtin(global_invocation_id) id: vec3u) {
    let k = item(id);
    if k < args.count {
        let slot = pairs[k].x;
        let force = final_load(k)[0];
        let whole = length(records[slot].linear.xyz) * places[slot].mass / (scene.span * scene.h);
        touches[k] = Touch(select(force, vec3f(), length(force) < NOISE * whole), tags[slot].id);
    }
}
