//! Links as mechanisms of the solver.

mod shake;
mod rows;

use crate::base::error::Result;
use crate::base::time::Kick;
use crate::physics::joints::{JointConstraint, RowId, SolveLevel};
use crate::state::State;
use cairnsim_solve::Articulation as ArticulationSolver;
use glam::DMat3;
use rows::Given;

#[derive(Clone)]
struct Member {
    link: usize,
    slots: [u32; 2],
    /// Where its rows end.
    end: usize,
}

/// Links that share free bodies, directly or through others.
#[derive(Clone, Default)]
struct Articulation {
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
pub(super) struct Articulations {
    list: Vec<Articulation>,
    /// By slot: a body's place in its machine.
    places: Vec<u32>,
    numbering: u64,
}

impl Articulations {
    /// Pairs of slots that are tied together.
    pub fn joined_pairs(&self) -> impl Iterator<Item = [u32; 2]> {
        self.list.iter().flat_map(|machine| machine.bodies.array_windows().copied())
    }

    pub fn bodies(&self) -> impl Iterator<Item = u32> {
        self.list.iter().flat_map(|machine| machine.bodies.iter().copied())
    }

    fn group(&mut self, state: &State) {
        self.numbering = state.bodies.numbering;
        self.list.clear();
        let free = if state.joints.is_empty() { 0 } else { state.bodies.layout.bodies() };
        let held = || {
            state
                .joints
                .iter()
                .enumerate()
                .filter_map(|(k, link)| Some((k, link, link.slots(state.joint_context())?)))
        };
        let bodies_of = |link: &JointConstraint, slots: [u32; 2]| {
            let geared =
                link.partner(state.joint_context()).into_iter().flat_map(|partner| partner.1);
            slots
                .into_iter()
                .chain(geared)
                .filter(|&slot| (slot as usize) < free)
                .collect::<Vec<_>>()
        };
        let mut clusters = cairnsim_solve::UnionFind::new(free);
        for (_, link, slots) in held() {
            bodies_of(link, slots).array_windows().for_each(|&pair| clusters.join(pair));
        }
        let mut machine_of = vec![usize::MAX; free];
        self.places = vec![u32::MAX; free];
        for (index, link, slots) in held() {
            let bodies = bodies_of(link, slots);
            let machine = &mut machine_of[clusters.root(bodies[0]) as usize];
            *machine = self.list.len().min(*machine);
            self.list.resize_with(self.list.len().max(*machine + 1), Articulation::default);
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

    pub fn build_rows(
        &mut self,
        state: &State,
        aim: SolveLevel,
        out: &mut Vec<ArticulationSolver>,
    ) -> Result<()> {
        if self.numbering != state.bodies.numbering {
            self.group(state);
        }
        out.resize_with(self.list.len(), ArticulationSolver::default);
        self.list
            .iter_mut()
            .zip(out)
            .try_for_each(|(machine, out)| machine.build_rows(state, &self.places, aim, out))
    }

    /// Keeps the forces of a solve.
    pub fn store_forces(&mut self, state: &mut State, kick: Kick, solved: &[ArticulationSolver]) {
        for (machine, solved) in self.list.iter_mut().zip(solved) {
            machine.take_forces(solved, kick.span());
            let mut first = 0;
            for member in &machine.members {
                let memory = &mut state.joints[member.link].last_solve;
                (memory.forces, memory.reaction, memory.trial_added_inertia) = Default::default();
                for (row, &force) in
                    machine.rows.iter().zip(&machine.forces).take(member.end).skip(first)
                {
                    memory.forces[row.tag.0] = force;
                    if row.tag < RowId::ADDED_INERTIA {
                        memory.reaction = [0, 1].map(|k| memory.reaction[k] + row.load[k] * force);
                    } else {
                        let pair = (row.tag.0 - RowId::ADDED_INERTIA.0) / 2;
                        memory.trial_added_inertia[pair] = kick.span() / row.law.softness;
                    }
                }
                first = member.end;
            }
        }
    }

    /// Once the bodies have moved as a solve told them. Returns whether every joint could be closed.
    pub fn correct_positions(
        &mut self,
        state: &mut State,
        aim: SolveLevel,
        solved: &mut [ArticulationSolver],
    ) -> Result<bool> {
        let mut all = self.list.iter_mut().zip(solved);
        all.try_fold(true, |closed, (machine, solved)| {
            Ok(machine.correct_positions(state, aim, solved)? && closed)
        })
    }
}

impl Articulation {
    fn take_forces(&mut self, solved: &ArticulationSolver, span: f64) {
        let force = |(k, row): (usize, &Given)| {
            Some(solved.impulse(k) * row.scale / span).filter(|force| force.is_finite())
        };
        self.forces.clear();
        self.forces.extend(self.rows.iter().enumerate().map(force).map(Option::unwrap_or_default));
    }
}
