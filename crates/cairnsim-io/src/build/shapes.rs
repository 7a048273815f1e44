//! Builds shapes from `shape` tables, and imports those that come from files.

use super::Builder;
use crate::base::error::InputError;
use crate::formats::clumps;
use crate::formats::meshes::{self, Contents, Object};
use crate::parse::table::{Dialect, TableText};
use crate::parse::units::Unit;
use crate::scene::Key;
use crate::scene::schema::{self, ShapeType};
use cairnsim::{Part, Shape};
use glam::DVec3;
use std::collections::HashMap;
use std::path::PathBuf;

pub(super) const MAX_MESH_MEGABYTES: u64 = 1500;
const MAX_CLUMP_MEGABYTES: u64 = 10;

/// Shapes, each with the name of its object in a file.
pub(super) type Named = Vec<(String, Shape)>;

/// The shapes that have been imported from files, each with its greatest extent in metres, so that many bodies can
/// share one.
#[derive(Default)]
pub(super) struct ShapeCache(HashMap<Request, (Named, f64)>);

/// The key of the cache: everything that affects the shapes that are made from a file.
#[derive(Clone, PartialEq, Eq, Hash)]
struct Request {
    file: PathBuf,
    kind: ShapeType,
    /// The file's unit in metres and its scale, as bits so that they can be hashed.
    factors: [Option<u64>; 2],
    dialect: Dialect,
    split: bool,
    hollow: Option<bool>,
}

/// A shape from a file, for the check on units.
pub(super) struct Imported {
    pub key: Key,
    /// The shape's greatest extent along an axis, in metres.
    pub size: f64,
    pub has_unit: bool,
}

impl Builder<'_> {
    pub(super) fn shape(&mut self, key: &Key, given: &schema::Shape) -> Result<Shape, InputError> {
        if given.split == Some(true) {
            return Err(self
                .source
                .error(&key.name("split"), "only a [[body]] can be split; remove it"));
        }
        Ok(self.blocks(key, given, false)?.swap_remove(0).1)
    }

    /// Builds one shape or, if `split` is set, one for each object in the shape's file.
    pub(super) fn blocks(
        &mut self,
        key: &Key,
        given: &schema::Shape,
        split: bool,
    ) -> Result<Named, InputError> {
        let (source, keys) = (self.source, given.keys());
        let takes = |required: &[&str], optional: &[&str], words| {
            self.check_keys(key, &keys, [required, optional], words)
        };
        let shape = match given.r#type {
            ShapeType::Primitive(kind) => {
                takes(kind.parameters, &[], kind.usage)?;
                Shape::from_parameters(kind.name, |name| given.parameter(name))
                    .ok_or_else(|| source.error(key, format!("give {}", kind.usage)))
            }
            ShapeType::Heightfield => {
                takes(
                    &["file"],
                    &["unit", "height_unit", "classes", "materials"],
                    "a heightfield its `file`, and perhaps `unit`, `height_unit`, `classes` and `materials`",
                )?;
                self.heightfield(key, given)
            }
            ShapeType::Compound if given.file.is_none() => {
                takes(&["parts"], &[], "a compound its `parts`, or a `file` of spheres")?;
                self.compound(key, given.parts.as_deref().unwrap_or_default())
            }
            ShapeType::Hull if given.file.is_none() => {
                takes(
                    &["points"],
                    &["unit", "scale"],
                    "a hull its `points` or a `file`, and perhaps their `unit` or `scale`",
                )?;
                let (unit, scale) = self.scale(key, given)?;
                let scale = scale * unit.map_or(1.0, Unit::in_si);
                let points: Vec<_> =
                    given.points.iter().flatten().map(|point| point.0.map(|x| x * scale)).collect();
                Shape::hull(&points)
                    .map_err(|error| source.engine_error_at(&key.name("points"), error))
            }
            ShapeType::Hull | ShapeType::Mesh | ShapeType::Compound => {
                takes(
                    &["file"],
                    &["unit", "scale", "split", "separator", "decimal", "hollow"],
                    "it a `file`, and perhaps its `unit`, `scale` or `split`",
                )?;
                if given.hollow.is_some() && given.r#type != ShapeType::Mesh {
                    return Err(
                        source.error(&key.name("hollow"), "only a mesh can be hollow; remove it")
                    );
                }
                return self.import(key, given, split);
            }
        };
        Ok(vec![(String::new(), shape?)])
    }

    fn compound(&mut self, key: &Key, given: &[schema::Part]) -> Result<Shape, InputError> {
        let mut parts = Vec::new();
        for (k, part) in given.iter().enumerate() {
            let key = key.name("parts").index(k);
            let shape = self.shape(&key.name("shape"), &part.shape)?.filled();
            let placed = Part::new(shape).position(part.position.map_or([0.0; 3], |v| v.0));
            let placed = match (&part.rotation, part.orientation) {
                (Some(rotation), None) => placed.rotation(rotation.axis.0, rotation.angle.0),
                (None, quaternion) => {
                    placed.orientation(quaternion.map_or([1.0, 0.0, 0.0, 0.0], |v| v.0))
                }
                _ => {
                    return Err(self.source.error(
                        &key.name("orientation"),
                        "`rotation` is given too; remove one of them",
                    ));
                }
            };
            // Each part is first checked alone, so that an error points at that part's line.
            Shape::compound(std::slice::from_ref(&placed))
                .map_err(|error| self.source.engine_error(&key, error))?;
            parts.push(placed);
        }
        Shape::compound(&parts)
            .map_err(|error| self.source.engine_error_at(&key.name("parts"), error))
    }

    /// Parses and checks the `unit` and the `scale` of a shape.
    fn scale(&self, key: &Key, given: &schema::Shape) -> Result<(Option<Unit>, f64), InputError> {
        let unit = self.length_unit(key, given.unit.as_deref())?;
        match given.scale.map_or(1.0, |q| q.0) {
            scale if scale > 0.0 => Ok((unit, scale)),
            scale => Err(self
                .source
                .error(&key.name("scale"), format!("is {scale}; give a number above zero"))),
        }
    }

    fn import(
        &mut self,
        key: &Key,
        given: &schema::Shape,
        split: bool,
    ) -> Result<Named, InputError> {
        let (unit, scale) = self.scale(key, given)?;
        let request = Request {
            file: given.file.clone().unwrap_or_default(),
            kind: given.r#type,
            factors: [unit.map(Unit::in_si), Some(scale)].map(|factor| factor.map(f64::to_bits)),
            dialect: self.source.dialect(given.separator, given.decimal),
            split,
            hollow: given.hollow,
        };
        if !self.shape_cache.0.contains_key(&request) {
            let made = match request.kind {
                ShapeType::Compound => self.read_clump(key, &request, (unit, scale)),
                _ => self.read_mesh(key, &request, (unit, scale)),
            };
            self.shape_cache.0.insert(request.clone(), made?);
        }
        let (shapes, size) = self.shape_cache.0[&request].clone();
        let has_unit = given.unit.is_some() || given.scale.is_some();
        self.imported.push(Imported { key: key.clone(), size, has_unit });
        Ok(shapes)
    }

    /// Reads a file of spheres. Returns their clump, and its greatest extent along an axis.
    fn read_clump(
        &self,
        key: &Key,
        Request { file, dialect, .. }: &Request,
        (unit, scale): (Option<Unit>, f64),
    ) -> Result<(Named, f64), InputError> {
        let (path, bytes) = self.source.read(&key.name("file"), file, MAX_CLUMP_MEGABYTES)?;
        let input = &TableText::decode(&path, &bytes, *dialect)?;
        let spheres = clumps::read(input, unit)?;
        let ends = spheres.iter().flat_map(|it| [it.centre - it.radius, it.centre + it.radius]);
        let shape = clumps::shape(&spheres).and_then(|shape| shape.scaled(scale));
        let shape = shape.map_err(|error| self.source.engine_error_at(&key.name("file"), error))?;
        Ok((vec![(String::new(), shape)], scale * extent(ends)))
    }

    /// Reads a mesh file. Returns its meshes or hulls, and their greatest extent along an axis.
    fn read_mesh(
        &self,
        key: &Key,
        Request { file, kind, dialect, split, hollow, .. }: &Request,
        (unit, scale): (Option<Unit>, f64),
    ) -> Result<(Named, f64), InputError> {
        let (path, bytes) = self.source.read(&key.name("file"), file, MAX_MESH_MEGABYTES)?;
        let Contents { mut objects, has_unit } = meshes::read(&path, &bytes, *dialect, unit)?;
        if objects.is_empty() {
            return Err(InputError::new(&path, "holds no triangles; export it again as a mesh"));
        } else if !split {
            let triangles = objects.into_iter().flat_map(|object| object.triangles).collect();
            objects = vec![Object { name: String::new(), triangles }];
        }
        let scale = scale * unit.filter(|_| !has_unit).map_or(1.0, Unit::in_si);
        let corners = objects.iter_mut().flat_map(|object| object.triangles.as_flattened_mut());
        let size = extent(corners.map(|corner| {
            *corner = corner.map(|x| x * scale);
            DVec3::from(*corner)
        }));
        let several = objects.len() > 1;
        let shapes = objects.into_iter().map(|Object { name, triangles }| {
            let shape = match kind {
                ShapeType::Hull => Shape::hull(triangles.as_flattened()),
                _ => hollow.map_or_else(
                    || Shape::mesh(&triangles),
                    |it| Shape::hollow_mesh(&triangles, it),
                ),
            };
            let shape =
                shape.map_err(|error| self.source.engine_error_at(&key.name("file"), error));
            Ok((
                name.clone(),
                shape.map_err(|error| if several { in_object(error, &name) } else { error })?,
            ))
        });
        Ok((shapes.collect::<Result<_, InputError>>()?, size))
    }
}

/// The longest side of the axis-aligned box around `points`.
pub(super) fn extent(points: impl Iterator<Item = DVec3>) -> f64 {
    let empty = (DVec3::INFINITY, DVec3::NEG_INFINITY);
    let (low, high) = points.fold(empty, |(low, high), point| (low.min(point), high.max(point)));
    (high - low).max_element()
}

/// Adds to an error which object of a split mesh file it concerns.
pub(super) fn in_object(error: InputError, name: &str) -> InputError {
    error.with_note(format!(
        "This is object `{name}` of several; `split = false` makes one body of them all"
    ))
}
