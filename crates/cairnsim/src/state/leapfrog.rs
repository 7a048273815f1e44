//! The half kicks that take the velocities to and from the middle of a substep.
//!
//! Between substeps, a body's velocity belongs to the same instant as its position. A substep takes it back by half its
//! length at the expected acceleration, makes one whole kick, moves the body, and brings the velocity forward by half
//! at the acceleration that it has found. At a constant length the half kicks cancel, which leaves the leapfrog scheme.
//! The means of the prescribed forces act in both, so their impulse is exact at any length.

use crate::base::time::Kick;
use crate::bodies::extras::Extras;
use crate::bodies::history::{History, Twist, plus};
use crate::bodies::record::{BodyState, Verdict};
use crate::physics::forces::prescribed_acceleration;
use crate::state::State;
use cairnsim_tuning::accuracy::{FORCE_CHANGE, MAX_SHORTENING, VELOCITY_ROUNDING};
use std::mem::replace;

fn accelerate(body: &mut BodyState, acceleration: Twist, time: f64) {
    [body.velocity, body.spin] = plus(body.twist(), acceleration, time);
}

/// How far a body's acceleration in a kick was from the `expected` one.
#[inline(always)]
pub(crate) fn surprise(
    extras: &Extras,
    [body, start]: [&BodyState; 2],
    expected: Twist,
    kick: Kick,
) -> Twist {
    plus([-expected[0], -expected[1]], extras.forced_change(body, start), 1.0 / kick.span())
}

impl State {
    /// The acceleration that gravity and the prescribed loads give the dynamic body in `slot`.
    #[inline(always)]
    pub fn prescribed_acceleration(&self, slot: usize) -> Twist {
        let loads = (self.gravity, &self.forces.prescribed[..]);
        prescribed_acceleration(loads, &self.bodies.extras, slot, &self.bodies.now[slot])
    }

    /// The acceleration that the body in `slot` is expected to have. That of a wall counts as zero.
    #[inline(always)]
    pub fn expected_acceleration(&self, slot: usize) -> Twist {
        match slot < self.bodies.partition.bodies() {
            true => plus(
                self.prescribed_acceleration(slot),
                self.bodies.history[slot].acceleration(),
                1.0,
            ),
            false => {
                let ghost = slot.wrapping_sub(self.bodies.halo.ghosts().start);
                self.bodies.ghost_accelerations.get(ghost).copied().unwrap_or_default()
            }
        }
    }

    /// The twists that the body in `slot` is expected to have at the start of the substep, and on average during it.
    /// It must not have moved yet.
    #[inline(always)]
    pub fn expected_twists(&self, slot: usize, kick: Kick) -> [Twist; 2] {
        let start = self.bodies.start[slot].twist();
        if slot >= self.bodies.partition.bodies() && !self.bodies.now[slot].is_ghost {
            let mean = self.bodies.now[slot].twist();
            return [plus(start, plus(mean, start, -1.0), kick.lag() / kick.h), mean];
        }
        let acceleration = self.expected_acceleration(slot);
        [plus(start, acceleration, kick.lag()), plus(start, acceleration, kick.span())]
    }

    /// Calls `f` with each dynamic body, its start, its history, and its prescribed acceleration.
    fn update_motion(
        &mut self,
        f: impl Fn([&mut BodyState; 2], &mut History, Twist, &Extras) + Sync,
    ) {
        let loads = (self.gravity, &self.forces.prescribed[..]);
        self.bodies.update_with_history(|slot, [body, start], history, extras| {
            let prescribed = prescribed_acceleration(loads, extras, slot, body);
            f([body, start], history, prescribed, extras);
        });
    }

    /// Takes the velocities back by the lag of a kick, and remembers the bodies as its start.
    pub fn open_kick(&mut self, kick: Kick) {
        self.bodies.save_from(self.bodies.partition.bodies());
        self.bodies.columns.save_from(0);
        self.bodies.extras.deforming.iter_mut().for_each(|cell| cell.start = cell.now);
        self.update_motion(|[body, start], history, prescribed, _| {
            accelerate(body, plus(prescribed, history.acceleration(), 1.0), -kick.lag());
            *start = *body;
        });
    }

    /// Adds the prescribed forces of a kick to the velocities.
    pub fn apply_prescribed(&mut self, kick: Kick) {
        self.update_motion(|[body, _], _, prescribed, _| accelerate(body, prescribed, kick.span()));
    }

    /// Puts the bodies back as they were before [`Self::open_kick`], and scales their alert distances.
    pub fn rewind_kick(&mut self, kick: Kick, scale: f64) {
        self.bodies.rewind_from(self.bodies.partition.bodies());
        self.bodies.columns.rewind_from(0);
        self.bodies.extras.cell = self.bodies.extras.start_cell();
        self.bodies.extras.deforming.iter_mut().for_each(|cell| cell.now = cell.start);
        self.update_motion(|[body, start], history, prescribed, _| {
            *body = BodyState { alert_distance: start.alert_distance * scale, ..*start };
            accelerate(body, plus(prescribed, history.acceleration(), 1.0), kick.lag());
        });
    }

    /// Makes a few bodies find their accelerations anew, since one may have lost its support. The bulk keeps them, and
    /// with them its warm start.
    pub fn forget_accelerations(&mut self) {
        if self.bodies.are_few() {
            for history in &mut self.bodies.history {
                let is_placed = history.is_placed && !history.has_started();
                *history = History { is_placed, ..History::default() };
            }
        }
    }

    /// The same after an edit, which must make no overlap elastic that was not.
    pub fn forget_for_edit(&mut self) {
        if self.bodies.are_few() {
            self.bodies.history.iter_mut().for_each(History::forget_for_edit);
        }
    }

    /// Undoes a kick, and keeps what it has shown of the bodies that have no history. They expected no contact forces,
    /// so the solve has found those of only half the substep. Returns whether any body has learnt something.
    pub fn restart_kick(&mut self, kick: Kick) -> bool {
        let learn = |slot: usize| {
            let (ends, extras) =
                ([&self.bodies.now[slot], &self.bodies.start[slot]], &self.bodies.extras);
            if self.bodies.history[slot].has_started() || ends[0].is_vacant() {
                return None;
            }
            let found = surprise(extras, ends, self.expected_acceleration(slot), kick)
                .map(|part| 2.0 * part);
            let [size, prescribed] = [found, self.prescribed_acceleration(slot)]
                .map(|acceleration| extras.speed_squared(ends[0], acceleration));
            (size <= FORCE_CHANGE.powi(2) * prescribed && size > 1e-12 * prescribed)
                .then_some(found)
        };
        let mut slots = 0..self.bodies.partition.bodies();
        if !self.bodies.ranks().any(slots.any(|slot| learn(slot).is_some())) {
            return false;
        }
        let learnt = self
            .bodies
            .map_dynamic(|slot| learn(slot).map(|found| found.map(|part| part.as_vec3())));
        self.rewind_kick(kick, 1.0);
        for (history, found) in self.bodies.history.iter_mut().zip(learnt) {
            history.acceleration = found.unwrap_or(history.acceleration);
        }
        true
    }

    /// Ends an accepted kick: updates the histories, and brings the velocities forward to the end of the substep. A
    /// deferred body goes back to its start instead, and stays marked.
    pub fn close_kick(&mut self, kick: Kick) {
        self.update_motion(|[body, start], history, prescribed, extras| {
            if body.is_deferred() {
                *body = BodyState { verdict: Verdict::Deferred, alert_distance: 0.0, ..*start };
            } else {
                let found = surprise(
                    extras,
                    [body, start],
                    plus(prescribed, history.acceleration(), 1.0),
                    kick,
                );
                let metric = extras.metric(body);
                history.surprise = metric.product(found, found).sqrt() as f32;
                history.impacts = history.impacts.saturating_sub(1);
                history.recurrences = match body.verdict {
                    Verdict::Recurring | Verdict::Smooth => history.recurrences.saturating_add(1),
                    _ => 0,
                };
                let (verdict, last) = (
                    replace(&mut body.verdict, Verdict::Smooth),
                    replace(&mut history.h, kick.h as f32),
                );
                let rounding =
                    VELOCITY_ROUNDING.powi(2) * metric.product(body.twist(), body.twist());
                if verdict.is_force() && (f64::from(history.surprise) * kick.h).powi(2) > rounding {
                    history.add(found);
                }
                // The kick should have spanned half of the last substep and half of this one. What it lacked, or had
                // too much, was made up at the expected acceleration, and is now corrected to the true one.
                if verdict == Verdict::Smooth && last != history.h {
                    accelerate(
                        body,
                        found,
                        kick.lag() * (f64::from(last / history.h).min(MAX_SHORTENING) - 1.0),
                    );
                }
            }
            accelerate(body, plus(prescribed, history.acceleration(), 1.0), kick.lag());
        });
    }
}
