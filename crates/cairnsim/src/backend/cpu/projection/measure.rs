//! Measures overlap and joint error after a move, and checks each body's path for tunnelling.

use crate::backend::cpu::contact_table::{Allowance, Odometers, Pair, PatchTable};
use crate::backend::stages::Violation;
use crate::bodies::record::BodyState;
use crate::model::report::Overlap;
use crate::physics::joints::JointConstraint;
use crate::state::State;
use cairnsim_collide::{self as collide, SimplexCache};
use cairnsim_tuning::joints::MAX_TURN;
use cairnsim_tuning::projection::{MAX_LISTED_PAIRS, TUNNELLING_DEPTH};

/// The violation of one patch's constraints.
#[derive(Clone, Default)]
pub(super) struct PatchViolation {
    pub worst: Violation,
    /// The pairs whose overlap is deep enough to need a projection.
    pub overlapping: Vec<Pair>,
    /// Whether so many pairs of spheres need one that the list was cut short.
    pub is_widespread: bool,
}

/// The violation of the joints, after a move that took the time `h`.
pub(super) fn of_joints(state: &State, h: f64) -> Violation {
    let (context, mut violation) = (state.joint_context(), Violation::default());
    for (joint, slots) in
        state.joints.iter().filter_map(|joint| Some((joint, joint.slots(context)?)))
    {
        if JointConstraint::ends(&state.bodies.now, slots).iter().any(|end| end.is_deferred()) {
            continue;
        }
        let turns_too_far = |body: &&BodyState| (h * body.spin).length_squared() > MAX_TURN.powi(2);
        violation.joint_error = violation.joint_error.max(joint.error(context));
        violation.has_joint_failure |=
            JointConstraint::ends(&state.bodies.now, slots).iter().any(turns_too_far)
                && joint.limits_rotation();
    }
    violation
}

/// The violation of one patch's contacts and bonds, after a move that took the time `h`. If that is zero, no path is
/// checked.
pub(super) fn of_patch<const PERIODIC: bool>(
    state: &State,
    (rows, odometers): (&mut PatchTable, &Odometers),
    h: f64,
) -> PatchViolation {
    let (mut found, trigger) = (PatchViolation::default(), state.solver.overlap_trigger());
    let PatchViolation { worst, overlapping, is_widespread } = &mut found;
    for &pair in rows.spheres.pairs.iter().chain(&rows.sphere_wall.pairs) {
        let notable = if *is_widespread { TUNNELLING_DEPTH } else { trigger.min(TUNNELLING_DEPTH) };
        let cache = &mut SimplexCache::default();
        let depth = of_pair::<PERIODIC>(state, pair, (h, notable), (cache, None), worst);
        if depth > trigger && !*is_widespread {
            overlapping.push(pair);
            *is_widespread = overlapping.len() > MAX_LISTED_PAIRS;
        }
    }
    for (&pair, row) in rows.general.pairs.iter().zip(&mut rows.general.rows) {
        let (notable, known) = (trigger.min(TUNNELLING_DEPTH), Some((odometers, &mut row.gap)));
        if of_pair::<PERIODIC>(state, pair, (h, notable), (&mut row.cache, known), worst) > trigger
        {
            overlapping.push(pair);
        }
    }
    for &(bond, slots) in rows
        .bonds
        .iter()
        .filter(|(_, slots)| h > 0.0 && !state.bodies.now[slots[0] as usize].is_deferred())
    {
        worst.bond_drift =
            worst.bond_drift.max(state.bonds[bond].movement(&state.bodies, slots).drift);
    }
    found
}

/// Adds a pair to `worst`. Returns the depth of its overlap, in sizes of the pair, if that is the worst so far or is
/// over `notable`. Otherwise it returns zero, which is far cheaper to establish. `known` is the gap that was last
/// measured, which any query renews.
#[inline(always)]
fn of_pair<const PERIODIC: bool>(
    state: &State,
    pair: Pair,
    (h, notable): (f64, f64),
    (cache, known): (&mut SimplexCache, Option<(&Odometers, &mut Option<Allowance>)>),
    worst: &mut Violation,
) -> f64 {
    let (extras, [a, b]) = (&state.bodies.extras, state.bodies.pair(pair));
    if a.is_deferred() | b.is_deferred() {
        return 0.0;
    }
    let (size, [offset, travel]) = (extras.pair_size(a, b), extras.path::<PERIODIC>(a, b, h));
    // The bounding spheres rule out nearly every pair, with no square root.
    let limit = -worst.overlap.depth.min(notable) * size;
    let (within, mut depth) = (a.radius + b.radius + limit, 0.0);
    let is_known_apart = |(odometers, gap): &(&Odometers, &mut Option<Allowance>)| {
        gap.is_some_and(|gap| odometers.left(&state.bodies, pair, gap) >= limit)
    };
    if offset.length_squared() < within * within && !known.as_ref().is_some_and(is_known_apart) {
        let least_gap = extras.gap_bound([a, b], limit, cache);
        if let Some((odometers, gap)) = known {
            *gap = Some(odometers.allow(&state.bodies, pair, least_gap));
        }
        depth = if least_gap < limit { -least_gap / size } else { 0.0 };
        if depth > 0.0 {
            depth = (depth - state.allowed_depth(pair) / size).max(0.0);
        }
        worst.overlap = worst.overlap.max(Overlap { depth, bodies: Some([a.id, b.id]) });
    }
    // A pair has tunnelled if its overlap grew too much, at the end of its path or anywhere along it.
    if h > 0.0
        && (depth > TUNNELLING_DEPTH || travel.length_squared() > size * size)
        && !state.pinches.has_yielded([a, b])
    {
        let start @ [a, b] = pair.map(|slot| &state.bodies.start[slot as usize]);
        let allowed = extras.gap_bound(start, 0.0, &mut cache.clone()).min(0.0)
            - TUNNELLING_DEPTH * size
            - state.allowed_depth(pair).min(size);
        let (first, mut images) =
            (extras.placed(a), extras.images(b, (a.position, a.radius), travel.length()));
        worst.has_tunnelled |= -depth * size < allowed
            || images.any(|second| collide::passes_within(&first, &second, travel, allowed));
    }
    depth
}
