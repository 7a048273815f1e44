//! The surfaces of bodies as quadrilaterals, for drawing.

use cairnsim::{BodyView, Shape, World};
use glam::DVec3;

/// Each face of the cube that is blown up into a sphere has this many patches a side.
const SPHERE_PATCHES: i32 = 6;

/// The box around all that is finite in a world, which is as much of a plane as is drawn.
pub(super) fn bounds(world: &World) -> [DVec3; 2] {
    let boxes = world.bodies().map(|body| {
        let reach = match body.shape() {
            Shape::Sphere { radius, .. } => DVec3::splat(radius),
            Shape::Box { size, .. } => {
                let edges =
                    DVec3::AXES.map(|axis| body.to_world((axis * DVec3::from(size)).into()));
                edges.map(|edge| DVec3::from(edge).abs() / 2.0).iter().sum()
            }
            _ => DVec3::ZERO,
        };
        [DVec3::from(body.position()) - reach, DVec3::from(body.position()) + reach]
    });
    boxes.reduce(|[low, high], [a, b]| [low.min(a), high.max(b)]).unwrap_or_default()
}

/// Corners on the cube from −1 to 1, with each face cut into `patches` a side, turning about the
/// outward normal.
fn cube(patches: i32) -> impl Iterator<Item = DVec3> {
    let faces = (0..3).flat_map(|axis| [(axis, 1.0), (axis, -1.0)]);
    faces.flat_map(move |(axis, side)| {
        let [out, u, v] = [0, 1, 2].map(|k| DVec3::AXES[(axis + k) % 3]);
        let along = move |k: i32| f64::from(2 * k) / f64::from(patches) - 1.0;
        (0..patches * patches).flat_map(move |patch| {
            let (i, j) = (patch / patches, patch % patches);
            [(i, j), (i + 1, j), (i + 1, j + 1), (i, j + 1)]
                .map(|(i, j)| (out + u * along(i)) * side + v * along(j))
        })
    })
}

/// Four corners for each quadrilateral of a body's surface.
pub(super) fn corners(body: &BodyView, [low, high]: [DVec3; 2]) -> Vec<DVec3> {
    let position = DVec3::from(body.position());
    let turned = |local: DVec3| DVec3::from(body.to_world(local.into()));
    match body.shape() {
        Shape::Sphere { radius, .. } => {
            cube(SPHERE_PATCHES).map(|p| position + p.normalize() * radius).collect()
        }
        Shape::Box { size, .. } => {
            cube(1).map(|p| position + turned(p * DVec3::from(size) / 2.0)).collect()
        }
        Shape::Plane { normal, .. } => {
            let normal = turned(normal.into());
            let centre = position + (low.midpoint(high) - position).reject_from_normalized(normal);
            let (u, v) = normal.any_orthonormal_pair();
            let [u, v] = [u, v].map(|side| side * side.abs().dot(high - low) / 2.0);
            vec![centre - u - v, centre + u - v, centre + u + v, centre - u + v]
        }
        _ => Vec::new(),
    }
}
