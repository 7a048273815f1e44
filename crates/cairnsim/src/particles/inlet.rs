//! Inlets, which add particles as a run goes on.

use crate::base::error::{Result, finite, invalid, non_negative, positive, span};
use crate::base::ids::OutletId;
use crate::base::time::TimeFunction;
use crate::bodies::columns::ColumnValue;
use crate::bodies::record::BodyState;
use crate::model::region::Region;
use crate::model::report::Tally;
use crate::model::values::Values;
use crate::particles::grains::{Grain, Grains, Templates};
use crate::particles::packing::InsertionRegion;
use crate::state::State;
use crate::state::storage::Storage;
use glam::DVec3;
use rand::SeedableRng;
use rand::seq::SliceRandom;
use rand_pcg::Pcg64Mcg;
use serde::{Deserialize, Serialize};
use std::collections::VecDeque;
use std::sync::Arc;

/// Grains are drawn so many at a time, which keeps a mixture and a sieve curve true over short times.
const BATCH: usize = 256;
/// For one grain in one step. If none finds room, the inlet is blocked.
const TRIES: usize = 200;

#[derive(Clone)]
enum Source<Made> {
    Made(Made),
    Outlet(OutletId),
}

/// What an amount of grains is measured in.
#[derive(Clone, Copy, PartialEq)]
enum Amount {
    Number,
    Mass,
}

/// Adds particles at the end of each step, at random places in its region that are clear of all bodies. One that
/// finds no room waits, and the [report](crate::StepReport::blocked_inlets) says so.
#[derive(Clone)]
#[must_use]
pub struct Inlet {
    source: Source<Grains>,
    region: Region,
    rate: Option<(Amount, TimeFunction<f64>)>,
    velocity: [f64; 3],
    active: [f64; 2],
    most: (usize, f64),
    seed: u64,
    values: Values,
}

impl std::fmt::Debug for Inlet {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("Inlet").field("region", &self.region).finish_non_exhaustive()
    }
}

impl Inlet {
    fn of(source: Source<Grains>, region: Region) -> Self {
        let (active, most) = ([f64::NEG_INFINITY, f64::INFINITY], (usize::MAX, f64::INFINITY));
        Self {
            source,
            region,
            rate: None,
            velocity: [0.0; 3],
            active,
            most,
            seed: 1,
            values: Values::default(),
        }
    }

    /// One that makes `grains`. Give it a [rate](Self::rate) or a [mass rate](Self::mass_rate).
    pub fn new(grains: Grains, region: Region) -> Self {
        Self::of(Source::Made(grains), region)
    }

    /// One that brings back what `outlet` takes: new bodies of the same shape, material, mass and values. With no rate
    /// it does so at once.
    pub fn recycling(outlet: OutletId, region: Region) -> Self {
        Self::of(Source::Outlet(outlet), region)
    }

    /// Sets the bodies a second, as a function of time.
    pub fn rate(self, rate: impl Fn(f64) -> f64 + Send + Sync + 'static) -> Self {
        Self { rate: Some((Amount::Number, Arc::new(rate))), ..self }
    }

    /// Sets the kilograms a second, in place of that.
    pub fn mass_rate(self, rate: impl Fn(f64) -> f64 + Send + Sync + 'static) -> Self {
        Self { rate: Some((Amount::Mass, Arc::new(rate))), ..self }
    }

    /// Sets the velocity that each particle starts with.
    pub fn velocity(self, velocity: [f64; 3]) -> Self {
        Self { velocity, ..self }
    }

    /// Makes it work only in steps whose middle lies between these times.
    pub fn active(self, from: f64, until: f64) -> Self {
        Self { active: [from, until], ..self }
    }

    /// Stops it after so many bodies.
    pub fn count(self, count: usize) -> Self {
        Self { most: (count, self.most.1), ..self }
    }

    /// Stops it once it has added this mass.
    pub fn mass(self, mass: f64) -> Self {
        Self { most: (self.most.0, mass), ..self }
    }

    /// Gives every particle a named value, as [`Body::value`](crate::Body::value) does. A recycled particle keeps
    /// its other values.
    pub fn value(self, name: &str, value: f64) -> Self {
        Self { values: self.values.with(name, value), ..self }
    }

    /// Chooses the random sequence.
    pub fn seed(self, seed: u64) -> Self {
        Self { seed, ..self }
    }
}

/// How far an inlet has got.
#[derive(Clone, Serialize, Deserialize)]
pub(crate) struct Progress {
    pub tally: Tally,
    /// What is due and has not been added, in the amount of its rate.
    owed: f64,
    random: Pcg64Mcg,
}

/// An inlet at work.
#[derive(Clone)]
pub(crate) struct InletState {
    given: Inlet,
    source: Source<Templates>,
    /// The named values that it gives to each particle.
    values: Vec<ColumnValue>,
    pub progress: Progress,
    pub queue: VecDeque<Grain>,
}

impl InletState {
    pub fn new(given: Inlet, state: &mut State) -> Result<Self> {
        state.bodies.extras.check_in_plane("velocity", finite("velocity", given.velocity)?)?;
        span("active", given.active)?;
        positive("mass", given.most.1.clamp(f64::MIN, f64::MAX))?;
        let source = match &given.source {
            Source::Made(_) if given.rate.is_none() => {
                return invalid(
                    "rate",
                    "is missing; give it, a `mass_rate`, or an outlet to `recycle`",
                );
            }
            Source::Made(grains) => {
                let stock = grains.checked(state)?;
                let largest = stock.radii()[1];
                let (room, needed) = (
                    InsertionRegion::new(state, &given.region, largest).least_width(),
                    2.0 * largest,
                );
                if room < needed {
                    let why = format!(
                        "is {room:.3e} m thick, and the largest particle {needed:.3e} m; enlarge it, or check the unit of `radius`"
                    );
                    return invalid("region", why);
                }
                Source::Made(stock)
            }
            Source::Outlet(outlet) => Source::Outlet(*outlet),
        };
        let random = Pcg64Mcg::seed_from_u64(given.seed);
        let progress = Progress { tally: Tally::default(), owed: 0.0, random };
        let values = state.bodies.columns.resolve(&given.values)?;
        Ok(Self { given, source, values, progress, queue: VecDeque::new() })
    }

    pub fn region(&self) -> &Region {
        &self.given.region
    }

    pub fn outlet(&self) -> Option<OutletId> {
        if let Source::Outlet(outlet) = self.source { Some(outlet) } else { None }
    }

    /// A ball that is as hard to keep up with as any that it will add.
    pub fn worst_case(&self, gravity: DVec3) -> BodyState {
        let [low, high] = self.region().bounds();
        BodyState {
            position: DVec3::select(gravity.cmplt(DVec3::ZERO), high, low),
            velocity: self.given.velocity.into(),
            radius: if let Source::Made(stock) = &self.source {
                stock.radii()[0]
            } else {
                f64::INFINITY
            },
            mass: 1.0,
            ..BodyState::WORLD
        }
    }

    /// Adds what is due after a step from `time`. Returns whether there was room for it all.
    pub fn deliver(
        &mut self,
        state: &mut State,
        storage: &mut dyn Storage,
        time: f64,
        step: f64,
    ) -> Result<bool> {
        let (middle, [from, until]) = (time + step / 2.0, self.given.active);
        if let Some((amount, rate)) =
            self.given.rate.as_ref().filter(|_| (from..until).contains(&middle))
        {
            let key = if *amount == Amount::Mass { "mass_rate" } else { "rate" };
            self.progress.owed += step * non_negative(key, rate(middle))?;
        } else if middle < from || middle >= until && self.given.rate.is_none() {
            return Ok(true);
        }
        let due = self.due(state)?;
        let (Self { given, values, progress, queue, .. }, mut places) = (&mut *self, Vec::new());
        if due > 0 {
            storage.fetch(state)?;
            let radius = |grain: &Grain| grain.geometry.shape().outer_radius();
            let mut site = InsertionRegion::new(
                state,
                &given.region,
                queue.range(..due).map(radius).fold(0.0, f64::max),
            );
            let place = |grain| site.take_place(grain, &mut (0..TRIES), &mut progress.random);
            places.extend(queue.range(..due).map_while(place));
        }
        for (grain, &(position, turn)) in queue.drain(..places.len()).zip(&places) {
            let id =
                state.insert(&grain.body(position, turn).velocity(given.velocity), time + step)?;
            state.bodies.assign(id, grain.values.iter().copied().enumerate());
            state.bodies.assign(id, values.iter().copied());
            progress.tally.add(grain.mass(state));
            progress.owed -= given.amount(&grain, state);
        }
        if queue.is_empty() && matches!(given.source, Source::Outlet(_)) {
            // A rate is a limit on what is recycled, so it cannot be saved up.
            progress.owed = progress.owed.min(0.0);
        }
        Ok(places.len() == due)
    }

    /// How many of the queue are due. It draws new ones as needed, but no more than could ever fit.
    fn due(&mut self, state: &State) -> Result<usize> {
        let Progress { mut tally, mut owed, .. } = self.progress;
        let (mut due, mut volume, [low, high]) = (0, 0.0, self.region().bounds());
        loop {
            if let (Source::Made(stock), true) = (&self.source, due == self.queue.len()) {
                let mut batch = stock.draw(BATCH, &mut self.progress.random)?;
                batch.shuffle(&mut self.progress.random);
                self.queue.extend(batch);
            }
            let Some(grain) = self.queue.get(due) else { return Ok(due) };
            let (amount, (count, mass)) = (self.given.amount(grain, state), self.given.most);
            let room = (high - low).max(DVec3::splat(2.0 * grain.geometry.shape().outer_radius()));
            let is_spent = tally.count >= count || tally.mass >= mass * (1.0 - 1e-12);
            if owed < amount * (1.0 - 1e-9)
                || is_spent
                || volume > room.element_product()
                || due == 1 << 22
            {
                return Ok(due);
            }
            (due, owed, volume) = (due + 1, owed - amount, volume + grain.volume());
            tally.add(grain.mass(state));
        }
    }
}

impl Inlet {
    fn amount(&self, grain: &Grain, state: &State) -> f64 {
        match self.rate {
            Some((Amount::Mass, _)) => grain.mass(state),
            Some((Amount::Number, _)) => 1.0,
            None => 0.0,
        }
    }
}
