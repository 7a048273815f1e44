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
use crate::physics::breakage::Crushing;
use crate::physics::pinches::yield_force;
use cairnsim_threads as threads;
use cairnsim_tuning::bonds::AT_LIMIT;
use cairnsim_tuning::pinches as tuning;
use glam::DVec3;
use serde::{Deserialize, Serialize};
use std::collections::{BTreeMap, BTreeSet};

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

/// A [`Link`] as one of its bodies sees it, by their global slots.
#[derive(Clone, Copy, Serialize, Deserialize)]
struct ChainLink {
    pair: [u64; 2],
    impulse: DVec3,
    is_elastic: bool,
}

/// The strong links of all ranks, which chains of force are made of.
struct Chains {
    /// Each link from both sides, in the order of its first slots.
    links: Vec<ChainLink>,
    /// For each of their dynamic bodies, its [`momentum`], and whether a joint or a bond lets it give way.
    bodies: BTreeMap<u64, (f64, bool)>,
}

impl Chains {
    /// Those of the links that have an impulse of at least `least` at any point.
    fn of(solved: SolvedContacts, kick: Kick, least: f64) -> Self {
        let (bodies, bonds) = (&solved.state.bodies, &solved.state.bonds);
        let strong = links(solved, kick, |_| true, least).into_iter().map(|link| ChainLink {
            pair: link.pair.map(|slot| bodies.global_slot(slot)),
            impulse: link.impulse,
            is_elastic: link.is_elastic,
        });
        let mut links = bodies.ranks().concat(strong.collect());
        let reversed = |&link: &ChainLink| ChainLink {
            pair: [link.pair[1], link.pair[0]],
            impulse: -link.impulse,
            ..link
        };
        links.extend(links.iter().map(reversed).collect::<Vec<_>>());
        links.sort_by_key(|link| link.pair);

        let bonded: BTreeSet<_> =
            bonds.iter().filter_map(|bond| bond.slots(bodies)).flatten().collect();
        let firsts = links.chunk_by(|a, b| a.pair[0] == b.pair[0]).map(|own| own[0].pair[0]);
        let own = firsts.filter_map(|global| {
            let slot = bodies
                .local_slot(global)
                .filter(|&slot| (slot as usize) < bodies.dynamic().len())?;
            let gives_way = bodies.now[slot as usize].is_jointed || bonded.contains(&slot);
            Some((global, (momentum(solved, slot), gives_way)))
        });
        Self { bodies: bodies.ranks().concat(own.collect()).into_iter().collect(), links }
    }

    /// Whether the chain is wedged that begins at a `body` which a moving `wall` gives an impulse of this `size`. A
    /// chain that has an elastic contact, a joint or a bond can give way.
    fn is_wedged(&self, [body, wall]: [u64; 2], size: f64) -> bool {
        let (mut chain, mut next) = (vec![body], 0);
        let (mut inertia, mut resultant, mut meets_other_wall) = (0.0, DVec3::ZERO, false);
        while let Some(&slot) = chain.get(next) {
            let (momentum, gives_way) = self.bodies.get(&slot).copied().unwrap_or_default();
            (next, inertia) = (next + 1, inertia + momentum);
            if inertia > tuning::MAX_INERTIA * size || gives_way {
                return false;
            }
            let own = self.links[self.links.partition_point(|link| link.pair[0] < slot)..].iter();
            for link in own
                .take_while(|link| link.pair[0] == slot)
                .filter(|link| link.impulse.length() > tuning::CHAIN_FRACTION * size)
            {
                if link.is_elastic {
                    return false;
                } else if !self.bodies.contains_key(&link.pair[1]) {
                    resultant += link.impulse;
                    meets_other_wall |= link.pair[1] != wall;
                } else if !chain.contains(&link.pair[1]) {
                    chain.push(link.pair[1]);
                }
            }
        }
        meets_other_wall && resultant.length() < tuning::MAX_RESULTANT * size
    }
}

/// The pairs of a body and a moving wall that are pinched.
#[derive(Default)]
pub(super) struct Wedges {
    /// Those that were known, and still bear a load, each with whether that is at its limit.
    pub known: Vec<([BodyId; 2], bool)>,
    /// The others, for which the problem must be solved again.
    pub new: Vec<[BodyId; 2]>,
    /// Whether any rank has such a pair.
    pub has_new: bool,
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
        let crushing = Crushing::of(&state.bodies, &state.materials, link.pair[0] as usize, b);
        let fracture_force = crushing.map_or(f64::INFINITY, |own| own.fracture_force());
        let examined = tuning::EXAMINED_FORCE * yield_force(a, state.gravity).min(fracture_force);
        // An impact has any force in a short enough substep, so a new pinch must have this one over a whole step.
        let span = if state.pinches.limits(bodies) { kick.span() } else { kick.step };
        if size < examined * span && !link.is_at_limit {
            continue;
        } else if state.pinches.limits(bodies) {
            wedges.known.push(([a.id, b.id], link.is_at_limit));
        } else if !link.is_elastic && momentum(solved, link.pair[0]) < tuning::MAX_INERTIA * size {
            seeds.push(link);
        }
    }
    let least = seeds.iter().map(|seed| seed.impulse.length()).fold(f64::INFINITY, f64::min);
    let least = state.bodies.ranks().reduce(least, f64::min);
    if least.is_finite() {
        // The impulse of a pair may be spread over the corners of a face.
        let chains = Chains::of(solved, kick, 0.25 * tuning::CHAIN_FRACTION * least);
        let wedged = seeds.iter().filter(|Link { pair, impulse, .. }| {
            chains.is_wedged(pair.map(|slot| state.bodies.global_slot(slot)), impulse.length())
        });
        wedges.new = wedged.map(|seed| state.bodies.pair(seed.pair).map(|body| body.id)).collect();
        wedges.has_new = state.bodies.ranks().any(!wedges.new.is_empty());
    }
    wedges
}
