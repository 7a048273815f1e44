//! The rows of pairs that have one contact point: a sphere with a sphere or a plane.

use super::rows::{Pair, Quantity, RowIndex, stored};
use cairnsim_solve::make_room;
use glam::{DVec3, Vec3};
use serde::{Deserialize, Serialize};
use std::ops::Range;

/// For each quantity, the values that are not zero, each with its pair.
pub(super) type Detached = [Vec<(Pair, Vec3)>; Quantity::ALL.len()];

/// The pairs of spheres in one patch, and their values.
#[derive(Clone, Default, Serialize, Deserialize)]
pub(in crate::backend::cpu) struct SphereTable {
    /// The pair of each row.
    pub pairs: Vec<Pair>,
    /// For each quantity, the value of each row. Rows past the end of a list have the value zero, so a quantity that no
    /// law uses takes no memory.
    values: [Vec<Vec3>; Quantity::ALL.len()],
}

impl SphereTable {
    /// The stored value of a row.
    #[inline(always)]
    pub fn value(&self, quantity: Quantity, row: usize) -> DVec3 {
        self.values[quantity as usize].get(row).map_or(DVec3::ZERO, |value| value.as_dvec3())
    }

    /// Sets the `values` of some rows, and those of all other rows to zero. Returns how many are not zero.
    #[inline]
    pub fn write(
        &mut self,
        quantity: Quantity,
        values: impl Iterator<Item = (usize, DVec3)>,
    ) -> usize {
        let column = self.zeroed(quantity);
        let count = |(row, value)| {
            let value = stored(value);
            column[row] = value;
            usize::from(value != Vec3::ZERO)
        };
        values.map(count).sum()
    }

    /// Gives a quantity a zero in every row.
    fn zeroed(&mut self, quantity: Quantity) -> &mut [Vec3] {
        let column = &mut self.values[quantity as usize];
        column.clear();
        if column.capacity() < self.pairs.len() {
            make_room(column, self.pairs.capacity());
        }
        column.resize(self.pairs.len(), Vec3::ZERO);
        column
    }

    /// Makes the rows those of `pairs`, whose first bodies lie in `slots`. A pair that had a row keeps its values.
    pub(super) fn replace_pairs(&mut self, pairs: &[Pair], slots: Range<usize>, expected: usize) {
        let detached = self.detach();
        let index = RowIndex::sort(pairs, slots, expected, &mut self.pairs);
        for (quantity, values) in Quantity::ALL.into_iter().zip(detached) {
            if values.is_empty() {
                continue;
            }
            self.zeroed(quantity);
            for (pair, value) in values {
                if let Some(row) = index.find(&self.pairs, pair) {
                    self.values[quantity as usize][row] = value;
                }
            }
        }
    }

    /// Removes all rows, and returns their values.
    pub(super) fn detach(&mut self) -> Detached {
        let mut detached = Detached::default();
        for (kept, column) in detached.iter_mut().zip(&mut self.values) {
            // Every row is written and only some are counted, because a branch here could not be predicted.
            let mut count = 0;
            kept.resize(column.len(), Default::default());
            for (&pair, &value) in self.pairs.iter().zip(column.iter()) {
                kept[count] = (pair, value);
                count += usize::from(value.cmpne(Vec3::ZERO).bitmask() != 0);
            }
            kept.truncate(count);
            column.clear();
        }
        self.pairs.clear();
        detached
    }

    /// Keeps a value in a row of its own, until the next call of [`Self::replace_pairs`]. The rows are then in no order.
    pub(super) fn hold(&mut self, quantity: Quantity, pair: Pair, value: Vec3) {
        let column = &mut self.values[quantity as usize];
        column.resize(self.pairs.len(), Vec3::ZERO);
        column.push(value);
        self.pairs.push(pair);
    }

    /// Whether a table that was read from a snapshot is consistent.
    pub(super) fn is_valid(&self) -> bool {
        self.values.iter().all(|column| column.len() <= self.pairs.len())
    }
}
