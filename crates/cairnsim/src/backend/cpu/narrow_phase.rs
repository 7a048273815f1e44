//! The narrow phase: which pairs of the Verlet lists enter a solve, and at which points.
//!
//! Contacts are speculative. A pair enters if its gap could close within the substep, and the solve then lets it
//! close by no more than that gap.

use super::body_set::BodySet;
use super::contact_table::{ContactTable, ManifoldRow, ManifoldTable, Pair, PatchTable, Row};
use super::selection::Selection;
use super::yielding::{self, Yielding};
use crate::base::time::Kick;
use crate::bodies::record::{BodyState, Kind};
use crate::state::State;
use cairnsim_collide::{
    self as collide, CompositeManifolds, ContactPoint, ConvexManifolds, PairQuery, Separation,
};
use cairnsim_threads as threads;
use cairnsim_tuning::contacts::SNAPPED_GAP;
use cairnsim_tuning::elasticity::DEPTH_MARGIN;
use cairnsim_tuning::geometry::PARALLEL_FACES;

/// The parameters of one search for contacts.
#[derive(Clone, Copy)]
pub(super) struct Search<'a> {
    /// The time over which the bodies' motion is predicted, in s.
    pub h: f64,
    /// The gap beyond the bodies' alert distances up to which a pair is kept, in sizes of the pair.
    pub margin: f64,
    /// If given, only the pairs that have a body in this set are searched.
    pub region: Option<&'a BodySet>,
}

impl Search<'_> {
    #[inline]
    fn leaves_out(self, pair: Pair) -> bool {
        self.region.is_some_and(|region| !region.has_either(pair))
    }

    /// What the collision library needs to know of a pair's motion.
    #[inline(always)]
    fn query(self, state: &State, pair: Pair) -> PairQuery {
        let (extras, [a, b]) = (&state.bodies.extras, state.bodies.pair(pair));
        let (size, travel) = (extras.pair_size(a, b), extras.travel(a, b, self.h));
        // How far rotation can advance a body's surface, in m. It cannot take it out of the bounding sphere.
        let rotation = |body: &BodyState| match body.kind {
            Kind::Sphere => 0.0,
            _ if body.is_servo => 0.0,
            _ if body.is_dynamic() => (self.h * body.spin.length() * body.radius)
                .min(body.radius - 0.5 * extras.size(body)),
            _ => (self.h * body.spin.length()).min(1.0) * a.radius,
        };
        let rotation = rotation(a) + rotation(b);
        let margin = self.margin * size
            + a.alert_distance
            + b.alert_distance
            + rotation
            + 0.5 * travel.length();
        // A projection has no motion that an internal edge could stop, and must see every overlap.
        let elastic =
            || DEPTH_MARGIN * state.deflections.depth_of(a).max(state.deflections.depth_of(b));
        let coplanar_tolerance =
            if self.h > 0.0 { state.solver.max_overlap * size + elastic() } else { 0.0 };
        // The motion of the smaller body's centre, as the larger body sees it.
        let start = |end: usize, now| state.bodies.start.get(pair[end] as usize).unwrap_or(now);
        let (first, second) = (start(0, a), start(1, b));
        let spin = if a.radius > b.radius { first.spin } else { second.spin };
        let coasting =
            (first.velocity - second.velocity - spin.cross(extras.offset(a, b))) * self.h;
        let turning = (first.spin - second.spin) * self.h;
        PairQuery { travel, coasting, turning, margin, size, coplanar_tolerance }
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

    /// Each pair's row in the contact table, its slots and its points.
    pub fn iter(&self) -> impl Iterator<Item = (usize, Pair, &[ContactPoint])> {
        let mut rest = &self.points[..];
        self.list.iter().map(move |manifold| {
            let points;
            (points, rest) = rest.split_at(manifold.points as usize);
            (manifold.row as usize, manifold.pair, points)
        })
    }

    /// Replaces the manifolds by those of the pairs in `table`.
    fn find(&mut self, state: &State, table: &mut ManifoldTable, search: Search) {
        let (bodies, extras) = (&state.bodies, &state.bodies.extras);
        self.list.clear();
        self.points.clear();
        let (mut convex, mut composite) =
            (ConvexManifolds::default(), CompositeManifolds::default());
        let (mut others, mut ends, mut next_row) = (Vec::new(), Vec::new(), 0);
        // All the walls near one body make one group, so that the internal edges between them can be filtered out.
        // A wall that pinches the body stays apart, since it would hide the edges that lie within it.
        let is_wall = |&pair: &Pair| {
            bodies.now[pair[1] as usize].is_general_wall()
                && !state.pinches.has_yielded(bodies.pair(pair))
        };
        for group in table.pairs.chunk_by(|p, q| p[0] == q[0] && is_wall(p) && is_wall(q)) {
            let (row, [a, b]) = (next_row, bodies.pair(group[0]));
            next_row += group.len();
            if search.leaves_out(group[0])
                || b.is_dynamic()
                    && !bounding_spheres_meet(
                        state,
                        [a, b],
                        search.h,
                        search.margin * extras.pair_size(a, b),
                    )
            {
                continue;
            }
            let first = extras.placed(a);
            let images = |pair: Pair| {
                let (b, query) = (&bodies.now[pair[1] as usize], search.query(state, pair));
                extras
                    .images(b, (a.position, a.radius), query.margin)
                    .map(move |image| (image, query))
            };
            if b.is_general_wall() || first.shape.is_composite() || extras.shape(b).is_composite() {
                others.clear();
                ends.clear();
                for pair in group {
                    others.extend(images(*pair));
                    ends.push(others.len());
                }
                let (found, mut next) = (composite.manifolds(&first, &others), 0);
                for ((&pair, &end), row) in group.iter().zip(&ends).zip(row..) {
                    let before = self.points.len();
                    found[next..end].iter().for_each(|points| self.points.extend(points));
                    self.finish(state, (row, pair), before, search);
                    next = end;
                }
            } else {
                let (before, ManifoldRow { cache, .. }) = (self.points.len(), &mut table.rows[row]);
                for (second, query) in images(group[0]) {
                    convex.of_convex([&first, &second], &query, cache, &mut self.points);
                }
                self.finish(state, (row, group[0]), before, search);
            }
        }
    }

    /// Makes the points from `first` on the manifold of a pair. Snaps tiny gaps between flat faces to zero and, in a
    /// 2D problem, turns the normals into the plane.
    #[inline]
    fn finish(&mut self, state: &State, (row, pair): (usize, Pair), first: usize, search: Search) {
        let (extras, [a, b]) = (&state.bodies.extras, state.bodies.pair(pair));
        let points = &mut self.points[first..];
        // Between curved meshes, tiny gaps are their true shape, and closing them would hinder sliding.
        let is_curved = || {
            matches!(extras.shape(a), collide::Shape::Mesh(..))
                && points.iter().any(|point| point.normal.dot(points[0].normal) < PARALLEL_FACES)
        };
        if points.len() > 2
            && search.h > 0.0
            && state.solver.stabilization.is_none()
            && !is_curved()
        {
            let snapped = SNAPPED_GAP * state.solver.max_overlap * extras.pair_size(a, b);
            for point in points.iter_mut().filter(|point| (0.0..snapped).contains(&point.gap)) {
                point.gap = 0.0;
            }
        }
        if !points.is_empty() {
            self.list.push(Manifold { row: row as u32, pair, points: points.len() as u32 });
        }
        for ContactPoint { normal, gap, .. } in
            points.iter_mut().filter(|_| extras.plane_normal.is_some())
        {
            let apart = extras.confined(Separation { normal: *normal, distance: *gap }, a.radius);
            (*normal, *gap) = (apart.normal, apart.distance);
        }
    }
}

/// A pair in a solve, as [`PatchContacts::visit`] gives it.
#[derive(Clone, Copy)]
pub(super) struct PairInSolve {
    pub pair: Pair,
    pub row: Row,
    /// The solver's number of its first contact point, within the patch.
    pub first: usize,
}

/// The contacts of one patch. The solver numbers their points in the order of these fields. They refer to rows of the
/// contact table, so they hold only until the Verlet lists are rebuilt.
#[derive(Clone, Default)]
pub(super) struct PatchContacts {
    /// The rows of the pairs of spheres. Their geometry is cheaper to compute again than to store.
    pub spheres: Selection,
    /// The manifolds of spheres with walls. The solver treats their points as it does those between spheres.
    pub sphere_wall: Manifolds,
    pub general: Manifolds,
    /// How each point yields in the velocity problem, by its number. It is empty if none does.
    pub yielding: Vec<Option<Yielding>>,
}

impl PatchContacts {
    /// The number of contact points.
    pub fn len(&self) -> usize {
        self.spheres.len() + self.sphere_wall.points.len() + self.general.points.len()
    }

    /// How the point that has this `number` yields, unless it is rigid.
    #[inline]
    pub fn yielding(&self, number: usize) -> Option<&Yielding> {
        self.yielding.get(number)?.as_ref()
    }

    /// The slots of each pair.
    pub fn pairs(&self, table: &PatchTable) -> impl Iterator<Item = Pair> {
        let manifolds = self.sphere_wall.list.iter().chain(&self.general.list);
        self.spheres
            .indices()
            .map(|row| table.spheres.pairs[row])
            .chain(manifolds.map(|manifold| manifold.pair))
    }

    /// Calls `each` with a pair and its points, if `wanted` accepts the number of any of those points and the pair.
    /// `h` must be that of the search.
    #[inline]
    pub fn visit(
        &self,
        table: &PatchTable,
        (state, h): (&State, f64),
        wanted: impl Fn(usize, Pair) -> bool,
        mut each: impl FnMut(PairInSolve, &[ContactPoint]),
    ) {
        for (first, row) in self.spheres.indices().enumerate() {
            let pair = table.spheres.pairs[row];
            if wanted(first, pair) {
                let [a, b] = state.bodies.pair(pair);
                let point = sphere_point(a, b, sphere_geometry(state, a, b, h));
                each(PairInSolve { pair, row: Row::Spheres(row), first }, &[point]);
            }
        }
        let sphere_wall =
            self.sphere_wall.iter().map(|(row, pair, points)| (Row::SphereWall(row), pair, points));
        let general =
            self.general.iter().map(|(row, pair, points)| (Row::General(row), pair, points));
        let mut first = self.spheres.len();
        for (row, pair, points) in sphere_wall.chain(general) {
            if (first..first + points.len()).any(|k| wanted(k, pair)) {
                each(PairInSolve { pair, row, first }, points);
            }
            first += points.len();
        }
    }

    fn find(&mut self, state: &State, table: &mut PatchTable, search: Search) {
        let is_near = |pair| !search.leaves_out(pair) && sphere_may_touch(state, pair, search);
        self.spheres.choose(&table.spheres.pairs, is_near);
        self.sphere_wall.find(state, &mut table.sphere_wall, search);
        self.general.find(state, &mut table.general, search);
    }
}

/// Whether a sphere may touch a sphere or a plane within the time of a search.
#[inline]
fn sphere_may_touch(state: &State, pair: Pair, Search { h, margin, .. }: Search) -> bool {
    let (extras, [a, b]) = (&state.bodies.extras, state.bodies.pair(pair));
    if b.kind == Kind::Sphere {
        return bounding_spheres_meet(state, [a, b], h, margin * a.radius.min(b.radius));
    }
    let middle = a.position + extras.travel(a, b, 0.5 * h);
    extras.placed(b).distance_to(middle).distance < a.radius * (1.0 + margin) + a.alert_distance
}

/// Whether two bodies' bounding spheres, enlarged by their alert distances, are within `margin` metres of each other
/// at the middle of the time `h`.
#[inline]
fn bounding_spheres_meet(state: &State, [a, b]: [&BodyState; 2], h: f64, margin: f64) -> bool {
    let offset = a.position - b.position + (a.velocity - b.velocity) * (0.5 * h);
    let offset = state.bodies.extras.cell.nearest(offset);
    let radii = a.radius + b.radius + a.alert_distance + b.alert_distance + margin;
    offset.length_squared() < radii * radii
}

/// The normal and the gap of a sphere with a sphere or a plane. Between spheres, the normal is that of the place where
/// they would meet within the time `h`.
#[inline(always)]
pub(super) fn sphere_geometry(state: &State, a: &BodyState, b: &BodyState, h: f64) -> Separation {
    let extras = &state.bodies.extras;
    let apart = if b.kind == Kind::Sphere {
        let travel = (a.velocity - b.velocity) * h;
        collide::spheres_approach(extras.offset(a, b), a.radius + b.radius, travel)
    } else {
        let centre = extras.placed(b).distance_to(a.position);
        Separation { distance: centre.distance - a.radius, ..centre }
    };
    extras.confined(apart, a.radius)
}

/// The contact point of a sphere with a sphere or a plane, given their normal and gap.
#[inline]
pub(super) fn sphere_point(a: &BodyState, b: &BodyState, apart: Separation) -> ContactPoint {
    let Separation { normal, distance: gap } = apart;
    let on_b = match b.kind {
        Kind::Sphere => normal * b.radius,
        Kind::General => a.position - b.position - normal * (a.radius + gap),
    };
    ContactPoint { normal, arms: [normal * -a.radius, on_b], gap }
}

/// The contacts of one solve, patch by patch.
#[derive(Clone, Default)]
pub(super) struct Contacts {
    pub patches: Vec<PatchContacts>,
}

impl Contacts {
    /// Finds how the contacts yield in a kick.
    pub fn find_yielding(&mut self, state: &State, table: &ContactTable, kick: Kick) {
        if !state.materials.features.elasticity && state.pinches.0.is_empty() {
            return self.patches.iter_mut().for_each(|found| found.yielding.clear());
        }
        threads::map(self.patches.iter_mut().zip(&table.patches), |_, (found, rows)| {
            let mut all = std::mem::take(&mut found.yielding);
            all.clear();
            let is_wanted = |_, pair| {
                state.materials.features.elasticity || state.pinches.limits(state.bodies.pair(pair))
            };
            found.visit(
                rows,
                (state, kick.look_ahead()),
                is_wanted,
                |PairInSolve { pair, first, .. }, points| {
                    all.resize(first, None);
                    yielding::of_pair(state, (pair, points), kick, &mut all);
                },
            );
            found.yielding = all;
        });
    }

    /// Replaces the contacts by those of the pairs in `table` that the `search` keeps.
    pub fn find(&mut self, state: &State, table: &mut ContactTable, search: Search) {
        self.patches.resize_with(table.patches.len(), PatchContacts::default);
        let patches = self.patches.iter_mut().zip(&mut table.patches);
        threads::map(patches, |patch, (contacts, rows)| {
            match search.region.is_none_or(|region| region.may_be_in(patch)) {
                true => contacts.find(state, rows, search),
                false => contacts.find(state, &mut PatchTable::default(), search),
            }
        });
    }
}
