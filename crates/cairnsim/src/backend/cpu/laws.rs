//! What a contact has beyond plain friction: sticking, speed, cohesion, rolling and spinning.

use super::narrow_phase::Touching;
use super::neighbours::Pairs;
use super::warm_start::{History, Quantity};
use crate::base::time::Kick;
use crate::bodies::record::BodyState;
use crate::state::State;
use cairnsim_collide::ContactPoint;
use cairnsim_solve::{Constraints, RollingResistance};
use glam::{DMat3, DVec3};

/// The range of cohesion, as a share of the smaller size, unless the law gives one.
const RANGE: f64 = 0.01;
/// A contact sticks while its slip is below this share of the speed that gravity gives in a substep.
/// That is about what a solve leaves at a contact that holds.
const CREEP: f64 = 0.01;
/// Without gravity, while it is below this share of the smaller size in a substep.
const STILL: f64 = 1e-6;

/// The speed below which a pair of this size is at rest, in a substep of `h`.
pub(super) fn still(size: f64, h: f64) -> f64 {
    STILL * size / h
}

/// With `still`, the speed below which a contact sticks.
pub(super) fn creep(state: &State, h: f64) -> f64 {
    CREEP * state.gravity.length() * h
}

/// The widest gap that counts as closed at the end of a trapezoidal substep, over the smaller size. A body that is
/// about to bounce must not be stopped, so then closed means very nearly touching.
pub(crate) fn closed_gap(state: &State) -> f64 {
    let bounces = state.materials.features.max_restitution > 0.0;
    state.solver.max_overlap * if bounces { 0.005 } else { 1.0 }
}

/// How fast a contact may close then: not at all if it is closed, and freely if not.
pub(super) fn opening(state: &State, [a, b]: [&BodyState; 2], gap: f64, kick: Kick) -> f64 {
    let size = state.bodies.extras.pair_size(a, b);
    if gap <= closed_gap(state) * size { 0.0 } else { 1e3 * size / kick.h }
}

/// The velocity of the first body's surface against the second's.
#[inline]
pub(super) fn slip(state: &State, [a, b]: [&BodyState; 2], point: &ContactPoint) -> DVec3 {
    let surface = |body, arm| state.bodies.extras.surface_velocity(body, arm, point.normal);
    surface(a, point.arms[0]) - surface(b, point.arms[1])
}

/// Completes the contacts in `out`, which are those of `touching` and then those of bonds.
pub(super) fn apply(
    state: &State,
    (touching, pairs): (&Touching, &Pairs),
    kick: Kick,
    history: Option<&History>,
    out: &mut Constraints,
) {
    let features = state.materials.features;
    if !(features.varying_friction || features.cohesion || features.rolling_resistance) {
        return;
    }
    let (h, span) = (kick.h, kick.span());
    let creep = creep(state, h);
    touching.visit(
        pairs,
        (state, kick.look_ahead()),
        |_, _| true,
        |first, pair, points| {
            let ends @ [a, b] = state.bodies.pair(pair);
            let (law, size) =
                (state.materials.law(a.material, b.material), state.bodies.extras.pair_size(a, b));
            let in_range =
                |point: &&ContactPoint| point.gap <= law.cohesion_range.unwrap_or(RANGE * size);
            let pull = law.cohesion * span / points.iter().filter(in_range).count().max(1) as f64;
            for (k, point) in (first..).zip(points) {
                let contact = match k.checked_sub(out.spheres.len()) {
                    None => &mut out.spheres[k],
                    Some(k) => &mut out.general[k].point,
                };
                contact.adhesion = if in_range(&point) { pull } else { 0.0 };
                if features.varying_friction {
                    let before =
                        slip(state, pair.map(|slot| &state.bodies.start[slot as usize]), point);
                    let speed = before.reject_from_normalized(point.normal).length();
                    let sticks = speed < creep + still(size, h);
                    contact.friction =
                        if sticks { law.static_friction() } else { law.friction(speed) };
                }
            }
            if features.rolling_resistance {
                let radius = effective_radius(state, ends);
                let couple = RollingResistance {
                    jacobians: ends.map(|body| state.bodies.extras.unscale(body) * radius),
                    bias: (a.spin - b.spin) * radius,
                    rolling: law.rolling_friction,
                    spinning: law.spinning_friction,
                    impulse: DVec3::ZERO,
                };
                out.resistances.extend(points.iter().map(|_| couple));
                if let Some(history) = history {
                    let give = |k: usize, force| out.resistances[first + k].impulse += force * span;
                    history.inherit(Quantity::Couple, ends, points, give);
                }
            }
        },
    );
    if features.rolling_resistance {
        let (turns, zero) = ([DMat3::ZERO; 2], DVec3::ZERO);
        let none = RollingResistance {
            jacobians: turns,
            bias: zero,
            rolling: 0.0,
            spinning: 0.0,
            impulse: zero,
        };
        out.resistances.resize(out.spheres.len() + out.general.len(), none);
    }
}

/// The curvatures of round bodies add up, and flat faces have none. Where both bodies are flat, it is
/// the smaller size.
#[inline]
pub(super) fn effective_radius(state: &State, ends @ [a, b]: [&BodyState; 2]) -> f64 {
    let extras = &state.bodies.extras;
    let [first, second] = ends.map(|body| match extras.shape(body).is_faceted() {
        true => 0.0,
        false => 1.0 / extras.size(body),
    });
    if first + second > 0.0 { 1.0 / (first + second) } else { extras.pair_size(a, b) }
}
