//! The substeps that an island takes by itself, so that one tumbling rock neither slows a bed of grains nor changes its
//! answer. The other bodies are set aside, and the island and the walls go through the same stages on a backend of
//! their own.

use super::Stepper;
use super::subdivision::Motion;
use crate::backend::accuracy::{Estimate, InaccurateIsland};
use crate::backend::stages::Violation;
use crate::base::error::Result;
use crate::bodies::record::Verdict;
use crate::model::report::StepReport;
use crate::physics::contact_record;
use crate::physics::joints::JointConstraint;
use crate::state::State;
use std::mem::take;
use std::ops::Range;

impl Stepper {
    /// Takes each deferred island of an `estimate` through this `part` of a step, which the other bodies have made
    /// already. `times` are the start and the length of that step.
    pub(super) fn advance_deferred(
        &mut self,
        state: &mut State,
        estimate: &Estimate,
        times: [f64; 2],
        part: Range<f64>,
        report: &mut StepReport,
    ) -> Result<()> {
        if estimate.inaccurate.is_empty() {
            return Ok(());
        }
        for &(k, before) in &self.joints_before {
            let slots = state.joints[k].slots(state.joint_context());
            if slots.is_some_and(|slots| {
                JointConstraint::ends(&state.bodies.now, slots).iter().any(|end| end.is_deferred())
            }) {
                state.joints[k].last_solve = before;
            }
        }
        let slots = estimate.inaccurate.iter().flat_map(|island| &island.slots);
        slots.for_each(|&slot| state.bodies.now[slot as usize].verdict = Verdict::Smooth);
        let (made, mut most) = (report.substeps - 1, 1);
        for island in &estimate.inaccurate {
            let mut own = StepReport { converged: true, ..StepReport::default() };
            self.advance_island(state, island, times, part.clone(), &mut own)?;
            most = most.max(own.substeps);
            let mut recorded_contacts = take(&mut report.recorded_contacts);
            contact_record::accumulate(&mut recorded_contacts, take(&mut own.recorded_contacts));
            report.add(StepReport { contacts: report.contacts, recorded_contacts, ..own });
        }
        report.substeps = made + most;
        Ok(())
    }

    fn advance_island(
        &mut self,
        state: &mut State,
        island: &InaccurateIsland,
        times: [f64; 2],
        part: Range<f64>,
        report: &mut StepReport,
    ) -> Result<()> {
        let mut own = Self {
            is_island: true,
            timings: self.timings,
            violation: self.violation,
            subdivision: self.subdivision,
            ..Self::new()
        };
        own.subdivision.refine(
            island.error.ratio(),
            Motion::Abrupt,
            state.solver.subdivision_limit(),
        );
        if island.is_smooth && island.error.mean() > 1.0 {
            let (h, time) =
                (times[1] * own.subdivision.fraction(), times[0] + times[1] * part.start);
            island
                .slots
                .iter()
                .for_each(|&slot| state.holds.renew(state.bodies.now[slot as usize].id, h, time));
        }
        let all = state.bodies.isolate(&island.slots, island.reach, &mut self.island_slots);
        let result = own.advance(state, times, part, report);
        state.bodies.rejoin(all, &mut self.island_slots);
        // The pairs that a broken bond or joint kept apart may now collide.
        state.bodies.revision += u64::from(report.broken_bonds + report.broken_joints.len() > 0);
        self.timings = own.timings;
        let [before, after] = [self.violation, own.violation].map(Option::unwrap_or_default);
        let (overlap, joint_error) =
            (before.overlap.max(after.overlap), before.joint_error.max(after.joint_error));
        self.violation = Some(Violation { overlap, joint_error, ..before });
        result
    }
}
