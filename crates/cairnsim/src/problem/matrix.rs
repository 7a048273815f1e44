//! Sparse matrices, as users give them.

use crate::base::error::{Result, invalid};

/// Far beyond any real problem, and small enough that products cannot overflow.
const HUGE: f64 = 1e70;

/// A sparse matrix.
#[derive(Clone, Debug)]
pub struct Matrix(pub(super) cairnsim_matrix::Matrix);

/// `place` names the entry.
pub(super) fn check_number(
    key: &'static str,
    value: f64,
    place: impl Fn() -> String,
) -> Result<()> {
    match value.abs() <= HUGE {
        true => Ok(()),
        false => invalid(
            key,
            format!("{} is {value:e}; give finite numbers of at most {HUGE:e}", place()),
        ),
    }
}

impl Matrix {
    /// The most rows, and the most columns.
    pub const MAX_SIZE: usize = 10_000_000;

    /// From the row, column and value of each entry, counted from zero. Entries at one place add up.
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

    /// From all its numbers, row by row.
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
        Self::new(rows.len(), columns, entries.filter(|entry| entry.2 != 0.0))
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
