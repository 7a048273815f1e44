//! The signed distance from a shape to a point. It is also all that a contact with a sphere needs.

use super::gjk::{self, SimplexCache};
use super::smooth;
use crate::math::bounds::{Bounds, EVERYWHERE};
use crate::math::separation::Separation;
use crate::shapes::convex::Convex;
use crate::shapes::facet::FacetRef;
use crate::shapes::heightfield::Heightfield;
use crate::shapes::shape::{Placed, Shape};
use glam::{DVec2, DVec3, Vec3Swizzles};
use std::cell::Cell;
use std::ops::ControlFlow;

impl Placed<'_> {
    /// The signed distance from the surface to `point`, negative inside, and its gradient. The distance from a mesh is
    /// never negative.
    #[inline(always)]
    pub fn distance_to(&self, point: DVec3) -> Separation {
        match self.shape {
            Shape::Sphere { radius } => Separation::along(point - self.position, radius),
            Shape::Plane { normal } => {
                let normal = self.orientation * normal;
                Separation { normal, distance: normal.dot(point - self.position) }
            }
            _ => self.distance_of_solid(point),
        }
    }

    fn distance_of_solid(&self, point: DVec3) -> Separation {
        let local = distance_in_frame(self.shape, self.local(point));
        Separation { normal: self.orientation * local.normal, ..local }
    }

    /// Whether the shape may come within `distance` of `point`. For a mesh it can be true when no triangle does.
    #[inline(always)]
    pub fn is_near(&self, point: DVec3, distance: f64) -> bool {
        match self.shape.is_composite() {
            true => self.has_piece_near(point, distance),
            false => self.distance_to(point).distance <= distance,
        }
    }

    fn has_piece_near(&self, point: DVec3, distance: f64) -> bool {
        if let Shape::Mesh(mesh, scale) = self.shape {
            return mesh.is_near(self.local(point) / scale, distance / scale);
        } else if let Shape::Heightfield(field, scale) = self.shape {
            let (point, distance) = (self.local(point) / scale, distance / scale);
            let test = |facet: FacetRef| match facet.get().height(point) <= distance {
                true => ControlFlow::Break(()),
                false => ControlFlow::Continue(()),
            };
            return field.search([point - distance, point + distance], |_| true, test).is_break();
        }
        let (local, mut near) = (self.local(point), false);
        self.pieces_within([local - distance, local + distance], false, |piece| {
            near = near || piece.distance_to(point).distance <= distance;
        });
        near
    }
}

/// The signed distance of `point` from a shape other than a plane, in the shape's own frame.
fn distance_in_frame(shape: Shape, point: DVec3) -> Separation {
    let at = |shape, position| Placed { shape, position, orientation: glam::DQuat::IDENTITY };
    let (point_shape, body) = (at(Shape::Sphere { radius: 0.0 }, point), at(shape, DVec3::ZERO));
    let search = |guess| {
        gjk::closest(
            &Convex::pair(&point_shape, &body),
            guess,
            &mut SimplexCache::default(),
            shape.inner_radius(),
            f64::INFINITY,
        )
        .separation
    };
    match shape {
        Shape::Box { half } => {
            let Separation { normal, distance } = distance_from_octant(point.abs() - half);
            Separation { normal: normal.copysign(point), distance }
        }
        Shape::Capsule { radius, half } => {
            Separation::along(point - DVec3::Z * point.z.clamp(-half, half), radius)
        }
        Shape::Cylinder { radius, half } => {
            let beyond = DVec3::new(point.xy().length() - radius, f64::MIN, point.z.abs() - half);
            let Separation { normal, distance } = distance_from_octant(beyond);
            let radial = point.xy().normalize_or(DVec2::X) * normal.x;
            Separation { normal: radial.extend(normal.z.copysign(point.z)), distance }
        }
        Shape::Facet(facet, scale, _) => {
            let unscaled = facet.get().distance_to(point / scale);
            Separation { distance: unscaled.distance * scale, ..unscaled }
        }
        Shape::Hull(hull, scale) => match hull.highest_face(point / scale) {
            (normal, height) if height <= 0.0 => Separation { normal, distance: height * scale },
            (normal, _) => search(normal),
        },
        Shape::Ellipsoid { radii } | Shape::Superquadric { radii, .. } => {
            let guess = (point / (radii * radii)).normalize_or(DVec3::Z);
            let pair = Convex::pair(&point_shape, &body);
            smooth::closest(&pair, guess, shape.inner_radius(), f64::INFINITY)
                .map_or_else(|| search(guess), |found| found.separation)
        }
        Shape::Heightfield(field, scale) => {
            let unscaled = distance_from_heightfield(field, point / scale);
            Separation { distance: unscaled.distance * scale, ..unscaled }
        }
        Shape::Mesh(..) | Shape::Compound(..) => {
            let mut nearest = Separation::ENDLESS;
            body.pieces_within(EVERYWHERE, false, |piece| {
                let separation = piece.distance_to(point);
                nearest = if separation.distance < nearest.distance { separation } else { nearest };
            });
            nearest
        }
        // GJK serves any convex shape that has no closed form here.
        _ => search(point.normalize_or(DVec3::Z)),
    }
}

/// The distance of `point` from a heightfield, by branch and bound. The surface above or below it is the first bound.
fn distance_from_heightfield(field: &Heightfield, point: DVec3) -> Separation {
    let vertical = field
        .height_at(point.xy())
        .map(|height| Separation::along(DVec3::Z * (point.z - height), 0.0));
    let nearest = Cell::new(vertical.unwrap_or(Separation::ENDLESS));
    let may_be_nearer =
        |[low, high]: Bounds| point.max(low).min(high).distance(point) <= nearest.get().distance;
    let _ = field.search(EVERYWHERE, may_be_nearer, |facet| {
        let own = facet.get().distance_to(point);
        nearest.update(|other| if own.distance <= other.distance { own } else { other });
        ControlFlow::Continue(())
    });
    nearest.get()
}

/// The signed distance of `point` from the octant in which no coordinate is positive.
#[inline]
fn distance_from_octant(point: DVec3) -> Separation {
    if point.max_element() > 0.0 {
        return Separation::along(point.max(DVec3::ZERO), 0.0);
    }
    let axis = point.max_position();
    Separation { normal: DVec3::AXES[axis], distance: point[axis] }
}
