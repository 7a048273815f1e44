//! One triangle of a mesh or a heightfield, and its distance from a point.

use super::heightfield::Heightfield;
use crate::math::separation::Separation;
use glam::DVec3;

/// A triangle of a mesh. Its area is not zero.
#[derive(Clone, Copy, Debug)]
pub struct Facet {
    pub(crate) corners: [DVec3; 3],
    /// The unit normal. It points out of the solid if the mesh is closed.
    pub(crate) normal: DVec3,
}

/// Where a facet is to be found.
#[derive(Clone, Copy, Debug)]
pub enum FacetRef<'a> {
    /// In the list of a mesh.
    Stored(&'a Facet),
    /// Between three samples of a heightfield, by its number there.
    Sampled(&'a Heightfield, u32),
}

impl FacetRef<'_> {
    #[inline(always)]
    pub(crate) fn get(self) -> Facet {
        match self {
            Self::Stored(facet) => *facet,
            Self::Sampled(field, number) => Facet::new(field.corners(number)),
        }
    }

    /// The corners, and the point at this `depth` behind the centroid. A heightfield's facets have no depth.
    #[inline(always)]
    pub(crate) fn tetrahedron(self, depth: f64) -> [DVec3; 4] {
        match self {
            Self::Stored(facet) => facet.tetrahedron(depth),
            Self::Sampled(field, number) => {
                let [a, b, c] = field.corners(number);
                [a, b, c, c]
            }
        }
    }

    /// What identifies the facet. Those of one shape have their addresses in an order that never changes.
    pub(crate) fn address(self) -> usize {
        match self {
            Self::Stored(facet) => std::ptr::from_ref(facet).addr(),
            Self::Sampled(field, number) => field.address(number),
        }
    }
}

impl Facet {
    pub(crate) fn new(corners @ [a, b, c]: [DVec3; 3]) -> Self {
        Self { corners, normal: (b - a).cross(c - a).normalize() }
    }

    #[inline(always)]
    pub(crate) fn centre(&self) -> DVec3 {
        let [a, b, c] = self.corners;
        (a + b + c) * (1.0 / 3.0)
    }

    /// The corners, and the point at this `depth` behind the centroid.
    #[inline(always)]
    pub(crate) fn tetrahedron(&self, depth: f64) -> [DVec3; 4] {
        let [a, b, c] = self.corners;
        [a, b, c, if depth > 0.0 { self.centre() - self.normal * depth } else { c }]
    }

    /// The distance of `point` from the triangle's plane, which is a lower bound on its distance from the triangle.
    #[inline]
    pub(crate) fn height(&self, point: DVec3) -> f64 {
        self.normal.dot(point - self.corners[0]).abs()
    }

    /// Whether the projection of `point` along the normal falls inside the triangle.
    #[inline]
    pub(crate) fn is_under(&self, point: DVec3) -> bool {
        let [a, b, c] = self.corners;
        let side = |from: DVec3, to: DVec3| (to - from).cross(point - from).dot(self.normal) >= 0.0;
        side(a, b) & side(b, c) & side(c, a)
    }

    /// The support function: the greatest projection of a corner on `direction`.
    #[inline]
    pub(crate) fn extent(&self, direction: DVec3) -> f64 {
        let [a, b, c] = self.corners;
        DVec3::new(a.dot(direction), b.dot(direction), c.dot(direction)).max_element()
    }

    /// The distance of `point` from the triangle, and the direction from the triangle's nearest point to it.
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
