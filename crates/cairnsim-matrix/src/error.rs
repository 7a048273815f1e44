//! The errors of the methods on a matrix.

/// Why a problem cannot be solved as was asked.
#[derive(Clone, Copy, Debug, PartialEq, thiserror::Error)]
pub enum SolveError {
    /// The mass matrix has no inverse.
    #[error("is singular, and a mass matrix must have an inverse")]
    Singular,
    /// The problem was built without keeping its input, so it cannot be assembled.
    #[error("the problem was not kept for a method on a matrix")]
    NotKept,
    /// `W` would not fit in memory.
    #[error("the problem is too large to be written out as a matrix")]
    TooLarge,
    /// The factor of Newton's method would not fit in memory.
    #[error("the problem is too large to factor")]
    TooMuchFill,
    /// The dense matrix of a pivoting method would not fit in memory.
    #[error("pivoting would take {rows} variables, and the limit is {limit}")]
    TooManyToPivot {
        /// The size of that matrix.
        rows: usize,
        /// The largest size allowed.
        limit: usize,
    },
}
