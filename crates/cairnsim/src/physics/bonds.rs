//! Mortar between two bodies.
//!
//! A bond is a few contact points that are frozen into both bodies, each with a share of the joint's
//! area. They obey Mohr and Coulomb's law with a limit on tension, so a bond never passes on more than
//! its strength, however hard the blow. It breaks once a point has given way by a little.

use crate::base::error::{Result, invalid};
use crate::base::ids::{BodyId, NONE};
use crate::bodies::Bodies;
use crate::bodies::extras::Extras;
use crate::bodies::record::BodyState;
use crate::model::material::Materials;
use crate::model::method::{Friction, Method};
use crate::model::settings::Solver;
use cairnsim_collide::{ContactPoint, Shape};
use glam::DVec3;
use serde::{Deserialize, Serialize};
use std::f64::consts::PI;

// Lengths are shares of the smaller body's size.

/// The widest joint, unless the mortar says.
const GAP: f64 = 0.01;
/// How far a point may give way.
const DUCTILITY: f64 = 0.002;

/// A force this near its limit is at it, rounding aside.
const AT_LIMIT: f64 = 0.999;

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Bond {
    pub bodies: [BodyId; 2],
    /// From the second body to the first, in the second's frame.
    pub normal: DVec3,
    /// Each point in each body's frame.
    pub anchors: Vec<[DVec3; 2]>,
    /// The forces that one point can hold.
    pub tension_limit: f64,
    pub shear_limit: f64,
    pub friction: f64,
    pub size: f64,
    /// How far it has given way.
    pub damage: f64,
    /// On the first body at each point, from the last solve.
    pub forces: Vec<DVec3>,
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

    /// The bond of two bodies that face each other at `points`, if their materials have mortar.
    pub fn new(
        bodies: &Bodies,
        materials: &Materials,
        ends @ [a, b]: [&BodyState; 2],
        points: &[ContactPoint],
    ) -> Option<Self> {
        let (law, size) = (materials.law(a.material, b.material), bodies.extras.pair_size(a, b));
        let mortar = law.bond.filter(|_| !b.is_servo)?;
        let near = points.iter().filter(|point| point.gap <= mortar.gap.unwrap_or(GAP * size));
        let normal = near.clone().next()?.normal;
        let rim = near.filter(|point| point.normal == normal);
        let rim = rim.map(|point| point.arms[0] - normal * (point.gap / 2.0)).collect();
        let (rim, area) = footprint(rim, normal, size, ends, &bodies.extras)?;

        let anchor = |arm: DVec3| {
            ends.map(|end| end.orientation.conjugate() * (bodies.extras.offset(a, end) + arm))
        };
        let share = area / rim.len() as f64;
        Some(Self {
            bodies: [a.id, b.id],
            normal: b.orientation.conjugate() * normal,
            forces: vec![DVec3::ZERO; rim.len()],
            anchors: rim.into_iter().map(anchor).collect(),
            tension_limit: mortar.tensile_strength * share,
            shear_limit: mortar.shear_strength * share,
            friction: law.friction(0.0),
            size,
            damage: 0.0,
        })
    }

    pub fn is_valid_for(&self, ids: usize) -> bool {
        self.bodies.iter().all(|id| id.index() < ids) && self.forces.len() == self.anchors.len()
    }

    /// The slots of both bodies, the free one first, unless one of them does not exist now.
    pub fn slots(&self, bodies: &Bodies) -> Option<[u32; 2]> {
        Some(self.bodies.map(|id| bodies.slots[id.index()])).filter(|slots| !slots.contains(&NONE))
    }

    /// Its points as they lie now.
    pub fn points(&self, [a, b]: [&BodyState; 2]) -> impl Iterator<Item = ContactPoint> {
        let normal = b.orientation * self.normal;
        let point = move |&[on_a, on_b]: &[DVec3; 2]| ContactPoint {
            normal,
            arms: [a.orientation * on_a, b.orientation * on_b],
            gap: 0.0,
        };
        self.anchors.iter().map(point)
    }

    /// How far its points have moved in a substep, over its size: the most of those at their limit,
    /// which is yielding, and of the others, which is the solver's error.
    pub fn movement(&self, bodies: &Bodies, slots: [u32; 2]) -> BondMovement {
        let (before, after) = (slots.map(|slot| &bodies.start[slot as usize]), bodies.pair(slots));
        let apart = |[a, b]: [&BodyState; 2], point: ContactPoint| {
            (a.position - b.position) + (point.arms[0] - point.arms[1])
        };
        let mut movement = BondMovement::default();
        for ((start, end), force) in self.points(before).zip(self.points(after)).zip(&self.forces) {
            let pressure = force.dot(start.normal);
            let shear = force.reject_from_normalized(start.normal).length();
            let holds = -pressure < AT_LIMIT * self.tension_limit
                && shear < AT_LIMIT * (self.shear_limit + self.friction * pressure);
            let most = if holds { &mut movement.drift } else { &mut movement.yielding };
            *most = most.max(apart(after, end).distance(apart(before, start)) / self.size);
        }
        movement
    }
}

/// The corners and area of a joint. A round body has no face, and takes a disc of the smaller size.
fn footprint(
    mut rim: Vec<DVec3>,
    normal: DVec3,
    size: f64,
    ends: [&BodyState; 2],
    extras: &Extras,
) -> Option<(Vec<DVec3>, f64)> {
    let middle = rim.iter().sum::<DVec3>() / rim.len() as f64;
    let (u, v) = normal.any_orthonormal_pair();
    let mut round = rim.iter().map(|point| point - middle).collect::<Vec<_>>();
    round.sort_by(|p, q| {
        libm::atan2(p.dot(v), p.dot(u)).total_cmp(&libm::atan2(q.dot(v), q.dot(u)))
    });
    let sides = round.iter().zip(round.iter().cycle().skip(1));
    let area = sides.map(|(from, to)| from.cross(*to).dot(normal) / 2.0).sum();
    if area > GAP * size * size {
        // A manifold knows a cylinder's end only as the polygon within it.
        let discs = ends.iter().filter_map(|end| match extras.shape(end) {
            Shape::Cylinder { radius, .. } => Some(PI * radius * radius),
            _ => None,
        });
        let covered = discs.filter(|disc| (0.8 * disc..*disc).contains(&area)).reduce(f64::min);
        return Some((rim, covered.unwrap_or(area)));
    }
    rim = [u, -u, v, -v].map(|side| middle + side * size).into();
    ends.iter().any(|end| !extras.shape(end).is_faceted()).then_some((rim, PI * size * size))
}

/// The relaxed cone has no place for a strength in shear.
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

/// Removes the bonds that have failed, and counts them. One that has lost a body waits for it.
pub(crate) fn break_failed(bonds: &mut Vec<Bond>, bodies: &mut Bodies) -> usize {
    let failed = |bond: &mut Bond| {
        bond.damage +=
            bond.slots(bodies).map_or(0.0, |slots| bond.movement(bodies, slots).yielding);
        bond.damage > DUCTILITY
    };
    let count = bonds.extract_if(.., failed).count();

    // Their bodies now need contacts.
    bodies.numbering += u64::from(count > 0);
    count
}
