//! The methods of cairnsim that work on the assembled Delassus operator `W`, in `f64` and on one thread.
//!
//! An [`AssembledProblem`] is a frictional-contact problem in one of FCLIB's two forms: find impulses `r` and
//! velocities `u = W r + q` that obey each contact's law. It comes from a file, or from a step's problem by
//! [`assemble`]. The methods are a smoothing Newton method, Lemke's and Dantzig's pivoting, accelerated projected
//! gradient descent, Anitescu and Hart's fixed points, and Gauss-Seidel and Jacobi sweeps. [`direct`] works on
//! the bodies' velocities instead, and finishes what a step's sweeps have left.
//!
//! This crate is an implementation detail of `cairnsim`, which is the supported API.

// Why a problem could not be solved.
mod error;

// Sparse matrices.
mod sparse;

// The sparsity pattern of a block factor.
mod pattern;

// The assembled problem, in FCLIB's local and global forms.
mod problem;

// What all methods share: the scaled problem, its projections, and the record of the best iterate.
mod scaled;

// The numerical methods, and the automatic choice among them.
mod methods;

// The solve of an assembled problem: scaling, the measure of error, and the call of a method.
mod solve;

// Contact forces at one instant, from the acceleration-level problem.
mod accelerations;

// The contacts of a step's problem, row by row.
mod contacts;

// The direct solve of the islands of a step's problem.
pub mod direct;

// The assembly of a step's problem, and the return of the solution to it.
mod step;

pub use accelerations::{AccelerationProblem, AccelerationSolution};
pub use error::SolveError;
pub use problem::{AssembledProblem, ConstraintLaws, ContactFriction, Equations};
pub use scaled::progress::Sample;
pub use solve::{ErrorMeasure, Solution};
pub use sparse::Matrix;
pub use step::{assemble, contact_axes, solve};
