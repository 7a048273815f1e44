//! The one problem type, in either precision.

use crate::assembled::Measure;
use crate::constraint::{Constraints, Mobility, Units};
use crate::description::Description;
use crate::iterate::{self, Options, Outcome, STILL};
use crate::layout::Layout;
use crate::loan::Loan;
use crate::mechanism::Mechanism;
use crate::statement::{Refusal, Statement};
use crate::system::System;
use fearless_simd::Level;
use glam::DVec3;

/// What a method on a matrix aims at, where sweeps would be allowed spare ones.
const FULL_ACCURACY: f64 = 1e-8;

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
pub struct Problem {
    packed: Packed,
    /// Kept only for the methods that need a matrix.
    description: Option<Description>,
    next: Option<Description>,
}

impl Problem {
    /// An empty problem that uses the best instruction set of this processor.
    pub fn new(precision: Precision) -> Self {
        let packed = match precision {
            Precision::Single => Packed::Single(System::new()),
            Precision::Double => Packed::Double(System::new()),
        };
        Self { packed, description: None, next: None }
    }

    /// Lets the next problem that is built be written out as matrices. If it is 2D, give the axis `across` its
    /// plane.
    pub fn describe_next(&mut self, across: Option<DVec3>) {
        self.next = Some(Description { across, ..Description::default() });
    }

    /// Uses only the instructions that every processor of this architecture has.
    #[must_use]
    pub fn with_baseline_instructions(mut self) -> Self {
        either!(&mut self.packed, system => system.level = Level::baseline());
        self
    }

    /// The number type of the sweeps.
    pub fn precision(&self) -> Precision {
        match self.packed {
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
        self.description = self.next.take();
        if let Some(kept) = &mut self.description {
            kept.mobilities = (0..layout.bodies()).map(&mobility).collect();
            kept.patches = vec![Constraints::default(); layout.patches()];
            kept.patches.iter_mut().enumerate().for_each(|(patch, out)| describe(patch, out));
        }
        either!(&mut self.packed, system => system.build(layout, units, mobility, describe));
    }

    /// The number of contacts, and of rows of mechanisms.
    pub fn constraints(&self) -> usize {
        either!(&self.packed, system => system.constraints())
    }

    /// Of the heaviest free body to the lightest.
    pub fn mass_ratio(&self) -> f64 {
        either!(&self.packed, system => system.mass_ratio)
    }

    /// Adds `shift(patch, k)` along the normal to the bias of each contact.
    pub fn shift_biases(&mut self, shift: impl Fn(usize, usize) -> f64 + Sync) {
        for (patch, given) in self.description.iter_mut().flat_map(|it| &mut it.patches).enumerate()
        {
            let general = given.general.iter_mut().map(|contact| &mut contact.point);
            let points = given.spheres.iter_mut().chain(general).enumerate();
            points.for_each(|(k, point)| point.bias += point.normal * shift(patch, k));
        }
        either!(&mut self.packed, system => system.shift_biases(shift));
    }

    /// Solves the problem, from the first guess or from where the last solve of it ended.
    /// Only the methods that need a matrix can refuse, and they need [`Problem::describe_next`].
    pub fn solve(&mut self, options: &Options) -> Result<Outcome, Refusal> {
        if !options.needs_matrix() {
            return Ok(either!(&mut self.packed, system => iterate::solve(system, options)));
        }
        let statement = self.statement(false)?;
        let description = self.description.as_ref().ok_or(Refusal::Undescribed)?;
        let tolerance = if options.spare_sweeps > 0 { FULL_ACCURACY } else { options.tolerance };
        either!(&mut self.packed, system => {
            let floor = STILL * system.units.velocity * (1.0 + system.constraints() as f64).sqrt();
            let answer = statement.solve(&Options { tolerance, ..*options }, Measure::Velocities(floor), &|| true)?;
            let motion = statement.motion(&answer.impulses)?.unwrap_or_default();
            description.adopt(system, &answer.impulses, &motion);
            Ok(answer.outcome)
        })
    }

    /// The problem as matrices. In a portable one, all that FCLIB has no form for is a known force, as the last
    /// solve found it.
    pub fn statement(&self, is_portable: bool) -> Result<Statement, Refusal> {
        let description = self.description.as_ref().ok_or(Refusal::Undescribed)?;
        Ok(either!(&self.packed, system => description.write(system, is_portable)))
    }

    /// The axes of the rows of each contact, in the order of a statement that is not portable.
    pub fn frames(&self) -> impl Iterator<Item = [DVec3; 6]> {
        self.description.iter().flat_map(Description::frames).map(|(_, axes)| axes)
    }

    /// Hands the sweeps of [`Problem::solve`] to a device. There are none to hand over in `f64`, on a matrix, or
    /// if mechanisms have every contact in hand.
    pub fn lend(&mut self, options: &Options) -> Option<Loan<'_>> {
        match &mut self.packed {
            Packed::Single(system) if !options.needs_matrix() => Loan::of(system, options),
            _ => None,
        }
    }

    /// What the impulses add to a body's linear velocity and scaled spin.
    #[inline]
    pub fn velocity_change(&self, body: usize) -> [DVec3; 2] {
        either!(&self.packed, system => system.velocity_change(body))
    }

    /// The norm of what they add to all the bodies' velocities, in m/s.
    pub fn speed(&self) -> f64 {
        either!(&self.packed, system => system.speed_squared().sqrt() * system.units.velocity)
    }

    /// The impulse on the first body of a patch's `k`th contact. Those of spheres count first.
    #[inline(always)]
    pub fn impulse(&self, patch: usize, k: usize) -> DVec3 {
        either!(&self.packed, system => system.patch(patch).impulse(k) * system.units.impulse())
    }

    /// Whether that contact presses: whether its impulse is anything but its pull.
    #[inline]
    pub fn is_pressed(&self, patch: usize, k: usize) -> bool {
        either!(&self.packed, system => system.patch(patch).is_pressed(k))
    }

    /// The impulse of that contact's couple, if the patch has couples.
    #[inline]
    pub fn couple(&self, patch: usize, k: usize) -> Option<DVec3> {
        either!(&self.packed, system => Some(system.patch(patch).couple(k)? * system.units.impulse()))
    }

    /// The mechanisms. Fill them before [`Problem::build`], which leaves them as they are.
    pub fn mechanisms(&mut self) -> &mut Vec<Mechanism> {
        either!(&mut self.packed, system => &mut system.mechanisms)
    }
}
