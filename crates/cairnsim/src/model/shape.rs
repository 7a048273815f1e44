//! Shapes as users describe them, and the table by which files name them and list their parameters.
//!
//! A *primitive* is a shape that a few numbers describe. Scenes, particle tables, results and the replay know
//! primitives only through the table in this file, so a new primitive needs no change in them.

use crate::base::error::{Result, direction, finite, invalid, length, positive};
use crate::base::rotation::Orientation;
use cairnsim_collide::{self as collide, Geometry, Placed, ShapeError};
use glam::{DQuat, DVec3};
use serde::{Deserialize, Serialize};
use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher, Hash};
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

/// The value of one parameter of a primitive shape.
#[doc(hidden)]
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(untagged)]
pub enum ShapeParameter {
    /// One number, such as a radius.
    Scalar(f64),
    /// Three numbers, such as the sides of a box.
    Vector([f64; 3]),
}

/// The type of a primitive's field.
trait Field: Sized {
    fn to_parameter(self) -> ShapeParameter;

    fn from_parameter(parameter: ShapeParameter) -> Option<Self>;
}

impl Field for f64 {
    fn to_parameter(self) -> ShapeParameter {
        ShapeParameter::Scalar(self)
    }

    fn from_parameter(parameter: ShapeParameter) -> Option<Self> {
        if let ShapeParameter::Scalar(value) = parameter { Some(value) } else { None }
    }
}

impl Field for [f64; 3] {
    fn to_parameter(self) -> ShapeParameter {
        ShapeParameter::Vector(self)
    }

    fn from_parameter(parameter: ShapeParameter) -> Option<Self> {
        if let ShapeParameter::Vector(values) = parameter { Some(values) } else { None }
    }
}

/// What files need to know of one kind of shape: a row of the table of shapes.
#[doc(hidden)]
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct ShapeKind {
    /// The word for it in scenes, tables and results.
    pub name: &'static str,
    /// The names of a primitive's parameters, which are its keys in a scene. Other shapes have none.
    pub parameters: &'static [&'static str],
    /// The end of the advice "give ..." for a scene that has the wrong keys for this primitive.
    pub usage: &'static str,
    /// Its number in the column `shapetype` of a LAMMPS dump. Only a shape that cannot be a particle has none.
    pub dump_number: Option<usize>,
}

impl ShapeKind {
    const HULL: Self = Self::with_data("hull", 5);
    const MESH: Self = Self::with_data("mesh", 6);
    const COMPOUND: Self = Self::with_data("compound", 7);

    const fn with_data(name: &'static str, dump_number: usize) -> Self {
        Self { name, parameters: &[], usage: "", dump_number: Some(dump_number) }
    }

    /// The kind that has this name.
    pub fn named(name: &str) -> Option<Self> {
        Self::ALL.iter().copied().find(|kind| kind.name == name)
    }

    /// Whether its parameters describe a shape of this kind in full.
    pub fn is_primitive(&self) -> bool {
        !self.parameters.is_empty()
    }
}

/// Generates the lists of kinds, and the conversions between a [`Shape`] and its name and parameters, from one row
/// for each primitive. A variant with no row does not compile.
macro_rules! primitives {
    ($($variant:ident { $($field:ident),+ } => {
        name: $name:literal, usage: $usage:literal, dump_number: $dump_number:expr,
        from_half_lengths: $from_half_lengths:expr,
    })+) => {
        impl ShapeKind {
            /// Every kind of shape.
            pub const ALL: &[Self] = &[
                $(Self {
                    name: $name,
                    parameters: &[$(stringify!($field)),+],
                    usage: $usage,
                    dump_number: $dump_number,
                },)+
                Self::HULL,
                Self::MESH,
                Self::COMPOUND,
            ];

            /// The names of [`ALL`](Self::ALL).
            pub const NAMES: &[&str] = &[$($name,)+ Self::HULL.name, Self::MESH.name, Self::COMPOUND.name];
        }

        #[doc(hidden)]
        impl Shape {
            /// The shape's row of the table.
            pub fn kind(&self) -> ShapeKind {
                match self {
                    $(Self::$variant { .. } => ShapeKind {
                        name: $name,
                        parameters: &[$(stringify!($field)),+],
                        usage: $usage,
                        dump_number: $dump_number,
                    },)+
                    Self::Hull { .. } => ShapeKind::HULL,
                    Self::Mesh { .. } => ShapeKind::MESH,
                    Self::Compound { .. } => ShapeKind::COMPOUND,
                }
            }

            /// The name and the value of each parameter of a primitive. Other shapes have none.
            pub fn parameters(&self) -> Vec<(&'static str, ShapeParameter)> {
                match *self {
                    $(Self::$variant { $($field),+ } => vec![$((stringify!($field), $field.to_parameter())),+],)+
                    Self::Hull { .. } | Self::Mesh { .. } | Self::Compound { .. } => Vec::new(),
                }
            }

            /// The primitive of this `name`, with each parameter looked up by `value_of`. It is `None` if no
            /// primitive has that name, or if a parameter is missing or has the wrong type.
            pub fn from_parameters(name: &str, value_of: impl Fn(&str) -> Option<ShapeParameter>) -> Option<Self> {
                match name {
                    $($name => Some(Self::$variant {
                        $($field: Field::from_parameter(value_of(stringify!($field))?)?),+
                    }),)+
                    _ => None,
                }
            }

            /// The inverse of [`half_lengths`](Self::half_lengths), for the kinds that those describe.
            pub fn from_half_lengths(name: &str, half_lengths: [f64; 3]) -> Option<Self> {
                let build: Option<fn([f64; 3]) -> Self> = match name {
                    $($name => $from_half_lengths,)+
                    _ => None,
                };
                build.map(|build| build(half_lengths))
            }
        }
    };
}

// The table of primitives. Its names, its fields' names and its dump numbers are written in users' files. The dump
// numbers 5 to 7 belong to hulls, meshes and compounds.
primitives! {
    Sphere { radius } => {
        name: "sphere",
        usage: "a sphere its `radius`",
        dump_number: Some(0),
        from_half_lengths: None,
    }
    Box { size } => {
        name: "box",
        usage: "a box its `size`, three_lengths full lengths",
        dump_number: Some(2),
        from_half_lengths: Some(|half| Shape::cuboid(half.map(|h| 2.0 * h))),
    }
    Plane { normal } => {
        name: "plane",
        usage: "a plane its `normal`",
        dump_number: None,
        from_half_lengths: None,
    }
    Capsule { radius, length } => {
        name: "capsule",
        usage: "a capsule its `radius` and `length`",
        dump_number: Some(4),
        from_half_lengths: Some(|[radius, _, half]| Shape::capsule(radius, 2.0 * half)),
    }
    Cylinder { radius, length } => {
        name: "cylinder",
        usage: "a cylinder its `radius` and `length`",
        dump_number: Some(3),
        from_half_lengths: Some(|[radius, _, half]| Shape::cylinder(radius, 2.0 * half)),
    }
    Ellipsoid { radii } => {
        name: "ellipsoid",
        usage: "an ellipsoid its three_lengths `radii`",
        dump_number: Some(1),
        from_half_lengths: Some(Shape::ellipsoid),
    }
}

/// The data of a hull, mesh or compound. Two are equal if one is a copy of the other.
#[derive(Clone)]
pub struct Form {
    geometry: Geometry,
    /// Where the geometry's own origin, its centre of mass, lies in the shape's frame.
    centre: DVec3,
}

impl Form {
    /// A number that all scaled copies of one shape share, for as long as any of them exists. It lets a renderer keep
    /// one set of [triangles](Shape::triangles) for them all.
    pub fn family(&self) -> u64 {
        let (data, scale, centre) = self.identity();
        hash((data, (centre / scale).to_array().map(f64::to_bits)))
    }

    /// The address of the shared data, its scale, and the centre of mass.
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

fn hash(value: impl Hash) -> u64 {
    BuildHasherDefault::<DefaultHasher>::new().hash_one(value)
}

/// Turns the collision crate's error into one about the key `shape`.
fn or_invalid<T>(built: std::result::Result<T, ShapeError>) -> Result<T> {
    built.or_else(|error| invalid("shape", error.to_string()))
}

/// Checks that a point's coordinates are finite, and within 10¹² m of the origin.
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

    /// An infinite plane, solid on the side that `normal` points away from. It is always fixed.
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

    /// The convex hull of points. If that has over 5,000 vertices, the most prominent are kept, which moves its surface
    /// by under 0.1% of its width. Its mass and inertia are still those of the whole hull.
    pub fn hull(points: &[[f64; 3]]) -> Result<Self> {
        Self::hull_by(points, collide::Hull::new)
    }

    /// The convex hull of points, without the vertices that protrude by less than `tolerance` times the longest side of
    /// its bounding box. It is quicker to build and to collide. Its mass and inertia are those of the simplified solid.
    pub fn simplified_hull(points: &[[f64; 3]], tolerance: f64) -> Result<Self> {
        let tolerance = positive("tolerance", tolerance)?;
        Self::hull_by(points, |points| collide::Hull::simplified(points, tolerance))
    }

    fn hull_by(
        points: &[[f64; 3]],
        build: impl FnOnce(&[DVec3]) -> std::result::Result<(collide::Hull, DVec3), ShapeError>,
    ) -> Result<Self> {
        let points: Vec<_> = points.iter().copied().map(within_range).collect::<Result<_>>()?;
        let (hull, centre) = or_invalid(build(&points))?;
        Ok(Self::of(Geometry::Hull(Arc::new(hull), 1.0), centre))
    }

    /// A surface of triangles that collides on both sides. Their winding does not matter, and degenerate and duplicate
    /// triangles are dropped. A free body has the mass and inertia of the union of the solids that a closed mesh
    /// bounds. With an open mesh it must be given a mass, which is spread over the surface.
    pub fn mesh(triangles: &[[[f64; 3]; 3]]) -> Result<Self> {
        Self::mesh_of(triangles, None)
    }

    /// A closed [mesh](Self::mesh) whose inside is stated. If `is_hollow`, it is a vessel, and particles may be
    /// generated inside it. Otherwise it bounds a solid, and none are.
    pub fn hollow_mesh(triangles: &[[[f64; 3]; 3]], is_hollow: bool) -> Result<Self> {
        Self::mesh_of(triangles, Some(is_hollow))
    }

    fn mesh_of(triangles: &[[[f64; 3]; 3]], is_hollow: Option<bool>) -> Result<Self> {
        triangles.iter().flatten().try_for_each(|&corner| within_range(corner).map(drop))?;
        let triangles: Vec<_> = triangles.iter().map(|corners| corners.map(DVec3::from)).collect();
        let (mut mesh, centre) = or_invalid(collide::Mesh::new(&triangles))?;
        mesh.is_hollow = is_hollow;
        Ok(Self::of(Geometry::Mesh(Arc::new(mesh), 1.0), centre))
    }

    /// Whether the shape is a mesh with an inner shell that has the same winding as the outer one. That shell is
    /// treated as a cavity, but its winding suggests a solid.
    #[doc(hidden)]
    pub fn has_ambiguous_cavity(&self) -> bool {
        matches!(self, Self::Mesh { form: Form { geometry: Geometry::Mesh(mesh, _), .. } } if mesh.has_ambiguous_cavity)
    }

    /// The rigid union of parts, which may be any shapes but planes and meshes. A compound of spheres is a clump. Where
    /// parts overlap, their mass counts once.
    #[doc(alias("clump", "multisphere"))]
    pub fn compound(parts: &[Part]) -> Result<Self> {
        Self::union(parts, None)
    }

    /// The same shape with its centre of mass at `centre`, for a body that is not uniform. Give that body its
    /// [inertia](crate::Body::inertia_tensor) too. A mesh must be [`filled`](Self::filled) first.
    pub fn balanced_at(self, centre: [f64; 3]) -> Result<Self> {
        Self::compound_balanced_at(&[Part::new(self)], centre)
    }

    /// A [compound](Self::compound) with its [centre of mass at](Self::balanced_at) `centre`. The mass properties of
    /// its parts are computed only if a body of this shape is not given both a mass and an inertia.
    pub fn compound_balanced_at(parts: &[Part], centre: [f64; 3]) -> Result<Self> {
        Self::union(parts, Some(within_range(centre)?))
    }

    /// The volume, in m³. It is zero for an open mesh, and for a shape whose sizes are not valid.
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
            or_invalid(collide::Compound::about(&placed.collect::<Result<Vec<_>>>()?, centre))?;
        Ok(Self::of(Geometry::Compound(Arc::new(compound), 1.0), centre))
    }

    /// Replaces a closed, convex mesh by the hull that it bounds, which collides much faster. Any other shape is
    /// returned unchanged.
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

    /// The same shape, scaled by `factor` about its origin.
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

    /// The surface as triangles, for drawing. A plane has none, and nor has a shape whose sizes are not valid.
    pub fn triangles(&self) -> Vec<[[f64; 3]; 3]> {
        let mut triangles = Vec::new();
        if let Ok((geometry, position)) = self.checked() {
            Placed { shape: geometry.shape(), position, orientation: DQuat::IDENTITY }
                .surface(&mut triangles);
        }
        triangles.into_iter().map(|corners| corners.map(Into::into)).collect()
    }

    /// The columns `hx`, `hy` and `hz` of a particle table, in m, for the kinds of shape that they describe in full.
    /// For a capsule, `hz` leaves out the hemispheres.
    #[doc(hidden)]
    pub fn half_lengths(&self) -> Option<[f64; 3]> {
        match *self {
            Self::Box { size } => Some(size.map(|side| side / 2.0)),
            Self::Ellipsoid { radii } => Some(radii),
            Self::Capsule { radius, length } | Self::Cylinder { radius, length } => {
                Some([radius, radius, length / 2.0])
            }
            Self::Sphere { .. }
            | Self::Plane { .. }
            | Self::Hull { .. }
            | Self::Mesh { .. }
            | Self::Compound { .. } => None,
        }
    }

    /// A number that all scaled copies of this shape share, as [`Form::family`] is for a shape with data. Primitives
    /// share it if their proportions are equal in single precision.
    #[doc(hidden)]
    pub fn family(&self) -> u64 {
        if let Self::Hull { form } | Self::Mesh { form } | Self::Compound { form } = self {
            return form.family();
        }
        let unit = self.checked().ok().and_then(|(geometry, _)| {
            geometry.shape().scaled(1.0 / geometry.shape().inner_radius()).parameters()
        });
        let (name, values) = unit.unwrap_or_default();
        hash((name, values.iter().map(|&value| (value as f32).to_bits()).collect::<Vec<_>>()))
    }

    /// Validates the sizes. Returns the collision geometry, whose origin is its centre of mass, and the position of
    /// that centre in the shape's frame.
    pub(crate) fn checked(&self) -> Result<(Geometry, DVec3)> {
        let three_lengths = |key, sizes: [f64; 3]| {
            sizes
                .iter()
                .try_for_each(|&size| length(key, size).map(drop))
                .map(|()| DVec3::from(sizes))
        };
        let radius_and_half_length = |radius, full_length| {
            Ok((length("shape.radius", radius)?, length("shape.length", full_length)? / 2.0))
        };
        let primitive = match *self {
            Self::Sphere { radius } => {
                collide::Shape::Sphere { radius: length("shape.radius", radius)? }
            }
            Self::Box { size } => {
                collide::Shape::Box { half: three_lengths("shape.size", size)? / 2.0 }
            }
            Self::Plane { normal } => {
                collide::Shape::Plane { normal: direction("shape.normal", normal)? }
            }
            Self::Capsule { radius, length } => radius_and_half_length(radius, length)
                .map(|(radius, half)| collide::Shape::Capsule { radius, half })?,
            Self::Cylinder { radius, length } => radius_and_half_length(radius, length)
                .map(|(radius, half)| collide::Shape::Cylinder { radius, half })?,
            Self::Ellipsoid { radii } => {
                collide::Shape::Ellipsoid { radii: three_lengths("shape.radii", radii)? }
            }
            Self::Hull { ref form } | Self::Mesh { ref form } | Self::Compound { ref form } => {
                length("shape", form.geometry.shape().inner_radius())?;
                return Ok((form.geometry.clone(), form.centre));
            }
        };
        Ok((Geometry::Primitive(primitive), DVec3::ZERO))
    }

    /// The inverse of [`checked`](Self::checked). `centre` is ignored for a primitive, whose origin is always its
    /// centre of mass.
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

#[cfg(test)]
mod tests {
    use super::*;

    /// One shape of each primitive kind. Each parameter is tried as one number, and then as three.
    fn primitives() -> impl Iterator<Item = Shape> {
        ShapeKind::ALL.iter().filter(|kind| kind.is_primitive()).map(|kind| {
            let with_vectors = |mask: u32| {
                Shape::from_parameters(kind.name, |name| {
                    let k = kind.parameters.iter().position(|&own| own == name)?;
                    Some(match mask >> k & 1 {
                        0 => ShapeParameter::Scalar(1.0 + k as f64),
                        _ => ShapeParameter::Vector([1.0, 2.0, 3.0]),
                    })
                })
            };
            (0..1 << kind.parameters.len()).find_map(with_vectors).unwrap()
        })
    }

    #[test]
    fn every_description_of_a_primitive_gives_it_back() {
        for shape in primitives() {
            let (name, parameters) = (shape.kind().name, shape.parameters());
            let value_of =
                |key: &str| parameters.iter().find(|(own, _)| *own == key).map(|(_, value)| *value);
            assert_eq!(Shape::from_parameters(name, value_of).as_ref(), Some(&shape));
            let from_half =
                Shape::from_half_lengths(name, shape.half_lengths().unwrap_or([1.0; 3]));
            assert_eq!(from_half, shape.half_lengths().map(|_| shape.clone()));
        }
    }

    #[test]
    fn scaled_copies_of_a_primitive_are_one_family() {
        for shape in primitives() {
            assert_eq!(shape.scaled(0.3).unwrap().family(), shape.family());
        }
        assert_ne!(Shape::cylinder(1.0, 1.0).family(), Shape::cylinder(1.0, 3.0).family());
        assert_ne!(Shape::cylinder(1.0, 3.0).family(), Shape::capsule(1.0, 3.0).family());
    }

    #[test]
    fn no_two_kinds_share_a_name_or_a_dump_number() {
        for (k, kind) in ShapeKind::ALL.iter().enumerate() {
            for other in &ShapeKind::ALL[..k] {
                assert!(
                    kind.name != other.name && kind.dump_number != other.dump_number,
                    "{kind:?}"
                );
            }
        }
    }
}
