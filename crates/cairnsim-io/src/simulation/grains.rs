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
}
