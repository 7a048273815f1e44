//! Reads a LAMMPS data file of spheres, as `write_data` writes it.

use super::{Add, File, Line, lines};
use crate::base::error::InputError;
use crate::formats::particles::{Particle, sphere_volume};

const STYLE_HINT: &str = "only atom_style sphere or granular is read, so write the file with that, or \
                    write a dump with the columns `id type x y z radius`";

struct Section<'a> {
    title: Line<'a>,
    rows: Vec<Line<'a>>,
}

pub(super) fn read(file: &mut File, add: Add) -> Result<(), InputError> {
    let first = Line { at: 0, text: file.text.lines().next().unwrap_or_default() };
    let stated = first.text.split_once("units = ").filter(|_| first.text.contains("write_data"));
    let stated = stated.and_then(|(_, rest)| Some((first, rest.split([' ', ',']).next()?)));
    let units = file.units(stated)?;
    let (count, sections) = sections(file)?;
    let find = |title| sections.iter().find(|section| section.title.is(title));
    let atoms = find("Atoms")
        .ok_or_else(|| file.error(first, "has no section `Atoms`; is the file cut short?"))?;
    check_style(file, atoms.title, find("Masses").is_some())?;

    let counted = |section: &Section<'_>| file.check_count(section.title, &section.rows, count);
    [Some(atoms), find("Velocities")].into_iter().flatten().try_for_each(counted)?;
    let velocities = file.by_id(find("Velocities").map_or(&[], |section| &section.rows), 0)?;
    let mut densest = 0.0_f64;
    for (k, (id, row)) in file.by_id(&atoms.rows, 0)?.into_iter().enumerate() {
        let words: Vec<_> = row.words().collect();
        if ![7, 10].contains(&words.len()) {
            let columns = "`id type diameter density x y z` and perhaps three image flags";
            let why = format!("has {} fields, and not {columns}; {STYLE_HINT}", words.len());
            return Err(file.error(row, why));
        }
        let [diameter, density, x, y, z] = numbers(file, row, &words[2..])?;
        if diameter <= 0.0 || density <= 0.0 {
            let why = "the third and fourth fields are no diameter and density above zero";
            return Err(file.error(row, format!("{why}; {STYLE_HINT}")));
        }
        let (radius, density) = (diameter / 2.0 * units.length, density * units.density);
        densest = densest.max(density);
        let [velocity, spin] = match velocities.get(k) {
            None => [None; 2],
            Some(&(own, line)) if own == id => motion(file, line)?,
            Some(&(own, line)) if own < id => {
                return Err(file.error(line, format!("there is no atom {own}; mend the id")));
            }
            Some(_) => return Err(file.error(row, "has no row under `Velocities`; add one")),
        };
        let particle = Particle {
            position: [x, y, z].map(|x| x * units.length),
            radius: Some(radius),
            velocity: velocity.map(|v| v.map(|v| v * units.speed)),
            angular_velocity: spin.map(|w| w.map(|w| w * units.spin)),
            mass: Some(sphere_volume(radius) * density),
            atom_type: Some(file.whole(row, words[1], "atom type")?),
            ..Particle::default()
        };
        add(particle).map_err(|why| file.error(row, why))?;
    }

    if stated.is_none() {
        file.check_assumed_units(atoms.title, Some(densest))?;
    }
    let is_read = |title: &Line| title.is("Atoms") || title.is("Velocities");
    let ignored = sections.iter().map(|section| section.title).filter(|title| !is_read(title));
    let ignored: Vec<_> = ignored.map(|title| title.text).take(20).collect();
    if !ignored.is_empty() {
        file.warnings.push(format!("these sections are ignored: {}", ignored.join(", ")));
    }
    Ok(())
}

/// The number of atoms that the header states, and the sections that follow the header.
fn sections<'a>(file: &File<'a>) -> Result<(usize, Vec<Section<'a>>), InputError> {
    let (mut count, mut sections) = (None, Vec::<Section>::new());
    for line in lines(file.text) {
        let is_title = count.is_some() && line.at > 0 && line.text.starts_with(char::is_alphabetic);
        let is_repeated = |title| line.is(title) && sections.iter().any(|s| s.title.is(title));
        if is_repeated("Atoms") || is_repeated("Velocities") {
            return Err(file.error(line, "this section is given twice; delete one"));
        }
        match sections.last_mut() {
            _ if is_title => sections.push(Section { title: line, rows: Vec::new() }),
            Some(section) => section.rows.push(line),
            None => count = line.counts("atoms").or(count),
        }
    }
    Ok((count.unwrap_or(0), sections))
}

/// Refuses atom styles other than `sphere` and `granular`. Counting fields is not enough, since `atom_style full` has
/// seven too. Where no style is named, a `Masses` section shows that the atoms are not spheres.
fn check_style(file: &File, title: Line, has_masses: bool) -> Result<(), InputError> {
    let whole = file.text[title.at..].lines().next().unwrap_or_default();
    let style = whole.split_once('#').and_then(|(_, comment)| comment.split_whitespace().next());
    let others = "amoeba angle atomic body bond bpm charge dielectric dipole dpd edpd electron \
                  ellipsoid full hybrid line mdpd molecular oxdna peri rheo smd sph spin \
                  superquadric tdpd template tri wavepacket";
    let is_other =
        |style: &str| others.split(' ').any(|name| style.split('/').next() == Some(name));
    match style {
        Some("sphere" | "granular") => Ok(()),
        Some(style) if is_other(style) => {
            Err(file.error(title, format!("the atom style is `{style}`; {STYLE_HINT}")))
        }
        _ if has_masses => {
            Err(file.error(title, format!("atoms with `Masses` are no spheres; {STYLE_HINT}")))
        }
        _ => Ok(()),
    }
}

/// Reads a row of `Velocities`: the velocity, and the angular velocity if the row has one.
fn motion(file: &File, row: Line) -> Result<[Option<[f64; 3]>; 2], InputError> {
    let words: Vec<_> = row.words().skip(1).collect();
    match words.len() {
        3 => Ok([Some(numbers(file, row, &words)?), None]),
        6 => Ok([Some(numbers(file, row, &words)?), Some(numbers(file, row, &words[3..])?)]),
        found => {
            let why = format!("has {} fields, and not `id vx vy vz wx wy wz`", found + 1);
            Err(file.error(row, format!("{why}; is the file cut short?")))
        }
    }
}

fn numbers<const N: usize>(file: &File, row: Line, words: &[&str]) -> Result<[f64; N], InputError> {
    let mut values = [0.0; N];
    for (value, word) in values.iter_mut().zip(words) {
        *value = file.number(row, word)?;
    }
    Ok(values)
}
