//! The numerical methods. Each offers its iterates to a `Progress`, which measures them and keeps the best.

pub(crate) mod apgd;
pub(crate) mod auto;
pub(crate) mod dantzig;
pub(crate) mod fixed_point;
pub(crate) mod lemke;
pub(crate) mod newton;
pub(crate) mod sweeps;
