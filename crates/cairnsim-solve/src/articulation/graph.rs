//! An articulation's Jacobian `J` and inverse masses `M⁻¹`, and the sparsity pattern of `J M⁻¹ Jᵀ`.
//!
//! All nodes on one body are coupled, at a cost that grows as the cube of their number. So a body with many joints is
//! split into sub-bodies that share its mass and its nodes, and that extra rows weld into a chain.

use super::node::{Lanes, Node, combine, load_all, totals, zero};
use super::pattern::Pattern;
use cairnsim_tuning::articulations::NODES_PER_SUB_BODY;
use fearless_simd::{Simd, f64x8, prelude::*};

/// The part of a node's Jacobian that belongs to one body.
#[derive(Clone, Copy)]
pub(super) struct End {
    pub jacobian: [Lanes; 6],
    pub node: usize,
    pub body: usize,
}

impl End {
    pub const EMPTY: Self = Self { jacobian: [Lanes::ZERO; 6], node: 0, body: 0 };
}

#[derive(Clone, Default)]
pub(super) struct Graph {
    pub ends: Vec<End>,
    /// The diagonal of `M⁻¹` for each body. The extra sub-bodies of split bodies come last.
    pub inverse_masses: Vec<Lanes>,
    /// For each of the extra sub-bodies: the body that it was split from.
    pub split_from: Vec<usize>,
    /// For each body: its entries in `ends`.
    pub ends_of: Vec<Vec<usize>>,
    pub pattern: Pattern,
    /// For each body: the earliest column of its nodes. Its other nodes are ancestors of that one.
    pub first_columns: Vec<usize>,
    /// For each end: the ends on the same body that contribute to its node's column, each with the block that it
    /// contributes to.
    pub couplings: Vec<Vec<(usize, usize)>>,
    /// The node and the body of each end, as they were when the pattern was made.
    topology: Vec<[usize; 2]>,
    /// Scratch space for the number of nodes on each body.
    degrees: Vec<usize>,
}

impl Graph {
    /// Splits bodies with many nodes, and makes the pattern again if the topology has changed. Call it after the last
    /// row.
    pub fn close(&mut self, nodes: &mut Vec<Node>) {
        self.split_from.clear();
        if self.ends.len() > 2 * NODES_PER_SUB_BODY {
            self.split_bodies(nodes);
        }
        let topology = || self.ends.iter().map(|end| [end.node, end.body]);
        if topology().eq(self.topology.iter().copied())
            && self.ends_of.len() == self.inverse_masses.len()
        {
            return;
        }
        self.topology = topology().collect();
        self.ends_of = vec![Vec::new(); self.inverse_masses.len()];
        for (index, end) in self.ends.iter().enumerate() {
            self.ends_of[end.body].push(index);
        }
        let clique = |ends: &Vec<usize>| ends.iter().map(|&end| self.ends[end].node).collect();
        self.pattern = Pattern::new(nodes.len(), self.ends_of.iter().map(clique));
        let (ends, ends_of, pattern) = (&self.ends, &self.ends_of, &self.pattern);
        let couplings = ends.iter().map(|own| {
            let (top, column) = (pattern.blocks(own.node).start, pattern.column[own.node]);
            let later =
                ends_of[own.body].iter().filter(|&&end| pattern.column[ends[end].node] >= column);
            later.map(|&end| (end, pattern.find(top, ends[end].node))).collect()
        });
        self.couplings = couplings.collect();
        let first = |own: &Vec<usize>| own.iter().map(|&end| pattern.column[ends[end].node]).min();
        self.first_columns = ends_of.iter().map(|own| first(own).unwrap_or(usize::MAX)).collect();
    }

    fn split_bodies(&mut self, nodes: &mut Vec<Node>) {
        let degrees = &mut self.degrees;
        degrees.clear();
        degrees.resize(self.inverse_masses.len(), 0);
        self.ends.iter().for_each(|end| degrees[end.body] += 1);
        for (split, &degree) in
            degrees.iter().enumerate().filter(|split| *split.1 > 2 * NODES_PER_SUB_BODY)
        {
            let (sub_bodies, first) =
                (usize::div_ceil(degree, NODES_PER_SUB_BODY), self.inverse_masses.len());
            let sub_body = |k: usize| if k == 0 { split } else { first + k - 1 };
            let own = self.ends.iter_mut().filter(|end| end.body == split);
            own.enumerate().for_each(|(k, end)| end.body = sub_body(k / NODES_PER_SUB_BODY));
            self.inverse_masses[split].iter_mut().for_each(|own| *own *= sub_bodies as f64);
            for k in 1..sub_bodies {
                self.inverse_masses.push(self.inverse_masses[split]);
                self.split_from.push(split);
                let bounds_of_ends = [self.ends.len(), self.ends.len() + 2];
                nodes.push(Node { directions: 6, bounds_of_ends, ..Node::EMPTY });
                self.ends.extend([(k - 1, 1.0), (k, -1.0)].map(|(k, sign)| {
                    let unit = |d| Lanes(std::array::from_fn(|r| if r == d { sign } else { 0.0 }));
                    End {
                        node: nodes.len() - 1,
                        body: sub_body(k),
                        jacobian: std::array::from_fn(unit),
                    }
                }));
            }
        }
    }

    /// The diagonal of each direction of a node: its entry of `J M⁻¹ Jᵀ`, or the sum of its bodies' inverse masses if
    /// that is larger.
    #[inline(always)]
    pub fn diagonals<S: Simd>(&self, simd: S, node: &Node) -> f64x8<S> {
        let (mut sum, mut linear) = (zero(simd), zero(simd));
        for end in &self.ends[node.ends()] {
            let mut squares = load_all::<S, 6>(simd, &end.jacobian);
            for square in &mut squares {
                *square = *square * *square;
            }
            sum += combine(&squares, &self.inverse_masses[end.body]);
            linear += self.inverse_masses[end.body][0];
        }
        sum.simd_gt(linear).select(sum, linear)
    }

    /// `J v` of one node.
    #[inline(always)]
    pub fn rates<S: Simd>(&self, simd: S, node: &Node, velocities: &[Lanes]) -> f64x8<S> {
        let mut sum = zero(simd);
        for end in &self.ends[node.ends()] {
            sum += combine(&load_all::<S, 6>(simd, &end.jacobian), &velocities[end.body]);
        }
        sum
    }

    /// Adds `J v` to the `rates` of the nodes on one `body`, for each of `K` velocities `v` of that body.
    #[inline(always)]
    pub fn add_rates<S: Simd, const K: usize>(
        &self,
        simd: S,
        (body, velocities): (usize, &[Lanes; K]),
        rates: &mut [[Lanes; K]],
    ) {
        for end in self.ends_of[body].iter().map(|&end| &self.ends[end]) {
            let jacobian = load_all::<S, 6>(simd, &end.jacobian);
            for (sum, velocity) in rates[end.node].iter_mut().zip(velocities) {
                sum.store(sum.load(simd) + combine(&jacobian, velocity));
            }
        }
    }

    /// Adds `M⁻¹ Jᵀ λ` to `velocities`.
    #[inline(always)]
    pub fn push<S: Simd>(&self, simd: S, impulses: &[Lanes], velocities: &mut [Lanes]) {
        for ((ends, inverse_mass), velocity) in
            self.ends_of.iter().zip(&self.inverse_masses).zip(velocities)
        {
            let mut sums = [zero(simd); 6];
            for end in ends.iter().map(|&end| &self.ends[end]) {
                let impulse = impulses[end.node].load(simd);
                for (sum, weights) in sums.iter_mut().zip(&end.jacobian) {
                    *sum += weights.load(simd) * impulse;
                }
            }
            velocity.store(velocity.load(simd) + totals(simd, sums) * inverse_mass.load(simd));
        }
    }
}
