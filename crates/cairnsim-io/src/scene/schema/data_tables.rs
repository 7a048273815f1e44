//! The keys of values that may come from a table in a file: time tables, size distributions, and a table's dialect.

use crate::parse::units::{Length, Quantity, Ratio};
use schemars::{JsonSchema, Schema};
use serde::Deserialize;
use serde_json::Value;
use std::path::PathBuf;

/// The character that separates the cells of a table.
#[derive(Clone, Copy, Debug, Deserialize, JsonSchema)]
pub(crate) enum Separator {
    #[serde(rename = ",")]
    Comma,
    #[serde(rename = ";")]
    Semicolon,
    #[serde(rename = "|")]
    Bar,
    #[serde(rename = "tab", alias = "\t")]
    Tab,
    #[serde(rename = "space", alias = " ")]
    Space,
}

impl From<Separator> for u8 {
    fn from(separator: Separator) -> Self {
        match separator {
            Separator::Comma => b',',
            Separator::Semicolon => b';',
            Separator::Bar => b'|',
            Separator::Tab => b'\t',
            Separator::Space => b' ',
        }
    }
}

/// The decimal mark of a table's numbers.
#[derive(Clone, Copy, Debug, Deserialize, JsonSchema)]
pub(crate) enum Decimal {
    #[serde(rename = ".")]
    Point,
    #[serde(rename = ",")]
    Comma,
}

impl From<Decimal> for char {
    fn from(mark: Decimal) -> Self {
        match mark {
            Decimal::Point => '.',
            Decimal::Comma => ',',
        }
    }
}

/// A column of a time table.
#[derive(Clone, Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub(crate) struct Record {
    pub file: PathBuf,
    /// The heading of the column, if the table has several columns of values.
    pub column: Option<String>,
    /// The unit of the column, if its heading has none.
    pub unit: Option<String>,
    pub separator: Option<Separator>,
    pub decimal: Option<Decimal>,
    /// A factor on the column's values.
    pub scale: Option<Quantity<Ratio>>,
}

#[derive(Clone, Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub(crate) struct Distribution {
    pub r#type: DistributionType,
    pub min: Option<Quantity<Length>>,
    pub max: Option<Quantity<Length>>,
    pub mean: Option<Quantity<Length>>,
    pub deviation: Option<Quantity<Length>>,
    pub median: Option<Quantity<Length>>,
    /// The standard deviation of the natural logarithm of the radius.
    pub sigma: Option<Quantity<Ratio>>,
    /// The openings of the sieves, which are diameters and not radii.
    pub sizes: Option<Vec<Quantity<Length>>>,
    /// The fraction of the mass that passes each sieve.
    pub passing: Option<Vec<Quantity<Ratio>>>,
    /// A table with the columns `size` and `passing`.
    pub file: Option<PathBuf>,
    pub unit: Option<String>,
    pub separator: Option<Separator>,
    pub decimal: Option<Decimal>,
}

#[derive(Clone, Copy, Debug, Deserialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
#[schemars(transform = allow_log_normal)]
pub(crate) enum DistributionType {
    Uniform,
    Normal,
    #[serde(alias = "log-normal", alias = "log_normal")]
    Lognormal,
    Sieve,
}

/// Adds the other spellings of `lognormal`, because schemars leaves out serde's aliases.
fn allow_log_normal(schema: &mut Schema) {
    if let Some(Value::Array(words)) = schema.get_mut("enum") {
        words.extend(["log-normal", "log_normal"].map(Value::from));
    }
}
