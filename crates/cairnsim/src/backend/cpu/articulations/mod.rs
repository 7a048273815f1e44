//! Groups the joints into articulations, gives their rows to the solver, and corrects their positions after the move.

mod mobility;
mod shake;
mod rows;
mod limits;

use crate::base::error::Result;
use crate::base::time::{Kick, Phase};
use crate::bodies::history::Twist;
use crate::model::motor::Motor;
use crate::physics::joints::{JointConstraint, LastSolve, RateOf, RowId, SolveLevel};
use crate::state::State;
use cairnsim_solve::Articulation as ArticulationSolver;
use glam::{DMat3, DVec3};
use rows::{BuiltLock, BuiltRow};
use std::ops::Range;

/// A joint within an articulation.
#[derive(Clone, Default)]
struct Member {
    /// Its index among the world's joints.
    joint: usize,
    /// The slots of its bodies, with `NONE` for the world.
    slots: [u32; 2],
    /// Its indices among the articulation's locks.
    locks: Range<usize>,
    /// Its indices among the articulation's other rows.
    rows: Range<usize>,
    /// What kinematic walls add to its relative twist, at the instant of the kick.
    of_walls: Twist,
}

/// A connected set of dynamic bodies and the joints between them. The solver factors its rows together.
#[derive(Clone, Default)]
struct Articulation {
    /// The slots of its dynamic bodies.
    bodies: Vec<u32>,
    members: Vec<Member>,
    locks: Vec<BuiltLock>,
    rows: Vec<BuiltRow>,
    /// For each body, the matrix that turns the solver's scaled spin into angular velocity, as it was when the rows
    /// were built.
    unscale: Vec<DMat3>,
    /// For each lock and then each other row, the error of its mean rate over the substep, in m/s. The solver's
    /// correction overwrites it with the impulse that removes it.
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
            articulation.members.push(Member { joint: index, slots, ..Member::default() });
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
                for (lock, force) in
                    articulation.locks[member.locks.clone()].iter().zip(&mut last.forces)
                {
                    *force = lock.force;
                }
                for row in &articulation.rows[member.rows.clone()] {
                    last.forces[row.id.0] = row.force;
                    if let RateOf::Coordinate(value) | RateOf::Speed(value) = row.rate_of {
                        last.coordinate_before = [value, row.rate_before];
                    }
                    if let Some(added) = row.id.0.checked_sub(RowId::ADDED_INERTIA.0) {
                        last.trial_added_inertia[added / 2] = kick.span() / row.law.compliance;
                    }
                }
                articulation.add_forces(
                    (member, last),
                    kick,
                    |_, lock| lock.force,
                    |_, row| row.force,
                );
            }
        }
    }

    /// Adds to the joints' loads what the solve for restitution has added to their forces.
    pub fn add_impact_forces(&self, state: &mut State, kick: Kick, solved: &[ArticulationSolver]) {
        for (articulation, solved) in self.list.iter().zip(solved) {
            let of_lock = |k, lock: &BuiltLock| {
                finite_or_zero(solved.lock_impulse(k) * lock.scale / kick.span() - lock.force)
            };
            let of_row = |k, row: &BuiltRow| {
                finite_or_zero(solved.impulse(k) * row.scale / kick.span() - row.force)
            };
            for member in &articulation.members {
                let last = &mut state.joints[member.joint].last_solve;
                articulation.add_forces((member, last), kick, of_lock, of_row);
                let motor = member.rows.clone().find(|&k| articulation.rows[k].id == RowId::MOTOR);
                last.motor_impact += motor.map_or(0.0, |k| of_row(k, &articulation.rows[k]));
                // After the second solve the rate of a limit is zero, and not the one that closed its gap.
                for (k, row) in articulation.limits(member) {
                    last.rigid_work -=
                        0.5 * (of_row(k, row) + row.force) * kick.span() * row.law.rate;
                }
            }
        }
    }

    /// Measures the mobility of one coordinate in each articulation. Mobilities change slowly, so they take turns.
    pub fn measure_mobilities(&self, state: &mut State, solved: &mut [ArticulationSolver]) {
        for (articulation, solved) in self.list.iter().zip(solved) {
            articulation.measure_mobility(state, solved);
        }
    }

    /// The bodies of each articulation that has an ideal motor and no spring, in the order of the slots, each with the
    /// largest bounding radius in its articulation, in m. The motors set the amplitude of such a machine exactly, so
    /// its error is measured against its size, even where it comes to a stop.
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
    /// Turns the solver's impulses into forces over the time `span`, in s.
    fn take_forces(&mut self, solved: &ArticulationSolver, span: f64) {
        let per_second = 1.0 / span;
        for (k, lock) in self.locks.iter_mut().enumerate() {
            lock.force = finite_or_zero(solved.lock_impulse(k) * lock.scale * per_second);
        }
        for (k, row) in self.rows.iter_mut().enumerate() {
            row.force = finite_or_zero(solved.impulse(k) * row.scale * per_second);
        }
    }

    /// Adds forces that act in a kick to a joint's reaction and work. The two functions give the force of a lock and of
    /// another row, from its index and its record.
    #[inline(always)]
    fn add_forces(
        &self,
        (member, last): (&Member, &mut LastSolve),
        kick: Kick,
        of_lock: impl Fn(usize, &BuiltLock) -> f64,
        of_row: impl Fn(usize, &BuiltRow) -> f64,
    ) {
        let (mut reaction, mut power) = ([DVec3::ZERO; 2], 0.0);
        for (lock, k) in self.locks[member.locks.clone()].iter().zip(member.locks.start..) {
            let force = of_lock(k, lock);
            lock.add_load(&mut reaction, force);
            power += force * 0.5 * (lock.rate_before + lock.rate);
        }
        // The closing kick of a trapezoidal substep has no verdict, and only a limit can have an impact in it.
        if kick.phase == Phase::Closing {
            power = 0.0;
        }
        for (row, k) in self.rows[member.rows.clone()].iter().zip(member.rows.start..) {
            let force = if row.id < RowId::ADDED_INERTIA { of_row(k, row) } else { continue };
            row.add_load(&mut reaction, force);
            if row.id.is_limit() {
                power += force * 0.5 * (row.rate_before + row.law.rate);
            }
        }
        let ([force, torque], [velocity, spin]) = (reaction, member.of_walls);
        last.reaction = [last.reaction[0] + force, last.reaction[1] + torque];
        last.rigid_work += kick.span() * power;
        last.wall_work -= kick.span() * (force.dot(velocity) + torque.dot(spin));
    }
}

#[inline(always)]
fn finite_or_zero(force: f64) -> f64 {
    if force.is_finite() { force } else { 0.0 }
}
