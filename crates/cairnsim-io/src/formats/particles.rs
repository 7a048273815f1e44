//! Reads particle tables: one body in each row, with built-in columns and named values.

use super::particle_headings::{
    ANGULAR_VELOCITY, DIAMETER, Group, HALF, MASS, ORIENTATION, POSITION, RADIUS, VELOCITY,
    check_value_name, mistaken_for,
};
use super::particle_values::{self, ValueColumn, ValueRules};
use crate::base::error::InputError;
use crate::parse::table::{Column, Heading, Row, Table, TableText, has_column};
use crate::parse::units::{Kind, Length, Speed, Unit};
use cairnsim::Shape;
use std::rc::Rc;

/// One particle as a file describes it, in SI units.
#[derive(Clone, Default)]
pub(crate) struct Particle {
    pub position: [f64; 3],
    pub radius: Option<f64>,
    /// The half lengths of a box, or the corresponding sizes of another primitive shape.
    pub half: Option<[f64; 3]>,
    /// The type of shape, in lower case.
    pub shape: Option<String>,
    pub orientation: Option<[f64; 4]>,
    pub velocity: Option<[f64; 3]>,
    pub angular_velocity: Option<[f64; 3]>,
    pub mass: Option<f64>,
    /// The density, which a LAMMPS dump may give beside the mass.
    pub density: Option<f64>,
    pub material: Option<String>,
    /// The LAMMPS atom type, counted from 1.
    pub atom_type: Option<usize>,
    /// The path of a shape file, relative to the table.
    pub shape_file: Option<String>,
    /// The shape of a clump that several rows make together, with its centre of mass at the origin.
    pub clump: Option<Shape>,
    /// The named values of the row, from the table's extra columns.
    pub values: Vec<(Rc<str>, f64)>,
}

pub(crate) fn sphere_volume(radius: f64) -> f64 {
    4.0 / 3.0 * std::f64::consts::PI * radius * radius * radius
}

/// Which of a table's columns the reader has recognised, and what it found of their units.
#[derive(Default)]
struct Usage {
    used: Vec<bool>,
    /// The names of the columns of lengths and speeds that were given no unit.
    assumed_si: Vec<&'static str>,
    /// Whether any length or speed has a unit other than SI.
    other_units: bool,
}

/// The positions and units of a group's columns, if the table has that group.
struct Columns<const N: usize>(Option<[Column; N]>);

impl<const N: usize> Columns<N> {
    fn find(
        table: &Table,
        group: &Group,
        length_unit: Option<Unit>,
        usage: &mut Usage,
    ) -> Result<Self, InputError> {
        let (mut found, mut missing) = (Vec::new(), None);
        for names in group.names {
            let given = length_unit.filter(|_| group.dimension.is_length());
            let Some(column) = table.column(names, group.dimension, given)? else {
                missing = missing.or(Some(names[0]));
                continue;
            };
            usage.used[column.index] = true;
            if [Length::DIMENSION, Speed::DIMENSION].contains(&group.dimension) {
                usage.other_units |= column.unit != Unit::SI;
                usage.assumed_si.extend((!column.has_unit).then_some(names[0]));
            }
            found.push(column);
        }
        match missing {
            Some(name) if !found.is_empty() => {
                Err(table.header_error(format!("column `{name}` is missing; add it")))
            }
            _ => Ok(Self(found.try_into().ok())),
        }
    }

    /// Reads the group's numbers in SI. Returns `None` if the table lacks the columns, or they are all empty in this
    /// row.
    fn read(&self, row: &Row) -> Result<Option<[f64; N]>, InputError> {
        let Some(columns) =
            self.0.filter(|columns| columns.iter().any(|c| !row.text(c.index).is_empty()))
        else {
            return Ok(None);
        };
        let mut values = [0.0; N];
        for (value, column) in values.iter_mut().zip(columns) {
            *value = row.required(column)?;
        }
        Ok(Some(values))
    }
}

/// Hands each particle of a table to `add`, which may refuse it with a reason. Lengths with no unit
/// in their heading are in `length_unit`. Without `value_rules`, all extra columns are ignored. Returns warnings.
pub(crate) fn read(
    input: &TableText,
    length_unit: Option<Unit>,
    value_rules: Option<ValueRules>,
    mut add: impl FnMut(Particle) -> Result<(), String>,
) -> Result<Vec<String>, InputError> {
    let has_position = |headings: &[Heading]| {
        POSITION.names.iter().all(|names| has_column(headings, names, POSITION.dimension))
    };
    let mut table = Table::find(input, has_position).ok_or_else(|| {
        input.no_header("that names the columns x, y and z; add one, such as `x,y,z,radius`")
    })?;
    let usage = &mut Usage { used: vec![false; table.headings().len()], ..Usage::default() };
    let position = Columns::<3>::find(&table, &POSITION, length_unit, usage)?;
    let radius = Columns::<1>::find(&table, &RADIUS, length_unit, usage)?;
    let diameter = Columns::<1>::find(&table, &DIAMETER, length_unit, usage)?;
    let half = Columns::<3>::find(&table, &HALF, length_unit, usage)?;
    let orientation = Columns::find(&table, &ORIENTATION, length_unit, usage)?;
    let velocity = Columns::find(&table, &VELOCITY, length_unit, usage)?;
    let spin = Columns::find(&table, &ANGULAR_VELOCITY, length_unit, usage)?;
    let mass = Columns::<1>::find(&table, &MASS, length_unit, usage)?;
    if radius.0.is_some() && diameter.0.is_some() {
        return Err(table.header_error("has both a radius and a diameter; delete one"));
    }
    let used = &mut usage.used;
    table.prefer_mark_of(used);
    let named = |name: &str| table.headings().iter().position(|heading| heading.name == name);
    let [material, shape, shape_file] = ["material", "shape", "shapefile"].map(named);
    // Bodies get their ids in the order of creation, so a table's own ids are skipped without a warning.
    let remarks = table.headings().iter().position(Heading::is_remarks);
    [material, shape, shape_file, named("id"), named(""), remarks]
        .into_iter()
        .flatten()
        .for_each(|column| used[column] = true);

    let values = value_rules.map_or(Vec::new(), |rules| particle_values::choose(&table, rules));
    values.iter().for_each(|column| used[column.index] = true);

    let mut ignored = vec![false; used.len()];
    let rows = table.rows(|row| {
        (0..used.len()).for_each(|k| ignored[k] |= !used[k] && !row.text(k).is_empty());
        let radius = radius.read(row)?.map(|[r]| r).or(diameter.read(row)?.map(|[d]| d / 2.0));
        let word = |row: &Row, column: Option<usize>| {
            Some(row.text(column?).to_owned()).filter(|word| !word.is_empty())
        };
        let value = |column: &ValueColumn| Ok((column.name.clone(), column.read(row)?));
        let particle = Particle {
            position: position
                .read(row)?
                .ok_or_else(|| row.error(None, "has no position; mend the row or delete it"))?,
            radius,
            half: half.read(row)?,
            shape: word(row, shape).map(|word| word.to_lowercase()),
            orientation: orientation.read(row)?,
            velocity: velocity.read(row)?,
            angular_velocity: spin.read(row)?,
            mass: mass.read(row)?.map(|[mass]| mass),
            material: word(row, material),
            shape_file: word(row, shape_file),
            values: values.iter().map(value).collect::<Result<_, InputError>>()?,
            ..Particle::default()
        };
        add(particle).map_err(|why| row.error(None, why))
    })?;
    if rows == 0 {
        return Err(table.header_error("has no rows under its header; add some"));
    }
    let ignored: Vec<_> = (0..ignored.len()).filter(|&column| ignored[column]).collect();
    let mut warnings = Vec::from_iter(ignored_warning(&table, &ignored));
    // Each search reads the table again, so only the first few columns are searched.
    let faults = ignored
        .iter()
        .take(8)
        .filter(|_| value_rules.is_some())
        .filter_map(|&column| table.first_fault(column));
    warnings.extend(faults);
    if usage.other_units && !usage.assumed_si.is_empty() {
        let columns = usage.assumed_si.join(", ");
        warnings.push(format!(
            "{columns}: read in m or m/s, unlike other columns; put a unit in each heading"
        ));
    }
    Ok(warnings)
}

/// The warning that some `columns` of a table are ignored. It has a hint for the first whose heading looks like a
/// mistake.
fn ignored_warning(table: &Table, columns: &[usize]) -> Option<String> {
    let headings = table.headings();
    let ignored: Vec<_> = columns.iter().map(|&column| &headings[column]).collect();
    let texts: Vec<_> = ignored.iter().map(|heading| heading.text.as_str()).collect();
    let mut valid = ignored.iter().filter(|heading| check_value_name(&heading.text).is_ok());
    let hint = valid.find_map(|heading| {
        let (text, built_in) = (&heading.text, mistaken_for(heading, headings)?);
        Some(format!(
            "; if `{text}` is not meant as `{built_in}`, name it in `values` to keep its numbers"
        ))
    });
    let list = (!texts.is_empty()).then(|| texts.join(", "))?;
    Some(format!("these columns are ignored: {list}{}", hint.unwrap_or_default()))
}
