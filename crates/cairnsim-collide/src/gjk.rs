//! The signed distance of any two convex shapes.
//!
//! It is the largest gap along any direction. For shapes that are apart, the method of Gilbert,
//! Johnson and Keerthi finds it. That method is at its worst where bodies at rest are: touching, or
//! barely overlapping. So such a pair is first lifted apart along the best normal so far, which makes
//! the method return a better one. On flat faces that ends at once, with the exact normal.

use crate::convex::Convex;
use crate::distance::Separation;
use glam::{DVec3, Vec3};

// Lengths are shares of the smaller body's size.

const TOLERANCE: f64 = 1e-10;
const LIFT: f64 = 1e-3;
/// A guess is trusted if the shapes overlap along it by less than this.
const SHALLOW: f64 = 0.02;
/// Where edges overlap there are several ways out. Past this depth, others are tried too.
const DOUBTFUL: f64 = 0.002;
const MAX_POINTS: usize = 80;
const MAX_LIFTS: usize = 30;

/// A separation, and the point on the first shape where it is measured.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Closest {
    pub apart: Separation,
    pub on_first: DVec3,
}

/// What a pair was like when it was last looked at, which makes the next look quick.
#[derive(Clone, Copy, Debug, Default, serde::Serialize, serde::Deserialize)]
pub struct SimplexCache {
    pub(crate) normal: Vec3,
    /// Of two hulls: which of their corners made the simplex, and which places of it they took.
    numbers: [[u16; 2]; 4],
    used: u8,
}

impl SimplexCache {
    pub(crate) fn along(normal: DVec3) -> Self {
        Self { normal: normal.as_vec3(), ..Self::default() }
    }
}

/// Points of the first core less points of the second.
type Corners = [DVec3; 4];

/// Up to three of the corners, with the weights of their point that is nearest to the origin.
#[derive(Clone, Copy)]
struct Simplex {
    nearest: DVec3,
    /// Zero for the corners that it lacks.
    weights: [f64; 4],
}

impl Simplex {
    #[inline(always)]
    fn segment(corners: &Corners, p: usize, q: usize) -> Self {
        let edge = corners[q] - corners[p];
        let share =
            (-corners[p].dot(edge) / (edge.length_squared() + f64::MIN_POSITIVE)).clamp(0.0, 1.0);
        let mut weights = [0.0; 4];
        (weights[p], weights[q]) = (1.0 - share, share);
        Self { nearest: corners[p] + edge * share, weights }
    }

    #[inline]
    fn triangle(corners: &Corners, [p, q, r]: [usize; 3]) -> Self {
        let (a, b, c) = (corners[p], corners[q], corners[r]);
        let normal = (b - a).cross(c - a);
        let area = |from: DVec3, to: DVec3| from.cross(to - from).dot(normal);
        let areas = [area(b, c), area(c, a), area(a, b)];
        if areas[0].min(areas[1]).min(areas[2]) > 0.0 {
            let (per_area, mut weights) = (1.0 / normal.length_squared(), [0.0; 4]);
            (weights[p], weights[q], weights[r]) =
                (areas[0] * per_area, areas[1] * per_area, areas[2] * per_area);
            return Self { nearest: normal * (normal.dot(a) * per_area), weights };
        }
        let mut best = Self::NONE;
        for (area, (from, to)) in areas.into_iter().zip([(q, r), (r, p), (p, q)]) {
            if area <= 0.0 {
                best = best.nearer(Self::segment(corners, from, to));
            }
        }
        best
    }

    /// Of the faces at corner `new`, or `NONE` if the four enclose the origin.
    #[inline]
    fn tetrahedron(corners: &Corners, new: usize) -> Self {
        let ([p, q, r], mut best) = ([(new + 1) % 4, (new + 2) % 4, (new + 3) % 4], Self::NONE);
        for (p, q, inner) in [(p, q, r), (q, r, p), (r, p, q)] {
            let normal = (corners[p] - corners[new]).cross(corners[q] - corners[new]);
            if normal.dot(corners[new]) * normal.dot(corners[inner] - corners[new]) >= 0.0 {
                best = best.nearer(Self::triangle(corners, [p, q, new]));
            }
        }
        best
    }

    const NONE: Self = Self { nearest: DVec3::INFINITY, weights: [0.0; 4] };

    #[inline(always)]
    fn nearer(self, other: Self) -> Self {
        if other.nearest.length_squared() < self.nearest.length_squared() { other } else { self }
    }

    /// Of the corners whose bits are set in `used`, the last of which to come was `new`.
    #[inline(always)]
    fn of(corners: &Corners, used: u32, new: usize) -> Self {
        let lowest = |bits: u32| bits.trailing_zeros() as usize % 4;
        let (first, rest) = (lowest(used), used & (used - 1));
        match used.count_ones() {
            1 => Self {
                nearest: corners[first],
                weights: std::array::from_fn(|k| f64::from(k == first)),
            },
            2 => Self::segment(corners, first, lowest(rest)),
            3 => Self::triangle(corners, [first, lowest(rest), lowest(rest & (rest - 1))]),
            _ => Self::tetrahedron(corners, new),
        }
    }

    #[inline(always)]
    fn used(&self) -> u32 {
        (0..4).map(|k| u32::from(self.weights[k] > 0.0) << k).sum()
    }
}

struct Search<'a, 'b> {
    pair: &'b [Convex<'a>; 2],
    size: f64,
    /// A gap between the cores past which the exact one does not matter.
    limit: f64,
    /// What the corners are measured from.
    target: DVec3,
    corners: Corners,
    /// The first core's share of each corner.
    on_first: Corners,
    numbers: [[u16; 2]; 4],
    simplex: Simplex,
    /// The largest gap between the cores along any direction tried.
    best: Separation,
}

/// The first core's point that is furthest against `normal`, that less the second's along it, and the
/// numbers of both.
#[inline(always)]
fn support([a, b]: &[Convex; 2], normal: DVec3) -> (DVec3, DVec3, [u16; 2]) {
    let (first, second) = (a.numbered_support(-normal), b.numbered_support(normal));
    (first.0, first.0 - second.0, [first.1, second.1])
}

impl Search<'_, '_> {
    /// Moves the simplex to the point nearest `target`, and returns whether the target is outside.
    fn approach(&mut self, target: DVec3) -> bool {
        let shift = std::mem::replace(&mut self.target, target) - target;
        self.corners.iter_mut().for_each(|corner| *corner += shift);
        self.simplex = Simplex::of(&self.corners, self.simplex.used().max(1), 0);
        for _ in 0..MAX_POINTS {
            let length = self.simplex.nearest.length();
            if length < 0.01 * LIFT * self.size {
                return false;
            }
            let normal = self.simplex.nearest * (1.0 / length);
            let (on_first, corner, numbers) = support(self.pair, normal);
            let distance = normal.dot(corner);
            if distance >= self.best.distance {
                self.best = Separation { normal, distance };
            }
            let excess = length - (distance - normal.dot(target));
            if excess <= TOLERANCE * self.size || distance > self.limit {
                break;
            }
            let used = self.simplex.used();
            let new = used.trailing_ones() as usize % 4;
            (self.corners[new], self.on_first[new]) = (corner - target, on_first);
            self.numbers[new] = numbers;
            match Simplex::of(&self.corners, used | 1 << new, new) {
                next if next.nearest.length_squared() < length * length => self.simplex = next,
                next => return next.nearest.is_finite(),
            }
        }
        true
    }

    /// Improves the normal until it is the best of those around it.
    fn climb(&mut self) {
        for _ in 0..MAX_LIFTS {
            let Separation { normal, distance } = self.best;
            let lift = (LIFT * self.size - distance).max(0.0);
            self.approach(-normal * lift);
            let gain = self.best.distance - distance;
            if lift == 0.0
                || self.is_over_a_face()
                || gain <= TOLERANCE * self.size
                || self.best.distance > self.limit
            {
                return;
            }
        }
    }

    /// Whether the origin lies straight over or under the simplex, which no lift would then change.
    #[inline]
    fn is_over_a_face(&self) -> bool {
        let (used, corners) =
            (self.simplex.used(), self.corners.map(|corner| corner + self.target));
        used.count_ones() == 3 && Simplex::of(&corners, used, 0).used() == used
    }

    fn try_normal(&mut self, normal: DVec3) {
        let distance = normal.dot(support(self.pair, normal).1);
        if distance > self.best.distance {
            self.best = Separation { normal, distance };
        }
    }
}

/// The separation of a pair, beginning from `hint` and the unit vector `guess`. Past `limit` the result is only
/// a lower bound. A deep overlap may come out a little deeper than it is.
#[inline(always)]
pub(crate) fn closest(
    pair: &[Convex; 2],
    guess: DVec3,
    hint: &mut SimplexCache,
    size: f64,
    limit: f64,
) -> Closest {
    let (on_first, corner, numbers) = support(pair, guess);
    let (rounding, distance) = (pair[0].rounding() + pair[1].rounding(), guess.dot(corner));
    let (best, core) = match (Separation { normal: guess, distance }) {
        best if distance > limit + rounding => (best, on_first),
        best => refine(
            &mut Search {
                pair,
                size,
                limit: limit + rounding,
                target: DVec3::ZERO,
                corners: [corner; 4],
                on_first: [on_first; 4],
                simplex: Simplex { nearest: corner, weights: [1.0, 0.0, 0.0, 0.0] },
                numbers: [numbers; 4],
                best,
            },
            hint,
        ),
    };
    hint.normal = best.normal.as_vec3();
    let apart = Separation { distance: best.distance - rounding, ..best };
    Closest { apart, on_first: core - best.normal * pair[0].rounding() }
}

/// Returns the separation of the cores, and its point on the first.
fn refine(search: &mut Search, hint: &mut SimplexCache) -> (Separation, DVec3) {
    let Search { pair: [a, b], size, limit, best, .. } = *search;
    let hulls = a.corner(0).and(b.corner(0)).is_some();
    for (k, [first, second]) in hint.numbers.into_iter().enumerate() {
        if hint.used >> k & 1 == 1
            && let (Some(on_first), Some(on_second)) = (a.corner(first), b.corner(second))
        {
            (search.on_first[k], search.corners[k]) = (on_first, on_first - on_second);
            (search.numbers[k], search.simplex.weights[k]) = ([first, second], 1.0);
        } else if hint.used != 0 {
            search.simplex.weights[k] = 0.0;
        }
    }
    if best.distance >= -SHALLOW * size {
        search.climb();
    }
    if search.best.distance < (-DOUBTFUL * size).min(limit) && !search.approach(DVec3::ZERO) {
        // Drawing them apart along the line of their centres leaves by the nearest way, more or less.
        let outward = (b.centre() - a.centre()).try_normalize().unwrap_or(-best.normal);
        (0..12).any(|k| search.approach(outward * f64::from(1 << k) * size / 32.0));
        search.climb();
        if search.best.distance < (-TOLERANCE * size).min(limit) {
            a.normals(|normal| search.try_normal(-normal));
            b.normals(|normal| search.try_normal(normal));
            search.climb();
        }
    }
    (hint.numbers, hint.used) =
        (search.numbers, if hulls { search.simplex.used() as u8 } else { 0 });
    (search.best, (0..4).map(|k| search.on_first[k] * search.simplex.weights[k]).sum())
}
