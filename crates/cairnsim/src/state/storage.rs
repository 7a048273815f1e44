//! What the step does to all the free bodies between its stages.
//!
//! The defaults act on the [`State`]. A backend that keeps the bodies elsewhere replaces them, and may then let
//! the state's copies of its bodies grow stale until they are fetched. Walls are always the state's.

use crate::base::error::Result;
use crate::base::ids::NONE;
use crate::bodies::record::BodyState;
use crate::model::region::Region;
use crate::model::report::{Energy, Tally};
use crate::state::State;
use crate::state::diagnostics::{check_finite, widen};
use glam::DVec3;

/// What is known of bodies whose copies in the state are stale.
#[derive(Clone, Copy)]
pub(crate) struct Summary {
    pub count: usize,
    pub energy: Energy,
    /// Around the centres of those that are not lost.
    pub bounds: Option<[DVec3; 2]>,
}

pub(crate) trait Storage {
    /// Brings the state up to date.
    fn fetch(&mut self, _state: &mut State) -> Result<()> {
        Ok(())
    }

    /// Between two steps, unless the state is up to date.
    fn summary(&self) -> Option<Summary> {
        None
    }

    /// After bodies have come or gone.
    fn sort(&mut self, state: &mut State) -> Result<()> {
        state.bodies.sort();
        Ok(())
    }

    /// Remembers the bodies as the start of a substep.
    fn begin(&mut self, state: &mut State) -> Result<()> {
        state.bodies.save_from(0);
        Ok(())
    }

    /// Goes back to there, for a substep that is as long or half as long.
    fn rewind(&mut self, state: &mut State, is_halved: bool) {
        if is_halved {
            state.bodies.start.iter_mut().for_each(|body| body.alert_distance /= 2.0);
        }
        state.bodies.rewind_from(0);
    }

    /// See [`widen`].
    fn widen(&mut self, state: &mut State, h: f64) -> Result<bool> {
        Ok(widen(state, h))
    }

    /// Fails if the stages so far have left a body that is not finite.
    fn check(&mut self, state: &State) -> Result<()> {
        check_finite(state)
    }

    /// Ends a kick that no move follows.
    fn hold(&mut self, state: &mut State) {
        state.bodies.update_dynamic(|_, body, _| body.alert_distance = 0.0);
    }

    /// Brings up to date what the probes and the list of contacts will read.
    fn publish(&mut self, _state: &mut State) -> Result<()> {
        Ok(())
    }

    /// The bodies whose centres entered an outlet in this substep, each with the first such outlet.
    fn leavers(
        &mut self,
        state: &State,
        outlets: &[(Region, Tally)],
    ) -> Result<Vec<(usize, BodyState)>> {
        let images: Vec<_> =
            outlets.iter().map(|outlet| outlet.0.image_in(&state.bodies.extras.cell)).collect();
        let leaves = |(body, start): (&BodyState, &BodyState)| {
            let outlet = outlets.iter().zip(&images).position(|((region, _), image)| {
                let end = image(body.position);
                region.meets_path(end + (start.position - body.position), end)
            })?;
            (!body.is_servo && state.bodies.slots[body.id.index()] != NONE)
                .then_some((outlet, *body))
        };
        let tiles = state.bodies.map_tiles(|first, bodies| {
            bodies.iter().zip(&state.bodies.start[first..]).filter_map(leaves).collect::<Vec<_>>()
        });
        let mut leavers = tiles.concat();
        leavers.sort_by_key(|leaver| leaver.0);
        Ok(leavers)
    }

    /// Ends a step: brings the bodies back into a periodic cell.
    fn arrive(&mut self, state: &mut State) -> Result<()> {
        if state.bodies.extras.cell.is_periodic() {
            // The parts of a machine have to stay together, so they go on out of the cell.
            state.bodies.update_dynamic(|_, body, extras| {
                body.position =
                    if body.is_jointed { body.position } else { extras.cell.wrap(body.position) };
            });
        }
        Ok(())
    }
}
