//! The stages of cairnsim's step as WGSL kernels, and the buffers that they work on.
//!
//! There are two ways to use the device:
//!
//! - [`ResidentSpheres`] keeps spheres among walls on the device through every stage of the step.
//! - A [`Sweeper`] makes only the Gauss-Seidel sweeps of a problem that the CPU has built, for any other scene.
//!
//! A device always gives the same bits. Floats are summed in fixed trees. Where many threads add to one sum, they add
//! 64-bit integers. Where atomics hand out places in a list, the list is sorted afterwards.
//!
//! The crate takes plain data, and knows nothing of the world. It is an implementation detail of `cairnsim`, which is
//! the supported API.

// Why the device could not do its part.
mod error;
// The constants that Rust and WGSL share, and the WGSL header that is generated from them.
mod constants;
// The adapter, its buffers, and the dispatch of kernels by name.
mod runtime;
// Gauss-Seidel sweeps by colour, for resident and offloaded problems alike.
mod sweep;
// The sweeps of a problem that the CPU has built.
mod offload;
// Every stage of the step, for spheres that stay on the device.
mod resident;
// The list of all WGSL files, and the opening of a device with them.
mod shader;

pub use error::DeviceError;
pub use offload::Sweeper;
pub use resident::{
    ContactForce, ContactLaw, History, KickSums, Load, Outlet, OverlapReport, RemovedSphere,
    ResidentSpheres, SavedState, Space, Sphere, SphereExtras, SphereState, StepSummary,
    SubstepSettings, Wall,
};
pub use runtime::device::Gpu;
pub use runtime::usage::{Stage, Usage};
