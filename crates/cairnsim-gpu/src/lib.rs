//! The stages of cairnsim's step as WGSL kernels, and the buffers that they work on.
//!
//! [`ResidentBodies`] keeps the free bodies on the device through every stage of the step. Walls, and the few bodies of
//! machines, stay with the caller.
//!
//! A device always gives the same bits. Floats are summed in fixed trees. Where many threads add to one sum, they add
//! 64-bit integers. Where atomics hand out places in a list, either the list is sorted afterwards or
//! nothing depends on its order.
//!
//! The crate takes plain data, and knows nothing of the world. It is an implementation detail of `cairnsim`, which is
//! the supported API.

// Why the device could not do its part.
mod error;
// The constants that Rust and WGSL share, and the WGSL header that is generated from them.
mod constants;
// The adapter, its buffers, and the dispatch of kernels by name.
mod runtime;
// Every stage of the step, for the bodies that stay on the device. Its kernels are in the folder `kernels`.
mod resident;
// The list of all WGSL files, and the opening of a device with them.
mod shader;

pub use error::DeviceError;
pub use resident::interface::*;
pub use resident::{Offers, ResidentBodies, SavedState};
pub use runtime::device::Gpu;
pub use runtime::usage::{Stage, Usage};
