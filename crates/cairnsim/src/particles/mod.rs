//! Bodies that enter and leave a world: fills, inlets, outlets, `active` times and lost bodies.

pub(crate) mod fill;
pub(crate) mod grains;
pub(crate) mod inlet;
pub(crate) mod memory;
pub(crate) mod packing;
pub(crate) mod lost;
pub(crate) mod population;
