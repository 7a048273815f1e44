//! Added inertia, in place of geometric stiffness (after Andrews, Teichmann and Kry, 2017).
//!
//! A tension `F` on an arm `r` gives a body a stiffness `F r` against turning across that arm. For a light body under a
//! heavy load, that oscillation is too fast for the substep `h`, and becomes unstable. So the body's inertia across the
//! arm is raised to `h² F r`, which slows the oscillation to one radian per substep. An implicit geometric stiffness
//! would also be stable, but would damp the swing of the load.

use super::{
    Gradient, JointConstraint, JointFunction, JointRow, Pose, RateOf, RowId, RowLaw, rate,
};
use crate::base::time::Kick;
use crate::physics::joints::JointContext;
use cairnsim_tuning::joints as tuning;
use glam::DVec3;

impl JointConstraint {
    /// Calls `add` with a pair of rows for each body that needs more inertia across its arm (pairs 0 and 1), and a pair
    /// for a rod, rope or spring whose ends need more mass across its line (pair 2). The tension is that of the last
    /// solve.
    #[inline]
    pub(super) fn added_inertia_rows(
        &self,
        context: JointContext,
        slots: [u32; 2],
        pose: &Pose,
        kick: Kick,
        add: &mut impl FnMut(JointRow),
    ) {
        let ([force, _], ends) =
            (self.last_solve.reaction, Self::ends(&context.bodies.start, slots));
        let mut add_pair =
            |pair: usize, line: DVec3, inertia: f64, scale: f64, of: &dyn Fn(DVec3) -> Gradient| {
                // Only the inertia that the last substep already had keeps its velocity. Any increase starts at rest,
                // so that it adds no kinetic energy.
                let kept = (self.last_solve.added_inertia[pair] / inertia).min(1.0);
                let axes = <[DVec3; 2]>::from(line.normalize().any_orthonormal_pair());
                for (k, gradient) in axes.into_iter().map(of).enumerate() {
                    let (id, law) = (
                        RowId(RowId::ADDED_INERTIA.0 + 2 * pair + k),
                        RowLaw::inertial(inertia, kept * rate(&gradient, ends), kick),
                    );
                    let (gradient, rate_of) = (&gradient, RateOf::Velocity);
                    add(JointRow { id, law, gradient, scale, rate_of, is_parallel: false });
                }
            };
        for (end, sign) in [(0, -1.0), (1, 1.0)] {
            let (arm, body) = (pose.arms[end], ends[end]);
            let needed = kick.h * kick.h * sign * force.dot(arm);
            // The middle principal moment stands for the body's own inertia across its arm.
            let moments = context.bodies.extras.inertia(body);
            let own = moments.element_sum() - moments.min_element() - moments.max_element();
            if !body.is_dynamic() || needed <= own {
                continue;
            }
            // To turn, it must also move its centre or the other body's end of the joint. Half of that mass counts,
            // since the other body has a stiffness of its own.
            let (other, other_arm) = (ends[1 - end], pose.arms[1 - end]);
            let least_moment = context.bodies.extras.inertia(other).min_element();
            let mobility =
                1.0 / body.mass + 1.0 / other.mass + other_arm.length_squared() / least_moment;
            let own = if self.locks.starts_with(&[0, 1, 2]) {
                own.max(0.5 * arm.length_squared() / mobility)
            } else {
                own
            };
            if needed > own {
                add_pair(end, arm, needed - own, self.size, &|axis| {
                    std::array::from_fn(|side| {
                        [DVec3::ZERO, if side == end { axis } else { DVec3::ZERO }]
                    })
                });
            }
        }
        if self.function == JointFunction::Distance && (self.rest > 0.0 || !self.has_spring()) {
            let needed =
                -kick.h * kick.h * force.dot(pose.separation) / pose.separation.length_squared();
            let own = tuning::ROD_MASS_FRACTION * ends[0].mass.min(ends[1].mass);
            if needed > own {
                add_pair(2, pose.separation, needed - own, 1.0, &|axis| {
                    pose.wrench(axis, DVec3::ZERO)
                });
            }
        }
    }
}
