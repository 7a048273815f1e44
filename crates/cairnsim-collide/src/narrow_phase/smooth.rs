//! The signed distance of two curved convex shapes, by Newton's method on their normal. GJK converges only linearly on a
//! curved surface, and needs ten times as long.
//!
//! Each of these shapes is a smooth, symmetric *lens* swept along a segment. The lens of a capsule is a point, that of a
//! cylinder is a disc, and an ellipsoid is a lens with no segment. The distance is the greatest gap along any normal.
//! That gap has a kink where the normal is across a segment, so each step also chooses a point on each segment.

use super::gjk::Closest;
use crate::math::separation::Separation;
use crate::shapes::convex::Convex;
use crate::shapes::shape::Shape;
use crate::shapes::superquadric::Superquadric;
use cairnsim_tuning::geometry::{
    END_COSINE, GJK_SHALLOW_OVERLAP, GJK_TOLERANCE, MAX_NORMAL_STEP, MAX_NORMAL_STEPS,
    MIN_CURVATURE_RADIUS, MIN_END_TILT,
};
use glam::{DMat2, DMat3, DVec2, DVec3, Vec3Swizzles};

/// Whether [`closest`] takes this shape.
#[inline]
pub(crate) fn is_smooth(shape: Shape) -> bool {
    use Shape::*;
    matches!(
        shape,
        Sphere { .. } | Capsule { .. } | Cylinder { .. } | Ellipsoid { .. } | Superquadric { .. }
    )
}

/// Half of a shape's segment, in m.
#[inline(always)]
fn segment(shape: &Convex) -> DVec3 {
    match shape.shape {
        Shape::Capsule { half, .. } | Shape::Cylinder { half, .. } => shape.axes.z_axis * half,
        _ => DVec3::ZERO,
    }
}

/// The support point of a shape's lens along the z axis of a `frame`, and its radii of curvature there, in that frame.
#[inline(always)]
fn lens(shape: &Convex, frame: &DMat3) -> (DVec3, DMat2) {
    let outer = |a: DVec2| DMat2::from_cols(a * a.x, a * a.y);
    match shape.shape {
        Shape::Cylinder { radius, .. } => {
            let axis = frame.transpose_mul_vec3(shape.axes.z_axis);
            let sine_squared = axis.xy().length_squared().max(GJK_TOLERANCE * GJK_TOLERANCE);
            let scale = radius / sine_squared.sqrt();
            let point = (axis.xy() * -axis.z).extend(sine_squared) * scale;
            (point, outer(axis.xy().perp()) * (scale / sine_squared))
        }
        Shape::Ellipsoid { radii } => {
            let scaled = |axis: DVec3| shape.axes.transpose_mul_vec3(axis) * radii;
            let (x, y, z) = (scaled(frame.x_axis), scaled(frame.y_axis), scaled(frame.z_axis));
            let inverse = 1.0 / z.length();
            let point = DVec3::new(x.dot(z), y.dot(z), z.dot(z)) * inverse;
            let squares = DMat2::from_cols_array(&[x.dot(x), x.dot(y), x.dot(y), y.dot(y)]);
            (point, (squares - outer(point.xy())) * inverse)
        }
        Shape::Superquadric { radii, blockiness } => {
            let turn = frame.transpose() * shape.axes;
            let (point, [first, second]) = Superquadric { radii, blockiness }.support(turn.row(2));
            (turn * point, outer((turn * first).xy()) + outer((turn * second).xy()))
        }
        _ => (DVec3::ZERO, DMat2::ZERO),
    }
}

/// The `x` with both coordinates in −1 to 1 that minimises `½ xᵀ H x − gᵀ x`. `H` is given by `H₁₁`, `H₁₂` and `H₂₂`.
#[inline(always)]
fn least_in_square([aa, ab, bb]: [f64; 3], g: DVec2) -> DVec2 {
    let quotient = |over: f64, under: f64| (over / (under + f64::MIN_POSITIVE)).clamp(-1.0, 1.0);
    let free = quotient(g.x * bb - g.y * ab, (aa * bb - ab * ab).max(1e-12 * aa * bb));
    let second = quotient(g.y - ab * free, bb);
    DVec2::new(quotient(g.x - ab * second, aa), second)
}

/// The separation of two smooth shapes of this `size`, from the unit vector `guess` for their normal. A distance above
/// `limit` is only a lower bound. It is `None` if the overlap is deep or the iteration does not converge.
#[inline]
pub(crate) fn closest(pair: &[Convex; 2], guess: DVec3, size: f64, limit: f64) -> Option<Closest> {
    let radii = pair[0].convex_radius() + pair[1].convex_radius();
    let Closest { separation, on_first } = match pair {
        [a, b] if a.convex_radius() > 0.0 && b.convex_radius() > 0.0 => of_segments(pair, size)?,
        _ => of_cores(pair, guess, size, limit + radii)?,
    };
    Some(Closest {
        separation: Separation { distance: separation.distance - radii, ..separation },
        on_first: on_first - separation.normal * pair[0].convex_radius(),
    })
}

/// The separation of the segments alone, unless they cross.
#[inline]
fn of_segments([a, b]: &[Convex; 2], size: f64) -> Option<Closest> {
    let (offset, first, second) = (a.position - b.position, segment(a), segment(b));
    let along = least_in_square(
        [first.dot(first), first.dot(second), second.dot(second)],
        DVec2::new(offset.dot(first), offset.dot(second)),
    );
    let separation = Separation::along(offset - first * along.x - second * along.y, 0.0);
    (separation.distance > GJK_SHALLOW_OVERLAP * size)
        .then_some(Closest { separation, on_first: a.position - first * along.x })
}

fn of_cores(pair: &[Convex; 2], mut normal: DVec3, size: f64, limit: f64) -> Option<Closest> {
    let ([a, b], tolerance) = (pair, GJK_TOLERANCE * size);
    let (offset, segments) = (a.position - b.position, [segment(a), segment(b)]);
    let is_shallow = |found: &Closest| found.separation.distance > -GJK_SHALLOW_OVERLAP * size;
    let (mut best, mut step) = (Separation { normal, distance: f64::NEG_INFINITY }, DVec3::ZERO);
    let mut may_be_end = [a, b].map(|it| matches!(it.shape, Shape::Cylinder { .. }));
    for _ in 0..MAX_NORMAL_STEPS {
        let (x, y) = normal.any_orthonormal_pair();
        let frame = DMat3::from_cols(x, y, normal);
        let ((on_a, radii_a), (on_b, radii_b)) = (lens(a, &frame), lens(b, &frame));
        let (first, second) =
            (frame.transpose_mul_vec3(segments[0]), frame.transpose_mul_vec3(segments[1]));
        let between = frame.transpose_mul_vec3(offset) - on_a - on_b;
        let here = Separation { normal, distance: between.z - first.z.abs() - second.z.abs() };
        if here.distance > limit {
            return Some(Closest { separation: here, on_first: a.support(-normal) });
        }

        let is_near_end = |end: &usize| pair[*end].axes.z_axis.dot(normal).abs() > END_COSINE;
        if let Some(end) = (0..2).filter(|&end| may_be_end[end]).find(is_near_end) {
            may_be_end[end] = false;
            let (found, overhang) = on_end(pair, end, normal);
            let least = here.distance.max(best.distance) - tolerance;
            if overhang == DVec3::ZERO && found.separation.distance >= least {
                return Some(found).filter(is_shallow);
            } else if normal.cross(found.separation.normal).length() < 0.5 * MIN_END_TILT {
                // Along its axis a disc has no one support point, so the search goes on from just beside that.
                normal = (found.separation.normal + overhang * MIN_END_TILT).normalize();
                continue;
            }
        }
        if here.distance < best.distance - tolerance {
            step *= 0.3;
            normal = (best.normal + step).normalize();
            continue;
        }
        best = here;

        let apart = DMat2::IDENTITY * here.distance.max(MIN_CURVATURE_RADIUS * size);
        let turning = (radii_a + radii_b + apart).inverse();
        let turns = [turning * first.xy(), turning * second.xy()];
        let along = least_in_square(
            [turns[0].dot(first.xy()), turns[0].dot(second.xy()), turns[1].dot(second.xy())],
            DVec2::new(turns[0].dot(between.xy()) + first.z, turns[1].dot(between.xy()) + second.z),
        );
        let between = between - first * along.x - second * along.y;
        let turn = turning * between.xy();
        let (aside, gain) = (between.xy().length_squared() / size, turn.dot(between.xy()));
        if aside.max(gain).max(between.z - here.distance) <= tolerance {
            let on_first = a.position - frame * (on_a + first * along.x);
            return Some(Closest { separation: here, on_first }).filter(is_shallow);
        }
        step = frame * turn.clamp_length_max(MAX_NORMAL_STEP).extend(0.0);
        normal = (normal + step).normalize();
    }
    None
}

/// The separation of the cores across the flat end of the cylinder `pair[end]` whose normal is `near` that of the
/// contact. Also returns the way in which the normal must tilt to reach the other shape's nearest point, which is zero
/// if that point is over the end.
#[inline]
fn on_end(pair: &[Convex; 2], end: usize, near: DVec3) -> (Closest, DVec3) {
    let (cylinder, side) = (&pair[end], [-1.0, 1.0][end]);
    let normal = cylinder.axes.z_axis * cylinder.axes.z_axis.dot(near).signum();
    let nearest = pair[1 - end].support(normal * -side);
    let offset = (nearest - cylinder.position) * side;
    let (distance, radial) = (
        offset.dot(normal) - segment(cylinder).dot(normal).abs(),
        offset.reject_from_normalized(normal),
    );
    let is_over = matches!(cylinder.shape, Shape::Cylinder { radius, .. } if radial.length_squared() <= radius * radius);
    let on_first = if end == 0 { nearest + normal * distance } else { nearest };
    let overhang = if is_over { DVec3::ZERO } else { radial.normalize() };
    (Closest { separation: Separation { normal, distance }, on_first }, overhang)
}
