//! Restitution.
//!
//! The first solve of a substep says where the bodies go: up to each other, and no further. If any of
//! them hit, the same problem is solved again for the velocities that they leave with. The contacts
//! that the first solve closed then all obey Newton's law at once (Moreau), and the others are open.
//!
//! With friction or unequal coefficients, that law can add energy. So each cluster of touching bodies
//! goes from the first answer only so far towards the second as adds none.

use super::Cpu;
use super::laws::{slip, still};
use crate::bodies::record::{BodyState, Kind};
use crate::state::State;
use cairnsim_collide::ContactPoint;
use cairnsim_solve::{Problem, UnionFind};
use cairnsim_threads as threads;
use glam::DVec3;

/// An approach no faster than forces give in this many substeps does not bounce. That lets a pile
/// come to rest.
const RESTING_STEPS: f64 = 2.0;

/// A contact that the first solve closed.
#[derive(Clone)]
struct Closed {
    pair: [u32; 2],
    /// Its number in its patch.
    contact: usize,
    impulse: DVec3,
    /// The impulse times this is energy that it may add: a wall's work, and the last of a fall.
    credit: DVec3,
}

#[derive(Clone, Default)]
struct Patch {
    closed: Vec<Closed>,
    /// Of each contact's bias.
    shifts: Vec<f64>,
    bounces: bool,
}

#[derive(Clone, Default)]
pub(super) struct Impacts {
    patches: Vec<Patch>,
    /// By slot: the changes of velocity and spin from the first solve. Empty if nothing hit.
    first: Vec<[DVec3; 2]>,
    /// By slot: how far a body goes towards the second solve.
    shares: Vec<f64>,
    /// By slot: the velocity, and the spin in the body's own frame, to leave with. For a jointed body it is what
    /// to add to them, because closing its joints corrects them on the way.
    leaving: Vec<[DVec3; 2]>,
}

/// What the impulses of `problem` add to a body's velocity and spin.
#[inline]
fn change(state: &State, problem: &Problem, slot: usize) -> [DVec3; 2] {
    let [linear, scaled] = problem.velocity_change(slot);
    [linear, state.bodies.extras.unscaled(&state.bodies.now[slot], scaled)]
}

/// The speed at which a closed contact must part, and how much its approach has sped up between the
/// start of the substep and the impact.
fn rebound(state: &State, pair: [u32; 2], point: &ContactPoint, h: f64) -> (f64, f64) {
    let ends @ [a, b] = state.bodies.pair(pair);
    let restitution = state.materials.law(a.material, b.material).restitution;
    let approach = |ends| -slip(state, ends, point).dot(point.normal);
    let before = approach(pair.map(|slot| &state.bodies.start[slot as usize]));
    let gain = approach(ends) - before;
    let resting = RESTING_STEPS * gain.abs().max(state.gravity.length() * h);
    if restitution == 0.0 || before.abs() < resting + still(state.bodies.extras.pair_size(a, b), h)
    {
        return (0.0, 0.0);
    } else if before < 0.0 {
        return (restitution * before, 0.0);
    }
    // A velocity is the mean over the substep before it, so it lags by half of `gain`, both on the
    // way in and on the way out.
    let impact = (before * (before + gain) + 2.0 * gain * point.gap.max(0.0) / h).max(0.0).sqrt();
    ((restitution * impact + 0.5 * gain).clamp(0.0, impact), impact - before)
}

impl Impacts {
    /// After the first solve. If any contact hit, makes the problem the second, and returns `true`.
    pub fn prepare(cpu: &mut Cpu, state: &State, h: f64) -> bool {
        let Cpu { impacts, neighbours, contacts, problem, .. } = cpu;
        impacts.leaving.clear();
        if state.materials.features.max_restitution == 0.0 {
            return false;
        }
        impacts.patches.resize_with(contacts.patches.len(), Patch::default);
        threads::map(
            impacts.patches.iter_mut().zip(&contacts.patches),
            |index, (patch, touching)| {
                patch.closed.clear();
                patch.shifts.clear();
                patch.shifts.resize(touching.len(), 1e4 * state.bodies.mean.size / h);
                patch.bounces = false;
                let pressed = |k: usize| problem.is_pressed(index, k);
                touching.visit(
                    &neighbours.patches[index],
                    (state, h),
                    |k, _| pressed(k),
                    |first, pair, points| {
                        for (contact, point) in (first..).zip(points).filter(|(k, _)| pressed(*k)) {
                            let (speed, gained) = rebound(state, pair, point, h);
                            patch.shifts[contact] = -state.solver.gap_term(point.gap) / h - speed;
                            patch.bounces |= speed > 0.0;
                            let mut credit = point.normal * (0.5 * gained);
                            let wall = [&state.bodies.start, &state.bodies.now]
                                .map(|bodies| &bodies[pair[1] as usize]);
                            for wall in wall.into_iter().filter(|wall| wall.is_kinematic) {
                                credit += 0.5
                                    * state.bodies.extras.surface_velocity(
                                        wall,
                                        point.arms[1],
                                        point.normal,
                                    );
                            }
                            let impulse = problem.impulse(index, contact);
                            patch.closed.push(Closed { pair, contact, impulse, credit });
                        }
                    },
                );
            },
        );
        if !impacts.patches.iter().any(|patch| patch.bounces) {
            return false;
        }
        impacts.first = state.bodies.map_dynamic(|slot| change(state, problem, slot));
        // The points of bonds come last, and stay as they are.
        problem
            .shift_biases(|patch, k| impacts.patches[patch].shifts.get(k).copied().unwrap_or(0.0));
        true
    }

    /// After the second solve. Gives the bodies the velocities of the first, to move with.
    pub fn settle(cpu: &mut Cpu, state: &mut State) {
        let Cpu { impacts, neighbours, problem, articulations, .. } = cpu;
        let Self { patches, first, shares, leaving } = impacts;
        let further = |slot: usize| {
            let second = change(state, problem, slot);
            [0, 1].map(|k| second[k] - first[slot][k])
        };
        // The energy that impulses add is `c + b s + a s²` at a share `s`, and is kept as (a, b, c).
        let mut work = state.bodies.map_dynamic(|slot| {
            let (body, start, further) =
                (&state.bodies.now[slot], &state.bodies.start[slot], further(slot));
            let product = |[v, w]: [DVec3; 2], [dv, dw]: [DVec3; 2]| {
                0.5 * (body.mass * v.dot(dv)
                    + w.dot(state.bodies.extras.angular_momentum(body, dw)))
            };
            let sum = [
                start.velocity + body.velocity + first[slot][0],
                start.spin + body.spin + first[slot][1],
            ];
            let linear = product(sum, further) + product(further, first[slot]);
            DVec3::new(product(further, further), linear, product(sum, first[slot]))
        });

        let mut clusters = UnionFind::new(work.len());
        articulations.joined_pairs().for_each(|pair| clusters.join(pair));
        for (index, patch) in patches.iter().enumerate() {
            for &Closed { pair, contact, impulse, credit } in &patch.closed {
                clusters.join(pair);
                if credit != DVec3::ZERO {
                    let further = problem.impulse(index, contact) - impulse;
                    work[pair[0] as usize] -=
                        DVec3::new(0.0, further.dot(credit), impulse.dot(credit));
                }
            }
            let pairs = &neighbours.patches[index];
            pairs.bonds.iter().for_each(|&(_, pair)| clusters.join(pair));
        }
        // A root is the lowest slot of its cluster.
        for slot in 0..work.len() {
            let own = std::mem::take(&mut work[slot]);
            work[clusters.root(slot as u32) as usize] += own;
        }
        shares.clear();
        shares.extend((0..work.len() as u32).map(|slot| {
            let DVec3 { x: a, y: b, z: c } = work[clusters.root(slot) as usize];
            let c = c.min(0.0);
            if a + b + c <= 0.0 {
                1.0
            } else {
                (((b * b - 4.0 * a * c).sqrt() - b) / (2.0 * a)).max(0.0)
            }
        }));

        *leaving = state.bodies.map_dynamic(|slot| {
            let (body, further) = (&state.bodies.now[slot], further(slot));
            let own = [body.velocity, body.spin];
            let [linear, angular] = [0, 1].map(|k| match body.is_jointed {
                true => further[k] * shares[slot],
                false => own[k] + (first[slot][k] + further[k] * shares[slot]),
            });
            [linear, frame(state, body).conjugate() * angular]
        });
        state.bodies.update_dynamic(|slot, body, _| {
            body.velocity += first[slot][0];
            body.spin += first[slot][1];
        });
    }

    /// How far a body went towards the second solve.
    pub fn share(&self, slot: u32) -> f64 {
        self.shares[slot as usize]
    }

    /// Once the bodies have moved.
    pub fn leave(&self, state: &mut State) {
        if !self.leaving.is_empty() {
            let frames = state.bodies.map_dynamic(|slot| frame(state, &state.bodies.now[slot]));
            state.bodies.update_dynamic(|slot, body, _| {
                let [velocity, spin] = self.leaving[slot];
                if body.is_jointed {
                    body.velocity += velocity;
                    body.spin += frames[slot] * spin;
                } else if self.first[slot] != [DVec3::ZERO; 2] {
                    // What nothing touched has tumbled on by itself.
                    (body.velocity, body.spin) = (velocity, frames[slot] * spin);
                }
            });
        }
    }
}

/// The frame in which a spin keeps its energy while the body moves.
fn frame(state: &State, body: &BodyState) -> glam::DQuat {
    let even = body.kind == Kind::Sphere || state.bodies.extras.plane_normal.is_some();
    if even { glam::DQuat::IDENTITY } else { body.orientation }
}
