//! Reads the table of a sieve analysis: the cumulative share of the mass that passes each opening.

use crate::base::error::InputError;
use crate::parse::table::{Heading, Table, TableText, has_column};
use crate::parse::units::{Kind, Length, Ratio, Unit};

/// The possible names of the column of sieve openings, in two sets by priority. `sieve` comes last, because in a table
/// that also has one of the other names it holds the sieves' numbers.
const OPENING: [&[&str]; 2] = [
    &[
        "size",
        "sievesize",
        "opening",
        "sieveopening",
        "aperture",
        "diameter",
        "d",
        "grainsize",
        "particlesize",
    ],
    &["sieve"],
];

/// Reads rows of `[opening in metres, amount that passes]`, without the row of the pan. `unit` is the unit of length
/// that the scene gives.
pub(crate) fn read(input: &TableText, unit: Option<Unit>) -> Result<Vec<[f64; 2]>, InputError> {
    let passes =
        |heading: &Heading| heading.name.contains("pass") || heading.name.contains("finer");
    let has = |all: &[Heading], names| has_column(all, names, Length::DIMENSION);
    let fits = |all: &[Heading]| all.iter().any(passes) && OPENING.iter().any(|n| has(all, n));
    let missing = || {
        input.no_header(
            "with the columns `size` and `passing`; add one, such as `size (mm),passing (%)`",
        )
    };
    let table = Table::find(input, fits).ok_or_else(missing)?.with_labels();
    let names = OPENING[usize::from(!has(table.headings(), OPENING[0]))];
    let opening = table.column(names, Length::DIMENSION, unit)?.ok_or_else(missing)?;
    let (column, mut rows) = (table.headings().iter().position(passes).unwrap_or(0), Vec::new());
    let percent = Ratio::DIMENSION.unit("%").unwrap_or(Unit::SI);
    table.rows(|row| {
        let is_pan =
            |cell: &&str| ["pan", "receiver"].iter().any(|pan| cell.eq_ignore_ascii_case(pan));
        // The row of the pan may also be labelled with the sizes that it holds, as in `<0.075`.
        if row.cells().iter().any(is_pan)
            || row.is_summary()
            || row.text(opening.index).starts_with(['<', '#'])
        {
            return Ok(());
        }
        let share = match row.text(column).strip_suffix('%') {
            Some(number) => row.number(column, number.trim_end(), percent),
            None => row.number(column, row.text(column), Unit::SI),
        };
        let opening = row.required(opening)?;
        if opening != 0.0 {
            rows.push([opening, share?]);
        }
        Ok(())
    })?;
    Ok(rows)
}
