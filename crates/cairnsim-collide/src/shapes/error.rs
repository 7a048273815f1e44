//! The reasons for which a hull, a mesh or a compound cannot be built, and the limits on their sizes.

/// Why a set of points, triangles or parts does not make a shape.
#[derive(Clone, Copy, Debug, PartialEq, thiserror::Error)]
#[allow(missing_docs, reason = "each message says it")]
pub enum ShapeError {
    #[error(
        "the hull is flat: its points lie in one plane; give at least four that enclose a volume"
    )]
    Flat,
    #[error("the mesh has no triangle with an area; check how it was exported")]
    NoTriangles,
    #[error("the mesh has over {MAX_TRIANGLES} triangles; simplify it")]
    TooManyTriangles,
    #[error("a compound takes 1 to {MAX_PARTS} parts")]
    PartCount,
    #[error(
        "a plane or a mesh cannot be part of a compound; use a box or a hull, or a body of its own"
    )]
    PartNotSolid,
}

/// The most triangles in one mesh.
pub const MAX_TRIANGLES: usize = 5_000_000;

/// The most parts in one compound.
pub const MAX_PARTS: usize = 2000;
