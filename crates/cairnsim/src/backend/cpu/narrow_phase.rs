//! The narrow phase: which pairs of the Verlet lists enter a solve, and at which points.
//!
//! Contacts are speculative. A pair enters if its gap could close within the substep, and the solve then lets it
//! close by no more than that gap.

use super::contact_table::{ContactTable, Odometers, Pair, PatchTable, Row};
use super::manifolds::Manifolds;
use super::search::{Search, bounding_spheres_meet};
use super::selection::Selection;
use super::slow_pairs::{Motion, are_slow_spheres};
use super::yielding::{self, Yielding};
use crate::base::time::Kick;
use crate::bodies::record::{BodyState, Kind};
use crate::state::State;
use cairnsim_collide::{self as collide, ContactPoint, Separation};
use cairnsim_threads as threads;

/// A pair in a solve, as [`PatchContacts::visit`] gives it.
#[derive(Clone, Copy)]
pub(super) struct PairInSolve {
    pub pair: Pair,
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
        self.spheres.len() + self.sphere_wall.points() + self.general.points()
    }

    /// How the point that has this `number` yields, unless it is rigid.
    #[inline]
    pub fn yielding(&self, number: usize) -> Option<&Yielding> {
        self.yielding.get(number)?.as_ref()
    }

    /// The row, the slots and the points of each manifold, in the solver's order.
    #[inline]
    pub fn manifolds(&self) -> impl Iterator<Item = (Row, Pair, &[ContactPoint])> {
        let sphere_wall =
            self.sphere_wall.iter().map(|(row, pair, points)| (Row::SphereWall(row), pair, points));
        sphere_wall
            .chain(self.general.iter().map(|(row, pair, points)| (Row::General(row), pair, points)))
    }

    /// The slots of each pair.
    pub fn pairs(&self, table: &PatchTable) -> impl Iterator<Item = Pair> {
        self.spheres
            .indices()
            .map(|row| table.spheres.pairs[row])
            .chain(self.manifolds().map(|(_, pair, _)| pair))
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
                each(PairInSolve { pair, first }, &[point]);
            }
        }
        let mut first = self.spheres.len();
        for (_, pair, points) in self.manifolds() {
            if (first..first + points.len()).any(|k| wanted(k, pair)) {
                each(PairInSolve { pair, first }, points);
            }
            first += points.len();
        }
    }

    fn find(
        &mut self,
        state: &State,
        table: &mut PatchTable,
        search: Search,
        (odometers, motion): (&Odometers, Option<Motion>),
    ) {
        let is_near = |pair| !search.leaves_out(pair) && sphere_may_touch(state, pair, search);
        self.spheres.choose(&table.spheres.pairs, is_near);
        self.sphere_wall.find(state, &mut table.sphere_wall, search, (None, None));
        self.general.find(state, &mut table.general, search, (Some(odometers), motion));
        if state.materials.features.layers {
            self.general.add_layer_centres(state);
        }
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

/// The normal and the gap of a sphere with a sphere or a plane. Between spheres, the normal is that of the place where
/// they would meet within the time `h`, unless they are slow.
#[inline(always)]
pub(super) fn sphere_geometry(state: &State, a: &BodyState, b: &BodyState, h: f64) -> Separation {
    sphere_geometry_in::<true>(state, a, b, h).0
}

/// The same, for a space that may or may not be `PERIODIC`. Also returns whether the pair is slow.
#[inline(always)]
pub(super) fn sphere_geometry_in<const PERIODIC: bool>(
    state: &State,
    a: &BodyState,
    b: &BodyState,
    h: f64,
) -> (Separation, bool) {
    let extras = &state.bodies.extras;
    let (apart, is_slow) = if b.kind == Kind::Sphere {
        let ([offset, velocity], radii) = (extras.relative::<PERIODIC>(a, b), a.radius + b.radius);
        match are_slow_spheres(state, [a, b], velocity * h) {
            true => (Separation::along(offset, radii), true),
            false => (collide::spheres_approach(offset, radii, velocity * h), false),
        }
    } else {
        let centre = extras.placed(b).distance_to(a.position);
        (Separation { distance: centre.distance - a.radius, ..centre }, false)
    };
    (extras.confined(apart, a.radius), is_slow)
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
            let walls = found.general.with_walls(state);
            let is_wanted = |_, pair| {
                state.materials.features.elasticity || state.pinches.limits(state.bodies.pair(pair))
            };
            found.visit(
                rows,
                (state, kick.look_ahead()),
                is_wanted,
                |PairInSolve { pair, first, .. }, points| {
                    all.resize(first, None);
                    yielding::of_pair(state, (pair, points), &walls, kick, &mut all);
                },
            );
            found.yielding = all;
        });
    }

    /// Replaces the contacts by those of the pairs in `table` that the `search` keeps.
    pub fn find(&mut self, state: &State, table: &mut ContactTable, search: Search) {
        self.patches.resize_with(table.patches.len(), PatchContacts::default);
        let (h, has_odometers) = (search.h, table.advance_odometers(&state.bodies));
        let movers =
            (has_odometers && h > 0.0).then(|| table.odometers.begin_search(&state.bodies, h));
        let odometers = &table.odometers;
        let motion =
            (odometers, movers.as_ref().map(|movers| Motion { state, odometers, movers, h }));
        let patches = self.patches.iter_mut().zip(&mut table.patches);
        threads::map(patches, |patch, (contacts, rows)| {
            match search.region.is_none_or(|region| region.may_be_in(patch)) {
                true => contacts.find(state, rows, search, motion),
                false => contacts.find(state, &mut PatchTable::default(), search, motion),
            }
        });
    }
}
