//! Geometry that knows nothing of shapes: boxes and their trees, polygons, moments, widths and winding numbers.

pub(crate) mod bounds;
pub(crate) mod bvh;
pub(crate) mod moments;
pub(crate) mod polygon;
pub(crate) mod separation;
pub(crate) mod width;
pub(crate) mod winding;
