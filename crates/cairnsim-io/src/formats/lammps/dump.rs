//! Reads the last frame of a LAMMPS text dump.

use super::columns::Columns;
use super::{Add, File, Line, lines};
use crate::base::error::InputError;
use crate::formats::clumps::Templates;
use crate::formats::particles::{Particle, sphere_volume};
use glam::DVec3;
use std::collections::BTreeMap;

/// An `ITEM:` line, and the lines under it.
struct Item<'a> {
    heading: Line<'a>,
    rows: Vec<Line<'a>>,
}

impl Item<'_> {
    fn is(&self, name: &str) -> bool {
        self.heading.item().is_some_and(|own| own == name || own.starts_with(&format!("{name} ")))
    }
}

pub(super) fn read(file: &mut File, add: Add) -> Result<(), InputError> {
    // Only the items of the last frame are kept. The units are kept apart, because only the first frame states them.
    let (mut items, mut frames, mut stated) = (Vec::<Item>::new(), 0, None);
    for line in lines(file.text) {
        match (line.item(), items.last_mut()) {
            (Some(name), _) => {
                if name == "TIMESTEP" {
                    frames += 1;
                    items.clear();
                }
                items.push(Item { heading: line, rows: Vec::new() });
            }
            (None, Some(item)) if item.heading.item() == Some("UNITS") => {
                stated = Some((line, line.text));
            }
            (None, Some(item)) => item.rows.push(line),
            (None, None) => {}
        }
    }
    let units = file.units(stated)?;
    let start = items.first().map_or(Line { at: 0, text: "" }, |item| item.heading);
    let (path, text) = (file.path, file.text);
    let find = |name: &str| {
        items.iter().find(|item| item.is(name)).ok_or_else(|| {
            let hint = "is the file cut short, or no dump of atoms?";
            InputError::new(path, format!("this frame has no `ITEM: {name}`; {hint}"))
                .at(text, start.at)
        })
    };
    let (step, number, atoms) = (find("TIMESTEP")?, find("NUMBER OF ATOMS")?, find("ATOMS")?);
    let count = number.rows.first().copied().unwrap_or(Line { text: "", ..number.heading });
    file.check_count(atoms.heading, &atoms.rows, file.whole(count, count.text, "count")?)?;

    let columns = Columns::find(file, atoms.heading, units)?;
    let cell = if columns.is_scaled { Some(cell(file, find("BOX BOUNDS")?)?) } else { None };
    let rows = match columns.id {
        Some(column) => {
            atoms.rows.iter().try_for_each(|&row| columns.check_width(file, row))?;
            file.by_id(&atoms.rows, column)?.into_iter().map(|(_, row)| row).collect()
        }
        None => atoms.rows.clone(),
    };
    // Clumps come after the single spheres, in the order of their own ids.
    let (mut clumps, mut densest) = (BTreeMap::<_, (Line, Vec<_>)>::new(), None::<f64>);
    for row in rows {
        let particle = columns.read(file, row, cell)?;
        if let Some((mass, radius)) = particle.mass.zip(particle.radius) {
            let density = particle.density.unwrap_or(mass / sphere_volume(radius));
            densest = Some(densest.map_or(density, |most| most.max(density)));
        }
        match columns.clump(file, row)? {
            Some(id) => clumps.entry(id).or_insert((row, Vec::new())).1.push(particle),
            None => add(particle).map_err(|why| file.error(row, why))?,
        }
    }
    if stated.is_none() {
        file.check_assumed_units(atoms.heading, densest)?;
    }
    let period = find("BOX BOUNDS").map_or(DVec3::ZERO, |item| period(file, item)) * units.length;
    let mut templates = Templates::default();
    for (row, mut spheres) in clumps.into_values() {
        unwrap(&mut spheres, period);
        templates.join(&spheres).and_then(&mut *add).map_err(|why| file.error(row, why))?;
    }
    if frames > 1 {
        let step = step.rows.first().map_or("", |row| row.text);
        file.warnings.push(format!("has {frames} frames; the last is read, of step {step}"));
    }
    file.warnings.extend(columns.warnings);
    Ok(())
}

/// The length of the box along each periodic axis, and zero along any other.
fn period(file: &File, bounds: &Item) -> DVec3 {
    let (cell, mut flags) =
        (cell(file, bounds).unwrap_or_default(), bounds.heading.words().skip(3));
    cell.map(|[low, high]| if flags.next() == Some("pp") { high - low } else { 0.0 }).into()
}

/// Unwraps a clump that lies across a periodic face: each sphere moves to its image nearest to the previous sphere.
fn unwrap(spheres: &mut [Particle], period: DVec3) {
    for k in 1..spheres.len() {
        let [last, own] = [k - 1, k].map(|k| DVec3::from(spheres[k].position));
        let periods = ((own - last) / period).round() * period;
        spheres[k].position = DVec3::select(period.cmpgt(DVec3::ZERO), own - periods, own).into();
    }
}

/// The lower and the upper bound of the simulation box along each axis.
fn cell(file: &File, Item { heading, rows }: &Item) -> Result<[[f64; 2]; 3], InputError> {
    if heading.words().any(|word| ["xy", "abc"].contains(&word)) {
        let why = "scaled coordinates in a triclinic box are not read; dump `x y z` instead";
        return Err(file.error(*heading, why));
    }
    let axis = |k: usize| {
        let row = rows.get(k).copied().unwrap_or(*heading);
        match row.words().collect::<Vec<_>>()[..] {
            [low, high] => Ok([file.number(row, low)?, file.number(row, high)?]),
            _ => Err(file.error(row, "the box needs three lines of two bounds; mend it")),
        }
    };
    Ok([axis(0)?, axis(1)?, axis(2)?])
}
