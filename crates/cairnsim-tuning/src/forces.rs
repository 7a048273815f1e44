//! The Barnes-Hut tree, for mutual gravitation and charges.

/// The most point sources for which every pair is summed directly.
///
/// Fixed by: `forces::the_tree_gives_the_forces_of_all_pairs`.
pub const DIRECT_SUM_LIMIT: usize = 500;

/// The most point sources in a leaf of the tree.
///
/// Fixed by: `forces::the_tree_gives_the_forces_of_all_pairs`.
pub const LEAF_SIZE: usize = 12;

/// The opening criterion: a node's multipole expansion stands for its sources where the node's radius is below this
/// fraction of the distance to it.
///
/// Fixed by: `forces::the_tree_gives_the_forces_of_all_pairs`.
pub const OPENING_RATIO: f64 = 0.3;
