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
    #[error("the heightfield has no surface; give it at least 2 by 2 cells that have heights")]
    NoSurface,
    #[error("the heightfield has over {MAX_HEIGHTS} cells; crop it, or resample it")]
    TooManyHeights,
    #[error("a compound takes 1 to {MAX_PARTS} parts")]
    PartCount,
    #[error(
        "a heightfield, a plane or a mesh cannot be part of a compound; use a box or a hull, or a body of its own"
    )]
    PartNotSolid,
}

/// The most triangles in one mesh.
pub const MAX_TRIANGLES: usize = 5_000_000;

/// The most heights in one heightfield.
pub const MAX_HEIGHTS: usize = 400_000_000;

/// The most parts in one compound.
pub const MAX_PARTS: usize = 2000;
