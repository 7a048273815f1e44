//! Contact with surfaces that are made of many pieces.
//!
//! Taken one by one, each piece would have its edges to trip on. So the pieces near a body are taken
//! together. The one that the body meets first gives a plane. Every flat piece that lies behind that
//! plane is already kept off by it, and shares its normal. The body's path is then bent along the
//! plane, and the rest are taken in the same way. Every piece ends up behind some plane, so nothing
//! can tunnel; and no plane cuts across a flat floor, so nothing bumps.

use crate::bvh::EVERYWHERE;
use crate::convex::{Convex, gap_along};
use crate::distance::{Separation, advance, closest};
use crate::gjk::{Closest, SimplexCache};
use crate::manifold::{ContactPoint, ConvexManifolds, Encounter, PairQuery, thin};
use crate::pieces::piece_pairs;
use crate::shape::{Placed, Shape};
use glam::DVec3;

// Lengths are shares of the smaller body's size.

/// A hit this close to an edge takes a normal that is tilted by the square root of it.
const TOUCH: f64 = 1e-7;
/// A piece may stand this far in front of a plane, and still count as behind it.
const BEHIND: f64 = 2e-4;

#[derive(Clone, Copy)]
struct Pair<'a> {
    a: Placed<'a>,
    b: Placed<'a>,
    /// Which of the other bodies `b` belongs to.
    owner: usize,
    now: Closest,
}

/// Finds the contact points of one body with several others. It holds only scratch space.
#[derive(Default)]
pub struct CompositeManifolds<'a> {
    pairs: Vec<Pair<'a>>,
    facets: Vec<usize>,
    normals: Vec<DVec3>,
    plane: Vec<ContactPoint>,
    /// By owner.
    found: Vec<Vec<ContactPoint>>,
    manifolds: ConvexManifolds,
}

impl<'a> CompositeManifolds<'a> {
    /// The points that keep `body` from each of `others`, of which only one may be a plane.
    pub fn manifolds(
        &mut self,
        body: &Placed<'a>,
        others: &[(Placed<'a>, PairQuery)],
    ) -> &[Vec<ContactPoint>] {
        self.found.resize_with(self.found.len().max(others.len()), Vec::new);
        self.found[..others.len()].iter_mut().for_each(Vec::clear);
        let mut take = |a: Placed<'a>| {
            for (owner, (b, meeting)) in others.iter().enumerate() {
                self.gather([&a, b], owner, meeting);
            }
            self.resolve(body, others);
        };
        // The facets of a mesh are one surface, but each part of a compound needs its own planes.
        match (body.shape, others) {
            (Shape::Mesh(..), _) => take(*body),
            (_, [(only, meeting)]) => {
                let (travel, margin) = meeting.sweep();
                body.pieces_near(only, (-travel, margin), false, take);
            }
            _ => body.pieces_within(EVERYWHERE, false, take),
        }
        &self.found[..others.len()]
    }

    fn gather(&mut self, shapes: [&Placed<'a>; 2], owner: usize, meeting: &PairQuery) {
        let mut keep = |a: Placed<'a>, b: Placed<'a>| {
            let now = closest(&a, &b, &mut SimplexCache::default(), meeting.size, meeting.margin);
            if now.apart.distance <= meeting.margin {
                self.pairs.push(Pair { a, b, owner, now });
            }
        };
        let [a, b] = shapes;
        let (Shape::Sphere { radius }, Shape::Mesh(mesh, scale)) = (a.shape, b.shape) else {
            return piece_pairs(shapes, meeting.sweep(), keep);
        };
        // A short cut for grains: if the ball touches the nearest facet's plane or stays clear of it, that plane
        // will be taken as it is, and what lies behind it need not be looked at.
        let (centre, travel) =
            (b.local(a.position) / scale, b.orientation.conjugate() * meeting.travel / scale);
        let (middle, within) = (centre + travel / 2.0, (radius + meeting.sweep().1) / scale);
        let region = ([middle - within, middle + within], (radius + meeting.margin) / scale);
        let Some((nearest, apart)) = mesh.nearest(centre, region, &mut self.facets) else {
            return;
        };
        if apart.after(travel) * scale >= radius || apart.distance * scale <= radius {
            let level = apart.normal.dot(centre) - apart.distance + BEHIND * meeting.size / scale;
            self.facets.retain(|&k| k == nearest || mesh.facets[k].extent(apart.normal) > level);
        }
        for &k in &self.facets {
            keep(*a, Placed { shape: Shape::Facet(&mesh.facets[k], scale, 0.0), ..*b });
        }
    }

    fn resolve(&mut self, body: &Placed, others: &[(Placed, PairQuery)]) {
        let Self { pairs, normals, plane, found, manifolds, .. } = self;
        let mut bend = DVec3::ZERO;
        normals.clear();
        while let Some((k, shift, there)) = first_met(pairs, others, bend) {
            let Pair { a, b, owner, .. } = pairs.swap_remove(k);
            let meeting = &others[owner].1;
            let at = Encounter { a: &a, b: &b, shift, meeting };
            plane.clear();
            match (a.shape, b.shape) {
                (Shape::Box { .. }, Shape::Box { .. }) => {
                    let bent = PairQuery { travel: meeting.travel + bend, ..*meeting };
                    manifolds.of_convex([&a, &b], &bent, &mut SimplexCache::default(), plane);
                }
                _ => manifolds.around(at, &squared(at, there, normals), plane),
            }
            let Some(&ContactPoint { normal, .. }) = plane.first() else { continue };
            let distance = plane.iter().map(|point| point.gap).fold(f64::INFINITY, f64::min);
            let end = Separation { normal, distance }.after(meeting.travel);
            bend -= normal * (end - distance.min(0.0) + normal.dot(bend)).min(0.0);
            normals.push(normal);

            let rebase = |points: &mut [ContactPoint], a: &Placed, b: &Placed, owner: usize| {
                for ContactPoint { arms, .. } in points {
                    arms[0] += a.position - body.position;
                    arms[1] += b.position - others[owner].0.position;
                }
            };
            rebase(plane, &a, &b, owner);
            for (index, (_, meeting)) in others.iter().enumerate() {
                let (points, slack) = (&mut found[index], BEHIND * meeting.size);
                let first = points.len();
                points.extend(plane.iter().filter(|_| index == owner));
                let behind = pairs.extract_if(.., |other| {
                    let flat = other.b.shape.is_faceted()
                        || other.b.position == b.position && matches!(a.shape, Shape::Facet(..));
                    other.owner == index && flat && {
                        let gap = gap_across(&other.a, &other.b, normal) + slack;
                        gap >= distance && gap + normal.dot(meeting.travel) >= end
                    }
                });
                for Pair { a, b, .. } in behind {
                    let (at, before) = (Encounter { a: &a, b: &b, shift, meeting }, points.len());
                    manifolds.across(at, normal, None, points);
                    rebase(&mut points[before..], &a, &b, index);
                }
                thin(points, first, meeting.size);
            }
        }
    }
}

impl PairQuery {
    /// A path, and a margin about it that holds all that the first shape may reach.
    fn sweep(&self) -> (DVec3, f64) {
        (self.travel, (self.margin - 0.5 * self.travel.length()).max(0.0))
    }
}

fn gap_across(a: &Placed, b: &Placed, normal: DVec3) -> f64 {
    match b.shape {
        Shape::Plane { .. } if b.distance_to(a.position).normal != normal => f64::NEG_INFINITY,
        _ => gap_along(&Convex::pair(a, b), normal),
    }
}

/// The pair that touches deepest, or else the first to meet, or else the nearest; with the move that
/// takes its first shape to where the plane between them is chosen, and their separation there.
fn first_met(
    pairs: &[Pair],
    others: &[(Placed, PairQuery)],
    bend: DVec3,
) -> Option<(usize, DVec3, Closest)> {
    let distance = |k: &usize| pairs[*k].now.apart.distance;
    let nearest = (0..pairs.len()).min_by(|j, k| distance(j).total_cmp(&distance(k)))?;
    let nearest = supporting(pairs, nearest, others[pairs[nearest].owner].1.coplanar_tolerance);
    let follow = |k: usize| {
        let Pair { a, b, owner, now: mut there } = pairs[k];
        let PairQuery { travel, size, .. } = others[owner].1;
        let (time, _) = advance(there.apart, travel + bend, [0.0, TOUCH * size], |shift| {
            there = closest(
                &a.moved(shift),
                &b,
                &mut SimplexCache::along(there.apart.normal),
                size,
                f64::INFINITY,
            );
            there.apart
        });
        let hits = there.apart.distance <= TOUCH * size;
        (if hits { time } else { 1.0 }, (k, (travel + bend) * time, there))
    };
    let mut first = follow(nearest);
    if first.1.1 != DVec3::ZERO {
        for (k, pair) in pairs.iter().enumerate().filter(|(k, _)| *k != nearest) {
            if pair.now.apart.after((others[pair.owner].1.travel + bend) * first.0) < 0.0 {
                first = Some(follow(k)).filter(|other| other.0 < first.0).unwrap_or(first);
            }
        }
    }
    Some(first.1)
}

/// A block that reaches a seam touches the next piece's side just as much as the floor. Of two pairs
/// that touch, the one whose plane hides the other goes first.
fn supporting(pairs: &[Pair], nearest: usize, coplanar_tolerance: f64) -> usize {
    let hides = |front: &Pair, back: &Pair| {
        gap_across(&back.a, &back.b, front.now.apart.normal) > -coplanar_tolerance
    };
    let own = &pairs[nearest];
    let supports = |other: &Pair| {
        other.now.apart.distance < coplanar_tolerance
            && other.now.apart.normal.dot(own.now.apart.normal) < 0.9
            && hides(other, own)
            && !hides(own, other)
    };
    if own.a.shape.is_faceted() {
        pairs.iter().position(supports).unwrap_or(nearest)
    } else {
        nearest
    }
}

/// A shape that touches a facet at its very rim could be parted from it along many normals. The
/// facet's own is the one that goes with the rest of the surface. A round shape takes it only beside
/// a plane that is much the same, or it could not roll off an edge.
fn squared(at: Encounter, there: Closest, planes: &[DVec3]) -> Closest {
    let PairQuery { size, coplanar_tolerance, .. } = *at.meeting;
    let sharp = at.a.shape.is_faceted() && at.b.shape.is_faceted();
    if there.apart.distance > coplanar_tolerance || !sharp && planes.is_empty() {
        return there;
    }
    let pair = Convex::pair(&at.a.moved(at.shift), at.b);
    let (mut best, mut normal) = (f64::NEG_INFINITY, there.apart.normal);
    for facet in pair.iter().filter(|shape| matches!(shape.shape, Shape::Facet(..))) {
        facet.normals(|face| {
            let gap = gap_along(&pair, face);
            // Two bare facets may lie either way round. The first body's centre tells which is meant.
            let side = gap - coplanar_tolerance.copysign(face.dot(pair[1].centre()));
            let merit = side + 4.0 * coplanar_tolerance * face.dot(there.apart.normal).abs();
            let fits =
                gap.abs() < coplanar_tolerance && there.apart.distance <= gap.abs() + TOUCH * size;
            if fits && merit > best && (sharp || planes.iter().any(|plane| plane.dot(face) > 0.9)) {
                (best, normal) = (merit, face);
            }
        });
    }
    Closest { apart: Separation { normal, ..there.apart }, ..there }
}
