//! `[[particles]]` from a file.

use super::Builder;
use super::bodies::with;
use crate::error::InputError;
use crate::particles::{self, Particle};
use crate::scene::values::Radii;
use crate::scene::{Key, schema};
use crate::text;
use cairnsim::{Body, BodyId, MaterialId, Shape};
use std::path::Path;

const MAX_TABLE_MEGABYTES: u64 = 4000;

impl Builder<'_> {
    pub(super) fn table(
        &mut self,
        key: &Key,
        given: &schema::Particles,
        file: &Path,
        material: Option<MaterialId>,
        shape: Option<Shape>,
    ) -> Result<Vec<BodyId>, InputError> {
        let unit = self.length_unit(key, given.unit.as_deref())?;
        let radius = match given.radius {
            None => None,
            Some(Radii::Range([least, most])) if least == most && least > 0.0 => Some(least),
            Some(_) => {
                let why = "give one radius above zero, or put the radii in the file";
                return Err(self.source.error(&key.name("radius"), why));
            }
        };
        let (path, bytes) = self.source.read(&key.name("file"), file, MAX_TABLE_MEGABYTES)?;
        let text = text::decode(&bytes);
        drop(bytes);
        let mut ids = Vec::new();

        let warnings = particles::read(&path, &text, unit, |row: Particle| {
            let doubled = [
                ("radius", radius.is_some() && (row.radius.is_some() || row.half.is_some())),
                ("velocity", given.velocity.is_some() && row.velocity.is_some()),
                ("rotation", given.rotation.is_some() && row.orientation.is_some()),
            ];
            if let Some((name, _)) = doubled.iter().find(|(_, doubled)| *doubled) {
                return Err(format!("`{name}` is given both here and in {key}; remove one"));
            }
            let shape = shape_of(&row, radius, shape.as_ref(), key)?;
            let material = match row.material {
                Some(name) => self.materials.find_from_cell(&name)?,
                None => {
                    material.ok_or_else(|| format!("has no material; add `material` to {key}"))?
                }
            };
            let mut body = Body::new(shape, material).position(row.position);
            body = with(body, row.orientation, Body::orientation);
            body = with(body, given.rotation.as_ref(), |body, turn| {
                body.rotation(turn.axis.0, turn.angle.0)
            });
            body = with(body, row.velocity.or(given.velocity.map(|v| v.0)), Body::velocity);
            body = with(body, row.angular_velocity, Body::angular_velocity);
            body = with(body, row.mass, Body::mass);
            let added = self.world.add_body(body);
            added.map(|id| ids.push(id)).map_err(|error| error.to_string().replace("shape.", ""))
        })?;
        self.warnings
            .extend(warnings.iter().map(|warning| format!("{}: {warning}", path.display())));
        Ok(ids)
    }
}

/// `radius` and `shape` are those that the scene gives at `key`.
fn shape_of(
    row: &Particle,
    radius: Option<f64>,
    shape: Option<&Shape>,
    key: &Key,
) -> Result<Shape, String> {
    let radius = row.radius.or(radius);
    match (row.shape.as_deref(), row.half, shape) {
        (None, Some(_), Some(_)) => {
            Err(format!("`hx`, `hy` and `hz` make a box, but {key} has a `shape`; remove one"))
        }
        (None | Some("box"), Some(half), _) => Ok(Shape::cuboid(half.map(|h| 2.0 * h))),
        (Some("capsule"), Some([radius, _, half]), _) => Ok(Shape::capsule(radius, 2.0 * half)),
        (Some("cylinder"), Some([radius, _, half]), _) => Ok(Shape::cylinder(radius, 2.0 * half)),
        (Some("ellipsoid"), Some(radii), _) => Ok(Shape::ellipsoid(radii)),
        (Some("sphere"), ..) | (None, _, None) => radius.map(Shape::sphere).ok_or(
            "has no size; give a column `radius`, `diameter`, or `hx`, `hy` and `hz`".into(),
        ),
        (_, _, Some(shape)) => shape.as_particle(radius).map_err(|error| error.to_string()),
        (Some(word), _, None) => {
            Err(format!("a row cannot describe this `{word}`; give {key} its `shape`"))
        }
    }
}
