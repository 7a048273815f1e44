//! The sparsity pattern of a block factor, in minimum-degree order.

use faer::dyn_stack::{MemBuffer, MemStack};
use faer::sparse::SymbolicSparseColMatRef;
use faer::sparse::linalg::amd;
use std::array::from_fn;
use std::ops::Range;

/// The blocks below the diagonal of a factor `L` that are not zero. Rows and columns are numbered in the order of their
/// elimination.
pub(crate) struct Pattern {
    /// The block rows of the matrix, in the order of their elimination.
    pub order: Vec<usize>,
    /// The inverse of that permutation.
    pub ranks: Vec<usize>,
    /// Where each column starts in `rows`.
    starts: Vec<usize>,
    /// The row of each entry.
    pub rows: Vec<u32>,
    /// For each column: the entries in the row of the same index, each with the end of the column that it lies in.
    pub sources: Vec<Vec<[u32; 2]>>,
    /// The number of block products in an `LU` factorisation. Cholesky's takes half as many.
    pub work: usize,
}

/// An approximate minimum-degree order of the block rows, and then its inverse permutation.
fn minimum_degree(starts: &[usize], columns: &[usize]) -> Option<[Vec<usize>; 2]> {
    let count = starts.len() - 1;
    let pattern =
        SymbolicSparseColMatRef::new_unsorted_checked(count, count, starts, None, columns);
    let room = amd::order_maybe_unsorted_scratch::<usize>(count, columns.len());
    let (mut room, [mut order, mut ranks]) =
        (MemBuffer::try_new(room).ok()?, from_fn(|_| vec![0; count]));
    let stack = MemStack::new(&mut room);
    amd::order_maybe_unsorted(&mut order, &mut ranks, pattern, amd::Control::default(), stack)
        .ok()?;
    Some([order, ranks])
}

impl Pattern {
    /// The symbolic factorisation of a matrix whose block row `i` has the `columns` from `starts[i]` to `starts[i + 1]`.
    /// It is `None` as soon as the entries or the work exceed their `limits`.
    pub fn analyse(starts: &[usize], columns: &[usize], limits: [usize; 2]) -> Option<Self> {
        let ([order, ranks], count) = (minimum_degree(starts, columns)?, starts.len() - 1);
        let mut below = vec![Vec::new(); count];
        for (row, range) in starts.windows(2).enumerate() {
            for &column in columns[range[0]..range[1]].iter().filter(|&&column| column != row) {
                let (i, j) = (ranks[row], ranks[column]);
                below[i.min(j)].push(i.max(j) as u32);
            }
        }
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
            work += (own.len() + 1) * (own.len() + 2);
            if end > limits[0] || work > limits[1] {
                return None;
            }
            for (place, &row) in (rows.len()..).zip(&own) {
                sources[row as usize].push([place as u32, end as u32]);
            }
            rows.append(&mut own);
            starts.push(end);
        }
        Some(Self { order, ranks, starts, rows, sources, work })
    }

    /// The entries of a column.
    #[inline]
    pub fn column(&self, column: usize) -> Range<usize> {
        self.starts[column]..self.starts[column + 1]
    }

    /// The entry that couples the two different ranks `i` and `j`.
    #[inline]
    pub fn entry(&self, i: usize, j: usize) -> usize {
        let entries = self.column(i.min(j));
        entries.start + self.rows[entries].partition_point(|&row| (row as usize) < i.max(j))
    }
}
