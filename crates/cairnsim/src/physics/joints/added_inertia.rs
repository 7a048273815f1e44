//! Tension makes a light link swing about its line faster than a substep can follow, and it would shake
//! itself apart. So that swing is given the inertia that slows it to a radian a substep (after Andrews,
//! Teichmann and Kry, 2017). The motion of the load hardly feels it.

use super::{Gauge, Gradient, JointConstraint, Pose, RateOf, RowId, RowLaw, Term, rate};
use crate::base::time::Kick;
use crate::physics::joints::JointContext;
use glam::DVec3;

impl JointConstraint {
    /// Calls `add` with two rows for each body that needs more inertia, and two for a rod that does.
    #[inline]
    pub(super) fn ballast(
        &self,
        context: JointContext,
        slots: [u32; 2],
        pose: &Pose,
        kick: Kick,
        add: &mut impl FnMut(Term),
    ) {
        let ([force, _], ends) =
            (self.last_solve.reaction, Self::ends(&context.bodies.start, slots));
        let mut across =
            |pair: usize, line: DVec3, inertia: f64, scale: f64, of: &dyn Fn(DVec3) -> Gradient| {
                // What is added starts at rest, so that it brings no energy with it.
                let moving = (self.last_solve.added_inertia[pair] / inertia).min(1.0);
                let axes = <[DVec3; 2]>::from(line.normalize().any_orthonormal_pair());
                for (k, gradient) in axes.into_iter().map(of).enumerate() {
                    let (tag, law) = (
                        RowId(RowId::ADDED_INERTIA.0 + 2 * pair + k),
                        RowLaw::inertial(inertia, moving * rate(&gradient, ends), kick),
                    );
                    add(Term { tag, law, gradient, scale, measure: RateOf::Velocity });
                }
            };
        for (end, sign) in [(0, -1.0), (1, 1.0)] {
            let (arm, body) = (pose.arms[end], ends[end]);
            let needed = kick.h * kick.h * sign * force.dot(arm);
            // No body turns more readily about an axis across its arm than about its middle principal one.
            let moments = context.bodies.extras.inertia(body);
            let own = moments.element_sum() - moments.min_element() - moments.max_element();
            if body.is_dynamic() && needed > own {
                across(end, arm, needed - own, self.size, &|axis| {
                    std::array::from_fn(|side| {
                        [DVec3::ZERO, if side == end { axis } else { DVec3::ZERO }]
                    })
                });
            }
        }
        if self.gauge == Gauge::Distance && (self.rest > 0.0 || !self.is_sprung()) {
            let needed = -kick.h * kick.h * force.dot(pose.apart) / pose.apart.length_squared();
            let own = 0.25 * ends[0].mass.min(ends[1].mass);
            if needed > own {
                across(2, pose.apart, needed - own, 1.0, &|axis| pose.wrench(axis, DVec3::ZERO));
            }
        }
    }
}
