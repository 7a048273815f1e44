//! The contact points of two facing surfaces, chosen among the corners at which their facets overlap.
//!
//! The gap is linear over the overlap of two facets, so only the corners matter. Each is a vertex over a face, or a
//! crossing of two edges, and has the exact normal of that contact. The surfaces rest on the corners at which the gap
//! has a local minimum, and those follow the surfaces as they slide. A few other corners are added, so that the
//! surfaces cannot rock about the minima.

use super::manifold::{ContactPoint, PairQuery, reduce_manifold};
use super::triangles::{Overlap, Side, Triangle};
use crate::shapes::shape::Placed;
use cairnsim_tuning::geometry::{
    CLIP_TOLERANCE, LEVEL_CORNERS, MAX_CROSSING_TILT, PARALLEL_FACES, SAME_SURFACE,
};
use glam::DVec3;

/// The direction along which corners are sorted. It is oblique, so that those in a plane of the axes do not tie.
const SORT_DIRECTION: DVec3 = DVec3::new(0.36, 0.48, 0.8);

/// A corner of the overlap of two facing facets.
#[derive(Clone, Copy)]
struct Corner {
    /// The point on the first facet, in m from the first body's origin.
    arm: DVec3,
    /// Its projection on [`SORT_DIRECTION`], in m.
    rank: f64,
    normal: DVec3,
    /// The gap here, in m.
    gap: f64,
    /// The least gap of the overlap, in m.
    least_gap: f64,
    /// The normals of the two facets, with the sign of the contact normal.
    faces: [DVec3; 2],
}

/// The corners of the overlaps of one pair of bodies.
#[derive(Default)]
pub(crate) struct Corners(Vec<Corner>);

impl Corners {
    /// Adds the corners of the `overlap` of an upper triangle over a base. `up` is the base's normal on the side where
    /// the upper one belongs.
    pub fn add(&mut self, triangles @ [upper, base]: [&Triangle; 2], up: DVec3, overlap: &Overlap) {
        let faces = [upper.facet.normal * upper.facet.normal.dot(up).signum(), up];
        let gap_at = |arm: DVec3| up.dot(arm - base.facet.corners[0]);
        let least_gap = overlap.corners().map(|(arm, _)| gap_at(arm)).fold(f64::INFINITY, f64::min);
        self.0.extend(overlap.corners().map(|(arm, sides)| {
            let normal = match sides {
                [Side::Upper(_), Side::Upper(_)] => faces[1],
                [Side::Base(_), Side::Base(_)] => faces[0],
                [Side::Upper(i), Side::Base(j)] | [Side::Base(j), Side::Upper(i)] => {
                    crossing_normal(triangles, [i, j], up)
                }
            };
            Corner {
                arm,
                rank: arm.dot(SORT_DIRECTION),
                normal,
                gap: gap_at(arm),
                least_gap,
                faces,
            }
        }));
    }

    /// Appends the contact points of the two `bodies` to `out`, and removes all corners.
    pub fn drain_into(
        &mut self,
        [a, b]: [&Placed; 2],
        query: &PairQuery,
        out: &mut Vec<ContactPoint>,
    ) {
        let (corners, radius) = (&mut self.0, CLIP_TOLERANCE * query.size);
        corners.sort_unstable_by(|p, q| p.rank.total_cmp(&q.rank));
        let (mut minima, mut rest, mut first) = (Vec::new(), Vec::new(), 0);
        for corner in corners.iter().filter(|corner| corner.gap <= query.margin) {
            let Corner { arm, rank, normal, gap, faces, .. } = *corner;
            // The least gap of the overlaps that meet at this corner, and the greatest angle of their facets to its
            // normal, in rad.
            let (mut least_gap, mut bend) = (gap, 0.0_f64);
            first += corners[first..].iter().take_while(|other| other.rank < rank - radius).count();
            for other in corners[first..].iter().take_while(|other| other.rank <= rank + radius) {
                if other.arm.distance_squared(arm) < radius * radius
                    && other.faces[1].dot(faces[1]) > SAME_SURFACE
                {
                    least_gap = least_gap.min(other.least_gap);
                    bend =
                        other.faces.iter().fold(bend, |bend, face| bend.max(face.distance(normal)));
                }
            }
            let arms = [arm, a.position - b.position + arm - faces[1] * gap];
            // Each overlap measures its gaps along its own normal, so that one gap can differ by the cosine of the
            // bend.
            if gap - least_gap <= LEVEL_CORNERS * query.size + bend * bend * gap.abs() {
                minima.push(ContactPoint { normal, arms, gap });
            } else {
                // This corner must bear no load until it is as low as the minimum beside it. So it may sink as deep as
                // that has, and also by the error that its normal makes in sliding over the bend.
                let from_centre =
                    arms[usize::from(a.shape.outer_radius() > b.shape.outer_radius())];
                let slide = (query.coasting + query.turning.cross(from_centre)).length();
                rest.push(ContactPoint {
                    normal,
                    arms,
                    gap: gap - least_gap.min(0.0) + bend * slide,
                });
            }
        }
        corners.clear();
        reduce_by_normal(minima, PARALLEL_FACES, query.size, out);
        reduce_by_normal(rest, SAME_SURFACE, query.size, out);
    }
}

/// The normal at the crossing of an edge of the upper triangle with one of the base. It is the base's normal `up`,
/// turned about the base's edge until it is square to the other. Where the edges are nearly parallel, that tilt holds
/// only over a tiny motion, and so it is limited.
fn crossing_normal([upper, base]: [&Triangle; 2], [i, j]: [u8; 2], up: DVec3) -> DVec3 {
    let (edge, across) = (upper.edge(i.into()), base.edge(j.into()).cross(up).normalize());
    let limit = MAX_CROSSING_TILT * upper.facet.normal.cross(up).length();
    let tilt = -edge.dot(up) / edge.dot(across);
    if tilt.is_nan() { up } else { (up + across * tilt.clamp(-limit, limit)).normalize() }
}

/// Groups `points` whose normals agree to within this `cosine`, and appends a reduced manifold of each group to `out`.
fn reduce_by_normal(
    points: Vec<ContactPoint>,
    cosine: f64,
    size: f64,
    out: &mut Vec<ContactPoint>,
) {
    let mut groups: Vec<(DVec3, Vec<ContactPoint>)> = Vec::new();
    for point in points {
        // The points come in their order in space, so the latest group is the likeliest.
        match groups.iter_mut().rfind(|(normal, _)| normal.dot(point.normal) > cosine) {
            Some((_, group)) => group.push(point),
            None => groups.push((point.normal, vec![point])),
        }
    }
    for (_, mut group) in groups {
        reduce_manifold(&mut group, 0, size);
        out.append(&mut group);
    }
}
