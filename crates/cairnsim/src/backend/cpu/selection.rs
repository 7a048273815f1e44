//! A subset of a list, stored as one bit for each item. A copy of the chosen pairs would be a twentieth of the memory
//! that a bed of spheres takes.

const WORD: usize = u64::BITS as usize;

#[derive(Clone, Default)]
pub(super) struct Selection {
    words: Vec<u64>,
    len: usize,
}

impl Selection {
    /// The number of chosen items.
    pub fn len(&self) -> usize {
        self.len
    }

    /// Replaces the subset by the items of `list` that `is_chosen` accepts. It does not branch on that answer, which a
    /// processor could not predict.
    #[inline]
    pub fn choose<T: Copy>(&mut self, list: &[T], is_chosen: impl Fn(T) -> bool) {
        self.words.clear();
        self.words.extend(list.chunks(WORD).map(|items| {
            let bits = items.iter().enumerate().map(|(k, &item)| u64::from(is_chosen(item)) << k);
            bits.fold(0, |word, bit| word | bit)
        }));
        self.len = self.words.iter().map(|word| word.count_ones() as usize).sum();
    }

    /// The indices of the chosen items, in rising order.
    #[inline(always)]
    pub fn indices(&self) -> impl Iterator<Item = usize> {
        let (mut word, mut next) = (0_u64, 0);
        // A map over a range, unlike a filter, tells `Vec::extend` its length in advance.
        (0..self.len).map(move |_| {
            while word == 0 {
                (word, next) = (self.words[next], next + 1);
            }
            let index = (next - 1) * WORD + word.trailing_zeros() as usize;
            word &= word - 1;
            index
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
                assert_eq!(selection.indices().collect::<Vec<_>>(), filtered);
            }
        }
    }
}
