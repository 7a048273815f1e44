//! Nested dissection: how the bodies are cut into tiles, and their contacts into patches that threads can sweep at
//! once.

use cairnsim_tuning::sweeps::{CUT_CONTACTS_PER_BODY, TILE_CONTACTS_PER_BODY};
use std::ops::Range;

/// A nested dissection of the dynamic bodies.
///
/// Consecutive bodies form a *tile*, and the tiles are the leaves of a complete binary tree. A contact belongs to the
/// *patch* at the lowest node above both its bodies. Two sibling subtrees then share no body, so they can be swept at
/// once, and the result does not depend on which threads swept them.
///
/// ```text
/// patch         3            patch 3 joins tiles 0-1 to tiles 2-3
///           1       5        patch 1 joins tile 0 to tile 1
///         0   2   4   6      even patches lie within one tile
/// tile    0   1   2   3
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
pub struct Partition {
    bodies: usize,
    tile_size: usize,
    tiles: usize,
}

impl Default for Partition {
    fn default() -> Self {
        Self::new(0, 1)
    }
}

impl Partition {
    /// Cuts `bodies` into a power of two of equal tiles, each of about `largest_tile` or fewer.
    pub fn new(bodies: usize, largest_tile: usize) -> Self {
        let tiles = bodies.div_ceil(largest_tile.max(1)).next_power_of_two();
        let tile_size = bodies.div_ceil(tiles).max(1).next_multiple_of(8);
        Self { bodies, tile_size, tiles }
    }

    /// Whether [`Partition::new`] could have made this value. It guards against a damaged checkpoint.
    pub fn is_valid(&self) -> bool {
        let Self { bodies, tile_size, tiles } = *self;
        (8..=1 << 20).contains(&tile_size)
            && tile_size.is_multiple_of(8)
            && tiles.is_power_of_two()
            && (bodies.div_ceil(tile_size)..=bodies.max(1)).contains(&tiles)
    }

    /// The number of dynamic bodies.
    pub fn bodies(&self) -> usize {
        self.bodies
    }

    /// Bodies in a full tile: a multiple of eight.
    pub fn tile_size(&self) -> usize {
        self.tile_size
    }

    /// The number of tiles. The last ones may be short or empty.
    pub fn tiles(&self) -> usize {
        self.tiles
    }

    /// The number of patches.
    pub fn patches(&self) -> usize {
        2 * self.tiles - 1
    }

    /// The patch of a contact between the dynamic body in slot `a` and the body in slot `b`, which is a wall if it is
    /// past the dynamic ones.
    #[inline]
    pub fn patch_of(&self, a: u32, b: u32) -> usize {
        let tile = a / self.tile_size as u32;
        let other = if (b as usize) < self.bodies { b / self.tile_size as u32 } else { tile };
        let height = u32::BITS - (tile ^ other).leading_zeros();
        (2 * (tile >> height << height) + (1 << height) - 1) as usize
    }

    /// The slots of the bodies that the contacts of `patch` may touch.
    pub fn bodies_of(&self, patch: usize) -> Range<usize> {
        let tiles = Self::tiles_under(patch);
        self.first_body(tiles.start)..self.first_body(tiles.end)
    }

    /// The tiles that hold the bodies under `patch`.
    pub fn tiles_of(&self, patch: usize) -> Range<usize> {
        let bodies = self.bodies_of(patch);
        bodies.start.div_ceil(self.tile_size)..bodies.end.div_ceil(self.tile_size)
    }

    /// The slots in each of the two subtrees that `patch` joins, or `None` if the patch lies within one tile.
    pub fn halves(&self, patch: usize) -> Option<[Range<usize>; 2]> {
        let (bodies, middle) = (self.bodies_of(patch), self.first_body(patch.div_ceil(2)));
        (patch % 2 == 1).then_some([bodies.start..middle, middle..bodies.end])
    }

    /// About how many contacts `patch` has when spheres are densely packed. Lists reserve this at
    /// first, because thousands of them growing side by side leave a fifth of the heap in holes.
    pub fn expected_contacts(&self, patch: usize) -> usize {
        let bodies = self.bodies_of(patch).len() as f64;
        (if patch.is_multiple_of(2) {
            TILE_CONTACTS_PER_BODY * bodies
        } else {
            CUT_CONTACTS_PER_BODY * bodies.powf(2.0 / 3.0)
        }) as usize
    }

    /// The leaves of the subtree at `patch`, empty tiles included.
    pub(crate) fn tiles_under(patch: usize) -> Range<usize> {
        let width = 1 << patch.trailing_ones();
        let first = (patch + 1 - width) / 2;
        first..first + width
    }

    fn first_body(&self, tile: usize) -> usize {
        (tile * self.tile_size).min(self.bodies)
    }
}

/// Gives an empty `list` the capacity for `count` items. If the list has to grow, it gets only a sixteenth to spare,
/// because doubling would leave a third of a large scene's memory unused.
pub fn make_room<T>(list: &mut Vec<T>, count: usize) {
    if count > list.capacity() {
        // The old buffer is freed first, so that the allocator can reuse its place for the new one.
        *list = Vec::new();
        list.reserve_exact(count + count / 16);
    }
}
