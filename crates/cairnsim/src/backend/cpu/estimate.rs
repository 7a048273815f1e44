//! Estimates the error in time of each island after a move, and tells the forces on its bodies from impulses.
//! `backend/accuracy.rs` explains the measure.

use super::breakaway::FrictionError;
use super::contact_table::Pair;
use super::islands::{Islands, SmallIsland};
use super::judgement::{Evidence, Judgement, Member, Sample};
use super::neighbours::Neighbours;
use super::restitution::Impacts;
use crate::backend::accuracy::{Estimate, InaccurateIsland, TimeError, chaotic_length};
use crate::base::time::{Kick, Phase};
use crate::bodies::filter::Filter;
use crate::bodies::history::plus;
use crate::bodies::record::{BodyState, Verdict};
use crate::state::{State, leapfrog, unresolved};
use cairnsim_collide::BoundingSphere;
use cairnsim_solve::Components;
use cairnsim_threads as threads;
use cairnsim_tuning::accuracy as tuning;
use cairnsim_tuning::contacts::MAX_SMALL_ISLAND;
use cairnsim_tuning::step::MAX_GEOMETRY_LEVEL;
use std::collections::BTreeMap;

/// The small islands that one thread judges at a time.
const CHUNK: usize = 256;

/// What the bonds of one body can hold.
#[derive(Clone, Copy)]
struct Bonding {
    /// The least force that makes one of them yield, in N.
    strength: f64,
    /// The least distance that breaks one, in m.
    ductility: f64,
    /// Whether one of them yields.
    yields: bool,
}

/// An island that every rank judges, because it is inaccurate or may have bodies on several.
struct SharedIsland {
    label: u64,
    members: Vec<Member>,
    judgement: Judgement,
}

/// Judges the bodies after a move.
pub(super) struct Judge<'a> {
    state: &'a State,
    neighbours: &'a Neighbours,
    impacts: &'a Impacts,
    kick: Kick,
    /// The relative error of the solve. That much of a surprise is no error in time.
    residual: f64,
    /// The error from unresolved functions that all bodies share, in m.
    common_error: f64,
    /// That of single bodies, with that of static friction which gave way, by slot.
    own_errors: BTreeMap<usize, f64>,
    /// That from jumps of friction which may come before the substep ends, for each slot that is near one.
    coming_errors: BTreeMap<usize, f64>,
    bondings: BTreeMap<usize, Bonding>,
    /// The least length of the motion of each body that motors drive, in m, in the order of the slots.
    driven: Vec<(usize, f64)>,
}

impl<'a> Judge<'a> {
    pub fn new(
        state: &'a State,
        (neighbours, impacts, driven): (&'a Neighbours, &'a Impacts, Vec<(usize, f64)>),
        breakaways: &[FrictionError],
        kick: Kick,
        residual: f64,
    ) -> Self {
        let (mut own_errors, mut bondings) = (BTreeMap::new(), BTreeMap::new());
        let past = breakaways.iter().filter(|own| own.past > 0.0).map(|own| (own.slot, own.past));
        for (slot, error) in unresolved::of_bodies(state, kick).into_iter().chain(past) {
            *own_errors.entry(slot).or_default() += error;
        }
        let mut coming_errors = BTreeMap::new();
        for own in breakaways.iter().filter(|own| own.coming > 0.0 || own.is_near) {
            *coming_errors.entry(own.slot).or_default() += own.coming;
        }
        for (bond, slots) in
            state.bonds.iter().filter_map(|bond| Some((bond, bond.slots(&state.bodies)?)))
        {
            let yields = bond.movement(&state.bodies, slots).yielding > 0.0;
            let own = Bonding { strength: bond.strength(), ductility: bond.ductility, yields };
            for slot in slots {
                let all: &mut Bonding = bondings.entry(slot as usize).or_insert(own);
                all.strength = all.strength.min(own.strength);
                all.ductility = all.ductility.min(own.ductility);
                all.yields |= yields;
            }
        }
        let residual = residual.min(cairnsim_tuning::defaults::TOLERANCE) + tuning::SOLVE_ROUNDING;
        Self {
            state,
            neighbours,
            impacts,
            kick,
            residual,
            common_error: unresolved::of_all(state, kick),
            own_errors,
            coming_errors,
            bondings,
            driven,
        }
    }

    /// The body in `slot` as it leaves its impacts.
    #[inline(always)]
    fn leaving(&self, slot: usize) -> BodyState {
        let [velocity, spin] = self.impacts.leaving_twist(&self.state.bodies, slot);
        BodyState { velocity, spin, ..self.state.bodies.now[slot] }
    }

    #[inline(always)]
    fn sample(&self, slot: usize) -> Sample {
        let (bodies, extras, kick) = (&self.state.bodies, &self.state.bodies.extras, self.kick);
        let (start, history) = (&bodies.start[slot], &bodies.history[slot]);
        let (prescribed, known) =
            (self.state.prescribed_acceleration(slot), history.acceleration());
        let body = &self.leaving(slot);
        let surprise =
            leapfrog::surprise(extras, [body, start], plus(prescribed, known, 1.0), kick);
        let metric = extras.metric(body);
        let square = |twist| metric.product(twist, twist);
        let size = square(surprise).sqrt();
        let unresolved = self.common_error + self.own_errors.get(&slot).unwrap_or(&0.0);
        let history_squared = square(known);
        let speed = square(body.twist()).max(square(start.twist())).sqrt();
        let noise =
            self.residual * history_squared.sqrt() + speed * (tuning::VELOCITY_ROUNDING / kick.h);
        Sample {
            evidence: Evidence {
                surprise: size * size,
                along_history: metric.product(surprise, known),
                history: history_squared,
                prescribed: square(prescribed),
                novelty: (size - f64::from(history.surprise)).powi(2),
            },
            error: kick.h * kick.h * (size - noise).max(0.0) + unresolved,
            speed,
        }
    }

    /// The length on which the arrangement of a body among many is decided, in m. That is its size, unless cohesion
    /// stops it from sliding so far round a neighbour.
    #[inline(always)]
    fn grain_length(&self, body: &BodyState, sample: &Sample) -> f64 {
        let size = self.state.bodies.extras.size(body);
        match self.state.materials.max_cohesion(body.material, size) {
            0.0 => size,
            force => (sample.speed.powi(2) * body.mass / force)
                .min(size)
                .max(tuning::MIN_GRAIN_LENGTH * size),
        }
    }

    /// The error of a body's bonds, over its tolerance. An impulse that a substep spreads out may be one that the bonds
    /// could not have held. They would then have yielded by the impulse's energy over their strength, which must not
    /// break them.
    #[inline]
    fn bond_ratio(&self, slot: usize, sample: &Sample) -> f64 {
        self.bondings.get(&slot).map_or(0.0, |bonding| {
            let energy =
                0.5 * self.state.bodies.now[slot].mass * (sample.error / self.kick.h).powi(2);
            let tolerance = self.state.solver.accuracy * tuning::BOND_LENGTH * bonding.ductility;
            (energy / bonding.strength).min(0.5 * sample.error) / tolerance
        })
    }

    #[inline]
    fn member(&self, slot: usize, sample: Sample) -> Member {
        let (state, bodies) = (self.state, &self.state.bodies);
        let (body, history, bonding) =
            (&bodies.now[slot], &bodies.history[slot], self.bondings.get(&slot));
        let yielding =
            bonding.filter(|bonding| bonding.yields).map_or(0.0, |bonding| bonding.strength);
        let force =
            state.materials.max_cohesion(body.material, bodies.extras.size(body)).max(yielding);
        let driven = self.driven.binary_search_by_key(&slot, |entry| entry.0);
        Member {
            id: body.id,
            filter: Filter::of(&bodies.extras, body),
            sample,
            mass: body.mass,
            sphere: BoundingSphere { centre: body.position, radius: body.radius },
            start: bodies.start[slot].position,
            expected: bodies.extras.speed_squared(body, state.expected_acceleration(slot)),
            short_range: tuning::SHORT_RANGE_WEIGHT * force / body.mass,
            grain_length: self.grain_length(body, &sample),
            driven_length: driven.map_or(0.0, |k| self.driven[k].1),
            unaveraged: self.bond_ratio(slot, &sample).max(state.holds.ratio(body.id, self.kick.h)),
            coming_error: self.coming_errors.get(&slot).copied(),
            has_guessed: !history.has_started() && sample.evidence.history > 0.0,
            recurrences: history.recurrences,
            has_started: history.has_started(),
            has_struck: self.impacts.has_struck(slot),
            is_jointed: body.is_jointed,
            is_bonded: bonding.is_some(),
        }
    }

    /// The judgement of an island with these `members`, as if it were in no crowd.
    fn judge(&self, members: &[Member]) -> Judgement {
        let (State { bodies, solver, .. }, Kick { h, step, phase, .. }) = (self.state, self.kick);
        let is_at = |level: u32| h * f64::from(1 << level.min(solver.subdivision_limit())) <= step;
        let may_halve = |levels: u32| phase == Phase::Centred && !is_at(levels);
        let mut judgement = Judgement::of(members, (h, is_at(u32::MAX)), solver.accuracy);
        // Only an island that is solved by itself passes an impact on.
        let passes_impact = !bodies.are_few()
            && (2..=MAX_SMALL_ISLAND).contains(&members.len())
            && members.iter().any(|own| own.has_struck);
        // A first substep cannot tell a small impulse from a force. The second can, and mends the velocity.
        let is_unsure =
            members.len() <= tuning::MAX_CHEAP_ISLAND && members.iter().any(Member::may_be_struck);
        // The substep changes fast after such an impulse, whose acceleration grows as the substep shrinks, and around a
        // jump of friction. The correction of a smooth motion for that change would keep up the error of a velocity
        // that a constraint sets.
        let has_grown =
            h < step && members.iter().any(|own| own.sample.evidence.along_history > 0.0);
        let is_near_jump = bodies.are_few()
            && members.iter().any(|own| own.has_started && own.coming_error.is_some());
        if judgement.verdict == Verdict::Smooth && (is_unsure && has_grown || is_near_jump) {
            judgement.verdict = Verdict::Forced;
        }
        if passes_impact && may_halve(MAX_GEOMETRY_LEVEL) || is_unsure && may_halve(1) {
            judgement.error.add_unaveraged(1.0_f64.next_up());
        }
        judgement
    }

    /// Whether an island with this `judgement` goes to the bulk, if each of its `members` is in a crowd.
    fn may_be_crowded(&self, judgement: &Judgement, members: &[Member]) -> bool {
        judgement.is_inaccurate()
            && !self.state.bodies.are_few()
            && members.iter().all(Member::is_grain)
    }

    /// The number of this rank's bodies that are near a `member`, and that it may hit.
    fn crowd(&self, member: &Member) -> usize {
        self.neighbours
            .crowd(&self.state.bodies, member.sphere, |other| self.may_hit(member.filter, other))
    }

    fn may_hit(&self, filter: Filter, other: &BodyState) -> bool {
        filter.collides(Filter::of(&self.state.bodies.extras, other), &self.state.materials)
    }

    /// Judges an island from what this rank has of it and of its crowd. `members` is left with its bodies.
    fn small_island(&self, island: SmallIsland, members: &mut Vec<Member>) -> Judgement {
        let (bodies, is_alone) =
            (&self.state.bodies, island.slots().nth(1).is_none() && !island.is_linked());
        members.clear();
        for (slot, sample) in island.slots().map(|slot| (slot, self.sample(slot))) {
            let is_free = sample.error == 0.0 && !self.impacts.has_struck(slot);
            let is_sure = || {
                sample.evidence.history == 0.0
                    || !self.coming_errors.contains_key(&slot)
                        && !self.member(slot, sample).may_be_struck()
            };
            if is_alone && is_free && is_sure() {
                return Judgement::of_free_flight(sample.speed, bodies.history[slot].has_started());
            }
            members.push(self.member(slot, sample));
        }
        let judgement = self.judge(members);
        let is_in_crowd = |own: &Member| self.crowd(own) > MAX_SMALL_ISLAND;
        let is_crowded =
            self.may_be_crowded(&judgement, members) && members.iter().all(is_in_crowd);
        Judgement { is_crowded, ..judgement }
    }

    /// The judgement of each of this rank's small islands, and the shared islands of all ranks.
    fn small_islands(&self, islands: &Islands) -> (Vec<Judgement>, Vec<SharedIsland>) {
        let small: Vec<_> = islands.small().collect();
        let chunks = threads::map(small.chunks(CHUNK), |_, chunk| {
            let (mut members, mut shared) = (Vec::new(), Vec::new());
            let judge = |&island: &SmallIsland| {
                let judgement = self.small_island(island, &mut members);
                if island.is_linked() || judgement.is_inaccurate() {
                    shared.push((island.label(), members.clone()));
                }
                judgement
            };
            (chunk.iter().map(judge).collect::<Vec<_>>(), shared)
        });
        let (mut judged, mut shared) = (Vec::with_capacity(small.len()), Vec::new());
        for (mut judgements, mut pieces) in chunks {
            judged.append(&mut judgements);
            shared.append(&mut pieces);
        }
        let shared = self.shared_islands(shared);
        for (island, judgement) in small.iter().zip(&mut judged).filter(|_| !shared.is_empty()) {
            if let Ok(k) = shared.binary_search_by_key(&island.label(), |own| own.label) {
                *judgement = shared[k].judgement;
            }
        }
        (judged, shared)
    }

    /// Puts together the `pieces` that each rank has of some islands, and judges those, in the order of their labels.
    fn shared_islands(&self, pieces: Vec<(u64, Vec<Member>)>) -> Vec<SharedIsland> {
        let (bodies, mut islands) = (&self.state.bodies, BTreeMap::<_, Vec<_>>::new());
        for (label, mut members) in bodies.ranks().concat(pieces) {
            islands.entry(label).or_default().append(&mut members);
        }
        let judge = |(label, members): (u64, Vec<Member>)| {
            let judgement = self.judge(&members);
            SharedIsland { label, members, judgement }
        };
        let mut islands: Vec<_> = islands.into_iter().map(judge).collect();
        let is_doubtful =
            |own: &&mut SharedIsland| self.may_be_crowded(&own.judgement, &own.members);
        let doubtful: Vec<_> = islands.iter_mut().filter(is_doubtful).collect();
        if !doubtful.is_empty() {
            let members = doubtful.iter().flat_map(|island| &island.members);
            let crowds = threads::map(members, |_, own| self.crowd(own));
            let add = |a: Vec<usize>, b: Vec<usize>| a.iter().zip(b).map(|(a, b)| a + b).collect();
            let mut crowds = bodies.ranks().reduce(crowds, add).into_iter();
            for island in doubtful {
                let least = crowds.by_ref().take(island.members.len()).min();
                island.judgement.is_crowded = least > Some(MAX_SMALL_ISLAND);
            }
        }
        islands
    }

    /// The furthest that any body of an island may go in the substep, in m.
    fn reach(&self, judgement: &Judgement) -> f64 {
        tuning::REACH * judgement.speed * self.kick.h
    }

    /// Joins each inaccurate one of the `shared` islands to all that it can reach. Returns whether that changed any.
    fn join_reached(&self, islands: &mut Islands, shared: &[SharedIsland]) -> bool {
        let bodies = &self.state.bodies;
        let all = bodies.totals.count + bodies.servos;
        let inaccurate =
            shared.iter().filter(|own| own.judgement.is_inaccurate() && own.members.len() < all);
        let reaching = inaccurate.flat_map(|SharedIsland { label, members, judgement }| {
            members.iter().map(move |&Member { start, sphere, filter, .. }| {
                (
                    (*label, filter),
                    BoundingSphere { centre: start, radius: sphere.radius + self.reach(judgement) },
                )
            })
        });
        let ((labels, filters), spheres): ((Vec<_>, Vec<_>), Vec<_>) = reaching.unzip();
        if spheres.is_empty() {
            return false;
        }
        let [mut with_bodies, mut with_others] = self.neighbours.meeting(bodies, &spheres);
        with_bodies
            .retain(|&[k, slot]| self.may_hit(filters[k as usize], &bodies.now[slot as usize]));
        with_others.retain(|&[j, k]| {
            filters[j as usize].collides(filters[k as usize], &self.state.materials)
        });
        let link = |[k, slot]: Pair| [labels[k as usize], islands.fragment(bodies, slot)];
        let mut links: Vec<_> = with_bodies.into_iter().map(link).collect();
        let with_others = with_others.into_iter().filter(|_| bodies.ranks().is_root());
        links.extend(with_others.map(|pair| pair.map(|k| labels[k as usize])));
        links.retain(|[a, b]| a != b);
        links.sort_unstable();
        links.dedup();
        bodies.ranks().any(!links.is_empty()) && islands.join(bodies, links)
    }

    /// The error of the bulk, and by slot the verdict of each of its bodies.
    fn bulk(&self, islands: &Islands) -> (TimeError, Vec<Verdict>) {
        let bodies = &self.state.bodies;
        let tolerance = self.state.solver.accuracy * chaotic_length(f64::INFINITY);
        let tiles = bodies.map_tiles(|first, tile| {
            let mut error = TimeError::default();
            let judge = |(body, slot): (&BodyState, usize)| {
                if !islands.in_bulk[slot] {
                    return Verdict::Smooth;
                }
                let sample = self.sample(slot);
                error.add(body.id, sample.error / (tolerance * self.grain_length(body, &sample)));
                error.add_unaveraged(self.bond_ratio(slot, &sample));
                let (evidence, history) = (sample.evidence, &bodies.history[slot]);
                // A first guess that was nearly right is corrected as in smooth motion.
                if !history.has_started()
                    && evidence.surprise <= tuning::SMOOTH_FRACTION.powi(2) * evidence.history
                {
                    return Verdict::Smooth;
                }
                evidence.verdict(0.0, history.recurrences, tuning::BULK_RECURRENCES)
            };
            let verdicts: Vec<_> = tile.iter().zip(first..).map(judge).collect();
            (error, verdicts)
        });
        let error = bodies.sum_tiles(tiles.iter().map(|tile| tile.0), |mut sum, own| {
            sum.merge(own);
            sum
        });
        (error, tiles.into_iter().flat_map(|tile| tile.1).collect())
    }

    /// The errors of the islands that `edges` make of some `sets`, and for each dynamic body its verdict and whether it
    /// is in the bulk. The islands of the `crowded` slots are in it in any case.
    ///
    /// An inaccurate island will take substeps by itself, and may then go elsewhere than it did in this attempt. So it
    /// is first joined to all that it can reach, which may make it a part of the bulk.
    pub fn estimate(
        &self,
        mut sets: Components,
        edges: impl Iterator<Item = Pair>,
        crowded: Vec<u32>,
    ) -> (Estimate, Vec<Verdict>, Vec<bool>) {
        let bodies = &self.state.bodies;
        let to_all =
            (1..bodies.free().len() as u32).take_while(|_| self.state.forces.is_long_range());
        edges.chain(to_all.map(|slot| [0, slot])).for_each(|pair| sets.join(pair));
        let mut islands = Islands::of(crowded, bodies, sets);
        let (mut judged, mut shared) = self.small_islands(&islands);
        while self.join_reached(&mut islands, &shared) {
            (judged, shared) = self.small_islands(&islands);
        }

        let crowded = islands.small().zip(&judged).filter(|(_, judgement)| judgement.joins_bulk());
        let crowded: Vec<_> = crowded.flat_map(|(island, _)| island.slots()).collect();
        crowded.into_iter().for_each(|slot| islands.in_bulk[slot] = true);
        let (bulk, mut verdicts) = self.bulk(&islands);
        let (mut accurate, mut own_slots, mut impact_energies) =
            (None, BTreeMap::new(), Vec::new());
        let larger = |a: Option<f64>, b: Option<f64>| a.into_iter().chain(b).reduce(f64::max);
        for (island, judgement) in islands.small().zip(&judged).filter(|own| !own.1.joins_bulk()) {
            island.slots().for_each(|slot| verdicts[slot] = judgement.verdict);
            if !judgement.verdict.is_force() {
                let jointed = island.slots().filter(|&slot| bodies.now[slot].is_jointed);
                impact_energies.extend(jointed.map(|slot| (slot, judgement.impact_energy)));
            }
            if judgement.is_inaccurate() {
                own_slots.insert(island.label(), island.slots().map(|slot| slot as u32).collect());
            } else {
                // Among many bodies, an island that needs more than a grain does takes its own substeps.
                let ratio =
                    if bodies.are_few() { judgement.error.ratio() } else { judgement.grain_ratio };
                accurate = larger(accurate, Some(ratio.max(0.0)));
            }
        }
        let inaccurate = shared.iter().filter(|island| island.judgement.is_inaccurate());
        let inaccurate = inaccurate.map(|SharedIsland { label, judgement, .. }| InaccurateIsland {
            slots: own_slots.remove(label).unwrap_or_default(),
            error: judgement.error,
            reach: self.reach(judgement),
            is_smooth: judgement.verdict == Verdict::Smooth,
        });
        let (inaccurate, accurate) =
            (inaccurate.collect(), bodies.ranks().reduce(accurate, larger));
        (Estimate { bulk, inaccurate, accurate, impact_energies }, verdicts, islands.in_bulk)
    }
}
