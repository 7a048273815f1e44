//! The one problem type, in either precision.

use crate::constraint::{Constraints, Mobility, Units};
use crate::iterate::{self, Options, Outcome};
use crate::layout::Layout;
use crate::loan::Loan;
use crate::mechanism::Mechanism;
use crate::system::System;
use fearless_simd::Level;
use glam::DVec3;

/// The number type of the sweeps.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Precision {
    /// `f32`.
    Single,
    /// `f64`.
    Double,
}

#[derive(Clone)]
enum Packed {
    Single(System<f32>),
    Double(System<f64>),
}

macro_rules! either {
    ($packed:expr, $system:ident => $body:expr) => {
        match $packed {
            Packed::Single($system) => $body,
            Packed::Double($system) => $body,
        }
    };
}

/// Bodies and constraint blocks, packed for sweeping. Rebuilding one reuses its memory.
#[derive(Clone)]
pub struct Problem(Packed);

impl Problem {
    /// An empty problem that uses the best instruction set of this processor.
    pub fn new(precision: Precision) -> Self {
        Self(match precision {
            Precision::Single => Packed::Single(System::new()),
            Precision::Double => Packed::Double(System::new()),
        })
    }

    /// Uses only the instructions that every processor of this architecture has.
    #[must_use]
    pub fn with_baseline_instructions(mut self) -> Self {
        either!(&mut self.0, system => system.level = Level::baseline());
        self
    }

    /// The number type of the sweeps.
    pub fn precision(&self) -> Precision {
        match self.0 {
            Packed::Single(_) => Precision::Single,
            Packed::Double(_) => Precision::Double,
        }
    }

    /// Replaces the problem. `describe` is called, in parallel, to list each patch's constraints.
    ///
    /// # Panics
    /// If `describe` forks work of its own, or a constraint is listed under another patch than [`Layout::patch_of`] gives.
    pub fn build(
        &mut self,
        layout: Layout,
        units: Units,
        mobility: impl Fn(usize) -> Mobility + Sync,
        describe: impl Fn(usize, &mut Constraints) + Sync,
    ) {
        either!(&mut self.0, system => system.build(layout, units, mobility, describe));
    }

    /// The number of contacts, and of rows of mechanisms.
    pub fn constraints(&self) -> usize {
        either!(&self.0, system => system.constraints())
    }

    /// Adds `shift(patch, k)` along the normal to the bias of each contact.
    pub fn shift_biases(&mut self, shift: impl Fn(usize, usize) -> f64 + Sync) {
        either!(&mut self.0, system => system.shift_biases(shift));
    }

    /// Solves the problem, from the first guess or from where the last solve of it ended.
    pub fn solve(&mut self, options: &Options) -> Outcome {
        either!(&mut self.0, system => iterate::solve(system, options))
    }

    /// Hands the sweeps of [`Problem::solve`] to a device. There are none to hand over in `f64`, or if
    /// mechanisms have every contact in hand.
    pub fn lend(&mut self, options: &Options) -> Option<Loan<'_>> {
        match &mut self.0 {
            Packed::Single(system) => Loan::of(system, options),
            Packed::Double(_) => None,
        }
    }

    /// What the impulses add to a body's linear velocity and scaled spin.
    #[inline]
    pub fn velocity_change(&self, body: usize) -> [DVec3; 2] {
        either!(&self.0, system => system.velocity_change(body))
    }

    /// The impulse on the first body of a patch's `k`th contact. Those of spheres count first.
    #[inline]
    pub fn impulse(&self, patch: usize, k: usize) -> DVec3 {
        either!(&self.0, system => system.patch(patch).impulse(k) * system.units.impulse())
    }

    /// Whether that contact presses: whether its impulse is anything but its pull.
    #[inline]
    pub fn is_pressed(&self, patch: usize, k: usize) -> bool {
        either!(&self.0, system => system.patch(patch).is_pressed(k))
    }

    /// The impulse of that contact's couple, if the patch has couples.
    #[inline]
    pub fn couple(&self, patch: usize, k: usize) -> Option<DVec3> {
        either!(&self.0, system => Some(system.patch(patch).couple(k)? * system.units.impulse()))
    }

    /// The mechanisms. Fill them before [`Problem::build`], which leaves them as they are.
    pub fn mechanisms(&mut self) -> &mut Vec<Mechanism> {
        either!(&mut self.0, system => &mut system.mechanisms)
    }
}
