//! Union-find (disjoint sets), with path halving.

/// Disjoint sets of the indices from zero up to a count, such as bodies that are joined into islands.
#[derive(Clone)]
pub struct UnionFind(Vec<u32>);

impl UnionFind {
    /// Puts each of so many indices in a set of its own.
    pub fn new(bodies: usize) -> Self {
        Self((0..bodies as u32).collect())
    }

    /// The lowest index in the set that holds `slot`.
    #[inline]
    pub fn root(&mut self, mut slot: u32) -> u32 {
        while self.0[slot as usize] != slot {
            self.0[slot as usize] = self.0[self.0[slot as usize] as usize];
            slot = self.0[slot as usize];
        }
        slot
    }

    /// Merges the sets of two indices. It does nothing if either is past the count, as a wall's slot is.
    #[inline]
    pub fn join(&mut self, pair: [u32; 2]) {
        if (pair[0].max(pair[1]) as usize) < self.0.len() {
            let (a, b) = (self.root(pair[0]), self.root(pair[1]));
            self.0[a.max(b) as usize] = a.min(b);
        }
    }
}
