//! The contact solver of cairnsim: projected Gauss-Seidel sweeps with NNCG, and a direct solver for joints.
//!
//! A [`Problem`] is one velocity-level problem of non-smooth contact dynamics. It asks for impulses `λ`, each in its
//! friction cone or within its bounds, such that the constraint velocities `u = J Δv + bias` obey the contact law,
//! where `Δv = M⁻¹ Jᵀ λ`. So `u = W λ + bias`, with the Delassus operator `W = J M⁻¹ Jᵀ`, which the sweeps never
//! assemble.
//!
//! The bias is the velocity that a constraint would have with no impulses. The caller forms it in `f64`, and the
//! unknown is the *change* of velocity, in the [`Units`] of a typical body. So sweeps in `f32` suffice at any scale,
//! at any distance from the origin, and however fast the whole scene moves.
//!
//! The methods that need `W` itself are in `cairnsim-matrix`. Both crates are implementation details of `cairnsim`,
//! which is the supported API.

// Disjoint sets, for finding islands.
mod union_find;

// The division of the bodies into tiles and blocks, and of the contacts into patches.
mod partition;

// The connected components of bodies that lie in many blocks, and on many ranks.
mod components;

// The input: bodies' inverse masses, contacts and the rows of joints.
mod constraint;

// The choice of friction model, method and tolerance, and the outcome of a solve.
mod options;

// The kinds of pass over the constraints, and the size of a pass's update.
mod pass;

// The NNCG factor `β`, and its restarts.
mod nncg;

// SIMD types, and the gathering of bodies into lanes.
mod simd;

// The kernel that updates a bundle of contacts: Jacobians, friction cones and rolling resistance.
mod contact;

// The packing of one patch's contacts into bundles, by graph colouring and mass splitting.
mod patch;

// The strain rate of a periodic cell as an unknown.
mod cell;

// The direct solver for the joints of one articulation.
mod articulation;

// The parallel sweep over all patches and articulations, and the outer iteration.
mod sweep;

// `Problem`, the crate's interface.
mod problem;

pub use articulation::{Anchor, Articulation, Lock, Twist};
pub use cell::CellResponse;
pub use components::Components;
pub use constraint::{
    Compliance, Constraints, FIXED, GeneralContact, InverseMass, RollingResistance, Row,
    SphereContact, Units,
};
pub use contact::jacobian::tangent_delassus;
pub use nncg::{Nncg, NncgSettings};
pub use options::{FrictionModel, Method, Options, Outcome};
pub use partition::{Partition, make_room};
pub use problem::{Precision, Problem, UnpackedProblem};
pub use union_find::{Sets, UnionFind};
