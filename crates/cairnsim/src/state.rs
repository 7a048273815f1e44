//! The state of a world, as the stages of the step see it.

use crate::BodyId;
use crate::bond::Bond;
use crate::details::Details;
use crate::force::Forces;
use crate::link::Link;
use crate::material::{MaterialId, Materials};
use crate::motion::Course;
use crate::solver::Solver;
use cairnsim_collide::{Shape, spatial_order};
use cairnsim_solve::{FIXED, Layout};
use cairnsim_threads as threads;
use glam::{DQuat, DVec3};

/// Stands for no slot and for no detail.
pub(crate) const NONE: u32 = u32::MAX;

/// Spheres in a tile, at most: their records in the sweep then fit a first-level cache.
const TILE_SPHERES: usize = 1024;

/// A box, and any other shape, has about this many times the contact points of a sphere.
const WEIGHTS: [usize; 2] = [5, 2];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Kind {
    /// A sphere with the same inertia about every axis.
    Round,
    General,
}

/// All that every step needs of a body. The fields that pair tests read come first.
#[derive(Clone, Copy, Debug)]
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
        mass: f64::INFINITY,
        spin: DVec3::ZERO,
        orientation: DQuat::IDENTITY,
    };

    #[inline]
    pub fn is_free(&self) -> bool {
        self.mass.is_finite()
    }

    /// A fixed body with edges or curves of its own: neither a plane nor a sphere.
    #[inline]
    pub fn is_wall(&self) -> bool {
        self.kind == Kind::General && !self.is_free() && self.radius.is_finite()
    }

    /// How far it moves in `time` against `other`, whose turning counts if that is prescribed.
    #[inline]
    pub fn travel(&self, other: &Self, time: f64) -> DVec3 {
        let mut velocity = self.velocity - other.velocity;
        if other.driven && other.kind == Kind::General {
            velocity -= other.spin.cross(self.position - other.position);
        }
        velocity * time
    }

    #[inline]
    pub fn is_finite(&self) -> bool {
        let speeds = self.velocity.length_squared() + self.spin.length_squared();
        (self.position.length_squared() + speeds * self.mass).is_finite()
    }
}

#[derive(Clone, Default)]
pub(crate) struct State {
    /// The bodies that exist now. Once arranged, the free ones come first, in spatial order. A body's
    /// index here is its *slot*.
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
    /// Of the free bodies: the mean size and the mean mass.
    pub typical: (f64, f64),
    pub links: Vec<Link>,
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
        self.start.resize(self.bodies.len(), Solid::WORLD);
        copy(&self.bodies, &mut self.start);
    }

    pub fn rewind(&mut self) {
        copy(&self.start, &mut self.bodies);
    }

    /// Sorts the bodies in space, and drops those whose slot was cleared.
    pub fn arrange(&mut self) {
        let (mut free, mut fixed) = (Vec::with_capacity(self.bodies.len()), Vec::new());
        let (mut weight, mut size, mut mass) = (0, 0.0, 0.0);
        for (slot, body) in self.bodies.iter().enumerate() {
            if self.slots[body.id.index()] == NONE {
                continue;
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
        self.typical = (size / free.len() as f64, mass / free.len() as f64);
        self.layout = Layout::new(free.len(), TILE_SPHERES * free.len() / weight.max(1));

        self.start.resize(free.len() + fixed.len(), Solid::WORLD);
        let sorted = self.start.split_at_mut(free.len());
        let groups = [(free, sorted.0, self.layout.tile_size()), (fixed, sorted.1, FIXED_TILE)];
        for (group, sorted, tile_size) in groups {
            let body = |k: usize| &self.bodies[group[k] as usize];
            let order = spatial_order(group.len(), tile_size, |k| body(k).position);
            let tiles = sorted.chunks_mut(tile_size).zip(order.chunks(tile_size));
            threads::map(tiles, |_, (sorted, order)| {
                sorted.iter_mut().zip(order).for_each(|(place, &k)| *place = *body(k as usize));
            });
        }
        std::mem::swap(&mut self.bodies, &mut self.start);
        for (slot, body) in self.bodies.iter().enumerate() {
            self.slots[body.id.index()] = slot as u32;
        }
        self.arrangement += 1;
    }
}

/// Fixed bodies are tiled only to share out the work of sorting them.
pub(crate) const FIXED_TILE: usize = 1024;

fn copy(from: &[Solid], to: &mut [Solid]) {
    let chunks = to.chunks_mut(TILE_SPHERES).zip(from.chunks(TILE_SPHERES));
    threads::map(chunks, |_, (to, from)| to.copy_from_slice(from));
}
