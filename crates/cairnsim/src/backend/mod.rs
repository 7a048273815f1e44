//! The stages of a substep, and their implementations on the CPU and on a GPU.

pub(crate) mod cpu;
pub(crate) mod gpu;
pub(crate) mod stages;
pub(crate) mod sweep_budget;
