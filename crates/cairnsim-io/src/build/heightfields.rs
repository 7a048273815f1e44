//! Builds heightfields from rasters, and finds them again for releases and maps.

use super::Builder;
use crate::base::error::InputError;
use crate::base::messages::{self, short};
use crate::formats::rasters::units::Stated;
use crate::formats::rasters::{self, Placement, Raster};
use crate::parse::units::{Kind, Length};
use crate::scene::{Key, schema};
use cairnsim::{BodyId, BodyView, MaterialId, Shape};
use glam::DVec2;
use std::collections::BTreeMap;
use std::path::Path;

const MAX_RASTER_MEGABYTES: u64 = 4000;
/// A raster that states no unit is taken to be in degrees if its mean slope would exceed this in metres. A degree is
/// about 111 km, so that catches all ground but the flattest.
const MAX_MEAN_SLOPE: f64 = 30.0;
/// Units that differ by less than this fraction are the same. That lets `ft` stand for a survey foot.
const SAME_UNIT: f64 = 1e-4;

const REPROJECT: &str = "reproject it to a local system in metres, as `gdalwarp -t_srs EPSG:32632 -r bilinear` does to a zone of UTM";

/// A heightfield of the scene, with the place of its raster on the map.
#[derive(Clone, Debug)]
pub(super) struct Terrain {
    shape: Shape,
    pub placement: Placement,
    /// The unit of the raster's coordinates, in m.
    pub unit: f64,
}

/// The size in m of a unit that a file has `stated`, or that the scene has `given` as the value of `key`.
fn agreed_unit(stated: Stated, given: Option<f64>, key: &str) -> Result<Option<f64>, String> {
    match (stated, given) {
        (Stated::Degrees, _) => {
            Err(format!("is in degrees of longitude and latitude; {REPROJECT}"))
        }
        (Stated::Stretched, _) => Err(format!(
            "is in a projection of the whole world, such as Web Mercator, which stretches the ground; {REPROJECT}"
        )),
        (Stated::Length(own), Some(given)) if (own / given - 1.0).abs() > SAME_UNIT => {
            Err(format!(
                "states a unit of {} m, and `{key}` is {} m; remove `{key}`",
                short(own),
                short(given)
            ))
        }
        (Stated::Length(own), _) => Ok(Some(own)),
        (Stated::OtherLength, None) => {
            Err(format!("states a unit that cairnsim does not know; give it as `{key}`"))
        }
        (Stated::OtherLength | Stated::Nothing, given) => Ok(given),
    }
}

/// Whether a raster lies within the range of longitude and latitude, and would be absurdly steep in metres.
fn seems_in_degrees(Raster { placement, values, .. }: &Raster) -> bool {
    let rises = values
        .chunks(placement.counts[0])
        .flat_map(|row| row.windows(2))
        .map(|pair| pair[1] - pair[0]);
    let northward =
        values.iter().zip(&values[placement.counts[0]..]).map(|(south, north)| north - south);
    let slopes = rises
        .map(|rise| rise / placement.cell.x)
        .chain(northward.map(|rise| rise / placement.cell.y));
    placement.corner.abs().cmple(DVec2::new(361.0, 91.0)).all() && {
        let known = slopes.filter(|slope| !slope.is_nan());
        let (sum, count) =
            known.fold((0.0, 0.0), |(sum, count), slope| (sum + slope.abs(), count + 1.0));
        sum > MAX_MEAN_SLOPE * count
    }
}

/// The units in m of the coordinates and of the heights of a `raster`, for which the scene may have `given` them.
fn units(raster: &Raster, given: [Option<f64>; 2]) -> Result<[f64; 2], String> {
    let across = agreed_unit(raster.units.coordinates, given[0], "unit")?;
    let up = agreed_unit(raster.units.heights, given[1], "height_unit")?;
    match (across, up) {
        (None, _) if seems_in_degrees(raster) => Err(format!(
            "seems to be in degrees of longitude and latitude; {REPROJECT}, or give `unit` if it is not"
        )),
        (Some(across), None) if across != 1.0 && given[0].is_none() => Err(format!(
            "has coordinates in a unit of {} m, and states none for its heights; give `height_unit`, as \"ft\" or \"m\"",
            short(across)
        )),
        (None, Some(up)) if up != 1.0 && given[1].is_none() => Err(format!(
            "has heights in a unit of {} m, and states none for its coordinates; give `unit`, as \"ft\" or \"m\"",
            short(up)
        )),
        _ => Ok([across.unwrap_or(1.0), up.or(across).unwrap_or(1.0)]),
    }
}

impl Builder<'_> {
    /// Reads the raster `file` that `key` names.
    fn raster(&self, key: &Key, file: &Path) -> Result<Raster, InputError> {
        let (path, bytes) = self.source.read(key, file, MAX_RASTER_MEGABYTES)?;
        let beside = |ending| Some(self.source.read(key, &file.with_extension(ending), 1).ok()?.1);
        rasters::read(&path, &bytes, || beside("prj").or_else(|| beside("PRJ")))
    }

    /// Reads a raster that lies over a terrain. Returns it with the unit of its coordinates in m, which is the
    /// terrain's `unit` unless it states another.
    pub(super) fn overlay(
        &self,
        key: &Key,
        file: &Path,
        unit: f64,
    ) -> Result<(Raster, f64), InputError> {
        let raster = self.raster(key, file)?;
        let fallback = Some(unit).filter(|_| raster.units.coordinates == Stated::OtherLength);
        let own = agreed_unit(raster.units.coordinates, fallback, "unit");
        Ok((raster, own.map_err(|why| self.source.error(key, why))?.unwrap_or(unit)))
    }

    pub(super) fn heightfield(
        &mut self,
        key: &Key,
        given: &schema::Shape,
    ) -> Result<Shape, InputError> {
        let (source, at_file) = (self.source, key.name("file"));
        let unit = |name: &str, symbol: &Option<String>| {
            let unit = symbol
                .as_ref()
                .map(|symbol| Length::DIMENSION.unit(symbol).map(|unit| unit.in_si()));
            unit.transpose().map_err(|why| source.error(&key.name(name), why))
        };
        let given_units = [unit("unit", &given.unit)?, unit("height_unit", &given.height_unit)?];
        let raster = self.raster(&at_file, given.file.as_deref().unwrap_or(Path::new("")))?;
        let [unit, height_unit] =
            units(&raster, given_units).map_err(|why| source.error(&at_file, why))?;
        let Raster { placement, mut values, .. } = raster;
        values.iter_mut().for_each(|height| *height *= height_unit);
        let [spacing, origin] =
            [placement.cell, placement.centre(0)].map(|own| (own * unit).into());
        let shape = Shape::heightfield(values, placement.counts[0], spacing, origin);
        let mut shape = shape.map_err(|error| source.engine_error_at(&at_file, error))?;
        match (&given.classes, &given.materials) {
            (Some(file), Some(names)) => {
                shape = self.with_classes(key, (shape, unit), file, names)?
            }
            (None, None) => {}
            _ => return Err(source.error(key, "give `classes` and their `materials` together")),
        }
        self.terrains.push(Terrain { shape: shape.clone(), placement, unit });
        Ok(shape)
    }

    /// Gives each cell of a heightfield the material that `names` has for its class in the raster `file`.
    fn with_classes(
        &mut self,
        key: &Key,
        (shape, unit): (Shape, f64),
        file: &Path,
        names: &BTreeMap<String, String>,
    ) -> Result<Shape, InputError> {
        let (source, at_classes) = (self.source, key.name("classes"));
        // The material of each class, and whether any cell has it.
        let mut materials = BTreeMap::<i64, (MaterialId, bool)>::new();
        for (class, name) in names {
            let at_fault = |why: String| source.error(&key.name("materials").name(class), why);
            let number = class.parse().map_err(|_| {
                at_fault("is no class; give a whole number, as in { 1 = \"soil\" }".into())
            })?;
            materials.insert(number, (self.materials.find(name, false).map_err(at_fault)?, false));
        }
        let (Raster { placement, values, .. }, unit) = self.overlay(&at_classes, file, unit)?;
        if let Some(value) = values.iter().find(|value| value.fract().abs() > 0.0) {
            let cure = "give whole numbers, and resample them by the nearest neighbour";
            return Err(source.error(&at_classes, format!("has the class {value}; {cure}")));
        }
        let mut overlaps = false;
        let shape = shape.with_materials(|place| {
            let class = Some(values[placement.index_at(DVec2::from(place) / unit)?])
                .filter(|own| !own.is_nan())?;
            overlaps = true;
            let (material, is_used) = materials.get_mut(&(class as i64))?;
            *is_used = true;
            Some(*material)
        });
        if !overlaps {
            return Err(source.error(
                &at_classes,
                "has no cell on the terrain; give both one coordinate system",
            ));
        }
        let unused = materials.iter().filter(|own| !own.1.1);
        self.warnings.extend(unused.map(|(class, _)| {
            format!("{at_classes}: no cell of the terrain has the class {class}")
        }));
        shape.map_err(|error| source.engine_error(key, error))
    }

    /// The terrain that a body is, if it is one.
    fn terrain_of(&self, body: &BodyView) -> Option<&Terrain> {
        self.terrains.iter().find(|terrain| body.is_fixed() && terrain.shape == body.shape())
    }

    /// The terrain whose `name` is the value of `key` or, if there is no name, the only one.
    pub(super) fn find_terrain(
        &self,
        key: &Key,
        name: Option<&str>,
    ) -> Result<(BodyId, Terrain), InputError> {
        let all: Vec<_> = self
            .world
            .bodies()
            .filter_map(|body| Some((body.id(), self.terrain_of(&body)?)))
            .collect();
        let mut wanted =
            all.iter().filter(|own| name.is_none_or(|name| self.names.body(name) == Some(own.0)));
        let why = match (wanted.next(), wanted.next(), name) {
            (Some(&(id, terrain)), None, _) => return Ok((id, terrain.clone())),
            _ if all.is_empty() => {
                "needs a terrain; add a [[body]] whose shape is a heightfield".into()
            }
            (.., None) => "the scene has several heightfields; give the name of one".into(),
            (.., Some(name)) => {
                let known =
                    all.iter().filter_map(|own| self.names.bodies.get(&own.0).map(String::as_str));
                format!("there is no heightfield `{name}`; {}", messages::suggest(name, known))
            }
        };
        Err(self.source.error(key, why))
    }

    /// Warns of free bodies that start under a terrain and over none, since they would fall for ever.
    pub(super) fn warn_of_buried(&mut self) {
        let under = self.world.under_terrain();
        let count = under.len();
        self.warnings.extend(under.first().map(|&body| {
            format!(
                "{} starts under the terrain ({count} in all do); raise it, or use a [[release]]",
                self.names.label(body)
            )
        }));
    }
}
