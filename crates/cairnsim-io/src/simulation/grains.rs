//! `[[particles]]`: from a table, or generated.

use super::Builder;
use super::bodies::with;
use crate::error::InputError;
use crate::particles::{self, Particle};
use crate::scene::values::Radii;
use crate::scene::{Key, schema};
use crate::text;
use cairnsim::{Body, BodyId, Fill, MaterialId, Shape};
use std::path::Path;

const MAX_TABLE_MEGABYTES: u64 = 4000;

impl Builder<'_> {
    pub(super) fn particles(
        &mut self,
        key: &Key,
        given: &schema::Particles,
        seed: u64,
    ) -> Result<(), InputError> {
        let material =
            given.material.as_ref().map(|name| self.materials.find(name, true)).transpose();
        let material = material.map_err(|why| self.source.error(&key.name("material"), why))?;
        let imported = self.imported.len();
        let shape =
            given.shape.as_ref().map(|shape| self.shape(&key.name("shape"), shape)).transpose()?;
        let shape = shape.map(|shape| shape.filled().as_particle(None)).transpose();
        let shape = shape.map_err(|error| self.source.refusal(key, error))?;
        // Particles are the yardstick for the units of walls.
        self.imported.truncate(imported);

        let ids = match (given, material) {
            (schema::Particles { file: Some(file), count: None, region: None, .. }, _) => {
                self.table(key, given, file, material, shape)
            }
            (schema::Particles { file: None, unit: None, count: Some(count), region: Some(region), radius, .. }, Some(material))
                if radius.is_some() || shape.is_some() =>
            {
                let shape = shape.unwrap_or(Shape::sphere(1.0));
                let mut fill = Fill::new(count.0, shape, material, self.region(key, region)?).seed(seed);
                let sizes = radius.as_ref().map(|radius| self.sizes(&key.name("radius"), radius));
                fill = with(fill, sizes.transpose()?, Fill::sizes);
                fill = with(fill, given.velocity.map(|v| v.0), Fill::velocity);
                fill = with(fill, given.rotation.as_ref(), |fill, turn| fill.rotation(turn.axis.0, turn.angle.0));
                self.world.add_fill(fill).map_err(|error| self.source.refusal(key, error))
            }
            _ => Err(self.source.error(
                key,
                "give either a `file` (and perhaps its `unit`), or all of `material`, `count`, `region`, and `radius` or `shape`",
            )),
        };
        self.charge(key, given.charge, &ids?)
    }

    fn table(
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
