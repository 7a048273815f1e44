//! The kinds of shape, with the parameters, the mass properties and the sizes of each.
//!
//! A *primitive* is a shape that a few numbers describe. A new one needs an arm in the matches of this file, of
//! `convex.rs`, `surface.rs` and `area.rs`, and the compiler lists them. The narrow phase then handles it by GJK.

use super::compound::Compound;
use super::facet::FacetRef;
use super::heightfield::Heightfield;
use super::hull::Hull;
use super::mesh::Mesh;
use super::superquadric::Superquadric;
use crate::math::moments::MassProperties;
use glam::{DQuat, DVec2, DVec3};
use std::f64::consts::PI;
use std::hash::{DefaultHasher, Hash, Hasher};
use std::sync::Arc;

/// A shape in its own frame, with its centre of mass at the origin. Lengths are in m. Every shape but a primitive
/// borrows its data, and its second field is the factor by which that data is scaled.
#[derive(Clone, Copy, Debug)]
pub enum Shape<'a> {
    /// A solid sphere.
    Sphere {
        /// The radius, in m.
        radius: f64,
    },
    /// A cuboid.
    Box {
        /// Half of each side.
        half: DVec3,
    },
    /// The half-space behind a plane through the origin.
    Plane {
        /// The unit normal, pointing out of the solid.
        normal: DVec3,
    },
    /// All points within `radius` of a segment of the z axis.
    Capsule {
        /// The radius of its cylinder and of its two hemispheres.
        radius: f64,
        /// Half the segment's length.
        half: f64,
    },
    /// A cylinder about the z axis.
    Cylinder {
        /// The radius, in m.
        radius: f64,
        /// Half the cylinder's length, in m.
        half: f64,
    },
    /// An ellipsoid.
    Ellipsoid {
        /// The three semi-axes, in m.
        radii: DVec3,
    },
    /// A superquadric.
    Superquadric {
        /// The three semi-axes, in m.
        radii: DVec3,
        /// The exponents of its profile along z and of its cross-section. Both are at least 2.
        blockiness: DVec2,
    },
    /// A convex polyhedron.
    Hull(&'a Hull, f64),
    /// A surface of triangles, which collides on both sides.
    Mesh(&'a Mesh, f64),
    /// A surface of triangles between heights on a grid, which collides as a mesh does.
    Heightfield(&'a Heightfield, f64),
    /// A rigid union of convex parts. A compound of spheres is a clump.
    Compound(&'a Compound, f64),
    /// One triangle of a mesh, in the mesh's frame. The third field is a depth, before scaling. If that is not zero,
    /// the shape is the tetrahedron between the triangle and an apex so far behind its centroid.
    Facet(FacetRef<'a>, f64, f64),
}

/// A field of a primitive, as a run of numbers.
trait Parameter: Sized {
    fn append_to(self, values: &mut Vec<f64>);

    fn read(values: &mut impl Iterator<Item = f64>) -> Option<Self>;
}

impl Parameter for f64 {
    fn append_to(self, values: &mut Vec<f64>) {
        values.push(self);
    }

    fn read(values: &mut impl Iterator<Item = f64>) -> Option<Self> {
        values.next()
    }
}

impl Parameter for DVec2 {
    fn append_to(self, values: &mut Vec<f64>) {
        values.extend(self.to_array());
    }

    fn read(values: &mut impl Iterator<Item = f64>) -> Option<Self> {
        Some(Self::new(values.next()?, values.next()?))
    }
}

impl Parameter for DVec3 {
    fn append_to(self, values: &mut Vec<f64>) {
        values.extend(self.to_array());
    }

    fn read(values: &mut impl Iterator<Item = f64>) -> Option<Self> {
        Some(Self::new(values.next()?, values.next()?, values.next()?))
    }
}

/// Generates [`Shape::parameters`] and its inverse from one list, so that neither can lack a primitive.
macro_rules! primitives {
    ($($name:literal => $variant:ident { $($field:ident),+ },)+) => {
        impl Shape<'_> {
            /// A primitive's name, and its fields as a list of numbers. A shape that borrows its data has none.
            pub fn parameters(&self) -> Option<(&'static str, Vec<f64>)> {
                let mut values = Vec::new();
                let name = match *self {
                    $(Shape::$variant { $($field),+ } => {
                        $($field.append_to(&mut values);)+
                        $name
                    })+
                    Shape::Hull(..) | Shape::Mesh(..) | Shape::Heightfield(..) | Shape::Compound(..)
                    | Shape::Facet(..) => return None,
                };
                Some((name, values))
            }

            /// The exact inverse of [`parameters`](Self::parameters). It is `None` for an unknown name or a wrong
            /// number of values. The values themselves are not checked.
            pub fn from_parameters(name: &str, values: &[f64]) -> Option<Self> {
                let mut values = values.iter().copied();
                let shape = match name {
                    $($name => Shape::$variant { $($field: Parameter::read(&mut values)?),+ },)+
                    _ => return None,
                };
                values.next().is_none().then_some(shape)
            }
        }
    };
}

// Checkpoints store these names, and the fields in this order.
primitives! {
    "sphere" => Sphere { radius },
    "box" => Box { half },
    "plane" => Plane { normal },
    "capsule" => Capsule { radius, half },
    "cylinder" => Cylinder { radius, half },
    "ellipsoid" => Ellipsoid { radii },
    "superquadric" => Superquadric { radii, blockiness },
}

impl Shape<'_> {
    /// The volume, and the inertia per unit mass.
    pub fn mass_properties(&self) -> MassProperties {
        // The moments of inertia per unit mass, from the mean squares of x, y and z.
        let inertia = |s: DVec3| DVec3::new(s.y + s.z, s.x + s.z, s.x + s.y);
        let (volume, unit_inertia) = match *self {
            Shape::Sphere { radius: r } => (4.0 / 3.0 * PI * r * r * r, DVec3::splat(0.4 * r * r)),
            Shape::Box { half } => (8.0 * half.element_product(), inertia(half * half) / 3.0),
            Shape::Ellipsoid { radii } => {
                (4.0 / 3.0 * PI * radii.element_product(), inertia(radii * radii) / 5.0)
            }
            Shape::Superquadric { radii, blockiness } => {
                let (volume, squares) = Superquadric { radii, blockiness }.moments();
                (volume, inertia(squares))
            }
            Shape::Cylinder { radius: r, half: h } => {
                (2.0 * PI * r * r * h, inertia(DVec3::new(r * r / 4.0, r * r / 4.0, h * h / 3.0)))
            }
            Shape::Capsule { radius: r, half: h } => {
                let (cylinder, caps) = (2.0 * h, 4.0 / 3.0 * r);
                let radial = (cylinder / 4.0 + caps / 5.0) * r * r;
                let axial = cylinder * h * h / 3.0 + caps * (h * h + 0.75 * h * r + r * r / 5.0);
                let length = cylinder + caps;
                (PI * r * r * length, inertia(DVec3::new(radial, radial, axial)) / length)
            }
            Shape::Plane { .. } | Shape::Heightfield(..) | Shape::Facet(..) => {
                (f64::INFINITY, DVec3::INFINITY)
            }
            Shape::Hull(hull, scale) => return hull.mass_properties.scaled(scale),
            Shape::Mesh(mesh, scale) => return mesh.mass_properties.scaled(scale),
            Shape::Compound(compound, scale) => return compound.mass_properties().scaled(scale),
        };
        MassProperties { volume, unit_inertia, axes: DQuat::IDENTITY }
    }

    /// The radius of the bounding sphere about the origin, in m.
    #[inline]
    pub fn outer_radius(&self) -> f64 {
        match *self {
            Shape::Sphere { radius } => radius,
            Shape::Box { half } => half.length(),
            Shape::Capsule { radius, half } => radius + half,
            Shape::Cylinder { radius, half } => (radius * radius + half * half).sqrt(),
            Shape::Ellipsoid { radii } => radii.max_element(),
            Shape::Superquadric { radii, blockiness } => {
                Superquadric { radii, blockiness }.outer_radius()
            }
            Shape::Hull(hull, scale) => hull.outer_radius * scale,
            Shape::Mesh(mesh, scale) => mesh.outer_radius * scale,
            Shape::Heightfield(field, scale) => field.half.length() * scale,
            Shape::Compound(compound, scale) => compound.outer_radius * scale,
            Shape::Plane { .. } | Shape::Facet(..) => f64::INFINITY,
        }
    }

    /// The size of the shape: half its least width, in m. Overlaps and tolerances are relative to it.
    #[inline]
    pub fn inner_radius(&self) -> f64 {
        match *self {
            Shape::Sphere { radius } | Shape::Capsule { radius, .. } => radius,
            Shape::Box { half }
            | Shape::Ellipsoid { radii: half }
            | Shape::Superquadric { radii: half, .. } => half.min_element(),
            Shape::Cylinder { radius, half } => radius.min(half),
            Shape::Hull(hull, scale) => hull.inner_radius * scale,
            Shape::Mesh(mesh, scale) => mesh.inner_radius * scale,
            Shape::Heightfield(field, scale) => field.inner_radius() * scale,
            Shape::Compound(compound, scale) => compound.inner_radius * scale,
            Shape::Plane { .. } | Shape::Facet(..) => f64::INFINITY,
        }
    }

    /// Whether the shape consists of several convex pieces: the triangles of a mesh, or the parts of a compound.
    #[inline]
    pub fn is_composite(&self) -> bool {
        self.is_triangulated() || matches!(self, Shape::Compound(..))
    }

    /// Whether the shape is a surface of many triangles: a mesh or a heightfield.
    #[inline]
    pub fn is_triangulated(&self) -> bool {
        matches!(self, Shape::Mesh(..) | Shape::Heightfield(..))
    }

    /// Whether the surface consists of flat faces only. It is false for every compound.
    #[inline]
    pub fn is_faceted(&self) -> bool {
        use Shape::*;
        match self {
            Box { .. } | Plane { .. } | Hull(..) | Mesh(..) | Heightfield(..) | Facet(..) => true,
            Sphere { .. }
            | Capsule { .. }
            | Cylinder { .. }
            | Ellipsoid { .. }
            | Superquadric { .. }
            | Compound(..) => false,
        }
    }

    /// The same shape with every length multiplied by `by`.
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
            Shape::Superquadric { radii, blockiness } => {
                Shape::Superquadric { radii: radii * by, blockiness }
            }
            Shape::Hull(hull, scale) => Shape::Hull(hull, scale * by),
            Shape::Mesh(mesh, scale) => Shape::Mesh(mesh, scale * by),
            Shape::Heightfield(field, scale) => Shape::Heightfield(field, scale * by),
            Shape::Compound(compound, scale) => Shape::Compound(compound, scale * by),
            Shape::Facet(facet, scale, depth) => Shape::Facet(facet, scale * by, depth),
        }
    }
}

/// The owning counterpart of [`Shape`]. Its clones share the data of a hull, a mesh or a compound.
#[derive(Clone, Debug)]
#[allow(missing_docs, reason = "see `Shape`")]
pub enum Geometry {
    Primitive(Shape<'static>),
    Hull(Arc<Hull>, f64),
    Mesh(Arc<Mesh>, f64),
    Heightfield(Arc<Heightfield>, f64),
    Compound(Arc<Compound>, f64),
}

impl Geometry {
    /// The shape, borrowing this geometry's data.
    #[inline]
    pub fn shape(&self) -> Shape<'_> {
        match self {
            Self::Primitive(shape) => *shape,
            Self::Hull(hull, scale) => Shape::Hull(hull, *scale),
            Self::Mesh(mesh, scale) => Shape::Mesh(mesh, *scale),
            Self::Heightfield(field, scale) => Shape::Heightfield(field, *scale),
            Self::Compound(compound, scale) => Shape::Compound(compound, *scale),
        }
    }

    /// The hull of some `points`, which keeps [them](Self::points), and its centre in their frame. It is `None` if they
    /// are flat or not finite.
    pub fn of_points(points: Box<[DVec3]>) -> Option<(Self, DVec3)> {
        let is_finite = points.iter().all(|point| point.is_finite());
        let (mut hull, centre) = is_finite.then(|| Hull::new(&points))?.ok()?;
        let mut hasher = DefaultHasher::new();
        points.iter().for_each(|point| point.to_array().map(f64::to_bits).hash(&mut hasher));
        hull.source = Some((points, hasher.finish() as usize));
        Some((Self::Hull(Arc::new(hull), 1.0), centre))
    }

    /// The points from which [`Self::of_points`] builds it again bit for bit, if that made it.
    pub fn points(&self) -> Option<&[DVec3]> {
        let Self::Hull(hull, 1.0) = self else { return None };
        hull.source.as_ref().map(|source| &*source.0)
    }

    /// What identifies the shared data, and the scale. That is their address, or the hash of the points that a hull
    /// keeps. A primitive has neither.
    pub fn data(&self) -> Option<(usize, f64)> {
        match self {
            Self::Primitive(_) => None,
            Self::Hull(data, scale) => {
                Some((data.source.as_ref().map_or(Arc::as_ptr(data).addr(), |own| own.1), *scale))
            }
            Self::Mesh(data, scale) => Some((Arc::as_ptr(data).addr(), *scale)),
            Self::Heightfield(data, scale) => Some((Arc::as_ptr(data).addr(), *scale)),
            Self::Compound(data, scale) => Some((Arc::as_ptr(data).addr(), *scale)),
        }
    }

    /// The same shape with a scale of one. A primitive is unchanged.
    #[must_use]
    pub fn unscaled(&self) -> Self {
        let mut copy = self.clone();
        if let Self::Hull(_, scale)
        | Self::Mesh(_, scale)
        | Self::Heightfield(_, scale)
        | Self::Compound(_, scale) = &mut copy
        {
            *scale = 1.0;
        }
        copy
    }

    /// The same shape with every length multiplied by `by`.
    #[must_use]
    pub fn scaled(&self, by: f64) -> Self {
        let mut copy = self.clone();
        match &mut copy {
            Self::Primitive(shape) => *shape = shape.scaled(by),
            Self::Hull(_, scale)
            | Self::Mesh(_, scale)
            | Self::Heightfield(_, scale)
            | Self::Compound(_, scale) => *scale *= by,
        }
        copy
    }
}

/// A shape with its pose in the world.
#[derive(Clone, Copy, Debug)]
pub struct Placed<'a> {
    /// The shape, in its own frame.
    pub shape: Shape<'a>,
    /// The position of the shape's origin, in m.
    pub position: DVec3,
    /// The rotation from the shape's frame to the world's.
    pub orientation: DQuat,
}

impl Placed<'_> {
    /// The same shape, translated by `by`.
    #[inline]
    #[must_use]
    pub fn moved(&self, by: DVec3) -> Self {
        Self { position: self.position + by, ..*self }
    }

    /// Transforms a point from the world's frame to the shape's.
    #[inline]
    pub fn local(&self, point: DVec3) -> DVec3 {
        self.orientation.conjugate() * (point - self.position)
    }
}
