//! The strain rate of a periodic cell as an unknown of the problem, after Radjai's periodic contact dynamics.
//!
//! A contact with the branch vector `l` has the further velocity `L l`, where `L` is the cell's velocity gradient. The
//! impulses act on `L` through their virial `Σ λ ⊗ l`, as they act on a body's velocity through their sum. Every
//! contact has a part in that, so each sweep works with the `L` that the sweep before it left.

use crate::constraint::Units;
use crate::patch::{Branches, Patch};
use crate::simd::lanes::Real;
use cairnsim_threads as threads;
use fearless_simd::Level;
use glam::{DMat3, DVec3};

/// How the velocity gradient of a cell answers the impulses.
#[derive(Clone, Copy, Debug)]
pub struct CellResponse {
    /// The gradient with no impulses and no bounds, in 1/s.
    pub free: DMat3,
    /// The least and the greatest value of each component, in 1/s. They are equal if the component is prescribed.
    pub bounds: [DMat3; 2],
    /// In 1/(kg m²).
    pub inverse_inertia: f64,
    /// The length that turns a change of the gradient into a speed for the denominator of the residual, in m.
    pub length: f64,
}

impl CellResponse {
    /// The gradient that impulses with this `virial`, in N s m, leave.
    pub fn rate(&self, virial: DMat3) -> DMat3 {
        let (rate, [least, most]) = (self.free + virial * self.inverse_inertia, self.bounds);
        let [x, y, z] = [0, 1, 2].map(|k| rate.col(k).max(least.col(k)).min(most.col(k)));
        DMat3::from_cols(x, y, z)
    }

    /// Whether the impulses can change any component.
    pub fn is_free(&self) -> bool {
        self.bounds[0] != self.bounds[1]
    }
}

/// A cell, and the contacts of a packed problem. Their biases have the gradient that no impulses would leave.
#[derive(Clone)]
pub(crate) struct Coupling<T: Real> {
    response: CellResponse,
    units: Units,
    level: Level,
    patches: Vec<Branches<T>>,
    /// The virial of the impulses when it was last summed, in N s m.
    virial: DMat3,
    /// Whether the biases have what the impulses add to the gradient. They do only during a solve.
    is_applied: bool,
}

impl<T: Real> Coupling<T> {
    /// `branches` lists the branch vectors of a patch's contacts.
    pub fn new(
        response: CellResponse,
        (units, level): (Units, Level),
        patches: &[&mut Patch<T>],
        branches: impl Fn(usize) -> Vec<DVec3> + Sync,
    ) -> Self {
        let patches = threads::map(patches.iter(), |k, patch| Branches::new(patch, &branches(k)));
        Self { response, units, level, patches, virial: DMat3::ZERO, is_applied: false }
    }

    /// The gradient that the impulses of the last solve leave.
    pub fn rate(&self) -> DMat3 {
        self.response.rate(self.virial)
    }

    /// The square of the speed that the impulses add to the free components, in the problem's units.
    pub fn speed_squared(&self) -> f64 {
        let CellResponse { bounds: [least, most], inverse_inertia, length, .. } = self.response;
        let of_column = |k: usize| {
            let is_free = least.col(k).cmplt(most.col(k));
            DVec3::select(is_free, self.virial.col(k), DVec3::ZERO).length_squared()
        };
        (0..3).map(of_column).sum::<f64>()
            * (inverse_inertia * length / self.units.velocity).powi(2)
    }

    /// Sums the virial anew, and returns the one before.
    fn sum_virial(&mut self, patches: &[&mut Patch<T>]) -> DMat3 {
        let both = self.patches.iter().zip(patches);
        let parts = threads::map(both, |_, (own, patch)| own.virial(self.level, patch));
        let sum = parts.into_iter().fold(DMat3::ZERO, |sum, part| sum + part);
        std::mem::replace(&mut self.virial, sum * self.units.impulse())
    }

    fn add_rate(&self, patches: &mut [&mut Patch<T>], rate: DMat3) {
        let rate = rate * (1.0 / self.units.velocity);
        let both = self.patches.iter().zip(patches);
        threads::map(both, |_, (own, patch)| own.add_rate(self.level, patch, rate));
    }

    /// Before a sweep, gives the biases the gradient that follows from the impulses as NNCG extrapolates them by
    /// `beta`.
    pub fn update(&mut self, patches: &mut [&mut Patch<T>], beta: f64) {
        if !std::mem::replace(&mut self.is_applied, true) {
            let both = self.patches.iter_mut().zip(&*patches);
            threads::map(both, |_, (own, patch)| own.keep_biases(patch));
        }
        let earlier = self.sum_virial(patches);
        let rate = self.response.rate(self.virial + (self.virial - earlier) * beta);
        self.add_rate(patches, rate - self.response.rate(DMat3::ZERO));
    }

    /// After the last sweep of a solve, finds the gradient, and puts the biases back as they were given.
    pub fn finish(&mut self, patches: &mut [&mut Patch<T>]) {
        if std::mem::take(&mut self.is_applied) {
            self.sum_virial(patches);
            self.add_rate(patches, DMat3::ZERO);
        }
    }
}
