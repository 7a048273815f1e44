//! The inverse-square field of many points on each other, in O(n log n), by the Barnes-Hut method on a k-d tree, with
//! monopole and dipole terms.

use cairnsim_threads as threads;
use cairnsim_tuning::forces::{DIRECT_SUM_LIMIT, LEAF_SIZE, OPENING_RATIO};
use glam::DVec3;

/// A point mass or a point charge.
#[derive(Clone, Copy)]
pub(crate) struct PointSource {
    pub slot: usize,
    pub position: DVec3,
    /// The mass in kg, or the charge in C.
    pub strength: f64,
    /// The size of its body, in m.
    pub size: f64,
}

/// A node of the tree, which covers a range of the sources. Nodes are stored in pre-order, so its subtree follows it.
struct Node {
    sources: std::ops::Range<usize>,
    /// The mean position of its sources, weighted by the magnitudes of their strengths.
    centre: DVec3,
    /// The square of the distance from `centre` beyond which the node's multipole expansion stands for its sources.
    opening_distance_squared: f64,
    /// The monopole moment: the sum of the strengths.
    strength: f64,
    /// The dipole moment about `centre`. It is zero unless the strengths differ in sign.
    dipole: DVec3,
    /// The index of the first node after its subtree.
    next: usize,
}

/// Reorders `sources`, and returns for each, in the new order, the field `Σ s d / |d|³` and the potential `Σ s / |d|`.
/// The sums run over the other sources, where `s` is the other's strength and `d` the vector from it to this one.
pub(crate) fn fields(sources: &mut [PointSource]) -> Vec<(DVec3, f64)> {
    if sources.is_empty() {
        return Vec::new();
    }
    let (mut tree, leaf) =
        (Vec::new(), if sources.len() > DIRECT_SUM_LIMIT { LEAF_SIZE } else { DIRECT_SUM_LIMIT });
    build_subtree(&mut tree, sources, 0, leaf);
    let of_chunk = |_, chunk: &[PointSource]| {
        chunk.iter().map(|at| field(&tree, sources, at)).collect::<Vec<_>>()
    };
    threads::map(sources.chunks(256), of_chunk).concat()
}

/// Appends the subtree of `sources`, whose first has the index `first`. A node of more than `leaf` sources is split at
/// the median of its longest axis.
fn build_subtree(tree: &mut Vec<Node>, sources: &mut [PointSource], first: usize, leaf: usize) {
    let weight: f64 = sources.iter().map(|source| source.strength.abs()).sum();
    let base = sources[0].position;
    let moment: DVec3 =
        sources.iter().map(|source| (source.position - base) * source.strength.abs()).sum();
    let centre = base + moment / weight.max(f64::MIN_POSITIVE);
    let arms = || sources.iter().map(|source| source.position - centre);
    let (index, extent) = (tree.len(), arms().map(DVec3::abs).fold(DVec3::ZERO, DVec3::max));
    tree.push(Node {
        sources: first..first + sources.len(),
        centre,
        opening_distance_squared: arms().map(DVec3::length_squared).fold(0.0, f64::max)
            / (OPENING_RATIO * OPENING_RATIO),
        strength: sources.iter().map(|source| source.strength).sum(),
        dipole: arms().zip(&*sources).map(|(arm, source)| arm * source.strength).sum(),
        next: 0,
    });
    if sources.len() > leaf {
        let (axis, half) = (extent.max_position(), sources.len() / 2);
        sources.select_nth_unstable_by(half, |p, q| p.position[axis].total_cmp(&q.position[axis]));
        let (lower, upper) = sources.split_at_mut(half);
        build_subtree(tree, lower, first, leaf);
        build_subtree(tree, upper, first + half, leaf);
    }
    tree[index].next = tree.len();
}

/// The field and the potential at a source.
fn field(
    tree: &[Node],
    sources: &[PointSource],
    &PointSource { slot, position: at, size, .. }: &PointSource,
) -> (DVec3, f64) {
    let (mut field, mut potential, mut index) = (DVec3::ZERO, 0.0, 0);
    let mut add = |offset: DVec3, strength: f64, dipole: DVec3, core: f64| {
        let square = offset.length_squared();
        if square < core * core {
            // Bodies that do not collide can pass through each other. The field is then that inside a uniform ball.
            field += offset * (strength / core.powi(3));
            potential += strength * (1.5 - 0.5 * square / (core * core)) / core;
        } else if square > 0.0 {
            let (inverse, inverse_square) = (1.0 / square.sqrt(), 1.0 / square);
            let dipole_term = dipole.dot(offset) * inverse_square;
            field +=
                (offset * (strength + 3.0 * dipole_term) - dipole) * (inverse * inverse_square);
            potential += (strength + dipole_term) * inverse;
        }
    };
    while let Some(node) = tree.get(index) {
        if at.distance_squared(node.centre) > node.opening_distance_squared {
            add(at - node.centre, node.strength, node.dipole, 0.0);
            index = node.next;
            continue;
        } else if node.next == index + 1 {
            sources[node.sources.clone()].iter().filter(|source| source.slot != slot).for_each(
                |source| {
                    add(at - source.position, source.strength, DVec3::ZERO, size.min(source.size))
                },
            );
        }
        index += 1;
    }
    (field, potential)
}
