//! A task written out in full, for the pivoting methods.

use super::problem::{Task, Values};

/// The most rows of a dense matrix: 200 MB.
pub const MOST_PIVOTING_ROWS: usize = 5000;

/// A direction among the impulses, or a component of the velocities: some rows, each with its weight.
pub(crate) type Blend = Vec<(usize, f64)>;

pub(crate) fn component(blend: &[(usize, f64)], values: &[f64]) -> f64 {
    blend.iter().map(|&(row, weight)| weight * values[row]).sum()
}

pub(crate) fn spread(blend: &[(usize, f64)], amount: f64, values: &mut [f64]) {
    blend.iter().for_each(|&(row, weight)| values[row] += weight * amount);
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
    pub fn of<const D: usize>(task: &Task<D>) -> Self {
        Self { size: task.blocks.len() * D, entries: task.matrix.dense() }
    }

    pub fn column(&self, index: usize) -> &[f64] {
        &self.entries[index * self.size..][..self.size]
    }

    /// The velocity along `seen` that a unit of impulse along `pushed` gives.
    pub fn response(&self, seen: &[(usize, f64)], pushed: &[(usize, f64)]) -> f64 {
        pushed.iter().map(|&(column, weight)| weight * component(seen, self.column(column))).sum()
    }
}
