//! The sparse factor `W = J M⁻¹ Jᵀ + C = L D Lᵀ` of an articulation, by blocks of up to eight directions. `C` is the
//! diagonal of compliances.
//!
//! The blocks below the diagonal hold `L D`. Of each diagonal block of `L` the inverse is kept, so that a solve is all
//! products of blocks with vectors. A direction whose `D⁻¹` is set to zero is out of the system. That is how directions
//! whose rows are at their bounds, and redundant ones, whose pivot vanishes, are left out without changing the sparsity
//! pattern.

#![expect(clippy::needless_range_loop, reason = "these index several matrices at once")]

use super::graph::Graph;
use super::node::{Lanes, Node, WIDTH, combine, load_all, totals, zero};
use fearless_simd::Simd;
use std::ops::Range;

/// One block of the factor, stored by columns.
type Block = [Lanes; WIDTH];

#[derive(Clone, Default)]
pub(super) struct Factor {
    /// In the order of the pattern. The place of a diagonal block has the part of its `L⁻¹` below the diagonal.
    blocks: Vec<Block>,
    /// The transpose of that part, by node.
    transposes: Vec<Block>,
    /// `D⁻¹`, by node.
    pub inverse: Vec<Lanes>,
}

/// Calls a kernel that is unrolled for at least so many directions. Those past a node's own are all zero, and do no
/// harm.
macro_rules! unrolled {
    ($directions:expr, $factor:ident.$kernel:ident$(::<$more:tt>)?($($argument:expr),+)) => {
        match $directions {
            ..=5 => $factor.$kernel::<S, 5 $(, $more)?>($($argument),+),
            6 => $factor.$kernel::<S, 6 $(, $more)?>($($argument),+),
            _ => $factor.$kernel::<S, WIDTH $(, $more)?>($($argument),+),
        }
    };
}

/// Three right-hand sides, at the nodes where they are not zero.
#[derive(Clone, Default)]
pub(super) struct Sparse {
    pub nodes: Vec<usize>,
    pub values: Vec<[Lanes; 3]>,
}

impl Sparse {
    /// Some of its entries, each as a node and the values there.
    #[inline(always)]
    pub fn entries(&self, some: &Range<usize>) -> impl Iterator<Item = (&usize, &[Lanes; 3])> {
        self.nodes[some.clone()].iter().zip(&self.values[some.clone()])
    }
}

impl Factor {
    #[inline(always)]
    pub fn compute<S: Simd>(&mut self, simd: S, graph: &Graph, nodes: &[Node]) {
        self.blocks.resize(graph.pattern.nodes.len(), Block::default());
        self.transposes.resize(nodes.len(), Block::default());
        self.inverse.resize(nodes.len(), Lanes::ZERO);
        // Left-looking: each column is assembled, updated from the earlier ones and eliminated while it is in the
        // cache.
        for &index in &graph.pattern.order {
            let node = &nodes[index];
            unrolled!(node.directions, self.assemble(simd, graph, node, index));
            for &(earlier, block) in graph.pattern.sources(index) {
                let target = (index, node.directions);
                unrolled!(
                    nodes[earlier].directions,
                    self.update(simd, graph, (earlier, block), target)
                );
            }
            unrolled!(node.directions, self.eliminate(simd, graph, node, index));
        }
    }

    /// Sets a node's block column to that of `J M⁻¹ Jᵀ`.
    #[inline(always)]
    fn assemble<S: Simd, const N: usize>(
        &mut self,
        simd: S,
        graph: &Graph,
        node: &Node,
        index: usize,
    ) {
        for block in &mut self.blocks[graph.pattern.blocks(index)] {
            for c in 0..N {
                block[c].store(zero(simd));
            }
        }
        for end in node.ends() {
            let second = &graph.ends[end];
            let inverse_mass = &graph.inverse_masses[second.body];
            for &(first, block) in &graph.couplings[end] {
                let block = &mut self.blocks[block];
                let mut sums = load_all::<S, N>(simd, block);
                let first = &graph.ends[first];
                for d in 0..6 {
                    let moved = first.jacobian[d].load(simd) * inverse_mass[d];
                    for c in 0..N {
                        sums[c] += moved * second.jacobian[d][c];
                    }
                }
                for c in 0..N {
                    block[c].store(sums[c]);
                }
            }
        }
    }

    /// Subtracts the contribution of an `earlier` column from the column of node `index`. `first` is the earlier
    /// column's block in that node's row.
    #[inline(always)]
    fn update<S: Simd, const N: usize>(
        &mut self,
        simd: S,
        graph: &Graph,
        (earlier, first): (usize, usize),
        (index, directions): (usize, usize),
    ) {
        let (pattern, inverse) = (&graph.pattern, &self.inverse[earlier]);
        let top = pattern.blocks(index).start;
        let (sources, targets) = self.blocks.split_at_mut(top);
        let (weights, mut place) = (&sources[first], top);
        for source in first..pattern.blocks(earlier).end {
            place = pattern.find(place, pattern.nodes[source]);
            let mut scaled = load_all::<S, N>(simd, &sources[source]);
            for c in 0..N {
                scaled[c] *= inverse[c];
            }
            let target = &mut targets[place - top];
            for to in 0..directions.min(WIDTH) {
                let mut sum = target[to].load(simd);
                for c in 0..N {
                    sum -= scaled[c] * weights[c][to];
                }
                target[to].store(sum);
            }
        }
    }

    /// Adds `C` to a node's diagonal block and factors it, and applies that to the blocks below it.
    #[inline(always)]
    fn eliminate<S: Simd, const N: usize>(
        &mut self,
        simd: S,
        graph: &Graph,
        node: &Node,
        index: usize,
    ) {
        let Some((diagonal, below)) = self.blocks[graph.pattern.blocks(index)].split_first_mut()
        else {
            return;
        };
        let (transpose, inverse) = (&mut self.transposes[index], &mut self.inverse[index]);
        // The columns of `L D`, of `L` and of `L⁻¹`.
        let [mut scaled, mut lower, mut inverted] = [[[0.0; N]; N]; 3];
        inverse.store(zero(simd));
        for c in 0..N {
            for r in 0..N {
                scaled[c][r] =
                    if r == c { diagonal[c][r] + node.compliance[c] } else { diagonal[c][r] };
            }
        }
        each_below::<N>(
            #[inline(always)]
            |c| {
                let pivot = scaled[c][c];
                let reciprocal = if pivot > node.least_pivot[c] { 1.0 / pivot } else { 0.0 };
                inverse[c] = reciprocal;
                for next in c + 1..N {
                    lower[c][next] = scaled[c][next] * reciprocal;
                    inverted[c][next] = -lower[c][next];
                    for r in 0..N {
                        if r >= next {
                            scaled[next][r] -= scaled[c][r] * lower[c][next];
                        } else if r < c {
                            inverted[r][next] -= lower[c][next] * inverted[r][c];
                        }
                    }
                }
            },
        );
        for c in 0..N {
            diagonal[c].store(zero(simd));
            transpose[c].store(zero(simd));
        }
        each_below::<N>(
            #[inline(always)]
            |c| {
                for r in c + 1..N {
                    (diagonal[c][r], transpose[r][c]) = (inverted[c][r], inverted[c][r]);
                }
            },
        );
        for block in below {
            let mut columns = load_all::<S, N>(simd, block);
            each_below::<N>(
                #[inline(always)]
                |c| {
                    for next in c + 1..N {
                        columns[next] -= columns[c] * lower[c][next];
                    }
                    block[c].store(columns[c]);
                },
            );
        }
    }

    /// A node's column of the factor: its diagonal block, and each block below with the node of its rows.
    #[inline(always)]
    fn column<'a>(
        &'a self,
        graph: &'a Graph,
        index: usize,
    ) -> (&'a Block, impl Iterator<Item = (&'a Block, &'a usize)>) {
        let own = graph.pattern.blocks(index);
        let below = own.start + 1..own.end;
        (
            &self.blocks[own.start],
            self.blocks[below.clone()].iter().zip(&graph.pattern.nodes[below]),
        )
    }

    /// `x ← L⁻¹ x`.
    #[inline(always)]
    pub fn forward<S: Simd>(&self, simd: S, graph: &Graph, nodes: &[Node], x: &mut [Lanes]) {
        let x = x.as_chunks_mut().0;
        for &index in &graph.pattern.order {
            unrolled!(nodes[index].directions, self.forward_node::<1>(simd, graph, index, x));
        }
    }

    /// Appends to `out` what [`Self::forward`] makes of three right-hand sides `x`, which are zero but in the nodes of
    /// one or two `bodies`. It visits only their ancestors in the elimination tree, and leaves all of `x` zero.
    #[inline(always)]
    pub fn forward_sparse<S: Simd>(
        &self,
        simd: S,
        (graph, nodes): (&Graph, &[Node]),
        (bodies, x): ([usize; 2], &mut [[Lanes; 3]]),
        out: &mut Sparse,
    ) {
        let pattern = &graph.pattern;
        let mut columns = [graph.first_columns[bodies[0]], graph.first_columns[bodies[1]]];
        while let Some(&index) = pattern.order.get(columns[0].min(columns[1])) {
            unrolled!(nodes[index].directions, self.forward_node::<3>(simd, graph, index, x));
            out.nodes.push(index);
            out.values.extend_from_slice(&x[index..index + 1]);
            x[index] = [Lanes::ZERO; 3];
            for column in columns.iter_mut().filter(|own| **own == pattern.column[index]) {
                *column = pattern.parent(index);
            }
        }
    }

    #[inline(always)]
    fn forward_node<S: Simd, const N: usize, const K: usize>(
        &self,
        simd: S,
        graph: &Graph,
        index: usize,
        x: &mut [[Lanes; K]],
    ) {
        let (diagonal, lower) = self.column(graph, index);
        let (inverted, mut weights) = (load_all::<S, N>(simd, diagonal), [Lanes::ZERO; K]);
        for (own, weights) in x[index].iter_mut().zip(&mut weights) {
            let solved = own.load(simd) + combine(&inverted, own);
            own.store(solved);
            weights.store(solved * self.inverse[index].load(simd));
        }
        for (block, &below) in lower {
            let block = load_all::<S, N>(simd, block);
            for (own, weights) in x[below].iter_mut().zip(&weights) {
                own.store(own.load(simd) - combine(&block, weights));
            }
        }
    }

    /// `x ← L⁻ᵀ D⁻¹ x`.
    #[inline(always)]
    pub fn backward<S: Simd>(&self, simd: S, graph: &Graph, nodes: &[Node], x: &mut [Lanes]) {
        for &index in graph.pattern.order.iter().rev() {
            unrolled!(nodes[index].directions, self.backward_node(simd, graph, index, x));
        }
    }

    #[inline(always)]
    fn backward_node<S: Simd, const N: usize>(
        &self,
        simd: S,
        graph: &Graph,
        index: usize,
        x: &mut [Lanes],
    ) {
        let mut sums = [zero(simd); N];
        for (block, &below) in self.column(graph, index).1 {
            let known = x[below].load(simd);
            for c in 0..N {
                sums[c] += block[c].load(simd) * known;
            }
        }
        let own = &mut x[index];
        let rest = (own.load(simd) - totals(simd, sums)) * self.inverse[index].load(simd);
        own.store(rest);
        own.store(rest + combine(&load_all::<S, N>(simd, &self.transposes[index]), own));
    }
}

/// Calls `each` with the numbers below `N` as constants, so that the triangular loops within it are unrolled and their
/// matrices stay in registers.
#[inline(always)]
fn each_below<const N: usize>(mut each: impl FnMut(usize)) {
    macro_rules! call {
        ($($k:literal)+) => { $(if $k < N { each($k) })+ };
    }
    call!(0 1 2 3 4 5 6 7);
}
