//! The step: its stages in order, and what happens when one misses its target.

use crate::backend::{Backend, Kick, Phase, Solved, Survey};
use crate::cpu::Cpu;
use crate::culprits::{check_finite, widen, worst_joint};
use crate::error::{Error, Result};
use crate::flow::{self, Flows};
use crate::report::{Load, StepReport, Timings};
use crate::state::State;
use crate::{BodyId, Integrator, JointId, bond, link};
use std::time::{Duration, Instant};

/// A slender bonded structure bends while the residual is small, so its bonds are watched too. A
/// substep is halved, and else counts as unconverged, if one drifts by these shares of that target.
const BOND_DRIFT: [f64; 2] = [0.001, 0.02];
/// Each removal of overlap starts from contacts found afresh.
const MAX_PROJECTIONS: usize = 8;
const MAX_ASSEMBLY_ROUNDS: usize = 100;
/// How often a substep is redone with wider envelopes before it is halved.
const MAX_WIDENINGS: u32 = 2;
/// A shorter step does little for a residual that is relative, so it is not worth many halvings.
const MAX_RESIDUAL_LEVEL: u32 = 2;
/// So many times its target, overlap beside a moving wall is taken for a crush.
const CRUSHING: f64 = 5.0;
/// Substeps that must go well before their length is doubled again.
const PATIENCE: u32 = 4;

/// A substep that has been computed but not yet accepted.
#[derive(Default)]
struct Attempt {
    residual: f64,
    bond_drift: f64,
    contacts: usize,
    survey: Survey,
    projection_energy: f64,
}

#[derive(Clone, Copy, PartialEq)]
enum Miss {
    Crash,
    Geometry,
    Residual,
}

#[derive(Clone)]
pub(crate) struct Stepper {
    backend: Box<dyn Backend>,
    pub flows: Flows,
    pub timings: Timings,
    /// Of the state as it is. `None` when bodies or settings have changed since.
    pub survey: Option<Survey>,
    /// Lost bodies that no report has named yet.
    lost: Vec<BodyId>,
    /// Steps are cut into two to the power of this many parts.
    level: u32,
    /// Substeps since the level last changed.
    calm: u32,
    /// Wider envelopes have been no cure, as when bodies turn too fast. It lasts until all is calm.
    whirling: bool,
}

fn timed<T>(clock: &mut Duration, stage: impl FnOnce() -> T) -> T {
    let began = Instant::now();
    let result = stage();
    *clock += began.elapsed();
    result
}

impl Stepper {
    pub fn new() -> Self {
        Self {
            backend: Box::new(Cpu::new()),
            flows: Flows::default(),
            timings: Timings::default(),
            survey: None,
            lost: Vec::new(),
            level: 0,
            calm: 0,
            whirling: false,
        }
    }

    /// Takes stock after bodies or settings have changed.
    pub fn prepare(&mut self, state: &mut State) -> Result<Survey> {
        if let Some(survey) = self.survey {
            return Ok(survey);
        }
        timed(&mut self.timings.sort, || state.arrange());
        timed(&mut self.timings.flows, || {
            self.lost.extend(flow::lose_buried(state));
            self.flows.locate_scene(state);
        });
        let survey = self.measure_overlap(state, 0.0)?;
        Ok(*self.survey.insert(survey))
    }

    /// Bonds the bodies that touch, and counts the new bonds.
    pub fn bond(&mut self, state: &mut State) -> Result<usize> {
        self.prepare(state)?;
        let count = bond::make(state, self.backend.as_mut())?;
        self.survey = self.survey.filter(|_| count == 0);
        Ok(count)
    }

    /// Moves the bodies until their joints are closed.
    pub fn assemble(&mut self, state: &mut State) -> Result<()> {
        let mut survey = self.prepare(state)?;
        state.save();
        for round in 0..MAX_ASSEMBLY_ROUNDS {
            if survey.joint_error <= state.solver.joint_trigger() {
                self.survey = Some(survey);
                return Ok(());
            }
            self.backend.remove_overlap(state, &survey, round)?;
            survey = self.measure_overlap(state, 0.0)?;
        }
        let joint = worst_joint(state);
        state.rewind();
        Err(Error::Contradiction { joint })
    }

    /// Advances from `time` by `step`.
    pub fn step(&mut self, state: &mut State, time: f64, step: f64) -> Result<StepReport> {
        let mut report = StepReport { converged: true, ..StepReport::default() };
        if timed(&mut self.timings.flows, || self.flows.switch(state, time + step / 2.0)) {
            state.arrive(time, -step)?;
            // A body that appears inside another is news, even if they are soon parted.
            self.survey = None;
            report.overlap = self.prepare(state)?.overlap;
        }
        self.prepare(state)?;
        let loads = state.details.list.iter_mut().filter_map(|detail| detail.load.as_mut());
        loads.for_each(|load| *load = Load::default());
        for joint in state.links.iter_mut().map(|link| &mut link.state) {
            (joint.reaction, joint.motor_force, joint.power) = Default::default();
        }

        self.level = self.level.min(state.solver.subdivision_limit());
        // Powers of two, so these sums are exact.
        let mut done = 0.0;
        while done < 1.0 {
            let share = self.substep(state, time + done * step, step, &mut report)?;
            done += share;
            self.calm += 1;
            if self.level > 0 && self.calm >= PATIENCE && done % (2.0 * share) == 0.0 {
                (self.level, self.calm) = (self.level - 1, 0);
            }
        }
        self.whirling &= self.calm < PATIENCE || self.level > 0;
        state.arrive(time + step, step)?;
        timed(&mut self.timings.flows, || {
            self.lost.extend(self.flows.lose_fallen(state));
            if report.overlap.depth > 1.0 {
                self.lost.extend(flow::lose_buried(state));
            }
        });
        report.lost = std::mem::take(&mut self.lost);
        Ok(report)
    }

    /// Makes one substep, as short as it has to be, and returns its share of `step`.
    fn substep(
        &mut self,
        state: &mut State,
        time: f64,
        step: f64,
        report: &mut StepReport,
    ) -> Result<f64> {
        timed(&mut self.timings.sort, || {
            if self.backend.wants_sorting(state) {
                state.arrange();
            }
            state.save();
        });
        let limit = state.solver.subdivision_limit();
        let mut widenings = 0;
        loop {
            let share = 1.0 / f64::from(1 << self.level);
            let is_halved = state.solver.integrator == Integrator::Trapezoidal;
            let phase = if is_halved { Phase::Opening } else { Phase::Whole };
            let kick = Kick { time, h: step * share, phase };
            let attempt = self.attempt(state, kick, report);
            let miss = attempt.as_ref().ok().and_then(|attempt| self.judge(state, attempt));
            let may_halve = match miss {
                Some(Miss::Residual | Miss::Geometry) if self.is_crushing(state) => false,
                Some(Miss::Residual) => {
                    self.level < limit.min(MAX_RESIDUAL_LEVEL)
                        && state.solver.target_residual() > 0.0
                }
                _ => self.level < limit,
            };
            if miss == Some(Miss::Crash)
                && widenings < MAX_WIDENINGS
                && !(self.whirling && may_halve)
                && widen(state, step * share)
            {
                widenings += 1;
            } else if (miss.is_some() || attempt.is_err()) && may_halve {
                (self.level, self.calm) = (self.level + 1, 0);
                self.whirling |= widenings == MAX_WIDENINGS;
                state.start.iter_mut().for_each(|body| body.reach /= 2.0);
            } else {
                let accepted = attempt.and_then(|attempt| {
                    self.accept(state, attempt, share * kick.span() / kick.h, report)
                });
                let accepted = accepted.and_then(|()| match is_halved {
                    true => self.close(
                        state,
                        Kick { phase: Phase::Closing, ..kick },
                        share / 2.0,
                        report,
                    ),
                    false => Ok(()),
                });
                accepted.inspect_err(|_| state.rewind())?;
                return Ok(share);
            }
            state.rewind();
        }
    }

    /// The stages that change the velocities.
    fn kick(&mut self, state: &mut State, kick: Kick, report: &mut StepReport) -> Result<Solved> {
        let Self { backend, timings: clock, .. } = self;
        timed(&mut clock.forces, || {
            state.follow_gravity(kick.instant())?;
            state.apply_forces(kick)?;
            backend.apply_forces(state, kick);
            check_finite(state)
        })?;
        timed(&mut clock.find_contacts, || backend.find_contacts(state, kick.ahead()))?;
        timed(&mut clock.build_blocks, || backend.build_blocks(state, kick))?;
        let solved = timed(&mut clock.solve, || backend.solve(state, kick));
        report.iterations += solved.sweeps;
        report.contact_updates += solved.updates;
        Ok(solved)
    }

    /// The second half of a trapezoidal substep's forces, which is `share` of the step.
    fn close(
        &mut self,
        state: &mut State,
        kick: Kick,
        share: f64,
        report: &mut StepReport,
    ) -> Result<()> {
        state.arrive(kick.instant(), kick.h)?;
        state.save();
        let Solved { residual, .. } = self.kick(state, kick, report)?;
        state.update_free(|_, body, _| body.reach = 0.0);
        check_finite(state)?;
        report.converged &= residual <= state.solver.target_residual();
        report.residual = report.residual.max(residual);
        self.measure(state, share, report);
        Ok(())
    }

    /// A kick, and the move that follows.
    fn attempt(
        &mut self,
        state: &mut State,
        kick: Kick,
        report: &mut StepReport,
    ) -> Result<Attempt> {
        timed(&mut self.timings.forces, || state.drive(kick.time, kick.h))?;
        let solved = self.kick(state, kick, report)?;
        let is_closed = timed(&mut self.timings.integrate, || {
            let is_closed = self.backend.integrate(state, kick);
            check_finite(state).and(is_closed)
        })?;
        let mut survey = self.measure_overlap(state, kick.h)?;
        survey.outpaced |= !is_closed
            || survey.joint_error
                > self.survey.unwrap_or_default().joint_error + state.solver.max_overlap;

        let (residual, contacts) = (solved.residual, solved.contacts);
        let mut attempt = Attempt {
            residual,
            bond_drift: survey.bond_drift,
            contacts,
            survey,
            projection_energy: 0.0,
        };
        if !survey.path_failed() {
            self.remove_overlap(state, &mut attempt, report)?;
        }
        Ok(attempt)
    }

    fn measure_overlap(&mut self, state: &State, h: f64) -> Result<Survey> {
        timed(&mut self.timings.measure_overlap, || self.backend.measure_overlap(state, h))
    }

    fn remove_overlap(
        &mut self,
        state: &mut State,
        attempt: &mut Attempt,
        report: &mut StepReport,
    ) -> Result<()> {
        for round in 0..if self.is_crushing(state) { 1 } else { MAX_PROJECTIONS } {
            let Survey { overlap, joint_error, .. } = attempt.survey;
            let clear = overlap.depth <= state.solver.overlap_trigger()
                && joint_error <= state.solver.joint_trigger();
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
    fn is_crushing(&self, state: &State) -> bool {
        let depth = self.survey.unwrap_or_default().overlap.depth;
        depth > CRUSHING * state.solver.max_overlap
            && state.movers().any(|(_, drive)| drive.sweep > 0.0)
    }

    /// An error that the substep inherited, and did not add to, is not its miss.
    fn judge(&self, state: &State, attempt: &Attempt) -> Option<Miss> {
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
            (bends || attempt.residual > state.solver.target_residual()).then_some(Miss::Residual)
        }
    }

    /// Measures an attempt that stands, and lets bodies leave.
    fn accept(
        &mut self,
        state: &mut State,
        mut attempt: Attempt,
        share: f64,
        report: &mut StepReport,
    ) -> Result<()> {
        // Removal was put off in the hope of a better attempt.
        let path_failed = attempt.survey.path_failed();
        if path_failed {
            self.remove_overlap(state, &mut attempt, report)?;
        }
        let Attempt { residual, bond_drift, contacts, survey, projection_energy } = attempt;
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
        self.measure(state, share, report);
        report.broken_bonds += bond::break_failed(state);
        if timed(&mut self.timings.flows, || self.flows.drain(state)) {
            timed(&mut self.timings.sort, || state.arrange());
        }
        Ok(())
    }

    /// Adds the forces of a kick that stands, and is `share` of the step, to what users can read.
    fn measure(&mut self, state: &mut State, share: f64, report: &mut StepReport) {
        state.keep_wall_velocities();
        report.recorded_contacts = self.backend.contacts(state);
        self.backend.loads(&mut |detail, load| {
            if let Some(total) = &mut state.details.list[detail as usize].load {
                total.add(load, share);
            }
        });
        report.broken_joints.extend(link::measure(state, share).into_iter().map(JointId));
    }
}
