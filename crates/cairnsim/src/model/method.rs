//! The laws of friction and the methods, with the words for them.

use crate::base::error::{Error, Result, invalid};
use cairnsim_solve as solve;
use std::fmt;
use std::str::FromStr;

/// Defines an enum that has a twin in the solver, with each variant's word. The first is the default.
macro_rules! spelt {
    ($(#[$doc:meta])* $name:ident, $key:literal, $twin:ident { $($(#[$about:meta])* $variant:ident = $word:literal,)+ }) => {
        $(#[$doc])*
        #[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
        #[non_exhaustive]
        pub enum $name { $($(#[$about])* $variant,)+ }

        impl $name {
            /// The words that it is parsed from and displayed as.
            pub const WORDS: &[&str] = &[$($word),+];
            const ALL: &[Self] = &[$(Self::$variant),+];

            pub(crate) fn into_solve(self) -> solve::$twin {
                match self { $(Self::$variant => solve::$twin::$variant),+ }
            }
        }

        impl fmt::Display for $name {
            fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                f.pad(Self::WORDS[*self as usize])
            }
        }

        impl FromStr for $name {
            type Err = Error;
            fn from_str(word: &str) -> Result<Self> {
                match Self::WORDS.iter().position(|known| known.eq_ignore_ascii_case(word)) {
                    Some(index) => Ok(Self::ALL[index]),
                    None => invalid($key, format!("is `{word}`; use one of `{}`", Self::WORDS.join("`, `"))),
                }
            }
        }
    };
}

spelt! {
    /// The law of friction.
    Friction, "friction", FrictionModel {
        /// Exact Coulomb friction.
        #[default]
        Coulomb = "coulomb",
        /// The convex cone of Tasora and Anitescu. It lifts a sliding body by step × friction × speed.
        Relaxed = "relaxed",
        /// Exact contact, with a polygon in the place of the circle of friction, after Stewart and Trinkle.
        Polyhedral = "polyhedral",
    }
}

spelt! {
    /// How the impulses are found. Those after `Jacobi` write the problem out as a matrix.
    Method, "method", Method {
        /// Let the engine choose.
        #[default]
        Auto = "auto",
        /// Gauss-Seidel sweeps accelerated by a nonsmooth nonlinear conjugate gradient.
        Nncg = "nncg",
        /// Projected successive over-relaxation.
        Psor = "psor",
        /// Symmetric projected SOR: every other sweep runs backward.
        Ssor = "ssor",
        /// Projected Jacobi.
        Jacobi = "jacobi",
        /// Accelerated projected gradient descent on the convex problem, within a fixed point for other laws.
        Apgd = "apgd",
        /// A smoothing, proximal Newton method on a sparse factor.
        Newton = "newton",
        /// Lemke's complementary pivoting, on polygons of friction.
        Lemke = "lemke",
        /// Baraff's form of Dantzig's pivoting.
        Dantzig = "dantzig",
        /// Algorithm 1 of Anitescu and Hart: a fixed point over their convex problem P1.
        FixedPoint1 = "fixed-point-1",
        /// Their Algorithm 2, over P1 and P2.
        FixedPoint2 = "fixed-point-2",
        /// Their Algorithm 3: one round of that. It is exact only where nothing slides.
        FixedPoint3 = "fixed-point-3",
    }
}

impl Method {
    pub(crate) fn from_solve(method: solve::Method) -> Self {
        Self::ALL.iter().copied().find(|own| own.into_solve() == method).unwrap_or_default()
    }

    pub(crate) fn is_sweeping(self) -> bool {
        matches!(self, Self::Nncg | Self::Psor | Self::Ssor | Self::Jacobi)
    }
}
