//! Gauss-Seidel sweeps by colour, over contacts whose arrays are already on the device.
//!
//! The stopping test runs on the device, and sweeps that are queued beyond it do nothing. So the host can queue many
//! sweeps at once without indirect dispatch, and its guess of how many are needed never changes a bit of the result.

// The structs that the sweep's kernels share with the host.
pub(crate) mod data;
// The size and the colours of a problem, and the dispatches of one pass over it.
mod plan;
// One solve, from its warm start to its stopping test.
mod run;

pub(crate) use plan::SweepPlan;
pub(crate) use run::{Sweeps, VelocityChange};

/// The buffers with an item for each solver body.
pub(crate) const BODY_ARRAYS: [&str; 2] = ["solver_bodies", "previous_solver_bodies"];
/// The buffers with an item for each contact.
pub(crate) const CONTACT_ARRAYS: [&str; 5] =
    ["contact_bodies", "normals", "biases", "impulses", "increments"];
/// The further buffers with an item for each contact, if there is resistance to rolling or spinning.
pub(crate) const ROLLING_ARRAYS: [&str; 3] =
    ["rolling_biases", "rolling_impulses", "rolling_increments"];
