//! Union-find.

/// Sets of bodies, or of rows, that are tied together.
pub struct UnionFind(Vec<u32>);

impl UnionFind {
    /// Each by itself.
    pub fn new(bodies: usize) -> Self {
        Self((0..bodies as u32).collect())
    }

    /// The lowest member of the set.
    #[inline]
    pub fn root(&mut self, mut slot: u32) -> u32 {
        while self.0[slot as usize] != slot {
            self.0[slot as usize] = self.0[self.0[slot as usize] as usize];
            slot = self.0[slot as usize];
        }
        slot
    }

    /// One past the count, such as a fixed body, joins nothing.
    #[inline]
    pub fn join(&mut self, pair: [u32; 2]) {
        if (pair[0].max(pair[1]) as usize) < self.0.len() {
            let [a, b] = pair.map(|slot| self.root(slot));
            self.0[a.max(b) as usize] = a.min(b);
        }
    }
}
