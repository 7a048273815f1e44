//! Tables of one quantity against another: records over time, and sieve analyses.

use crate::error::InputError;
use crate::formula::Course;
use crate::table::{Heading, Table};
use crate::text;
use crate::units::{Dimension, Kind, Length, Ratio, Time, Unit};
use std::path::Path;
use std::sync::Arc;

const TIME: [&str; 4] = ["t", "time", "seconds", "sec"];
const OPENING: [&str; 8] =
    ["size", "sieve", "sievesize", "opening", "aperture", "diameter", "d", "grainsize"];

/// Which column of a time table to read, and how.
pub(crate) struct Request<'a> {
    pub column: Option<&'a str>,
    pub unit: Option<&'a str>,
    /// The quantity that is wanted, and then those of its rates that may stand for it.
    pub dimensions: &'a [&'static Dimension],
}

/// Reads `[time, value]` rows, and how often the values must be integrated.
pub(crate) fn read_record(
    path: &Path,
    text: &str,
    request: &Request,
) -> Result<(Vec<[f64; 2]>, usize), InputError> {
    let is_time = |heading: &Heading| heading.unit_if(&TIME, Time::DIMENSION).is_some();
    let table = Table::find(path, text, |all| all.len() > 1 && all.iter().any(is_time)).ok_or_else(|| {
        let message = "found no header with a column `time`; add one, such as `time,acceleration (m/s^2)`";
        InputError::new(path, message).at(text, 0)
    })?;
    let time = table.column(&TIME, Time::DIMENSION, Unit::SI)?.unwrap_or((0, Unit::SI));

    let others =
        || table.headings.iter().enumerate().filter(|(k, h)| *k != time.0 && !h.name.is_empty());
    let is_meant = |heading: &Heading| {
        let same = |wanted| {
            heading.text.eq_ignore_ascii_case(wanted)
                || heading.bare_name() == Heading::new(wanted).name
        };
        request.column.is_none_or(same)
    };
    let (column, heading) =
        match others().filter(|(_, heading)| is_meant(heading)).collect::<Vec<_>>()[..] {
            [only] => only,
            _ => {
                let cure = text::suggest(
                    request.column.unwrap_or_default(),
                    others().map(|(_, h)| h.text.as_str()),
                );
                return Err(table.header_error(format!(
                    "cannot tell which column is meant; set `column`: {cure}"
                )));
            }
        };
    let (order, unit) = match (heading.any_unit(), request.unit) {
        (None, None) if request.dimensions.len() > 1 && looks_like_a_rate(&heading.name) => {
            return Err(table.header_error(format!(
                "column `{}` has no unit; give it one, or set `unit`",
                heading.text
            )));
        }
        (None, None) => (0, Unit::SI),
        (Some(own), Some(given)) if own != given => {
            return Err(table.header_error(format!(
                "column `{}` is in {own}, but `unit` says {given}; remove one",
                heading.text
            )));
        }
        (Some(symbol), _) | (_, Some(symbol)) => {
            let units = request.dimensions.iter().map(|dimension| dimension.unit(symbol));
            let found = units.zip(0..).find_map(|(unit, order)| Some((order, unit.ok()?)));
            let known = || {
                request
                    .dimensions
                    .iter()
                    .map(|dimension| dimension.symbols())
                    .collect::<Vec<_>>()
                    .join(", ")
            };
            found.ok_or_else(|| {
                table.header_error(format!("`{symbol}` is no unit that fits here; use {}", known()))
            })?
        }
    };

    let mut rows = Vec::<[f64; 2]>::new();
    table.rows(|row| {
        let next = [row.required(time)?, row.required((column, unit))?];
        if rows.last().is_some_and(|last| last[0] >= next[0]) {
            return Err(row.error(Some(time.0), "is no later than the row before; times must rise"));
        }
        rows.push(next);
        Ok(())
    })?;
    if rows.len() < 2 {
        return Err(table.header_error("has under two rows; add some"));
    }
    Ok((rows, order))
}

/// Read as a displacement, such a column would give a wildly wrong motion.
fn looks_like_a_rate(name: &str) -> bool {
    let letter = name.trim_end_matches(['x', 'y', 'z']);
    ["a", "ag", "v", "w"].contains(&letter)
        || ["acc", "vel", "speed", "omega", "rate"].iter().any(|word| name.contains(word))
}

/// The function that is linear between `rows`, integrated from rest so many times. Before the rows it
/// is level. After them, a value or a velocity stays as it was, and an acceleration is zero.
pub(crate) fn interpolate(rows: &[[f64; 2]], order: usize) -> Course {
    /// The function and its first three derivatives, at the start of a span.
    type Terms = [f64; 4];
    let after = |[x, v, a, j]: Terms, dt: f64| {
        [x + dt * (v + dt * (a / 2.0 + dt * j / 6.0)), v + dt * (a + dt * j / 2.0), 0.0, 0.0]
    };
    let mut spans = Vec::<(f64, Terms)>::new();
    for (k, &[time, value]) in rows.iter().enumerate() {
        let mut terms = spans.last().map_or([0.0; 4], |&(start, terms)| after(terms, time - start));
        let slope = rows.get(k + 1).map(|next| (next[1] - value) / (next[0] - time));
        terms[order] = if order == 2 && slope.is_none() { 0.0 } else { value };
        terms[order + 1] = slope.unwrap_or(0.0);
        spans.push((time, terms));
    }
    Arc::new(move |t| {
        let span = spans.partition_point(|span| span.0 <= t).saturating_sub(1);
        spans.get(span).map_or(0.0, |&(start, terms)| after(terms, (t - start).max(0.0))[0])
    })
}

/// Reads rows of `[opening, share that passes]`.
pub(crate) fn read_sieve(path: &Path, text: &str, unit: Unit) -> Result<Vec<[f64; 2]>, InputError> {
    let passes =
        |heading: &Heading| heading.name.contains("pass") || heading.name.contains("finer");
    let is_opening = |heading: &Heading| heading.unit_if(&OPENING, Length::DIMENSION).is_some();
    let fits =
        |all: &[Heading]| all.iter().any(passes) && all.iter().any(|h| is_opening(h) && !passes(h));
    let table = Table::find(path, text, fits).ok_or_else(|| {
        let message = "found no header with the columns `size` and `passing`; add one, such as `size (mm),passing (%)`";
        InputError::new(path, message).at(text, 0)
    })?;
    let opening = table.column(&OPENING, Length::DIMENSION, unit)?.unwrap_or((0, unit));
    let (column, mut rows) = (table.headings.iter().position(passes).unwrap_or(0), Vec::new());
    let percent = Ratio::DIMENSION.unit("%").unwrap_or(Unit::SI);
    table.rows(|row| {
        let share = row
            .text(column)
            .strip_suffix('%')
            .and_then(|number| percent.read(&number.trim().replace(',', ".")));
        rows.push([
            row.required(opening)?,
            share.map_or_else(|| row.required((column, Unit::SI)), Ok)?,
        ]);
        Ok(())
    })?;
    Ok(rows)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn rates_are_integrated_exactly() {
        let rows = [[1.0, 0.0], [2.0, 6.0], [4.0, 6.0]];
        let at = |order| [0.0, 1.5, 3.0, 5.0].map(|t| interpolate(&rows, order)(t));
        assert_eq!(at(0), [0.0, 3.0, 6.0, 6.0]);
        assert_eq!(at(1), [0.0, 0.75, 9.0, 21.0]);
        assert_eq!(at(2), [0.0, 0.125, 7.0, 34.0]);
    }
}
