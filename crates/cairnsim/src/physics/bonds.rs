//! Cemented bonds between two bodies. Users describe the cement with a [`Mortar`](crate::Mortar).
//!
//! A bond is a few contact points that are fixed in both bodies, each of which carries a part of the bonded area. They
//! are the corners of its outline, or for an elastic bond the points of a [layer](Outline::layer). They obey the
//! Mohr-Coulomb law with a tension cut-off, so a bond never transmits more than its strength, however hard the blow. It
//! breaks once its points have yielded by a small distance.

use crate::base::error::{Result, invalid};
use crate::base::ids::BodyId;
use crate::bodies::Bodies;
use crate::bodies::extras::Extras;
use crate::bodies::record::BodyState;
use crate::model::material::Materials;
use crate::model::method::{Friction, Method};
use crate::model::settings::Solver;
use crate::model::work::Work;
use crate::physics::section::{Outline, Section};
use crate::physics::short_range;
use cairnsim_collide::{Cell, ContactPoint};
use cairnsim_solve::UnionFind;
use cairnsim_tuning::bonds::{AT_LIMIT, DUCTILITY, MAX_GAP, MIN_FACE_AREA};
use cairnsim_tuning::geometry::PARALLEL_FACES;
use glam::DVec3;

/// A cemented bond.
#[derive(Clone, Debug)]
pub(crate) struct Bond {
    pub bodies: [BodyId; 2],
    /// The unit normal from the second body to the first, in the second's own frame.
    pub normal: DVec3,
    /// For each point, its position relative to each body's centre, in that body's own frame, in m.
    pub anchors: Vec<[DVec3; 2]>,
    /// The area of each point over the mean, unless all are equal. The limits and the compliance are those of the mean.
    pub weights: Vec<f64>,
    /// The greatest tension that one point can hold, in N.
    pub tension_limit: f64,
    /// The greatest shear force that one point can hold under no normal force, in N.
    pub shear_limit: f64,
    /// The greatest compression that one point can hold, in N. It may be infinite.
    pub crushing_limit: f64,
    /// How far it may yield before it breaks, in m.
    pub ductility: f64,
    /// The inverse of one point's normal and of its shear stiffness, in m/N. Both are zero for a rigid bond.
    pub compliance: [f64; 2],
    /// For an elastic bond, the `forces` of the last accepted substep, in the second body's own frame.
    pub elastic_forces: Vec<DVec3>,
    /// The coefficient of friction, by which compression raises the limit on shear.
    pub friction: f64,
    /// The size of the smaller body, in m.
    pub size: f64,
    /// The sum of the [yielding](BondMovement::yielding) of all substeps so far, in sizes of the pair.
    pub damage: f64,
    /// The force on the first body at each point in the last solve, in N.
    pub forces: Vec<DVec3>,
    /// The fraction of its strength that it has in this substep. It is below one if the bond will break on the way.
    pub lasting: f64,
}

/// The furthest that the two sides of a bond have moved apart at any point in a substep, in sizes of the pair.
#[derive(Clone, Copy, Default)]
pub(crate) struct BondMovement {
    /// Among the points whose force is at its limit. This movement is physical, and adds to the damage.
    pub yielding: f64,
    /// Among the points that hold. This movement is the solver's error.
    pub drift: f64,
}

impl Bond {
    /// Keeps its points in place as the origin of `body` moves by `shift`, which is in that body's frame.
    pub fn move_origin(&mut self, body: BodyId, shift: DVec3) {
        if let Some(end) = self.bodies.iter().position(|&own| own == body) {
            self.anchors.iter_mut().for_each(|point| point[end] -= shift);
        }
    }

    /// The bond of two bodies that face each other at `points`. Returns `None` if their contact law has no mortar, if
    /// the gap is too wide, if the second is a servo wall, or if two faceted bodies meet only at an edge or a corner.
    pub fn new(
        bodies: &Bodies,
        materials: &Materials,
        ends @ [a, b]: [&BodyState; 2],
        points: &[ContactPoint],
    ) -> Option<Self> {
        let (law, size) = (materials.law(a.material, b.material), bodies.extras.pair_size(a, b));
        let mortar = law.bond.filter(|_| !b.is_servo)?;
        let widest = mortar.gap.unwrap_or(MAX_GAP * size);
        let near = points.iter().filter(|point| point.gap <= widest);
        let normal = near.clone().next()?.normal;
        let near = near.filter(|point| point.normal.dot(normal) > PARALLEL_FACES);
        let (places, outline, section) =
            footprint(&bodies.extras, ends, &Vec::from_iter(near.copied()), widest)?;
        let stiffnesses =
            [mortar.normal_stiffness, mortar.shear_stiffness.or(mortar.normal_stiffness)];
        let supports = match stiffnesses {
            [None, None] => outline.rigid_supports(section),
            _ => outline.layer(section),
        };
        let rim: Vec<_> = supports.iter().map(|own| own.value(|k| places[k])).collect();

        let anchor = |arm: DVec3| {
            ends.map(|end| end.orientation.conjugate() * (bodies.extras.offset(a, end) + arm))
        };
        let point_area = section.area / rim.len() as f64;
        Some(Self {
            crushing_limit: mortar
                .crushing_strength
                .map_or(f64::INFINITY, |stress| stress * point_area),
            ductility: mortar
                .fracture_energy
                .map_or(DUCTILITY * size, |energy| energy / mortar.tensile_strength),
            compliance: stiffnesses
                .map(|given| given.map_or(0.0, |stiffness| 1.0 / (stiffness * point_area))),
            elastic_forces: Vec::new(),
            bodies: [a.id, b.id],
            normal: b.orientation.conjugate() * normal,
            forces: vec![DVec3::ZERO; rim.len()],
            anchors: rim.into_iter().map(anchor).collect(),
            weights: supports.iter().map(|own| own.share * supports.len() as f64).collect(),
            tension_limit: mortar.tensile_strength * point_area,
            shear_limit: mortar.shear_strength * point_area,
            friction: law.friction(0.0),
            size,
            damage: 0.0,
            lasting: 1.0,
        })
    }

    /// Whether a bond that was read from a checkpoint is consistent, and names only bodies among the first `ids`.
    pub fn is_valid_for(&self, ids: usize) -> bool {
        self.bodies.iter().all(|id| id.index() < ids) && self.forces.len() == self.anchors.len()
    }

    /// The area of its `k`th point over the mean.
    #[inline]
    pub fn weight(&self, k: usize) -> f64 {
        self.weights.get(k).copied().unwrap_or(1.0)
    }

    /// The slots of both bodies, the free one first, unless one of them does not exist now.
    pub fn slots(&self, bodies: &Bodies) -> Option<[u32; 2]> {
        Some([bodies.slot(self.bodies[0])? as u32, bodies.slot(self.bodies[1])? as u32])
    }

    /// The bond's contact points, for these poses of its two bodies. Their gap is always zero.
    ///
    /// The two sides may have moved apart, and the points are those of the second. An impulse must act on both bodies
    /// at one place, or it would resist a rigid rotation, and in the plane of the bond, or its shear would resist
    /// bending.
    pub fn points(
        &self,
        extras: &Extras,
        [a, b]: [&BodyState; 2],
    ) -> impl Iterator<Item = ContactPoint> {
        let offset = extras.offset(a, b);
        self.sides([a, b]).map(move |point| ContactPoint {
            arms: [point.arms[1] - offset, point.arms[1]],
            ..point
        })
    }

    /// The same points, each with its own place on each body.
    fn sides(&self, [a, b]: [&BodyState; 2]) -> impl Iterator<Item = ContactPoint> {
        let normal = b.orientation * self.normal;
        let point = move |&[on_a, on_b]: &[DVec3; 2]| ContactPoint {
            normal,
            arms: [a.orientation * on_a, b.orientation * on_b],
            gap: 0.0,
        };
        self.anchors.iter().map(point)
    }

    /// The least force that makes the whole bond yield, in N.
    pub fn strength(&self) -> f64 {
        self.tension_limit.min(self.shear_limit) * self.anchors.len() as f64
    }

    /// The elastic displacement of the second body against the first under a `force` on a point of mean area, in m.
    fn displacement(&self, force: DVec3, normal: DVec3) -> DVec3 {
        let along = normal * force.dot(normal);
        along * self.compliance[0] + (force - along) * self.compliance[1]
    }

    /// The displacement that its `k`th point had after the last substep, given the orientation of the `second` body.
    pub fn last_displacement(&self, k: usize, second: &BodyState) -> DVec3 {
        let displacement =
            |force| second.orientation * self.displacement(force / self.weight(k), self.normal);
        self.elastic_forces.get(k).map_or(DVec3::ZERO, displacement)
    }

    /// The elastic energy that it stores, in J.
    pub fn energy(&self) -> f64 {
        let of_point = |(k, &force): (usize, &DVec3)| {
            0.5 * force.dot(self.displacement(force, self.normal)) / self.weight(k)
        };
        self.elastic_forces.iter().enumerate().map(of_point).sum()
    }

    /// How far the two sides of the bond have moved relative to each other in this substep.
    pub fn movement(&self, bodies: &Bodies, slots: [u32; 2]) -> BondMovement {
        let (before, after) = (slots.map(|slot| &bodies.start[slot as usize]), bodies.pair(slots));
        let apart = |[a, b]: [&BodyState; 2], point: ContactPoint| {
            (a.position - b.position) + (point.arms[0] - point.arms[1])
        };
        // Across a face of a deforming cell, the image of the second body has moved further than the body itself.
        let across = |cell: Cell, [a, b]: [&BodyState; 2]| cell.periods_in(a.position - b.position);
        let extras = &bodies.extras;
        let carried = match extras.deforming {
            Some(_) => across(extras.cell, after) - across(extras.start_cell(), before),
            None => DVec3::ZERO,
        };
        let mut movement = BondMovement::default();
        for (k, ((start, end), &force)) in
            self.sides(before).zip(self.sides(after)).zip(&self.forces).enumerate()
        {
            let force = force / self.weight(k);
            let compression = force.dot(start.normal);
            let shear = force.reject_from_normalized(start.normal).length();
            let holds = -compression < AT_LIMIT * self.tension_limit * self.lasting
                && compression < AT_LIMIT * self.crushing_limit
                && shear
                    < AT_LIMIT * (self.shear_limit * self.lasting + self.friction * compression);
            let most = if holds { &mut movement.drift } else { &mut movement.yielding };
            let elastic =
                self.last_displacement(k, before[1]) - self.displacement(force, start.normal);
            *most = most.max(
                apart(after, end).distance(apart(before, start) + elastic + carried) / self.size,
            );
        }
        movement
    }
}

/// The places that a bond may have its corners at, their outline, and the bonded area, for two bodies that face each
/// other at some `points` with gaps of at most `widest`. If their faces share next to no area and one of the bodies is
/// curved, that area is a disc whose radius is the size of the pair, with four places on its edge.
fn footprint(
    extras: &Extras,
    ends @ [a, b]: [&BodyState; 2],
    points: &[ContactPoint],
    widest: f64,
) -> Option<(Vec<DVec3>, Outline, Section)> {
    let (normal, size) = (points.first()?.normal, extras.pair_size(a, b));
    let places: Vec<_> = points.iter().map(|own| own.arms[0] - normal * (own.gap / 2.0)).collect();
    let outline = Outline::new(&places, normal, size);
    let section = Section::between(extras, ends, (points, &outline), widest);
    if section.area.min(outline.section().area) > MIN_FACE_AREA * size * size {
        return Some((places, outline, section));
    }
    let (middle, (u, v)) =
        (places.iter().sum::<DVec3>() / places.len() as f64, normal.any_orthonormal_pair());
    let places = Vec::from([u, -u, v, -v].map(|side| middle + side * size));
    let outline = Outline::new(&places, normal, size);
    let is_curved = ends.iter().any(|end| !extras.shape(end).is_faceted());
    is_curved.then(|| (places, outline, Section::of_disc(middle, size, normal)))
}

/// By dynamic slot, the slot of one body for each bonded structure: a wall that it is bonded to, or else its first. The
/// list is empty if there are no bonds.
pub(crate) fn references(bonds: &[Bond], bodies: &Bodies) -> Vec<u32> {
    let count = if bonds.is_empty() { 0 } else { bodies.partition.bodies() };
    let pairs = || bonds.iter().filter_map(|bond| bond.slots(bodies));
    let (mut structures, mut chosen) = (UnionFind::new(count), Vec::from_iter(0..count as u32));
    pairs().for_each(|pair| structures.join(pair));
    for [free, wall] in pairs().filter(|pair| pair[1] as usize >= count) {
        chosen[structures.root(free) as usize] = wall;
    }
    (0..count as u32).map(|slot| chosen[structures.root(slot) as usize]).collect()
}

/// Refuses the solver settings that cannot hold bonds. A bond's strength in shear is a term in the exact Coulomb cone,
/// which the relaxed cone does not have. Of the methods on a matrix, only Newton's is allowed.
pub(crate) fn check_solver(solver: &Solver) -> Result<()> {
    match solver.friction {
        Friction::Coulomb if solver.needs_matrix() && solver.method != Method::Newton => invalid(
            "method",
            format!("{} cannot hold bonds; use `auto` or `newton`", solver.method),
        ),
        Friction::Coulomb => Ok(()),
        _ => invalid("friction", "bonds need exact Coulomb friction; remove one or the other"),
    }
}

/// Limits each bond to the work that it can still do, for a kick that lasts `span` seconds. The bodies must have the
/// velocities of the instant that their positions have.
pub(crate) fn limit_work(bonds: &mut [Bond], bodies: &Bodies, span: f64) {
    for bond in bonds {
        let Some(ends @ [a, b]) = bond.slots(bodies).map(|slots| bodies.pair(slots)) else {
            continue;
        };
        // The highest speed of its points, and the power that they take at their full strength.
        let (mut speed, mut power) = (0.0_f64, 0.0);
        for (k, ContactPoint { normal, arms, .. }) in bond.points(&bodies.extras, ends).enumerate()
        {
            let velocity = a.velocity + a.spin.cross(arms[0]) - b.velocity - b.spin.cross(arms[1]);
            speed = speed.max(velocity.length());
            power += bond.weight(k)
                * (bond.tension_limit * velocity.dot(normal).max(0.0)
                    + bond.shear_limit * velocity.reject_from_normalized(normal).length());
        }
        let force = power / speed;
        let remaining = bond.ductility - bond.damage * bond.size;
        let impulse =
            short_range::impulse(force, span, speed, remaining, 1.0 / a.mass + 1.0 / b.mass);
        bond.lasting = if force > 0.0 { impulse / (force * span) } else { 1.0 };
    }
}

/// Adds this substep's yielding to each bond's damage, removes the bonds that have failed, and returns their number. A
/// bond that is deferred, or one of whose bodies does not exist now, stays as it is. The `work` counts all that the
/// bonds took as lost, so what they have stored is subtracted from it.
pub(crate) fn accept(bonds: &mut Vec<Bond>, bodies: &mut Bodies, work: &mut Work) -> usize {
    let failed = |bond: &mut Bond| {
        let slots = bond.slots(bodies).filter(|slots| !bodies.now[slots[0] as usize].is_deferred());
        let Some(slots) = slots else { return false };
        bond.damage += bond.movement(bodies, slots).yielding;
        let has_failed = bond.damage * bond.size > bond.ductility;
        work.bonds += bond.energy();
        if bond.compliance != [0.0; 2] && !has_failed {
            let to_second = bodies.start[slots[1] as usize].orientation.conjugate();
            bond.elastic_forces = bond.forces.iter().map(|&force| to_second * force).collect();
            work.bonds -= bond.energy();
        }
        has_failed
    };
    let count = bonds.extract_if(.., failed).count();

    // The bodies of a broken bond now need contacts, so the Verlet lists must be rebuilt.
    bodies.revision += u64::from(count > 0);
    count
}
