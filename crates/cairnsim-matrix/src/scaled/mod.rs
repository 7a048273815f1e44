//! What all methods share: the problem in scaled variables, its projections, and the record of the best iterate.

pub(crate) mod block_matrix;
pub(crate) mod cones;
pub(crate) mod dense;
pub(crate) mod dual;
pub(crate) mod problem;
pub(crate) mod progress;
