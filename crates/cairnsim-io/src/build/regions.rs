//! Builds regions, and the outlets of `[[outlet]]` and the measures of `[[measure]]`.

use super::names::MeasureEntry;
use super::{Builder, with};
use crate::base::error::InputError;
use crate::base::messages;
use crate::parse::units::{Length, Vector};
use crate::scene::Key;
use crate::scene::schema::{self, MeasureType, RegionType, ShapeType};
use cairnsim::{Measure, OutletId, Region};

fn vector<K>(given: Option<Vector<K>>, default: [f64; 3]) -> [f64; 3] {
    given.map_or(default, |vector| vector.0)
}

impl Builder<'_> {
    pub(super) fn region(
        &mut self,
        table: &Key,
        given: &schema::Region,
    ) -> Result<Region, InputError> {
        let key = table.name("region");
        let (required, optional, words): (&[&str], &[&str], _) = match given.r#type {
            RegionType::Box => (&["min", "max"], &[], "a box its `min` and `max`"),
            RegionType::Sphere => {
                (&["position", "radius"], &[], "a sphere its `position` and `radius`")
            }
            RegionType::Cylinder => (
                &["position", "radius", "length"],
                &["axis"],
                "a cylinder its `position`, `radius`, `length` and perhaps `axis`",
            ),
            RegionType::Mesh => (
                &["file"],
                &["unit", "scale", "position", "separator", "decimal"],
                "a mesh its `file`, and perhaps its `unit`, `scale` or `position`",
            ),
        };
        self.check_keys(&key, &given.keys(), [required, optional], words)?;
        let [mut min, mut max, position] =
            [given.min, given.max, given.position].map(|v| vector::<Length>(v, [0.0; 3]));
        let [radius, length] = [given.radius, given.length].map(|size| size.map_or(0.0, |q| q.0));
        let region = match given.r#type {
            RegionType::Box => {
                // In a 2D problem a box may be flat along the plane's normal. The engine needs a volume, so thicken it.
                if let Some(axis) = self.plane_normal.filter(|&axis| min[axis] == max[axis]) {
                    (min[axis], max[axis]) = (min[axis] - 1e-9, max[axis] + 1e-9);
                }
                Region::cuboid(min, max)
            }
            RegionType::Sphere => Region::sphere(position, radius),
            RegionType::Cylinder => {
                Region::cylinder(position, vector(given.axis, [0.0, 0.0, 1.0]), radius, length)
            }
            RegionType::Mesh => {
                let schema::Region { file, unit, scale, separator, decimal, .. } = given.clone();
                let mesh = schema::Shape {
                    r#type: ShapeType::Mesh,
                    file,
                    unit,
                    scale,
                    separator,
                    decimal,
                    ..Default::default()
                };
                Region::inside(&self.shape(&key, &mesh)?, position)
            }
        };
        region.map_err(|error| self.source.engine_error(&key, error))
    }

    pub(super) fn outlet(&mut self, key: &Key, given: &schema::Outlet) -> Result<(), InputError> {
        let region = self.region(key, &given.region)?;
        self.names.outlets.push((self.world.add_outlet(region), given.name.clone()));
        self.reserve_name(key, given.name.as_deref(), None)
    }

    pub(super) fn find_outlet(&self, key: &Key, name: &str) -> Result<OutletId, InputError> {
        let named =
            || self.names.outlets.iter().filter_map(|(id, name)| Some((*id, name.as_deref()?)));
        named().find(|outlet| outlet.1 == name).map(|outlet| outlet.0).ok_or_else(|| {
            let hint = messages::suggest(name, named().map(|outlet| outlet.1));
            self.source.error(key, format!("there is no outlet `{name}`; {hint}"))
        })
    }

    pub(super) fn measure(&mut self, key: &Key, given: &schema::Measure) -> Result<(), InputError> {
        let (required, optional, words): (&[&str], &[&str], _) = match given.r#type {
            MeasureType::Flow => (
                &["position", "normal"],
                &["region"],
                "a flow the `position` and `normal` of its plane, and perhaps a `region`",
            ),
            MeasureType::Region => (&["region"], &[], "it a `region`"),
            MeasureType::Grid => (&["region", "cells"], &[], "a grid its `region` and `cells`"),
            MeasureType::Wall => (&["body"], &[], "it the name of a `body`"),
            MeasureType::Mixing => {
                (&["material", "region", "cells"], &[], "it a `material`, a `region` and `cells`")
            }
            MeasureType::Residence => (&["outlet"], &[], "it the name of an `outlet`"),
        };
        self.check_keys(key, &given.keys(), [required, optional], words)?;
        let region = given.region.as_ref().map(|region| self.region(key, region)).transpose()?;
        let cells = given.cells.as_ref().map_or([1; 3], |cells| cells.0.map(|count| count.0));
        let [body, material, outlet] = [&given.body, &given.material, &given.outlet]
            .map(|name| name.as_deref().unwrap_or_default());
        let at_fault = |name: &str, why: String| self.source.error(&key.name(name), why);
        let measure = match (given.r#type, region) {
            (MeasureType::Region, Some(region)) => Measure::region(region),
            (MeasureType::Grid, Some(region)) => Measure::grid(region, cells),
            (MeasureType::Mixing, Some(region)) => {
                let material =
                    self.materials.find(material, true).map_err(|why| at_fault("material", why))?;
                Measure::mixing(material, region, cells)
            }
            (MeasureType::Wall, _) => Measure::wall(self.names.body(body).ok_or_else(|| {
                let hint = messages::suggest(body, self.names.bodies.values().map(String::as_str));
                at_fault("body", format!("there is no body `{body}`; {hint}"))
            })?),
            (MeasureType::Residence, _) => {
                Measure::residence(self.find_outlet(&key.name("outlet"), outlet)?)
            }
            (_, within) => Measure::flow(
                vector(given.position, [0.0; 3]),
                vector(given.normal, [0.0; 3]),
                within,
            ),
        };
        let measure =
            with(measure, given.active, |measure, times| measure.active(times.0[0], times.0[1]));
        let id = self
            .world
            .add_measure(measure)
            .map_err(|error| self.source.engine_error(key, error))?;
        self.names.measures.push(MeasureEntry {
            id,
            name: given.name.clone(),
            kind: given.r#type,
            cells,
        });
        self.reserve_name(key, Some(&given.name), None)
    }
}
