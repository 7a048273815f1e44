//! Shapes and their mass properties.

use crate::contact::Separation;
use glam::{DQuat, DVec3};
use std::f64::consts::PI;

/// A solid in its own frame, centred on the origin.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Shape {
    /// A ball.
    Sphere {
        /// Its radius.
        radius: f64,
    },
    /// A cuboid.
    Box {
        /// Half of each side.
        half: DVec3,
    },
    /// All of space behind a plane.
    Plane {
        /// The unit normal, pointing out of the solid.
        normal: DVec3,
    },
}

impl Shape {
    /// The volume; infinite for a plane.
    pub fn volume(&self) -> f64 {
        match *self {
            Shape::Sphere { radius } => 4.0 / 3.0 * PI * radius * radius * radius,
            Shape::Box { half } => 8.0 * half.element_product(),
            Shape::Plane { .. } => f64::INFINITY,
        }
    }

    /// The principal moments of inertia per unit mass.
    #[inline]
    pub fn gyration(&self) -> DVec3 {
        match *self {
            Shape::Sphere { radius } => DVec3::splat(0.4 * radius * radius),
            Shape::Box { half } => {
                let square = half * half;
                DVec3::new(square.y + square.z, square.x + square.z, square.x + square.y) / 3.0
            }
            Shape::Plane { .. } => DVec3::INFINITY,
        }
    }

    /// The radius of the smallest ball that holds the shape.
    pub fn outer_radius(&self) -> f64 {
        match *self {
            Shape::Sphere { radius } => radius,
            Shape::Box { half } => half.length(),
            Shape::Plane { .. } => f64::INFINITY,
        }
    }

    /// Half the least width: the length that overlaps are measured against.
    #[inline]
    pub fn inner_radius(&self) -> f64 {
        match *self {
            Shape::Sphere { radius } => radius,
            Shape::Box { half } => half.min_element(),
            Shape::Plane { .. } => f64::INFINITY,
        }
    }
}

/// A shape somewhere in the world.
#[derive(Clone, Copy, Debug)]
pub struct Placed {
    /// The shape.
    pub shape: Shape,
    /// Where its origin is.
    pub position: DVec3,
    /// Turns its own frame into the world's.
    pub orientation: DQuat,
}

impl Placed {
    /// The signed distance from the surface to `point`, and the direction in which it grows.
    #[inline]
    pub fn distance_to(&self, point: DVec3) -> Separation {
        let offset = point - self.position;
        match self.shape {
            Shape::Sphere { radius } => Separation::along(offset, radius),
            Shape::Plane { normal } => {
                let normal = self.orientation * normal;
                Separation { normal, distance: normal.dot(offset) }
            }
            Shape::Box { half } => {
                let local = self.orientation.conjugate() * offset;
                let beyond = local.abs() - half;
                let Separation { normal, distance } = if beyond.max_element() > 0.0 {
                    Separation::along(beyond.max(DVec3::ZERO), 0.0)
                } else {
                    let axis = beyond.max_position();
                    Separation { normal: DVec3::AXES[axis], distance: beyond[axis] }
                };
                Separation { normal: self.orientation * normal.copysign(local), distance }
            }
        }
    }

    pub(crate) fn moved(&self, by: DVec3) -> Self {
        Self { position: self.position + by, ..*self }
    }
}
