//! `[[particles]]`: from a table, or generated.

use super::Builder;
use super::bodies::with;
use crate::error::InputError;
use crate::particles::{self, Particle};
use crate::scene::{Key, schema};
use crate::text;
use crate::units::{Kind, Length, Unit};
use cairnsim::{Body, Fill, MaterialId, Shape};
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
        match (given, material) {
            (schema::Particles { file: Some(file), count: None, region: None, .. }, _) => {
                self.table(key, given, file, material)
            }
            (
                schema::Particles { file: None, unit: None, count: Some(count), radius: Some(radii), region: Some(region), .. },
                Some(material),
            ) => {
                let fill = Fill::spheres(count.0, radii.0, material, self.region(key, region)?);
                let fill = fill.seed(seed).velocity(given.velocity.map_or([0.0; 3], |v| v.0));
                self.world.add_fill(fill).map(drop).map_err(|error| self.source.refusal(key, error))
            }
            _ => Err(self.source.error(
                key,
                "give either a `file` (and perhaps its `unit`), or all of `material`, `count`, `radius` and `region`",
            )),
        }
    }

    fn table(
        &mut self,
        key: &Key,
        given: &schema::Particles,
        file: &Path,
        material: Option<MaterialId>,
    ) -> Result<(), InputError> {
        let at_fault = |name: &str, why: String| self.source.error(&key.name(name), why);
        let unit =
            given.unit.as_ref().map_or(Ok(Unit::SI), |symbol| Length::DIMENSION.unit(symbol));
        let unit = unit.map_err(|why| at_fault("unit", why))?;
        let radius = match given.radius {
            Some(schema::Radii([least, most])) if least != most || least <= 0.0 => {
                return Err(at_fault(
                    "radius",
                    "give one radius above zero, or put the radii in the file".into(),
                ));
            }
            radii => radii.map(|radii| radii.0[0]),
        };
        let path = self.source.path.parent().unwrap_or(Path::new("")).join(file);
        let text = text::read(&path, MAX_TABLE_MEGABYTES).map_err(|error| {
            let cure = "check the path, which is relative to the scene file";
            at_fault("file", format!("cannot read {}: {error}; {cure}", path.display()))
        })?;

        let twice = |name: &str| format!("`{name}` is given both here and in {key}; remove one");
        let warnings =
            particles::read(&path, &text, unit, |row: Particle| {
                let shape = match (row.shape, radius) {
                    (Some(shape), None) => shape,
                    (None, Some(radius)) => Shape::sphere(radius),
                    (Some(_), Some(_)) => return Err(twice("radius")),
                    (None, None) => return Err(
                        "has no size; give a column `radius`, `diameter`, or `hx`, `hy` and `hz`"
                            .into(),
                    ),
                };
                if row.velocity.is_some() && given.velocity.is_some() {
                    return Err(twice("velocity"));
                }
                let material = match row.material {
                    Some(name) => self.materials.find_from_cell(&name)?,
                    None => material
                        .ok_or_else(|| format!("has no material; add `material` to {key}"))?,
                };
                let mut body = Body::new(shape, material).position(row.position);
                body = with(body, row.orientation, Body::orientation);
                body = with(body, row.velocity.or(given.velocity.map(|v| v.0)), Body::velocity);
                body = with(body, row.angular_velocity, Body::angular_velocity);
                body = with(body, row.mass, Body::mass);
                let added = self.world.add_body(body);
                added.map(drop).map_err(|error| error.to_string().replace("shape.", ""))
            })?;
        self.warnings
            .extend(warnings.iter().map(|warning| format!("{}: {warning}", path.display())));
        Ok(())
    }
}
