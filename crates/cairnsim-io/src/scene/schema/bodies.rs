//! The keys of `[[body]]`, with its shape, its motion and its servo control.

use super::spellings::{Signal, Span, Three, Values};
use super::{Decimal, Separator};
use crate::parse::units::{
    Angle, AngularSpeed, Area, Charge, Force, Inertia, Length, Mass, Quantity, Ratio, Speed,
    Stress, Temperature, Time, Torque, Vector,
};
use cairnsim::{ShapeKind, ShapeParameter};
use schemars::{JsonSchema, Schema, SchemaGenerator, json_schema};
use serde::de::{self, EnumAccess, VariantAccess, Visitor};
use serde::{Deserialize, Deserializer};
use std::borrow::Cow;
use std::collections::BTreeMap;
use std::fmt;
use std::path::PathBuf;

#[derive(Clone, Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields, expecting = "a [[body]] table")]
pub(crate) struct Body {
    /// Gives the body a track in the results, and lets joints refer to it.
    pub name: Option<String>,
    pub material: String,
    pub shape: Shape,
    /// The position of the shape's origin.
    pub position: Option<Vector<Length>>,
    /// Whether the body is a wall, which no force can move.
    pub fixed: Option<bool>,
    pub rotation: Option<Rotation>,
    /// A quaternion `[w, x, y, z]`, in place of `rotation`.
    pub orientation: Option<Vector<Ratio, 4>>,
    pub velocity: Option<Vector<Speed>>,
    pub angular_velocity: Option<Vector<AngularSpeed>>,
    /// The mass. By default density × volume.
    pub mass: Option<Quantity<Mass>>,
    /// The centre of mass, in the frame of the shape. By default that of a uniform solid.
    pub centre_of_mass: Option<Vector<Length>>,
    /// The moments of inertia about the body's own axes. By default those of a uniform solid.
    pub inertia: Option<Vector<Inertia>>,
    /// A force at the centre of mass. Each component may change with time.
    pub force: Option<Three<Signal<Force>>>,
    pub torque: Option<Three<Signal<Torque>>>,
    /// An electric point charge at the body's position.
    pub charge: Option<Quantity<Charge>>,
    /// Bodies of one group do not collide with each other.
    pub group: Option<String>,
    /// The body exists only between these two times.
    pub active: Option<Span<Time>>,
    /// Makes the body a kinematic wall that follows this motion.
    pub motion: Option<Motion>,
    /// The velocity of a fixed body's surface, which makes the body a conveyor. It may change with time.
    pub surface_velocity: Option<Three<Signal<Speed>>>,
    /// The angular velocity at which a fixed body's surface spins in place. It may change with time.
    pub surface_spin: Option<Three<Signal<AngularSpeed>>>,
    /// A point of the axis of that spin. By default the body's `position`.
    pub surface_pivot: Option<Vector<Length>>,
    /// The temperature at the start. A wall keeps it, and is insulated if it has none.
    pub temperature: Option<Quantity<Temperature>>,
    /// Makes the body a servo wall, which applies a given force or pressure.
    pub press: Option<Press>,
    /// Named numbers that the body carries into the results, as in `{ batch = 2 }`.
    #[serde(default)]
    pub values: Values,
}

#[derive(Clone, Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields, expecting = "a table such as { pressure = \"10 kPa\" }")]
pub(crate) struct Press {
    /// The force that the wall applies. It may change with time.
    pub force: Option<Signal<Force>>,
    /// The pressure that the wall applies, in place of `force`.
    pub pressure: Option<Signal<Stress>>,
    /// The area that the pressure acts on. By default that of the outline of the free bodies.
    pub area: Option<Quantity<Area>>,
    /// The direction in which the wall pushes. By default the normal of a plane.
    pub direction: Option<Vector<Ratio>>,
    /// The greatest speed at which the wall advances.
    pub max_speed: Option<Quantity<Speed>>,
}

#[derive(Clone, Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields, expecting = "a table such as { axis = [0, 1, 0], angle = \"2*t\" }")]
pub(crate) struct Motion {
    /// The displacement from the body's `position`, as a function of time.
    pub translate: Option<Three<Signal<Length>>>,
    pub axis: Option<Vector<Ratio>>,
    /// The angle of rotation about `axis`, as a function of time.
    pub angle: Option<Signal<Angle>>,
    /// A point of the axis. By default the body's `position`.
    pub pivot: Option<Vector<Length>>,
    /// Another motion, which carries this one along.
    pub within: Option<Box<Motion>>,
}

// One struct serves all types of shape, because with a tagged enum serde could not report which key is at fault.
#[derive(Clone, Debug, Default, Deserialize, JsonSchema)]
#[serde(
    deny_unknown_fields,
    expecting = "a table such as { type = \"sphere\", radius = \"5 mm\" }"
)]
pub(crate) struct Shape {
    pub r#type: ShapeType,
    /// The radius of a sphere, capsule or cylinder.
    pub radius: Option<Quantity<Length>>,
    /// The full lengths of a box.
    pub size: Option<Vector<Length>>,
    /// The normal of a plane, which points away from its solid side.
    pub normal: Option<Vector<Ratio>>,
    /// The length of a capsule or cylinder, along z.
    pub length: Option<Quantity<Length>>,
    /// The semi-axes of an ellipsoid or a superquadric.
    pub radii: Option<Vector<Length>>,
    /// The exponents of a superquadric's profile along z and of its cross-section, each from 2 to 20.
    pub blockiness: Option<[f64; 2]>,
    /// The points whose convex hull is the shape.
    pub points: Option<Vec<Vector<Length>>>,
    /// The STL, OBJ, PLY, COLLADA or table of a mesh or hull, the spheres of a compound, or a heightfield's raster.
    pub file: Option<PathBuf>,
    /// The unit of the file's lengths.
    pub unit: Option<String>,
    pub scale: Option<Quantity<Ratio>>,
    pub separator: Option<Separator>,
    pub decimal: Option<Decimal>,
    /// Whether each object of the file is a body of its own.
    pub split: Option<bool>,
    /// Whether a closed mesh is a vessel that particles may start in, and not a solid.
    pub hollow: Option<bool>,
    /// The parts of a compound.
    pub parts: Option<Vec<Part>>,
    /// The unit of a heightfield's heights, if that is not its `unit`.
    pub height_unit: Option<String>,
    /// A raster of whole numbers, which divides a heightfield into classes of ground.
    pub classes: Option<PathBuf>,
    /// The material of each class, as in `{ 1 = "soil", 2 = "scree" }`.
    pub materials: Option<BTreeMap<String, String>>,
}

impl Shape {
    /// The value of the key that gives a primitive's parameter of this `name`.
    pub fn parameter(&self, name: &str) -> Option<ShapeParameter> {
        use ShapeParameter::{Pair, Scalar, Vector};
        match name {
            "radius" => self.radius.map(|radius| Scalar(radius.0)),
            "size" => self.size.map(|size| Vector(size.0)),
            "normal" => self.normal.map(|normal| Vector(normal.0)),
            "length" => self.length.map(|length| Scalar(length.0)),
            "radii" => self.radii.map(|radii| Vector(radii.0)),
            "blockiness" => self.blockiness.map(Pair),
            _ => None,
        }
    }
}

/// The `type` of a shape. Its words are the names in the engine's table of shapes.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) enum ShapeType {
    Primitive(ShapeKind),
    Hull,
    #[default]
    Mesh,
    Compound,
    Heightfield,
}

impl<'de> Deserialize<'de> for ShapeType {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        struct Word;

        impl<'de> Visitor<'de> for Word {
            type Value = ShapeType;

            fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
                f.write_str("enum ShapeType")
            }

            fn visit_enum<A: EnumAccess<'de>>(self, data: A) -> Result<ShapeType, A::Error> {
                let (word, contents) = data.variant::<String>()?;
                let named = match (word.as_str(), ShapeKind::named(&word)) {
                    ("hull", _) => ShapeType::Hull,
                    ("mesh", _) => ShapeType::Mesh,
                    ("compound", _) => ShapeType::Compound,
                    ("heightfield", _) => ShapeType::Heightfield,
                    (_, Some(kind)) => ShapeType::Primitive(kind),
                    (_, None) => return Err(de::Error::unknown_variant(&word, ShapeKind::NAMES)),
                };
                contents.unit_variant().map(|()| named)
            }
        }

        deserializer.deserialize_enum("ShapeType", ShapeKind::NAMES, Word)
    }
}

impl JsonSchema for ShapeType {
    fn schema_name() -> Cow<'static, str> {
        "ShapeType".into()
    }

    fn json_schema(_: &mut SchemaGenerator) -> Schema {
        json_schema!({ "type": "string", "enum": (ShapeKind::NAMES) })
    }
}

#[derive(Clone, Debug, Deserialize, JsonSchema)]
#[serde(
    deny_unknown_fields,
    expecting = "a table such as { shape = { ... }, position = [0, 0, 0] }"
)]
pub(crate) struct Part {
    pub shape: Shape,
    pub position: Option<Vector<Length>>,
    pub rotation: Option<Rotation>,
    pub orientation: Option<Vector<Ratio, 4>>,
}

#[derive(Clone, Debug, Deserialize, JsonSchema)]
#[serde(
    deny_unknown_fields,
    expecting = "a table such as { axis = [0, 1, 0], angle = \"20 deg\" }"
)]
pub(crate) struct Rotation {
    pub axis: Vector<Ratio>,
    pub angle: Quantity<Angle>,
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_scene_has_a_key_for_every_parameter_of_every_primitive() {
        for kind in ShapeKind::ALL {
            for name in kind.parameters {
                let is_read = |value| {
                    let text = format!("type = \"{}\"\n{name} = {value}", kind.name);
                    toml::from_str::<Shape>(&text)
                        .is_ok_and(|shape| shape.parameter(name).is_some())
                };
                assert!(is_read("1") || is_read("[1, 2, 3]"), "`{name}` of {}", kind.name);
            }
        }
    }
}
