//! A square block-sparse matrix with `D × D` entries, stored by block rows.

use crate::sparse::Matrix;
use std::ops::Range;

/// One `D × D` block, stored by columns so that a product with a vector adds whole columns.
pub(crate) type Block<const D: usize> = [[f64; D]; D];

pub(crate) struct BlockMatrix<const D: usize> {
    starts: Vec<usize>,
    /// The block column of each entry. The first entry of each block row is the diagonal one.
    pub columns: Vec<u32>,
    pub dense_blocks: Vec<Block<D>>,
}

/// `sum + dense_block x`.
#[inline(always)]
pub(crate) fn add_product<const D: usize>(
    mut sum: [f64; D],
    dense_block: &Block<D>,
    x: &[f64; D],
) -> [f64; D] {
    // The product is summed apart from `sum`, so that the products along a row do not wait for each other.
    let mut product = dense_block[0].map(|entry| entry * x[0]);
    for j in 1..D {
        (0..D).for_each(|i| product[i] += dense_block[j][i] * x[j]);
    }
    (0..D).for_each(|i| sum[i] += product[i]);
    sum
}

impl<const D: usize> BlockMatrix<D> {
    /// The leading square part of `matrix`, padded with rows and columns of zeros to a multiple of `D`.
    pub fn new(matrix: &Matrix) -> Self {
        let blocks = matrix.rows().div_ceil(D);
        let room = blocks + matrix.len() / (D * D);
        let (columns, dense_blocks) = (Vec::with_capacity(room), Vec::with_capacity(room));
        let mut all = Self { starts: vec![0], columns, dense_blocks };
        let mut places = vec![usize::MAX; blocks];
        for block in 0..blocks {
            let first = all.dense_blocks.len();
            let mut place = |all: &mut Self, column: usize| {
                if !(first..all.dense_blocks.len()).contains(&places[column]) {
                    places[column] = all.dense_blocks.len();
                    all.columns.push(column as u32);
                    all.dense_blocks.push([[0.0; D]; D]);
                }
                places[column]
            };
            place(&mut all, block);
            for row in block * D..matrix.rows().min((block + 1) * D) {
                let square =
                    matrix.row(row).filter(|&(j, value)| j < matrix.rows() && value != 0.0);
                for (column, value) in square {
                    let dense_block = place(&mut all, column / D);
                    all.dense_blocks[dense_block][column % D][row % D] = value;
                }
            }
            all.starts.push(all.dense_blocks.len());
        }
        all
    }

    pub fn blocks(&self) -> usize {
        self.starts.len() - 1
    }

    #[inline(always)]
    pub fn row(&self, block: usize) -> Range<usize> {
        self.starts[block]..self.starts[block + 1]
    }

    #[inline(always)]
    pub fn diagonal(&self, block: usize) -> &Block<D> {
        &self.dense_blocks[self.starts[block]]
    }

    /// Multiplies each row, and each column, by its factor.
    pub fn scale(&mut self, factors: &[[f64; D]]) {
        for (block, left) in factors.iter().enumerate() {
            for place in self.row(block) {
                let right = factors[self.columns[place] as usize];
                for (column, right) in self.dense_blocks[place].iter_mut().zip(right) {
                    (0..D).for_each(|i| column[i] *= left[i] * right);
                }
            }
        }
    }

    /// `sum` plus the rows of `W x` that belong to `block`.
    #[inline(always)]
    pub fn add_row(&self, sum: [f64; D], block: usize, x: &[[f64; D]]) -> [f64; D] {
        let row = self.columns[self.row(block)].iter().zip(&self.dense_blocks[self.row(block)]);
        row.fold(sum, |sum, (&column, dense_block)| {
            add_product(sum, dense_block, &x[column as usize])
        })
    }

    /// All entries, column after column.
    pub fn dense(&self) -> Vec<f64> {
        let size = self.blocks() * D;
        let mut dense = vec![0.0; size * size];
        for block in 0..self.blocks() {
            for place in self.row(block) {
                for (j, column) in self.dense_blocks[place].iter().enumerate() {
                    let first = (self.columns[place] as usize * D + j) * size + block * D;
                    dense[first..first + D].copy_from_slice(column);
                }
            }
        }
        dense
    }
}
