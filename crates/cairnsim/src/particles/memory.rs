//! Estimates of the memory that a body takes in a run.

use cairnsim_collide::{Geometry, Shape};

/// The peak memory that a body of this shape takes in a dense pile, with its contacts, in bytes. The figures are
/// rounded up from how a run's peak memory grows with its number of bodies. That of a mesh is only a guide, because it
/// depends on the mesh's triangles.
pub(crate) fn body_bytes(shape: Shape) -> u64 {
    match shape {
        Shape::Sphere { .. } | Shape::Plane { .. } | Shape::Heightfield(..) => 800,
        Shape::Capsule { .. } | Shape::Ellipsoid { .. } => 4500,
        Shape::Box { .. }
        | Shape::Superquadric { .. }
        | Shape::Cylinder { .. }
        | Shape::Hull(..)
        | Shape::Facet(..) => 8000,
        Shape::Compound(compound, _) => 6000 + 100 * compound.parts().len() as u64,
        Shape::Mesh(..) => 20_000,
    }
}

/// The memory of the data that all bodies of one shape share, in bytes.
pub(crate) fn shared_bytes(geometry: &Geometry) -> u64 {
    match geometry.shape() {
        Shape::Mesh(mesh, _) => 200 * mesh.triangles().len() as u64,
        Shape::Heightfield(field, _) => field.bytes() as u64,
        Shape::Compound(compound, _) => 200 * compound.parts().len() as u64,
        _ => 0,
    }
}

impl crate::model::shape::Shape {
    /// About how many bytes a body of this shape adds to [`World::memory`](crate::World::memory).
    #[doc(hidden)]
    pub fn memory(&self) -> u64 {
        self.checked().map_or(0, |(geometry, _)| body_bytes(geometry.shape()))
    }
}
