//! The kinds of pass over all constraints, and the size of the update that a pass makes.

use crate::options::FrictionModel;
use std::ops::AddAssign;

/// One visit to every block.
#[derive(Clone, Copy)]
pub(crate) enum Pass {
    /// Apply the first guess of the impulses to the bodies, or the changes that a deferred pass left.
    ApplyStep,
    Relax(Rule),
    /// Only sum `λᵀ bias`, in the place of the energy.
    Weigh,
    /// Multiply all impulses and velocities.
    Scale(f64),
}

#[derive(Clone, Copy, PartialEq)]
pub(crate) struct Rule {
    pub friction_model: FrictionModel,
    pub omega: f64,
    pub lambda: f64,
    /// Before its update, each impulse moves on by `β` times its last step.
    pub beta: f64,
    pub accelerated: bool,
    pub backward: bool,
    pub deferred: bool,
}

impl Rule {
    /// With its momentum, and all else at the defaults.
    #[inline(always)]
    pub fn usual(self) -> Self {
        Self {
            friction_model: FrictionModel::Coulomb,
            omega: 1.0,
            lambda: 1.0,
            backward: false,
            deferred: false,
            ..self
        }
    }
}

impl Pass {
    #[inline(always)]
    pub fn is_backward(&self) -> bool {
        matches!(self, Pass::Relax(Rule { backward: true, .. }))
    }
}

/// The size of the impulses `d` that a pass applied.
#[derive(Clone, Copy, Default)]
pub(crate) struct Change {
    /// `Σ dᵀ W d` over the blocks.
    pub energy: f64,
    /// `Σ |W d|²`.
    pub velocity_squared: f64,
    /// The largest `|W d|²`.
    pub peak_squared: f64,
}

impl AddAssign for Change {
    #[inline(always)]
    fn add_assign(&mut self, other: Self) {
        self.energy += other.energy;
        self.velocity_squared += other.velocity_squared;
        self.peak_squared = self.peak_squared.max(other.peak_squared);
    }
}
