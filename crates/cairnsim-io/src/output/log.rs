//! An append-only list whose clones share what it held when they were made, so that cloning takes constant time.

use std::sync::Arc;

struct Chunk<T> {
    items: Box<[T]>,
    earlier: Option<Arc<Chunk<T>>>,
}

/// A long chain would overflow the stack if each chunk dropped the one before it.
impl<T> Drop for Chunk<T> {
    fn drop(&mut self) {
        let mut next = self.earlier.take();
        while let Some(mut chunk) = next.and_then(Arc::into_inner) {
            next = chunk.earlier.take();
        }
    }
}

/// What a run with no folder keeps in place of a growing file.
#[derive(Clone, Default)]
pub(crate) struct Log<T> {
    last: Option<Arc<Chunk<T>>>,
    length: usize,
}

impl<T: Copy> Log<T> {
    pub fn of(items: Vec<T>) -> Self {
        let mut log = Self { last: None, length: 0 };
        log.append(items);
        log
    }

    pub fn append(&mut self, items: Vec<T>) {
        if !items.is_empty() {
            self.length += items.len();
            self.last = Some(Arc::new(Chunk { items: items.into(), earlier: self.last.take() }));
        }
    }

    /// The size of the items, in bytes.
    pub fn bytes(&self) -> u64 {
        (self.length * size_of::<T>()) as u64
    }

    pub fn to_vec(&self) -> Vec<T> {
        let chunks = std::iter::successors(self.last.as_deref(), |chunk| chunk.earlier.as_deref());
        let mut parts: Vec<_> = chunks.map(|chunk| &*chunk.items).collect();
        parts.reverse();
        parts.concat()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn clones_go_their_own_ways_and_a_long_log_can_be_dropped() {
        let mut log = Log::of(vec![1, 2]);
        let mut clone = log.clone();
        clone.append(vec![3]);
        (0..1_000_000).for_each(|item| log.append(vec![item]));
        assert_eq!(log.to_vec()[..4], [1, 2, 0, 1]);
        drop(log);
        assert_eq!(clone.to_vec(), [1, 2, 3]);
    }
}
