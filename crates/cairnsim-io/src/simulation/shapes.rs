//! `shape = { ... }`.

use super::Builder;
use crate::error::InputError;
use crate::meshes::{self, Object};
use crate::scene::Key;
use crate::scene::schema::{self, ShapeType};
use cairnsim::{Part, Shape};
use glam::DVec3;
use std::collections::HashMap;
use std::path::PathBuf;

pub(super) const MAX_MESH_MEGABYTES: u64 = 1500;

/// Shapes, each with the name of its object in a file.
pub(super) type Named = Vec<(String, Shape)>;

/// What has been made of files, so that many bodies can share one.
#[derive(Default)]
pub(super) struct Library(HashMap<(PathBuf, ShapeType, u64, bool), (Named, f64)>);

/// A shape from a file, for the check on units.
pub(super) struct Imported {
    pub key: Key,
    /// Its greatest extent along an axis.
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

    /// One shape or, if `split`, one for each object in its file.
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
        let [radius, length] = [given.radius, given.length].map(|size| size.map_or(0.0, |q| q.0));
        let three = given.size.or(given.radii).map_or([0.0; 3], |v| v.0);
        let shape = match given.r#type {
            ShapeType::Sphere => {
                takes(&["radius"], &[], "a sphere its `radius`").map(|()| Shape::sphere(radius))
            }
            ShapeType::Box => takes(&["size"], &[], "a box its `size`, three full lengths")
                .map(|()| Shape::cuboid(three)),
            ShapeType::Plane => takes(&["normal"], &[], "a plane its `normal`")
                .map(|()| Shape::plane(given.normal.map_or(three, |v| v.0))),
            ShapeType::Capsule => {
                takes(&["radius", "length"], &[], "a capsule its `radius` and `length`")
                    .map(|()| Shape::capsule(radius, length))
            }
            ShapeType::Cylinder => {
                takes(&["radius", "length"], &[], "a cylinder its `radius` and `length`")
                    .map(|()| Shape::cylinder(radius, length))
            }
            ShapeType::Ellipsoid => takes(&["radii"], &[], "an ellipsoid its three `radii`")
                .map(|()| Shape::ellipsoid(three)),
            ShapeType::Compound => {
                takes(&["parts"], &[], "a compound its `parts`")?;
                self.compound(key, given.parts.as_deref().unwrap_or_default())
            }
            ShapeType::Hull if given.file.is_none() => {
                takes(
                    &["points"],
                    &["unit", "scale"],
                    "a hull its `points` or a `file`, and perhaps their `unit` or `scale`",
                )?;
                let scale = self.scale(key, given)?;
                let points: Vec<_> =
                    given.points.iter().flatten().map(|point| point.0.map(|x| x * scale)).collect();
                Shape::hull(&points).map_err(|error| source.refusal_at(&key.name("points"), error))
            }
            ShapeType::Hull | ShapeType::Mesh => {
                takes(
                    &["file"],
                    &["unit", "scale", "split"],
                    "it a `file`, and perhaps its `unit`, `scale` or `split`",
                )?;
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
                (Some(turn), None) => placed.rotation(turn.axis.0, turn.angle.0),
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
            // Tried alone, so that a fault is found on its own line.
            Shape::compound(std::slice::from_ref(&placed))
                .map_err(|error| self.source.refusal(&key, error))?;
            parts.push(placed);
        }
        Shape::compound(&parts).map_err(|error| self.source.refusal_at(&key.name("parts"), error))
    }

    fn scale(&self, key: &Key, given: &schema::Shape) -> Result<f64, InputError> {
        let unit = self.length_unit(key, given.unit.as_deref())?;
        match given.scale.map_or(1.0, |q| q.0) {
            scale if scale > 0.0 => Ok(scale * unit.in_si()),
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
        let (file, scale) = (given.file.clone().unwrap_or_default(), self.scale(key, given)?);
        let entry = (file.clone(), given.r#type, scale.to_bits(), split);
        if !self.library.0.contains_key(&entry) {
            let (path, bytes) = self.source.read(&key.name("file"), &file, MAX_MESH_MEGABYTES)?;
            let mut objects = meshes::read(&path, &bytes)?;
            if !split {
                let triangles = objects.into_iter().flat_map(|object| object.triangles).collect();
                objects = vec![Object { name: String::new(), triangles }];
            }
            let (mut low, mut high) = (DVec3::INFINITY, DVec3::NEG_INFINITY);
            for corner in objects.iter_mut().flat_map(|object| object.triangles.as_flattened_mut())
            {
                *corner = corner.map(|x| x * scale);
                (low, high) = (low.min((*corner).into()), high.max((*corner).into()));
            }
            let several = objects.len() > 1;
            let shapes = objects.into_iter().map(|Object { name, triangles }| {
                let shape = match given.r#type {
                    ShapeType::Hull => Shape::hull(triangles.as_flattened()),
                    _ => Shape::mesh(&triangles),
                };
                let shape = shape.map_err(|error| self.source.refusal_at(&key.name("file"), error));
                Ok((
                    name.clone(),
                    shape.map_err(|error| if several { in_object(error, &name) } else { error })?,
                ))
            });
            let shapes = shapes.collect::<Result<_, InputError>>()?;
            self.library.0.insert(entry.clone(), (shapes, (high - low).max_element()));
        }
        let (shapes, size) = self.library.0[&entry].clone();
        let has_unit = given.unit.is_some() || given.scale.is_some();
        self.imported.push(Imported { key: key.clone(), size, has_unit });
        Ok(shapes)
    }
}

pub(super) fn in_object(error: InputError, name: &str) -> InputError {
    error.with_note(format!(
        "This is object `{name}` of several; `split = false` makes one body of them all"
    ))
}
