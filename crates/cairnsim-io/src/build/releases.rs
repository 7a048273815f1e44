//! Builds the rocks of `[[release]]` tables.

use super::particles::{GrainKeys, grain_keys};
use super::{Builder, with};
use crate::base::error::InputError;
use crate::parse::units::{Length, Vector};
use crate::scene::{Key, schema};
use cairnsim::{Release, Source};

impl Builder<'_> {
    pub(super) fn release(
        &mut self,
        key: &Key,
        given: &schema::Release,
        seed: u64,
    ) -> Result<(), InputError> {
        let (id, terrain) = self.find_terrain(&key.name("terrain"), given.terrain.as_deref())?;
        let places = |list: &[Vector<Length, 2>]| list.iter().map(|place| place.0).collect();
        let source = match (&given.points, &given.polygon, &given.file) {
            (Some(points), None, None) => Source::Points(places(points)),
            (None, Some(corners), None) => Source::Polygon(places(corners)),
            (None, None, Some(file)) => {
                let (raster, unit) = self.overlay(&key.name("file"), file, terrain.unit)?;
                let cells = (0..raster.values.len()).filter(|&cell| raster.values[cell] > 0.0);
                let centres = cells.map(|cell| (raster.placement.centre(cell) * unit).into());
                Source::Cells(centres.collect(), (raster.placement.cell * unit).into())
            }
            _ => return Err(self.source.error(key, "give one of `points`, `polygon` and `file`")),
        };
        let grains = self.grains(key, grain_keys!(given), given.mixture.as_deref())?;
        // A checkpoint holds the rocks, and needs only their shapes.
        let count = if self.is_resumed { 0 } else { given.count.0 };
        let mut release = Release::new(count, grains, id, source).seed(seed);
        release = with(release, given.height.map(|q| q.0), Release::height);
        release = with(release, given.velocity.map(|v| v.0), Release::velocity);
        release = with(release, given.angular_velocity.map(|v| v.0), Release::angular_velocity);
        release = given.values.apply(release, Release::value);
        let at_fault = |error| self.source.engine_error(key, error);
        let need = self.world.memory_of_release(&release).map_err(at_fault)?;
        self.check_memory(key, need)?;
        self.world.add_release(&release).map(drop).map_err(at_fault)
    }
}
