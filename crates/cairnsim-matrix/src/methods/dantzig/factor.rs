//! The `LU` factor of the clamped rows, updated as rows are added and removed, with a count of its arithmetic.

use crate::scaled::dense::add_multiple;
use crate::scaled::problem::dot;
use cairnsim_tuning::matrix as tuning;

#[derive(Default)]
pub(super) struct Factor {
    /// The rows of `L`, without its unit diagonal.
    lower: Vec<Vec<f64>>,
    /// The columns of `U`, down to the diagonal.
    upper: Vec<Vec<f64>>,
    /// The number of multiply-add operations so far.
    pub operations: u64,
}

impl Factor {
    fn count_triangle(&mut self) {
        self.operations += (self.lower.len() * (self.lower.len() + 1) / 2) as u64;
    }

    /// `L⁻¹ b`.
    pub fn forward(&mut self, mut b: Vec<f64>) -> Vec<f64> {
        for (k, row) in self.lower.iter().enumerate() {
            b[k] -= dot(row, &b);
        }
        self.count_triangle();
        b
    }

    /// `U⁻¹ y`.
    pub fn backward(&mut self, mut y: Vec<f64>) -> Vec<f64> {
        for (k, column) in self.upper.iter().enumerate().rev() {
            y[k] /= column[k];
            let known = y[k];
            add_multiple(&mut y[..k], -known, column);
        }
        self.count_triangle();
        y
    }

    /// Borders the matrix with a `row`, a column that `forward` has been applied to, and their `corner`.
    /// A symmetric one needs no row. Returns `false`, and adds nothing, if the row depends on the others.
    pub fn append(&mut self, row: Option<Vec<f64>>, mut column: Vec<f64>, corner: f64) -> bool {
        let is_given = row.is_some();
        let mut row = row.unwrap_or_else(|| column.clone());
        for (k, above) in self.upper.iter().enumerate() {
            let earlier = &above[..if is_given { k } else { 0 }];
            row[k] = (row[k] - dot(earlier, &row)) / above[k];
            self.operations += earlier.len() as u64 + 2;
        }
        let pivot = corner - dot(&row, &column);
        let is_independent = pivot.abs() > tuning::DANTZIG_NEGLIGIBLE;
        if is_independent {
            column.push(pivot);
            self.lower.push(row);
            self.upper.push(column);
        }
        is_independent
    }

    /// Removes a row and its column, and mends the later ones by a rank-one update (Bennett, 1965). Returns `false` if
    /// that leaves a vanishing pivot.
    pub fn remove(&mut self, gone: usize) -> bool {
        self.lower.remove(gone);
        self.upper.remove(gone);
        // For each later row that is finished: its entry of the update's first vector, and its entry of the second
        // divided by its pivot.
        let mut done: Vec<[f64; 2]> = Vec::new();
        let mut is_nonsingular = true;
        for (row, column) in self.lower.iter_mut().zip(&mut self.upper).skip(gone) {
            let (mut x, mut y) = (row.remove(gone), column.remove(gone));
            for (k, &[own_x, share]) in (gone..).zip(&done) {
                column[k] += own_x * y;
                y -= share * column[k];
                x -= own_x * row[k];
                row[k] += share * x;
            }
            let pivot = &mut column[gone + done.len()];
            *pivot += x * y;
            is_nonsingular &= pivot.abs() > tuning::DANTZIG_NEGLIGIBLE;
            self.operations += 4 * done.len() as u64;
            done.push([x, y / *pivot]);
        }
        is_nonsingular
    }

    pub fn clear(&mut self) {
        self.lower.clear();
        self.upper.clear();
    }
}
