//! Mortar between two bodies.
//!
//! A bond is a few contact points that are frozen into both bodies, each with a share of the joint's
//! area. They obey Mohr and Coulomb's law with a limit on tension, so a bond never passes on more than
//! its strength, however hard the blow. It breaks once a point has given way by a little.

use crate::backend::Backend;
use crate::details::Details;
use crate::error::{Result, invalid};
use crate::state::{NONE, Solid, State};
use crate::{BodyId, Friction, Solver};
use cairnsim_collide::ContactPoint;
use glam::DVec3;
use std::f64::consts::PI;

// Lengths are shares of the smaller body's size.

/// The widest joint, unless the mortar says.
const GAP: f64 = 0.01;
/// How far a point may give way.
const DUCTILITY: f64 = 0.002;

#[derive(Clone, Debug)]
pub(crate) struct Bond {
    bodies: [BodyId; 2],
    /// From the second body to the first, in the second's frame.
    normal: DVec3,
    /// Each point in each body's frame.
    anchors: Vec<[DVec3; 2]>,
    /// The forces that one point can hold.
    pub tension: f64,
    pub shear: f64,
    pub friction: f64,
    pub size: f64,
    /// On the first body at each point, from the last solve.
    pub forces: Vec<DVec3>,
}

impl Bond {
    /// The bond of two bodies that face each other at `points`, if their materials have mortar.
    fn new(state: &State, ends @ [a, b]: [&Solid; 2], points: &[ContactPoint]) -> Option<Self> {
        let (law, size) =
            (state.materials.law(a.material, b.material), state.details.smaller(a, b));
        let mortar = law.bond?;
        let near = points.iter().filter(|point| point.gap <= mortar.gap.unwrap_or(GAP * size));
        let normal = near.clone().next()?.normal;
        let rim = near.filter(|point| point.normal == normal);
        let rim = rim.map(|point| point.arms[0] - normal * (point.gap / 2.0)).collect();
        let (rim, area) = footprint(rim, normal, size, ends, &state.details)?;

        let anchor = |arm: DVec3| {
            ends.map(|end| end.orientation.conjugate() * (a.position - end.position + arm))
        };
        let share = area / rim.len() as f64;
        Some(Self {
            bodies: [a.id, b.id],
            normal: b.orientation.conjugate() * normal,
            forces: vec![DVec3::ZERO; rim.len()],
            anchors: rim.into_iter().map(anchor).collect(),
            tension: mortar.tensile_strength * share,
            shear: mortar.shear_strength * share,
            friction: law.friction(0.0),
            size,
        })
    }

    /// The slots of both bodies, the free one first, unless one of them does not exist now.
    pub fn slots(&self, state: &State) -> Option<[u32; 2]> {
        Some(self.bodies.map(|id| state.slots[id.index()])).filter(|slots| !slots.contains(&NONE))
    }

    /// Each point, and how far the first body has moved there against the second.
    pub fn points(&self, [a, b]: [&Solid; 2]) -> impl Iterator<Item = (ContactPoint, DVec3)> {
        let normal = b.orientation * self.normal;
        self.anchors.iter().map(move |&[on_a, on_b]| {
            let arms = [a.orientation * on_a, b.orientation * on_b];
            let strain = (a.position - b.position) + (arms[0] - arms[1]);
            (ContactPoint { normal, arms, gap: strain.dot(normal) }, strain)
        })
    }

    fn has_failed(&self, ends: [&Solid; 2]) -> bool {
        self.points(ends).zip(&self.forces).any(|((point, strain), force)| {
            let pressure = force.dot(point.normal);
            let shear = force.reject_from_normalized(point.normal).length();
            // The force was found before the bodies turned, so it is only nearly at its limit.
            strain.length() > DUCTILITY * self.size
                && (-pressure >= 0.98 * self.tension
                    || shear >= 0.98 * (self.shear + self.friction * pressure))
        })
    }
}

/// The corners and area of a joint. A round body has no face, and takes a disc of the smaller size.
fn footprint(
    mut rim: Vec<DVec3>,
    normal: DVec3,
    size: f64,
    ends: [&Solid; 2],
    details: &Details,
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
        return Some((rim, area));
    }
    rim = [u, -u, v, -v].map(|side| middle + side * size).into();
    ends.iter().any(|end| !details.shape(end).is_faceted()).then_some((rim, PI * size * size))
}

/// Bonds the bodies that touch, and counts the new bonds.
pub(crate) fn make(state: &mut State, backend: &mut dyn Backend) -> Result<usize> {
    let Some(gap) = state.materials.features.mortar else { return Ok(0) };
    check_solver(&state.solver)?;
    let mut bonds = Vec::new();
    backend.touching(state, gap, &mut |state, pair, points| {
        bonds.extend(Bond::new(state, state.pair(pair), points));
    })?;
    let count = bonds.len();
    state.bonds.extend(bonds);
    Ok(count)
}

/// The relaxed cone has no place for a strength in shear.
pub(crate) fn check_solver(solver: &Solver) -> Result<()> {
    match solver.friction {
        Friction::Coulomb => Ok(()),
        _ => invalid("friction", "bonds need exact Coulomb friction; remove one or the other"),
    }
}

/// Removes the bonds that have failed, and counts them. One that has lost a body waits for it.
pub(crate) fn break_failed(state: &mut State) -> usize {
    let mut bonds = std::mem::take(&mut state.bonds);
    let failed =
        |bond: &mut Bond| bond.slots(state).is_some_and(|slots| bond.has_failed(state.pair(slots)));
    let count = bonds.extract_if(.., failed).count();
    state.bonds = bonds;
    // Their bodies now need contacts.
    state.arrangement += u64::from(count > 0);
    count
}
