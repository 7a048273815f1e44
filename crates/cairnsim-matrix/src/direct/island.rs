//! The problem of one island, and its solution by an augmented Lagrangian in the bodies' velocities.
//!
//! With the limits of friction held fixed, the velocities minimise a convex function whose gradient is
//! `M Δv − Jᵀ P(λ − ρ u)`, where `P` projects on to those limits. Newton's method finds that minimum, with the matrix
//! `M + ρ Jᵀ P′ J`. Then `λ` becomes `P(λ − ρ u)`, the limits follow it, and the penalty `ρ` rises. The matrix has six
//! rows for each body, however many redundant points join them, and `λ` moves no further than it must.
//!
//! Each velocity is multiplied by the root of its mass, so that `M` is the identity.

use super::cholesky::{Cholesky, add, dot};
use super::constraint::{Constraint, Limit, Slope};
use crate::pattern::Pattern;
use cairnsim_solve::Twist;
use cairnsim_tuning::direct as tuning;
use cairnsim_tuning::matrix::MAX_FACTOR_NUMBERS;
use glam::DVec2;
use std::array::from_fn;

/// The Jacobian of a constraint's two rows for one body.
#[derive(Clone, Copy)]
pub(super) struct End {
    /// The body's number within the island.
    pub body: usize,
    pub rows: [Twist; 2],
}

#[derive(Clone, Default)]
pub(super) struct Island {
    pub constraints: Vec<Constraint>,
    pub ends: Vec<End>,
    /// `Δv` of each body.
    pub changes: Vec<Twist>,
    /// The momentum that the impulses do not account for: `Δv − Jᵀ λ`, less that of adhesion.
    imbalance: Vec<Twist>,
    /// What is added to the norm of `Δv` before an error is divided by it.
    pub floor: f64,
    /// The number of factorisations so far.
    pub iterations: usize,
}

fn norm(twists: &[Twist]) -> f64 {
    twists.iter().map(|twist| dot(twist, twist)).sum::<f64>().sqrt()
}

impl Island {
    /// Gives the bodies the momentum of the impulses, and the constraints, which hold their biases, their velocities.
    pub fn start(&mut self) {
        let mut changes = std::mem::take(&mut self.changes);
        self.push(&mut changes, |k| self.constraints[k].impulse);
        self.imbalance = vec![[0.0; 6]; changes.len()];
        let velocities = self.velocities_of(&changes);
        self.constraints.iter_mut().zip(velocities).for_each(|(it, own)| it.velocity += own);
        self.changes = changes;
        self.update_radii();
    }

    /// The symbolic factorisation, unless it would take more block products than `max_work`.
    pub fn analyse(&self, max_work: usize) -> Option<Pattern> {
        let mut pairs = Vec::new();
        for ends in self.constraints.iter().map(|it| &self.ends[it.ends.clone()]) {
            for (k, first) in ends.iter().enumerate() {
                pairs.extend(ends[..k].iter().map(|second| [first.body, second.body]));
            }
        }
        pairs.dedup();
        pairs.sort_unstable();
        pairs.dedup();
        let start = |body: usize| pairs.partition_point(|pair| pair[0] < body);
        let starts: Vec<_> = (0..=self.changes.len()).map(start).collect();
        let columns: Vec<_> = pairs.iter().map(|pair| pair[1]).collect();
        Pattern::analyse(&starts, &columns, [MAX_FACTOR_NUMBERS / 36, max_work])
    }

    /// `J x` for each constraint.
    fn velocities_of(&self, x: &[Twist]) -> Vec<DVec2> {
        let of_end = |end: &End| {
            DVec2::new(dot(&end.rows[0], &x[end.body]), dot(&end.rows[1], &x[end.body]))
        };
        let of = |it: &Constraint| self.ends[it.ends.clone()].iter().map(of_end).sum();
        self.constraints.iter().map(of).collect()
    }

    /// Adds `Jᵀ λ` to `momenta`, given the `impulse` of each constraint.
    fn push(&self, momenta: &mut [Twist], impulse: impl Fn(usize) -> DVec2) {
        for (k, constraint) in self.constraints.iter().enumerate() {
            let impulse = impulse(k);
            for end in self.ends[constraint.ends.clone()].iter().filter(|_| impulse != DVec2::ZERO)
            {
                add(&mut momenta[end.body], &end.rows[0], impulse.x);
                add(&mut momenta[end.body], &end.rows[1], impulse.y);
            }
        }
    }

    fn update_radii(&mut self) {
        for k in 0..self.constraints.len() {
            if let Limit::Disc { normal, friction, cohesion } = self.constraints[k].limit {
                let pressure = self.constraints[normal].impulse.x;
                self.constraints[k].radius = (friction * pressure + cohesion).max(0.0);
            }
        }
    }

    /// The imbalance after a `step` of the velocities, if each constraint then has this `impulse`.
    fn gradient(&self, step: &[Twist], impulse: impl Fn(usize) -> DVec2) -> Vec<Twist> {
        let mut gradient = self.imbalance.clone();
        gradient.iter_mut().zip(step).for_each(|(sum, own)| add(sum, own, 1.0));
        self.push(&mut gradient, |k| self.constraints[k].impulse - impulse(k));
        gradient
    }

    /// The error relative to the bodies' changes of velocity, in the norm of their kinetic energy. A small velocity at
    /// each contact can add up to a large one of a slender structure, so it counts many times over.
    pub fn error(&self) -> f64 {
        let squared = |it: &Constraint| {
            it.response(DVec2::ZERO, tuning::VELOCITY_WEIGHT).distance_squared(it.impulse)
                * it.delassus
        };
        let of_laws = self.constraints.iter().map(squared).sum::<f64>().sqrt();
        (of_laws + norm(&self.imbalance)) / (norm(&self.changes) + self.floor)
    }

    /// Newton's direction for a `gradient`, given the `slope` of each constraint.
    fn direction(
        &mut self,
        matrix: &mut Cholesky,
        gradient: &[Twist],
        slope: impl Fn(&Self, usize) -> Slope,
    ) -> Vec<Twist> {
        let mut rows = Vec::new();
        matrix.reset();
        for (k, constraint) in self.constraints.iter().enumerate() {
            for (axis, mass) in slope(self, k).into_iter().filter(|&(_, mass)| mass > 0.0) {
                let along = |end: &End| -> (usize, Twist) {
                    (end.body, from_fn(|i| end.rows[0][i] * axis.x + end.rows[1][i] * axis.y))
                };
                rows.clear();
                rows.extend(self.ends[constraint.ends.clone()].iter().map(along));
                for (i, first) in &rows {
                    rows.iter()
                        .for_each(|(j, second)| matrix.add_outer([*i, *j], [first, second], mass));
                }
            }
        }
        matrix.factor();
        self.iterations += 1;
        matrix.solve(gradient).into_iter().map(|twist| twist.map(|value| -value)).collect()
    }

    /// How far to go along a `direction` from a `step`: to where the convex function stops falling, and at most all the
    /// way. `velocities` are `J` times each of the two.
    fn line_search(
        &self,
        [step, direction]: [&[Twist]; 2],
        velocities: [&[DVec2]; 2],
        penalty: f64,
    ) -> f64 {
        let along =
            |twists: &[Twist]| twists.iter().zip(direction).map(|(a, b)| dot(a, b)).sum::<f64>();
        let (start, curvature) = (along(&self.imbalance) + along(step), along(direction));
        let derivative = |length: f64| {
            let each = self.constraints.iter().zip(velocities[0].iter().zip(velocities[1]));
            let work = each.map(|(it, (&change, &rate))| {
                (it.response(change + rate * length, penalty) - it.impulse).dot(rate)
            });
            start + curvature * length - work.sum::<f64>()
        };
        let enough = tuning::LINE_SEARCH_TOLERANCE * derivative(0.0).abs();
        let (mut low, mut high) = (0.0_f64, 1.0_f64);
        if derivative(high) <= enough {
            return high;
        }
        // The search ends beyond the minimum, so that the constraint which stopped it enters the next matrix.
        for _ in 0..tuning::LINE_SEARCH_ROUNDS {
            let middle = (low * high).sqrt().max(high / 16.0);
            match derivative(middle) {
                ..0.0 => low = middle,
                rise if rise <= enough => return middle,
                _ => high = middle,
            }
        }
        high
    }

    /// One round: minimises with at most so many `iterations` after the first, and updates the impulses.
    fn update(&mut self, matrix: &mut Cholesky, penalty: f64, iterations: usize) {
        let linear: Vec<_> = self.constraints.iter().map(|it| it.linearised(penalty)).collect();
        let gradient = self.gradient(&[], |k| linear[k].0);
        let mut step = self.direction(matrix, &gradient, |_, k| linear[k].1);
        let mut changes = self.velocities_of(&step);
        let enough = tuning::INNER_TOLERANCE * norm(&step)
            + tuning::TOLERANCE * tuning::INNER_TOLERANCE * (norm(&self.changes) + self.floor);
        for iteration in 0.. {
            let gradient =
                self.gradient(&step, |k| self.constraints[k].response(changes[k], penalty));
            if iteration == iterations || norm(&gradient) <= enough {
                self.imbalance = gradient;
                break;
            }
            let direction = self.direction(matrix, &gradient, |own, k| {
                own.constraints[k].slope(changes[k], penalty)
            });
            let rates = self.velocities_of(&direction);
            let length = self.line_search([&step, &direction], [&changes, &rates], penalty);
            step.iter_mut().zip(&direction).for_each(|(sum, own)| add(sum, own, length));
            changes.iter_mut().zip(rates).for_each(|(sum, rate)| *sum += rate * length);
        }
        for (constraint, change) in self.constraints.iter_mut().zip(changes) {
            constraint.impulse = constraint.response(change, penalty);
            constraint.velocity += change;
        }
        self.changes.iter_mut().zip(&step).for_each(|(sum, own)| add(sum, own, 1.0));
        self.update_radii();
    }

    /// Iterates until the error is within its tolerance or stops falling, and keeps the best iterate.
    ///
    /// While no contact opens, closes or slips, the problem is linear, and the highest penalty solves it at once.
    /// Otherwise the penalty must rise gradually, since Newton's method finds only a few such changes at a time.
    pub fn solve(&mut self, matrix: &mut Cholesky) {
        let mut trial = self.clone();
        loop {
            trial.update(matrix, tuning::MAX_PENALTY, 0);
            self.iterations = trial.iterations;
            if trial.error() < tuning::LINEAR_PROGRESS * self.error() {
                self.clone_from(&trial);
            } else {
                break;
            }
            if self.error() <= tuning::TOLERANCE {
                return;
            }
        }
        trial.clone_from(self);
        let (mut penalty, mut stalls) = (tuning::FIRST_PENALTY, 0);
        while self.error() > tuning::TOLERANCE
            && stalls < tuning::MAX_STALLS
            && trial.iterations < tuning::MAX_ITERATIONS
        {
            trial.update(matrix, penalty, tuning::MAX_INNER_ITERATIONS);
            let (error, least) = (trial.error(), self.error());
            let has_stalled = penalty == tuning::MAX_PENALTY && error > tuning::PROGRESS * least;
            stalls = if has_stalled { stalls + 1 } else { 0 };
            if error < least {
                self.clone_from(&trial);
            }
            penalty = (penalty * tuning::PENALTY_GROWTH).min(tuning::MAX_PENALTY);
        }
        self.iterations = trial.iterations;
    }
}
