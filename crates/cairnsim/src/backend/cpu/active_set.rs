//! Where overlap has to be removed. A move dies out quickly, so the first rounds look only near there.

use super::articulations::Articulations;
use super::body_set::BodySet;
use super::neighbours::{Neighbours, Pairs};
use crate::state::State;
use cairnsim_threads as threads;

const LOCAL_ROUNDS: usize = 4;
const FENCED_ROUNDS: usize = 2;
/// Of spheres, in one patch.
pub(super) const MAX_LOCAL_PAIRS: usize = 100;

/// The pairs of one patch that overlap too far.
#[derive(Clone, Default)]
pub(super) struct Trouble {
    pub pairs: Vec<[u32; 2]>,
    /// Whether so many spheres do that they are not all listed.
    pub is_widespread: bool,
}

/// The bodies whose contacts a round of removal takes in.
pub(super) struct Surroundings {
    pub bodies: BodySet,
    /// Whether all others stay where they are. Among grains, which have room to give way, that keeps a move
    /// from making new trouble further out. Under a stack of blocks it would leave no way out.
    pub is_fenced: bool,
}

impl Surroundings {
    /// `None` if this `round` should take in all bodies.
    pub fn of(
        state: &State,
        (neighbours, articulations): (&Neighbours, &Articulations),
        troubles: &[&Trouble],
        round: usize,
    ) -> Option<Self> {
        let overlapping =
            || troubles.iter().flat_map(|trouble| trouble.pairs.as_flattened()).copied();
        if round >= LOCAL_ROUNDS
            || troubles.iter().any(|trouble| trouble.is_widespread)
            || overlapping().next().is_none()
        {
            return None;
        }
        let count =
            |length: fn(&Pairs) -> usize| neighbours.patches.iter().map(length).sum::<usize>();
        // The contacts of spheres are cheap, so it pays to look further, or everywhere.
        let are_grains =
            count(|pairs| pairs.spheres.len()) > 10 * count(|pairs| pairs.general.len());
        let is_fenced = are_grains && round < FENCED_ROUNDS;
        let is_dynamic = |slot: &u32| (*slot as usize) < state.bodies.layout.bodies();
        // All that is near a wheel is not near a grain on it.
        let spreads = |slot: &u32| {
            !is_fenced || state.bodies.now[*slot as usize].radius < 4.0 * state.bodies.mean.size
        };
        let mut bodies = BodySet::new(state);
        bodies.add(overlapping().filter(is_dynamic).filter(spreads));
        for _ in 0..(round + 1) * if are_grains { 2 } else { 1 } {
            bodies.add(ring(&bodies, neighbours).filter(is_dynamic).filter(spreads));
            if are_grains && 3 * bodies.count > state.bodies.layout.bodies() {
                return None;
            }
        }
        // A machine moves as a whole.
        bodies.add(overlapping().filter(is_dynamic).chain(articulations.bodies()));
        Some(Self { bodies, is_fenced })
    }
}

/// The neighbours of `region`, some of them many times.
fn ring(region: &BodySet, neighbours: &Neighbours) -> impl Iterator<Item = u32> + use<> {
    let outer = |&[a, b]: &[u32; 2]| match (region.has(a), region.has(b)) {
        (true, false) => Some(b),
        (false, true) => Some(a),
        _ => None,
    };
    let rings = threads::map(neighbours.patches.iter(), |patch, pairs| {
        let lists = [&pairs.spheres, &pairs.general].into_iter();
        lists.filter(|_| region.may_be_in(patch)).flatten().filter_map(outer).collect::<Vec<_>>()
    });
    rings.into_iter().flatten()
}
