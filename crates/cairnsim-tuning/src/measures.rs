//! The measures: bulk fields, and the pressure and wear on walls.

/// A grid wraps round along a periodic axis if it falls short of the period by no more than this fraction of it.
///
/// Fixed by: no test; it only has to exceed the rounding error of `spacing * counts`.
pub const PERIOD_TOLERANCE: f64 = 1e-9;

/// The half thickness that a body is given normal to the plane of a 2D problem, in cells of the grid. It is so small
/// that the whole body counts in the layer of cells that holds its centre.
///
/// Fixed by: no test; any value far below 1 and above rounding error does the same.
pub const PLANAR_HALF_THICKNESS: f64 = 1e-9;

/// The distance from a contact point within which a wall's nearest triangle is looked for first, in sizes of the
/// contact's first body. If there is none so near, the search is repeated with the wall's bounding radius. It changes
/// only the speed.
///
/// Fixed by: no test; a contact point on a mesh is much nearer than this to a triangle.
pub const TRIANGLE_SEARCH_DISTANCE: f64 = 0.1;
