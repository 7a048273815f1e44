//! `[[body]]`.

use super::{Decimal, Separator};
use crate::parse::units::{
    Angle, Area, Charge, Force, Inertia, Length, Mass, Quantity, Ratio, Speed, Spin, Stress, Time,
    Torque, Vector,
};
use crate::scene::spellings::{Signal, Span, Three};
use schemars::JsonSchema;
use serde::Deserialize;
use std::path::PathBuf;

#[derive(Clone, Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields, expecting = "a [[body]] table")]
pub(crate) struct Body {
    /// Gives it a track, and lets joints refer to it.
    pub name: Option<String>,
    pub material: String,
    pub shape: Shape,
    /// Of the shape's origin.
    pub position: Option<Vector<Length>>,
    /// Whether no force can move it.
    pub fixed: Option<bool>,
    pub rotation: Option<Rotation>,
    /// A quaternion `[w, x, y, z]`, in place of `rotation`.
    pub orientation: Option<Vector<Ratio, 4>>,
    pub velocity: Option<Vector<Speed>>,
    pub angular_velocity: Option<Vector<Spin>>,
    /// By default density × volume.
    pub mass: Option<Quantity<Mass>>,
    /// In the frame of its shape. By default a uniform solid's.
    pub centre_of_mass: Option<Vector<Length>>,
    /// Moments about its own axes. By default a uniform solid's.
    pub inertia: Option<Vector<Inertia>>,
    /// At the centre of mass. Each component may change with time.
    pub force: Option<Three<Signal<Force>>>,
    pub torque: Option<Three<Signal<Torque>>>,
    /// A point charge at its position.
    pub charge: Option<Quantity<Charge>>,
    /// Bodies of one group do not collide with each other.
    pub group: Option<String>,
    /// It exists only between these times.
    pub active: Option<Span<Time>>,
    /// Makes it a wall that follows this motion.
    pub motion: Option<Motion>,
    /// Makes a fixed body a conveyor.
    pub surface_velocity: Option<Vector<Speed>>,
    /// Makes it a wall that holds a force or a pressure.
    pub press: Option<Press>,
}

#[derive(Clone, Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields, expecting = "a table such as { pressure = \"10 kPa\" }")]
pub(crate) struct Press {
    /// It may change with time.
    pub force: Option<Signal<Force>>,
    /// In place of `force`.
    pub pressure: Option<Signal<Stress>>,
    /// That the pressure acts on. By default the outline of the free bodies.
    pub area: Option<Quantity<Area>>,
    /// The way that it pushes. By default the normal of a plane.
    pub direction: Option<Vector<Ratio>>,
    /// How fast it closes in.
    pub max_speed: Option<Quantity<Speed>>,
}

#[derive(Clone, Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields, expecting = "a table such as { axis = [0, 1, 0], angle = \"2*t\" }")]
pub(crate) struct Motion {
    /// The shift from its `position`, over time.
    pub translate: Option<Three<Signal<Length>>>,
    pub axis: Option<Vector<Ratio>>,
    /// The turn about `axis`, over time.
    pub angle: Option<Signal<Angle>>,
    /// A point of the axis. By default the body's `position`.
    pub pivot: Option<Vector<Length>>,
}

/// A column of a time table.
#[derive(Clone, Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub(crate) struct Record {
    pub file: PathBuf,
    /// Its heading, if there are several.
    pub column: Option<String>,
    /// If its heading has none.
    pub unit: Option<String>,
    pub separator: Option<Separator>,
    pub decimal: Option<Decimal>,
    /// Multiplies its values.
    pub scale: Option<Quantity<Ratio>>,
}

// One struct for all types, because a tagged enum would hide from errors which key is at fault.
#[derive(Clone, Debug, Default, Deserialize, JsonSchema)]
#[serde(
    deny_unknown_fields,
    expecting = "a table such as { type = \"sphere\", radius = \"5 mm\" }"
)]
pub(crate) struct Shape {
    pub r#type: ShapeType,
    /// Of a sphere, capsule or cylinder.
    pub radius: Option<Quantity<Length>>,
    /// The full lengths of a box.
    pub size: Option<Vector<Length>>,
    /// Of a plane, away from its solid side.
    pub normal: Option<Vector<Ratio>>,
    /// Of a capsule or cylinder, along z.
    pub length: Option<Quantity<Length>>,
    /// The semi-axes of an ellipsoid.
    pub radii: Option<Vector<Length>>,
    /// Of a hull.
    pub points: Option<Vec<Vector<Length>>>,
    /// The STL, OBJ, PLY, COLLADA or table of a mesh or hull, or the spheres of a compound.
    pub file: Option<PathBuf>,
    /// Of the file's lengths.
    pub unit: Option<String>,
    pub scale: Option<Quantity<Ratio>>,
    pub separator: Option<Separator>,
    pub decimal: Option<Decimal>,
    /// Whether each object of the file is a body of its own.
    pub split: Option<bool>,
    /// Whether a closed mesh is a vessel that particles may start in, and not a solid.
    pub hollow: Option<bool>,
    /// Of a compound.
    pub parts: Option<Vec<Part>>,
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

#[derive(Clone, Copy, Debug, Default, Deserialize, JsonSchema, PartialEq, Eq, Hash)]
#[serde(rename_all = "lowercase")]
pub(crate) enum ShapeType {
    #[default]
    Sphere,
    Box,
    Plane,
    Capsule,
    Cylinder,
    Ellipsoid,
    Hull,
    Mesh,
    Compound,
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
