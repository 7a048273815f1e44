//! Shapes, pair finding and contact manifolds for cairnsim.
//!
//! Normals point from the second body to the first. Every tolerance is relative to body size.
//!
//! This crate is an implementation detail of `cairnsim`, which is the supported API.

mod boxes;
mod bvh;
mod cell;
mod clip;
mod compound;
mod convex;
mod distance;
mod facet;
mod gjk;
mod hull;
mod manifold;
mod mass;
mod mesh;
mod order;
mod pieces;
mod quickhull;
mod ray;
mod seams;
mod shape;
mod shells;
mod surface;
mod tree;
mod union;

pub use cell::{Cell, Window};
pub use compound::{Compound, MAX_PARTS, Part};
pub use distance::{Separation, separation, spheres_approach};
pub use facet::Facet;
pub use gjk::SimplexCache;
pub use hull::Hull;
pub use manifold::{ContactPoint, ConvexManifolds, PairQuery};
pub use mass::{MassProperties, diagonalise};
pub use mesh::{MAX_TRIANGLES, Mesh};
pub use order::spatial_order;
pub use pieces::{passes_within, separation_below};
pub use seams::CompositeManifolds;
pub use shape::{Geometry, Placed, Shape, ShapeError};
pub use tree::{BoundingSphere, SphereTree};
