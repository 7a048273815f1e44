//! A square sparse matrix of `D × D` tiles, by rows of tiles.

use crate::sparse::Matrix;
use std::ops::Range;

/// By columns, so that a product adds whole columns.
pub(crate) type Tile<const D: usize> = [[f64; D]; D];

pub(crate) struct Tiles<const D: usize> {
    starts: Vec<usize>,
    /// The first of each row is its diagonal.
    pub columns: Vec<u32>,
    pub tiles: Vec<Tile<D>>,
}

/// `sum + tile x`.
#[inline(always)]
pub(crate) fn add_product<const D: usize>(
    mut sum: [f64; D],
    tile: &Tile<D>,
    x: &[f64; D],
) -> [f64; D] {
    // Summed apart, so that a row's tiles do not wait for each other.
    let mut product = tile[0].map(|entry| entry * x[0]);
    for j in 1..D {
        (0..D).for_each(|i| product[i] += tile[j][i] * x[j]);
    }
    (0..D).for_each(|i| sum[i] += product[i]);
    sum
}

impl<const D: usize> Tiles<D> {
    /// Of the square part of `matrix`. Rows and columns of zeros fill its last tiles.
    pub fn new(matrix: &Matrix) -> Self {
        let blocks = matrix.rows().div_ceil(D);
        let room = blocks + matrix.len() / (D * D);
        let (columns, tiles) = (Vec::with_capacity(room), Vec::with_capacity(room));
        let mut all = Self { starts: vec![0], columns, tiles };
        let mut places = vec![usize::MAX; blocks];
        for block in 0..blocks {
            let first = all.tiles.len();
            let mut place = |all: &mut Self, column: usize| {
                if !(first..all.tiles.len()).contains(&places[column]) {
                    places[column] = all.tiles.len();
                    all.columns.push(column as u32);
                    all.tiles.push([[0.0; D]; D]);
                }
                places[column]
            };
            place(&mut all, block);
            for row in block * D..matrix.rows().min((block + 1) * D) {
                let square =
                    matrix.row(row).filter(|&(j, value)| j < matrix.rows() && value != 0.0);
                for (column, value) in square {
                    let tile = place(&mut all, column / D);
                    all.tiles[tile][column % D][row % D] = value;
                }
            }
            all.starts.push(all.tiles.len());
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
    pub fn diagonal(&self, block: usize) -> &Tile<D> {
        &self.tiles[self.starts[block]]
    }

    /// Multiplies each row, and each column, by its factor.
    pub fn scale(&mut self, factors: &[[f64; D]]) {
        for (block, left) in factors.iter().enumerate() {
            for place in self.row(block) {
                let right = factors[self.columns[place] as usize];
                for (column, right) in self.tiles[place].iter_mut().zip(right) {
                    (0..D).for_each(|i| column[i] *= left[i] * right);
                }
            }
        }
    }

    /// `sum` and one block of `W x`.
    #[inline(always)]
    pub fn add_row(&self, sum: [f64; D], block: usize, x: &[[f64; D]]) -> [f64; D] {
        let row = self.columns[self.row(block)].iter().zip(&self.tiles[self.row(block)]);
        row.fold(sum, |sum, (&column, tile)| add_product(sum, tile, &x[column as usize]))
    }

    /// All entries, column after column.
    pub fn dense(&self) -> Vec<f64> {
        let size = self.blocks() * D;
        let mut dense = vec![0.0; size * size];
        for block in 0..self.blocks() {
            for place in self.row(block) {
                for (j, column) in self.tiles[place].iter().enumerate() {
                    let first = (self.columns[place] as usize * D + j) * size + block * D;
                    dense[first..first + D].copy_from_slice(column);
                }
            }
        }
        dense
    }
}
