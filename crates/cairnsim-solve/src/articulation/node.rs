//! The rows of an articulation in groups that fill one SIMD vector, and the arithmetic on such vectors.

use cairnsim_tuning::articulations::AT_BOUND;
use fearless_simd::{Simd, f64x8, prelude::*};
use std::ops::Range;

/// The most rows in a node: one SIMD vector of `f64`.
pub(super) const WIDTH: usize = 8;
/// A value for each row of a node.
pub(super) type PerRow = [f64; WIDTH];
/// A body's linear velocity and scaled spin.
pub type Twist = [f64; 6];

/// Up to `WIDTH` consecutive rows on the same bodies. It is one block row of the factor.
#[derive(Clone)]
pub(super) struct Node {
    pub rows: usize,
    /// The node's Jacobian blocks, as indices into the graph's `ends`.
    pub ends: Range<usize>,
    pub bias: PerRow,
    pub compliance: PerRow,
    pub bounds: [PerRow; 2],
    pub impulse: PerRow,
    /// What the last sweep added to the impulse, NNCG's extrapolation included.
    pub step: PerRow,
    /// Whether each row is held at a bound, and so left out of the factor.
    pub held: [bool; WIDTH],
    /// A bit for each row that has a finite bound.
    pub bounded: u8,
}

impl Node {
    pub fn new(ends: Range<usize>) -> Self {
        let zero = [0.0; WIDTH];
        let bounds = [[f64::NEG_INFINITY; WIDTH], [f64::INFINITY; WIDTH]];
        Self {
            rows: 0,
            ends,
            bias: zero,
            compliance: zero,
            bounds,
            impulse: zero,
            step: zero,
            held: [false; WIDTH],
            bounded: 0,
        }
    }

    #[inline(always)]
    pub fn is_bounded(&self, row: usize) -> bool {
        self.bounded >> row & 1 == 1
    }

    #[inline(always)]
    pub fn is_near_bound(&self, row: usize) -> bool {
        (self.impulse[row] - self.bound(row)).abs() <= AT_BOUND * self.impulse[row].abs()
    }

    /// The bound that is nearer to a row's impulse.
    #[inline(always)]
    pub fn bound(&self, row: usize) -> f64 {
        let [low, high] = [self.bounds[0][row], self.bounds[1][row]];
        if self.impulse[row] - low <= high - self.impulse[row] { low } else { high }
    }
}

#[inline(always)]
pub(super) fn load<S: Simd>(simd: S, lane: &PerRow) -> f64x8<S> {
    f64x8::load_array_ref(simd, lane)
}

/// The sum of the lanes, added in a fixed order so that every instruction set gives the same bits.
#[inline(always)]
pub(super) fn total<S: Simd>(values: f64x8<S>) -> f64 {
    let (low, high) = values.split();
    let (low, high) = (low + high).split();
    let pair = low + high;
    pair[0] + pair[1]
}

#[inline(always)]
pub(super) fn is_zero(lane: &PerRow) -> bool {
    let mut bits = 0;
    for value in lane {
        bits |= value.to_bits();
    }
    // The shift drops the sign bit, so that −0 counts as zero.
    bits << 1 == 0
}
