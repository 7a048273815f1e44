//! Spheres that stay on the device through every stage of the step, among static and kinematic walls.
//!
//! No dispatch is indirect. The host reads back the numbers of contacts and of colours in any case, to grow the
//! buffers, and so knows what to queue. The modules after `system` each add stages to [`ResidentSpheres`].

// The plain data that goes in and out, in SI units.
mod interface;
// The structs that the kernels share with the host.
pub(crate) mod data;
// Conversions between the two.
mod units;
// The dimensions of the broad phase's grid.
mod grid;
// Bounding volume hierarchies for the walls.
mod bvh;
// `ResidentSpheres` itself, and what all its stages use.
mod system;
// The upload and the download of the spheres and their columns.
mod transfer;
// The upload of the walls.
mod walls;
// The search for contacts, and their colouring.
mod contacts;
// The contact laws, the velocity solve and restitution.
mod solve;
// The new velocities, and the forces that users ask for.
mod loads;
// The measurement and the removal of overlap.
mod overlap;
// The start and the undoing of a substep, integration, outlets and the end of a step.
mod substep;
// The exact state, for checkpoints and copies.
mod saving;
#[cfg(test)]
mod tests;

pub use interface::{
    ContactForce, ContactLaw, History, KickSums, Load, Outlet, OverlapReport, RemovedSphere, Space,
    Sphere, SphereExtras, SphereState, StepSummary, SubstepSettings, Wall,
};
pub use saving::SavedState;
pub use system::ResidentSpheres;
