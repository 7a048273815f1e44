//! Collision detection for cairnsim: shapes, the broad phase and the narrow phase.
//!
//! Normals point from the second body of a pair to the first. Tolerances are relative to the *size* of a shape, which
//! is half its least width. The size of a pair is that of its smaller shape.
//!
//! This crate is an implementation detail of `cairnsim`, which is the supported API.

// Bounding boxes and their trees, polygons, moments and winding numbers.
mod math;

// Primitives, hulls, meshes, heightfields and compounds, with their mass properties and support mappings.
mod shapes;

// The periodic cell, the spatial sort, and the search for intersecting bounding spheres.
mod broad_phase;

// Distances, times of impact, contact manifolds and ray casts.
mod narrow_phase;

pub use broad_phase::kd_order::spatial_order;
pub use broad_phase::periodic_cell::{Cell, Window};
pub use broad_phase::sphere_tree::{BoundingSphere, SphereTree};
pub use math::moments::{MassProperties, diagonalise};
pub use math::polygon::convex_outline;
pub use math::separation::Separation;
pub use narrow_phase::clumps::ClumpPair;
pub use narrow_phase::gjk::SimplexCache;
pub use narrow_phase::internal_edges::CompositeManifolds;
pub use narrow_phase::manifold::{ContactPoint, ConvexManifolds, PairQuery, drop_steep_points};
pub use narrow_phase::queries::{
    distance_bound, free_travel, passes_within, separation, separation_below,
};
pub use narrow_phase::shared_faces::shared_faces;
pub use narrow_phase::time_of_impact::spheres_approach;
pub use shapes::bends::Bends;
pub use shapes::compound::{Compound, Part};
pub use shapes::error::{MAX_HEIGHTS, MAX_PARTS, MAX_TRIANGLES, ShapeError};
pub use shapes::facet::{Facet, FacetRef};
pub use shapes::heightfield::Heightfield;
pub use shapes::hull::Hull;
pub use shapes::mesh::Mesh;
pub use shapes::shape::{Geometry, Placed, Shape};
