//! The kinds of pass over all constraints, and the size of the update that a pass makes.

use crate::options::FrictionModel;
use std::ops::{Add, AddAssign};

/// One visit to every contact of every patch.
#[derive(Clone, Copy)]
pub(crate) enum Pass {
    /// Apply each contact's last step to its bodies' velocities. That is the warm start, or the update of a Jacobi
    /// sweep.
    ApplyStep,
    /// One sweep: update every contact's impulse by this rule.
    Relax(Rule),
    /// Only sum `λᵀ bias`, and return it as the `energy`.
    SumBiasWork,
    /// Multiply all impulses, and all changes of velocity, by this factor.
    Scale(f64),
}

/// How a sweep updates each contact.
#[derive(Clone, Copy, PartialEq)]
pub(crate) struct Rule {
    pub friction_model: FrictionModel,
    pub omega: f64,
    pub lambda: f64,
    /// The NNCG factor. Before its update, each impulse is extrapolated by `β` times its last step.
    pub beta: f64,
    pub accelerated: bool,
    /// Whether the contacts are visited in reverse order, as in every other sweep of SSOR.
    pub backward: bool,
    /// Whether the updates reach the bodies only in a later [`Pass::ApplyStep`], as in Jacobi's method.
    pub deferred: bool,
    /// Whether every bundle is visited. Otherwise those that the last such sweep found open are left out.
    pub is_thorough: bool,
    /// Whether the second of two subtrees is begun first. They share no body, so that changes no result. If every other
    /// sweep is mirrored, each begins with the contacts that the last has left in the cache.
    pub is_mirrored: bool,
}

impl Rule {
    /// This rule's NNCG fields, with the defaults for the rest: a forward sweep with Coulomb friction and no
    /// relaxation.
    #[inline(always)]
    pub fn with_defaults(self) -> Self {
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

    /// Makes this pass over two subtrees, on two threads if they are `worth_sharing`.
    #[inline]
    pub fn over_both<'a, R: Send>(
        &self,
        worth_sharing: bool,
        [first, second]: [&mut (dyn FnMut() -> R + Send + 'a); 2],
    ) -> [R; 2] {
        let is_mirrored = matches!(self, Pass::Relax(Rule { is_mirrored: true, .. }));
        let (early, late) = if is_mirrored { (second, first) } else { (first, second) };
        let (early, late) =
            if worth_sharing { cairnsim_threads::join(early, late) } else { (early(), late()) };
        if is_mirrored { [late, early] } else { [early, late] }
    }
}

/// The size of the updates `d` that a pass made to the impulses. `W` is each constraint's diagonal block of the
/// Delassus operator.
#[derive(Clone, Copy, Default, serde::Serialize, serde::Deserialize)]
pub(crate) struct UpdateSize {
    /// `Σ dᵀ W d` over the constraints.
    pub energy: f64,
    /// `Σ |W d|²`: the sum of the squared corrections of the constraints' velocities.
    pub velocity_squared: f64,
    /// The largest `|W d|²`.
    pub peak_squared: f64,
}

impl Add for UpdateSize {
    type Output = Self;

    fn add(mut self, other: Self) -> Self {
        self += other;
        self
    }
}

impl AddAssign for UpdateSize {
    #[inline(always)]
    fn add_assign(&mut self, other: Self) {
        self.energy += other.energy;
        self.velocity_squared += other.velocity_squared;
        self.peak_squared = self.peak_squared.max(other.peak_squared);
    }
}
