//! Convex polygons in space: clipping by a plane, and the convex hull of coplanar points.

use glam::DVec3;

/// Clips a polygon by one plane (Sutherland-Hodgman). `beyond` gives a point's signed distance outside the plane, and a
/// corner up to `tolerance` outside counts as inside. Calls `keep` with each corner of the clipped polygon. If no
/// corner is outside, it calls nothing and returns `false`.
#[inline]
pub(crate) fn clip(
    corners: &[DVec3],
    tolerance: f64,
    beyond: impl Fn(DVec3) -> f64,
    mut keep: impl FnMut(DVec3),
) -> bool {
    if corners.iter().all(|&corner| beyond(corner) <= tolerance) {
        return false;
    }
    let mut from = corners[corners.len() - 1];
    let mut start = beyond(from);
    for &to in corners {
        let end = beyond(to);
        if (start > tolerance) != (end > tolerance) && start.min(end) < 0.0 {
            keep(from.lerp(to, start / (start - end)));
        }
        if end <= tolerance {
            keep(to);
        }
        (from, start) = (to, end);
    }
    true
}

/// The convex hull of points projected along `normal`, by Andrew's monotone chain. Its corners run anticlockwise about
/// `normal`. A corner within `tolerance` of the line through its neighbours is left out.
pub(crate) fn convex_outline(mut points: Vec<DVec3>, normal: DVec3, tolerance: f64) -> Vec<DVec3> {
    // Sort along an oblique direction, so that the points on an axis-aligned side do not tie.
    let (u, v) = normal.any_orthonormal_pair();
    let along = u * 0.8191 + v * 0.5737;
    points.sort_by(|p, q| p.dot(along).total_cmp(&q.dot(along)));
    let mut outline: Vec<DVec3> = Vec::with_capacity(points.len() + 1);
    for _half in 0..2 {
        let start = outline.len();
        for &point in &points {
            while let [.., before, last] = outline[start..]
                && (last - before).cross(point - before).dot(normal)
                    <= tolerance * point.distance(before)
            {
                outline.pop();
            }
            outline.push(point);
        }
        outline.pop();
        points.reverse();
    }
    outline
}
