//! The error in time of a substep, and its tolerance.
//!
//! A body's *surprise* is how far its acceleration in a substep of `h` was from that of the one before. Times `h²`, it
//! bounds the error in position. That is of third order in smooth motion, of second where a force jumps, and of first
//! in an impact, whose time is known only to within `h`. So one test resolves all three.

use crate::base::ids::BodyId;
use crate::model::report::Inaccuracy;
use cairnsim_tuning::accuracy::{BULK_GROWTH, CHAOTIC_BODIES, MIN_LENGTH, SMALL_ISLAND_GROWTH};
use cairnsim_tuning::contacts::MAX_SMALL_ISLAND;

/// The error of an island or of the bulk, as a multiple of its tolerance.
#[derive(Clone, Copy, Debug, Default, serde::Serialize, serde::Deserialize)]
pub(crate) struct TimeError {
    /// The sum over the bodies of each one's error over its tolerance.
    sum: f64,
    /// The sum of the squares of those ratios.
    squares: f64,
    /// The largest ratio, and its body.
    worst: (f64, Option<BodyId>),
    /// The largest ratio that no mean may hide, such as that of a bond.
    unaveraged: f64,
    bodies: usize,
}

impl TimeError {
    /// From the `sum` of the ratios of so many `bodies`, and that of their `squares`.
    pub fn of_sums([sum, squares]: [f64; 2], bodies: usize) -> Self {
        Self { sum, squares, bodies, ..Self::default() }
    }

    /// Takes in a body's error over its tolerance.
    #[inline]
    pub fn add(&mut self, body: BodyId, ratio: f64) {
        self.merge(Self {
            sum: ratio,
            squares: ratio * ratio,
            worst: (ratio, Some(body)),
            unaveraged: 0.0,
            bodies: 1,
        });
    }

    /// Takes in an error over its tolerance that no mean may hide.
    pub fn add_unaveraged(&mut self, ratio: f64) {
        self.unaveraged = self.unaveraged.max(ratio);
    }

    #[inline]
    pub fn merge(&mut self, other: Self) {
        self.sum += other.sum;
        self.squares += other.squares;
        self.worst = if other.worst.0 > self.worst.0 { other.worst } else { self.worst };
        self.unaveraged = self.unaveraged.max(other.unaveraged);
        self.bodies += other.bodies;
    }

    /// The mean ratio, with each body weighted by its own error. So bodies at rest do not dilute it.
    pub fn ratio(&self) -> f64 {
        self.unaveraged.max(self.mean())
    }

    /// That mean alone.
    pub fn mean(&self) -> f64 {
        if self.sum > 0.0 { self.squares / self.sum } else { 0.0 }
    }

    pub fn is_empty(&self) -> bool {
        self.bodies == 0
    }

    /// The report of it, if it exceeds its tolerance.
    pub fn inaccuracy(&self) -> Option<Inaccuracy> {
        Some(Inaccuracy { ratio: self.ratio(), body: self.worst.1, bodies: self.bodies })
            .filter(|it| it.ratio > 1.0)
    }
}

/// A small island whose error exceeds its tolerance.
pub(crate) struct InaccurateIsland {
    /// The slots of those of its bodies that this rank has.
    pub slots: Vec<u32>,
    pub error: TimeError,
    /// The furthest that any of its bodies may go in the substep, in m.
    pub reach: f64,
    /// Whether its forces change smoothly.
    pub is_smooth: bool,
}

/// The errors of a substep.
#[derive(Default)]
pub(crate) struct Estimate {
    pub bulk: TimeError,
    pub inaccurate: Vec<InaccurateIsland>,
    /// The largest ratio of the other small islands, if there are any.
    pub accurate: Option<f64>,
    /// For the slot of each jointed body of a small island that had an impact, the energy of that impact, in J.
    pub impact_energies: Vec<(usize, f64)>,
}

impl Estimate {
    /// The largest ratio of error to tolerance.
    pub fn worst(&self) -> f64 {
        self.inaccurate.iter().map(|island| island.error.ratio()).fold(self.bulk.ratio(), f64::max)
    }

    /// Whether all the error above the tolerance is that of smooth motion.
    pub fn is_smooth(&self) -> bool {
        self.bulk.ratio() <= 1.0 && self.inaccurate.iter().all(|island| island.is_smooth)
    }

    /// Whether every body needs a shorter substep, or the bulk does, which cannot take one by itself.
    pub fn concerns_all(&self) -> bool {
        self.bulk.ratio() > 1.0 || self.bulk.is_empty() && self.accurate.is_none()
    }

    /// The largest ratio to expect after so many `doublings` of the substep. If the bulk or an accurate island is
    /// present, only those count, since the others can take their own substeps.
    pub fn after(&self, doublings: u32) -> f64 {
        let small = self.accurate.unwrap_or(if self.bulk.is_empty() { self.worst() } else { 0.0 });
        let grown = |ratio: f64, growth: f64| ratio * growth.powi(doublings as i32);
        grown(self.bulk.ratio(), BULK_GROWTH).max(grown(small, SMALL_ISLAND_GROWTH))
    }
}

/// What the chaos of so many separate moving bodies adds to the length that errors are measured against, in sizes.
#[inline]
pub(super) fn chaotic_length(bodies: f64) -> f64 {
    (bodies.min(MAX_SMALL_ISLAND as f64) / CHAOTIC_BODIES).powi(3)
}

/// The length of the motion of a body of this bounding `radius`, in m: that radius or, if it is less, the distance in
/// which its island's `acceleration` changes its island's `speed`. That is the amplitude of a vibration, and twice the
/// height of a bounce.
pub(super) fn length_of_motion(radius: f64, speed: f64, acceleration: f64) -> f64 {
    (speed * speed / acceleration).min(radius).max(MIN_LENGTH * radius)
}
