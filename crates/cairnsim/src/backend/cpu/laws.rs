//! The contact laws beyond constant Coulomb friction: static and velocity-dependent friction, attraction, resistance
//! to rolling and spinning, and the terms of contacts that yield. Restitution has its own module.

use super::breakaway::{self, Allowances, Slip};
use super::contact_table::{PatchTable, Quantity};
use super::gaps::{
    earlier_velocity, effective_radius, expected_bodies, relative_velocity, rolling_share,
};
use super::narrow_phase::{PairInSolve, PatchContacts, sphere_geometry, sphere_point};
use super::pair_state::Attracted;
use super::yielding::Yielding;
use crate::backend::policy::{resting_speed, sticking_speed};
use crate::base::time::{Kick, Phase};
use crate::bodies::record::{BodyState, Kind};
use crate::model::attraction::Attraction;
use crate::model::contact_law::ContactLaw;
use crate::physics::short_range;
use crate::state::State;
use cairnsim_collide::ContactPoint;
use cairnsim_solve::{Constraints, RollingResistance};
use cairnsim_tuning::contacts::{RESIDUAL_SLIP, STICKING_CREEP};
use glam::{DMat3, DVec3};

/// The impulse of attraction between two bodies in a kick, in N s. It acts only while their gap is within its range.
/// `speed` is the rate of that gap at the start.
fn cohesive_impulse([a, b]: [&BodyState; 2], attracted: Attracted, speed: f64, kick: Kick) -> f64 {
    let Attracted { attraction: own @ Attraction { force, range, .. }, gap, acts, .. } = attracted;
    if !acts {
        0.0
    } else if gap <= range {
        let gap = gap.max(0.0);
        let force = own.mean([gap, (gap + speed * kick.h).clamp(0.0, range)]);
        short_range::impulse(force, kick.span(), speed, range - gap, 1.0 / a.mass + 1.0 / b.mass)
    } else if speed < 0.0 && kick.phase != Phase::Closing {
        force * kick.span() * (1.0 + (gap - range) / (speed * kick.h)).max(0.0)
    } else {
        0.0
    }
}

/// Adds these laws to the contacts in `out`, which are those of `found` and then the points of bonds.
pub(super) fn apply(
    state: &State,
    found: &PatchContacts,
    rows: &PatchTable,
    kick: Kick,
    out: &mut Constraints,
) {
    let (features, extras) = (state.materials.features, &state.bodies.extras);
    for (k, yielding) in found.yielding.iter().enumerate() {
        if let Some(Yielding { bias, compliance, .. }) = *yielding {
            out.point_mut(k).bias += bias;
            *out.compliance_mut(k) = compliance;
        }
    }
    if features.rolling_resistance {
        add_resistances(state, found, rows, kick, out);
    }
    if !(features.varying_friction || features.cohesion) {
        return;
    }
    let (h, are_few) = (kick.h, state.bodies.are_few());
    let sticking_speed = sticking_speed(state, h);
    let apply_to_pair = |PairInSolve { pair, first }, points: &[ContactPoint]| {
        let bodies @ [a, b] = state.bodies.pair(pair);
        let (law, size) = (state.law_at(bodies, &points[0]), extras.pair_size(a, b));
        let starts = expected_bodies(state, pair, kick, 0);
        let velocity = |point: &ContactPoint| earlier_velocity(state, starts.each_ref(), point);
        // The pair's cohesion is that of its point that it acts on longest, and is shared among the points.
        let cohesion = |point: &ContactPoint| match law.attracts() {
            false => 0.0,
            true => {
                let (mut own, speed) =
                    (Attracted::at(state, pair, point), velocity(point).dot(point.normal));
                // A kick begins before the time of the positions. That matters if substeps resolve the range.
                if are_few && law.cohesion > 0.0 && speed.abs() * h < own.attraction.range {
                    own.gap -= speed * kick.lag();
                }
                cohesive_impulse(bodies, own, speed, kick)
            }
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
            features.varying_friction && are_few && breakaway::spare_shear(law, last_loads) < 0.0;
        for (k, point) in (first..).zip(points) {
            let contact = out.point_mut(k);
            contact.adhesion = adhesion(point);
            if features.varying_friction {
                // The coefficient follows the slip speed at the start of the substep. A change of the forces leaves
                // that in doubt for one substep.
                let slip = velocity(point).reject_from_normalized(point.normal);
                let speed = slip.length();
                let histories = pair.map(|slot| &state.bodies.history[slot as usize]);
                let surprise = f64::from(histories[0].surprise) + f64::from(histories[1].surprise);
                let before = pair.map(|slot| &state.bodies.start[slot as usize]);
                let gain = relative_velocity(state, bodies, point)
                    - earlier_velocity(state, before, point);
                let doubt = (2.0 * kick.lag() * surprise)
                    .min(gain.length().max(state.gravity.length() * h));
                let creep = STICKING_CREEP * size * starts[0].spin.distance(starts[1].spin);
                let allowed = sticking_speed + resting_speed(state, size, kick.step);
                let law = state.law_at(bodies, point);
                let sticks = if are_few {
                    let means = expected_bodies(state, pair, kick, 1);
                    let mean = earlier_velocity(state, means.each_ref(), point)
                        .reject_from_normalized(point.normal);
                    let is_centred = kick.phase == Phase::Centred;
                    let last = if is_centred { f64::from(histories[0].h) / h } else { 0.0 };
                    let residue = RESIDUAL_SLIP * state.gravity.length() * kick.step;
                    let excess = law.static_friction() - law.friction(speed);
                    let braking = excess * state.gravity.length() * (kick.span() - kick.lag());
                    Slip { now: slip, mean, last }
                        .sticks(Allowances { allowed, creep, doubt, residue, braking }, is_at_limit)
                } else {
                    speed < allowed + creep + doubt
                };
                contact.friction = if sticks { law.static_friction() } else { law.friction(speed) };
            }
        }
    };
    found.visit(rows, (state, kick.look_ahead()), |_, _| true, apply_to_pair);
}

/// Gives every contact in `out` its resistance to rolling and spinning.
fn add_resistances(
    state: &State,
    found: &PatchContacts,
    rows: &PatchTable,
    kick: Kick,
    out: &mut Constraints,
) {
    let (extras, span) =
        (&state.bodies.extras, if state.solver.warm_start { kick.span() } else { 0.0 });
    let resistance = |spin: DVec3, law: &ContactLaw, radius: f64, jacobians, impulse| {
        let (rolling, spinning) = (law.rolling_friction, law.spinning_friction);
        RollingResistance { jacobians, bias: spin * radius, rolling, spinning, impulse }
    };
    out.resistances.extend(found.spheres.indices().map(|row| {
        let bodies @ [a, b] = state.bodies.pair(rows.spheres.pairs[row]);
        let share = rolling_share(bodies);
        let turns =
            [share, if b.is_dynamic() && b.kind == Kind::Sphere { 1.0 - share } else { 0.0 }];
        let jacobians = [DMat3::IDENTITY * turns[0], DMat3::IDENTITY * turns[1]];
        let belt = extras.belt_spin(b, || {
            let point = sphere_point(a, b, sphere_geometry(state, a, b, 0.0));
            [point.arms[1], point.normal]
        });
        resistance(
            a.spin - b.spin - belt,
            state.materials.law(a.material, b.material),
            a.radius * share,
            jacobians,
            rows.spheres.value(Quantity::Torque, row) * span,
        )
    }));
    for (row, pair, points) in found.manifolds() {
        let (bodies @ [a, b], first) = (state.bodies.pair(pair), out.resistances.len());
        let unscale = [extras.unscale(a), extras.unscale(b)];
        out.resistances.extend(points.iter().map(|point| {
            let radius = effective_radius(state, bodies, point);
            resistance(
                a.spin - b.spin - extras.belt_spin(b, || [point.arms[1], point.normal]),
                state.law_at(bodies, point),
                radius,
                [unscale[0] * radius, unscale[1] * radius],
                DVec3::ZERO,
            )
        }));
        let give = |k: usize, torque| out.resistances[first + k].impulse += torque * span;
        rows.read(Quantity::Torque, row, bodies, points, give);
    }
    // The points of bonds have no resistance, but the solver needs an entry for every point.
    let (jacobians, zero) = ([DMat3::ZERO; 2], DVec3::ZERO);
    let none =
        RollingResistance { jacobians, bias: zero, rolling: 0.0, spinning: 0.0, impulse: zero };
    out.resistances.resize(out.spheres.len() + out.general.len(), none);
}
