//! The contact laws beyond constant Coulomb friction: static and velocity-dependent friction, cohesion, and resistance
//! to rolling and spinning. Restitution has its own module.

use super::contact_table::{PatchTable, Quantity};
use super::narrow_phase::{PairInSolve, PatchContacts};
use crate::backend::policy::{closed_gap, resting_speed, sticking_speed};
use crate::base::time::Kick;
use crate::bodies::record::BodyState;
use crate::state::State;
use cairnsim_collide::ContactPoint;
use cairnsim_solve::{Constraints, RollingResistance};
use cairnsim_tuning::contacts::{COHESION_RANGE, OPEN_APPROACH};
use glam::{DMat3, DVec3};

/// The speed at which a contact may approach in the closing half of a trapezoidal substep, in m/s. It is zero if the
/// contact is closed, and otherwise so high that the contact has no effect.
pub(super) fn allowed_approach(
    state: &State,
    [a, b]: [&BodyState; 2],
    gap: f64,
    kick: Kick,
) -> f64 {
    let size = state.bodies.extras.pair_size(a, b);
    if gap <= closed_gap(state) * size { 0.0 } else { OPEN_APPROACH * size / kick.h }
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
        // The pair's cohesive force is shared among its points that are within range.
        let in_range = |point: &&ContactPoint| {
            point.gap <= law.cohesion_range.unwrap_or(COHESION_RANGE * size)
        };
        let adhesion = law.cohesion * span / points.iter().filter(in_range).count().max(1) as f64;
        for (k, point) in (first..).zip(points) {
            let contact = match k.checked_sub(out.spheres.len()) {
                None => &mut out.spheres[k],
                Some(k) => &mut out.general[k].point,
            };
            contact.adhesion = if in_range(&point) { adhesion } else { 0.0 };
            if features.varying_friction {
                // The coefficient follows the slip speed at the start of the substep.
                let before = relative_velocity(
                    state,
                    pair.map(|slot| &state.bodies.start[slot as usize]),
                    point,
                );
                let speed = before.reject_from_normalized(point.normal).length();
                let sticks = speed < sticking_speed + resting_speed(size, h);
                contact.friction = if sticks { law.static_friction() } else { law.friction(speed) };
            }
        }
        if features.rolling_resistance {
            let radius = effective_radius(state, bodies);
            let resistance = RollingResistance {
                jacobians: bodies.map(|body| extras.unscale(body) * radius),
                bias: (a.spin - b.spin) * radius,
                rolling: law.rolling_friction,
                spinning: law.spinning_friction,
                impulse: DVec3::ZERO,
            };
            out.resistances.extend(points.iter().map(|_| resistance));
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

/// The lever arm of rolling resistance, in m: `1 / (1/r₁ + 1/r₂)`, where a body with flat faces has `1/r = 0`. If both
/// bodies have flat faces, it is the size of the pair.
#[inline]
pub(super) fn effective_radius(state: &State, bodies @ [a, b]: [&BodyState; 2]) -> f64 {
    let extras = &state.bodies.extras;
    let [first, second] = bodies.map(|body| match extras.shape(body).is_faceted() {
        true => 0.0,
        false => 1.0 / extras.size(body),
    });
    if first + second > 0.0 { 1.0 / (first + second) } else { extras.pair_size(a, b) }
}
