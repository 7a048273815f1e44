//! An articulation's Jacobian `J` and inverse masses `M⁻¹`, and the sparsity pattern of `J M⁻¹ Jᵀ`.
//!
//! All nodes on one body are coupled, at a cost that grows as the cube of their number. So a body with many joints is
//! split into sub-bodies that share its mass and its nodes, and that extra rows weld into a chain.

use super::node::{Node, PerRow, Twist, WIDTH, load, total};
use super::pattern::Pattern;
use cairnsim_tuning::articulations::NODES_PER_SUB_BODY;
use fearless_simd::{Simd, prelude::*};

/// The part of a node's Jacobian that belongs to one body.
#[derive(Clone)]
#[repr(C, align(32))]
pub(super) struct End {
    pub jacobian: [PerRow; 6],
    pub node: usize,
    pub body: usize,
}

#[derive(Clone, Default)]
pub(super) struct Graph {
    pub ends: Vec<End>,
    /// The linear and the angular inverse mass of each body. The extra sub-bodies of split bodies come last.
    pub inverse_masses: Vec<[f64; 2]>,
    /// For each of the extra sub-bodies: the body that it was split from.
    pub split_from: Vec<usize>,
    /// For each body: its entries in `ends`.
    pub ends_of: Vec<Vec<usize>>,
    pub pattern: Pattern,
    /// For each end: the ends on the same body that contribute to its node's column, each with the block that it
    /// contributes to.
    pub couplings: Vec<Vec<(usize, usize)>>,
    /// The node and the body of each end, as they were when the pattern was made.
    topology: Vec<[usize; 2]>,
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
        let Self { ends, ends_of, pattern, .. } = &*self;
        let couplings = ends.iter().map(|own| {
            let (top, column) = (pattern.blocks(own.node).start, pattern.column[own.node]);
            let later =
                ends_of[own.body].iter().filter(|&&end| pattern.column[ends[end].node] >= column);
            later.map(|&end| (end, pattern.find(top, ends[end].node))).collect()
        });
        self.couplings = couplings.collect();
    }

    fn split_bodies(&mut self, nodes: &mut Vec<Node>) {
        let mut degrees = vec![0; self.inverse_masses.len()];
        self.ends.iter().for_each(|end| degrees[end.body] += 1);
        for (split, &degree) in
            degrees.iter().enumerate().filter(|split| *split.1 > 2 * NODES_PER_SUB_BODY)
        {
            let (sub_bodies, first) =
                (usize::div_ceil(degree, NODES_PER_SUB_BODY), self.inverse_masses.len());
            let sub_body = |k: usize| if k == 0 { split } else { first + k - 1 };
            let own = self.ends.iter_mut().filter(|end| end.body == split);
            own.enumerate().for_each(|(k, end)| end.body = sub_body(k / NODES_PER_SUB_BODY));
            self.inverse_masses[split] =
                self.inverse_masses[split].map(|inverse_mass| inverse_mass * sub_bodies as f64);
            for k in 1..sub_bodies {
                self.inverse_masses.push(self.inverse_masses[split]);
                self.split_from.push(split);
                nodes.push(Node { rows: 6, ..Node::new(self.ends.len()..self.ends.len() + 2) });
                self.ends.extend([(k - 1, 1.0), (k, -1.0)].map(|(k, sign)| {
                    let unit = |d| std::array::from_fn(|r| if r == d { sign } else { 0.0 });
                    End {
                        node: nodes.len() - 1,
                        body: sub_body(k),
                        jacobian: std::array::from_fn(unit),
                    }
                }));
            }
        }
    }

    /// `J v` of one node.
    #[inline(always)]
    pub fn rates<S: Simd>(&self, simd: S, node: &Node, velocities: &[Twist]) -> PerRow {
        let (mut sum, mut rates) = (load(simd, &[0.0; WIDTH]), [0.0; WIDTH]);
        for end in &self.ends[node.ends.clone()] {
            for (lane, &velocity) in end.jacobian.iter().zip(&velocities[end.body]) {
                sum += load(simd, lane) * velocity;
            }
        }
        sum.store_array(&mut rates);
        rates
    }

    /// Adds `M⁻¹ Jᵀ λ` to `velocities`.
    #[inline(always)]
    pub fn push<S: Simd>(&self, simd: S, impulses: &[PerRow], velocities: &mut [Twist]) {
        for ((ends, inverse_mass), velocity) in
            self.ends_of.iter().zip(&self.inverse_masses).zip(velocities)
        {
            let mut sums = [load(simd, &[0.0; WIDTH]); 6];
            for end in ends.iter().map(|&end| &self.ends[end]) {
                let impulse = load(simd, &impulses[end.node]);
                for (sum, lane) in sums.iter_mut().zip(&end.jacobian) {
                    *sum += load(simd, lane) * impulse;
                }
            }
            for d in 0..6 {
                velocity[d] += total(sums[d]) * inverse_mass[d / 3];
            }
        }
    }
}
