//! Links as mechanisms of the solver, and their closing after the bodies have moved.

use crate::JointId;
use crate::backend::{Kick, Phase};
use crate::error::{Error, Result, invalid};
use crate::link::{Aim, Law, Link, Measure, Tag, Term, rate};
use crate::rotation;
use crate::state::State;
use cairnsim_solve::{Mechanism, Row};
use glam::{DMat3, DVec3};

const MAX_CORRECTIONS: usize = 30;
/// A motor that nothing can hold back is contradicted if a joint stays open by this share of its travel.
const CONTRADICTED: f64 = 0.05;

/// A row as it was given to the solver.
#[derive(Clone)]
struct Given {
    tag: Tag,
    law: Law,
    scale: f64,
    measure: Measure,
    /// What a unit of its force exerts on the second body, about the anchor.
    load: [DVec3; 2],
}

#[derive(Clone)]
struct Member {
    link: usize,
    slots: [u32; 2],
    /// Where its rows end.
    end: usize,
}

/// Links that share free bodies, directly or through others.
#[derive(Clone, Default)]
struct Machine {
    bodies: Vec<u32>,
    members: Vec<Member>,
    rows: Vec<Given>,
    /// By body: what turned its scaled spin into angular velocity when the rows were made.
    unscale: Vec<DMat3>,
    /// By row: its force, the sum of its corrections, and scratch.
    forces: Vec<f64>,
    corrections: Vec<f64>,
    errors: Vec<f64>,
}

#[derive(Clone, Default)]
pub(super) struct Machines {
    list: Vec<Machine>,
    /// By slot: a body's place in its machine.
    places: Vec<u32>,
    arrangement: u64,
}

impl Machines {
    /// Pairs of slots that are tied together.
    pub fn ties(&self) -> impl Iterator<Item = [u32; 2]> {
        self.list.iter().flat_map(|machine| machine.bodies.array_windows().copied())
    }

    fn group(&mut self, state: &State) {
        self.arrangement = state.arrangement;
        self.list.clear();
        let free = if state.links.is_empty() { 0 } else { state.layout.bodies() };
        let held = || {
            state
                .links
                .iter()
                .enumerate()
                .filter_map(|(k, link)| Some((k, link, link.slots(state)?)))
        };
        let bodies_of = |link: &Link, slots: [u32; 2]| {
            let geared = link.partner(state).into_iter().flat_map(|partner| partner.1);
            slots
                .into_iter()
                .chain(geared)
                .filter(|&slot| (slot as usize) < free)
                .collect::<Vec<_>>()
        };
        let mut clusters = super::clusters::Clusters::new(free);
        for (_, link, slots) in held() {
            bodies_of(link, slots).array_windows().for_each(|&pair| clusters.join(pair));
        }
        let mut machine_of = vec![usize::MAX; free];
        self.places = vec![u32::MAX; free];
        for (index, link, slots) in held() {
            let bodies = bodies_of(link, slots);
            let machine = &mut machine_of[clusters.root(bodies[0]) as usize];
            *machine = self.list.len().min(*machine);
            self.list.resize_with(self.list.len().max(*machine + 1), Machine::default);
            let machine = &mut self.list[*machine];
            machine.members.push(Member { link: index, slots, end: 0 });
            for slot in bodies {
                if self.places[slot as usize] == u32::MAX {
                    self.places[slot as usize] = machine.bodies.len() as u32;
                    machine.bodies.push(slot);
                }
            }
        }
    }

    pub fn describe(&mut self, state: &State, aim: Aim, out: &mut Vec<Mechanism>) -> Result<()> {
        if self.arrangement != state.arrangement {
            self.group(state);
        }
        out.resize_with(self.list.len(), Mechanism::default);
        self.list
            .iter_mut()
            .zip(out)
            .try_for_each(|(machine, out)| machine.describe(state, &self.places, aim, out))
    }

    /// Keeps the forces of a solve.
    pub fn record(&mut self, state: &mut State, kick: Kick, solved: &[Mechanism]) {
        for (machine, solved) in self.list.iter_mut().zip(solved) {
            machine.take_forces(solved, kick.span());
            let mut first = 0;
            for member in &machine.members {
                let memory = &mut state.links[member.link].memory;
                (memory.forces, memory.reaction, memory.tried_ballast) = Default::default();
                for (row, &force) in
                    machine.rows.iter().zip(&machine.forces).take(member.end).skip(first)
                {
                    memory.forces[row.tag.0] = force;
                    if row.tag < Tag::BALLAST {
                        memory.reaction = [0, 1].map(|k| memory.reaction[k] + row.load[k] * force);
                    } else {
                        let pair = (row.tag.0 - Tag::BALLAST.0) / 2;
                        memory.tried_ballast[pair] = kick.span() / row.law.softness;
                    }
                }
                first = member.end;
            }
        }
    }

    /// Once the bodies have moved as a solve told them. Returns whether every joint could be closed.
    pub fn close(&mut self, state: &mut State, aim: Aim, solved: &mut [Mechanism]) -> Result<bool> {
        let mut all = self.list.iter_mut().zip(solved);
        all.try_fold(true, |closed, (machine, solved)| {
            Ok(machine.close(state, aim, solved)? && closed)
        })
    }
}

impl Machine {
    fn describe(
        &mut self,
        state: &State,
        places: &[u32],
        aim: Aim,
        out: &mut Mechanism,
    ) -> Result<()> {
        let Self { bodies, members, rows, unscale, .. } = self;
        let solids = || bodies.iter().map(|&slot| &state.bodies[slot as usize]);
        out.start(bodies.iter().copied().zip(solids().map(|body| state.details.mobility(body))));
        unscale.clear();
        unscale.extend(solids().map(|body| {
            state.details.unscale(body)
                * state.details.normal.map_or(DMat3::IDENTITY, DMat3::from_diagonal)
        }));
        rows.clear();
        let (mut weights, mut is_finite) = (Vec::with_capacity(4), true);
        for member in members {
            let (link, ends) = (&state.links[member.link], Link::ends(&state.bodies, member.slots));
            let (pose, partner) = (link.pose(ends), link.partner(state));
            let partner = partner.map(|(other, slots, weight)| {
                let gradient = other.pose(Link::ends(&state.bodies, slots)).gradient(other.gauge);
                (slots, gradient.map(|end| end.map(|part| part * weight)))
            });
            let mut add = |Term { tag, mut law, gradient, scale, measure }: Term| {
                let (mut bias, mut span, mut guess) = (0.0, 1.0, 0.0);
                if let Aim::Velocities(kick) = aim {
                    (bias, span) = (rate(&gradient, ends), kick.span());
                    guess = if state.solver.warm_start { link.memory.forces[tag.0] } else { 0.0 };
                    match (kick.phase, measure) {
                        (Phase::Closing, _) if law.is_elastic => {
                            law = Law::force(link.memory.forces[tag.0])
                        }
                        (Phase::Closing, _) | (_, Measure::Velocity) => {}
                        _ => bias += link.memory.bends[tag.0] * kick.h,
                    }
                }
                weights.clear();
                let mut weigh = |slots: [u32; 2], gradient: &[[DVec3; 2]; 2]| {
                    for (slot, [linear, angular]) in slots.into_iter().zip(gradient) {
                        if let Some(&place) = places.get(slot as usize) {
                            let v = state.details.flattened(linear * scale);
                            let s = unscale[place as usize].transpose_mul_vec3(angular * scale);
                            weights.push((place as usize, [v.x, v.y, v.z, s.x, s.y, s.z]));
                        }
                    }
                };
                weigh(member.slots, &gradient);
                if let Some((slots, gradient)) = partner.as_ref().filter(|_| tag < Tag::BALLAST) {
                    weigh(*slots, gradient);
                    if let Aim::Velocities(_) = aim {
                        bias += rate(gradient, Link::ends(&state.bodies, *slots));
                    }
                }
                let impulse = span / scale;
                let row = Row {
                    bias: (bias - law.rate) * scale,
                    compliance: law.softness * scale / impulse,
                    bounds: [law.bounds[0] * impulse, law.bounds[1] * impulse],
                    impulse: guess * impulse,
                };
                is_finite &= tag != Tag::MOTOR
                    || law.rate.is_finite()
                        && law.bounds[0] < f64::INFINITY
                        && law.bounds[1] > f64::NEG_INFINITY;
                out.add(row, &weights);
                let [force, torque] = gradient[1];
                rows.push(Given {
                    tag,
                    law,
                    scale,
                    measure,
                    load: [force, torque - pose.arms[1].cross(force)],
                });
            };
            link.terms(state, member.slots, &pose, aim, &mut add);
            if let Aim::Velocities(kick) = aim {
                link.ballast(state, member.slots, &pose, kick, &mut add);
            }
            member.end = rows.len();
            if let (false, Aim::Velocities(Kick { time, .. })) = (is_finite, aim) {
                return invalid(
                    "motor",
                    format!("the target of joint {} is not finite near t = {time} s", member.link),
                );
            }
        }
        Ok(())
    }

    fn take_forces(&mut self, solved: &Mechanism, span: f64) {
        let force = |(k, row): (usize, &Given)| {
            Some(solved.impulse(k) * row.scale / span).filter(|force| force.is_finite())
        };
        self.forces.clear();
        self.forces.extend(self.rows.iter().enumerate().map(force).map(Option::unwrap_or_default));
    }

    /// Moves the bodies on until each row's gauge has changed as the solve meant it to, along arcs and not
    /// only along their tangents. This is Newton's method with the solve's own factor, and as the velocities
    /// change to match, it is the SHAKE scheme: joints neither drift nor take energy.
    fn close(&mut self, state: &mut State, aim: Aim, solved: &mut Mechanism) -> Result<bool> {
        let h = if let Aim::Velocities(kick) = aim { kick.h } else { 1.0 };
        if let Aim::Positions = aim {
            self.take_forces(solved, 1.0);
        }
        let (travel, motor) = self.relentless_travel(state, h);
        let tolerance = state.solver.joint_tolerance().min(0.2 * CONTRADICTED * travel).max(1e-10);
        self.corrections.clear();
        self.corrections.resize(self.rows.len(), 0.0);
        let mut worst = f64::INFINITY;
        for round in 0..=MAX_CORRECTIONS {
            let before = std::mem::replace(&mut worst, self.find_errors(state, h, solved));
            if worst <= tolerance || worst > 0.9 * before || round == MAX_CORRECTIONS {
                break;
            }
            for (sum, error) in self.corrections.iter_mut().zip(&self.errors) {
                *sum += error;
            }
            let changes = solved.correct(&mut self.errors);
            let turn = |k: usize| self.unscale[k] * DVec3::from_slice(&changes[k][3..]) * h;
            let most =
                (0..changes.len()).map(|k| turn(k).length_squared()).fold(0.0, f64::max).sqrt();
            let trusted = (Link::MAX_TURN / most).min(1.0);
            for (k, &slot) in self.bodies.iter().enumerate() {
                let (body, shift, turn) = (
                    &mut state.bodies[slot as usize],
                    DVec3::from_slice(&changes[k]) * (h * trusted),
                    turn(k) * trusted,
                );
                (body.position, body.orientation) =
                    (body.position + shift, rotation::turned(body.orientation, turn));
                if let Aim::Velocities(_) = aim {
                    (body.velocity, body.spin) = (body.velocity + shift / h, body.spin + turn / h);
                }
            }
            for ((force, row), impulse) in self.forces.iter_mut().zip(&self.rows).zip(&self.errors)
            {
                *force += impulse * row.scale * trusted
                    / if let Aim::Velocities(kick) = aim { kick.span() } else { 1.0 };
            }
        }
        let is_closed = worst <= state.solver.joint_trigger();
        if let Aim::Velocities(_) = aim {
            self.remember(state, h, is_closed);
        }
        match worst > tolerance.max(CONTRADICTED * travel) {
            true => Err(Error::Contradiction { joint: JointId(motor) }),
            false => Ok(is_closed),
        }
    }

    /// The furthest that a motor which nothing can hold back goes in this substep, in sizes, and its link.
    fn relentless_travel(&self, state: &State, h: f64) -> (f64, usize) {
        let travels = self.each_row().filter(|(_, k)| self.rows[*k].tag == Tag::MOTOR).filter_map(
            |(member, k)| {
                let (link, row) = (&state.links[member.link], &self.rows[k]);
                let travel = (row.law.rate * h * row.scale / link.size).abs();
                (travel > 1e-8 && link.motor.as_ref()?.is_relentless())
                    .then_some((travel, member.link))
            },
        );
        travels.max_by(|p, q| p.0.total_cmp(&q.0)).unwrap_or((f64::INFINITY, 0))
    }

    fn each_row(&self) -> impl Iterator<Item = (&Member, usize)> {
        let firsts = [0].into_iter().chain(self.members.iter().map(|member| member.end));
        self.members
            .iter()
            .zip(firsts)
            .flat_map(|(member, first)| (first..member.end).map(move |k| (member, k)))
    }

    /// Lists by how much each row's chord misses its law, and returns the worst miss in sizes.
    fn find_errors(&mut self, state: &State, h: f64, solved: &Mechanism) -> f64 {
        let mut worst = 0.0_f64;
        self.errors.clear();
        for member in &self.members {
            let link = &state.links[member.link];
            let (pose, mut most) = (link.pose(Link::ends(&state.bodies, member.slots)), 0.0_f64);
            for k in self.errors.len()..member.end {
                let Given { law, scale, measure, .. } = &self.rows[k];
                let meant = h * (law.rate - law.softness * self.forces[k]);
                let is_held = law.bounds != Row::UNBOUNDED
                    && (solved.is_held(k)
                        || !(law.bounds[0] < self.forces[k] && self.forces[k] < law.bounds[1]));
                let miss = match *measure {
                    _ if is_held => 0.0,
                    Measure::Gauge(gauge, from) => pose.value(gauge) - from - meant,
                    Measure::Coordinate(from) => link.coordinate(state, &pose) - from - meant,
                    Measure::Velocity => 0.0,
                };
                self.errors.push(miss * scale / h);
                most = most.max((miss * scale).abs());
            }
            worst = worst.max(most / link.size);
        }
        worst
    }

    /// Keeps the corrected forces, and how the paths bent, which is the next substep's guess.
    fn remember(&self, state: &mut State, h: f64, is_closed: bool) {
        for (member, k) in self.each_row() {
            let (row, memory) = (&self.rows[k], &mut state.links[member.link].memory);
            if let Some(bend) = memory.bends.get_mut(row.tag.0) {
                let more = (self.corrections[k] + self.errors[k]) / (row.scale * h);
                *bend =
                    if is_closed && more.is_finite() && more != 0.0 { *bend + more } else { 0.0 };
                let gain = if is_closed { self.forces[k] - memory.forces[row.tag.0] } else { 0.0 };
                memory.forces[row.tag.0] += gain;
                memory.reaction = [0, 1].map(|part| memory.reaction[part] + row.load[part] * gain);
            }
        }
    }
}
