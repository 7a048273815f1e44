//! The outer iteration: which passes to make, and when to stop.

use crate::lanes::Real;
use crate::momentum::{Momentum, Persistence};
use crate::system::System;
use std::ops::AddAssign;

/// In units of the typical velocity. Impulses that cancel, as in a jam without gravity, change no
/// velocity; the residual is then measured against this, and not against their rounding error.
pub const STILL: f64 = 1e-5;

/// Where mechanisms have every contact in hand, each sweep updates them many times.
const SPARE_ALONE: usize = 2;

/// Under a lighter burden, sweeps cross a bed soon enough by themselves.
const DEEP: f64 = 100.0;
/// The first sweep after which a deep bed's rebound is checked. Before it, local errors hide that.
const FIRST_CHECK: usize = 8;

/// What a contact's impulse must satisfy.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Law {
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
    /// Projected Gauss-Seidel sweeps under a nonsmooth nonlinear conjugate gradient.
    Nncg,
    /// Projected successive over-relaxation.
    Psor,
    /// As `Psor`, with every other sweep in reverse.
    Ssor,
    /// Every update sees the velocities of the sweep before.
    Jacobi,
    /// Accelerated projected gradient descent.
    Apgd,
    /// A smoothing, proximal Newton method on a sparse factor.
    Newton,
    /// Lemke's complementary pivoting, on polygons.
    Lemke,
    /// Baraff's form of Dantzig's pivoting.
    Dantzig,
    /// Anitescu and Hart's fixed point over P1.
    FixedPoint1,
    /// Their fixed point over P1 and P2.
    FixedPoint2,
    /// One round of that.
    FixedPoint3,
}

/// How to solve a problem.
#[derive(Clone, Copy, Debug)]
pub struct Options {
    /// The contact law.
    pub law: Law,
    /// The iteration.
    pub method: Method,
    /// Over-relaxation, inside the projection.
    pub omega: f64,
    /// The share of each update that is taken, outside the projection.
    pub lambda: f64,
    /// Stop at this residual.
    pub tolerance: f64,
    /// Also stop when no update of a sweep changed its constraint's velocity by this much.
    pub negligible_velocity: f64,
    /// Stop after this many sweeps.
    pub max_sweeps: usize,
    /// Go on past the tolerance, towards `aim`, until this many sweeps are made.
    pub spare_sweeps: usize,
    /// The residual beyond which spare sweeps are not worth making.
    pub aim: f64,
    /// The sides of a polygon of friction.
    pub facets: usize,
    /// Whether a method on a matrix measures every iteration, and keeps the measurements.
    pub keeps_history: bool,
}

impl Options {
    /// Exact Coulomb friction to a `tolerance`, for however long that takes.
    pub fn exact(method: Method, tolerance: f64) -> Self {
        Self {
            law: Law::Coulomb,
            method,
            omega: 1.0,
            lambda: 1.0,
            tolerance,
            negligible_velocity: 0.0,
            max_sweeps: usize::MAX,
            spare_sweeps: 0,
            aim: 0.0,
            facets: 8,
            keeps_history: false,
        }
    }

    /// Whether the problem must be written out as a matrix.
    pub fn needs_matrix(&self) -> bool {
        use Method::{Jacobi, Nncg, Psor, Ssor};
        self.law == Law::Polyhedral || !matches!(self.method, Nncg | Psor | Ssor | Jacobi)
    }
}

/// One answer on the way to the last.
#[derive(Clone, Copy, Debug)]
pub struct Sample {
    /// The iterations up to it.
    pub iteration: usize,
    /// The time up to it.
    pub seconds: f64,
    /// The method that gave it.
    pub method: Method,
    /// Its error.
    pub error: f64,
    /// `½ rᵀ W r + qᵀ r`.
    pub objective: f64,
}

/// How a solve ended.
#[derive(Clone, Copy, Debug, Default)]
pub struct Outcome {
    /// The sweeps made, or the iterations or pivots.
    pub sweeps: usize,
    /// The norm of the last sweep's velocity corrections over that of the bodies' whole change of
    /// velocity. It is not weighted by mass, which would hide a heavy body sinking into a light one.
    pub residual: f64,
    /// How many times their own share of the load the bodies bear: the norm of the velocities that the first
    /// guess gives contact by contact, over that of the bodies' whole change. Only sweeps measure it.
    pub burden: f64,
}

/// One visit to every block.
#[derive(Clone, Copy)]
pub(crate) enum Pass {
    /// Apply the first guess of the impulses to the bodies, or the changes that a deferred pass left.
    ApplyStep,
    Relax(Rule),
    /// Only sum `λᵀ bias`, in the place of the energy.
    Weigh,
    /// Multiply all impulses and velocities.
    Scale(f64),
}

#[derive(Clone, Copy, PartialEq)]
pub(crate) struct Rule {
    pub law: Law,
    pub omega: f64,
    pub lambda: f64,
    /// Before its update, each impulse moves on by `β` times its last step.
    pub beta: f64,
    pub accelerated: bool,
    pub backward: bool,
    pub deferred: bool,
}

impl Rule {
    /// With its momentum, and all else at the defaults.
    #[inline(always)]
    pub fn usual(self) -> Self {
        Self {
            law: Law::Coulomb,
            omega: 1.0,
            lambda: 1.0,
            backward: false,
            deferred: false,
            ..self
        }
    }
}

impl Pass {
    #[inline(always)]
    pub fn is_backward(&self) -> bool {
        matches!(self, Pass::Relax(Rule { backward: true, .. }))
    }
}

/// The size of the impulses `d` that a pass applied.
#[derive(Clone, Copy, Default)]
pub(crate) struct Change {
    /// `Σ dᵀ W d` over the blocks.
    pub energy: f64,
    /// `Σ |W d|²`.
    pub velocity_squared: f64,
    /// The largest `|W d|²`.
    pub peak_squared: f64,
}

impl AddAssign for Change {
    #[inline(always)]
    fn add_assign(&mut self, other: Self) {
        self.energy += other.energy;
        self.velocity_squared += other.velocity_squared;
        self.peak_squared = self.peak_squared.max(other.peak_squared);
    }
}

/// Applies the first guess, unless an earlier solve did, and returns its `Σ |W λ|²`.
pub(crate) fn start<T: Real>(system: &mut System<T>, options: &Options) -> f64 {
    let guess = system.guess.unwrap_or_else(|| {
        let change = system.pass(&Pass::ApplyStep);
        system.start_mechanisms(options);
        change.velocity_squared
    });
    *system.guess.insert(guess)
}

pub(crate) fn solve<T: Real>(system: &mut System<T>, options: &Options) -> Outcome {
    let mut outcome = Outcome::default();
    if system.constraints() == 0 {
        return outcome;
    }
    let Options { law, method, omega, lambda, .. } = *options;
    let (accelerated, deferred) = (method == Method::Nncg, method == Method::Jacobi);
    let mut rule = Rule { law, omega, lambda, beta: 0.0, accelerated, backward: false, deferred };

    let guess = start(system, options);
    let is_alone = system.has_only_feet();
    let spare = options.spare_sweeps.min(if is_alone { SPARE_ALONE } else { usize::MAX });
    let Persistence { rounding, patience } = Persistence::of(system.is_levered());
    let noise = (rounding * T::EPSILON).powi(2) * guess;
    let floor = STILL * STILL * system.constraints() as f64;
    let negligible = (options.negligible_velocity / system.units.velocity).powi(2);
    let (mut scale, mut momentum) = (0.0, Momentum::new().patient(patience));
    loop {
        let mut change = if is_alone { Change::default() } else { system.pass(&Pass::Relax(rule)) };
        if deferred {
            system.pass(&Pass::ApplyStep);
        }
        change += system.relax_mechanisms(rule.beta, law, is_alone);
        outcome.sweeps += 1;
        // The scale settles quickly, so it is measured ever more rarely. A solve that ends on a
        // negligible velocity has no use for it.
        let is_measured = outcome.sweeps.is_power_of_two() && negligible == 0.0;
        if is_measured {
            scale = system.speed_squared();
        }
        // Two bodies share each correction, so their own squares add up to half of its square.
        outcome.residual =
            (0.5 * change.velocity_squared / (scale + floor)).sqrt() / (omega * lambda);
        outcome.burden = if is_alone { 0.0 } else { (guess / (scale + floor)).sqrt() };
        let polished = outcome.residual <= options.aim
            || change.velocity_squared <= noise
            || outcome.sweeps >= spare;
        if outcome.residual <= options.tolerance && polished
            || change.peak_squared < negligible
            || outcome.sweeps >= options.max_sweeps
            || !change.energy.is_finite()
        {
            // Every solve ends on a plain sweep, which leaves the impulses in their cones.
            return outcome;
        }
        if accelerated && is_measured && outcome.sweeps >= FIRST_CHECK && outcome.burden > DEEP {
            system.stop_rebound();
        }
        rule.beta = if accelerated && !is_alone { momentum.beta(change.energy) } else { 0.0 };
        rule.backward = method == Method::Ssor && !rule.backward;
    }
}
