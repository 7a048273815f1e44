//! Access to a packed problem, so that the GPU can make its sweeps.
//!
//! Everything here is in the problem's own [`Units`](crate::Units). A contact is named by its patch and its number in
//! that patch.

use crate::articulation::Twist;
use crate::options::{FrictionModel, Method, Options};
use crate::patch::OffloadedContact;
use crate::simd::lanes::SolverBody;
use crate::sweep::{iterate, system::System};
use cairnsim_tuning::sweeps::COARSE_CORRECTION_LOAD_RATIO;
use glam::DVec3;

/// A problem in `f32` whose warm start has been applied to its bodies, and whose sweeps the caller makes.
pub struct OffloadedProblem<'a> {
    system: &'a mut System<f32>,
    /// `Σ |W λ|²` over the contacts' warm starts.
    pub guess: f64,
    /// The number of contacts plus the number of rows of articulations.
    pub constraints: usize,
    /// The unit of velocity, in m/s.
    pub velocity: f64,
}

impl<'a> OffloadedProblem<'a> {
    pub(crate) fn of(system: &'a mut System<f32>, options: &Options) -> Option<Self> {
        let (constraints, velocity) = (system.constraints(), system.units.velocity);
        let guess = (constraints > 0).then(|| iterate::start(system, options))?;
        // The GPU cannot scale the impulses of joints between its sweeps, so their correction is made beforehand.
        if !system.articulations.is_empty()
            && options.method == Method::Nncg
            && guess > COARSE_CORRECTION_LOAD_RATIO.powi(2) * system.speed_squared()
        {
            system.coarse_correction();
        }
        let has_contacts =
            (0..system.partition.patches()).any(|patch| system.patch(patch).len() > 0);
        (has_contacts && !system.is_all_condensed()).then_some(Self {
            system,
            guess,
            constraints,
            velocity,
        })
    }

    /// The number of dynamic bodies.
    pub fn bodies(&self) -> usize {
        self.system.partition.bodies()
    }

    /// A body's change of velocity with its inverse mass, and its change of scaled spin with its angular inverse mass.
    pub fn record(&mut self, body: usize) -> [(DVec3, f64); 2] {
        self.system.solver_body_mut(body).parts()
    }

    /// Replaces what [`OffloadedProblem::record`] returns.
    pub fn set_record(&mut self, body: usize, parts: [(DVec3, f64); 2]) {
        *self.system.solver_body_mut(body) = SolverBody::from_parts(parts);
    }

    /// All the contacts, in rising order.
    pub fn contacts(&self) -> impl Iterator<Item = (usize, usize)> {
        let patches = 0..self.system.partition.patches();
        patches.flat_map(|patch| (0..self.system.patch(patch).len()).map(move |k| (patch, k)))
    }

    /// The data of one contact.
    pub fn contact(&self, (patch, k): (usize, usize)) -> OffloadedContact {
        let partition = self.system.partition;
        let tiles =
            [partition.bodies_of(patch).start, partition.tile_size()].map(|count| count as u32);
        self.system.patch(patch).unpack(k, tiles)
    }

    /// Replaces a contact's cone impulse `λ + adhesion n`. The caller must update the bodies' velocities.
    pub fn set_impulse(&mut self, (patch, k): (usize, usize), impulse: DVec3) {
        self.system.patch_mut(patch).set_impulse(k, impulse);
    }

    /// Replaces the impulse of a contact's rolling resistance, if it has any.
    pub fn set_rolling_impulse(&mut self, (patch, k): (usize, usize), impulse: DVec3) {
        self.system.patch_mut(patch).set_rolling_impulse(k, impulse);
    }

    /// What [`OffloadedProblem::solve_articulations`] reads and changes: the slots of each articulation's bodies, and
    /// all condensed contacts.
    pub fn articulation_members(&mut self) -> (Vec<Vec<u32>>, Vec<(usize, usize)>) {
        let (mut bodies, mut condensed_contacts) = (Vec::new(), Vec::new());
        for articulation in &mut self.system.articulations {
            bodies.push(articulation.bodies.clone());
            condensed_contacts.extend(
                articulation
                    .condensed_contacts()
                    .iter()
                    .map(|condensed_contact| condensed_contact.place),
            );
        }
        (bodies, condensed_contacts)
    }

    /// After [`OffloadedProblem::solve_articulations`]: the change that an articulation's rows make to its bodies'
    /// velocities, if something else adds one to this `component` of the velocity of its `body`th body.
    pub fn response(&mut self, articulation: usize, body: usize, component: usize) -> &[Twist] {
        self.system.articulations[articulation].response(body, component)
    }

    /// Solves the articulations, after a sweep that had the NNCG factor `beta`. Returns `Σ dᵀ W d`, `Σ |W d|²` and the
    /// largest `|W d|²` of the updates `d` of their impulses.
    pub fn solve_articulations(&mut self, beta: f64, friction_model: FrictionModel) -> [f64; 3] {
        let change = self.system.solve_articulations(beta, friction_model, false);
        [change.energy, change.velocity_squared, change.peak_squared]
    }
}
