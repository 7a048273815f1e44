//! Bodies that come and go: `active` times, outlets, and bodies that get lost.

use crate::state::{NONE, Solid, State};
use crate::{BodyId, Region};
use cairnsim_collide::Shape;
use glam::DVec3;

/// An outlet in one [`World`](crate::World).
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct OutletId(pub(crate) usize);

/// What an outlet has removed so far.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Tally {
    /// The number of bodies.
    pub count: usize,
    /// Their mass, in kg.
    pub mass: f64,
}

#[derive(Clone, Default)]
pub(crate) struct Flows {
    pub outlets: Vec<(Region, Tally)>,
    /// The details of the bodies that have `active` times.
    pub timed: Vec<u32>,
    /// The box around the scene as it was set up, unless there is nothing to fall past.
    scene: Option<[DVec3; 2]>,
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
        for &detail in &self.timed {
            let id = state.details.list[detail as usize].id;
            if let Some(&body) = state.present(id).filter(|_| !is_active(state, detail)) {
                state.dormant.push(body);
                state.slots[id.index()] = NONE;
                changed = true;
            }
        }
        changed
    }

    /// Removes the bodies whose centres entered an outlet in this substep. Returns whether there were
    /// any, in which case the state needs arranging.
    pub fn drain(&mut self, state: &mut State) -> bool {
        if self.outlets.is_empty() {
            return false;
        }
        let leaving = state.map_tiles(|first, bodies| {
            let paths = bodies.iter().zip(&state.start[first..]);
            let leaves = |(body, start): (&Solid, &Solid)| {
                let entered =
                    |(region, _): &(Region, _)| region.meets_path(start.position, body.position);
                Some((body.id, body.mass, self.outlets.iter().position(entered)?))
            };
            paths.filter_map(leaves).collect::<Vec<_>>()
        });
        for &(id, mass, outlet) in leaving.iter().flatten() {
            let tally = &mut self.outlets[outlet].1;
            tally.count += 1;
            tally.mass += mass;
            state.slots[id.index()] = NONE;
        }
        leaving.iter().any(|tile| !tile.is_empty())
    }

    pub fn locate_scene(&mut self, state: &State) {
        let everything = || state.bodies.iter().chain(&state.dormant).filter(|body| !body.lost);
        let nothing_fixed = everything().all(Solid::is_free) && state.dormant.is_empty();
        let boxes =
            everything().map(bounds).chain(self.outlets.iter().map(|(region, _)| region.bounds()));
        self.scene = boxes.reduce(union).filter(|_| !(nothing_fixed && self.outlets.is_empty()));
    }

    /// Marks the bodies that have fallen as far below the scene as the scene is large. With a plane
    /// underneath none ever is, and joints and forces might bring one back.
    pub fn lose_fallen(&mut self, state: &mut State) -> Vec<BodyId> {
        let down = state.gravity.normalize_or_zero();
        let catches = |body: &Solid| match state.details.shape(body) {
            Shape::Plane { normal } => (body.orientation * normal).dot(down) < -1e-9,
            _ => false,
        };
        let Some(scene) = self.scene.as_mut() else { return Vec::new() };
        *scene = state.movers().map(|(slot, _)| bounds(&state.bodies[slot])).fold(*scene, union);
        if down == DVec3::ZERO || state.fixed().iter().any(catches) {
            return Vec::new();
        }
        let [low, high] = *scene;
        let abyss = (low * down).max(high * down).element_sum() + low.distance(high);
        lose(state, |state, body| {
            body.position.dot(down) > abyss
                && body.velocity.dot(down) > 0.0
                && !body.jointed
                && !state.forces.may_lift(body.id)
                && state.details.of(body).is_none_or(|detail| detail.force.dot(down) >= 0.0)
        })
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
            .filter(|body| !body.lost && is_lost(state, body))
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
