//! Distance queries between shapes of any kind, including meshes and compounds.

use super::convex_distance::closest;
use super::gjk::SimplexCache;
use super::time_of_impact::advance;
use super::triangles::Triangle;
use crate::math::separation::Separation;
use crate::shapes::pieces::piece_pairs;
use crate::shapes::shape::{Placed, Shape};
use cairnsim_tuning::geometry::ADVANCE_TOLERANCE;
use glam::DVec3;

/// The signed distance of two shapes, and its normal. For two boxes that are apart, the distance is a lower bound. For
/// meshes and compounds it is that of the nearest pair of pieces.
#[inline]
pub fn separation(a: &Placed, b: &Placed) -> Separation {
    if a.shape.is_composite() || b.shape.is_composite() {
        let nearest = separation_below(a, b, f64::INFINITY, &mut Default::default());
        return nearest.unwrap_or(Separation::ENDLESS);
    }
    closest(a, b, &mut SimplexCache::default(), smaller_size(a, b), f64::INFINITY).separation
}

/// The [`separation`] of two shapes, if its distance is below `limit`. `cache` warm-starts the query of a convex pair.
#[inline]
pub fn separation_below(
    a: &Placed,
    b: &Placed,
    limit: f64,
    cache: &mut SimplexCache,
) -> Option<Separation> {
    let size = smaller_size(a, b);
    if !a.shape.is_composite() && !b.shape.is_composite() {
        let separation = closest(a, b, cache, size, limit).separation;
        return (separation.distance < limit).then_some(separation);
    }
    if let (Shape::Sphere { radius }, Shape::Mesh(mesh, scale)) = (a.shape, b.shape) {
        let (centre, within) = (b.local(a.position) / scale, (radius + limit) / scale);
        let (_, separation) =
            mesh.nearest(centre, [centre - within, centre + within], within, &mut Vec::new())?;
        return Some(Separation {
            normal: b.orientation * separation.normal,
            distance: separation.distance * scale - radius,
        });
    }
    let mut nearest: Option<Separation> = None;
    let are_meshes = matches!((a.shape, b.shape), (Shape::Mesh(..), Shape::Mesh(..)));
    let triangle = |piece: &Placed| Triangle::of(piece, a.position);
    piece_pairs([a, b], DVec3::ZERO, limit.max(0.0), |first, second| {
        let limit = nearest.map_or(limit, |nearest| nearest.distance);
        if are_meshes && triangle(&first).is_beyond(&triangle(&second), limit) {
            return;
        }
        let separation =
            closest(&first, &second, &mut SimplexCache::default(), size, limit).separation;
        nearest = if separation.distance < limit { Some(separation) } else { nearest };
    });
    nearest
}

/// Whether `a` comes within `distance` of `b` at any time while it moves by `travel`. A negative `distance` asks about
/// an overlap of that depth.
pub fn passes_within(a: &Placed, b: &Placed, travel: DVec3, distance: f64) -> bool {
    let (size, mut passes) = (smaller_size(a, b), false);
    piece_pairs([a, b], travel, distance.max(0.0), |first, second| {
        let limit = distance + travel.length();
        let cache = &mut SimplexCache::default();
        let mut after =
            |shift| closest(&first.moved(shift), &second, cache, size, limit).separation;
        let tolerance = ADVANCE_TOLERANCE * size;
        passes = passes
            || advance(after(DVec3::ZERO), travel, distance, tolerance, after).1.distance
                <= distance + tolerance;
    });
    passes
}

#[inline]
fn smaller_size(a: &Placed, b: &Placed) -> f64 {
    a.shape.inner_radius().min(b.shape.inner_radius())
}
