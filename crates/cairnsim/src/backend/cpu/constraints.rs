//! Builds the solver's problem: the normal, bias, friction and first guess of each point of contact or of a bond.
//!
//! The *bias* of a contact is the velocity that it would have with no impulses, plus `gap / h` along its normal. The
//! solver keeps the normal part of the result from being negative, so the gap just closes and no more.

use super::body_set::BodySet;
use super::contact_table::{ContactTable, Pair, PatchTable, Quantity, Row};
use super::curvature::{self, PairMotion};
use super::gaps::{gap_speed, relative_velocity};
use super::laws;
use super::narrow_phase::{Contacts, sphere_geometry, sphere_geometry_in, sphere_point};
use super::rims::{Rim, Rims};
use crate::base::ids::MaterialId;
use crate::base::rotation;
use crate::base::time::{Kick, Phase};
use crate::bodies::Mean;
use crate::bodies::record::BodyState;
use crate::physics::bonds::{self, Bond};
use crate::state::State;
use cairnsim_collide::ContactPoint;
use cairnsim_solve::{
    Compliance, Constraints, GeneralContact, InverseMass, Problem, SphereContact, Units,
};
use cairnsim_tuning::projection::{MAX_CORRECTION, SLOP};
use glam::{DMat3, DQuat, DVec3};

/// Which of the two problems of a substep is built. They have the same form.
#[derive(Clone, Copy)]
pub(super) enum Unknowns<'a> {
    /// The velocities after a kick.
    Velocities(Kick),
    /// The least displacements that remove overlap, which take the place of the velocities. If there is a set of
    /// `movable` bodies, all others stay where they are, and overlap with those only has to get no worse.
    Displacements { movable: Option<&'a BodySet> },
}

/// Replaces the contacts of `problem`. Its articulations must have their rows already.
pub(super) fn build(
    problem: &mut Problem,
    state: &State,
    table: &ContactTable,
    contacts: &Contacts,
    unknowns: Unknowns,
) {
    let Mean { size, mass } = state.bodies.mean;
    let velocity = match unknowns {
        Unknowns::Velocities(kick) => size / kick.h,
        Unknowns::Displacements { .. } => size,
    };
    let describe = description(state, table, contacts, unknowns);
    let inverse_mass = |slot| inverse_mass(state, slot, unknowns);
    problem.build(
        (state.bodies.partition, &state.bodies.halo),
        Units { mass, velocity },
        inverse_mass,
        describe,
    );
}

/// Gives the velocity `problem` its input again, from which its matrix can be assembled.
pub(super) fn unpack(
    problem: &mut Problem,
    state: &State,
    table: &ContactTable,
    contacts: &Contacts,
    kick: Kick,
) {
    let unknowns = Unknowns::Velocities(kick);
    let describe = description(state, table, contacts, unknowns);
    problem.keep_unpacked(
        state.bodies.extras.plane_normal,
        |slot| inverse_mass(state, slot, unknowns),
        describe,
    );
}

#[inline]
fn inverse_mass(state: &State, slot: usize, unknowns: Unknowns) -> InverseMass {
    match unknowns {
        Unknowns::Displacements { movable: Some(movable) } if !movable.has(slot as u32) => {
            InverseMass { linear: 0.0, angular: 0.0 }
        }
        Unknowns::Displacements { .. } => state.inverse_mass(slot, 0.0),
        Unknowns::Velocities(kick) => state.inverse_mass(slot, kick.span()),
    }
}

/// The function that lists the contacts of a patch.
fn description(
    state: &State,
    table: &ContactTable,
    contacts: &Contacts,
    unknowns: Unknowns,
) -> impl Fn(usize, &mut Constraints) + Sync {
    let bodies = &state.bodies;
    // Each manifold needs the matrix `A⁻¹` of both its bodies. If most bodies have manifolds, it is computed once each.
    let manifolds: usize = contacts.patches.iter().map(|patch| patch.general.len()).sum();
    let compute = |slot: usize| bodies.extras.unscale(&bodies.now[slot]);
    let computed = if 2 * manifolds > bodies.partition.bodies() {
        bodies.map_dynamic(compute)
    } else {
        Vec::new()
    };
    let unscale = move |slot: u32| {
        computed.get(slot as usize).copied().unwrap_or_else(|| compute(slot as usize))
    };
    let references = bonds::references(&state.bonds, bodies);

    move |patch, out| {
        let (found, rows) = (&contacts.patches[patch], &table.patches[patch]);
        let builder = Builder { state, rows, unknowns };
        if let Unknowns::Velocities(kick) = unknowns {
            let expected = |slot| curvature::expected_rims(state, slot, kick);
            let rims = Rims::new(bodies.partition, patch, found.spheres.len(), expected);
            let indices = found.spheres.indices();
            match bodies.extras.cell.is_periodic() {
                true => {
                    out.spheres.extend(indices.map(|row| builder.spheres::<true>(row, &rims, kick)))
                }
                false => out
                    .spheres
                    .extend(indices.map(|row| builder.spheres::<false>(row, &rims, kick))),
            }
        } else {
            out.spheres.extend(found.spheres.indices().map(|row| {
                let pair = rows.spheres.pairs[row];
                let [a, b] = bodies.pair(pair);
                let apart = sphere_geometry(state, a, b, 0.0);
                builder.contact((pair, b.material), apart.normal, apart.distance, DVec3::ZERO)
            }));
        }
        for (row, pair, points) in found.sphere_wall.iter() {
            builder.sphere_wall(row, pair, points, &mut out.spheres);
        }
        for (manifold @ (_, pair, _), is_slow) in found.general.iter().zip(found.general.are_slow())
        {
            builder.general(
                manifold,
                is_slow,
                [unscale(pair[0]), unscale(pair[1])],
                &mut out.general,
            );
        }
        for &(bond, pair) in &rows.bonds {
            builder.bond(
                &state.bonds[bond],
                (pair, references[pair[0] as usize]),
                &mut out.general,
            );
        }
        if let Unknowns::Velocities(kick) = unknowns {
            builder.add_bond_compliances(found.len(), kick, out);
            laws::apply(state, found, rows, kick, out);
        }
    }
}

/// Builds the contacts of one patch.
#[derive(Clone, Copy)]
struct Builder<'a> {
    state: &'a State,
    rows: &'a PatchTable,
    unknowns: Unknowns<'a>,
}

impl Builder<'_> {
    /// A contact with no first guess. `velocity` is that of the first body's surface relative to the second's.
    /// `material` is that of the second body there.
    #[inline(always)]
    fn contact(
        self,
        (pair, material): (Pair, MaterialId),
        normal: DVec3,
        gap: f64,
        velocity: DVec3,
    ) -> SphereContact {
        let (state, [a, b]) = (self.state, self.state.bodies.pair(pair));
        let (bias, friction) = match self.unknowns {
            Unknowns::Velocities(kick) => {
                let speed =
                    gap_speed(state, ([a, b], material), [gap, -velocity.dot(normal)], kick);
                (velocity + normal * speed, state.materials.friction(a.material, material))
            }
            Unknowns::Displacements { movable } => {
                let (size, slop) =
                    (state.bodies.extras.pair_size(a, b), SLOP * state.solver.max_overlap);
                let is_held = |movable: &BodySet| {
                    !movable.has(pair[0]) || !movable.has(pair[1]) && b.is_dynamic()
                };
                let limit = if movable.is_some_and(is_held) { 0.0 } else { MAX_CORRECTION };
                let gap = gap + state.allowed_depth(pair).min(size - gap.min(0.0));
                (normal * (gap + slop * size).max(-limit * size), 0.0)
            }
        };
        let bodies = [pair[0], state.bodies.solver_index(pair[1])];
        SphereContact { bodies, normal, bias, friction, adhesion: 0.0, impulse: DVec3::ZERO }
    }

    /// If the solve is warm started, the time in s that turns a stored force into the first guess of an impulse.
    #[inline]
    fn warm_start_span(self) -> Option<f64> {
        match self.unknowns {
            Unknowns::Velocities(kick) if self.state.solver.warm_start => Some(kick.span()),
            _ => None,
        }
    }

    /// The kick, if its scheme is of second order and a contact with this `gap` is closed, so that it needs a
    /// curvature term.
    #[inline(always)]
    fn curving(self, [a, b]: [&BodyState; 2], gap: f64) -> Option<Kick> {
        let Unknowns::Velocities(kick) = self.unknowns else { return None };
        let is_closed =
            gap <= self.state.solver.max_overlap * self.state.bodies.extras.pair_size(a, b);
        (is_closed && matches!(kick.phase, Phase::Centred | Phase::Opening)).then_some(kick)
    }

    /// The contact of a sphere with a sphere or a plane, in a velocity problem.
    #[inline(always)]
    fn spheres<const PERIODIC: bool>(
        self,
        row: usize,
        rims: &Rims<[Rim; 2], impl Fn(usize) -> [Rim; 2]>,
        kick: Kick,
    ) -> SphereContact {
        let (state, pair) = (self.state, self.rows.spheres.pairs[row]);
        let bodies @ [a, b] = state.bodies.pair(pair);
        let (apart, is_slow) = sphere_geometry_in::<PERIODIC>(state, a, b, kick.look_ahead());
        let spins =
            a.spin * a.radius + if b.is_dynamic() { b.spin * b.radius } else { DVec3::ZERO };
        let velocity = match b.is_kinematic || PERIODIC && state.cell.is_some() {
            true => relative_velocity(state, bodies, &sphere_point(a, b, apart)),
            false => a.velocity - b.velocity + apart.normal.cross(spins),
        };
        let mut contact = self.contact((pair, b.material), apart.normal, apart.distance, velocity);
        if !is_slow && let Some(kick) = self.curving(bodies, apart.distance) {
            contact.bias += match b.is_kinematic || b.is_servo {
                true => PairMotion::new(state, pair, kick).term(&sphere_point(a, b, apart)),
                false => curvature::of_spheres::<PERIODIC>(state, (pair, rims), apart.normal, kick),
            };
        }
        if let Some(span) = self.warm_start_span() {
            contact.impulse = self.rows.spheres.value(Quantity::Force, row) * span;
        }
        contact
    }

    /// The contact at one point of a manifold, with no first guess.
    #[inline(always)]
    fn point(self, pair: Pair, point: &ContactPoint) -> SphereContact {
        let velocity = relative_velocity(self.state, self.state.bodies.pair(pair), point);
        let bodies = &self.state.bodies;
        let material = bodies.extras.material_at(bodies.pair(pair)[1], point.arms[1]);
        self.contact((pair, material), point.normal, point.gap, velocity)
    }

    /// The contacts at the points of a manifold, with no first guess.
    #[inline(always)]
    fn manifold(
        self,
        pair: Pair,
        points: &[ContactPoint],
        is_slow: bool,
    ) -> impl Iterator<Item = SphereContact> {
        let mut motion = None;
        points.iter().map(move |point| {
            let mut contact = self.point(pair, point);
            if !is_slow && let Some(kick) = self.curving(self.state.bodies.pair(pair), point.gap) {
                let lasting = || {
                    curvature::may_last(self.state, pair, kick.h)
                        .then(|| PairMotion::new(self.state, pair, kick))
                };
                if let Some(motion) = motion.get_or_insert_with(lasting) {
                    contact.bias += motion.term(point);
                }
            }
            contact
        })
    }

    /// Appends the contacts of a sphere with a wall.
    fn sphere_wall(
        self,
        row: usize,
        pair: Pair,
        points: &[ContactPoint],
        out: &mut Vec<SphereContact>,
    ) {
        let first = out.len();
        out.extend(self.manifold(pair, points, false));
        if let Some(span) = self.warm_start_span() {
            let give = |k: usize, force| out[first + k].impulse += force * span;
            self.rows.read(
                Quantity::Force,
                Row::SphereWall(row),
                self.state.bodies.pair(pair),
                points,
                give,
            );
        }
    }

    /// Appends the contacts of any other manifold. `unscale` has the matrix `A⁻¹` of each body.
    fn general(
        self,
        (row, pair, points): (usize, Pair, &[ContactPoint]),
        is_slow: bool,
        unscale: [DMat3; 2],
        out: &mut Vec<GeneralContact>,
    ) {
        let first = out.len();
        out.extend(self.manifold(pair, points, is_slow).zip(points).map(|(contact, point)| {
            GeneralContact {
                point: contact,
                levers: levers(self.state, &unscale, point),
                shear_cohesion: 0.0,
            }
        }));
        if let Some(span) = self.warm_start_span() {
            let give = |k: usize, force| out[first + k].point.impulse += force * span;
            self.rows.read(
                Quantity::Force,
                Row::General(row),
                self.state.bodies.pair(pair),
                points,
                give,
            );
        }
    }

    /// For the bonded `pair` of a structure that turns with the body `reference`: the function of a point's arms that
    /// gives how much the mean of its relative velocity over a kick differs from that at the start.
    ///
    /// Its bodies move on arcs. Allowing for that in advance keeps a rotating bond closed, where feeding the drift back
    /// afterwards would make a slender structure shake itself apart. All bonds of a structure take the same arc, so
    /// that their redundant points ask for the same motion.
    fn arc(self, (pair, reference): (Pair, u32), kick: Kick) -> impl Fn([DVec3; 2]) -> DVec3 {
        let (state, h) = (self.state, kick.look_ahead());
        let start = |slot: u32| {
            let mut start = state.bodies.start[slot as usize];
            if kick.phase == Phase::Centred {
                start.spin = state.expected_twists(slot as usize, kick)[1][1];
            }
            start
        };
        // What torque-free rotation adds to the mean angular velocity of each body.
        let precessions = pair.map(start).map(|start| {
            let mut later = start;
            state.bodies.extras.drift(&mut later, h);
            let steady = rotation::turned(start.orientation, start.spin * h);
            let excess = later.orientation * steady.conjugate();
            excess.xyz() * (2.0 * excess.w.signum() / h)
        });
        let spin = start(reference).spin;
        let turn = rotation::turned(DQuat::IDENTITY, spin * h);
        move |[first, second]| {
            let between = first - second;
            (turn * between - between) / h - spin.cross(between) + precessions[0].cross(first)
                - precessions[1].cross(second)
        }
    }

    /// Gives the points of the bonds that are elastic or can be crushed their compliance. `first` is the number of the
    /// first such point. An elastic force grows by its stiffness times the displacement in the substep.
    fn add_bond_compliances(self, mut first: usize, kick: Kick, out: &mut Constraints) {
        for (bond, pair) in
            self.rows.bonds.iter().map(|&(bond, pair)| (&self.state.bonds[bond], pair))
        {
            let is_rigid = bond.compliance == [0.0; 2] && bond.crushing_limit.is_infinite();
            for k in (0..bond.anchors.len()).take_while(|_| !is_rigid) {
                let span = kick.span() * bond.weight(k);
                let [normal, tangent] = bond.compliance.map(|own| own / (kick.h * span));
                let contact = out.point_mut(first + k);
                let displacement =
                    bond.last_displacement(k, &self.state.bodies.now[pair[1] as usize]);
                contact.bias -=
                    displacement / kick.h + contact.normal * (normal * contact.adhesion);
                let limit = contact.adhesion + bond.crushing_limit * span;
                *out.compliance_mut(first + k) = Compliance { normal, tangent, limit };
            }
            first += bond.anchors.len();
        }
    }

    /// Appends the points of a cemented bond. Its strengths in tension and in shear shift the friction cone.
    fn bond(self, bond: &Bond, (pair, reference): (Pair, u32), out: &mut Vec<GeneralContact>) {
        let (state, extras) = (self.state, &self.state.bodies.extras);
        let bodies @ [a, b] = state.bodies.pair(pair);
        let unscale = bodies.map(|body| extras.unscale(body));
        let motion = match self.unknowns {
            Unknowns::Velocities(kick) => Some((kick, self.arc((pair, reference), kick))),
            Unknowns::Displacements { .. } => None,
        };
        out.extend(bond.points(extras, bodies).zip(&bond.forces).enumerate().map(
            |(k, (point, &force))| {
                let (mut contact, mut shear_cohesion) = (self.point(pair, &point), 0.0);
                if let Some((kick, arc)) = &motion {
                    contact.bias += extras.in_plane_part(arc(point.arms));
                    let span = kick.span() * bond.weight(k);
                    contact.adhesion = bond.tension_limit * bond.lasting * span;
                    contact.impulse =
                        self.warm_start_span().map_or(DVec3::ZERO, |span| force * span);
                    shear_cohesion = (bond.shear_limit - bond.friction * bond.tension_limit)
                        * bond.lasting
                        * span;
                } else {
                    // A projection has no friction, so a bond can hold only along its normal. This much adhesion does.
                    (contact.bias, contact.adhesion) =
                        (DVec3::ZERO, a.mass.min(b.mass) * bond.size);
                }
                GeneralContact {
                    point: contact,
                    levers: levers(state, &unscale, &point),
                    shear_cohesion,
                }
            },
        ));
    }
}

/// For each body, the matrix that turns its scaled spin into the velocity of the contact point: `s ↦ (A⁻¹ s) × r`.
#[inline]
fn levers(state: &State, unscale: &[DMat3; 2], point: &ContactPoint) -> [DMat3; 2] {
    let lever = |DMat3 { x_axis, y_axis, z_axis }: &DMat3, arm| {
        let arm = state.bodies.extras.in_plane_part(arm);
        DMat3::from_cols(x_axis.cross(arm), y_axis.cross(arm), z_axis.cross(arm))
    };
    [lever(&unscale[0], point.arms[0]), lever(&unscale[1], point.arms[1])]
}
