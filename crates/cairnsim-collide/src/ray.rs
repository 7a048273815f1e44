//! Rays.

use crate::shape::{Placed, Shape};
use glam::DVec3;

/// Newton's method on a convex distance converges at once on a face, and halves its error at a graze.
const MAX_STEPS: usize = 100;

impl Placed<'_> {
    /// How far a ray goes before it meets the shape, up to `limit`, and the normal there. `direction` is a
    /// unit vector. A ray that starts inside a solid meets it at once.
    pub fn cast_ray(&self, origin: DVec3, direction: DVec3, limit: f64) -> Option<(f64, DVec3)> {
        if let Shape::Plane { .. } = self.shape {
            let apart = self.distance_to(origin);
            let distance = if apart.distance <= 0.0 {
                0.0
            } else {
                apart.distance / -apart.normal.dot(direction)
            };
            return (0.0..=limit.min(f64::MAX))
                .contains(&distance)
                .then_some((distance, apart.normal));
        }
        // Only the stretch within the shape's ball matters.
        let (radius, middle) =
            (1.001 * self.shape.outer_radius(), (self.position - origin).dot(direction));
        let half = (radius * radius
            - (origin + direction * middle).distance_squared(self.position))
        .sqrt();
        let (from, mut until) = ((middle - half).max(0.0), (middle + half).min(limit));
        if half.is_nan() || from > until {
            return None;
        }
        let ([a, b], near) =
            ([from, until].map(|t| self.local(origin + direction * t)), 1e-9 * radius);
        let mut hit = None;
        self.pieces_within([a.min(b) - 1e-6 * radius, a.max(b) + 1e-6 * radius], false, |piece| {
            let mut travel = from;
            for _ in 0..MAX_STEPS {
                let apart = piece.distance_to(origin + direction * travel);
                let closing = -apart.normal.dot(direction);
                if apart.distance <= near {
                    // On a facet, the direction to a point says nothing.
                    let normal = match piece.shape {
                        Shape::Facet(facet, ..) => piece.orientation * facet.normal,
                        _ => apart.normal,
                    };
                    (until, hit) =
                        (travel, Some((travel, normal * -normal.dot(direction).signum())));
                    return;
                } else if closing <= 0.0 || travel + apart.distance / closing > until {
                    return;
                }
                travel += apart.distance / closing;
            }
        });
        hit
    }
}
