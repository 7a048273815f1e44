//! Symbolic factorisation: a minimum-degree order of the nodes, and the blocks of the factor that are then not zero.

use std::collections::BTreeSet;
use std::ops::Range;

/// Blocks are stored by columns, in the order of elimination: the diagonal one, then those below it.
#[derive(Clone, Default)]
pub(super) struct Pattern {
    /// The node of each column.
    pub order: Vec<usize>,
    /// The column of each node.
    pub column: Vec<usize>,
    starts: Vec<usize>,
    /// The block row of each block, as a node.
    pub nodes: Vec<usize>,
    /// For each node: the earlier columns that have a block in its row, each as that column's node and that block.
    sources: Vec<Vec<(usize, usize)>>,
}

impl Pattern {
    /// Orders `count` nodes. Each of `cliques` lists nodes that are all coupled to each other. The node with the fewest
    /// neighbours is eliminated next (minimum degree), which gives a tree of joints no fill-in. Among equals, the one
    /// lowest in the elimination tree comes first. The limbs of a robot then take turns, and the processor overlaps
    /// their work.
    pub fn new(count: usize, cliques: impl Iterator<Item = Vec<usize>>) -> Self {
        let mut near = vec![BTreeSet::<usize>::new(); count];
        for clique in cliques {
            for &node in &clique {
                near[node].extend(clique.iter().filter(|&&other| other != node));
            }
        }
        let mut heights = vec![0_usize; count];
        let mut queue: BTreeSet<_> = (0..count).map(|node| (near[node].len(), 0, node)).collect();
        let mut pattern = Self { column: vec![0; count], starts: vec![0], ..Self::default() };
        while let Some((_, height, node)) = queue.pop_first() {
            let below = std::mem::take(&mut near[node]);
            for &other in &below {
                queue.remove(&(near[other].len(), heights[other], other));
                near[other].extend(below.iter().filter(|&&third| third != other));
                near[other].remove(&node);
                heights[other] = heights[other].max(height + 1);
                queue.insert((near[other].len(), heights[other], other));
            }
            pattern.column[node] = pattern.order.len();
            pattern.order.push(node);
            pattern.nodes.extend([node].into_iter().chain(below));
            pattern.starts.push(pattern.nodes.len());
        }
        for ends in pattern.starts.windows(2) {
            pattern.nodes[ends[0]..ends[1]].sort_by_key(|&node| pattern.column[node]);
        }
        pattern.sources = vec![Vec::new(); count];
        for &node in &pattern.order {
            for block in pattern.blocks(node).skip(1) {
                pattern.sources[pattern.nodes[block]].push((node, block));
            }
        }
        pattern
    }

    #[inline(always)]
    pub fn sources(&self, node: usize) -> &[(usize, usize)] {
        &self.sources[node]
    }

    /// The blocks of a node's column.
    #[inline(always)]
    pub fn blocks(&self, node: usize) -> Range<usize> {
        let column = self.column[node];
        self.starts[column]..self.starts[column + 1]
    }

    /// The column of a node's parent in the elimination tree. That of a root is past the last column.
    #[inline(always)]
    pub fn parent(&self, node: usize) -> usize {
        self.nodes[self.blocks(node)].get(1).map_or(usize::MAX, |&below| self.column[below])
    }

    /// The block in the row of `node`, searching down one column from the block `from`. It must exist.
    #[inline(always)]
    pub fn find(&self, mut from: usize, node: usize) -> usize {
        while self.nodes[from] != node {
            from += 1;
        }
        from
    }
}
