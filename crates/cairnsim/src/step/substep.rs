//! The stages of one substep, in their order. `control.rs` decides whether an attempt at them is accepted.

use super::{Stepper, timed};
use crate::backend::stages::{Solved, Violation};
use crate::base::error::{Error, Result};
use crate::base::ids::JointId;
use crate::base::time::Kick;
use crate::measures::Interval;
use crate::model::report::StepReport;
use crate::physics::contact_record::ContactRecord;
use crate::physics::{bonds, joints, moving_walls};
use crate::state::State;
use crate::state::diagnostics::worst_joint;
use cairnsim_tuning::projection::{LATER_TRIGGER, MAX_ROUNDS};
use cairnsim_tuning::step::{CRUSH_OVERLAP, TORN_JOINT_ERROR, UNCONVERGED_BOND_DRIFT};

/// A substep that has been computed, but not yet accepted.
pub(super) struct Attempt {
    pub solved: Solved,
    /// The drift of the bonds in the move. Later measurements do not see it.
    pub bond_drift: f64,
    /// The result of the last measurement.
    pub violation: Violation,
    /// The potential energy that its projections added, in J.
    projection_energy: f64,
}

impl Stepper {
    /// Updates the velocities, moves the bodies, and removes the overlap that is left.
    pub(super) fn attempt(
        &mut self,
        state: &mut State,
        kick: Kick,
        report: &mut StepReport,
    ) -> Result<Attempt> {
        timed(&mut self.timings.forces, || {
            moving_walls::set_velocities(&mut state.bodies, kick.time, kick.h)
        })?;
        let solved = self.kick(state, kick, report)?;
        let joints_are_closed = timed(&mut self.timings.integrate, || {
            let joints_are_closed = self.backend.integrate(state, kick);
            self.backend.check_finite(state).and(joints_are_closed)
        })?;
        let mut violation = self.measure_overlap(state, kick.h)?;
        let allowed_error =
            self.violation.unwrap_or_default().joint_error + state.solver.max_overlap;
        violation.has_joint_failure |= !joints_are_closed || violation.joint_error > allowed_error;

        let mut attempt =
            Attempt { solved, bond_drift: violation.bond_drift, violation, projection_energy: 0.0 };
        if !violation.path_failed() {
            self.remove_overlap(state, &mut attempt, report)?;
        }
        Ok(attempt)
    }

    /// Runs the stages that change the velocities: the applied forces, and then the impulses of contacts and joints.
    fn kick(&mut self, state: &mut State, kick: Kick, report: &mut StepReport) -> Result<Solved> {
        let Self { backend, timings, .. } = self;
        timed(&mut timings.forces, || {
            backend.apply_forces(state, kick)?;
            backend.check_finite(state)
        })?;
        timed(&mut timings.find_contacts, || backend.find_contacts(state, kick.look_ahead()))?;
        timed(&mut timings.build_blocks, || backend.build_blocks(state, kick))?;
        let solved = timed(&mut timings.solve, || backend.solve(state, kick))?;
        report.iterations += solved.sweeps;
        report.contact_updates += solved.updates;
        Ok(solved)
    }

    pub(super) fn measure_overlap(&mut self, state: &State, h: f64) -> Result<Violation> {
        timed(&mut self.timings.measure_overlap, || self.backend.measure_overlap(state, h))
    }

    /// Makes rounds of projection until overlap and joint error are within their targets, or the rounds run out.
    fn remove_overlap(
        &mut self,
        state: &mut State,
        attempt: &mut Attempt,
        report: &mut StepReport,
    ) -> Result<()> {
        for round in 0..if self.is_crushing(state) { 1 } else { MAX_ROUNDS } {
            let (Violation { overlap, joint_error, .. }, solver) =
                (attempt.violation, &state.solver);
            let trigger = if round == 0 {
                solver.overlap_trigger()
            } else {
                LATER_TRIGGER * solver.max_overlap
            };
            if overlap.depth <= trigger && joint_error <= solver.joint_trigger()
                || solver.stabilization.is_some()
            {
                break;
            }
            let projected = timed(&mut self.timings.remove_overlap, || {
                self.backend.remove_overlap(state, &attempt.violation, round)
            })?;
            report.contact_updates += projected.updates;
            attempt.projection_energy += projected.potential_energy;
            attempt.violation = self.measure_overlap(state, 0.0)?;
        }
        Ok(())
    }

    /// Whether the last substep left a deep overlap while some wall was moving. A kinematic wall stops for nothing, so
    /// the problem of a body that it pinches has no solution. The overlap is reported, but halving the substep or
    /// projecting many times would only waste time.
    pub(super) fn is_crushing(&self, state: &State) -> bool {
        self.violation.unwrap_or_default().overlap.depth > CRUSH_OVERLAP * state.solver.max_overlap
            && state.bodies.moving_walls().any(|(_, wall)| wall.travel_bound > 0.0)
    }

    /// Completes an attempt that is accepted: applies restitution, feeds the measures, breaks bonds and joints, and
    /// lets bodies leave. `weight` is the kick's span as a fraction of the step.
    pub(super) fn accept(
        &mut self,
        state: &mut State,
        mut attempt: Attempt,
        (kick, weight): (Kick, f64),
        report: &mut StepReport,
    ) -> Result<()> {
        // An attempt whose path failed has had no projection, because it was expected to be rejected.
        let path_failed = attempt.violation.path_failed();
        if path_failed {
            self.remove_overlap(state, &mut attempt, report)?;
        }
        let Attempt {
            solved: Solved { residual, contacts, .. },
            bond_drift,
            violation,
            projection_energy,
        } = attempt;
        let solver = &state.solver;
        if violation.joint_error
            > self.violation.unwrap_or_default().joint_error.max(TORN_JOINT_ERROR)
            && solver.stabilization.is_none()
        {
            return Err(Error::Torn { joint: worst_joint(state) });
        }
        report.converged &= !path_failed
            && residual <= solver.target_residual()
            && bond_drift <= UNCONVERGED_BOND_DRIFT * solver.max_overlap
            && violation.joint_error <= solver.max_overlap;
        report.residual = report.residual.max(residual);
        report.overlap = report.overlap.max(violation.overlap);
        report.joint_error = report.joint_error.max(violation.joint_error);
        report.contacts = contacts;
        report.substeps += 1;
        report.projection_energy += projection_energy;
        self.violation = Some(violation);

        self.backend.apply_restitution(state);
        self.record_forces(state, (kick, weight), report)?;
        report.broken_bonds += bonds::break_failed(&mut state.bonds, &mut state.bodies);
        timed(&mut self.timings.measures, || {
            state
                .accumulators
                .iter_mut()
                .for_each(|accumulator| accumulator.on_motion(&state.bodies));
        });
        timed(&mut self.timings.flows, || {
            self.population.remove_exits(state, &mut *self.backend, kick.time + kick.h)
        })
    }

    /// Makes the closing kick of an accepted trapezoidal substep. `weight` is its span as a fraction of the step.
    pub(super) fn closing_kick(
        &mut self,
        state: &mut State,
        (kick, weight): (Kick, f64),
        report: &mut StepReport,
    ) -> Result<()> {
        state.set_prescribed(kick.instant(), kick.h)?;
        timed(&mut self.timings.sort, || self.backend.begin_substep(state))?;
        let Solved { residual, .. } = self.kick(state, kick, report)?;
        self.backend.reset_alert_distances(state);
        self.backend.check_finite(state)?;
        report.converged &= residual <= state.solver.target_residual();
        report.residual = report.residual.max(residual);
        self.record_forces(state, (kick, weight), report)
    }

    /// Adds the forces of an accepted kick to the measures, the tracked bodies and the joints, with the `weight` that
    /// makes their sums means over the step.
    fn record_forces(
        &mut self,
        state: &mut State,
        (kick, weight): (Kick, f64),
        report: &mut StepReport,
    ) -> Result<()> {
        timed(&mut self.timings.measures, || self.backend.fetch_for_measures(state))?;
        moving_walls::store_velocities(&mut state.bodies);
        let records = |visit: &mut dyn FnMut(&ContactRecord)| self.backend.contact_records(visit);
        timed(&mut self.timings.measures, || {
            for accumulator in &mut state.accumulators {
                accumulator.on_contacts(
                    &state.bodies,
                    &records,
                    Interval { duration: kick.span(), step_fraction: weight },
                );
            }
        });
        report.recorded_contacts.clear();
        if state.records_contacts {
            records(&mut |record| report.recorded_contacts.push(record.contact(&state.bodies)));
        }
        self.backend.loads(&mut |extra, load| {
            if let Some(total) = &mut state.bodies.extras.list[extra as usize].load {
                total.add(load, weight);
            }
        });
        let broken =
            joints::accept_solve(&mut state.joints, &mut state.bodies, &state.solver, weight);
        report.broken_joints.extend(broken.into_iter().map(JointId));
        Ok(())
    }
}
