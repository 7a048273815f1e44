//! Which elastic law each contact point of a pair has: that of a face, of a line or of a single point.

use super::elasticity::{Stiffness, mindlin_ratio};
use super::section::{Outline, Section, Support};
use crate::bodies::extras::Extras;
use crate::bodies::record::BodyState;
use crate::model::contact_law::ContactLaw;
use cairnsim_collide::{ContactPoint, Shape};
use cairnsim_tuning::accuracy::ON_FACE;
use cairnsim_tuning::bonds::{MAX_GAP, MIN_FACE_AREA};
use cairnsim_tuning::elasticity::{MIN_POINT_SHARE, MIN_RADIUS};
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

/// A flat face in which two bodies meet.
struct Face {
    /// The indices of its points among those of the pair, and those points.
    indices: Vec<usize>,
    points: Vec<ContactPoint>,
    outline: Outline,
    section: Section,
}

impl Face {
    /// Those that a pair's `points` enclose. Each has a normal of its own.
    fn all(
        extras: &Extras,
        bodies @ [a, b]: [&BodyState; 2],
        points: &[ContactPoint],
    ) -> Vec<Self> {
        let is_corner = |&k: &usize| points.len() > 2 && !is_rounded(extras, bodies, &points[k]);
        let mut rest: Vec<_> = (0..points.len()).filter(is_corner).collect();
        let (size, mut faces) = (extras.pair_size(a, b), Vec::new());
        while let [first, _, _, ..] = rest[..] {
            let is_own =
                |&mut k: &mut usize| k == first || are_parallel(&points[k], &points[first]);
            let indices: Vec<_> = rest.extract_if(.., is_own).collect();
            let points: Vec<_> = indices.iter().map(|&k| points[k]).collect();
            let places: Vec<_> = points.iter().map(|point| point.arms[0]).collect();
            let outline = Outline::new(&places, points[0].normal, size);
            let is_large = |section: Section| section.area > MIN_FACE_AREA * size * size;
            if is_large(outline.section()) {
                let widest = points.iter().map(|own| own.gap).fold(0.0, f64::max) + MAX_GAP * size;
                let section = Section::between(extras, bodies, (&points, &outline), widest);
                faces.extend(is_large(section).then_some(Self {
                    indices,
                    points,
                    outline,
                    section,
                }));
            }
        }
        faces
    }

    /// The contact point of one of the supports of its layer.
    fn point(&self, support: &Support) -> ContactPoint {
        ContactPoint {
            normal: self.points[support.corner().unwrap_or(0)].normal,
            arms: [0, 1].map(|end| support.value(|k| self.points[k].arms[end])),
            gap: support.value(|k| self.points[k].gap),
        }
    }
}

/// Replaces those of a pair's `points` that lie on a face by the points of an elastic layer on that face.
pub(crate) fn lay_out_layers(
    extras: &Extras,
    bodies: [&BodyState; 2],
    points: &mut Vec<ContactPoint>,
) {
    let (faces, mut indices) = (Face::all(extras, bodies, points), 0..);
    points.retain(|_| {
        indices.next().is_some_and(|k| !faces.iter().any(|it| it.indices.contains(&k)))
    });
    for face in faces {
        points.extend(face.outline.layer(face.section).iter().map(|support| face.point(support)));
    }
}

/// The contact points of a pair whose law is elastic.
pub(crate) struct ElasticPair<'a> {
    law: &'a ContactLaw,
    extras: &'a Extras,
    bodies: [&'a BodyState; 2],
    points: &'a [ContactPoint],
    /// If the second body is a wall, the other walls that the first is near, each with its points. Flush walls act as
    /// one, so a face or a line may go on across them.
    walls: Vec<(&'a BodyState, &'a [ContactPoint])>,
    /// The index of each point of its faces, with what [`Self::at`] gives for it.
    faces: Vec<(usize, (Stiffness, f64))>,
}

impl<'a> ElasticPair<'a> {
    /// If the law has a stiffness for each area, the `points` must come from [`lay_out_layers`].
    pub fn new(
        law: &'a ContactLaw,
        extras: &'a Extras,
        (bodies, points): ([&'a BodyState; 2], &'a [ContactPoint]),
        walls: Vec<(&'a BodyState, &'a [ContactPoint])>,
    ) -> Self {
        let mut own = Self { law, extras, bodies, points, walls, faces: Vec::new() };
        for face in Face::all(extras, bodies, points) {
            let laws = match law.normal_stiffness {
                Some(normal) => own.layer(&face, normal),
                None => own.punch(&face),
            };
            own.faces.extend(face.indices.into_iter().zip(laws));
        }
        own
    }

    /// The laws of the points of a layer that has this `normal` stiffness for each area. Each support of the layer is
    /// at one of them.
    fn layer(&self, face: &Face, normal: f64) -> Vec<(Stiffness, f64)> {
        let mut shares = vec![MIN_POINT_SHARE; face.points.len()];
        for support in face.outline.layer(face.section) {
            let arm = face.point(&support).arms[0];
            let distance = |&k: &usize| face.points[k].arms[0].distance_squared(arm);
            let nearest = (0..shares.len()).min_by(|j, k| distance(j).total_cmp(&distance(k)));
            shares[nearest.unwrap_or(0)] += support.share;
        }
        let shear_ratio = self.law.shear_stiffness.unwrap_or(normal) / normal;
        let whole = Stiffness::linear(normal * face.section.area).with_shear(shear_ratio);
        shares.iter().map(|share| (whole.times(*share), share * shares.len() as f64)).collect()
    }

    /// The laws of the corners of a flat punch. Its pressure is highest at its rim, so they share its stiffness
    /// equally.
    fn punch(&self, face: &Face) -> Vec<(Stiffness, f64)> {
        let Some(modulus) = self.law.effective_modulus() else { return Vec::new() };
        let others = self
            .walls
            .iter()
            .flat_map(|&(wall, points)| Face::all(self.extras, [self.bodies[0], wall], points));
        let beside = others.filter(|other| are_parallel(&other.points[0], &face.points[0]));
        let area = face.section.area + beside.map(|other| other.section.area).sum::<f64>();
        let whole = Stiffness::of_punch(modulus, area).with_shear(mindlin_ratio(self.law));
        let count = face.points.len();
        vec![(whole.times(face.section.area / (area * count as f64)), 1.0); count]
    }

    /// The law of the `k`th point, unless it is rigid, and the load that it bears over the mean of all the points.
    /// `least_depth` is the least at which a stiffness is taken, in m.
    pub fn at(&self, k: usize, least_depth: f64) -> Option<(Stiffness, f64)> {
        if let Some(&(_, own)) = self.faces.iter().find(|own| own.0 == k) {
            return Some(own);
        }
        let (modulus, point) = (self.law.effective_modulus()?, &self.points[k]);
        let (single, depth) =
            (Stiffness::hertzian(modulus, self.radius(point)), least_depth.max(-point.gap));
        // The law with the greater force holds, so the force does not jump as a line tilts on to one end.
        let line = self
            .line(k, modulus, depth)
            .filter(|(line, _)| line.force(depth) > single.force(depth));
        let own = line.map_or(single, |(line, part)| line.times(part));
        Some((own.with_shear(mindlin_ratio(self.law)), 1.0))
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
    /// only the length that is pressed in counts. The number is the fraction of that length which this pair has.
    fn line(&self, k: usize, modulus: f64, depth: f64) -> Option<(Stiffness, f64)> {
        let own = &self.points[k];
        let others = self
            .points
            .iter()
            .enumerate()
            .filter(|&(j, other)| j != k && self.are_in_line([own, other]));
        let line: Vec<_> = others.map(|(_, other)| other).collect();
        let ends = line.iter().flat_map(|&p| line.iter().chain([&own]).map(move |&q| (p, q)));
        let length = |(p, q): &(&ContactPoint, &ContactPoint)| p.arms[0].distance(q.arms[0]);
        let ends @ (p, q) = ends.max_by(|p, q| length(p).total_cmp(&length(q)))?;
        let reach = length(&ends) * depth / (p.gap - q.gap).abs();
        let [pressed, whole] = [length(&ends), self.whole_length([p, q])].map(|own| own.min(reach));
        let law = Stiffness::of_line(modulus, whole).times(1.0 / (line.len() + 1) as f64);
        Some((law, pressed / whole))
    }

    /// The length of the line between two points, with those on other walls that continue it, in m.
    fn whole_length(&self, [p, q]: [&ContactPoint; 2]) -> f64 {
        let (along, length) = (q.arms[0] - p.arms[0]).normalize_and_length();
        let tolerance = MAX_GAP * self.extras.size(self.bodies[0]);
        let span = |(_, points): &(_, &[ContactPoint])| {
            let offsets = points.iter().filter(|own| are_parallel(own, p));
            let offsets = offsets.map(|own| own.arms[0] - p.arms[0]);
            let places = offsets.filter(|own| own.cross(along).length() < tolerance);
            places.map(|own| [own.dot(along); 2]).reduce(union)
        };
        let (mut spans, mut whole) =
            (Vec::from_iter(self.walls.iter().filter_map(span)), [0.0, length]);
        while let Some(k) = spans
            .iter()
            .position(|own| own[0] < whole[1] + tolerance && own[1] > whole[0] - tolerance)
        {
            whole = union(whole, spans.swap_remove(k));
        }
        whole[1] - whole[0]
    }
}

/// The least interval that holds two others.
fn union([a, b]: [f64; 2], [c, d]: [f64; 2]) -> [f64; 2] {
    [a.min(c), b.max(d)]
}
