//! The sparse factor `W = J M⁻¹ Jᵀ + C = L D Lᵀ` of an articulation, by blocks of up to eight rows. `C` is the diagonal
//! of compliances.
//!
//! The blocks hold `L D`. A row whose `D⁻¹` is set to zero is out of the system. That is how rows at a bound, and
//! redundant rows, whose pivot vanishes, are left out without changing the sparsity pattern.

use super::graph::Graph;
use super::node::{Node, PerRow, WIDTH, is_zero, load, total};
use cairnsim_tuning::articulations as tuning;
use fearless_simd::{Simd, f64x8, prelude::*};

/// One block of the factor, stored by columns.
#[derive(Clone, Copy, Default)]
#[repr(align(64))]
struct Block([PerRow; WIDTH]);

#[derive(Clone, Default)]
pub(super) struct Factor {
    blocks: Vec<Block>,
    /// `D⁻¹`, by node.
    pub inverse: Vec<PerRow>,
}

/// Calls a kernel that is unrolled for at least `$rows` rows. The rows past a node's own are all zero, and do no harm.
macro_rules! unrolled {
    ($rows:expr, $factor:ident.$kernel:ident($($argument:expr),+)) => {
        match $rows {
            ..=5 => $factor.$kernel::<S, 5>($($argument),+),
            6 => $factor.$kernel::<S, 6>($($argument),+),
            _ => $factor.$kernel::<S, WIDTH>($($argument),+),
        }
    };
}

#[inline(always)]
fn columns<S: Simd, const N: usize>(simd: S, lanes: &[PerRow]) -> [f64x8<S>; N] {
    let mut columns = [load(simd, &[0.0; WIDTH]); N];
    for (column, lane) in columns.iter_mut().zip(lanes) {
        *column = load(simd, lane);
    }
    columns
}

#[expect(clippy::needless_range_loop, reason = "these index several matrices at once")]
impl Factor {
    #[inline(always)]
    pub fn compute<S: Simd>(&mut self, simd: S, graph: &Graph, nodes: &[Node]) {
        self.blocks.resize(graph.pattern.nodes.len(), Block::default());
        self.inverse.clear();
        self.inverse.resize(nodes.len(), [0.0; WIDTH]);
        // Left-looking: each column is assembled, updated from the earlier ones and eliminated while it is in the
        // cache.
        for &index in &graph.pattern.order {
            let node = &nodes[index];
            unrolled!(node.rows, self.assemble(simd, graph, node, index));
            let least = self.regularise(graph, node, index);
            for &(earlier, block) in graph.pattern.sources(index) {
                let rows = nodes[earlier].rows;
                unrolled!(rows, self.update(simd, graph, (earlier, block), (index, node.rows)));
            }
            unrolled!(node.rows, self.eliminate(simd, graph, index, &least));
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
        let own = graph.pattern.blocks(index);
        for Block(block) in &mut self.blocks[own] {
            block[..N].fill([0.0; WIDTH]);
        }
        for end in node.ends.clone() {
            let second = &graph.ends[end];
            let (inverse_mass, mut moved) = (graph.inverse_masses[second.body], [[0.0; WIDTH]; 6]);
            for d in 0..6 {
                (load(simd, &second.jacobian[d]) * inverse_mass[d / 3]).store_array(&mut moved[d]);
            }
            for &(first, block) in &graph.couplings[end] {
                let first = columns::<S, 6>(simd, &graph.ends[first].jacobian);
                let Block(block) = &mut self.blocks[block];
                for c in 0..N {
                    let mut sum = load(simd, &block[c]);
                    for d in 0..6 {
                        sum += first[d] * moved[d][c];
                    }
                    sum.store_array(&mut block[c]);
                }
            }
        }
    }

    /// Adds `C` to a node's diagonal block. Returns for each row the pivot at or below which it is left out of the
    /// system.
    #[inline(always)]
    fn regularise(&mut self, graph: &Graph, node: &Node, index: usize) -> PerRow {
        let Block(diagonal) = &mut self.blocks[graph.pattern.blocks(index).start];
        let (mut linear, mut least) = (0.0, [f64::INFINITY; WIDTH]);
        for end in &graph.ends[node.ends.clone()] {
            linear += graph.inverse_masses[end.body][0];
        }
        for r in 0..node.rows.min(WIDTH) {
            let response = if diagonal[r][r] > linear { diagonal[r][r] } else { linear };
            if node.is_bounded(r) || node.compliance[r] != 0.0 {
                let regularisation = if node.is_bounded(r) {
                    tuning::BOUNDED_ROW_COMPLIANCE * response
                } else {
                    0.0
                };
                diagonal[r][r] += node.compliance[r] + regularisation;
            }
            least[r] =
                if node.held[r] { f64::INFINITY } else { tuning::REDUNDANT_PIVOT * response };
        }
        least
    }

    /// Subtracts the contribution of an `earlier` column from the column of node `index`. `first` is the earlier
    /// column's block in that node's row.
    #[inline(always)]
    fn update<S: Simd, const N: usize>(
        &mut self,
        simd: S,
        graph: &Graph,
        (earlier, first): (usize, usize),
        (index, rows): (usize, usize),
    ) {
        let (pattern, mut scaled) = (&graph.pattern, [[0.0; WIDTH]; N]);
        for c in 0..N {
            (load(simd, &self.blocks[first].0[c]) * self.inverse[earlier][c])
                .store_array(&mut scaled[c]);
        }
        let mut place = pattern.blocks(index).start;
        for source in first..pattern.blocks(earlier).end {
            place = pattern.find(place, pattern.nodes[source]);
            let source = columns::<S, N>(simd, &self.blocks[source].0);
            let Block(target) = &mut self.blocks[place];
            for to in 0..rows.min(WIDTH) {
                let mut sum = load(simd, &target[to]);
                for c in 0..N {
                    sum -= source[c] * scaled[c][to];
                }
                sum.store_array(&mut target[to]);
            }
        }
    }

    /// Factors a node's diagonal block, and applies that to the blocks below it. A row whose pivot is not above `least`
    /// is left out.
    #[inline(always)]
    fn eliminate<S: Simd, const N: usize>(
        &mut self,
        simd: S,
        graph: &Graph,
        index: usize,
        least: &PerRow,
    ) {
        let Some((Block(diagonal), below)) =
            self.blocks[graph.pattern.blocks(index)].split_first_mut()
        else {
            return;
        };
        let (inverse, mut lower) = (&mut self.inverse[index], [[0.0; N]; N]);
        for c in 0..N {
            inverse[c] = if diagonal[c][c] > least[c] { 1.0 / diagonal[c][c] } else { 0.0 };
            for next in c + 1..N {
                lower[c][next] = diagonal[c][next] * inverse[c];
                for r in next..N {
                    diagonal[next][r] -= diagonal[c][r] * lower[c][next];
                }
            }
        }
        for Block(block) in below {
            let mut columns = columns::<S, N>(simd, block);
            for c in 0..N {
                for next in c + 1..N {
                    columns[next] -= columns[c] * lower[c][next];
                }
                columns[c].store_array(&mut block[c]);
            }
        }
    }

    /// A node's column of the factor: its diagonal block, its `D⁻¹`, and each block below with the node of its rows.
    #[inline(always)]
    fn column<'a>(
        &'a self,
        graph: &'a Graph,
        index: usize,
    ) -> (&'a Block, &'a PerRow, impl Iterator<Item = (&'a Block, &'a usize)>) {
        let own = graph.pattern.blocks(index);
        let below = self.blocks[own.clone()].iter().zip(&graph.pattern.nodes[own.clone()]).skip(1);
        (&self.blocks[own.start], &self.inverse[index], below)
    }

    /// `x ← L⁻¹ x`. It is quick where `x` is mostly zero.
    #[inline(always)]
    pub fn forward<S: Simd>(&self, simd: S, graph: &Graph, nodes: &[Node], x: &mut [PerRow]) {
        for &index in &graph.pattern.order {
            if !is_zero(&x[index]) {
                unrolled!(nodes[index].rows, self.forward_node(simd, graph, index, x));
            }
        }
    }

    #[inline(always)]
    fn forward_node<S: Simd, const N: usize>(
        &self,
        simd: S,
        graph: &Graph,
        index: usize,
        x: &mut [PerRow],
    ) {
        let (Block(diagonal), inverse, lower) = self.column(graph, index);
        let (lane, mut weights) = (&mut x[index], [0.0; N]);
        for c in 0..N {
            weights[c] = lane[c] * inverse[c];
            for r in c + 1..N {
                lane[r] -= diagonal[c][r] * weights[c];
            }
        }
        for (Block(block), &below) in lower {
            let mut sum = load(simd, &x[below]);
            for c in 0..N {
                sum -= load(simd, &block[c]) * weights[c];
            }
            sum.store_array(&mut x[below]);
        }
    }

    /// `x ← L⁻ᵀ D⁻¹ x`.
    #[inline(always)]
    pub fn backward<S: Simd>(&self, simd: S, graph: &Graph, nodes: &[Node], x: &mut [PerRow]) {
        for &index in graph.pattern.order.iter().rev() {
            unrolled!(nodes[index].rows, self.backward_node(simd, graph, index, x));
        }
    }

    #[inline(always)]
    fn backward_node<S: Simd, const N: usize>(
        &self,
        simd: S,
        graph: &Graph,
        index: usize,
        x: &mut [PerRow],
    ) {
        let (Block(diagonal), inverse, lower) = self.column(graph, index);
        let mut sums = [load(simd, &[0.0; WIDTH]); N];
        for (Block(block), &below) in lower {
            let known = load(simd, &x[below]);
            for c in 0..N {
                sums[c] += load(simd, &block[c]) * known;
            }
        }
        let lane = &mut x[index];
        for c in (0..N).rev() {
            let mut rest = lane[c] - total(sums[c]);
            for r in (c + 1..N).rev() {
                rest -= diagonal[c][r] * lane[r];
            }
            lane[c] = rest * inverse[c];
        }
    }
}
