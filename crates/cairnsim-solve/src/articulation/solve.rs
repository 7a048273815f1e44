//! Solving a mechanism's rows by block pivoting, and correcting them afterwards.

use super::factor::load;
use super::{Articulation, Node, Twist, WIDTH};
use crate::pass::Change;
use crate::simd::lanes::align_stack;
use fearless_simd::{Simd, dispatch, prelude::*};

/// In one sweep. The next goes on from there.
const MAX_PIVOTS: usize = 30;
/// After this many pivots that leave no fewer rows at fault, they change one row at a time (Murty's rule).
const PATIENCE: usize = 3;
/// Updates of the mechanism's own contacts, in the first sweep of a solve and in the others.
const ROUNDS: [usize; 2] = [100, 8];

/// Solving.
impl Articulation {
    /// The impulse of a row.
    #[inline]
    pub fn impulse(&self, row: usize) -> f64 {
        let (node, lane) = self.places[row];
        self.nodes[node].impulse[lane]
    }

    /// Adds the first guess to `velocities`.
    pub(crate) fn apply_guess(&mut self) {
        self.work.clear();
        self.work.extend(self.nodes.iter().map(|node| node.impulse));
        // The pieces of a body start at rest here, and their mean is what the body gains.
        let mut gains = vec![[0.0; 6]; self.graph.inverse_masses.len()];
        dispatch!(self.level(), simd => self.graph.push(simd, &self.work, &mut gains));
        let mut pieces = vec![1.0; self.bodies.len()];
        for (piece, &whole) in (self.bodies.len()..).zip(&self.graph.wholes) {
            gains[whole] = std::array::from_fn(|d| gains[whole][d] + gains[piece][d]);
            pieces[whole] += 1.0;
        }
        for ((velocity, gain), pieces) in self.velocities.iter_mut().zip(gains).zip(pieces) {
            velocity.iter_mut().zip(gain).for_each(|(sum, part)| *sum += part / pieces);
        }
    }

    /// Takes the `impulses` of its rows, and the changes of all bodies' velocities, from another method.
    pub(crate) fn adopt(&mut self, impulses: &[f64], changes: &[Twist]) {
        for (&(node, r), &impulse) in self.places.iter().zip(impulses) {
            let node = &mut self.nodes[node];
            node.impulse[r] = impulse;
            node.held[r] = node.is_bounded(r) && node.is_near_bound(r);
        }
        self.velocities = self.bodies.iter().map(|&body| changes[body as usize]).collect();
        dispatch!(self.level(), simd => self.factor.compute(simd, &self.graph, &self.nodes));
    }

    /// Solves the rows and the feet, from the `velocities` that the sweep has left. The change is in SI.
    /// If nothing else disturbs it, that is only what another sweep would change.
    pub(crate) fn relax(&mut self, beta: f64, has_friction: bool, is_alone: bool) -> Change {
        self.spare.clone_from(&self.velocities);
        for &whole in &self.graph.wholes {
            self.velocities.push(self.velocities[whole]);
        }
        for node in &mut self.nodes {
            for (impulse, step) in node.impulse.iter_mut().zip(&mut node.step) {
                (*impulse, *step) = (*impulse + beta * *step, -*impulse);
            }
        }
        let effort = (ROUNDS[usize::from(self.sweeps > 0 && !is_alone)], has_friction);
        let mut change = dispatch!(self.level(), simd => self.pivot(simd, effort));
        self.sweeps += 1;
        for node in &mut self.nodes {
            node.step.iter_mut().zip(node.impulse).for_each(|(step, impulse)| *step += impulse);
        }
        self.velocities.truncate(self.bodies.len());
        if is_alone {
            return change;
        }
        for ((now, before), inverse_mass) in
            self.velocities.iter().zip(&self.spare).zip(&self.graph.inverse_masses)
        {
            let square = |d: usize| (now[d] - before[d]).powi(2);
            let energy = (0..3).map(square).sum::<f64>() / inverse_mass[0]
                + (3..6).map(square).sum::<f64>() / inverse_mass[1];
            let speed = energy * inverse_mass[0];
            change += Change { energy, velocity_squared: speed, peak_squared: speed };
        }
        change
    }

    /// Returns what is left undone: of the feet, and of rows that are still wrongly at their bounds.
    #[inline(always)]
    fn pivot<S: Simd>(&mut self, simd: S, effort: (usize, bool)) -> Change {
        align_stack();
        let (mut fewest, mut patience) = (usize::MAX, PATIENCE);
        let mut faults = Vec::new();
        let mut left = Change::default();
        for pivots in 0..=MAX_PIVOTS {
            left = self.solve(simd, effort);
            let squared = self.find_faults(simd, &mut faults);
            if faults.is_empty() {
                left += Change { energy: 0.0, velocity_squared: squared, peak_squared: squared };
                return left;
            } else if pivots == MAX_PIVOTS {
                break;
            } else if faults.len() < fewest {
                (fewest, patience) = (faults.len(), PATIENCE);
            } else {
                patience = patience.saturating_sub(1);
            }
            for &(node, row, _) in &faults[if patience > 0 { 0 } else { faults.len() - 1 }..] {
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
        let squared = faults.iter().map(|fault| fault.2).chain(moved).map(|u| u * u).sum();
        left += Change { energy: 0.0, velocity_squared: squared, peak_squared: squared };
        left
    }

    /// With the rows that are held at their bounds, and redundant ones at zero.
    #[inline(always)]
    fn solve<S: Simd>(&mut self, simd: S, effort: (usize, bool)) -> Change {
        if !std::mem::replace(&mut self.is_factored, true) {
            self.factor.compute(simd, &self.graph, &self.nodes);
            self.footing.condense(simd, &self.graph, &self.nodes, &self.factor);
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
        let left = self.footing.settle(
            simd,
            (&self.graph, &self.factor),
            effort,
            &mut self.work,
            &mut self.velocities,
        );
        self.factor.backward(simd, &self.graph, &self.nodes, &mut self.work);
        self.apply(simd);
        left
    }

    /// Sets each impulse `to` a value, given the node, the row's `D⁻¹` and the row.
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

    /// Adds `work` to the impulses.
    #[inline(always)]
    fn apply<S: Simd>(&mut self, simd: S) {
        self.graph.push(simd, &self.work, &mut self.velocities);
        for (node, lane) in self.nodes.iter_mut().zip(&self.work) {
            node.impulse.iter_mut().zip(lane).for_each(|(impulse, change)| *impulse += change);
        }
    }

    /// Lists the free rows past a bound, and the held ones that would leave theirs, with their velocities.
    /// Returns the squares of what the free ones gave.
    #[inline(always)]
    fn find_faults<S: Simd>(&self, simd: S, faults: &mut Vec<(usize, usize, f64)>) -> f64 {
        let mut given = 0.0;
        faults.clear();
        for (index, node) in self.nodes.iter().enumerate().filter(|(_, node)| node.bounded != 0) {
            let rates = self.graph.rates(simd, node, &self.velocities);
            for r in (0..node.rows.min(WIDTH)).filter(|&r| node.is_bounded(r)) {
                let ([low, high], impulse) =
                    (node.bounds.each_ref().map(|lane| lane[r]), node.impulse[r]);
                let velocity = rates[r] + node.bias[r] + node.compliance[r] * impulse;
                let inward = if node.bound(r) == low { -velocity } else { velocity };
                let is_at_fault = match node.held[r] {
                    true => low < high && inward > 1e-9 * (rates[r].abs() + node.bias[r].abs()),
                    false => impulse < low || impulse > high,
                };
                if is_at_fault {
                    faults.push((index, r, velocity));
                } else if !node.held[r] {
                    given += velocity * velocity;
                }
            }
        }
        given
    }
}

/// Correcting.
impl Articulation {
    /// After a solve, and with its factor: takes `errors` out of the rows' velocities, in the order given.
    /// Each error is left as the impulse that this took. Returns the changes of the bodies' velocities.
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
