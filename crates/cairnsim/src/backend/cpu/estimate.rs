//! Estimates the error in time of each island after a move, and tells the forces on its bodies from impulses.
//! `backend/accuracy.rs` explains the measure.

use super::contact_table::Pair;
use super::islands::Islands;
use super::neighbours::Neighbours;
use super::restitution::Impacts;
use crate::backend::accuracy::{
    Estimate, InaccurateIsland, TimeError, chaotic_length, length_of_motion,
};
use crate::base::time::Kick;
use crate::bodies::history::plus;
use crate::bodies::record::{BodyState, Verdict};
use crate::state::{State, leapfrog, unresolved};
use cairnsim_collide::BoundingSphere;
use cairnsim_solve::UnionFind;
use cairnsim_threads as threads;
use cairnsim_tuning::accuracy as tuning;
use std::collections::BTreeMap;

/// The small islands that one thread judges at a time.
const CHUNK: usize = 256;

/// Sums over some bodies that tell whether forces or impulses changed their velocities. All are squares of
/// accelerations, in m²/s⁴.
#[derive(Clone, Copy, Default)]
struct Evidence {
    surprise: f64,
    /// The product of the surprise with the acceleration in the body's history.
    along_history: f64,
    history: f64,
    prescribed: f64,
    /// The square of the difference between this surprise and the last.
    novelty: f64,
}

impl Evidence {
    fn combine(&mut self, other: Self, f: impl Fn(f64, f64) -> f64) {
        self.surprise = f(self.surprise, other.surprise);
        self.along_history = f(self.along_history, other.along_history);
        self.history = f(self.history, other.history);
        self.prescribed = f(self.prescribed, other.prescribed);
        self.novelty = f(self.novelty, other.novelty);
    }

    /// A force can be new, end or double from one substep to the next, or change by the acceleration `allowed`. An
    /// impulse over a substep is far larger, and does not recur. `recurrences` counts how often this surprise
    /// has, and `required` how often that of a force must.
    #[inline]
    fn verdict(self, allowed: f64, recurrences: u8, required: u32) -> Verdict {
        let size = self.surprise.sqrt();
        let allowed = allowed.max(tuning::FORCE_CHANGE * self.prescribed.sqrt());
        let recurs = self.novelty <= tuning::RECURRENCE_TOLERANCE.powi(2) * self.surprise;
        match recurs {
            _ if self.surprise
                <= size * allowed
                    + (1.0 + tuning::RECURRENCE_TOLERANCE) * self.along_history.abs() =>
            {
                Verdict::Forced
            }
            true if u32::from(recurrences) + 1 >= required => Verdict::Forced,
            true => Verdict::Recurring,
            false => Verdict::Impulsive,
        }
    }
}

/// What one body did in the substep.
#[derive(Clone, Copy)]
struct Sample {
    evidence: Evidence,
    /// The bound on its error in position, in m.
    error: f64,
    /// The higher of its speeds before and after, in m/s.
    speed: f64,
}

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

/// The judgement of one small island.
struct Judgement {
    error: TimeError,
    verdict: Verdict,
    /// The highest speed of its bodies, in m/s.
    speed: f64,
    /// Whether it is inaccurate, but is in a crowd, and so is judged with the bulk instead.
    is_crowded: bool,
}

impl Judgement {
    fn is_inaccurate(&self) -> bool {
        self.error.ratio() > 1.0 && !self.is_crowded
    }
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
    bondings: BTreeMap<usize, Bonding>,
    /// The least length of the motion of each body that motors drive, in m, in the order of the slots.
    driven: Vec<(usize, f64)>,
}

impl<'a> Judge<'a> {
    pub fn new(
        state: &'a State,
        (neighbours, impacts, driven): (&'a Neighbours, &'a Impacts, Vec<(usize, f64)>),
        breakaways: &[(usize, f64)],
        kick: Kick,
        residual: f64,
    ) -> Self {
        let (mut own_errors, mut bondings) = (BTreeMap::new(), BTreeMap::new());
        for (slot, error) in
            unresolved::of_bodies(state, kick).into_iter().chain(breakaways.iter().copied())
        {
            *own_errors.entry(slot).or_default() += error;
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
        match self.state.materials.max_cohesion(body.material) {
            0.0 => size,
            force => (sample.speed.powi(2) * body.mass / force)
                .min(size)
                .max(tuning::MIN_GRAIN_LENGTH * size),
        }
    }

    /// Adds the error of a body's bonds. An impulse that a substep spreads out may be one that the bonds could not have
    /// held. They would then have yielded by the impulse's energy over their strength, which must not break them.
    fn add_bonds(&self, slot: usize, sample: &Sample, error: &mut TimeError) {
        if let Some(bonding) = self.bondings.get(&slot) {
            let energy =
                0.5 * self.state.bodies.now[slot].mass * (sample.error / self.kick.h).powi(2);
            let tolerance = self.state.solver.accuracy * tuning::BOND_LENGTH * bonding.ductility;
            error.add_unaveraged((energy / bonding.strength).min(0.5 * sample.error) / tolerance);
        }
    }

    /// The acceleration that sets the length of a body's motion, in m/s². Besides the expected one, it takes in a
    /// surprise that may prove to be a force, and the forces of short range, whose work must be resolved.
    fn acceleration(&self, slot: usize, sample: &Sample, verdict: Verdict) -> f64 {
        let (state, body) = (self.state, &self.state.bodies.now[slot]);
        let expected = state.bodies.extras.speed_squared(body, state.expected_acceleration(slot));
        let may_be_force =
            verdict != Verdict::Impulsive || !state.bodies.history[slot].has_started();
        let yielding = self
            .bondings
            .get(&slot)
            .filter(|bonding| bonding.yields)
            .map_or(0.0, |bonding| bonding.strength);
        let short_range = tuning::SHORT_RANGE_WEIGHT
            * state.materials.max_cohesion(body.material).max(yielding)
            / body.mass;
        expected
            .max(if may_be_force { sample.evidence.surprise } else { 0.0 })
            .sqrt()
            .max(short_range)
    }

    fn small_island(
        &self,
        slots: impl Iterator<Item = usize>,
        samples: &mut Vec<(usize, Sample)>,
    ) -> Judgement {
        let bodies = &self.state.bodies;
        samples.clear();
        samples.extend(slots.map(|slot| (slot, self.sample(slot))));
        // Most grains that touch nothing are simply falling.
        if let [(slot, Sample { error: 0.0, speed, .. })] = samples[..]
            && !self.impacts.has_struck(slot)
        {
            // A smooth start would be corrected by its surprise, which here is only rounding.
            let verdict =
                if bodies.history[slot].has_started() { Verdict::Smooth } else { Verdict::Forced };
            return Judgement { error: TimeError::default(), verdict, speed, is_crowded: false };
        }
        let (mut evidence, mut most) = (Evidence::default(), Evidence::default());
        let (mut speed, mut recurrences, mut collides) = (0.0_f64, u8::MAX, false);
        // The sums of the speeds of the bodies that have no joints, and of their squares.
        let mut sums = [0.0; 2];
        for &(slot, sample) in &*samples {
            evidence.combine(sample.evidence, |a, b| a + b);
            most.combine(sample.evidence, f64::max);
            speed = speed.max(sample.speed);
            recurrences = recurrences.min(bodies.history[slot].recurrences);
            collides |= self.impacts.has_struck(slot);
            let own = if bodies.now[slot].is_jointed { 0.0 } else { sample.speed };
            sums = [sums[0] + own, sums[1] + own * own];
        }
        let allowed = if collides { 0.0 } else { tuning::SMOOTH_CHANGE * speed / self.kick.h };
        if collides {
            evidence.novelty = f64::INFINITY;
        }
        let is_steady = evidence.novelty.min(evidence.surprise.powi(2) / evidence.history)
            <= tuning::SMOOTH_FRACTION.powi(2) * evidence.surprise;
        // In the sums over many bodies, the impact of one could pass for a small change of them all.
        let is_sudden = most.surprise.sqrt()
            > allowed.max(tuning::FORCE_CHANGE * most.prescribed.sqrt())
                + (1.0 + tuning::RECURRENCE_TOLERANCE) * most.history.sqrt();
        let verdict = match evidence.verdict(allowed, recurrences, tuning::RECURRENCES) {
            Verdict::Forced if collides && is_sudden => Verdict::Impulsive,
            Verdict::Forced if !collides && is_steady => Verdict::Smooth,
            verdict => verdict,
        };
        // The effective number of moving bodies, which is their number if all move alike. Up to two are never chaotic.
        let moving = if sums[1] > 0.0 { (sums[0] * sums[0] / sums[1] - 2.0).max(0.0) } else { 0.0 };
        let accelerations =
            samples.iter().map(|(slot, sample)| self.acceleration(*slot, sample, verdict));
        let acceleration = accelerations.fold(0.0, f64::max);
        let mut error = TimeError::default();
        for (slot, sample) in &*samples {
            let body = &bodies.now[*slot];
            let chaos = if moving > 0.0 {
                chaotic_length(moving) * self.grain_length(body, sample)
            } else {
                0.0
            };
            let driven = self.driven.binary_search_by_key(slot, |entry| entry.0);
            let length = length_of_motion(body.radius, speed, acceleration)
                .max(driven.map_or(0.0, |k| self.driven[k].1))
                + chaos;
            let is_start = verdict.is_force() && !bodies.history[*slot].has_started();
            let weight = if is_start { tuning::START_WEIGHT } else { 1.0 };
            error.add(body.id, weight * sample.error / (self.state.solver.accuracy * length));
            self.add_bonds(*slot, sample, &mut error);
            error.add_unaveraged(self.state.holds.ratio(body.id, self.kick.h));
        }
        let is_grain = |(slot, _): &(usize, Sample)| {
            let body = &bodies.now[*slot];
            !body.is_jointed
                && !self.bondings.contains_key(slot)
                && self.neighbours.is_in_crowd(bodies, body)
        };
        let is_crowded = error.ratio() > 1.0 && !bodies.are_few() && samples.iter().all(is_grain);
        Judgement { error, verdict, speed, is_crowded }
    }

    fn small_islands(&self, islands: &Islands) -> Vec<Judgement> {
        let (mut small, mut chunks) = (islands.small().peekable(), Vec::new());
        while small.peek().is_some() {
            chunks.push(small.by_ref().take(CHUNK).collect::<Vec<_>>());
        }
        let judged = threads::map(chunks.into_iter(), |_, chunk| {
            let samples = &mut Vec::new();
            chunk.into_iter().map(|slots| self.small_island(slots, samples)).collect::<Vec<_>>()
        });
        judged.into_iter().flatten().collect()
    }

    /// The error of the bulk, and by slot the verdict of each of its bodies.
    fn bulk(&self, islands: &Islands) -> (TimeError, Vec<Verdict>) {
        let (bodies, mut error) = (&self.state.bodies, TimeError::default());
        let tolerance = self.state.solver.accuracy * chaotic_length(f64::INFINITY);
        let tiles = bodies.map_tiles(|first, tile| {
            let mut error = TimeError::default();
            let judge = |(body, slot): (&BodyState, usize)| {
                if !islands.in_bulk[slot] {
                    return Verdict::Smooth;
                }
                let sample = self.sample(slot);
                error.add(body.id, sample.error / (tolerance * self.grain_length(body, &sample)));
                self.add_bonds(slot, &sample, &mut error);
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
        tiles.iter().for_each(|tile| error.merge(tile.0));
        (error, tiles.into_iter().flat_map(|tile| tile.1).collect())
    }

    /// The errors of the islands that `edges` make of some `sets`, and for each dynamic body its verdict and whether it is in the bulk.
    /// The islands of the `crowded` slots are in it in any case.
    ///
    /// An inaccurate island will take substeps by itself, and may then go elsewhere than it did in this attempt. So it
    /// is first joined to all that it can reach, which may make it a part of the bulk.
    pub fn estimate(
        &self,
        sets: UnionFind,
        edges: impl Iterator<Item = Pair>,
        crowded: Vec<u32>,
    ) -> (Estimate, Vec<Verdict>, Vec<bool>) {
        let bodies = &self.state.bodies;
        let to_all =
            (1..bodies.free().len() as u32).take_while(|_| self.state.forces.is_long_range());
        let mut islands =
            Islands::of(crowded, bodies, sets, edges.chain(to_all.map(|slot| [0, slot])));
        let reach = |judgement: &Judgement| tuning::REACH * judgement.speed * self.kick.h;
        let mut judged = self.small_islands(&islands);
        while judged.len() > 1 || islands.in_bulk.contains(&true) {
            let inaccurate =
                islands.small().zip(&judged).filter(|(_, judgement)| judgement.is_inaccurate());
            let reaching = inaccurate.flat_map(|(slots, judgement)| {
                slots.map(move |slot| {
                    let BodyState { position, radius, .. } = bodies.start[slot];
                    (
                        slot as u32,
                        BoundingSphere { centre: position, radius: radius + reach(judgement) },
                    )
                })
            });
            let pairs = self.neighbours.meeting(bodies, &reaching.collect::<Vec<_>>());
            if pairs.is_empty() || !islands.join(bodies, pairs.into_iter()) {
                break;
            }
            judged = self.small_islands(&islands);
        }

        let crowded = islands.small().zip(&judged).filter(|(_, judgement)| judgement.is_crowded);
        let crowded: Vec<_> = crowded.flat_map(|(slots, _)| slots).collect();
        crowded.into_iter().for_each(|slot| islands.in_bulk[slot] = true);

        let (bulk, mut verdicts) = self.bulk(&islands);
        let mut estimate = Estimate { bulk, ..Estimate::default() };
        let small = islands.small().zip(&judged).filter(|(_, judgement)| !judgement.is_crowded);
        for (slots, judgement @ &Judgement { error, verdict, .. }) in small {
            slots.clone().for_each(|slot| verdicts[slot] = verdict);
            if error.ratio() > 1.0 {
                let slots = slots.map(|slot| slot as u32).collect();
                estimate.inaccurate.push(InaccurateIsland {
                    slots,
                    error,
                    reach: reach(judgement),
                    is_smooth: verdict == Verdict::Smooth,
                });
            } else {
                estimate.accurate = Some(error.ratio().max(estimate.accurate.unwrap_or(0.0)));
            }
        }
        (estimate, verdicts, islands.in_bulk)
    }
}
