//! Bodies that enter and leave a world: fills, inlets, outlets, `active` times, fragments and lost bodies.

mod agglomerates;
pub(crate) mod fill;
pub(crate) mod fragments;
pub(crate) mod grains;
pub(crate) mod inlet;
pub(crate) mod memory;
pub(crate) mod packing;
mod release;
pub(crate) mod lost;
pub(crate) mod population;
