//! Pair finding: a bounding-box tree over balls that are already in spatial order.
//!
//! The tree has no cell size, so any mix of radii works, infinite ones included. Any order of the
//! balls gives the right pairs; [`spatial_order`](crate::spatial_order) makes it fast.

use crate::cell::Cell;
use crate::order::{LEAF, split};
use cairnsim_threads as threads;
use fearless_simd::{Level, Simd, dispatch, f64x8, prelude::*};
use glam::DVec3;
use std::ops::{ControlFlow, Range};

/// The space that a body may take up.
#[derive(Clone, Copy, Debug)]
pub struct BoundingSphere {
    /// Its centre.
    pub centre: DVec3,
    /// Its radius.
    pub radius: f64,
}

impl BoundingSphere {
    /// A ball that meets no other: every comparison with its radius is false.
    pub const EMPTY: Self = Self { centre: DVec3::ZERO, radius: f64::NAN };
}

#[derive(Clone, Copy)]
struct Bounds {
    low: DVec3,
    high: DVec3,
}

impl Bounds {
    const EMPTY: Self = Self { low: DVec3::INFINITY, high: DVec3::NEG_INFINITY };

    fn union(self, other: Self) -> Self {
        Self { low: self.low.min(other.low), high: self.high.max(other.high) }
    }

    #[inline(always)]
    fn moved(&self, by: DVec3) -> Self {
        Self { low: self.low + by, high: self.high + by }
    }

    #[inline(always)]
    fn meets(&self, other: &Self) -> bool {
        (self.low.cmple(other.high) & other.low.cmple(self.high)).all()
    }
}

#[derive(Clone, Copy)]
struct Leaf {
    /// x, y, z and radius of eight balls.
    balls: [[f64; LEAF]; 4],
    bounds: Bounds,
    /// Of the inner node that is cut just before this leaf.
    cut_bounds: Bounds,
}

impl Leaf {
    #[inline]
    fn sphere(&self, lane: usize) -> BoundingSphere {
        let [x, y, z, radius] = &self.balls;
        BoundingSphere { centre: DVec3::new(x[lane], y[lane], z[lane]), radius: radius[lane] }
    }
}

/// A subtree: a run of leaves.
#[derive(Clone, Copy, PartialEq)]
struct Node {
    first: usize,
    leaves: usize,
}

impl Node {
    fn over(balls: Range<usize>) -> Self {
        Self { first: balls.start / LEAF, leaves: balls.len().div_ceil(LEAF) }
    }
}

/// Balls, and the boxes that bound runs of them.
#[derive(Clone, Default)]
pub struct SphereTree {
    leaves: Vec<Leaf>,
    tile_leaves: usize,
}

impl SphereTree {
    /// Replaces the balls. `tile_size` must be a multiple of eight.
    pub fn rebuild(
        &mut self,
        count: usize,
        tile_size: usize,
        ball: impl Fn(usize) -> BoundingSphere + Sync,
    ) {
        let empty =
            Leaf { balls: [[0.0; LEAF]; 4], bounds: Bounds::EMPTY, cut_bounds: Bounds::EMPTY };
        self.leaves.resize(count.div_ceil(LEAF), empty);
        self.tile_leaves = tile_size / LEAF;
        self.refit(|index| Some(if index < count { ball(index) } else { BoundingSphere::EMPTY }));
    }

    /// Replaces the balls that are given. It may ask for a few past the last.
    pub fn refit(&mut self, ball: impl Fn(usize) -> Option<BoundingSphere> + Sync) {
        fit(&mut self.leaves, 0, self.tile_leaves, &ball);
    }

    /// The ball at `index`.
    #[inline]
    pub fn sphere(&self, index: usize) -> BoundingSphere {
        self.leaves[index / LEAF].sphere(index % LEAF)
    }

    /// Calls `found(a, b)` for each ball `a` of `mine` that meets a ball `b` of `theirs`, until it
    /// breaks. Each range must be all of its tree or an aligned power of two of tiles. If both are
    /// the same balls, each pair comes once, with `a < b`. The centres must lie within the `cell`.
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
        cell.around().try_for_each(|shift| {
            // Large balls meet several images, of which only the nearest counts.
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
            if a.leaves == 1 && b.leaves == 1 {
                let mut hits = meetings(simd, &self.leaves[a.first], &other.leaves[b.first], shift);
                if same {
                    hits &= 0x0080_c0e0_f0f8_fcfe; // the bits above the diagonal
                }
                while hits != 0 {
                    let bit = hits.trailing_zeros() as usize;
                    found(
                        (a.first * LEAF + bit / LEAF) as u32,
                        (b.first * LEAF + bit % LEAF) as u32,
                    )?;
                    hits &= hits - 1;
                }
            } else if same {
                let [lower, upper] = self.children(a);
                pending.extend([(upper, upper), (lower, upper), (lower, lower)]);
            } else if a.leaves >= b.leaves {
                let bounds = &other.bounds(b).moved(shift);
                for child in self.children(a) {
                    if self.bounds(child).meets(bounds) {
                        pending.push((child, b));
                    }
                }
            } else {
                let bounds = &self.bounds(a).moved(-shift);
                for child in other.children(b) {
                    if other.bounds(child).meets(bounds) {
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
    fn bounds(&self, node: Node) -> &Bounds {
        match node.leaves {
            1 => &self.leaves[node.first].bounds,
            _ => &self.leaves[self.children(node)[1].first].cut_bounds,
        }
    }
}

/// Bit `8 i + j` is set if ball `i` of `a` meets ball `j` of `b`, once that is shifted.
#[inline(always)]
fn meetings<S: Simd>(simd: S, a: &Leaf, b: &Leaf, shift: DVec3) -> u64 {
    let shifted = |axis: usize| f64x8::load_array_ref(simd, &b.balls[axis]) + shift[axis];
    let (mut hits, centres) = (0, [shifted(0), shifted(1), shifted(2)]);
    for i in 0..LEAF {
        let mut distance_squared = f64x8::splat(simd, 0.0);
        for (theirs, mine) in centres.iter().zip(&a.balls) {
            let offset = *theirs - mine[i];
            distance_squared += offset * offset;
        }
        let radii = f64x8::load_array_ref(simd, &b.balls[3]) + a.balls[3][i];
        hits |= distance_squared.simd_le(radii * radii).to_bitmask() << (LEAF * i);
    }
    hits
}

fn fit(
    leaves: &mut [Leaf],
    first: usize,
    tile_leaves: usize,
    ball: &(impl Fn(usize) -> Option<BoundingSphere> + Sync),
) -> Bounds {
    match leaves {
        [] => Bounds::EMPTY,
        [leaf] => {
            leaf.bounds = Bounds::EMPTY;
            for lane in 0..LEAF {
                let BoundingSphere { centre, radius } =
                    ball(first * LEAF + lane).unwrap_or_else(|| leaf.sphere(lane));
                for (row, value) in leaf.balls.iter_mut().zip(centre.extend(radius).to_array()) {
                    row[lane] = value;
                }
                if !radius.is_nan() {
                    leaf.bounds =
                        leaf.bounds.union(Bounds { low: centre - radius, high: centre + radius });
                }
            }
            leaf.bounds
        }
        _ => {
            let (parallel, cut) = (leaves.len() > tile_leaves, split(leaves.len(), tile_leaves));
            let (lower, upper) = leaves.split_at_mut(cut);
            let mut fit_lower = || fit(lower, first, tile_leaves, ball);
            let mut fit_upper = || fit(upper, first + cut, tile_leaves, ball);
            let halves = if parallel {
                threads::join(fit_lower, fit_upper)
            } else {
                (fit_lower(), fit_upper())
            };
            upper[0].cut_bounds = halves.0.union(halves.1);
            upper[0].cut_bounds
        }
    }
}
