//! How the lists allow for walls that move.

use super::{Neighbours, SKIN};
use crate::bodies::record::BodyState;
use crate::bodies::sort::WALL_TILE;
use crate::state::State;
use cairnsim_collide::{BoundingSphere, Shape};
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
    let presses = state.bodies.free().len()..state.bodies.layout.bodies();
    let presses = presses.map(|slot| (slot, 0.0, 2.0 * state.bodies.now[slot].alert_distance));
    state
        .bodies
        .moving_walls()
        .map(|(slot, kinematics)| (slot, kinematics.arm, kinematics.travel_bound))
        .chain(presses)
}

impl Neighbours {
    pub(super) fn walls_are_berthed(&self, state: &State) -> bool {
        sweeps(state).all(|(slot, arm, sweep)| {
            let (wall, Some(berth)) = (&state.bodies.now[slot], self.berths.get(&slot)) else {
                return false;
            };
            let turn = 2.0 * (wall.orientation * berth.orientation.conjugate()).xyz().length();
            wall.position.distance(berth.position) + turn * arm + sweep <= berth.leeway
        })
    }

    pub(super) fn berth_walls(&mut self, state: &State) {
        let berths = sweeps(state).map(|(slot, _, sweep)| {
            let BodyState { position, orientation, .. } = state.bodies.now[slot];
            (
                slot,
                Berth {
                    position,
                    orientation,
                    leeway: 2.0 * sweep + SKIN * state.bodies.mean.size,
                },
            )
        });
        self.berths = berths.collect();
    }

    /// Makes the tree of the fixed bodies, at their berths, and notes the planes among them.
    pub(super) fn plant_fixed(&mut self, state: &State) {
        self.fixed.rebuild(state.bodies.fixed().len(), WALL_TILE, |k| {
            let (wall, berth) =
                (&state.bodies.fixed()[k], self.berths.get(&(state.bodies.layout.bodies() + k)));
            let (centre, leeway) =
                berth.map_or((wall.position, 0.0), |at| (at.position, at.leeway));
            BoundingSphere {
                centre: state.bodies.extras.cell.wrap(centre),
                radius: wall.radius + leeway,
            }
        });
        let planes =
            state.bodies.fixed().iter().zip(state.bodies.layout.bodies()..).map(|(wall, slot)| {
                let Shape::Plane { normal } = state.bodies.extras.shape(wall) else { return None };
                let normal = wall.orientation * normal;
                let is_plain =
                    !self.berths.contains_key(&slot) && !state.bodies.extras.cell.is_periodic();
                is_plain.then(|| (normal, normal.dot(wall.position)))
            });
        self.planes = planes.collect();
    }

    /// The tree offers every body to each plane. This turns most away, with room to spare for rounding.
    #[inline]
    pub(super) fn clears_plane(&self, body: u32, fixed: u32) -> bool {
        let BoundingSphere { centre, radius } = self.free.sphere(body as usize);
        let clears = |(normal, height): (DVec3, f64)| normal.dot(centre) - height > 1.5 * radius;
        self.planes[fixed as usize].is_some_and(clears)
    }

    /// Walls pass through each other.
    #[inline]
    pub(super) fn is_near_wall(&self, state: &State, [a, wall]: [u32; 2]) -> bool {
        let BoundingSphere { centre, radius } = self.free.sphere(a as usize);
        let reach = radius + self.berths.get(&(wall as usize)).map_or(0.0, |berth| berth.leeway);
        let mut images =
            state.bodies.extras.images(&state.bodies.now[wall as usize], (centre, 0.0), reach);
        (a as usize) < state.bodies.free().len() && images.any(|image| image.is_near(centre, reach))
    }
}
