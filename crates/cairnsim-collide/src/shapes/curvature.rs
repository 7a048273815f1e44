//! How a surface curves at a contact point, which says where that point goes as two bodies roll and slide.

use super::shape::{Placed, Shape};
use super::superquadric::Superquadric;
use cairnsim_tuning::accuracy::{MEAN_CURVATURE_TILT, MIN_RIM_TILT, ON_FACE};
use glam::{DMat3, DVec3};

/// `a aᵀ`.
pub(super) fn outer(a: DVec3) -> DMat3 {
    DMat3::from_cols(a * a.x, a * a.y, a * a.z)
}

impl Placed<'_> {
    /// The tensor of the radii of curvature, in m, at the point of the surface that is at `arm` from the shape's origin
    /// and has this outward `normal`. The point moves by the tensor times any small change of the normal. A radius is
    /// zero across an edge, and `flat` along a straight line. A mesh counts as flat everywhere.
    pub fn radii_of_curvature(&self, arm: DVec3, normal: DVec3, flat: f64) -> DMat3 {
        let across = DMat3::IDENTITY - outer(normal);
        let (back, margin) = (self.orientation.conjugate(), ON_FACE * self.shape.inner_radius());
        let (at, axis) = (back * arm, self.orientation * DVec3::Z);
        // A line that slopes against the plane of the contact is as straight as one within it.
        let along = |line: DVec3| outer((across * line).normalize_or_zero()) * flat;
        // On one face the surface is flat, on two it is straight along their edge, and on more it is a corner.
        let on_faces = |faces: &mut dyn Iterator<Item = DVec3>| match [(); 3].map(|()| faces.next())
        {
            [Some(a), Some(b), None] => along(self.orientation * a.cross(b)),
            [_, None, _] => across * flat,
            _ => DMat3::ZERO,
        };
        match self.shape {
            Shape::Sphere { radius } => across * radius,
            Shape::Plane { .. } | Shape::Mesh(..) | Shape::Heightfield(..) | Shape::Facet(..) => {
                across * flat
            }
            Shape::Capsule { half, radius }
                if at.z.abs() < half - margin && axis.dot(normal).abs() < ON_FACE =>
            {
                across * radius + along(axis)
            }
            Shape::Capsule { radius, .. } => across * radius,
            Shape::Cylinder { radius, half } => {
                let (tangent, sine) = axis.cross(normal).normalize_and_length();
                if at.z.abs() < half - margin {
                    across * radius + along(axis)
                } else if at.truncate().length() < radius - margin {
                    across * flat
                } else if sine < MIN_RIM_TILT {
                    DMat3::ZERO
                } else {
                    outer(tangent) * (radius / sine)
                }
            }
            // The Hessian of the support function `√(nᵀ A n)`, where `A` holds the squares of the semi-axes.
            Shape::Ellipsoid { radii } => {
                let axes = DMat3::from_quat(self.orientation);
                let squares = axes * DMat3::from_diagonal(radii * radii) * axes.transpose();
                let height = normal.dot(squares * normal).sqrt();
                (squares - outer(squares * normal / height)) / height
            }
            // The true radii are infinite at the middle of a blocky side, and hold there over no finite turn. These
            // are their means over a small one.
            Shape::Superquadric { radii, blockiness } => {
                let (shape, (x, y)) =
                    (Superquadric { radii, blockiness }, normal.any_orthonormal_pair());
                let point =
                    |tilt: DVec3| self.orientation * shape.support(back * (normal + tilt)).0;
                let rate = |t: DVec3| {
                    (point(t * MEAN_CURVATURE_TILT) - point(-t * MEAN_CURVATURE_TILT))
                        * (0.5 / MEAN_CURVATURE_TILT)
                };
                let (of_x, of_y) = (rate(x), rate(y));
                let (xx, yy) = (of_x.dot(x), of_y.dot(y));
                let xy = of_x.dot(y).midpoint(of_y.dot(x));
                let xy = xy.abs().min((xx * yy).sqrt()).copysign(xy);
                outer(x) * (xx - xy) + outer(y) * (yy - xy) + outer(x + y) * xy
            }
            Shape::Box { half } => on_faces(
                &mut (0..3).filter(|&k| at[k].abs() > half[k] - margin).map(|k| DVec3::AXES[k]),
            ),
            Shape::Hull(hull, scale) => {
                let faces = hull.faces.iter();
                let touched =
                    faces.filter(|face| face.normal.dot(at) > face.height * scale - margin);
                on_faces(&mut touched.map(|face| face.normal))
            }
            Shape::Compound(..) => {
                let (mut nearest, point) = ((f64::INFINITY, *self), self.position + arm);
                self.pieces_within([at - margin, at + margin], false, |part| {
                    let distance = part.distance_to(point).distance.abs();
                    nearest = if distance < nearest.0 { (distance, part) } else { nearest };
                });
                match nearest {
                    (f64::INFINITY, _) => DMat3::ZERO,
                    (_, part) => part.radii_of_curvature(point - part.position, normal, flat),
                }
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use glam::DQuat;

    fn radii(shape: Shape, arm: DVec3, normal: DVec3) -> DMat3 {
        let placed = Placed { shape, position: DVec3::ONE, orientation: DQuat::IDENTITY };
        placed.radii_of_curvature(arm, normal, 1000.0)
    }

    #[test]
    fn radii_are_those_of_the_textbooks() {
        let is = |found: DMat3, right: [f64; 3]| {
            assert!(found.abs_diff_eq(DMat3::from_diagonal(right.into()), 1e-9), "{found}")
        };
        // At the end of the semi-axis `c`, an ellipsoid has the radii `a²/c` and `b²/c`.
        let ellipsoid = Shape::Ellipsoid { radii: DVec3::new(3.0, 2.0, 0.5) };
        is(radii(ellipsoid, DVec3::Z * 0.5, DVec3::Z), [18.0, 8.0, 0.0]);
        // A circle that is seen at a tilt has the radius `R / sin(tilt)`, by Meusnier's theorem.
        let (disc, rim) = (Shape::Cylinder { radius: 3.0, half: 1.0 }, DVec3::new(3.0, 0.0, 1.0));
        is(radii(disc, rim, DVec3::new(0.6, 0.0, 0.8)), [0.0, 5.0, 0.0]);
        let cube = Shape::Box { half: DVec3::ONE };
        is(radii(cube, DVec3::ONE, DVec3::Z), [0.0; 3]);
        is(radii(cube, DVec3::new(1.0, 0.3, 1.0), DVec3::Z), [0.0, 1000.0, 0.0]);
        is(radii(cube, DVec3::new(0.2, 0.3, 1.0), DVec3::Z), [1000.0, 1000.0, 0.0]);
    }
}
