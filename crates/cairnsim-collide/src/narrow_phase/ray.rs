//! Ray casts against any shape, by Newton's method on the distance from each convex piece.

use crate::shapes::shape::{Placed, Shape};
use cairnsim_tuning::geometry::MAX_RAY_ITERATIONS;
use glam::DVec3;
use std::ops::ControlFlow;

impl Placed<'_> {
    /// The distance at which a ray hits the shape, and the surface normal there, if that distance is at most `limit`.
    /// `direction` is a unit vector. A ray that starts inside a convex solid hits it at a distance of zero.
    pub fn cast_ray(&self, origin: DVec3, direction: DVec3, limit: f64) -> Option<(f64, DVec3)> {
        if let Shape::Plane { .. } = self.shape {
            let separation = self.distance_to(origin);
            let distance = if separation.distance <= 0.0 {
                0.0
            } else {
                separation.distance / -separation.normal.dot(direction)
            };
            return (0.0..=limit.min(f64::MAX))
                .contains(&distance)
                .then_some((distance, separation.normal));
        }
        // Clip the ray to the shape's bounding sphere.
        let (radius, middle) =
            (1.001 * self.shape.outer_radius(), (self.position - origin).dot(direction));
        let half = (radius * radius
            - (origin + direction * middle).distance_squared(self.position))
        .sqrt();
        let (from, mut until) = ((middle - half).max(0.0), (middle + half).min(limit));
        if half.is_nan() || from > until {
            return None;
        }
        let ([a, b], tolerance) =
            ([from, until].map(|t| self.local(origin + direction * t)), 1e-9 * radius);
        let mut hit = None;
        self.pieces_along([a, b], 1e-6 * radius, |piece| {
            let mut travel = from;
            for _ in 0..MAX_RAY_ITERATIONS {
                let separation = piece.distance_to(origin + direction * travel);
                let closing = -separation.normal.dot(direction);
                if separation.distance <= tolerance {
                    // At a point on a facet the gradient of the distance is undefined, so use the facet's normal.
                    let normal = match piece.shape {
                        Shape::Facet(facet, ..) => piece.orientation * facet.get().normal,
                        _ => separation.normal,
                    };
                    (until, hit) =
                        (travel, Some((travel, normal * -normal.dot(direction).signum())));
                    return;
                } else if closing <= 0.0 || travel + separation.distance / closing > until {
                    return;
                }
                travel += separation.distance / closing;
            }
        });
        hit
    }

    /// Calls `each` with every piece that may be within `margin` of the segment from `a` to `b`, in the shape's frame.
    /// The box of a long segment holds much of a heightfield, so its blocks are tested against the segment itself.
    fn pieces_along(&self, [a, b]: [DVec3; 2], margin: f64, mut each: impl FnMut(Placed)) {
        let bounds = [a.min(b) - margin, a.max(b) + margin];
        let Shape::Heightfield(field, scale) = self.shape else {
            return self.pieces_within(bounds, false, each);
        };
        // The slab test: the fractions of the segment between each pair of a box's sides must overlap.
        let is_crossed = |[low, high]: [DVec3; 2]| {
            let [p, q] =
                [low * scale - margin, high * scale + margin].map(|side| (side - a) / (b - a));
            p.min(q).max_element() <= p.max(q).min_element()
        };
        let _ = field.search(bounds.map(|corner| corner / scale), is_crossed, |facet| {
            each(Self { shape: Shape::Facet(facet, scale, 0.0), ..*self });
            ControlFlow::Continue(())
        });
    }
}
