//! Shapes, as users describe them.

use crate::base::error::{Result, direction, finite, invalid, length, positive};
use crate::base::rotation::Orientation;
use cairnsim_collide::{self as collide, Geometry, Placed, ShapeError};
use glam::{DQuat, DVec3};
use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};
use std::sync::Arc;

/// The geometry of a body, in its own frame. Copies of a hull, mesh or compound share their data.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum Shape {
    /// See [`Shape::sphere`].
    #[non_exhaustive]
    Sphere {
        /// In metres.
        radius: f64,
    },
    /// See [`Shape::cuboid`].
    #[non_exhaustive]
    Box {
        /// The full length of each side, in metres.
        size: [f64; 3],
    },
    /// See [`Shape::plane`].
    #[non_exhaustive]
    Plane {
        /// Points away from the solid side.
        normal: [f64; 3],
    },
    /// See [`Shape::capsule`].
    #[non_exhaustive]
    Capsule {
        /// In metres.
        radius: f64,
        /// Between the centres of its ends, in metres.
        length: f64,
    },
    /// See [`Shape::cylinder`].
    #[non_exhaustive]
    Cylinder {
        /// In metres.
        radius: f64,
        /// In metres.
        length: f64,
    },
    /// See [`Shape::ellipsoid`].
    #[non_exhaustive]
    Ellipsoid {
        /// Its semi-axes, in metres.
        radii: [f64; 3],
    },
    /// See [`Shape::hull`].
    #[non_exhaustive]
    Hull {
        /// Its data.
        form: Form,
    },
    /// See [`Shape::mesh`].
    #[non_exhaustive]
    Mesh {
        /// Its data.
        form: Form,
    },
    /// See [`Shape::compound`].
    #[non_exhaustive]
    Compound {
        /// Its data.
        form: Form,
    },
}

/// The data of a hull, mesh or compound. Two are equal if one is a copy of the other.
#[derive(Clone)]
pub struct Form {
    geometry: Geometry,
    /// Where the geometry's own origin, its centre of mass, lies in the shape's frame.
    centre: DVec3,
}

impl Form {
    /// A number that copies of one shape share whatever their size, while any of them exists. It lets a
    /// renderer keep one set of [triangles](Shape::triangles) for them all.
    pub fn family(&self) -> u64 {
        let (data, scale, centre) = self.identity();
        BuildHasherDefault::<DefaultHasher>::new()
            .hash_one((data, (centre / scale).to_array().map(f64::to_bits)))
    }

    fn identity(&self) -> (usize, f64, DVec3) {
        let (data, scale) = self.geometry.data().unwrap_or((0, 1.0));
        (data, scale, self.centre)
    }
}

impl PartialEq for Form {
    fn eq(&self, other: &Self) -> bool {
        self.identity() == other.identity()
    }
}

impl std::fmt::Debug for Form {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("Form").field("centre", &self.centre).finish_non_exhaustive()
    }
}

/// A shape and its place within a [compound](Shape::compound).
#[derive(Clone, Debug)]
#[must_use]
pub struct Part {
    shape: Shape,
    position: [f64; 3],
    turn: Orientation,
}

impl Part {
    /// A part at the compound's origin.
    pub fn new(shape: Shape) -> Self {
        Self { shape, position: [0.0; 3], turn: Orientation::NONE }
    }

    /// Places the part's origin.
    pub fn position(self, position: [f64; 3]) -> Self {
        Self { position, ..self }
    }

    /// Sets the orientation from a quaternion `[w, x, y, z]` of any length.
    pub fn orientation(self, quaternion: [f64; 4]) -> Self {
        Self { turn: Orientation::Quaternion(quaternion), ..self }
    }

    /// Sets the orientation to a turn of `angle` radians about `axis`.
    pub fn rotation(self, axis: [f64; 3], angle: f64) -> Self {
        Self { turn: Orientation::About(axis, angle), ..self }
    }
}

fn sound<T>(built: std::result::Result<T, ShapeError>) -> Result<T> {
    built.or_else(|flaw| invalid("shape", flaw.to_string()))
}

fn within_range(point: [f64; 3]) -> Result<DVec3> {
    if point.iter().all(|coordinate| coordinate.abs() <= 1e12) {
        return Ok(point.into());
    }
    invalid("shape", format!("has the point {point:?}; give finite coordinates within 1e12 m"))
}

impl Shape {
    /// A solid sphere.
    pub fn sphere(radius: f64) -> Self {
        Self::Sphere { radius }
    }

    /// A solid box with sides of these full lengths.
    pub fn cuboid(size: [f64; 3]) -> Self {
        Self::Box { size }
    }

    /// An endless plane, solid on the side that `normal` points away from. It is always fixed.
    pub fn plane(normal: [f64; 3]) -> Self {
        Self::Plane { normal }
    }

    /// A cylinder along z with a hemisphere on each end, so `length + 2 radius` long in all.
    pub fn capsule(radius: f64, length: f64) -> Self {
        Self::Capsule { radius, length }
    }

    /// A solid cylinder along z.
    pub fn cylinder(radius: f64, length: f64) -> Self {
        Self::Cylinder { radius, length }
    }

    /// A solid ellipsoid with these semi-axes.
    pub fn ellipsoid(radii: [f64; 3]) -> Self {
        Self::Ellipsoid { radii }
    }

    /// The convex hull of points. If that has over 5,000 corners, the most prominent are kept, which leaves its
    /// surface within 0.1% of its width. It still weighs as the whole hull.
    pub fn hull(points: &[[f64; 3]]) -> Result<Self> {
        Self::wrapped(points, collide::Hull::new)
    }

    /// The convex hull of points, less the corners that stand out by under `tolerance` times its greatest extent
    /// along an axis. It is quicker to build and to collide, and weighs only as much as is left.
    pub fn simplified_hull(points: &[[f64; 3]], tolerance: f64) -> Result<Self> {
        let tolerance = positive("tolerance", tolerance)?;
        Self::wrapped(points, |points| collide::Hull::simplified(points, tolerance))
    }

    fn wrapped(
        points: &[[f64; 3]],
        wrap: impl FnOnce(&[DVec3]) -> std::result::Result<(collide::Hull, DVec3), ShapeError>,
    ) -> Result<Self> {
        let points: Vec<_> = points.iter().copied().map(within_range).collect::<Result<_>>()?;
        let (hull, centre) = sound(wrap(&points))?;
        Ok(Self::of(Geometry::Hull(Arc::new(hull), 1.0), centre))
    }

    /// A surface of triangles that collides on both sides. Their winding does not matter, and those
    /// with no area or given twice are dropped. A free body weighs as the union of the solids that a
    /// closed mesh bounds. With an open mesh it needs a mass, which is spread over the surface.
    pub fn mesh(triangles: &[[[f64; 3]; 3]]) -> Result<Self> {
        Self::surface(triangles, None)
    }

    /// A closed [mesh](Self::mesh) that is known to be a vessel, inside which particles may be generated, or else
    /// known to bound a solid, inside which none is.
    pub fn hollow_mesh(triangles: &[[[f64; 3]; 3]], is_hollow: bool) -> Result<Self> {
        Self::surface(triangles, Some(is_hollow))
    }

    fn surface(triangles: &[[[f64; 3]; 3]], is_hollow: Option<bool>) -> Result<Self> {
        triangles.iter().flatten().try_for_each(|&corner| within_range(corner).map(drop))?;
        let triangles: Vec<_> = triangles.iter().map(|corners| corners.map(DVec3::from)).collect();
        let (mut mesh, centre) = sound(collide::Mesh::new(&triangles))?;
        mesh.is_hollow = is_hollow;
        Ok(Self::of(Geometry::Mesh(Arc::new(mesh), 1.0), centre))
    }

    /// Whether it is a mesh with a cavity that is wound like the shell around it, as a solid within that would be.
    pub fn has_ambiguous_cavity(&self) -> bool {
        matches!(self, Self::Mesh { form: Form { geometry: Geometry::Mesh(mesh, _), .. } } if mesh.has_ambiguous_cavity)
    }

    /// The union of parts, which may be anything but planes and meshes. Where they overlap, their
    /// mass counts once.
    pub fn compound(parts: &[Part]) -> Result<Self> {
        Self::union(parts, None)
    }

    /// The same shape with its centre of mass at `centre`, for a body that is not uniform. Give that body its
    /// [inertia](crate::Body::inertia_tensor) too. A mesh must be [`filled`](Self::filled) first.
    pub fn balanced_at(self, centre: [f64; 3]) -> Result<Self> {
        Self::compound_balanced_at(&[Part::new(self)], centre)
    }

    /// A [compound](Self::compound) that is [balanced at](Self::balanced_at) `centre`. Its parts are not weighed
    /// unless a body of this shape lacks its mass or its inertia.
    pub fn compound_balanced_at(parts: &[Part], centre: [f64; 3]) -> Result<Self> {
        Self::union(parts, Some(within_range(centre)?))
    }

    /// In cubic metres. It is zero for an open mesh, and for a shape whose sizes are not valid.
    pub fn volume(&self) -> f64 {
        self.checked().map_or(0.0, |(geometry, _)| geometry.shape().mass_properties().volume)
    }

    /// Where the centre of mass lies in the shape's own frame.
    pub fn centre_of_mass(&self) -> Result<[f64; 3]> {
        Ok(self.checked()?.1.into())
    }

    fn union(parts: &[Part], centre: Option<DVec3>) -> Result<Self> {
        let placed = parts.iter().map(|part| {
            let ((geometry, centre), orientation) = (part.shape.checked()?, part.turn.checked()?);
            let position = within_range(finite("position", part.position)?.into())?;
            Ok(collide::Part { geometry, position: position + orientation * centre, orientation })
        });
        let (compound, centre) =
            sound(collide::Compound::about(&placed.collect::<Result<Vec<_>>>()?, centre))?;
        Ok(Self::of(Geometry::Compound(Arc::new(compound), 1.0), centre))
    }

    /// For a closed, convex mesh: the hull that fills it, which is much faster. Otherwise, itself.
    #[must_use]
    pub fn filled(self) -> Self {
        if let Self::Mesh { form: Form { geometry: Geometry::Mesh(mesh, scale), centre } } = &self
            && let Some((hull, offset)) = mesh.filled()
        {
            return Self::of(Geometry::Hull(Arc::new(hull), *scale), centre + offset * scale);
        }
        self
    }

    /// The shape as a particle: with its origin at its centre of mass and, if `radius` is given,
    /// scaled so that half its least width is that.
    pub fn as_particle(&self, radius: Option<f64>) -> Result<Self> {
        let geometry = self.checked()?.0;
        let own = geometry.shape().inner_radius();
        if own.is_infinite() {
            return invalid("shape", "a plane cannot be a particle; use a box");
        }
        Ok(match (self, radius.map(|radius| length("radius", radius)).transpose()?) {
            (Self::Sphere { .. }, Some(radius)) => Self::sphere(radius),
            (_, radius) => Self::of(geometry.scaled(radius.unwrap_or(own) / own), DVec3::ZERO),
        })
    }

    /// The same shape, so many times as large about its origin.
    pub fn scaled(&self, factor: f64) -> Result<Self> {
        let ((geometry, centre), factor) = (self.checked()?, positive("scale", factor)?);
        Ok(Self::of(geometry.scaled(factor), centre * factor))
    }

    /// The parts of a compound, each with its position and its orientation `[w, x, y, z]`.
    pub fn parts(&self) -> Vec<(Self, [f64; 3], [f64; 4])> {
        let Self::Compound { form: Form { geometry: Geometry::Compound(whole, scale), centre } } =
            self
        else {
            return Vec::new();
        };
        let describe = |part: &collide::Part| {
            let (shape, [x, y, z, w]) = (part.geometry.scaled(*scale), part.orientation.to_array());
            (Self::of(shape, DVec3::ZERO), (centre + part.position * scale).into(), [w, x, y, z])
        };
        whole.parts().iter().map(describe).collect()
    }

    /// Its surface, for drawing. A plane has none, nor has a shape whose sizes are not valid.
    pub fn triangles(&self) -> Vec<[[f64; 3]; 3]> {
        let mut triangles = Vec::new();
        if let Ok((geometry, position)) = self.checked() {
            Placed { shape: geometry.shape(), position, orientation: DQuat::IDENTITY }
                .surface(&mut triangles);
        }
        triangles.into_iter().map(|corners| corners.map(Into::into)).collect()
    }

    /// The geometry, and where its centre lies in the shape's frame.
    pub(crate) fn checked(&self) -> Result<(Geometry, DVec3)> {
        let three = |key, sizes: [f64; 3]| {
            sizes
                .iter()
                .try_for_each(|&size| length(key, size).map(drop))
                .map(|()| DVec3::from(sizes))
        };
        let rod = |radius, long| {
            Ok((length("shape.radius", radius)?, length("shape.length", long)? / 2.0))
        };
        let primitive = match *self {
            Self::Sphere { radius } => {
                collide::Shape::Sphere { radius: length("shape.radius", radius)? }
            }
            Self::Box { size } => collide::Shape::Box { half: three("shape.size", size)? / 2.0 },
            Self::Plane { normal } => {
                collide::Shape::Plane { normal: direction("shape.normal", normal)? }
            }
            Self::Capsule { radius, length } => rod(radius, length)
                .map(|(radius, half)| collide::Shape::Capsule { radius, half })?,
            Self::Cylinder { radius, length } => rod(radius, length)
                .map(|(radius, half)| collide::Shape::Cylinder { radius, half })?,
            Self::Ellipsoid { radii } => {
                collide::Shape::Ellipsoid { radii: three("shape.radii", radii)? }
            }
            Self::Hull { ref form } | Self::Mesh { ref form } | Self::Compound { ref form } => {
                length("shape", form.geometry.shape().inner_radius())?;
                return Ok((form.geometry.clone(), form.centre));
            }
        };
        Ok((Geometry::Primitive(primitive), DVec3::ZERO))
    }

    pub(crate) fn of(geometry: Geometry, centre: DVec3) -> Self {
        let form = || Form { geometry: geometry.clone(), centre };
        match geometry.shape() {
            collide::Shape::Sphere { radius } => Self::sphere(radius),
            collide::Shape::Box { half } => Self::cuboid((half * 2.0).into()),
            collide::Shape::Plane { normal } => Self::plane(normal.into()),
            collide::Shape::Capsule { radius, half } => Self::capsule(radius, 2.0 * half),
            collide::Shape::Cylinder { radius, half } => Self::cylinder(radius, 2.0 * half),
            collide::Shape::Ellipsoid { radii } => Self::ellipsoid(radii.into()),
            collide::Shape::Hull(..) => Self::Hull { form: form() },
            collide::Shape::Mesh(..) | collide::Shape::Facet(..) => Self::Mesh { form: form() },
            collide::Shape::Compound(..) => Self::Compound { form: form() },
        }
    }
}
