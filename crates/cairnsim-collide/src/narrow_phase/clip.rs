//! Contact points from the supporting features of two convex shapes, by clipping the incident one to the reference one.

use super::gjk::Closest;
use crate::math::polygon;
use crate::shapes::convex::{Convex, Feature};
use cairnsim_tuning::geometry::{CLIP_TOLERANCE, PARALLEL_LINES};
use glam::DVec3;

/// Scratch space for the corners of the two features, and for the result of a clip.
#[derive(Default)]
pub(crate) struct Clipper {
    outlines: [Vec<DVec3>; 2],
    clipped: Vec<DVec3>,
}

impl Clipper {
    /// Finds the two supporting features that face each other along `normal`, and keeps their corners. `near` gives the
    /// closest points, if they are known.
    pub fn features(
        &mut self,
        [a, b]: &[Convex; 2],
        normal: DVec3,
        near: Option<&Closest>,
    ) -> [Feature; 2] {
        let (on_a, on_b) = match near {
            Some(near) => (near.on_first, near.on_first - normal * near.separation.distance),
            None => (a.support(-normal), b.support(normal)),
        };
        match a.feature(-normal, on_a, &mut self.outlines[0]) {
            Feature::Point => [Feature::Point; 2],
            first => [first, b.feature(normal, on_b, &mut self.outlines[1])],
        }
    }

    /// The corners of the first shape's feature, from the last call of [`features`](Self::features).
    pub fn first_outline(&self) -> &[DVec3] {
        &self.outlines[0]
    }

    /// Scratch space for the corners of one feature.
    pub fn scratch(&mut self) -> &mut Vec<DVec3> {
        &mut self.clipped
    }

    /// Calls `emit(point on the first shape, gap)` for each corner of the region where the two features overlap, as
    /// seen along `normal`.
    pub fn clip(
        &mut self,
        features: [Feature; 2],
        normal: DVec3,
        size: f64,
        mut emit: impl FnMut(DVec3, f64),
    ) {
        let Self { outlines: [of_a, of_b], clipped } = self;
        let mut trim = |outline: &mut Vec<DVec3>, origin: DVec3, outward: DVec3| {
            let tolerance = CLIP_TOLERANCE * size * outward.length();
            clipped.clear();
            if polygon::clip(outline, tolerance, |p| (p - origin).dot(outward), |p| clipped.push(p))
            {
                std::mem::swap(outline, clipped);
            }
        };
        let (reference, incident, face, up) = match features {
            [Feature::Point, _] | [_, Feature::Point] => return,
            [_, Feature::Face(face)] => (of_b, of_a, face, normal),
            [Feature::Face(face), _] => (of_a, of_b, face, -normal),
            [Feature::Line(first), Feature::Line(second)] => {
                let (from, to) = (of_b[0], of_b[1]);
                let along = (to - from).normalize();
                if (of_a[1] - of_a[0]).normalize().dot(along).abs() > PARALLEL_LINES
                    && first + second > 0.0
                {
                    trim(of_a, from, -along);
                    trim(of_a, to, along);
                    for &point in of_a.iter() {
                        // Where the lines are a distance `x` apart sideways, the curvature of the two surfaces adds `x²
                        // / (2 (r₁ + r₂))` to the gap.
                        let offset = (point - from).reject_from_normalized(along);
                        let lateral_squared =
                            offset.reject_from_normalized(normal).length_squared();
                        emit(
                            point,
                            offset.dot(normal) + lateral_squared / (2.0 * (first + second)),
                        );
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
