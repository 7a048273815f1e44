//! Moves the bonds of the resident bodies between the host's list and the GPU.
//!
//! The host's list has them only while its copies of those bodies are up to date. It always has those of the machines.

use super::eligibility::is_resident;
use crate::base::ids::BodyId;
use crate::bodies::Bodies;
use crate::physics::bonds::Bond;
use crate::state::State;
use cairnsim_gpu as gpu;
use glam::{DQuat, DVec3};
use std::collections::HashMap;

/// How the GPU sees a bond: from the first of its bodies that is resident.
struct View {
    /// The index of that body.
    first: usize,
    ids: [u32; 2],
    /// The factor that turns the bond's normal and forces into those for that body.
    sign: f64,
    /// The rotation from the frame of the bond's second body to the principal frame of that one.
    rotation: DQuat,
}

impl View {
    /// `None` for a bond that the GPU does not hold.
    fn of(bodies: &Bodies, kept: &[BodyId], bond: &Bond) -> Option<Self> {
        let ends = bodies.pair(bond.slots(bodies)?);
        let first = ends.iter().position(|body| is_resident(kept, body))?;
        Some(Self {
            first,
            ids: [ends[first].id.on_gpu(), ends[1 - first].id.on_gpu()],
            sign: [1.0, -1.0][first],
            rotation: bodies.extras.principal_frame(ends[first]).conjugate() * ends[1].orientation,
        })
    }
}

/// The bonds that the GPU is to hold, if the host has `kept` these bodies.
pub(super) fn of_resident(State { bodies, bonds, .. }: &State, kept: &[BodyId]) -> Vec<gpu::Bond> {
    let convert = |bond: &Bond| {
        let (View { first, ids, sign, rotation }, ends) =
            (View::of(bodies, kept, bond)?, bodies.pair(bond.slots(bodies)?));
        let to_principal = bodies.extras.principal_frame(ends[first]).conjugate();
        let elastic = bond.elastic_forces.iter().chain(std::iter::repeat(&DVec3::ZERO));
        let forces = bond
            .forces
            .iter()
            .zip(elastic)
            .map(|(&last, &elastic)| [last * sign, rotation * elastic * sign])
            .collect();
        Some(gpu::Bond {
            state: gpu::BondState { ids, damage: bond.damage, forces },
            normal: rotation * bond.normal * sign,
            anchors: bond
                .points(&bodies.extras, ends)
                .map(|point| to_principal * point.arms[first])
                .collect(),
            weights: (0..bond.anchors.len()).map(|k| bond.weight(k)).collect(),
            tension_limit: bond.tension_limit,
            shear_limit: bond.shear_limit,
            crushing_limit: bond.crushing_limit,
            ductility: bond.ductility,
            compliance: bond.compliance,
            friction: bond.friction,
            size: bond.size,
            energy: bond.energy(),
        })
    };
    bonds.iter().filter_map(convert).collect()
}

/// Moves those bonds from the host's list to the ones that are `set_aside`.
pub(super) fn take_out(
    State { bodies, bonds, bonds_on_device, .. }: &mut State,
    kept: &[BodyId],
    set_aside: &mut Vec<Bond>,
) {
    let before = set_aside.len();
    set_aside.extend(bonds.extract_if(.., |bond| View::of(bodies, kept, bond).is_some()));
    *bonds_on_device += set_aside.len() - before;
}

/// Puts back those that are still among the `states` from the GPU. The host's bodies must be up to date.
pub(super) fn put_back(
    State { bodies, bonds, bonds_on_device, .. }: &mut State,
    kept: &[BodyId],
    set_aside: Vec<Bond>,
    states: Vec<gpu::BondState>,
) {
    let states: HashMap<_, _> = states.iter().map(|own| (own.ids, own)).collect();
    let update = |mut bond: Bond| {
        let View { ids, sign, rotation, .. } = View::of(bodies, kept, &bond)?;
        let gpu::BondState { damage, forces, .. } = states.get(&ids)?;
        (bond.damage, bond.forces) =
            (*damage, forces.iter().map(|[last, _]| last * sign).collect());
        if bond.compliance != [0.0; 2] {
            bond.elastic_forces =
                forces.iter().map(|&[_, elastic]| rotation.conjugate() * elastic * sign).collect();
        }
        Some(bond)
    };
    bonds.extend(set_aside.into_iter().filter_map(update));
    *bonds_on_device = 0;
}
