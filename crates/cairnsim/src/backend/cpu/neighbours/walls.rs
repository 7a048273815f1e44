//! How the lists allow for walls that move.

use super::{Neighbours, SKIN};
use crate::state::{FIXED_TILE, Solid, State};
use cairnsim_collide::{Ball, Shape};
use glam::{DQuat, DVec3};
use serde::{Deserialize, Serialize};

/// Where a moving wall was when the lists were made, and how far from there they allow for.
#[derive(Clone, Serialize, Deserialize)]
pub(super) struct Berth {
    position: DVec3,
    orientation: DQuat,
    leeway: f64,
}

/// Of each wall that moves: its slot, its arm, and how far it sweeps in this substep.
fn sweeps(state: &State) -> impl Iterator<Item = (usize, f64, f64)> {
    let presses = state.loose().len()..state.layout.bodies();
    let presses = presses.map(|slot| (slot, 0.0, 2.0 * state.bodies[slot].reach));
    state.movers().map(|(slot, drive)| (slot, drive.arm, drive.sweep)).chain(presses)
}

impl Neighbours {
    pub(super) fn walls_are_berthed(&self, state: &State) -> bool {
        sweeps(state).all(|(slot, arm, sweep)| {
            let (wall, Some(berth)) = (&state.bodies[slot], self.berths.get(&slot)) else {
                return false;
            };
            let turn = 2.0 * (wall.orientation * berth.orientation.conjugate()).xyz().length();
            wall.position.distance(berth.position) + turn * arm + sweep <= berth.leeway
        })
    }

    pub(super) fn berth_walls(&mut self, state: &State) {
        let berths = sweeps(state).map(|(slot, _, sweep)| {
            let Solid { position, orientation, .. } = state.bodies[slot];
            (slot, Berth { position, orientation, leeway: 2.0 * sweep + SKIN * state.typical.0 })
        });
        self.berths = berths.collect();
    }

    /// Makes the tree of the fixed bodies, at their berths, and notes the planes among them.
    pub(super) fn plant_fixed(&mut self, state: &State) {
        self.fixed.rebuild(state.fixed().len(), FIXED_TILE, |k| {
            let (wall, berth) = (&state.fixed()[k], self.berths.get(&(state.layout.bodies() + k)));
            let (centre, leeway) =
                berth.map_or((wall.position, 0.0), |at| (at.position, at.leeway));
            Ball { centre: state.details.cell.wrap(centre), radius: wall.radius + leeway }
        });
        let planes = state.fixed().iter().zip(state.layout.bodies()..).map(|(wall, slot)| {
            let Shape::Plane { normal } = state.details.shape(wall) else { return None };
            let normal = wall.orientation * normal;
            let is_plain = !self.berths.contains_key(&slot) && !state.details.cell.is_periodic();
            is_plain.then(|| (normal, normal.dot(wall.position)))
        });
        self.planes = planes.collect();
    }

    /// The tree offers every body to each plane. This turns most away, with room to spare for rounding.
    #[inline]
    pub(super) fn clears_plane(&self, body: u32, fixed: u32) -> bool {
        let Ball { centre, radius } = self.free.ball(body as usize);
        let clears = |(normal, height): (DVec3, f64)| normal.dot(centre) - height > 1.5 * radius;
        self.planes[fixed as usize].is_some_and(clears)
    }

    /// Walls pass through each other.
    #[inline]
    pub(super) fn is_near_wall(&self, state: &State, [a, wall]: [u32; 2]) -> bool {
        let Ball { centre, radius } = self.free.ball(a as usize);
        let reach = radius + self.berths.get(&(wall as usize)).map_or(0.0, |berth| berth.leeway);
        let mut images = state.details.images(&state.bodies[wall as usize], (centre, 0.0), reach);
        (a as usize) < state.loose().len() && images.any(|image| image.is_near(centre, reach))
    }
}
