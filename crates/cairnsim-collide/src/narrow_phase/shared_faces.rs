//! The area in which the flat faces of two shapes lie against each other, as convex polygons that do not overlap.
//!
//! A contact manifold has only enough points to support a body. Mortar and elastic faces need the area itself: that of
//! each foot of a table, of the whole end of a cylinder, and of overlapping parts only once.

use crate::math::bounds::CUBE_CORNERS;
use crate::math::polygon;
use crate::shapes::convex::{Convex, Feature};
use crate::shapes::pieces::piece_pairs;
use crate::shapes::shape::{Placed, Shape};
use cairnsim_tuning::geometry::{CLIP_TOLERANCE, DISC_CORNERS};
use glam::{DVec2, DVec3};
use std::f64::consts::TAU;
use std::ops::RangeInclusive;

/// The polygons in which the faces of two `shapes` meet along a contact `normal`, with those corners whose gaps lie
/// among the `gaps`. The corners are on the first shape, are relative to its origin, and run anticlockwise about the
/// normal. If one shape is a plane, it must be the second.
pub fn shared_faces(
    shapes: [&Placed; 2],
    normal: DVec3,
    gaps: RangeInclusive<f64>,
) -> Vec<Vec<DVec3>> {
    let has_parts = shapes.iter().any(|own| matches!(own.shape, Shape::Compound(..)));
    let tolerance = CLIP_TOLERANCE * shapes[0].shape.inner_radius();
    let mut polygons: Vec<Vec<DVec3>> = Vec::new();
    piece_pairs(shapes, DVec3::ZERO, *gaps.end(), |a, b| {
        let pair = [a, b].map(|piece| Convex::new(&piece, shapes[0].position));
        let Some((mut corners, [base, up])) = overlap(&pair, normal) else { return };
        corners.retain(|&corner| gaps.contains(&((corner - base).dot(up) / up.dot(normal))));
        let mut pieces = vec![polygon::convex_outline(corners, normal, 0.0)];
        for earlier in polygons.iter().take_while(|_| has_parts) {
            let outside = |piece| polygon::difference(piece, earlier, normal, tolerance);
            pieces = pieces.into_iter().flat_map(outside).collect();
        }
        polygons.extend(pieces.into_iter().filter(|piece| piece.len() > 2));
    });
    polygons
}

/// The points of the first piece that face the second, and then a point and the normal of the second's face.
fn overlap([a, b]: &[Convex; 2], normal: DVec3) -> Option<(Vec<DVec3>, [DVec3; 2])> {
    let placed = |local: DVec3| a.position + a.axes * local;
    if let Shape::Plane { .. } = b.shape {
        let corners = match a.shape {
            Shape::Box { half } => CUBE_CORNERS.map(|sign| placed(sign * half)).into(),
            Shape::Hull(hull, scale) => hull.vertices.iter().map(|p| placed(p * scale)).collect(),
            _ => face(a, -normal)?.0,
        };
        return Some((corners, [b.position, normal]));
    }
    let ((incident, _), (reference, up)) = (face(a, -normal)?, face(b, normal)?);
    Some((polygon::intersection(incident, &reference, normal, 0.0), [reference[0], up]))
}

/// The corners and the outward normal of the flat face that points most nearly in a `direction`. The end of a cylinder
/// is a regular polygon of the same area.
fn face(piece: &Convex, direction: DVec3) -> Option<(Vec<DVec3>, DVec3)> {
    let mut corners = Vec::new();
    let Feature::Face(normal) = piece.feature(direction, piece.support(direction), &mut corners)
    else {
        return None;
    };
    if let Shape::Cylinder { radius, half } = piece.shape {
        let (angle, across) = (TAU / f64::from(DISC_CORNERS), piece.axes.x_axis);
        let radius = radius * (angle / libm::sin(angle)).sqrt();
        let corner = |k: u32| {
            let DVec2 { x, y } = DVec2::from_angle(angle * f64::from(k)) * radius;
            piece.position + normal * half + across * x + normal.cross(across) * y
        };
        corners = (0..DISC_CORNERS).map(corner).collect();
    }
    Some((corners, normal))
}
