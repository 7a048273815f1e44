//! What follows from the contacts of an accepted kick without acting back on it: heat, collisions, and the damage of
//! grains.

use crate::base::error::Result;
use crate::base::ids::BodyId;
use crate::bodies::Bodies;
use crate::bodies::record::BodyState;
use crate::measures::{Interval, Wanted};
use crate::physics::heat::{self, Link};
use crate::physics::touch::Effects;
use crate::state::State;

/// Advances the temperatures through an `interval` that begins at `time`.
pub(super) fn conduct<'a>(
    state: &mut State,
    links: impl Iterator<Item = &'a Link> + Clone,
    time: f64,
    interval: Interval,
) -> Result<()> {
    let State { bodies, materials, forces, knots, accumulators, .. } = state;
    let sources = heat::sources(materials, knots, [time, time + interval.duration])?;
    let gains = heat::conduct(
        bodies,
        (materials, &sources, forces.flow.as_ref()),
        links,
        interval.duration,
    )?;
    accumulators.iter_mut().for_each(|own| own.on_heat((bodies, materials), &gains, interval));
    Ok(())
}

/// Takes in the `effects` of a kick that acts for an `interval` from `time`. If that kick `is_island`'s, the bodies
/// that it lacks are only set aside.
pub(super) fn accept(
    state: &mut State,
    effects: &[Effects],
    (time, interval): (f64, Interval),
    is_island: bool,
) -> Result<()> {
    let features = state.materials.features;
    if features.heat {
        conduct(state, effects.iter().flat_map(|patch| &patch.links), time, interval)?;
    }
    let wanted = state.wanted_collisions();
    let State { bodies, materials, collisions, fractures, accumulators, size_classes, .. } = state;
    let is_left_out =
        |bodies: &Bodies, id: BodyId| bodies.present(id).map_or(is_island, BodyState::is_deferred);
    if wanted > Wanted::None {
        let events = collisions.accept(bodies, effects, |id| is_left_out(bodies, id));
        accumulators.iter_mut().for_each(|own| own.on_collisions((bodies, size_classes), &events));
    }
    if features.breakage {
        let pairs = effects.iter().flat_map(Effects::pairs);
        fractures.accept((bodies, materials), pairs, interval.duration, is_left_out);
    }
    Ok(())
}
