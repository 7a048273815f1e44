//! Describes contacts and bonds to the solver.

use super::body_set::BodySet;
use super::laws::{self, slip};
use super::narrow_phase::{Contacts, sphere_geometry, sphere_point};
use super::neighbours::Neighbours;
use super::warm_start::{History, Quantity};
use crate::base::time::{Kick, Phase};
use crate::bodies::Mean;
use crate::physics::bonds::Bond;
use crate::state::State;
use cairnsim_collide::ContactPoint;
use cairnsim_solve::{GeneralContact, InverseMass, Problem, SphereContact, Units};
use glam::{DMat3, DVec3};

/// The same blocks serve two problems.
#[derive(Clone, Copy)]
pub(super) enum Goal<'a> {
    /// The velocities after a kick.
    Velocities { kick: Kick, history: &'a History },
    /// The least move that leaves `slop` of overlap and corrects no more than `limit` at any one
    /// contact, both as shares of the smaller size. Its "velocities" are displacements. Bodies outside
    /// the `fence` stay where they are, and their contacts need only get no worse.
    Positions { slop: f64, limit: f64, fence: Option<&'a BodySet> },
}

pub(super) fn build(
    problem: &mut Problem,
    state: &State,
    neighbours: &Neighbours,
    contacts: &Contacts,
    goal: Goal,
) {
    let Mean { size, mass } = state.bodies.mean;
    let velocity = match goal {
        Goal::Velocities { kick, .. } => size / kick.h,
        Goal::Positions { .. } => size,
    };
    let mobility = |slot: usize| match goal {
        Goal::Positions { fence: Some(fence), .. } if !fence.has(slot as u32) => {
            InverseMass { linear: 0.0, angular: 0.0 }
        }
        _ => state.bodies.extras.mobility(&state.bodies.now[slot]),
    };
    // A body has many manifolds, so this is worth keeping, unless few bodies have any.
    let manifolds: usize = contacts.patches.iter().map(|touching| touching.general.len()).sum();
    let of_body = |slot: usize| state.bodies.extras.unscale(&state.bodies.now[slot]);
    let kept = if 2 * manifolds > state.bodies.layout.bodies() {
        state.bodies.map_dynamic(of_body)
    } else {
        Vec::new()
    };
    let unscale =
        |slot: u32| kept.get(slot as usize).copied().unwrap_or_else(|| of_body(slot as usize));
    problem.build(state.bodies.layout, Units { mass, velocity }, mobility, |patch, out| {
        let (touching, pairs) = (&contacts.patches[patch], &neighbours.patches[patch]);
        let spheres = touching.spheres.of(&pairs.spheres);
        out.spheres.extend(spheres.map(|pair| goal.sphere(state, patch, pair)));
        for (pair, points) in touching.seats.iter() {
            goal.seat(state, pair, points, &mut out.spheres);
        }
        for (pair, points) in touching.general.iter() {
            goal.manifold(
                state,
                pair,
                points,
                [unscale(pair[0]), unscale(pair[1])],
                &mut out.general,
            );
        }
        for &(bond, pair) in &pairs.bonds {
            goal.bond(state, &state.bonds[bond], pair, &mut out.general);
        }
        if let Goal::Velocities { kick, .. } = goal {
            laws::apply(
                state,
                (touching, pairs),
                kick,
                goal.warm_start(state).map(|(_, history)| history),
                out,
            );
        }
    });
}

impl<'a> Goal<'a> {
    /// What a contact of either kind has in common, with no first guess. `slip` is the velocity of
    /// the first body's surface against the second's.
    #[inline(always)]
    fn contact(
        self,
        state: &State,
        pair: [u32; 2],
        normal: DVec3,
        gap: f64,
        slip: DVec3,
    ) -> SphereContact {
        let [a, b] = state.bodies.pair(pair);
        let (bias, friction) = match self {
            Goal::Velocities { kick, .. } => {
                let speed = match kick.phase {
                    Phase::Closing => laws::opening(state, [a, b], gap, kick),
                    _ => state.solver.gap_term(gap) / kick.h,
                };
                (slip + normal * speed, state.materials.friction(a.material, b.material))
            }
            Goal::Positions { slop, limit, fence } => {
                let size = state.bodies.extras.pair_size(a, b);
                let is_out =
                    |fence: &BodySet| !fence.has(pair[0]) || !fence.has(pair[1]) && b.is_dynamic();
                let limit = if fence.is_some_and(is_out) { 0.0 } else { limit };
                (normal * (gap + slop * size).max(-limit * size), 0.0)
            }
        };
        let bodies = [pair[0], state.bodies.solver_index(pair[1])];
        SphereContact { bodies, normal, bias, friction, adhesion: 0.0, impulse: DVec3::ZERO }
    }

    #[inline]
    fn warm_start(self, state: &State) -> Option<(f64, &'a History)> {
        match self {
            Goal::Velocities { kick, history } if state.solver.warm_start => {
                Some((kick.span(), history))
            }
            _ => None,
        }
    }

    #[inline(always)]
    fn sphere(self, state: &State, patch: usize, pair: [u32; 2]) -> SphereContact {
        let ends @ [a, b] = state.bodies.pair(pair);
        let h = if let Goal::Velocities { kick, .. } = self { kick.look_ahead() } else { 0.0 };
        let there = sphere_geometry(state, a, b, h);
        let rims = a.spin * a.radius + if b.is_dynamic() { b.spin * b.radius } else { DVec3::ZERO };
        let slip = match b.is_kinematic {
            true => slip(state, ends, &sphere_point(a, b, there)),
            false => a.velocity - b.velocity + there.normal.cross(rims),
        };
        let mut contact = self.contact(state, pair, there.normal, there.distance, slip);
        if let Some((h, history)) = self.warm_start(state) {
            contact.impulse = history.sphere_force(state, patch, pair) * h;
        }
        contact
    }

    #[inline(always)]
    fn point(self, state: &State, pair: [u32; 2], point: &ContactPoint) -> SphereContact {
        self.contact(
            state,
            pair,
            point.normal,
            point.gap,
            slip(state, state.bodies.pair(pair), point),
        )
    }

    fn seat(
        self,
        state: &State,
        pair: [u32; 2],
        points: &[ContactPoint],
        out: &mut Vec<SphereContact>,
    ) {
        let first = out.len();
        out.extend(points.iter().map(|point| self.point(state, pair, point)));
        if let Some((h, history)) = self.warm_start(state) {
            let give = |k: usize, force| out[first + k].impulse += force * h;
            history.inherit(Quantity::Force, state.bodies.pair(pair), points, give);
        }
    }

    fn manifold(
        self,
        state: &State,
        pair: [u32; 2],
        points: &[ContactPoint],
        unscale: [DMat3; 2],
        out: &mut Vec<GeneralContact>,
    ) {
        let (ends, first) = (state.bodies.pair(pair), out.len());
        out.extend(points.iter().map(|point| GeneralContact {
            point: self.point(state, pair, point),
            levers: levers(state, &unscale, point),
            shear_cohesion: 0.0,
        }));
        if let Some((h, history)) = self.warm_start(state) {
            let give = |k: usize, force| out[first + k].point.impulse += force * h;
            history.inherit(Quantity::Force, ends, points, give);
        }
    }

    fn bond(self, state: &State, bond: &Bond, pair: [u32; 2], out: &mut Vec<GeneralContact>) {
        let ends @ [a, b] = state.bodies.pair(pair);
        let unscale = ends.map(|body| state.bodies.extras.unscale(body));
        // How each body would turn by itself, and its spin.
        let turns = pair.map(|slot| match self {
            Goal::Velocities { kick, .. } => {
                let (start, mut later) =
                    (&state.bodies.start[slot as usize], state.bodies.start[slot as usize]);
                state.bodies.extras.drift(&mut later, kick.look_ahead());
                (later.orientation * start.orientation.conjugate(), start.spin)
            }
            Goal::Positions { .. } => Default::default(),
        });
        out.extend(bond.points(ends).zip(&bond.forces).map(|(point, &force)| {
            let (mut contact, mut grip) = (self.point(state, pair, &point), 0.0);
            if let Goal::Velocities { kick, .. } = self {
                let h = kick.span();
                // The points move on arcs. Allowing for that in advance keeps a turning joint closed.
                // Feeding its drift back instead would make a slender structure shake itself apart.
                let swerve = |end: usize| {
                    let ((turn, spin), arm) = (turns[end], point.arms[end]);
                    (turn * arm - arm) / kick.look_ahead() - spin.cross(arm)
                };
                contact.bias += state.bodies.extras.in_plane_part(swerve(0) - swerve(1));
                contact.adhesion = bond.tension_limit * h;
                contact.impulse = self.warm_start(state).map_or(DVec3::ZERO, |_| force * h);
                grip = (bond.shear_limit - bond.friction * bond.tension_limit) * h;
            } else {
                // The bodies move as one, as far as a frictionless projection can see to that.
                (contact.bias, contact.adhesion) = (DVec3::ZERO, a.mass.min(b.mass) * bond.size);
            }
            GeneralContact {
                point: contact,
                levers: levers(state, &unscale, &point),
                shear_cohesion: grip,
            }
        }));
    }
}

#[inline]
fn levers(state: &State, unscale: &[DMat3; 2], point: &ContactPoint) -> [DMat3; 2] {
    let lever = |DMat3 { x_axis, y_axis, z_axis }: &DMat3, arm| {
        let arm = state.bodies.extras.in_plane_part(arm);
        DMat3::from_cols(x_axis.cross(arm), y_axis.cross(arm), z_axis.cross(arm))
    };
    [lever(&unscale[0], point.arms[0]), lever(&unscale[1], point.arms[1])]
}
