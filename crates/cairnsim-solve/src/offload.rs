//! A built problem, opened so that another device can make its sweeps.
//!
//! Everything here is in the problem's own [`Units`](crate::Units). A contact is named by its patch and its
//! number there.

use crate::articulation::Twist;
use crate::options::{FrictionModel, Options};
use crate::patch::OffloadedContact;
use crate::simd::lanes::Record;
use crate::sweep::{iterate, system::System};
use glam::DVec3;

/// A problem whose first guess has been applied to its bodies.
pub struct OffloadedProblem<'a> {
    system: &'a mut System<f32>,
    /// `Σ |W λ|²` of that guess.
    pub guess: f64,
    /// The number of contacts, and of rows of mechanisms.
    pub constraints: usize,
    /// The unit of velocity, in m/s.
    pub velocity: f64,
}

impl<'a> OffloadedProblem<'a> {
    pub(crate) fn of(system: &'a mut System<f32>, options: &Options) -> Option<Self> {
        let (constraints, velocity) = (system.constraints(), system.units.velocity);
        let guess = (constraints > 0).then(|| iterate::start(system, options))?;
        let has_contacts =
            (0..system.partition.patches()).any(|patch| system.patch(patch).len() > 0);
        (has_contacts && !system.has_only_feet()).then_some(Self {
            system,
            guess,
            constraints,
            velocity,
        })
    }

    /// The number of free bodies.
    pub fn bodies(&self) -> usize {
        self.system.partition.bodies()
    }

    /// A body's changes of velocity and of scaled spin, each with its mobility.
    pub fn record(&mut self, body: usize) -> [(DVec3, f64); 2] {
        self.system.record_mut(body).parts()
    }

    /// Replaces that.
    pub fn set_record(&mut self, body: usize, parts: [(DVec3, f64); 2]) {
        *self.system.record_mut(body) = Record::from_parts(parts);
    }

    /// All the contacts, in rising order.
    pub fn contacts(&self) -> impl Iterator<Item = (usize, usize)> {
        let patches = 0..self.system.partition.patches();
        patches.flat_map(|patch| (0..self.system.patch(patch).len()).map(move |k| (patch, k)))
    }

    /// One of them.
    pub fn contact(&self, (patch, k): (usize, usize)) -> OffloadedContact {
        let partition = self.system.partition;
        let tiles =
            [partition.bodies_of(patch).start, partition.tile_size()].map(|count| count as u32);
        self.system.patch(patch).unpack(k, tiles)
    }

    /// Replaces its impulse. The bodies are the caller's to move.
    pub fn set_impulse(&mut self, (patch, k): (usize, usize), impulse: DVec3) {
        self.system.patch_mut(patch).set_impulse(k, impulse);
    }

    /// The same for its couple, if it has one.
    pub fn set_rolling_impulse(&mut self, (patch, k): (usize, usize), impulse: DVec3) {
        self.system.patch_mut(patch).set_couple(k, impulse);
    }

    /// The bodies of each mechanism, and the contacts, that [`OffloadedProblem::solve_articulations`] reads and changes.
    pub fn articulation_members(&mut self) -> (Vec<Vec<u32>>, Vec<(usize, usize)>) {
        let (mut bodies, mut feet) = (Vec::new(), Vec::new());
        for articulation in &mut self.system.articulations {
            bodies.push(articulation.bodies.clone());
            feet.extend(articulation.feet().iter().map(|foot| foot.place));
        }
        (bodies, feet)
    }

    /// After a turn: what a mechanism's rows add to its bodies' velocities, if something else adds one to this
    /// component of the velocity of the body at this place among them.
    pub fn response(&mut self, articulation: usize, body: usize, component: usize) -> &[Twist] {
        self.system.articulations[articulation].response(body, component)
    }

    /// The mechanisms' turn after a sweep with this `beta`. Returns `Σ dᵀ W d`, `Σ |W d|²` and the largest
    /// `|W d|²` of the impulses `d` that they applied.
    pub fn solve_articulations(&mut self, beta: f64, friction_model: FrictionModel) -> [f64; 3] {
        let change = self.system.solve_articulations(beta, friction_model, false);
        [change.energy, change.velocity_squared, change.peak_squared]
    }
}
