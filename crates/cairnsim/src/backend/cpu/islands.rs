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

/// The islands of the dynamic bodies, as lists of slots in rising order.
pub(crate) struct IslandSlots {
    /// The islands that are not part of the bulk, in the order of their lowest slots. A body that nothing can touch is
    /// an island by itself.
    pub small: Vec<Vec<u32>>,
    /// The bodies of all other islands.
    pub bulk: Vec<u32>,
}

impl IslandSlots {
    /// The islands that these `edges` make.
    pub(super) fn of(bodies: &Bodies, edges: impl Iterator<Item = Pair>) -> Self {
        let count = bodies.partition.bodies();
        let mut sets = UnionFind::new(count);
        edges.for_each(|pair| sets.join(pair));
        let mut members = vec![Vec::new(); count];
        for slot in (0..count as u32).filter(|&slot| !bodies.now[slot as usize].is_vacant()) {
            members[sets.root(slot) as usize].push(slot);
        }
        members.retain(|island| !island.is_empty());
        let (small, large): (Vec<_>, Vec<_>) =
            members.into_iter().partition(|island| island.len() <= MAX_SMALL_ISLAND);
        let mut bulk = large.concat();
        bulk.sort_unstable();
        Self { small, bulk }
    }
}
