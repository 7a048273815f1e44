//! Splits the heading of a column into a name and a unit.

use crate::parse::units::{Dimension, is_unit};

/// The brackets that may open a unit, as in `x [mm]`.
pub(super) const OPENING: [char; 5] = ['[', '(', '<', '{', '（'];
const CLOSING: [char; 5] = [']', ')', '>', '}', '）'];

/// The names of a column of free text.
const REMARKS: [&str; 8] =
    ["remark", "remarks", "comment", "comments", "note", "notes", "description", "event"];

/// A column's heading, such as `Pos X [mm]`, split into its name and its unit.
#[derive(Clone)]
pub(crate) struct Heading {
    /// The heading as the file has it.
    pub text: String,
    /// The part before any unit in brackets, reduced to lower-case letters and digits.
    pub name: String,
    /// The unit that is given in brackets, after a slash, or in a row of units. It has not been checked to be a unit.
    pub unit: Option<String>,
    /// The name and the unit of a heading such as `x_mm`, `x-mm` or `x in mm`. The last word of a name can look like a
    /// unit, as in `radius_min`, so this reading counts only where the unit has the column's dimension.
    suffixed: Option<(String, String)>,
}

fn normalised_name(text: &str) -> String {
    text.chars().filter(|c| c.is_alphanumeric()).flat_map(char::to_lowercase).collect()
}

/// Strips brackets and spaces from both ends of a unit.
pub(super) fn bare_unit(text: &str) -> &str {
    text.trim_matches(|c| OPENING.contains(&c) || CLOSING.contains(&c) || c == ' ')
}

/// Whether any of `headings` has one of `names`, perhaps with a unit of `dimension` as a suffix.
pub(crate) fn has_column(headings: &[Heading], names: &[&str], dimension: &Dimension) -> bool {
    headings.iter().any(|heading| heading.unit_if(names, dimension).is_some())
}

impl Heading {
    pub fn new(text: &str) -> Self {
        let (name, unit) =
            text.split_once(|c| OPENING.contains(&c) || c == '/').unwrap_or((text, ""));
        let unit = Some(bare_unit(unit).to_owned()).filter(|unit| !unit.is_empty());
        // A unit as a suffix has at most three words, so only the last few separators can begin one.
        let breaks = text.rmatch_indices(['_', ' ', '-', ':', ',', '.']).take(4);
        let splits = breaks.map(|(at, _)| (&text[..at], text[at + 1..].trim()));
        let suffixed = splits.filter(|(_, unit)| !unit.is_empty() && is_unit(unit)).last();
        let suffixed = suffixed.map(|(name, unit)| {
            let name = name.to_lowercase();
            let bare = [" in", "_in"].iter().find_map(|word| name.strip_suffix(word));
            (normalised_name(bare.unwrap_or(&name)), unit.into())
        });
        Self { text: text.into(), name: normalised_name(name), unit, suffixed }
    }

    /// Returns `None` unless this heading has one of `names`, and otherwise the symbol of its unit, if it has one.
    pub fn unit_if(&self, names: &[&str], dimension: &Dimension) -> Option<Option<&str>> {
        if names.contains(&self.name.as_str()) {
            return Some(self.unit.as_deref());
        }
        let (name, unit) = self.suffixed.as_ref()?;
        (names.contains(&name.as_str()) && dimension.unit(unit).is_ok()).then_some(Some(unit))
    }

    /// The symbol of the heading's unit, whether it is in brackets or a suffix, whatever the column's name.
    pub fn any_unit(&self) -> Option<&str> {
        self.suffixed.as_ref().map(|(_, unit)| unit).or(self.unit.as_ref()).map(String::as_str)
    }

    /// The heading's name without a suffix that is a unit.
    pub fn bare_name(&self) -> &str {
        self.suffixed.as_ref().map_or(&self.name, |(name, _)| name)
    }

    /// Whether the column holds free text, which may be missing or have several words.
    pub fn is_remarks(&self) -> bool {
        REMARKS.contains(&self.name.as_str())
    }
}
