//! The energy and the hash of a whole world.

use crate::bodies::record::BodyState;
use crate::model::report::Energy;
use crate::state::State;
use cairnsim_threads as threads;
use xxhash_rust::xxh3::Xxh3;

pub(crate) fn energy(state: &State) -> Energy {
    let of_chunk = |_, bodies: &[BodyState]| {
        bodies.iter().filter(|body| body.is_free()).fold([0.0; 2], |[kinetic, potential], body| {
            let rotation = body.spin.dot(state.bodies.extras.angular_momentum(body, body.spin));
            [
                kinetic + 0.5 * (body.mass * body.velocity.length_squared() + rotation),
                potential - body.mass * state.gravity.dot(body.position),
            ]
        })
    };
    let chunks = threads::map(state.bodies.now.chunks(1024), of_chunk);
    let [kinetic, potential] = [0, 1].map(|k| chunks.iter().fold(0.0, |sum, chunk| sum + chunk[k]));
    let joints = state.joints.iter().map(|link| link.energy(state.joint_context()));
    let [rotors, springs] =
        joints.fold([0.0; 2], |sum, link| [sum[0] + link.kinetic, sum[1] + link.potential]);
    Energy {
        kinetic: kinetic + rotors,
        potential: potential + springs + state.forces.long_range(&state.bodies, |_, _| {}),
    }
}

pub(crate) fn hash(state: &State) -> u64 {
    let mut hasher = Xxh3::new();
    let present = state.bodies.slots.iter().filter_map(|&slot| state.bodies.now.get(slot as usize));
    for body in present.filter(|body| body.is_dynamic()) {
        hasher.update(&body.id.0.to_le_bytes());
        let vectors = [body.position, body.velocity, body.spin].map(<[f64; 3]>::from);
        for value in vectors.as_flattened().iter().chain(&body.orientation.to_array()) {
            hasher.update(&value.to_le_bytes());
        }
    }
    hasher.digest()
}
