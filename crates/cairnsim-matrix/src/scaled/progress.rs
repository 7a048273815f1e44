//! Keeps the best answer that any method has offered, and says when to stop.

use super::problem::{Task, Values, dot};
use cairnsim_solve::Method;
use std::time::Instant;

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

/// The error of some impulses and their velocities.
pub(crate) type Yardstick<'a, const D: usize> = dyn Fn(&[[f64; D]], &[[f64; D]]) -> f64 + 'a;

#[derive(Clone, Copy)]
pub(crate) struct Limits<'a> {
    pub tolerance: f64,
    pub iterations: usize,
    pub go_on: &'a dyn Fn() -> bool,
}

pub(crate) struct Progress<'a, const D: usize> {
    pub task: Task<'a, D>,
    yardstick: &'a Yardstick<'a, D>,
    pub limits: Limits<'a>,
    pub best: Values<D>,
    pub error: f64,
    /// The method that found the best answer, and the one at work.
    pub finder: Method,
    pub method: Method,
    pub iterations: usize,
    /// The error when it last fell by a tenth, and the iterations up to then.
    milestone: (f64, usize),
    pub history: Option<(Instant, Vec<Sample>)>,
}

impl<'a, const D: usize> Progress<'a, D> {
    /// An `offer` of a first guess must follow.
    pub fn new(
        task: Task<'a, D>,
        yardstick: &'a Yardstick<'a, D>,
        limits: Limits<'a>,
        method: Method,
    ) -> Self {
        let (best, error) = (task.zeros(), f64::INFINITY);
        let (finder, milestone) = (method, (error, 0));
        Self {
            task,
            yardstick,
            limits,
            best,
            error,
            finder,
            method,
            iterations: 0,
            milestone,
            history: None,
        }
    }

    /// Returns its error.
    pub fn offer(&mut self, r: &[[f64; D]]) -> f64 {
        let u = self.task.velocities(r);
        let error = (self.yardstick)(r, &u);
        if let Some((began, history)) = &mut self.history {
            let work = |u: &[[f64; D]]| dot(r.as_flattened(), u.as_flattened());
            history.push(Sample {
                iteration: self.iterations,
                seconds: began.elapsed().as_secs_f64(),
                method: self.method,
                error,
                objective: 0.5 * (work(&u) + work(self.task.free)),
            });
        }
        if error < self.error {
            self.best.copy_from_slice(r);
            (self.error, self.finder) = (error, self.method);
        }
        if error < 0.9 * self.milestone.0 {
            self.milestone = (error, self.iterations);
        }
        error
    }

    pub fn is_late(&self) -> bool {
        self.iterations >= self.limits.iterations || !(self.limits.go_on)()
    }

    pub fn is_over(&self) -> bool {
        self.error <= self.limits.tolerance || self.is_late()
    }

    /// Whether the error has all but stood still for this many iterations, and for as many as came before.
    pub fn has_stalled(&self, patience: usize) -> bool {
        self.iterations - self.milestone.1 > patience.max(self.milestone.1)
    }
}
