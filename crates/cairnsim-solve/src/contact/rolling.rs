//! Rolling and spinning friction, for the contacts of one bundle.

use super::cone::{length, within_disc};
use super::jacobian::Linear;
use crate::constraint::RollingResistance;
use crate::simd::lanes::{Bodies, Real, Record, Row, Rows, Vector, Wide, splat};
use fearless_simd::{Simd, prelude::*};
use glam::{DMat3, DVec3};

#[derive(Clone, Copy, Default)]
pub(crate) struct Couples<T: Real, L> {
    /// `T_a` and `−T_b`.
    jacobians: [L; 2],
    pub bias: Rows<T>,
    rolling: Row<T>,
    spinning: Row<T>,
    /// A bound on the largest eigenvalue of `W`. One step length for all directions makes the couple
    /// act exactly against the turning.
    pub response: Row<T>,
    pub impulse: Rows<T>,
    /// As in a bundle.
    pub step: Rows<T>,
}

impl<T: Real, L: Linear<T>> Couples<T, L> {
    pub fn set(
        &mut self,
        lane: usize,
        resistance: &RollingResistance,
        bodies: [&Record<T>; 2],
        scales: [f64; 2],
    ) {
        let mut w = DMat3::ZERO;
        for (side, turn) in
            [resistance.jacobians[0], -resistance.jacobians[1]].into_iter().enumerate()
        {
            let [_, (_, angular)] = bodies[side].parts();
            w += turn * turn.transpose() * angular;
            self.jacobians[side].set(lane, turn);
        }
        self.response.0[lane] = T::of((w.abs() * DVec3::ONE).max_element());
        self.bias.set(lane, resistance.bias * scales[0]);
        self.rolling.0[lane] = T::of(resistance.rolling);
        self.spinning.0[lane] = T::of(resistance.spinning);
        self.impulse.set(lane, resistance.impulse * scales[1]);
        self.step.set(lane, resistance.impulse * scales[1]);
    }

    /// As it is now, with `−T_b` as its second turn.
    pub fn get(&self, lane: usize) -> RollingResistance {
        RollingResistance {
            jacobians: self.jacobians.each_ref().map(|turn| turn.get(lane)),
            bias: self.bias.get(lane),
            rolling: self.rolling.0[lane].widen(),
            spinning: self.spinning.0[lane].widen(),
            impulse: self.impulse.get(lane),
        }
    }

    /// Updates the impulses under contacts that bear `pressure` along `n`, and returns the change.
    #[inline(always)]
    pub fn relax<S: Simd>(
        &mut self,
        simd: S,
        [a, b]: &[Bodies<T, S>; 2],
        n: Vector<T, S>,
        pressure: Wide<T, S>,
        [beta, omega, lambda]: [Wide<T, S>; 3],
    ) -> Vector<T, S> {
        let momentum = self.step.load(simd) * beta;
        let impulse = self.impulse.load(simd) + momentum;
        let velocity = self.jacobians[0].times(simd, a.spin)
            + self.jacobians[1].times(simd, b.spin)
            + self.bias.load(simd);
        let trial = impulse.plus(velocity, -omega / (self.response.load(simd) + T::TINY));

        let pressure = pressure.max(splat::<T, S>(simd, 0.0));
        let (spin, limit) = (trial.dot(n), self.spinning.load(simd) * pressure);
        let (about, across) = (n * spin.min(limit).max(-limit), trial.plus(n, -spin));
        let limit = self.rolling.load(simd) * pressure;
        let change = (within_disc(simd, about, across, length(across), limit) - impulse) * lambda;
        self.impulse.store(impulse + change);
        self.step.store(momentum + change);
        change
    }

    #[inline(always)]
    pub fn push<S: Simd>(&self, simd: S, [a, b]: &mut [Bodies<T, S>; 2], impulse: Vector<T, S>) {
        a.spin = a.spin.plus(self.jacobians[0].transpose_times(simd, impulse), a.angular);
        b.spin = b.spin.plus(self.jacobians[1].transpose_times(simd, impulse), b.angular);
    }
}
