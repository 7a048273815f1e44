//! The flat area in which two bodies meet: its moments, and the points that stand for an elastic layer on it.
//!
//! Springs at the corners alone would make a rectangle three times as stiff in bending as a uniform layer, and springs
//! at Gauss's points would let a block tip over too early. So a layer has the corners of its outline, with as much of
//! its area as its second moments allow, and inner points for the rest. On a parallelogram, a triangle or a regular
//! polygon that is one point at the centroid, as in Simpson's rule. On any other section a second moment is left about
//! one axis, and two points give it. So all the moments are exact, also of a section that is in several pieces.

use crate::bodies::extras::Extras;
use crate::bodies::record::BodyState;
use cairnsim_collide::{ContactPoint, convex_outline, shared_faces};
use cairnsim_tuning::elasticity::{INNER_SPREAD, MIN_POINT_SHARE};
use cairnsim_tuning::geometry::{CLIP_TOLERANCE, MAX_MANIFOLD_POINTS};
use glam::{DMat2, DVec2, DVec3};

/// `a aᵀ`.
fn outer(a: DVec2) -> DMat2 {
    DMat2::from_cols(a * a.x, a * a.y)
}

/// The two coordinates of a point in the plane that has this `normal`.
fn in_plane(point: DVec3, normal: DVec3) -> DVec2 {
    let (u, v) = normal.any_orthonormal_pair();
    DVec2::new(point.dot(u), point.dot(v))
}

/// The ends of each side of a polygon.
fn sides(corners: &[DVec2]) -> impl Iterator<Item = [DVec2; 2]> {
    (0..corners.len()).map(|k| [corners[k], corners[(k + 1) % corners.len()]])
}

/// The moments of an area about the origin of its plane.
#[derive(Clone, Copy)]
pub(crate) struct Section {
    /// In m².
    pub area: f64,
    /// The integral of the position `x` in m³, and that of `x xᵀ` in m⁴.
    first: DVec2,
    second: DMat2,
}

impl Section {
    const EMPTY: Self = Self { area: 0.0, first: DVec2::ZERO, second: DMat2::ZERO };

    /// That of the polygon whose `corners` run anticlockwise.
    fn of_polygon(corners: &[DVec2]) -> Self {
        let of_triangle = |[p, q]: [DVec2; 2]| {
            let area = p.perp_dot(q) / 2.0;
            let second = (outer(p) + outer(q) + outer(p + q)) * (area / 12.0);
            Self { area, first: (p + q) * (area / 3.0), second }
        };
        sides(corners).map(of_triangle).fold(Self::EMPTY, Self::plus)
    }

    /// That of a disc, as seen along its `normal`.
    pub fn of_disc(centre: DVec3, radius: f64, normal: DVec3) -> Self {
        let (area, centre) = (std::f64::consts::PI * radius * radius, in_plane(centre, normal));
        let second = (DMat2::IDENTITY * (0.25 * radius * radius) + outer(centre)) * area;
        Self { area, first: centre * area, second }
    }

    /// That in which the faces of two `bodies` meet with a gap of at most `widest`. `points` are their contact points
    /// there, which have this `outline`. Those of two convex polyhedra enclose just that area, unless some were left
    /// out.
    pub fn between(
        extras: &Extras,
        bodies @ [a, b]: [&BodyState; 2],
        (points, outline): (&[ContactPoint], &Outline),
        widest: f64,
    ) -> Self {
        let mut shapes = bodies.iter().map(|body| extras.shape(body));
        if points.len() < MAX_MANIFOLD_POINTS
            && shapes.all(|shape| shape.is_faceted() && !shape.is_composite())
        {
            return outline.section();
        }
        let deepest = points.iter().map(|point| point.gap).fold(0.0, f64::min);
        let (gaps, normal) = (deepest - widest..=widest, outline.normal);
        let of_polygon = |corners: Vec<DVec3>| {
            Self::of_polygon(&Vec::from_iter(corners.iter().map(|&own| in_plane(own, normal))))
        };
        extras
            .images(b, (a.position, a.radius), widest)
            .flat_map(|second| shared_faces([&extras.placed(a), &second], normal, gaps.clone()))
            .map(of_polygon)
            .fold(Self::EMPTY, Self::plus)
    }

    fn plus(self, other: Self) -> Self {
        Self {
            area: self.area + other.area,
            first: self.first + other.first,
            second: self.second + other.second,
        }
    }

    fn centroid(self) -> DVec2 {
        self.first / self.area
    }

    /// The mean of `x xᵀ` about its centroid, in m².
    fn gyration(self) -> DMat2 {
        self.second / self.area - outer(self.centroid())
    }
}

/// The convex outline of some points, as seen along a normal.
pub(crate) struct Outline {
    /// The indices of its corners among those points, anticlockwise, and those corners.
    indices: Vec<usize>,
    corners: Vec<DVec2>,
    normal: DVec3,
}

impl Outline {
    /// That of the `points` of a pair of this `size`.
    pub fn new(points: &[DVec3], normal: DVec3, size: f64) -> Self {
        let corners = convex_outline(points.to_vec(), normal, CLIP_TOLERANCE * size);
        let index = |corner: &DVec3| points.iter().position(|point| point == corner);
        Self {
            indices: corners.iter().filter_map(index).collect(),
            corners: corners.iter().map(|&corner| in_plane(corner, normal)).collect(),
            normal,
        }
    }

    /// The area that it encloses.
    pub fn section(&self) -> Section {
        Section::of_polygon(&self.corners)
    }

    /// For each side, twice the area of the triangle that it makes with a `point`.
    fn triangles(&self, point: DVec2) -> impl Iterator<Item = f64> {
        sides(&self.corners).map(move |[p, q]| (p - point).perp_dot(q - point))
    }

    /// Wachspress's barycentric coordinates of an inner `point` among the corners.
    fn coordinates(&self, point: DVec2) -> Vec<f64> {
        let (triangles, count) = (Vec::from_iter(self.triangles(point)), self.corners.len());
        let of_corner = |k: usize| {
            let before = (k + count - 1) % count;
            let [p, q, r] = [before, k, (k + 1) % count].map(|k| self.corners[k]);
            (q - p).perp_dot(r - q) / (triangles[before] * triangles[k])
        };
        let sum: f64 = (0..count).map(of_corner).sum();
        (0..count).map(|k| of_corner(k) / sum).collect()
    }

    /// The multiple of a `step` that leads from an inner `point` to the outline.
    fn reach(&self, point: DVec2, step: DVec2) -> f64 {
        let ends = self.triangles(point).zip(self.triangles(point + step));
        1.0 / ends.map(|(before, after)| 1.0 - after / before).fold(0.0, f64::max)
    }
}

/// A point that stands for a part of a section.
pub(crate) struct Support {
    /// The points that it is a mean of, as indices among those of the outline, each with its weight in that mean.
    blend: Vec<(usize, f64)>,
    /// Its share of the area.
    pub share: f64,
}

impl Support {
    /// Its index among the points of the outline, if it is one of them.
    pub fn corner(&self) -> Option<usize> {
        (self.blend.len() == 1).then(|| self.blend[0].0)
    }

    /// The value here of a linear function, given its value at each of those points.
    pub fn value<T: std::ops::Mul<f64, Output = T> + std::iter::Sum>(
        &self,
        at: impl Fn(usize) -> T,
    ) -> T {
        self.blend.iter().map(|&(k, weight)| at(k) * weight).sum()
    }
}

impl Outline {
    /// A `section`, or else the whole outline if that does not hold its centroid, as beside a thin sliver of a disc.
    fn holding(&self, section: Section) -> Section {
        let is_inside = self.triangles(section.centroid()).all(|area| area > 0.0);
        if is_inside { section } else { self.section() }
    }

    /// The corners in the order of their indices, with the `whole` share of the area divided by these `weights`.
    fn supports(&self, weights: &[f64], whole: f64) -> Vec<Support> {
        let support = |(&k, weight): (&usize, &f64)| Support {
            blend: vec![(k, 1.0)],
            share: (weight * whole).max(MIN_POINT_SHARE),
        };
        let mut supports: Vec<_> = self.indices.iter().zip(weights).map(support).collect();
        supports.sort_by_key(Support::corner);
        supports
    }

    /// The corners alone, with the shares that give a `section` its centroid.
    pub fn rigid_supports(&self, section: Section) -> Vec<Support> {
        self.supports(&self.coordinates(self.holding(section).centroid()), 1.0)
    }

    /// The points of a uniform elastic layer on a `section`: the corners, and then one or two inner points.
    pub fn layer(&self, section: Section) -> Vec<Support> {
        let section = self.holding(section);
        let (centroid, right) = (section.centroid(), section.gyration());
        let weights = self.coordinates(centroid);
        let arms = self.corners.iter().map(|corner| corner - centroid);
        let of_corners: DMat2 = arms.zip(&weights).map(|(arm, &own)| outer(arm) * own).sum();
        // The corners' share is the least eigenvalue of this, since any more would be too stiff about one axis.
        let ratio = of_corners.inverse() * right;
        let mean = ratio.x_axis.x.midpoint(ratio.y_axis.y);
        let share = (mean - (mean * mean - ratio.determinant()).max(0.0).sqrt())
            .clamp(MIN_POINT_SHARE, 1.0 - MIN_POINT_SHARE);

        // What is left has the form `d dᵀ`. Two points along `d` give it, each the same fraction of the way to the
        // outline. They may not lie beyond that, or they would keep a body from tipping.
        let DMat2 { x_axis: x, y_axis: y } = (right - of_corners * share) / (1.0 - share);
        let step = if x.x > y.y { x / x.x.sqrt() } else { y / y.y.sqrt() };
        let [ahead, behind] = [step, -step].map(|step| self.reach(centroid, step));
        let inner = |offset: DVec2, part: f64| Support {
            blend: self.indices.iter().copied().zip(self.coordinates(centroid + offset)).collect(),
            share: part * (1.0 - share),
        };
        let mut supports = self.supports(&weights, share);
        match 1.0 / (ahead * behind).sqrt() {
            spread if spread >= INNER_SPREAD[0] => {
                let step = step * spread.min(INNER_SPREAD[1]);
                supports.push(inner(step * ahead, behind / (ahead + behind)));
                supports.push(inner(-step * behind, ahead / (ahead + behind)));
            }
            _ => supports.push(inner(DVec2::ZERO, 1.0)),
        }
        supports
    }
}
