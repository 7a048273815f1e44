//! The contact forces that users ask for: the loads on tracked bodies, and the forces point by point.

use super::body_set::BodySet;
use super::contact_table::{ContactTable, Pair};
use super::gaps::effective_radius;
use super::narrow_phase::{Contacts, PairInSolve};
use super::{pair_state, yielding};
use crate::base::ids::BodyId;
use crate::base::time::Kick;
use crate::bodies::Bodies;
use crate::bodies::history::plus;
use crate::physics::contact_record::ContactRecord;
use crate::physics::deflections::Deflection;
use crate::state::State;
use cairnsim_collide::ContactPoint;
use cairnsim_solve::Problem;
use cairnsim_threads as threads;
use glam::DVec3;

/// A solved problem, with the contacts that it was built from. The bodies must still be as they were then.
#[derive(Clone, Copy)]
pub(super) struct SolvedContacts<'a> {
    pub state: &'a State,
    pub table: &'a ContactTable,
    pub contacts: &'a Contacts,
    pub problem: &'a Problem,
}

impl SolvedContacts<'_> {
    /// Calls `each` with the solver's number, the pair and the point of each contact of a patch whose pair is `wanted`,
    /// and then of each point of the patch's bonds. `h` must be the time of the search for contacts.
    pub fn visit(
        self,
        patch: usize,
        h: f64,
        wanted: impl Fn(Pair) -> bool,
        mut each: impl FnMut(usize, Pair, &ContactPoint),
    ) {
        let (state, found, rows) =
            (self.state, &self.contacts.patches[patch], &self.table.patches[patch]);
        found.visit(
            rows,
            (state, h),
            |_, pair| wanted(pair),
            |PairInSolve { pair, first, .. }, points| {
                (first..).zip(points).for_each(|(k, point)| each(k, pair, point));
            },
        );
        let bonded = rows.bonds.iter().flat_map(|&(bond, pair)| {
            state.bonds[bond]
                .points(&state.bodies.extras, state.bodies.pair(pair))
                .map(move |point| (pair, point))
        });
        (found.len()..).zip(bonded).for_each(|(k, (pair, point))| each(k, pair, &point));
    }

    /// What the contacts keep. The bodies must have their new velocities, and not yet have moved.
    pub fn deflections(self, kick: Kick) -> Vec<Deflection> {
        let patches = threads::map(self.contacts.patches.iter(), |patch, found| {
            let (mut points, features) = (Vec::new(), self.state.materials.features);
            self.visit(
                patch,
                kick.look_ahead(),
                |_| true,
                |k, pair, point| {
                    let solved =
                        found.yielding(k).map(|own| (own, self.problem.cone_impulse(patch, k)));
                    points.extend(solved.and_then(|own| {
                        yielding::deflection(self.state, (pair, point), own, kick)
                    }));
                    if (features.adhesion.is_some() || features.breakage) && k < found.len() {
                        let pressure =
                            self.problem.cone_impulse(patch, k).dot(point.normal) / kick.span();
                        let pressure =
                            if self.problem.is_pressed(patch, k) { pressure } else { 0.0 };
                        points.extend(pair_state::record(
                            self.state,
                            (pair, point),
                            pressure,
                            kick,
                        ));
                    }
                },
            );
            points
        });
        patches.concat()
    }
}

/// The load of one contact point on a tracked body.
#[derive(Clone, serde::Serialize, serde::Deserialize)]
pub(super) struct PointLoad {
    /// The tracked body.
    pub id: BodyId,
    /// The slot of the contact's first body, which is dynamic.
    slot: u32,
    /// Whether that body is pinched.
    pub is_pinched: bool,
    /// The force in N, and the torque about the tracked body's position in N m.
    pub load: [DVec3; 2],
}

/// The forces of the last solve that someone has asked for.
#[derive(Clone, Default)]
pub(super) struct Loads {
    on_tracked: Vec<PointLoad>,
    /// The contact points that are recorded or measured, by patch. Points that carry no force are listed too, so that
    /// the lists of the two solves of a kick match.
    records: Vec<Vec<ContactRecord>>,
}

impl Loads {
    pub fn of(solved: SolvedContacts, kick: Kick) -> Self {
        Self { on_tracked: on_tracked(solved, kick), records: records(solved, kick) }
    }

    /// Mixes in the loads of the `second` solve, that for restitution. `weight` gives the fraction of the way from the
    /// first solve to the second that the body in a slot went.
    pub fn blend(&mut self, mut second: Self, weight: impl Fn(u32) -> f64) {
        for PointLoad { slot, load, .. } in &mut self.on_tracked {
            *load = load.map(|part| part * (1.0 - weight(*slot)));
        }
        for PointLoad { slot, load, .. } in &mut second.on_tracked {
            *load = load.map(|part| part * weight(*slot));
        }
        self.on_tracked.append(&mut second.on_tracked);
        for (first, second) in
            self.records.iter_mut().flatten().zip(second.records.iter().flatten())
        {
            first.force = first.force.lerp(second.force, weight(first.pair[0]));
        }
    }

    /// Forgets the loads of the bodies that are deferred.
    pub fn discard_deferred(&mut self, bodies: &Bodies) {
        let counts = |slot: u32| !bodies.now[slot as usize].is_deferred();
        self.on_tracked.retain(|load| counts(load.slot));
        self.records.iter_mut().for_each(|records| records.retain(|record| counts(record.pair[0])));
    }

    /// On the root, the loads on the tracked bodies, each summed over the points of one block.
    pub fn on_tracked(&mut self, bodies: &Bodies) -> Vec<PointLoad> {
        if bodies.extras.tracked.is_empty() {
            return Vec::new();
        }
        let (mut loads, size) =
            (std::mem::take(&mut self.on_tracked), bodies.partition.block_size());
        let key = |point: &PointLoad| (point.slot / size as u32, point.id, point.is_pinched);
        loads.sort_by_key(key);
        loads.dedup_by(|point, sum| {
            let is_same = key(point) == key(sum);
            sum.load = if is_same { plus(sum.load, point.load, 1.0) } else { sum.load };
            is_same
        });
        bodies.ranks().gather(loads)
    }

    /// The listed points that carry force.
    pub fn records(&self) -> impl Iterator<Item = &ContactRecord> {
        self.records.iter().flatten().filter(|record| record.force != DVec3::ZERO)
    }
}

/// Lists all contact points if the state records them or its cell deforms, and otherwise those of the bodies that its
/// measures need.
fn records(solved: SolvedContacts, kick: Kick) -> Vec<Vec<ContactRecord>> {
    let state = solved.state;
    let lists_all = state.records_contacts || state.cell.is_some();
    let measured = (!lists_all && !state.accumulators.is_empty()).then(|| {
        let mut measured = BodySet::new(&state.bodies);
        for accumulator in &state.accumulators {
            measured.add(accumulator.watched_slots(&state.bodies).into_iter());
        }
        measured.share(&state.bodies.halo);
        measured
    });
    if !lists_all
        && measured
            .as_ref()
            .is_none_or(|measured| measured.count == 0 && state.bodies.halo.ghosts().is_empty())
    {
        return Vec::new();
    }
    threads::map(solved.contacts.patches.iter(), |patch, _| {
        let mut records = Vec::new();
        let wanted = |pair| measured.as_ref().is_none_or(|measured| measured.has_either(pair));
        if measured.as_ref().is_none_or(|measured| measured.may_be_in(patch)) {
            solved.visit(patch, kick.look_ahead(), wanted, |k, pair, &point| {
                records.push(ContactRecord {
                    pair,
                    point,
                    force: solved.problem.impulse(patch, k) / kick.span(),
                });
            });
        }
        records
    })
}

fn on_tracked(solved: SolvedContacts, kick: Kick) -> Vec<PointLoad> {
    let (SolvedContacts { state, problem, .. }, span) = (solved, kick.span());
    let with_load =
        state.bodies.extras.tracked.iter().map(|&extra| &state.bodies.extras.list[extra as usize]);
    let mut slots = with_load.filter_map(|extra| state.bodies.slots.get(extra.id)).peekable();
    if slots.peek().is_none() {
        return Vec::new();
    }
    let mut tracked = BodySet::new(&state.bodies);
    tracked.add(slots.map(|slot| slot as u32));
    let patches = threads::map(solved.contacts.patches.iter(), |patch, _| {
        let mut loads = Vec::new();
        let add = |k: usize, pair: Pair, point: &ContactPoint| {
            let (bodies, force) =
                (state.bodies.pair(pair), problem.impulse(patch, k) * (1.0 / span));
            let rolling = problem.rolling_impulse(patch, k);
            let torque = rolling.map_or(DVec3::ZERO, |impulse| {
                impulse * effective_radius(state, bodies, point) / span
            });
            for (end, sign) in [1.0, -1.0].into_iter().enumerate() {
                let load = [force, point.arms[end].cross(force) + torque].map(|part| part * sign);
                if tracked.has(pair[end]) && load != [DVec3::ZERO; 2] {
                    loads.push(PointLoad {
                        id: bodies[end].id,
                        slot: pair[0],
                        is_pinched: state.pinches.holds(bodies[0].id),
                        load,
                    });
                }
            }
        };
        if tracked.may_be_in(patch) {
            solved.visit(patch, kick.look_ahead(), |pair| tracked.has_either(pair), add);
        }
        loads
    });
    patches.into_iter().flatten().collect()
}
