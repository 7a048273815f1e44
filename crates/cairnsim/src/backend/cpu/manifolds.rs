//! The contact points of the pairs that can have several: all but a sphere with a sphere or a plane.
//!
//! Most pairs of a bed hardly move in a substep. Such a *slow* pair of the bulk keeps its manifold, whose points follow
//! the bodies to first order. Normals and arms must follow too: a restoring force that lags would excite any rocking.

use super::contact_table::{Kept, ManifoldRow, ManifoldTable, Mover, Odometers, Pair};
use super::rolling_point::Curvatures;
use super::search::{Search, bounding_spheres_meet};
use crate::bodies::record::BodyState;
use crate::physics::elastic_pair::layer_centre;
use crate::state::State;
use cairnsim_collide::{
    self as collide, ClumpPair, CompositeManifolds, ContactPoint, ConvexManifolds, PairQuery,
    Placed, Separation,
};
use cairnsim_tuning::contacts::{
    KEPT_MOVE, MAX_KEPT_MOVE, MAX_KEPT_SEARCHES, MIN_KEPT_RADIUS, SNAPPED_GAP,
};
use cairnsim_tuning::geometry::PARALLEL_FACES;
use std::ops::Range;

/// What is known of the bodies' motion.
#[derive(Clone, Copy)]
pub(super) struct Motion<'a> {
    pub odometers: &'a Odometers,
    /// By slot. It is empty unless the search is for a velocity problem.
    pub movers: &'a [Mover],
}

impl Motion<'_> {
    /// The sum of the reaches of a pair, in m.
    #[inline(always)]
    fn reach(self, [a, b]: Pair) -> f64 {
        self.movers[a as usize].reach + self.movers[b as usize].reach
    }

    /// Whether the manifold that a pair has kept still holds.
    #[inline(always)]
    fn holds(self, (&pair, row): (&Pair, &ManifoldRow)) -> bool {
        row.kept.as_ref().is_some_and(|kept| {
            let further = (self.reach(pair) - f64::from(kept.reach)).max(0.0);
            kept.searches > 0 && self.odometers.reading(pair) + further < kept.until
        })
    }

    /// Appends the `points` of a pair to those that are `kept`, if the pair is slow. An elastic force would feel the
    /// error of a gap.
    #[inline]
    fn keep(
        self,
        state: &State,
        pair: Pair,
        points: &[ContactPoint],
        kept: &mut Vec<(ContactPoint, Curvatures)>,
    ) -> Option<Kept> {
        let (extras, bodies @ [a, b]) = (&state.bodies.extras, state.bodies.pair(pair));
        let size = extras.pair_size(a, b);
        let allowed = (KEPT_MOVE * state.solver.accuracy).min(MAX_KEPT_MOVE) * size;
        let is_slow = self.movers[pair[0] as usize].distance
            + self.movers[pair[1] as usize].distance
            < allowed;
        if !is_slow || state.materials.features.elasticity {
            return None;
        }
        let first = kept.len() as u32;
        for point in points {
            let mut curvatures = Curvatures::FIXED;
            // Faceted bodies turn about their corners, and do not roll.
            if !(extras.shape(a).is_faceted() && extras.shape(b).is_faceted()) {
                curvatures = Curvatures::at(extras, bodies, point);
                if curvatures.least_radius(point.normal) < MIN_KEPT_RADIUS * size {
                    return None;
                }
            }
            kept.push((*point, curvatures));
        }
        Some(Kept {
            until: self.odometers.reading(pair) + allowed,
            reach: self.reach(pair) as f32,
            points: first..kept.len() as u32,
            searches: MAX_KEPT_SEARCHES,
        })
    }
}

/// Finds the points of pairs afresh. It holds only scratch space.
#[derive(Default)]
struct Finder<'a> {
    convex: ConvexManifolds,
    composite: CompositeManifolds<'a>,
    others: Vec<(Placed<'a>, PairQuery)>,
}

impl<'a> Finder<'a> {
    /// Appends the points of a `group` of pairs that share their first body to `points`, and to `ends` where those of
    /// each pair end.
    #[inline]
    fn find(
        &mut self,
        (state, search): (&'a State, Search),
        (group, rows): (&[Pair], &mut [ManifoldRow]),
        least_gap: f64,
        (points, ends): (&mut Vec<ContactPoint>, &mut Vec<usize>),
    ) {
        let (extras, [a, b]) = (&state.bodies.extras, state.bodies.pair(group[0]));
        let (first, query) = (extras.placed(a), search.query(state, group[0]));
        let images = |b: &BodyState, query: &PairQuery| {
            extras.images(b, (a.position, a.radius), query.margin)
        };
        let is_composite = first.shape.is_composite() || extras.shape(b).is_composite();
        if !b.is_general_wall() && least_gap > query.margin {
            ends.push(points.len());
        } else if !b.is_general_wall()
            && (!is_composite || ClumpPair::of([&first, &extras.placed(b)]).is_some())
        {
            for second in images(b, &query) {
                match ClumpPair::of([&first, &second]) {
                    Some(clumps) => clumps.add_manifold(&query, points),
                    None => {
                        self.convex.of_convex([&first, &second], &query, &mut rows[0].cache, points)
                    }
                }
            }
            ends.push(points.len());
        } else {
            self.others.clear();
            for (k, &pair) in group.iter().enumerate() {
                let query = if k == 0 { query } else { search.query(state, pair) };
                let all = images(&state.bodies.now[pair[1] as usize], &query);
                self.others.extend(all.map(|image| (image, query)));
                ends.push(self.others.len());
            }
            let (found, mut next) = (self.composite.manifolds(&first, &self.others), 0);
            for end in ends {
                found[next..*end].iter().for_each(|own| points.extend(own));
                next = std::mem::replace(end, points.len());
            }
        }
    }
}

/// A pair that has contact points.
#[derive(Clone, Copy)]
struct Manifold {
    /// Its row in the contact table.
    row: u32,
    pair: Pair,
    /// The number of its points.
    points: u32,
    is_slow: bool,
}

/// Some pairs, each with its contact points.
#[derive(Clone, Default)]
pub(super) struct Manifolds {
    list: Vec<Manifold>,
    /// The points of each manifold in turn.
    points: Vec<ContactPoint>,
}

impl Manifolds {
    /// The number of pairs.
    pub fn len(&self) -> usize {
        self.list.len()
    }

    /// The number of contact points.
    pub fn points(&self) -> usize {
        self.points.len()
    }

    /// Whether each pair is slow.
    pub fn are_slow(&self) -> impl Iterator<Item = bool> {
        self.list.iter().map(|manifold| manifold.is_slow)
    }

    /// Each pair's row in the contact table, its slots and its points.
    pub fn iter(&self) -> impl Iterator<Item = (usize, Pair, &[ContactPoint])> {
        let mut rest = &self.points[..];
        self.list.iter().map(move |manifold| {
            let points;
            (points, rest) = rest.split_at(manifold.points as usize);
            (manifold.row as usize, manifold.pair, points)
        })
    }

    /// Replaces the manifolds by those of the pairs in `table`. With no `motion`, every pair is found afresh.
    pub fn find(
        &mut self,
        state: &State,
        table: &mut ManifoldTable,
        search: Search,
        motion: Option<Motion>,
    ) {
        let (bodies, ManifoldTable { pairs, rows, kept_points, .. }) = (&state.bodies, &mut *table);
        self.list.clear();
        self.points.clear();
        let keeping = motion.filter(|motion| !motion.movers.is_empty());
        let (mut finder, mut ends, mut next_row) = (Finder::default(), Vec::new(), 0);
        // All the walls near one body make one group, so that the internal edges between them can be filtered out.
        // A wall that pinches the body stays apart, since it would hide the edges that lie within it.
        let is_wall = |&pair: &Pair| {
            pair[1] as usize >= bodies.partition.bodies()
                && bodies.now[pair[1] as usize].is_general_wall()
                && !state.pinches.has_yielded(bodies.pair(pair))
        };
        for group in pairs.chunk_by(|p, q| p[0] == q[0] && is_wall(p) && is_wall(q)) {
            let (first_row, rows) = (next_row, &mut rows[next_row..next_row + group.len()]);
            next_row += group.len();
            if let Some(motion) =
                keeping.filter(|motion| group.iter().zip(&*rows).all(|own| motion.holds(own)))
            {
                for ((&pair, row), number) in group.iter().zip(rows).zip(first_row..) {
                    let (Some(kept), first) = (&mut row.kept, self.points.len()) else { continue };
                    let moved = [
                        &motion.movers[pair[0] as usize].moved,
                        &motion.movers[pair[1] as usize].moved,
                    ];
                    for (point, curvatures) in
                        &mut kept_points[kept.points.start as usize..kept.points.end as usize]
                    {
                        *point = curvatures.follow(point, moved);
                        self.points.push(*point);
                    }
                    kept.searches -= 1;
                    self.finish(state, (number, pair, true), first..self.points.len(), search);
                }
                continue;
            } else if search.leaves_out(group[0]) {
                continue;
            }

            let (both @ [a, b], mut first) = (bodies.pair(group[0]), self.points.len());
            ends.clear();
            if b.is_dynamic()
                && !bounding_spheres_meet(
                    state,
                    both,
                    search.h,
                    search.margin * bodies.extras.pair_size(a, b),
                )
            {
                ends.push(first);
            } else {
                let known = motion.zip(rows[0].closes_at);
                let least_gap =
                    known.map_or(0.0, |(motion, at)| at - motion.odometers.reading(group[0]));
                finder.find(
                    (state, search),
                    (group, rows),
                    least_gap,
                    (&mut self.points, &mut ends),
                );
            }
            for (((&pair, row), number), &end) in group.iter().zip(rows).zip(first_row..).zip(&ends)
            {
                if let Some(motion) = keeping {
                    row.kept = motion.keep(state, pair, &self.points[first..end], kept_points);
                }
                self.finish(state, (number, pair, row.kept.is_some()), first..end, search);
                first = end;
            }
        }
        if keeping.is_some() {
            table.compact();
        }
    }

    /// Appends its central point to each manifold that is an elastic layer.
    pub fn add_layer_centres(&mut self, state: &State) {
        let mut found = std::mem::take(&mut self.points).into_iter();
        for manifold in &mut self.list {
            let (bodies @ [a, b], first) = (state.bodies.pair(manifold.pair), self.points.len());
            self.points.extend(found.by_ref().take(manifold.points as usize));
            let law = state.materials.law(a.material, b.material);
            let centre = layer_centre(law, &state.bodies.extras, bodies, &self.points[first..]);
            self.points.extend(centre);
            manifold.points += u32::from(centre.is_some());
        }
    }

    /// Makes some of the `points` the manifold of a pair. Snaps tiny gaps between flat faces to zero and, in a 2D
    /// problem, turns the normals into the plane.
    #[inline(always)]
    fn finish(
        &mut self,
        state: &State,
        (row, pair, is_slow): (usize, Pair, bool),
        points: Range<usize>,
        search: Search,
    ) {
        if points.is_empty() {
            return;
        }
        self.list.push(Manifold { row: row as u32, pair, points: points.len() as u32, is_slow });
        let (extras, [a, b]) = (&state.bodies.extras, state.bodies.pair(pair));
        let points = &mut self.points[points];
        // Between curved meshes, tiny gaps are their true shape, and closing them would hinder sliding.
        let is_curved = || {
            matches!(extras.shape(a), collide::Shape::Mesh(..))
                && points.iter().any(|point| point.normal.dot(points[0].normal) < PARALLEL_FACES)
        };
        // The edge of an elastic layer lifts by a tiny gap, which is true too.
        let is_layer = || {
            state.materials.features.layers
                && state.materials.law(a.material, b.material).normal_stiffness.is_some()
        };
        if points.len() > 2
            && search.h > 0.0
            && state.solver.stabilization.is_none()
            && !is_curved()
            && !is_layer()
        {
            let snapped = SNAPPED_GAP * state.solver.max_overlap * extras.pair_size(a, b);
            for point in points.iter_mut().filter(|point| (0.0..snapped).contains(&point.gap)) {
                point.gap = 0.0;
            }
        }
        for ContactPoint { normal, gap, .. } in
            points.iter_mut().filter(|_| extras.plane_normal.is_some())
        {
            let apart = extras.confined(Separation { normal: *normal, distance: *gap }, a.radius);
            (*normal, *gap) = (apart.normal, apart.distance);
        }
    }
}
