//! A block-sparse `LU` factor, in minimum-degree order and with pivoting only inside the diagonal blocks. Its sparsity
//! pattern is then fixed, and is analysed once for all of Newton's iterations.

use crate::scaled::block_matrix::{Block, BlockMatrix, add_product};
use faer::dyn_stack::{MemBuffer, MemStack};
use faer::sparse::SymbolicSparseColMatRef;
use faer::sparse::linalg::amd;
use std::array::from_fn;

/// The most numbers in a factor: 800 MB.
const MAX_NUMBERS: usize = 100_000_000;

pub(super) struct Factor<const D: usize> {
    /// The blocks, in the order of their elimination.
    order: Vec<usize>,
    /// Where each column of `L` starts in `rows`. `U` has the transposed pattern, so these are the starts of its rows
    /// too.
    starts: Vec<usize>,
    rows: Vec<u32>,
    /// For each column: the entries of `L` in the row of the same index, each with the end of the column that it lies
    /// in.
    sources: Vec<Vec<[u32; 2]>>,
    /// The inverses of the diagonal of `L`, then the rest of `L`, and then `U`, whose diagonal is unit.
    dense_blocks: Vec<Block<D>>,
    /// For each block of the matrix, its index in `dense_blocks`.
    places: Vec<usize>,
    /// The number of block products in one factorisation.
    pub work: usize,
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

/// An approximate minimum-degree order of the block rows, and then its inverse permutation.
fn minimum_degree<const D: usize>(matrix: &BlockMatrix<D>) -> Option<[Vec<usize>; 2]> {
    let count = matrix.blocks();
    let starts: Vec<_> =
        (0..count).map(|block| matrix.row(block).start).chain([matrix.columns.len()]).collect();
    let columns: Vec<_> = matrix.columns.iter().map(|&column| column as usize).collect();
    let pattern =
        SymbolicSparseColMatRef::new_unsorted_checked(count, count, &starts, None, &columns);
    let room = amd::order_maybe_unsorted_scratch::<usize>(count, columns.len());
    let (mut room, [mut order, mut ranks]) =
        (MemBuffer::try_new(room).ok()?, from_fn(|_| vec![0; count]));
    let stack = MemStack::new(&mut room);
    amd::order_maybe_unsorted(&mut order, &mut ranks, pattern, amd::Control::default(), stack)
        .ok()?;
    Some([order, ranks])
}

impl<const D: usize> Factor<D> {
    /// The symbolic factorisation, or `None` if the factor would take too much memory.
    pub fn analyse(matrix: &BlockMatrix<D>) -> Option<Self> {
        let ([order, ranks], count) = (minimum_degree(matrix)?, matrix.blocks());
        let entries = || {
            let ends =
                |block: usize, place: usize| [ranks[block], ranks[matrix.columns[place] as usize]];
            (0..count).flat_map(move |block| matrix.row(block).map(move |place| ends(block, place)))
        };
        let mut below = vec![Vec::new(); count];
        entries().filter(|[i, j]| i != j).for_each(|[i, j]| below[i.min(j)].push(i.max(j) as u32));
        let (mut starts, mut rows, mut work) = (vec![0], Vec::new(), 0);
        let mut sources = vec![Vec::new(); count];
        for column in 0..count {
            let mut own = std::mem::take(&mut below[column]);
            own.sort_unstable();
            own.dedup();
            // Eliminating a column couples all its rows. The first of them is its parent in the elimination tree, and
            // inherits the others.
            if let Some((&parent, rest)) = own.split_first() {
                below[parent as usize].extend_from_slice(rest);
            }
            let end = rows.len() + own.len();
            if 2 * end * (D * D + 2) > MAX_NUMBERS {
                return None;
            }
            for (place, &row) in (rows.len()..).zip(&own) {
                sources[row as usize].push([place as u32, end as u32]);
            }
            work += (own.len() + 1) * (own.len() + 2);
            rows.append(&mut own);
            starts.push(end);
        }
        let place = |[i, j]: [usize; 2]| {
            let (first, end) = (starts[i.min(j)], starts[i.min(j) + 1]);
            let entry = first + rows[first..end].partition_point(|&row| (row as usize) < i.max(j));
            if i == j { i } else { count + entry + if i < j { rows.len() } else { 0 } }
        };
        let places = entries().map(place).collect();
        Some(Self { order, starts, rows, sources, dense_blocks: Vec::new(), places, work })
    }

    /// Factors a matrix that has the pattern of the one that was analysed. `given` yields its blocks, in the order in
    /// which that matrix stored its own.
    pub fn compute(&mut self, given: impl Iterator<Item = Block<D>>) {
        let Self { starts, rows, sources, dense_blocks, .. } = self;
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
            let (first, end) = (starts[column], starts[column + 1]);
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
        let (diagonal, rest) = self.dense_blocks.split_at(self.order.len());
        let (lower, upper) = rest.split_at(self.rows.len());
        let entries = |column: usize| self.starts[column]..self.starts[column + 1];
        let mut x: Vec<_> = self.order.iter().map(|&block| values[block]).collect();
        for column in 0..x.len() {
            x[column] = add_product([0.0; D], &diagonal[column], &x[column]);
            let known = x[column].map(|value| -value);
            for entry in entries(column) {
                let row = self.rows[entry] as usize;
                x[row] = add_product(x[row], &lower[entry], &known);
            }
        }
        for row in (0..x.len()).rev() {
            let term =
                |sum, entry: usize| add_product(sum, &upper[entry], &x[self.rows[entry] as usize]);
            let known = entries(row).fold([0.0; D], term);
            x[row] = from_fn(|k| x[row][k] - known[k]);
            values[self.order[row]] = x[row];
        }
    }
}
