//! A sparse Cholesky factor `L Lᵀ` with a 6 × 6 block for each pair of bodies.

use crate::pattern::Pattern;
use crate::scaled::block_matrix::{Block, add_product};
use cairnsim_solve::Twist;
use fearless_simd::{Level, dispatch};
use std::array::from_fn;

const ZERO: Block<6> = [[0.0; 6]; 6];

/// A symmetric matrix `1 + Σ w j jᵀ` and, after [`Self::factor`], its factor. The sum may be ten billion times larger
/// than the identity, so the diagonal blocks are factored too. Their inverses would lose the identity in rounding.
pub(super) struct Cholesky {
    pub pattern: Pattern,
    diagonal: Vec<Block<6>>,
    lower: Vec<Block<6>>,
}

#[inline(always)]
pub(super) fn dot(a: &Twist, b: &Twist) -> f64 {
    (a[0] * b[0] + a[1] * b[1] + a[2] * b[2]) + (a[3] * b[3] + a[4] * b[4] + a[5] * b[5])
}

/// Adds `factor × twist` to a `sum`.
#[inline(always)]
pub(super) fn add(sum: &mut Twist, twist: &Twist, factor: f64) {
    (0..6).for_each(|i| sum[i] += twist[i] * factor);
}

/// Subtracts `a bᵀ`.
#[inline(always)]
fn subtract_product(from: &mut Block<6>, a: &Block<6>, b: &Block<6>) {
    for (j, column) in from.iter_mut().enumerate() {
        *column = add_product(*column, a, &from_fn(|k| -b[k][j]));
    }
}

impl Cholesky {
    pub fn new(pattern: Pattern) -> Self {
        let (diagonal, lower) = (vec![ZERO; pattern.order.len()], vec![ZERO; pattern.rows.len()]);
        Self { pattern, diagonal, lower }
    }

    /// Makes the matrix the identity.
    pub fn reset(&mut self) {
        self.diagonal.fill(from_fn(|j| from_fn(|i| f64::from(i == j))));
        self.lower.fill(ZERO);
    }

    /// Adds `weight × first secondᵀ` to the block of two bodies, unless that lies above the diagonal.
    #[inline(always)]
    pub fn add_outer(&mut self, bodies: [usize; 2], [first, second]: [&Twist; 2], weight: f64) {
        let block = match [self.pattern.ranks[bodies[0]], self.pattern.ranks[bodies[1]]] {
            [i, j] if i == j => &mut self.diagonal[i],
            [i, j] if i > j => &mut self.lower[self.pattern.entry(i, j)],
            _ => return,
        };
        block.iter_mut().zip(second).for_each(|(column, own)| add(column, first, weight * own));
    }

    /// Replaces the matrix by its factor, column by column. Wider registers change no bits, since nothing is fused.
    pub fn factor(&mut self) {
        dispatch!(Level::new(), _simd => self.eliminate());
    }

    #[inline(always)]
    fn eliminate(&mut self) {
        let Self { pattern, diagonal, lower } = self;
        let mut offsets = vec![0; diagonal.len()];
        for (column, pivot) in diagonal.iter_mut().enumerate() {
            let entries = pattern.column(column);
            let rows = &pattern.rows[entries.clone()];
            rows.iter().zip(0..).for_each(|(&row, k)| offsets[row as usize] = k);
            let (done, own) = lower[..entries.end].split_at_mut(entries.start);
            for &[entry, end] in &pattern.sources[column] {
                let (left, later) = (&done[entry as usize], entry as usize + 1..end as usize);
                subtract_product(pivot, left, left);
                for (&row, block) in pattern.rows[later.clone()].iter().zip(&done[later]) {
                    let offset: usize = offsets[row as usize];
                    subtract_product(&mut own[offset], block, left);
                }
            }
            for k in 0..6 {
                // No pivot of the exact matrix is below one.
                let root = pivot[k][k].max(1.0).sqrt();
                let scaled = from_fn(|i| if i > k { pivot[k][i] / root } else { 0.0 });
                for block in own.iter_mut().chain([&mut *pivot]) {
                    let eliminated = block[k].map(|value| value * (1.0 / root));
                    block[k] = eliminated;
                    (k + 1..6).for_each(|j| add(&mut block[j], &eliminated, -scaled[j]));
                }
                pivot[k] = scaled;
                pivot[k][k] = root;
            }
        }
    }

    /// The solution for this right-hand side, body by body.
    pub fn solve(&self, given: &[Twist]) -> Vec<Twist> {
        let Self { pattern, diagonal, lower } = self;
        let mut x: Vec<_> = pattern.order.iter().map(|&body| given[body]).collect();
        for (column, pivot) in diagonal.iter().enumerate() {
            let mut own = x[column];
            for k in 0..6 {
                own[k] /= pivot[k][k];
                (k + 1..6).for_each(|i| own[i] -= pivot[k][i] * own[k]);
            }
            x[column] = own;
            for entry in pattern.column(column) {
                let row = pattern.rows[entry] as usize;
                x[row] = add_product(x[row], &lower[entry], &own.map(|value| -value));
            }
        }
        for (column, pivot) in diagonal.iter().enumerate().rev() {
            let mut own = x[column];
            for entry in pattern.column(column) {
                let known = &x[pattern.rows[entry] as usize];
                (0..6).for_each(|k| own[k] -= dot(&lower[entry][k], known));
            }
            for k in (0..6).rev() {
                (k + 1..6).for_each(|i| own[k] -= pivot[k][i] * own[i]);
                own[k] /= pivot[k][k];
            }
            x[column] = own;
        }
        pattern.ranks.iter().map(|&rank| x[rank]).collect()
    }
}
