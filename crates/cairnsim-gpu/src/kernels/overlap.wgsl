// Measuring overlap, and removing it in positions: the twin of `overlap.rs` in `cairnsim`. All these lengths
// are shares of the smaller body's size.

const CRASH_DEPTH = 0.25;
const SLOP = 0.25;
const MAX_MOVE = 0.25;
const MAX_CORRECTION = 0.1;

// The bits of each sphere's deepest overlap, and the id of the other body.
var<storage, read_write> depths: array<vec2u>;

var<private> deepest: vec2u;

// Notes a gap, and returns whether the path that led to it needs a look.
fn inspect(gap: f32, size: f32, travel: vec3f, other: u32) -> bool {
    let depth = -gap / size;
    if depth > bitcast<f32>(deepest.x) {
        deepest = vec2u(bitcast<u32>(depth), id_of(other));
    }
    return scene.lead < 0.0 && (depth > CRASH_DEPTH || length(travel) > size);
}

fn survey_spheres(slot: u32) {
    let a = places[slot];
    var walk = neighbours_of(slot);
    while next_neighbour(&walk) {
        let b = places[walk.other];
        let offset = offset_between(a, b);
        let radii = a.radius + b.radius;
        let size = min(a.radius, b.radius);
        let travel = (motions[slot].velocity - motions[walk.other].velocity) * (-2.0 * scene.lead);
        if inspect(length(offset) - radii, size, travel, walk.other) {
            let nearest = offset - travel * saturate(dot(offset, travel) / max(dot(travel, travel), TINY));
            if length(nearest) < min(distance(offset, travel), radii) - CRASH_DEPTH * size {
                atomicStore(&status.crashed, 1u);
            }
        }
    }
}

fn survey_walls(slot: u32) {
    let radius = places[slot].radius;
    var walk = pieces_near(slot);
    while next_piece(&walk) {
        let size = min(radius, walls[walk.wall].size);
        let travel = walk.velocity * (-2.0 * scene.lead);
        if inspect(separation(walk.wall, walk.piece, walk.centre).distance - radius, size, travel, walk.key) {
            let start = walk.centre - travel;
            let allowed = min(separation(walk.wall, walk.piece, start).distance, radius) - CRASH_DEPTH * size;
            if follow(walk, start, travel, allowed).time < 1.0 {
                atomicStore(&status.crashed, 1u);
            }
        }
    }
}

@compute @workgroup_size(GROUP)
fn survey(@builtin(global_invocation_id) id: vec3u) {
    let slot = item(id);
    if is_berthed(slot) {
        survey_spheres(slot);
        survey_walls(slot);
        check_budget();
    }
    if slot < args.count {
        depths[slot] = deepest;
    }
    if deepest.x > atomicLoad(&status.deepest) {
        atomicMax(&status.deepest, deepest.x);
    }
}

// Of the spheres that overlap most, the last is found first, and then it names its pair.
@compute @workgroup_size(GROUP)
fn name_deepest(@builtin(global_invocation_id) id: vec3u) {
    let slot = item(id);
    if slot >= args.count || depths[slot].x == 0u || depths[slot].x != atomicLoad(&status.deepest) {
        return;
    } else if args.mode == 0u {
        atomicMax(&status.deepest_slot, slot);
    } else if slot == atomicLoad(&status.deepest_slot) {
        status.deepest_pair = vec2u(tags[slot].id, depths[slot].y);
    }
}

@compute @workgroup_size(GROUP)
fn build_projection(@builtin(global_invocation_id) id: vec3u) {
    let k = item(id);
    if k < args.count {
        let contact = contact_at(k);
        let room = max(contact.gap + SLOP * scene.max_overlap * contact.size, -MAX_CORRECTION * contact.size);
        set_block(lanes[k], contact, 0.0, vec4f(contact.normal * room, 0.0), vec3f());
    }
}

// Sums the moments that the moves add.
@compute @workgroup_size(GROUP)
fn project(@builtin(global_invocation_id) id: vec3u) {
    var moment = vec3f();
    for (var slot = id.x; slot < args.count; slot += args.threads) {
        let wanted = records[slot].linear.xyz;
        if is_below(length(wanted), HUGE) {
            let shift = within_disc(vec3f(), wanted, MAX_MOVE * places[slot].radius);
            places[slot] = moved(places[slot], shift);
            moment += places[slot].mass * shift;
        }
    }
    add_partial(id.x % GROUP, id.x / GROUP, vec4f(moment, 0.0));
}
