//! Groups the joints into articulations, gives their rows to the solver, and corrects their positions after the move.

mod mobility;
mod shake;
mod rows;

use crate::base::error::Result;
use crate::base::time::Kick;
use crate::model::motor::Motor;
use crate::physics::joints::{JointConstraint, RateOf, RowId, SolveLevel};
use crate::state::State;
use cairnsim_solve::Articulation as ArticulationSolver;
use glam::DMat3;
use rows::BuiltRow;

/// A joint within an articulation.
#[derive(Clone)]
struct Member {
    /// Its index among the world's joints.
    joint: usize,
    /// The slots of its bodies, with `NONE` for the world.
    slots: [u32; 2],
    /// The index after its last row among the articulation's rows. Its first row follows those of the member before.
    end: usize,
}

/// A connected set of dynamic bodies and the joints between them. The solver factors its rows together.
#[derive(Clone, Default)]
struct Articulation {
    /// The slots of its dynamic bodies.
    bodies: Vec<u32>,
    members: Vec<Member>,
    rows: Vec<BuiltRow>,
    /// For each body, the matrix that turns the solver's scaled spin into angular velocity, as it was when the rows
    /// were built.
    unscale: Vec<DMat3>,
    /// The force of each row, in N or N m.
    forces: Vec<f64>,
    /// For each row, the sum of the errors that the rounds of the position correction have removed, in m/s.
    corrections: Vec<f64>,
    /// For each row, the error of its mean rate over the substep, in m/s. The solver's correction overwrites it with
    /// the impulse that removes it.
    errors: Vec<f64>,
}

/// All the articulations of a world.
#[derive(Clone, Default)]
pub(super) struct Articulations {
    list: Vec<Articulation>,
    /// The index of each jointed body within its articulation, by slot.
    places: Vec<u32>,
    /// The revision of the bodies for which the grouping was made.
    revision: u64,
}

impl Articulations {
    /// Pairs of slots that together connect the bodies of each articulation, for finding islands.
    pub fn joined_pairs(&self) -> impl Iterator<Item = [u32; 2]> {
        self.list.iter().flat_map(|articulation| articulation.bodies.array_windows().copied())
    }

    /// The slots of the dynamic bodies of all articulations.
    pub fn bodies(&self) -> impl Iterator<Item = u32> {
        self.list.iter().flat_map(|articulation| articulation.bodies.iter().copied())
    }

    /// Finds the articulations: the connected components of the dynamic bodies, with the joints that act now as edges.
    fn group(&mut self, state: &State) {
        self.revision = state.bodies.revision;
        self.list.clear();
        let free = if state.joints.is_empty() { 0 } else { state.bodies.partition.bodies() };
        let held = || {
            state
                .joints
                .iter()
                .enumerate()
                .filter_map(|(k, joint)| Some((k, joint, joint.slots(state.joint_context())?)))
        };
        let bodies_of = |joint: &JointConstraint, slots: [u32; 2]| {
            let geared = joint
                .gear_partner(state.joint_context())
                .into_iter()
                .flat_map(|(_, slots, _)| slots);
            slots
                .into_iter()
                .chain(geared)
                .filter(|&slot| (slot as usize) < free)
                .collect::<Vec<_>>()
        };
        let mut components = cairnsim_solve::UnionFind::new(free);
        for (_, joint, slots) in held() {
            bodies_of(joint, slots).array_windows().for_each(|&pair| components.join(pair));
        }
        let mut articulation_of = vec![usize::MAX; free];
        self.places = vec![u32::MAX; free];
        for (index, joint, slots) in held() {
            let bodies = bodies_of(joint, slots);
            let articulation = &mut articulation_of[components.root(bodies[0]) as usize];
            *articulation = self.list.len().min(*articulation);
            self.list.resize_with(self.list.len().max(*articulation + 1), Articulation::default);
            let articulation = &mut self.list[*articulation];
            articulation.members.push(Member { joint: index, slots, end: 0 });
            for slot in bodies {
                if self.places[slot as usize] == u32::MAX {
                    self.places[slot as usize] = articulation.bodies.len() as u32;
                    articulation.bodies.push(slot);
                }
            }
        }
    }

    /// Writes the rows of each articulation to `out`, after grouping the joints again if the slots have changed.
    pub fn build_rows(
        &mut self,
        state: &State,
        level: SolveLevel,
        out: &mut Vec<ArticulationSolver>,
    ) -> Result<()> {
        if self.revision != state.bodies.revision {
            self.group(state);
        }
        out.resize_with(self.list.len(), ArticulationSolver::default);
        self.list.iter_mut().zip(out).try_for_each(|(articulation, out)| {
            articulation.build_rows(state, &self.places, level, out)
        })
    }

    /// Stores the rows' forces from a velocity solve in their joints, with each joint's reaction, work and added
    /// inertia.
    pub fn store_forces(&mut self, state: &mut State, kick: Kick, solved: &[ArticulationSolver]) {
        for (articulation, solved) in self.list.iter_mut().zip(solved) {
            articulation.take_forces(solved, kick.span());
            for member in &articulation.members {
                let last = &mut state.joints[member.joint].last_solve;
                (last.forces, last.reaction, last.trial_added_inertia) = Default::default();
                (last.motor_impact, last.rigid_work, last.wall_work) = Default::default();
            }
            for (member, k) in articulation.each_row() {
                let (row, force) = (&articulation.rows[k], articulation.forces[k]);
                let last = &mut state.joints[member.joint].last_solve;
                last.forces[row.id.0] = force;
                if let RateOf::Coordinate(value) | RateOf::Speed(value) = row.rate_of {
                    last.coordinate_before = [value, row.rate_before];
                }
                match row.id.0.checked_sub(RowId::ADDED_INERTIA.0) {
                    None => row.add_force(last, force, kick),
                    Some(added) => {
                        last.trial_added_inertia[added / 2] = kick.span() / row.law.compliance
                    }
                }
            }
        }
    }

    /// Adds to the joints' loads what the solve for restitution has added to their forces.
    pub fn add_impact_forces(&self, state: &mut State, kick: Kick, solved: &[ArticulationSolver]) {
        for (articulation, solved) in self.list.iter().zip(solved) {
            for (member, k) in articulation.each_row() {
                let (row, last) =
                    (&articulation.rows[k], &mut state.joints[member.joint].last_solve);
                let force = solved.impulse(k) * row.scale / kick.span() - articulation.forces[k];
                if force.is_finite() && row.id < RowId::ADDED_INERTIA {
                    row.add_force(last, force, kick);
                    last.motor_impact += if row.id == RowId::MOTOR { force } else { 0.0 };
                }
            }
        }
    }

    /// Measures the mobility of one coordinate in each articulation. Mobilities change slowly, so they take turns.
    pub fn measure_mobilities(
        &self,
        state: &mut State,
        kick: Kick,
        solved: &mut [ArticulationSolver],
    ) {
        for (articulation, solved) in self.list.iter().zip(solved) {
            articulation.measure_mobility(state, kick, solved);
        }
    }

    /// The bodies of each articulation that has an ideal motor and no spring, in the order of the slots, each with the
    /// largest bounding radius in its articulation, in m. The motors set the amplitude of such a machine exactly, so its
    /// error is measured against its size, even where it comes to a stop.
    pub fn driven_lengths(&self, state: &State) -> Vec<(usize, f64)> {
        let mut lengths = Vec::new();
        for Articulation { bodies, members, .. } in &self.list {
            let joints = || members.iter().map(|member| &state.joints[member.joint]);
            if joints().any(|joint| joint.motor.as_ref().is_some_and(Motor::is_ideal))
                && !joints().any(JointConstraint::has_spring)
            {
                let records = bodies.iter().map(|&slot| &state.bodies.now[slot as usize]);
                let radius = records
                    .filter(|body| body.is_free())
                    .map(|body| body.radius)
                    .fold(0.0, f64::max);
                lengths.extend(bodies.iter().map(|&slot| (slot as usize, radius)));
            }
        }
        lengths.sort_unstable_by_key(|&(slot, _)| slot);
        lengths
    }

    /// Corrects the positions of every articulation, after the bodies have moved as a solve prescribed. Returns whether
    /// every joint's error is then too small to trigger a projection.
    pub fn correct_positions(
        &mut self,
        state: &mut State,
        level: SolveLevel,
        solved: &mut [ArticulationSolver],
    ) -> Result<bool> {
        let mut all = self.list.iter_mut().zip(solved);
        all.try_fold(true, |closed, (articulation, solved)| {
            if state.bodies.now[articulation.bodies[0] as usize].is_deferred() {
                return Ok(closed);
            }
            Ok(articulation.correct_positions(state, level, solved)? && closed)
        })
    }
}

impl Articulation {
    /// The index of each row, with the joint that it belongs to.
    fn each_row(&self) -> impl Iterator<Item = (&Member, usize)> {
        let firsts = [0].into_iter().chain(self.members.iter().map(|member| member.end));
        self.members
            .iter()
            .zip(firsts)
            .flat_map(|(member, first)| (first..member.end).map(move |k| (member, k)))
    }

    /// Turns the solver's impulses into forces over the time `span`, in s. A force that is not finite becomes zero.
    fn take_forces(&mut self, solved: &ArticulationSolver, span: f64) {
        let force = |(k, row): (usize, &BuiltRow)| {
            Some(solved.impulse(k) * row.scale / span).filter(|force| force.is_finite())
        };
        self.forces.clear();
        self.forces.extend(self.rows.iter().enumerate().map(force).map(Option::unwrap_or_default));
    }
}
