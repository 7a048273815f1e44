//! The contact manifold of two convex shapes: up to eight points that share a normal.
//!
//! The normal is taken at the time of impact, and the faces that meet there are clipped against each other. Each point
//! gets a friction cone of its own. Points carry no feature ids, because rounding error changes how aligned faces clip.
//! The warm start matches old and new points by position instead.

use super::boxes::{self, Cuboid};
use super::clip::Clipper;
use super::convex_distance::closest;
use super::gjk::{self, Closest, SimplexCache};
use super::seams::{Approach, is_arriving, least_overlap};
use super::time_of_impact::{advance, gap_before};
use crate::math::bounds::CUBE_CORNERS;
use crate::math::polygon::convex_outline;
use crate::math::separation::Separation;
use crate::shapes::convex::{Convex, Feature, gap_along};
use crate::shapes::shape::{Placed, Shape};
use cairnsim_tuning::geometry::{
    ADVANCE_TOLERANCE, CLIP_TOLERANCE, EQUAL_GAP, MAX_MANIFOLD_POINTS, PARALLEL_FACES, SAME_SURFACE,
};
use glam::{DMat3, DVec3};

/// One point of a contact manifold.
#[derive(Clone, Copy, Debug, serde::Serialize, serde::Deserialize)]
pub struct ContactPoint {
    /// A unit vector from the second shape to the first.
    pub normal: DVec3,
    /// The vectors from each shape's origin to the contact point on its surface, in m.
    pub arms: [DVec3; 2],
    /// The present distance along the normal, in m. It is negative when the shapes overlap.
    pub gap: f64,
}

/// The parameters of the search for one pair's contact points. Lengths are in m.
#[derive(Clone, Copy, Debug)]
pub struct PairQuery {
    /// The expected displacement of the first shape relative to the second. Normals are taken at the point of that path
    /// where the shapes would touch.
    pub travel: DVec3,
    /// That displacement at the velocities with which the substep began, at the origin of the shape with the smaller
    /// outer radius. It leaves out the applied forces, which a support cancels, and so shows along which faces the pair
    /// is sliding.
    pub coasting: DVec3,
    /// The rotation of the first shape relative to the second at those velocities, in rad.
    pub turning: DVec3,
    /// The speculative margin: points with a wider gap are left out.
    pub margin: f64,
    /// The size of the pair: half the least width of the smaller body.
    pub size: f64,
    /// Faces that are coplanar to within this count as one surface, and the internal edge between them makes no
    /// contact.
    pub coplanar_tolerance: f64,
}

impl PairQuery {
    /// The distance from the path `travel` within which pieces are gathered: the speculative margin, less the part of
    /// it that stands for that path.
    pub(crate) fn path_margin(&self) -> f64 {
        (self.margin - 0.5 * self.travel.length()).max(0.0)
    }
}

/// Finds the contact points of convex pairs. It holds only scratch space.
#[derive(Default)]
pub struct ConvexManifolds(Clipper);

/// A pair of shapes, and the `shift` that takes the first to where it would touch the second.
#[derive(Clone, Copy)]
pub(crate) struct ShiftedPair<'a> {
    pub a: &'a Placed<'a>,
    pub b: &'a Placed<'a>,
    pub shift: DVec3,
    pub query: &'a PairQuery,
}

impl ShiftedPair<'_> {
    /// Appends a contact point, unless its present gap exceeds the speculative margin. `arm` runs from the first
    /// shape's origin to the point, and `gap` is the gap after the shift.
    #[inline]
    fn emit(&self, arm: DVec3, normal: DVec3, gap: f64, out: &mut Vec<ContactPoint>) {
        let arms = [arm, self.a.position - self.b.position + self.shift + arm - normal * gap];
        let gap = gap_before(gap, normal, self.shift);
        if gap <= self.query.margin {
            out.push(ContactPoint { normal, arms, gap });
        }
    }

    /// Whether the shapes, which meet on the face of `b` with the normal `face`, are also separated along another face
    /// normal of `b`, to within the coplanar tolerance. They then meet only along an internal edge. That must make no
    /// contact, so that a block can slide from one paving stone on to the next.
    fn meet_only_at_an_edge(&self, face: DVec3) -> bool {
        let (pair, coplanar_tolerance) =
            (Convex::pair(self.a, self.b), self.query.coplanar_tolerance);
        let (ahead, mut is_at_edge) = (gap_along(&pair, face), false);
        pair[1].normals(|other| {
            if other.dot(face) < SAME_SURFACE && ahead > -coplanar_tolerance {
                let beside = gap_along(&pair, other);
                is_at_edge |=
                    beside > -coplanar_tolerance && beside.min(ahead) < coplanar_tolerance;
            }
        });
        is_at_edge
    }
}

impl ConvexManifolds {
    /// Appends the contact points of two convex shapes to `out`, and updates the pair's `cache`. If one shape is a
    /// plane, it must be the second.
    pub fn of_convex(
        &mut self,
        [a, b]: [&Placed; 2],
        query: &PairQuery,
        cache: &mut SimplexCache,
        out: &mut Vec<ContactPoint>,
    ) {
        let PairQuery { travel, margin, size, coplanar_tolerance, .. } = *query;
        let tolerance = ADVANCE_TOLERANCE * size;
        if let (Shape::Box { half }, Shape::Box { half: other }) = (a.shape, b.shape) {
            if boxes::still_apart([(a, half), (b, other)], cache, margin).is_some() {
                return;
            }
            let first = Cuboid::new(&a.moved(-a.position), half);
            let second = Cuboid::new(&b.moved(-a.position), other);
            let mut axes = boxes::axes(&first, &second, margin);
            *cache = SimplexCache::along(axes.best().normal);
            if axes.best().distance > margin || axes.meet_only_at_an_edge(coplanar_tolerance) {
                return;
            }
            if is_arriving(axes.best(), query)
                && axes.has_other_level_face([&first, &second], coplanar_tolerance)
            {
                // The separating axis test gives no nearest points.
                let (pair, fresh) = (Convex::pair(a, b), &mut SimplexCache::default());
                let nearest = gjk::closest(&pair, axes.best().normal, fresh, size, f64::INFINITY);
                if self.slide_on_to_face([a, b], &nearest, query, cache, out) {
                    return;
                }
            }
            let (time, _) = advance(axes.best(), travel, 0.0, tolerance, |shift| {
                axes = boxes::axes(&first.moved(shift), &second, f64::INFINITY);
                axes.best()
            });
            let shifted = ShiftedPair { a, b, shift: travel * time, query };
            return boxes::manifold(
                &first,
                &second.moved(-shifted.shift),
                &axes,
                |arm, normal, gap| {
                    shifted.emit(arm, normal, gap, out);
                },
            );
        }

        let mut at_impact = closest(a, b, cache, size, margin);
        if at_impact.separation.distance <= margin
            && !self.slide_on_to_face([a, b], &at_impact, query, cache, out)
        {
            let ahead = &mut cache.clone();
            let (time, _) = advance(at_impact.separation, travel, 0.0, tolerance, |shift| {
                at_impact = closest(&a.moved(shift), b, ahead, size, f64::INFINITY);
                at_impact.separation
            });
            let first = out.len();
            self.add_manifold(ShiftedPair { a, b, shift: travel * time, query }, &at_impact, out);
            reduce_manifold(out, first, size);
        }
    }

    /// Whether one shape is sliding on to a level face of the other. If so, appends their contact points on that face.
    #[inline]
    fn slide_on_to_face(
        &mut self,
        [a, b]: [&Placed; 2],
        nearest: &Closest,
        query: &PairQuery,
        cache: &mut SimplexCache,
        out: &mut Vec<ContactPoint>,
    ) -> bool {
        let Some(approach) = Approach::of([a, b], nearest, query) else { return false };
        let Some(plane) = approach.level_face() else { return false };
        // GJK keeps to the local minimum of overlap that it starts from, which must not be the one across the edge.
        *cache = SimplexCache::along(plane.normal);
        let first = out.len();
        self.add_level_points(
            ShiftedPair { a, b, shift: DVec3::ZERO, query },
            &approach,
            plane,
            out,
        );
        reduce_manifold(out, first, query.size);
        true
    }

    /// Appends the contact points of a pair that is not shifted, and that slides along a level `plane`.
    pub(crate) fn add_level_points(
        &mut self,
        pair: ShiftedPair,
        approach: &Approach,
        plane: Separation,
        out: &mut Vec<ContactPoint>,
    ) {
        if let Some(touching) = approach.contact(plane, self.0.scratch()) {
            self.add_manifold(pair, &touching, out);
        }
    }

    /// Appends the clipped points along the normal of `nearest`. Also appends the nearest point itself, if no clipped
    /// point is as deep.
    pub(crate) fn add_manifold(
        &mut self,
        shifted: ShiftedPair,
        nearest: &Closest,
        out: &mut Vec<ContactPoint>,
    ) {
        let Closest { separation, on_first } = *nearest;
        let first = out.len();
        if self.add_clipped_points(shifted, separation.normal, Some(nearest), out) {
            let is_reached = |distance: f64, points: &[ContactPoint]| {
                let deep_enough = gap_before(distance, separation.normal, shifted.shift)
                    + EQUAL_GAP * shifted.query.size;
                points.iter().any(|point| point.gap <= deep_enough)
            };
            let mut distance = separation.distance;
            if out.len() > first + 2 && !is_reached(distance, &out[first..]) {
                // Along the normal of a small face that is slightly tilted, a far corner of a large one overlaps more.
                let pair = [&shifted.a.moved(shifted.shift), shifted.b];
                distance = least_overlap(pair, nearest).distance;
            }
            if !is_reached(distance, &out[first..]) {
                shifted.emit(on_first, separation.normal, distance, out);
            }
        }
    }

    /// Appends the corners of the region where the shapes' supporting features overlap, as seen along `normal`. Returns
    /// `false`, and appends nothing, if the shapes meet only along an internal edge.
    pub(crate) fn add_clipped_points(
        &mut self,
        shifted: ShiftedPair,
        normal: DVec3,
        near: Option<&Closest>,
        out: &mut Vec<ContactPoint>,
    ) -> bool {
        let a = shifted.a;
        if let (Shape::Sphere { .. }, _) | (_, Shape::Sphere { .. }) = (a.shape, shifted.b.shape) {
            return true;
        }
        let pair = Convex::pair(&a.moved(shifted.shift), shifted.b);
        if let Shape::Plane { .. } = shifted.b.shape {
            let height = normal.dot(a.position - shifted.b.position + shifted.shift);
            let mut emit = |arm: DVec3| shifted.emit(arm, normal, height + normal.dot(arm), out);
            let axes = DMat3::from_quat(a.orientation);
            match a.shape {
                Shape::Box { half } => {
                    CUBE_CORNERS.iter().for_each(|&sign| emit(axes * (sign * half)))
                }
                Shape::Hull(hull, scale) => {
                    hull.vertices.iter().for_each(|&p| emit(axes * p * scale))
                }
                _ => {
                    self.0.features(&pair, normal, near);
                    self.0.first_outline().iter().copied().for_each(emit);
                }
            }
            return true;
        }
        let features = self.0.features(&pair, normal, near);
        if let [Feature::Face(first), Feature::Face(second)] = features
            && first.dot(second) < -PARALLEL_FACES
            && shifted.meet_only_at_an_edge(second)
        {
            return false;
        }
        self.0.clip(features, normal, shifted.query.size, |arm, gap| {
            shifted.emit(arm, normal, gap, out)
        });
        true
    }
}

/// Drops those points of a rigid convex pair, from the index `first` on, that rise so steeply from the deepest that
/// they cannot close before it does. The bodies would have to turn further than the speculative margin allows for.
/// Between tilted faces that is most of the corners of the clipped region.
#[inline]
pub fn drop_steep_points(all: &mut Vec<ContactPoint>, first: usize, query: &PairQuery) {
    let Some(&deepest) = all[first..].iter().min_by(|p, q| p.gap.total_cmp(&q.gap)) else { return };
    let turn = (query.margin - deepest.gap.max(0.0)) / query.size;
    let is_steep = |point: &mut ContactPoint| {
        (point.gap - deepest.gap).powi(2)
            > turn * turn * point.arms[0].distance_squared(deepest.arms[0])
    };
    all.extract_if(first.., is_steep).count();
}

/// Reduces the points of `all` from the index `first` on to at most [`MAX_MANIFOLD_POINTS`]. It keeps the deepest, and
/// then repeatedly the one furthest from those already kept. That order also helps Gauss-Seidel, which converges badly
/// if the points go round the polygon.
pub(crate) fn reduce_manifold(all: &mut Vec<ContactPoint>, first: usize, size: f64) {
    if all.len() < first + 2 {
        return;
    }
    let deepest = all[first..].iter().map(|point| point.gap).fold(f64::INFINITY, f64::min);
    let is_flat = |point: &ContactPoint| point.gap <= deepest + EQUAL_GAP * size;
    if all[first..].iter().filter(|point| is_flat(point)).count() > 4 {
        // Of many equally deep points, keep only the corners of their convex hull. The others add no support, and arise
        // where the face lies on several triangles.
        let flat = all[first..].iter().filter(|point| is_flat(point)).map(|point| point.arms[0]);
        let corners = convex_outline(flat.collect(), all[first].normal, CLIP_TOLERANCE * size);
        all.extract_if(first.., |point| is_flat(point) && !corners.contains(&point.arms[0]))
            .count();
    }
    let points = &mut all[first..];
    let deep_enough =
        points.iter().map(|point| point.gap).fold(f64::INFINITY, f64::min) + 0.1 * EQUAL_GAP * size;
    let (mut kept, mut next) = (0, points.iter().position(|point| point.gap <= deep_enough));
    while let Some(k) = next.filter(|_| kept < MAX_MANIFOLD_POINTS) {
        points.swap(kept, k);
        kept += 1;
        // A later point must be further by a clear factor, so that rounding error does not choose between equal
        // distances.
        let mut furthest = (CLIP_TOLERANCE * size).powi(2);
        next = None;
        for (k, point) in points.iter().enumerate().skip(kept) {
            let distances =
                points[..kept].iter().map(|p| p.arms[0].distance_squared(point.arms[0]));
            let distance = distances.fold(f64::INFINITY, f64::min);
            if distance > furthest {
                (furthest, next) = (1.001 * distance, Some(k));
            }
        }
    }
    all.truncate(first + kept);
}
