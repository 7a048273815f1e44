//! The part that limits and ropes have in impacts. It is that of contacts with no restitution: see `restitution.rs`.

use super::rows::BuiltRow;
use super::{Articulation, Articulations, Member};
use crate::backend::policy::resting_speed;
use crate::base::time::Kick;
use crate::state::State;
use cairnsim_solve::Articulation as ArticulationSolver;
use cairnsim_tuning::contacts::{OPEN_SEPARATION, RESTING_SUBSTEPS};

impl Articulation {
    /// The rows of the limits of a joint, each with its index.
    pub(super) fn limits(&self, member: &Member) -> impl Iterator<Item = (usize, &BuiltRow)> {
        member.rows.clone().map(|k| (k, &self.rows[k])).filter(|(_, row)| row.id.is_limit())
    }

    /// Those of all joints, each after its joint.
    fn all_limits(&self) -> impl Iterator<Item = (&Member, (usize, &BuiltRow))> {
        self.members.iter().flat_map(|member| self.limits(member).map(move |own| (member, own)))
    }
}

impl Articulations {
    /// The slots of the dynamic bodies whose joints have struck a limit in the first solve of a kick.
    pub fn struck_limits(&self, state: &State, kick: Kick) -> Vec<u32> {
        let mut slots = Vec::new();
        for articulation in &self.list {
            for (member, (_, row)) in articulation.all_limits() {
                let joint = &state.joints[member.joint];
                if row.force * row.rate_before >= 0.0 {
                    continue;
                }
                // A taut rope that swings seems to lengthen, by its curvature term.
                let curvature = joint.last_solve.curvatures[row.id.0].next.abs() * row.scale;
                let resting = RESTING_SUBSTEPS * (state.gravity.length() + curvature) * kick.h
                    + resting_speed(state, joint.size, kick.step);
                if row.rate_before.abs() * row.scale > resting {
                    slots.extend(
                        member.slots.iter().filter(|slot| articulation.bodies.contains(slot)),
                    );
                }
            }
        }
        slots
    }

    /// Prepares the limits for the second solve. Those that the first has reached are closed, and so are those within
    /// the tolerance, since errors leave such a gap at a limit that bears no load. The others are switched off.
    pub fn shift_limits(&self, state: &State, kick: Kick, solved: &mut [ArticulationSolver]) {
        for (articulation, solved) in self.list.iter().zip(solved) {
            for (member, (k, row)) in articulation.all_limits() {
                let size = state.joints[member.joint].size;
                // The row's law lets it approach at the speed that just closes its gap.
                let speed = row.law.rate * row.scale;
                let is_closed =
                    row.force != 0.0 || speed.abs() * kick.h <= state.solver.accuracy * size;
                let away = if row.law.bounds[0] == 0.0 { 1.0 } else { -1.0 };
                solved.shift_bias(
                    k,
                    if is_closed { speed } else { away * OPEN_SEPARATION * size / kick.h },
                );
            }
        }
    }
}
