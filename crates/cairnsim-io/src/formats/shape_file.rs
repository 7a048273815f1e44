//! Reads and writes `shapes/N.json`: the geometry of a hull, a mesh or a compound, which a table's rows refer to.

use cairnsim::{Part, Shape, ShapeKind, ShapeParameter};
use serde::de::Error as _;
use serde::ser::SerializeMap;
use serde::{Deserialize, Deserializer, Serialize, Serializer};
use serde_json::{Map, Value};
use std::collections::HashMap;
use std::fs::File;
use std::io::{self, BufWriter, Write};
use std::path::Path;

const FORMAT_VERSION: u32 = 1;

#[derive(Deserialize)]
struct Version {
    format_version: u32,
}

#[derive(Deserialize, Serialize)]
#[serde(deny_unknown_fields)]
struct Contents {
    format_version: u32,
    /// The `radius` of a table's row whose body has exactly the size of `shape`.
    radius: f64,
    /// The shape, with its centre of mass at the origin.
    shape: Outline,
}

#[derive(Deserialize, Serialize)]
#[serde(remote = "Self", tag = "type", rename_all = "lowercase", deny_unknown_fields)]
enum Outline {
    /// It is written as its `type` followed by its parameters, from the table of shapes.
    #[serde(skip)]
    Primitive(Shape),
    Hull {
        points: Vec<[f64; 3]>,
    },
    Mesh {
        points: Vec<[f64; 3]>,
        triangles: Vec<[usize; 3]>,
    },
    Compound {
        parts: Vec<Placed>,
    },
}

#[derive(Deserialize, Serialize)]
#[serde(deny_unknown_fields)]
struct Placed {
    shape: Outline,
    position: [f64; 3],
    orientation: [f64; 4],
}

// These handle primitives. For the other shapes they call the derived code, which `remote = "Self"` makes inherent.
impl Serialize for Outline {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let Self::Primitive(shape) = self else { return Self::serialize(self, serializer) };
        let mut map = serializer.serialize_map(None)?;
        map.serialize_entry("type", shape.kind().name)?;
        for (name, value) in shape.parameters() {
            map.serialize_entry(name, &value)?;
        }
        map.end()
    }
}

impl<'de> Deserialize<'de> for Outline {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let fields = Map::<String, Value>::deserialize(deserializer)?;
        let name = fields.get("type").and_then(Value::as_str);
        let particles = || ShapeKind::ALL.iter().filter(|kind| kind.dump_number.is_some());
        let outline = match (name, particles().find(|kind| Some(kind.name) == name)) {
            (_, Some(kind)) if kind.is_primitive() => primitive(kind, &fields).map(Self::Primitive),
            (Some(name), None) => {
                let names: Vec<_> = particles().map(|kind| format!("`{}`", kind.name)).collect();
                let why = format!("unknown variant `{name}`, expected one of {}", names.join(", "));
                return Err(D::Error::custom(why));
            }
            _ => Self::deserialize(Value::Object(fields)),
        };
        outline.map_err(D::Error::custom)
    }
}

/// Reads a primitive of this `kind` from the fields of its JSON object.
fn primitive(kind: &ShapeKind, fields: &Map<String, Value>) -> serde_json::Result<Shape> {
    let is_known = |key: &str| key == "type" || kind.parameters.contains(&key);
    if let Some(key) = fields.keys().find(|key| !is_known(key)) {
        return Err(serde_json::Error::unknown_field(key, kind.parameters));
    } else if let Some(&key) = kind.parameters.iter().find(|&&key| !fields.contains_key(key)) {
        return Err(serde_json::Error::missing_field(key));
    }
    let value_of = |key: &str| ShapeParameter::deserialize(fields.get(key)?).ok();
    Shape::from_parameters(kind.name, value_of).ok_or_else(|| {
        serde_json::Error::custom(format!("a parameter of the {} has the wrong type", kind.name))
    })
}

impl Outline {
    fn of(shape: &Shape) -> Self {
        match *shape {
            Shape::Hull { .. } => Self::Hull { points: indexed(shape).0 },
            Shape::Compound { .. } => {
                let place = |(shape, position, orientation)| Placed {
                    shape: Self::of(&shape),
                    position,
                    orientation,
                };
                Self::Compound { parts: shape.parts().into_iter().map(place).collect() }
            }
            Shape::Mesh { .. } => {
                let (points, triangles) = indexed(shape);
                Self::Mesh { points, triangles }
            }
            _ => Self::Primitive(shape.clone()),
        }
    }

    fn build(&self) -> Result<Shape, String> {
        let built = match *self {
            Self::Primitive(ref shape) => Ok(shape.clone()),
            Self::Hull { ref points } => Shape::hull(points),
            Self::Mesh { ref points, ref triangles } => {
                if let Some(k) = triangles.iter().flatten().find(|&&k| k >= points.len()) {
                    return Err(format!("there is no point {k}; count them from 0"));
                }
                let corners = triangles.iter().map(|triangle| triangle.map(|k| points[k]));
                Shape::mesh(&corners.collect::<Vec<_>>())
            }
            Self::Compound { ref parts } => {
                let place = |part: &Placed| {
                    let placed = Part::new(part.shape.build()?).position(part.position);
                    Ok(placed.orientation(part.orientation))
                };
                let parts = parts.iter().map(place).collect::<Result<Vec<_>, String>>()?;
                Shape::compound(&parts).and_then(|whole| whole.balanced_at([0.0; 3]))
            }
        };
        built.map_err(|error| error.to_string())
    }
}

/// The distinct vertices of a shape's surface, and its triangles as indices of those vertices.
fn indexed(shape: &Shape) -> (Vec<[f64; 3]>, Vec<[usize; 3]>) {
    let (mut points, mut known) = (Vec::new(), HashMap::new());
    let mut number = |corner: [f64; 3]| {
        *known.entry(corner.map(f64::to_bits)).or_insert_with(|| {
            points.push(corner);
            points.len() - 1
        })
    };
    let triangles = shape.triangles().into_iter().map(|corners| corners.map(&mut number)).collect();
    (points, triangles)
}

/// An id that all scaled copies of one shape share, if that shape needs a shape file. It is `None` for a shape that a
/// table's row describes by its radius or its half lengths.
pub(crate) fn family(shape: &Shape) -> Option<u64> {
    let fits_a_row = matches!(shape, Shape::Sphere { .. }) || shape.half_lengths().is_some();
    (!fits_a_row).then(|| shape.family())
}

/// Writes the shape of a dynamic body that has this `radius`.
pub(crate) fn write(path: &Path, shape: &Shape, radius: f64) -> io::Result<()> {
    let contents = Contents { format_version: FORMAT_VERSION, radius, shape: Outline::of(shape) };
    let mut file = BufWriter::new(File::create(path)?);
    serde_json::to_writer(&mut file, &contents)?;
    writeln!(file)?;
    file.flush()
}

/// The contents of a shape file, from which copies of any size are made.
pub(crate) struct Family {
    shape: Shape,
    radius: f64,
}

impl Family {
    pub fn read(text: &str) -> Result<Self, String> {
        let invalid = |error| format!("is no shape file: {error}; copy it again from its run");
        let Version { format_version } = serde_json::from_str(text).map_err(invalid)?;
        if format_version != FORMAT_VERSION {
            return Err(format!(
                "has format_version {format_version}, and this cairnsim reads {FORMAT_VERSION}; use the release that wrote it"
            ));
        }
        let Contents { radius, shape, .. } = serde_json::from_str(text).map_err(invalid)?;
        if radius <= 0.0 {
            return Err(format!("its `radius` is {radius}; give a length above zero"));
        }
        Ok(Self { shape: shape.build()?, radius })
    }

    /// The shape scaled to `radius`. The scale is taken from the radius that the file states, and is not measured
    /// again: the least width of a concave shape comes from a numerical search, and repeating that could enlarge the
    /// body.
    pub fn at(&self, radius: Option<f64>) -> Result<Shape, String> {
        match radius.unwrap_or(self.radius) {
            radius if radius > 0.0 => {
                self.shape.scaled(radius / self.radius).map_err(|error| error.to_string())
            }
            radius => Err(format!("radius: is {radius}; give a length above zero")),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_primitive_is_its_type_and_then_its_parameters() {
        for (shape, text) in [
            (Shape::capsule(0.5, 2.0), r#"{"type":"capsule","radius":0.5,"length":2.0}"#),
            (Shape::cuboid([1.0, 2.0, 3.0]), r#"{"type":"box","size":[1.0,2.0,3.0]}"#),
        ] {
            assert_eq!(serde_json::to_string(&Outline::of(&shape)).unwrap(), text);
            assert_eq!(serde_json::from_str::<Outline>(text).unwrap().build().unwrap(), shape);
        }
    }

    #[test]
    fn a_malformed_shape_is_refused_with_its_fault() {
        for (text, fault) in [
            (r#"{"type":"plane","normal":[0,0,1]}"#, "unknown variant `plane`"),
            (r#"{"type":"capsule","radius":1}"#, "missing field `length`"),
            (r#"{"type":"sphere","radius":1,"size":1}"#, "unknown field `size`"),
            (r#"{"type":"box","size":1}"#, "wrong type"),
            (r#"{"type":"hull"}"#, "missing field `points`"),
            (r#"{"radius":1}"#, "missing field `type`"),
        ] {
            let error = serde_json::from_str::<Outline>(text).err().unwrap().to_string();
            assert!(error.contains(fault), "{error}");
        }
    }
}
