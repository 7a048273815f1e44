//! The `[cell]` table: a periodic cell that deforms.

use super::spellings::Signal;
use crate::parse::units::{Quantity, StrainRate, Stress, Time};
use schemars::JsonSchema;
use serde::Deserialize;

#[derive(Clone, Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields, expecting = "a [cell] table")]
pub(crate) struct Cell {
    /// The strain rates that are set. Extension is positive, and `xy` is a flow along x that grows with y.
    #[serde(default)]
    pub rate: Rates,
    /// The stresses that are held. Compression is positive.
    #[serde(default)]
    pub stress: Stresses,
    /// The greatest strain rate at which a held stress may drive the cell.
    pub max_rate: Option<Quantity<StrainRate>>,
    /// Later stages, each of which replaces some of the rates and stresses.
    #[serde(default)]
    pub stage: Vec<Stage>,
}

#[derive(Clone, Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields, expecting = "a [[cell.stage]] table")]
pub(crate) struct Stage {
    /// The time at which the stage begins.
    pub start: Quantity<Time>,
    /// The strain rates that are set from then on.
    #[serde(default)]
    pub rate: Rates,
    /// The stresses that are held from then on.
    #[serde(default)]
    pub stress: Stresses,
}

/// Defines a table that may give each component as a function of time.
macro_rules! components {
    ($($table:ident: $kind:ty, $expecting:literal;)+) => {$(
        #[derive(Clone, Debug, Default, Deserialize, JsonSchema)]
        #[serde(deny_unknown_fields, expecting = $expecting)]
        pub(crate) struct $table {
            xx: Option<Signal<$kind>>,
            yy: Option<Signal<$kind>>,
            zz: Option<Signal<$kind>>,
            xy: Option<Signal<$kind>>,
            yz: Option<Signal<$kind>>,
            xz: Option<Signal<$kind>>,
        }

        impl $table {
            /// In the order of [`cairnsim::Component::ALL`].
            pub fn all(&self) -> [Option<&Signal<$kind>>; 6] {
                [&self.xx, &self.yy, &self.zz, &self.xy, &self.yz, &self.xz].map(Option::as_ref)
            }
        }
    )+};
}

components! {
    Rates: StrainRate, "a table such as { zz = -0.5 }";
    Stresses: Stress, "a table such as { xx = \"100 kPa\", yy = \"100 kPa\" }";
}
