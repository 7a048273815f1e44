//! The compliance of the contacts of one bundle.

use super::cone::Local;
use crate::constraint::{Compliance, Units};
use crate::simd::lanes::{Real, Scalars, Wide};
use fearless_simd::Simd;

/// The [`Compliance`] of each contact of a bundle.
#[derive(Clone, Copy, Default)]
pub(crate) struct Compliances<T: Real> {
    normal: Scalars<T>,
    tangent: Scalars<T>,
    limit: Scalars<T>,
}

impl<T: Real> Compliances<T> {
    pub fn set(&mut self, lane: usize, compliance: Compliance, units: Units) {
        self.normal.0[lane] = T::of(compliance.normal * units.mass);
        self.tangent.0[lane] = T::of(compliance.tangent * units.mass);
        self.limit.0[lane] = T::of(compliance.limit / units.impulse());
    }

    /// Adds `C λ` to the velocity of a `local` problem that is over-relaxed by `omega`, and `C` to its Delassus block.
    #[inline(always)]
    pub fn apply<S: Simd>(&self, simd: S, local: &mut Local<T, S>, omega: Wide<T, S>) {
        let (normal, tangent) = (self.normal.load(simd), self.tangent.load(simd));
        let along = (normal - tangent) * local.impulse.dot(local.normal);
        let yielding = (local.impulse * tangent).plus(local.normal, along);
        local.velocity = local.velocity.plus(yielding, omega);
        local.delassus.normal += normal;
        local.delassus.tangent += tangent;
        local.delassus.trace += normal + tangent + tangent;
        local.limit = Some(self.limit.load(simd));
    }
}
