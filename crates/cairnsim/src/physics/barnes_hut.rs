//! The inverse-square field of many points on each other, in O(n log n), by the tree of Barnes and Hut.

use cairnsim_threads as threads;
use glam::DVec3;

/// With no more points than this, every pair is summed.
const EXACT: usize = 500;
const LEAF: usize = 12;
/// A cluster is taken whole from where its radius is below this share of its distance.
const OPENING: f64 = 0.3;

#[derive(Clone, Copy)]
pub(crate) struct Source {
    pub slot: usize,
    pub position: DVec3,
    pub strength: f64,
}

/// Some consecutive sources. Its subtree follows it.
struct Cluster {
    sources: std::ops::Range<usize>,
    centre: DVec3,
    /// The square of the least distance from which it is taken whole.
    far: f64,
    strength: f64,
    /// Opposite charges cancel, and leave this.
    dipole: DVec3,
    /// The cluster after its subtree.
    next: usize,
}

/// For each source, `Σ s d / |d|³` and `Σ s / |d|` over the others, where `d` is the way from them to it.
/// The sources are put in another order first.
pub(crate) fn fields(sources: &mut [Source]) -> Vec<(DVec3, f64)> {
    if sources.is_empty() {
        return Vec::new();
    }
    let (mut tree, leaf) = (Vec::new(), if sources.len() > EXACT { LEAF } else { EXACT });
    grow(&mut tree, sources, 0, leaf);
    let of_chunk = |_, chunk: &[Source]| {
        chunk.iter().map(|at| field(&tree, sources, at.position)).collect::<Vec<_>>()
    };
    threads::map(sources.chunks(256), of_chunk).concat()
}

fn grow(tree: &mut Vec<Cluster>, sources: &mut [Source], first: usize, leaf: usize) {
    let weight: f64 = sources.iter().map(|source| source.strength.abs()).sum();
    let base = sources[0].position;
    let moment: DVec3 =
        sources.iter().map(|source| (source.position - base) * source.strength.abs()).sum();
    let centre = base + moment / weight.max(f64::MIN_POSITIVE);
    let arms = || sources.iter().map(|source| source.position - centre);
    let (index, extent) = (tree.len(), arms().map(DVec3::abs).fold(DVec3::ZERO, DVec3::max));
    tree.push(Cluster {
        sources: first..first + sources.len(),
        centre,
        far: arms().map(DVec3::length_squared).fold(0.0, f64::max) / (OPENING * OPENING),
        strength: sources.iter().map(|source| source.strength).sum(),
        dipole: arms().zip(&*sources).map(|(arm, source)| arm * source.strength).sum(),
        next: 0,
    });
    if sources.len() > leaf {
        let (axis, half) = (extent.max_position(), sources.len() / 2);
        sources.select_nth_unstable_by(half, |p, q| p.position[axis].total_cmp(&q.position[axis]));
        let (lower, upper) = sources.split_at_mut(half);
        grow(tree, lower, first, leaf);
        grow(tree, upper, first + half, leaf);
    }
    tree[index].next = tree.len();
}

fn field(tree: &[Cluster], sources: &[Source], at: DVec3) -> (DVec3, f64) {
    let (mut field, mut potential, mut index) = (DVec3::ZERO, 0.0, 0);
    let mut add = |way: DVec3, strength: f64, dipole: DVec3| {
        let square = way.length_squared();
        // A point does not act on itself.
        if square > 0.0 {
            let (near, nearer) = (1.0 / square.sqrt(), 1.0 / square);
            let tilt = dipole.dot(way) * nearer;
            field += (way * (strength + 3.0 * tilt) - dipole) * (near * nearer);
            potential += (strength + tilt) * near;
        }
    };
    while let Some(cluster) = tree.get(index) {
        if at.distance_squared(cluster.centre) > cluster.far {
            add(at - cluster.centre, cluster.strength, cluster.dipole);
            index = cluster.next;
            continue;
        } else if cluster.next == index + 1 {
            sources[cluster.sources.clone()]
                .iter()
                .for_each(|source| add(at - source.position, source.strength, DVec3::ZERO));
        }
        index += 1;
    }
    (field, potential)
}
