//! Shapes, pair finding and contact manifolds for cairnsim.
//!
//! Normals point from the second body to the first. Every tolerance is relative to body size.
//!
//! This crate is an implementation detail of `cairnsim`, which is the supported API.

mod boxes;
mod contact;
mod order;
mod shape;
mod tree;

pub use contact::{
    ContactPoint, Separation, approach, manifold, passes_within, separation, spheres_approach,
};
pub use order::spatial_order;
pub use shape::{Placed, Shape};
pub use tree::{Ball, BallTree};
