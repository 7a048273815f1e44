//! The spatial sort of bodies: the order of the leaves of a balanced k-d tree.

use cairnsim_threads as threads;
use glam::{DVec3, Vec3};

/// The number of bodies in a leaf of the tree. Their coordinates fill one SIMD vector.
pub(crate) const LEAF_SIZE: usize = 8;

/// The number of leaves in the first child of a node that has `leaves`. A node larger than a tile gives its first child
/// a power of two of tiles, so that every aligned power of two of tiles is a subtree.
pub(crate) fn split(leaves: usize, tile_leaves: usize) -> usize {
    if leaves > tile_leaves {
        tile_leaves * (leaves.div_ceil(tile_leaves).next_power_of_two() / 2)
    } else {
        leaves / 2
    }
}

/// The permutation that sorts `count` points into a k-d tree. Each tile of `tile_size` consecutive points is then
/// compact in space. `tile_size` must be a multiple of eight. Nodes are split by count and not by position, so a
/// distant body cannot unbalance the tree.
pub fn spatial_order(
    count: usize,
    tile_size: usize,
    point: impl Fn(usize) -> DVec3 + Sync,
) -> Vec<u32> {
    // The keys are `f32`. Their rounding can make the tiles a little less compact, but cannot lose a pair.
    let origin = if count > 0 { point(count / 2) } else { DVec3::ZERO };
    let item = |index| ((point(index) - origin).as_vec3(), index as u32);
    let mut items: Vec<_> = (0..count).map(item).collect();
    bisect(&mut items, tile_size / LEAF_SIZE);
    items.iter().map(|item| item.1).collect()
}

/// Sorts points with their indices, by splitting them recursively along the longest side of their bounding box.
fn bisect(items: &mut [(Vec3, u32)], tile_leaves: usize) {
    let leaves = items.len().div_ceil(LEAF_SIZE);
    if leaves < 2 {
        return;
    }
    let bounds = (Vec3::INFINITY, Vec3::NEG_INFINITY);
    let (low, high) = items.iter().fold(bounds, |(low, high), p| (low.min(p.0), high.max(p.0)));
    let middle = LEAF_SIZE * split(leaves, tile_leaves);
    match (high - low).max_position() {
        0 => items.select_nth_unstable_by(middle, |p, q| p.0.x.total_cmp(&q.0.x)),
        1 => items.select_nth_unstable_by(middle, |p, q| p.0.y.total_cmp(&q.0.y)),
        _ => items.select_nth_unstable_by(middle, |p, q| p.0.z.total_cmp(&q.0.z)),
    };
    let (lower, upper) = items.split_at_mut(middle);
    if leaves > tile_leaves {
        threads::join(|| bisect(lower, tile_leaves), || bisect(upper, tile_leaves));
    } else {
        bisect(lower, tile_leaves);
        bisect(upper, tile_leaves);
    }
}
