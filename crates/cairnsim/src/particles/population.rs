//! Bodies that come and go: `active` times, inlets, outlets, and bodies that get lost.

use crate::base::error::Result;
use crate::base::ids::{BodyId, InletId, OutletId};
use crate::bodies::record::BodyState;
use crate::model::region::Region;
use crate::model::report::Tally;
use crate::particles::grains::Grain;
use crate::particles::inlet::InletState;
use crate::state::State;
use crate::state::storage::Storage;
use cairnsim_collide::Shape;
use glam::DVec3;

#[derive(Clone, Default)]
pub(crate) struct Population {
    pub inlets: Vec<InletState>,
    pub outlets: Vec<(Region, Tally)>,
    /// The box around the scene as it was set up, unless there is nothing to fall past.
    pub scene: Option<[DVec3; 2]>,
}

impl Population {
    /// Removes the bodies whose centres entered an outlet in the substep that ends at `time`.
    pub fn drain(&mut self, state: &mut State, storage: &mut dyn Storage, time: f64) -> Result<()> {
        if self.outlets.is_empty() {
            return Ok(());
        }
        for (index, body) in storage.leavers(state, &self.outlets)? {
            let (outlet, birth) = (OutletId(index), state.bodies.birth(body.id).unwrap_or(0.0));
            state
                .accumulators
                .iter_mut()
                .for_each(|accumulator| accumulator.on_removal(outlet, &body, [birth, time]));
            if let Some(feed) = self.inlets.iter_mut().find(|feed| feed.outlet() == Some(outlet)) {
                let (geometry, mass) = (state.bodies.extras.geometry(&body), Some(body.mass));
                let turn = state.bodies.extras.plane_normal.map(|_| body.orientation);
                let row = state.bodies.slot(body.id).map(|slot| state.bodies.columns.row(slot));
                let values = row.unwrap_or_default().into();
                feed.queue.push_back(Grain {
                    geometry,
                    material: body.material,
                    mass,
                    orientation: turn,
                    values,
                });
            }
            self.outlets[index].1.add(body.mass);
            state.bodies.remove(body.id);
        }
        Ok(())
    }

    /// Lets the inlets add what is due after a step from `time`. Returns those that are blocked.
    pub fn feed(
        &mut self,
        state: &mut State,
        storage: &mut dyn Storage,
        time: f64,
        step: f64,
    ) -> Result<Vec<InletId>> {
        let mut blocked = Vec::new();
        for (index, inlet) in self.inlets.iter_mut().enumerate() {
            blocked
                .extend((!inlet.insert_due(state, storage, time, step)?).then_some(InletId(index)));
        }
        Ok(blocked)
    }

    pub fn locate_scene(&mut self, state: &State) {
        let everything =
            || state.bodies.now.iter().chain(&state.bodies.dormant).filter(|body| !body.is_lost);
        let nothing_fixed = everything().all(BodyState::is_free) && state.bodies.dormant.is_empty();
        let regions = self
            .outlets
            .iter()
            .map(|outlet| &outlet.0)
            .chain(self.inlets.iter().map(InletState::region));
        let boxes = everything().map(bounds).chain(regions.map(Region::bounds));
        self.scene = boxes.reduce(union).filter(|_| !(nothing_fixed && self.outlets.is_empty()));
    }

    /// Marks the bodies that have fallen as far below the scene as the scene is large. With a plane
    /// underneath none ever is, and joints and forces might bring one back.
    pub fn lose_fallen(
        &mut self,
        state: &mut State,
        storage: &mut dyn Storage,
    ) -> Result<Vec<BodyId>> {
        let down = DVec3::select(state.bodies.extras.cell.axes(), DVec3::ZERO, state.gravity)
            .normalize_or_zero();
        let catches = |body: &BodyState| match state.bodies.extras.shape(body) {
            Shape::Plane { normal } => (body.orientation * normal).dot(down) < -1e-9,
            _ => false,
        };
        let Some(scene) = self.scene.as_mut() else { return Ok(Vec::new()) };
        *scene = state
            .bodies
            .moving_walls()
            .map(|(slot, _)| bounds(&state.bodies.now[slot]))
            .fold(*scene, union);
        if down == DVec3::ZERO || state.bodies.walls().iter().any(catches) {
            return Ok(Vec::new());
        }
        let lowest = |[low, high]: [DVec3; 2]| (low * down).max(high * down).element_sum();
        let abyss = lowest(*scene) + scene[0].distance(scene[1]);
        if storage
            .summary()
            .is_some_and(|known| known.bounds.is_none_or(|all| lowest(all) <= abyss))
        {
            return Ok(Vec::new());
        }
        storage.fetch(state)?;
        Ok(lose(state, |state, body| {
            body.position.dot(down) > abyss
                && body.velocity.dot(down) > 0.0
                && !body.is_jointed
                && !state.forces.may_lift(body.id)
                && state.bodies.extras.of(body).is_none_or(|extra| extra.force.dot(down) >= 0.0)
        }))
    }
}

fn bounds(body: &BodyState) -> [DVec3; 2] {
    let radius = if body.radius.is_finite() { body.radius } else { 0.0 };
    [body.position - radius, body.position + radius]
}

fn union([low, high]: [DVec3; 2], [a, b]: [DVec3; 2]) -> [DVec3; 2] {
    [low.min(a), high.max(b)]
}

/// Marks the bodies that lie wholly behind a plane: pushing them out would be no physics at all.
pub(crate) fn lose_buried(state: &mut State) -> Vec<BodyId> {
    let planes = state.bodies.fixed().iter().filter(|body| body.radius.is_infinite());
    let planes: Vec<_> = planes.copied().collect();
    lose(state, |state, body| {
        let height = |plane| state.bodies.extras.placed(plane).distance_to(body.position).distance;
        let buries = |plane| {
            height(plane) < -0.999 * body.radius && state.bodies.extras.may_collide([body, plane])
        };
        planes.iter().any(buries)
    })
}

fn lose(state: &mut State, is_lost: impl Fn(&State, &BodyState) -> bool + Sync) -> Vec<BodyId> {
    let of_tile = |_, bodies: &[BodyState]| -> Vec<_> {
        bodies
            .iter()
            .filter(|body| !body.is_lost && !body.is_servo && is_lost(state, body))
            .map(|body| body.id)
            .collect()
    };
    let lost = state.bodies.map_tiles(of_tile).concat();
    for id in &lost {
        state.bodies.now[state.bodies.slots[id.index()] as usize].is_lost = true;
    }
    // Their pairs must go.
    state.bodies.numbering += u64::from(!lost.is_empty());
    lost
}
