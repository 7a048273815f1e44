//! The signed distance of any two convex shapes, by the Gilbert-Johnson-Keerthi (GJK) algorithm.
//!
//! The signed distance is the largest gap along any direction. GJK finds it for shapes that are apart, as the distance
//! from the origin to their Minkowski difference. It starts from the pair's last normal and simplex.
//!
//! GJK fails for shapes that touch or overlap, which is how bodies rest. In place of a second algorithm such as EPA,
//! such a pair is shifted apart along the best normal so far. GJK on the shifted pair gives a better normal, and this
//! is repeated. On flat faces one shift gives the exact normal.
//!
//! The result is exact for shapes that are apart. Where vertices overlap, the normal may be only a local optimum, and
//! the depth is then overstated.

use crate::math::separation::Separation;
use crate::shapes::convex::Convex;
use cairnsim_tuning::geometry::{
    GJK_INTERSECTION, GJK_MAX_ITERATIONS, GJK_MAX_SHIFTS, GJK_MIN_SHIFT_GAP, GJK_RESTART_OVERLAP,
    GJK_SHALLOW_OVERLAP, GJK_SHIFT_GAP, GJK_SHIFT_RATIO, GJK_TOLERANCE,
};
use glam::{DVec3, Vec3};

/// The separation of two shapes, with its witness point on the first shape.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Closest {
    pub separation: Separation,
    /// The witness point, relative to the first shape's origin.
    pub on_first: DVec3,
}

/// The result of a pair's last distance query, which warm-starts the next one.
#[derive(Clone, Copy, Debug, Default, serde::Serialize, serde::Deserialize)]
pub struct SimplexCache {
    /// The last separating axis, or zero if there is none.
    pub(crate) normal: Vec3,
    /// For two hulls: the pair of hull vertices that made each vertex of the last simplex.
    indices: [[u16; 2]; 4],
    /// Bit `k` is set if entry `k` of `indices` belongs to the last simplex.
    used: u8,
}

impl SimplexCache {
    /// A cache that holds only a separating axis.
    pub(crate) fn along(normal: DVec3) -> Self {
        Self { normal: normal.as_vec3(), ..Self::default() }
    }
}

/// Room for the up to four vertices of a simplex.
type Vertices = [DVec3; 4];

/// The point of a simplex that is nearest to the origin, with its barycentric weights.
#[derive(Clone, Copy)]
struct Simplex {
    nearest: DVec3,
    /// The weight of each vertex. It is zero for a vertex that the nearest point does not need. At most three weights
    /// are not zero.
    weights: [f64; 4],
}

impl Simplex {
    #[inline(always)]
    fn segment(vertices: &Vertices, p: usize, q: usize) -> Self {
        let edge = vertices[q] - vertices[p];
        let fraction =
            (-vertices[p].dot(edge) / (edge.length_squared() + f64::MIN_POSITIVE)).clamp(0.0, 1.0);
        let mut weights = [0.0; 4];
        (weights[p], weights[q]) = (1.0 - fraction, fraction);
        Self { nearest: vertices[p] + edge * fraction, weights }
    }

    #[inline]
    fn triangle(vertices: &Vertices, [p, q, r]: [usize; 3]) -> Self {
        let (a, b, c) = (vertices[p], vertices[q], vertices[r]);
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
                best = best.nearer(Self::segment(vertices, from, to));
            }
        }
        best
    }

    /// The nearest point on the three faces at the vertex `new`, or `NONE` if the tetrahedron contains the origin.
    #[inline]
    fn tetrahedron(vertices: &Vertices, new: usize) -> Self {
        let ([p, q, r], mut best) = ([(new + 1) % 4, (new + 2) % 4, (new + 3) % 4], Self::NONE);
        for (p, q, inner) in [(p, q, r), (q, r, p), (r, p, q)] {
            let normal = (vertices[p] - vertices[new]).cross(vertices[q] - vertices[new]);
            if normal.dot(vertices[new]) * normal.dot(vertices[inner] - vertices[new]) >= 0.0 {
                best = best.nearer(Self::triangle(vertices, [p, q, new]));
            }
        }
        best
    }

    const NONE: Self = Self { nearest: DVec3::INFINITY, weights: [0.0; 4] };

    #[inline(always)]
    fn nearer(self, other: Self) -> Self {
        if other.nearest.length_squared() < self.nearest.length_squared() { other } else { self }
    }

    /// The nearest point of the simplex made of the vertices whose bits are set in `used`. `new` is the vertex that was
    /// added last.
    #[inline(always)]
    fn of(vertices: &Vertices, used: u32, new: usize) -> Self {
        let lowest = |bits: u32| bits.trailing_zeros() as usize % 4;
        let (first, rest) = (lowest(used), used & (used - 1));
        match used.count_ones() {
            1 => Self {
                nearest: vertices[first],
                weights: std::array::from_fn(|k| f64::from(k == first)),
            },
            2 => Self::segment(vertices, first, lowest(rest)),
            3 => Self::triangle(vertices, [first, lowest(rest), lowest(rest & (rest - 1))]),
            _ => Self::tetrahedron(vertices, new),
        }
    }

    /// A mask of the vertices that have a weight.
    #[inline(always)]
    fn used(&self) -> u32 {
        (0..4).map(|k| u32::from(self.weights[k] > 0.0) << k).sum()
    }
}

/// The state of one distance query. It works on the Minkowski difference of the two cores: the first minus the second.
struct Search<'a, 'b> {
    pair: &'b [Convex<'a>; 2],
    /// The size of the pair, in m, which scales all tolerances.
    size: f64,
    /// The search may stop once it has shown that the gap between the cores exceeds this, in m.
    limit: f64,
    /// The point whose distance from the Minkowski difference is sought. Moving it from the origin to `-d` shifts the
    /// first shape by `d`.
    target: DVec3,
    /// The vertices of the simplex, relative to `target`.
    vertices: Vertices,
    /// The support point of the first core from which each vertex was made.
    on_first: Vertices,
    indices: [[u16; 2]; 4],
    simplex: Simplex,
    /// The largest gap between the cores along any direction tried.
    best: Separation,
}

/// A support point of the Minkowski difference.
struct Support {
    /// The support point of the first core.
    on_first: DVec3,
    /// That point minus the opposite support point of the second core.
    vertex: DVec3,
    /// The indices of the two points, if they are vertices of hulls.
    indices: [u16; 2],
}

/// The support point of the Minkowski difference that lies furthest against `normal`.
#[inline(always)]
fn support([a, b]: &[Convex; 2], normal: DVec3) -> Support {
    let ((on_first, first), (on_second, second)) =
        (a.indexed_support(-normal), b.indexed_support(normal));
    Support { on_first, vertex: on_first - on_second, indices: [first, second] }
}

impl Search<'_, '_> {
    /// Runs GJK from the present simplex towards `target`, and keeps the best separating axis that it meets. Returns
    /// whether `target` is outside the Minkowski difference.
    fn run_gjk(&mut self, target: DVec3) -> bool {
        let shift = std::mem::replace(&mut self.target, target) - target;
        self.vertices.iter_mut().for_each(|vertex| *vertex += shift);
        self.simplex = Simplex::of(&self.vertices, self.simplex.used().max(1), 0);
        let gap = if target == DVec3::ZERO { GJK_SHIFT_GAP } else { GJK_MIN_SHIFT_GAP };
        for _ in 0..GJK_MAX_ITERATIONS {
            let length = self.simplex.nearest.length();
            if length < GJK_INTERSECTION * gap * self.size {
                return false;
            }
            let normal = self.simplex.nearest * (1.0 / length);
            let Support { on_first, vertex, indices } = support(self.pair, normal);
            let distance = normal.dot(vertex);
            if distance >= self.best.distance {
                self.best = Separation { normal, distance };
            }
            let excess = length - (distance - normal.dot(target));
            if excess <= GJK_TOLERANCE * self.size || distance > self.limit {
                break;
            }
            let used = self.simplex.used();
            let new = used.trailing_ones() as usize % 4;
            (self.vertices[new], self.on_first[new]) = (vertex - target, on_first);
            self.indices[new] = indices;
            match Simplex::of(&self.vertices, used | 1 << new, new) {
                next if next.nearest.length_squared() < length * length => self.simplex = next,
                next => return next.nearest.is_finite(),
            }
        }
        true
    }

    /// Shifts the pair apart along the best normal and runs GJK, until the gap along that normal is a local maximum.
    /// At a vertex the normal turns only by the true gap over the shifted one, so later shifts shrink with that gap.
    fn improve_normal(&mut self) {
        let mut gap = GJK_SHIFT_GAP * self.size;
        for _ in 0..GJK_MAX_SHIFTS {
            let Separation { normal, distance } = self.best;
            let shift = (gap - distance).max(0.0);
            self.run_gjk(-normal * shift);
            let gain = self.best.distance - distance;
            gap = gap
                .min(GJK_SHIFT_RATIO * self.best.distance.abs())
                .max(GJK_MIN_SHIFT_GAP * self.size);
            if shift == 0.0
                || self.is_over_a_face()
                || gain <= GJK_TOLERANCE * self.size
                || self.best.distance > self.limit
            {
                return;
            }
        }
    }

    /// Whether the simplex is a triangle and the origin projects on to its interior. The normal is then that
    /// triangle's, and another shift would not change it.
    #[inline]
    fn is_over_a_face(&self) -> bool {
        let (used, vertices) =
            (self.simplex.used(), self.vertices.map(|vertex| vertex + self.target));
        used.count_ones() == 3 && Simplex::of(&vertices, used, 0).used() == used
    }

    /// Keeps `normal` if the gap along it is the largest so far.
    fn try_normal(&mut self, normal: DVec3) {
        let distance = normal.dot(support(self.pair, normal).vertex);
        if distance > self.best.distance {
            self.best = Separation { normal, distance };
        }
    }
}

/// The separation of a pair of this `size`, starting from `cache` and from the unit vector `guess` for the normal. A
/// distance above `limit` is only a lower bound. A deep overlap may be overstated a little.
#[inline(always)]
pub(crate) fn closest(
    pair: &[Convex; 2],
    guess: DVec3,
    cache: &mut SimplexCache,
    size: f64,
    limit: f64,
) -> Closest {
    let Support { on_first, vertex, indices } = support(pair, guess);
    let (convex_radius, distance) =
        (pair[0].convex_radius() + pair[1].convex_radius(), guess.dot(vertex));
    let (best, core) = match (Separation { normal: guess, distance }) {
        best if distance > limit + convex_radius => (best, on_first),
        best => refine(
            &mut Search {
                pair,
                size,
                limit: limit + convex_radius,
                target: DVec3::ZERO,
                vertices: [vertex; 4],
                on_first: [on_first; 4],
                simplex: Simplex { nearest: vertex, weights: [1.0, 0.0, 0.0, 0.0] },
                indices: [indices; 4],
                best,
            },
            cache,
        ),
    };
    cache.normal = best.normal.as_vec3();
    let separation = Separation { distance: best.distance - convex_radius, ..best };
    Closest { separation, on_first: core - best.normal * pair[0].convex_radius() }
}

/// Runs the search from the simplex in `cache`, and stores the new simplex there. Returns the separation of the cores,
/// and its witness point on the first.
fn refine(search: &mut Search, cache: &mut SimplexCache) -> (Separation, DVec3) {
    let Search { pair: [a, b], size, limit, best, .. } = *search;
    let hulls = a.hull_vertex(0).and(b.hull_vertex(0)).is_some();
    for (k, [first, second]) in cache.indices.into_iter().enumerate() {
        if cache.used >> k & 1 == 1
            && let (Some(on_first), Some(on_second)) = (a.hull_vertex(first), b.hull_vertex(second))
        {
            (search.on_first[k], search.vertices[k]) = (on_first, on_first - on_second);
            (search.indices[k], search.simplex.weights[k]) = ([first, second], 1.0);
        } else if cache.used != 0 {
            search.simplex.weights[k] = 0.0;
        }
    }
    if best.distance >= -GJK_SHALLOW_OVERLAP * size {
        search.improve_normal();
    }
    if search.best.distance < (-GJK_RESTART_OVERLAP * size).min(limit)
        && !search.run_gjk(DVec3::ZERO)
    {
        // The overlap is deep. Shift the shapes apart along the line of their centres, by doubling distances, until
        // they separate. The normal found there is usually near the best one.
        let outward = (b.centre() - a.centre()).try_normalize().unwrap_or(-best.normal);
        (0..12).any(|k| search.run_gjk(outward * f64::from(1 << k) * size / 32.0));
        search.improve_normal();
        if search.best.distance < (-GJK_TOLERANCE * size).min(limit) {
            let (Support { on_first, vertex, .. }, depth) =
                (support(search.pair, search.best.normal), -search.best.distance);
            a.faces_below(on_first - vertex, depth, |normal| search.try_normal(-normal));
            b.faces_below(on_first, depth, |normal| search.try_normal(normal));
            search.improve_normal();
        }
    }
    (cache.indices, cache.used) =
        (search.indices, if hulls { search.simplex.used() as u8 } else { 0 });
    (search.best, (0..4).map(|k| search.on_first[k] * search.simplex.weights[k]).sum())
}
