//! The mobility of a joint's coordinate: its acceleration under a unit force, with all the bodies that it moves. A
//! spring's frequency and a motor's braking distance follow from it.

use super::Articulation;
use crate::state::State;
use cairnsim_solve::Articulation as ArticulationSolver;
use cairnsim_tuning::joints::LOCKED_MOBILITY;

impl Articulation {
    /// Measures the mobility that has waited longest, with the factor of the last solve.
    pub fn measure_mobility(&self, state: &mut State, solved: &mut ArticulationSolver) {
        let mut oldest = None;
        for member in &self.members {
            let Some(k) = member.rows.clone().find(|&k| self.rows[k].id.needs_mobility()) else {
                continue;
            };
            let joint = &mut state.joints[member.joint];
            let is_ideal = joint.motor.as_ref().is_some_and(|motor| motor.is_ideal());
            if !is_ideal && !joint.is_zero_length_spring() {
                joint.last_solve.mobility_age = joint.last_solve.mobility_age.saturating_add(1);
                oldest = oldest.max(Some((joint.last_solve.mobility_age, k, member.joint)));
            }
        }
        let Some((_, k, joint)) = oldest else { return };
        let scale = self.rows[k].scale;
        let mobility = solved.mobility(k) / (scale * scale);
        // A limit, friction or another motor may hold the coordinate for now, which says nothing of its inertia.
        let mass: f64 = self.bodies.iter().map(|&slot| state.bodies.now[slot as usize].mass).sum();
        let last = &mut state.joints[joint].last_solve;
        last.mobility_age = 0;
        if mobility.is_finite() && mobility * scale * scale * mass > LOCKED_MOBILITY {
            last.mobility = mobility;
        }
    }
}
