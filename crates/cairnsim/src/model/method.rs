//! The choices of friction law and of solution method, with their names in scene files.

use crate::base::error::{Error, Result, invalid};
use cairnsim_solve as solve;
use std::fmt;
use std::str::FromStr;

/// Defines a public enum that is parsed from and displayed as a word, and that maps to the solver's enum with the same
/// variants. `key` names the setting in errors.
macro_rules! named_enum {
    ($(#[$doc:meta])* $name:ident, $key:literal, $solver_enum:ident { $($(#[$about:meta])* $variant:ident = $word:literal,)+ }) => {
        $(#[$doc])*
        #[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
        #[non_exhaustive]
        pub enum $name { $($(#[$about])* $variant,)+ }

        impl $name {
            /// The words that it is parsed from and displayed as.
            pub const WORDS: &[&str] = &[$($word),+];
            const ALL: &[Self] = &[$(Self::$variant),+];

            pub(crate) fn into_solve(self) -> solve::$solver_enum {
                match self { $(Self::$variant => solve::$solver_enum::$variant),+ }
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

named_enum! {
    /// The law of friction.
    Friction, "friction", FrictionModel {
        /// Exact Coulomb friction.
        #[default]
        Coulomb = "coulomb",
        /// The convex relaxation of Tasora and Anitescu, a cone complementarity problem. It lifts a sliding body off
        /// its support by step × friction × slip speed.
        #[doc(alias = "CCP")]
        Relaxed = "relaxed",
        /// Exact non-penetration, with the circle of friction replaced by a polygon, after Stewart and Trinkle.
        Polyhedral = "polyhedral",
    }
}

named_enum! {
    /// The method that solves for the impulses. `Nncg`, `Psor`, `Ssor` and `Jacobi` sweep over the contacts. The others
    /// first assemble the problem as a matrix.
    Method, "method", Method {
        /// Let the engine choose.
        #[default]
        Auto = "auto",
        /// Gauss-Seidel sweeps accelerated by a nonsmooth nonlinear conjugate gradient.
        Nncg = "nncg",
        /// Projected successive over-relaxation, which at an `omega` of 1 is nonlinear Gauss-Seidel.
        #[doc(alias = "NLGS", alias = "PGS", alias = "Gauss-Seidel")]
        Psor = "psor",
        /// Symmetric projected SOR: every other sweep runs backward.
        Ssor = "ssor",
        /// Projected Jacobi.
        Jacobi = "jacobi",
        /// Accelerated projected gradient descent on the convex relaxation. For other laws of friction it runs within a
        /// fixed-point iteration.
        Apgd = "apgd",
        /// A proximal Newton method on a smoothed form of the contact laws, with a sparse factorisation.
        Newton = "newton",
        /// Lemke's complementary pivoting, for [`Friction::Polyhedral`].
        Lemke = "lemke",
        /// Baraff's form of Dantzig's pivoting.
        Dantzig = "dantzig",
        /// Algorithm 1 of Anitescu and Hart: a fixed-point iteration over their convex subproblem P1.
        FixedPoint1 = "fixed-point-1",
        /// Algorithm 2 of Anitescu and Hart: a fixed-point iteration over their convex subproblems P1 and P2.
        FixedPoint2 = "fixed-point-2",
        /// Algorithm 3 of Anitescu and Hart: a single round of their fixed-point iteration. It is exact only where
        /// nothing slides.
        FixedPoint3 = "fixed-point-3",
    }
}

impl Method {
    pub(crate) fn from_solve(method: solve::Method) -> Self {
        Self::ALL.iter().copied().find(|own| own.into_solve() == method).unwrap_or_default()
    }

    /// Whether the method sweeps over the contacts, and so needs no matrix.
    pub(crate) fn is_sweeping(self) -> bool {
        matches!(self, Self::Nncg | Self::Psor | Self::Ssor | Self::Jacobi)
    }
}
