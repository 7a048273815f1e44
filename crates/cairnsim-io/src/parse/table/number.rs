//! Numbers in the cells of a table: decimal points or commas, and separators of thousands.

use crate::parse::units::Unit;
use std::borrow::Cow;

/// The characters that may separate groups of three digits, unless one is the table's decimal mark.
const GROUPING: [char; 7] = ['.', ',', '\'', '’', ' ', '\u{a0}', '\u{202f}'];

/// Rewrites a number that has this decimal `mark` into the form that [`Unit::read`] takes. Digits before the mark may
/// be grouped, but only in threes; otherwise it returns `None`.
pub(super) fn normalised(cell: &str, mark: char) -> Option<Cow<'_, str>> {
    if mark == '.'
        && cell.bytes().all(|byte| byte.is_ascii_alphanumeric() || b"+-.".contains(&byte))
    {
        return Some(cell.into());
    }
    let cell = cell.replace('−', "-");
    let digits = cell.trim_start_matches(['+', '-']);
    let end = digits.find([mark, 'e', 'E', 'd', 'D']).unwrap_or(digits.len());
    let (sign, (whole, rest)) = (&cell[..cell.len() - digits.len()], digits.split_at(end));
    let mut groups = whole.split(GROUPING);
    let first = groups.next()?;
    let is_grouped_well = || {
        (1..=3).contains(&first.len())
            && !first.starts_with('0')
            && groups.all(|group| group.len() == 3)
    };
    let is_valid = !rest.contains(|c| c != mark && GROUPING.contains(&c))
        && (first == whole || { is_grouped_well }());
    is_valid
        .then(|| format!("{sign}{}{}", whole.replace(GROUPING, ""), rest.replace(mark, ".")).into())
}

/// Whether a cell is a number with a decimal point, and whether it is one with a decimal comma.
pub(super) fn readings(cell: &str) -> [bool; 2] {
    let cell = cell.trim_end_matches('%').trim_end();
    ['.', ',']
        .map(|mark| normalised(cell, mark).is_some_and(|number| Unit::SI.read(&number).is_some()))
}

pub(super) fn is_number(cell: &str) -> bool {
    readings(cell) != [false; 2]
}

/// The decimal mark of a cell that is a number with only one of the two marks.
pub(super) fn mark_of(cell: &str) -> Option<char> {
    match readings(cell) {
        [true, false] => Some('.'),
        [false, true] => Some(','),
        _ => None,
    }
}

/// The single point or comma of a cell such as `1,500`, where it may be a decimal mark or may separate thousands.
pub(super) fn ambiguous_mark(cell: &str) -> Option<char> {
    let (whole, rest) = cell.split_once(['.', ','])?;
    (rest.len() == 3 && readings(cell) == [true; 2]).then(|| cell[whole.len()..].chars().next())?
}

/// Rewrites a number by the rules of edition 0: its last point or comma is the decimal mark, and every other separator
/// is dropped.
pub(super) fn ungrouped(cell: &str) -> String {
    let (whole, fraction) = cell.split_at(cell.rfind(['.', ',']).unwrap_or(cell.len()));
    (whole.replace(GROUPING, "") + &fraction.replace(',', ".").replace(&GROUPING[2..], ""))
        .replace('−', "-")
}
