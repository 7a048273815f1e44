//! The contact points of two convex shapes.

use crate::boxes::{self, Cuboid, SIGNS};
use crate::clip::{Clipper, FLUSH, PARALLEL};
use crate::convex::{Convex, Feature, gap_along};
use crate::distance::{NEAR_ENOUGH, advance, closest, gap_before};
use crate::gjk::{Closest, SimplexCache};
use crate::hull::outline;
use crate::shape::{Placed, Shape};
use glam::{DMat3, DVec3};

/// The most points that one face needs.
const MAX_POINTS: usize = 8;
/// Gaps this close, as a share of the smaller size, are equally deep.
const LEVEL: f64 = 1e-4;

/// One point of a contact manifold.
#[derive(Clone, Copy, Debug)]
pub struct ContactPoint {
    /// A unit vector from the second shape to the first.
    pub normal: DVec3,
    /// From each shape's origin to the point on its surface.
    pub arms: [DVec3; 2],
    /// The distance along the normal; negative when they overlap.
    pub gap: f64,
}

/// How two shapes may come together.
#[derive(Clone, Copy, Debug)]
pub struct PairQuery {
    /// About how far the first will move against the second. Normals are taken where they would meet.
    pub travel: DVec3,
    /// Points with a wider gap are left out.
    pub margin: f64,
    /// Half the least width of the smaller body.
    pub size: f64,
    /// Faces that lie in one plane to within this are one surface, with no edge to trip on.
    pub coplanar_tolerance: f64,
}

/// Finds contact points. It holds only scratch space.
#[derive(Default)]
pub struct ConvexManifolds(Clipper);

/// A pair of shapes, with the first shifted to where they meet.
#[derive(Clone, Copy)]
pub(crate) struct Encounter<'a> {
    pub a: &'a Placed<'a>,
    pub b: &'a Placed<'a>,
    pub shift: DVec3,
    pub meeting: &'a PairQuery,
}

impl Encounter<'_> {
    /// Appends a point, which is measured from the first shape's origin, if it is near enough.
    #[inline]
    fn emit(&self, arm: DVec3, normal: DVec3, gap: f64, out: &mut Vec<ContactPoint>) {
        let arms = [arm, self.a.position - self.b.position + self.shift + arm - normal * gap];
        let gap = gap_before(gap, normal, self.shift);
        if gap <= self.meeting.margin {
            out.push(ContactPoint { normal, arms, gap });
        }
    }

    /// Whether faces of both lie in one plane other than `face`, so that they meet at most along an
    /// edge. That must not count: a block has to slide from one paving stone on to the next.
    fn grazes(&self, face: DVec3) -> bool {
        let (pair, coplanar_tolerance) =
            (Convex::pair(self.a, self.b), self.meeting.coplanar_tolerance);
        let (ahead, mut grazes) = (gap_along(&pair, face), false);
        pair[1].normals(|other| {
            if other.dot(face) < 0.9 && ahead > -coplanar_tolerance {
                let beside = gap_along(&pair, other);
                grazes |= beside > -coplanar_tolerance && beside.min(ahead) < coplanar_tolerance;
            }
        });
        grazes
    }
}

impl ConvexManifolds {
    /// Appends the points that keep one convex shape from another. A plane must come second.
    pub fn of_convex(
        &mut self,
        [a, b]: [&Placed; 2],
        meeting: &PairQuery,
        hint: &mut SimplexCache,
        out: &mut Vec<ContactPoint>,
    ) {
        let PairQuery { travel, margin, size, coplanar_tolerance } = *meeting;
        let goal = [0.0, NEAR_ENOUGH * size];
        if let (Shape::Box { half }, Shape::Box { half: other }) = (a.shape, b.shape) {
            if boxes::still_apart([(a, half), (b, other)], hint, margin).is_some() {
                return;
            }
            let first = Cuboid::new(&a.moved(-a.position), half);
            let second = Cuboid::new(&b.moved(-a.position), other);
            let mut axes = boxes::axes(&first, &second, margin);
            *hint = SimplexCache::along(axes.best().normal);
            if axes.best().distance > margin || axes.graze(coplanar_tolerance) {
                return;
            }
            let (time, _) = advance(axes.best(), travel, goal, |shift| {
                axes = boxes::axes(&first.moved(shift), &second, f64::INFINITY);
                axes.best()
            });
            let at = Encounter { a, b, shift: travel * time, meeting };
            return boxes::manifold(&first, &second.moved(-at.shift), &axes, |arm, normal, gap| {
                at.emit(arm, normal, gap, out);
            });
        }

        let mut there = closest(a, b, hint, size, margin);
        if there.apart.distance <= margin {
            let ahead = &mut hint.clone();
            let (time, _) = advance(there.apart, travel, goal, |shift| {
                there = closest(&a.moved(shift), b, ahead, size, f64::INFINITY);
                there.apart
            });
            let first = out.len();
            self.around(Encounter { a, b, shift: travel * time, meeting }, &there, out);
            thin(out, first, size);
        }
    }

    /// Appends the nearest point and those that share its plane.
    pub(crate) fn around(&mut self, at: Encounter, nearest: &Closest, out: &mut Vec<ContactPoint>) {
        let Closest { apart, on_first } = *nearest;
        let first = out.len();
        if self.across(at, apart.normal, Some(nearest), out) {
            let level =
                gap_before(apart.distance, apart.normal, at.shift) + LEVEL * at.meeting.size;
            if !out[first..].iter().any(|point| point.gap <= level) {
                at.emit(on_first, apart.normal, apart.distance, out);
            }
        }
    }

    /// Appends the points where faces or lines lie over each other along `normal`.
    /// Returns `false` if the shapes only graze.
    pub(crate) fn across(
        &mut self,
        at: Encounter,
        normal: DVec3,
        near: Option<&Closest>,
        out: &mut Vec<ContactPoint>,
    ) -> bool {
        let a = at.a;
        if let (Shape::Sphere { .. }, _) | (_, Shape::Sphere { .. }) = (a.shape, at.b.shape) {
            return true;
        }
        let pair = Convex::pair(&a.moved(at.shift), at.b);
        if let Shape::Plane { .. } = at.b.shape {
            let height = normal.dot(a.position - at.b.position + at.shift);
            let mut emit = |arm: DVec3| at.emit(arm, normal, height + normal.dot(arm), out);
            let axes = DMat3::from_quat(a.orientation);
            match a.shape {
                Shape::Box { half } => SIGNS.iter().for_each(|&sign| emit(axes * (sign * half))),
                Shape::Hull(hull, scale) => {
                    hull.corners.iter().for_each(|&p| emit(axes * p * scale))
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
            && first.dot(second) < -PARALLEL
            && at.grazes(second)
        {
            return false;
        }
        self.0.clip(features, normal, at.meeting.size, |arm, gap| at.emit(arm, normal, gap, out));
        true
    }
}

/// Keeps a few of the points from `first` on: the deepest, and then each time the one furthest from
/// those kept. That order also suits the sweeps, which chase their error in a circle if the points
/// go round the rim.
pub(crate) fn thin(all: &mut Vec<ContactPoint>, first: usize, size: f64) {
    if all.len() < first + 2 {
        return;
    }
    let deepest = all[first..].iter().map(|point| point.gap).fold(f64::INFINITY, f64::min);
    let is_flat = |point: &ContactPoint| point.gap <= deepest + LEVEL * size;
    if all[first..].iter().filter(|point| is_flat(point)).count() > 4 {
        // A flat patch is held by its corners, however many pieces it was cut from.
        let flat = all[first..].iter().filter(|point| is_flat(point)).map(|point| point.arms[0]);
        let corners = outline(flat.collect(), all[first].normal, FLUSH * size);
        all.extract_if(first.., |point| is_flat(point) && !corners.contains(&point.arms[0]))
            .count();
    }
    let points = &mut all[first..];
    let level =
        points.iter().map(|point| point.gap).fold(f64::INFINITY, f64::min) + 0.1 * LEVEL * size;
    let (mut kept, mut next) = (0, points.iter().position(|point| point.gap <= level));
    while let Some(k) = next.filter(|_| kept < MAX_POINTS) {
        points.swap(kept, k);
        kept += 1;
        // A later point must win clearly, so that rounding does not choose among equals.
        let mut furthest = (FLUSH * size).powi(2);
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
