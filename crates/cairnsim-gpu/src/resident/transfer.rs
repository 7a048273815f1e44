//! Uploads the spheres and their columns to the device, and downloads them.

use super::data::{self, Extra, Motion, Position, Tag};
use super::grid::Grid;
use super::interface::{Space, Sphere, SphereState};
use super::system::{ExtraOwner, Metadata, ResidentSpheres, SPHERE_ARRAYS, UploadedWalls};
use super::units::{Units, to_f32, to_f64};
use crate::constants::{LOST, NONE, REMOVED};
use crate::error::{DeviceError, Result};
use crate::runtime::session::items;
use cairnsim_tuning::gpu::{GRID_CELL_WIDTH, GRID_FINEST_RADIUS};
use glam::DVec3;
use std::iter::repeat;

impl ResidentSpheres {
    /// Counts the spheres, and chooses the units and the grid for them. The warm-start cache is in the old units, so
    /// those are kept while they are near enough to the best.
    fn choose_units_and_grid(&mut self, spheres: impl Iterator<Item = Sphere>) -> Result<()> {
        let metadata = &mut self.metadata;
        let (mut count, mut total_radius, mut total_mass, mut largest) = (0, 0.0, 0.0, 0.0_f64);
        let (mut low, mut high) = (DVec3::INFINITY, DVec3::NEG_INFINITY);
        let (mut moment, mut furthest) = (DVec3::ZERO, DVec3::ZERO);
        for Sphere { state: SphereState { id, position, .. }, radius, mass, is_lost, .. } in spheres
        {
            count += 1;
            total_radius += radius;
            total_mass += mass;
            moment += position * mass;
            (largest, furthest) = (largest.max(radius), furthest.max(position.abs()));
            if !is_lost {
                (low, high) = (low.min(position), high.max(position));
            }
            metadata.ids = metadata.ids.max(id as usize + 1);
        }
        (metadata.slots, metadata.present, metadata.until_sort) = (count, count, 0);
        metadata.mass = total_mass;
        if count > 0 {
            let mean_radius = total_radius / count as f64;
            let best = Units::near(mean_radius, total_mass / count as f64);
            if !metadata.units.are_near(best) || metadata.cache.contacts == 0 {
                (metadata.units, metadata.cache.contacts) = (best, 0);
                self.walls = UploadedWalls::default();
            }
            let cell_width = 2.0 * GRID_CELL_WIDTH * largest.min(GRID_FINEST_RADIUS * mean_radius);
            let centre = moment / total_mass;
            let origin = if low.x <= high.x { centre.clamp(low, high) } else { centre };
            let bounds = [low.min(origin), high.max(origin)];
            metadata.grid = Grid::new(&self.space.cell, cell_width, origin, bounds, count);
        }
        if metadata.units.is_in_range(furthest) { Ok(()) } else { Err(DeviceError::OutOfRange) }
    }

    /// Replaces the spheres. Contacts between bodies whose ids were here before keep their warm start. The
    /// spheres have no columns until [`Self::upload_columns`] is called.
    pub fn upload(
        &mut self,
        space: Space,
        spheres: impl Iterator<Item = Sphere> + Clone,
    ) -> Result<()> {
        (self.space, self.walls.is_current) = (space, false);
        self.choose_units_and_grid(spheres.clone())?;
        self.reserve_spheres()?;
        self.metadata.columns = 0;
        let (units, mut extras) = (self.metadata.units, Vec::new());
        let (mut positions, mut motions, mut orientations, mut tags) =
            <(Vec<_>, Vec<_>, Vec<[f32; 4]>, Vec<_>)>::default();
        self.metadata.extras.clear();
        for Sphere { state, radius, mass, inertia, material, group, is_lost, extra } in spheres {
            let SphereState { id, position, orientation, velocity, spin, history } = state;
            positions.push(Position {
                radius: units.scalar(radius),
                mass: (mass / units.mass) as f32,
                ..units.position(position)
            });
            motions.push(Motion {
                velocity: units.vector(velocity),
                alert_distance: 0.0,
                spin: to_f32(spin),
                scaled_inertia: (inertia / (radius * radius * units.mass)) as f32,
                acceleration: units.vector(history.acceleration[0]),
                surprise: units.scalar(history.surprise),
                angular_acceleration: to_f32(history.acceleration[1]),
                recurrences: if history.h > 0.0 { u32::from(history.recurrences) + 1 } else { 0 },
            });
            orientations.push(orientation.as_quat().into());
            tags.push(Tag {
                id,
                material: u32::from(material) | if is_lost { LOST } else { 0 },
                group,
                extra: extra.map_or(NONE, |_| extras.len() as u32),
            });
            if let Some(extra) = extra {
                self.metadata.extras.push(ExtraOwner { id, is_tracked: extra.is_tracked });
                extras.push(Extra {
                    acceleration: units.vector(extra.force / mass),
                    is_tracked: extra.is_tracked.into(),
                    angular_acceleration: to_f32(extra.torque / inertia),
                    padding: 0,
                });
            }
        }
        self.session.write("positions", &positions)?;
        self.session.write("motions", &motions)?;
        self.session.write("orientations", &orientations)?;
        self.session.write("tags", &tags)?;
        self.session.write("extras", &extras)
    }

    /// Replaces the spheres' columns by `width` values for each sphere. The device keeps these values with their
    /// spheres, and [`Self::download`] returns their exact bits. They have no effect on the motion.
    ///
    /// `row_of` gives the values of the sphere with an id. Any that it leaves out are zero.
    pub fn upload_columns<'a>(
        &mut self,
        width: usize,
        row_of: impl Fn(u32) -> &'a [f64],
    ) -> Result<()> {
        if width > 0 {
            // Only the device knows which sphere is in which slot.
            let tags: Vec<Tag> = self.session.read("tags", self.metadata.slots)?;
            let row = |tag: &Tag| row_of(tag.id).iter().copied().chain(repeat(0.0)).take(width);
            self.session.write("columns", &tags.iter().flat_map(row).collect::<Vec<_>>())?;
        }
        self.metadata.columns = width;
        Ok(())
    }

    /// Calls `each` with the state and the row of columns of every sphere that no outlet has removed.
    pub fn download(&mut self, mut each: impl FnMut(SphereState, &[f64])) -> Result<()> {
        let Metadata { units, slots, columns: width, .. } = self.metadata;
        let [a, b, c, d] = SPHERE_ARRAYS.map(|name| (name, slots));
        let [positions, motions, orientations, tags, columns] =
            self.session.read_all([a, b, c, d, ("columns", slots * width)])?;
        let columns: Vec<f64> = items(&columns).collect();
        let spheres =
            items(&positions).zip(items(&motions)).zip(items(&orientations)).zip(items(&tags));
        for (slot, (((position, motion), orientation), tag)) in spheres.enumerate() {
            let sphere = data::Sphere { position, motion, orientation, tag };
            if sphere.tag.material & REMOVED == 0 {
                each(units.state(sphere), &columns[slot * width..][..width]);
            }
        }
        Ok(())
    }

    /// The id of the sphere that had the largest component of velocity when the substep began.
    pub fn fastest(&mut self) -> Result<Option<u32>> {
        let wanted = ["start_motions", "tags"].map(|name| (name, self.metadata.slots));
        let [motions, tags] = self.session.read_all(wanted)?;
        let speeds = items::<Motion>(&motions).map(|own| to_f64(&own.velocity).abs().max_element());
        let spheres =
            speeds.zip(items::<Tag>(&tags)).filter(|(_, tag)| tag.material & REMOVED == 0);
        Ok(spheres.max_by(|(a, _), (b, _)| a.total_cmp(b)).map(|(_, tag)| tag.id))
    }
}
