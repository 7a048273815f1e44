//! Contact between meshes whose surfaces face each other, such as the flanks of a nut and a bolt.
//!
//! Two triangles that touch or cross have no reliable normal of their own, because the shortest way apart is often
//! sideways, where the next triangle is. On a flat surface one contact plane hides such pairs, but on a curved surface
//! no plane does. So nearly parallel facets are treated as two surfaces with a gap between them:
//!
//! 1. Each facet is clipped to those that it faces, and the side on which it belongs is found.
//! 2. `facing_points` chooses contact points among the corners of those overlaps.
//! 3. Any other pair of facets is dropped if it only repeats that contact, or meets at an internal edge of it. The rest
//!    go on to `internal_edges`.

use super::convex_distance::closest;
use super::facing_points::Corners;
use super::gjk::{Closest, SimplexCache};
use super::manifold::{ContactPoint, PairQuery};
use super::seams::least_overlap;
use super::triangles::{Overlap, Triangle};
use crate::shapes::pieces::piece_pairs;
use crate::shapes::shape::{Placed, Shape};
use cairnsim_tuning::geometry::{CLIP_TOLERANCE, EQUAL_GAP, FACING_BAND, SAME_SURFACE};
use glam::DVec3;
use std::ops::Range;

/// For each end of a pair, the sign that turns a contact normal into the direction of the other end.
const OUTWARD: [f64; 2] = [-1.0, 1.0];

/// A facet that is near the other mesh.
struct NearFacet<'a> {
    piece: Placed<'a>,
    /// The facet, relative to the origin of the first mesh.
    triangle: Triangle,
    /// The facets that it is paired with, as a range of [`FacingSurfaces::links`].
    links: Range<usize>,
    /// The sum of the evidence that the contact normal is along the facet's normal (+1) or against it (−1).
    votes: i32,
    /// The facet's normal with the sign of the contact normal, if the facet is *engaged*: if it faces the other mesh
    /// over more than a sliver.
    engaged: Option<DVec3>,
}

/// A facet of the first mesh and a facet of another, which are near each other.
struct FacetPair {
    /// The indices of the two [`NearFacet`]s.
    facets: [usize; 2],
    /// The index of the body to which the second belongs.
    owner: usize,
    relation: Relation,
}

/// How the two facets of a pair lie to each other.
#[derive(Clone, Copy, PartialEq)]
enum Relation {
    /// They lie against each other, and the corners of their overlap are candidates for contact points.
    Facing,
    /// They are nearly parallel, and neither is over the other.
    SideBySide,
    Other,
}

/// A pair of nearly parallel facets, of which the first lies partly over the second.
struct ParallelPair {
    /// The index of the [`FacetPair`].
    pair: usize,
    overlap: Overlap,
    /// The least and the greatest height of the overlap along the second facet's normal, in m.
    heights: [f64; 2],
    /// The sign that turns the second facet's normal into the contact normal, once that is known.
    sign: Option<f64>,
}

/// Finds the contact points of one mesh with the facing surfaces of several others. It holds only scratch space.
#[derive(Default)]
pub(crate) struct FacingSurfaces<'a> {
    facets: Vec<NearFacet<'a>>,
    pairs: Vec<FacetPair>,
    /// For each facet in turn, the indices of the facets that it is paired with.
    links: Vec<usize>,
    parallel: Vec<ParallelPair>,
    corners: Corners,
}

impl<'a> FacingSurfaces<'a> {
    /// Appends to `found` the contact points of the mesh `body` with each of the meshes among `others`. Calls `pass_on`
    /// with each pair of facets within the speculative margin that those points do not stand for, with the index of its
    /// other body and its nearest points.
    pub fn find(
        &mut self,
        body: &Placed<'a>,
        others: &[(Placed<'a>, PairQuery)],
        found: &mut [Vec<ContactPoint>],
        mut pass_on: impl FnMut([Placed<'a>; 2], usize, Closest),
    ) {
        self.gather(body, others);
        self.clip_parallel_pairs();
        self.find_sides(others);
        self.engage(others);
        self.add_points(body, others, found);
        let is_engaged = self.facets.iter().any(|facet| facet.engaged.is_some());
        for pair in self.pairs.iter().filter(|pair| !self.is_within_contact(pair)) {
            let ([a, b], query) =
                (pair.facets.map(|k| self.facets[k].piece), &others[pair.owner].1);
            let nearest = |a: &Placed, b: &Placed| {
                closest(a, b, &mut SimplexCache::default(), query.size, query.margin)
            };
            let mut limit = query.margin;
            if is_engaged {
                // The nearest points must be on the surfaces, and not within the solid behind a facet.
                let bare = nearest(&without_depth(a), &without_depth(b));
                if bare.separation.distance > query.margin
                    || self.has_nearer_neighbour(pair, &bare, query.size)
                {
                    continue;
                } else if self.stand_for(pair, &bare, query.size) {
                    if bare.separation.distance > EQUAL_GAP * query.size {
                        continue;
                    }
                    // They cannot stand for an overlap that is deeper than any of them, as where two ridges cross.
                    let gaps = found[pair.owner].iter().map(|point| point.gap);
                    limit = gaps.fold(0.0, f64::min) - EQUAL_GAP * query.size;
                }
            }
            let now = nearest(&a, &b);
            if now.separation.distance <= limit
                && (limit >= 0.0 || least_overlap([&a, &b], &now).distance <= limit)
            {
                pass_on([a, b], pair.owner, now);
            }
        }
    }

    /// Lists the pairs of facets that may be within the speculative margin or within [`FACING_BAND`], and their facets.
    fn gather(&mut self, body: &Placed<'a>, others: &[(Placed<'a>, PairQuery)]) {
        let Self { facets, pairs, links, .. } = self;
        facets.clear();
        pairs.clear();
        links.clear();
        let address = |piece: &Placed| match piece.shape {
            Shape::Facet(facet, ..) => facet.address(),
            _ => 0,
        };
        let mut near = Vec::new();
        for (owner, (other, query)) in others.iter().enumerate() {
            let (true, band) = (other.shape.is_triangulated(), FACING_BAND * query.size) else {
                continue;
            };
            let mut first: Option<(usize, Triangle)> = None;
            piece_pairs([body, other], query.travel, query.path_margin().max(band), |a, b| {
                first.take_if(|(known, _)| *known != address(&a));
                let (_, upper) =
                    first.get_or_insert_with(|| (address(&a), Triangle::of(&a, body.position)));
                if !upper.is_beyond(&Triangle::of(&b, body.position), query.margin.max(band)) {
                    near.push([a, b]);
                    pairs.push(FacetPair { facets: [0; 2], owner, relation: Relation::Other });
                }
            });
        }
        for end in 0..2 {
            let mut order: Vec<_> = (pairs.iter().zip(&near).enumerate())
                .map(|(k, (pair, pieces))| ((end * pair.owner, address(&pieces[end])), k))
                .collect();
            order.sort_unstable();
            for shared in order.chunk_by(|p, q| p.0 == q.0) {
                let (piece, first) = (near[shared[0].1][end], links.len());
                for &(_, k) in shared {
                    pairs[k].facets[end] = facets.len();
                    links.push(k);
                }
                let (triangle, links) = (Triangle::of(&piece, body.position), first..links.len());
                facets.push(NearFacet { piece, triangle, links, votes: 0, engaged: None });
            }
        }
        // Each link so far names a pair. The first half belong to first facets, and the rest to second ones.
        for (k, link) in links.iter_mut().enumerate() {
            *link = pairs[*link].facets[usize::from(k < pairs.len())];
        }
    }

    fn triangles(&self, pair: &FacetPair) -> [&Triangle; 2] {
        pair.facets.map(|k| &self.facets[k].triangle)
    }

    /// Finds the overlap of each pair of nearly parallel facets.
    fn clip_parallel_pairs(&mut self) {
        self.parallel.clear();
        for pair in 0..self.pairs.len() {
            let [a, b] = self.triangles(&self.pairs[pair]);
            if are_parallel(a, b) {
                let overlap = a.over(b);
                match overlap.heights(b) {
                    Some(heights) => {
                        self.parallel.push(ParallelPair { pair, overlap, heights, sign: None })
                    }
                    None => self.pairs[pair].relation = Relation::SideBySide,
                }
            }
        }
    }

    /// Decides on which side of its second facet the first facet of each parallel pair belongs.
    ///
    /// The facet of a solid has only one side. Facets with two sides show theirs by their positions, unless they are
    /// within [`FACING_BAND`], where they may have crossed. The side is then shown by the facets that rise out of that
    /// band, such as the crest beside a flank, and is passed on from pair to pair over the whole region of contact.
    fn find_sides(&mut self, others: &[(Placed, PairQuery)]) {
        let band = |pair: &FacetPair| FACING_BAND * others[pair.owner].1.size;
        let alignment = |[a, b]: [&Triangle; 2]| a.facet.normal.dot(b.facet.normal).signum();
        let mut unknown = Vec::new();
        for k in 0..self.parallel.len() {
            let ParallelPair { pair, heights: [low, high], .. } = self.parallel[k];
            let pair = &self.pairs[pair];
            let triangles @ [a, b] = self.triangles(pair);
            self.parallel[k].sign = match () {
                () if a.depth > 0.0 => Some(-alignment(triangles)),
                () if b.depth > 0.0 || low > band(pair) => Some(1.0),
                () if high < -band(pair) => Some(-1.0),
                () => {
                    unknown.push(k);
                    None
                }
            };
        }
        if unknown.is_empty() {
            return;
        }
        for pair in &self.pairs {
            let ([a, b], band) = (self.triangles(pair), band(pair));
            let rises = |upper: &Triangle, base| match upper.over(base).heights(base) {
                Some([low, high]) if low.abs() < band && high > band => 1,
                Some([low, high]) if high.abs() < band && low < -band => -1,
                _ => 0,
            };
            let votes = [if are_parallel(a, b) { 0 } else { -rises(b, a) }, rises(a, b)];
            (0..2).for_each(|end| self.facets[pair.facets[end]].votes += votes[end]);
        }
        loop {
            let before = unknown.len();
            unknown.retain(|&k| {
                let pair = &self.pairs[self.parallel[k].pair];
                let ([a, b], alignment) = (pair.facets, alignment(self.triangles(pair)) as i32);
                let sign = (self.facets[a].votes * alignment + self.facets[b].votes).signum();
                for (facet, vote) in [(a, sign * alignment), (b, sign)] {
                    if self.facets[facet].votes == 0 {
                        self.facets[facet].votes = vote;
                    }
                }
                self.parallel[k].sign = (sign != 0).then_some(f64::from(sign));
                sign == 0
            });
            if unknown.len() == before {
                return;
            }
            // Sweeping each way in turn carries a side along a strip in few sweeps.
            unknown.reverse();
        }
    }

    /// Clears the sign of each parallel pair whose facets do not lie against each other, and finds the engaged facets.
    fn engage(&mut self, others: &[(Placed, PairQuery)]) {
        let Self { facets, pairs, parallel, .. } = self;
        let least_gap = |[low, high]: [f64; 2], sign: f64| (low * sign).min(high * sign);
        for ParallelPair { pair, overlap, heights, sign } in parallel.iter_mut() {
            let FacetPair { facets: ends, owner, .. } = pairs[*pair];
            let ([a, b], query) = (ends.map(|k| facets[k].triangle), &others[owner].1);
            let (band, depth) = (FACING_BAND * query.size, a.depth.max(b.depth));
            // A facet behind the solid's depth may be on the far side of a thin wall. Facets that approach obliquely
            // from afar need the time of impact, since they may pass each other.
            let deepest = if depth > 0.0 { band.min(depth) } else { band };
            sign.take_if(|sign| {
                let (gap, up) = (least_gap(*heights, *sign), b.facet.normal * *sign);
                let may_pass = gap > band
                    && gap + up.dot(query.travel) < 0.0
                    && up.cross(query.travel).length() > band;
                may_pass || gap < -deepest || gap > query.margin
            });
            // The sides of two bodies overlap by a sliver where one slides on to the other, and must not stop it.
            if let Some(sign) = *sign
                && overlap.width() > query.coplanar_tolerance.max(-least_gap(*heights, sign))
            {
                let up = b.facet.normal * sign;
                facets[ends[0]].engaged = Some(a.facet.normal * a.facet.normal.dot(up).signum());
                facets[ends[1]].engaged = Some(up);
            }
        }
    }

    /// Appends to `found` the contact points of the pairs that face each other.
    fn add_points(
        &mut self,
        body: &Placed,
        others: &[(Placed, PairQuery)],
        found: &mut [Vec<ContactPoint>],
    ) {
        let Self { facets, pairs, parallel, corners, .. } = self;
        for (owner, (other, query)) in others.iter().enumerate() {
            for &ParallelPair { pair, ref overlap, sign, .. } in parallel.iter() {
                let (pair, Some(sign)) = (&mut pairs[pair], sign) else { continue };
                let ends @ [a, b] = pair.facets.map(|k| &facets[k]);
                let up = b.triangle.facet.normal * sign;
                let is_engaged =
                    |end: &&NearFacet| end.engaged.is_some_and(|own| own.dot(up) > 0.0);
                if pair.owner == owner && ends.iter().any(is_engaged) {
                    pair.relation = Relation::Facing;
                    corners.add([&a.triangle, &b.triangle], up, overlap);
                }
            }
            corners.drain_into([body, other], query, &mut found[owner]);
        }
    }

    /// Whether a pair is part of the facing surfaces, which its distance is not needed to tell. Facets that lie side by
    /// side are so if both are engaged in the same direction, since each is then held off by the other's neighbours.
    fn is_within_contact(&self, pair: &FacetPair) -> bool {
        match (pair.relation, pair.facets.map(|k| self.facets[k].engaged)) {
            (Relation::SideBySide, [Some(first), Some(second)]) => first.dot(second) > SAME_SURFACE,
            (relation, _) => relation == Relation::Facing,
        }
    }

    /// The facets of one `end` of a pair that are near the facet at its other end, including its own.
    fn around(&self, pair: &FacetPair, end: usize) -> impl Iterator<Item = &NearFacet<'a>> {
        let links = self.facets[pair.facets[1 - end]].links.clone();
        self.links[links].iter().map(|&k| &self.facets[k])
    }

    /// Whether a pair is apart, and one of its `nearest` points is on an internal edge of a smooth surface that goes on
    /// towards the other. The facet beyond that edge is then nearer, and this pair's normal would only hinder sliding.
    fn has_nearer_neighbour(&self, pair: &FacetPair, nearest: &Closest, size: f64) -> bool {
        let (tolerance, Closest { separation, on_first }) = (CLIP_TOLERANCE * size, *nearest);
        let points = [on_first, on_first - separation.normal * separation.distance];
        separation.distance > tolerance
            && (0..2).any(|end| {
                let (own, towards) = (self.triangles(pair)[end], separation.normal * OUTWARD[end]);
                let reach = points[end].dot(towards) + tolerance;
                self.around(pair, end).any(|NearFacet { triangle, .. }| {
                    are_parallel(own, triangle)
                        && triangle.facet.extent(towards) > reach
                        && triangle.facet.distance_to(points[end]).distance < tolerance
                })
            })
    }

    /// Whether the contact points of the facing surfaces stand for a pair with these `nearest` points. They do if both
    /// points lie on those surfaces, and the pair's normal is either that of the surfaces or comes from an internal
    /// edge.
    fn stand_for(&self, pair: &FacetPair, nearest: &Closest, size: f64) -> bool {
        let (band, Closest { separation, on_first }) = (FACING_BAND * size, *nearest);
        let points = [on_first, on_first - separation.normal * separation.distance];
        // For one end of the pair, each engaged facet that holds its nearest point: that facet's contact normal, and
        // whether it reaches further towards the other end than the pair's own, so that the point is on an internal
        // edge.
        let surfaces_at = |end: usize| {
            let (own, outward) = (self.triangles(pair)[end], OUTWARD[end]);
            self.around(pair, end).filter_map(move |near| {
                let (surface, up) = (&near.triangle, near.engaged?);
                let beyond = |normal: DVec3| {
                    surface.facet.extent(normal * outward) - own.facet.extent(normal * outward)
                };
                // A steep facet that rises from the surface is a wall, and has a contact of its own.
                let holds = (beyond(up) > -band || are_parallel(own, surface))
                    && surface.facet.height(points[end]) < band
                    && surface.facet.distance_to(points[end]).distance < band;
                holds.then(|| (up, beyond(separation.normal) > CLIP_TOLERANCE * size))
            })
        };
        separation.distance > -band
            && surfaces_at(0).any(|(up, is_internal)| {
                let is_explained = is_internal || up.dot(separation.normal).abs() > SAME_SURFACE;
                surfaces_at(1).any(|(other, is_internal)| {
                    up.dot(other) > SAME_SURFACE && (is_explained || is_internal)
                })
            })
    }
}

fn are_parallel(a: &Triangle, b: &Triangle) -> bool {
    a.facet.normal.dot(b.facet.normal).abs() > SAME_SURFACE
}

/// A facet as a bare triangle.
fn without_depth(piece: Placed) -> Placed {
    match piece.shape {
        Shape::Facet(facet, scale, _) => Placed { shape: Shape::Facet(facet, scale, 0.0), ..piece },
        _ => piece,
    }
}
