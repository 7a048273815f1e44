//! The description of an inlet, which adds particles as a run goes on.

use crate::base::ids::OutletId;
use crate::base::time::TimeFunction;
use crate::model::grains::Grains;
use crate::model::region::Region;
use crate::model::values::Values;
use std::sync::Arc;

#[derive(Clone)]
pub(crate) enum Source<Made> {
    Made(Made),
    Outlet(OutletId),
}

/// What an amount of grains is measured in.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Amount {
    Number,
    Mass,
}

/// Adds particles at the end of each step, at random places in its region that are clear of all bodies. One that
/// finds no room waits, and the [report](crate::StepReport::blocked_inlets) says so.
#[derive(Clone)]
#[must_use]
pub struct Inlet {
    pub(crate) source: Source<Grains>,
    pub(crate) region: Region,
    pub(crate) rate: Option<(Amount, TimeFunction<f64>)>,
    pub(crate) velocity: [f64; 3],
    pub(crate) active: [f64; 2],
    pub(crate) most: (usize, f64),
    pub(crate) seed: u64,
    pub(crate) values: Values,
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
