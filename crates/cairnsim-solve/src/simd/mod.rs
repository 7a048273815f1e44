//! SIMD types for the sweeps, and the gathering of bodies into lanes.

pub(crate) mod lanes;
pub(crate) mod slots;
mod transpose;
