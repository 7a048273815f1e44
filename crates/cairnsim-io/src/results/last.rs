//! `final.csv`.

use super::folder::FINAL;
use super::tables::{Exact, MOTION, motion};
use crate::describe::type_of;
use crate::error::{OutputError, writing};
use crate::simulation::Simulation;
use crate::text;
use cairnsim::Shape;
use std::path::Path;

pub(super) fn write(folder: &Path, simulation: &Simulation) -> Result<(), OutputError> {
    let Simulation { world, names, materials, .. } = simulation;
    writing(&folder.join(FINAL), |path| {
        let mut table = csv::Writer::from_path(path)?;
        table.write_record(
            format!("id,name,{MOTION},radius,mass,material,hx,hy,hz,shape").split(','),
        )?;
        for body in world.bodies().filter(|body| !body.is_fixed()) {
            table.write_field(body.id().index().to_string())?;
            table.write_field(
                names.bodies.get(&body.id()).map_or(String::new(), |name| text::as_cell(name)),
            )?;
            for value in motion(&body).chain([body.radius(), body.mass()]) {
                table.write_field(Exact(value).to_string())?;
            }
            table.write_field(text::as_cell(materials.name(body.material())))?;
            let half = match body.shape() {
                Shape::Box { size, .. } => Some(size.map(|side| side / 2.0)),
                Shape::Ellipsoid { radii, .. } => Some(radii),
                Shape::Capsule { radius, length, .. } | Shape::Cylinder { radius, length, .. } => {
                    Some([radius, radius, length / 2.0])
                }
                _ => None,
            };
            let half =
                half.map_or_else(Default::default, |half| half.map(|h| Exact(h).to_string()));
            table.write_record(half.iter().map(String::as_str).chain([type_of(&body.shape())]))?;
        }
        table.flush()
    })
}
