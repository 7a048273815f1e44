//! Frictional-contact problems and linear complementarity problems (LCPs) that are given as matrices, as FCLIB gives
//! them, instead of as bodies.

mod matrix;
mod solving;

use crate::base::error::{Result, invalid};
use cairnsim_matrix::{AssembledProblem, ConstraintLaws, ContactFriction};
use cairnsim_solve::Row;
pub use matrix::Matrix;
use matrix::check_number;
pub use solving::{Iterate, Solution, SolveOptions};

/// The linear relation between the contacts' impulses `r` and their relative velocities `u`, in FCLIB's notation.
#[derive(Clone, Debug)]
#[non_exhaustive]
#[expect(missing_docs, reason = "the equations name the fields")]
pub enum Equations {
    /// `u = W r + q`, where `W` is the Delassus operator and `q` the relative velocity without impulses.
    Local { w: Matrix, q: Vec<f64> },
    /// `M v = H r + f` and `u = Hᵀ v + w`, where `v` is the bodies' velocity, `M` the mass matrix and `Hᵀ` the
    /// Jacobian.
    Global { m: Matrix, h: Matrix, f: Vec<f64>, w: Vec<f64> },
}

/// The friction cones of a problem, which say what each row stands for. The rows go contact by contact, each contact's
/// normal row first. Any equality rows come last.
#[derive(Clone, Debug, PartialEq)]
pub struct Cones {
    dimension: usize,
    contacts: usize,
    friction: Vec<f64>,
    rolling_friction: Vec<f64>,
    equalities: usize,
}

impl Cones {
    /// Frictionless contacts, with one row each: `0 ≤ r ⊥ u ≥ 0`.
    pub fn frictionless(contacts: usize) -> Self {
        Self { dimension: 1, contacts, friction: vec![], rolling_friction: vec![], equalities: 0 }
    }

    /// Contacts in 2D, with a normal and a tangential row each, and these coefficients of friction.
    pub fn planar(friction: Vec<f64>) -> Self {
        Self { dimension: 2, contacts: friction.len(), friction, ..Self::frictionless(0) }
    }

    /// Contacts in 3D, with a normal and two tangential rows each, and these coefficients of friction.
    pub fn spatial(friction: Vec<f64>) -> Self {
        Self { dimension: 3, ..Self::planar(friction) }
    }

    /// Contacts in 3D with rolling friction. Each has a normal row, two tangential rows, and then two rolling rows.
    pub fn rolling(friction: Vec<f64>, rolling_friction: Vec<f64>) -> Self {
        Self { dimension: 5, rolling_friction, ..Self::planar(friction) }
    }

    /// Sets the number of equality rows, which follow the contacts' rows. In each, `u = 0` and `r` is unbounded.
    #[must_use]
    pub fn with_equalities(self, equalities: usize) -> Self {
        Self { equalities, ..self }
    }

    /// The number of rows of each contact.
    pub fn dimension(&self) -> usize {
        self.dimension
    }

    /// The number of contacts.
    pub fn contacts(&self) -> usize {
        self.contacts
    }

    /// The number of equalities.
    pub fn equalities(&self) -> usize {
        self.equalities
    }

    /// The coefficient of friction of each contact. It is empty for frictionless contacts.
    pub fn friction(&self) -> &[f64] {
        &self.friction
    }

    /// The coefficient of rolling friction of each contact. It is empty if the contacts have no rolling rows.
    pub fn rolling_friction(&self) -> &[f64] {
        &self.rolling_friction
    }

    fn rows(&self) -> usize {
        self.contacts.saturating_mul(self.dimension).saturating_add(self.equalities)
    }

    fn laws(&self) -> Result<ConstraintLaws> {
        let rolls = if self.dimension == 5 { self.contacts } else { 0 };
        check_vector("mu_r", &self.rolling_friction, (rolls, "as many as mu"))?;
        for (key, list) in [("mu", &self.friction), ("mu_r", &self.rolling_friction)] {
            if let Some(k) = list.iter().position(|mu| !(0.0..=1e12).contains(mu)) {
                return invalid(key, format!("entry {k} is {}; give 0 to 1e12", list[k]));
            }
        }
        let at = |list: &[f64], k: usize| list.get(k).copied().unwrap_or(0.0);
        let friction = |k| [at(&self.friction, k), at(&self.rolling_friction, k), 0.0];
        let contacts = (0..self.contacts)
            .map(|k| ContactFriction { friction: friction(k), shear_cohesion: 0.0 });
        let bounds = vec![Row::UNBOUNDED; self.equalities];
        Ok(ConstraintLaws { width: self.dimension, contacts: contacts.collect(), bounds })
    }
}

fn check_vector(key: &'static str, values: &[f64], (length, why): (usize, &str)) -> Result<()> {
    if values.len() != length {
        return invalid(key, format!("has {} numbers, and needs {length}: {why}", values.len()));
    }
    (0..length).try_for_each(|k| check_number(key, values[k], || format!("entry {k}")))
}

fn check_shape(key: &'static str, matrix: &Matrix, shape: [usize; 2], why: &str) -> Result<()> {
    match ([matrix.rows(), matrix.columns()], shape) {
        (given, _) if given == shape => Ok(()),
        ([a, b], [c, d]) => invalid(key, format!("is {a} x {b}, and must be {c} x {d}: {why}")),
    }
}

/// A frictional-contact problem or a linear complementarity problem.
///
/// ```
/// # use cairnsim::{ContactProblem, Matrix, SolveOptions};
/// let m = Matrix::from_rows(&[[2.0, 1.0], [1.0, 2.0]])?;
/// let solution = ContactProblem::lcp(m, vec![-4.0, -5.0])?.solve(&SolveOptions::default())?;
/// assert!(solution.solved);
/// assert!((solution.impulses[0] - 1.0).abs() < 1e-12 && (solution.impulses[1] - 2.0).abs() < 1e-12);
/// # Ok::<(), cairnsim::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct ContactProblem(pub(crate) AssembledProblem);

impl ContactProblem {
    /// A problem of frictional contact. Its matrices need not be symmetric, and `W` may be singular.
    pub fn new(equations: Equations, cones: Cones) -> Result<Self> {
        let (rows, Cones { dimension, contacts, equalities, .. }) = (cones.rows(), &cones);
        let why = match equalities {
            0 => format!("there are {contacts} contacts of {dimension} rows"),
            _ => format!(
                "there are {contacts} contacts of {dimension} rows, and {equalities} equalities"
            ),
        };
        let equations = match equations {
            Equations::Local { w, q } => {
                check_shape("W", &w, [rows; 2], &why)?;
                check_vector("q", &q, (rows, &why))?;
                cairnsim_matrix::Equations::Local { delassus: w.0, free_velocity: q }
            }
            Equations::Global { m, h, f, w } => {
                check_shape("M", &m, [m.rows(); 2], "a mass matrix is square")?;
                check_shape(
                    "H",
                    &h,
                    [m.rows(), rows],
                    &format!("M has {} rows, and {why}", m.rows()),
                )?;
                check_vector("f", &f, (m.rows(), "one for each row of M"))?;
                check_vector("w", &w, (rows, &why))?;
                cairnsim_matrix::Equations::Global {
                    mass: m.0,
                    jacobian_transpose: h.0,
                    force: f,
                    offset: w,
                }
            }
        };
        Ok(Self(AssembledProblem { equations, laws: cones.laws()?, guess: Vec::new() }))
    }

    /// A linear complementarity problem: find `z` with `0 ≤ z ⊥ M z + q ≥ 0`.
    pub fn lcp(m: Matrix, q: Vec<f64>) -> Result<Self> {
        Self::mixed_lcp(m, q, 0)
    }

    /// A mixed LCP. It is like [`lcp`](Self::lcp), but in the last `equalities` rows `M z + q = 0`, and `z` is
    /// unbounded.
    pub fn mixed_lcp(m: Matrix, q: Vec<f64>, equalities: usize) -> Result<Self> {
        check_shape("M", &m, [q.len(); 2], &format!("q has {} numbers", q.len()))?;
        let Some(others) = q.len().checked_sub(equalities) else {
            return invalid(
                "equalities",
                format!("is {equalities}, and there are only {} rows", q.len()),
            );
        };
        Self::new(
            Equations::Local { w: m, q },
            Cones::frictionless(others).with_equalities(equalities),
        )
    }

    /// A copy of the problem's matrices and vectors.
    pub fn equations(&self) -> Equations {
        match self.0.equations.clone() {
            cairnsim_matrix::Equations::Local { delassus, free_velocity } => {
                Equations::Local { w: Matrix(delassus), q: free_velocity }
            }
            cairnsim_matrix::Equations::Global { mass, jacobian_transpose, force, offset } => {
                Equations::Global {
                    m: Matrix(mass),
                    h: Matrix(jacobian_transpose),
                    f: force,
                    w: offset,
                }
            }
        }
    }

    /// The problem's friction cones and equality rows.
    pub fn cones(&self) -> Cones {
        let ConstraintLaws { width, contacts, bounds } = &self.0.laws;
        let list = |disc: usize| {
            contacts.iter().filter(|_| disc < width / 2).map(|it| it.friction[disc]).collect()
        };
        Cones {
            dimension: *width,
            contacts: contacts.len(),
            friction: list(0),
            rolling_friction: list(1),
            equalities: bounds.len(),
        }
    }
}
