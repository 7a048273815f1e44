//! The curvature term, which makes a lasting contact second order.
//!
//! An impulse acts where the bodies are at the start of a substep, but the velocities that it gives are those of the
//! middle. So the contact's velocity must vanish half a substep ahead, where its point and its normal have moved on.
//! That adds `(h/2) (dJ/dt) v` to its bias, with the velocities `v` that the bodies are expected to have. Without it a
//! block creeps off a turntable, and a top loses its energy.
//!
//! Sliding friction, on the other hand, belongs to the instant of the impulse. So the bias also turns the slip back to
//! the direction that it has then.

use super::contact_table::Pair;
use super::rims::{Rim, Rims};
use super::rolling_point::Curvatures;
use crate::base::time::Kick;
use crate::bodies::history::{Twist, plus};
use crate::bodies::record::{BodyState, Kind};
use crate::state::State;
use cairnsim_collide::ContactPoint;
use cairnsim_tuning::accuracy::{MAX_CONTACT_TURN, MAX_SLIP_CHANGE, ON_FACE, SOLVE_ROUNDING};
use glam::{BVec3A, DVec3, Vec3A};

/// The term of a contact with this `normal`, in m/s. `start` is its relative velocity at the start, and `gain` is how
/// much more that is on average. `acceleration` is the rate of change of the latter as the point moves on, and `turn`
/// is that of the normal. A contact has no term if it does not last: if a substep `h` would change its gap by more than
/// the `closed` one. The term is small, so `f32` is enough for it.
#[inline(always)]
fn term(
    normal: Vec3A,
    [start, gain]: [Vec3A; 2],
    acceleration: Vec3A,
    turn: Vec3A,
    [h, closed]: [f32; 2],
) -> DVec3 {
    let lasts = (turn * h).length_squared() < MAX_CONTACT_TURN.powi(2) as f32
        && start.dot(normal).abs() * h <= closed;
    let ahead = (acceleration + normal * (start + gain).dot(turn)) * (0.5 * h);
    let change = (gain + ahead).reject_from_normalized(normal);
    let slip = start.reject_from_normalized(normal) + change;
    let squared = slip.length_squared();
    let slides = change.length_squared() < MAX_SLIP_CHANGE.powi(2) as f32 * squared;
    let sideways = Vec3A::select(
        BVec3A::splat(slides),
        change - slip * (change.dot(slip) / squared),
        Vec3A::ZERO,
    );
    Vec3A::select(BVec3A::splat(lasts), ahead - sideways, Vec3A::ZERO).as_dvec3()
}

/// The motion that the sphere in a dynamic `slot` is expected to have at the start of a kick, and how much more on
/// average.
#[inline(always)]
pub(super) fn expected_rims(state: &State, slot: usize, kick: Kick) -> [Rim; 2] {
    let (start, rate) = (&state.bodies.start[slot], state.expected_acceleration(slot));
    let gain = plus([DVec3::ZERO; 2], rate, kick.span() - kick.lag());
    [Rim::of(plus(start.twist(), rate, kick.lag()), start.radius), Rim::of(gain, start.radius)]
}

/// The term of a sphere with a sphere, or with a plane that does not move. `rims` are the [`expected_rims`].
#[inline(always)]
pub(super) fn of_spheres<const PERIODIC: bool>(
    state: &State,
    (pair, rims): (Pair, &Rims<[Rim; 2], impl Fn(usize) -> [Rim; 2]>),
    normal: DVec3,
    kick: Kick,
) -> DVec3 {
    let ([a, b], normal) = (state.bodies.pair(pair), normal.as_vec3a());
    let [mut start, mut gain] = rims.get(pair[0]);
    if b.is_dynamic() {
        let other = rims.get(pair[1]);
        (start, gain) = (start.against(other[0]), gain.against(other[1]));
    }
    if PERIODIC && let Some(cell) = &state.bodies.extras.deforming {
        start.centre += cell.start.rate.as_mat3() * normal * (a.radius + b.radius) as f32;
    }
    let curvature = if b.kind == Kind::Sphere { 1.0 / (a.radius + b.radius) as f32 } else { 0.0 };
    let turn = (start.centre + gain.centre).reject_from_normalized(normal) * curvature;
    let closed = state.solver.max_overlap * state.bodies.extras.pair_size(a, b);
    let velocities = [start.at(normal), gain.at(normal)];
    term(
        normal,
        velocities,
        turn.cross(start.spin + gain.spin),
        turn,
        [kick.h as f32, closed as f32],
    )
}

/// Whether the contact of a pair may last. If no force has lately acted on either body, it is an impact, and the term
/// could only add energy. Among few bodies an impact has so short a substep that the term is nothing, and the contact
/// needs it as soon as the substeps grow again.
pub(super) fn may_last(state: &State, pair: Pair, h: f64) -> bool {
    let bodies = &state.bodies;
    bodies.are_few()
        || pair.iter().filter(|&&slot| bodies.now[slot as usize].is_dynamic()).any(|&slot| {
            let (body, history) = (&bodies.now[slot as usize], &bodies.history[slot as usize]);
            let squared = |twist| bodies.extras.speed_squared(body, twist);
            !history.has_started()
                || squared(history.acceleration()) * h * h
                    > SOLVE_ROUNDING.powi(2) * squared(body.twist())
        })
}

/// The expected motion of the two bodies of any other pair.
pub(super) struct PairMotion<'a> {
    state: &'a State,
    bodies: [&'a BodyState; 2],
    /// For each body, its twists at the start and on average.
    twists: [[Twist; 2]; 2],
    /// For each body, its angular acceleration in torque-free rotation, in rad/s².
    precessions: [DVec3; 2],
    h: f64,
}

impl<'a> PairMotion<'a> {
    pub fn new(state: &'a State, pair: Pair, kick: Kick) -> Self {
        let (bodies, extras) = (state.bodies.pair(pair), &state.bodies.extras);
        let twists = pair.map(|slot| state.expected_twists(slot as usize, kick));
        let precessions = [0, 1].map(|end| match (bodies[end], twists[end][1][1]) {
            (body, spin) if body.kind == Kind::General && body.is_free() => {
                extras.angular_acceleration(body, extras.angular_momentum(body, spin).cross(spin))
            }
            _ => DVec3::ZERO,
        });
        Self { state, bodies, twists, precessions, h: kick.h }
    }

    /// The term at one point.
    pub fn term(&self, point @ &ContactPoint { normal, arms, .. }: &ContactPoint) -> DVec3 {
        let (extras, [a, b]) = (&self.state.bodies.extras, self.bodies);
        let centre = |end: usize, k: usize| match end {
            0 => extras.with_flow_at(self.twists[0][k][0], point, |cell| cell.start.rate),
            _ => self.twists[1][k][0],
        };
        let at = |end: usize, k: usize| centre(end, k) + self.twists[end][k][1].cross(arms[end]);
        let belt = extras.surface_velocity(b, arms[1], normal) - b.velocity - b.spin.cross(arms[1]);
        let (spins, own) = ([self.twists[0][1][1], self.twists[1][1][1]], [at(0, 1), at(1, 1)]);
        let (size, relative_spin) = (extras.pair_size(a, b), spins[0] - spins[1]);
        let (start, closed) = (at(0, 0) - at(1, 0) - belt, self.state.solver.max_overlap * size);
        if start.dot(normal).abs() * self.h > closed {
            return DVec3::ZERO;
        }
        // If the bodies do not turn against each other and one of them is flat, neither the point nor the radii matter.
        let is_flat = extras.shape(a).is_faceted() || extras.shape(b).is_faceted();
        let (turn, travel) = if is_flat && (relative_spin * self.h).length_squared() < 1e-12 {
            (spins[1].cross(normal), own[0])
        } else {
            let curvatures = Curvatures::at(extras, self.bodies, point);
            // A point that is only near a corner counts as being on it. Against an edge, its normal would seem to race.
            if curvatures.least_radius(normal) < ON_FACE * size {
                return DVec3::ZERO;
            }
            curvatures.rates(normal, [[own[0], spins[0]], [own[1], spins[1]]])
        };
        let of_body = |end: usize| {
            spins[end].cross(travel - centre(end, 1)) + self.precessions[end].cross(arms[end])
        };
        // A point that jumps along an edge or across a face is beyond the series.
        if (travel - own[0]).length() * self.h > a.radius {
            return DVec3::ZERO;
        }
        // A belt turns with the normal as it runs round a pulley.
        let mean = own[0] - own[1] - belt;
        extras.in_plane_part(term(
            normal.as_vec3a(),
            [start.as_vec3a(), (mean - start).as_vec3a()],
            (of_body(0) - of_body(1) + normal * belt.dot(turn)).as_vec3a(),
            turn.as_vec3a(),
            [self.h as f32, closed as f32],
        ))
    }
}
