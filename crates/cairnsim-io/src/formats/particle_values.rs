//! Chooses which extra columns of a particle table become named values of the bodies, and reads them.

use super::particle_headings::{check_value_name, mistaken_for};
use crate::base::error::InputError;
use crate::base::escape;
use crate::parse::table::{Heading, Row, Table};

use cairnsim::{Column, MAX_COLUMNS};
use std::collections::{BTreeMap, HashMap, HashSet};
use std::rc::Rc;

/// What the scene and its world say about the values of a table's particles.
#[derive(Clone, Copy)]
pub(crate) struct ValueRules<'a> {
    /// The `values` beside the table's `file`. They fill empty cells, and confirm that a column is meant as a value.
    pub defaults: &'a BTreeMap<String, f64>,
    /// The columns that the world has already, which count towards its limit.
    pub existing: &'a [Column],
}

/// A column of a table that holds a named value.
pub(super) struct ValueColumn {
    pub index: usize,
    pub name: Rc<str>,
    /// The value of an empty cell.
    default: f64,
}

impl ValueColumn {
    /// The number as the row has it. A unit in the heading is part of the value's name, and converts nothing.
    pub fn read(&self, row: &Row) -> Result<f64, InputError> {
        match row.text(self.index) {
            "" => Ok(self.default),
            _ => row.value(self.index).map_err(|why| row.error(Some(self.index), why)),
        }
    }
}

/// The name of the value under a heading: its whole text, and any unit that a row of units gave it.
fn name_of(heading: &Heading) -> String {
    let text = escape::from_cell(&heading.text);
    match heading.unit.as_ref().filter(|_| Heading::new(text).unit.is_none()) {
        Some(unit) => format!("{text} [{unit}]"),
        None => text.into(),
    }
}

/// Chooses the columns that become values, from left to right.
///
/// A column must have a valid name that no other column has. Built-in columns never qualify, because of their names. If
/// the scene's `values` name the column, that is enough, and a cell in it that is no number is an error. Any other
/// column must also hold only numbers, must not look like a misspelling of a missing built-in column, and must fit
/// within the world's limit on columns.
pub(super) fn choose(table: &Table, rules: ValueRules) -> Vec<ValueColumn> {
    let headings = table.headings();
    let names: Vec<_> = headings.iter().map(name_of).collect();
    let mut uses = HashMap::new();
    names.iter().for_each(|name| *uses.entry(name).or_insert(0) += 1);
    let is_declared = |name: &str| rules.defaults.contains_key(name);
    let is_candidate = |&(index, name): &(usize, &String)| {
        uses[name] == 1
            && check_value_name(name).is_ok()
            && (is_declared(name) || mistaken_for(&headings[index], headings).is_none())
    };
    let candidates = names.iter().enumerate().filter(is_candidate).map(|(index, name)| {
        let default = rules.defaults.get(name).copied().unwrap_or(0.0);
        ValueColumn { index, name: name.as_str().into(), default }
    });
    let mut columns: Vec<_> = candidates.collect();
    let numeric = table.numeric_columns(columns.iter().map(|column| column.index).collect());
    columns.retain(|column| is_declared(&column.name) || numeric.contains(&column.index));

    let existing = rules.existing.iter().map(Column::name);
    let known: HashSet<_> = existing.chain(rules.defaults.keys().map(String::as_str)).collect();
    let mut room = 0..MAX_COLUMNS.saturating_sub(known.len());
    columns.retain(|column| known.contains(&*column.name) || room.next().is_some());
    columns
}
