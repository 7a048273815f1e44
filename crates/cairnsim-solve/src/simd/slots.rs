//! The index of the body that each lane of a bundle works on. This is the only `unsafe` code in cairnsim.
//!
//! Checking the bounds of each lane's index by itself would be a third of a sweep's instructions, so one SIMD
//! comparison checks them all.

#![expect(unsafe_code)]

use super::lanes::{MAX_LANES, SolverBody};
use fearless_simd::{Simd, prelude::*, u32x16};
use std::ops::{Index, IndexMut};

/// Indices are stored in quarters of a [`SolverBody`]. In `f32` that is 8 bytes, the largest factor by which an x86-64
/// address can scale an index.
const QUARTERS: u32 = 4;

/// For each lane, the index of its body times `QUARTERS`. Invariant: each entry is a multiple of `QUARTERS`, even if
/// the product has wrapped.
#[derive(Clone, Copy, Default)]
pub(crate) struct Slots([u32; MAX_LANES]);

impl Slots {
    pub fn all(slot: u32) -> Self {
        Self([slot * QUARTERS; MAX_LANES])
    }

    #[inline]
    pub fn set(&mut self, lane: usize, slot: u32) {
        self.0[lane] = slot * QUARTERS;
    }

    /// # Panics
    /// If a slot lies past the `solver_bodies`.
    #[inline(always)]
    pub fn among<'a, T, S: Simd>(
        &'a self,
        simd: S,
        solver_bodies: &'a mut [SolverBody<T>],
    ) -> BodiesByLane<'a, T> {
        // If this product wrapped, the bound would only become stricter.
        let end = u32x16::splat(simd, (solver_bodies.len() as u32).wrapping_mul(QUARTERS));
        assert!(u32x16::load_array_ref(simd, &self.0).simd_lt(end).all_true());
        BodiesByLane { places: &self.0, solver_bodies }
    }
}

/// The bodies of one side of a bundle, indexed by lane. Invariant: each of `places` is the start of one of
/// `solver_bodies`.
pub(crate) struct BodiesByLane<'a, T> {
    places: &'a [u32; MAX_LANES],
    solver_bodies: &'a mut [SolverBody<T>],
}

impl<T> BodiesByLane<'_, T> {
    #[inline(always)]
    fn bytes_before(&self, lane: usize) -> usize {
        const { assert!(size_of::<SolverBody<T>>().is_multiple_of(QUARTERS as usize)) };
        // The read is volatile because the compiler would otherwise load all the indices as one vector, and extracting
        // them from it slows a sweep by 7%.
        // SAFETY: the pointer comes from a reference.
        let place = unsafe { std::ptr::read_volatile(&self.places[lane]) };
        place as usize * (size_of::<SolverBody<T>>() / QUARTERS as usize)
    }
}

impl<T> Index<usize> for BodiesByLane<'_, T> {
    type Output = SolverBody<T>;

    #[inline(always)]
    fn index(&self, lane: usize) -> &SolverBody<T> {
        // SAFETY: by the invariant this is one of the bodies, which stay borrowed through `self`.
        unsafe { &*self.solver_bodies.as_ptr().byte_add(self.bytes_before(lane)) }
    }
}

impl<T> IndexMut<usize> for BodiesByLane<'_, T> {
    #[inline(always)]
    fn index_mut(&mut self, lane: usize) -> &mut SolverBody<T> {
        // SAFETY: as above. Lanes may share a body, but `&mut self` gives out only one at a time.
        unsafe { &mut *self.solver_bodies.as_mut_ptr().byte_add(self.bytes_before(lane)) }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use fearless_simd::{Level, dispatch};

    #[test]
    #[should_panic = "assertion failed"]
    fn one_lane_past_the_bodies_is_caught() {
        let (mut slots, mut solver_bodies) = (Slots::all(2), [SolverBody::<f32>::default(); 3]);
        slots.set(MAX_LANES - 1, 3);
        dispatch!(Level::new(), simd => { slots.among(simd, &mut solver_bodies); });
    }
}
