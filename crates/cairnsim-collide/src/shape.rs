//! Shapes, and where they stand.

use crate::compound::{Compound, MAX_PARTS};
use crate::facet::Facet;
use crate::hull::Hull;
use crate::mass::MassProperties;
use crate::mesh::{MAX_TRIANGLES, Mesh};
use glam::{DQuat, DVec3};
use std::sync::Arc;

/// Why points, triangles or parts make no shape.
#[derive(Clone, Copy, Debug, PartialEq, thiserror::Error)]
#[allow(missing_docs, reason = "each message says it")]
pub enum ShapeError {
    #[error(
        "the hull is flat: its points lie in one plane; give at least four that enclose a volume"
    )]
    Flat,
    #[error("the mesh has no triangle with an area; check how it was exported")]
    NoTriangles,
    #[error("the mesh has over {MAX_TRIANGLES} triangles; simplify it")]
    TooManyTriangles,
    #[error("a compound takes 1 to {MAX_PARTS} parts")]
    PartCount,
    #[error(
        "a plane or a mesh cannot be part of a compound; use a box or a hull, or a body of its own"
    )]
    PartNotSolid,
}

/// A shape in its own frame, with its centre of mass at the origin. Those made of data borrow it,
/// and come with a factor that scales it.
#[derive(Clone, Copy, Debug)]
pub enum Shape<'a> {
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
    /// All points near a segment of the z axis.
    Capsule {
        /// How near.
        radius: f64,
        /// Half the segment's length.
        half: f64,
    },
    /// A cylinder about the z axis.
    Cylinder {
        /// Its radius.
        radius: f64,
        /// Half its length.
        half: f64,
    },
    /// An ellipsoid.
    Ellipsoid {
        /// Its semi-axes.
        radii: DVec3,
    },
    /// A convex polyhedron.
    Hull(&'a Hull, f64),
    /// A surface with two sides.
    Mesh(&'a Mesh, f64),
    /// A union of convex parts.
    Compound(&'a Compound, f64),
    /// One triangle of a mesh, in the mesh's frame. With a depth that is not zero, it is the base of
    /// a tetrahedron that reaches so far into the mesh.
    Facet(&'a Facet, f64, f64),
}

impl Shape<'_> {
    /// Its volume and inertia.
    pub fn mass_properties(&self) -> MassProperties {
        match *self {
            Shape::Hull(hull, scale) => hull.mass_properties.scaled(scale),
            Shape::Mesh(mesh, scale) => mesh.mass_properties.scaled(scale),
            Shape::Compound(compound, scale) => compound.mass_properties().scaled(scale),
            _ => MassProperties::of_primitive(self),
        }
    }

    /// The radius of the smallest ball about the origin that holds the shape.
    #[inline]
    pub fn outer_radius(&self) -> f64 {
        match *self {
            Shape::Sphere { radius } => radius,
            Shape::Box { half } => half.length(),
            Shape::Capsule { radius, half } => radius + half,
            Shape::Cylinder { radius, half } => (radius * radius + half * half).sqrt(),
            Shape::Ellipsoid { radii } => radii.max_element(),
            Shape::Hull(hull, scale) => hull.radii[1] * scale,
            Shape::Mesh(mesh, scale) => mesh.radii[1] * scale,
            Shape::Compound(compound, scale) => compound.radii[1] * scale,
            Shape::Plane { .. } | Shape::Facet(..) => f64::INFINITY,
        }
    }

    /// Half the least width: the length that overlaps are measured against.
    #[inline]
    pub fn inner_radius(&self) -> f64 {
        match *self {
            Shape::Sphere { radius } | Shape::Capsule { radius, .. } => radius,
            Shape::Box { half } | Shape::Ellipsoid { radii: half } => half.min_element(),
            Shape::Cylinder { radius, half } => radius.min(half),
            Shape::Hull(hull, scale) => hull.radii[0] * scale,
            Shape::Mesh(mesh, scale) => mesh.radii[0] * scale,
            Shape::Compound(compound, scale) => compound.radii[0] * scale,
            Shape::Plane { .. } | Shape::Facet(..) => f64::INFINITY,
        }
    }

    /// Whether it is made of several convex pieces.
    #[inline]
    pub fn is_composite(&self) -> bool {
        matches!(self, Shape::Mesh(..) | Shape::Compound(..))
    }

    /// Whether all its faces are flat.
    #[inline]
    pub fn is_faceted(&self) -> bool {
        use Shape::*;
        matches!(self, Box { .. } | Plane { .. } | Hull(..) | Mesh(..) | Facet(..))
    }

    /// The same shape, so many times as large.
    #[must_use]
    pub fn scaled(self, by: f64) -> Self {
        match self {
            Shape::Sphere { radius } => Shape::Sphere { radius: radius * by },
            Shape::Box { half } => Shape::Box { half: half * by },
            Shape::Plane { .. } => self,
            Shape::Capsule { radius, half } => {
                Shape::Capsule { radius: radius * by, half: half * by }
            }
            Shape::Cylinder { radius, half } => {
                Shape::Cylinder { radius: radius * by, half: half * by }
            }
            Shape::Ellipsoid { radii } => Shape::Ellipsoid { radii: radii * by },
            Shape::Hull(hull, scale) => Shape::Hull(hull, scale * by),
            Shape::Mesh(mesh, scale) => Shape::Mesh(mesh, scale * by),
            Shape::Compound(compound, scale) => Shape::Compound(compound, scale * by),
            Shape::Facet(facet, scale, depth) => Shape::Facet(facet, scale * by, depth),
        }
    }
}

/// A shape that owns its data, which its copies share.
#[derive(Clone, Debug)]
#[allow(missing_docs, reason = "see `Shape`")]
pub enum Geometry {
    Primitive(Shape<'static>),
    Hull(Arc<Hull>, f64),
    Mesh(Arc<Mesh>, f64),
    Compound(Arc<Compound>, f64),
}

impl Geometry {
    /// The shape.
    #[inline]
    pub fn shape(&self) -> Shape<'_> {
        match self {
            Self::Primitive(shape) => *shape,
            Self::Hull(hull, scale) => Shape::Hull(hull, *scale),
            Self::Mesh(mesh, scale) => Shape::Mesh(mesh, *scale),
            Self::Compound(compound, scale) => Shape::Compound(compound, *scale),
        }
    }

    /// Unless it is a primitive: the address of its data, and its scale.
    pub fn data(&self) -> Option<(usize, f64)> {
        match self {
            Self::Primitive(_) => None,
            Self::Hull(data, scale) => Some((Arc::as_ptr(data).addr(), *scale)),
            Self::Mesh(data, scale) => Some((Arc::as_ptr(data).addr(), *scale)),
            Self::Compound(data, scale) => Some((Arc::as_ptr(data).addr(), *scale)),
        }
    }

    /// The same shape at the size of its data.
    #[must_use]
    pub fn unscaled(&self) -> Self {
        let mut copy = self.clone();
        if let Self::Hull(_, scale) | Self::Mesh(_, scale) | Self::Compound(_, scale) = &mut copy {
            *scale = 1.0;
        }
        copy
    }

    /// The same shape, so many times as large.
    #[must_use]
    pub fn scaled(&self, by: f64) -> Self {
        let mut copy = self.clone();
        match &mut copy {
            Self::Primitive(shape) => *shape = shape.scaled(by),
            Self::Hull(_, scale) | Self::Mesh(_, scale) | Self::Compound(_, scale) => *scale *= by,
        }
        copy
    }
}

/// A shape somewhere in the world.
#[derive(Clone, Copy, Debug)]
pub struct Placed<'a> {
    /// The shape.
    pub shape: Shape<'a>,
    /// Where its origin is.
    pub position: DVec3,
    /// Turns its own frame into the world's.
    pub orientation: DQuat,
}

impl Placed<'_> {
    /// The same shape, shifted.
    #[inline]
    #[must_use]
    pub fn moved(&self, by: DVec3) -> Self {
        Self { position: self.position + by, ..*self }
    }

    #[inline]
    pub(crate) fn local(&self, point: DVec3) -> DVec3 {
        self.orientation.conjugate() * (point - self.position)
    }
}
