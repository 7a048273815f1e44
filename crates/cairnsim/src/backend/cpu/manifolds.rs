//! The contact points of the pairs that can have several: all but a sphere with a sphere or a plane.

use super::contact_table::{ManifoldRow, ManifoldTable, Odometers, Pair};
use super::search::{Search, bounding_spheres_meet};
use super::slow_pairs::Motion;
use crate::bodies::record::BodyState;
use crate::physics::elastic_pair::lay_out_layers;
use crate::physics::linear_fit::LinearFit;
use crate::state::State;
use cairnsim_collide::{
    self as collide, ClumpPair, CompositeManifolds, ContactPoint, ConvexManifolds, PairQuery,
    Placed, Separation,
};
use cairnsim_tuning::accuracy::SOLVE_ROUNDING;
use cairnsim_tuning::contacts::{MAX_GAP_CORRECTION, SNAPPED_GAP};
use cairnsim_tuning::direct::MIN_MASS_RATIO;
use cairnsim_tuning::geometry::PARALLEL_FACES;
use std::ops::Range;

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
                        let start = points.len();
                        self.convex.of_convex(
                            [&first, &second],
                            &query,
                            &mut rows[0].cache,
                            points,
                        );
                        if a.is_in_bulk && search.h > 0.0 && !state.materials.features.elasticity {
                            collide::drop_steep_points(points, start, &query);
                        }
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

    /// Replaces the manifolds by those of the pairs in `table`. The `odometers` rule out pairs whose gap is known to be
    /// wide. With no `motion`, no manifold is kept.
    pub fn find(
        &mut self,
        state: &State,
        table: &mut ManifoldTable,
        search: Search,
        (odometers, motion): (Option<&Odometers>, Option<Motion>),
    ) {
        let (bodies, ManifoldTable { pairs, rows, kept: kept_points, .. }) =
            (&state.bodies, &mut *table);
        self.list.clear();
        self.points.clear();
        let (mut finder, mut ends, mut curvatures) = (Finder::default(), Vec::new(), Vec::new());
        let (mut next_row, mut live) = (0, 0);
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
            let holds = |motion: &Motion| {
                let mut kept = group.iter().zip(rows.iter().map(|row| row.kept.as_ref()));
                kept.all(|(&pair, kept)| kept.is_some_and(|kept| motion.holds(pair, kept)))
            };
            if let Some(motion) = motion.filter(holds) {
                for ((&pair, row), number) in group.iter().zip(rows).zip(first_row..) {
                    let (Some(kept), first) = (&mut row.kept, self.points.len()) else { continue };
                    motion.follow((pair, search.margin), kept_points.of(kept), &mut self.points);
                    (kept.searches, live) = (kept.searches - 1, live + kept.points.len());
                    self.finish(state, (number, pair, true), first..self.points.len(), search);
                }
                continue;
            } else if search.leaves_out(group[0]) {
                continue;
            }

            let (both @ [a, b], mut first) = (bodies.pair(group[0]), self.points.len());
            let size = bodies.extras.pair_size(a, b);
            let slow = motion.filter(|motion| group.iter().all(|&pair| motion.is_slow(pair)));
            let headroom =
                slow.filter(|_| b.is_dynamic()).map_or(0.0, |own| own.headroom(group[0]));
            let wider = Search { margin: search.margin + headroom / size, ..search };
            ends.clear();
            if b.is_dynamic() && !bounding_spheres_meet(state, both, search.h, wider.margin * size)
            {
                ends.push(first);
            } else {
                let known = odometers.zip(rows[0].gap);
                let least_gap = known.map_or(0.0, |(own, gap)| own.left(bodies, group[0], gap));
                finder.find(
                    (state, wider),
                    (group, rows),
                    least_gap,
                    (&mut self.points, &mut ends),
                );
            }
            for (((&pair, row), number), &end) in group.iter().zip(rows).zip(first_row..).zip(&ends)
            {
                if motion.is_some() {
                    let (points, lists) =
                        (&self.points[first..end], (&mut *kept_points, &mut curvatures));
                    row.kept = slow.and_then(|own| own.keep((pair, headroom), points, lists));
                    live += row.kept.as_ref().map_or(0, |kept| kept.points.len());
                }
                self.finish(state, (number, pair, row.kept.is_some()), first..end, search);
                first = end;
            }
        }
        if motion.is_some() {
            table.compact(live);
        }
    }

    /// The slots and the points of each pair of a body with a wall, in the order of those bodies.
    pub fn with_walls(&self, state: &State) -> Vec<(Pair, &[ContactPoint])> {
        let all = self.iter().map(|(_, pair, points)| (pair, points));
        all.filter(|(pair, _)| !state.bodies.now[pair[1] as usize].is_dynamic()).collect()
    }

    /// Gives each face that is an elastic layer the points of that layer.
    pub fn add_layer_centres(&mut self, state: &State) {
        let mut found = std::mem::take(&mut self.points).into_iter();
        for manifold in &mut self.list {
            let bodies @ [a, b] = state.bodies.pair(manifold.pair);
            let mut points = found.by_ref().take(manifold.points as usize).collect();
            if state.materials.law(a.material, b.material).normal_stiffness.is_some() {
                lay_out_layers(&state.bodies.extras, bodies, &mut points);
            }
            manifold.points = points.len() as u32;
            self.points.append(&mut points);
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
            let allowed = state.solver.max_overlap * extras.pair_size(a, b);
            // Very few bodies are solved so exactly that only rounding leaves a gap. A corner that stopped short by
            // more would tilt its face, and decide which corner lands next. A light body among heavy ones is not.
            let is_light = MIN_MASS_RATIO * a.mass.min(b.mass) < state.bodies.mean.mass;
            let snapped = match state.bodies.are_very_few() && !is_light {
                true => SOLVE_ROUNDING * extras.pair_size(a, b),
                false => SNAPPED_GAP * allowed,
            };
            if !a.is_in_bulk && !state.materials.law(a.material, b.material).is_elastic() {
                for face in points.chunk_by_mut(|p, q| p.normal == q.normal) {
                    level(face, -allowed..snapped);
                }
            }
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

/// Corrects the gaps of the open points of a `face` by the rigid move that would take the `closed` gaps to zero. Those
/// count as zero, and the others must lie in one plane with them. Otherwise the far corners of a block that tips over
/// would land one by one, and it would then stand on three.
fn level(face: &mut [ContactPoint], closed: Range<f64>) {
    let touching = face.iter().filter(|point| point.gap < closed.end);
    let largest = touching.map(|point| point.gap.abs()).fold(0.0, f64::max);
    if largest == 0.0 || largest > -closed.start {
        return;
    }
    let (found, limit, mut fitted) = (face.to_vec(), MAX_GAP_CORRECTION * largest, 0);
    // A point that the move closes has a part in the next fit.
    loop {
        let touching =
            found.iter().zip(&*face).filter(|own| own.1.gap < closed.end).map(|own| own.0);
        if std::mem::replace(&mut fitted, touching.clone().count()) == fitted {
            return;
        }
        let sum = touching.clone().map(|point| point.gap).sum();
        let moment = touching.clone().map(|point| point.arms[0] * point.gap).sum();
        let fit = LinearFit::new(touching.map(|point| point.arms[0]), found[0].normal);
        let error = fit.with_moments(sum, moment);
        for (point, found) in face.iter_mut().zip(&found).filter(|own| own.0.gap >= closed.end) {
            point.gap = (found.gap - error(found.arms[0]).clamp(-limit, limit)).max(0.0);
        }
    }
}
