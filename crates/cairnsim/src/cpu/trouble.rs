//! Where overlap has to be removed. A move dies out quickly, so the first rounds look only near there.

use super::machines::Machines;
use super::neighbours::{Neighbours, Pairs};
use crate::state::State;
use cairnsim_threads as threads;

const LOCAL_ROUNDS: usize = 4;
/// Of spheres, in one patch.
pub(super) const MAX_LOCAL_PAIRS: usize = 100;

/// The pairs of one patch that overlap too far.
#[derive(Clone, Default)]
pub(super) struct Trouble {
    pub pairs: Vec<[u32; 2]>,
    /// Whether so many spheres do that they are not all listed.
    pub is_widespread: bool,
}

/// By slot: the bodies whose contacts this `round` takes in, unless that is all of them.
pub(super) fn surroundings(
    state: &State,
    neighbours: &Neighbours,
    machines: &Machines,
    troubles: &[&Trouble],
    round: usize,
) -> Option<Vec<bool>> {
    let overlapping = || troubles.iter().flat_map(|trouble| trouble.pairs.as_flattened()).copied();
    if round >= LOCAL_ROUNDS
        || troubles.iter().any(|trouble| trouble.is_widespread)
        || overlapping().next().is_none()
    {
        return None;
    }
    let count = |length: fn(&Pairs) -> usize| neighbours.patches.iter().map(length).sum::<usize>();
    // The contacts of spheres are cheap, so it pays to look further, or everywhere.
    let is_cheap = count(|pairs| pairs.spheres.len()) > 10 * count(|pairs| pairs.general.len());
    let mut region = Region {
        within: vec![false; state.layout.bodies()],
        tiles: vec![false; state.layout.tiles()],
        count: 0,
    };
    region.add(state, overlapping());
    for _ in 0..(round + 1) * if is_cheap { 2 } else { 1 } {
        region.grow(state, neighbours);
        if is_cheap && 3 * region.count > region.within.len() {
            return None;
        }
    }
    // A machine moves as a whole.
    region.add(state, machines.bodies());
    Some(region.within)
}

struct Region {
    within: Vec<bool>,
    /// Whether a tile has any body within.
    tiles: Vec<bool>,
    count: usize,
}

impl Region {
    fn add(&mut self, state: &State, slots: impl Iterator<Item = u32>) {
        for slot in slots.map(|slot| slot as usize).filter(|&slot| slot < state.layout.bodies()) {
            self.count += usize::from(!std::mem::replace(&mut self.within[slot], true));
            self.tiles[slot / state.layout.tile_size()] = true;
        }
    }

    /// By one ring of neighbours.
    fn grow(&mut self, state: &State, neighbours: &Neighbours) {
        let rings = threads::map(neighbours.patches.iter(), |patch, pairs| {
            let is_near = self.tiles[state.layout.tiles_of(patch)].contains(&true);
            let lists = [&pairs.spheres, &pairs.general].into_iter().filter(|_| is_near);
            let outer =
                |&[a, b]: &[u32; 2]| match (self.within[a as usize], *self.within.get(b as usize)?)
                {
                    (true, false) => Some(b),
                    (false, true) => Some(a),
                    _ => None,
                };
            lists.flatten().filter_map(outer).collect::<Vec<_>>()
        });
        self.add(state, rings.into_iter().flatten());
    }
}
