//! What a GPU can compute: which settings it honours, which scenes it takes, and which of their bodies it holds.

use super::strays;
use crate::base::error::{self, invalid};
use crate::base::ids::BodyId;
use crate::bodies::Bodies;
use crate::bodies::record::BodyState;
use crate::measures::Accumulator;
use crate::model::method::{Friction, Method};
use crate::model::settings::{Integrator, Precision, Solver};
use crate::particles::lost::union;
use crate::physics::{bonds, heat};
use crate::state::State;
use cairnsim_gpu as gpu;
use cairnsim_tuning::contacts::{MAX_RESIDENT_WALL, MAX_SMALL_ISLAND, MIN_SPHERE_PERIOD};
use cairnsim_tuning::gpu::{
    MAX_BOND_PATH, MAX_CARRIERS, MAX_FLUIDS, MAX_MEASURES, MAX_SPAN, MAX_STRAY_FRACTION,
    MIN_CARRIER_MASS, MIN_SWEPT_STRUCTURE,
};
use std::collections::HashMap;

/// The most ids that a world on a GPU may have given out. They have 32 bits there, and a step may give out more.
const MAX_IDS: u64 = 1 << 31;

/// Refuses the settings that the kernels cannot honour.
pub(crate) fn check_solver(solver: &Solver) -> error::Result<()> {
    use Method::{Auto, Jacobi, Nncg, Psor, Ssor};
    let refuse = |key, others| {
        invalid(key, format!("the GPU has only {others}; choose that, or use the CPU"))
    };
    if solver.precision != Precision::Mixed {
        refuse("precision", "\"mixed\"")
    } else if ![Auto, Nncg, Psor, Ssor, Jacobi].contains(&solver.method) {
        refuse("method", "\"auto\", \"nncg\", \"psor\", \"ssor\" or \"jacobi\"")
    } else if ![Friction::Coulomb, Friction::Relaxed].contains(&solver.friction) {
        refuse("friction", "\"coulomb\" or \"relaxed\"")
    } else {
        Ok(())
    }
}

/// Whether the GPU holds a body, if the host has `kept` these.
pub(super) fn is_resident(kept: &[BodyId], body: &BodyState) -> bool {
    body.is_free() && !kept.contains(&body.id)
}

/// Whether the GPU could hold a body. The host keeps the walls, the bodies with joints, and those of rarer shapes.
pub(super) fn can_hold(bodies: &Bodies, body: &BodyState) -> bool {
    body.is_free()
        && !body.is_jointed
        && MIN_SPHERE_PERIOD * body.radius <= bodies.extras.cell.shortest()
        && gpu::Body::supports(bodies.extras.shape(body))
}

/// What keeps a scene on the CPU, apart from its bodies, in words for the report. The GPU judges all the bodies that it
/// holds as the bulk is judged, so they must be many: `count` of them.
pub(super) fn reason_of_laws(state: &State, count: usize) -> Option<&'static str> {
    let reasons = [
        (state.forces.has_any_but_drag(), "forces that the host computes"),
        (state.forces.flow.is_some(), "a `fluid`"),
        (state.cell.is_some(), "a `cell` that deforms"),
        (state.materials.features.breakage, "breakage"),
        (state.materials.features.layers, "faces that have a `normal_stiffness`"),
        (
            state.accumulators.iter().any(Accumulator::needs_host),
            "a measure of collisions, of impact wear, of a profile, of repose or of runout",
        ),
        (
            state.materials.features.passing && state.materials.all().count() > u32::BITS as usize,
            "`collide = false` among more than 32 materials",
        ),
        (state.has_host_inlet, "an inlet that has a face or agglomerates"),
        (state.forces.fluids_on_gpu().len() > MAX_FLUIDS, "more than 4 fluids"),
        (state.accumulators.len() > MAX_MEASURES, "more than 64 measures"),
        (state.bodies.ids > MAX_IDS, "more than 2 billion bodies over the whole run"),
        (count == 0, "no free body that the GPU can hold"),
        (
            count <= MAX_SMALL_ISLAND && state.solver.scheme() != Integrator::Euler,
            "at most 100 free bodies that the GPU can hold",
        ),
    ];
    reasons.into_iter().find_map(|(applies, reason)| applies.then_some(reason))
}

/// Whether a bonded structure is so long that it needs the CPU's direct solve, and small enough to get it.
fn has_slender_structure(State { bodies, bonds, .. }: &State) -> bool {
    let references = bonds::references(bonds, bodies);
    // For each structure, its number of bodies, and the id and the slot of the body that its paths start from.
    let mut structures = HashMap::new();
    for (slot, &reference) in references.iter().enumerate() {
        let start =
            if bodies.now[reference as usize].is_dynamic() { slot } else { reference as usize };
        let own = structures.entry(reference).or_insert((0, (BodyId::NONE, start)));
        *own = (own.0 + 1, own.1.min((bodies.now[start].id, start)));
    }
    let mut lengths = vec![u8::MAX; references.len()];
    lengths.resize(if bonds.is_empty() { 0 } else { bodies.now.len() }, 0);
    structures.values().for_each(|&(_, (_, start))| lengths[start] = 0);
    for length in 0..MAX_BOND_PATH {
        for pair in bonds.iter().filter_map(|bond| bond.slots(bodies)) {
            if pair.iter().any(|&slot| lengths[slot as usize] == length) {
                pair.iter().for_each(|&slot| {
                    lengths[slot as usize] = lengths[slot as usize].min(length + 1)
                });
            }
        }
    }
    references.iter().zip(lengths).any(|(reference, length)| {
        length == u8::MAX && structures[reference].0 < MIN_SWEPT_STRUCTURE
    })
}

/// The dynamic bodies that the host must keep, or else what keeps the whole scene on the CPU.
/// It looks at every body.
pub(super) fn kept_bodies(state: &State) -> Result<Vec<BodyId>, &'static str> {
    let State { bodies, solver, .. } = state;
    let (held, others): (Vec<&BodyState>, Vec<&BodyState>) =
        bodies.by_id().partition(|body| can_hold(bodies, body));
    let mut kept: Vec<_> =
        others.iter().filter(|body| body.is_dynamic()).map(|body| body.id).collect();
    let is_too_large = |body: &&BodyState| {
        body.radius.is_finite() && body.radius > MAX_RESIDENT_WALL * bodies.mean.size
    };
    let least_mass =
        MIN_CARRIER_MASS * held.iter().map(|body| body.mass).sum::<f64>() / held.len() as f64;
    let is_light = |body: &&BodyState| body.is_free() && !body.is_jointed && body.mass < least_mass;
    let has_heat = |body: &BodyState| heat::capacity(&state.materials, body).is_some();
    let in_scene: Vec<_> = held.iter().copied().filter(|body| !body.is_lost).collect();
    let bounds = in_scene.iter().map(|body| [body.position; 2]).reduce(union);
    let span = bounds.map_or(0.0, |[low, high]| low.distance(high));
    let reasons = [
        (bodies.extras.has_terrain, "a heightfield"),
        (
            kept.len() > MAX_CARRIERS,
            "more than 64 bodies that have joints or a shape that the GPU cannot move",
        ),
        (
            others.iter().any(|body| !gpu::Wall::supports(bodies.extras.shape(body))),
            "a superquadric",
        ),
        (others.iter().any(is_light), "grains of a shape that the GPU cannot move"),
        (
            others.iter().any(|body| has_heat(body)),
            "heat in a body that has a joint or a shape that the GPU cannot move",
        ),
        (
            state.materials.features.rolling_resistance
                && others.iter().any(|body| bodies.extras.belt_bends(body).is_some()),
            "rolling resistance on a belt that bends round a mesh or a hull",
        ),
        (has_slender_structure(state), "a bonded structure that is more than 6 bonds long"),
        (span > MAX_SPAN * bodies.mean.size, "free bodies that are over a million radii apart"),
        (others.iter().any(is_too_large), "a wall that reaches over 10,000 radii"),
    ];
    let of_bodies = reasons.into_iter().find_map(|(applies, reason)| applies.then_some(reason));
    of_bodies.or_else(|| reason_of_laws(state, held.len())).map_or(Ok(()), Err)?;

    let dynamic = held.len() + kept.len();
    if solver.scheme() != Integrator::Euler && solver.subdivision_limit() > 0 {
        let strays = strays::among(&in_scene, &bodies.extras.cell);
        // A grain that the host kept would slow the solve once it had joined the rest. So only tracked bodies are kept.
        let is_tracked =
            |body: &BodyState| bodies.extras.of(body).is_some_and(|extra| extra.load.is_some());
        kept.extend(
            strays.iter().filter(|body| is_tracked(body) && !has_heat(body)).map(|body| body.id),
        );
        if kept.len() > MAX_CARRIERS || strays.len() as f64 > MAX_STRAY_FRACTION * held.len() as f64
        {
            return Err("many free bodies that lie far from the others");
        }
    }
    reason_of_laws(state, dynamic - kept.len()).map_or(Ok(kept), Err)
}
