//! The test of whether a point is inside a closed surface of triangles, by its winding number.

use super::bvh::Bvh;
use glam::DVec3;

/// Whether the winding number of a closed surface about `point` is not zero. `tree` holds the bounding boxes of the
/// surface's triangles, and `triangle` gives the corners of each by its index.
pub(crate) fn contains(tree: &Bvh, triangle: impl Fn(usize) -> [DVec3; 3], point: DVec3) -> bool {
    let mut winding = 0;
    tree.visit([point, point.with_z(f64::INFINITY)], |k| {
        winding += crossing_above(triangle(k), point)
    });
    winding != 0
}

/// A triangle's contribution to the winding number: 1 if the ray from `point` along +z passes through it from back to
/// front, −1 if from front to back, and 0 if the ray misses it.
fn crossing_above([a, b, c]: [DVec3; 3], point: DVec3) -> i32 {
    // Each edge is evaluated from its end of lower y. The two triangles that share an edge then round alike, so a ray
    // through that edge hits exactly one of them.
    let passes = |p: DVec3, q: DVec3| {
        let (p, q, sign) = if p.y < q.y { (p, q, 1) } else { (q, p, -1) };
        if (p.y..q.y).contains(&point.y) && (q - p).cross(point - p).z > 0.0 { sign } else { 0 }
    };
    let sign = passes(a, b) + passes(b, c) + passes(c, a);
    if (b - a).cross(c - a).dot(a - point) * f64::from(sign) > 0.0 { sign } else { 0 }
}
