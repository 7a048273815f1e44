//! The position correction of an articulation after its bodies have moved: the SHAKE scheme.

use super::Articulation;
use super::rows::BuiltRow;
use crate::base::error::{Error, Result};
use crate::base::ids::JointId;
use crate::base::rotation;
use crate::physics::joints::{JointConstraint, RateOf, RowId, SolveLevel};
use crate::state::State;
use cairnsim_solve::{Articulation as ArticulationSolver, Row};
use cairnsim_tuning::joints::{self as tuning, CONTRADICTION_ERROR, MAX_CORRECTIONS};
use glam::DVec3;

impl Articulation {
    /// Moves the bodies until each row's function has changed by what the solve intended. The solve is linear, so it
    /// misses the curvature of the functions. This is a simplified Newton's method, which reuses the solve's
    /// factorisation. After a velocity solve, the velocities and forces change to match, so joints neither drift nor
    /// lose energy.
    ///
    /// Returns whether the error that is left is too small to trigger a projection. Fails if an ideal motor drives
    /// against joints or limits that cannot give way.
    pub fn correct_positions(
        &mut self,
        state: &mut State,
        level: SolveLevel,
        solved: &mut ArticulationSolver,
    ) -> Result<bool> {
        let h = if let SolveLevel::Velocities(kick) = level { kick.h } else { 1.0 };
        if let SolveLevel::Positions = level {
            self.take_forces(solved, 1.0);
        }
        let (travel, motor) = self.ideal_motor_travel(state, h);
        // What is left changes the next substep's velocities by itself over `h`, so it must shrink with `h`.
        let share = if let SolveLevel::Velocities(kick) = level { h / kick.step } else { 1.0 };
        let tolerance = (state.solver.joint_tolerance() * share)
            .min(tuning::MOTOR_TOLERANCE * CONTRADICTION_ERROR * travel)
            .max(tuning::MIN_TOLERANCE);
        self.corrections.clear();
        self.corrections.resize(self.rows.len(), 0.0);
        let mut worst = f64::INFINITY;
        for round in 0..=MAX_CORRECTIONS {
            let before = std::mem::replace(&mut worst, self.find_errors(state, h, solved));
            if worst <= tolerance
                || worst > tuning::STALL_RATIO * before
                || round == MAX_CORRECTIONS
            {
                break;
            }
            for (sum, error) in self.corrections.iter_mut().zip(&self.errors) {
                *sum += error;
            }
            let changes = solved.correct(&mut self.errors);
            let turn = |k: usize| self.unscale[k] * DVec3::from_slice(&changes[k][3..]) * h;
            let most =
                (0..changes.len()).map(|k| turn(k).length_squared()).fold(0.0, f64::max).sqrt();
            let step_fraction = (tuning::MAX_TURN / most).min(1.0);
            for (k, &slot) in self.bodies.iter().enumerate() {
                let (body, shift, turn) = (
                    &mut state.bodies.now[slot as usize],
                    DVec3::from_slice(&changes[k]) * (h * step_fraction),
                    turn(k) * step_fraction,
                );
                (body.position, body.orientation) =
                    (body.position + shift, rotation::turned(body.orientation, turn));
                if let SolveLevel::Velocities(_) = level {
                    (body.velocity, body.spin) = (body.velocity + shift / h, body.spin + turn / h);
                }
            }
            for ((force, row), impulse) in self.forces.iter_mut().zip(&self.rows).zip(&self.errors)
            {
                *force += impulse * row.scale * step_fraction
                    / if let SolveLevel::Velocities(kick) = level { kick.span() } else { 1.0 };
            }
        }
        let is_closed = worst <= state.solver.joint_trigger();
        if let SolveLevel::Velocities(_) = level {
            self.store_corrections(state, h, is_closed);
        }
        match worst > tolerance.max(CONTRADICTION_ERROR * travel) {
            true => Err(Error::Contradiction { joint: JointId(motor) }),
            false => Ok(is_closed),
        }
    }

    /// The furthest that any ideal motor moves its coordinate in this substep, in sizes of its joint, and the index of
    /// that joint. The travel is infinite if no ideal motor moves.
    fn ideal_motor_travel(&self, state: &State, h: f64) -> (f64, usize) {
        let travels = self.each_row().filter(|(_, k)| self.rows[*k].id == RowId::MOTOR).filter_map(
            |(member, k)| {
                let (joint, row) = (&state.joints[member.joint], &self.rows[k]);
                let travel = (row.law.rate * h * row.scale / joint.size).abs();
                (travel > tuning::MIN_MOTOR_TRAVEL && joint.motor.as_ref()?.is_ideal())
                    .then_some((travel, member.joint))
            },
        );
        travels.max_by(|p, q| p.0.total_cmp(&q.0)).unwrap_or((f64::INFINITY, 0))
    }

    /// Fills `errors` with how far each row's function has changed beyond what its law prescribes, divided by `h`. A
    /// row whose force is at a bound has no error. Returns the largest error, in sizes of its joint.
    fn find_errors(&mut self, state: &State, h: f64, solved: &ArticulationSolver) -> f64 {
        let (mut worst, per_second) = (0.0_f64, 1.0 / h);
        self.errors.clear();
        for member in &self.members {
            let joint = &state.joints[member.joint];
            let (pose, mut most) =
                (joint.pose(JointConstraint::ends(&state.bodies.now, member.slots)), 0.0_f64);
            for k in self.errors.len()..member.end {
                let BuiltRow { law, scale, rate_of, .. } = &self.rows[k];
                let intended = h * (law.rate - law.compliance * self.forces[k]);
                let is_at_bound = law.bounds != Row::UNBOUNDED
                    && (solved.is_at_bound(k)
                        || !(law.bounds[0] < self.forces[k] && self.forces[k] < law.bounds[1]));
                let error = match *rate_of {
                    _ if is_at_bound => 0.0,
                    RateOf::Function(function, from) => pose.value(function) - from - intended,
                    RateOf::Coordinate(from) => {
                        joint.coordinate(state.joint_context(), &pose) - from - intended
                    }
                    RateOf::Velocity | RateOf::Speed(_) => 0.0,
                };
                self.errors.push(error * scale * per_second);
                most = most.max((error * scale).abs());
            }
            worst = worst.max(most / joint.size);
        }
        worst
    }

    /// Stores the corrected forces and reactions in the joints, and updates each row's curvature term for the next
    /// substep. If the correction failed, the forces stay as solved and the curvature terms are reset.
    fn store_corrections(&self, state: &mut State, h: f64, is_closed: bool) {
        for (member, k) in self.each_row() {
            let (row, last_solve) = (&self.rows[k], &mut state.joints[member.joint].last_solve);
            if let Some(curvature) = last_solve.curvatures.get_mut(row.id.0) {
                let excess = (self.corrections[k] + self.errors[k]) / (row.scale * h);
                match is_closed && excess.is_finite() && excess != 0.0 {
                    true => curvature.update(excess),
                    false => *curvature = Default::default(),
                }
                let gain =
                    if is_closed { self.forces[k] - last_solve.forces[row.id.0] } else { 0.0 };
                last_solve.forces[row.id.0] += gain;
                last_solve.reaction =
                    [0, 1].map(|part| last_solve.reaction[part] + row.load[part] * gain);
            }
        }
    }
}
