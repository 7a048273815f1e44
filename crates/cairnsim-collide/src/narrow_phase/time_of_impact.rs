//! The time of impact of translating shapes, for speculative contacts and for the test for tunnelling.
//!
//! A speculative contact takes its normal from where the shapes would touch, and not from where they are now. Otherwise
//! shapes that would pass each other would be stopped by the plane between their present positions.

use crate::math::separation::Separation;
use cairnsim_tuning::geometry::MAX_ADVANCES;
use glam::DVec3;

/// Conservative advancement: moves the first of two convex shapes along `travel`, until their distance is within
/// `tolerance` of `target` or cannot reach it. The distance is convex in time, so these Newton steps never overshoot.
///
/// `separation` is that at the start, and `after` gives it after a displacement. Returns the fraction of `travel`
/// covered, and the separation there.
#[inline]
pub(crate) fn advance(
    mut separation: Separation,
    travel: DVec3,
    target: f64,
    tolerance: f64,
    mut after: impl FnMut(DVec3) -> Separation,
) -> (f64, Separation) {
    let mut time = 0.0;
    for _ in 0..MAX_ADVANCES {
        let (remaining, closing) = (separation.distance - target, -separation.normal.dot(travel));
        if remaining <= tolerance || closing * (1.0 - time) <= remaining {
            break;
        }
        time += remaining / closing;
        separation = after(travel * time);
    }
    (time, separation)
}

/// The present gap along `normal`, given the `gap` after the first shape has `moved`. It is clamped so that it shows no
/// more overlap than `gap` does: if the shapes pass each other, the normal turns, and a negative gap along it is no
/// real overlap.
#[inline]
pub(crate) fn gap_before(gap: f64, normal: DVec3, moved: DVec3) -> f64 {
    (gap - normal.dot(moved)).max(gap.min(0.0))
}

/// The speculative contact of two spheres, of which the first moves by about `travel` relative to the second. Their
/// centres differ by `offset`, and their radii add up to `radii`. The normal is the one at their impact, or at their
/// closest approach if they miss. The distance is the present gap along that normal.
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
