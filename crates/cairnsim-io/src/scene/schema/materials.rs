//! `[material.NAME]` and `[[interaction]]`.

use super::Pair;
use crate::parse::units::{Density, Force, Length, Quantity, Ratio, Stress};
use crate::scene::spellings::Sliding;
use schemars::JsonSchema;
use serde::Deserialize;

/// A table with the coefficients of a contact law. serde's `flatten` would let unknown keys through.
macro_rules! with_coefficients {
    ($name:ident $expecting:literal { $field:ident: $kind:ty }) => {
        #[derive(Clone, Debug, Deserialize, JsonSchema)]
        #[serde(deny_unknown_fields, expecting = $expecting)]
        pub(crate) struct $name {
            pub $field: $kind,
            /// A coefficient, or pairs of a slip speed and the coefficient there.
            pub friction: Option<Sliding>,
            /// A higher coefficient that holds until sliding starts.
            pub static_friction: Option<Quantity<Ratio>>,
            /// From 0 to 1.
            pub restitution: Option<Quantity<Ratio>>,
            /// The limit on rolling torque, over effective radius × normal force.
            pub rolling_friction: Option<Quantity<Ratio>>,
            /// The same for the torque about the normal.
            pub spinning_friction: Option<Quantity<Ratio>>,
            /// The force that it takes to pull one contact apart.
            pub cohesion: Option<Quantity<Force>>,
            /// The gap up to which cohesion acts.
            pub cohesion_range: Option<Quantity<Length>>,
            /// Mortar between bodies that touch at time 0.
            pub bond: Option<Bond>,
        }
    };
}

with_coefficients!(Material "a table such as [material.glass]" { density: Option<Quantity<Density>> });
with_coefficients!(Interaction "an [[interaction]] table" { between: Pair });

#[derive(Clone, Debug, Deserialize, JsonSchema)]
#[serde(
    deny_unknown_fields,
    expecting = "a table such as { tensile_strength = \"0.2 MPa\", shear_strength = \"0.3 MPa\" }"
)]
pub(crate) struct Bond {
    pub tensile_strength: Quantity<Stress>,
    pub shear_strength: Quantity<Stress>,
    /// The widest joint that it fills.
    pub gap: Option<Quantity<Length>>,
}
