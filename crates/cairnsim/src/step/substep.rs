//! One attempt at a substep: its stages in order, and whether it may stand.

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

/// A slender bonded structure bends while the residual is small, so its bonds are watched too. A
/// substep is halved, and else counts as unconverged, if one drifts by these shares of that target.
const BOND_DRIFT: [f64; 2] = [0.001, 0.02];
/// Each removal of overlap starts from contacts found afresh.
const MAX_PROJECTIONS: usize = 8;
/// So many times its target, overlap beside a moving wall is taken for a crush.
const CRUSHING: f64 = 5.0;

/// A substep that has been computed but not yet accepted.
pub(super) struct Attempt {
    pub solved: Solved,
    bond_drift: f64,
    survey: Violation,
    projection_energy: f64,
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Miss {
    Crash,
    Geometry,
    Residual,
}

impl Stepper {
    /// The stages that change the velocities.
    fn kick(&mut self, state: &mut State, kick: Kick, report: &mut StepReport) -> Result<Solved> {
        let Self { backend, timings: clock, .. } = self;
        timed(&mut clock.forces, || {
            backend.add_forces(state, kick)?;
            backend.check(state)
        })?;
        timed(&mut clock.find_contacts, || backend.find_contacts(state, kick.look_ahead()))?;
        timed(&mut clock.build_blocks, || backend.build_blocks(state, kick))?;
        let solved = timed(&mut clock.solve, || backend.solve(state, kick))?;
        report.iterations += solved.sweeps;
        report.contact_updates += solved.updates;
        Ok(solved)
    }

    /// The second half of a trapezoidal substep's forces, which is `share` of the step.
    pub(super) fn close(
        &mut self,
        state: &mut State,
        kick: Kick,
        share: f64,
        report: &mut StepReport,
    ) -> Result<()> {
        state.arrive(kick.instant(), kick.h)?;
        self.remember(state, false)?;
        let Solved { residual, .. } = self.kick(state, kick, report)?;
        self.backend.hold(state);
        self.backend.check(state)?;
        report.converged &= residual <= state.solver.target_residual();
        report.residual = report.residual.max(residual);
        self.measure(state, (kick, share), report)
    }

    /// A kick, and the move that follows.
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
        let is_closed = timed(&mut self.timings.integrate, || {
            let is_closed = self.backend.integrate(state, kick);
            self.backend.check(state).and(is_closed)
        })?;
        let mut survey = self.measure_overlap(state, kick.h)?;
        survey.outpaced |= !is_closed
            || survey.joint_error
                > self.survey.unwrap_or_default().joint_error + state.solver.max_overlap;

        let mut attempt =
            Attempt { solved, bond_drift: survey.bond_drift, survey, projection_energy: 0.0 };
        if !survey.path_failed() {
            self.remove_overlap(state, &mut attempt, report)?;
        }
        Ok(attempt)
    }

    pub(super) fn measure_overlap(&mut self, state: &State, h: f64) -> Result<Violation> {
        timed(&mut self.timings.measure_overlap, || self.backend.measure_overlap(state, h))
    }

    fn remove_overlap(
        &mut self,
        state: &mut State,
        attempt: &mut Attempt,
        report: &mut StepReport,
    ) -> Result<()> {
        for round in 0..if self.is_crushing(state) { 1 } else { MAX_PROJECTIONS } {
            let Violation { overlap, joint_error, .. } = attempt.survey;
            // What one round leaves within the target can wait for the next substep.
            let allowed = if round == 0 {
                state.solver.overlap_trigger()
            } else {
                0.99 * state.solver.max_overlap
            };
            let clear = overlap.depth <= allowed && joint_error <= state.solver.joint_trigger();
            if clear || state.solver.stabilization.is_some() {
                break;
            }
            let projected = timed(&mut self.timings.remove_overlap, || {
                self.backend.remove_overlap(state, &attempt.survey, round)
            })?;
            report.contact_updates += projected.updates;
            attempt.projection_energy += projected.potential_energy;
            attempt.survey = self.measure_overlap(state, 0.0)?;
        }
        Ok(())
    }

    /// A wall stops for nothing, so a body that it pinches has no way out. The overlap is then reported,
    /// but no effort on it would be repaid.
    pub(super) fn is_crushing(&self, state: &State) -> bool {
        let depth = self.survey.unwrap_or_default().overlap.depth;
        depth > CRUSHING * state.solver.max_overlap
            && state.bodies.moving_walls().any(|(_, kinematics)| kinematics.travel_bound > 0.0)
    }

    /// An error that the substep inherited, and did not add to, is not its miss.
    pub(super) fn judge(&self, state: &State, attempt: &Attempt) -> Option<Miss> {
        let (before, after) = (self.survey.unwrap_or_default(), attempt.survey);
        let worse = |before: f64, after: f64| after > state.solver.max_overlap.max(1.01 * before);
        if after.crashed {
            Some(Miss::Crash)
        } else if after.outpaced
            || worse(before.overlap.depth, after.overlap.depth)
            || worse(before.joint_error, after.joint_error)
        {
            Some(Miss::Geometry)
        } else {
            let bends = attempt.bond_drift > BOND_DRIFT[0] * state.solver.max_overlap;
            (bends || attempt.solved.residual > state.solver.target_residual())
                .then_some(Miss::Residual)
        }
    }

    /// Measures an attempt that stands, and lets bodies leave.
    pub(super) fn accept(
        &mut self,
        state: &mut State,
        mut attempt: Attempt,
        (kick, share): (Kick, f64),
        report: &mut StepReport,
    ) -> Result<()> {
        // Removal was put off in the hope of a better attempt.
        let path_failed = attempt.survey.path_failed();
        if path_failed {
            self.remove_overlap(state, &mut attempt, report)?;
        }
        let Attempt { solved, bond_drift, survey, projection_energy } = attempt;
        let Solved { residual, contacts, .. } = solved;
        // Past this a mechanism only explodes, and takes very long to do it.
        if survey.joint_error > self.survey.unwrap_or_default().joint_error.max(1.0)
            && state.solver.stabilization.is_none()
        {
            return Err(Error::Torn { joint: worst_joint(state) });
        }
        report.converged &= !path_failed
            && residual <= state.solver.target_residual()
            && bond_drift <= BOND_DRIFT[1] * state.solver.max_overlap
            && survey.joint_error <= state.solver.max_overlap;
        report.residual = report.residual.max(residual);
        report.overlap = report.overlap.max(survey.overlap);
        report.joint_error = report.joint_error.max(survey.joint_error);
        report.contacts = contacts;
        report.substeps += 1;
        report.projection_energy += projection_energy;
        self.survey = Some(survey);

        self.backend.rebound(state);
        self.measure(state, (kick, share), report)?;
        report.broken_bonds += bonds::break_failed(&mut state.bonds, &mut state.bodies);
        timed(&mut self.timings.measures, || {
            state
                .accumulators
                .iter_mut()
                .for_each(|accumulator| accumulator.on_motion(&state.bodies))
        });
        timed(&mut self.timings.flows, || {
            self.flows.drain(state, &mut *self.backend, kick.time + kick.h)
        })
    }

    /// Adds the forces of a kick that stands, and is `share` of the step, to what users can read.
    fn measure(
        &mut self,
        state: &mut State,
        (kick, share): (Kick, f64),
        report: &mut StepReport,
    ) -> Result<()> {
        timed(&mut self.timings.measures, || self.backend.publish(state))?;
        moving_walls::store_velocities(&mut state.bodies);
        let touches = |visit: &mut dyn FnMut(&ContactRecord)| self.backend.touches(visit);
        timed(&mut self.timings.measures, || {
            state.accumulators.iter_mut().for_each(|accumulator| {
                accumulator.on_contacts(
                    &state.bodies,
                    &touches,
                    Interval { duration: kick.span(), step_fraction: share },
                )
            });
        });
        report.recorded_contacts.clear();
        if state.records_contacts {
            touches(&mut |touch| report.recorded_contacts.push(touch.contact(&state.bodies)));
        }
        self.backend.loads(&mut |extra, load| {
            if let Some(total) = &mut state.bodies.extras.list[extra as usize].load {
                total.add(load, share);
            }
        });
        report.broken_joints.extend(
            joints::accept_solve(&mut state.joints, &mut state.bodies, &state.solver, share)
                .into_iter()
                .map(JointId),
        );
        Ok(())
    }
}
