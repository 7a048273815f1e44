//! The measure of error and the stopping test that all methods share.
//!
//! A method only offers iterates, and the one of least error is kept. So a fallback to another method cannot make the
//! solution worse, and no method judges its own success.

use super::problem::{ScaledProblem, Values, dot};
use cairnsim_solve::Method;
use cairnsim_tuning::matrix as tuning;
use std::time::Instant;

/// One iterate of a solve's history.
#[derive(Clone, Copy, Debug)]
pub struct Sample {
    /// The number of iterations made so far.
    pub iteration: usize,
    /// The time since the solve began, in s.
    pub seconds: f64,
    /// The method that gave this iterate.
    pub method: Method,
    /// The relative error of this iterate.
    pub error: f64,
    /// The objective `½ rᵀ W r + qᵀ r`, which the relaxed problem minimises.
    pub objective: f64,
}

/// A function that gives the error of impulses `r` with their velocities `u`.
pub(crate) type ErrorFunction<'a, const D: usize> = dyn Fn(&[[f64; D]], &[[f64; D]]) -> f64 + 'a;

#[derive(Clone, Copy)]
pub(crate) struct Limits<'a> {
    pub tolerance: f64,
    pub iterations: usize,
    pub go_on: &'a dyn Fn() -> bool,
}

/// The state of a solve: the best iterate so far, and the work done.
pub(crate) struct Progress<'a, const D: usize> {
    pub problem: ScaledProblem<'a, D>,
    error_of: &'a ErrorFunction<'a, D>,
    pub limits: Limits<'a>,
    pub best: Values<D>,
    pub error: f64,
    /// The method that found the best iterate.
    pub best_method: Method,
    /// The method that is running.
    pub method: Method,
    pub iterations: usize,
    /// The error when the solve last made progress, as `tuning::PROGRESS` defines that.
    milestone: f64,
    /// The number of iterations when the solve last made progress.
    milestone_iterations: usize,
    pub history: Option<(Instant, Vec<Sample>)>,
}

impl<'a, const D: usize> Progress<'a, D> {
    /// The state before any iterate. The caller must then `offer` a first guess.
    pub fn new(
        problem: ScaledProblem<'a, D>,
        error_of: &'a ErrorFunction<'a, D>,
        limits: Limits<'a>,
        method: Method,
    ) -> Self {
        let (best, error) = (problem.zeros(), f64::INFINITY);
        Self {
            problem,
            error_of,
            limits,
            best,
            error,
            best_method: method,
            method,
            iterations: 0,
            milestone: error,
            milestone_iterations: 0,
            history: None,
        }
    }

    /// Measures the impulses `r`, keeps them if they are the best so far, and returns their error.
    pub fn offer(&mut self, r: &[[f64; D]]) -> f64 {
        let u = self.problem.velocities(r);
        let error = (self.error_of)(r, &u);
        if let Some((began, history)) = &mut self.history {
            let work = |u: &[[f64; D]]| dot(r.as_flattened(), u.as_flattened());
            history.push(Sample {
                iteration: self.iterations,
                seconds: began.elapsed().as_secs_f64(),
                method: self.method,
                error,
                objective: 0.5 * (work(&u) + work(self.problem.free)),
            });
        }
        if error < self.error {
            self.best.copy_from_slice(r);
            (self.error, self.best_method) = (error, self.method);
        }
        if error < tuning::PROGRESS * self.milestone {
            (self.milestone, self.milestone_iterations) = (error, self.iterations);
        }
        error
    }

    /// Whether the iterations are used up, or the caller has asked to stop.
    pub fn is_late(&self) -> bool {
        self.iterations >= self.limits.iterations || !(self.limits.go_on)()
    }

    pub fn is_over(&self) -> bool {
        self.error <= self.limits.tolerance || self.is_late()
    }

    /// Whether the solve has made no progress for `max_stalled` iterations, and for as many as came before its last
    /// progress.
    pub fn has_stalled(&self, max_stalled: usize) -> bool {
        self.iterations - self.milestone_iterations > max_stalled.max(self.milestone_iterations)
    }
}
