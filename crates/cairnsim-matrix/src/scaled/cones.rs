//! Every contact law as a fixed point `r = P(r − u)` of one block's impulse `r` and velocity `u`.
//!
//! A contact's rows are its normal, and then its friction *discs*: sliding, rolling and spinning, as far as it has
//! them. Each disc's impulse is limited to its coefficient times the normal impulse.
//!
//! The projection `P` is written once, for numbers that may carry their derivatives. The sweeps, the gradient methods,
//! Newton's Jacobian and the measures of error all use it.

use super::dual::Number;
use glam::DVec2;
use std::array::from_fn;
use std::f64::consts::PI;
use std::ops::Range;

/// The most rows of a block.
pub(crate) const MAX_WIDTH: usize = 6;
/// Keeps a length from being zero.
const TINY: f64 = 1e-300;

/// The law of one block of rows.
#[derive(Clone, Copy, Debug)]
pub(crate) enum BlockLaw {
    /// A contact, with a coefficient of friction for each disc, and a cohesive term in the limit of sliding friction.
    Contact { friction: [f64; 3], shear_cohesion: f64 },
    /// Rows that each have a least and a greatest impulse.
    Rows([[f64; 2]; MAX_WIDTH]),
}

/// The index and the rows of each friction disc, in a contact of `width` rows.
#[inline(always)]
pub(crate) fn discs(width: usize) -> impl Iterator<Item = (usize, Range<usize>)> + Clone {
    (0..width / 2).map(move |disc| (disc, 1 + 2 * disc..width.min(3 + 2 * disc)))
}

/// A disc's one or two rows as a 2D vector.
#[inline(always)]
pub(crate) fn pair<N: Number>(rows: &[N]) -> [N; 2] {
    [rows[0], rows.get(1).copied().unwrap_or(N::of(0.0))]
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Form {
    /// Exact Coulomb friction, as Alart and Curnier write it.
    Coulomb,
    /// The convex relaxation: `P` gives the nearest point of the cone.
    Relaxed,
    /// Anitescu and Hart's problem P2: friction is whatever keeps each disc's slip within a given speed. That speed is
    /// stored in the place of the disc's coefficient.
    Capped,
}

/// A regular polygon within the unit circle, with a corner on the first axis.
#[derive(Clone, Debug)]
pub(crate) struct Polygon {
    pub corners: Vec<DVec2>,
    normals: Vec<DVec2>,
    /// The distance of a side from the centre, and half its length.
    side: DVec2,
}

impl Polygon {
    pub fn new(facets: usize) -> Self {
        let at = |halves: usize| DVec2::from_angle(PI * halves as f64 / facets as f64);
        Self {
            corners: (0..facets).map(|k| at(2 * k)).collect(),
            normals: (0..facets).map(|k| at(2 * k + 1)).collect(),
            side: at(1),
        }
    }
}

/// Of `directions`, the one nearest to the vector `[x, y]`; and that vector's components along and across it.
fn turned<N: Number>(directions: &[DVec2], [x, y]: [N; 2]) -> (DVec2, [N; 2]) {
    let t = DVec2::new(x.value(), y.value());
    let nearest = directions.iter().max_by(|a, b| a.dot(t).total_cmp(&b.dot(t)));
    let e = nearest.copied().unwrap_or(DVec2::X);
    (e, [x * e.x + y * e.y, y * e.x - x * e.y])
}

#[inline(always)]
fn length<N: Number>([x, y]: [N; 2]) -> N {
    (x * x + y * y + TINY).root()
}

/// The factor that brings a vector of this `length` within `radius`.
#[inline(always)]
fn shrinkage<N: Number>(length: N, radius: N, smoothing: f64) -> N {
    if smoothing == 0.0 {
        return if length.value() > radius.value() {
            radius * length.inverse()
        } else {
            N::of(1.0)
        };
    }
    let rounded = |x: N| (x * x + 4.0 * smoothing * smoothing).root();
    radius * 2.0 * (rounded(length + radius) + rounded(length - radius)).inverse()
}

/// `z` clamped to its bounds, with the corners rounded over about the distance `smoothing`.
#[inline(always)]
pub(crate) fn clamp<N: Number>(z: N, [low, high]: [f64; 2], smoothing: f64) -> N {
    let (above, below) = (z + -low, z * -1.0 + high);
    match (low.is_finite(), high.is_finite()) {
        _ if low == high => N::of(low),
        _ if smoothing == 0.0 && z.value() > low && z.value() < high => z,
        (false, false) => z,
        (true, false) => above.positive(smoothing) + low,
        (false, true) => below.positive(smoothing) * -1.0 + high,
        (true, true) => z + (above * -1.0).positive(smoothing) - (below * -1.0).positive(smoothing),
    }
}

/// A friction model, with circles or polygons as the limits of friction.
#[derive(Clone, Copy)]
pub(crate) struct Cones<'a> {
    pub form: Form,
    pub polygon: Option<&'a Polygon>,
}

impl Cones<'_> {
    /// `P(z)`. With `smoothing`, its corners are rounded over about that distance.
    #[inline(always)]
    pub fn project<N: Number, const D: usize>(
        &self,
        block: &BlockLaw,
        z: [N; D],
        smoothing: f64,
    ) -> [N; D] {
        let (friction, shear_cohesion) = match block {
            BlockLaw::Rows(bounds) => return from_fn(|k| clamp(z[k], bounds[k], smoothing)),
            BlockLaw::Contact { friction, shear_cohesion } => (friction, *shear_cohesion),
        };
        let is_relaxed = self.form == Form::Relaxed;
        let normal = if is_relaxed { self.height(friction, z, smoothing) } else { z[0] };
        let mut r = [normal.positive(smoothing); D];
        for (disc, rows) in discs(D) {
            let limits = (friction[disc], if disc == 0 { shear_cohesion } else { 0.0 });
            let t = self.friction(&z[rows.clone()], r[0], limits, smoothing);
            r[rows.clone()].copy_from_slice(&t[..rows.len()]);
        }
        r
    }

    /// A disc's part of `P(z)`, under a `normal` impulse.
    #[inline(always)]
    pub fn friction<N: Number>(
        &self,
        z: &[N],
        normal: N,
        (coefficient, shear_cohesion): (f64, f64),
        smoothing: f64,
    ) -> [N; 2] {
        let (t, is_capped) = (pair(z), self.form == Form::Capped);
        let radius = match is_capped {
            true => N::of(coefficient),
            false if shear_cohesion == 0.0 => normal * coefficient,
            false => (normal * coefficient + shear_cohesion).positive(smoothing),
        };
        let within = match self.polygon.filter(|_| z.len() == 2) {
            None => {
                let factor = shrinkage(length(t), radius, smoothing);
                [t[0] * factor, t[1] * factor]
            }
            Some(Polygon { corners, normals, side }) => {
                // To project on to a polygon, rotate into the frame of its nearest edge, and clamp the two coordinates.
                // A cap on the slip speed uses the polar polygon, whose edges face the corners.
                let (directions, side) =
                    if is_capped { (corners, *side / side.x) } else { (normals, *side) };
                let (e, parts) = turned(directions, t);
                let [a, b] = from_fn(|k| {
                    let size = length([parts[k], N::of(0.0)]);
                    parts[k] * shrinkage(size, radius * side[k], smoothing)
                });
                [a * e.x - b * e.y, a * e.y + b * e.x]
            }
        };
        if is_capped { [t[0] - within[0], t[1] - within[1]] } else { within }
    }

    /// The normal component `n` of the projection of `z` on to the cone, if that is positive. It is the root of
    /// `n = zₙ + Σ μ max(|zₜ| − μ n, 0)`. That equation is concave, so Newton's method converges to the root from
    /// below.
    fn height<N: Number, const D: usize>(&self, mu: &[f64; 3], z: [N; D], smoothing: f64) -> N {
        let (mut parts, mut count) = ([(N::of(0.0), 0.0); MAX_WIDTH], 0);
        let mut add = |t: [N; 2], mu: f64| (parts[count], count) = ((length(t), mu), count + 1);
        for (disc, rows) in discs(D) {
            match self.polygon.filter(|_| rows.len() == 2) {
                None => add(pair(&z[rows]), mu[disc]),
                Some(Polygon { normals, side, .. }) => {
                    let (_, turned) = turned(normals, pair(&z[rows]));
                    (0..2).for_each(|k| add([turned[k], N::of(0.0)], mu[disc] * side[k]));
                }
            }
        }
        let mut n = z[0];
        for _ in 0..count + if smoothing == 0.0 { 0 } else { 4 } {
            let (mut residual, mut slope) = (z[0] - n, 1.0);
            for &(length, mu) in &parts[..count] {
                let excess = length - n * mu;
                let counted = excess.positive(smoothing);
                let share = counted.value() / (2.0 * counted.value() - excess.value() + TINY);
                (residual, slope) = (residual + counted * mu, slope + mu * mu * share);
            }
            n = n + residual * (1.0 / slope);
        }
        n
    }

    /// The slip speed of a disc in the norm that its friction limit induces: `Λ` of Anitescu and Hart.
    #[inline(always)]
    pub fn slip(&self, u: &[f64]) -> f64 {
        let [x, y] = pair(u);
        match self.polygon.filter(|_| u.len() == 2) {
            None => (x * x + y * y).sqrt(),
            Some(polygon) => turned(&polygon.corners, [-x, -y]).1[0],
        }
    }

    /// De Saxcé's term `Σ μ |uₜ|`. Added to `uₙ`, it turns the relaxed law into Coulomb's.
    #[inline(always)]
    pub fn de_saxce_term<const D: usize>(&self, block: &BlockLaw, u: &[f64; D]) -> f64 {
        let BlockLaw::Contact { friction, .. } = block else { return 0.0 };
        discs(D).map(|(disc, rows)| friction[disc] * self.slip(&u[rows])).sum()
    }

    /// FCLIB's natural map, which vanishes at a solution.
    #[inline(always)]
    pub fn natural<const D: usize>(
        &self,
        block: &BlockLaw,
        r: [f64; D],
        mut u: [f64; D],
    ) -> [f64; D] {
        if self.form == Form::Coulomb {
            u[0] += self.de_saxce_term(block, &u);
        }
        let relaxed = Self { form: Form::Relaxed, ..*self };
        let nearest = relaxed.project::<f64, D>(block, from_fn(|k| r[k] - u[k]), 0.0);
        from_fn(|k| r[k] - nearest[k])
    }
}

#[cfg(test)]
mod tests {
    use super::super::dual::Dual;
    use super::*;
    use proptest::{prelude::*, test_runner::RngSeed};

    proptest! {
        #![proptest_config(ProptestConfig {
            cases: 2000, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Default::default()
        })]

        /// Moreau: p is the projection of z if and only if p is in the cone, z − p is in the polar cone,
        /// and the two are orthogonal.
        #[test]
        fn projection_splits_a_point_between_the_cone_and_its_polar(
            z in prop::array::uniform6(-1.0..1.0),
            friction in prop::array::uniform3(prop_oneof![Just(0.0), 0.0..3.0]),
            facets in prop::option::of(3..9_usize),
        ) {
            let polygon = facets.map(Polygon::new);
            let cones = Cones { form: Form::Relaxed, polygon: polygon.as_ref() };
            let block = BlockLaw::Contact { friction, shear_cohesion: 0.0 };
            let p = cones.project::<f64, 6>(&block, z, 0.0);
            let rest: [f64; 6] = from_fn(|k| p[k] - z[k]);
            for (disc, rows) in discs(6) {
                let t = DVec2::from(pair(&p[rows.clone()]));
                let size = match polygon.as_ref().filter(|_| rows.len() == 2) {
                    Some(it) => it.normals.iter().map(|n| n.dot(t) / it.side.x).fold(0.0, f64::max),
                    None => t.length(),
                };
                prop_assert!(size <= friction[disc] * p[0] + 1e-12);
            }
            prop_assert!(p[0] >= 0.0 && rest[0] >= cones.de_saxce_term(&block, &rest) - 1e-12);
            prop_assert!((0..6).map(|k| p[k] * rest[k]).sum::<f64>().abs() <= 1e-12);
        }

        #[test]
        fn slopes_are_those_of_finite_differences(
            z in prop::array::uniform5(-1.0..1.0),
            form in prop::sample::select(vec![Form::Coulomb, Form::Relaxed, Form::Capped]),
        ) {
            let cones = Cones { form, polygon: None };
            let block = BlockLaw::Contact { friction: [0.7, 0.2, 0.0], shear_cohesion: 0.0 };
            let dual = cones.project(&block, Dual::variables(z), 0.05);
            for j in 0..5 {
                let at = |h: f64| cones.project::<f64, 5>(&block, from_fn(|k| z[k] + h * f64::from(k == j)), 0.05);
                let (ahead, behind) = (at(1e-6), at(-1e-6));
                for k in 0..5 {
                    prop_assert!((dual[k].slopes[j] - (ahead[k] - behind[k]) / 2e-6).abs() < 1e-5);
                }
            }
        }
    }
}
