//! The forces of the last solve: the next one's first guess.

use super::narrow_phase::{Contacts, Touching};
use super::neighbours::{Neighbours, Pairs};
use crate::base::ids::NONE;
use crate::bodies::record::{BodyState, Kind};
use crate::state::State;
use cairnsim_collide::ContactPoint;
use cairnsim_solve::{Partition, Problem, make_room};
use cairnsim_threads as threads;
use glam::{DVec3, Vec3};
use serde::{Deserialize, Serialize};
use std::hint::select_unpredictable;
use std::ops::Range;

const SHORT_ROW: usize = 6;

/// A contact that carried force.
#[derive(Clone, Copy, Serialize, Deserialize)]
struct Entry<A> {
    /// The slot of the second body.
    other: u32,
    /// See [`anchor`]; spheres need none.
    anchor: A,
    /// On the first body, in the world frame, so that no tangent basis has to be carried along.
    /// It is only a guess, so single precision will do.
    force: Vec3,
}

/// The entries of one patch, by the slot of their first body.
#[derive(Clone, Default, Serialize, Deserialize)]
struct Table<A> {
    first_slot: u32,
    /// Within a tile: where each slot's entries begin. Between tiles few slots have any, so there it is the
    /// slot of each entry.
    index: Vec<u32>,
    is_sparse: bool,
    entries: Vec<Entry<A>>,
}

impl<A> Table<A> {
    fn clear(&mut self, layout: Partition, patch: usize) {
        (self.first_slot, self.is_sparse) =
            (layout.bodies_of(patch).start as u32, layout.halves(patch).is_some());
        self.index.clear();
        self.entries.clear();
    }

    /// Slots must come in rising order. A force that is not finite is no guess, and is dropped.
    #[inline(always)]
    fn push(&mut self, [a, other]: [u32; 2], anchor: A, force: DVec3) {
        let force = force.as_vec3();
        if force != Vec3::ZERO && force.is_finite() {
            match self.is_sparse {
                true => self.index.push(a),
                false => {
                    self.index.resize((a - self.first_slot) as usize + 1, self.entries.len() as u32)
                }
            }
            if self.entries.len() == self.entries.capacity() {
                // Not by doubling: see `make_room`.
                self.entries.reserve_exact(self.entries.len() / 8 + 4);
            }
            self.entries.push(Entry { other, anchor, force });
        }
    }

    #[inline(always)]
    fn row(&self, slot: u32) -> Range<usize> {
        if self.is_sparse {
            let first = self.index.partition_point(|&own| own < slot);
            return first
                ..first + self.index[first..].iter().take_while(|&&own| own == slot).count();
        }
        let start = |row: usize| self.index.get(row).map_or(self.entries.len(), |&k| k as usize);
        let row = slot.wrapping_sub(self.first_slot) as usize;
        start(row)..start(row + 1)
    }

    #[inline]
    fn entries_of(&self, slot: u32) -> &[Entry<A>] {
        self.entries.get(self.row(slot)).unwrap_or_default()
    }

    /// Nearly every row is short, and looking at a fixed number of entries takes no branch that a processor
    /// could not foresee.
    #[inline(always)]
    fn force(&self, [a, b]: [u32; 2]) -> Vec3 {
        let row = self.row(a);
        let window = self.entries.get(row.start..).and_then(<[_]>::first_chunk::<SHORT_ROW>);
        let Some(window) = window.filter(|_| row.len() <= SHORT_ROW) else {
            let found = self.entries_of(a).iter().find(|entry| entry.other == b);
            return found.map_or(Vec3::ZERO, |entry| entry.force);
        };
        let hits =
            (0..SHORT_ROW).fold(0_u32, |hits, k| hits | u32::from(window[k].other == b) << k);
        let first = hits.trailing_zeros() as usize;
        *select_unpredictable(
            first < row.len(),
            &window[first.min(SHORT_ROW - 1)].force,
            &Vec3::ZERO,
        )
    }
}

/// One quantity of the contacts of one patch, listed as in [`Touching`].
#[derive(Clone, Default, Serialize, Deserialize)]
struct Record {
    spheres: Table<()>,
    seats: Table<Vec3>,
    general: Table<Vec3>,
}

#[derive(Clone, Copy)]
pub(super) enum Quantity {
    Force,
    /// The torque of rolling and spinning friction, over the effective radius.
    Couple,
}

/// It keeps the slots and layout of its own time, so sorting or removing bodies cannot disturb it.
#[derive(Clone, Default, Serialize, Deserialize)]
pub(super) struct History {
    /// By [`Quantity`].
    patches: Vec<[Record; 2]>,
    layout: Partition,
    slots: Vec<u32>,
    numbering: u64,
    /// How much of the load was on bonds and faces, from 0 to 1. Half of it counts as all.
    pub coupling: f64,
}

/// Identifies a point of a manifold: its place in the frame of the smaller body, in radii. A ball's
/// points stay where they are as it rolls.
fn anchor(ends: [&BodyState; 2], point: &ContactPoint) -> Vec3 {
    let end = usize::from((ends[1].radius, ends[1].id) < (ends[0].radius, ends[0].id));
    let arm = point.arms[end] / ends[end].radius;
    (if ends[end].kind == Kind::Sphere { arm } else { ends[end].orientation.conjugate() * arm })
        .as_vec3()
}

impl History {
    /// Of one that was read.
    pub fn is_sound(&self) -> bool {
        self.layout.is_valid() && self.slots.iter().all(|&slot| slot == NONE || slot < 1 << 30)
    }

    /// The last solve's entries for two bodies, with the force on the first.
    #[inline]
    fn entries<'a, A: Copy + 'a>(
        &'a self,
        quantity: Quantity,
        ends: [&BodyState; 2],
        table: impl Fn(&Record) -> &Table<A>,
    ) -> impl Iterator<Item = (A, DVec3)> {
        let [a, b] = ends.map(|body| self.slots.get(body.id.index()).copied().unwrap_or(NONE));
        let (first, second, sign) = if a < b { (a, b, 1.0) } else { (b, a, -1.0) };
        let row = match second {
            NONE => &[][..],
            _ => match self.patches.get(self.layout.patch_of(first, second)) {
                Some(records) => table(&records[quantity as usize]).entries_of(first),
                None => &[],
            },
        };
        let of_pair = row.iter().filter(move |entry| entry.other == second);
        of_pair.map(move |entry| (entry.anchor, entry.force.as_dvec3() * sign))
    }

    /// Of a pair in this `patch`.
    #[inline(always)]
    pub fn sphere_force(&self, state: &State, patch: usize, pair: [u32; 2]) -> DVec3 {
        match self.patches.get(patch).filter(|_| self.numbering == state.bodies.numbering) {
            Some([forces, _]) => forces.spheres.force(pair).as_dvec3(),
            None => self.sphere_force_before_sorting(state.bodies.pair(pair)),
        }
    }

    fn sphere_force_before_sorting(&self, ends: [&BodyState; 2]) -> DVec3 {
        let mut entries = self.entries(Quantity::Force, ends, |record| &record.spheres);
        entries.next().map_or(DVec3::ZERO, |entry| entry.1)
    }

    /// Hands each old force of a manifold to the nearest of its new `points`. Unlike matching by
    /// feature, this loses no load when the clipping of flush faces comes out differently.
    #[inline]
    pub fn inherit(
        &self,
        quantity: Quantity,
        ends @ [a, b]: [&BodyState; 2],
        points: &[ContactPoint],
        mut give: impl FnMut(usize, DVec3),
    ) {
        let round = a.kind == Kind::Sphere && (b.kind == Kind::Sphere || !b.is_dynamic());
        if round && !b.is_general_wall() {
            return self
                .entries(quantity, ends, |record| &record.spheres)
                .for_each(|entry| give(0, entry.1));
        }
        let mut anchors = Vec::new();
        for (old, force) in self
            .entries(quantity, ends, |record| if round { &record.seats } else { &record.general })
        {
            if anchors.is_empty() {
                anchors.extend(points.iter().map(|point| anchor(ends, point)));
            }
            // Squares sort as their bits do, and the least of some integers takes no branch.
            let rank =
                |(new, k): (&Vec3, u64)| u64::from(new.distance_squared(old).to_bits()) << 32 | k;
            let nearest = anchors.iter().zip(0..).map(rank).min().unwrap_or(0);
            give(nearest as u32 as usize, force);
        }
    }

    /// Keeps the forces of a solved `problem`, and returns how many contacts carry one. The bodies
    /// must still be as they were when it was built.
    pub fn record(
        &mut self,
        state: &mut State,
        neighbours: &Neighbours,
        contacts: &Contacts,
        problem: &Problem,
        h: f64,
    ) -> usize {
        if self.numbering != state.bodies.numbering {
            (self.numbering, self.layout) = (state.bodies.numbering, state.bodies.layout);
            self.slots.clone_from(&state.bodies.slots);
        }
        for (patch, pairs) in neighbours.patches.iter().enumerate() {
            let mut points = contacts.patches[patch].len()..;
            for &(bond, _) in &pairs.bonds {
                for (force, k) in state.bonds[bond].forces.iter_mut().zip(&mut points) {
                    *force = Some(problem.impulse(patch, k) / h)
                        .filter(|f| f.is_finite())
                        .unwrap_or_default();
                }
            }
        }
        self.patches.resize_with(contacts.patches.len(), Default::default);
        let patches = self.patches.iter_mut().zip(&contacts.patches);
        let counts = threads::map(patches, |patch, ([forces, couples], touching)| {
            let (found, per_second) = ((touching, &neighbours.patches[patch]), 1.0 / h);
            couples.clear(state, patch);
            if state.materials.features.rolling_resistance {
                couples.fill(state, found, |k| {
                    problem.rolling_impulse(patch, k).unwrap_or_default() * per_second
                });
            }
            forces.clear(state, patch);
            // Not every contact carries force.
            make_room(
                &mut forces.spheres.entries,
                2 * state.bodies.layout.expected_contacts(patch) / 3,
            );
            let loaded = forces.fill(state, found, |k| problem.impulse(patch, k) * per_second);
            let manifolds = forces.general.entries.chunk_by(|p, q| p.other == q.other);
            [loaded, manifolds.map(<[_]>::len).filter(|&points| points > 2).sum()]
        });
        let [loaded, coupled] = [0, 1].map(|k| counts.iter().map(|count| count[k]).sum::<usize>());
        let joined = 4 * state.bonds.len();
        self.coupling =
            (2.0 * (coupled + joined) as f64 / (loaded + joined).max(1) as f64).min(1.0);
        loaded
    }
}

impl Record {
    fn clear(&mut self, state: &State, patch: usize) {
        self.spheres.clear(state.bodies.layout, patch);
        self.seats.clear(state.bodies.layout, patch);
        self.general.clear(state.bodies.layout, patch);
    }

    /// Takes `of` each contact, and returns how many had any.
    #[inline]
    fn fill(
        &mut self,
        state: &State,
        (touching, pairs): (&Touching, &Pairs),
        of: impl Fn(usize) -> DVec3,
    ) -> usize {
        for (k, pair) in touching.spheres.of(&pairs.spheres).enumerate() {
            self.spheres.push(pair, (), of(k));
        }
        let mut numbers = touching.spheres.len()..;
        for (table, manifolds) in
            [(&mut self.seats, &touching.seats), (&mut self.general, &touching.general)]
        {
            for (pair, points) in manifolds.iter() {
                for (point, force) in points.iter().zip(numbers.by_ref().map(&of)) {
                    if force != DVec3::ZERO {
                        table.push(pair, anchor(state.bodies.pair(pair), point), force);
                    }
                }
            }
        }
        self.spheres.entries.len() + self.seats.entries.len() + self.general.entries.len()
    }
}
