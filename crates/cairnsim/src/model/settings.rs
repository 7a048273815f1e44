//! Solver settings.

use crate::base::error::{Error, Result, invalid, non_negative, positive};
use crate::model::method::{Friction, Method};
use cairnsim_matrix::SolveError;
use cairnsim_solve as solve;

/// The number type of the sweeps. On the CPU, positions and velocities are always `f64`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Precision {
    /// Sweep in `f32`.
    #[default]
    Mixed,
    /// Sweep in `f64`.
    Double,
}

/// Where a world computes its steps.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Device {
    /// The processor's cores.
    #[default]
    Cpu,
    /// The fastest adapter that has Vulkan, Metal or DX12.
    Gpu,
}

/// How a step advances time.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Integrator {
    /// First order, with one solve a step. It damps what vibrates faster than the step can follow.
    #[default]
    Euler,
    /// Second order between impacts, with two solves a step. It damps nothing.
    Trapezoidal,
}

/// Solver settings. Start from `Solver::default()` and set fields; `None` lets the engine choose.
///
/// ```
/// # use cairnsim::{Friction, Method, Solver, World};
/// // The scheme of Tasora and Anitescu.
/// let mut solver = Solver::default();
/// solver.friction = Friction::Relaxed;
/// solver.method = Method::Psor;
/// solver.stabilization = Some(1.0);
/// solver.warm_start = false;
/// World::new().set_solver(solver)?;
/// # Ok::<(), cairnsim::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Solver {
    /// How a step advances time.
    pub integrator: Integrator,
    /// The law of friction.
    pub friction: Friction,
    /// The sides of the polygon of [`Friction::Polyhedral`]. Left at `None` there are 8.
    pub facets: Option<usize>,
    /// How the impulses are found.
    pub method: Method,
    /// The number type of the sweeps.
    pub precision: Precision,
    /// The target for overlap, as a share of the smaller body's radius or half its least width.
    pub max_overlap: f64,
    /// The target for [`StepReport::residual`](crate::StepReport::residual). Left at `None` it is
    /// 0.05, and solves go on towards 1e-5 for as long as that is cheap.
    pub tolerance: Option<f64>,
    /// The most sweeps, iterations or pivots in one solve. Left at `None` there are 500 sweeps, and up to 5000
    /// in small scenes.
    pub max_iterations: Option<usize>,
    /// How many times a step that misses a target may be halved.
    pub max_subdivisions: Option<u32>,
    /// Over-relaxation, between 0 and 2.
    pub omega: Option<f64>,
    /// The share of each update that is taken, above 0 and up to 1.
    pub lambda: f64,
    /// If set, each step closes this share `K` of every gap or overlap through the velocity bias
    /// `K gap / step`, and overlap is not removed in positions.
    pub stabilization: Option<f64>,
    /// Whether a solve starts from the impulses of the one before.
    pub warm_start: bool,
}

impl Default for Solver {
    fn default() -> Self {
        Self {
            integrator: Integrator::default(),
            friction: Friction::default(),
            facets: None,
            method: Method::default(),
            precision: Precision::default(),
            max_overlap: 0.002,
            tolerance: None,
            max_iterations: None,
            max_subdivisions: None,
            omega: None,
            lambda: 1.0,
            stabilization: None,
            warm_start: true,
        }
    }
}

const TOLERANCE: f64 = 0.05;
const MAX_SWEEPS: usize = 500;
const MAX_FACTORS: usize = 200;
const MAX_PIVOTS: usize = 100_000;
const FACETS: usize = 8;
const MAX_FACETS: usize = 1000;

/// Contact updates that any solve may spend on reaching the tolerance, however many sweeps they make.
const FAIR_UPDATES: usize = 500_000;

impl Solver {
    /// These settings with the engine's choices filled in.
    #[must_use]
    pub fn resolved(&self) -> Self {
        Self {
            method: self.chosen_method(),
            facets: (self.friction == Friction::Polyhedral)
                .then_some(self.facets.unwrap_or(FACETS)),
            precision: if self.needs_matrix() { Precision::Double } else { self.precision },
            tolerance: Some(self.target_residual()),
            max_iterations: Some(self.sweep_limit(FAIR_UPDATES)),
            max_subdivisions: Some(self.subdivision_limit()),
            omega: Some(self.relaxation()),
            ..self.clone()
        }
    }

    /// On a matrix, the choice is made anew for each problem.
    fn chosen_method(&self) -> Method {
        match (self.method, self.friction) {
            (Method::Auto, Friction::Coulomb | Friction::Relaxed) => Method::Nncg,
            (method, _) => method,
        }
    }

    pub(crate) fn needs_matrix(&self) -> bool {
        self.options(0).needs_matrix()
    }

    pub(crate) fn target_residual(&self) -> f64 {
        self.tolerance.unwrap_or(TOLERANCE)
    }

    fn sweep_limit(&self, constraints: usize) -> usize {
        let fair = FAIR_UPDATES / constraints.max(100);
        self.max_iterations.unwrap_or(match self.chosen_method() {
            Method::Lemke | Method::Dantzig => MAX_PIVOTS,
            Method::Newton | Method::FixedPoint1 | Method::FixedPoint2 => MAX_FACTORS,
            Method::Auto | Method::Apgd => 40 * MAX_SWEEPS,
            _ => fair.max(MAX_SWEEPS),
        })
    }

    /// The papers' scheme has a fixed step.
    pub(crate) fn subdivision_limit(&self) -> u32 {
        self.max_subdivisions.unwrap_or(if self.stabilization.is_some() { 0 } else { 6 })
    }

    /// Overlap is removed once it passes this.
    pub(crate) fn overlap_trigger(&self) -> f64 {
        0.9 * self.max_overlap
    }

    /// Joint error is removed in positions once it passes this.
    pub(crate) fn joint_trigger(&self) -> f64 {
        0.005 * self.max_overlap
    }

    /// Each substep closes its joints to this.
    pub(crate) fn joint_tolerance(&self) -> f64 {
        0.0015 * self.max_overlap
    }

    /// How far a contact may close in a step. Overlap is left to the positions, unless the papers'
    /// stabilisation is asked for.
    #[inline]
    pub(crate) fn gap_term(&self, gap: f64) -> f64 {
        self.stabilization.map_or(gap.max(0.0), |share| share * gap)
    }

    /// Jacobi diverges unless each of a body's contacts takes only its share of the correction.
    fn relaxation(&self) -> f64 {
        self.omega.unwrap_or(if self.method == Method::Jacobi { 0.2 } else { 1.0 })
    }

    pub(crate) fn options(&self, constraints: usize) -> solve::Options {
        solve::Options {
            friction_model: self.friction.into_solve(),
            omega: self.relaxation(),
            lambda: self.lambda,
            max_sweeps: self.sweep_limit(constraints),
            facets: self.facets.unwrap_or(FACETS),
            ..solve::Options::exact(self.chosen_method().into_solve(), self.target_residual())
        }
    }

    pub(crate) fn sweep_precision(&self) -> solve::Precision {
        match self.precision {
            Precision::Mixed if !self.needs_matrix() => solve::Precision::Single,
            _ => solve::Precision::Double,
        }
    }

    /// For a world.
    pub(crate) fn check(&self) -> Result<()> {
        if self.method == Method::Lemke && self.friction != Friction::Polyhedral {
            return invalid("method", "lemke pivots on polygons; set friction = \"polyhedral\"");
        }
        self.check_law().and(self.check_numbers())
    }

    /// Whether the method can solve for the law.
    pub(crate) fn check_law(&self) -> Result<()> {
        use Method::{Dantzig, FixedPoint1, FixedPoint2, FixedPoint3};
        match (self.method, self.friction) {
            (Dantzig, Friction::Relaxed | Friction::Polyhedral)
            | (FixedPoint1 | FixedPoint2 | FixedPoint3, Friction::Relaxed) => invalid(
                "method",
                format!(
                    "{} is not for {} friction; change one or the other",
                    self.method, self.friction
                ),
            ),
            _ => Ok(()),
        }
    }

    pub(crate) fn check_numbers(&self) -> Result<()> {
        if let Some(facets) = self.facets.filter(|facets| !(3..=MAX_FACETS).contains(facets)) {
            return invalid("facets", format!("is {facets}; give 3 to {MAX_FACETS}"));
        }
        non_negative("tolerance", self.target_residual())?;
        let shares = [
            ("max_overlap", self.max_overlap),
            ("lambda", self.lambda),
            ("stabilization", self.stabilization.unwrap_or(1.0)),
        ];
        for (key, share) in shares {
            if positive(key, share)? > 1.0 {
                return invalid(key, format!("is {share}; give a share above 0 and up to 1"));
            }
        }
        if positive("omega", self.relaxation())? >= 2.0 {
            return invalid("omega", "cannot converge at 2 or more; give a number between 0 and 2");
        }
        if self.max_iterations == Some(0) {
            return invalid("max_iterations", "is 0; give 1 or more");
        }
        if self.subdivision_limit() > 16 {
            return invalid("max_subdivisions", "is above 16; shorten the step instead");
        }
        Ok(())
    }
}

pub(crate) fn refused(refusal: SolveError) -> Error {
    let (key, reason) = match refusal {
        SolveError::Singular => ("M", refusal.to_string()),
        SolveError::TooLarge => ("method", refusal.to_string()),
        _ => ("method", format!("{refusal}; use `auto`")),
    };
    Error::Invalid { key, reason }
}
