//! How the rows of a mechanism tie its bodies together: `J`, `M⁻¹`, and the pattern that they give.

use super::factor::{load, total};
use super::pattern::Pattern;
use super::{Lane, Node, Twist, WIDTH};
use fearless_simd::{Simd, prelude::*};

/// All nodes on one body are coupled, at a cost that grows as the cube of their number. So a body with
/// more than twice this many is cut into pieces with this many each, which are welded in a row.
const NODES_A_PIECE: usize = 8;

/// The part of a node's Jacobian that belongs to one body.
#[derive(Clone)]
#[repr(C, align(32))]
pub(super) struct End {
    pub jacobian: [Lane; 6],
    pub node: usize,
    pub body: usize,
}

#[derive(Clone, Default)]
pub(super) struct Graph {
    pub ends: Vec<End>,
    /// Linear and angular, by body. Further pieces of bodies that are cut come last.
    pub inverse_masses: Vec<[f64; 2]>,
    /// Of each of those pieces: its body.
    pub wholes: Vec<usize>,
    /// By body.
    pub ends_of: Vec<Vec<usize>>,
    pub pattern: Pattern,
    /// By end: the ends on its body that give its node's column something, each with that block.
    pub couplings: Vec<Vec<(usize, usize)>>,
    /// The node and the body of each end, as they were when the pattern was made.
    topology: Vec<[usize; 2]>,
}

impl Graph {
    /// Call it once all ends are there.
    pub fn close(&mut self, nodes: &mut Vec<Node>) {
        self.wholes.clear();
        if self.ends.len() > 2 * NODES_A_PIECE {
            self.cut_hubs(nodes);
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

    fn cut_hubs(&mut self, nodes: &mut Vec<Node>) {
        let mut degrees = vec![0; self.inverse_masses.len()];
        self.ends.iter().for_each(|end| degrees[end.body] += 1);
        for (hub, &degree) in degrees.iter().enumerate().filter(|hub| *hub.1 > 2 * NODES_A_PIECE) {
            let (pieces, first) =
                (usize::div_ceil(degree, NODES_A_PIECE), self.inverse_masses.len());
            let piece = |k: usize| if k == 0 { hub } else { first + k - 1 };
            let own = self.ends.iter_mut().filter(|end| end.body == hub);
            own.enumerate().for_each(|(k, end)| end.body = piece(k / NODES_A_PIECE));
            self.inverse_masses[hub] =
                self.inverse_masses[hub].map(|inverse_mass| inverse_mass * pieces as f64);
            for k in 1..pieces {
                self.inverse_masses.push(self.inverse_masses[hub]);
                self.wholes.push(hub);
                nodes.push(Node { rows: 6, ..Node::new(self.ends.len()..self.ends.len() + 2) });
                self.ends.extend([(k - 1, 1.0), (k, -1.0)].map(|(k, sign)| {
                    let unit = |d| std::array::from_fn(|r| if r == d { sign } else { 0.0 });
                    End {
                        node: nodes.len() - 1,
                        body: piece(k),
                        jacobian: std::array::from_fn(unit),
                    }
                }));
            }
        }
    }

    /// `J v` of one node.
    #[inline(always)]
    pub fn rates<S: Simd>(&self, simd: S, node: &Node, velocities: &[Twist]) -> Lane {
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
    pub fn push<S: Simd>(&self, simd: S, impulses: &[Lane], velocities: &mut [Twist]) {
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
