//! The state of a world, as the stages of the step see it.

use crate::link::Link;
use crate::material::{MaterialId, Materials};
use crate::report::Load;
use crate::solver::Solver;
use crate::{BodyId, rotation};
use cairnsim_collide::{Placed, Shape, spatial_order};
use cairnsim_solve::{FIXED, Layout, Mobility};
use cairnsim_threads as threads;
use glam::{DMat3, DQuat, DVec3};

/// Stands for no slot and for no detail.
pub(crate) const NONE: u32 = u32::MAX;

/// Spheres in a tile, at most: their records in the sweep then fit a first-level cache.
const TILE_SPHERES: usize = 1024;

/// A box has about this many times the contact points of a sphere.
const GENERAL_WEIGHT: usize = 5;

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
        mass: f64::INFINITY,
        spin: DVec3::ZERO,
        orientation: DQuat::IDENTITY,
    };

    #[inline]
    pub fn is_free(&self) -> bool {
        self.mass.is_finite()
    }

    #[inline]
    pub fn is_finite(&self) -> bool {
        let speeds = self.velocity.length_squared() + self.spin.length_squared();
        (self.position.length_squared() + speeds * self.mass).is_finite()
    }
}

/// What a plain sphere does without.
#[derive(Clone, Debug)]
pub(crate) struct Detail {
    pub id: BodyId,
    pub shape: Shape,
    pub inertia: DVec3,
    pub force: DVec3,
    pub torque: DVec3,
    pub active: Option<[f64; 2]>,
    /// The contact load over the last step, if tracked.
    pub load: Option<Load>,
}

/// The table that [`Solid::detail`] indexes, with all that follows from a body and its detail.
#[derive(Clone, Default)]
pub(crate) struct Details(pub Vec<Detail>);

impl Details {
    #[inline]
    pub fn of(&self, body: &Solid) -> Option<&Detail> {
        self.0.get(body.detail as usize)
    }

    #[inline]
    pub fn shape(&self, body: &Solid) -> Shape {
        self.of(body).map_or(Shape::Sphere { radius: body.radius }, |detail| detail.shape)
    }

    #[inline]
    pub fn placed(&self, body: &Solid) -> Placed {
        Placed { shape: self.shape(body), position: body.position, orientation: body.orientation }
    }

    /// Half the least width.
    #[inline]
    pub fn size(&self, body: &Solid) -> f64 {
        if body.kind == Kind::Round { body.radius } else { self.shape(body).inner_radius() }
    }

    #[inline]
    pub fn inertia(&self, body: &Solid) -> DVec3 {
        self.of(body)
            .map_or_else(|| self.shape(body).gyration() * body.mass, |detail| detail.inertia)
    }

    #[inline]
    pub fn mobility(&self, body: &Solid) -> Mobility {
        let linear = 1.0 / body.mass;
        match body.kind {
            Kind::Round => {
                Mobility { linear, angular: body.radius * body.radius / self.inertia(body).x }
            }
            Kind::General => Mobility { linear, angular: linear },
        }
    }

    /// `A⁻¹`, which turns the solver's scaled spin into angular velocity.
    pub fn unscale(&self, body: &Solid) -> DMat3 {
        match body.kind {
            _ if !body.is_free() => DMat3::ZERO,
            Kind::Round => DMat3::IDENTITY / body.radius,
            Kind::General => {
                let root = (body.mass / self.inertia(body)).map(f64::sqrt);
                DMat3::from_quat(body.orientation) * DMat3::from_diagonal(root)
            }
        }
    }

    #[inline]
    pub fn unscaled(&self, body: &Solid, scaled_spin: DVec3) -> DVec3 {
        match body.kind {
            Kind::Round => scaled_spin * (1.0 / body.radius),
            Kind::General => self.unscale(body) * scaled_spin,
        }
    }

    /// Moves a body for `time` with no force on it.
    #[inline]
    pub fn coast(&self, body: &mut Solid, time: f64) {
        body.position += body.velocity * time;
        match body.kind {
            Kind::Round => body.orientation = rotation::turned(body.orientation, body.spin * time),
            Kind::General => {
                (body.orientation, body.spin) =
                    rotation::tumble(body.orientation, body.spin, self.inertia(body), time);
            }
        }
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
    pub materials: Materials,
    pub gravity: DVec3,
    pub solver: Solver,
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

    #[inline]
    pub fn pair(&self, slots: [u32; 2]) -> [&Solid; 2] {
        slots.map(|slot| &self.bodies[slot as usize])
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
                weight += if body.kind == Kind::Round { 1 } else { GENERAL_WEIGHT };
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
