//! Two boxes: the separating axis test, and the manifold that clipping one face by another gives.

use crate::clip::{FLUSH, PARALLEL, cut};
use crate::distance::Separation;
use crate::gjk::SimplexCache;
use crate::shape::Placed;
use glam::{DMat3, DVec3, Vec3Swizzles};

/// An edge-edge axis this close to a face normal (2.5°) is treated as that face. Clipping finds the
/// crossing of the edges too, and adds the points that stop the boxes from rocking about it.
const NEARLY_A_FACE: f64 = 0.999;

/// The corners of the cube from −1 to 1.
pub(crate) const SIGNS: [DVec3; 8] = {
    let (mut signs, mut k) = ([DVec3::ZERO; 8], 0);
    while k < 8 {
        let side = [-1.0, 1.0];
        signs[k] = DVec3::new(side[k & 1], side[k >> 1 & 1], side[k >> 2]);
        k += 1;
    }
    signs
};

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

/// The axes that part two boxes best.
pub(crate) struct Axes {
    face: Separation,
    face_is_of_a: bool,
    /// If two edges do better than any face: their axis, and each one's direction in its box.
    edges: Option<(Separation, [usize; 2])>,
    /// The gap along each axis of `b`, and the cosine to the nearest axis of `a`.
    along_b: [DVec3; 2],
}

impl Axes {
    pub fn best(&self) -> Separation {
        self.edges.map_or(self.face, |(edges, _)| edges)
    }

    /// Whether the boxes have faces in one plane, to within `flush`, and meet at most along an edge.
    pub fn graze(&self, flush: f64) -> bool {
        let [gaps, cosines] = self.along_b;
        let coplanar =
            gaps.abs().cmplt(DVec3::splat(flush)) & cosines.cmpgt(DVec3::splat(PARALLEL));
        coplanar.any() && gaps.cmpgt(DVec3::splat(-flush)).bitmask().count_ones() > 1
    }
}

/// The gap along the axis of the last look, if that is still over `limit`. No axis gives more than the
/// true distance, and one costs a fraction of all fifteen.
#[inline(always)]
pub(crate) fn still_apart(
    [(a, half_a), (b, half_b)]: [(&Placed, DVec3); 2],
    hint: &SimplexCache,
    limit: f64,
) -> Option<Separation> {
    let normal = hint.normal.as_dvec3();
    let extent = |body: &Placed, half| (body.orientation.conjugate() * normal).abs().dot(half);
    let distance = normal.dot(a.position - b.position) - extent(a, half_a) - extent(b, half_b);
    (distance > limit && normal.is_normalized()).then_some(Separation { normal, distance })
}

/// Once a face parts them by more than `limit`, edges are not looked at.
pub(crate) fn axes(a: &Cuboid, b: &Cuboid, limit: f64) -> Axes {
    // Work in the frame of `b`.
    let (turn, offset) = (b.axes.transpose() * a.axes, b.local(a.centre - b.centre));
    let outward = |axis: DVec3, distance: f64| Separation {
        normal: b.axes * axis * 1.0_f64.copysign(axis.dot(offset)),
        distance,
    };
    let radii = turn.abs();
    let across_a = (turn.transpose() * offset).abs() - a.half - radii.transpose() * b.half;
    let across_b = offset.abs() - b.half - radii * a.half;
    let face_is_of_a = across_a.max_element() > across_b.max_element();
    let face = if face_is_of_a {
        outward(turn.col(across_a.max_position()), across_a.max_element())
    } else {
        outward(DVec3::AXES[across_b.max_position()], across_b.max_element())
    };

    // An edge of `a` against the three of `b` at once, along unnormalised cross products. They must
    // beat the face by more than rounding, which parallel edges never do.
    let mut edges = None;
    let mut best = face.distance + 0.01 * FLUSH * a.half.min(b.half).min_element();
    for (i, next, last) in [(0, 1, 2), (1, 2, 0), (2, 0, 1)] {
        if face.distance > limit {
            break;
        }
        let (edge, size) = (turn.col(i), radii.col(i));
        let depth_a = a.half[next] * radii.col(last) + a.half[last] * radii.col(next);
        let depth_b = b.half.yzx() * size.zxy() + b.half.zxy() * size.yzx();
        let apart = offset.cross(edge).abs() - depth_a - depth_b;
        let sine_squared = (size * size).yzx() + (size * size).zxy();
        for j in 0..3 {
            let better = apart[j] * apart[j].abs() > best * best.abs() * sine_squared[j];
            if better && sine_squared[j] > 1e-12 {
                let sine = sine_squared[j].sqrt();
                best = apart[j] / sine;
                edges = Some((outward(edge.cross(DVec3::AXES[j]) / sine, best), [i, j]));
            }
        }
    }
    let cosines = radii.x_axis.max(radii.y_axis).max(radii.z_axis);
    Axes { face, face_is_of_a, edges, along_b: [across_b, cosines] }
}

/// Calls `emit(point on a, normal, gap)` for up to eight points.
pub(crate) fn manifold(
    a: &Cuboid,
    b: &Cuboid,
    axes: &Axes,
    mut emit: impl FnMut(DVec3, DVec3, f64),
) {
    let Axes { face: Separation { normal, .. }, face_is_of_a, edges, .. } = *axes;
    let flush = FLUSH * a.half.min(b.half).min_element();
    let points = match edges {
        Some((edges, _)) if edges.normal.dot(normal) < NEARLY_A_FACE => 0,
        _ if face_is_of_a => {
            clip(a, b, -normal, flush, |on_b, gap| emit(on_b + normal * gap, normal, gap))
        }
        _ => clip(b, a, normal, flush, |on_a, gap| emit(on_a, normal, gap)),
    };
    let (Some((edges, [i, j])), 0) = (edges, points) else { return };
    let (along_a, along_b) = (a.axes.col(i), b.axes.col(j));
    let middle = a.edge_towards(-edges.normal, i);
    let between = b.edge_towards(edges.normal, j) - middle;
    let cosine = along_a.dot(along_b);
    let nearest = (between.dot(along_a) - cosine * between.dot(along_b)) / (1.0 - cosine * cosine);
    emit(middle + along_a * nearest.clamp(-a.half[i], a.half[i]), edges.normal, edges.distance);
}

/// Clips the face of `incident` that looks against `outward` to the sides of the face of `reference`
/// that looks along it. Emits each corner of what is left with its height, and counts them.
fn clip(
    reference: &Cuboid,
    incident: &Cuboid,
    outward: DVec3,
    flush: f64,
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
            polygon.clip(flush, |point| sign * point[side] - reference.half[side]);
        }
    }

    let corners = polygon.corners();
    // Opposite corners in turn. Taken round the rim, each would pass its error on to the next, and
    // the sweeps would chase it in a circle.
    let half = corners.len().div_ceil(2);
    for k in (0..corners.len()).map(|turn| turn / 2 + turn % 2 * half) {
        let corner = corners[k];
        if corners[..k].iter().all(|other| other.distance_squared(corner) > flush * flush) {
            emit(reference.point(corner), corner.dot(up) - reference.half[top]);
        }
    }
    corners.len()
}

/// A quadrilateral cut by four planes.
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

    fn clip(&mut self, slack: f64, beyond: impl Fn(DVec3) -> f64) {
        let mut kept = Self::default();
        if cut(self.corners(), slack, beyond, |corner| kept.push(corner)) {
            *self = kept;
        }
    }
}
