//! Distances between two convex shapes, at rest or on the move.

use crate::boxes::{self, Cuboid};
use crate::bvh::EVERYWHERE;
use crate::convex::Convex;
use crate::gjk::{self, Closest, SimplexCache};
use crate::pieces;
use crate::shape::{Placed, Shape};
use glam::{DVec2, DVec3, Vec3Swizzles};

/// Newton's method on a convex distance needs a handful of steps; this only bounds grazing paths.
const MAX_ADVANCES: usize = 16;
/// A path is followed until it is this near its goal, as a share of the smaller size.
pub(crate) const NEAR_ENOUGH: f64 = 1e-3;

/// A direction that parts two shapes, and how far apart they are along it.
#[derive(Clone, Copy, Debug)]
pub struct Separation {
    /// A unit vector from the second shape to the first.
    pub normal: DVec3,
    /// Negative when they overlap.
    pub distance: f64,
}

impl Separation {
    const ENDLESS: Self = Self { normal: DVec3::Z, distance: f64::INFINITY };

    /// Of two balls whose centres differ by `offset` and whose radii add up to `radii`.
    #[inline]
    pub(crate) fn along(offset: DVec3, radii: f64) -> Self {
        let length = offset.length();
        let normal = if length > 0.0 { offset * (1.0 / length) } else { DVec3::Z };
        Self { normal, distance: length - radii }
    }

    /// The gap across the same plane after the first shape has moved by `travel`.
    #[inline]
    pub(crate) fn after(&self, travel: DVec3) -> f64 {
        self.distance + self.normal.dot(travel)
    }
}

impl Placed<'_> {
    /// The signed distance from the surface to `point`, and the direction in which it grows. A mesh
    /// has no inside.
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
}

fn distance_in_frame(shape: Shape, point: DVec3) -> Separation {
    let at = |shape, position| Placed { shape, position, orientation: glam::DQuat::IDENTITY };
    let (dot, body) = (at(Shape::Sphere { radius: 0.0 }, point), at(shape, DVec3::ZERO));
    let search = |guess| {
        gjk::closest(
            &Convex::pair(&dot, &body),
            guess,
            &mut SimplexCache::default(),
            shape.inner_radius(),
            f64::INFINITY,
        )
        .apart
    };
    match shape {
        Shape::Box { half } => {
            let Separation { normal, distance } = beyond_corner(point.abs() - half);
            Separation { normal: normal.copysign(point), distance }
        }
        Shape::Capsule { radius, half } => {
            Separation::along(point - DVec3::Z * point.z.clamp(-half, half), radius)
        }
        Shape::Cylinder { radius, half } => {
            let beyond = DVec3::new(point.xy().length() - radius, f64::MIN, point.z.abs() - half);
            let Separation { normal, distance } = beyond_corner(beyond);
            let radial = point.xy().normalize_or(DVec2::X) * normal.x;
            Separation { normal: radial.extend(normal.z.copysign(point.z)), distance }
        }
        Shape::Facet(facet, scale, _) => {
            let unscaled = facet.distance_to(point / scale);
            Separation { distance: unscaled.distance * scale, ..unscaled }
        }
        Shape::Hull(hull, scale) => match hull.highest_face(point / scale) {
            (normal, height) if height <= 0.0 => Separation { normal, distance: height * scale },
            (normal, _) => search(normal),
        },
        Shape::Ellipsoid { radii } => search((point / (radii * radii)).normalize_or(DVec3::Z)),
        _ => {
            let mut nearest = Separation::ENDLESS;
            body.pieces_within(EVERYWHERE, false, |piece| {
                let apart = piece.distance_to(point);
                nearest = if apart.distance < nearest.distance { apart } else { nearest };
            });
            nearest
        }
    }
}

/// From the octant where no coordinate is positive.
#[inline]
fn beyond_corner(point: DVec3) -> Separation {
    if point.max_element() > 0.0 {
        return Separation::along(point.max(DVec3::ZERO), 0.0);
    }
    let axis = point.max_position();
    Separation { normal: DVec3::AXES[axis], distance: point[axis] }
}

/// Of two convex shapes, with its point measured from the origin of `a`. It need not be exact past
/// `limit`.
#[inline]
pub(crate) fn closest(
    a: &Placed,
    b: &Placed,
    hint: &mut SimplexCache,
    size: f64,
    limit: f64,
) -> Closest {
    match (a.shape, b.shape) {
        (Shape::Sphere { radius }, _) => {
            let Separation { normal, distance } = b.distance_to(a.position);
            let apart = Separation { normal, distance: distance - radius };
            Closest { apart, on_first: normal * -radius }
        }
        _ => closest_of_solids(a, b, hint, size, limit),
    }
}

#[inline(always)]
fn closest_of_solids(
    a: &Placed,
    b: &Placed,
    hint: &mut SimplexCache,
    size: f64,
    limit: f64,
) -> Closest {
    match (a.shape, b.shape) {
        (Shape::Plane { .. }, Shape::Plane { .. }) => {
            Closest { apart: Separation::ENDLESS, on_first: DVec3::ZERO }
        }
        (_, Shape::Sphere { .. }) | (Shape::Plane { .. }, _) => {
            let Closest { apart, on_first } = closest_reversed(a, b, size, limit);
            let on_first = b.position - a.position + on_first - apart.normal * apart.distance;
            Closest { apart: Separation { normal: -apart.normal, ..apart }, on_first }
        }
        (_, Shape::Plane { .. }) => {
            let (centre, body) = (b.distance_to(a.position), Convex::new(a, a.position));
            let on_first = body.support(-centre.normal) - centre.normal * body.rounding();
            Closest { apart: Separation { distance: centre.after(on_first), ..centre }, on_first }
        }
        (Shape::Box { half }, Shape::Box { half: other }) => {
            let known = boxes::still_apart([(a, half), (b, other)], hint, limit);
            let apart = known.unwrap_or_else(|| {
                boxes::axes(&Cuboid::new(a, half), &Cuboid::new(b, other), limit).best()
            });
            *hint = SimplexCache::along(apart.normal);
            Closest { apart, on_first: DVec3::ZERO }
        }
        _ => {
            let pair = Convex::pair(a, b);
            let guess = hint.normal.as_dvec3().try_normalize().unwrap_or_else(|| {
                let outward = pair[0].centre() - pair[1].centre();
                match b.shape {
                    Shape::Facet(facet, ..) => {
                        let normal = b.orientation * facet.normal;
                        normal * 1.0_f64.copysign(normal.dot(outward))
                    }
                    _ => outward.normalize_or(DVec3::Z),
                }
            });
            gjk::closest(&pair, guess, hint, size, limit)
        }
    }
}

#[inline(never)]
fn closest_reversed(a: &Placed, b: &Placed, size: f64, limit: f64) -> Closest {
    closest(b, a, &mut SimplexCache::default(), size, limit)
}

#[inline]
pub(crate) fn smaller_size(a: &Placed, b: &Placed) -> f64 {
    a.shape.inner_radius().min(b.shape.inner_radius())
}

/// The overlap of two shapes, or their distance. For two boxes that are apart it is a lower bound.
/// For meshes and compounds it is that of the nearest pair of pieces.
#[inline]
pub fn separation(a: &Placed, b: &Placed) -> Separation {
    if a.shape.is_composite() || b.shape.is_composite() {
        let nearest = pieces::separation_below(a, b, f64::INFINITY, &mut Default::default());
        return nearest.unwrap_or(Separation::ENDLESS);
    }
    closest(a, b, &mut SimplexCache::default(), smaller_size(a, b), f64::INFINITY).apart
}

/// Slides a shape along `travel` until its distance from another falls to within `near` of `level`,
/// or clearly never will. `after` gives their separation once it has made a move. Returns the share
/// of the travel made and the separation there.
#[inline]
pub(crate) fn advance(
    mut apart: Separation,
    travel: DVec3,
    [level, near]: [f64; 2],
    mut after: impl FnMut(DVec3) -> Separation,
) -> (f64, Separation) {
    let mut time = 0.0;
    for _ in 0..MAX_ADVANCES {
        let (room, closing) = (apart.distance - level, -apart.normal.dot(travel));
        if room <= near || closing * (1.0 - time) <= room {
            break;
        }
        time += room / closing;
        apart = after(travel * time);
    }
    (time, apart)
}

/// The gap across a plane before a move. Once `a` is past `b` the plane has turned, and a negative
/// value would be no real overlap.
#[inline]
pub(crate) fn gap_before(gap: f64, normal: DVec3, moved: DVec3) -> f64 {
    (gap - normal.dot(moved)).max(gap.min(0.0))
}

/// The plane that should keep two balls apart while the first moves by about `travel`, and the gap
/// across it now. It is the tangent plane where they meet, so balls that would miss each other are not
/// held back by the plane between their present centres, which differ by `offset`.
#[inline(always)]
pub fn spheres_approach(offset: DVec3, radii: f64, travel: DVec3) -> Separation {
    let now = Separation::along(offset, radii);
    if (now.distance <= 0.0) | (now.distance + now.normal.dot(travel) >= 0.0) {
        return now;
    }
    let (closing, speed_squared) = (-offset.dot(travel), travel.length_squared());
    let clearance = now.distance * (now.distance + 2.0 * radii);
    let discriminant = closing * closing - speed_squared * clearance;
    let time = if discriminant > 0.0 {
        clearance / (closing + discriminant.sqrt())
    } else {
        closing / speed_squared
    };
    let normal = (offset + travel * time.min(1.0)).normalize_or(now.normal);
    Separation { normal, distance: (normal.dot(offset) - radii).max(0.0) }
}
