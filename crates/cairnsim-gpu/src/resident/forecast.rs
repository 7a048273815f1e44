//! What the host expects an attempt to need, from what the last ones did. It queues that much before it waits for the
//! device. A wrong guess costs a read-back or some dispatches that do nothing, and never changes a result.

use super::data::{Counts, Status};
use crate::constants::SOLVES;
use cairnsim_tuning::gpu::{MIN_SPARE, PHASE_MEMORY, SPARE_DIVISOR};

/// A number with some to spare.
pub(super) fn with_spare(count: usize) -> usize {
    count + count / SPARE_DIVISOR + MIN_SPARE
}

/// What is expected of one solve.
#[derive(Clone, Copy, Default)]
pub(super) struct Solve {
    pub sweeps: usize,
    pub counts: Counts,
    /// The attempts for which it is still expected at all.
    memory: u32,
    /// For a round of projection, the attempts for which a new search for pairs is still expected after it.
    search_memory: u32,
}

impl Solve {
    pub fn is_expected(&self) -> bool {
        self.memory > 0
    }

    pub fn is_followed_by_search(&self) -> bool {
        self.search_memory > 0
    }
}

/// The expectations for all solves, in the order of `Status::outcomes`, and for the end of a step.
#[derive(Default)]
pub(super) struct Forecast {
    pub solves: [Solve; SOLVES],
    pub exits: usize,
    pub placing: Placing,
}

/// The work of finding room for the particles of inlets.
#[derive(Clone, Copy, Default)]
pub(super) struct Placing {
    /// The most particles of one inlet.
    pub window: usize,
    pub rounds: usize,
}

impl Placing {
    /// What to queue if this much was needed. A last round must find that nothing changes.
    pub fn with_spare(self) -> Self {
        Self { window: 2 * with_spare(self.window), rounds: 2 * (self.rounds + 1) }
    }
}

/// What to expect of a count that was `expected`, and has now been `found`. It falls only slowly.
pub(super) fn revised(expected: usize, found: usize) -> usize {
    found.max(expected - expected.div_ceil(SPARE_DIVISOR * SPARE_DIVISOR))
}

impl Forecast {
    /// Takes in the outcomes of the solves with these `numbers`.
    pub fn observe(&mut self, status: &Status, numbers: std::ops::Range<usize>) {
        let remember = |memory: u32, happened: bool| {
            if happened { PHASE_MEMORY } else { memory.saturating_sub(1) }
        };
        for number in numbers {
            let (solve, outcome) = (&mut self.solves[number], status.outcomes[number]);
            let was_made = outcome.counts.contacts > 0;
            // A solve for the motion that made far fewer sweeps has used up its reserve, which does not come back soon.
            let expected = solve.sweeps.min(SPARE_DIVISOR * outcome.sweeps as usize);
            if was_made {
                (solve.sweeps, solve.counts) =
                    (revised(expected, outcome.sweeps as usize), outcome.counts);
            }
            solve.memory = remember(solve.memory, was_made);
            solve.search_memory = remember(
                solve.search_memory,
                number > 1 && status.searched_rounds >> (number - 1) & 1 == 1,
            );
        }
    }
}
