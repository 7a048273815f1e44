//! Solving a [`ContactProblem`]: the options, the call to the solver, and the solution.

use super::{ContactProblem, check_vector};
use crate::base::error::{Result, invalid, positive};
use crate::model::method::{Friction, Method};
use crate::model::settings::{Solver, refused};
use cairnsim_matrix::ErrorMeasure;
use cairnsim_solve as solve;
use std::borrow::Cow;
use std::time::Instant;

/// The options of [`ContactProblem::solve`]. Start from `SolveOptions::default()` and set fields.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct SolveOptions {
    /// The numerical method.
    pub method: Method,
    /// The friction law. The error is measured against this law too.
    pub friction: Friction,
    /// The number of sides of the polygon that replaces the friction cone, if the law has one. By default 8.
    pub facets: Option<usize>,
    /// The error to reach. By default 1e-8.
    pub tolerance: f64,
    /// The limit on wall-clock time, in s. Even with no limit, a method stops when its error has long ceased to fall.
    pub time_limit: Option<f64>,
    /// The most iterations, sweeps or pivots.
    pub max_iterations: Option<usize>,
    /// The over-relaxation factor of the sweeping methods, between 0 and 2.
    pub omega: Option<f64>,
    /// The impulses to start from. The pivoting methods always start from zero.
    pub guess: Option<Vec<f64>>,
    /// Whether to measure the error of every iteration, for [`Solution::history`]. It makes sweeps slower.
    pub history: bool,
}

impl Default for SolveOptions {
    fn default() -> Self {
        Self {
            method: Method::Auto,
            friction: Friction::Coulomb,
            facets: None,
            tolerance: 1e-8,
            time_limit: None,
            max_iterations: None,
            omega: None,
            guess: None,
            history: false,
        }
    }
}

/// One entry of a solve's convergence history.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Iterate {
    /// The number of iterations made up to this iterate.
    pub iteration: usize,
    /// The wall-clock time up to this iterate, in s.
    pub seconds: f64,
    /// The method that gave this iterate.
    pub method: Method,
    /// The iterate's error, measured as [`Solution::error`] is.
    pub error: f64,
    /// `½ rᵀ W r + qᵀ r`, which the convex relaxation of the problem minimises if `W` is symmetric.
    pub objective: f64,
}

/// The iterate of least error that a solve found.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Solution {
    /// Whether the error meets the tolerance.
    pub solved: bool,
    /// FCLIB's error measure, recomputed from the impulses: the norm of the natural map, divided by the norm of `q`.
    pub error: f64,
    /// The method that found the solution.
    pub method: Method,
    /// The total of the sweeps, Newton steps and pivots of all the methods that were tried.
    pub iterations: usize,
    /// The wall-clock time of the solve, in s, including the time to form `W`.
    pub seconds: f64,
    /// The impulses `r`, or the `z` of an LCP. The multipliers of equalities come last.
    pub impulses: Vec<f64>,
    /// The relative velocities `u`.
    pub velocities: Vec<f64>,
    /// The convergence history. It is empty unless [`SolveOptions::history`] was set.
    pub history: Vec<Iterate>,
    /// The number of multiply-add operations that Dantzig's method took, if it ran.
    pub operations: Option<u64>,
    /// A direction along which Dantzig's method found that the impulses grow without bound.
    pub ray: Option<Vec<f64>>,
}

impl ContactProblem {
    /// Solves the problem. Missing the tolerance is not an error: [`Solution::solved`] is then false, and the solution
    /// holds the iterate of least error.
    pub fn solve(&self, options: &SolveOptions) -> Result<Solution> {
        self.solve_while(options, || true)
    }

    /// Like [`solve`](Self::solve), but also stops as soon as `go_on` returns `false`. `go_on` is called often, so it
    /// should be quick.
    #[doc(hidden)]
    pub fn solve_while(
        &self,
        options: &SolveOptions,
        go_on: impl Fn() -> bool,
    ) -> Result<Solution> {
        let began = Instant::now();
        let SolveOptions { method, friction, facets, tolerance, max_iterations, omega, .. } =
            *options;
        let tolerance = Some(tolerance);
        let solver = Solver {
            method,
            friction,
            facets,
            tolerance,
            max_iterations,
            omega,
            ..Solver::default()
        };
        solver.check_numbers()?;
        solver.check_law()?;
        let time_limit =
            options.time_limit.map(|limit| positive("time_limit", limit)).transpose()?;
        let mut statement = Cow::Borrowed(&self.0);
        if let Some(guess) = &options.guess {
            check_vector("guess", guess, (self.cones().rows(), "one for each row"))?;
            statement.to_mut().guess.clone_from(guess);
        }
        if omega.is_some() && !method.is_sweeping() {
            return invalid(
                "omega",
                format!("means nothing to {method}; choose psor, ssor, jacobi or nncg"),
            );
        }
        let options = solve::Options {
            method: method.into_solve(),
            max_sweeps: max_iterations.unwrap_or(usize::MAX),
            keeps_history: options.history,
            ..solver.options(0)
        };
        let go_on =
            || time_limit.is_none_or(|limit| began.elapsed().as_secs_f64() < limit) && go_on();
        let answer = statement.solve(&options, ErrorMeasure::Fclib, &go_on).map_err(refused)?;
        let history = answer.history.iter().map(|sample| Iterate {
            iteration: sample.iteration,
            seconds: sample.seconds,
            method: Method::from_solve(sample.method),
            error: sample.error,
            objective: sample.objective,
        });
        Ok(Solution {
            solved: answer.outcome.residual <= options.tolerance,
            error: answer.outcome.residual,
            method: Method::from_solve(answer.method),
            iterations: answer.outcome.sweeps,
            seconds: began.elapsed().as_secs_f64(),
            history: history.collect(),
            impulses: answer.impulses,
            velocities: answer.velocities,
            operations: answer.operations,
            ray: answer.ray,
        })
    }
}
