//! Some items of a list, as one bit each: a copy of them would be a twentieth of a bed's memory.

const WORD: usize = u64::BITS as usize;

#[derive(Clone, Default)]
pub(super) struct Selection {
    words: Vec<u64>,
    len: usize,
}

impl Selection {
    /// How many are chosen.
    pub fn len(&self) -> usize {
        self.len
    }

    /// Replaces the choice. It does not branch on `is_chosen`, which a processor could not foresee.
    #[inline]
    pub fn choose<T: Copy>(&mut self, list: &[T], is_chosen: impl Fn(T) -> bool) {
        self.words.clear();
        self.words.extend(list.chunks(WORD).map(|items| {
            let bits = items.iter().enumerate().map(|(k, &item)| u64::from(is_chosen(item)) << k);
            bits.fold(0, |word, bit| word | bit)
        }));
        self.len = self.words.iter().map(|word| word.count_ones() as usize).sum();
    }

    /// The chosen items, in order. `list` must be the one that they were chosen from.
    #[inline(always)]
    pub fn of<T: Copy>(&self, list: &[T]) -> impl Iterator<Item = T> {
        let (mut word, mut next) = (0_u64, 0);
        // Counting, unlike a filter, tells `extend` the length.
        (0..self.len).map(move |_| {
            while word == 0 {
                (word, next) = (self.words[next], next + 1);
            }
            let item = list[(next - 1) * WORD + word.trailing_zeros() as usize];
            word &= word - 1;
            item
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn it_gives_what_a_filter_gives() {
        let rules: [fn(usize) -> bool; 4] =
            [|_| true, |_| false, |k| k % 3 == 0, |k| k == 63 || k > 191];
        let mut selection = Selection::default();
        for len in [300, 0, 1, 63, 64, 65, 128] {
            let list: Vec<_> = (0..len).collect();
            for rule in rules {
                selection.choose(&list, rule);
                let filtered: Vec<_> = (0..len).filter(|&k| rule(k)).collect();
                assert_eq!(selection.len(), filtered.len());
                assert_eq!(selection.of(&list).collect::<Vec<_>>(), filtered);
            }
        }
    }
}
