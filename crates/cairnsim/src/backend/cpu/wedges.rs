//! Finds the bodies that a moving wall pinches, from the impulses of a solve.
//!
//! The sign of a pinch is a chain of large forces that does nothing: it runs from the moving wall to another, whose
//! impulses cancel, and its bodies hardly accelerate. An impact or a heavy load has forces as large, but they change
//! the momentum of some body, or bear its weight.

use super::contact_table::Pair;
use super::loads::SolvedContacts;
use super::narrow_phase::PairInSolve;
use crate::base::ids::BodyId;
use crate::base::time::Kick;
use crate::physics::pinches::yield_force;
use cairnsim_threads as threads;
use cairnsim_tuning::bonds::AT_LIMIT;
use cairnsim_tuning::pinches as tuning;
use glam::DVec3;

/// The impulse on the first body of a pair, summed over its points.
#[derive(Clone, Copy)]
struct Link {
    pair: Pair,
    impulse: DVec3,
    /// Whether any of its points is elastic.
    is_elastic: bool,
    /// Whether any of them is at its limit.
    is_at_limit: bool,
}

/// The pairs that are `wanted`, and have an impulse of at least `least` at any point.
fn links(
    solved: SolvedContacts,
    kick: Kick,
    wanted: impl Fn(Pair) -> bool + Sync,
    least: f64,
) -> Vec<Link> {
    let SolvedContacts { state, table, contacts, problem } = solved;
    let patches =
        threads::map(contacts.patches.iter().zip(&table.patches), |patch, (found, rows)| {
            let mut links = Vec::new();
            let is_strong = |k, pair| {
                wanted(pair) && problem.impulse(patch, k).length_squared() > least * least
            };
            found.visit(
                rows,
                (state, kick.look_ahead()),
                is_strong,
                |PairInSolve { pair, first, .. }, points| {
                    let mut link =
                        Link { pair, impulse: DVec3::ZERO, is_elastic: false, is_at_limit: false };
                    for (k, point) in (first..).zip(points) {
                        link.impulse += problem.impulse(patch, k);
                        if let Some(own) = found.yielding(k) {
                            link.is_elastic |= own.spring.is_some();
                            link.is_at_limit |= problem.cone_impulse(patch, k).dot(point.normal)
                                >= AT_LIMIT * own.compliance.limit;
                        }
                    }
                    links.push(link);
                },
            );
            links
        });
    patches.concat()
}

/// The magnitude of the impulse that the solve gave the body in `slot`, in N s.
fn momentum(solved: SolvedContacts, slot: u32) -> f64 {
    solved.state.bodies.now[slot as usize].mass
        * solved.problem.velocity_change(slot as usize)[0].length()
}

/// Whether the chain of force that begins at the moving wall of a `seed` is wedged. `links` has each strong pair from
/// both sides, in the order of its first slots. A chain that has an elastic contact, a joint or a bond can give way.
fn is_wedged(solved: SolvedContacts, seed: &Link, links: &[Link]) -> bool {
    let (state, size) = (solved.state, seed.impulse.length());
    let (mut chain, mut next) = (vec![seed.pair[0]], 0);
    let (mut inertia, mut resultant, mut meets_other_wall) = (0.0, DVec3::ZERO, false);
    while let Some(&slot) = chain.get(next) {
        let body = &state.bodies.now[slot as usize];
        (next, inertia) = (next + 1, inertia + momentum(solved, slot));
        if inertia > tuning::MAX_INERTIA * size || body.is_jointed {
            return false;
        }
        let own = links[links.partition_point(|link| link.pair[0] < slot)..].iter();
        for link in own
            .take_while(|link| link.pair[0] == slot)
            .filter(|link| link.impulse.length() > tuning::CHAIN_FRACTION * size)
        {
            if link.is_elastic {
                return false;
            } else if !state.bodies.now[link.pair[1] as usize].is_dynamic() {
                resultant += link.impulse;
                meets_other_wall |= link.pair[1] != seed.pair[1];
            } else if !chain.contains(&link.pair[1]) {
                chain.push(link.pair[1]);
            }
        }
    }
    let is_bonded = || {
        state
            .bonds
            .iter()
            .filter_map(|bond| bond.slots(&state.bodies))
            .flatten()
            .any(|slot| chain.contains(&slot))
    };
    meets_other_wall && resultant.length() < tuning::MAX_RESULTANT * size && !is_bonded()
}

/// The pairs of a body and a moving wall that are pinched.
#[derive(Default)]
pub(super) struct Wedges {
    /// Those that were known, and still bear a load, each with whether that is at its limit.
    pub known: Vec<([BodyId; 2], bool)>,
    /// The others, for which the problem must be solved again.
    pub new: Vec<[BodyId; 2]>,
}

pub(super) fn find(solved: SolvedContacts, kick: Kick) -> Wedges {
    let (state, mut wedges) = (solved.state, Wedges::default());
    let is_moving = |[_, wall]: Pair| {
        wall as usize >= state.bodies.partition.bodies()
            && state.bodies.now[wall as usize].is_kinematic
    };
    let mut seeds = Vec::new();
    for link in links(solved, kick, is_moving, 0.0) {
        let (bodies @ [a, b], size) = (state.bodies.pair(link.pair), link.impulse.length());
        let examined = tuning::EXAMINED_FORCE * yield_force(a, state.gravity);
        // An impact has any force in a short enough substep, so a new pinch must have this one over a whole step.
        if size < examined * if state.pinches.limits(bodies) { kick.span() } else { kick.step } {
            continue;
        } else if state.pinches.limits(bodies) {
            wedges.known.push(([a.id, b.id], link.is_at_limit));
        } else if !link.is_elastic && momentum(solved, link.pair[0]) < tuning::MAX_INERTIA * size {
            seeds.push(link);
        }
    }
    let Some(least) = seeds.iter().map(|seed| seed.impulse.length()).reduce(f64::min) else {
        return wedges;
    };
    // The impulse of a pair may be spread over the corners of a face.
    let mut strong = links(solved, kick, |_| true, 0.25 * tuning::CHAIN_FRACTION * least);
    let reversed =
        |link: &Link| Link { pair: [link.pair[1], link.pair[0]], impulse: -link.impulse, ..*link };
    strong.extend(strong.iter().map(reversed).collect::<Vec<_>>());
    strong.sort_by_key(|link| link.pair);
    let wedged = seeds.iter().filter(|seed| is_wedged(solved, seed, &strong));
    wedges.new = wedged.map(|seed| state.bodies.pair(seed.pair).map(|body| body.id)).collect();
    wedges
}
