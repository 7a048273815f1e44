//! How bodies are cut into tiles, and constraints into patches that threads can share out.

use std::ops::Range;

/// A nested dissection of the free bodies.
///
/// Consecutive bodies form a *tile*, and the tiles are the leaves of a complete binary tree. A
/// constraint belongs to the *patch* at the lowest node above both its bodies. Two subtrees then
/// share no body, so they can be swept at once, and the result cannot depend on who swept them.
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

    /// Whether it might have come from [`Partition::new`].
    pub fn is_valid(&self) -> bool {
        let Self { bodies, tile_size, tiles } = *self;
        (8..=1 << 20).contains(&tile_size)
            && tile_size.is_multiple_of(8)
            && tiles.is_power_of_two()
            && (bodies.div_ceil(tile_size)..=bodies.max(1)).contains(&tiles)
    }

    /// The number of free bodies.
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

    /// The patch of a constraint between free body `a` and body `b`, which is fixed if it is past
    /// the free ones.
    #[inline]
    pub fn patch_of(&self, a: u32, b: u32) -> usize {
        let tile = a / self.tile_size as u32;
        let other = if (b as usize) < self.bodies { b / self.tile_size as u32 } else { tile };
        let height = u32::BITS - (tile ^ other).leading_zeros();
        (2 * (tile >> height << height) + (1 << height) - 1) as usize
    }

    /// The bodies that the constraints of `patch` may touch.
    pub fn bodies_of(&self, patch: usize) -> Range<usize> {
        let tiles = Self::tiles_under(patch);
        self.first_body(tiles.start)..self.first_body(tiles.end)
    }

    /// The tiles that those bodies are in.
    pub fn tiles_of(&self, patch: usize) -> Range<usize> {
        let bodies = self.bodies_of(patch);
        bodies.start.div_ceil(self.tile_size)..bodies.end.div_ceil(self.tile_size)
    }

    /// The two halves of the span that `patch` joins, or `None` if it lies within one tile.
    pub fn halves(&self, patch: usize) -> Option<[Range<usize>; 2]> {
        let (bodies, middle) = (self.bodies_of(patch), self.first_body(patch.div_ceil(2)));
        (patch % 2 == 1).then_some([bodies.start..middle, middle..bodies.end])
    }

    /// About how many contacts `patch` has when spheres are densely packed. Lists reserve this at
    /// first, because thousands of them growing side by side leave a fifth of the heap in holes.
    pub fn expected_contacts(&self, patch: usize) -> usize {
        let bodies = self.bodies_of(patch).len() as f64;
        (if patch.is_multiple_of(2) { 3.0 * bodies } else { 1.5 * bodies.powf(2.0 / 3.0) }) as usize
    }

    pub(crate) fn tiles_under(patch: usize) -> Range<usize> {
        let width = 1 << patch.trailing_ones();
        let first = (patch + 1 - width) / 2;
        first..first + width
    }

    fn first_body(&self, tile: usize) -> usize {
        (tile * self.tile_size).min(self.bodies)
    }
}

/// Lets an empty list take `count` items. If it has to grow, it does so by little: doubling would leave a third
/// of a large scene's memory unused.
pub fn make_room<T>(list: &mut Vec<T>, count: usize) {
    if count > list.capacity() {
        // Freed first, so that its place can be part of the new one.
        *list = Vec::new();
        list.reserve_exact(count + count / 16);
    }
}
