//! The settings of the solver and of the time stepping.

use crate::base::error::{Error, Result, invalid, non_negative, positive};
use crate::model::method::{Friction, Method};
use cairnsim_matrix::SolveError;
use cairnsim_solve as solve;
use cairnsim_tuning::{defaults, joints};

/// The floating-point type of the solver's sweeps. On the CPU, positions and velocities are always `f64`.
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
    /// The cores of the CPU.
    #[default]
    Cpu,
    /// The fastest GPU that has a Vulkan, Metal or DX12 driver.
    Gpu,
}

/// The time-stepping scheme.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Integrator {
    /// The leapfrog scheme: second order between impacts, with one solve a substep.
    #[default]
    Leapfrog,
    /// The semi-implicit Euler scheme: first order, with one solve a step. It damps vibrations, and its steps are not
    /// subdivided for [`Solver::accuracy`].
    Euler,
    /// The trapezoidal rule: second order between impacts, with two solves a step. It has no numerical damping.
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
    /// The time-stepping scheme.
    pub integrator: Integrator,
    /// The error in position that one substep may make, as a fraction of the length of the motion: the radius of the
    /// body or, if that is less, the distance in which its velocity changes. Islands of many bodies are allowed more.
    pub accuracy: f64,
    /// The law of friction.
    pub friction: Friction,
    /// The number of sides of the polygon of [`Friction::Polyhedral`]. Left at `None` there are 8.
    pub facets: Option<usize>,
    /// The method that solves for the impulses.
    pub method: Method,
    /// The floating-point type of the sweeps.
    pub precision: Precision,
    /// The target for the overlap of two bodies, as a fraction of the smaller one's radius, or of half its least width.
    /// It also scales the accuracy of joints and bonds.
    pub max_overlap: f64,
    /// The target for [`StepReport::residual`](crate::StepReport::residual). Left at `None` it is
    /// 0.05, and solves go on towards 1e-5 for as long as that is cheap.
    pub tolerance: Option<f64>,
    /// The most sweeps, iterations or pivots in one solve. Left at `None` there are 500 sweeps, and up to 5000
    /// in small scenes.
    pub max_iterations: Option<usize>,
    /// How many times a step that misses a target may be halved.
    pub max_subdivisions: Option<u32>,
    /// The relaxation factor of each constraint's update, between 0 and 2. Left at `None` it is 1, or 0.2 for
    /// [`Method::Jacobi`].
    pub omega: Option<f64>,
    /// The fraction of each projected update that is applied, above 0 and up to 1.
    pub lambda: f64,
    /// The Baumgarte factor `K`. If it is set, each step closes this fraction of every gap or overlap through the
    /// velocity bias `K gap / step`, and overlap is not removed by moving the bodies.
    #[doc(alias = "Baumgarte", alias = "ERP")]
    pub stabilization: Option<f64>,
    /// Whether a solve starts from the impulses of the one before.
    pub warm_start: bool,
}

impl Default for Solver {
    fn default() -> Self {
        Self {
            integrator: Integrator::default(),
            accuracy: defaults::ACCURACY,
            friction: Friction::default(),
            facets: None,
            method: Method::default(),
            precision: Precision::default(),
            max_overlap: defaults::MAX_OVERLAP,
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

/// The most sides of a friction polygon.
const MAX_FACETS: usize = 1000;

impl Solver {
    /// These settings with the engine's choices filled in.
    #[must_use]
    pub fn resolved(&self) -> Self {
        Self {
            integrator: self.scheme(),
            method: self.chosen_method(),
            facets: (self.friction == Friction::Polyhedral)
                .then_some(self.facets.unwrap_or(defaults::FACETS)),
            precision: if self.needs_matrix() { Precision::Double } else { self.precision },
            tolerance: Some(self.target_residual()),
            max_iterations: Some(self.sweep_limit(defaults::MIN_UPDATE_BUDGET)),
            max_subdivisions: Some(self.subdivision_limit()),
            omega: Some(self.relaxation()),
            ..self.clone()
        }
    }

    /// The integrator to use. Baumgarte's stabilisation belongs to Tasora and Anitescu's scheme, which is Euler's.
    pub(crate) fn scheme(&self) -> Integrator {
        match (self.integrator, self.stabilization) {
            (Integrator::Leapfrog, Some(_)) => Integrator::Euler,
            (integrator, _) => integrator,
        }
    }

    /// The method to use. `Auto` remains only for polyhedral friction, where the solver chooses for each problem.
    fn chosen_method(&self) -> Method {
        match (self.method, self.friction) {
            (Method::Auto, Friction::Coulomb | Friction::Relaxed) => Method::Nncg,
            (method, _) => method,
        }
    }

    /// Whether the method and the friction law need the problem to be assembled as a matrix.
    pub(crate) fn needs_matrix(&self) -> bool {
        self.options(0).needs_matrix()
    }

    pub(crate) fn target_residual(&self) -> f64 {
        self.tolerance.unwrap_or(defaults::TOLERANCE)
    }

    /// The most sweeps, iterations or pivots for a problem with this many constraints.
    fn sweep_limit(&self, constraints: usize) -> usize {
        let affordable =
            defaults::MIN_UPDATE_BUDGET / constraints.max(defaults::MIN_COUNTED_CONSTRAINTS);
        self.max_iterations.unwrap_or(match self.chosen_method() {
            Method::Lemke | Method::Dantzig => defaults::MAX_PIVOTS,
            Method::Newton | Method::FixedPoint1 | Method::FixedPoint2 => {
                defaults::MAX_NEWTON_ITERATIONS
            }
            Method::Auto | Method::Apgd => defaults::MAX_GRADIENT_ITERATIONS,
            _ => affordable.max(defaults::MAX_SWEEPS),
        })
    }

    /// How many times a step may be halved. With `stabilization` the default is never, because Tasora and Anitescu's
    /// scheme has a fixed step.
    pub(crate) fn subdivision_limit(&self) -> u32 {
        self.max_subdivisions.unwrap_or(if self.stabilization.is_some() {
            0
        } else {
            defaults::MAX_SUBDIVISIONS
        })
    }

    /// The overlap above which a projection is made, in sizes of the pair.
    pub(crate) fn overlap_trigger(&self) -> f64 {
        defaults::PROJECTION_TRIGGER * self.max_overlap
    }

    /// The joint error above which a projection is made, in sizes of the joint.
    pub(crate) fn joint_trigger(&self) -> f64 {
        joints::PROJECTION_TRIGGER * self.max_overlap
    }

    /// The joint error at which the position correction after each move stops, in sizes of the joint.
    pub(crate) fn joint_tolerance(&self) -> f64 {
        joints::TOLERANCE * self.max_overlap
    }

    /// How far a contact with this `gap` may close in a substep, in m. By default that is the whole of a positive gap,
    /// and an overlap is left to the projection. With `stabilization` it is that fraction of either.
    #[inline]
    pub(crate) fn gap_term(&self, gap: f64) -> f64 {
        self.stabilization.map_or(gap.max(0.0), |baumgarte| baumgarte * gap)
    }

    /// Whether the method and the law of friction can limit the normal impulse of a contact.
    pub(crate) fn limits_impulses(&self) -> bool {
        self.friction == Friction::Coulomb && !self.needs_matrix()
    }

    /// The relaxation factor `omega`, or its default for the method.
    fn relaxation(&self) -> f64 {
        self.omega.unwrap_or(if self.method == Method::Jacobi {
            defaults::JACOBI_RELAXATION
        } else {
            1.0
        })
    }

    /// These settings as the solver crate takes them, for a problem with this many constraints.
    pub(crate) fn options(&self, constraints: usize) -> solve::Options {
        solve::Options {
            friction_model: self.friction.into_solve(),
            omega: self.relaxation(),
            lambda: self.lambda,
            max_sweeps: self.sweep_limit(constraints),
            facets: self.facets.unwrap_or(defaults::FACETS),
            ..solve::Options::exact(self.chosen_method().into_solve(), self.target_residual())
        }
    }

    /// The type that the sweeps use. Methods on a matrix always use `f64`.
    pub(crate) fn sweep_precision(&self) -> solve::Precision {
        match self.precision {
            Precision::Mixed if !self.needs_matrix() => solve::Precision::Single,
            _ => solve::Precision::Double,
        }
    }

    /// Checks these settings for use in a world.
    pub(crate) fn check(&self) -> Result<()> {
        if self.method == Method::Lemke && self.friction != Friction::Polyhedral {
            return invalid("method", "lemke pivots on polygons; set friction = \"polyhedral\"");
        }
        self.check_law().and(self.check_numbers())
    }

    /// Checks that the method can solve for the law of friction.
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

    /// Checks that each number is in its range.
    pub(crate) fn check_numbers(&self) -> Result<()> {
        if let Some(facets) = self.facets.filter(|facets| !(3..=MAX_FACETS).contains(facets)) {
            return invalid("facets", format!("is {facets}; give 3 to {MAX_FACETS}"));
        }
        non_negative("tolerance", self.target_residual())?;
        let shares = [
            ("accuracy", self.accuracy),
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
        if self.subdivision_limit() > 30 {
            return invalid("max_subdivisions", "is above 30; shorten the step instead");
        }
        Ok(())
    }
}

/// Turns the solver's refusal of a problem into an error that names the setting or the matrix at fault.
pub(crate) fn refused(refusal: SolveError) -> Error {
    let (key, reason) = match refusal {
        SolveError::Singular => ("M", refusal.to_string()),
        SolveError::TooLarge => ("method", refusal.to_string()),
        _ => ("method", format!("{refusal}; use `auto`")),
    };
    Error::Invalid { key, reason }
}
