//! The length of the substeps. Each is the step over a power of two, and begins at a multiple of its own length.

use super::grinding::Grinding;
use super::slow_flow::SlowFlow;
use crate::backend::accuracy::Estimate;
use crate::model::settings::{Integrator, Solver};
use cairnsim_tuning::accuracy::{MAX_MISSES, MAX_REVERSAL_SUBSTEPS, SAFETY, SMALL_ISLAND_GROWTH};
use cairnsim_tuning::step::{
    MAX_GEOMETRY_LEVEL, MAX_LOAD_LEVEL, MAX_LOAD_NUMBER, SUBSTEPS_BEFORE_DOUBLING,
};
use serde::{Deserialize, Serialize};

/// The state of the control of substeps. It lasts from step to step.
#[derive(Clone, Copy, Default, Serialize, Deserialize)]
pub(crate) struct Subdivision {
    /// A substep is the step over `2^level`.
    pub level: u32,
    /// The halvings that failed solves and moves have lately asked for. Those give no estimate of their error, so a
    /// level below this is only tried from time to time.
    pub floor: u32,
    /// The substeps that have been accepted since `floor` last changed.
    accepted: u32,
    /// The substeps of this step that have missed their tolerance at the default limit of subdivision.
    pub misses: u32,
    /// The length of the last substep, in s. It is zero at the start, and after the world has been edited.
    pub previous: f64,
    /// Set when enlarging the alert distances did not stop tunnelling, as when bodies spin fast. While it is set, a
    /// substep with tunnelling is halved at once. It is cleared after some substeps of the full length are accepted.
    pub enlarging_failed: bool,
    hysteresis: Hysteresis,
    pub grinding: Grinding,
    pub slow_flow: SlowFlow,
    /// The least level that they allow in this step.
    least: u32,
}

/// The kind of motion that needs a shorter substep.
#[derive(Clone, Copy)]
pub(super) enum Motion {
    /// It has an impact, or a force that jumps.
    Abrupt,
    /// It is smooth, and has contacts. They mostly damp it, so its substep is held only where that costs little.
    Touching,
    /// It is smooth, and has none.
    Free,
}

/// Keeps the substep of a vibration at one length. If it changed at the same phases of every period, their small errors
/// would add up to a drift of the energy.
#[derive(Clone, Copy, Default, Serialize, Deserialize)]
struct Hysteresis {
    /// The substeps that have been accepted at the present level.
    present: u32,
    /// Those at the level before, if the last change was a doubling.
    finer: u32,
    /// The substeps in a row that must allow a doubling from the present level, before it is made.
    wait: u32,
    /// Those that have done so.
    waited: u32,
}

impl Subdivision {
    /// The length of a substep, as a fraction of the step.
    pub fn fraction(&self) -> f64 {
        1.0 / f64::from(1 << self.level)
    }

    /// Begins a `step` of so many seconds. Returns how many times too long its substeps are for the grains that are
    /// being ground, or beside the `longest` that a deforming cell or a slow flow allows, if the settings forbid shorter
    /// ones. Euler's scheme keeps its step.
    pub fn begin_step(&mut self, [step, longest]: [f64; 2], solver: &Solver) -> Option<f64> {
        let (limit, keeps_step) =
            (solver.subdivision_limit(), solver.scheme() == Integrator::Euler);
        let whole =
            if keeps_step { 0.0 } else { step / self.grinding.longest_substep().min(longest) };
        let ratio = |level: u32| whole / f64::from(1 << level);
        self.least = (0..limit).find(|&level| ratio(level) <= 1.0).unwrap_or(limit);
        self.level = self.level.clamp(self.least, limit);
        Some(ratio(self.least)).filter(|&ratio| ratio > 1.0)
    }

    /// Halves the substeps, because a solve or a move has failed.
    pub fn halve(&mut self) {
        (self.level, self.floor, self.accepted) = (self.level + 1, self.floor + 1, 0);
        self.hysteresis = Hysteresis::default();
    }

    /// Shortens the substeps as far as an error of `ratio` times its tolerance asks for in smooth motion, but not
    /// beyond `max_level`. `motion` says what kind of motion has that error.
    pub(super) fn refine(&mut self, mut ratio: f64, motion: Motion, max_level: u32) {
        while ratio > 1.0 && self.level < max_level {
            (self.level, ratio) = (self.level + 1, ratio / SMALL_ISLAND_GROWTH);
        }
        // After a doubling has been taken back, the next must wait for twice as long as that one lasted.
        let Hysteresis { present, finer, .. } = self.hysteresis;
        let holds = match motion {
            Motion::Abrupt => false,
            Motion::Touching => present < finer,
            Motion::Free => finer > 0,
        };
        let wait = if holds && present < MAX_REVERSAL_SUBSTEPS { 4 * present } else { 0 };
        self.hysteresis = Hysteresis { wait, ..Hysteresis::default() };
    }

    /// Chooses the length of the next substep after one is accepted. `done` is the fraction of the step that is now
    /// done, `load_number` is that substep's `F h² / (m r)`, and `max_level` is the limit of the settings.
    pub fn advance(
        &mut self,
        done: f64,
        (estimate, load_number): (&Estimate, f64),
        max_level: u32,
    ) {
        self.accepted += 1;
        if load_number > MAX_LOAD_NUMBER && self.level < max_level.min(MAX_LOAD_LEVEL) {
            return self.halve();
        }
        let hysteresis = &mut self.hysteresis;
        hysteresis.present = hysteresis.present.saturating_add(1);
        let is_accurate = estimate.after(1) <= SAFETY;
        hysteresis.waited = if is_accurate { hysteresis.waited.saturating_add(1) } else { 0 };
        for doublings in 1..=self.level.saturating_sub(self.least) {
            // A doubled substep has four times the load number.
            let bears_load = self.level > MAX_LOAD_LEVEL
                || f64::from(4_u32).powi(doublings as i32) * load_number <= MAX_LOAD_NUMBER;
            let Hysteresis { present, wait, waited, .. } = self.hysteresis;
            let has_waited = (self.level > self.floor || self.accepted >= SUBSTEPS_BEFORE_DOUBLING)
                && (waited >= wait || self.level > max_level);
            if !(bears_load
                && has_waited
                && (estimate.after(doublings) <= SAFETY || self.level > max_level)
                && done % (2.0 * self.fraction()) == 0.0)
            {
                break;
            }
            self.hysteresis = Hysteresis { finer: present, ..Hysteresis::default() };
            self.level -= 1;
            if self.level < self.floor {
                (self.floor, self.accepted) = (self.level, 0);
            }
        }
    }

    /// The deepest level that the error in time may ask for.
    pub fn limit(&self, solver: &Solver) -> u32 {
        if self.misses < MAX_MISSES { solver.subdivision_limit() } else { MAX_GEOMETRY_LEVEL }
    }

    pub fn end_step(&mut self) {
        self.misses = 0;
        self.enlarging_failed &= self.accepted < SUBSTEPS_BEFORE_DOUBLING || self.floor > 0;
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn substeps_add_up_to_each_step_wherever_one_is_rejected_and_then_return_to_its_length() {
        for rejected in 0..16 {
            let (mut control, mut count) =
                (Subdivision { level: 2, floor: 2, ..Subdivision::default() }, 0);
            for _ in 0..20 {
                let mut done = 0.0;
                while done < 1.0 {
                    match count {
                        _ if count != rejected / 2 => {}
                        _ if rejected % 2 == 0 => control.halve(),
                        _ => control.refine(100.0, Motion::Free, 6),
                    }
                    (done, count) = (done + control.fraction(), count + 1);
                    control.advance(done, (&Estimate::default(), 0.0), 6);
                }
                assert_eq!(done, 1.0);
            }
            assert_eq!(control.level, 0);
        }
    }
}
