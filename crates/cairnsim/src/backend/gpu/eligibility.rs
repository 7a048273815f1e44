//! What a GPU can compute: which settings it honours, and which scenes can be resident on it.

use crate::base::error::{Result, invalid};
use crate::bodies::extras::Extra;
use crate::model::method::{Friction, Method};
use crate::model::settings::{Integrator, Precision, Solver};
use crate::particles::population::Population;
use crate::state::State;
use cairnsim_collide::Shape;
use cairnsim_tuning::contacts::{MAX_RESIDENT_WALL, MIN_SPHERE_PERIOD};

/// Refuses the settings that the kernels cannot honour.
pub(crate) fn check_solver(solver: &Solver) -> Result<()> {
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

/// What the scene has that keeps its bodies from being resident, in words for the report.
pub(super) fn host_reason(state: &State, population: &Population) -> Option<&'static str> {
    let extras = &state.bodies.extras;
    let is_dynamic = |extra: &&Extra| extra.inertia.is_finite();
    let is_sphere = |extra: &Extra| {
        matches!(extra.geometry.shape(), Shape::Sphere { .. })
            && extra.inertia.min_element() == extra.inertia.max_element()
            && MIN_SPHERE_PERIOD * extra.size <= extras.cell.shortest()
    };
    let walls = || {
        extras.list.iter().filter(|extra| !is_dynamic(extra)).map(|extra| extra.geometry.shape())
    };
    let is_too_large = |wall: Shape| {
        wall.outer_radius().is_finite()
            && wall.outer_radius() > MAX_RESIDENT_WALL * state.bodies.mean.size
    };
    let reasons = [
        (!state.servo_walls.is_empty(), "a press"),
        (!state.joints.is_empty(), "joints or springs"),
        (state.materials.features.max_bond_gap.is_some(), "mortar"),
        (state.materials.features.elasticity, "elastic contacts"),
        (
            !extras.list.iter().filter(is_dynamic).all(is_sphere),
            "free bodies that are not plain spheres",
        ),
        (
            !walls().all(cairnsim_gpu::Wall::supports),
            "a wall of a shape that the GPU has no kernel for",
        ),
        (state.forces.has_any(), "forces that the host computes"),
        (
            population.outlets.iter().any(|outlet| outlet.region.as_outlet().is_none()),
            "an outlet that is a mesh",
        ),
        (walls().any(is_too_large), "a wall that reaches over 10,000 radii"),
        // Resident spheres are all judged as the bulk is, by their mean.
        (
            state.bodies.are_few() && state.solver.scheme() != Integrator::Euler,
            "at most 100 free bodies",
        ),
    ];
    reasons.into_iter().find_map(|(applies, reason)| applies.then_some(reason))
}
