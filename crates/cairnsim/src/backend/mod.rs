//! The stages of a substep, and their implementations on the CPU and on a GPU.

// Each module imports only from those before it.
pub(crate) mod accuracy;
pub(crate) mod stages;
mod policy;
mod sweep_budget;
pub(crate) mod cpu;
pub(crate) mod gpu;
