//! The SIMD kernel that updates contacts, a bundle at a time.

pub(crate) mod bundle;
pub(crate) mod compliance;
mod cone;
pub(crate) mod jacobian;
pub(crate) mod rolling;
