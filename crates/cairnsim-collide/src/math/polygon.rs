//! Convex polygons in space: clipping by a plane or by each other, and the convex hull of coplanar points.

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

/// The part of a polygon that lies at least `inset` behind the plane through `origin` with this `outward` unit normal.
fn behind(corners: Vec<DVec3>, [origin, outward]: [DVec3; 2], inset: f64) -> Vec<DVec3> {
    let (beyond, mut kept) = (|point: DVec3| (point - origin).dot(outward) + inset, Vec::new());
    if clip(&corners, 0.0, beyond, |corner| kept.push(corner)) { kept } else { corners }
}

/// A point and the outward unit normal of each side of a polygon that runs anticlockwise about `normal`.
fn sides(corners: &[DVec3], normal: DVec3) -> impl Iterator<Item = [DVec3; 2]> {
    let ends = corners.iter().zip(corners.iter().cycle().skip(1));
    ends.map(move |(&from, &to)| [from, (to - from).cross(normal).normalize_or_zero()])
}

/// The part of a polygon that lies at least `inset` within an `other`, which runs anticlockwise about `normal`.
pub(crate) fn intersection(
    corners: Vec<DVec3>,
    other: &[DVec3],
    normal: DVec3,
    inset: f64,
) -> Vec<DVec3> {
    sides(other, normal).fold(corners, |rest, side| behind(rest, side, inset))
}

/// The convex pieces of a polygon that lie outside such an `other`. It stays whole if it reaches no further into that
/// than the `tolerance`.
pub(crate) fn difference(
    mut corners: Vec<DVec3>,
    other: &[DVec3],
    normal: DVec3,
    tolerance: f64,
) -> Vec<Vec<DVec3>> {
    if intersection(corners.clone(), other, normal, tolerance).is_empty() {
        return vec![corners];
    }
    let cut_off = |side @ [origin, outward]: [DVec3; 2]| {
        let piece = behind(corners.clone(), [origin, -outward], 0.0);
        corners = behind(std::mem::take(&mut corners), side, 0.0);
        convex_outline(piece, normal, 0.0)
    };
    sides(other, normal).map(cut_off).collect()
}

/// The convex hull of points projected along `normal`, by Andrew's monotone chain. Its corners run anticlockwise about
/// `normal`. A corner within `tolerance` of the line through its neighbours is left out.
pub fn convex_outline(mut points: Vec<DVec3>, normal: DVec3, tolerance: f64) -> Vec<DVec3> {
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
