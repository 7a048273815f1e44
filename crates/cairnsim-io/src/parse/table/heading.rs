//! The heading of a column.

use crate::parse::units::{Dimension, is_unit};

/// What a unit may be put in, as in `x [mm]`.
pub(super) const OPENING: [char; 5] = ['[', '(', '<', '{', '（'];
const CLOSING: [char; 5] = [']', ')', '>', '}', '）'];

const REMARKS: [&str; 8] =
    ["remark", "remarks", "comment", "comments", "note", "notes", "description", "event"];

/// A column's heading, such as `Pos X [mm]`, taken apart.
#[derive(Clone)]
pub(crate) struct Heading {
    pub text: String,
    /// In lower case, with nothing but letters and digits.
    pub name: String,
    /// What stands in brackets, after a slash, or in a row of units. It must be a unit.
    pub unit: Option<String>,
    /// The name and the unit of a heading such as `x_mm`, `x-mm` or `x in mm`. The last word of a name can pass
    /// for a unit, as in `radius_min`, so this counts only where the unit fits.
    suffixed: Option<(String, String)>,
}

fn plain_name(text: &str) -> String {
    text.chars().filter(|c| c.is_alphanumeric()).flat_map(char::to_lowercase).collect()
}

pub(super) fn bare_unit(text: &str) -> &str {
    text.trim_matches(|c| OPENING.contains(&c) || CLOSING.contains(&c) || c == ' ')
}

impl Heading {
    pub fn new(text: &str) -> Self {
        let (name, unit) =
            text.split_once(|c| OPENING.contains(&c) || c == '/').unwrap_or((text, ""));
        let unit = Some(bare_unit(unit).to_owned()).filter(|unit| !unit.is_empty());
        // No unit has more than three words.
        let breaks = text.rmatch_indices(['_', ' ', '-', ':', ',', '.']).take(4);
        let splits = breaks.map(|(at, _)| (&text[..at], text[at + 1..].trim()));
        let suffixed = splits.filter(|(_, unit)| !unit.is_empty() && is_unit(unit)).last();
        let suffixed = suffixed.map(|(name, unit)| {
            let name = name.to_lowercase();
            let bare = [" in", "_in"].iter().find_map(|word| name.strip_suffix(word));
            (plain_name(bare.unwrap_or(&name)), unit.into())
        });
        Self { text: text.into(), name: plain_name(name), unit, suffixed }
    }

    /// Whether it is one of `names`, and its unit if so.
    pub fn unit_if(&self, names: &[&str], dimension: &Dimension) -> Option<Option<&str>> {
        if names.contains(&self.name.as_str()) {
            return Some(self.unit.as_deref());
        }
        let (name, unit) = self.suffixed.as_ref()?;
        (names.contains(&name.as_str()) && dimension.unit(unit).is_ok()).then_some(Some(unit))
    }

    /// For a column of any name: its unit, however that is written.
    pub fn any_unit(&self) -> Option<&str> {
        self.suffixed.as_ref().map(|(_, unit)| unit).or(self.unit.as_ref()).map(String::as_str)
    }

    /// Its name without that unit.
    pub fn bare_name(&self) -> &str {
        self.suffixed.as_ref().map_or(&self.name, |(name, _)| name)
    }

    /// Whether the column holds free text, which may be missing or have several words.
    pub fn is_remarks(&self) -> bool {
        REMARKS.contains(&self.name.as_str())
    }
}
