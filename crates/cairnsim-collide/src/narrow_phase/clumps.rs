//! Clumps, which collide as their spheres do. A sphere hides no other, so no internal edges have to be filtered out.

use super::manifold::{ContactPoint, PairQuery};
use super::time_of_impact::spheres_approach;
use crate::math::separation::Separation;
use crate::shapes::shape::{Placed, Shape};
use cairnsim_tuning::geometry::MAX_UNCULLED_SPHERES;
use glam::{DMat3, DVec3, DVec4, Vec4Swizzles};

/// A clump, and another clump, a sphere or a plane. A plane must be the second.
#[derive(Clone, Copy)]
pub struct ClumpPair<'a>([&'a Placed<'a>; 2]);

/// Calls `each` with the centre and the radius of every sphere of a shape that may be within `reach` of `point`, all in
/// the shape's own frame.
#[inline(always)]
fn spheres_near(shape: Shape, (point, reach): (DVec3, f64), mut each: impl FnMut(DVec3, f64)) {
    let Shape::Compound(compound, scale) = shape else {
        return each(DVec3::ZERO, shape.outer_radius());
    };
    let mut scaled = |sphere: &DVec4| each(sphere.xyz() * scale, sphere.w * scale);
    if compound.spheres.len() <= MAX_UNCULLED_SPHERES {
        compound.spheres.iter().for_each(scaled);
    } else {
        let bounds = [(point - reach) / scale, (point + reach) / scale];
        compound.tree.visit(bounds, |k| scaled(&compound.spheres[k]));
    }
}

impl<'a> ClumpPair<'a> {
    /// The two shapes, if they are such a pair.
    #[inline]
    pub fn of([a, b]: [&'a Placed<'a>; 2]) -> Option<Self> {
        let is_clump = |shape| matches!(shape, Shape::Compound(own, _) if !own.spheres.is_empty());
        let fits = match (a.shape, b.shape) {
            (clump, Shape::Sphere { .. } | Shape::Plane { .. }) | (Shape::Sphere { .. }, clump) => {
                is_clump(clump)
            }
            (first, second) => is_clump(first) && is_clump(second),
        };
        fits.then_some(Self([a, b]))
    }

    /// Calls `each` with the pairs of spheres whose gap is below `margin` once the first shape has moved by `shift`. It
    /// gives the centres before that move, from the second shape's origin and in its frame, and then the radii. A plane
    /// stands as a sphere of no radius, at the foot of each sphere.
    #[inline(always)]
    fn visit(self, shift: DVec3, margin: f64, mut each: impl FnMut([DVec3; 2], [f64; 2])) {
        let Self([a, b]) = self;
        let (origin, axes) =
            (b.local(a.position), DMat3::from_quat(b.orientation.conjugate() * a.orientation));
        let reach = b.shape.outer_radius() + margin;
        let near = (axes.transpose_mul_vec3(-origin - shift), reach);
        spheres_near(a.shape, near, |centre, radius| {
            let centre = origin + axes * centre;
            let moved = centre + shift;
            if let Shape::Plane { normal } = b.shape {
                if normal.dot(moved).min(normal.dot(centre)) < radius + margin {
                    each([centre, centre.reject_from_normalized(normal)], [radius, 0.0]);
                }
            } else if moved.length_squared() < (radius + reach).powi(2) {
                spheres_near(b.shape, (moved, radius + margin), |other, other_radius| {
                    if moved.distance_squared(other) < (radius + other_radius + margin).powi(2) {
                        each([centre, other], [radius, other_radius]);
                    }
                });
            }
        });
    }

    /// The normal and the gap of a pair that [`Self::visit`] gave, in the frame of the second shape.
    #[inline(always)]
    fn apart(self, [first, second]: [DVec3; 2], radii: [f64; 2], travel: DVec3) -> Separation {
        match self.0[1].shape {
            Shape::Plane { normal } => {
                Separation { normal, distance: normal.dot(first) - radii[0] }
            }
            _ => spheres_approach(first - second, radii[0] + radii[1], travel),
        }
    }

    /// Appends a contact point for each pair of spheres that may meet.
    pub fn add_manifold(self, query: &PairQuery, out: &mut Vec<ContactPoint>) {
        let Self([a, b]) = self;
        let (axes, offset) = (DMat3::from_quat(b.orientation), b.position - a.position);
        let travel = axes.transpose_mul_vec3(query.travel);
        self.visit(0.5 * travel, query.path_margin(), |centres, radii| {
            let Separation { normal, distance: gap } = self.apart(centres, radii, travel);
            let normal = axes * normal;
            let first = offset + axes * centres[0] - normal * radii[0];
            let second = axes * centres[1] + normal * radii[1];
            out.push(ContactPoint { normal, arms: [first, second], gap });
        });
    }

    /// The signed distance, or `ceiling` if that is less. `ceiling` must not be negative.
    pub(crate) fn distance(self, ceiling: f64) -> f64 {
        let mut least = ceiling;
        self.visit(DVec3::ZERO, ceiling, |centres, radii| {
            least = least.min(self.apart(centres, radii, DVec3::ZERO).distance);
        });
        least
    }
}
