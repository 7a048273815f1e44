//! The contacts that are not rigid: elastic ones, and those of pinched bodies.
//!
//! An elastic force is linearised, `F = F₀ − D u⁺`, in the velocity `u⁺` that the solve finds. That is the contact law
//! for `u⁺ − F₀ / D + λ / (D t)`, where `t` is the span of the kick. So it only adds a compliance and changes the bias.

use super::contact_table::Pair;
use super::gaps::{earlier_velocity, gap_speed, relative_velocity};
use crate::base::time::{Kick, Phase};
use crate::bodies::record::BodyState;
use crate::physics::breakage::Crushing;
use crate::physics::deflections::{self, Deflection};
use crate::physics::elastic_pair::ElasticPair;
use crate::physics::elasticity::Stiffness;
use crate::physics::implicit::viscous_weight;
use crate::physics::pinches::yield_force;
use crate::state::State;
use cairnsim_collide::ContactPoint;
use cairnsim_solve::Compliance;
use cairnsim_tuning::elasticity as tuning;
use glam::DVec3;

/// How an elastic contact is taken through a kick.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Regime {
    /// It is open, and the step is too long for its impact. It is then nearly rigid, and Newton's law gives its
    /// restitution. The number is its compliance times its mass.
    Impact(f64),
    /// It lasts, and the step is too long for its vibration. Its force is that of the end of the substep.
    Implicit,
    /// The step resolves it. Its force follows Newmark's rule of the mean acceleration.
    Resolved,
}

/// The elastic law of one point in a kick.
#[derive(Clone, Copy)]
pub(super) struct Spring {
    pub regime: Regime,
    stiffness: Stiffness,
    /// The depth at the start that counts as elastic, or the negative of the gap, in m.
    depth: f64,
    /// What takes the place of `gap / h` in the bias, in m/s.
    gap_speed: f64,
    /// In N/m.
    shear_stiffness: f64,
    /// The tangential force that it would have at the end of the substep if the solve gave it none, in N.
    unloaded_shear: DVec3,
    /// What each newton of the solve's tangential force adds to that.
    shear_gain: f64,
}

/// How one point yields in a kick.
#[derive(Clone, Copy)]
pub(super) struct Yielding {
    /// `None` for a point of a pinched body.
    pub spring: Option<Spring>,
    /// What is added to the bias of a rigid contact, in m/s.
    pub bias: DVec3,
    pub compliance: Compliance,
}

impl Yielding {
    /// The compliance times the mass, if Newton's law of restitution applies.
    pub fn of_impact(&self) -> Option<f64> {
        match self.spring?.regime {
            Regime::Impact(softness) => Some(softness),
            Regime::Implicit | Regime::Resolved => None,
        }
    }
}

/// Appends how each of the `points` of a pair yields, or `None` if it is rigid. `walls` are all the pairs of a body
/// with a wall, in the order of those bodies.
pub(super) fn of_pair(
    state: &State,
    (pair, points): (Pair, &[ContactPoint]),
    walls: &[(Pair, &[ContactPoint])],
    kick: Kick,
    out: &mut Vec<Option<Yielding>>,
) {
    let (bodies @ [a, b], extras) = (state.bodies.pair(pair), &state.bodies.extras);
    let (law, size) = (state.materials.law(a.material, b.material), extras.pair_size(a, b));
    let least_gap = points.iter().map(|point| point.gap).fold(f64::INFINITY, f64::min);
    let near_gap = least_gap.max(0.0) + state.solver.max_overlap * size;
    let near = points.iter().filter(|point| point.gap <= near_gap).count() as f64;
    if state.pinches.limits(bodies) {
        let limit = pinch_force(state, (pair, points), kick.h) * kick.span() / near;
        let compliance = Compliance { limit, ..Compliance::RIGID };
        return out.extend(
            points.iter().map(|_| Some(Yielding { spring: None, bias: DVec3::ZERO, compliance })),
        );
    } else if !(state.materials.features.elasticity && law.is_elastic()) {
        return out.extend(points.iter().map(|_| None));
    }
    let others = walls[walls.partition_point(|own| own.0[0] < pair[0])..]
        .iter()
        .take_while(|own| own.0[0] == pair[0] && !b.is_dynamic())
        .filter(|own| own.0 != pair)
        .map(|&(other, points)| (&state.bodies.now[other[1] as usize], points));
    let laws = ElasticPair::new(law, extras, (bodies, points), others.collect());
    let least_depth = tuning::MIN_DEPTH * state.solver.max_overlap * size;
    let ((end, _), earlier) = (deflections::order(bodies), state.deflections.of(bodies));
    // The points of a layer come and go as its outline changes, and a new one may be as deep as the others.
    let of_layer = earlier.iter().filter(|_| law.normal_stiffness.is_some()).map(|old| old.depth);
    let depth = of_layer.fold(state.deflections.depth_in_walls(bodies), f64::max);
    let nearest = |old: &Deflection| {
        let distance = |&k: &usize| points[k].arms[end].distance_squared(old.arm);
        (0..points.len()).min_by(|p, q| distance(p).total_cmp(&distance(q)))
    };
    let embedded = if least_gap < 0.0 { state.embedded_depth(pair) } else { 0.0 };
    out.extend(points.iter().enumerate().map(|(k, point)| {
        let point = &ContactPoint { gap: (point.gap + embedded).min(point.gap.max(0.0)), ..*point };
        let (stiffness, weight) = laws.at(k, least_depth)?;
        let mut last = Deflection { depth, ..Deflection::default() };
        for old in earlier.iter().filter(|old| old.depth > 0.0 && nearest(old) == Some(k)) {
            last = Deflection {
                depth: last.depth.max(old.depth),
                pressure: last.pressure + old.pressure,
                shear: last.shear + if end == 0 { old.shear } else { -old.shear },
                ..*old
            };
        }
        let mobility = match near > 1.0 {
            true => near * (1.0 / a.mass + 1.0 / b.mass) / weight,
            false => {
                mobility(state, a, point.arms[0], point.normal)
                    + mobility(state, b, point.arms[1], point.normal)
            }
        };
        let mass = 1.0 / mobility;
        Some(
            ElasticPoint { state, pair, point, stiffness, least_depth, mass, last, kick }
                .yielding(),
        )
    }));
}

/// The force at which the pinched body of a pair yields in a substep of the length `h`, in N. For a grain that can
/// break, it is the mean that does the right work over the distance that the wall closes by.
fn pinch_force(state: &State, (pair, points): (Pair, &[ContactPoint]), h: f64) -> f64 {
    let [body, wall] = state.bodies.pair(pair);
    let Some(own) = Crushing::of(&state.bodies, &state.materials, pair[0] as usize, wall) else {
        return yield_force(body, state.gravity);
    };
    let mean = |point: &ContactPoint| {
        let start = [&state.bodies.start[pair[0] as usize], wall];
        let closing = -relative_velocity(state, start, point).dot(point.normal) * h;
        // The floor only keeps the quotient defined at a wall that has stopped.
        let closing = closing.max(1e-9 * body.radius);
        (own.work(closing - point.gap) - own.work(-point.gap)) / closing
    };
    points.iter().min_by(|a, b| a.gap.total_cmp(&b.gap)).map_or(0.0, mean)
}

/// The velocity along a `normal` that a unit impulse along it gives a body at the end of an `arm`, in 1/kg.
fn mobility(state: &State, body: &BodyState, arm: DVec3, normal: DVec3) -> f64 {
    let torque = arm.cross(normal);
    match body.is_free() {
        true => {
            1.0 / body.mass + torque.dot(state.bodies.extras.angular_acceleration(body, torque))
        }
        false => 1.0 / body.mass,
    }
}

/// An elastic point at the start of a kick.
struct ElasticPoint<'a> {
    state: &'a State,
    pair: Pair,
    point: &'a ContactPoint,
    stiffness: Stiffness,
    /// The least depth at which its stiffness is taken, in m. Hertz's law has none at no depth.
    least_depth: f64,
    /// The mass that it moves, in kg.
    mass: f64,
    /// What it kept, with the force on the pair's first body.
    last: Deflection,
    kick: Kick,
}

impl ElasticPoint<'_> {
    /// The greatest depth that it is expected to reach at this speed of `approach`, in m, and whether the step
    /// resolves its vibration there. A substep is no measure of that, since it may grow again within the impact.
    fn peak(&self, approach: f64) -> (f64, bool) {
        let Self { stiffness, mass, kick, .. } = self;
        let limit =
            if self.point.gap < 0.0 { tuning::RESOLVED_CONTACT } else { tuning::RESOLVED_IMPACT };
        let resolves = |depth: f64| {
            kick.phase == Phase::Centred
                && stiffness.slope(depth) * kick.step * kick.step <= limit * limit * mass
        };
        match self.least_depth.max(-self.point.gap) {
            depth if resolves(depth) => {
                let depth = depth.max(stiffness.depth_at_energy(0.5 * mass * approach * approach));
                (depth, resolves(depth))
            }
            depth => (depth, false),
        }
    }

    fn yielding(&self) -> Yielding {
        let &Self { state, pair, point, stiffness, mass, last, kick, .. } = self;
        let (bodies, normal, span) = (state.bodies.pair(pair), point.normal, kick.span());
        let free = relative_velocity(state, bodies, point);
        let before =
            earlier_velocity(state, pair.map(|slot| &state.bodies.start[slot as usize]), point);
        let material = state.bodies.extras.material_at(bodies[1], point.arms[1]);
        let rigid = gap_speed(state, (bodies, material), [point.gap, -free.dot(normal)], kick);
        let (peak, is_resolved) = self.peak(free.dot(normal).min(0.0));
        let is_all_elastic = is_resolved || state.is_new(pair);
        let depth = if is_all_elastic {
            -point.gap
        } else {
            (-point.gap).min(tuning::DEPTH_MARGIN * last.depth)
        };
        if depth <= 0.0 && !is_resolved {
            let slope = stiffness
                .slope(self.least_depth)
                .max(mass / (tuning::IMPACT_COMPLIANCE * kick.h * span));
            let own = 1.0 / (slope * kick.h * span);
            let spring = Spring {
                regime: Regime::Impact(own * mass),
                stiffness,
                depth,
                gap_speed: rigid,
                shear_stiffness: slope,
                unloaded_shear: DVec3::ZERO,
                shear_gain: 0.0,
            };
            let compliance = Compliance { normal: own, tangent: own, ..Compliance::RIGID };
            return Yielding { spring: Some(spring), bias: DVec3::ZERO, compliance };
        }

        // The force is taken at the depth `δ − new u⁺ − old u⁻`, on the tangent of its law at the depth `about`.
        let (regime, [new, old], about) = match is_resolved {
            true => (
                Regime::Resolved,
                [0.25 * kick.h, -0.25 * kick.h],
                depth.max(tuning::OPEN_DEPTH * peak),
            ),
            false if last.pressure > 0.0 => (
                Regime::Implicit,
                [kick.h, 0.0],
                stiffness.depth(last.pressure).max(depth / tuning::DEPTH_MARGIN),
            ),
            false => (Regime::Implicit, [kick.h, 0.0], depth),
        };
        let slope = stiffness.slope(about);
        let ratio = state.law_at(bodies, point).damping_ratio;
        let damping = if depth > 0.0 { stiffness.damping(about, mass, ratio) } else { 0.0 };
        let weight = if is_resolved { viscous_weight(damping * kick.h / mass) } else { 1.0 };
        let unloaded = about * (1.0 - 1.0 / stiffness.exponent());
        let force = slope * (depth - unloaded)
            - (slope * old + damping * (1.0 - weight)) * before.dot(normal);
        let resistance = slope * new + damping * weight;

        // The tangential force grows by its stiffness times the slip. While the area of contact shrinks, it keeps only
        // that share of it, so that no energy is gained.
        let shear_stiffness = stiffness.shear_ratio * slope;
        let turned =
            last.shear.reject_from_normalized(normal).normalize_or_zero() * last.shear.length();
        let kept = turned * (shear_stiffness / last.shear_stiffness).min(1.0);
        // A damper acts beside that spring, and the two are in series with the friction.
        let shear = kept - before.reject_from_normalized(normal) * (shear_stiffness * old);
        let shear_resistance = shear_stiffness * new + tuning::SHEAR_DAMPING * damping;
        let shear_gain = shear_stiffness * kick.h / shear_resistance;

        let (gap_speed, unloaded_shear) = (-force / resistance, kept - shear * shear_gain);
        let spring = Spring {
            regime,
            stiffness,
            depth,
            gap_speed,
            shear_stiffness,
            unloaded_shear,
            shear_gain,
        };
        Yielding {
            spring: Some(spring),
            bias: normal * (spring.gap_speed - rigid) - shear / shear_resistance,
            compliance: Compliance {
                normal: 1.0 / (resistance * span),
                tangent: 1.0 / (shear_resistance * span),
                ..Compliance::RIGID
            },
        }
    }
}

/// What an elastic point keeps after a kick in which it had this cone `impulse`, unless it is open. The bodies must
/// have their new velocities, and not yet have moved.
pub(super) fn deflection(
    state: &State,
    (pair, point): (Pair, &ContactPoint),
    (yielding, impulse): (&Yielding, DVec3),
    kick: Kick,
) -> Option<Deflection> {
    let (
        Spring { regime, stiffness, depth, gap_speed, shear_stiffness, unloaded_shear, shear_gain },
        normal,
    ) = (yielding.spring?, point.normal);
    let bodies = state.bodies.pair(pair);
    let reached = depth - kick.h * relative_velocity(state, bodies, point).dot(normal);
    let intended = depth + kick.h * (gap_speed + yielding.compliance.normal * impulse.dot(normal));
    let pressure = impulse.dot(normal) / kick.span();
    // The tangent of the law lets a rising force go too deep, which would store more than the work that it did.
    let depth = match regime {
        Regime::Resolved => reached.min(intended),
        _ if impulse == DVec3::ZERO => reached.min(depth),
        _ => intended.min(stiffness.depth(pressure).max(depth)),
    };
    // What an impact stored, Newton's law gives back.
    let energy = if yielding.of_impact().is_some() { 0.0 } else { stiffness.energy(depth) };
    let force = impulse.reject_from_normalized(normal) / kick.span();
    let mut shear = unloaded_shear + force * shear_gain;
    // Newmark's rule has a gain above one, so the spring of a point that slides would swing without bound.
    if regime == Regime::Resolved {
        let friction = state.law_at(bodies, point).static_friction();
        shear = shear.clamp_length_max(force.length().max(friction * pressure));
    }
    let (end, ids) = deflections::order(bodies);
    (depth > 0.0).then(|| Deflection {
        bodies: ids,
        arm: point.arms[end],
        depth,
        pressure,
        shear: if end == 0 { shear } else { -shear },
        shear_stiffness,
        energy: [energy, 0.5 * shear.length_squared() / shear_stiffness],
        embedded: 0.0,
    })
}
