//! Two boxes: the separating axis test (SAT) over their 15 axes, and their manifold by clipping one face to another.

use super::gjk::SimplexCache;
use crate::math::polygon;
use crate::math::separation::Separation;
use crate::shapes::shape::Placed;
use cairnsim_tuning::geometry::{BOX_FACE_PREFERENCE, CLIP_TOLERANCE, PARALLEL_FACES};
use glam::{DMat3, DVec3, Vec3Swizzles};

/// A box with its pose, and its rotation as a matrix.
pub(crate) struct Cuboid {
    centre: DVec3,
    axes: DMat3,
    half: DVec3,
}

impl Cuboid {
    pub fn new(placed: &Placed, half: DVec3) -> Self {
        Self { centre: placed.position, axes: DMat3::from_quat(placed.orientation), half }
    }

    pub fn moved(&self, by: DVec3) -> Self {
        Self { centre: self.centre + by, ..*self }
    }

    fn point(&self, local: DVec3) -> DVec3 {
        self.centre + self.axes * local
    }

    fn local(&self, direction: DVec3) -> DVec3 {
        self.axes.transpose() * direction
    }

    /// The middle of the edge along `axis` that lies furthest in `direction`.
    fn edge_towards(&self, direction: DVec3, axis: usize) -> DVec3 {
        let mut local = self.half.copysign(self.local(direction));
        local[axis] = 0.0;
        self.point(local)
    }
}

/// The result of the separating axis test of boxes `a` and `b`.
pub(crate) struct Axes {
    /// The face normal with the largest gap.
    face: Separation,
    face_is_of_a: bool,
    /// The edge-edge axis with the largest gap, if that beats every face, and the axis of `a` and of `b` along which
    /// the two edges run.
    edges: Option<(Separation, [usize; 2])>,
    /// The gap along each axis of `a`.
    gaps_a: DVec3,
    /// The gap along each axis of `b`.
    gaps_b: DVec3,
    /// For each axis of `b`, the cosine to the most nearly parallel axis of `a`.
    cosines_b: DVec3,
}

impl Axes {
    pub fn best(&self) -> Separation {
        self.edges.map_or(self.face, |(edges, _)| edges)
    }

    /// Whether the boxes touch on a pair of coplanar faces, and yet overlap by less than `coplanar_tolerance` along
    /// another axis too. They then meet only along an internal edge, as a block does with the next paving stone.
    pub fn meet_only_at_an_edge(&self, coplanar_tolerance: f64) -> bool {
        let (gaps, cosines) = (self.gaps_b, self.cosines_b);
        let coplanar = gaps.abs().cmplt(DVec3::splat(coplanar_tolerance))
            & cosines.cmpgt(DVec3::splat(PARALLEL_FACES));
        let has_two_clear_axes =
            |gaps: DVec3| gaps.cmpgt(DVec3::splat(-coplanar_tolerance)).bitmask().count_ones() > 1;
        coplanar.any() && (has_two_clear_axes(gaps) || has_two_clear_axes(self.gaps_a))
    }

    /// Whether the gap is within `coplanar_tolerance` along a face normal that is not parallel to the best axis. Only
    /// then can one box be sliding on to a face of the other.
    pub fn has_other_level_face(&self, [a, b]: [&Cuboid; 2], coplanar_tolerance: f64) -> bool {
        [(a, self.gaps_a), (b, self.gaps_b)].into_iter().any(|(cuboid, gaps)| {
            let is_other =
                cuboid.local(self.best().normal).abs().cmplt(DVec3::splat(PARALLEL_FACES));
            (gaps.abs().cmplt(DVec3::splat(coplanar_tolerance)) & is_other).any()
        })
    }
}

/// The separation along the cached axis, if the gap along it still exceeds `limit`. That gap is a lower bound on the
/// distance, and testing one axis is much cheaper than testing all 15.
#[inline(always)]
pub(crate) fn still_apart(
    [(a, half_a), (b, half_b)]: [(&Placed, DVec3); 2],
    cache: &SimplexCache,
    limit: f64,
) -> Option<Separation> {
    let normal = cache.normal.as_dvec3();
    let extent = |body: &Placed, half| (body.orientation.conjugate() * normal).abs().dot(half);
    let distance = normal.dot(a.position - b.position) - extent(a, half_a) - extent(b, half_b);
    (distance > limit && normal.is_normalized()).then_some(Separation { normal, distance })
}

/// The separating axis test. If the gap along a face normal exceeds `limit`, the edge-edge axes are skipped.
pub(crate) fn axes(a: &Cuboid, b: &Cuboid, limit: f64) -> Axes {
    // Work in the frame of `b`.
    let (rotation, offset) = (b.axes.transpose() * a.axes, b.local(a.centre - b.centre));
    let outward = |axis: DVec3, distance: f64| Separation {
        normal: b.axes * axis * 1.0_f64.copysign(axis.dot(offset)),
        distance,
    };
    let abs_rotation = rotation.abs();
    let across_a =
        (rotation.transpose() * offset).abs() - a.half - abs_rotation.transpose() * b.half;
    let across_b = offset.abs() - b.half - abs_rotation * a.half;
    let face_is_of_a = across_a.max_element() > across_b.max_element();
    let face = if face_is_of_a {
        outward(rotation.col(across_a.max_position()), across_a.max_element())
    } else {
        outward(DVec3::AXES[across_b.max_position()], across_b.max_element())
    };

    // Each edge of `a` is tested against the three edges of `b` at once, along cross products that are not normalised.
    // An edge-edge axis must beat the face by a small margin, so that rounding error cannot select parallel edges.
    let mut edges = None;
    let mut best = face.distance + 0.01 * CLIP_TOLERANCE * a.half.min(b.half).min_element();
    for (i, next, last) in [(0, 1, 2), (1, 2, 0), (2, 0, 1)] {
        if face.distance > limit {
            break;
        }
        let (edge, size) = (rotation.col(i), abs_rotation.col(i));
        let depth_a = a.half[next] * abs_rotation.col(last) + a.half[last] * abs_rotation.col(next);
        let depth_b = b.half.yzx() * size.zxy() + b.half.zxy() * size.yzx();
        let gaps = offset.cross(edge).abs() - depth_a - depth_b;
        let sine_squared = (size * size).yzx() + (size * size).zxy();
        for j in 0..3 {
            let better = gaps[j] * gaps[j].abs() > best * best.abs() * sine_squared[j];
            if better && sine_squared[j] > 1e-12 {
                let sine = sine_squared[j].sqrt();
                best = gaps[j] / sine;
                edges = Some((outward(edge.cross(DVec3::AXES[j]) / sine, best), [i, j]));
            }
        }
    }
    let cosines = abs_rotation.x_axis.max(abs_rotation.y_axis).max(abs_rotation.z_axis);
    Axes { face, face_is_of_a, edges, gaps_a: across_a, gaps_b: across_b, cosines_b: cosines }
}

/// Calls `emit(point on a, normal, gap)` for each of up to eight contact points along the best of the `axes`.
pub(crate) fn manifold(
    a: &Cuboid,
    b: &Cuboid,
    axes: &Axes,
    mut emit: impl FnMut(DVec3, DVec3, f64),
) {
    let Axes { face: Separation { normal, .. }, face_is_of_a, edges, .. } = *axes;
    let tolerance = CLIP_TOLERANCE * a.half.min(b.half).min_element();
    let points = match edges {
        Some((edges, _)) if edges.normal.dot(normal) < BOX_FACE_PREFERENCE => 0,
        _ if face_is_of_a => {
            clip(a, b, -normal, tolerance, |on_b, gap| emit(on_b + normal * gap, normal, gap))
        }
        _ => clip(b, a, normal, tolerance, |on_a, gap| emit(on_a, normal, gap)),
    };
    let (Some((edges, [i, j])), 0) = (edges, points) else { return };
    let (along_a, along_b) = (a.axes.col(i), b.axes.col(j));
    let middle = a.edge_towards(-edges.normal, i);
    let between = b.edge_towards(edges.normal, j) - middle;
    let cosine = along_a.dot(along_b);
    let nearest = (between.dot(along_a) - cosine * between.dot(along_b)) / (1.0 - cosine * cosine);
    emit(middle + along_a * nearest.clamp(-a.half[i], a.half[i]), edges.normal, edges.distance);
}

/// Clips the face of `incident` that faces against `outward` to the sides of the face of `reference` that faces along
/// `outward`. Calls `emit` with each distinct corner of the clipped polygon and its height above the reference face.
/// Returns the number of corners.
fn clip(
    reference: &Cuboid,
    incident: &Cuboid,
    outward: DVec3,
    tolerance: f64,
    mut emit: impl FnMut(DVec3, f64),
) -> usize {
    let facing = incident.local(-outward);
    let face = facing.abs().max_position();
    let mut polygon = Polygon::default();
    for (u, v) in [(1.0, 1.0), (-1.0, 1.0), (-1.0, -1.0), (1.0, -1.0)] {
        let mut signs = facing;
        (signs[(face + 1) % 3], signs[(face + 2) % 3]) = (u, v);
        let corner = incident.point(incident.half.copysign(signs));
        polygon.push(reference.local(corner - reference.centre));
    }

    let up = reference.local(outward);
    let top = up.abs().max_position();
    for side in [(top + 1) % 3, (top + 2) % 3] {
        for sign in [1.0, -1.0] {
            polygon.clip(tolerance, |point| sign * point[side] - reference.half[side]);
        }
    }

    let corners = polygon.corners();
    // Emit opposite corners alternately. Gauss-Seidel converges badly on a twisted stack if the points go round the
    // polygon, because each point then passes its error on to the next.
    let half = corners.len().div_ceil(2);
    for k in (0..corners.len()).map(|rank| rank / 2 + rank % 2 * half) {
        let corner = corners[k];
        if corners[..k].iter().all(|other| other.distance_squared(corner) > tolerance * tolerance) {
            emit(reference.point(corner), corner.dot(up) - reference.half[top]);
        }
    }
    corners.len()
}

/// A quadrilateral that has been clipped by up to four planes, and so has at most eight corners.
#[derive(Default)]
struct Polygon {
    corners: [DVec3; 8],
    len: usize,
}

impl Polygon {
    fn corners(&self) -> &[DVec3] {
        &self.corners[..self.len]
    }

    fn push(&mut self, corner: DVec3) {
        if let Some(free) = self.corners.get_mut(self.len) {
            *free = corner;
            self.len += 1;
        }
    }

    fn clip(&mut self, tolerance: f64, beyond: impl Fn(DVec3) -> f64) {
        let mut kept = Self::default();
        if polygon::clip(self.corners(), tolerance, beyond, |corner| kept.push(corner)) {
            *self = kept;
        }
    }
}
