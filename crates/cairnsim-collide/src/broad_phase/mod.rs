//! The broad phase, which finds the pairs of bodies whose bounding spheres intersect, in space that may be periodic.

pub(crate) mod kd_order;
pub(crate) mod periodic_cell;
pub(crate) mod sphere_tree;
