//! A set of bodies, with a quick way to pass over the patches that have none of them.

use crate::state::State;
use cairnsim_solve::Partition;

pub(super) struct BodySet {
    layout: Partition,
    /// By slot.
    bodies: Vec<bool>,
    /// Whether a tile has any.
    tiles: Vec<bool>,
    has_fixed: bool,
    pub count: usize,
}

impl BodySet {
    pub fn new(state: &State) -> Self {
        let (layout, bodies) = (state.bodies.layout, vec![false; state.bodies.now.len()]);
        Self { layout, bodies, tiles: vec![false; layout.tiles()], has_fixed: false, count: 0 }
    }

    pub fn add(&mut self, slots: impl Iterator<Item = u32>) {
        for slot in slots.map(|slot| slot as usize) {
            self.count += usize::from(!std::mem::replace(&mut self.bodies[slot], true));
            match slot < self.layout.bodies() {
                true => self.tiles[slot / self.layout.tile_size()] = true,
                false => self.has_fixed = true,
            }
        }
    }

    #[inline]
    pub fn has(&self, slot: u32) -> bool {
        self.bodies[slot as usize]
    }

    #[inline]
    pub fn has_either(&self, [a, b]: [u32; 2]) -> bool {
        self.has(a) | self.has(b)
    }

    /// Whether any pair of `patch` may have one.
    pub fn may_be_in(&self, patch: usize) -> bool {
        self.has_fixed || self.tiles[self.layout.tiles_of(patch)].contains(&true)
    }
}
