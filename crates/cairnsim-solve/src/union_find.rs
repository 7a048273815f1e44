//! Union-find (disjoint sets), with path halving.

/// Disjoint sets of the indices from zero up to a count, such as bodies that are joined into islands.
#[derive(Clone)]
pub struct UnionFind(Vec<u32>);

impl UnionFind {
    /// Puts each of so many indices in a set of its own.
    pub fn new(bodies: usize) -> Self {
        Self((0..bodies as u32).collect())
    }

    /// See [`Sets::root`].
    #[inline]
    pub fn root(&mut self, slot: u32) -> u32 {
        Sets { first: 0, parents: &mut self.0 }.root(slot)
    }

    /// See [`Sets::join`].
    #[inline]
    pub fn join(&mut self, pair: [u32; 2]) {
        Sets { first: 0, parents: &mut self.0 }.join(pair);
    }

    /// The sets of each `size` indices in turn. No set may have indices of two such ranges.
    pub(crate) fn chunks(&mut self, size: usize) -> impl Iterator<Item = Sets<'_>> {
        let chunks = self.0.chunks_mut(size).enumerate();
        chunks.map(move |(k, parents)| Sets { first: (k * size) as u32, parents })
    }
}

/// The sets of a range of indices.
pub struct Sets<'a> {
    first: u32,
    parents: &'a mut [u32],
}

impl Sets<'_> {
    /// The indices.
    #[inline]
    pub fn slots(&self) -> std::ops::Range<u32> {
        self.first..self.first + self.parents.len() as u32
    }

    #[inline]
    fn parent(&mut self, slot: u32) -> &mut u32 {
        &mut self.parents[(slot - self.first) as usize]
    }

    /// The lowest index in the set that holds `slot`.
    #[inline]
    pub fn root(&mut self, mut slot: u32) -> u32 {
        loop {
            let parent = *self.parent(slot);
            if parent == slot {
                return slot;
            }
            let grandparent = *self.parent(parent);
            (*self.parent(slot), slot) = (grandparent, grandparent);
        }
    }

    /// Merges the sets of two indices. It does nothing if either is past the range, as a wall's slot is.
    #[inline]
    pub fn join(&mut self, pair: [u32; 2]) {
        // In a bed, nearly every pair has the same parent already.
        if pair[0].max(pair[1]) < self.slots().end && *self.parent(pair[0]) != *self.parent(pair[1])
        {
            let (a, b) = (self.root(pair[0]), self.root(pair[1]));
            *self.parent(a.max(b)) = a.min(b);
        }
    }
}
