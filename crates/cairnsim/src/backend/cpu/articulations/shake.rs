//! Closing the joints of a machine after its bodies have moved.

use super::rows::Given;
use super::{Articulation, Member};
use crate::base::error::{Error, Result};
use crate::base::ids::JointId;
use crate::base::rotation;
use crate::physics::joints::{JointConstraint, RateOf, RowId, SolveLevel};
use crate::state::State;
use cairnsim_solve::{Articulation as ArticulationSolver, Row};
use glam::DVec3;

const MAX_CORRECTIONS: usize = 30;
/// A motor that nothing can hold back is contradicted if a joint stays open by this share of its travel.
const CONTRADICTED: f64 = 0.05;

impl Articulation {
    /// Moves the bodies on until each row's gauge has changed as the solve meant it to, along arcs and not
    /// only along their tangents. This is Newton's method with the solve's own factor, and as the velocities
    /// change to match, it is the SHAKE scheme: joints neither drift nor take energy.
    pub fn correct_positions(
        &mut self,
        state: &mut State,
        aim: SolveLevel,
        solved: &mut ArticulationSolver,
    ) -> Result<bool> {
        let h = if let SolveLevel::Velocities(kick) = aim { kick.h } else { 1.0 };
        if let SolveLevel::Positions = aim {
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
            let trusted = (cairnsim_tuning::joints::MAX_TURN / most).min(1.0);
            for (k, &slot) in self.bodies.iter().enumerate() {
                let (body, shift, turn) = (
                    &mut state.bodies.now[slot as usize],
                    DVec3::from_slice(&changes[k]) * (h * trusted),
                    turn(k) * trusted,
                );
                (body.position, body.orientation) =
                    (body.position + shift, rotation::turned(body.orientation, turn));
                if let SolveLevel::Velocities(_) = aim {
                    (body.velocity, body.spin) = (body.velocity + shift / h, body.spin + turn / h);
                }
            }
            for ((force, row), impulse) in self.forces.iter_mut().zip(&self.rows).zip(&self.errors)
            {
                *force += impulse * row.scale * trusted
                    / if let SolveLevel::Velocities(kick) = aim { kick.span() } else { 1.0 };
            }
        }
        let is_closed = worst <= state.solver.joint_trigger();
        if let SolveLevel::Velocities(_) = aim {
            self.remember(state, h, is_closed);
        }
        match worst > tolerance.max(CONTRADICTED * travel) {
            true => Err(Error::Contradiction { joint: JointId(motor) }),
            false => Ok(is_closed),
        }
    }

    /// The furthest that a motor which nothing can hold back goes in this substep, in sizes, and its link.
    fn relentless_travel(&self, state: &State, h: f64) -> (f64, usize) {
        let travels = self
            .each_row()
            .filter(|(_, k)| self.rows[*k].tag == RowId::MOTOR)
            .filter_map(|(member, k)| {
                let (link, row) = (&state.joints[member.link], &self.rows[k]);
                let travel = (row.law.rate * h * row.scale / link.size).abs();
                (travel > 1e-8 && link.motor.as_ref()?.is_relentless())
                    .then_some((travel, member.link))
            });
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
    fn find_errors(&mut self, state: &State, h: f64, solved: &ArticulationSolver) -> f64 {
        let (mut worst, per_second) = (0.0_f64, 1.0 / h);
        self.errors.clear();
        for member in &self.members {
            let link = &state.joints[member.link];
            let (pose, mut most) =
                (link.pose(JointConstraint::ends(&state.bodies.now, member.slots)), 0.0_f64);
            for k in self.errors.len()..member.end {
                let Given { law, scale, measure, .. } = &self.rows[k];
                let meant = h * (law.rate - law.softness * self.forces[k]);
                let is_held = law.bounds != Row::UNBOUNDED
                    && (solved.is_at_bound(k)
                        || !(law.bounds[0] < self.forces[k] && self.forces[k] < law.bounds[1]));
                let miss = match *measure {
                    _ if is_held => 0.0,
                    RateOf::Gauge(gauge, from) => pose.value(gauge) - from - meant,
                    RateOf::Coordinate(from) => {
                        link.coordinate(state.joint_context(), &pose) - from - meant
                    }
                    RateOf::Velocity => 0.0,
                };
                self.errors.push(miss * scale * per_second);
                most = most.max((miss * scale).abs());
            }
            worst = worst.max(most / link.size);
        }
        worst
    }

    /// Keeps the corrected forces, and how the paths bent, which is the next substep's guess.
    fn remember(&self, state: &mut State, h: f64, is_closed: bool) {
        for (member, k) in self.each_row() {
            let (row, memory) = (&self.rows[k], &mut state.joints[member.link].last_solve);
            if let Some(bend) = memory.curvatures.get_mut(row.tag.0) {
                let more = (self.corrections[k] + self.errors[k]) / (row.scale * h);
                match is_closed && more.is_finite() && more != 0.0 {
                    true => bend.follow(more),
                    false => *bend = Default::default(),
                }
                let gain = if is_closed { self.forces[k] - memory.forces[row.tag.0] } else { 0.0 };
                memory.forces[row.tag.0] += gain;
                memory.reaction = [0, 1].map(|part| memory.reaction[part] + row.load[part] * gain);
            }
        }
    }
}
