//! Where the faces of two convex shapes lie over each other.

use crate::convex::{Convex, Feature};
use crate::gjk::Closest;
use glam::DVec3;

/// As a share of the smaller size: points closer than this are merged, and a corner may hang this far
/// over a flush side, so that rounding does not multiply the points of aligned faces.
pub(crate) const FLUSH: f64 = 1e-3;
/// The cosine beyond which two faces count as parallel.
pub(crate) const PARALLEL: f64 = 0.9999;
/// The cosine beyond which two lines lie along each other, and touch at both ends.
const ALONGSIDE: f64 = 0.995;

/// Sutherland-Hodgman: calls `keep` with the part of a polygon where `beyond` is at most zero, and
/// with corners up to `slack`. If that is all of it, returns `false` instead.
#[inline]
pub(crate) fn cut(
    corners: &[DVec3],
    slack: f64,
    beyond: impl Fn(DVec3) -> f64,
    mut keep: impl FnMut(DVec3),
) -> bool {
    if corners.iter().all(|&corner| beyond(corner) <= slack) {
        return false;
    }
    let mut from = corners[corners.len() - 1];
    let mut start = beyond(from);
    for &to in corners {
        let end = beyond(to);
        if (start > slack) != (end > slack) && start.min(end) < 0.0 {
            keep(from.lerp(to, start / (start - end)));
        }
        if end <= slack {
            keep(to);
        }
        (from, start) = (to, end);
    }
    true
}

/// Scratch space for polygons.
#[derive(Default)]
pub(crate) struct Clipper {
    outlines: [Vec<DVec3>; 2],
    spare: Vec<DVec3>,
}

impl Clipper {
    /// Looks up the features that face each other along `normal`, at `near` if that is known.
    pub fn features(
        &mut self,
        [a, b]: &[Convex; 2],
        normal: DVec3,
        near: Option<&Closest>,
    ) -> [Feature; 2] {
        let (on_a, on_b) = match near {
            Some(near) => (near.on_first, near.on_first - normal * near.apart.distance),
            None => (a.support(-normal), b.support(normal)),
        };
        match a.feature(-normal, on_a, &mut self.outlines[0]) {
            Feature::Point => [Feature::Point; 2],
            first => [first, b.feature(normal, on_b, &mut self.outlines[1])],
        }
    }

    /// The corners of the first of those features.
    pub fn first_outline(&self) -> &[DVec3] {
        &self.outlines[0]
    }

    /// Calls `emit(point on the first, gap)` for each corner of the region that those features share,
    /// as seen along `normal`.
    pub fn clip(
        &mut self,
        features: [Feature; 2],
        normal: DVec3,
        size: f64,
        mut emit: impl FnMut(DVec3, f64),
    ) {
        let Self { outlines: [of_a, of_b], spare } = self;
        let mut trim = |outline: &mut Vec<DVec3>, origin: DVec3, outward: DVec3| {
            let slack = FLUSH * size * outward.length();
            spare.clear();
            if cut(outline, slack, |p| (p - origin).dot(outward), |p| spare.push(p)) {
                std::mem::swap(outline, spare);
            }
        };
        let (reference, incident, face, up) = match features {
            [Feature::Point, _] | [_, Feature::Point] => return,
            [_, Feature::Face(face)] => (of_b, of_a, face, normal),
            [Feature::Face(face), _] => (of_a, of_b, face, -normal),
            [Feature::Line(first), Feature::Line(second)] => {
                let (from, to) = (of_b[0], of_b[1]);
                let along = (to - from).normalize();
                if (of_a[1] - of_a[0]).normalize().dot(along).abs() > ALONGSIDE
                    && first + second > 0.0
                {
                    trim(of_a, from, -along);
                    trim(of_a, to, along);
                    for &point in of_a.iter() {
                        // Both surfaces fall away to the side of their lines.
                        let offset = (point - from).reject_from_normalized(along);
                        let aside = offset.reject_from_normalized(normal).length_squared();
                        emit(point, offset.dot(normal) + aside / (2.0 * (first + second)));
                    }
                }
                return;
            }
        };
        let mut from = reference[reference.len() - 1];
        for &to in reference.iter() {
            trim(incident, from, (to - from).cross(up));
            from = to;
        }
        let slope = face / face.dot(up);
        for &point in incident.iter() {
            let gap = (point - from).dot(slope);
            emit(if up == normal { point } else { point + normal * gap }, gap);
        }
    }
}
