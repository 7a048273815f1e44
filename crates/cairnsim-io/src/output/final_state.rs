//! Writes `final.csv`, the last state of the dynamic bodies, and the files in `shapes/` that its rows name.

use super::folder::{FINAL, SHAPES};
use super::lock::FolderLock;
use super::tables::{Exact, MOTION, motion};
use crate::base::error::{OutputError, creating, writing};
use crate::base::escape;
use crate::build::Simulation;
use crate::formats::shape_file;
use cairnsim::{BodyView, Shape, World};
use std::collections::HashMap;
use std::{fs, io};

/// The paths of the shape files within the results folder, by the families of their shapes.
type ShapeFiles = HashMap<u64, String>;

pub(crate) fn write(lock: &FolderLock, simulation: &Simulation) -> Result<(), OutputError> {
    let shape_files = write_shapes(lock, &simulation.world)?;
    creating(&lock.folder.join(FINAL), |path| {
        write_table(fs::File::create(path)?, simulation, &shape_files)
    })
}

/// What [`write()`] would write as `final.csv` into an empty folder.
pub(crate) fn table(simulation: &Simulation) -> io::Result<Vec<u8>> {
    let (mut bytes, (shape_files, _)) = (Vec::new(), name_shapes(&simulation.world, |_| true));
    write_table(&mut bytes, simulation, &shape_files).map(|()| bytes)
}

fn write_table(
    out: impl io::Write,
    simulation: &Simulation,
    shape_files: &ShapeFiles,
) -> io::Result<()> {
    let Simulation { world, names, materials, .. } = simulation;
    let mut table = csv::Writer::from_writer(out);
    for heading in
        format!("id,name,{MOTION},radius,mass,material,hx,hy,hz,shape,shape_file").split(',')
    {
        table.write_field(heading)?;
    }
    table.write_record(world.columns().iter().map(|column| escape::as_cell(column.name())))?;
    let mut write_row = |body: BodyView| {
        table.write_field(body.id().index().to_string())?;
        table.write_field(
            names.bodies.get(&body.id()).map_or(String::new(), |name| escape::as_cell(name)),
        )?;
        for value in motion(&body).chain([body.radius(), body.mass()]) {
            table.write_field(Exact(value).to_string())?;
        }
        table.write_field(escape::as_cell(materials.name(body.material())))?;
        let half = body.shape().half_lengths();
        let half = half.map_or_else(Default::default, |half| half.map(|h| Exact(h).to_string()));
        let file = shape_file::family(&body.shape()).and_then(|family| shape_files.get(&family));
        let words = [body.shape().kind().name, file.map_or("", String::as_str)];
        half.iter()
            .map(String::as_str)
            .chain(words)
            .try_for_each(|cell| table.write_field(cell))?;
        table.write_record(body.values().iter().map(|&value| Exact(value).to_string()))
    };
    for part in world.parts() {
        part.bodies().filter(|body| !body.is_fixed()).try_for_each(&mut write_row)?;
    }
    table.flush()
}

/// Names one shape file for each family of scaled hulls, meshes or compounds, and skips the names that are not
/// available. Also returns the name, the shape and the radius of the first body of each family.
fn name_shapes(
    world: &World,
    is_available: impl Fn(&str) -> bool,
) -> (ShapeFiles, Vec<(String, Shape, f64)>) {
    let mut names = (0..).map(|k| format!("{SHAPES}/{k}.json")).filter(|name| is_available(name));
    let (mut files, mut firsts) = (HashMap::new(), Vec::new());
    world.for_each_body(|body| {
        let new = shape_file::family(&body.shape())
            .filter(|own| !body.is_fixed() && !files.contains_key(own));
        if let Some((family, name)) = new.and_then(|family| Some((family, names.next()?))) {
            firsts.push((name.clone(), body.shape(), body.radius()));
            files.insert(family, name);
        }
    });
    (files, firsts)
}

/// Writes those files. A number that someone else's file already has is skipped.
fn write_shapes(lock: &FolderLock, world: &World) -> Result<ShapeFiles, OutputError> {
    let (files, firsts) = name_shapes(world, |name| lock.is_available(name));
    lock.reserve(files.values().cloned())?;
    for (name, shape, radius) in firsts {
        writing(&lock.folder.join(SHAPES), |path| fs::create_dir_all(path))?;
        creating(&lock.folder.join(name), |path| shape_file::write(path, &shape, radius))?;
    }
    Ok(files)
}
