//! `final.csv`, and the `shapes/` that its rows name.

use super::folder::{FINAL, SHAPES};
use super::tables::{Exact, MOTION, motion};
use crate::describe::type_of;
use crate::error::{OutputError, writing};
use crate::shape_file;
use crate::simulation::Simulation;
use crate::text;
use cairnsim::{Shape, World};
use std::collections::HashMap;
use std::fs;
use std::path::Path;

pub(super) fn write(folder: &Path, simulation: &Simulation) -> Result<(), OutputError> {
    let Simulation { world, names, materials, .. } = simulation;
    let shape_files = write_shapes(folder, world)?;
    writing(&folder.join(FINAL), |path| {
        let mut table = csv::Writer::from_path(path)?;
        table.write_record(
            format!("id,name,{MOTION},radius,mass,material,hx,hy,hz,shape,shape_file").split(','),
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
            let file =
                shape_file::family(&body.shape()).and_then(|family| shape_files.get(&family));
            let words = [type_of(&body.shape()), file.map_or("", String::as_str)];
            table.write_record(half.iter().map(String::as_str).chain(words))?;
        }
        table.flush()
    })
}

/// Returns the path of each family's file within the folder.
fn write_shapes(folder: &Path, world: &World) -> Result<HashMap<u64, String>, OutputError> {
    let mut files = HashMap::new();
    for body in world.bodies().filter(|body| !body.is_fixed()) {
        let shape = body.shape();
        if let Some(family) = shape_file::family(&shape).filter(|own| !files.contains_key(own)) {
            let file = format!("{SHAPES}/{}.json", files.len());
            writing(&folder.join(SHAPES), |path| fs::create_dir_all(path))?;
            writing(&folder.join(&file), |path| shape_file::write(path, &shape, body.radius()))?;
            files.insert(family, file);
        }
    }
    Ok(files)
}
