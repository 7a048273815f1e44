//! The contact laws beyond constant Coulomb friction: static and velocity-dependent friction, cohesion, and resistance
//! to rolling and spinning. Restitution has its own module.

use super::breakaway;
use super::contact_table::{PatchTable, Quantity};
use super::narrow_phase::{PairInSolve, PatchContacts};
use crate::backend::policy::{resting_speed, sticking_speed};
use crate::base::time::{Kick, Phase};
use crate::bodies::record::BodyState;
use crate::model::contact_law::ContactLaw;
use crate::physics::short_range;
use crate::state::State;
use cairnsim_collide::ContactPoint;
use cairnsim_solve::{Constraints, RollingResistance};
use cairnsim_tuning::contacts::{COHESION_RANGE, OPEN_APPROACH, RESTING_SUBSTEPS, STICKING_CREEP};
use glam::{DMat3, DVec3};

/// The speed at which a contact may approach in the closing half of a trapezoidal substep, in m/s. It is zero if the
/// contact is closed, and otherwise so high that the contact has no effect. Only cohesion needs it to hold, since
/// that may be strong enough to close the gap many times over. A contact with restitution and a speed of `approach`
/// counts as open, so that it bounces in the next substep.
pub(super) fn allowed_approach(
    state: &State,
    [a, b]: [&BodyState; 2],
    [gap, approach]: [f64; 2],
    kick: Kick,
) -> f64 {
    let size = state.bodies.extras.pair_size(a, b);
    let law = state.materials.law(a.material, b.material);
    let resting =
        RESTING_SUBSTEPS * state.gravity.length() * kick.h + resting_speed(size, kick.step);
    if law.restitution > 0.0 && law.cohesion == 0.0 && approach > resting {
        OPEN_APPROACH * size / kick.h
    } else if gap <= state.solver.max_overlap * size {
        0.0
    } else if law.cohesion > 0.0 && gap <= cohesion_range(law, size) {
        gap / kick.span()
    } else {
        OPEN_APPROACH * size / kick.h
    }
}

/// The gap up to which cohesion acts in a pair of this `size`, in m.
pub(super) fn cohesion_range(law: &ContactLaw, size: f64) -> f64 {
    law.cohesion_range.unwrap_or(COHESION_RANGE * size)
}

/// The impulse of cohesion between two bodies in a kick, in N s. It acts only while their `gap` is within its `range`.
/// `speed` is the rate of that gap at the start.
fn cohesive_impulse(
    [a, b]: [&BodyState; 2],
    law: &ContactLaw,
    [gap, range, speed]: [f64; 3],
    kick: Kick,
) -> f64 {
    if gap <= range {
        let remaining = range - gap.max(0.0);
        short_range::impulse(
            law.cohesion,
            kick.span(),
            speed,
            remaining,
            1.0 / a.mass + 1.0 / b.mass,
        )
    } else if speed < 0.0 && kick.phase != Phase::Closing {
        law.cohesion * kick.span() * (1.0 + (gap - range) / (speed * kick.h)).max(0.0)
    } else {
        0.0
    }
}

/// The velocity of the first body's surface relative to the second's at a contact point, in m/s.
#[inline]
pub(super) fn relative_velocity(
    state: &State,
    [a, b]: [&BodyState; 2],
    point: &ContactPoint,
) -> DVec3 {
    let surface = |body, arm| state.bodies.extras.surface_velocity(body, arm, point.normal);
    surface(a, point.arms[0]) - surface(b, point.arms[1])
}

/// Adds these laws to the contacts in `out`, which are those of `found` and then the points of bonds. It does nothing
/// unless some material has one of them.
pub(super) fn apply(
    state: &State,
    found: &PatchContacts,
    rows: &PatchTable,
    kick: Kick,
    out: &mut Constraints,
) {
    let (features, extras) = (state.materials.features, &state.bodies.extras);
    if !(features.varying_friction || features.cohesion || features.rolling_resistance) {
        return;
    }
    let (h, span) = (kick.h, kick.span());
    let sticking_speed = sticking_speed(state, h);
    let apply_to_pair = |PairInSolve { pair, row, first }, points: &[ContactPoint]| {
        let bodies @ [a, b] = state.bodies.pair(pair);
        let (law, size) = (state.materials.law(a.material, b.material), extras.pair_size(a, b));
        let starts = pair.map(|slot| {
            let [velocity, spin] = state.expected_twists(slot as usize, kick)[0];
            BodyState { velocity, spin, ..state.bodies.now[slot as usize] }
        });
        let velocity = |point: &ContactPoint| relative_velocity(state, starts.each_ref(), point);
        // The pair's cohesion is that of its point that it acts on longest, and is shared among the points.
        let range = cohesion_range(law, size);
        let cohesion = |point: &ContactPoint| match law.cohesion {
            0.0 => 0.0,
            _ => cohesive_impulse(
                bodies,
                law,
                [point.gap, range, velocity(point).dot(point.normal)],
                kick,
            ),
        };
        let [most, sum] = points
            .iter()
            .map(cohesion)
            .fold([0.0_f64; 2], |[most, sum], own| [most.max(own), sum + own]);
        let adhesion = |point| if sum > 0.0 { cohesion(point) * (most / sum) } else { 0.0 };
        let last_loads = (first..).zip(points).map(|(k, point)| {
            let contact =
                out.spheres.get(k).unwrap_or_else(|| &out.general[k - out.spheres.len()].point);
            [point.normal, contact.impulse + point.normal * adhesion(point)]
        });
        let is_at_limit =
            features.varying_friction && breakaway::is_at_limit(state, law, last_loads);
        for (k, point) in (first..).zip(points) {
            let contact = match k.checked_sub(out.spheres.len()) {
                None => &mut out.spheres[k],
                Some(k) => &mut out.general[k].point,
            };
            contact.adhesion = adhesion(point);
            if features.varying_friction {
                // The coefficient follows the slip speed at the start of the substep. A change of the forces leaves
                // that in doubt for one substep.
                let speed = velocity(point).reject_from_normalized(point.normal).length();
                let surprise =
                    pair.map(|slot| f64::from(state.bodies.history[slot as usize].surprise));
                let before = pair.map(|slot| &state.bodies.start[slot as usize]);
                let gain = relative_velocity(state, bodies, point)
                    - relative_velocity(state, before, point);
                let doubt = (2.0 * kick.lag() * (surprise[0] + surprise[1]))
                    .min(gain.length().max(state.gravity.length() * h));
                let creep = STICKING_CREEP * size * starts[0].spin.distance(starts[1].spin);
                let allowed =
                    if is_at_limit { 0.0 } else { sticking_speed + resting_speed(size, kick.step) };
                let sticks = speed < allowed + creep + doubt;
                contact.friction = if sticks { law.static_friction() } else { law.friction(speed) };
            }
        }
        if features.rolling_resistance {
            out.resistances.extend(points.iter().map(|point| {
                let radius = effective_radius(state, bodies, point);
                RollingResistance {
                    jacobians: bodies.map(|body| extras.unscale(body) * radius),
                    bias: (a.spin - b.spin) * radius,
                    rolling: law.rolling_friction,
                    spinning: law.spinning_friction,
                    impulse: DVec3::ZERO,
                }
            }));
            if state.solver.warm_start {
                let give = |k: usize, torque| out.resistances[first + k].impulse += torque * span;
                rows.read(Quantity::Torque, row, bodies, points, give);
            }
        }
    };
    found.visit(rows, (state, kick.look_ahead()), |_, _| true, apply_to_pair);
    if features.rolling_resistance {
        // The points of bonds have no resistance, but the solver needs an entry for every point.
        let (jacobians, zero) = ([DMat3::ZERO; 2], DVec3::ZERO);
        let none =
            RollingResistance { jacobians, bias: zero, rolling: 0.0, spinning: 0.0, impulse: zero };
        out.resistances.resize(out.spheres.len() + out.general.len(), none);
    }
}

/// The lever arm of rolling resistance at a point, in m: `1 / (1/r₁ + 1/r₂)`. A body's rolling radius `r` is the
/// distance of its centre from the plane of the contact, and a body with flat faces has `1/r = 0`. If both bodies have
/// flat faces, the lever arm is the size of the pair.
#[inline]
pub(super) fn effective_radius(
    state: &State,
    bodies @ [a, b]: [&BodyState; 2],
    point: &ContactPoint,
) -> f64 {
    let extras = &state.bodies.extras;
    let [first, second] = [0, 1].map(|end| match extras.shape(bodies[end]).is_faceted() {
        true => 0.0,
        false => 1.0 / point.arms[end].dot(point.normal).abs().max(extras.size(bodies[end])),
    });
    if first + second > 0.0 { 1.0 / (first + second) } else { extras.pair_size(a, b) }
}
