//! What a caller asks of a solve, and what a solve reports.

/// What a contact's impulse must satisfy.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum FrictionModel {
    /// Signorini's condition with exact Coulomb friction.
    Coulomb,
    /// The convex relaxation of Anitescu and Tasora: `uₙ ≥ μ |uₜ|` in place of `uₙ ≥ 0`.
    Relaxed,
    /// Exact contact, with a polygon in the place of each circle of friction.
    Polyhedral,
    /// Normal impulses only.
    Frictionless,
}

/// How the impulses are found.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Method {
    /// Whichever of the methods on a matrix suit the problem.
    Auto,
    /// Projected Gauss-Seidel sweeps, accelerated by the nonsmooth nonlinear conjugate gradient method.
    Nncg,
    /// Projected successive over-relaxation.
    Psor,
    /// As `Psor`, with every other sweep in reverse.
    Ssor,
    /// Projected Jacobi iteration: every update uses the velocities from before the sweep.
    Jacobi,
    /// Accelerated projected gradient descent.
    Apgd,
    /// A smoothing, proximal Newton method on a sparse factor.
    Newton,
    /// Lemke's complementary pivoting, on polygons.
    Lemke,
    /// Baraff's form of Dantzig's pivoting.
    Dantzig,
    /// Anitescu and Hart's fixed-point iteration over their convex problem P1.
    FixedPoint1,
    /// Anitescu and Hart's fixed-point iteration over their convex problems P1 and P2.
    FixedPoint2,
    /// A single round of P1 and then P2.
    FixedPoint3,
}

/// How to solve a problem.
#[derive(Clone, Copy, Debug)]
pub struct Options {
    /// The contact law.
    pub friction_model: FrictionModel,
    /// The iterative or pivoting method.
    pub method: Method,
    /// The over-relaxation factor `ω`, applied before the projection on to the friction cone.
    pub omega: f64,
    /// The fraction of each update that is applied, after the projection on to the friction cone.
    pub lambda: f64,
    /// Stop at this residual.
    pub tolerance: f64,
    /// Also stop when no update of a sweep changed its constraint's velocity by this much.
    pub negligible_velocity: f64,
    /// Stop after this many sweeps.
    pub max_sweeps: usize,
    /// Once the tolerance is met, go on towards `secondary_tolerance` until this many sweeps have been made in all.
    pub spare_sweeps: usize,
    /// The residual at which the spare sweeps stop.
    pub secondary_tolerance: f64,
    /// The number of sides of the friction polygon, under [`FrictionModel::Polyhedral`] and in Lemke's method.
    pub facets: usize,
    /// Whether a method on a matrix measures every iteration, and keeps the measurements.
    pub keeps_history: bool,
}

impl Options {
    /// Exact Coulomb friction to a `tolerance`, for however long that takes.
    pub fn exact(method: Method, tolerance: f64) -> Self {
        Self {
            friction_model: FrictionModel::Coulomb,
            method,
            omega: 1.0,
            lambda: 1.0,
            tolerance,
            negligible_velocity: 0.0,
            max_sweeps: usize::MAX,
            spare_sweeps: 0,
            secondary_tolerance: 0.0,
            facets: 8,
            keeps_history: false,
        }
    }

    /// Whether the problem must be written out as a matrix.
    pub fn needs_matrix(&self) -> bool {
        use Method::{Jacobi, Nncg, Psor, Ssor};
        self.friction_model == FrictionModel::Polyhedral
            || !matches!(self.method, Nncg | Psor | Ssor | Jacobi)
    }
}

/// How a solve ended.
#[derive(Clone, Copy, Debug, Default)]
pub struct Outcome {
    /// The number of sweeps, or of a matrix method's iterations or pivots.
    pub sweeps: usize,
    /// The norm of the last sweep's velocity corrections over that of the bodies' whole change of
    /// velocity. It is not weighted by mass, which would hide a heavy body sinking into a light one.
    pub residual: f64,
    /// The load ratio: roughly, the contact impulses on a body over their resultant, which for a bed at rest is the
    /// load on a body over its own weight. It is `√(Σ |W λ|² / Σ |Δv|²)`, with the first sum over the contacts' warm
    /// starts and the second over the bodies. The methods on a matrix leave it at zero.
    pub load_ratio: f64,
}
