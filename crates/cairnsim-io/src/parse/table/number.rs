//! The spellings of a number in a cell.

use crate::parse::units::Unit;
use std::borrow::Cow;

/// What may stand between groups of three digits, unless it is the decimal mark.
const GROUPING: [char; 7] = ['.', ',', '\'', '’', ' ', '\u{a0}', '\u{202f}'];

/// A number that is written with this decimal `mark`, as [`Unit::read`] takes it. Digits before the mark may be
/// grouped, but only in threes.
pub(super) fn plain(cell: &str, mark: char) -> Option<Cow<'_, str>> {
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
    let is_sound = !rest.contains(|c| c != mark && GROUPING.contains(&c))
        && (first == whole || { is_grouped_well }());
    is_sound
        .then(|| format!("{sign}{}{}", whole.replace(GROUPING, ""), rest.replace(mark, ".")).into())
}

/// Whether a cell is a number with a decimal point, and whether it is one with a decimal comma.
pub(super) fn readings(cell: &str) -> [bool; 2] {
    let cell = cell.trim_end_matches('%').trim_end();
    ['.', ','].map(|mark| plain(cell, mark).is_some_and(|number| Unit::SI.read(&number).is_some()))
}

pub(super) fn is_number(cell: &str) -> bool {
    readings(cell) != [false; 2]
}

/// The decimal mark that a cell shows its table to have, if it can be read in only one way.
pub(super) fn mark_of(cell: &str) -> Option<char> {
    match readings(cell) {
        [true, false] => Some('.'),
        [false, true] => Some(','),
        _ => None,
    }
}

/// The one point or comma of a cell such as `1,500`, which may be a decimal mark or may group thousands.
pub(super) fn doubtful_mark(cell: &str) -> Option<char> {
    let (whole, rest) = cell.split_once(['.', ','])?;
    (rest.len() == 3 && readings(cell) == [true; 2]).then(|| cell[whole.len()..].chars().next())?
}

/// A number with its last point or comma as the decimal mark, and without any other separator.
pub(super) fn ungrouped(cell: &str) -> String {
    let (whole, fraction) = cell.split_at(cell.rfind(['.', ',']).unwrap_or(cell.len()));
    (whole.replace(GROUPING, "") + &fraction.replace(',', ".").replace(&GROUPING[2..], ""))
        .replace('−', "-")
}
