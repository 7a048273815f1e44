//! The mobility of a joint's coordinate: its acceleration under a unit force, with all the bodies that it moves. A
//! spring's frequency and a motor's braking distance follow from it.

use super::Articulation;
use crate::base::time::Kick;
use crate::state::State;
use cairnsim_solve::{Articulation as ArticulationSolver, Twist};
use cairnsim_tuning::joints::LOCKED_MOBILITY;

impl Articulation {
    /// Measures the mobility that has waited longest, with the factor of the last solve.
    pub fn measure_mobility(&self, state: &mut State, kick: Kick, solved: &mut ArticulationSolver) {
        let (mut oldest, mut last_joint) = (None, usize::MAX);
        for (member, k) in self.each_row().filter(|&(_, k)| self.rows[k].id.needs_mobility()) {
            let joint = &mut state.joints[member.joint];
            let is_ideal = joint.motor.as_ref().is_some_and(|motor| motor.is_ideal());
            if std::mem::replace(&mut last_joint, member.joint) != member.joint
                && !is_ideal
                && !joint.is_zero_length_spring()
            {
                joint.last_solve.mobility_age = joint.last_solve.mobility_age.saturating_add(1);
                oldest = oldest.max(Some((joint.last_solve.mobility_age, k, member.joint)));
            }
        }
        let Some((_, k, joint)) = oldest else { return };
        let (scale, compliance) = (self.rows[k].scale, self.rows[k].law.compliance / kick.span());
        let mut errors = vec![0.0; self.rows.len()];
        let mobility = if solved.is_at_bound(k) {
            // The factor lacks the row. So give it a unit impulse, and let the others cancel what that does to them.
            let rates = free_rates(state, kick, solved, k);
            errors.copy_from_slice(&rates);
            solved.correct(&mut errors);
            let cancelled: f64 =
                errors.iter().zip(&rates).map(|(impulse, rate)| impulse * rate).sum();
            (rates[k] + cancelled) / (scale * scale)
        } else {
            errors[k] = -1.0;
            solved.correct(&mut errors);
            1.0 / (errors[k] * scale * scale) - compliance
        };
        // A limit, friction or another motor may hold the coordinate for now, which says nothing of its inertia.
        let mass: f64 = self.bodies.iter().map(|&slot| state.bodies.now[slot as usize].mass).sum();
        let last = &mut state.joints[joint].last_solve;
        last.mobility_age = 0;
        if mobility.is_finite() && mobility * scale * scale * mass > LOCKED_MOBILITY {
            last.mobility = mobility;
        }
    }
}

/// The rate that a unit impulse on row `k` gives each row, if no other row acts.
fn free_rates(state: &State, kick: Kick, solved: &ArticulationSolver, k: usize) -> Vec<f64> {
    let rows: Vec<_> = solved.rows().map(|(_, ends)| ends).collect();
    let product = |(slot, a): &(u32, Twist), (_, b): &(u32, Twist)| {
        let inverse = state.inverse_mass(*slot as usize, kick.span());
        (0..6)
            .map(|i| a[i] * b[i] * if i < 3 { inverse.linear } else { inverse.angular })
            .sum::<f64>()
    };
    let of_end = |end: &(u32, Twist)| {
        rows[k].iter().filter(|own| own.0 == end.0).map(|own| product(own, end)).sum::<f64>()
    };
    rows.iter().map(|ends| ends.iter().map(of_end).sum()).collect()
}
