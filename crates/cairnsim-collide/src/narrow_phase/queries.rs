//! Distance queries between shapes of any kind, including meshes and compounds.

use super::clumps::ClumpPair;
use super::convex_distance::closest;
use super::gjk::SimplexCache;
use super::seams::least_overlap;
use super::time_of_impact::advance;
use super::triangles::Triangle;
use crate::math::separation::Separation;
use crate::shapes::pieces::piece_pairs;
use crate::shapes::shape::{Placed, Shape};
use cairnsim_tuning::geometry::{ADVANCE_TOLERANCE, PIECE_ADVANCE_TOLERANCE};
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
        return convex_separation_below([a, b], cache, size, limit);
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
    let are_meshes = a.shape.is_triangulated() && b.shape.is_triangulated();
    let triangle = |piece: &Placed| Triangle::of(piece, a.position);
    piece_pairs([a, b], DVec3::ZERO, limit.max(0.0), |first, second| {
        let limit = nearest.map_or(limit, |nearest| nearest.distance);
        if are_meshes && triangle(&first).is_beyond(&triangle(&second), limit) {
            return;
        }
        let cache = &mut SimplexCache::default();
        nearest = convex_separation_below([&first, &second], cache, size, limit).or(nearest);
    });
    nearest
}

/// The signed distance of two shapes if it is below `limit`, and otherwise a lower bound on it that is no less than
/// `limit`. A bound above `ceiling`, which must be no less than `limit` or zero, is not worth any effort.
#[inline]
pub fn distance_bound(
    [a, b]: [&Placed; 2],
    [limit, ceiling]: [f64; 2],
    cache: &mut SimplexCache,
) -> f64 {
    if !a.shape.is_composite() && !b.shape.is_composite() {
        let nearest = closest(a, b, cache, smaller_size(a, b), limit);
        match nearest.separation.distance {
            distance if distance < limit => least_overlap([a, b], &nearest).distance,
            distance => distance,
        }
    } else if let Some(clumps) = ClumpPair::of([a, b]) {
        clumps.distance(ceiling)
    } else {
        separation_below(a, b, limit, cache).map_or(limit, |apart| apart.distance)
    }
}

/// [`separation_below`] for two convex shapes, whose smaller has this `size`.
#[inline]
fn convex_separation_below(
    [a, b]: [&Placed; 2],
    cache: &mut SimplexCache,
    size: f64,
    limit: f64,
) -> Option<Separation> {
    let nearest = closest(a, b, cache, size, limit);
    (nearest.separation.distance < limit)
        .then(|| least_overlap([a, b], &nearest))
        .filter(|separation| separation.distance < limit)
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

/// The fraction of `travel` by which `a` can move before it touches `b`, or 1 if it does not.
pub fn free_travel(a: &Placed, b: &Placed, travel: DVec3) -> f64 {
    let (size, mut least) = (smaller_size(a, b), 1.0_f64);
    piece_pairs([a, b], travel, 0.0, |first, second| {
        let cache = &mut SimplexCache::default();
        let mut after =
            |shift| closest(&first.moved(shift), &second, cache, size, f64::INFINITY).separation;
        let tolerance = PIECE_ADVANCE_TOLERANCE * size;
        let (time, reached) = advance(after(DVec3::ZERO), travel, 0.0, tolerance, after);
        if reached.after(travel * (1.0 - time)) < 0.0 {
            least = least.min(time);
        }
    });
    least
}

#[inline]
fn smaller_size(a: &Placed, b: &Placed) -> f64 {
    a.shape.inner_radius().min(b.shape.inner_radius())
}
