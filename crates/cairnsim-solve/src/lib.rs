//! The cone complementarity solvers of cairnsim.
//!
//! A [`Problem`] asks for impulses `λ`, each in its cone, such that the constraint velocities
//! `u = J Δv + bias` obey the contact law, where `Δv = M⁻¹ Jᵀ λ`. The bias holds the velocity that
//! the constraint would have with no impulses. It is formed in `f64`, so single-precision sweeps
//! only ever see the *change* of velocity, however fast the whole scene moves.
//!
//! Sweeps need no matrix. For every other method the problem writes itself out as a [`Statement`], which is
//! also how problems from files come in.
//!
//! This crate is an implementation detail of `cairnsim`, which is the supported API.

mod assembled;
mod bundle;
mod clusters;
mod colour;
mod cone;
mod constraint;
mod couple;
mod description;
mod hubs;
mod instant;
mod iterate;
mod jacobian;
mod lanes;
mod layout;
mod loan;
mod machinery;
mod matrix;
mod mechanism;
mod momentum;
mod patch;
mod problem;
mod slots;
mod statement;
mod system;
mod transpose;

pub use assembled::{Answer, Measure};
pub use clusters::Clusters;
pub use constraint::{
    Constraints, Couple, FIXED, GeneralContact, Mobility, Row, SphereContact, Units,
};
pub use instant::{Forces, Instant};
pub use iterate::{Law, Method, Options, Outcome, STILL, Sample};
pub use jacobian::tangent_response;
pub use layout::{Layout, make_room};
pub use loan::{Lane, Loan};
pub use matrix::Matrix;
pub use mechanism::{Mechanism, Twist};
pub use momentum::Persistence;
pub use problem::{Precision, Problem};
pub use statement::{Equations, Laws, Refusal, Roughness, Statement};
