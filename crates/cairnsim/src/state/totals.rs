//! The energy and the hash of a whole world.

use crate::bodies::record::BodyState;
use crate::model::report::Energy;
use crate::physics::bonds::Bond;
use crate::state::State;
use cairnsim_threads as threads;
use xxhash_rust::xxh3::Xxh3;

/// The bodies that one thread sums at a time. The chunks are fixed, so the sum has the same bits on any threads.
const CHUNK: usize = 1024;

/// The kinetic energy of a free body, and its potential energy in gravity.
#[inline]
pub(crate) fn energy_of(state: &State, body: &BodyState) -> Energy {
    let kinetic = 0.5 * body.mass * state.bodies.extras.speed_squared(body, body.twist());
    Energy { kinetic, potential: -(body.mass * state.gravity.dot(body.position)) }
}

/// The energy of the free bodies, of the joints' springs and armatures, of elastic contacts and bonds, and of
/// the long-range forces.
pub(crate) fn energy(state: &State) -> Energy {
    let add = |sum: Energy, part: Energy| Energy {
        kinetic: sum.kinetic + part.kinetic,
        potential: sum.potential + part.potential,
    };
    let chunks = threads::map(state.bodies.now.chunks(CHUNK), |_, chunk| {
        chunk
            .iter()
            .filter(|body| body.is_free())
            .map(|body| energy_of(state, body))
            .fold(Energy::default(), add)
    });
    let bodies = chunks.into_iter().fold(Energy::default(), add);
    let joints = state
        .joints
        .iter()
        .map(|joint| joint.energy(state.joint_context()))
        .fold(Energy::default(), add);
    let elastic = state.deflections.energy() + state.bonds.iter().map(Bond::energy).sum::<f64>();
    let long_range = state.forces.long_range(&state.bodies, |_, _| {});
    add(add(bodies, joints), Energy { kinetic: 0.0, potential: elastic + long_range })
}

/// A hash of the ids, poses and velocities of the dynamic bodies. It takes them in the order of their ids, so it does
/// not depend on their slots.
pub(crate) fn hash(state: &State) -> u64 {
    let mut hasher = Xxh3::new();
    for body in state.bodies.by_id().filter(|body| body.is_dynamic()) {
        hasher.update(&body.id.0.to_le_bytes());
        let vectors = [body.position, body.velocity, body.spin].map(<[f64; 3]>::from);
        for value in vectors.as_flattened().iter().chain(&body.orientation.to_array()) {
            hasher.update(&value.to_le_bytes());
        }
    }
    hasher.digest()
}
