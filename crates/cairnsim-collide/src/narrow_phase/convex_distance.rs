//! The signed distance of two convex shapes, by the cheapest method for their kinds.
//!
//! Pairs with a sphere or a plane need only a point's distance or a support point. Two boxes use the separating axis
//! test, unless their cached axis still separates them. Two curved shapes use Newton's method. Every other pair goes
//! through GJK, and so does a curved one on which that method fails.

use super::boxes::{self, Cuboid};
use super::gjk::{self, Closest, SimplexCache};
use super::smooth;
use crate::math::separation::Separation;
use crate::shapes::convex::Convex;
use crate::shapes::shape::{Placed, Shape};
use glam::DVec3;

/// The separation of two convex shapes, whose smaller has this `size`. A distance above `limit` may be only a lower
/// bound. For two boxes the witness point is not computed.
#[inline]
pub(crate) fn closest(
    a: &Placed,
    b: &Placed,
    cache: &mut SimplexCache,
    size: f64,
    limit: f64,
) -> Closest {
    match (a.shape, b.shape) {
        (Shape::Sphere { radius }, _) => {
            let Separation { normal, distance } = b.distance_to(a.position);
            let separation = Separation { normal, distance: distance - radius };
            Closest { separation, on_first: normal * -radius }
        }
        _ => closest_of_solids(a, b, cache, size, limit),
    }
}

#[inline(always)]
fn closest_of_solids(
    a: &Placed,
    b: &Placed,
    cache: &mut SimplexCache,
    size: f64,
    limit: f64,
) -> Closest {
    match (a.shape, b.shape) {
        (Shape::Plane { .. }, Shape::Plane { .. }) => {
            Closest { separation: Separation::ENDLESS, on_first: DVec3::ZERO }
        }
        (_, Shape::Sphere { .. }) | (Shape::Plane { .. }, _) => {
            let Closest { separation, on_first } = closest_reversed(a, b, size, limit);
            let on_first =
                b.position - a.position + on_first - separation.normal * separation.distance;
            Closest {
                separation: Separation { normal: -separation.normal, ..separation },
                on_first,
            }
        }
        (_, Shape::Plane { .. }) => {
            let (centre, body) = (b.distance_to(a.position), Convex::new(a, a.position));
            let on_first = body.support(-centre.normal) - centre.normal * body.convex_radius();
            Closest {
                separation: Separation { distance: centre.after(on_first), ..centre },
                on_first,
            }
        }
        (Shape::Box { half }, Shape::Box { half: other }) => {
            let known = boxes::still_apart([(a, half), (b, other)], cache, limit);
            let separation = known.unwrap_or_else(|| {
                boxes::axes(&Cuboid::new(a, half), &Cuboid::new(b, other), limit).best()
            });
            *cache = SimplexCache::along(separation.normal);
            Closest { separation, on_first: DVec3::ZERO }
        }
        _ => {
            let pair = Convex::pair(a, b);
            let guess = cache.normal.as_dvec3().try_normalize().unwrap_or_else(|| {
                let outward = pair[0].centre() - pair[1].centre();
                match b.shape {
                    Shape::Facet(facet, ..) => {
                        let normal = b.orientation * facet.get().normal;
                        normal * 1.0_f64.copysign(normal.dot(outward))
                    }
                    _ => outward.normalize_or(DVec3::Z),
                }
            });
            if smooth::is_smooth(a.shape)
                && smooth::is_smooth(b.shape)
                && let Some(found) = smooth::closest(&pair, guess, size, limit)
            {
                cache.normal = found.separation.normal.as_vec3();
                return found;
            }
            gjk::closest(&pair, guess, cache, size, limit)
        }
    }
}

/// [`closest`] with the shapes swapped. Keeping this recursive call out of line lets the compiler inline `closest`.
#[inline(never)]
fn closest_reversed(a: &Placed, b: &Placed, size: f64, limit: f64) -> Closest {
    closest(b, a, &mut SimplexCache::default(), size, limit)
}
