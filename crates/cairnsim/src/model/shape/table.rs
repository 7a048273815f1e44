//! The table by which files name shapes and list their parameters.
//!
//! A *primitive* is a shape that a few numbers describe. Scenes, particle tables, results and the replay know
//! primitives only through this table, so a new primitive needs no change in them.

use super::Shape;
use serde::{Deserialize, Serialize};

/// The value of one parameter of a primitive shape.
#[doc(hidden)]
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(untagged)]
pub enum ShapeParameter {
    /// One number, such as a radius.
    Scalar(f64),
    /// Two numbers, such as the exponents of a superquadric.
    Pair([f64; 2]),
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

impl Field for [f64; 2] {
    fn to_parameter(self) -> ShapeParameter {
        ShapeParameter::Pair(self)
    }

    fn from_parameter(parameter: ShapeParameter) -> Option<Self> {
        if let ShapeParameter::Pair(values) = parameter { Some(values) } else { None }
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
    const HEIGHTFIELD: Self = Self { dump_number: None, ..Self::with_data("heightfield", 0) };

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
                Self::HEIGHTFIELD,
            ];

            /// The names of [`ALL`](Self::ALL).
            pub const NAMES: &[&str] =
                &[$($name,)+ Self::HULL.name, Self::MESH.name, Self::COMPOUND.name, Self::HEIGHTFIELD.name];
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
                    Self::Heightfield { .. } => ShapeKind::HEIGHTFIELD,
                }
            }

            /// The name and the value of each parameter of a primitive. Other shapes have none.
            pub fn parameters(&self) -> Vec<(&'static str, ShapeParameter)> {
                match *self {
                    $(Self::$variant { $($field),+ } => vec![$((stringify!($field), $field.to_parameter())),+],)+
                    Self::Hull { .. } | Self::Mesh { .. } | Self::Compound { .. } | Self::Heightfield { .. } => {
                        Vec::new()
                    }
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
        usage: "a box its `size`, three full lengths",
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
        usage: "an ellipsoid its three `radii`",
        dump_number: Some(1),
        from_half_lengths: Some(Shape::ellipsoid),
    }
    Superquadric { radii, blockiness } => {
        name: "superquadric",
        usage: "a superquadric its three `radii` and its two exponents `blockiness`",
        dump_number: Some(8),
        from_half_lengths: None,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// One shape of each primitive kind. Each parameter is tried as one number, as two and as three.
    fn primitives() -> impl Iterator<Item = Shape> {
        ShapeKind::ALL.iter().filter(|kind| kind.is_primitive()).map(|kind| {
            let with_vectors = |mask: u32| {
                Shape::from_parameters(kind.name, |name| {
                    let k = kind.parameters.iter().position(|&own| own == name)?;
                    Some(match mask >> (2 * k) & 3 {
                        0 => ShapeParameter::Scalar(1.0 + k as f64),
                        1 => ShapeParameter::Pair([3.0, 4.0]),
                        _ => ShapeParameter::Vector([1.0, 2.0, 3.0]),
                    })
                })
            };
            (0..1 << (2 * kind.parameters.len())).find_map(with_vectors).unwrap()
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
                    kind.name != other.name
                        && (kind.dump_number.is_none() || kind.dump_number != other.dump_number),
                    "{kind:?}"
                );
            }
        }
    }
}
