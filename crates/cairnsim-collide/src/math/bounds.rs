//! Axis-aligned bounding boxes.

use glam::DVec3;

/// An axis-aligned box, as its least and its greatest corner.
pub(crate) type Bounds = [DVec3; 2];

/// The box that holds all of space.
pub(crate) const EVERYWHERE: Bounds = [DVec3::NEG_INFINITY, DVec3::INFINITY];

/// The corners of the cube from −1 to 1.
pub(crate) const CUBE_CORNERS: [DVec3; 8] = {
    let (mut signs, mut k) = ([DVec3::ZERO; 8], 0);
    while k < 8 {
        let side = [-1.0, 1.0];
        signs[k] = DVec3::new(side[k & 1], side[k >> 1 & 1], side[k >> 2]);
        k += 1;
    }
    signs
};

/// The smallest axis-aligned box that holds the points.
pub(crate) fn of_points(points: impl IntoIterator<Item = DVec3>) -> Bounds {
    let empty = [DVec3::INFINITY, DVec3::NEG_INFINITY];
    points.into_iter().fold(empty, |[low, high], point| [low.min(point), high.max(point)])
}
