//! Bodies that come and go: `active` times, inlets, outlets, and bodies that get lost.

use crate::custody::Custody;
use crate::error::Result;
use crate::grains::Grain;
use crate::inlet::Feed;
use crate::state::{NONE, Solid, State};
use crate::{BodyId, InletId, Region};
use cairnsim_collide::Shape;
use glam::DVec3;
use serde::{Deserialize, Serialize};

/// An outlet in one [`World`](crate::World).
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct OutletId(pub(crate) usize);

/// What an inlet has added so far, or an outlet has removed.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Tally {
    /// The number of bodies.
    pub count: usize,
    /// Their mass, in kg.
    pub mass: f64,
}

impl Tally {
    pub(crate) fn add(&mut self, mass: f64) {
        (self.count, self.mass) = (self.count + 1, self.mass + mass);
    }
}

#[derive(Clone, Default)]
pub(crate) struct Flows {
    pub inlets: Vec<Feed>,
    pub outlets: Vec<(Region, Tally)>,
    /// The box around the scene as it was set up, unless there is nothing to fall past.
    pub scene: Option<[DVec3; 2]>,
}

impl Flows {
    /// Brings in the bodies that are active at `time` and puts the others away. Returns whether any
    /// changed, in which case the state needs arranging.
    pub fn switch(&self, state: &mut State, time: f64) -> bool {
        let is_active = |state: &State, detail: u32| {
            let window = state.details.list[detail as usize].active;
            window.is_none_or(|[from, until]| (from..until).contains(&time))
        };
        let mut changed = false;
        for body in std::mem::take(&mut state.dormant) {
            if is_active(state, body.detail) {
                state.slots[body.id.index()] = state.bodies.len() as u32;
                state.bodies.push(body);
                changed = true;
            } else {
                state.dormant.push(body);
            }
        }
        for &detail in &state.details.timed {
            let id = state.details.list[detail as usize].id;
            if let Some(&body) = state.present(id).filter(|_| !is_active(state, detail)) {
                state.dormant.push(body);
                state.slots[id.index()] = NONE;
                changed = true;
            }
        }
        changed
    }

    /// Removes the bodies whose centres entered an outlet in the substep that ends at `time`.
    pub fn drain(&mut self, state: &mut State, custody: &mut dyn Custody, time: f64) -> Result<()> {
        if self.outlets.is_empty() {
            return Ok(());
        }
        for (index, body) in custody.leavers(state, &self.outlets)? {
            let (outlet, birth) = (OutletId(index), state.birth(body.id).unwrap_or(0.0));
            state.probes.iter_mut().for_each(|probe| probe.see_off(outlet, &body, [birth, time]));
            if let Some(feed) = self.inlets.iter_mut().find(|feed| feed.outlet() == Some(outlet)) {
                let (geometry, mass) = (state.details.geometry(&body), Some(body.mass));
                let turn = state.details.normal.map(|_| body.orientation);
                feed.queue.push_back(Grain { geometry, material: body.material, mass, turn });
            }
            self.outlets[index].1.add(body.mass);
            state.details.release(&body);
            (state.slots[body.id.index()], state.needs_arranging) = (NONE, true);
        }
        Ok(())
    }

    /// Lets the inlets add what is due after a step from `time`. Returns those that are blocked.
    pub fn feed(
        &mut self,
        state: &mut State,
        custody: &mut dyn Custody,
        time: f64,
        step: f64,
    ) -> Result<Vec<InletId>> {
        let mut blocked = Vec::new();
        for (index, inlet) in self.inlets.iter_mut().enumerate() {
            blocked.extend((!inlet.deliver(state, custody, time, step)?).then_some(InletId(index)));
        }
        Ok(blocked)
    }

    pub fn locate_scene(&mut self, state: &State) {
        let everything = || state.bodies.iter().chain(&state.dormant).filter(|body| !body.lost);
        let nothing_fixed = everything().all(Solid::is_loose) && state.dormant.is_empty();
        let regions =
            self.outlets.iter().map(|outlet| &outlet.0).chain(self.inlets.iter().map(Feed::region));
        let boxes = everything().map(bounds).chain(regions.map(Region::bounds));
        self.scene = boxes.reduce(union).filter(|_| !(nothing_fixed && self.outlets.is_empty()));
    }

    /// Marks the bodies that have fallen as far below the scene as the scene is large. With a plane
    /// underneath none ever is, and joints and forces might bring one back.
    pub fn lose_fallen(
        &mut self,
        state: &mut State,
        custody: &mut dyn Custody,
    ) -> Result<Vec<BodyId>> {
        let down = DVec3::select(state.details.cell.axes(), DVec3::ZERO, state.gravity)
            .normalize_or_zero();
        let catches = |body: &Solid| match state.details.shape(body) {
            Shape::Plane { normal } => (body.orientation * normal).dot(down) < -1e-9,
            _ => false,
        };
        let Some(scene) = self.scene.as_mut() else { return Ok(Vec::new()) };
        *scene = state.movers().map(|(slot, _)| bounds(&state.bodies[slot])).fold(*scene, union);
        if down == DVec3::ZERO || state.walls().iter().any(catches) {
            return Ok(Vec::new());
        }
        let lowest = |[low, high]: [DVec3; 2]| (low * down).max(high * down).element_sum();
        let abyss = lowest(*scene) + scene[0].distance(scene[1]);
        if custody
            .summary()
            .is_some_and(|known| known.bounds.is_none_or(|all| lowest(all) <= abyss))
        {
            return Ok(Vec::new());
        }
        custody.fetch(state)?;
        Ok(lose(state, |state, body| {
            body.position.dot(down) > abyss
                && body.velocity.dot(down) > 0.0
                && !body.jointed
                && !state.forces.may_lift(body.id)
                && state.details.of(body).is_none_or(|detail| detail.force.dot(down) >= 0.0)
        }))
    }
}

fn bounds(body: &Solid) -> [DVec3; 2] {
    let radius = if body.radius.is_finite() { body.radius } else { 0.0 };
    [body.position - radius, body.position + radius]
}

fn union([low, high]: [DVec3; 2], [a, b]: [DVec3; 2]) -> [DVec3; 2] {
    [low.min(a), high.max(b)]
}

/// Marks the bodies that lie wholly behind a plane: pushing them out would be no physics at all.
pub(crate) fn lose_buried(state: &mut State) -> Vec<BodyId> {
    let planes = state.fixed().iter().filter(|body| body.radius.is_infinite());
    let planes: Vec<_> = planes.copied().collect();
    lose(state, |state, body| {
        let height = |plane| state.details.placed(plane).distance_to(body.position).distance;
        let buries = |plane| {
            height(plane) < -0.999 * body.radius && state.details.may_collide([body, plane])
        };
        planes.iter().any(buries)
    })
}

fn lose(state: &mut State, is_lost: impl Fn(&State, &Solid) -> bool + Sync) -> Vec<BodyId> {
    let of_tile = |_, bodies: &[Solid]| -> Vec<_> {
        bodies
            .iter()
            .filter(|body| !body.lost && !body.presses && is_lost(state, body))
            .map(|body| body.id)
            .collect()
    };
    let lost = state.map_tiles(of_tile).concat();
    for id in &lost {
        state.bodies[state.slots[id.index()] as usize].lost = true;
    }
    // Their pairs must go.
    state.arrangement += u64::from(!lost.is_empty());
    lost
}
