//! Which elastic law each contact point of a pair has: that of a face, of a line or of a single point.

use super::elasticity::{Stiffness, mindlin_ratio};
use super::section::{Layer, Section};
use crate::bodies::extras::Extras;
use crate::bodies::record::BodyState;
use crate::model::contact_law::ContactLaw;
use cairnsim_collide::{ContactPoint, ConvexManifolds, PairQuery, Shape};
use cairnsim_tuning::accuracy::ON_FACE;
use cairnsim_tuning::bonds::{MAX_GAP, MIN_FACE_AREA};
use cairnsim_tuning::elasticity::MIN_RADIUS;
use cairnsim_tuning::geometry::PARALLEL_FACES;
use glam::DVec3;

/// The longer and the shorter principal radius of a body's surface at a point, in m. A straight line has the radius
/// `flat`. It is `None` for a body with flat faces.
fn radii(
    extras: &Extras,
    body: &BodyState,
    (arm, normal): (DVec3, DVec3),
    flat: f64,
) -> Option<[f64; 2]> {
    match extras.shape(body) {
        Shape::Sphere { radius } => Some([radius; 2]),
        shape if shape.is_faceted() => None,
        _ => {
            let radii = extras.placed(body).radii_of_curvature(arm, normal, flat);
            let [sum, squares] =
                [radii, radii * radii].map(|it| it.x_axis.x + it.y_axis.y + it.z_axis.z);
            let spread = (2.0 * squares - sum * sum).max(0.0).sqrt();
            Some([0.5 * (sum + spread), 0.5 * (sum - spread)])
        }
    }
}

/// For each body of a pair, the arm of a point and its outward normal.
fn sides(point: &ContactPoint) -> [(DVec3, DVec3); 2] {
    [(point.arms[0], -point.normal), (point.arms[1], point.normal)]
}

/// Whether either body is rounded at a point, which is then no corner of a face.
fn is_rounded(extras: &Extras, bodies: [&BodyState; 2], point: &ContactPoint) -> bool {
    bodies.into_iter().zip(sides(point)).any(|(body, side)| {
        let (least, flat) =
            (MIN_RADIUS * MIN_RADIUS * extras.size(body), body.radius / (MIN_RADIUS * MIN_RADIUS));
        radii(extras, body, side, flat)
            .is_some_and(|[_, short]| least < short && short < 0.5 * flat)
    })
}

fn are_parallel(a: &ContactPoint, b: &ContactPoint) -> bool {
    a.normal.dot(b.normal) > PARALLEL_FACES
}

fn places(points: &[ContactPoint]) -> Vec<DVec3> {
    points.iter().map(|point| point.arms[0]).collect()
}

/// The area in which the faces of two bodies meet, given its `corners`. A mesh or a compound may touch in several
/// places, as a table does, so the areas of its pieces are summed.
fn section(extras: &Extras, [a, b]: [&BodyState; 2], corners: &[ContactPoint]) -> Section {
    if !extras.shape(a).is_composite() && !extras.shape(b).is_composite() {
        return Section::of_polygon(&places(corners), corners[0].normal);
    }
    let (size, zero) = (extras.pair_size(a, b), DVec3::ZERO);
    let margin = corners.iter().map(|point| point.gap).fold(0.0, f64::max) + MAX_GAP * size;
    let query = PairQuery {
        travel: zero,
        coasting: zero,
        turning: zero,
        margin,
        size,
        coplanar_tolerance: 0.0,
    };
    let (mut manifolds, mut sum) = (ConvexManifolds::default(), Section::default());
    for second in extras.images(b, (a.position, a.radius), margin) {
        manifolds.of_pieces([&extras.placed(a), &second], &query, |points| {
            if points.len() > 2 && are_parallel(&points[0], &corners[0]) {
                sum = sum.plus(Section::of_polygon(&places(points), points[0].normal));
            }
        });
    }
    sum
}

/// The flat face in which two bodies meet.
struct Face {
    /// The indices of its corners among the points of the pair, and those corners.
    indices: Vec<usize>,
    corners: Vec<ContactPoint>,
    section: Section,
}

impl Face {
    /// The one that some of a pair's `points` enclose, if any do.
    fn of(
        extras: &Extras,
        bodies @ [a, b]: [&BodyState; 2],
        points: &[ContactPoint],
    ) -> Option<Self> {
        let is_corner = |&k: &usize| points.len() > 2 && !is_rounded(extras, bodies, &points[k]);
        let indices: Vec<_> = (0..points.len()).filter(is_corner).collect();
        let corners: Vec<_> = indices.iter().map(|&k| points[k]).collect();
        let is_flat = corners.len() > 2 && corners.iter().all(|own| are_parallel(own, &corners[0]));
        let section = is_flat.then(|| section(extras, bodies, &corners))?;
        let least = MIN_FACE_AREA * extras.pair_size(a, b).powi(2);
        (section.area > least).then_some(Self { indices, corners, section })
    }

    /// The weights of an elastic layer on it, and that layer's central point.
    fn layer(&self) -> (Vec<f64>, ContactPoint) {
        let (corners, normal) = (|| self.corners.iter(), self.corners[0].normal);
        let layer = Layer::new(self.section, &places(&self.corners), normal);
        let arms = [0, 1].map(|end| layer.at_centre(corners().map(|point| point.arms[end])));
        let gap = layer.at_centre(corners().map(|point| point.gap));
        (layer.weights, ContactPoint { normal, arms, gap })
    }
}

/// The further point that a pair needs after its `points`, if they enclose a face on which its `law` is a layer.
pub(crate) fn layer_centre(
    law: &ContactLaw,
    extras: &Extras,
    bodies: [&BodyState; 2],
    points: &[ContactPoint],
) -> Option<ContactPoint> {
    law.normal_stiffness.and_then(|_| Face::of(extras, bodies, points)).map(|face| face.layer().1)
}

/// The contact points of a pair whose law is elastic.
pub(crate) struct ElasticPair<'a> {
    law: &'a ContactLaw,
    extras: &'a Extras,
    bodies: [&'a BodyState; 2],
    points: &'a [ContactPoint],
    /// The index of each point of its face, with what [`Self::at`] gives for it.
    face: Vec<(usize, (Stiffness, f64))>,
}

impl<'a> ElasticPair<'a> {
    /// The `points` must end with the [`layer_centre`], if there is one.
    pub fn new(
        law: &'a ContactLaw,
        extras: &'a Extras,
        bodies: [&'a BodyState; 2],
        points: &'a [ContactPoint],
    ) -> Self {
        let own = Self { law, extras, bodies, points, face: Vec::new() };
        let face = law.normal_stiffness.map_or_else(|| own.punch(), |normal| own.layer(normal));
        Self { face: face.unwrap_or_default(), ..own }
    }

    /// The points of a layer that has this `normal` stiffness for each area.
    fn layer(&self, normal: f64) -> Option<Vec<(usize, (Stiffness, f64))>> {
        let (last, others) = self.points.split_last()?;
        let face = Face::of(self.extras, self.bodies, others)?;
        let (weights, _) = Some(face.layer()).filter(|(_, centre)| centre.arms == last.arms)?;
        let shear_ratio = self.law.shear_stiffness.unwrap_or(normal) / normal;
        let mean = Stiffness::linear(normal * face.section.area / weights.len() as f64)
            .with_shear(shear_ratio);
        let laws = weights.into_iter().map(|weight| (mean.times(weight), weight));
        Some(face.indices.into_iter().chain([others.len()]).zip(laws).collect())
    }

    /// The corners of a flat punch. Its pressure is highest at its rim, so they share its stiffness equally.
    fn punch(&self) -> Option<Vec<(usize, (Stiffness, f64))>> {
        let Face { indices, section, .. } = Face::of(self.extras, self.bodies, self.points)?;
        let whole = Stiffness::of_punch(self.law.effective_modulus()?, section.area);
        let own = whole.with_shear(mindlin_ratio(self.law)).times(1.0 / indices.len() as f64);
        Some(indices.into_iter().map(|k| (k, (own, 1.0))).collect())
    }

    /// The law of the `k`th point, unless it is rigid, and the load that it bears over the mean of all the points.
    /// `least_depth` is the least at which a stiffness is taken, in m.
    pub fn at(&self, k: usize, least_depth: f64) -> Option<(Stiffness, f64)> {
        if let Some(&(_, own)) = self.face.iter().find(|own| own.0 == k) {
            return Some(own);
        }
        let (modulus, point) = (self.law.effective_modulus()?, &self.points[k]);
        let (single, depth) =
            (Stiffness::hertzian(modulus, self.radius(point)), least_depth.max(-point.gap));
        // The law with the greater force holds, so the force does not jump as a line tilts on to one end.
        let line =
            self.line(k, modulus, depth).filter(|line| line.force(depth) > single.force(depth));
        Some((line.unwrap_or(single).with_shear(mindlin_ratio(self.law)), 1.0))
    }

    /// The effective radius at a point, in m. Each body's curvature is the geometric mean of its principal ones, and no
    /// radius counts as longer than the body. Between two bodies with flat faces, it is the size of the pair.
    fn radius(&self, point: &ContactPoint) -> f64 {
        let Self { extras, bodies: bodies @ [a, b], .. } = *self;
        let curvature = |(body, side)| {
            let [long, short] = radii(extras, body, side, body.radius)?
                .map(|own| own.max(MIN_RADIUS * extras.size(body)));
            Some(1.0 / (long * short).sqrt())
        };
        let sum: f64 = bodies.into_iter().zip(sides(point)).filter_map(curvature).sum();
        if sum > 0.0 { 1.0 / sum } else { extras.pair_size(a, b) }
    }

    /// Whether the bodies face each other along the straight line between two points, and one is rounded across it.
    fn are_in_line(&self, [p, q]: [&ContactPoint; 2]) -> bool {
        let Self { extras, bodies: bodies @ [a, b], .. } = *self;
        let arms = [0, 1].map(|end| p.arms[end].midpoint(q.arms[end]));
        let is_on_surface = |(body, arm): (&BodyState, DVec3)| {
            let (shape, tolerance) = (extras.placed(body), ON_FACE * extras.pair_size(a, b));
            shape.is_near(body.position + arm, tolerance)
                && (shape.shape.is_triangulated()
                    || !shape.is_near(body.position + arm, -tolerance))
        };
        are_parallel(p, q)
            && !bodies.iter().all(|body| extras.shape(body).is_faceted())
            && bodies.into_iter().zip(arms).all(is_on_surface)
            && is_rounded(extras, bodies, &ContactPoint { arms, ..*p })
    }

    /// The `k`th point's share of the law of a line, if it lies on one and has this `depth`. Of a line that is tilted,
    /// only the length that is pressed in counts.
    fn line(&self, k: usize, modulus: f64, depth: f64) -> Option<Stiffness> {
        let own = &self.points[k];
        let others = self
            .points
            .iter()
            .enumerate()
            .filter(|&(j, other)| j != k && self.are_in_line([own, other]));
        let line: Vec<_> = others.map(|(_, other)| other).collect();
        let ends = line.iter().flat_map(|&p| line.iter().chain([&own]).map(move |&q| (p, q)));
        let spans = ends.map(|(p, q)| (p.arms[0].distance(q.arms[0]), (p.gap - q.gap).abs()));
        let (length, rise) = spans.max_by(|p, q| p.0.total_cmp(&q.0))?;
        let pressed = length * (depth / rise).min(1.0);
        Some(Stiffness::of_line(modulus, pressed).times(1.0 / (line.len() + 1) as f64))
    }
}
