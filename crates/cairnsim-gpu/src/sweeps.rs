//! Queues the sweeps of a solve. The device decides when to stop; the host only asks, now and then, whether it has.

mod run;

use crate::device::Result;
use crate::program::Variant;
use crate::session::{GROUP, Session, striding};
use bytemuck::{Pod, Zeroable};
use cairnsim_solve::{FrictionModel, Method, Options, Outcome};
use cairnsim_tuning::sweeps::VELOCITY_FLOOR;
pub(crate) use run::Sweeps;

/// The kinds of pass.
const GUESS: u32 = 0;
const FORWARD: u32 = 1;
const BACKWARD: u32 = 2;
const CATCH_UP: u32 = 3;

/// One group makes whole sweeps of a problem with no more bodies or contacts than this.
const SMALL: usize = 16 * GROUP;
/// A colour with no more contacts than this is not worth a dispatch.
const THIN: u32 = 2 * GROUP as u32;
/// The turns of loops that one dispatch may ask of a thread. Lavapipe stops at 65,535.
const TURNS: usize = 20_000;

pub(crate) const BODY_ARRAYS: [&str; 2] = ["records", "earlier_records"];
pub(crate) const CONTACT_ARRAYS: [&str; 5] = ["ends", "normals", "biases", "impulses", "steps"];
pub(crate) const COUPLE_ARRAYS: [&str; 3] = ["couple_biases", "couple_impulses", "couple_steps"];

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
struct Rules {
    law: u32,
    accelerated: u32,
    deferred: u32,
    symmetric: u32,
    bodies: u32,
    hubs: u32,
    colours: u32,
    max_sweeps: u32,
    spare_sweeps: u32,
    pauses: u32,
    omega: f32,
    lambda: f32,
    tolerance: f32,
    aim: f32,
    floor: f32,
    negligible: f32,
}

/// A problem whose arrays are on the device.
#[derive(Clone, Default)]
pub(crate) struct Plan {
    pub bodies: usize,
    /// Where each colour begins, and where the last ends.
    pub starts: Vec<u32>,
    pub hubs: usize,
    pub is_levered: bool,
    pub has_couples: bool,
    /// Contacts, and rows of mechanisms.
    pub constraints: usize,
    /// The unit of velocity, in m/s.
    pub velocity: f64,
    /// `Σ |W λ|²` of the first guess, once that has been applied to the bodies.
    pub guess: Option<f32>,
}

impl Plan {
    fn colours(&self) -> usize {
        self.starts.len().saturating_sub(1)
    }

    fn contacts(&self) -> usize {
        self.starts.last().map_or(0, |&end| end as usize)
    }

    fn is_small(&self, rules: &Rules) -> bool {
        self.bodies.max(self.contacts()) <= SMALL && self.hubs == 0 && rules.deferred == 0
    }

    fn rules(&self, options: &Options, pauses: bool) -> Rules {
        let count = |count: usize| count.min(u32::MAX as usize) as u32;
        Rules {
            law: match options.friction_model {
                FrictionModel::Coulomb => 0,
                FrictionModel::Relaxed => 1,
                FrictionModel::Frictionless => 2,
                FrictionModel::Polyhedral => {
                    unreachable!("a problem that needs a matrix is never swept")
                }
            },
            accelerated: (options.method == Method::Nncg).into(),
            deferred: (options.method == Method::Jacobi).into(),
            symmetric: (options.method == Method::Ssor).into(),
            bodies: count(self.bodies),
            hubs: count(self.hubs),
            colours: count(self.colours()),
            max_sweeps: count(options.max_sweeps),
            spare_sweeps: count(options.spare_sweeps),
            pauses: pauses.into(),
            omega: options.omega as f32,
            lambda: options.lambda as f32,
            tolerance: options.tolerance as f32,
            aim: options.secondary_tolerance as f32,
            floor: (VELOCITY_FLOOR * VELOCITY_FLOOR * self.constraints as f64) as f32,
            negligible: (options.negligible_velocity / self.velocity).powi(2) as f32,
        }
    }

    /// What one sweep reads and writes: a contact's blocks and both its records, and each body's momentum.
    fn bytes_swept(&self, rules: &Rules) -> u64 {
        let levers = 96 * u32::from(self.is_levered);
        let couple = 80 + if self.is_levered { levers } else { 8 };
        let contact = 104 + 128 + levers + couple * u32::from(self.has_couples);
        u64::from(contact) * self.contacts() as u64
            + u64::from(128 * rules.accelerated) * self.bodies as u64
    }

    fn variant(&self, kind: u32) -> Variant {
        [self.is_levered, self.has_couples, kind == FORWARD || kind == BACKWARD]
    }

    fn pass(&self, session: &mut Session, kind: u32) {
        let is_wide = |colour: &[u32]| colour[1] - colour[0] > THIN;
        let wide = self.starts.windows(2).rposition(is_wide).map_or(0, |last| last + 1);
        let mut parts: Vec<_> = (0..wide).map(|colour| colour..colour + 1).collect();
        let tails = (wide..self.colours()).step_by(TURNS / 4);
        parts.extend(tails.map(|first| first..self.colours().min(first + TURNS / 4)));
        if kind == BACKWARD {
            parts.reverse();
        }
        for colours in parts {
            let [first, end] = [colours.start, colours.end].map(|colour| self.starts[colour]);
            let (variant, count) = (self.variant(kind), (end - first) as usize);
            match colours.start < wide {
                true => session.dispatch_as(
                    ("sweep_colour", variant),
                    striding(count),
                    count,
                    [first, kind],
                ),
                false => session.dispatch_as(
                    ("sweep_tail", variant),
                    1,
                    colours.len(),
                    [colours.start as u32, kind],
                ),
            }
        }
    }

    /// From the first guess, or from where the last solve ended. How many sweeps are `expected` bears only on how
    /// many are queued at once, and not on the answer. It is left at the number made.
    pub fn solve(
        &mut self,
        session: &mut Session,
        options: &Options,
        expected: &mut usize,
    ) -> Result<Outcome> {
        if self.contacts() == 0 {
            return Ok(Outcome::default());
        }
        let mut sweeps = Sweeps::start(self, session, options, false)?;
        while !sweeps.is_done() {
            sweeps.advance(expected.saturating_sub(sweeps.made()).max(4 + sweeps.made() / 2));
            sweeps.hear([("progress", 0); 2])?;
        }
        *expected = sweeps.made();
        Ok(sweeps.finish())
    }
}
