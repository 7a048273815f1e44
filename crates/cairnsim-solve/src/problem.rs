//! `Problem`, the solver's interface: building a problem in either precision, solving it, and reading the result.

use crate::articulation::{Articulation, Twist};
use crate::cell::{CellResponse, Coupling};
use crate::constraint::{Constraints, InverseMass, Units};
use crate::options::{Options, Outcome};
use crate::partition::Partition;
use crate::sweep::{iterate, system::System};
use cairnsim_ranks::{Halo, Ranks};
use fearless_simd::Level;
use glam::{DMat3, DVec3};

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

/// A problem as it was given, in `f64` and SI units. The methods on a matrix assemble it from this copy, because
/// packing rounds and reorders the constraints.
#[derive(Clone, Default)]
pub struct UnpackedProblem {
    /// The inverse mass of each body.
    pub inverse_masses: Vec<InverseMass>,
    /// The contacts of each patch.
    pub patches: Vec<Constraints>,
    /// The normal of the plane of a 2D problem.
    pub across: Option<DVec3>,
}

/// Bodies, contacts and articulations, packed for sweeping. Building one again reuses its memory.
#[derive(Clone)]
pub struct Problem {
    packed: Packed,
    /// The input of the last build, if it has been given again.
    unpacked: Option<UnpackedProblem>,
}

impl Problem {
    /// An empty problem that uses the best instruction set of this processor.
    pub fn new(precision: Precision) -> Self {
        let packed = match precision {
            Precision::Single => Packed::Single(System::new()),
            Precision::Double => Packed::Double(System::new()),
        };
        Self { packed, unpacked: None }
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

    /// Replaces the bodies and contacts. `describe` is called, in parallel, to list the contacts of each patch. Those
    /// of an interface may touch the ghosts of the halo. Only the root may have articulations.
    ///
    /// # Panics
    /// If `describe` forks work of its own, or lists a contact under another patch than [`Partition::patch_of`] gives.
    pub fn build(
        &mut self,
        layout: (Partition, &Halo),
        units: Units,
        inverse_mass: impl Fn(usize) -> InverseMass + Sync,
        describe: impl Fn(usize, &mut Constraints) + Sync,
    ) {
        self.unpacked = None;
        either!(&mut self.packed, system => system.build(layout, units, inverse_mass, describe));
    }

    /// Keeps the input of the last [`Problem::build`], given again, for the methods on a matrix. For a 2D problem,
    /// `across` is the normal of its plane.
    pub fn keep_unpacked(
        &mut self,
        across: Option<DVec3>,
        inverse_mass: impl Fn(usize) -> InverseMass,
        describe: impl Fn(usize, &mut Constraints),
    ) {
        let partition = self.partition();
        let inverse_masses = (0..partition.bodies()).map(inverse_mass).collect();
        let mut patches = vec![Constraints::default(); partition.patches()];
        patches.iter_mut().enumerate().for_each(|(patch, out)| describe(patch, out));
        self.unpacked = Some(UnpackedProblem { inverse_masses, patches, across });
    }

    /// Makes the velocity gradient of a periodic cell an unknown of the problem that was last built, on one rank. Only
    /// [`Problem::solve`] knows of it. `branches` lists the branch vector of each contact of a patch, in m. The biases
    /// must have the gradient that no impulses would leave.
    pub fn couple_cell(
        &mut self,
        response: CellResponse,
        branches: impl Fn(usize) -> Vec<DVec3> + Sync,
    ) {
        either!(&mut self.packed, system => system.couple_cell(response, branches));
    }

    /// The velocity gradient that the last solve has found, if a cell is coupled.
    pub fn cell_rate(&self) -> Option<DMat3> {
        either!(&self.packed, system => system.cell.as_ref().map(Coupling::rate))
    }

    /// The number of contacts plus the number of rows of articulations, on all ranks.
    pub fn constraints(&self) -> usize {
        either!(&self.packed, system => system.totals.constraints)
    }

    /// The partition of the last build.
    pub fn partition(&self) -> Partition {
        either!(&self.packed, system => system.partition)
    }

    /// The ratio of the largest finite mass to the smallest.
    pub fn mass_ratio(&self) -> f64 {
        either!(&self.packed, system => system.totals.mass_ratio())
    }

    /// Adds `shift(patch, k)` along the normal to the bias of each contact.
    pub fn shift_biases(&mut self, shift: impl Fn(usize, usize) -> f64 + Sync) {
        for (patch, given) in self.unpacked.iter_mut().flat_map(|it| &mut it.patches).enumerate() {
            let general = given.general.iter_mut().map(|contact| &mut contact.point);
            let points = given.spheres.iter_mut().chain(general).enumerate();
            points.for_each(|(k, point)| point.bias += point.normal * shift(patch, k));
        }
        either!(&mut self.packed, system => system.shift_biases(shift));
    }

    /// Solves the problem by sweeps, from the warm start or from where the last solve of it ended.
    ///
    /// Options for which [`Options::needs_matrix`] holds belong to `cairnsim_matrix::solve`.
    pub fn solve(&mut self, options: &Options) -> Outcome {
        either!(&mut self.packed, system => iterate::solve(system, options))
    }

    /// The problem as it was given, if [`Problem::keep_unpacked`] followed the last build.
    pub fn unpacked(&self) -> Option<&UnpackedProblem> {
        self.unpacked.as_ref()
    }

    /// The units that the sweeps work in.
    pub fn units(&self) -> Units {
        either!(&self.packed, system => system.units)
    }

    /// The articulations, with the impulses that their rows have now.
    pub fn articulations(&self) -> &[Articulation] {
        either!(&self.packed, system => &system.articulations)
    }

    /// The impulse `λ + adhesion n` of a patch's `k`th contact, which is the part that lies in the friction cone.
    pub fn cone_impulse(&self, patch: usize, k: usize) -> DVec3 {
        either!(&self.packed, system => system.patch(patch).lane(k)[1] * system.units.impulse())
    }

    /// The bias of a patch's `k`th contact, in m/s.
    pub fn bias(&self, patch: usize, k: usize) -> DVec3 {
        either!(&self.packed, system => system.patch(patch).lane(k)[0] * system.units.velocity)
    }

    /// Sets the cone impulse of a patch's `k`th contact, and the impulse of its rolling resistance if it has any.
    /// Both are in the problem's [`Units`]. The bodies' velocities do not follow: see [`Problem::set_solution`].
    pub fn set_scaled_impulses(&mut self, patch: usize, k: usize, cone: DVec3, rolling: DVec3) {
        either!(&mut self.packed, system => {
            system.patch_mut(patch).set_impulse(k, cone);
            system.patch_mut(patch).set_rolling_impulse(k, rolling);
        })
    }

    /// Stores a solution that another method found, in SI units: the impulses of the rows of all articulations in
    /// turn, and each body's change of velocity. The contacts' impulses go through [`Problem::set_scaled_impulses`].
    pub fn set_solution(&mut self, mut row_impulses: &[f64], velocity_changes: &[Twist]) {
        either!(&mut self.packed, system => {
            for (body, twist) in velocity_changes.iter().enumerate().take(system.partition.bodies()) {
                system.set_change(body, twist);
            }
            for articulation in &mut system.articulations {
                let impulses = row_impulses.split_off(..articulation.len()).unwrap_or_default();
                articulation.store_solution(impulses, velocity_changes);
            }
        })
    }

    /// The articulations' linear response after a solve, with the same rows at their bounds. It calls `each` with a
    /// body and one of the six components of its velocity and scaled spin, with a body of the same articulation, and
    /// with what the rows add to that one's six if something else adds one to that component.
    pub fn responses(&mut self, mut each: impl FnMut((u32, usize), u32, Twist)) {
        for articulation in self.articulations_mut() {
            let bodies = articulation.bodies.clone();
            for (from, component) in
                (0..bodies.len()).flat_map(|body| (0..6).map(move |k| (body, k)))
            {
                let changes = bodies.iter().zip(articulation.response(from, component));
                changes.for_each(|(&to, change)| each((bodies[from], component), to, change));
            }
        }
    }

    /// What the impulses add to a body's linear velocity and scaled spin.
    #[inline]
    pub fn velocity_change(&self, body: usize) -> [DVec3; 2] {
        either!(&self.packed, system => system.velocity_change(body))
    }

    /// Replaces the ranks that solve the problem together, and returns those. A rank that has all of it can solve it
    /// alone.
    pub fn replace_ranks(&mut self, ranks: Ranks) -> Ranks {
        either!(&mut self.packed, system => std::mem::replace(&mut system.ranks, ranks))
    }

    /// The norm of what the impulses add to all the bodies' velocities, in m/s.
    pub fn velocity_change_norm(&self) -> f64 {
        either!(&self.packed, system => system.speed_squared().sqrt() * system.units.velocity)
    }

    /// The impulse on the first body of a patch's `k`th contact. Those of spheres count first.
    #[inline(always)]
    pub fn impulse(&self, patch: usize, k: usize) -> DVec3 {
        either!(&self.packed, system => system.patch(patch).impulse(k) * system.units.impulse())
    }

    /// The normal of a patch's `k`th contact, as the sweeps have rounded it.
    #[inline(always)]
    pub fn normal(&self, patch: usize, k: usize) -> DVec3 {
        either!(&self.packed, system => system.patch(patch).normal(k))
    }

    /// Whether a patch's `k`th contact carries any impulse besides its adhesion.
    #[inline(always)]
    pub fn is_pressed(&self, patch: usize, k: usize) -> bool {
        either!(&self.packed, system => system.patch(patch).is_pressed(k))
    }

    /// The impulse of the rolling resistance of a patch's `k`th contact, in N s, if the patch has rolling resistance.
    #[inline]
    pub fn rolling_impulse(&self, patch: usize, k: usize) -> Option<DVec3> {
        either!(&self.packed, system => Some(system.patch(patch).resistance(k)? * system.units.impulse()))
    }

    /// The articulations, for filling. Fill them before [`Problem::build`], which keeps them.
    pub fn articulations_mut(&mut self) -> &mut Vec<Articulation> {
        either!(&mut self.packed, system => &mut system.articulations)
    }
}
