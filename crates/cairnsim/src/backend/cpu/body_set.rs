//! A set of bodies, with a quick test that passes over the patches that have none of them.

use crate::bodies::Bodies;
use cairnsim_solve::Partition;

/// Some of the bodies, by slot.
pub(super) struct BodySet {
    partition: Partition,
    /// Whether each slot is in the set.
    slots: Vec<bool>,
    /// Whether each tile has a body in the set.
    tiles: Vec<bool>,
    /// Whether a static or kinematic body is in the set. Such a body can have contacts in any patch.
    has_fixed: bool,
    /// The number of bodies in the set.
    pub count: usize,
}

impl BodySet {
    /// An empty set.
    pub fn new(bodies: &Bodies) -> Self {
        let (partition, slots) = (bodies.partition, vec![false; bodies.now.len()]);
        Self { partition, slots, tiles: vec![false; partition.tiles()], has_fixed: false, count: 0 }
    }

    pub fn add(&mut self, slots: impl Iterator<Item = u32>) {
        for slot in slots.map(|slot| slot as usize) {
            self.count += usize::from(!std::mem::replace(&mut self.slots[slot], true));
            match slot < self.partition.bodies() {
                true => self.tiles[slot / self.partition.tile_size()] = true,
                false => self.has_fixed = true,
            }
        }
    }

    #[inline]
    pub fn has(&self, slot: u32) -> bool {
        self.slots[slot as usize]
    }

    #[inline]
    pub fn has_either(&self, [a, b]: [u32; 2]) -> bool {
        self.has(a) | self.has(b)
    }

    /// Whether any pair of `patch` may have a body in the set.
    pub fn may_be_in(&self, patch: usize) -> bool {
        self.has_fixed || self.tiles[self.partition.tiles_of(patch)].contains(&true)
    }
}
