//! The least width of a shape, found by trying directions.

use cairnsim_tuning::geometry::WIDTH_DIRECTIONS;
use glam::{DQuat, DVec3};
use std::f64::consts::PI;

/// Half the least width of a shape along any of `directions`. `extent` is the shape's support function: the greatest
/// projection of its points on a unit vector.
pub(crate) fn half_width(
    directions: impl Iterator<Item = DVec3>,
    extent: impl Fn(DVec3) -> f64,
) -> f64 {
    let widths = directions.filter_map(DVec3::try_normalize).map(|d| extent(d) + extent(-d));
    widths.fold(f64::INFINITY, f64::min) / 2.0
}

/// The directions in which to look for the least width of a concave shape: its own axes, its `principal` axes of
/// inertia, and a Fibonacci spiral that covers a hemisphere evenly.
pub(crate) fn search_directions(principal: DQuat) -> impl Iterator<Item = DVec3> {
    let spiral = (0..WIDTH_DIRECTIONS).map(|k| {
        let z = (f64::from(k) + 0.5) / f64::from(WIDTH_DIRECTIONS);
        let (sin, cos) = libm::sincos(f64::from(k) * PI * (3.0 - 5.0_f64.sqrt()));
        (DVec3::new(cos, sin, 0.0) * (1.0 - z * z).sqrt()).with_z(z)
    });
    DVec3::AXES.into_iter().chain(DVec3::AXES.map(|axis| principal * axis)).chain(spiral)
}

/// The support function of a set of points: their greatest scalar product with `direction`.
pub(crate) fn extent(points: &[DVec3], direction: DVec3) -> f64 {
    points.iter().map(|point| point.dot(direction)).fold(f64::NEG_INFINITY, f64::max)
}
