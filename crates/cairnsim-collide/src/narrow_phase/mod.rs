//! The narrow phase, which finds the distances and the contact points of pairs of shapes.
//!
//! From the bottom up: `gjk`, `boxes`, `smooth` and `point_distance` measure distances, and `convex_distance` chooses
//! among them. `time_of_impact` follows a pair along its path. `clip` and `manifold` make the contact points of a convex pair, and
//! `seams` lets such a pair slide on to a face across its edge. `triangles`, `facing_points` and `facing_surfaces` make
//! the contact points of meshes that lie against each other, `clumps` those of clumps, and `internal_edges` all others with meshes, compounds and
//! adjoining walls. `queries`, `ray` and `shared_faces` answer questions that need no contact points.

mod boxes;
mod clip;
pub(crate) mod clumps;
mod convex_distance;
mod facing_points;
mod facing_surfaces;
pub(crate) mod gjk;
pub(crate) mod internal_edges;
pub(crate) mod manifold;
mod point_distance;
pub(crate) mod queries;
mod ray;
mod seams;
pub(crate) mod shared_faces;
mod smooth;
pub(crate) mod time_of_impact;
mod triangles;
