//! The control of a substep: whether an attempt at it is accepted, accepted but for some islands, or made again.

use super::Stepper;
use super::subdivision::Motion;
use super::substep::{Attempt, Moved};
use crate::backend::accuracy::Estimate;
use crate::backend::stages::{Solved, timed};
use crate::base::error::Result;
use crate::base::ids::JointId;
use crate::base::time::{Kick, Phase};
use crate::bodies::record::Verdict;
use crate::model::report::{Inaccuracy, StepReport};
use crate::model::settings::{Integrator, Solver};
use crate::physics::joints::{JointConstraint, break_in_impact};
use crate::state::State;
use cairnsim_tuning::budget::HEAVY_LOAD_RATIO;
use cairnsim_tuning::step::{
    HALVING_BOND_DRIFT, MAX_ENLARGEMENTS, MAX_GEOMETRY_LEVEL, MAX_LOADED_RESIDUAL_LEVEL,
    MAX_RESIDUAL_LEVEL, REJECTED_GROWTH,
};
use std::ops::Range;

/// How an attempt has failed, apart from its error in time.
#[derive(Clone, Copy, PartialEq)]
enum Failure {
    /// A body went deep into another, or through it.
    Tunnelling,
    /// Overlap or joint error grew beyond its target, or a joint could not follow its bodies.
    Geometry,
    /// The solve missed its tolerance, or let a bond drift.
    Residual { is_loaded: bool },
}

impl Stepper {
    /// Makes substeps through this `part` of a `step` from `time`, as fractions of that step.
    pub(super) fn advance(
        &mut self,
        state: &mut State,
        [time, step]: [f64; 2],
        part: Range<f64>,
        report: &mut StepReport,
    ) -> Result<()> {
        // It is a sum of powers of two, and so is exact.
        let mut done = part.start;
        while done < part.end {
            let (kick, Moved { solved, estimate, inaccuracy, .. }) =
                self.substep(state, time + done * step, step, report)?;
            let end = done + self.subdivision.fraction();
            self.map_paths(state, kick);
            self.advance_deferred(state, &estimate, [time, step], done..end, report)?;
            if !self.is_island {
                self.follow_paths(state, kick)?;
            }
            if kick.phase == Phase::Opening {
                self.closing_kick(state, Kick { phase: Phase::Closing, ..kick }, report)?;
            }
            if state.materials.features.breakage && !self.is_island {
                self.break_grains(state, time + end * step, report)?;
            }
            let load_number = solved.load_ratio * state.gravity.length() * kick.h * kick.h
                / state.bodies.mean.size;
            (done, self.subdivision.previous) = (end, kick.h);
            let is_at_default_limit = state.solver.max_subdivisions.is_none()
                && self.subdivision.level >= state.solver.subdivision_limit();
            self.subdivision.misses += u32::from(inaccuracy.is_some() && is_at_default_limit);
            self.subdivision.advance(
                done,
                (&estimate, load_number),
                self.subdivision.limit(&state.solver),
            );
        }
        Ok(())
    }

    /// Makes one substep from `time`, as short as it has to be, within a `step` of so many seconds. The islands that
    /// need a shorter one than the rest are left where they were, and marked as deferred.
    fn substep(
        &mut self,
        state: &mut State,
        time: f64,
        step: f64,
        report: &mut StepReport,
    ) -> Result<(Kick, Moved)> {
        timed(&mut self.timings.sort, || {
            if self.backend.wants_sorting(state) {
                self.backend.sort(state)?;
            }
            self.backend.begin_substep(state)
        })?;
        self.joints_before.clear();
        self.joints_before.extend(acting_joints(state).map(|k| (k, state.joints[k].last_solve)));
        let (mut enlargements, mut may_restart) = (0, self.subdivision.previous == 0.0);
        loop {
            let (h, previous) = (step * self.subdivision.fraction(), self.subdivision.previous);
            let kick = Kick { time, h, step, previous, phase: first_phase(&state.solver) };
            self.open_kick(state, kick)?;
            let attempt =
                match self.move_bodies(state, kick, std::mem::take(&mut may_restart), report) {
                    Ok(moved) if self.needs_refining(state, &moved) => {
                        let motion = match moved.solved.contacts {
                            _ if !moved.estimate.is_smooth() => Motion::Abrupt,
                            0 => Motion::Free,
                            _ => Motion::Touching,
                        };
                        self.subdivision.refine(
                            moved.estimate.worst(),
                            motion,
                            self.max_level(state, &moved),
                        );
                        self.rewind(state, kick);
                        continue;
                    }
                    Ok(mut moved) => {
                        self.defer(state, &mut moved);
                        self.correct(state, kick, moved, report)
                    }
                    Err(error) => Err(error),
                };
            let failure = attempt.as_ref().ok().and_then(|attempt| self.failure(state, attempt));
            let may_halve = self.may_halve(state, failure);
            if failure == Some(Failure::Tunnelling)
                && enlargements < MAX_ENLARGEMENTS
                && !(self.subdivision.enlarging_failed && may_halve)
                && self.backend.enlarge_alert_distances(state, kick.h)?
            {
                enlargements += 1;
            } else if (failure.is_some() || attempt.is_err()) && may_halve {
                self.subdivision.halve();
                self.subdivision.enlarging_failed |= enlargements == MAX_ENLARGEMENTS;
            } else if attempt.as_ref().is_ok_and(|own| break_joint(state, kick, own, report)) {
                self.rewind(state, kick);
                // The bodies of that joint may now collide, so the Verlet lists and the articulations must be rebuilt.
                state.bodies.revision += 1;
                return self.substep(state, time, step, report);
            } else {
                // With no remedy left, a failed attempt is accepted too, and the report tells of its errors.
                let accepted =
                    attempt.and_then(|attempt| self.accept(state, attempt, kick, report));
                return Ok((kick, accepted.inspect_err(|_| self.rewind(state, kick))?));
            }
            self.rewind(state, kick);
        }
    }

    /// Undoes an attempt. The alert distances that were enlarged for it shrink with the substep.
    pub(super) fn rewind(&mut self, state: &mut State, kick: Kick) {
        self.backend.rewind_kick(state, kick, kick.step * self.subdivision.fraction() / kick.h);
        self.joints_before.iter().for_each(|&(k, before)| state.joints[k].last_solve = before);
    }

    /// The deepest level at which a move could come within its accuracy. The surprise of a solve that has failed does
    /// not shrink with the substep, and Euler's scheme keeps its step.
    fn max_level(&self, state: &State, moved: &Moved) -> u32 {
        let solver = &state.solver;
        let has_failed =
            moved.solved.residual > solver.target_residual() && solver.target_residual() > 0.0;
        match solver.scheme() == Integrator::Euler || has_failed || self.is_crushing(state) {
            true => 0,
            false => self.subdivision.limit(solver),
        }
    }

    fn may_refine(&self, state: &State, moved: &Moved) -> bool {
        self.subdivision.level < self.max_level(state, moved)
    }

    /// Whether the error in time calls for a shorter substep of all bodies.
    fn needs_refining(&self, state: &State, moved: &Moved) -> bool {
        let can_defer = !self.is_island
            && state.solver.scheme() == Integrator::Leapfrog
            && !moved.estimate.concerns_all();
        moved.estimate.worst() > 1.0 && self.may_refine(state, moved) && !can_defer
    }

    /// Marks the inaccurate islands as deferred if they may take shorter substeps, and otherwise notes the miss.
    fn defer(&self, state: &mut State, moved: &mut Moved) {
        if self.may_refine(state, moved) {
            let slots = moved.estimate.inaccurate.iter().flat_map(|island| &island.slots);
            slots.for_each(|&slot| state.bodies.now[slot as usize].verdict = Verdict::Deferred);
        } else {
            let Estimate { bulk, inaccurate, accurate, .. } = &mut moved.estimate;
            let errors = inaccurate.iter().map(|island| island.error).chain([*bulk]);
            let worst = errors.map(|error| error.inaccuracy()).fold(None, Inaccuracy::worse);
            moved.inaccuracy = worst.filter(|_| state.solver.scheme() != Integrator::Euler);
            *accurate = moved.inaccuracy.map(|worst| worst.ratio).or(*accurate);
            inaccurate.clear();
        }
        if self.max_level(state, moved) == 0 {
            let impact_energies = std::mem::take(&mut moved.estimate.impact_energies);
            moved.estimate = Estimate { impact_energies, ..Estimate::default() };
        }
    }

    /// The test of the solve and the geometry. Overlap and joint error fail an attempt only if they exceed their target
    /// and also grew in it, because a shorter substep cannot mend an error that it begins with.
    fn failure(&self, state: &State, attempt: &Attempt) -> Option<Failure> {
        let (before, after, solver) =
            (self.violation.unwrap_or_default(), attempt.violation, &state.solver);
        let has_grown =
            |before: f64, after: f64| after > solver.max_overlap.max(REJECTED_GROWTH * before);
        if after.has_tunnelled {
            Some(Failure::Tunnelling)
        } else if after.has_joint_failure
            || has_grown(before.overlap.depth, after.overlap.depth)
            || has_grown(before.joint_error, after.joint_error)
        {
            Some(Failure::Geometry)
        } else {
            let bonds_drift = attempt.bond_drift > HALVING_BOND_DRIFT * solver.max_overlap;
            let Solved { residual, load_ratio, .. } = attempt.moved.solved;
            (bonds_drift || residual > solver.target_residual())
                .then_some(Failure::Residual { is_loaded: load_ratio > HEAVY_LOAD_RATIO })
        }
    }

    /// Whether the substep may be halved for this `failure`, or for an error if there is none.
    fn may_halve(&self, state: &State, failure: Option<Failure>) -> bool {
        let (level, solver) = (self.subdivision.level, &state.solver);
        let max_level =
            solver.max_subdivisions.unwrap_or(solver.subdivision_limit().min(MAX_GEOMETRY_LEVEL));
        match failure {
            Some(Failure::Residual { .. } | Failure::Geometry) if self.is_crushing(state) => false,
            Some(Failure::Residual { is_loaded }) => {
                let most = if is_loaded { MAX_LOADED_RESIDUAL_LEVEL } else { MAX_RESIDUAL_LEVEL };
                self.subdivision.floor < most
                    && level < solver.subdivision_limit()
                    && solver.target_residual() > 0.0
            }
            Some(Failure::Tunnelling | Failure::Geometry) | None => level < max_level,
        }
    }
}

/// Whether the impact of an attempt has broken a joint.
fn break_joint(state: &mut State, kick: Kick, attempt: &Attempt, report: &mut StepReport) -> bool {
    let energies = &attempt.moved.estimate.impact_energies[..];
    let State { joints, bodies, solver, knots, .. } = state;
    joints.iter().any(JointConstraint::can_break) && {
        let broken =
            break_in_impact(joints, bodies, (solver, knots), (kick, energies), &mut report.work);
        report.broken_joints.extend(broken.map(JointId));
        bodies.ranks().any(broken.is_some())
    }
}

/// The indices of the joints that act now.
fn acting_joints(state: &State) -> impl Iterator<Item = usize> {
    (0..state.joints.len()).filter(|&k| state.joints[k].slots(state.joint_context()).is_some())
}

/// The phase of the kick that a substep begins with.
pub(crate) fn first_phase(solver: &Solver) -> Phase {
    match solver.scheme() {
        Integrator::Leapfrog => Phase::Centred,
        Integrator::Euler => Phase::Whole,
        Integrator::Trapezoidal => Phase::Opening,
    }
}
