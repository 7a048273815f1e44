//! Restitution, by the impact law of Newton and Moreau.
//!
//! The first solve of a substep is inelastic, and says where the bodies go: up to each other, and no further. If any of
//! them hit, the same problem is solved a second time for the velocities with which they leave. In that solve, all the
//! contacts that the first closed obey Newton's law `uₙ⁺ ≥ −e uₙ⁻` at once, and the others are switched off.
//!
//! Among few bodies, the second solve does two more things. It finishes inelastic impacts too, at contacts and at the
//! limits of joints, which otherwise take the next substep as well. And it leaves out the elastic contacts that a
//! struck body has at rest. The next substep finds those approaching, so an impact passes along a row of touching
//! balls, one contact at a time (after Smith and others, 2012).
//!
//! With friction or unequal coefficients, that law can add energy. So each group of bodies that closed contacts, bonds
//! and joints connect goes from the first answer only so far towards the second as adds no energy.

use super::articulations::Articulations;
use super::contact_table::Pair;
use super::gaps::{earlier_velocity, expected_bodies, relative_velocity};
use super::loads::SolvedContacts;
use super::narrow_phase::PairInSolve;
use super::pair_state::Attracted;
use super::yielding::Yielding;
use crate::backend::policy::resting_speed;
use crate::base::time::{Kick, Phase};
use crate::bodies::Bodies;
use crate::bodies::extras::Extras;
use crate::bodies::history::{Twist, plus};
use crate::bodies::record::{BodyState, Kind};
use crate::model::settings::Integrator;
use crate::state::State;
use cairnsim_collide::ContactPoint;
use cairnsim_solve::{Components, Problem};
use cairnsim_threads as threads;
use cairnsim_tuning::contacts::{
    IMPACT_MEMORY, MAX_PASSED_IMPACTS, OPEN_SEPARATION, PASSING_WEIGHTS, RESTING_IMPULSE,
    RESTING_SUBSTEPS,
};
use glam::{DQuat, DVec3};

/// A contact that the first solve closed, or that touches.
#[derive(Clone)]
struct ClosedContact {
    pair: Pair,
    /// The solver's number of it, within its patch.
    number: usize,
    /// Its impulse in the first solve, in N s.
    impulse: DVec3,
    /// A velocity whose product with the impulse is energy that the contact may add, in m/s. It stands for the work of
    /// a moving wall or a deforming cell, and for that of the applied forces between the start of the substep and the
    /// impact.
    external_velocity: DVec3,
    role: Role,
}

/// The part that a closed contact has in the impacts of a substep.
#[derive(Clone, Copy, PartialEq)]
enum Role {
    /// It approaches, and must part.
    Bounces,
    /// It approaches across a gap, and stops.
    Stops,
    /// It does not approach, has restitution, and bears far more than the weight of its bodies.
    Elastic,
    /// Any other.
    Inelastic,
}

impl Role {
    fn is_impact(self) -> bool {
        matches!(self, Self::Bounces | Self::Stops)
    }
}

/// The second solve's data for one patch.
#[derive(Clone, Default)]
struct PatchImpacts {
    closed: Vec<ClosedContact>,
    /// What the second solve adds to the normal bias of each contact, in m/s.
    bias_shifts: Vec<f64>,
}

/// The impacts of one substep.
#[derive(Clone, Default)]
pub(super) struct Impacts {
    patches: Vec<PatchImpacts>,
    /// By slot, the changes of velocity and of angular velocity from the first solve.
    first: Vec<[DVec3; 2]>,
    /// By slot, the fraction of the way from the first solve to the second that a body goes.
    weights: Vec<f64>,
    /// By slot, the velocity and the angular velocity with which a body leaves, the latter in its [`spin_frame`]. For
    /// a jointed body they are what to add, because its velocities are corrected during the move. It is empty if
    /// nothing bounced.
    leaving: Vec<[DVec3; 2]>,
    /// By slot, whether either solve has changed a body's velocity.
    touched: Vec<bool>,
    /// The [`Self::twist_at_start`] of each ghost.
    of_ghosts: Vec<Twist>,
    /// By slot, whether a body has a contact that bounces or stops. It is empty if impacts were not looked for.
    struck: Vec<bool>,
    /// Whether the bodies are few enough for impacts to be finished and passed on.
    are_few: bool,
    /// The fraction of the closed contacts that bounce.
    pub bouncing: f64,
}

/// What the impulses of `problem` add to a body's velocity and angular velocity.
#[inline]
fn velocity_change(bodies: &Bodies, problem: &Problem, slot: usize) -> [DVec3; 2] {
    let [linear, scaled] = problem.velocity_change(slot);
    [linear, bodies.extras.unscaled(&bodies.now[slot], scaled)]
}

/// The speeds of an impact along its normal, in m/s.
struct Impact {
    /// The speed at which the contact must part.
    separation: f64,
    /// How much faster than the contact approached before the substep it may part with no gain of energy.
    speed_up: f64,
    role: Role,
}

impl Impact {
    /// At a closed contact, which has this `impulse` in the first solve.
    #[inline(always)]
    fn at(state: &State, pair: Pair, (point, impulse): (&ContactPoint, DVec3), kick: Kick) -> Self {
        let (bodies @ [a, b], h) = (state.bodies.pair(pair), kick.h);
        let (law, size) = (state.law_at(bodies, point), state.bodies.extras.pair_size(a, b));
        let starts = pair.map(|slot| &state.bodies.start[slot as usize]);
        let before = -earlier_velocity(state, starts, point).dot(point.normal);
        // What the applied forces add to the approach in one substep.
        let gain = -relative_velocity(state, bodies, point).dot(point.normal) - before;
        let mobility = 1.0 / a.mass + 1.0 / b.mass;
        let of_load = RESTING_IMPULSE * impulse.dot(point.normal) * mobility;
        let resting = (RESTING_SUBSTEPS * gain.abs())
            .max(of_load.min(RESTING_SUBSTEPS * state.gravity.length() * h))
            + resting_speed(state, size, kick.step);
        let weight = PASSING_WEIGHTS * state.gravity.dot(point.normal).abs() * h;
        let at_rest = if law.restitution > 0.0 && impulse.dot(point.normal) * mobility > weight {
            Role::Elastic
        } else {
            Role::Inelastic
        };
        let inelastic = |role| Self { separation: 0.0, speed_up: 0.0, role };
        // Where a contact rolls or slides on a curve, the velocities of half a substep ago seem to approach. Those at
        // the time of the positions do not.
        let lasts = || {
            let now = expected_bodies(state, pair, kick, 0);
            earlier_velocity(state, now.each_ref(), point).dot(point.normal).abs() < resting
        };
        if before.abs() < resting || state.bodies.are_few() && lasts() {
            return inelastic(at_rest);
        } else if before < 0.0 {
            // The pair was parting, and is pushed together by others. Moreau's law lets it approach.
            return Self { separation: law.restitution * before, ..inelastic(at_rest) };
        }
        // The speed after falling through the gap, from `v² = v₀² + 2 a gap`. Except in the trapezoidal rule, a
        // velocity is the mean over a substep, so it lags by half of `gain`, both on the way in and on the way out.
        let lag = if kick.phase == Phase::Opening { 0.0 } else { 0.5 * gain };
        let (gap, Attracted { attraction, acts, .. }) =
            (point.gap.max(0.0), Attracted::at(state, pair, point));
        let pulled = if acts {
            2.0 * attraction.mean([0.0, gap.min(attraction.range)]) * mobility
        } else {
            0.0
        };
        let squared = (before + lag).powi(2)
            + 2.0 * gain * gap / kick.span()
            + pulled * gap.min(attraction.range);
        let speed = squared.max(0.0).sqrt();
        // A rebound that attraction would turn back within the substep is none.
        let (rebound, holding) =
            (law.restitution * speed, 2.0 * attraction.mean([0.0, attraction.range]) * mobility);
        let is_held = rebound * rebound < holding * attraction.range && rebound < 0.5 * holding * h;
        if rebound == 0.0 || is_held {
            return inelastic(if gap > 0.0 { Role::Stops } else { Role::Inelastic });
        }
        Self {
            separation: (rebound + lag).max(0.0),
            speed_up: speed + lag - before,
            role: Role::Bounces,
        }
    }
}

impl PatchImpacts {
    /// Finds the closed contacts of a patch after the first solve, and the biases of the second.
    fn find(&mut self, solved: SolvedContacts, patch: usize, kick: Kick, are_few: bool) {
        let (SolvedContacts { state, problem, .. }, h) = (solved, kick.h);
        let (found, bodies) = (&solved.contacts.patches[patch], &state.bodies);
        self.closed.clear();
        self.bias_shifts.clear();
        self.bias_shifts.resize(found.len(), OPEN_SEPARATION * bodies.mean.size / h);
        // A contact that yields by its own law keeps that law.
        let softness = |k: usize| found.yielding(k).map_or(Some(0.0), Yielding::of_impact);
        for k in (0..found.yielding.len()).filter(|&k| softness(k).is_none()) {
            self.bias_shifts[k] = 0.0;
        }
        let is_closed = |k: usize| problem.is_pressed(patch, k);
        let add = |PairInSolve { pair, first, .. }, points: &[ContactPoint]| {
            // A face that lands flat may press with only some of its points, though all of them have closed.
            let [a, b] = bodies.pair(pair);
            let pressed = (first..).zip(points).filter(|(k, _)| is_closed(*k));
            let lowest = pressed.clone().map(|(_, point)| point.gap).reduce(f64::min);
            let level =
                lowest.unwrap_or(0.0) + state.solver.accuracy * bodies.extras.pair_size(a, b);
            // Among few bodies, no impact comes before its time. And a contact with no restitution takes part even if
            // it bears no load yet, since the first solve may have had next to none of the impact.
            let is_struck = |(k, point): (usize, &ContactPoint)| {
                Impact::at(state, pair, (point, problem.impulse(patch, k)), kick).role.is_impact()
            };
            let takes_part = |own: (usize, &ContactPoint)| match () {
                () if !are_few => true,
                () if is_struck(own) => pressed.clone().any(is_struck),
                () => lowest.is_some() || state.law_at([a, b], own.1).restitution == 0.0,
            };
            for (number, point) in (first..)
                .zip(points)
                .filter(|&own| is_closed(own.0) || own.1.gap <= level && takes_part(own))
            {
                let impulse = problem.impulse(patch, number);
                let mut impact = Impact { separation: 0.0, speed_up: 0.0, role: Role::Inelastic };
                if let Some(softness) = softness(number) {
                    impact = Impact::at(state, pair, (point, impulse), kick);
                    let approach = || -relative_velocity(state, [a, b], point).dot(point.normal);
                    let yielded = match impact.role {
                        Role::Bounces => softness * (impact.separation + approach()).max(0.0),
                        _ => 0.0,
                    };
                    self.bias_shifts[number] =
                        -state.solver.gap_term(point.gap) / h - impact.separation - yielded;
                }
                let Impact { speed_up, role, .. } = impact;
                let mut external_velocity =
                    bodies.extras.with_flow_at(point.normal * (0.5 * speed_up), point, |cell| {
                        (cell.start.rate + cell.leaving_rate) * -0.5
                    });
                for wall in b
                    .is_kinematic
                    .then(|| [&bodies.start[pair[1] as usize], b])
                    .into_iter()
                    .flatten()
                {
                    external_velocity +=
                        0.5 * bodies.extras.surface_velocity(wall, point.arms[1], point.normal);
                }
                self.closed.push(ClosedContact { pair, number, impulse, external_velocity, role });
            }
        };
        found.visit(&solved.table.patches[patch], (state, h), |k, _| are_few || is_closed(k), add);
    }
}

impl Impacts {
    /// Looks for impacts after the first solve of a kick. Returns whether a second solve is needed.
    pub fn find(
        &mut self,
        solved: SolvedContacts,
        articulations: &Articulations,
        kick: Kick,
    ) -> bool {
        let SolvedContacts { state, problem, contacts, .. } = solved;
        let are_few = state.bodies.are_few() && state.solver.scheme() != Integrator::Euler;
        self.are_few = are_few;
        self.leaving.clear();
        self.struck.clear();
        if kick.phase == Phase::Closing
            || state.materials.features.max_restitution == 0.0 && !are_few
        {
            return false;
        }
        self.patches.resize_with(contacts.patches.len(), PatchImpacts::default);
        let hits = threads::map(self.patches.iter_mut(), |patch, impacts| {
            impacts.find(solved, patch, kick, are_few);
            let hits = impacts.closed.iter().filter(|own| own.role.is_impact());
            hits.map(|closed| (closed.pair, closed.role)).collect::<Vec<_>>()
        });
        self.struck.resize(state.bodies.now.len(), false);
        let (mut is_needed, mut bounces) = (false, 0);
        for (pair, role) in hits.into_iter().flatten() {
            pair.iter().for_each(|&slot| self.struck[slot as usize] = true);
            bounces += usize::from(role == Role::Bounces);
            is_needed |= role == Role::Bounces || are_few && kick.phase == Phase::Centred;
        }
        if are_few && kick.phase == Phase::Centred {
            for slot in articulations.struck_limits(state, kick) {
                (self.struck[slot as usize], is_needed) = (true, true);
            }
        }
        let halo = &state.bodies.halo;
        let ghosts = halo.ghosts().filter(|&slot| self.struck[slot]).map(|slot| (slot, ()));
        halo.send_back(ghosts).into_iter().for_each(|(slot, ())| self.struck[slot] = true);
        let closed = self.patches.iter().map(|patch| patch.closed.len()).sum();
        let [needs, bounces, closed] = halo.ranks.add([is_needed.into(), bounces, closed]);
        if needs > 0 {
            self.bouncing = bounces as f64 / closed.max(1) as f64;
            self.first =
                state.bodies.map_dynamic(|slot| velocity_change(&state.bodies, problem, slot));
            if are_few {
                self.release_neighbours(&state.bodies, kick);
            }
        }
        needs > 0
    }

    /// Switches off the elastic contacts at rest of each body that bounces off a third, unless it keeps doing so. A
    /// light body between two heavy ones, or one in a pile, would rattle without end, and Moreau's law gives the limit
    /// of that.
    fn release_neighbours(&mut self, bodies: &Bodies, kick: Kick) {
        let all = self.patches.iter().flat_map(|patch| &patch.closed);
        let bouncing: Vec<_> =
            all.filter(|closed| closed.role == Role::Bounces).map(|closed| closed.pair).collect();
        let passes_on = |pair: Pair| {
            let shares = |other: &Pair| {
                pair.iter().filter(|slot| other.contains(slot)).any(|&slot| {
                    bodies.now[slot as usize].is_dynamic()
                        && bodies.history[slot as usize].impacts / IMPACT_MEMORY
                            < MAX_PASSED_IMPACTS
                })
            };
            bouncing.iter().any(shares) && !bouncing.contains(&pair)
        };
        for PatchImpacts { closed, bias_shifts } in &mut self.patches {
            for contact in closed
                .iter()
                .filter(|contact| contact.role == Role::Elastic && passes_on(contact.pair))
            {
                bias_shifts[contact.number] = OPEN_SEPARATION * bodies.mean.size / kick.h;
            }
        }
    }

    /// Whether the body in `slot` is known to have had an impact.
    pub fn has_struck(&self, slot: usize) -> bool {
        self.struck.get(slot) == Some(&true)
    }

    /// Turns the first problem into the second. The points of bonds come last in a patch, and keep their biases.
    pub fn shift_biases(&self, problem: &mut Problem) {
        problem.shift_biases(|patch, k| {
            self.patches[patch].bias_shifts.get(k).copied().unwrap_or(0.0)
        });
    }

    /// After the second solve, finds the velocities with which the bodies will leave. `connections` are the pairs of
    /// slots that joints and bonds connect, and `h` is the length of the substep.
    pub fn limit_energy(
        &mut self,
        bodies: &Bodies,
        problem: &Problem,
        connections: impl Iterator<Item = Pair>,
        h: f64,
    ) {
        let Self { patches, first, weights, leaving, touched, are_few, .. } = self;
        let further = bodies
            .map_dynamic(|slot| plus(velocity_change(bodies, problem, slot), first[slot], -1.0));
        *touched = bodies.map_dynamic(|slot| [first[slot], further[slot]] != [[DVec3::ZERO; 2]; 2]);
        // At a weight `s`, the impulses add the energy `a s² + b s + c`, which is kept as the vector (a, b, c).
        let mut energies = bodies.map_dynamic(|slot| {
            let (body, start, further) = (&bodies.now[slot], &bodies.start[slot], further[slot]);
            if body.is_vacant() {
                return DVec3::ZERO;
            }
            let metric = bodies.extras.metric(body);
            let product = |a, b| 0.5 * body.mass * metric.product(a, b);
            let sum = [
                start.velocity + body.velocity + first[slot][0],
                start.spin + body.spin + first[slot][1],
            ];
            let linear = product(sum, further) + product(further, first[slot]);
            DVec3::new(product(further, further), linear, product(sum, first[slot]))
        });

        let mut groups = Components::new(bodies.partition, &bodies.halo);
        connections.for_each(|pair| groups.join(pair));
        groups.join_patches(|patch| patches[patch].closed.iter().map(|closed| closed.pair));
        let (size, each) = (bodies.partition.block_size(), bodies.partition.block_patches());
        let blocks = groups.blocks().zip(energies.chunks_mut(size)).zip(patches.chunks(each));
        threads::map(blocks, |block, ((mut sets, energies), patches)| {
            let first = sets.slots().start;
            for (patch, impacts) in (block * each..).zip(patches) {
                let working =
                    impacts.closed.iter().filter(|own| own.external_velocity != DVec3::ZERO);
                for &ClosedContact { pair, number, impulse, external_velocity, .. } in working {
                    let [b, c] = [problem.impulse(patch, number) - impulse, impulse]
                        .map(|own| own.dot(external_velocity));
                    energies[(pair[0] - first) as usize] -= DVec3::new(0.0, b, c);
                }
            }
            // The root of a group is its lowest slot, so one pass in rising order gathers each group's sum there.
            for slot in sets.slots() {
                let own = std::mem::take(&mut energies[(slot - first) as usize]);
                energies[(sets.root(slot) - first) as usize] += own;
            }
        });
        groups.merge(&bodies.halo, &mut energies, |a, b| a + b);
        weights.resize(energies.len(), 0.0);
        threads::map(groups.blocks().zip(weights.chunks_mut(size)), |_, (mut sets, weights)| {
            for (slot, weight) in sets.slots().zip(weights) {
                let DVec3 { x: a, y: b, z: c } = energies[sets.root(slot) as usize];
                let c = c.min(0.0);
                *weight = match a + b + c <= 0.0 {
                    true => 1.0,
                    false => (((b * b - 4.0 * a * c).sqrt() - b) / (2.0 * a)).max(0.0),
                };
            }
        });
        *leaving = bodies.map_dynamic(|slot| {
            let body = &bodies.now[slot];
            let [linear, angular] = match body.is_jointed {
                true => plus([DVec3::ZERO; 2], further[slot], weights[slot]),
                false => plus(body.twist(), plus(first[slot], further[slot], weights[slot]), 1.0),
            };
            // A body that is struck in every substep must still precess.
            let mut turned = BodyState { spin: angular, ..*body };
            if *are_few && !body.is_jointed && !body.is_vacant() {
                bodies.extras.drift(&mut turned, h);
            }
            let frame = spin_frame(&bodies.extras, &turned);
            [linear, frame.map_or(angular, |frame| frame.conjugate() * turned.spin)]
        });
    }

    /// The fraction of the way from the first solve to the second that the body in `slot` goes.
    pub fn weight(&self, slot: u32) -> f64 {
        self.weights[slot as usize]
    }

    /// Gives the bodies the velocities of the first solve, which they move with.
    pub fn apply_first(&self, bodies: &mut Bodies) {
        bodies.update_dynamic(|slot, body, _| {
            body.velocity += self.first[slot][0];
            body.spin += self.first[slot][1];
        });
    }

    /// Finds the [`Self::twist_at_start`] of each ghost.
    pub fn refresh_ghosts(&mut self, bodies: &Bodies) {
        let ghosts = bodies.halo.ghosts();
        self.of_ghosts.resize(ghosts.len(), Twist::default());
        for (slot, twist) in bodies.halo.fetch(|slot| self.twist_at_start(bodies, slot)) {
            self.of_ghosts[slot - ghosts.start] = twist;
        }
    }

    /// The twist with which the body in `slot` leaves its impacts, once it has moved. It must not be a ghost.
    #[inline(always)]
    pub fn leaving_twist(&self, bodies: &Bodies, slot: usize) -> Twist {
        let body = &bodies.now[slot];
        self.twist_of(&bodies.extras, [body, body], slot)
    }

    /// The same twist of any body, before it turned with that move. The arms of its contacts belong to that pose.
    #[inline(always)]
    pub fn twist_at_start(&self, bodies: &Bodies, slot: usize) -> Twist {
        match &bodies.now[slot] {
            body if body.is_ghost => self.of_ghosts[slot - bodies.halo.ghosts().start],
            body => self.twist_of(&bodies.extras, [body, &bodies.start[slot]], slot),
        }
    }

    /// That twist of a `body` that has moved, if it had the orientation of `posed`.
    #[inline(always)]
    fn twist_of(&self, extras: &Extras, [body, posed]: [&BodyState; 2], slot: usize) -> Twist {
        let Some(&[velocity, spin]) = self.leaving.get(slot) else { return body.twist() };
        let leaving = [velocity, spin_frame(extras, posed).map_or(spin, |frame| frame * spin)];
        if body.is_jointed {
            plus(body.twist(), leaving, 1.0)
        } else if self.touched[slot] {
            leaving
        } else {
            // A body that nothing touched keeps the angular velocity that its torque-free rotation gave it.
            body.twist()
        }
    }

    /// Once the bodies have moved, gives them the velocities with which they leave their impacts.
    pub fn apply_leaving(&self, bodies: &mut Bodies) {
        for slot in (0..bodies.partition.bodies()).take_while(|_| self.are_few) {
            // The end of the kick takes one from every count.
            let count = &mut bodies.history[slot].impacts;
            *count =
                count.saturating_add(if self.has_struck(slot) { IMPACT_MEMORY + 1 } else { 0 });
        }
        if !self.leaving.is_empty() {
            bodies.update_dynamic(|slot, body, extras| {
                [body.velocity, body.spin] = self.twist_of(extras, [body, body], slot);
            });
        }
    }
}

/// The frame in which an angular velocity keeps its kinetic energy while the body turns. It is the body's own frame.
/// It is `None` if any frame will do, because the body has the same inertia about every axis that it can turn about.
#[inline(always)]
fn spin_frame(extras: &Extras, body: &BodyState) -> Option<DQuat> {
    let is_isotropic = body.kind == Kind::Sphere || extras.plane_normal.is_some();
    (!is_isotropic).then_some(body.orientation)
}
