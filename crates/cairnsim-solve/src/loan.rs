//! A built problem, opened so that another device can make its sweeps.
//!
//! Everything here is in the problem's own [`Units`](crate::Units). A contact is named by its patch and its
//! number there.

use crate::constraint::Couple;
use crate::iterate::{self, Law, Options};
use crate::lanes::Record;
use crate::mechanism::Twist;
use crate::system::System;
use glam::{DMat3, DVec3};

/// One contact as the sweep sees it.
#[derive(Clone, Copy, Debug)]
pub struct Lane {
    /// The second may be [`FIXED`](crate::FIXED).
    pub bodies: [u32; 2],
    /// From the second body to the first.
    pub normal: DVec3,
    /// Its velocity with no impulses.
    pub bias: DVec3,
    /// The coefficient of friction.
    pub friction: f64,
    /// Without its pull, so that it lies in the cone.
    pub impulse: DVec3,
    /// `L_a` and `−L_b`, and the grip, unless it is a contact of spheres.
    pub levers: Option<([DMat3; 2], f64)>,
    /// With `−T_b` as its second turn.
    pub couple: Option<Couple>,
}

/// A problem whose first guess has been applied to its bodies.
pub struct Loan<'a> {
    system: &'a mut System<f32>,
    /// `Σ |W λ|²` of that guess.
    pub guess: f64,
    /// The number of contacts, and of rows of mechanisms.
    pub constraints: usize,
    /// The unit of velocity, in m/s.
    pub velocity: f64,
}

impl<'a> Loan<'a> {
    pub(crate) fn of(system: &'a mut System<f32>, options: &Options) -> Option<Self> {
        let (constraints, velocity) = (system.constraints(), system.units.velocity);
        let guess = (constraints > 0).then(|| iterate::start(system, options))?;
        let has_contacts = (0..system.layout.patches()).any(|patch| system.patch(patch).len() > 0);
        (has_contacts && !system.has_only_feet()).then_some(Self {
            system,
            guess,
            constraints,
            velocity,
        })
    }

    /// The number of free bodies.
    pub fn bodies(&self) -> usize {
        self.system.layout.bodies()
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
        let patches = 0..self.system.layout.patches();
        patches.flat_map(|patch| (0..self.system.patch(patch).len()).map(move |k| (patch, k)))
    }

    /// One of them.
    pub fn lane(&self, (patch, k): (usize, usize)) -> Lane {
        let layout = self.system.layout;
        let tiles = [layout.span(patch).start, layout.tile_size()].map(|count| count as u32);
        self.system.patch(patch).unpack(k, tiles)
    }

    /// Replaces its impulse. The bodies are the caller's to move.
    pub fn set_impulse(&mut self, (patch, k): (usize, usize), impulse: DVec3) {
        self.system.patch_mut(patch).set_impulse(k, impulse);
    }

    /// The same for its couple, if it has one.
    pub fn set_couple(&mut self, (patch, k): (usize, usize), impulse: DVec3) {
        self.system.patch_mut(patch).set_couple(k, impulse);
    }

    /// The bodies of each mechanism, and the contacts, that [`Loan::relax_mechanisms`] reads and changes.
    pub fn machinery(&mut self) -> (Vec<Vec<u32>>, Vec<(usize, usize)>) {
        let (mut bodies, mut feet) = (Vec::new(), Vec::new());
        for mechanism in &mut self.system.mechanisms {
            bodies.push(mechanism.bodies.clone());
            feet.extend(mechanism.feet().iter().map(|foot| foot.place));
        }
        (bodies, feet)
    }

    /// After a turn: what a mechanism's rows add to its bodies' velocities, if something else adds one to this
    /// component of the velocity of the body at this place among them.
    pub fn response(&mut self, mechanism: usize, body: usize, component: usize) -> &[Twist] {
        self.system.mechanisms[mechanism].response(body, component)
    }

    /// The mechanisms' turn after a sweep with this `beta`. Returns `Σ dᵀ W d`, `Σ |W d|²` and the largest
    /// `|W d|²` of the impulses `d` that they applied.
    pub fn relax_mechanisms(&mut self, beta: f64, law: Law) -> [f64; 3] {
        let change = self.system.relax_mechanisms(beta, law, false);
        [change.energy, change.velocity_squared, change.peak_squared]
    }
}
