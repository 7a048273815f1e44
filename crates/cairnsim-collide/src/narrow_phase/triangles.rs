//! Two facets of different meshes: a cheap lower bound on their distance, and the part of one that lies over the other.

use crate::shapes::facet::Facet;
use crate::shapes::shape::{Placed, Shape};
use glam::{DMat3, DVec3};

/// A facet along the world's axes, in m from an origin that both facets of a pair share.
#[derive(Clone, Copy)]
pub(crate) struct Triangle {
    pub facet: Facet,
    /// How far the solid certainly extends behind the facet's centroid, in m. It is zero if the facet has two sides.
    pub depth: f64,
    /// The point at that depth.
    apex: DVec3,
}

impl Triangle {
    /// The triangle of a piece, which must be a facet.
    #[inline]
    pub fn of(piece: &Placed, origin: DVec3) -> Self {
        let Shape::Facet(facet, scale, depth) = piece.shape else {
            unreachable!("the pieces of a mesh are facets")
        };
        let (axes, offset) = (DMat3::from_quat(piece.orientation), piece.position - origin);
        let Facet { corners: [a, b, c], normal } = facet.get();
        let place = |corner: DVec3| offset + axes * corner * scale;
        let facet = Facet { corners: [place(a), place(b), place(c)], normal: axes * normal };
        let depth = depth * scale;
        Self { facet, depth, apex: facet.centre() - facet.normal * depth }
    }

    /// The vector along the edge that starts at corner `k`.
    #[inline]
    pub fn edge(&self, k: usize) -> DVec3 {
        self.facet.corners[(k + 1) % 3] - self.facet.corners[k]
    }

    /// Whether the gap to `other` exceeds `limit` along either normal, or across an edge within its triangle's plane.
    /// These axes rule out most of the pairs whose boxes meet, at a small part of the cost of GJK.
    #[inline]
    pub fn is_beyond(&self, other: &Self, limit: f64) -> bool {
        let extent = |it: &Self, axis: DVec3| it.facet.extent(axis).max(it.apex.dot(axis));
        [(self, other), (other, self)].into_iter().any(|(near, far)| {
            let gap = |axis: DVec3| -extent(far, -axis) - extent(near, axis);
            let normal = near.facet.normal;
            gap(normal) > limit
                || gap(-normal) > limit
                || (0..3).any(|k| {
                    // The axis is not normalised, so signed squares are compared.
                    let axis = near.edge(k).cross(normal);
                    let gap = gap(axis);
                    gap * gap.abs() > limit * limit.abs() * axis.length_squared()
                })
        })
    }

    /// The part of this triangle that projects on to `base` along the normal of `base` (Sutherland-Hodgman).
    pub fn over(&self, base: &Self) -> Overlap {
        let mut overlap = Overlap::EMPTY;
        (0..3).for_each(|k| overlap.push(self.facet.corners[k], Side::Upper(k as u8)));
        for k in 0..3 {
            let (origin, outward) = (base.facet.corners[k], base.edge(k).cross(base.facet.normal));
            let whole = std::mem::replace(&mut overlap, Overlap::EMPTY);
            for (from, to, side) in whole.sides() {
                let (start, end) = ((from - origin).dot(outward), (to - origin).dot(outward));
                if start <= 0.0 {
                    overlap.push(from, side);
                }
                if (start <= 0.0) != (end <= 0.0) {
                    let next = if start <= 0.0 { Side::Base(k as u8) } else { side };
                    overlap.push(from.lerp(to, start / (start - end)), next);
                }
            }
        }
        overlap
    }
}

/// The edge along which a side of an [`Overlap`] runs: one of the upper triangle, or one of the base.
#[derive(Clone, Copy)]
pub(crate) enum Side {
    Upper(u8),
    Base(u8),
}

/// The convex polygon in which an upper triangle lies over a base triangle. Its corners are on the upper triangle.
#[derive(Clone, Copy)]
pub(crate) struct Overlap {
    points: [DVec3; 6],
    /// The side that starts at each point.
    sides: [Side; 6],
    len: usize,
}

impl Overlap {
    const EMPTY: Self = Self { points: [DVec3::ZERO; 6], sides: [Side::Upper(0); 6], len: 0 };

    /// Appends a corner. Only rounding error can make more than six, and the rest then repeat one of those.
    fn push(&mut self, point: DVec3, side: Side) {
        if self.len < self.points.len() {
            (self.points[self.len], self.sides[self.len]) = (point, side);
            self.len += 1;
        }
    }

    /// The start, the end and the edge of each side.
    fn sides(&self) -> impl Iterator<Item = (DVec3, DVec3, Side)> {
        let next = |k: usize| if k + 1 < self.len { k + 1 } else { 0 };
        (0..self.len).map(move |k| (self.points[k], self.points[next(k)], self.sides[k]))
    }

    /// Each corner, with the two sides that meet there.
    pub fn corners(&self) -> impl Iterator<Item = (DVec3, [Side; 2])> {
        let before = |k: usize| self.sides[k.checked_sub(1).unwrap_or(self.len - 1)];
        (0..self.len).map(move |k| (self.points[k], [before(k), self.sides[k]]))
    }

    /// The least and the greatest height of a corner along the normal of `base`, in m, unless the polygon is empty.
    pub fn heights(&self, base: &Triangle) -> Option<[f64; 2]> {
        let Facet { corners, normal } = base.facet;
        let heights = self.points[..self.len].iter().map(|&p| [normal.dot(p - corners[0]); 2]);
        heights.reduce(|[low, high], [height, _]| [low.min(height), high.max(height)])
    }

    /// Twice the area over the perimeter, in m. For a narrow strip that is its width.
    pub fn width(&self) -> f64 {
        let (mut area, mut perimeter) = (DVec3::ZERO, f64::MIN_POSITIVE);
        for (from, to, _) in self.sides() {
            area += (from - self.points[0]).cross(to - from);
            perimeter += from.distance(to);
        }
        area.length() / perimeter
    }
}
