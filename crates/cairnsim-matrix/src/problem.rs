//! A problem written out as matrices, in FCLIB's two forms.

use crate::error::SolveError;
use crate::sparse::Matrix;
use std::borrow::Cow;

/// The friction of one contact.
#[derive(Clone, Copy, Debug, Default)]
pub struct ContactFriction {
    /// The coefficients of sliding, rolling and spinning.
    pub friction: [f64; 3],
    /// An impulse that sliding friction can hold on top of its share of the normal one.
    pub shear_cohesion: f64,
}

/// What the rows must satisfy. Those of the contacts come first.
#[derive(Clone, Debug)]
pub struct ConstraintLaws {
    /// Rows a contact: the normal alone (1), with sliding in 2D (2) or 3D (3), rolling (5) and spinning (6).
    pub width: usize,
    /// The contacts.
    pub contacts: Vec<ContactFriction>,
    /// The least and the greatest impulse of each further row. Between them, its velocity is zero.
    pub bounds: Vec<[f64; 2]>,
}

/// How impulses `r` give velocities `u`.
#[derive(Clone, Debug)]
pub enum Equations {
    /// `u = W r + q`.
    Local {
        /// `W`.
        delassus: Matrix,
        /// `q`.
        free_velocity: Vec<f64>,
    },
    /// `M v = H r + f` and `u = Hᵀ v + w`.
    Global {
        /// `M`.
        mass: Matrix,
        /// `H`.
        jacobian_transpose: Matrix,
        /// `f`.
        force: Vec<f64>,
        /// `w`.
        offset: Vec<f64>,
    },
}

/// A problem written out. All its sizes must agree.
#[derive(Clone, Debug)]
pub struct AssembledProblem {
    /// Its matrices.
    pub equations: Equations,
    /// Its cones and bounds.
    pub laws: ConstraintLaws,
    /// The first guess of the impulses, or nothing.
    pub guess: Vec<f64>,
}

impl AssembledProblem {
    /// `W`, which may have a column to spare, and `q`.
    pub fn local(&self) -> Result<(Cow<'_, Matrix>, Cow<'_, [f64]>), SolveError> {
        match &self.equations {
            Equations::Local { delassus, free_velocity } => {
                Ok((Cow::Borrowed(delassus), free_velocity.into()))
            }
            Equations::Global { mass, jacobian_transpose, force, offset } => {
                // With `f` as one more column of `H`, one product gives both.
                let (dofs, rows) = (mass.rows(), offset.len());
                let last = force.iter().enumerate().map(|(i, &value)| (i, rows, value));
                let both = Matrix::new([dofs, rows + 1], jacobian_transpose.entries().chain(last));
                let product = jacobian_transpose.transpose_times(&mass.divide(&both)?)?;
                let mut free_velocity = offset.clone();
                product
                    .entries()
                    .filter(|it| it.1 == rows)
                    .for_each(|(i, _, value)| free_velocity[i] += value);
                Ok((Cow::Owned(product), free_velocity.into()))
            }
        }
    }

    /// `w` of a global problem, or `q` of a local one.
    pub(crate) fn offsets(&self) -> &[f64] {
        let (Equations::Global { offset, .. } | Equations::Local { free_velocity: offset, .. }) =
            &self.equations;
        offset
    }

    /// Those of the rows that follow the contacts.
    pub fn offsets_of_rows(&self) -> &[f64] {
        &self.offsets()[self.laws.width * self.laws.contacts.len()..]
    }

    /// `v` of a global problem under these impulses.
    pub fn motion(&self, impulses: &[f64]) -> Result<Option<Vec<f64>>, SolveError> {
        let Equations::Global { mass, jacobian_transpose, force, .. } = &self.equations else {
            return Ok(None);
        };
        let mut total = force.clone();
        jacobian_transpose.add_product(impulses, &mut total);
        let column = total.iter().enumerate().map(|(i, &value)| (i, 0, value));
        let solved = mass.divide(&Matrix::new([total.len(), 1], column))?;
        Ok(Some(solved.entries().map(|entry| entry.2).collect()))
    }
}
