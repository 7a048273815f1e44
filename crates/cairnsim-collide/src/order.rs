//! The spatial order of bodies: a k-d tree, flattened.

use cairnsim_threads as threads;
use glam::{DVec3, Vec3};

/// Items in a leaf of the tree: one SIMD register of them.
pub(crate) const LEAF: usize = 8;

/// Where a run of `leaves` is cut in two. Runs longer than a tile are cut after a power of two of
/// tiles, so that every aligned group of tiles is a subtree.
pub(crate) fn split(leaves: usize, tile_leaves: usize) -> usize {
    if leaves > tile_leaves {
        tile_leaves * (leaves.div_ceil(tile_leaves).next_power_of_two() / 2)
    } else {
        leaves / 2
    }
}

/// An order of `count` points in which every subtree, and so every tile of `tile_size` (a multiple
/// of eight), is compact in space. Cuts go by count, so one distant body does no harm.
pub fn spatial_order(
    count: usize,
    tile_size: usize,
    point: impl Fn(usize) -> DVec3 + Sync,
) -> Vec<u32> {
    // Single precision can at worst make the order a little less compact.
    let origin = if count > 0 { point(count / 2) } else { DVec3::ZERO };
    let item = |index| ((point(index) - origin).as_vec3(), index as u32);
    let mut items: Vec<_> = (0..count).map(item).collect();
    bisect(&mut items, tile_size / LEAF);
    items.iter().map(|item| item.1).collect()
}

fn bisect(items: &mut [(Vec3, u32)], tile_leaves: usize) {
    let leaves = items.len().div_ceil(LEAF);
    if leaves < 2 {
        return;
    }
    let bounds = (Vec3::INFINITY, Vec3::NEG_INFINITY);
    let (low, high) = items.iter().fold(bounds, |(low, high), p| (low.min(p.0), high.max(p.0)));
    let middle = LEAF * split(leaves, tile_leaves);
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
