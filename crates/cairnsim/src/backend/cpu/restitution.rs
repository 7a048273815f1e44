//! Restitution, by the impact law of Newton and Moreau.
//!
//! The first solve of a substep is inelastic, and says where the bodies go: up to each other, and no further. If any of
//! them hit, the same problem is solved a second time for the velocities with which they leave. In that solve, all the
//! contacts that the first closed obey Newton's law `uₙ⁺ ≥ −e uₙ⁻` at once, and the others are switched off.
//!
//! With friction or unequal coefficients, that law can add energy. So each group of bodies that closed contacts, bonds
//! and joints connect goes from the first answer only so far towards the second as adds no energy.

use super::contact_table::Pair;
use super::laws::relative_velocity;
use super::loads::SolvedContacts;
use super::narrow_phase::PairInSolve;
use crate::backend::policy::resting_speed;
use crate::bodies::Bodies;
use crate::bodies::extras::Extras;
use crate::bodies::record::{BodyState, Kind};
use crate::state::State;
use cairnsim_collide::ContactPoint;
use cairnsim_solve::{Problem, UnionFind};
use cairnsim_threads as threads;
use cairnsim_tuning::contacts::{OPEN_SEPARATION, RESTING_SUBSTEPS};
use glam::{DQuat, DVec3};

/// A contact that the first solve closed.
#[derive(Clone)]
struct ClosedContact {
    pair: Pair,
    /// The solver's number of it, within its patch.
    number: usize,
    /// Its impulse in the first solve, in N s.
    impulse: DVec3,
    /// A velocity whose product with the impulse is energy that the contact may add, in m/s. It stands for the work of
    /// a moving wall, and for that of the applied forces between the start of the substep and the impact.
    external_velocity: DVec3,
}

/// The second solve's data for one patch.
#[derive(Clone, Default)]
struct PatchImpacts {
    closed: Vec<ClosedContact>,
    /// What the second solve adds to the normal bias of each contact, in m/s.
    bias_shifts: Vec<f64>,
    /// Whether any contact must part at a speed above zero.
    bounces: bool,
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
}

/// What the impulses of `problem` add to a body's velocity and angular velocity.
#[inline]
fn velocity_change(bodies: &Bodies, problem: &Problem, slot: usize) -> [DVec3; 2] {
    let [linear, scaled] = problem.velocity_change(slot);
    [linear, bodies.extras.unscaled(&bodies.now[slot], scaled)]
}

/// The speeds of an impact along its normal, in m/s.
#[derive(Default)]
struct Impact {
    /// The speed at which the contact must part.
    separation: f64,
    /// How much its approach sped up between the start of the substep and the impact.
    speed_up: f64,
}

impl Impact {
    /// At a closed contact, in a substep of `h`.
    fn at(state: &State, pair: Pair, point: &ContactPoint, h: f64) -> Self {
        let bodies @ [a, b] = state.bodies.pair(pair);
        let restitution = state.materials.law(a.material, b.material).restitution;
        let approach = |bodies| -relative_velocity(state, bodies, point).dot(point.normal);
        let before = approach(pair.map(|slot| &state.bodies.start[slot as usize]));
        // What the applied forces add to the approach in one substep.
        let gain = approach(bodies) - before;
        let resting = RESTING_SUBSTEPS * gain.abs().max(state.gravity.length() * h);
        if restitution == 0.0
            || before.abs() < resting + resting_speed(state.bodies.extras.pair_size(a, b), h)
        {
            return Self::default();
        } else if before < 0.0 {
            // The pair was parting, and is pushed together by others. Moreau's law lets it approach.
            return Self { separation: restitution * before, speed_up: 0.0 };
        }
        // The speed after falling through the gap, from `v² = v₀² + 2 a gap`. A stored velocity is the mean over the
        // substep before it, so it lags by half of `gain`, both on the way in and on the way out.
        let speed =
            (before * (before + gain) + 2.0 * gain * point.gap.max(0.0) / h).max(0.0).sqrt();
        Self {
            separation: (restitution * speed + 0.5 * gain).clamp(0.0, speed),
            speed_up: speed - before,
        }
    }
}

impl PatchImpacts {
    /// Finds the closed contacts of a patch after the first solve, and the biases of the second.
    fn find(&mut self, solved: SolvedContacts, patch: usize, h: f64) {
        let SolvedContacts { state, problem, .. } = solved;
        let (found, bodies) = (&solved.contacts.patches[patch], &state.bodies);
        self.closed.clear();
        self.bias_shifts.clear();
        self.bias_shifts.resize(found.len(), OPEN_SEPARATION * bodies.mean.size / h);
        self.bounces = false;
        let is_closed = |k: usize| problem.is_pressed(patch, k);
        let add = |PairInSolve { pair, first, .. }, points: &[ContactPoint]| {
            for (number, point) in (first..).zip(points).filter(|(k, _)| is_closed(*k)) {
                let Impact { separation, speed_up } = Impact::at(state, pair, point, h);
                self.bias_shifts[number] = -state.solver.gap_term(point.gap) / h - separation;
                self.bounces |= separation > 0.0;
                let mut external_velocity = point.normal * (0.5 * speed_up);
                let second = [&bodies.start, &bodies.now].map(|records| &records[pair[1] as usize]);
                for wall in second.into_iter().filter(|body| body.is_kinematic) {
                    external_velocity +=
                        0.5 * bodies.extras.surface_velocity(wall, point.arms[1], point.normal);
                }
                let impulse = problem.impulse(patch, number);
                self.closed.push(ClosedContact { pair, number, impulse, external_velocity });
            }
        };
        found.visit(&solved.table.patches[patch], (state, h), |k, _| is_closed(k), add);
    }
}

impl Impacts {
    /// Looks for impacts after the first solve of a substep of `h`. Returns whether a second solve is needed.
    pub fn find(&mut self, solved: SolvedContacts, h: f64) -> bool {
        let SolvedContacts { state, problem, contacts, .. } = solved;
        self.leaving.clear();
        if state.materials.features.max_restitution == 0.0 {
            return false;
        }
        self.patches.resize_with(contacts.patches.len(), PatchImpacts::default);
        threads::map(self.patches.iter_mut(), |patch, impacts| impacts.find(solved, patch, h));
        let bounces = self.patches.iter().any(|patch| patch.bounces);
        if bounces {
            self.first =
                state.bodies.map_dynamic(|slot| velocity_change(&state.bodies, problem, slot));
        }
        bounces
    }

    /// Turns the first problem into the second. The points of bonds come last in a patch, and keep their biases.
    pub fn shift_biases(&self, problem: &mut Problem) {
        problem.shift_biases(|patch, k| {
            self.patches[patch].bias_shifts.get(k).copied().unwrap_or(0.0)
        });
    }

    /// After the second solve, finds the velocities with which the bodies will leave. `connections` are the pairs of
    /// slots that joints and bonds connect.
    pub fn limit_energy(
        &mut self,
        bodies: &Bodies,
        problem: &Problem,
        connections: impl Iterator<Item = Pair>,
    ) {
        let Self { patches, first, weights, leaving } = self;
        let further = |slot: usize| {
            let second = velocity_change(bodies, problem, slot);
            [0, 1].map(|k| second[k] - first[slot][k])
        };
        // At a weight `s`, the impulses add the energy `a s² + b s + c`, which is kept as the vector (a, b, c).
        let mut energies = bodies.map_dynamic(|slot| {
            let (body, start, further) = (&bodies.now[slot], &bodies.start[slot], further(slot));
            if body.is_vacant() {
                return DVec3::ZERO;
            }
            let product = |[v, w]: [DVec3; 2], [dv, dw]: [DVec3; 2]| {
                0.5 * (body.mass * v.dot(dv) + w.dot(bodies.extras.angular_momentum(body, dw)))
            };
            let sum = [
                start.velocity + body.velocity + first[slot][0],
                start.spin + body.spin + first[slot][1],
            ];
            let linear = product(sum, further) + product(further, first[slot]);
            DVec3::new(product(further, further), linear, product(sum, first[slot]))
        });

        let mut groups = UnionFind::new(energies.len());
        connections.for_each(|pair| groups.join(pair));
        for (patch, impacts) in patches.iter().enumerate() {
            for &ClosedContact { pair, number, impulse, external_velocity } in &impacts.closed {
                groups.join(pair);
                if external_velocity != DVec3::ZERO {
                    let further = problem.impulse(patch, number) - impulse;
                    energies[pair[0] as usize] -= DVec3::new(
                        0.0,
                        further.dot(external_velocity),
                        impulse.dot(external_velocity),
                    );
                }
            }
        }
        // The root of a group is its lowest slot, so one pass in rising order gathers each group's sum there.
        for slot in 0..energies.len() {
            let own = std::mem::take(&mut energies[slot]);
            energies[groups.root(slot as u32) as usize] += own;
        }
        weights.clear();
        weights.extend((0..energies.len() as u32).map(|slot| {
            let DVec3 { x: a, y: b, z: c } = energies[groups.root(slot) as usize];
            let c = c.min(0.0);
            if a + b + c <= 0.0 {
                1.0
            } else {
                (((b * b - 4.0 * a * c).sqrt() - b) / (2.0 * a)).max(0.0)
            }
        }));

        *leaving = bodies.map_dynamic(|slot| {
            let (body, further) = (&bodies.now[slot], further(slot));
            let own = [body.velocity, body.spin];
            let [linear, angular] = [0, 1].map(|k| match body.is_jointed {
                true => further[k] * weights[slot],
                false => own[k] + (first[slot][k] + further[k] * weights[slot]),
            });
            [linear, spin_frame(&bodies.extras, body).conjugate() * angular]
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

    /// Once the bodies have moved, gives them the velocities with which they leave their impacts.
    pub fn apply_leaving(&self, bodies: &mut Bodies) {
        if self.leaving.is_empty() {
            return;
        }
        bodies.update_dynamic(|slot, body, extras| {
            let [velocity, spin] = self.leaving[slot];
            let spin = spin_frame(extras, body) * spin;
            if body.is_jointed {
                body.velocity += velocity;
                body.spin += spin;
            } else if self.first[slot] != [DVec3::ZERO; 2] {
                // A body that nothing touched keeps the angular velocity that its torque-free rotation gave it.
                (body.velocity, body.spin) = (velocity, spin);
            }
        });
    }
}

/// The frame in which an angular velocity keeps its kinetic energy while the body turns. It is the body's own frame,
/// unless the body has the same inertia about every axis that it can turn about.
fn spin_frame(extras: &Extras, body: &BodyState) -> DQuat {
    let is_isotropic = body.kind == Kind::Sphere || extras.plane_normal.is_some();
    if is_isotropic { DQuat::IDENTITY } else { body.orientation }
}
