//! Finds the units that a table's titles and comments name, as in `Units: mm`.

use super::heading::{OPENING, bare_unit};
use super::number::is_number;
use crate::parse::units::is_unit;

/// A unit that a title names.
pub(super) struct UnitMention {
    pub symbol: String,
    /// The offset of the title's line in the text.
    pub at: usize,
    /// Whether the unit follows the word `units`, and so applies to the columns. A unit that only follows `in`, stands
    /// in brackets or ends a line may belong to something other than a column.
    pub is_stated: bool,
}

/// The words that may precede `units` in a statement about all columns. After any other word, as in `Radius units: mm`,
/// the statement may concern only some columns.
const BEFORE_UNITS: [&str; 7] = ["all", "in", "the", "data", "length", "time", "acceleration"];

/// Finds the units that `lines` name. Each line comes with its offset in the text.
pub(super) fn mentions<'a>(lines: impl Iterator<Item = (usize, &'a str)>) -> Vec<UnitMention> {
    let mut found = Vec::new();
    for (at, line) in lines {
        let words = line.split(|c: char| c.is_whitespace() || ",;:=|\"#".contains(c));
        let words: Vec<_> = words.filter(|word| !word.is_empty()).collect();
        let bare = |k: usize| words.get(k).map_or("", |word| bare_unit(word.trim_end_matches('.')));
        let is = |k: usize, word: &str| bare(k).eq_ignore_ascii_case(word);
        let is_symbol = |k: usize| bare(k).contains(char::is_alphabetic) && is_unit(bare(k));
        // `in` means inches only as the last word of a line, and a unit that follows a number belongs to that number.
        let names_unit = |&k: &usize| {
            is_symbol(k) && !(is(k, "in") && k + 1 < words.len()) && !is_number(bare(k - 1))
        };
        let keyword =
            (0..words.len()).find(|&k| is(k, "units") || is(k, "unit") && is_symbol(k + 1));
        let mut mention =
            |k: usize, is_stated| found.push(UnitMention { symbol: bare(k).into(), at, is_stated });
        match keyword.map(|k| k + 1..words.len()) {
            Some(after) if after.clone().any(|k| names_unit(&k)) => {
                let is_general =
                    after.start == 1 || BEFORE_UNITS.iter().any(|word| is(after.start - 2, word));
                after.filter(names_unit).for_each(|k| mention(k, is_general));
            }
            Some(after) if !after.is_empty() && !after.clone().any(|k| is(k, "si")) => {
                mention(after.start, true);
            }
            _ => {}
        }
        // A unit may also end a line, as in `Coordinates, mm`. It must then be in lower case, because capitals are more
        // likely a place, as in `Socorro, NM`.
        let last = line
            .trim_end_matches(|c: char| c.is_whitespace() || ",;\"".contains(c))
            .rsplit_once([',', ':', '=']);
        let ends_line = |k: usize| {
            k + 1 == words.len()
                && last.is_some_and(|(_, last)| last.trim() == words[k].to_lowercase())
        };
        let hinted = (1..keyword.unwrap_or(words.len()))
            .filter(|&k| is(k - 1, "in") || words[k].starts_with(OPENING) || ends_line(k));
        hinted.filter(names_unit).for_each(|k| mention(k, false));
    }
    found
}
