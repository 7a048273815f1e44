//! Rolling and spinning friction, for the contacts of one bundle.

use super::cone::{length, within_disc};
use super::jacobian::Linear;
use crate::constraint::{RollingResistance, Scales};
use crate::simd::lanes::{Bodies, Real, Scalars, SolverBody, Vector, Vectors, Wide, splat};
use fearless_simd::{Simd, prelude::*};

/// The rolling resistance of each contact of a bundle. `L` is the type of its Jacobians.
#[derive(Clone, Copy, Default)]
pub(crate) struct Resistances<T: Real, L> {
    /// The Jacobians `T_a` and `−T_b`, which map the bodies' scaled spins to the resistance's velocity.
    jacobians: [L; 2],
    pub bias: Vectors<T>,
    rolling: Scalars<T>,
    spinning: Scalars<T>,
    /// A bound on the largest eigenvalue of the resistance's Delassus block. Its inverse is the step length in all
    /// directions, which makes the converged torque act exactly against the relative rotation.
    pub delassus: Scalars<T>,
    pub impulse: Vectors<T>,
    /// What the last sweep added to the impulse, NNCG's extrapolation included. Before any sweep, the whole warm start.
    pub step: Vectors<T>,
}

impl<T: Real, L: Linear<T>> Resistances<T, L> {
    #[inline]
    pub fn set(
        &mut self,
        lane: usize,
        resistance: &RollingResistance,
        bodies: [&SolverBody<T>; 2],
        scales: Scales,
    ) {
        let ([a, b], [first, second]) = (&mut self.jacobians, &resistance.jacobians);
        a.set(lane, *first);
        b.set(lane, -*second);
        let angular = |end: usize| bodies[end].parts()[1].1;
        self.delassus.0[lane] = T::of(L::response([(first, angular(0)), (second, angular(1))]));
        self.bias.set(lane, resistance.bias * scales.velocity);
        self.rolling.0[lane] = T::of(resistance.rolling);
        self.spinning.0[lane] = T::of(resistance.spinning);
        self.impulse.set(lane, resistance.impulse * scales.impulse);
        self.step.set(lane, resistance.impulse * scales.impulse);
    }

    /// Updates the impulses, given the contacts' normals `n` and normal impulses `normal_impulse`. Returns the update.
    #[inline(always)]
    pub fn relax<S: Simd>(
        &mut self,
        simd: S,
        [a, b]: &[Bodies<T, S>; 2],
        n: Vector<T, S>,
        normal_impulse: Wide<T, S>,
        [beta, omega, lambda]: [Wide<T, S>; 3],
    ) -> Vector<T, S> {
        let extrapolation = self.step.load(simd) * beta;
        let impulse = self.impulse.load(simd) + extrapolation;
        let velocity = self.jacobians[0].times(simd, a.spin)
            + self.jacobians[1].times(simd, b.spin)
            + self.bias.load(simd);
        let trial = impulse.plus(velocity, -omega / (self.delassus.load(simd) + T::TINY));

        let normal_impulse = normal_impulse.max(splat::<T, S>(simd, 0.0));
        let (spin, limit) = (trial.dot(n), self.spinning.load(simd) * normal_impulse);
        let (about, across) = (n * spin.min(limit).max(-limit), trial.plus(n, -spin));
        let limit = self.rolling.load(simd) * normal_impulse;
        let change = (within_disc(simd, about, across, length(across), limit) - impulse) * lambda;
        self.impulse.store(impulse + change);
        self.step.store(extrapolation + change);
        change
    }

    #[inline(always)]
    pub fn push<S: Simd>(&self, simd: S, [a, b]: &mut [Bodies<T, S>; 2], impulse: Vector<T, S>) {
        a.spin = a.spin.plus(self.jacobians[0].transpose_times(simd, impulse), a.angular);
        b.spin = b.spin.plus(self.jacobians[1].transpose_times(simd, impulse), b.angular);
    }
}
