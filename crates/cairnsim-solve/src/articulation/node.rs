//! The directions of an articulation in groups that fill one SIMD vector, and the arithmetic on such vectors.

use fearless_simd::{Simd, f64x8, prelude::*};
use std::ops::{Deref, DerefMut, Range};

/// The most directions in a node: one SIMD vector of `f64`.
pub(super) const WIDTH: usize = 8;
/// A body's linear velocity and scaled spin.
pub type Twist = [f64; 6];

/// One SIMD vector in memory. It has a value for each direction of a node, or a [`Twist`] and two zeros.
#[derive(Clone, Copy, Default)]
#[repr(align(64))]
pub(crate) struct Lanes(pub [f64; WIDTH]);

impl Lanes {
    pub const ZERO: Self = Self([0.0; WIDTH]);

    #[inline(always)]
    pub fn of_twist([a, b, c, d, e, f]: Twist) -> Self {
        Self([a, b, c, d, e, f, 0.0, 0.0])
    }

    #[inline(always)]
    pub fn twist(&self) -> Twist {
        let [twist @ .., _, _] = self.0;
        twist
    }

    #[inline(always)]
    pub fn load<S: Simd>(&self, simd: S) -> f64x8<S> {
        f64x8::load_array_ref(simd, &self.0)
    }

    #[inline(always)]
    pub fn store<S: Simd>(&mut self, values: f64x8<S>) {
        values.store_array(&mut self.0);
    }
}

impl Deref for Lanes {
    type Target = [f64];

    #[inline(always)]
    fn deref(&self) -> &[f64] {
        &self.0
    }
}

impl DerefMut for Lanes {
    #[inline(always)]
    fn deref_mut(&mut self) -> &mut [f64] {
        &mut self.0
    }
}

/// Where a direction is: the index of its node times [`WIDTH`], plus its lane.
#[derive(Clone, Copy)]
pub(super) struct Place(pub usize);

impl Place {
    #[inline(always)]
    pub fn node(self) -> usize {
        self.0 / WIDTH
    }

    #[inline(always)]
    pub fn lane(self) -> usize {
        self.0 % WIDTH
    }
}

/// Up to `WIDTH` consecutive directions on the same bodies. It is one block row of the factor. Each direction that is
/// in the factor obeys `J Δv + bias + compliance × impulse = 0`.
#[derive(Clone, Copy)]
pub(super) struct Node {
    pub bias: Lanes,
    pub compliance: Lanes,
    pub impulse: Lanes,
    /// The impulse that a direction has if it is left out of the factor.
    pub known: Lanes,
    /// What the last sweep added to the impulse, NNCG's extrapolation included.
    pub step: Lanes,
    /// The pivot at or below which a direction is left out of the factor.
    pub least_pivot: Lanes,
    pub directions: usize,
    /// The index of its first Jacobian block among the graph's `ends`, and the index after its last.
    pub bounds_of_ends: [usize; 2],
}

impl Node {
    pub const EMPTY: Self = Self {
        bias: Lanes::ZERO,
        compliance: Lanes::ZERO,
        impulse: Lanes::ZERO,
        known: Lanes::ZERO,
        step: Lanes::ZERO,
        least_pivot: Lanes::ZERO,
        directions: 0,
        bounds_of_ends: [0; 2],
    };

    /// Its Jacobian blocks, as indices into the graph's `ends`.
    #[inline(always)]
    pub fn ends(&self) -> Range<usize> {
        self.bounds_of_ends[0]..self.bounds_of_ends[1]
    }
}

#[inline(always)]
pub(super) fn zero<S: Simd>(simd: S) -> f64x8<S> {
    f64x8::splat(simd, 0.0)
}

/// The first `N` of some vectors, in registers.
#[inline(always)]
pub(super) fn load_all<S: Simd, const N: usize>(simd: S, all: &[Lanes]) -> [f64x8<S>; N] {
    let mut loaded = [zero(simd); N];
    for k in 0..N {
        loaded[k] = all[k].load(simd);
    }
    loaded
}

/// `Σ columns[k] × weights[k]`.
#[inline(always)]
pub(super) fn combine<S: Simd, const N: usize>(
    columns: &[f64x8<S>; N],
    weights: &[f64],
) -> f64x8<S> {
    let mut sum = columns[0] * weights[0];
    for k in 1..N {
        sum += columns[k] * weights[k];
    }
    sum
}

/// The transpose of a matrix of eight vectors.
#[inline(always)]
pub(super) fn transposed<S: Simd>(mut rows: [f64x8<S>; WIDTH]) -> [f64x8<S>; WIDTH] {
    for _ in 0..WIDTH.ilog2() {
        let before = rows;
        for k in 0..WIDTH / 2 {
            (rows[k], rows[k + WIDTH / 2]) = before[2 * k].deinterleave(before[2 * k + 1]);
        }
    }
    rows
}

/// The sum of the lanes of each of up to eight vectors, in one lane each. They are added in a fixed order, so that
/// every instruction set gives the same bits.
#[inline(always)]
pub(super) fn totals<S: Simd, const N: usize>(simd: S, values: [f64x8<S>; N]) -> f64x8<S> {
    let (mut sums, mut count) = ([zero(simd); WIDTH], N);
    sums[..N].copy_from_slice(&values);
    for _ in 0..WIDTH.ilog2() {
        for k in 0..WIDTH / 2 {
            if 2 * k < count {
                let second = if 2 * k + 1 < count { sums[2 * k + 1] } else { zero(simd) };
                let (even, odd) = sums[2 * k].deinterleave(second);
                sums[k] = even + odd;
            }
        }
        count = count.div_ceil(2);
    }
    sums[0]
}
