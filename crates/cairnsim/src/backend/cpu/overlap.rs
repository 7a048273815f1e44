//! Measuring overlap, and removing it in positions.

use super::active_set::{MAX_LOCAL_PAIRS, Surroundings, Trouble};
use super::narrow_phase::Outlook;
use super::neighbours::Pairs;
use super::{Cpu, constraints};
use crate::backend::stages::{Projected, Violation};
use crate::base::error::Result;
use crate::base::rotation;
use crate::bodies::extras::Extras;
use crate::bodies::record::{BodyState, Kind};
use crate::model::report::Overlap;
use crate::model::settings::Solver;
use crate::physics::joints::{JointConstraint, SolveLevel};
use crate::state::State;
use cairnsim_collide::{self as collide, BoundingSphere, SimplexCache};
use cairnsim_solve::{FrictionModel, Options};
use cairnsim_threads as threads;

// All lengths here are shares of the smaller body's size.

/// A substep that deepens an overlap by this much has missed a contact that mattered.
const CRASH_DEPTH: f64 = 0.25;
/// Removal leaves this share of the target, so that resting contacts stay closed.
const SLOP: f64 = 0.25;
/// The trust region: the contact normals are good for moves up to about this long.
const MAX_MOVE: f64 = 0.25;
const MAX_CORRECTION: f64 = 0.1;

/// Within a fence there may be no way out, which more sweeps would not find.
const FENCED_SWEEPS: usize = 40;

/// The last survey, patch by patch.
#[derive(Clone, Default)]
pub(super) struct Surveys {
    patches: Vec<(Violation, Trouble)>,
    /// By tile, if only a removal of overlap has come since: whether it moved any body.
    moved: Option<Vec<bool>>,
}

pub(super) fn measure(cpu: &mut Cpu, state: &State, h: f64) -> Result<Violation> {
    let Cpu { neighbours, surveys, .. } = cpu;
    let moved = surveys.moved.take();
    neighbours.cover(state, 0.0, |body| BoundingSphere {
        centre: body.position - body.velocity * (0.5 * h),
        radius: body.radius + 0.5 * h * body.velocity.length(),
    })?;
    surveys.patches.resize_with(neighbours.patches.len(), Default::default);
    threads::map(
        neighbours.patches.iter_mut().zip(&mut surveys.patches),
        |patch, (pairs, last)| match &moved {
            Some(moved) if !moved[state.bodies.layout.tiles_of(patch)].contains(&true) => {
                last.0 = Violation { overlap: last.0.overlap, ..Violation::default() };
            }
            _ => *last = survey(state, pairs, h),
        },
    );
    Ok(surveys.patches.iter().fold(of_links(state, h), |all, (patch, _)| Violation {
        overlap: all.overlap.max(patch.overlap),
        bond_drift: all.bond_drift.max(patch.bond_drift),
        crashed: all.crashed || patch.crashed,
        ..all
    }))
}

fn of_links(state: &State, h: f64) -> Violation {
    let mut survey = Violation::default();
    for (link, slots) in
        state.joints.iter().filter_map(|link| Some((link, link.slots(state.joint_context())?)))
    {
        let whirls = |body: &&BodyState| {
            (h * body.spin).length_squared() > cairnsim_tuning::joints::MAX_TURN.powi(2)
        };
        survey.joint_error = survey.joint_error.max(link.error(state.joint_context()));
        survey.outpaced |= JointConstraint::ends(&state.bodies.now, slots).iter().any(whirls)
            && link.limits_rotation();
    }
    survey
}

fn survey(state: &State, pairs: &mut Pairs, h: f64) -> (Violation, Trouble) {
    let (mut survey, mut trouble) = (Violation::default(), Trouble::default());
    let trigger = state.solver.overlap_trigger();
    for &pair in pairs.spheres.iter().chain(&pairs.seats) {
        let notable = if trouble.is_widespread { CRASH_DEPTH } else { trigger.min(CRASH_DEPTH) };
        let depth = inspect(state, pair, (h, notable), &mut SimplexCache::default(), &mut survey);
        if depth > trigger && !trouble.is_widespread {
            trouble.pairs.push(pair);
            trouble.is_widespread = trouble.pairs.len() > MAX_LOCAL_PAIRS;
        }
    }
    for (&pair, hint) in pairs.general.iter().zip(&mut pairs.hints) {
        if inspect(state, pair, (h, trigger.min(CRASH_DEPTH)), hint, &mut survey) > trigger {
            trouble.pairs.push(pair);
        }
    }
    for &(bond, slots) in pairs.bonds.iter().filter(|_| h > 0.0) {
        survey.bond_drift =
            survey.bond_drift.max(state.bonds[bond].movement(&state.bodies, slots).drift);
    }
    (survey, trouble)
}

/// Adds a pair to the survey. Returns its depth if that is the worst so far, or over `notable`.
#[inline(always)]
fn inspect(
    state: &State,
    pair: [u32; 2],
    (h, notable): (f64, f64),
    hint: &mut SimplexCache,
    survey: &mut Violation,
) -> f64 {
    let [a, b] = state.bodies.pair(pair);
    let (size, offset, travel) = (
        state.bodies.extras.pair_size(a, b),
        state.bodies.extras.offset(a, b),
        state.bodies.extras.travel(a, b, h),
    );
    // Bounding balls rule out nearly every pair as the worst so far, with no square root.
    let limit = -survey.overlap.depth.min(notable) * size;
    let (within, mut depth) = (a.radius + b.radius + limit, 0.0);
    if offset.length_squared() < within * within {
        depth = -gap_below(state, [a, b], limit, hint) / size;
        survey.overlap = survey.overlap.max(Overlap { depth, bodies: Some([a.id, b.id]) });
    }
    if h > 0.0 && (depth > CRASH_DEPTH || travel.length_squared() > size * size) {
        let ends = pair.map(|slot| &state.bodies.start[slot as usize]);
        let allowed = gap_below(state, ends, 0.0, &mut hint.clone()) - CRASH_DEPTH * size;
        let ([a, b], first) = (ends, state.bodies.extras.placed(ends[0]));
        let mut images = state.bodies.extras.images(b, (a.position, a.radius), travel.length());
        survey.crashed |= -depth * size < allowed
            || images.any(|second| collide::passes_within(&first, &second, travel, allowed));
    }
    depth
}

/// The gap between two bodies if it is below `limit`, and otherwise zero.
#[inline]
fn gap_below(state: &State, [a, b]: [&BodyState; 2], limit: f64, hint: &mut SimplexCache) -> f64 {
    if a.kind == Kind::Sphere && b.kind == Kind::Sphere {
        let gap = state.bodies.extras.offset(a, b).length() - b.radius - a.radius;
        return if gap < limit { gap } else { 0.0 };
    }
    let (first, images) =
        (state.bodies.extras.placed(a), state.bodies.extras.images(b, (a.position, a.radius), 0.0));
    let found = images.filter_map(|second| collide::separation_below(&first, &second, limit, hint));
    found.fold(0.0, |least, apart| apart.distance.min(least))
}

/// Bodies will move by about the worst overlap.
pub(crate) fn projection_margin(survey: &Violation) -> f64 {
    0.01 + survey.overlap.depth.min(MAX_MOVE)
}

/// Sweeps stop once no update is more than a share of the target, for the worst pair or a `typical` size.
pub(crate) fn projection_options(
    state: &State,
    survey: &Violation,
    typical: f64,
    constraints: usize,
) -> Options {
    let worst =
        survey.overlap.bodies.into_iter().flatten().filter_map(|id| state.bodies.present(id));
    let size = worst.map(|body| state.bodies.extras.size(body)).fold(typical, f64::min);
    Options {
        friction_model: FrictionModel::Frictionless,
        tolerance: 0.0,
        negligible_velocity: 0.2 * state.solver.max_overlap * size,
        ..Solver::default().options(constraints)
    }
}

/// One frictionless projection. It changes no velocity, so it adds no kinetic energy.
pub(super) fn remove(
    cpu: &mut Cpu,
    state: &mut State,
    survey: &Violation,
    round: usize,
) -> Result<Projected> {
    let Cpu { neighbours, contacts, problem, surveys, articulations, offload, .. } = cpu;
    let target = state.solver.max_overlap;
    let margin = projection_margin(survey);
    neighbours.cover(state, margin, |body| BoundingSphere {
        centre: body.position,
        radius: body.radius,
    })?;
    let troubles: Vec<_> = surveys.patches.iter().map(|patch| &patch.1).collect();
    let near = Surroundings::of(state, (neighbours, articulations), &troubles, round);
    let region = near.as_ref().map(|near| &near.bodies);
    let fence = near.as_ref().filter(|near| near.is_fenced).map(|near| &near.bodies);
    contacts.find(state, neighbours, Outlook { h: 0.0, margin, region });
    let goal = constraints::Goal::Positions { slop: SLOP * target, limit: MAX_CORRECTION, fence };
    articulations.build_rows(state, SolveLevel::Positions, problem.articulations_mut())?;
    constraints::build(problem, state, neighbours, contacts, goal);

    let constraints = problem.constraints();
    let usual = projection_options(state, survey, state.bodies.mean.size, constraints);
    let max_sweeps = if fence.is_some() { FENCED_SWEEPS } else { usual.max_sweeps };
    let outcome = offload.project(problem, &Options { max_sweeps, ..usual })?;

    let moved = |slot: usize, body: &BodyState, extras: &Extras| {
        if fence.is_some_and(|fence| !fence.has(slot as u32)) {
            return None;
        }
        let [shift, twist] = problem.velocity_change(slot);
        let longest = shift.length_squared().max(twist.length_squared()).sqrt();
        let allowed = MAX_MOVE * extras.size(body);
        let trusted = if longest > allowed { allowed / longest } else { 1.0 };
        longest.is_normal().then(|| (shift * trusted, twist * trusted))
    };
    let lifted = state.bodies.map_tiles(|first, bodies| {
        let work = |(body, slot): (&BodyState, usize)| {
            let weight = if body.is_servo { 0.0 } else { body.mass };
            Some(-weight * state.gravity.dot(moved(slot, body, &state.bodies.extras)?.0))
        };
        bodies.iter().zip(first..).filter_map(work).reduce(|sum, work| sum + work)
    });
    state.bodies.update_dynamic(|slot, body, extras| {
        if let Some((shift, twist)) = moved(slot, body, extras) {
            body.position += shift;
            if body.kind == Kind::General || body.is_jointed {
                let turn = extras.unscaled(body, twist);
                body.orientation = rotation::turned(body.orientation, turn);
            }
        }
    });
    articulations.correct_positions(state, SolveLevel::Positions, problem.articulations_mut())?;
    let mut moved: Vec<_> = lifted.iter().map(Option::is_some).collect();
    articulations
        .bodies()
        .for_each(|slot| moved[slot as usize / state.bodies.layout.tile_size()] = true);
    surveys.moved = Some(moved);
    let updates = (outcome.sweeps * constraints) as u64;
    Ok(Projected { updates, potential_energy: lifted.iter().flatten().sum() })
}
