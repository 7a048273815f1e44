//! The stages of one substep, in their order. `control.rs` decides whether an attempt at them is accepted.

use super::{Stepper, processes};
use crate::backend::accuracy::Estimate;
use crate::backend::stages::{Solved, Violation, timed};
use crate::base::error::{Error, Result};
use crate::base::ids::JointId;
use crate::base::time::{Kick, Phase};
use crate::bodies::record::BodyState;
use crate::measures::Interval;
use crate::model::report::{Inaccuracy, StepReport};
use crate::model::work::Work;
use crate::physics::breakage::breakage_of;
use crate::physics::{bonds, joints, moving_walls};
use crate::state::State;
use crate::state::diagnostics::worst_joint;
use cairnsim_tuning::projection::MAX_ROUNDS;
use cairnsim_tuning::step::{CRUSH_OVERLAP, TORN_JOINT_ERROR, UNCONVERGED_BOND_DRIFT};

/// An attempt at a substep whose bodies have moved.
pub(super) struct Moved {
    pub solved: Solved,
    pub estimate: Estimate,
    /// The error above the tolerance that no shorter substep will mend.
    pub inaccuracy: Option<Inaccuracy>,
    joints_are_closed: bool,
}

/// A substep that has been computed, but not yet accepted.
pub(super) struct Attempt {
    pub moved: Moved,
    /// The drift of the bonds in the move. Later measurements do not see it.
    pub bond_drift: f64,
    /// The result of the last measurement.
    pub violation: Violation,
    /// The potential energy that its projections added, in J.
    projection_energy: f64,
    work: Work,
}

impl Stepper {
    /// Evaluates the prescribed forces of a kick, and remembers the bodies as its start.
    pub(super) fn open_kick(&mut self, state: &mut State, kick: Kick) -> Result<()> {
        timed(&mut self.timings.forces, || {
            state.prepare_kick(kick)?;
            self.backend.open_kick(state, kick)
        })
    }

    /// Updates the velocities, moves the bodies, and estimates the error. If it `may_restart`, the first kick only
    /// serves to find the accelerations of the bodies that have no history.
    pub(super) fn move_bodies(
        &mut self,
        state: &mut State,
        kick: Kick,
        may_restart: bool,
        report: &mut StepReport,
    ) -> Result<Moved> {
        timed(&mut self.timings.forces, || {
            moving_walls::set_velocities(&mut state.bodies, kick, self.backend.bounds())
        })?;
        let solved = self.kick(state, kick, report)?;
        if solved.has_new_pinch {
            self.rewind(state, kick);
            self.open_kick(state, kick)?;
            return self.move_bodies(state, kick, may_restart, report);
        } else if may_restart
            && kick.phase == Phase::Centred
            && self.backend.restart_kick(state, kick)?
        {
            self.open_kick(state, kick)?;
            return self.move_bodies(state, kick, false, report);
        }
        timed(&mut self.timings.integrate, || {
            let (joints_are_closed, estimate) = self.backend.drift(state, kick, &solved)?;
            Ok(Moved { solved, estimate, inaccuracy: None, joints_are_closed })
        })
    }

    /// Sums the work of a move, and removes the overlap that it has left.
    pub(super) fn correct(
        &mut self,
        state: &mut State,
        kick: Kick,
        moved: Moved,
        report: &mut StepReport,
    ) -> Result<Attempt> {
        let work = timed(&mut self.timings.measures, || self.backend.work(state, kick))?;
        let mut violation = self.measure_overlap(state, kick.h)?;
        let allowed_error =
            self.violation.unwrap_or_default().joint_error + state.solver.max_overlap;
        // The joints that could not be closed may be those of a deferred island, which the violation leaves out.
        let is_open =
            !moved.joints_are_closed && violation.joint_error > state.solver.joint_trigger();
        violation.has_joint_failure |= is_open || violation.joint_error > allowed_error;

        let mut attempt = Attempt {
            moved,
            bond_drift: violation.bond_drift,
            violation,
            projection_energy: 0.0,
            work,
        };
        if !violation.path_failed() {
            self.remove_overlap(state, &mut attempt, report)?;
        }
        Ok(attempt)
    }

    /// Runs the stages that change the velocities: the applied forces, and then the impulses of contacts and joints.
    pub(super) fn kick(
        &mut self,
        state: &mut State,
        kick: Kick,
        report: &mut StepReport,
    ) -> Result<Solved> {
        let solved =
            self.backend.kick(state, kick, self.projection_rounds(state), &mut self.timings)?;
        report.iterations += solved.sweeps;
        report.contact_updates += solved.updates;
        Ok(solved)
    }

    pub(super) fn measure_overlap(&mut self, state: &mut State, h: f64) -> Result<Violation> {
        timed(&mut self.timings.measure_overlap, || self.backend.measure_overlap(state, h))
    }

    /// Makes rounds of projection until overlap and joint error are within their targets, or the rounds run out.
    fn remove_overlap(
        &mut self,
        state: &mut State,
        attempt: &mut Attempt,
        report: &mut StepReport,
    ) -> Result<()> {
        let rounds = 0..self.projection_rounds(state);
        let projected =
            self.backend.remove_overlap(state, attempt.violation, rounds, &mut self.timings)?;
        report.contact_updates += projected.updates;
        attempt.projection_energy += projected.potential_energy;
        attempt.violation = projected.violation;
        Ok(())
    }

    /// The most rounds of projection in a substep.
    fn projection_rounds(&self, state: &State) -> usize {
        match state.solver.stabilization {
            Some(_) => 0,
            None if self.is_crushing(state) => 1,
            None => MAX_ROUNDS,
        }
    }

    /// Whether the last substep left a deep overlap while some wall was moving. A kinematic wall stops for nothing, so
    /// the problem of a body that it pinches has no solution. The overlap is reported, but halving the substep or
    /// projecting many times would only waste time. So it is in a cell that holds no stress.
    pub(super) fn is_crushing(&self, state: &State) -> bool {
        self.violation.unwrap_or_default().overlap.depth > CRUSH_OVERLAP * state.solver.max_overlap
            && (state.bodies.moving_walls().any(|(_, wall)| wall.travel_bound > 0.0)
                || state.cell.as_ref().is_some_and(|test| !test.response.is_free()))
    }

    /// Completes an attempt that is accepted: applies restitution, feeds the measures, breaks bonds and joints, and
    /// brings the velocities to the end of the substep.
    pub(super) fn accept(
        &mut self,
        state: &mut State,
        mut attempt: Attempt,
        kick: Kick,
        report: &mut StepReport,
    ) -> Result<Moved> {
        // An attempt whose path failed has had no projection, because it was expected to be rejected.
        let path_failed = attempt.violation.path_failed();
        if path_failed {
            self.remove_overlap(state, &mut attempt, report)?;
        }
        let Attempt { moved, bond_drift, violation, projection_energy, work } = attempt;
        let (Solved { residual, contacts, .. }, solver) = (moved.solved, &state.solver);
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
        report.inaccuracy = Inaccuracy::worse(report.inaccuracy, moved.inaccuracy);
        report.work += work;
        self.violation = Some(violation);

        self.record_forces(state, kick, report)?;
        report.broken_bonds += bonds::accept(&mut state.bonds, &mut state.bodies, &mut report.work);
        let is_left_out =
            |id| state.bodies.present(id).map_or(self.is_island, BodyState::is_deferred);
        if state.materials.features.keeps_points() {
            report.elastic_depth = report.elastic_depth.max(state.deflections.worst(&state.bodies));
            state.deflections.accept(&state.bodies, is_left_out, &mut report.work);
            state.deflections.refresh_ghosts(&state.bodies);
        }
        report.add_pinched(state.pinches.accept(
            &state.bodies,
            is_left_out,
            |body| breakage_of(&state.bodies, &state.materials, body).is_some(),
            state.solver.max_overlap,
        ));
        timed(&mut self.timings.integrate, || self.backend.close_kick(state, kick));
        if state.cell.is_some() {
            report.work.walls += timed(&mut self.timings.integrate, || state.close_cell(kick));
        }
        Ok(moved)
    }

    /// Gives the maps on a terrain the paths of an accepted substep.
    pub(super) fn map_paths(&mut self, state: &mut State, kick: Kick) {
        if state.bodies.extras.has_terrain {
            let mut accumulators = std::mem::take(&mut state.accumulators);
            let acceleration = |slot| state.expected_acceleration(slot)[0];
            timed(&mut self.timings.measures, || {
                accumulators
                    .iter_mut()
                    .for_each(|own| own.on_paths(&state.bodies, &acceleration, kick));
            });
            state.accumulators = accumulators;
        }
    }

    /// Counts the bodies that crossed a measure in a substep, and lets those that entered an outlet leave.
    pub(super) fn follow_paths(&mut self, state: &mut State, kick: Kick) -> Result<()> {
        timed(&mut self.timings.measures, || self.backend.count_crossings(state));
        timed(&mut self.timings.flows, || {
            self.population.remove_exits(state, &mut *self.backend, kick.time + kick.h)
        })
    }

    /// Makes the closing kick of an accepted trapezoidal substep.
    pub(super) fn closing_kick(
        &mut self,
        state: &mut State,
        kick: Kick,
        report: &mut StepReport,
    ) -> Result<()> {
        state.set_prescribed(kick.instant(), kick.h)?;
        timed(&mut self.timings.sort, || self.backend.begin_substep(state))?;
        self.open_kick(state, kick)?;
        let Solved { residual, .. } = self.kick(state, kick, report)?;
        self.backend.reset_alert_distances(state);
        self.backend.check_finite(state)?;
        report.converged &= residual <= state.solver.target_residual();
        report.residual = report.residual.max(residual);
        report.work += self.backend.work(state, kick)?;
        self.record_forces(state, kick, report)
    }

    /// Adds the forces of an accepted kick to the measures, the tracked bodies and the joints, with the weight that
    /// makes their sums means over the step.
    fn record_forces(
        &mut self,
        state: &mut State,
        kick: Kick,
        report: &mut StepReport,
    ) -> Result<()> {
        let (duration, weight) = (kick.span(), kick.span() / kick.step);
        let interval = Interval {
            duration,
            step_fraction: weight,
            elapsed: if self.is_island { 0.0 } else { duration },
        };
        timed(&mut self.timings.measures, || {
            self.backend.accept_forces(state, kick, interval, report)?;
            let accept = |effects: Vec<_>| {
                processes::accept(state, &effects, (kick.interval()[0], interval), self.is_island)
            };
            self.backend.take_effects().map_or(Ok(()), accept)
        })?;
        moving_walls::store_velocities(&mut state.bodies);
        let broken = joints::accept_solve(
            &mut state.joints,
            &mut state.bodies,
            (&state.solver, &state.knots),
            kick,
            &mut report.work,
        );
        report.broken_joints.extend(broken.into_iter().map(JointId));
        Ok(())
    }
}
