//! Inlets, which add particles as a run goes on.

use crate::base::error::{Result, finite, invalid, non_negative, positive, span};
use crate::base::ids::OutletId;
use crate::bodies::columns::ColumnValue;
use crate::bodies::record::BodyState;
use crate::model::inlet::{Amount, Inlet, Source};
use crate::model::region::Region;
use crate::model::report::Tally;
use crate::particles::grains::{Grain, Templates};
use crate::particles::packing::InsertionRegion;
use crate::state::State;
use crate::state::storage::Storage;
use glam::DVec3;
use rand::SeedableRng;
use rand::seq::SliceRandom;
use rand_pcg::Pcg64Mcg;
use serde::{Deserialize, Serialize};
use std::collections::VecDeque;

/// Grains are drawn so many at a time, which keeps a mixture and a sieve curve true over short times.
const BATCH: usize = 256;
/// For one grain in one step. If none finds room, the inlet is blocked.
const TRIES: usize = 200;

/// How far an inlet has got.
#[derive(Clone, Serialize, Deserialize)]
pub(crate) struct InletProgress {
    pub tally: Tally,
    /// What is due and has not been added, in the amount of its rate.
    pub backlog: f64,
    pub random: Pcg64Mcg,
}

/// An inlet at work.
#[derive(Clone)]
pub(crate) struct InletState {
    given: Inlet,
    source: Source<Templates>,
    /// The named values that it gives to each particle.
    values: Vec<ColumnValue>,
    pub progress: InletProgress,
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
        let progress = InletProgress { tally: Tally::default(), backlog: 0.0, random };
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
    pub fn insert_due(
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
            self.progress.backlog += step * non_negative(key, rate(middle))?;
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
            let place = |grain| site.place_one(grain, &mut (0..TRIES), &mut progress.random);
            places.extend(queue.range(..due).map_while(place));
        }
        for (grain, &(position, turn)) in queue.drain(..places.len()).zip(&places) {
            let id =
                state.insert(&grain.body(position, turn).velocity(given.velocity), time + step)?;
            state.bodies.assign(id, grain.values.iter().copied().enumerate());
            state.bodies.assign(id, values.iter().copied());
            progress.tally.add(grain.mass(state));
            progress.backlog -= given.amount(&grain, state);
        }
        if queue.is_empty() && matches!(given.source, Source::Outlet(_)) {
            // A rate is a limit on what is recycled, so it cannot be saved up.
            progress.backlog = progress.backlog.min(0.0);
        }
        Ok(places.len() == due)
    }

    /// How many of the queue are due. It draws new ones as needed, but no more than could ever fit.
    fn due(&mut self, state: &State) -> Result<usize> {
        let InletProgress { mut tally, mut backlog, .. } = self.progress;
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
            if backlog < amount * (1.0 - 1e-9)
                || is_spent
                || volume > room.element_product()
                || due == 1 << 22
            {
                return Ok(due);
            }
            (due, backlog, volume) = (due + 1, backlog - amount, volume + grain.volume());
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
