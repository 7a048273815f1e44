//! The matrix-free cone complementarity solver of cairnsim.
//!
//! A [`Problem`] asks for impulses `λ`, each in its cone, such that the constraint velocities
//! `u = J Δv + bias` obey the contact law, where `Δv = M⁻¹ Jᵀ λ`. The bias holds the velocity that
//! the constraint would have with no impulses. It is formed in `f64`, so single-precision sweeps
//! only ever see the *change* of velocity, however fast the whole scene moves.
//!
//! This crate is an implementation detail of `cairnsim`, which is the supported API.

mod bundle;
mod colour;
mod cone;
mod constraint;
mod couple;
mod hubs;
mod iterate;
mod jacobian;
mod lanes;
mod layout;
mod loan;
mod machinery;
mod mechanism;
mod patch;
mod problem;
mod system;

pub use constraint::{
    Constraints, Couple, FIXED, GeneralContact, Mobility, Row, SphereContact, Units,
};
pub use iterate::{Law, Method, Options, Outcome, STILL};
pub use jacobian::tangent_response;
pub use layout::{Layout, make_room};
pub use loan::{Lane, Loan};
pub use mechanism::{Mechanism, Twist};
pub use problem::{Precision, Problem};
