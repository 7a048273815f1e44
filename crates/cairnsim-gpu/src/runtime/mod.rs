//! The layer over `wgpu`: the adapter, its buffers, and the dispatch of kernels by name.

// Counts of what was asked of the device.
pub(crate) mod usage;
// The definition of structs that are shared with WGSL.
pub(crate) mod layout;
// The shader module, and the buffers that each of its kernels uses.
pub(crate) mod program;
// The device's timestamps.
mod timer;
// The open adapter.
pub(crate) mod device;
// One user's buffers, and the queue of work on them.
pub(crate) mod session;
// The measurement of the device's memory bandwidth.
mod bandwidth;
