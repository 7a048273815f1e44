//! What a table's titles and comments say of its units.

use super::heading::{OPENING, bare_unit};
use super::number::is_number;
use crate::parse::units::is_unit;

/// A unit that a title names.
pub(super) struct Mention {
    pub symbol: String,
    /// The offset of its line.
    pub at: usize,
    /// Whether it follows the word `units`. One that only follows `in`, stands in brackets or ends a line may be that of
    /// something else than a column.
    pub is_stated: bool,
}

/// After any other word, as in `Radius units: mm`, the units may be those of only some columns.
const BEFORE_UNITS: [&str; 7] = ["all", "in", "the", "data", "length", "time", "acceleration"];

/// Those of some lines, each with its offset.
pub(super) fn mentions<'a>(lines: impl Iterator<Item = (usize, &'a str)>) -> Vec<Mention> {
    let mut found = Vec::new();
    for (at, line) in lines {
        let words = line.split(|c: char| c.is_whitespace() || ",;:=|\"#".contains(c));
        let words: Vec<_> = words.filter(|word| !word.is_empty()).collect();
        let bare = |k: usize| words.get(k).map_or("", |word| bare_unit(word.trim_end_matches('.')));
        let is = |k: usize, word: &str| bare(k).eq_ignore_ascii_case(word);
        let is_symbol = |k: usize| bare(k).contains(char::is_alphabetic) && is_unit(bare(k));
        // `in` is a unit only where no unit follows it, and one after a number belongs to that number.
        let names_unit = |&k: &usize| {
            is_symbol(k) && !(is(k, "in") && k + 1 < words.len()) && !is_number(bare(k - 1))
        };
        let keyword =
            (0..words.len()).find(|&k| is(k, "units") || is(k, "unit") && is_symbol(k + 1));
        let mut mention =
            |k: usize, is_stated| found.push(Mention { symbol: bare(k).into(), at, is_stated });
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
        // As in `Coordinates, mm`. Capitals there are likelier to be a place, as in `Socorro, NM`.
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
