//! Reads and writes `shapes/N.json`: the geometry of a hull, a mesh or a compound, which a table's rows refer to.

use cairnsim::{Part, Shape};
use serde::{Deserialize, Serialize};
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
#[serde(tag = "type", rename_all = "lowercase", deny_unknown_fields)]
enum Outline {
    Sphere { radius: f64 },
    Box { size: [f64; 3] },
    Capsule { radius: f64, length: f64 },
    Cylinder { radius: f64, length: f64 },
    Ellipsoid { radii: [f64; 3] },
    Hull { points: Vec<[f64; 3]> },
    Mesh { points: Vec<[f64; 3]>, triangles: Vec<[usize; 3]> },
    Compound { parts: Vec<Placed> },
}

#[derive(Deserialize, Serialize)]
#[serde(deny_unknown_fields)]
struct Placed {
    shape: Outline,
    position: [f64; 3],
    orientation: [f64; 4],
}

impl Outline {
    fn of(shape: &Shape) -> Self {
        match *shape {
            Shape::Sphere { radius, .. } => Self::Sphere { radius },
            Shape::Box { size, .. } => Self::Box { size },
            Shape::Capsule { radius, length, .. } => Self::Capsule { radius, length },
            Shape::Cylinder { radius, length, .. } => Self::Cylinder { radius, length },
            Shape::Ellipsoid { radii, .. } => Self::Ellipsoid { radii },
            Shape::Hull { .. } => Self::Hull { points: indexed(shape).0 },
            Shape::Compound { .. } => {
                let place = |(shape, position, orientation)| Placed {
                    shape: Self::of(&shape),
                    position,
                    orientation,
                };
                Self::Compound { parts: shape.parts().into_iter().map(place).collect() }
            }
            _ => {
                let (points, triangles) = indexed(shape);
                Self::Mesh { points, triangles }
            }
        }
    }

    fn build(&self) -> Result<Shape, String> {
        let built = match *self {
            Self::Sphere { radius } => Ok(Shape::sphere(radius)),
            Self::Box { size } => Ok(Shape::cuboid(size)),
            Self::Capsule { radius, length } => Ok(Shape::capsule(radius, length)),
            Self::Cylinder { radius, length } => Ok(Shape::cylinder(radius, length)),
            Self::Ellipsoid { radii } => Ok(Shape::ellipsoid(radii)),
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

/// An id that all scaled copies of one hull, mesh or compound share. It is `None` for a primitive shape, which a
/// table's row describes without a shape file.
pub(crate) fn family(shape: &Shape) -> Option<u64> {
    match shape {
        Shape::Hull { form, .. } | Shape::Mesh { form, .. } | Shape::Compound { form, .. } => {
            Some(form.family())
        }
        _ => None,
    }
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
