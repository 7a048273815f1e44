//! The triangles of a mesh, and the ones that a ball is near.
//!
//! Grains against a wall are the common case, so these work in the mesh's own frame, and rule out most
//! triangles by their planes alone.

use crate::bvh::Bounds;
use crate::distance::Separation;
use crate::mesh::Mesh;
use glam::DVec3;
use std::ops::ControlFlow;

/// A triangle with an area.
#[derive(Clone, Copy, Debug)]
pub struct Facet {
    pub(crate) corners: [DVec3; 3],
    /// Outward, if the mesh is closed.
    pub(crate) normal: DVec3,
}

impl Facet {
    pub(crate) fn new(corners @ [a, b, c]: [DVec3; 3]) -> Self {
        Self { corners, normal: (b - a).cross(c - a).normalize() }
    }

    pub(crate) fn centre(&self) -> DVec3 {
        self.corners.iter().sum::<DVec3>() / 3.0
    }

    /// No more than its distance from `point`.
    #[inline]
    fn height(&self, point: DVec3) -> f64 {
        self.normal.dot(point - self.corners[0]).abs()
    }

    #[inline]
    fn is_under(&self, point: DVec3) -> bool {
        let [a, b, c] = self.corners;
        let side = |from: DVec3, to: DVec3| (to - from).cross(point - from).dot(self.normal) >= 0.0;
        side(a, b) & side(b, c) & side(c, a)
    }

    /// How far it reaches along a unit vector.
    #[inline]
    pub(crate) fn extent(&self, direction: DVec3) -> f64 {
        let [a, b, c] = self.corners.map(|corner| corner.dot(direction));
        a.max(b).max(c)
    }

    #[inline]
    pub(crate) fn distance_to(&self, point: DVec3) -> Separation {
        let [a, b, c] = self.corners;
        let mut nearest = DVec3::INFINITY;
        for (from, to) in [(a, b), (b, c), (c, a)] {
            let (edge, offset) = (to - from, point - from);
            if edge.cross(offset).dot(self.normal) < 0.0 {
                let away =
                    offset - edge * (offset.dot(edge) / edge.length_squared()).clamp(0.0, 1.0);
                nearest =
                    if away.length_squared() < nearest.length_squared() { away } else { nearest };
            }
        }
        if nearest.x.is_finite() {
            return Separation::along(nearest, 0.0);
        }
        let height = self.normal.dot(point - a);
        Separation { normal: self.normal * 1.0_f64.copysign(height), distance: height.abs() }
    }
}

/// 1 if the ray straight up from `point` passes through a triangle from its back to its front, −1 if from its
/// front to its back, and 0 if it misses. Over a closed surface these add up to the winding number.
pub(crate) fn crossing_above([a, b, c]: [DVec3; 3], point: DVec3) -> i32 {
    // Each edge is taken from its lower end, so two triangles agree on which of them has it.
    let passes = |p: DVec3, q: DVec3| {
        let (p, q, sign) = if p.y < q.y { (p, q, 1) } else { (q, p, -1) };
        if (p.y..q.y).contains(&point.y) && (q - p).cross(point - p).z > 0.0 { sign } else { 0 }
    };
    let sign = passes(a, b) + passes(b, c) + passes(c, a);
    if (b - a).cross(c - a).dot(a - point) * f64::from(sign) > 0.0 { sign } else { 0 }
}

impl Mesh {
    /// Its triangles, by number.
    pub fn triangles(&self) -> impl ExactSizeIterator<Item = [DVec3; 3]> {
        self.facets.iter().map(|facet| facet.corners)
    }

    /// The number of the triangle that is nearest to `point`, and its distance, if that is below `limit`.
    pub fn nearest_within(&self, point: DVec3, limit: f64) -> Option<(usize, f64)> {
        let found = self.nearest(point, ([point - limit, point + limit], limit), &mut Vec::new());
        found.map(|(number, apart)| (number, apart.distance))
    }

    /// Of a closed mesh: whether `point` is in the solid that it bounds.
    pub fn contains(&self, point: DVec3) -> bool {
        let mut winding = 0;
        self.tree.visit([point, point.with_z(f64::INFINITY)], |k| {
            winding += crossing_above(self.facets[k].corners, point);
        });
        winding != 0
    }

    /// Whether any facet may be within `distance` of `point`, going by its box and its plane.
    #[inline]
    pub(crate) fn is_near(&self, point: DVec3, distance: f64) -> bool {
        let found = self.tree.search([point - distance, point + distance], |k| {
            if self.facets[k].height(point) <= distance {
                ControlFlow::Break(())
            } else {
                ControlFlow::Continue(())
            }
        });
        found.is_break()
    }

    /// The facet in `bounds` that is nearest to `point`, if it is nearer than `limit`. All that may be
    /// that near replace those in `near`.
    #[inline]
    pub(crate) fn nearest(
        &self,
        point: DVec3,
        (bounds, limit): (Bounds, f64),
        near: &mut Vec<usize>,
    ) -> Option<(usize, Separation)> {
        // One that lies straight under the point is quick to find, and rules out all in its plane.
        let (mut nearest, mut least) = (usize::MAX, limit);
        near.clear();
        self.tree.visit(bounds, |k| {
            let (facet, height) = (&self.facets[k], self.facets[k].height(point));
            if height < limit {
                near.push(k);
                if height < least && facet.is_under(point) {
                    (nearest, least) = (k, height);
                }
            }
        });
        for &k in near.iter() {
            // Rounding must not let that one's neighbours through.
            if self.facets[k].height(point) < least * (1.0 - 1e-12) {
                let distance = self.facets[k].distance_to(point).distance;
                (nearest, least) = if distance < least { (k, distance) } else { (nearest, least) };
            }
        }
        Some((nearest, self.facets.get(nearest)?.distance_to(point)))
    }
}
