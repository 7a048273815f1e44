//! The solve of an articulation's rows by block pivoting, and later corrections with the same factor.

use super::Articulation;
use super::node::{Node, Twist, WIDTH, load};
use crate::pass::UpdateSize;
use crate::simd::lanes::align_stack;
use cairnsim_tuning::articulations as tuning;
use fearless_simd::{Simd, dispatch, prelude::*};

/// A row that must be held at a bound, or freed from one.
struct Violation {
    node: usize,
    row: usize,
    velocity: f64,
}

impl Articulation {
    /// The impulse of a row, in N s. Rows count in the order in which they were added.
    #[inline]
    pub fn impulse(&self, row: usize) -> f64 {
        let (node, lane) = self.places[row];
        self.nodes[node].impulse[lane]
    }

    /// Adds the effect of the rows' warm start to `velocities`.
    pub(crate) fn apply_warm_start(&mut self) {
        self.work.clear();
        self.work.extend(self.nodes.iter().map(|node| node.impulse));
        // The sub-bodies of a split body start from zero here, and the body gains their mean.
        let mut changes = vec![[0.0; 6]; self.graph.inverse_masses.len()];
        dispatch!(self.level(), simd => self.graph.push(simd, &self.work, &mut changes));
        let mut sub_bodies = vec![1.0; self.bodies.len()];
        for (sub_body, &original) in (self.bodies.len()..).zip(&self.graph.split_from) {
            changes[original] =
                std::array::from_fn(|d| changes[original][d] + changes[sub_body][d]);
            sub_bodies[original] += 1.0;
        }
        for ((velocity, change), sub_bodies) in
            self.velocities.iter_mut().zip(changes).zip(sub_bodies)
        {
            velocity.iter_mut().zip(change).for_each(|(sum, part)| *sum += part / sub_bodies);
        }
    }

    /// `λᵀ J Δv` over the rows, in J.
    pub(crate) fn work(&self) -> f64 {
        let dot = |a: &[f64], b: &[f64]| -> f64 { a.iter().zip(b).map(|(a, b)| a * b).sum() };
        let ends = self.graph.ends.iter().map(|end| {
            let impulse = end.jacobian.map(|lane| dot(&lane, &self.nodes[end.node].impulse));
            dot(&impulse, &self.velocities[self.original(end.body)])
        });
        ends.sum()
    }

    /// Scales the rows' impulses. The caller must scale the velocities. The next solve restores any bound that this
    /// crosses.
    pub(crate) fn scale(&mut self, factor: f64) {
        for node in &mut self.nodes {
            node.impulse.iter_mut().chain(&mut node.step).for_each(|impulse| *impulse *= factor);
        }
    }

    /// Stores another method's solution: the `impulses` of the rows, and the `changes` of velocity of all bodies, by
    /// slot. It also makes the factor, which [`Articulation::correct`] needs.
    pub(crate) fn store_solution(&mut self, impulses: &[f64], changes: &[Twist]) {
        for (&(node, r), &impulse) in self.places.iter().zip(impulses) {
            let node = &mut self.nodes[node];
            node.impulse[r] = impulse;
            node.held[r] = node.is_bounded(r) && node.is_near_bound(r);
        }
        self.velocities = self.bodies.iter().map(|&body| changes[body as usize]).collect();
        dispatch!(self.level(), simd => self.factor.compute(simd, &self.graph, &self.nodes));
    }

    /// Solves the rows and the condensed contacts, from the `velocities` that the sweep of the patches has left.
    ///
    /// Returns the size of the update, in SI units. If `is_all_condensed`, no sweep disturbs the articulation, and only
    /// the error that remains is returned.
    pub(crate) fn relax(
        &mut self,
        beta: f64,
        has_friction: bool,
        is_all_condensed: bool,
    ) -> UpdateSize {
        self.spare.clone_from(&self.velocities);
        for &original in &self.graph.split_from {
            self.velocities.push(self.velocities[original]);
        }
        for node in &mut self.nodes {
            for (impulse, step) in node.impulse.iter_mut().zip(&mut node.step) {
                (*impulse, *step) = (*impulse + beta * *step, -*impulse);
            }
        }
        let rounds = match self.sweeps > 0 && !is_all_condensed {
            true => tuning::LATER_CONTACT_ITERATIONS,
            false => tuning::FIRST_CONTACT_ITERATIONS,
        };
        let inner = (rounds, has_friction);
        let mut change = dispatch!(self.level(), simd => self.pivot(simd, inner));
        self.sweeps += 1;
        for node in &mut self.nodes {
            node.step.iter_mut().zip(node.impulse).for_each(|(step, impulse)| *step += impulse);
        }
        self.velocities.truncate(self.bodies.len());
        if is_all_condensed {
            return change;
        }
        for ((now, before), inverse_mass) in
            self.velocities.iter().zip(&self.spare).zip(&self.graph.inverse_masses)
        {
            let square = |d: usize| (now[d] - before[d]).powi(2);
            let energy = (0..3).map(square).sum::<f64>() / inverse_mass[0]
                + (3..6).map(square).sum::<f64>() / inverse_mass[1];
            let speed = energy * inverse_mass[0];
            change += UpdateSize { energy, velocity_squared: speed, peak_squared: speed };
        }
        change
    }

    /// Block pivoting: solves, and then holds or frees the rows that violate their bounds' conditions, until none does.
    /// Returns the error that remains in the condensed contacts and the rows.
    #[inline(always)]
    fn pivot<S: Simd>(&mut self, simd: S, inner: (usize, bool)) -> UpdateSize {
        align_stack();
        let (mut fewest, mut block_pivots_left) = (usize::MAX, tuning::STALLED_BLOCK_PIVOTS);
        let mut violations = Vec::new();
        let mut left = UpdateSize::default();
        for pivots in 0..=tuning::MAX_PIVOTS {
            left = self.solve(simd, inner);
            let squared = self.find_violations(simd, &mut violations);
            if violations.is_empty() {
                left +=
                    UpdateSize { energy: 0.0, velocity_squared: squared, peak_squared: squared };
                return left;
            } else if pivots == tuning::MAX_PIVOTS {
                break;
            } else if violations.len() < fewest {
                (fewest, block_pivots_left) = (violations.len(), tuning::STALLED_BLOCK_PIVOTS);
            } else {
                block_pivots_left = block_pivots_left.saturating_sub(1);
            }
            for &Violation { node, row, .. } in
                &violations[if block_pivots_left > 0 { 0 } else { violations.len() - 1 }..]
            {
                self.nodes[node].held[row] ^= true;
            }
            self.is_factored = false;
        }
        let before = self.velocities[..self.bodies.len()].to_vec();
        self.shift(simd, |node, _, r| {
            node.impulse[r].max(node.bounds[0][r]).min(node.bounds[1][r])
        });
        let moved =
            before.as_flattened().iter().zip(self.velocities.as_flattened()).map(|(a, b)| a - b);
        let squared =
            violations.iter().map(|violation| violation.velocity).chain(moved).map(|u| u * u).sum();
        left += UpdateSize { energy: 0.0, velocity_squared: squared, peak_squared: squared };
        left
    }

    /// One linear solve, with the held rows' impulses at their bounds and the redundant rows' at zero.
    #[inline(always)]
    fn solve<S: Simd>(&mut self, simd: S, inner: (usize, bool)) -> UpdateSize {
        if !std::mem::replace(&mut self.is_factored, true) {
            self.factor.compute(simd, &self.graph, &self.nodes);
            self.condensed.condense(simd, &self.graph, &self.nodes, &self.factor);
        }
        self.shift(simd, |node, inverse, r| match node.held[r] {
            _ if inverse != 0.0 => node.impulse[r],
            true => node.bound(r),
            false => 0.0,
        });
        for (node, lane) in self.nodes.iter().zip(&mut self.work) {
            let rates = self.graph.rates(simd, node, &self.velocities);
            let given = load(simd, &node.compliance) * load(simd, &node.impulse);
            (-(load(simd, &rates) + load(simd, &node.bias) + given)).store_array(lane);
        }
        self.factor.forward(simd, &self.graph, &self.nodes, &mut self.work);
        let left = self.condensed.solve(
            simd,
            (&self.graph, &self.factor),
            inner,
            &mut self.work,
            &mut self.velocities,
        );
        self.factor.backward(simd, &self.graph, &self.nodes, &mut self.work);
        self.apply(simd);
        left
    }

    /// Sets each row's impulse to `to(node, D⁻¹, row)`, and updates the velocities to match.
    #[inline(always)]
    fn shift<S: Simd>(&mut self, simd: S, to: impl Fn(&Node, f64, usize) -> f64) {
        self.work.clear();
        self.work.resize(self.nodes.len(), [0.0; WIDTH]);
        let mut is_needed = false;
        for ((node, inverse), lane) in
            self.nodes.iter().zip(&self.factor.inverse).zip(&mut self.work)
        {
            for r in 0..node.rows.min(WIDTH) {
                lane[r] = to(node, inverse[r], r) - node.impulse[r];
                is_needed |= lane[r] != 0.0;
            }
        }
        if is_needed {
            self.apply(simd);
        }
    }

    /// Adds `work` to the impulses, and its effect to the velocities.
    #[inline(always)]
    fn apply<S: Simd>(&mut self, simd: S) {
        self.graph.push(simd, &self.work, &mut self.velocities);
        for (node, lane) in self.nodes.iter_mut().zip(&self.work) {
            node.impulse.iter_mut().zip(lane).for_each(|(impulse, change)| *impulse += change);
        }
    }

    /// Lists the free rows that are past a bound, and the held rows whose velocity would take them off theirs. Returns
    /// the sum of the squared velocities of the other free rows with bounds, which their regularisation leaves.
    #[inline(always)]
    fn find_violations<S: Simd>(&self, simd: S, violations: &mut Vec<Violation>) -> f64 {
        let mut given = 0.0;
        violations.clear();
        for (index, node) in self.nodes.iter().enumerate().filter(|(_, node)| node.bounded != 0) {
            let rates = self.graph.rates(simd, node, &self.velocities);
            for r in (0..node.rows.min(WIDTH)).filter(|&r| node.is_bounded(r)) {
                let ([low, high], impulse) =
                    (node.bounds.each_ref().map(|lane| lane[r]), node.impulse[r]);
                let velocity = rates[r] + node.bias[r] + node.compliance[r] * impulse;
                let inward = if node.bound(r) == low { -velocity } else { velocity };
                let is_violated = match node.held[r] {
                    true => {
                        low < high
                            && inward
                                > tuning::RELEASE_VELOCITY * (rates[r].abs() + node.bias[r].abs())
                    }
                    false => impulse < low || impulse > high,
                };
                if is_violated {
                    violations.push(Violation { node: index, row: r, velocity });
                } else if !node.held[r] {
                    given += velocity * velocity;
                }
            }
        }
        given
    }
}

impl Articulation {
    /// One step of Newton's method with the last solve's factor: finds the impulses that cancel `errors`, which has a
    /// velocity for each row in the order given. It overwrites each error with that row's impulse, and returns the
    /// changes of the bodies' velocities.
    pub fn correct(&mut self, errors: &mut [f64]) -> &[Twist] {
        self.work.clear();
        self.work.resize(self.nodes.len(), [0.0; WIDTH]);
        for (&(node, lane), error) in self.places.iter().zip(&*errors) {
            self.work[node][lane] = -error;
        }
        self.spare.clear();
        self.spare.resize(self.graph.inverse_masses.len(), [0.0; 6]);
        dispatch!(self.level(), simd => {
            align_stack();
            self.factor.forward(simd, &self.graph, &self.nodes, &mut self.work);
            self.factor.backward(simd, &self.graph, &self.nodes, &mut self.work);
            self.graph.push(simd, &self.work, &mut self.spare);
        });
        for (&(node, lane), error) in self.places.iter().zip(errors) {
            *error = self.work[node][lane];
        }
        &self.spare[..self.bodies.len()]
    }

    /// Whether a row was at a bound when the solve ended.
    #[inline]
    pub fn is_at_bound(&self, row: usize) -> bool {
        let (node, lane) = self.places[row];
        self.nodes[node].held[lane]
    }
}
