//! The signed distance of any two convex shapes.
//!
//! It is the largest gap along any direction. For shapes that are apart, the method of Gilbert,
//! Johnson and Keerthi finds it. That method is at its worst where bodies at rest are: touching, or
//! barely overlapping. So such a pair is first lifted apart along the best normal so far, which makes
//! the method return a better one. On flat faces that ends at once, with the exact normal.

use crate::convex::Convex;
use crate::distance::Separation;
use glam::DVec3;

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

/// A point of the first core less one of the second.
#[derive(Clone, Copy, Default)]
struct Corner {
    difference: DVec3,
    on_first: DVec3,
}

impl Corner {
    #[inline]
    fn along([a, b]: &[Convex; 2], normal: DVec3) -> Self {
        let on_first = a.support(-normal);
        Self { difference: on_first - b.support(normal), on_first }
    }
}

/// Up to three corners, with the weights of their point nearest to some target.
#[derive(Clone, Copy, Default)]
struct Simplex {
    corners: [Corner; 3],
    weights: [f64; 3],
    len: usize,
    /// From the target to that point.
    offset: DVec3,
}

impl Simplex {
    #[inline]
    fn point(p: Corner, target: DVec3) -> Self {
        Self { corners: [p; 3], weights: [1.0, 0.0, 0.0], len: 1, offset: p.difference - target }
    }

    #[inline]
    fn segment(p: Corner, q: Corner, target: DVec3) -> Self {
        let (from, edge) = (p.difference - target, q.difference - p.difference);
        let (along, squared) = (-from.dot(edge), edge.length_squared());
        if along <= 0.0 || along >= squared {
            return Self::point(if along <= 0.0 { p } else { q }, target);
        }
        let share = along / squared;
        let weights = [1.0 - share, share, 0.0];
        Self { corners: [p, q, q], weights, len: 2, offset: from + edge * share }
    }

    #[inline]
    fn triangle(corners: [Corner; 3], target: DVec3) -> Self {
        let [a, b, c] = corners.map(|corner| corner.difference - target);
        let normal = (b - a).cross(c - a);
        let areas = [(b, c), (c, a), (a, b)].map(|(p, q)| p.cross(q - p).dot(normal));
        if areas.iter().all(|&area| area > 0.0) {
            let per_area = 1.0 / normal.length_squared();
            let offset = normal * (normal.dot(a) * per_area);
            return Self { corners, weights: areas.map(|area| area * per_area), len: 3, offset };
        }
        let mut best = Self::point(corners[0], target);
        for k in (0..3).filter(|&k| areas[k] <= 0.0) {
            best = best.nearer(Self::segment(corners[(k + 1) % 3], corners[(k + 2) % 3], target));
        }
        best
    }

    #[inline]
    fn nearer(self, other: Self) -> Self {
        if other.offset.length_squared() < self.offset.length_squared() { other } else { self }
    }

    /// The nearest part of these corners and one more, or `None` if they enclose the target.
    #[inline]
    fn with(&self, new: Corner, target: DVec3) -> Option<Self> {
        let [p, q, r] = self.corners;
        match self.len {
            1 => Some(Self::segment(p, new, target)),
            2 => Some(Self::triangle([p, q, new], target)),
            _ => {
                let facing =
                    [[p, q, r], [q, r, p], [r, p, q]].into_iter().filter(|[p, q, inner]| {
                        let from_new = |point: DVec3| point - new.difference;
                        let normal = from_new(p.difference).cross(from_new(q.difference));
                        normal.dot(from_new(target)) * normal.dot(from_new(inner.difference)) <= 0.0
                    });
                facing.map(|[p, q, _]| Self::triangle([p, q, new], target)).reduce(Self::nearer)
            }
        }
    }

    fn aimed_at(&self, target: DVec3) -> Self {
        match (self.len, self.corners) {
            (1, [p, ..]) => Self::point(p, target),
            (2, [p, q, _]) => Self::segment(p, q, target),
            (_, corners) => Self::triangle(corners, target),
        }
    }
}

struct Search<'a, 'b> {
    pair: &'b [Convex<'a>; 2],
    size: f64,
    /// A gap between the cores past which the exact one does not matter.
    limit: f64,
    simplex: Simplex,
    /// The largest gap between the cores along any direction tried.
    best: Separation,
}

impl Search<'_, '_> {
    /// Moves the simplex to the point nearest `target`, and returns whether the target is outside.
    fn approach(&mut self, target: DVec3) -> bool {
        self.simplex = self.simplex.aimed_at(target);
        for _ in 0..MAX_POINTS {
            let length = self.simplex.offset.length();
            if length < 0.01 * LIFT * self.size {
                return false;
            }
            let normal = self.simplex.offset * (1.0 / length);
            let corner = Corner::along(self.pair, normal);
            let distance = normal.dot(corner.difference);
            if distance >= self.best.distance {
                self.best = Separation { normal, distance };
            }
            let excess = length - (distance - normal.dot(target));
            if excess <= TOLERANCE * self.size || distance > self.limit {
                break;
            }
            match self.simplex.with(corner, target) {
                None => return false,
                Some(next) if next.offset.length_squared() < length * length => self.simplex = next,
                Some(_) => break,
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
            if lift == 0.0 || gain <= TOLERANCE * self.size || self.best.distance > self.limit {
                return;
            }
        }
    }

    fn try_normal(&mut self, normal: DVec3) {
        let distance = normal.dot(Corner::along(self.pair, normal).difference);
        if distance > self.best.distance {
            self.best = Separation { normal, distance };
        }
    }
}

/// The separation of a pair, beginning from the unit vector `guess`. Past `limit` the result is only
/// a lower bound. A deep overlap may come out a little deeper than it is.
pub(crate) fn closest(pair: &[Convex; 2], guess: DVec3, size: f64, limit: f64) -> Closest {
    let [a, b] = pair;
    let (rounding, first) = (a.rounding() + b.rounding(), Corner::along(pair, guess));
    let best = Separation { normal: guess, distance: guess.dot(first.difference) };
    let (simplex, limit) = (Simplex::point(first, DVec3::ZERO), limit + rounding);
    let mut search = Search { pair, size, limit, simplex, best };

    let trusted = best.distance >= -SHALLOW * size;
    if trusted && best.distance <= limit {
        search.climb();
    }
    if search.best.distance < (-DOUBTFUL * size).min(limit) && !search.approach(DVec3::ZERO) {
        // Drawing them apart along the line of their centres leaves by the nearest way, more or less.
        let outward = (b.centre() - a.centre()).try_normalize().unwrap_or(-guess);
        (0..12).any(|k| search.approach(outward * f64::from(1 << k) * size / 32.0));
        search.climb();
        if search.best.distance < (-TOLERANCE * size).min(limit) {
            a.normals(|normal| search.try_normal(-normal));
            b.normals(|normal| search.try_normal(normal));
            search.climb();
        }
    }

    let Search { best: Separation { normal, distance }, simplex, .. } = search;
    let core: DVec3 = (0..3).map(|k| simplex.corners[k].on_first * simplex.weights[k]).sum();
    let apart = Separation { normal, distance: distance - rounding };
    Closest { apart, on_first: core - normal * a.rounding() }
}
