//! Sliding on to a face across its edge, as a body does at the seam between two flush slabs.
//!
//! Just before the seam, the body is nearest to the edge of the next slab, and the normal there opposes its motion. But
//! the plane of that slab's top face separates the pair too, to within the overlap that is allowed anyway. Either plane
//! is a valid contact, since a body that stays above it cannot enter the slab. So a pair that moves along such a
//! *level* face takes that face's plane. The test needs only the pair itself, and so works between any two bodies.

use super::gjk::Closest;
use super::manifold::PairQuery;
use crate::math::separation::Separation;
use crate::shapes::convex::{Convex, Feature, gap_along};
use crate::shapes::shape::{Placed, Shape};
use cairnsim_tuning::geometry::{SEAM_LOOK_AHEAD, SEAM_MIN_TILT};
use glam::DVec3;

/// Two convex shapes that are about to meet, or that touch and still move towards each other.
#[derive(Clone, Copy)]
pub(crate) struct Approach<'a> {
    shapes: [&'a Placed<'a>; 2],
    nearest: &'a Closest,
    query: &'a PairQuery,
}

/// Whether a pair with this `separation` is closing, and comes within the coplanar tolerance in [`SEAM_LOOK_AHEAD`]
/// substeps.
#[inline]
pub(crate) fn is_arriving(separation: Separation, query: &PairQuery) -> bool {
    separation.normal.dot(query.coasting) < 0.0
        && separation.after(query.coasting * SEAM_LOOK_AHEAD) < query.coplanar_tolerance
}

impl<'a> Approach<'a> {
    /// The approach of two shapes with these `nearest` points, if they are [arriving](is_arriving). A plane has no
    /// edge, and so gives none.
    #[inline]
    pub fn of(
        shapes: [&'a Placed<'a>; 2],
        nearest: &'a Closest,
        query: &'a PairQuery,
    ) -> Option<Self> {
        let has_edges = !matches!(shapes[1].shape, Shape::Plane { .. });
        (has_edges && is_arriving(nearest.separation, query)).then_some(Self {
            shapes,
            nearest,
            query,
        })
    }

    /// The plane of a level face of either shape along which the pair slides, if there is one.
    pub fn level_face(&self) -> Option<Separation> {
        let mut best: Option<Separation> = None;
        let pair = Convex::pair(self.shapes[0], self.shapes[1]);
        separating_faces(&pair, self.nearest, self.query.coplanar_tolerance, |normal| {
            if best.is_none_or(|best| self.rate(normal) < self.rate(best.normal)) {
                best = self.level_plane(normal).or(best);
            }
        });
        best
    }

    /// The separation along `normal`, if the pair is level across that plane and slides along it. That needs a gap
    /// within the coplanar tolerance, which the motion does not take below that tolerance, and a motion that is more
    /// nearly parallel to this plane than to the one at the nearest points.
    pub fn level_plane(&self, normal: DVec3) -> Option<Separation> {
        let PairQuery { coasting, coplanar_tolerance, .. } = *self.query;
        let ([a, b], present) = (self.shapes, self.nearest.separation.normal);
        let is_present = normal.distance_squared(present) < SEAM_MIN_TILT * SEAM_MIN_TILT;
        if is_present || self.rate(normal) >= self.rate(present) {
            return None;
        }
        let plane = Separation { normal, distance: gap_along(&Convex::pair(a, b), normal) };
        (plane.distance.abs() < coplanar_tolerance && plane.after(coasting) > -coplanar_tolerance)
            .then_some(plane)
    }

    /// Where the shapes touch across a level `plane`. It is `None` while they are still apart, because a face must not
    /// hold up a body that is over a real gap. `outline` is scratch space.
    pub fn contact(&self, plane: Separation, outline: &mut Vec<DVec3>) -> Option<Closest> {
        let Closest { separation, on_first } = *self.nearest;
        if separation.distance > self.query.coplanar_tolerance {
            return None;
        }
        let [a, b] = Convex::pair(self.shapes[0], self.shapes[1]);
        let on_second = on_first - separation.normal * separation.distance;
        // A curved shape touches the plane at its lowest point. A force at its nearest point would make it spin.
        let on_first = lowest_point(&a, -plane.normal, on_first, outline)
            .or_else(|| {
                let on_second = lowest_point(&b, plane.normal, on_second, outline)?;
                Some(on_second + plane.normal * plane.distance)
            })
            .unwrap_or(on_first);
        Some(Closest { separation: plane, on_first })
    }

    /// How far the pair moves along a normal in the substep, either way, in m.
    fn rate(&self, normal: DVec3) -> f64 {
        normal.dot(self.query.coasting).abs()
    }
}

/// The separation of two shapes with these `nearest` points, or that along a face if they overlap less across it. GJK
/// finds only a local minimum of a shallow overlap. Just past a seam that is the overlap across the next slab's side,
/// which grows as the body slides on, and is no real overlap.
pub(crate) fn least_overlap([a, b]: [&Placed; 2], nearest: &Closest) -> Separation {
    let mut best = nearest.separation;
    let is_exact = matches!(
        (a.shape, b.shape),
        (Shape::Box { .. }, Shape::Box { .. })
            | (Shape::Sphere { .. } | Shape::Plane { .. }, _)
            | (_, Shape::Sphere { .. } | Shape::Plane { .. })
    );
    if best.distance < 0.0 && !is_exact {
        let pair = Convex::pair(a, b);
        separating_faces(&pair, nearest, -best.distance, |normal| {
            let distance = gap_along(&pair, normal);
            best = if distance > best.distance { Separation { normal, distance } } else { best };
        });
    }
    best
}

/// Calls `each` with the contact normal of every face of either shape across which their overlap may be below `depth`,
/// as far as their `nearest` points tell.
#[inline]
fn separating_faces(
    [a, b]: &[Convex; 2],
    nearest: &Closest,
    depth: f64,
    mut each: impl FnMut(DVec3),
) {
    let Closest { separation, on_first } = *nearest;
    b.faces_below(on_first, depth, &mut each);
    // A contact normal points from the second shape to the first.
    a.faces_below(on_first - separation.normal * separation.distance, depth, |face| each(-face));
}

/// The point of a shape that lies furthest in the direction `down`, and nearest to `near` if there is a line of them.
/// It is `None` if a flat face points that way.
fn lowest_point(
    shape: &Convex,
    down: DVec3,
    near: DVec3,
    outline: &mut Vec<DVec3>,
) -> Option<DVec3> {
    match shape.feature(down, near, outline) {
        Feature::Face(_) => None,
        Feature::Point => Some(shape.support(down) + down * shape.convex_radius()),
        Feature::Line(_) => {
            let (from, along) = (outline[0], outline[1] - outline[0]);
            let length_squared = along.length_squared().max(f64::MIN_POSITIVE);
            Some(from + along * ((near - from).dot(along) / length_squared).clamp(0.0, 1.0))
        }
    }
}
