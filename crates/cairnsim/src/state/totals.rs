//! Sums over a whole world. Among several ranks, only the root has the energy of the joints and bonds.

use crate::bodies::record::BodyState;
use crate::model::report::Energy;
use crate::physics::bonds::Bond;
use crate::state::State;
use cairnsim_ranks::Message;
use glam::DVec2;

/// The kinetic energy of a free body, and its potential energy in gravity.
#[inline]
pub(crate) fn energy_of(state: &State, body: &BodyState) -> Energy {
    let kinetic = 0.5 * body.mass * state.bodies.extras.speed_squared(body, body.twist());
    Energy { kinetic, potential: -(body.mass * state.gravity.dot(body.position)) }
}

fn sum_over_free_bodies<T: Message + Default + Send>(
    State { bodies, .. }: &State,
    term: impl Fn(&BodyState) -> T + Sync,
    add: impl Fn(T, T) -> T + Sync,
) -> T {
    let of_slice = |_, bodies: &[BodyState]| {
        let free = bodies.iter().filter(|body| body.is_free() && !body.is_ghost);
        free.map(&term).fold(T::default(), &add)
    };
    // Bodies that have entered since the last sort may follow the walls.
    let unsorted = of_slice(0, &bodies.now[bodies.partition.bodies()..]);
    add(bodies.sum_tiles(bodies.map_tiles(of_slice), &add), unsorted)
}

/// The sums over the free bodies of their masses times their sizes, and times the squares of those.
pub(crate) fn size_moments(state: &State) -> DVec2 {
    let of_body = |body: &BodyState| {
        let size = state.bodies.extras.size(body);
        DVec2::new(size, size * size) * body.mass
    };
    sum_over_free_bodies(state, of_body, |a, b| a + b)
}

/// The kinetic energy and the mass of the bulk.
pub(crate) fn of_bulk(state: &State) -> [f64; 2] {
    let of_body = |body: &BodyState| match body.is_in_bulk {
        true => DVec2::new(energy_of(state, body).kinetic, body.mass),
        false => DVec2::ZERO,
    };
    sum_over_free_bodies(state, of_body, |a, b| a + b).into()
}

/// The energy of the free bodies, of the joints' springs and armatures, of elastic contacts and bonds, and of
/// the long-range forces.
pub(crate) fn energy(state: &State) -> Energy {
    let add = |sum: Energy, part: Energy| Energy {
        kinetic: sum.kinetic + part.kinetic,
        potential: sum.potential + part.potential,
    };
    let bodies = sum_over_free_bodies(state, |body| energy_of(state, body), add);
    let joints = state
        .joints
        .iter()
        .map(|joint| joint.energy(state.joint_context()))
        .fold(Energy::default(), add);
    let elastic =
        state.deflections.energy(&state.bodies) + state.bonds.iter().map(Bond::energy).sum::<f64>();
    let long_range = state.forces.long_range(&state.bodies, |_, _| {});
    add(add(bodies, joints), Energy { kinetic: 0.0, potential: elastic + long_range })
}
