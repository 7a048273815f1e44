//! Islands: the sets of dynamic bodies that can act on each other within a step.
//!
//! An island is a connected component of the graph whose edges are the joints, the bonds, and the contacts that may
//! close within the step. Static and kinematic walls connect nothing, because no impulse changes their motion. So the
//! velocity problem falls apart into one independent problem for each island. The large islands together make up the
//! *bulk*, whose motion is chaotic and is judged by its means.

use super::contact_table::Pair;
use crate::bodies::Bodies;
use cairnsim_solve::UnionFind;
use cairnsim_tuning::contacts::MAX_SMALL_ISLAND;

/// The islands of the dynamic bodies.
pub(crate) struct Islands {
    sets: UnionFind,
    /// The slots whose islands are part of the bulk whatever their size.
    crowded: Vec<u32>,
    /// The slots of the bodies that are not part of the bulk, island by island, each after the lowest slot of its
    /// island. A body that nothing can touch is an island by itself.
    small: Vec<[u32; 2]>,
    /// Whether the body in each dynamic slot is part of the bulk.
    pub in_bulk: Vec<bool>,
}

impl Islands {
    /// The islands that these `edges` make of some `sets` of the dynamic slots. Those with a `crowded` slot
    /// belong to the bulk.
    pub(super) fn of(
        crowded: Vec<u32>,
        bodies: &Bodies,
        sets: UnionFind,
        edges: impl Iterator<Item = Pair>,
    ) -> Self {
        let mut islands = Self { sets, crowded, small: Vec::new(), in_bulk: Vec::new() };
        islands.join(bodies, edges);
        islands
    }

    /// Adds more `edges`. Returns whether they joined any islands.
    pub(super) fn join(&mut self, bodies: &Bodies, edges: impl Iterator<Item = Pair>) -> bool {
        let (sets, slots) = (&mut self.sets, 0..bodies.partition.bodies() as u32);
        edges.for_each(|pair| sets.join(pair));
        // Jointed bodies do not count, since a machine of any size can be followed exactly.
        let mut counts = vec![0_u8; slots.len()];
        for slot in slots.clone().filter(|&slot| !bodies.now[slot as usize].is_jointed) {
            let count = &mut counts[sets.root(slot) as usize];
            *count = count.saturating_add(1);
        }
        self.crowded.iter().for_each(|&slot| counts[sets.root(slot) as usize] = u8::MAX);
        self.in_bulk = slots
            .clone()
            .map(|slot| usize::from(counts[sets.root(slot) as usize]) > MAX_SMALL_ISLAND)
            .collect();
        let is_small =
            |&slot: &u32| !self.in_bulk[slot as usize] && !bodies.now[slot as usize].is_vacant();
        let mut small: Vec<_> =
            slots.filter(is_small).map(|slot| [sets.root(slot), slot]).collect();
        small.sort_unstable();
        std::mem::replace(&mut self.small, small) != self.small
    }

    /// The slots of each island that is not part of the bulk, in rising order. The islands are in the order of their
    /// lowest slots.
    pub fn small(&self) -> impl Iterator<Item = impl Iterator<Item = usize> + Clone + Send> {
        self.small
            .chunk_by(|a, b| a[0] == b[0])
            .map(|island| island.iter().map(|entry| entry[1] as usize))
    }
}
