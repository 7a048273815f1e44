//! A frictional-contact problem as matrices, in FCLIB's local or global form.

use crate::error::SolveError;
use crate::sparse::Matrix;
use std::borrow::Cow;

/// The friction of one contact.
#[derive(Clone, Copy, Debug, Default)]
pub struct ContactFriction {
    /// The coefficients of sliding, rolling and spinning friction, in the order of the contact's rows.
    pub friction: [f64; 3],
    /// A term of the limit of sliding friction, `μ rₙ + shear_cohesion`.
    pub shear_cohesion: f64,
}

/// The law that each row's impulse and velocity must obey. The contacts' rows come first, and then the bounded rows.
#[derive(Clone, Debug)]
pub struct ConstraintLaws {
    /// The number of rows of each contact: the normal alone (1), with sliding in 2D (2) or 3D (3), with rolling too
    /// (5), or with spinning too (6).
    pub width: usize,
    /// The friction of each contact.
    pub contacts: Vec<ContactFriction>,
    /// The least and the greatest impulse of each row after the contacts. While the impulse is between them, the row's
    /// velocity is zero.
    pub bounds: Vec<[f64; 2]>,
}

/// How impulses `r` give velocities `u`.
#[derive(Clone, Debug)]
pub enum Equations {
    /// `u = W r + q`.
    Local {
        /// The Delassus operator `W`.
        delassus: Matrix,
        /// `q`, the velocities with no impulses.
        free_velocity: Vec<f64>,
    },
    /// `M v = H r + f` and `u = Hᵀ v + w`.
    Global {
        /// The mass matrix `M`.
        mass: Matrix,
        /// `H`, with a column for each row of the problem.
        jacobian_transpose: Matrix,
        /// `f`, the known impulses on the degrees of freedom.
        force: Vec<f64>,
        /// `w`, the rows' velocities when `v` is zero.
        offset: Vec<f64>,
    },
}

/// A frictional-contact problem as matrices. The sizes of its matrices, vectors and laws must agree.
#[derive(Clone, Debug)]
pub struct AssembledProblem {
    /// The matrices and vectors that relate impulses to velocities.
    pub equations: Equations,
    /// The friction cones and the bounds.
    pub laws: ConstraintLaws,
    /// The first guess of the impulses. It may be empty.
    pub guess: Vec<f64>,
}

impl AssembledProblem {
    /// `W` and `q` of the local form. If they are computed from the global form, `W` has one extra last column, to be
    /// ignored.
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

    /// `w` or `q` for the bounded rows, which follow the contacts.
    pub fn offsets_of_rows(&self) -> &[f64] {
        &self.offsets()[self.laws.width * self.laws.contacts.len()..]
    }

    /// The generalised velocities `v = M⁻¹ (H r + f)` under these `impulses`, or `None` for a local problem.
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
