//! Contact with surfaces that are made of many pieces, without ghost collisions at their internal edges.
//!
//! If each piece made its own contact, a body that slides over a flat floor would hit the edges between the pieces. So
//! all the pieces near a body are processed together. The piece that the body would hit first gives a contact plane.
//! Every flat piece behind that plane shares its normal, since the plane already keeps the body off that piece. The
//! body's path is then deflected along the plane, and the remaining pieces are processed in the same way.
//!
//! Every piece ends up behind some plane, so nothing tunnels. No plane cuts across a flat floor, so sliding is smooth.
//! The method needs no adjacency, so it works across separate bodies, T-junctions and loose triangles.
//!
//! Between two meshes, `facing_surfaces` first takes out the facets that lie against each other.

use super::convex_distance::closest;
use super::facing_surfaces::FacingSurfaces;
use super::gjk::{Closest, SimplexCache};
use super::manifold::{ContactPoint, ConvexManifolds, PairQuery, ShiftedPair, reduce_manifold};
use super::seams::Approach;
use super::time_of_impact::advance;
use crate::math::bounds::EVERYWHERE;
use crate::math::separation::Separation;
use crate::shapes::convex::{Convex, gap_along};
use crate::shapes::facet::FacetRef;
use crate::shapes::pieces::piece_pairs;
use crate::shapes::shape::{Placed, Shape};
use cairnsim_tuning::geometry::{BEHIND_PLANE, PIECE_ADVANCE_TOLERANCE, SAME_SURFACE};
use glam::DVec3;

/// A convex piece `a` of the body, and a convex piece `b` of one of the other bodies.
#[derive(Clone, Copy)]
struct PiecePair<'a> {
    a: Placed<'a>,
    b: Placed<'a>,
    /// The index of the other body to which `b` belongs.
    owner: usize,
    /// The separation of the two pieces at their present positions.
    now: Closest,
}

/// Where a piece's path first reaches another piece.
#[derive(Clone, Copy)]
struct Hit {
    /// The index of the [`PiecePair`].
    pair: usize,
    /// The fraction of the path that is covered before the pieces touch, or 1 if they do not.
    time: f64,
    /// The displacement of the first piece at which the contact plane is chosen.
    shift: DVec3,
    /// The separation after that displacement.
    at_impact: Closest,
}

/// Finds the contact points of one body with several others. It holds only scratch space.
#[derive(Default)]
pub struct CompositeManifolds<'a> {
    /// The pairs of pieces that are not yet behind a contact plane.
    pairs: Vec<PiecePair<'a>>,
    /// The indices of the facets near a sphere.
    facets: Vec<usize>,
    /// The normals of the contact planes chosen so far.
    normals: Vec<DVec3>,
    /// The contact points of the pair that gave the latest plane.
    plane: Vec<ContactPoint>,
    /// The contact points with each of the other bodies.
    found: Vec<Vec<ContactPoint>>,
    /// The normals of the level planes found so far, including those that gave no contact points.
    level_normals: Vec<DVec3>,
    manifolds: ConvexManifolds,
    surfaces: FacingSurfaces<'a>,
}

impl<'a> CompositeManifolds<'a> {
    /// The contact points of `body` with each of `others`, in the same order. At most one of the others may be a plane.
    pub fn manifolds(
        &mut self,
        body: &Placed<'a>,
        others: &[(Placed<'a>, PairQuery)],
    ) -> &[Vec<ContactPoint>] {
        self.found.resize_with(self.found.len().max(others.len()), Vec::new);
        self.found[..others.len()].iter_mut().for_each(Vec::clear);
        let is_mesh = |placed: &Placed| placed.shape.is_triangulated();
        if is_mesh(body) {
            self.surfaces.find(body, others, &mut self.found, |[a, b], owner, now| {
                self.pairs.push(PiecePair { a, b, owner, now });
            });
        }
        let mut take = |a: Placed<'a>| {
            for (owner, (b, query)) in others.iter().enumerate() {
                if !(is_mesh(body) && is_mesh(b)) {
                    self.gather([&a, b], owner, query);
                }
            }
            self.choose_planes(body, others);
        };
        // If `body` is a mesh, its facets are one surface and share their contact planes. Each part of a compound gets
        // planes of its own.
        match (body.shape, others) {
            (Shape::Mesh(..), _) => take(*body),
            (_, [(only, query)]) => {
                body.pieces_near(only, -query.travel, query.path_margin(), false, take);
            }
            _ => body.pieces_within(EVERYWHERE, false, take),
        }
        &self.found[..others.len()]
    }

    /// Adds the pairs of pieces of two shapes that are within the speculative margin.
    fn gather(&mut self, shapes: [&Placed<'a>; 2], owner: usize, query: &PairQuery) {
        let mut keep = |a: Placed<'a>, b: Placed<'a>| {
            let now = closest(&a, &b, &mut SimplexCache::default(), query.size, query.margin);
            if now.separation.distance <= query.margin {
                self.pairs.push(PiecePair { a, b, owner, now });
            }
        };
        let [a, b] = shapes;
        let (Shape::Sphere { radius }, Shape::Mesh(mesh, scale)) = (a.shape, b.shape) else {
            return piece_pairs(shapes, query.travel, query.path_margin(), keep);
        };
        // A fast path for a sphere against a mesh. If the sphere already touches the nearest facet, or will not reach
        // its plane, that facet gives the first contact plane unchanged. The facets behind that plane can then be
        // dropped here, before their distances are computed.
        let (centre, travel) =
            (b.local(a.position) / scale, b.orientation.conjugate() * query.travel / scale);
        let (middle, within) = (centre + travel / 2.0, (radius + query.path_margin()) / scale);
        let (bounds, limit) = ([middle - within, middle + within], (radius + query.margin) / scale);
        let Some((nearest, separation)) = mesh.nearest(centre, bounds, limit, &mut self.facets)
        else {
            return;
        };
        if separation.after(travel) * scale >= radius || separation.distance * scale <= radius {
            let level = separation.normal.dot(centre) - separation.distance
                + BEHIND_PLANE * query.size / scale;
            self.facets
                .retain(|&k| k == nearest || mesh.facets[k].extent(separation.normal) > level);
        }
        for &k in &self.facets {
            keep(
                *a,
                Placed { shape: Shape::Facet(FacetRef::Stored(&mesh.facets[k]), scale, 0.0), ..*b },
            );
        }
    }

    /// Chooses contact planes until every gathered pair has given one or lies behind one, and records their points.
    fn choose_planes(&mut self, body: &Placed, others: &[(Placed, PairQuery)]) {
        let Self { pairs, normals, level_normals, plane, found, manifolds, .. } = self;
        let mut deflection = DVec3::ZERO;
        normals.clear();
        level_normals.clear();
        while let Some(Hit { pair: k, shift, at_impact, .. }) = first_hit(pairs, others, deflection)
        {
            let PiecePair { a, b, owner, now } = pairs.swap_remove(k);
            let query = &others[owner].1;
            let mut shifted = ShiftedPair { a: &a, b: &b, shift, query };
            plane.clear();
            match (a.shape, b.shape) {
                (Shape::Box { .. }, Shape::Box { .. }) => {
                    let deflected = PairQuery { travel: query.travel + deflection, ..*query };
                    manifolds.of_convex([&a, &b], &deflected, &mut SimplexCache::default(), plane);
                }
                _ => {
                    let at_impact = with_facet_normal(shifted, at_impact, normals);
                    let now = if shift == DVec3::ZERO { at_impact } else { now };
                    if let Some(approach) = Approach::of([&a, &b], &now, query)
                        && let Some(level) = level_plane(&approach, [&a, &b], pairs, level_normals)
                    {
                        shifted.shift = DVec3::ZERO;
                        manifolds.add_level_points(shifted, &approach, level, plane);
                        level_normals.push(level.normal);
                    } else {
                        manifolds.add_manifold(shifted, &at_impact, plane);
                    }
                }
            }
            let Some(&ContactPoint { normal, .. }) = plane.first() else { continue };
            let shift = shifted.shift;
            let distance = plane.iter().map(|point| point.gap).fold(f64::INFINITY, f64::min);
            let end = Separation { normal, distance }.after(query.travel);
            deflection -= normal * (end - distance.min(0.0) + normal.dot(deflection)).min(0.0);
            normals.push(normal);

            let rebase = |points: &mut [ContactPoint], a: &Placed, b: &Placed, owner: usize| {
                for ContactPoint { arms, .. } in points {
                    arms[0] += a.position - body.position;
                    arms[1] += b.position - others[owner].0.position;
                }
            };
            rebase(plane, &a, &b, owner);
            for (index, (_, query)) in others.iter().enumerate() {
                let (points, tolerance) = (&mut found[index], BEHIND_PLANE * query.size);
                let first = points.len();
                points.extend(plane.iter().filter(|_| index == owner));
                let behind = pairs.extract_if(.., |other| {
                    let flat = other.b.shape.is_faceted()
                        || other.b.position == b.position && matches!(a.shape, Shape::Facet(..));
                    other.owner == index && flat && {
                        let gap = gap_across(&other.a, &other.b, normal) + tolerance;
                        gap >= distance && gap + normal.dot(query.travel) >= end
                    }
                });
                for PiecePair { a, b, .. } in behind {
                    let (shifted, before) =
                        (ShiftedPair { a: &a, b: &b, shift, query }, points.len());
                    manifolds.add_clipped_points(shifted, normal, None, points);
                    rebase(&mut points[before..], &a, &b, index);
                }
                reduce_manifold(points, first, query.size);
            }
        }
    }
}

/// The level plane along which a pair of pieces slides, if there is one. A facet has no faces but its own, so the rest
/// of its surface supplies them: the facets of the remaining `pairs`, and the `normals` that have been chosen.
fn level_plane(
    approach: &Approach,
    pieces: [&Placed; 2],
    pairs: &[PiecePair],
    normals: &[DVec3],
) -> Option<Separation> {
    let facet_normal = |piece: &Placed| match piece.shape {
        Shape::Facet(facet, ..) => Some(piece.orientation * facet.get().normal),
        _ => None,
    };
    approach.level_face().or_else(|| {
        pieces.into_iter().find_map(facet_normal)?;
        let faces = pairs.iter().flat_map(|pair| [&pair.a, &pair.b]).filter_map(facet_normal);
        let mut candidates = normals.iter().copied().chain(faces.flat_map(|face| [face, -face]));
        candidates.find_map(|normal| approach.level_plane(normal))
    })
}

/// The gap between two pieces along `normal`. A plane has a gap only along its own normal.
fn gap_across(a: &Placed, b: &Placed, normal: DVec3) -> f64 {
    match b.shape {
        Shape::Plane { .. } if b.distance_to(a.position).normal != normal => f64::NEG_INFINITY,
        _ => gap_along(&Convex::pair(a, b), normal),
    }
}

/// The pair that gives the next contact plane: the one that overlaps most, or else the first to touch along the path
/// with this `deflection`, or else the nearest.
fn first_hit(
    pairs: &[PiecePair],
    others: &[(Placed, PairQuery)],
    deflection: DVec3,
) -> Option<Hit> {
    let distance = |k: &usize| pairs[*k].now.separation.distance;
    let nearest = (0..pairs.len()).min_by(|j, k| distance(j).total_cmp(&distance(k)))?;
    let nearest =
        supporting_pair(pairs, nearest, others[pairs[nearest].owner].1.coplanar_tolerance);
    let follow = |k: usize| {
        let PiecePair { a, b, owner, now: mut at_impact } = pairs[k];
        let PairQuery { travel, size, .. } = others[owner].1;
        let (time, _) = advance(
            at_impact.separation,
            travel + deflection,
            0.0,
            PIECE_ADVANCE_TOLERANCE * size,
            |shift| {
                at_impact = closest(
                    &a.moved(shift),
                    &b,
                    &mut SimplexCache::along(at_impact.separation.normal),
                    size,
                    f64::INFINITY,
                );
                at_impact.separation
            },
        );
        let hits = at_impact.separation.distance <= PIECE_ADVANCE_TOLERANCE * size;
        Hit {
            pair: k,
            time: if hits { time } else { 1.0 },
            shift: (travel + deflection) * time,
            at_impact,
        }
    };
    let mut first = follow(nearest);
    if first.shift != DVec3::ZERO {
        for (k, pair) in pairs.iter().enumerate().filter(|(k, _)| *k != nearest) {
            if pair.now.separation.after((others[pair.owner].1.travel + deflection) * first.time)
                < 0.0
            {
                first = Some(follow(k)).filter(|other| other.time < first.time).unwrap_or(first);
            }
        }
    }
    Some(first)
}

/// Breaks a tie between touching pairs. A block that slides up to an internal edge touches the side of the next piece
/// as closely as it touches the floor. Returns a pair whose plane has the `nearest` pair behind it, if the reverse does
/// not hold, and otherwise `nearest`.
fn supporting_pair(pairs: &[PiecePair], nearest: usize, coplanar_tolerance: f64) -> usize {
    let hides = |front: &PiecePair, back: &PiecePair| {
        gap_across(&back.a, &back.b, front.now.separation.normal) > -coplanar_tolerance
    };
    let own = &pairs[nearest];
    let supports = |other: &PiecePair| {
        other.now.separation.distance < coplanar_tolerance
            && other.now.separation.normal.dot(own.now.separation.normal) < SAME_SURFACE
            && hides(other, own)
            && !hides(own, other)
    };
    if own.a.shape.is_faceted() {
        pairs.iter().position(supports).unwrap_or(nearest)
    } else {
        nearest
    }
}

/// Replaces the normal of a touching pair by a facet's own normal, if that also separates the pair. At a facet's edge
/// many normals are valid, and the facet's own is the one that agrees with the rest of the surface. A curved shape
/// takes it only if one of the earlier `planes` has nearly the same normal, since it must be able to roll off a real
/// edge.
fn with_facet_normal(shifted: ShiftedPair, at_impact: Closest, planes: &[DVec3]) -> Closest {
    let PairQuery { size, coplanar_tolerance, .. } = *shifted.query;
    let sharp = shifted.a.shape.is_faceted() && shifted.b.shape.is_faceted();
    if at_impact.separation.distance > coplanar_tolerance || !sharp && planes.is_empty() {
        return at_impact;
    }
    let pair = Convex::pair(&shifted.a.moved(shifted.shift), shifted.b);
    let (mut best, mut normal) = (f64::NEG_INFINITY, at_impact.separation.normal);
    for facet in pair.iter().filter(|shape| matches!(shape.shape, Shape::Facet(..))) {
        facet.normals(|face| {
            let gap = gap_along(&pair, face);
            // Two coplanar facets have the same gap along either sign of the normal. Prefer the sign that points
            // towards the first shape's origin.
            let side = gap - coplanar_tolerance.copysign(face.dot(pair[1].centre()));
            let score =
                side + 4.0 * coplanar_tolerance * face.dot(at_impact.separation.normal).abs();
            let fits = gap.abs() < coplanar_tolerance
                && at_impact.separation.distance <= gap.abs() + PIECE_ADVANCE_TOLERANCE * size;
            if fits
                && score > best
                && (sharp || planes.iter().any(|plane| plane.dot(face) > SAME_SURFACE))
            {
                (best, normal) = (score, face);
            }
        });
    }
    Closest { separation: Separation { normal, ..at_impact.separation }, ..at_impact }
}
