//! The contact forces on tracked bodies.

use super::Cpu;
use super::laws::effective_radius;
use crate::state::{Solid, State};
use cairnsim_collide::ContactPoint;
use cairnsim_threads as threads;
use glam::DVec3;

/// What one contact exerts on a tracked body.
pub(super) struct Share {
    pub detail: u32,
    /// The slot of a free body of the contact.
    pub slot: u32,
    /// The force, and the torque about the body's position.
    pub load: [DVec3; 2],
}

/// From the solved problem. The bodies must still be as they were when it was built.
pub(super) fn measure(cpu: &Cpu, state: &State, h: f64) -> Vec<Share> {
    let Cpu { neighbours, contacts, problem, .. } = cpu;
    if state.details.list.iter().all(|detail| detail.load.is_none()) {
        return Vec::new();
    }
    let tracked = |body: &Solid| state.details.of(body).is_some_and(|detail| detail.load.is_some());
    let patches = threads::map(contacts.patches.iter(), |patch, touching| {
        let mut shares = Vec::new();
        let mut add = |k: usize, pair: [u32; 2], point: &ContactPoint| {
            let (ends, force) = (state.pair(pair), problem.impulse(patch, k) * (1.0 / h));
            let couple = problem
                .couple(patch, k)
                .map_or(DVec3::ZERO, |c| c * effective_radius(state, ends) / h);
            for (end, sign) in [1.0, -1.0].into_iter().enumerate() {
                let load = [force, point.arms[end].cross(force) + couple].map(|part| part * sign);
                if tracked(ends[end]) && load != [DVec3::ZERO; 2] {
                    shares.push(Share { detail: ends[end].detail, slot: pair[0], load });
                }
            }
        };
        touching.visit(
            (state, h),
            |_, pair| state.pair(pair).into_iter().any(tracked),
            |first, pair, points| {
                (first..).zip(points).for_each(|(k, point)| add(k, pair, point));
            },
        );
        let bonded = neighbours.patches[patch].bonds.iter().flat_map(|&(bond, pair)| {
            state.bonds[bond].points(state.pair(pair)).map(move |point| (pair, point))
        });
        (touching.len()..).zip(bonded).for_each(|(k, (pair, point))| add(k, pair, &point));
        shares
    });
    patches.into_iter().flatten().collect()
}
