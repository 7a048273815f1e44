//! The motion of spheres in a compact form, for the small terms that each of their many contacts needs.

use crate::bodies::history::Twist;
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
