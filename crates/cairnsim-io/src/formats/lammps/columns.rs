//! The columns of a LAMMPS dump, and how one row of them becomes a particle.

use super::{File, Line, Units};
use crate::base::error::InputError;
use crate::formats::particles::{Particle, sphere_volume};
use cairnsim::ShapeKind;

/// The built-in columns of the dumps that a run writes. OVITO knows all but the last by name.
pub(crate) const DUMP_COLUMNS: &str = "id type x y z radius mass vx vy vz omegax omegay omegaz \
                                       quatw quati quatj quatk shapex shapey shapez shapetype";

/// The sets of columns that may hold positions, in order of preference, each with whether its coordinates are scaled,
/// that is, fractions of the simulation box.
const POSITIONS: [([&str; 3], bool); 4] = [
    (["x", "y", "z"], false),
    (["xs", "ys", "zs"], true),
    (["xu", "yu", "zu"], false),
    (["xsu", "ysu", "zsu"], true),
];

/// Columns that are skipped without a warning, because they hold nothing that is part of a particle's state.
const SKIPPED: &str = "x y z xs ys zs xu yu zu xsu ysu zsu ix iy iz fx fy fz tqx tqy tqz \
                       proc procp1 element";

/// The index of each recognised column in a dump's rows.
pub(super) struct Columns {
    width: usize,
    units: Units,
    pub id: Option<usize>,
    pub is_scaled: bool,
    clump: Option<usize>,
    position: [usize; 3],
    atom_type: Option<usize>,
    radius: Option<[usize; 1]>,
    diameter: Option<[usize; 1]>,
    mass: Option<[usize; 1]>,
    density: Option<[usize; 1]>,
    velocity: Option<[usize; 3]>,
    spin: Option<[usize; 3]>,
    orientation: Option<[usize; 4]>,
    lengths: Option<[usize; 3]>,
    shape: Option<usize>,
    pub warnings: Vec<String>,
}

/// The column names of an `ITEM: ATOMS` line, each with whether the reader has looked it up.
struct Headings<'a>(Vec<(&'a str, bool)>);

impl Headings<'_> {
    fn one(&mut self, name: &str) -> Option<usize> {
        let is_it = |own: &str| own.eq_ignore_ascii_case(name);
        self.0.iter_mut().for_each(|(own, used)| *used |= is_it(own));
        self.0.iter().position(|(own, _)| is_it(own))
    }

    /// Finds a group of columns, which must be all present or all absent.
    fn all<const N: usize>(&mut self, names: [&str; N]) -> Result<Option<[usize; N]>, String> {
        let found = names.map(|name| self.one(name));
        match found.iter().position(Option::is_none) {
            None => Ok(Some(found.map(Option::unwrap_or_default))),
            Some(_) if found == [None; N] => Ok(None),
            Some(k) => Err(format!("column `{}` is missing; add it to the dump", names[k])),
        }
    }
}

impl Columns {
    pub fn find(file: &File, heading: Line, units: Units) -> Result<Self, InputError> {
        let names = heading.item().unwrap_or_default().split_whitespace().skip(1);
        Self::named(Headings(names.map(|name| (name, false)).collect()), units)
            .map_err(|why| file.error(heading, why))
    }

    fn named(mut names: Headings, units: Units) -> Result<Self, String> {
        if ["blockiness1", "roundness1", "quat1"].iter().any(|name| names.one(name).is_some()) {
            return Err("superquadrics are not read; give a table of ellipsoids or boxes".into());
        }
        let mut positions = POSITIONS.iter();
        let (position, is_scaled) = positions
            .find_map(|&(axes, is_scaled)| Some((names.all(axes).ok()??, is_scaled)))
            .ok_or("has no three coordinates; add `x y z` to the dump")?;
        let mut columns = Self {
            width: names.0.len(),
            units,
            id: names.one("id"),
            is_scaled,
            clump: names.one("id_multisphere"),
            position,
            atom_type: names.one("type"),
            radius: names.all(["radius"])?,
            diameter: names.all(["diameter"])?,
            mass: names.all(["mass"])?,
            density: names.all(["density"])?,
            velocity: names.all(["vx", "vy", "vz"])?,
            spin: names.all(["omegax", "omegay", "omegaz"])?,
            orientation: names.all(["quatw", "quati", "quatj", "quatk"])?,
            lengths: names.all(["shapex", "shapey", "shapez"])?,
            shape: names.one("shapetype"),
            warnings: Vec::new(),
        };
        let is_lost = |name: &str| SKIPPED.split(' ').all(|other| other != name);
        let ignored = names.0.iter().filter(|(name, used)| !used && is_lost(name));
        let ignored: Vec<_> = ignored.map(|(name, _)| *name).collect();
        if !ignored.is_empty() {
            columns.warnings.push(format!("these columns are ignored: {}", ignored.join(", ")));
        }
        if columns.lengths.is_some() && columns.shape.is_none() {
            let why = "shapex, shapey and shapez are read as the diameters of ellipsoids";
            columns.warnings.push(why.into());
        }
        Ok(columns)
    }

    pub fn check_width(&self, file: &File, row: Line) -> Result<(), InputError> {
        let (found, expected) = (row.words().count(), self.width);
        if found == expected {
            return Ok(());
        }
        let hint = if found < expected { "is the file cut short?" } else { "mend the line" };
        Err(file.error(row, format!("has {found} fields, but the header has {expected}; {hint}")))
    }

    /// The id of the clump that a row's sphere belongs to. LIGGGHTS gives a sphere in no clump an id of zero or less.
    pub fn clump(&self, file: &File, row: Line) -> Result<Option<u64>, InputError> {
        let word =
            self.clump.filter(|_| !file.is_legacy).and_then(|column| row.words().nth(column));
        let id = word.map(|word| file.number(row, word)).transpose()?;
        Ok(id.filter(|&id| id > 0.0).map(|id| id as u64))
    }

    /// Reads one row. If the coordinates are scaled, `cell` holds the bounds of the box that they are fractions of.
    pub fn read(
        &self,
        file: &File,
        line: Line,
        cell: Option<[[f64; 2]; 3]>,
    ) -> Result<Particle, InputError> {
        self.check_width(file, line)?;
        let (row, units) = (Row { file, line, words: line.words().collect() }, self.units);
        let mut position = row.numbers(Some(self.position), 1.0)?.unwrap_or_default();
        for (x, [low, high]) in position.iter_mut().zip(cell.into_iter().flatten()) {
            *x = low + *x * (high - low);
        }
        let from_diameter = row.numbers(self.diameter, units.length / 2.0)?;
        let radius = row.numbers(self.radius, units.length)?.or(from_diameter).map(|[r]| r);
        let half = row.numbers(self.lengths, units.length / 2.0)?.filter(|half| *half != [0.0; 3]);
        let shape = match row.whole(self.shape, "type of shape")? {
            Some(number) => Some(shape_name(number).map_err(|why| file.error(line, why))?),
            None => half.map(|_| "ellipsoid"),
        };
        let density = row.numbers(self.density, units.density)?.map(|[density]| density);
        let mass_from_density = match (density, radius) {
            (Some(density), Some(radius)) if half.is_none() => {
                Some(sphere_volume(radius) * density)
            }
            (Some(_), _) if self.mass.is_none() => {
                let why = "a `density` needs a sphere's `radius`; add that or `mass` to the dump";
                return Err(file.error(line, why));
            }
            _ => None,
        };
        Ok(Particle {
            position: position.map(|x| x * units.length),
            radius,
            half: half.map(|[x, y, z]| [x, y, if shape == Some("capsule") { z - x } else { z }]),
            shape: shape.map(String::from),
            orientation: row.numbers(self.orientation, 1.0)?,
            velocity: row.numbers(self.velocity, units.speed)?,
            angular_velocity: row.numbers(self.spin, units.spin)?,
            mass: row.numbers(self.mass, units.mass)?.map(|[mass]| mass).or(mass_from_density),
            density,
            atom_type: row.whole(self.atom_type, "atom type")?,
            ..Particle::default()
        })
    }
}

/// A row of a dump, which has been checked to have one word for each column.
struct Row<'a> {
    file: &'a File<'a>,
    line: Line<'a>,
    words: Vec<&'a str>,
}

impl Row<'_> {
    fn numbers<const N: usize>(
        &self,
        columns: Option<[usize; N]>,
        unit: f64,
    ) -> Result<Option<[f64; N]>, InputError> {
        let Some(columns) = columns else { return Ok(None) };
        let mut values = [0.0; N];
        for (value, column) in values.iter_mut().zip(columns) {
            *value = self.file.number(self.line, self.words[column])? * unit;
        }
        Ok(Some(values))
    }

    fn whole(&self, column: Option<usize>, what: &str) -> Result<Option<usize>, InputError> {
        column.map(|column| self.file.whole(self.line, self.words[column], what)).transpose()
    }
}

/// The name of the kind of shape that has this `number` in the column `shapetype`.
fn shape_name(number: usize) -> Result<&'static str, String> {
    let found = ShapeKind::ALL.iter().find(|kind| kind.dump_number == Some(number));
    found.map(|kind| kind.name).ok_or_else(|| {
        let last = ShapeKind::ALL.iter().filter_map(|kind| kind.dump_number).max().unwrap_or(0);
        format!("there is no `shapetype` {number}; give 0 to {last}")
    })
}
