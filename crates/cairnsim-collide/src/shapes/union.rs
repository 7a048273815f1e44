//! The moments of a union of solids that may overlap, by numerical integration along rays.
//!
//! Parallel rays on a square grid cross the solids. The integrals are exact along each ray, and use the midpoint rule
//! across the rays. The grid is refined until the result converges. The rays are oblique to the axes, so that the
//! length of a chord varies continuously from one ray to the next, which speeds up that convergence.

use crate::math::moments::Moments;
use crate::math::width;
use cairnsim_tuning::geometry::{
    UNION_MAX_CROSSINGS, UNION_MAX_HALF_WIDTH, UNION_MIN_CROSSINGS, UNION_MIN_HALF_WIDTH,
    UNION_SUM_TOLERANCE, UNION_TOLERANCE,
};
use glam::{DAffine3, DMat3, DVec2, DVec3};
use std::ops::Range;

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

    /// Adds an interval inside a solid. It is merged with the last interval if they overlap, which leaves few crossings
    /// to sort in a dense clump.
    fn add_chord(&mut self, [entry, exit]: [f64; 2]) {
        self.sum += powers(exit) - powers(entry);
        match &mut self.crossings[..] {
            [.., (from, _), (to, _)] if entry <= *to && *from <= exit => {
                (*from, *to) = (from.min(entry), to.max(exit));
            }
            _ => self.crossings.extend([(entry, 1), (exit, -1)]),
        }
    }

    /// `∫ 1`, `∫ z` and `∫ z²` over the union of the chords: the depths where the winding number is not zero.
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

/// Rays along z through the integer points of a square, in the grid's own frame.
pub(crate) struct Grid {
    /// The map from the frame of the solids to that of the grid.
    pub from_solids: DAffine3,
    pub to_solids: DAffine3,
    width: usize,
    rays: Vec<Ray>,
    crossings: usize,
}

impl Grid {
    /// The indices of the rows or columns of rays from the coordinate `low` up to, but not including, `high`.
    pub fn between(&self, low: f64, high: f64) -> Range<usize> {
        low.ceil() as usize..(high.ceil() as usize).min(self.width)
    }

    /// Records that the ray at `row` and `column` is inside a convex solid between the two depths of `chord`.
    #[inline]
    pub fn add_chord(&mut self, row: usize, column: usize, chord: [f64; 2]) {
        self.rays[row * self.width + column].add_chord(chord);
        self.crossings += 1;
    }

    /// The sum of the solids' moments, and the moments of their union, both in the grid's frame.
    fn moments(&mut self) -> [Moments; 2] {
        let mut totals = [Moments::ZERO; 2];
        for (k, ray) in self.rays.iter_mut().enumerate() {
            if !ray.crossings.is_empty() {
                let xy = DVec2::new((k % self.width) as f64, (k / self.width) as f64);
                totals[0] = totals[0] + Moments::of_line(xy, ray.sum);
                totals[1] = totals[1] + Moments::of_line(xy, ray.union());
            }
        }
        totals
    }
}

/// A convex solid, or one triangle of a closed surface.
pub(crate) trait Piece {
    /// The support function: the greatest scalar product of any of the piece's points with `vector`.
    fn extent(&self, vector: DVec3) -> f64;

    /// Adds the piece's crossings to the rays that hit it.
    fn cross(&self, grid: &mut Grid);
}

impl Piece for [DVec3; 3] {
    fn extent(&self, vector: DVec3) -> f64 {
        width::extent(self, vector)
    }

    fn cross(&self, grid: &mut Grid) {
        let [a, b, c] = self.map(|corner| grid.from_solids.transform_point3(corner));
        let handedness = grid.from_solids.matrix3.determinant().signum() as i32;
        for row in grid.between(a.y.min(b.y).min(c.y), a.y.max(b.y).max(c.y)) {
            // Each edge is interpolated from its end of lower y. The two triangles that share an edge then compute the
            // same point, so no ray can pass between them.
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
                let fraction = (column as f64 - left.x) / (right.x - left.x);
                let depth = left.z + (right.z - left.z) * fraction;
                grid.rays[row * grid.width + column].add_crossing(depth, sign * handedness);
                grid.crossings += 1;
            }
        }
    }
}

/// The moments of the union of solids, from their `pieces` and the exact `sum` of their moments. For solids that do not
/// overlap, the result is that sum.
pub(crate) fn moments(pieces: &[impl Piece], sum: Moments) -> Moments {
    // In the standard frame a rod or a plate is as wide as it is long, so the same grid suits all shapes.
    let from_standard = sum.standard_frame();
    let to_standard = from_standard.inverse();
    let exact = sum.transformed(to_standard);
    let (mut half_width, mut last) = (UNION_MIN_HALF_WIDTH, None);
    loop {
        let ([sampled, union], crossings) = sample(pieces, to_standard, half_width);
        // The sampling error is proportional to the volume sampled. So use the sampled union directly if it is smaller
        // than the excess that `sum` counts more than once, and else subtract the sampled excess from the exact sum.
        let is_mostly_excess = sampled.measure > 2.0 * union.measure;
        let estimate = if is_mostly_excess { union } else { exact + (union + sampled * -1.0) };
        let has_converged = last
            .is_some_and(|last| estimate.relative_difference(last) < UNION_TOLERANCE)
            && exact.relative_difference(sampled) < UNION_SUM_TOLERANCE
            && crossings > UNION_MIN_CROSSINGS;
        if has_converged || crossings > UNION_MAX_CROSSINGS || half_width >= UNION_MAX_HALF_WIDTH {
            return estimate.transformed(from_standard);
        }
        (half_width, last) = (2 * half_width, Some(estimate));
    }
}

/// The sampled moments of the sum and of the union, in the standard frame, and the number of crossings. The moments are
/// the mean over four grids that are mirror images in the principal planes, so that a symmetric shape keeps its centre
/// of mass exactly.
fn sample(
    pieces: &[impl Piece],
    to_standard: DAffine3,
    half_width: usize,
) -> ([Moments; 2], usize) {
    // An arbitrary rotation, chosen so that the rays are not parallel to axis-aligned or diagonal faces.
    let oblique = DMat3::from_axis_angle(DVec3::new(0.83, 0.37, 0.21).normalize(), 1.07);
    let (mut means, mut crossings) = ([Moments::ZERO; 2], 0);
    for mirror in [[1.0, 1.0], [1.0, -1.0], [-1.0, 1.0], [-1.0, -1.0]] {
        let rotation = oblique * DMat3::from_diagonal(DVec2::from(mirror).extend(1.0));
        let DAffine3 { matrix3, translation } = DAffine3::from_mat3(rotation) * to_standard;
        let furthest = |axis: usize, side: f64| {
            let extents = pieces.iter().map(|piece| piece.extent(matrix3.row(axis) * side));
            extents.fold(f64::MIN, f64::max) + translation[axis] * side
        };
        let extent = DVec2::from([0, 1].map(|axis| furthest(axis, 1.0).max(furthest(axis, -1.0))));
        let to_grid = DAffine3::from_mat3_translation(
            DMat3::from_diagonal((half_width as f64 / extent).extend(1.0)) * rotation,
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
