//! `W = J M⁻¹ Jᵀ + C = L D Lᵀ`, by blocks of up to eight rows.
//!
//! The blocks hold `L D`. A row whose `D⁻¹` is set to zero is out of the system: that is how rows that are
//! at a bound, and rows that say nothing new, are left out without changing the pattern.

use super::graph::Graph;
use super::{Lane, Node, WIDTH};
use fearless_simd::{Simd, f64x8, prelude::*};

/// A row is redundant if less than this share of its response is its own.
const REDUNDANT: f64 = 1e-12;
/// Bounded rows give by this share of their response in each solve. Where two of them contradict each
/// other, both impulses then grow until one is at its bound.
const GIVE: f64 = 1e-9;

/// By columns.
#[derive(Clone, Copy, Default)]
#[repr(align(64))]
struct Block([Lane; WIDTH]);

#[derive(Clone, Default)]
pub(super) struct Factor {
    blocks: Vec<Block>,
    /// `D⁻¹`, by node.
    pub inverse: Vec<Lane>,
}

#[inline(always)]
pub(super) fn load<S: Simd>(simd: S, lane: &Lane) -> f64x8<S> {
    f64x8::load_array_ref(simd, lane)
}

/// In a fixed order, so that every instruction set gives the same bits.
#[inline(always)]
pub(super) fn total<S: Simd>(values: f64x8<S>) -> f64 {
    let mut lane = [0.0; WIDTH];
    values.store_array(&mut lane);
    let [a, b, c, d] = [0, 1, 2, 3].map(|k| lane[k] + lane[k + 4]);
    (a + c) + (b + d)
}

impl Factor {
    #[inline(always)]
    pub fn compute<S: Simd>(&mut self, simd: S, graph: &Graph, nodes: &[Node]) {
        self.assemble(simd, graph, nodes);
        self.inverse.clear();
        self.inverse.resize(nodes.len(), [0.0; WIDTH]);
        // The least pivot of each row.
        for (index, node) in nodes.iter().enumerate() {
            let diagonal = &mut self.blocks[graph.pattern.blocks(index).start].0;
            let linear: f64 =
                graph.ends[node.ends.clone()].iter().map(|end| graph.mobilities[end.body][0]).sum();
            for (r, column) in diagonal.iter_mut().enumerate().take(node.rows) {
                let response = column[r].max(linear);
                let give = if node.is_bounded(r) { GIVE * response } else { 0.0 };
                column[r] += node.compliance[r] + give;
                self.inverse[index][r] = REDUNDANT * response;
            }
        }
        for &index in &graph.pattern.order {
            self.eliminate(simd, graph, nodes, index);
        }
    }

    #[inline(always)]
    fn assemble<S: Simd>(&mut self, simd: S, graph: &Graph, nodes: &[Node]) {
        let pattern = &graph.pattern;
        self.blocks.clear();
        self.blocks.resize(pattern.nodes.len(), Block::default());
        for (ends, mobility) in graph.ends_of.iter().zip(&graph.mobilities) {
            for second in ends.iter().map(|&end| &graph.ends[end]) {
                let mut moved = [[0.0; WIDTH]; 6];
                for d in 0..6 {
                    (load(simd, &second.jacobian[d]) * mobility[d / 3]).store_array(&mut moved[d]);
                }
                let (top, column) =
                    (pattern.blocks(second.node).start, pattern.column[second.node]);
                for first in ends.iter().map(|&end| &graph.ends[end]) {
                    if pattern.column[first.node] < column {
                        continue;
                    }
                    let block = &mut self.blocks[pattern.find(top, first.node)].0;
                    for (c, lane) in block.iter_mut().enumerate().take(nodes[second.node].rows) {
                        let mut sum = load(simd, lane);
                        for d in 0..6 {
                            sum += load(simd, &first.jacobian[d]) * moved[d][c];
                        }
                        sum.store_array(lane);
                    }
                }
            }
        }
    }

    #[inline(always)]
    fn eliminate<S: Simd>(&mut self, simd: S, graph: &Graph, nodes: &[Node], index: usize) {
        let (pattern, node) = (&graph.pattern, &nodes[index]);
        let (own, rows) = (pattern.blocks(index), node.rows.min(WIDTH));
        let (panel, later) = self.blocks[own.start..].split_at_mut(own.len());
        let inverse = &mut self.inverse[index];
        for c in 0..rows {
            let pivots = panel[0].0[c];
            inverse[c] =
                if pivots[c] > inverse[c] && !node.held[c] { 1.0 / pivots[c] } else { 0.0 };
            for Block(block) in panel.iter_mut() {
                let column = load(simd, &block[c]) * inverse[c];
                for next in c + 1..rows {
                    (load(simd, &block[next]) - column * pivots[next])
                        .store_array(&mut block[next]);
                }
            }
            // Only what is below the diagonal takes part in a solve.
            panel[0].0[c][..=c].fill(0.0);
        }
        for k in 1..panel.len() {
            let other = pattern.nodes[own.start + k];
            let mut scaled = [[0.0; WIDTH]; WIDTH];
            for c in 0..rows {
                (load(simd, &panel[k].0[c]) * inverse[c]).store_array(&mut scaled[c]);
            }
            let mut place = pattern.blocks(other).start;
            for (Block(block), &below) in panel[k..].iter().zip(&pattern.nodes[own.start + k..]) {
                place = pattern.find(place, below);
                let target = &mut later[place - own.end].0;
                for (to, lane) in target.iter_mut().enumerate().take(nodes[other].rows) {
                    let mut sum = load(simd, lane);
                    for c in 0..rows {
                        sum -= load(simd, &block[c]) * scaled[c][to];
                    }
                    sum.store_array(lane);
                }
            }
        }
    }

    /// `x ← L⁻¹ x`. It is quick where `x` is mostly zero.
    #[inline(always)]
    pub fn forward<S: Simd>(&self, simd: S, graph: &Graph, nodes: &[Node], x: &mut [Lane]) {
        for &index in &graph.pattern.order {
            if x[index] == [0.0; WIDTH] {
                continue;
            }
            let (own, rows) = (graph.pattern.blocks(index), nodes[index].rows.min(WIDTH));
            let mut weights = [0.0; WIDTH];
            for c in 0..rows {
                weights[c] = x[index][c] * self.inverse[index][c];
                let column = load(simd, &self.blocks[own.start].0[c]);
                (load(simd, &x[index]) - column * weights[c]).store_array(&mut x[index]);
            }
            for k in own.start + 1..own.end {
                let lane = &mut x[graph.pattern.nodes[k]];
                let mut sum = load(simd, lane);
                for c in 0..rows {
                    sum -= load(simd, &self.blocks[k].0[c]) * weights[c];
                }
                sum.store_array(lane);
            }
        }
    }

    /// `x ← L⁻ᵀ D⁻¹ x`.
    #[inline(always)]
    pub fn backward<S: Simd>(&self, simd: S, graph: &Graph, nodes: &[Node], x: &mut [Lane]) {
        for &index in graph.pattern.order.iter().rev() {
            let (own, rows) = (graph.pattern.blocks(index), nodes[index].rows.min(WIDTH));
            let mut lane = [0.0; WIDTH];
            for c in 0..rows {
                let mut sum = load(simd, &[0.0; WIDTH]);
                for k in own.start + 1..own.end {
                    sum +=
                        load(simd, &self.blocks[k].0[c]) * load(simd, &x[graph.pattern.nodes[k]]);
                }
                lane[c] = x[index][c] - total(sum);
            }
            for c in (0..rows).rev() {
                lane[c] *= self.inverse[index][c];
                for earlier in 0..c {
                    lane[earlier] -= self.blocks[own.start].0[earlier][c] * lane[c];
                }
            }
            x[index] = lane;
        }
    }
}
