//! A block-sparse `LU` factor, in minimum-degree order and with pivoting only inside the diagonal blocks. Its sparsity
//! pattern is then fixed, and is analysed once for all of Newton's iterations.

use crate::pattern::Pattern;
use crate::scaled::block_matrix::{Block, BlockMatrix, add_product};
use cairnsim_tuning::matrix::MAX_FACTOR_NUMBERS;
use std::array::from_fn;
use std::ops::Range;

pub(super) struct Factor<const D: usize> {
    /// The pattern of `L`. `U` has the transposed one.
    pub pattern: Pattern,
    /// The inverses of the diagonal of `L`, then the rest of `L`, and then `U`, whose diagonal is unit.
    dense_blocks: Vec<Block<D>>,
    /// For each block of the matrix, its index in `dense_blocks`.
    places: Vec<usize>,
}

#[inline(always)]
pub(super) fn product<const D: usize>(a: &Block<D>, b: &Block<D>) -> Block<D> {
    from_fn(|j| add_product([0.0; D], a, &b[j]))
}

#[inline(always)]
fn subtract_product<const D: usize>(from: &mut Block<D>, a: &Block<D>, b: &Block<D>) {
    for j in 0..D {
        for k in 0..D {
            (0..D).for_each(|i| from[j][i] -= a[k][i] * b[j][k]);
        }
    }
}

/// The inverse of a block, by Gauss-Jordan elimination on columns with partial pivoting.
fn inverse<const D: usize>(mut a: Block<D>) -> Block<D> {
    let mut inverse: Block<D> = from_fn(|j| from_fn(|i| f64::from(i == j)));
    for k in 0..D {
        let pivot = (k..D).max_by(|&i, &j| a[i][k].abs().total_cmp(&a[j][k].abs())).unwrap_or(k);
        a.swap(k, pivot);
        inverse.swap(k, pivot);
        let scale = 1.0 / a[k][k];
        (a[k], inverse[k]) = (a[k].map(|x| x * scale), inverse[k].map(|x| x * scale));
        for j in (0..D).filter(|&j| j != k) {
            let factor = a[j][k];
            for i in 0..D {
                a[j][i] -= factor * a[k][i];
                inverse[j][i] -= factor * inverse[k][i];
            }
        }
    }
    inverse
}

impl<const D: usize> Factor<D> {
    /// The symbolic factorisation, or `None` if the factor would take too much memory.
    pub fn analyse(matrix: &BlockMatrix<D>) -> Option<Self> {
        let count = matrix.blocks();
        let starts: Vec<_> =
            (0..count).map(|block| matrix.row(block).start).chain([matrix.columns.len()]).collect();
        let columns: Vec<_> = matrix.columns.iter().map(|&column| column as usize).collect();
        let pattern = Pattern::analyse(
            &starts,
            &columns,
            [MAX_FACTOR_NUMBERS / (2 * (D * D + 2)), usize::MAX],
        )?;
        let place =
            |block: usize, place: usize| match [block, columns[place]].map(|k| pattern.ranks[k]) {
                [i, j] if i == j => i,
                [i, j] => count + pattern.entry(i, j) + if i < j { pattern.rows.len() } else { 0 },
            };
        let places = (0..count)
            .flat_map(|block| matrix.row(block).map(move |own| place(block, own)))
            .collect();
        Some(Self { pattern, dense_blocks: Vec::new(), places })
    }

    /// Factors a matrix that has the pattern of the one that was analysed. `given` yields its blocks, in the order in
    /// which that matrix stored its own.
    pub fn compute(&mut self, given: impl Iterator<Item = Block<D>>) {
        let (pattern @ Pattern { rows, sources, .. }, dense_blocks) =
            (&self.pattern, &mut self.dense_blocks);
        let count = sources.len();
        dense_blocks.clear();
        dense_blocks.resize(count + 2 * rows.len(), [[0.0; D]; D]);
        self.places
            .iter()
            .zip(given)
            .for_each(|(&place, dense_block)| dense_blocks[place] = dense_block);
        let (diagonal, rest) = dense_blocks.split_at_mut(count);
        let (lower, upper) = rest.split_at_mut(rows.len());
        let mut offsets = vec![0; count];
        for column in 0..count {
            let Range { start: first, end } = pattern.column(column);
            rows[first..end].iter().zip(0..).for_each(|(&row, k)| offsets[row as usize] = k);
            let ((done_lower, lower), (done_upper, upper)) =
                (lower[..end].split_at_mut(first), upper[..end].split_at_mut(first));
            for &[entry, end] in &sources[column] {
                let (entry, later) = (entry as usize, entry as usize + 1..end as usize);
                let (left, above) = (done_lower[entry], done_upper[entry]);
                subtract_product(&mut diagonal[column], &left, &above);
                let pairs = done_lower[later.clone()].iter().zip(&done_upper[later.clone()]);
                for (&row, (l, u)) in rows[later].iter().zip(pairs) {
                    let offset: usize = offsets[row as usize];
                    subtract_product(&mut lower[offset], l, &above);
                    subtract_product(&mut upper[offset], &left, u);
                }
            }
            diagonal[column] = inverse(diagonal[column]);
            upper
                .iter_mut()
                .for_each(|dense_block| *dense_block = product(&diagonal[column], dense_block));
        }
    }

    pub fn solve(&self, values: &mut [[f64; D]]) {
        let Pattern { order, rows, .. } = &self.pattern;
        let (diagonal, rest) = self.dense_blocks.split_at(order.len());
        let (lower, upper) = rest.split_at(rows.len());
        let entries = |column: usize| self.pattern.column(column);
        let mut x: Vec<_> = order.iter().map(|&block| values[block]).collect();
        for column in 0..x.len() {
            x[column] = add_product([0.0; D], &diagonal[column], &x[column]);
            let known = x[column].map(|value| -value);
            for entry in entries(column) {
                let row = rows[entry] as usize;
                x[row] = add_product(x[row], &lower[entry], &known);
            }
        }
        for row in (0..x.len()).rev() {
            let term =
                |sum, entry: usize| add_product(sum, &upper[entry], &x[rows[entry] as usize]);
            let known = entries(row).fold([0.0; D], term);
            x[row] = from_fn(|k| x[row][k] - known[k]);
            values[order[row]] = x[row];
        }
    }
}
