//! The moments of a union of solids that may overlap.
//!
//! Parallel rays on a square grid cross the solids. Along each ray the integrals are exact, and across the rays
//! they are a midpoint rule, whose grid is refined until the result settles. The rays are oblique, so a chord's
//! length varies continuously from one to the next and the rule converges quickly.

use crate::convex::Convex;
use crate::mass::Moments;
use crate::shape::{Placed, Shape};
use glam::{DAffine3, DMat3, DVec2, DVec3, Vec3Swizzles};
use std::ops::Range;

/// Rays from the middle of a grid to its edge: in the coarsest grid, and in the finest.
const HALF_WIDTHS: [usize; 2] = [12, 768];
/// The grid is fine enough if refining it changed no moment by more than this share. Halving the spacing divides the
/// error by about five, so what is left is a quarter of that change.
const SETTLED: f64 = 6e-4;
/// The rays must also give the known sum of the solids to within this share, or they may have missed some.
const RESOLVED: f64 = 1e-2;
/// Two grids with fewer crossings than the first of these may agree by chance. None is refined after it has taken
/// the second, which bounds the time: with so many solids on each ray, the union is compact and converges early.
const CROSSINGS: [usize; 2] = [40_000, 2_500_000];

/// One ray's crossings of surfaces.
#[derive(Clone, Default)]
struct Ray {
    /// The depth of each, with +1 where the ray enters a solid and −1 where it leaves.
    crossings: Vec<(f64, i32)>,
    /// `∫ 1`, `∫ z` and `∫ z²` over each solid's chord, added up.
    sum: DVec3,
}

/// The antiderivatives of `1`, `z` and `z²`.
fn powers(z: f64) -> DVec3 {
    DVec3::new(z, z * z / 2.0, z * z * z * (1.0 / 3.0))
}

impl Ray {
    fn add_crossing(&mut self, depth: f64, sign: i32) {
        self.sum -= powers(depth) * f64::from(sign);
        self.crossings.push((depth, sign));
    }

    /// A chord that overlaps the last one is merged with it, which leaves little to sort in a dense clump.
    fn add_chord(&mut self, [entry, exit]: [f64; 2]) {
        self.sum += powers(exit) - powers(entry);
        match &mut self.crossings[..] {
            [.., (from, _), (to, _)] if entry <= *to && *from <= exit => {
                (*from, *to) = (from.min(entry), to.max(exit));
            }
            _ => self.crossings.extend([(entry, 1), (exit, -1)]),
        }
    }

    /// The same integrals as `sum`, over the depths where the winding number is not zero.
    fn union(&mut self) -> DVec3 {
        self.crossings.sort_unstable_by(|a, b| a.0.total_cmp(&b.0));
        let (mut winding, mut union) = (0, DVec3::ZERO);
        for &(depth, sign) in &self.crossings {
            let was_inside = winding != 0;
            winding += sign;
            union += powers(depth) * (f64::from(was_inside) - f64::from(winding != 0));
        }
        union
    }
}

/// Rays along z through the whole-numbered points of a square, in a frame of their own.
pub(crate) struct Grid {
    from_solids: DAffine3,
    to_solids: DAffine3,
    width: usize,
    rays: Vec<Ray>,
    crossings: usize,
}

impl Grid {
    /// The rows or columns from `low` up to, but not including, `high`.
    fn between(&self, low: f64, high: f64) -> Range<usize> {
        low.ceil() as usize..(high.ceil() as usize).min(self.width)
    }

    /// The moments of the solids added up, and those of their union, in the grid's frame.
    fn moments(&mut self) -> [Moments; 2] {
        let mut totals = [Moments::ZERO; 2];
        for (k, ray) in self.rays.iter_mut().enumerate() {
            if !ray.crossings.is_empty() {
                let place = DVec2::new((k % self.width) as f64, (k / self.width) as f64);
                totals[0] = totals[0] + Moments::of_line(place, ray.sum);
                totals[1] = totals[1] + Moments::of_line(place, ray.union());
            }
        }
        totals
    }
}

/// A convex solid, or one triangle of a closed surface.
pub(crate) trait Piece {
    /// The greatest scalar product of any of its points with `vector`.
    fn reach(&self, vector: DVec3) -> f64;

    /// Adds its crossings to the rays that meet it.
    fn cross(&self, grid: &mut Grid);
}

impl Piece for [DVec3; 3] {
    fn reach(&self, vector: DVec3) -> f64 {
        crate::mass::extent(self, vector)
    }

    fn cross(&self, grid: &mut Grid) {
        let [a, b, c] = self.map(|corner| grid.from_solids.transform_point3(corner));
        let handedness = grid.from_solids.matrix3.determinant().signum() as i32;
        for row in grid.between(a.y.min(b.y).min(c.y), a.y.max(b.y).max(c.y)) {
            // Each edge is taken from its lower end, so both its triangles find the same point, and no ray
            // passes between them.
            let (y, mut rising, mut falling) = (row as f64, DVec3::NAN, DVec3::NAN);
            for (from, to) in [(a, b), (b, c), (c, a)] {
                let (low, high, point) =
                    if from.y < to.y { (from, to, &mut rising) } else { (to, from, &mut falling) };
                if (low.y..high.y).contains(&y) {
                    *point = low + (high - low) * ((y - low.y) / (high.y - low.y));
                }
            }
            // A triangle that runs clockwise as seen from +z faces the rays, so they enter there.
            let (left, right, sign) =
                if rising.x < falling.x { (rising, falling, 1) } else { (falling, rising, -1) };
            for column in grid.between(left.x, right.x) {
                let share = (column as f64 - left.x) / (right.x - left.x);
                let depth = left.z + (right.z - left.z) * share;
                grid.rays[row * grid.width + column].add_crossing(depth, sign * handedness);
                grid.crossings += 1;
            }
        }
    }
}

impl Piece for Placed<'_> {
    fn reach(&self, vector: DVec3) -> f64 {
        Convex::new(self, DVec3::ZERO).extent(vector.normalize()) * vector.length()
    }

    fn cross(&self, grid: &mut Grid) {
        let DAffine3 { matrix3, translation } = grid.from_solids;
        let [columns, rows] = [0, 1].map(|axis| {
            let (along, offset) = (matrix3.row(axis), translation[axis]);
            grid.between(offset - self.reach(-along), offset + self.reach(along))
        });
        let own = DAffine3::from_rotation_translation(self.orientation, self.position);
        let to_own = own.inverse() * grid.to_solids;
        for row in rows {
            for column in columns.clone() {
                let origin = to_own.transform_point3(DVec3::new(column as f64, row as f64, 0.0));
                let chord = chord(self.shape, origin, to_own.matrix3.z_axis);
                if chord[0] < chord[1] {
                    grid.rays[row * grid.width + column].add_chord(chord);
                    grid.crossings += 1;
                }
            }
        }
    }
}

/// The least and the greatest `t` for which `origin + t direction` is in a convex shape. If the line misses the
/// shape, the first is not below the second.
#[inline(always)]
fn chord(shape: Shape, origin: DVec3, direction: DVec3) -> [f64; 2] {
    const MISS: [f64; 2] = [f64::INFINITY, f64::NEG_INFINITY];
    const WHOLE: [f64; 2] = [f64::NEG_INFINITY, f64::INFINITY];
    let common = |[a, b]: [f64; 2], [c, d]: [f64; 2]| [a.max(c), b.min(d)];
    let unit_ball = |origin: DVec3, direction: DVec3| {
        let inverse = direction.length_squared().max(f64::MIN_POSITIVE).recip();
        let middle = -origin.dot(direction) * inverse;
        let rest = 1.0 - (origin + direction * middle).length_squared();
        if rest > 0.0 {
            [-1.0, 1.0].map(|side| middle + side * (rest * inverse).sqrt())
        } else {
            MISS
        }
    };
    let below = |normal: DVec3, height: f64| {
        let rate = normal.dot(direction);
        let t = (height - normal.dot(origin)) / rate;
        if rate.is_sign_positive() { [WHOLE[0], t] } else { [t, WHOLE[1]] }
    };
    let slab = |axis: DVec3, half: f64| common(below(axis, half), below(-axis, half));
    let cylinder = |radius: f64, half: f64| {
        let [origin, direction] = [origin, direction].map(|v| v.xy().extend(0.0) / radius);
        common(unit_ball(origin, direction), slab(DVec3::Z, half))
    };
    match shape {
        Shape::Sphere { radius } => unit_ball(origin * radius.recip(), direction * radius.recip()),
        Shape::Ellipsoid { radii } => unit_ball(origin / radii, direction / radii),
        Shape::Box { half } => (0..3).map(|k| slab(DVec3::AXES[k], half[k])).fold(WHOLE, common),
        Shape::Cylinder { radius, half } => cylinder(radius, half),
        Shape::Capsule { radius, half } => {
            let end = |z: f64| unit_ball((origin - DVec3::Z * z) / radius, direction / radius);
            let chords = [end(-half), cylinder(radius, half), end(half)];
            let met = chords.into_iter().filter(|chord| chord[0] < chord[1]);
            met.fold(MISS, |[a, b], [c, d]| [a.min(c), b.max(d)])
        }
        Shape::Hull(hull, scale) => {
            let faces = hull.faces.iter().map(|face| below(face.normal, face.height * scale));
            faces.fold(WHOLE, common)
        }
        // None of these is a part of a compound.
        Shape::Plane { .. } | Shape::Mesh(..) | Shape::Compound(..) | Shape::Facet(..) => MISS,
    }
}

/// The moments of the union of solids, from their `pieces` and the exact `sum` of their moments. Solids that do
/// not overlap give that sum.
pub(crate) fn moments(pieces: &[impl Piece], sum: Moments) -> Moments {
    // In the standard frame a rod or a plate is as wide as it is long, so the same grid suits all shapes.
    let from_standard = sum.standard_frame();
    let to_standard = from_standard.inverse();
    let exact = sum.transformed(to_standard);
    let (mut half_width, mut last) = (HALF_WIDTHS[0], None);
    loop {
        let ([sampled, union], crossings) = sample(pieces, to_standard, half_width);
        // The error is in proportion to what is sampled, so that is the smaller of the union and the excess.
        let is_mostly_excess = sampled.measure > 2.0 * union.measure;
        let estimate = if is_mostly_excess { union } else { exact + (union + sampled * -1.0) };
        let is_settled = last.is_some_and(|last| estimate.differs_from(last) < SETTLED)
            && exact.differs_from(sampled) < RESOLVED
            && crossings > CROSSINGS[0];
        if is_settled || crossings > CROSSINGS[1] || half_width >= HALF_WIDTHS[1] {
            return estimate.transformed(from_standard);
        }
        (half_width, last) = (2 * half_width, Some(estimate));
    }
}

/// The sum and the union in the standard frame, and the crossings that it took. They are the mean of four grids
/// that are mirror images in the principal planes, so a symmetric shape stays exactly balanced.
fn sample(
    pieces: &[impl Piece],
    to_standard: DAffine3,
    half_width: usize,
) -> ([Moments; 2], usize) {
    // Any turn serves that leaves no ray parallel to a usual face.
    let oblique = DMat3::from_axis_angle(DVec3::new(0.83, 0.37, 0.21).normalize(), 1.07);
    let (mut means, mut crossings) = ([Moments::ZERO; 2], 0);
    for mirror in [[1.0, 1.0], [1.0, -1.0], [-1.0, 1.0], [-1.0, -1.0]] {
        let turn = oblique * DMat3::from_diagonal(DVec2::from(mirror).extend(1.0));
        let DAffine3 { matrix3, translation } = DAffine3::from_mat3(turn) * to_standard;
        let reach = |axis: usize, side: f64| {
            let reaches = pieces.iter().map(|piece| piece.reach(matrix3.row(axis) * side));
            reaches.fold(f64::MIN, f64::max) + translation[axis] * side
        };
        let extent = DVec2::from([0, 1].map(|axis| reach(axis, 1.0).max(reach(axis, -1.0))));
        let to_grid = DAffine3::from_mat3_translation(
            DMat3::from_diagonal((half_width as f64 / extent).extend(1.0)) * turn,
            DVec2::splat(half_width as f64 - 0.5).extend(0.0),
        );
        let (from_solids, width) = (to_grid * to_standard, 2 * half_width);
        let rays = vec![Ray::default(); width * width];
        let mut grid =
            Grid { from_solids, to_solids: from_solids.inverse(), width, rays, crossings: 0 };
        pieces.iter().for_each(|piece| piece.cross(&mut grid));
        for (mean, own) in means.iter_mut().zip(grid.moments()) {
            *mean = *mean + own.transformed(to_grid.inverse()) * 0.25;
        }
        crossings += grid.crossings;
    }
    (means, crossings)
}
