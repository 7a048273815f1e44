//! Which record each lane of a bundle works on.
//!
//! Checking the bounds of each lane by itself would be a third of a sweep's instructions, so all are checked at once.

#![expect(unsafe_code)]

use super::lanes::{MAX_LANES, Record};
use fearless_simd::{Simd, prelude::*, u32x16};
use std::ops::{Index, IndexMut};

/// Places count in quarters of a record, the largest unit that x86-64 scales an address by.
const QUARTERS: u32 = 4;

/// Invariant: each place is a multiple of `QUARTERS`, even one that has wrapped.
#[derive(Clone, Copy, Default)]
pub(crate) struct Slots([u32; MAX_LANES]);

impl Slots {
    pub fn all(slot: u32) -> Self {
        Self([slot * QUARTERS; MAX_LANES])
    }

    #[inline]
    pub fn get(&self, lane: usize) -> u32 {
        self.0[lane] / QUARTERS
    }

    #[inline]
    pub fn set(&mut self, lane: usize, slot: u32) {
        self.0[lane] = slot * QUARTERS;
    }

    /// # Panics
    /// If a slot lies past the `records`.
    #[inline(always)]
    pub fn among<'a, T, S: Simd>(&'a self, simd: S, records: &'a mut [Record<T>]) -> Chosen<'a, T> {
        // Wrapping could only lower this.
        let end = u32x16::splat(simd, (records.len() as u32).wrapping_mul(QUARTERS));
        assert!(u32x16::load_array_ref(simd, &self.0).simd_lt(end).all_true());
        Chosen { places: &self.0, records }
    }
}

/// Records, by lane. Invariant: each place is the start of one of them.
pub(crate) struct Chosen<'a, T> {
    places: &'a [u32; MAX_LANES],
    records: &'a mut [Record<T>],
}

impl<T> Chosen<'_, T> {
    #[inline(always)]
    fn bytes_before(&self, lane: usize) -> usize {
        const { assert!(size_of::<Record<T>>().is_multiple_of(QUARTERS as usize)) };
        // A plain read lets the compiler load the places as a vector. Picking them out of that slows a
        // sweep by 7%.
        // SAFETY: the pointer comes from a reference.
        let place = unsafe { std::ptr::read_volatile(&self.places[lane]) };
        place as usize * (size_of::<Record<T>>() / QUARTERS as usize)
    }
}

impl<T> Index<usize> for Chosen<'_, T> {
    type Output = Record<T>;

    #[inline(always)]
    fn index(&self, lane: usize) -> &Record<T> {
        // SAFETY: by the invariant this is one of the records, which stay borrowed through `self`.
        unsafe { &*self.records.as_ptr().byte_add(self.bytes_before(lane)) }
    }
}

impl<T> IndexMut<usize> for Chosen<'_, T> {
    #[inline(always)]
    fn index_mut(&mut self, lane: usize) -> &mut Record<T> {
        // SAFETY: as above. Lanes may share a record, but `&mut self` lends only one at a time.
        unsafe { &mut *self.records.as_mut_ptr().byte_add(self.bytes_before(lane)) }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use fearless_simd::{Level, dispatch};

    #[test]
    #[should_panic = "assertion failed"]
    fn one_lane_past_the_records_is_caught() {
        let (mut slots, mut records) = (Slots::all(2), [Record::<f32>::default(); 3]);
        slots.set(MAX_LANES - 1, 3);
        dispatch!(Level::new(), simd => { slots.among(simd, &mut records); });
    }
}
