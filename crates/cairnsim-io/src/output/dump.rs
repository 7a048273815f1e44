//! Writes frames as LAMMPS text dumps, for OVITO.

use super::tables::Exact;
use crate::base::escape;
use crate::formats::lammps::{DUMP_COLUMNS, DUMP_OPENING};
use crate::formats::shape_file;
use cairnsim::{BodyView, Shape, World, WorldPart};
use glam::DVec3;
use std::collections::HashMap;
use std::fs::File;
use std::io::{self, BufWriter, Write};
use std::path::Path;

/// Writes the dynamic bodies as they are after this many `steps`, at `time`.
pub(crate) fn write(path: &Path, world: &World, (steps, time): (usize, f64)) -> io::Result<()> {
    let mut families = HashMap::new();
    let (periodic, [low, high]) = (world.periodic(), bounds(world, &mut families));
    let flags = periodic.map(|faces| if faces.is_some() { "pp" } else { "ff" }).join(" ");

    let mut file = BufWriter::new(File::create(path)?);
    writeln!(file, "{DUMP_OPENING}{}\nITEM: TIMESTEP\n{steps}", Exact(time))?;
    let tilts = world.cell().map(|cell| cell.tilts).filter(|&tilts| tilts != [0.0; 3]);
    let flags = if tilts.is_some() { format!("xy xz yz {flags}") } else { flags };
    writeln!(file, "ITEM: NUMBER OF ATOMS\n{}\nITEM: BOX BOUNDS {flags}", world.free_bodies())?;
    for (axis, faces) in periodic.into_iter().enumerate() {
        let [low, high] = faces.unwrap_or([low[axis], high[axis]]);
        let Some([xy, yz, xz]) = tilts else {
            writeln!(file, "{} {}", Exact(low), Exact(high))?;
            continue;
        };
        // A tilted box is given by the bounds of its corners, each with one of the tilts.
        let leans = [[xy, xz], [yz, 0.0], [0.0; 2]][axis];
        let [below, above] =
            [f64::min, f64::max].map(|end| end(leans[0], 0.0) + end(leans[1], 0.0));
        let [low, high, tilt] = [low + below, high + above, [xy, xz, yz][axis]].map(Exact);
        writeln!(file, "{low} {high} {tilt}")?;
    }
    write!(file, "ITEM: ATOMS {DUMP_COLUMNS}")?;
    world
        .columns()
        .iter()
        .try_for_each(|column| write!(file, " {}", escape::as_word(column.name())))?;
    writeln!(file)?;
    let mut write_row = |body: BodyView| {
        let lengths = lengths(&body, &mut families);
        write!(file, "{} {}", body.id().index() + 1, body.material().index() + 1)?;
        let solid = body.position().into_iter().chain([body.radius(), body.mass()]);
        let moving = solid.chain(body.velocity()).chain(body.angular_velocity());
        for value in moving.chain(body.orientation()).chain(lengths.to_array()) {
            write!(file, " {}", Exact(value))?;
        }
        write!(file, " {}", body.shape().kind().dump_number.unwrap_or(0))?;
        body.values().iter().try_for_each(|&value| write!(file, " {}", Exact(value)))?;
        writeln!(file)
    };
    for part in world.parts() {
        part.bodies().filter(|body| !body.is_fixed()).try_for_each(&mut write_row)?;
    }
    file.flush()
}

/// The side lengths of the box that holds a body, in its own frame and about its centre. A sphere gets zeros, as OVITO
/// expects. `families` caches the lengths of each hull, mesh and compound at a radius of one.
fn lengths(body: &BodyView, families: &mut HashMap<u64, DVec3>) -> DVec3 {
    let shape = body.shape();
    match (&shape, shape.half_lengths()) {
        (Shape::Capsule { radius, length, .. }, _) => 2.0 * *radius + DVec3::Z * *length,
        (_, Some(half)) => 2.0 * DVec3::from(half),
        (_, None) => shape_file::family(&shape).map_or(DVec3::ZERO, |family| {
            let measure = || {
                let corners = shape.triangles().into_iter().flatten().map(DVec3::from);
                2.0 * corners.map(DVec3::abs).fold(DVec3::ZERO, DVec3::max) / body.radius()
            };
            *families.entry(family).or_insert_with(measure) * body.radius()
        }),
    }
}

/// The lower and upper corner of a box around all free bodies. With none it is a unit cube, because LAMMPS refuses a
/// box with no volume.
fn bounds(world: &World, families: &mut HashMap<u64, DVec3>) -> [DVec3; 2] {
    let mut of_body = |body: BodyView| {
        let half_width = body.radius().max(lengths(&body, families).length() / 2.0);
        [-half_width, half_width].map(|half_width| DVec3::from(body.position()) + half_width)
    };
    let union = |[low, high]: [DVec3; 2], [a, b]: [DVec3; 2]| [low.min(a), high.max(b)];
    let of_part = |part: WorldPart| {
        part.bodies().filter(|body| !body.is_fixed()).map(&mut of_body).reduce(union)
    };
    world.parts().filter_map(of_part).reduce(union).unwrap_or([DVec3::ZERO, DVec3::ONE])
}
