//! Sparse matrices, and the products that turn a global problem into a local one.

use crate::error::SolveError;
use cairnsim_solve::UnionFind;
use faer::prelude::Solve;
use faer::sparse::linalg::matmul::sparse_sparse_matmul;
use faer::sparse::{SparseColMat, SparseRowMat, SymbolicSparseRowMat, Triplet};
use faer::{Mat, Par};

/// The most multiplications that forming `W` may take, which also bounds its entries.
const MAX_PRODUCTS: usize = 400_000_000;
/// The most entries that `M⁻¹ H` may have.
const MAX_ENTRIES: usize = 50_000_000;

/// A sparse matrix.
#[derive(Clone, Debug)]
pub struct Matrix(SparseRowMat<usize, f64>);

impl Matrix {
    /// A matrix of this shape, from entries `(row, column, value)`. Entries at the same place add up.
    ///
    /// # Panics
    /// If an entry lies outside the shape.
    pub fn new(
        [rows, columns]: [usize; 2],
        entries: impl IntoIterator<Item = (usize, usize, f64)>,
    ) -> Self {
        // Entries mostly come in order, and then this sort takes one pass, which faer's does not.
        let mut entries: Vec<_> = entries.into_iter().collect();
        entries.sort_by_key(|&(i, j, _)| (i, j));
        let (mut starts, mut indices, mut values) = (vec![0; rows + 1], Vec::new(), Vec::new());
        for same in entries.chunk_by(|a, b| (a.0, a.1) == (b.0, b.1)) {
            starts[same[0].0 + 1] += 1;
            indices.push(same[0].1);
            values.push(same.iter().map(|entry| entry.2).sum());
        }
        (0..rows).for_each(|row| starts[row + 1] += starts[row]);
        let pattern = SymbolicSparseRowMat::new_checked(rows, columns, starts, None, indices);
        Self(SparseRowMat::new(pattern, values))
    }

    /// The number of rows.
    pub fn rows(&self) -> usize {
        self.0.nrows()
    }

    /// The number of columns.
    pub fn columns(&self) -> usize {
        self.0.ncols()
    }

    pub(crate) fn len(&self) -> usize {
        self.0.val().len()
    }

    #[inline]
    pub(crate) fn row(&self, row: usize) -> impl ExactSizeIterator<Item = (usize, f64)> {
        let columns = self.0.symbolic().col_idx_of_row_raw(row);
        columns.iter().copied().zip(self.0.val_of_row(row).iter().copied())
    }

    /// The entries `(row, column, value)`, row after row.
    pub fn entries(&self) -> impl Iterator<Item = (usize, usize, f64)> {
        (0..self.rows()).flat_map(|i| self.row(i).map(move |(j, value)| (i, j, value)))
    }

    /// Adds `self x` to `sum`.
    pub(crate) fn add_product(&self, x: &[f64], sum: &mut [f64]) {
        self.entries().for_each(|(i, j, value)| sum[i] += value * x[j]);
    }

    /// The connected components of the matrix's graph, each as a sorted list of rows.
    fn components(&self) -> Vec<Vec<usize>> {
        let mut sets = UnionFind::new(self.rows());
        for (i, j, _) in self.entries().filter(|entry| entry.2 != 0.0) {
            sets.join([i as u32, j as u32]);
        }
        let mut rows: Vec<_> = (0..self.rows()).map(|row| (sets.root(row as u32), row)).collect();
        rows.sort_unstable();
        rows.chunk_by(|a, b| a.0 == b.0).map(|same| same.iter().map(|it| it.1).collect()).collect()
    }

    /// `self⁻¹ right`, solved for one connected component of `self` at a time, so that the result stays sparse.
    pub(crate) fn divide(&self, right: &Self) -> Result<Self, SolveError> {
        let mut entries = Vec::new();
        for rows in self.components() {
            if let [i] = rows[..] {
                let mass: f64 = self.row(i).map(|entry| entry.1).sum();
                entries.extend(right.row(i).map(|(j, value)| (i, j, value / mass)));
                continue;
            }
            let mut columns: Vec<_> =
                rows.iter().flat_map(|&i| right.row(i)).map(|it| it.0).collect();
            columns.sort_unstable();
            columns.dedup();
            if entries.len() + rows.len() * columns.len() > MAX_ENTRIES {
                return Err(SolveError::TooLarge);
            }
            let (mut own, mut solved) = (Vec::new(), Mat::zeros(rows.len(), columns.len()));
            for (k, &i) in rows.iter().enumerate() {
                let within =
                    self.row(i).filter_map(|(j, x)| Some((rows.binary_search(&j).ok()?, x)));
                own.extend(within.map(|(j, value)| Triplet::new(k, j, value)));
                right
                    .row(i)
                    .for_each(|(j, x)| solved[(k, columns.partition_point(|&it| it < j))] = x);
            }
            let own =
                SparseColMat::<usize, f64>::try_new_from_triplets(rows.len(), rows.len(), &own);
            let factor =
                own.or(Err(SolveError::TooLarge))?.sp_lu().or(Err(SolveError::Singular))?;
            factor.solve_in_place(&mut solved);
            for (k, &i) in rows.iter().enumerate() {
                entries.extend(columns.iter().enumerate().map(|(c, &j)| (i, j, solved[(k, c)])));
            }
        }
        if !entries.iter().all(|entry| entry.2.abs() < 1e150) {
            return Err(SolveError::Singular);
        }
        Ok(Self::new([self.rows(), right.columns()], entries))
    }

    /// `selfᵀ right`.
    pub(crate) fn transpose_times(&self, right: &Self) -> Result<Self, SolveError> {
        let products: usize =
            (0..self.rows()).map(|i| self.row(i).len() * right.row(i).len()).sum();
        if products > MAX_PRODUCTS {
            return Err(SolveError::TooLarge);
        }
        let own = self.0.to_col_major().or(Err(SolveError::TooLarge))?;
        let product = sparse_sparse_matmul(right.0.transpose(), own.as_ref(), 1.0, Par::Seq);
        Ok(Self(product.or(Err(SolveError::TooLarge))?.into_transpose()))
    }
}
