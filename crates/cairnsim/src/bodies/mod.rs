//! The bodies of a world.

mod build;
pub(crate) mod extras;
pub(crate) mod kinematics;
pub(crate) mod record;
pub(crate) mod view;

use crate::base::error::{Result, invalid};
use crate::base::ids::{BodyId, MAX_BODIES, NONE};
use crate::bodies::extras::Extras;
use crate::bodies::kinematics::Kinematics;
use crate::bodies::record::BodyState;
use crate::model::body::Body;
use crate::model::material::Materials;
use cairnsim_collide::{Shape, spatial_order};
use cairnsim_solve::{FIXED, Layout};
use cairnsim_threads as threads;
use serde::{Deserialize, Serialize};

/// Spheres in a tile, at most: their records in the sweep then fit a first-level cache.
const TILE_SPHERES: usize = 1024;

/// A box, and any other shape, has about this many times the contact points of a sphere.
const WEIGHTS: [usize; 2] = [5, 2];

/// The characteristic size, in m, and mass, in kg: the means over the free bodies.
#[derive(Clone, Copy, Default, Serialize, Deserialize)]
pub(crate) struct Mean {
    pub size: f64,
    pub mass: f64,
}

#[derive(Clone, Default)]
pub(crate) struct Bodies {
    /// The bodies that exist now. Once arranged, the loose ones come first, in spatial order, and then the
    /// presses. A body's index here is its *slot*.
    pub now: Vec<BodyState>,
    /// The same bodies as they were when the substep began.
    pub start: Vec<BodyState>,
    /// Bodies outside their `active` times.
    pub dormant: Vec<BodyState>,
    pub extras: Extras,
    /// By id: the slot, or `NONE`.
    pub slots: Vec<u32>,
    pub layout: Layout,
    /// The number of servo walls.
    pub servos: usize,
    /// Goes up whenever slots change, so that what was derived from them is known to be stale.
    pub numbering: u64,
    /// Whether bodies have come or gone since.
    pub needs_sorting: bool,
    /// Of the loose bodies: the mean size and the mean mass.
    pub mean: Mean,
    /// Each time at which bodies were made, after the id of the first.
    pub births: Vec<(BodyId, f64)>,
}

impl Bodies {
    pub fn dynamic(&self) -> &[BodyState] {
        &self.now[..self.layout.bodies()]
    }

    pub fn fixed(&self) -> &[BodyState] {
        &self.now[self.layout.bodies()..]
    }

    /// Those that are fixed, and the presses before them.
    pub fn walls(&self) -> &[BodyState] {
        &self.now[self.layout.bodies() - self.servos..]
    }

    pub fn free(&self) -> &[BodyState] {
        &self.now[..self.layout.bodies() - self.servos]
    }

    pub fn insert(&mut self, body: &Body, materials: &Materials, now: f64) -> Result<BodyId> {
        if self.slots.len() == MAX_BODIES {
            return invalid("body", format!("there can be at most {MAX_BODIES} bodies in all"));
        }
        let id = BodyId(self.slots.len() as u32);
        let (mut solid, extra) = body.build(id, self, materials, now)?;
        let window = extra.as_ref().and_then(|extra| extra.active);
        solid.extra = extra.map_or(NONE, |extra| self.extras.add(extra));
        if window.is_none_or(|[from, until]| (from..until).contains(&now)) {
            self.slots.push(self.now.len() as u32);
            self.now.push(solid);
        } else {
            self.slots.push(NONE);
            self.dormant.push(solid);
        }
        let birth = window.map_or(now, |[from, _]| from.max(now));
        self.births.extend(Some((id, birth)).filter(|_| self.birth(id) != Some(birth)));
        self.servos += usize::from(solid.presses);
        self.needs_sorting = true;
        Ok(id)
    }

    /// When a body came to exist.
    pub fn birth(&self, id: BodyId) -> Option<f64> {
        Some(self.births[..self.births.partition_point(|birth| birth.0 <= id)].last()?.1)
    }

    pub fn present(&self, id: BodyId) -> Option<&BodyState> {
        self.now.get(*self.slots.get(id.index())? as usize)
    }

    /// The same, or one that is outside its `active` times.
    pub fn find(&self, id: BodyId) -> Option<&BodyState> {
        self.present(id).or_else(|| self.dormant.iter().find(|body| body.id == id))
    }

    #[inline]
    pub fn pair(&self, slots: [u32; 2]) -> [&BodyState; 2] {
        [&self.now[slots[0] as usize], &self.now[slots[1] as usize]]
    }

    /// A slot as the solver names it.
    #[inline]
    pub fn solver_index(&self, slot: u32) -> u32 {
        if (slot as usize) < self.layout.bodies() { slot } else { FIXED }
    }

    /// The moving walls that exist now, each with its slot.
    pub fn moving_walls(&self) -> impl Iterator<Item = (usize, &Kinematics)> {
        self.extras.moving.iter().filter_map(|&extra| {
            let extra = &self.extras.list[extra as usize];
            let slot = self.slots[extra.id.index()] as usize;
            Some((slot, extra.drive.as_deref()?)).filter(|_| slot < self.now.len())
        })
    }

    /// Calls `f` with each free body and its slot, in parallel.
    pub fn update_dynamic(&mut self, f: impl Fn(usize, &mut BodyState, &Extras) + Sync) {
        let tile_size = self.layout.tile_size();
        let tiles = self.now[..self.layout.bodies()].chunks_mut(tile_size);
        threads::map(tiles, |tile, bodies| {
            for (k, body) in bodies.iter_mut().enumerate() {
                f(tile * tile_size + k, body, &self.extras);
            }
        });
    }

    /// `f` of each tile of free bodies and its first slot, in order, so that sums repeat exactly.
    pub fn map_tiles<T: Send>(&self, f: impl Fn(usize, &[BodyState]) -> T + Sync) -> Vec<T> {
        let tile_size = self.layout.tile_size();
        threads::map(self.dynamic().chunks(tile_size), |tile, bodies| f(tile * tile_size, bodies))
    }

    /// `f` of the slot of each free body.
    pub fn map_dynamic<T: Send + Copy>(&self, f: impl Fn(usize) -> T + Sync) -> Vec<T> {
        self.map_tiles(|first, bodies| (first..first + bodies.len()).map(&f).collect::<Vec<_>>())
            .concat()
    }

    /// Remembers the bodies as the start of a substep.
    pub fn save(&mut self) {
        self.save_from(0);
    }

    /// Only those from this slot on.
    pub fn save_from(&mut self, slot: usize) {
        self.start.resize(self.now.len(), BodyState::WORLD);
        copy(&self.now[slot..], &mut self.start[slot..]);
    }

    pub fn rewind(&mut self) {
        self.rewind_from(0);
    }

    pub fn rewind_from(&mut self, slot: usize) {
        copy(&self.start[slot..], &mut self.now[slot..]);
    }

    /// Drops the spheres whose slot was cleared. The others keep their order, so it makes no difference when.
    pub fn drop_departed(&mut self) {
        self.now.retain(|body| self.slots[body.id.index()] != NONE);
        self.layout = Layout::new(self.now.partition_point(BodyState::is_dynamic), TILE_SPHERES);
        self.number_slots();
    }

    /// Sorts the bodies in space, and drops those whose slot was cleared.
    pub fn sort(&mut self) {
        let mut free = Vec::with_capacity(self.now.len());
        let (mut presses, mut fixed) = (Vec::new(), Vec::new());
        let (mut weight, mut size, mut mass) = (0, 0.0, 0.0);
        for (slot, body) in self.now.iter().enumerate() {
            if self.slots[body.id.index()] == NONE {
                continue;
            } else if body.presses {
                presses.push(slot as u32);
            } else if body.is_dynamic() {
                free.push(slot as u32);
                weight += match self.extras.shape(body) {
                    Shape::Sphere { .. } => 1,
                    Shape::Box { .. } => WEIGHTS[0],
                    _ => WEIGHTS[1],
                };
                size += self.extras.size(body);
                mass += body.mass;
            } else {
                fixed.push(slot as u32);
            }
        }
        let (loose, count) = (free.len(), free.len() + presses.len());
        self.mean = if loose > 0 {
            Mean { size: size / loose as f64, mass: mass / loose as f64 }
        } else {
            Mean { size: 1.0, mass: 1.0 }
        };
        self.layout = Layout::new(count, TILE_SPHERES * loose.max(1) / weight.max(1));

        self.start.resize(count + fixed.len(), BodyState::WORLD);
        let (first, walls) = self.start.split_at_mut(loose);
        let (second, third) = walls.split_at_mut(presses.len());
        let groups = [
            (free, first, self.layout.tile_size()),
            (presses, second, FIXED_TILE),
            (fixed, third, FIXED_TILE),
        ];
        for (group, sorted, tile_size) in groups {
            let body = |k: usize| &self.now[group[k] as usize];
            let order = spatial_order(group.len(), tile_size, |k| body(k).position);
            let tiles = sorted.chunks_mut(tile_size).zip(order.chunks(tile_size));
            threads::map(tiles, |_, (sorted, order)| {
                sorted.iter_mut().zip(order).for_each(|(place, &k)| *place = *body(k as usize));
            });
        }
        std::mem::swap(&mut self.now, &mut self.start);
        self.number_slots();
    }

    fn number_slots(&mut self) {
        for (slot, body) in self.now.iter().enumerate() {
            self.slots[body.id.index()] = slot as u32;
        }
        (self.numbering, self.needs_sorting) = (self.numbering + 1, false);
    }
}

/// Fixed bodies are tiled only to share out the work of sorting them.
pub(crate) const FIXED_TILE: usize = 1024;

fn copy(from: &[BodyState], to: &mut [BodyState]) {
    let chunks = to.chunks_mut(TILE_SPHERES).zip(from.chunks(TILE_SPHERES));
    threads::map(chunks, |_, (to, from)| to.copy_from_slice(from));
}
