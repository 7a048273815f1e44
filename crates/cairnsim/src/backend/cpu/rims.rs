//! The motion of spheres in a compact form, for the small terms that each of their many contacts needs.

use crate::bodies::history::Twist;
use cairnsim_solve::Partition;
use glam::Vec3A;

/// The velocity of a sphere's centre, and its angular velocity times its radius, in m/s; or the rates of both.
#[derive(Clone, Copy)]
pub(super) struct Rim {
    pub centre: Vec3A,
    pub spin: Vec3A,
}

impl Rim {
    #[inline(always)]
    pub fn of([velocity, spin]: Twist, radius: f64) -> Self {
        Self { centre: velocity.as_vec3a(), spin: (spin * radius).as_vec3a() }
    }

    /// The motion of this sphere relative to an `other` that it touches.
    #[inline(always)]
    pub fn against(self, other: Self) -> Self {
        Self { centre: self.centre - other.centre, spin: self.spin + other.spin }
    }

    /// The velocity at a contact whose `normal` points to this sphere.
    #[inline(always)]
    pub fn at(self, normal: Vec3A) -> Vec3A {
        self.centre + normal.cross(self.spin)
    }
}

/// A compact record of each dynamic sphere of a patch. A tile has many contacts for each body, so it computes them once. A
/// patch between tiles touches few of its bodies, and computes them as they are needed.
pub(super) struct Rims<T, F> {
    of_slot: F,
    first: usize,
    known: Vec<T>,
}

impl<T: Copy, F: Fn(usize) -> T> Rims<T, F> {
    /// Those of a `patch` that has so many `contacts` of spheres.
    pub fn new(partition: Partition, patch: usize, contacts: usize, of_slot: F) -> Self {
        let slots = partition.bodies_of(patch);
        let first = slots.start;
        let known =
            if 2 * contacts > slots.len() { slots.map(&of_slot).collect() } else { Vec::new() };
        Self { of_slot, first, known }
    }

    /// The slot must be that of a dynamic body under the patch.
    #[inline(always)]
    pub fn get(&self, slot: u32) -> T {
        match self.known.get(slot as usize - self.first) {
            Some(&known) => known,
            None => self.compute(slot),
        }
    }

    #[inline(never)]
    fn compute(&self, slot: u32) -> T {
        (self.of_slot)(slot as usize)
    }
}
