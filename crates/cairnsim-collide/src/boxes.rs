//! Two boxes: the separating axis test, and the manifold that clipping one face by another gives.

use crate::contact::Separation;
use crate::shape::Placed;
use glam::{DMat3, DVec3};

/// An edge-edge axis this close to a face normal (2.5°) is treated as that face. Clipping finds the
/// crossing of the edges too, and adds the points that stop the boxes from rocking about it.
const NEARLY_A_FACE: f64 = 0.999;

/// As a share of the thinner box: points closer than this are merged, and a corner may hang this far
/// over a flush side, so that rounding does not multiply the points of aligned boxes.
const FLUSH: f64 = 1e-3;

pub(crate) struct Cuboid {
    centre: DVec3,
    axes: DMat3,
    half: DVec3,
}

impl Cuboid {
    pub fn new(placed: &Placed, half: DVec3) -> Self {
        Self { centre: placed.position, axes: DMat3::from_quat(placed.orientation), half }
    }

    pub fn corners(&self) -> impl Iterator<Item = DVec3> {
        let sign = |corner: u8, bit: u8| if corner & bit == 0 { -1.0 } else { 1.0 };
        (0..8).map(move |c| self.point(DVec3::new(sign(c, 1), sign(c, 2), sign(c, 4)) * self.half))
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

/// The best axis of each kind.
struct Axes {
    face_of_a: Separation,
    face_of_b: Separation,
    /// With the direction of the edge in each box.
    edges: (Separation, [usize; 2]),
}

fn axes(a: &Cuboid, b: &Cuboid) -> Axes {
    // Work in the frame of `b`.
    let (turn, offset) = (b.axes.transpose() * a.axes, b.local(a.centre - b.centre));
    let outward = |axis: DVec3, distance: f64| Separation {
        normal: b.axes * axis * 1.0_f64.copysign(axis.dot(offset)),
        distance,
    };
    let radii = turn.abs();
    let across_a = (turn.transpose() * offset).abs() - a.half - radii.transpose() * b.half;
    let across_b = offset.abs() - b.half - radii * a.half;

    let mut best = (f64::NEG_INFINITY, DVec3::Z, [0, 0]);
    for i in 0..3 {
        for (j, edge) in DVec3::AXES.into_iter().enumerate() {
            let axis = turn.col(i).cross(edge);
            let sine_squared = axis.length_squared();
            // Parallel edges give no axis that a face does not.
            if sine_squared > 1e-12 {
                let depth = axis.abs().dot(b.half) + (turn.transpose() * axis).abs().dot(a.half);
                let scale = 1.0 / sine_squared.sqrt();
                let distance = (axis.dot(offset).abs() - depth) * scale;
                if distance > best.0 {
                    best = (distance, axis * scale, [i, j]);
                }
            }
        }
    }
    Axes {
        face_of_a: outward(turn.col(across_a.max_position()), across_a.max_element()),
        face_of_b: outward(DVec3::AXES[across_b.max_position()], across_b.max_element()),
        edges: (outward(best.1, best.0), best.2),
    }
}

pub(crate) fn separation(a: &Cuboid, b: &Cuboid) -> Separation {
    let Axes { face_of_a, face_of_b, edges } = axes(a, b);
    let further = |p: Separation, q: Separation| if q.distance > p.distance { q } else { p };
    further(further(face_of_b, face_of_a), edges.0)
}

/// Calls `emit(point on a, normal, gap)` for up to eight points.
pub(crate) fn manifold(a: &Cuboid, b: &Cuboid, mut emit: impl FnMut(DVec3, DVec3, f64)) {
    let Axes { face_of_a, face_of_b, edges: (edges, [i, j]) } = axes(a, b);
    let flush = FLUSH * a.half.min_element().min(b.half.min_element());
    let use_a = face_of_a.distance > face_of_b.distance;
    let Separation { normal, distance } = if use_a { face_of_a } else { face_of_b };

    let edges_lead = edges.distance > distance + 0.01 * flush;
    if !edges_lead || edges.normal.dot(normal) > NEARLY_A_FACE {
        let points = if use_a {
            clip(a, b, -normal, flush, |on_b, gap| emit(on_b + normal * gap, normal, gap))
        } else {
            clip(b, a, normal, flush, |on_a, gap| emit(on_a, normal, gap))
        };
        if points > 0 || !edges_lead {
            return;
        }
    }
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
            polygon = polygon.clipped(flush, |point| sign * point[side] - reference.half[side]);
        }
    }

    let corners = polygon.corners();
    for (k, &corner) in corners.iter().enumerate() {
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

    /// Sutherland-Hodgman: keeps the part where `beyond` is at most zero, and corners up to `slack`.
    fn clipped(&self, slack: f64, beyond: impl Fn(DVec3) -> f64) -> Self {
        let mut kept = Self::default();
        let Some(mut from) = self.corners().last().copied() else { return kept };
        for &to in self.corners() {
            let (start, end) = (beyond(from), beyond(to));
            if (start > slack) != (end > slack) && start.min(end) < 0.0 {
                kept.push(from.lerp(to, start / (start - end)));
            }
            if end <= slack {
                kept.push(to);
            }
            from = to;
        }
        kept
    }
}
