//! Estimates of the memory that a body takes in a run.

use cairnsim_collide::{Geometry, Shape};

/// The bytes of a body in a dense pile, with its contacts, at the peak of a step. They are rounded up from
/// the growth of a run's peak memory with its number of bodies, but for a mesh's, which hangs on its triangles.
pub(crate) fn body_bytes(shape: Shape) -> u64 {
    match shape {
        Shape::Sphere { .. } | Shape::Plane { .. } => 800,
        Shape::Capsule { .. } | Shape::Ellipsoid { .. } => 4500,
        Shape::Box { .. } | Shape::Cylinder { .. } | Shape::Hull(..) | Shape::Facet(..) => 8000,
        Shape::Compound(compound, _) => 6000 + 100 * compound.parts().len() as u64,
        Shape::Mesh(..) => 20_000,
    }
}

/// The bytes that all copies of a shape share.
pub(crate) fn shared_bytes(geometry: &Geometry) -> u64 {
    match geometry.shape() {
        Shape::Mesh(mesh, _) => 200 * mesh.triangles().len() as u64,
        Shape::Compound(compound, _) => 200 * compound.parts().len() as u64,
        _ => 0,
    }
}

impl crate::model::shape::Shape {
    /// About how many bytes a body of this shape adds to [`World::memory`](crate::World::memory).
    pub fn memory(&self) -> u64 {
        self.checked().map_or(0, |(geometry, _)| body_bytes(geometry.shape()))
    }
}
