//! The sparse matrices of a [`ContactProblem`](super::ContactProblem), and the checks of their entries.

use crate::base::error::{Result, invalid};

/// The largest magnitude of a number in a problem. It is far beyond any real problem, and small enough that a product
/// of four such numbers does not overflow.
const MAX_MAGNITUDE: f64 = 1e70;

/// A sparse matrix.
#[derive(Clone, Debug)]
pub struct Matrix(pub(super) cairnsim_matrix::Matrix);

/// Refuses a `value` that is not finite, or is too large. `place` names the entry, for the message.
pub(super) fn check_number(
    key: &'static str,
    value: f64,
    place: impl Fn() -> String,
) -> Result<()> {
    match value.abs() <= MAX_MAGNITUDE {
        true => Ok(()),
        false => invalid(
            key,
            format!("{} is {value:e}; give finite numbers of at most {MAX_MAGNITUDE:e}", place()),
        ),
    }
}

impl Matrix {
    /// The most rows, and the most columns.
    pub const MAX_SIZE: usize = 10_000_000;

    /// A matrix from the row, column and value of each entry. Rows and columns count from zero, and entries at the same
    /// place are summed.
    pub fn new(
        rows: usize,
        columns: usize,
        entries: impl IntoIterator<Item = (usize, usize, f64)>,
    ) -> Result<Self> {
        if rows.max(columns) > Self::MAX_SIZE {
            let limit = Self::MAX_SIZE;
            return invalid(
                "matrix",
                format!("is {rows} x {columns}, and the limit is {limit} a side"),
            );
        }
        let entries: Vec<_> = entries.into_iter().collect();
        for &(row, column, value) in &entries {
            let place = || format!("the entry at row {row}, column {column}");
            if row >= rows || column >= columns {
                return invalid(
                    "matrix",
                    format!("{} is out of range: it is {rows} x {columns}", place()),
                );
            }
            check_number("matrix", value, place)?;
        }
        Ok(Self(cairnsim_matrix::Matrix::new([rows, columns], entries)))
    }

    /// A matrix from its dense rows. Zeros are not stored.
    pub fn from_rows(rows: &[impl AsRef<[f64]>]) -> Result<Self> {
        let columns = rows.first().map_or(0, |row| row.as_ref().len());
        if let Some(odd) = rows.iter().position(|row| row.as_ref().len() != columns) {
            let length = rows[odd].as_ref().len();
            return invalid(
                "matrix",
                format!("row {odd} has {length} numbers, and row 0 has {columns}"),
            );
        }
        let entries = rows.iter().enumerate().flat_map(|(i, row)| {
            row.as_ref().iter().enumerate().map(move |(j, &value)| (i, j, value))
        });
        Self::new(rows.len(), columns, entries.filter(|&(_, _, value)| value != 0.0))
    }

    /// The number of rows.
    pub fn rows(&self) -> usize {
        self.0.rows()
    }

    /// The number of columns.
    pub fn columns(&self) -> usize {
        self.0.columns()
    }

    /// The row, column and value of each stored entry, row after row.
    pub fn entries(&self) -> impl Iterator<Item = (usize, usize, f64)> {
        self.0.entries()
    }
}
