//! The state of a world, as the stages of the step see it.

use crate::bond::Bond;
use crate::details::Details;
use crate::error::{Result, invalid};
use crate::force::Forces;
use crate::link::Link;
use crate::material::{MaterialId, Materials};
use crate::motion::Course;
use crate::press::Pressing;
use crate::probe::Probe;
use crate::solver::Solver;
use crate::{Body, BodyId, MAX_BODIES};
use cairnsim_collide::{Shape, spatial_order};
use cairnsim_solve::{FIXED, Layout};
use cairnsim_threads as threads;
use glam::{DQuat, DVec3};
use serde::{Deserialize, Serialize};

/// Stands for no slot and for no detail.
pub(crate) const NONE: u32 = u32::MAX;

/// Spheres in a tile, at most: their records in the sweep then fit a first-level cache.
const TILE_SPHERES: usize = 1024;

/// A box, and any other shape, has about this many times the contact points of a sphere.
const WEIGHTS: [usize; 2] = [5, 2];

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) enum Kind {
    /// A sphere with the same inertia about every axis.
    Round,
    General,
}

/// All that every step needs of a body. The fields that pair tests read come first.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
#[repr(C)]
pub(crate) struct Solid {
    pub position: DVec3,
    pub velocity: DVec3,
    /// Of the smallest ball that holds the body.
    pub radius: f64,
    /// How far the surface may get, in this substep, from where half its travel takes it.
    pub reach: f64,
    pub id: BodyId,
    pub detail: u32,
    pub material: MaterialId,
    pub kind: Kind,
    pub jointed: bool,
    pub lost: bool,
    /// A fixed body that moves, or whose surface does.
    pub driven: bool,
    /// A wall that holds a force. To the solver it is a free body on a slider.
    pub presses: bool,
    /// Infinite if fixed.
    pub mass: f64,
    /// Angular velocity, in the world frame.
    pub spin: DVec3,
    pub orientation: DQuat,
}

impl Solid {
    /// What a joint to the world holds on to.
    pub const WORLD: Self = Self {
        position: DVec3::ZERO,
        velocity: DVec3::ZERO,
        radius: f64::INFINITY,
        reach: 0.0,
        id: BodyId(NONE),
        detail: NONE,
        material: MaterialId(0),
        kind: Kind::Round,
        jointed: false,
        lost: false,
        driven: false,
        presses: false,
        mass: f64::INFINITY,
        spin: DVec3::ZERO,
        orientation: DQuat::IDENTITY,
    };

    #[inline]
    pub fn is_free(&self) -> bool {
        self.mass.is_finite()
    }

    /// Free as users mean it.
    #[inline]
    pub fn is_loose(&self) -> bool {
        self.is_free() && !self.presses
    }

    /// A fixed body with edges or curves of its own: neither a plane nor a sphere.
    #[inline]
    pub fn is_wall(&self) -> bool {
        self.kind == Kind::General && !self.is_free() && self.radius.is_finite()
    }

    #[inline]
    pub fn is_finite(&self) -> bool {
        let speeds = self.velocity.length_squared() + self.spin.length_squared();
        (self.position.length_squared() + speeds * self.mass).is_finite()
    }
}

#[derive(Clone, Default)]
pub(crate) struct State {
    /// The bodies that exist now. Once arranged, the loose ones come first, in spatial order, and then the
    /// presses. A body's index here is its *slot*.
    pub bodies: Vec<Solid>,
    /// The same bodies as they were when the substep began.
    pub start: Vec<Solid>,
    /// Bodies outside their `active` times.
    pub dormant: Vec<Solid>,
    pub details: Details,
    /// By id: the slot, or `NONE`.
    pub slots: Vec<u32>,
    pub layout: Layout,
    /// Goes up whenever slots change, so that what was derived from them is known to be stale.
    pub arrangement: u64,
    /// Whether bodies have come or gone since.
    pub needs_arranging: bool,
    /// Of the loose bodies: the mean size and the mean mass.
    pub typical: (f64, f64),
    /// Each time at which bodies were made, after the id of the first.
    pub births: Vec<(BodyId, f64)>,
    pub links: Vec<Link>,
    pub presses: Vec<Pressing>,
    pub probes: Vec<Probe>,
    pub bonds: Vec<Bond>,
    pub materials: Materials,
    pub gravity: DVec3,
    pub gravity_course: Option<Course<[f64; 3]>>,
    pub forces: Forces,
    pub solver: Solver,
    pub records_contacts: bool,
}

impl State {
    pub fn free(&self) -> &[Solid] {
        &self.bodies[..self.layout.bodies()]
    }

    pub fn fixed(&self) -> &[Solid] {
        &self.bodies[self.layout.bodies()..]
    }

    /// Those that are fixed, and the presses before them.
    pub fn walls(&self) -> &[Solid] {
        &self.bodies[self.layout.bodies() - self.presses.len()..]
    }

    pub fn loose(&self) -> &[Solid] {
        &self.bodies[..self.layout.bodies() - self.presses.len()]
    }

    pub fn insert(&mut self, body: &Body, now: f64) -> Result<BodyId> {
        if self.slots.len() == MAX_BODIES {
            return invalid("body", format!("there can be at most {MAX_BODIES} bodies in all"));
        }
        let id = BodyId(self.slots.len() as u32);
        let (mut solid, detail) = body.build(id, self, now)?;
        let window = detail.as_ref().and_then(|detail| detail.active);
        solid.detail = detail.map_or(NONE, |detail| self.details.add(detail));
        if window.is_none_or(|[from, until]| (from..until).contains(&now)) {
            self.slots.push(self.bodies.len() as u32);
            self.bodies.push(solid);
        } else {
            self.slots.push(NONE);
            self.dormant.push(solid);
        }
        let birth = window.map_or(now, |[from, _]| from.max(now));
        self.births.extend(Some((id, birth)).filter(|_| self.birth(id) != Some(birth)));
        self.needs_arranging = true;
        Ok(id)
    }

    /// When a body came to exist.
    pub fn birth(&self, id: BodyId) -> Option<f64> {
        Some(self.births[..self.births.partition_point(|birth| birth.0 <= id)].last()?.1)
    }

    pub fn present(&self, id: BodyId) -> Option<&Solid> {
        self.bodies.get(*self.slots.get(id.index())? as usize)
    }

    /// The same, or one that is outside its `active` times.
    pub fn find(&self, id: BodyId) -> Option<&Solid> {
        self.present(id).or_else(|| self.dormant.iter().find(|body| body.id == id))
    }

    #[inline]
    pub fn pair(&self, slots: [u32; 2]) -> [&Solid; 2] {
        [&self.bodies[slots[0] as usize], &self.bodies[slots[1] as usize]]
    }

    /// A slot as the solver names it.
    #[inline]
    pub fn solver_index(&self, slot: u32) -> u32 {
        if (slot as usize) < self.layout.bodies() { slot } else { FIXED }
    }

    /// Calls `f` with each free body and its slot, in parallel.
    pub fn update_free(&mut self, f: impl Fn(usize, &mut Solid, &Details) + Sync) {
        let tile_size = self.layout.tile_size();
        let tiles = self.bodies[..self.layout.bodies()].chunks_mut(tile_size);
        threads::map(tiles, |tile, bodies| {
            for (k, body) in bodies.iter_mut().enumerate() {
                f(tile * tile_size + k, body, &self.details);
            }
        });
    }

    /// `f` of each tile of free bodies and its first slot, in order, so that sums repeat exactly.
    pub fn map_tiles<T: Send>(&self, f: impl Fn(usize, &[Solid]) -> T + Sync) -> Vec<T> {
        let tile_size = self.layout.tile_size();
        threads::map(self.free().chunks(tile_size), |tile, bodies| f(tile * tile_size, bodies))
    }

    /// `f` of the slot of each free body.
    pub fn map_free<T: Send + Copy>(&self, f: impl Fn(usize) -> T + Sync) -> Vec<T> {
        self.map_tiles(|first, bodies| (first..first + bodies.len()).map(&f).collect::<Vec<_>>())
            .concat()
    }

    /// Remembers the bodies as the start of a substep.
    pub fn save(&mut self) {
        self.save_from(0);
    }

    /// Only those from this slot on.
    pub fn save_from(&mut self, slot: usize) {
        self.start.resize(self.bodies.len(), Solid::WORLD);
        copy(&self.bodies[slot..], &mut self.start[slot..]);
    }

    pub fn rewind(&mut self) {
        self.rewind_from(0);
    }

    pub fn rewind_from(&mut self, slot: usize) {
        copy(&self.start[slot..], &mut self.bodies[slot..]);
    }

    /// Drops the spheres whose slot was cleared. The others keep their order, so it makes no difference when.
    pub fn drop_departed(&mut self) {
        self.bodies.retain(|body| self.slots[body.id.index()] != NONE);
        self.layout = Layout::new(self.bodies.partition_point(Solid::is_free), TILE_SPHERES);
        self.number_slots();
    }

    /// Sorts the bodies in space, and drops those whose slot was cleared.
    pub fn arrange(&mut self) {
        let mut free = Vec::with_capacity(self.bodies.len());
        let (mut presses, mut fixed) = (Vec::new(), Vec::new());
        let (mut weight, mut size, mut mass) = (0, 0.0, 0.0);
        for (slot, body) in self.bodies.iter().enumerate() {
            if self.slots[body.id.index()] == NONE {
                continue;
            } else if body.presses {
                presses.push(slot as u32);
            } else if body.is_free() {
                free.push(slot as u32);
                weight += match self.details.shape(body) {
                    Shape::Sphere { .. } => 1,
                    Shape::Box { .. } => WEIGHTS[0],
                    _ => WEIGHTS[1],
                };
                size += self.details.size(body);
                mass += body.mass;
            } else {
                fixed.push(slot as u32);
            }
        }
        let (loose, count) = (free.len(), free.len() + presses.len());
        self.typical =
            if loose > 0 { (size / loose as f64, mass / loose as f64) } else { (1.0, 1.0) };
        self.layout = Layout::new(count, TILE_SPHERES * loose.max(1) / weight.max(1));

        self.start.resize(count + fixed.len(), Solid::WORLD);
        let (first, walls) = self.start.split_at_mut(loose);
        let (second, third) = walls.split_at_mut(presses.len());
        let groups = [
            (free, first, self.layout.tile_size()),
            (presses, second, FIXED_TILE),
            (fixed, third, FIXED_TILE),
        ];
        for (group, sorted, tile_size) in groups {
            let body = |k: usize| &self.bodies[group[k] as usize];
            let order = spatial_order(group.len(), tile_size, |k| body(k).position);
            let tiles = sorted.chunks_mut(tile_size).zip(order.chunks(tile_size));
            threads::map(tiles, |_, (sorted, order)| {
                sorted.iter_mut().zip(order).for_each(|(place, &k)| *place = *body(k as usize));
            });
        }
        std::mem::swap(&mut self.bodies, &mut self.start);
        self.number_slots();
    }

    fn number_slots(&mut self) {
        for (slot, body) in self.bodies.iter().enumerate() {
            self.slots[body.id.index()] = slot as u32;
        }
        (self.arrangement, self.needs_arranging) = (self.arrangement + 1, false);
    }
}

/// Fixed bodies are tiled only to share out the work of sorting them.
pub(crate) const FIXED_TILE: usize = 1024;

fn copy(from: &[Solid], to: &mut [Solid]) {
    let chunks = to.chunks_mut(TILE_SPHERES).zip(from.chunks(TILE_SPHERES));
    threads::map(chunks, |_, (to, from)| to.copy_from_slice(from));
}
