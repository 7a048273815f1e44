//! A problem written out as matrices, in FCLIB's two forms.

use crate::assembled::{self, Answer, Measure};
use crate::iterate::Options;
use crate::matrix::Matrix;
use std::borrow::Cow;

/// Why a problem cannot be solved as was asked.
#[derive(Clone, Copy, Debug, PartialEq, thiserror::Error)]
pub enum Refusal {
    /// The mass matrix has no inverse.
    #[error("is singular, and a mass matrix must have an inverse")]
    Singular,
    /// The problem was built without a description.
    #[error("the problem was not kept for a method on a matrix")]
    Undescribed,
    /// `W` would not fit in memory.
    #[error("the problem is too large to be written out as a matrix")]
    TooLarge,
    /// The factor of Newton's method would not fit in memory.
    #[error("the problem is too large to factor")]
    TooMuchFill,
    /// The dense matrix of a pivoting method would not fit in memory.
    #[error("pivoting would take {rows} variables, and the limit is {limit}")]
    TooManyToPivot {
        /// Of that matrix.
        rows: usize,
        /// The most that it may have.
        limit: usize,
    },
}

/// The friction of one contact.
#[derive(Clone, Copy, Debug, Default)]
pub struct Roughness {
    /// The coefficients of sliding, rolling and spinning.
    pub friction: [f64; 3],
    /// An impulse that sliding friction can hold on top of its share of the normal one.
    pub grip: f64,
}

/// What the rows must satisfy. Those of the contacts come first.
#[derive(Clone, Debug)]
pub struct Laws {
    /// Rows a contact: the normal alone (1), with sliding in 2D (2) or 3D (3), rolling (5) and spinning (6).
    pub width: usize,
    /// The contacts.
    pub contacts: Vec<Roughness>,
    /// The least and the greatest impulse of each further row. Between them, its velocity is zero.
    pub bounds: Vec<[f64; 2]>,
}

/// How impulses `r` give velocities `u`.
#[derive(Clone, Debug)]
pub enum Equations {
    /// `u = W r + q`.
    Local {
        /// `W`.
        response: Matrix,
        /// `q`.
        free: Vec<f64>,
    },
    /// `M v = H r + f` and `u = Hᵀ v + w`.
    Global {
        /// `M`.
        mass: Matrix,
        /// `H`.
        directions: Matrix,
        /// `f`.
        force: Vec<f64>,
        /// `w`.
        offset: Vec<f64>,
    },
}

/// A problem written out. All its sizes must agree.
#[derive(Clone, Debug)]
pub struct Statement {
    /// Its matrices.
    pub equations: Equations,
    /// Its cones and bounds.
    pub laws: Laws,
    /// The first guess of the impulses, or nothing.
    pub guess: Vec<f64>,
}

impl Statement {
    /// `W`, which may have a column to spare, and `q`.
    pub fn local(&self) -> Result<(Cow<'_, Matrix>, Cow<'_, [f64]>), Refusal> {
        match &self.equations {
            Equations::Local { response, free } => Ok((Cow::Borrowed(response), free.into())),
            Equations::Global { mass, directions, force, offset } => {
                // With `f` as one more column of `H`, one product gives both.
                let (dofs, rows) = (mass.rows(), offset.len());
                let last = force.iter().enumerate().map(|(i, &value)| (i, rows, value));
                let both = Matrix::new([dofs, rows + 1], directions.entries().chain(last));
                let product = directions.transpose_times(&mass.divide(&both)?)?;
                let mut free = offset.clone();
                product
                    .entries()
                    .filter(|it| it.1 == rows)
                    .for_each(|(i, _, value)| free[i] += value);
                Ok((Cow::Owned(product), free.into()))
            }
        }
    }

    /// `w` of a global problem, or `q` of a local one.
    pub(crate) fn offsets(&self) -> &[f64] {
        let (Equations::Global { offset, .. } | Equations::Local { free: offset, .. }) =
            &self.equations;
        offset
    }

    /// Those of the rows that follow the contacts.
    pub fn offsets_of_rows(&self) -> &[f64] {
        &self.offsets()[self.laws.width * self.laws.contacts.len()..]
    }

    /// `v` of a global problem under these impulses.
    pub fn motion(&self, impulses: &[f64]) -> Result<Option<Vec<f64>>, Refusal> {
        let Equations::Global { mass, directions, force, .. } = &self.equations else {
            return Ok(None);
        };
        let mut total = force.clone();
        directions.add_product(impulses, &mut total);
        let column = total.iter().enumerate().map(|(i, &value)| (i, 0, value));
        let solved = mass.divide(&Matrix::new([total.len(), 1], column))?;
        Ok(Some(solved.entries().map(|entry| entry.2).collect()))
    }

    /// Solves it, for as long as `go_on` agrees. Whatever the outcome, the answer is the best that was found.
    pub fn solve(
        &self,
        options: &Options,
        measure: Measure,
        go_on: &dyn Fn() -> bool,
    ) -> Result<Answer, Refusal> {
        assembled::solve(self, options, measure, go_on)
    }
}
