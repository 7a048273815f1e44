//! Time tables: reading a quantity over time from a file, and interpolating and integrating it.

use super::seismic;
use crate::base::error::InputError;
use crate::base::messages;
use crate::parse::formula::TimeFunction;
use crate::parse::table::{Column, Heading, Table, TableText, has_column};
use crate::parse::units::{Dimension, Kind, Time, Unit};
use std::sync::Arc;

const TIME: [&str; 4] = ["t", "time", "seconds", "sec"];

/// Which column of a time table to read, and how.
pub(crate) struct Request<'a> {
    pub column: Option<&'a str>,
    /// The unit that the scene gives, with the index of its dimension in `dimensions`.
    pub unit: Option<(usize, Unit)>,
    /// The dimension that is wanted, followed by those of its time derivatives that the table may hold instead.
    pub dimensions: &'a [&'static Dimension],
}

/// Reads `[time, value]` rows in SI units. Also returns how many times the values must be integrated over time to give
/// the wanted quantity.
pub(crate) fn read_record(
    input: &TableText,
    request: &Request,
) -> Result<(Vec<[f64; 2]>, usize), InputError> {
    if let Some(header) = seismic::Header::of(&input.text) {
        let own = header.unit.map(|symbol| Dimension::unit_among(request.dimensions, symbol));
        let (order, unit) =
            match (own.transpose().map_err(|why| header.error(input, why))?, request.unit) {
                (Some(own), Some(given)) if own != given => {
                    return Err(header.error(
                        input,
                        "states another unit than the scene's `unit`; remove that key",
                    ));
                }
                (own, given) => own
                    .or(given)
                    .ok_or_else(|| header.error(input, "states no unit; set `unit`"))?,
            };
        return Ok((header.rows(input, unit)?, order));
    }

    let missing = || {
        input.no_header(
            "with a column `time`; add one, such as `time,acceleration (m/s^2)`, or for two bare columns set `unit`",
        )
    };
    let headed = Table::find(input, |all| all.len() > 1 && has_column(all, &TIME, Time::DIMENSION));
    let is_headed = headed.as_ref().is_some_and(Table::is_confirmed) || request.column.is_some();
    let bare = (!is_headed).then(|| Table::headerless(input, &["time", "value"])).flatten();
    let is_bare = bare.is_some();
    let table = bare.or(headed).ok_or_else(missing)?;
    let time = table.column(&TIME, Time::DIMENSION, None)?.ok_or_else(missing)?;
    let index = chosen_column(&table, time.index, request.column)?;
    let (order, unit) = match unit_of(&table, index, request)? {
        Some(known) => known,
        None if is_bare => return Err(missing()),
        None if request.dimensions.len() == 1
            || names_a_position(&table.headings()[index].name)
                && !names_a_rate(&table.titles().to_lowercase())
            || input.dialect.is_legacy =>
        {
            (0, Unit::SI)
        }
        None => {
            let kinds: Vec<_> = request.dimensions.iter().map(|dimension| dimension.name).collect();
            let (heading, kinds) = (&table.headings()[index].text, kinds.join(" or "));
            let why = format!("column `{heading}` has no unit, so it may hold {kinds}");
            return Err(table.header_error(format!("{why}; give it one, or set `unit`")));
        }
    };

    let mut rows = Vec::<[f64; 2]>::new();
    table.rows(|row| {
        let next = [row.required(time)?, row.required(Column { index, unit, has_unit: true })?];
        if rows.last().is_some_and(|last| last[0] >= next[0]) {
            return Err(
                row.error(Some(time.index), "is no later than the row before; times must rise")
            );
        }
        rows.push(next);
        Ok(())
    })?;
    let counts_rows = rows.len() > 3 && rows.windows(2).all(|pair| pair[1][0] - pair[0][0] == 1.0);
    if rows.len() < 2 {
        return Err(table.header_error("has under two rows; add some"));
    } else if is_bare && counts_rows && !time.has_unit {
        let why =
            "its first column may count the rows; if it holds seconds, add a header with `time`";
        return Err(table.header_error(why));
    }
    Ok((rows, order))
}

/// The index of the column that is `wanted` by name, or else of the only numeric column other than `time`.
fn chosen_column(table: &Table, time: usize, wanted: Option<&str>) -> Result<usize, InputError> {
    let all = table.headings().iter().enumerate();
    let others: Vec<_> =
        all.filter(|(k, heading)| *k != time && !heading.name.is_empty()).collect();
    let is_meant = |&&(k, heading): &&(usize, &Heading)| match wanted {
        Some(wanted) => {
            let name = Heading::new(wanted).name;
            heading.text.eq_ignore_ascii_case(wanted)
                || [heading.bare_name(), &heading.name].contains(&&*name)
        }
        None => others.len() == 1 || table.is_numeric(k),
    };
    if let [(only, _)] = others.iter().filter(is_meant).collect::<Vec<_>>()[..] {
        return Ok(*only);
    }
    let hint =
        messages::suggest(wanted.unwrap_or_default(), others.iter().map(|(_, h)| h.text.as_str()));
    Err(table.header_error(format!("cannot tell which column is meant; set `column`: {hint}")))
}

/// The unit of a column, from its heading, a title or the scene, with the index of its dimension in the request.
fn unit_of(
    table: &Table,
    column: usize,
    request: &Request,
) -> Result<Option<(usize, Unit)>, InputError> {
    let heading = &table.headings()[column];
    let own = heading.any_unit().map(|symbol| table.unit_of(column, symbol, request.dimensions));
    match (own, request.unit) {
        (Some(Ok(own)), Some(given)) if own != given => Err(table.header_error(format!(
            "column `{}` has another unit than the scene's `unit`; remove one",
            heading.text
        ))),
        // The last word of a name such as `acc_N` only looks like a unit.
        (Some(Err(_)), Some(given)) if heading.unit.is_none() => Ok(Some(given)),
        (Some(own), _) => own.map(Some),
        (None, given) => {
            let titled = table.titled_unit(request.dimensions, given)?;
            // A title such as `Units: cm` must not turn a column that is named as a velocity or an acceleration into a
            // displacement.
            let is_rate = names_a_rate(&heading.name) || heading.name.starts_with("acc");
            let is_misfit = given.is_none() && request.dimensions.len() > 1 && is_rate;
            Ok(titled.filter(|&(order, _)| order > 0 || !is_misfit))
        }
    }
}

/// Whether `text`, which is in lower case, mentions a velocity or an acceleration.
fn names_a_rate(text: &str) -> bool {
    ["accel", "veloc", "speed"].iter().any(|word| text.contains(word))
}

/// Whether a heading's normalised `name` is a word for a displacement or an angle, with or without an axis.
fn names_a_position(name: &str) -> bool {
    let words =
        "d u pos position disp displacement shift lift stroke height angle theta phi rotation";
    let bare = [name.trim_end_matches(['x', 'y', 'z']), name.trim_start_matches(['x', 'y', 'z'])];
    bare.iter().any(|bare| bare.is_empty() || words.split(' ').any(|word| word == *bare))
}

/// Interpolates `rows` linearly, and integrates the result exactly `order` times, starting from rest. Before the first
/// row the function is constant. After the last, a position or a velocity keeps its last value, and an acceleration is
/// zero.
pub(crate) fn interpolate(rows: &[[f64; 2]], order: usize) -> TimeFunction {
    /// The function and its first three derivatives, at the start of the interval between two rows.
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
