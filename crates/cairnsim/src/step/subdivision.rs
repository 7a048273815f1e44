//! The adaptive control of substeps. A step is cut into a power of two of equal substeps.

use cairnsim_tuning::step::{MAX_LOAD_LEVEL, MAX_LOAD_NUMBER, SUBSTEPS_BEFORE_DOUBLING};
use serde::{Deserialize, Serialize};

/// The state of that control. It lasts from step to step.
#[derive(Clone, Copy, Default, Serialize, Deserialize)]
pub(crate) struct Subdivision {
    /// A step is cut into `2^level` substeps.
    pub level: u32,
    /// The substeps that have been accepted since the level last changed.
    accepted: u32,
    /// Set when enlarging the alert distances did not stop tunnelling, as when bodies spin fast. While it is set, a
    /// substep with tunnelling is halved at once. It is cleared after some substeps of the full length are accepted.
    pub enlarging_failed: bool,
}

impl Subdivision {
    /// The length of a substep, as a fraction of the step.
    pub fn fraction(&self) -> f64 {
        1.0 / f64::from(1 << self.level)
    }

    /// Halves the substeps.
    pub fn halve(&mut self) {
        (self.level, self.accepted) = (self.level + 1, 0);
    }

    /// Chooses the length of the next substep after one is accepted. `done` is the fraction of the step that is now
    /// done, `load_number` is that substep's `F h² / (m r)`, and `max_level` is the limit of the settings.
    pub fn advance(&mut self, done: f64, load_number: f64, max_level: u32) {
        self.accepted += 1;
        // A doubled substep has four times the load number, and must end on a multiple of its own length.
        let may_double = self.level > MAX_LOAD_LEVEL || 4.0 * load_number <= MAX_LOAD_NUMBER;
        if load_number > MAX_LOAD_NUMBER && self.level < max_level.min(MAX_LOAD_LEVEL) {
            self.halve();
        } else if self.level > 0
            && self.accepted >= SUBSTEPS_BEFORE_DOUBLING
            && may_double
            && done % (2.0 * self.fraction()) == 0.0
        {
            (self.level, self.accepted) = (self.level - 1, 0);
        }
    }

    pub fn end_step(&mut self) {
        self.enlarging_failed &= self.accepted < SUBSTEPS_BEFORE_DOUBLING || self.level > 0;
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn substeps_add_up_to_each_step_wherever_one_is_halved_and_then_return_to_its_length() {
        for rejected in 0..8 {
            let (mut control, mut count) = (Subdivision { level: 2, ..Subdivision::default() }, 0);
            for _ in 0..20 {
                let mut done = 0.0;
                while done < 1.0 {
                    if count == rejected {
                        control.halve();
                    }
                    (done, count) = (done + control.fraction(), count + 1);
                    control.advance(done, 0.0, 6);
                }
                assert_eq!(done, 1.0);
            }
            assert_eq!(control.level, 0);
        }
    }
}
