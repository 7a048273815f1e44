//! The shapes, with their construction, mass properties, support mappings and surfaces.
//!
//! `hull` (with `quickhull`) and `mesh` (with `facet`, `shells` and `union`) build the data that `shape` refers to.
//! So does `heightfield`, whose triangles `facet` makes when they are needed.
//! `compound` and `shape` refer to each other, because a compound is a shape that is made of shapes.

mod area;
pub(crate) mod bends;
pub(crate) mod compound;
pub(crate) mod convex;
mod curvature;
pub(crate) mod error;
pub(crate) mod facet;
pub(crate) mod heightfield;
pub(crate) mod hull;
pub(crate) mod mesh;
pub(crate) mod pieces;
mod quickhull;
pub(crate) mod shape;
mod shells;
pub(crate) mod superquadric;
mod surface;
mod union;
