//! The solve of an articulation's rows by block pivoting.

use super::Articulation;
use super::node::{Lanes, Twist, zero};
use super::parallel::Group;
use crate::constraint::Row;
use crate::pass::UpdateSize;
use crate::simd::lanes::align_stack;
use cairnsim_tuning::articulations as tuning;
use fearless_simd::{Simd, dispatch, prelude::*};

impl Articulation {
    /// Adds the effect of the rows' warm start to `velocities`.
    pub(crate) fn apply_warm_start(&mut self) {
        self.add_sub_bodies();
        dispatch!(self.level(), simd => {
            for (own, node) in self.work.iter_mut().zip(&self.nodes) {
                *own = node.impulse;
            }
            self.graph.push(simd, &self.work, &mut self.velocities)
        });
        // A split body takes the mean of its sub-bodies.
        let (wholes, mut parts) = self.velocities.split_at_mut(self.bodies.len());
        for split in self.graph.split_from.chunk_by(|a, b| a == b) {
            let own = parts.split_off_mut(..split.len()).unwrap_or_default();
            for (d, mean) in wholes[split[0]].iter_mut().enumerate() {
                *mean = own.iter().fold(*mean, |sum, part| sum + part[d]) / (own.len() + 1) as f64;
            }
        }
        self.velocities.truncate(self.bodies.len());
    }

    /// Appends to `velocities` those of the extra sub-bodies, which are those of their bodies.
    fn add_sub_bodies(&mut self) {
        for &original in &self.graph.split_from {
            self.velocities.push(self.velocities[original]);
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
            node.impulse.iter_mut().chain(&mut *node.step).for_each(|impulse| *impulse *= factor);
        }
        for own in &mut self.rows {
            (own.row.impulse, own.step) = (own.row.impulse * factor, own.step * factor);
        }
    }

    /// Stores another method's solution: the `impulses` in the order of [`Articulation::rows`], and the `changes` of
    /// velocity of all bodies, by slot. It also makes the factor, which [`Articulation::correct`] needs.
    pub(crate) fn store_solution(&mut self, impulses: &[f64], changes: &[Twist]) {
        let mut impulses = impulses.iter();
        for (place, &impulse) in self.locks.iter().zip(&mut impulses) {
            self.nodes[place.node()].impulse[place.lane()] = impulse;
        }
        for (own, &impulse) in self.rows.iter_mut().zip(impulses) {
            own.row.impulse = impulse;
            own.is_held = own.is_bounded && own.is_near_bound();
        }
        for group in &self.groups {
            self.nodes[group.place.node()].impulse[group.place.lane()] =
                self.rows[group.rows.clone()].iter().map(|own| own.row.impulse).sum();
        }
        let changes = self.bodies.iter().map(|&body| Lanes::of_twist(changes[body as usize]));
        self.velocities = changes.collect();
        self.factorise();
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
        let rounds = match self.sweeps > 0 && !is_all_condensed {
            true => tuning::LATER_CONTACT_ITERATIONS,
            false => tuning::FIRST_CONTACT_ITERATIONS,
        };
        self.sweeps += 1;
        if is_all_condensed {
            return self.pivot((rounds, has_friction));
        }
        self.spare.clone_from(&self.velocities);
        self.each_impulse(|impulse, step| (*impulse, *step) = (*impulse + beta * *step, -*impulse));
        let mut change = self.pivot((rounds, has_friction));
        self.each_impulse(|impulse, step| *step += *impulse);
        for ((now, before), inverse_mass) in
            self.velocities.iter().zip(&self.spare).zip(&self.graph.inverse_masses)
        {
            let square = |d: usize| (now[d] - before[d]).powi(2);
            let energy = (0..3).map(square).sum::<f64>() / inverse_mass[0]
                + (3..6).map(square).sum::<f64>() / inverse_mass[3];
            let speed = energy * inverse_mass[0];
            change += UpdateSize { energy, velocity_squared: speed, peak_squared: speed };
        }
        change
    }

    /// Calls `each` with the impulse and the last step of every direction and every row.
    #[inline(always)]
    fn each_impulse(&mut self, each: impl Fn(&mut f64, &mut f64)) {
        for node in &mut self.nodes {
            node.impulse.iter_mut().zip(&mut *node.step).for_each(|(own, step)| each(own, step));
        }
        self.rows.iter_mut().for_each(|own| each(&mut own.row.impulse, &mut own.step));
    }

    /// Block pivoting: solves, and then holds or frees the rows that violate their bounds' conditions, until none does.
    /// Returns the error that remains in the condensed contacts and the rows.
    fn pivot(&mut self, inner: (usize, bool)) -> UpdateSize {
        self.add_sub_bodies();
        let (mut fewest, mut block_pivots_left) = (usize::MAX, tuning::STALLED_BLOCK_PIVOTS);
        let mut pivots = 0;
        let (left, squared) = loop {
            if !std::mem::replace(&mut self.is_factored, true) {
                self.factorise();
                dispatch!(self.level(), simd => {
                    align_stack();
                    self.condensed.condense(simd, &self.graph, &self.nodes, &self.factor)
                });
            }
            let left = dispatch!(self.level(), simd => self.solve(simd, inner));
            let squared = dispatch!(self.level(), simd => self.find_violations(simd));
            let count = self.violations.len();
            if count == 0 {
                break (left, squared);
            } else if pivots == tuning::MAX_PIVOTS {
                break (left, self.clamp_rows());
            } else if count < fewest {
                (fewest, block_pivots_left) = (count, tuning::STALLED_BLOCK_PIVOTS);
            } else {
                block_pivots_left = block_pivots_left.saturating_sub(1);
            }
            for &(row, _) in &self.violations[if block_pivots_left > 0 { 0 } else { count - 1 }..] {
                self.rows[row].is_held ^= true;
            }
            (self.is_factored, pivots) = (false, pivots + 1);
        };
        self.velocities.truncate(self.bodies.len());
        left + UpdateSize { energy: 0.0, velocity_squared: squared, peak_squared: squared }
    }

    /// Ends a pivoting that has failed, by bringing each impulse within its bounds. Returns the sum of the squares of
    /// the violating rows' velocities, and of what this does to those of the bodies.
    fn clamp_rows(&mut self) -> f64 {
        self.work.fill(Lanes::ZERO);
        for own in &mut self.rows {
            let (place, before) = (self.groups[own.group].place, own.row.impulse);
            own.clamp();
            self.work[place.node()][place.lane()] += own.row.impulse - before;
        }
        let before = self.velocities[..self.bodies.len()].to_vec();
        dispatch!(self.level(), simd => self.apply(simd));
        let moved =
            before.iter().zip(&self.velocities).flat_map(|(a, b)| (0..6).map(|d| a[d] - b[d]));
        self.violations.iter().map(|violation| violation.1).chain(moved).map(|u| u * u).sum()
    }

    /// Makes the factor for the rows that are free now.
    fn factorise(&mut self) {
        dispatch!(self.level(), simd => {
            align_stack();
            for (node, diagonals) in self.nodes.iter_mut().zip(&mut self.work) {
                diagonals.store(self.graph.diagonals(simd, node));
                node.least_pivot.store(diagonals.load(simd) * tuning::REDUNDANT_PIVOT);
            }
            for group in &mut self.groups {
                let (node, lane) = (group.place.node(), group.place.lane());
                group.choose_lead(&mut self.rows, self.work[node][lane]);
                self.nodes[node].compliance[lane] = group.compliance();
                if group.lead.is_none() {
                    self.nodes[node].least_pivot[lane] = f64::INFINITY;
                }
            }
            self.factor.compute(simd, &self.graph, &self.nodes)
        });
    }

    /// One linear solve, with the held rows' impulses at their bounds and the redundant rows' at zero.
    #[inline(always)]
    fn solve<S: Simd>(&mut self, simd: S, inner: (usize, bool)) -> UpdateSize {
        align_stack();
        for group in &mut self.groups {
            let (node, lane) = (&mut self.nodes[group.place.node()], group.place.lane());
            node.bias[lane] = group.reduce(&mut self.rows);
            node.known[lane] = group.known;
        }
        let mut has_shift = false;
        for ((node, inverse), shift) in
            self.nodes.iter_mut().zip(&self.factor.inverse).zip(&mut self.work)
        {
            let before = node.impulse.load(simd);
            let after =
                inverse.load(simd).simd_eq(zero(simd)).select(node.known.load(simd), before);
            has_shift |= !after.simd_eq(before).all_true();
            node.impulse.store(after);
            shift.store(after - before);
        }
        if has_shift {
            self.graph.push(simd, &self.work, &mut self.velocities);
        }
        for (node, own) in self.nodes.iter().zip(&mut self.work) {
            let rates = self.graph.rates(simd, node, &self.velocities);
            let given = node.compliance.load(simd) * node.impulse.load(simd);
            own.store(-(rates + node.bias.load(simd) + given));
        }
        self.factor.forward(simd, &self.graph, &self.nodes, &mut self.work);
        let left =
            self.condensed.solve(simd, &self.factor, inner, &mut self.work, &mut self.velocities);
        self.factor.backward(simd, &self.graph, &self.nodes, &mut self.work);
        self.apply(simd);
        for group in &self.groups {
            group
                .divide(&mut self.rows, self.nodes[group.place.node()].impulse[group.place.lane()]);
        }
        left
    }

    /// Adds `work` to the directions' impulses, and its effect to the velocities.
    #[inline(always)]
    fn apply<S: Simd>(&mut self, simd: S) {
        self.graph.push(simd, &self.work, &mut self.velocities);
        for (node, change) in self.nodes.iter_mut().zip(&self.work) {
            node.impulse.store(node.impulse.load(simd) + change.load(simd));
        }
    }

    /// Lists the free rows that are past a bound, and the held rows whose velocity would take them off theirs. Returns
    /// the sum of the squared velocities of the other free rows with bounds, which their regularisation leaves.
    #[inline(always)]
    fn find_violations<S: Simd>(&mut self, simd: S) -> f64 {
        let (mut given, mut rates) = (0.0, Lanes::ZERO);
        self.violations.clear();
        for group in &self.groups {
            let rows = &self.rows[group.rows.clone()];
            if !rows.iter().any(|own| own.is_bounded) {
                continue;
            }
            rates.store(self.graph.rates(simd, &self.nodes[group.place.node()], &self.velocities));
            let rate = rates[group.place.lane()];
            for (own, k) in rows.iter().zip(group.rows.start..).filter(|own| own.0.is_bounded) {
                let Row { bias, compliance, bounds: [low, high], impulse } = own.row;
                let velocity = rate + bias + compliance * impulse;
                let is_violated = match own.is_held {
                    true => {
                        let inward = if own.bound() == low { -velocity } else { velocity };
                        let excess = inward - tuning::RELEASE_VELOCITY * (rate.abs() + bias.abs());
                        low < high && excess > 0.0 && excess > self.rounding(group, impulse)
                    }
                    false => impulse < low || impulse > high,
                };
                if is_violated {
                    self.violations.push((k, velocity));
                } else if !own.is_held {
                    given += velocity * velocity;
                }
            }
        }
        given
    }

    /// The velocity that the rounding of the warm start may give a row of a `group` that has this `impulse`, in m/s.
    fn rounding(&self, group: &Group, impulse: f64) -> f64 {
        let ends = &self.graph.ends[self.nodes[group.place.node()].ends()];
        let speed = |body: usize| self.velocities[body].iter().map(|v| v.abs()).sum::<f64>();
        let speeds: f64 = ends.iter().map(|end| speed(end.body)).sum();
        tuning::RELEASE_ROUNDING * speeds.min(group.diagonal * impulse.abs())
    }
}
