//! The pairs of one patch, by the kind of their contact.

use crate::bodies::record::Kind;
use crate::state::State;
use cairnsim_collide::SimplexCache;
use cairnsim_solve::make_room;
use serde::{Deserialize, Serialize};
use std::ops::Range;

/// What one patch of the solver's layout may hold. Pairs are of slots, the lower first, and sorted by
/// it.
#[derive(Clone, Default, Serialize, Deserialize)]
pub(in crate::backend::cpu) struct Pairs {
    /// A round body, and another or a plane.
    pub spheres: Vec<[u32; 2]>,
    /// A round body and a wall.
    pub seats: Vec<[u32; 2]>,
    /// All others. Each body's walls come last.
    pub general: Vec<[u32; 2]>,
    /// One for each of those.
    pub hints: Vec<SimplexCache>,
    /// Indices into the bonds, each with its slots.
    #[serde(skip)]
    pub bonds: Vec<(usize, [u32; 2])>,
}

impl Pairs {
    /// Replaces them by those `found`, which are those of `patch`. That list is left as scratch.
    pub fn take(&mut self, state: &State, patch: usize, found: &mut Vec<[u32; 2]>) {
        sort_by_first(
            found,
            state.bodies.layout.bodies_of(patch),
            3 * state.bodies.layout.expected_contacts(patch) / 2,
            &mut self.spheres,
        );
        if !state.bodies.extras.list.is_empty() {
            self.sort_by_kind(state, found);
        }
    }

    /// Moves what does not belong among the spheres to its own list. Pairs that stay keep their hints.
    fn sort_by_kind(&mut self, state: &State, earlier: &mut Vec<[u32; 2]>) {
        earlier.clone_from(&self.general);
        self.general.clear();
        self.seats.clear();
        self.spheres.retain(|&pair| {
            let [a, b] = state.bodies.pair(pair);
            if a.kind == Kind::General || b.kind == Kind::General && b.is_dynamic() {
                self.general.push(pair);
            } else if b.is_general_wall() {
                self.seats.push(pair);
            } else {
                return true;
            }
            false
        });
        let (hints, mut next) = (std::mem::take(&mut self.hints), 0);
        self.hints.extend(self.general.iter().map(|pair| {
            next += earlier[next..].iter().take_while(|old| old[0] < pair[0]).count();
            let same = earlier[next..]
                .iter()
                .take_while(|old| old[0] == pair[0])
                .position(|old| old == pair);
            same.map_or(SimplexCache::default(), |k| hints[next + k])
        }));
    }
}

/// A counting sort.
fn sort_by_first(pairs: &[[u32; 2]], span: Range<usize>, room: usize, sorted: &mut Vec<[u32; 2]>) {
    let mut next = vec![0_u32; span.len()];
    for &[a, _] in pairs {
        next[a as usize - span.start] += 1;
    }
    let mut total = 0;
    for count in &mut next {
        total += std::mem::replace(count, total);
    }
    sorted.clear();
    make_room(sorted, pairs.len().max(room));
    sorted.resize(pairs.len(), [0; 2]);
    for &pair in pairs {
        let place = &mut next[pair[0] as usize - span.start];
        sorted[*place as usize] = pair;
        *place += 1;
    }
}
