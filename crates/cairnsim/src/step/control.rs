//! The error control of a substep: whether an attempt is accepted, tried again with larger alert distances, or halved.

use super::substep::Attempt;
use super::{Stepper, timed};
use crate::base::error::Result;
use crate::base::time::{Kick, Phase};
use crate::model::report::StepReport;
use crate::model::settings::{Integrator, Solver};
use crate::state::State;
use cairnsim_tuning::step::{
    HALVING_BOND_DRIFT, MAX_ENLARGEMENTS, MAX_RESIDUAL_LEVEL, REJECTED_GROWTH,
};

/// Why an attempt should be rejected.
#[derive(Clone, Copy, PartialEq)]
enum Rejection {
    /// A body went deep into another, or through it.
    Tunnelling,
    /// Overlap or joint error grew beyond its target, or a joint could not follow its bodies.
    Geometry,
    /// The solve missed its tolerance, or let a bond drift.
    Residual,
}

impl Stepper {
    /// Makes one substep from `time`, as short as it has to be, within a `step` of so many seconds. Returns the load
    /// ratio of its solve.
    pub(super) fn substep(
        &mut self,
        state: &mut State,
        time: f64,
        step: f64,
        report: &mut StepReport,
    ) -> Result<f64> {
        timed(&mut self.timings.sort, || {
            if self.backend.wants_sorting(state) {
                self.backend.sort(state)?;
            }
            self.backend.begin_substep(state)
        })?;
        let mut enlargements = 0;
        loop {
            let fraction = self.subdivision.fraction();
            let kick = Kick { time, h: step * fraction, phase: first_phase(&state.solver) };
            let attempt = self.attempt(state, kick, report);
            let rejection =
                attempt.as_ref().ok().and_then(|attempt| self.rejection(state, attempt));
            let may_halve = self.may_halve(state, rejection);
            if rejection == Some(Rejection::Tunnelling)
                && enlargements < MAX_ENLARGEMENTS
                && !(self.subdivision.enlarging_failed && may_halve)
                && self.backend.enlarge_alert_distances(state, kick.h)?
            {
                enlargements += 1;
                self.backend.rewind(state, false);
            } else if (rejection.is_some() || attempt.is_err()) && may_halve {
                self.subdivision.halve();
                self.subdivision.enlarging_failed |= enlargements == MAX_ENLARGEMENTS;
                self.backend.rewind(state, true);
            } else {
                // With no remedy left, a rejected attempt is accepted too, and the report tells of its errors.
                let completed = attempt
                    .and_then(|attempt| self.complete(state, attempt, (kick, fraction), report));
                return completed.inspect_err(|_| self.backend.rewind(state, false));
            }
        }
    }

    /// Accepts an attempt at a substep that is this `fraction` of the step, and makes its closing kick if it has one.
    /// Returns the load ratio of its solve.
    fn complete(
        &mut self,
        state: &mut State,
        attempt: Attempt,
        (kick, fraction): (Kick, f64),
        report: &mut StepReport,
    ) -> Result<f64> {
        let load_ratio = attempt.solved.load_ratio;
        self.accept(state, attempt, (kick, fraction * kick.span() / kick.h), report)?;
        if kick.phase == Phase::Opening {
            self.closing_kick(
                state,
                (Kick { phase: Phase::Closing, ..kick }, fraction / 2.0),
                report,
            )?;
        }
        Ok(load_ratio)
    }

    /// The error test. Overlap and joint error reject an attempt only if they exceed their target and also grew in it,
    /// because a shorter substep cannot mend an error that it begins with.
    fn rejection(&self, state: &State, attempt: &Attempt) -> Option<Rejection> {
        let (before, after, solver) =
            (self.violation.unwrap_or_default(), attempt.violation, &state.solver);
        let has_grown =
            |before: f64, after: f64| after > solver.max_overlap.max(REJECTED_GROWTH * before);
        if after.has_tunnelled {
            Some(Rejection::Tunnelling)
        } else if after.has_joint_failure
            || has_grown(before.overlap.depth, after.overlap.depth)
            || has_grown(before.joint_error, after.joint_error)
        {
            Some(Rejection::Geometry)
        } else {
            let bonds_drift = attempt.bond_drift > HALVING_BOND_DRIFT * solver.max_overlap;
            (bonds_drift || attempt.solved.residual > solver.target_residual())
                .then_some(Rejection::Residual)
        }
    }

    /// Whether the substep may be halved for this `rejection`, or for an error if there is none.
    fn may_halve(&self, state: &State, rejection: Option<Rejection>) -> bool {
        let (level, max_level) = (self.subdivision.level, state.solver.subdivision_limit());
        match rejection {
            Some(Rejection::Residual | Rejection::Geometry) if self.is_crushing(state) => false,
            Some(Rejection::Residual) => {
                level < max_level.min(MAX_RESIDUAL_LEVEL) && state.solver.target_residual() > 0.0
            }
            Some(Rejection::Tunnelling | Rejection::Geometry) | None => level < max_level,
        }
    }
}

/// The phase of the kick that a substep begins with.
pub(crate) fn first_phase(solver: &Solver) -> Phase {
    match solver.integrator {
        Integrator::Euler => Phase::Whole,
        Integrator::Trapezoidal => Phase::Opening,
    }
}
