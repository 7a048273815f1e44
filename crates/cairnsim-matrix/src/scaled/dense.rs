//! The scaled Delassus operator as a dense matrix, for the pivoting methods.

use super::problem::{ScaledProblem, Values};

/// The most rows of a dense matrix: 200 MB.
pub const MAX_PIVOTING_ROWS: usize = 5000;

/// A sparse vector, as rows with their weights. It is a direction of impulse, or a component of velocity.
pub(crate) type SparseVector = Vec<(usize, f64)>;

/// The dot product of a sparse vector with `values`.
pub(crate) fn component(vector: &[(usize, f64)], values: &[f64]) -> f64 {
    vector.iter().map(|&(row, weight)| weight * values[row]).sum()
}

/// Adds `amount` times a sparse vector to `values`.
pub(crate) fn spread(vector: &[(usize, f64)], amount: f64, values: &mut [f64]) {
    vector.iter().for_each(|&(row, weight)| values[row] += weight * amount);
}

/// `to += factor × from`.
#[inline(always)]
pub(crate) fn add_multiple(to: &mut [f64], factor: f64, from: &[f64]) {
    to.iter_mut().zip(from).for_each(|(to, from)| *to += factor * from);
}

pub(crate) fn blocked<const D: usize>(values: &[f64]) -> Values<D> {
    values.as_chunks().0.to_vec()
}

pub(crate) struct Dense {
    pub size: usize,
    entries: Vec<f64>,
}

impl Dense {
    pub fn of<const D: usize>(problem: &ScaledProblem<D>) -> Self {
        Self { size: problem.blocks.len() * D, entries: problem.matrix.dense() }
    }

    pub fn column(&self, index: usize) -> &[f64] {
        &self.entries[index * self.size..][..self.size]
    }

    /// `seenᵀ W applied`: the velocity along `observed` that a unit of impulse along `applied` gives.
    pub fn response(&self, observed: &[(usize, f64)], applied: &[(usize, f64)]) -> f64 {
        applied
            .iter()
            .map(|&(column, weight)| weight * component(observed, self.column(column)))
            .sum()
    }
}
