//! Into how many substeps a step is cut.

/// Substeps that must go well before their length is doubled again.
const PATIENCE: u32 = 4;
/// A grain under a heavy load buckles out of its chain faster than a long substep can follow, and a bed of them
/// creeps. That stops below about this `squeeze`.
const MAX_SQUEEZE: f64 = 10.0;
const MAX_SQUEEZE_LEVEL: u32 = 3;

#[derive(Clone, Copy, Default)]
pub(crate) struct Subdivision {
    /// Steps are cut into two to the power of this many parts.
    pub level: u32,
    /// Substeps since the level last changed.
    pub calm: u32,
    /// Wider envelopes have been no cure, as when bodies turn too fast. It lasts until all is calm.
    pub whirling: bool,
}

impl Subdivision {
    /// Of a step, in each substep.
    pub fn share(&self) -> f64 {
        1.0 / f64::from(1 << self.level)
    }

    pub fn halve(&mut self) {
        (self.level, self.calm) = (self.level + 1, 0);
    }

    /// After a substep that stands, with this share of the step `done`. `squeeze` is how far its load alone would
    /// have pushed a light body in it, in sizes.
    pub fn advance(&mut self, done: f64, squeeze: f64, limit: u32) {
        self.calm += 1;
        let may_double = self.level > MAX_SQUEEZE_LEVEL || 4.0 * squeeze <= MAX_SQUEEZE;
        if squeeze > MAX_SQUEEZE && self.level < limit.min(MAX_SQUEEZE_LEVEL) {
            self.halve();
        } else if self.level > 0
            && self.calm >= PATIENCE
            && may_double
            && done % (2.0 * self.share()) == 0.0
        {
            (self.level, self.calm) = (self.level - 1, 0);
        }
    }

    pub fn end_step(&mut self) {
        self.whirling &= self.calm < PATIENCE || self.level > 0;
    }
}
