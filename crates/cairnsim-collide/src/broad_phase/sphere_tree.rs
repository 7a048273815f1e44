//! The broad phase: a tree of axis-aligned boxes over bounding spheres, which finds the pairs that intersect.
//!
//! The tree has no cell size, so any mix of radii works, infinite ones included. Its topology depends only on the
//! number of spheres. Any order of them gives the right pairs, and [`spatial_order`](super::kd_order::spatial_order)
//! makes the search fast.

use super::kd_order::{LEAF_SIZE, split};
use super::periodic_cell::Cell;
use cairnsim_threads as threads;
use fearless_simd::{Level, Simd, dispatch, f64x8, prelude::*};
use glam::DVec3;
use std::ops::{ControlFlow, Range};

/// A sphere that holds all the space that a body may take up.
#[derive(Clone, Copy, Debug, serde::Serialize, serde::Deserialize)]
pub struct BoundingSphere {
    /// The centre, in m.
    pub centre: DVec3,
    /// The radius, in m. It may be infinite.
    pub radius: f64,
}

impl BoundingSphere {
    /// A sphere that intersects no other, because every comparison with its radius of NaN is false.
    pub const EMPTY: Self = Self { centre: DVec3::ZERO, radius: f64::NAN };
}

/// An axis-aligned bounding box.
#[derive(Clone, Copy)]
struct Aabb {
    low: DVec3,
    high: DVec3,
}

impl Aabb {
    const EMPTY: Self = Self { low: DVec3::INFINITY, high: DVec3::NEG_INFINITY };

    #[inline]
    fn union(self, other: Self) -> Self {
        Self { low: self.low.min(other.low), high: self.high.max(other.high) }
    }

    #[inline(always)]
    fn moved(&self, by: DVec3) -> Self {
        Self { low: self.low + by, high: self.high + by }
    }

    #[inline(always)]
    fn intersects(&self, other: &Self) -> bool {
        (self.low.cmple(other.high) & other.low.cmple(self.high)).all()
    }
}

#[derive(Clone, Copy)]
struct Leaf {
    /// The x, y, z and radius of eight spheres, each as one SIMD vector.
    spheres: [[f64; LEAF_SIZE]; 4],
    bounds: Aabb,
    /// The box of the inner node whose second child begins with this leaf. Inner nodes need no other storage.
    split_bounds: Aabb,
}

impl Leaf {
    #[inline]
    fn sphere(&self, lane: usize) -> BoundingSphere {
        let [x, y, z, radius] = &self.spheres;
        BoundingSphere { centre: DVec3::new(x[lane], y[lane], z[lane]), radius: radius[lane] }
    }
}

/// A subtree, as a range of consecutive leaves.
#[derive(Clone, Copy, PartialEq)]
struct Node {
    first: usize,
    leaves: usize,
}

impl Node {
    fn over(spheres: Range<usize>) -> Self {
        Self { first: spheres.start / LEAF_SIZE, leaves: spheres.len().div_ceil(LEAF_SIZE) }
    }
}

/// Bounding spheres, and the boxes of the subtrees over them.
#[derive(Clone, Default)]
pub struct SphereTree {
    leaves: Vec<Leaf>,
    tile_leaves: usize,
}

impl SphereTree {
    /// Replaces the tree by one over `count` spheres. `tile_size` must be a multiple of eight.
    pub fn rebuild(
        &mut self,
        count: usize,
        tile_size: usize,
        sphere: impl Fn(usize) -> BoundingSphere + Sync,
    ) {
        let empty =
            Leaf { spheres: [[0.0; LEAF_SIZE]; 4], bounds: Aabb::EMPTY, split_bounds: Aabb::EMPTY };
        self.leaves.resize(count.div_ceil(LEAF_SIZE), empty);
        self.tile_leaves = tile_size / LEAF_SIZE;
        self.refit(|index| Some(if index < count { sphere(index) } else { BoundingSphere::EMPTY }));
    }

    /// Replaces each sphere for which `sphere` returns a new one, and recomputes the boxes. `sphere` is also called for
    /// up to seven indices past the last, which pad the last leaf.
    pub fn refit(&mut self, sphere: impl Fn(usize) -> Option<BoundingSphere> + Sync) {
        fit(&mut self.leaves, 0, self.tile_leaves, &sphere);
    }

    /// The sphere at `index`.
    #[inline]
    pub fn sphere(&self, index: usize) -> BoundingSphere {
        self.leaves[index / LEAF_SIZE].sphere(index % LEAF_SIZE)
    }

    /// The lowest and the highest corner of the box around a `range` of spheres, which must be one that [`Self::pairs`]
    /// takes. If they are all empty, the lowest is above the highest.
    pub fn box_of(&self, range: Range<usize>) -> [DVec3; 2] {
        let Aabb { low, high } =
            if range.is_empty() { Aabb::EMPTY } else { *self.bounds(Node::over(range)) };
        [low, high]
    }

    /// The indices of the spheres whose own boxes meet any of some `boxes` or their periodic images, in rising order.
    pub fn within(&self, boxes: &[[DVec3; 2]], cell: &Cell) -> Vec<u32> {
        let (mut found, mut pending) = (Vec::new(), Vec::new());
        for &[low, high] in boxes.iter().filter(|_| !self.leaves.is_empty()) {
            for sought in cell.neighbour_shifts().map(|shift| Aabb { low, high }.moved(shift)) {
                pending.push(Node { first: 0, leaves: self.leaves.len() });
                while let Some(node) = pending.pop() {
                    if !self.bounds(node).intersects(&sought) {
                        continue;
                    } else if node.leaves > 1 {
                        pending.extend(self.children(node));
                        continue;
                    }
                    let meets = |&index: &usize| {
                        let BoundingSphere { centre, radius } = self.sphere(index);
                        Aabb { low: centre - radius, high: centre + radius }.intersects(&sought)
                    };
                    let indices = (node.first * LEAF_SIZE..).take(LEAF_SIZE);
                    found.extend(indices.filter(meets).map(|index| index as u32));
                }
            }
        }
        found.sort_unstable();
        found.dedup();
        found
    }

    /// Calls `found(a, b)` for each sphere `a` in the range `mine` of this tree that intersects a sphere `b` in the
    /// range `theirs` of the `other` tree, until `found` breaks.
    ///
    /// Each range must be its whole tree, or an aligned power of two of tiles. If both ranges are the same spheres,
    /// each pair is reported once, with `a < b`. The centres must lie within the periodic `cell`.
    pub fn pairs(
        &self,
        mine: Range<usize>,
        (other, theirs): (&Self, Range<usize>),
        cell: &Cell,
        mut found: impl FnMut(u32, u32) -> ControlFlow<()>,
    ) -> ControlFlow<()> {
        if mine.is_empty() || theirs.is_empty() {
            return ControlFlow::Continue(());
        }
        let roots = (Node::over(mine), Node::over(theirs));
        let is_same = roots.0 == roots.1 && std::ptr::eq(self, other);
        cell.neighbour_shifts().try_for_each(|shift| {
            // A large sphere can intersect several periodic images of another. Only the nearest image is reported.
            let offset =
                |a: u32, b: u32| self.sphere(a as usize).centre - other.sphere(b as usize).centre;
            let counts = |a, b| cell.periods_in(offset(a, b)) == shift && (a < b || !is_same);
            let mut once = |a, b| match !cell.is_periodic() || counts(a, b) {
                true => found(a, b),
                false => ControlFlow::Continue(()),
            };
            dispatch!(Level::new(), simd => self.descend(simd, (other, shift), roots, &mut once))
        })
    }

    /// Traverses two subtrees together, with the `other` tree displaced by `shift`.
    #[inline(always)]
    fn descend<S: Simd>(
        &self,
        simd: S,
        (other, shift): (&Self, DVec3),
        roots: (Node, Node),
        found: &mut impl FnMut(u32, u32) -> ControlFlow<()>,
    ) -> ControlFlow<()> {
        let is_self = std::ptr::eq(self, other) && shift == DVec3::ZERO;
        let mut pending = vec![roots];
        while let Some((a, b)) = pending.pop() {
            let same = a == b && is_self;
            if a.leaves.max(b.leaves) <= LANES {
                let theirs = &other.leaves[b.first..][..b.leaves];
                let boxes = Boxes::of(simd, theirs, shift);
                for (i, mine) in self.leaves[a.first..][..a.leaves].iter().enumerate() {
                    let first = if same { i } else { 0 };
                    for j in set_bits(boxes.meeting(&mine.bounds) >> first << first) {
                        let mut hits = intersections(simd, mine, &theirs[j], shift);
                        if same && i == j {
                            hits &= 0x0080_c0e0_f0f8_fcfe; // each pair once, and no sphere with itself
                        }
                        for bit in set_bits(hits) {
                            found(
                                ((a.first + i) * LEAF_SIZE + bit / LEAF_SIZE) as u32,
                                ((b.first + j) * LEAF_SIZE + bit % LEAF_SIZE) as u32,
                            )?;
                        }
                    }
                }
            } else if same {
                let [lower, upper] = self.children(a);
                pending.extend([(upper, upper), (lower, upper), (lower, lower)]);
            } else if a.leaves >= b.leaves {
                let bounds = &other.bounds(b).moved(shift);
                for child in self.children(a) {
                    if self.bounds(child).intersects(bounds) {
                        pending.push((child, b));
                    }
                }
            } else {
                let bounds = &self.bounds(a).moved(-shift);
                for child in other.children(b) {
                    if other.bounds(child).intersects(bounds) {
                        pending.push((a, child));
                    }
                }
            }
        }
        ControlFlow::Continue(())
    }

    #[inline(always)]
    fn children(&self, Node { first, leaves }: Node) -> [Node; 2] {
        let cut = split(leaves, self.tile_leaves);
        [Node { first, leaves: cut }, Node { first: first + cut, leaves: leaves - cut }]
    }

    #[inline(always)]
    fn bounds(&self, node: Node) -> &Aabb {
        match node.leaves {
            1 => &self.leaves[node.first].bounds,
            _ => &self.leaves[self.children(node)[1].first].split_bounds,
        }
    }
}

/// The most leaves of a subtree whose boxes are tested all at once, in place of a descent whose branches a processor
/// could not predict.
const LANES: usize = 8;

/// The boxes of some leaves, one in each lane: their lowest and their highest coordinate along each axis.
struct Boxes<S: Simd> {
    sides: [[f64x8<S>; 2]; 3],
}

impl<S: Simd> Boxes<S> {
    /// The lanes that have no leaf are NaN, which meets nothing.
    #[inline(always)]
    fn of(simd: S, leaves: &[Leaf], shift: DVec3) -> Self {
        let mut numbers = [[[f64::NAN; LANES]; 2]; 3];
        for (lane, leaf) in leaves.iter().enumerate().take(LANES) {
            let Aabb { low, high } = leaf.bounds.moved(shift);
            for (axis, [lows, highs]) in numbers.iter_mut().enumerate() {
                (lows[lane], highs[lane]) = (low[axis], high[axis]);
            }
        }
        let mut sides = [[f64x8::splat(simd, 0.0); 2]; 3];
        for (side, numbers) in sides.as_flattened_mut().iter_mut().zip(numbers.as_flattened()) {
            *side = f64x8::load_array_ref(simd, numbers);
        }
        Self { sides }
    }

    /// A mask of the lanes whose boxes intersect an `other`.
    #[inline(always)]
    fn meeting(&self, other: &Aabb) -> u64 {
        let mut lanes = u64::MAX;
        for (axis, [low, high]) in self.sides.into_iter().enumerate() {
            lanes &= (low.simd_le(other.high[axis]) & high.simd_ge(other.low[axis])).to_bitmask();
        }
        lanes
    }
}

/// The indices of the bits that are set in a `mask`, in rising order.
#[inline(always)]
fn set_bits(mut mask: u64) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let lowest = (mask != 0).then_some(mask.trailing_zeros() as usize);
        mask &= mask.wrapping_sub(1);
        lowest
    })
}

/// A mask in which bit `8 i + j` is set if sphere `i` of `a` intersects sphere `j` of `b` displaced by `shift`.
#[inline(always)]
fn intersections<S: Simd>(simd: S, a: &Leaf, b: &Leaf, shift: DVec3) -> u64 {
    let shifted = |axis: usize| f64x8::load_array_ref(simd, &b.spheres[axis]) + shift[axis];
    let (mut hits, centres) = (0, [shifted(0), shifted(1), shifted(2)]);
    for i in 0..LEAF_SIZE {
        let mut distance_squared = f64x8::splat(simd, 0.0);
        for (theirs, mine) in centres.iter().zip(&a.spheres) {
            let offset = *theirs - mine[i];
            distance_squared += offset * offset;
        }
        let radii = f64x8::load_array_ref(simd, &b.spheres[3]) + a.spheres[3][i];
        hits |= distance_squared.simd_le(radii * radii).to_bitmask() << (LEAF_SIZE * i);
    }
    hits
}

/// Updates the spheres and the boxes of the subtree whose first leaf has the index `first`, and returns its box.
fn fit(
    leaves: &mut [Leaf],
    first: usize,
    tile_leaves: usize,
    sphere: &(impl Fn(usize) -> Option<BoundingSphere> + Sync),
) -> Aabb {
    match leaves {
        [] => Aabb::EMPTY,
        [leaf] => {
            leaf.bounds = Aabb::EMPTY;
            for lane in 0..LEAF_SIZE {
                let BoundingSphere { centre, radius } =
                    sphere(first * LEAF_SIZE + lane).unwrap_or_else(|| leaf.sphere(lane));
                for (row, value) in leaf.spheres.iter_mut().zip(centre.extend(radius).to_array()) {
                    row[lane] = value;
                }
                if !radius.is_nan() {
                    leaf.bounds =
                        leaf.bounds.union(Aabb { low: centre - radius, high: centre + radius });
                }
            }
            leaf.bounds
        }
        _ => {
            let (parallel, cut) = (leaves.len() > tile_leaves, split(leaves.len(), tile_leaves));
            let (lower, upper) = leaves.split_at_mut(cut);
            let mut fit_lower = || fit(lower, first, tile_leaves, sphere);
            let mut fit_upper = || fit(upper, first + cut, tile_leaves, sphere);
            let halves = if parallel {
                threads::join(fit_lower, fit_upper)
            } else {
                (fit_lower(), fit_upper())
            };
            upper[0].split_bounds = halves.0.union(halves.1);
            upper[0].split_bounds
        }
    }
}
