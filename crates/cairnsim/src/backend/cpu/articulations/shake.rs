//! The position correction of an articulation after its bodies have moved: the SHAKE scheme.

use super::{Articulation, Member};
use crate::base::error::{Error, Result};
use crate::base::ids::JointId;
use crate::base::rotation;
use crate::physics::joints::{JointConstraint, LastSolve, RateOf, RowId, RowLaw, SolveLevel};
use crate::state::State;
use cairnsim_solve::{Articulation as ArticulationSolver, Row};
use cairnsim_tuning::joints::{self as tuning, CONTRADICTION_ERROR, MAX_CORRECTIONS};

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
        let span = if let SolveLevel::Velocities(kick) = level { kick.span() } else { 1.0 };
        let mut worst = f64::INFINITY;
        for round in 0..=MAX_CORRECTIONS {
            let before = std::mem::replace(&mut worst, self.find_errors(state, h, solved));
            if worst <= tolerance
                || worst > tuning::STALL_RATIO * before
                || round == MAX_CORRECTIONS
            {
                break;
            }
            let (of_locks, of_rows) = self.errors.split_at_mut(self.locks.len());
            solved.correct(of_locks, of_rows);
            let spin = |k: usize| self.unscale[k] * solved.correction(k)[1];
            let fastest =
                (0..self.bodies.len()).map(|k| spin(k).length_squared()).fold(0.0, f64::max);
            let step_fraction = (tuning::MAX_TURN / (h * fastest.sqrt())).min(1.0);
            for (k, &slot) in self.bodies.iter().enumerate() {
                let body = &mut state.bodies.now[slot as usize];
                let (velocity, spin) =
                    (solved.correction(k)[0] * step_fraction, spin(k) * step_fraction);
                body.position += velocity * h;
                body.orientation = rotation::turned(body.orientation, spin * h);
                if let SolveLevel::Velocities(_) = level {
                    (body.velocity, body.spin) = (body.velocity + velocity, body.spin + spin);
                }
            }
            let per_second = step_fraction / span;
            for (lock, impulse) in self.locks.iter_mut().zip(of_locks) {
                lock.force += *impulse * lock.scale * per_second;
            }
            for (row, impulse) in self.rows.iter_mut().zip(of_rows) {
                row.force += *impulse * row.scale * per_second;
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
        let travel = |member: &Member| {
            let joint = &state.joints[member.joint];
            joint.motor.as_ref().filter(|motor| motor.is_ideal())?;
            let row = self.rows[member.rows.clone()].iter().find(|row| row.id == RowId::MOTOR)?;
            let travel = (row.law.rate * h * row.scale / joint.size).abs();
            (travel > tuning::MIN_MOTOR_TRAVEL).then_some((travel, member.joint))
        };
        let travels = self.members.iter().filter_map(travel);
        travels.max_by(|p, q| p.0.total_cmp(&q.0)).unwrap_or((f64::INFINITY, 0))
    }

    /// Fills `errors` with how far each function has changed beyond what its law prescribes, divided by `h`, and adds
    /// that to its `excess`. A row whose force is at a bound has no error. Returns the largest error, in sizes of its
    /// joint.
    fn find_errors(&mut self, state: &mut State, h: f64, solved: &ArticulationSolver) -> f64 {
        for member in &self.members {
            let ends = JointConstraint::ends(&state.bodies.now, member.slots);
            state.joints[member.joint].keep_geometry(ends);
        }
        self.errors.resize(self.locks.len() + self.rows.len(), 0.0);
        let (of_locks, of_rows) = self.errors.split_at_mut(self.locks.len());
        let (mut worst, per_second) = (0.0_f64, 1.0 / h);
        for Member { joint, slots, locks, rows, .. } in &self.members {
            let (joint, mut most) = (&state.joints[*joint], 0.0);
            let pose = joint.pose(JointConstraint::ends(&state.bodies.now, *slots));
            let mut rate_of_error = |error: f64, scale: f64| {
                let length = error * scale;
                most = if length.abs() > most { length.abs() } else { most };
                length * per_second
            };
            for (lock, out) in
                self.locks[locks.clone()].iter_mut().zip(&mut of_locks[locks.clone()])
            {
                let error = pose.deviations[lock.deviation] - lock.value_before - h * lock.rate;
                (lock.excess, *out) = (lock.excess + error, rate_of_error(error, lock.scale));
            }
            for (row, k) in self.rows[rows.clone()].iter_mut().zip(rows.start..) {
                let RowLaw { rate, compliance, bounds: bounds @ [low, high], .. } = row.law;
                let intended = h * (rate - compliance * row.force);
                let is_at_bound = || {
                    bounds != Row::UNBOUNDED
                        && (solved.is_at_bound(k) || !(low < row.force && row.force < high))
                };
                let error = match row.rate_of {
                    RateOf::Velocity | RateOf::Speed(_) => 0.0,
                    _ if is_at_bound() => 0.0,
                    RateOf::Deviation(own, from) => {
                        pose.deviations[usize::from(own)] - from - intended
                    }
                    RateOf::Coordinate(from) => {
                        joint.coordinate(state.joint_context(), &pose) - from - intended
                    }
                };
                (row.excess, of_rows[k]) = (row.excess + error, rate_of_error(error, row.scale));
            }
            worst = worst.max(most / joint.size);
        }
        worst
    }

    /// Stores the corrected forces and reactions in the joints, and updates each row's curvature term for the next
    /// substep. If the correction failed, the forces stay as solved and the curvature terms are reset.
    fn store_corrections(&self, state: &mut State, h: f64, is_closed: bool) {
        let per_second_squared = 1.0 / (h * h);
        for member in &self.members {
            let LastSolve { forces, curvatures, reaction, .. } =
                &mut state.joints[member.joint].last_solve;
            // It returns what the force has gained.
            let mut store = |id: usize, force: f64, excess: f64| {
                let excess = excess * per_second_squared;
                match is_closed && excess.is_finite() && excess != 0.0 {
                    true => curvatures[id].update(excess),
                    false => curvatures[id] = Default::default(),
                }
                if is_closed { force - std::mem::replace(&mut forces[id], force) } else { 0.0 }
            };
            let mut sum = *reaction;
            for (id, lock) in self.locks[member.locks.clone()].iter().enumerate() {
                lock.add_load(&mut sum, store(id, lock.force, lock.excess));
            }
            for row in
                self.rows[member.rows.clone()].iter().filter(|row| row.id < RowId::ADDED_INERTIA)
            {
                row.add_load(&mut sum, store(row.id.0, row.force, row.excess));
            }
            *reaction = sum;
        }
    }
}
