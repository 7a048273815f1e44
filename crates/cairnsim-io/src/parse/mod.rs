//! Parsers of generic text: units, formulas and delimited tables. They know nothing of bodies or scenes.

pub(crate) mod text;
pub(crate) mod units;
pub(crate) mod expression;
pub(crate) mod formula;
pub(crate) mod table;
