//! The longest substep while the bulk flows slowly, as it does in a bin whose floor is being lowered.
//!
//! A flow's *stopping time* is its kinetic energy over the power that its contacts dissipate. A substep that is longer
//! smooths out the small impacts and slips by which the grains pass their load on. Each substep is then accurate, but the
//! packing that the flow builds is not, and the loads on walls err by up to a tenth. That takes some travel, so a bed
//! that only comes to rest keeps its substep.

use cairnsim_tuning::accuracy::{
    MIN_SLOW_FALL, MIN_STEADY_SPEED, SLOW_FLOW_PATIENCE, SLOW_FLOW_STRETCH, SLOW_FLOW_SUBSTEP,
};
use serde::{Deserialize, Serialize};

/// Sums over consecutive steps.
#[derive(Clone, Copy, Default, Serialize, Deserialize)]
pub(crate) struct Stretch {
    /// In s.
    pub duration: f64,
    /// The integral of the rms speed of the bulk, in mean sizes.
    pub travel: f64,
    /// The integral of its kinetic energy, in J s.
    pub kinetic: f64,
    /// What contacts have dissipated, in J.
    pub loss: f64,
}

impl Stretch {
    /// In mean sizes a second.
    fn speed(self) -> f64 {
        self.travel / self.duration
    }

    /// In s. It is infinite if nothing was lost.
    fn stopping_time(self) -> f64 {
        if self.loss > 0.0 { self.kinetic / self.loss } else { f64::INFINITY }
    }
}

/// The flow of the bulk, in stretches of equal travel.
#[derive(Clone, Copy, Default, Serialize, Deserialize)]
pub(crate) struct SlowFlow {
    /// The last stretches that are complete, in the order of time.
    past: [Stretch; 3],
    present: Stretch,
}

impl SlowFlow {
    /// In s, for grains of this mean `size` under this `gravity`. It is infinite if the flow is dying away.
    pub fn longest_substep(&self, size: f64, gravity: f64, accuracy: f64) -> f64 {
        let [first, .., last] = self.past;
        let is_steady = last.speed() >= MIN_STEADY_SPEED * first.speed();
        let stopping_time = self.past.map(Stretch::stopping_time).into_iter().fold(0.0, f64::max);
        let shortest = (MIN_SLOW_FALL * accuracy * size / gravity).sqrt();
        if is_steady { (SLOW_FLOW_SUBSTEP * stopping_time).max(shortest) } else { f64::INFINITY }
    }

    /// Takes in one `step`.
    pub fn add(&mut self, step: Stretch) {
        let Self { past: [_, earlier, later], present } = *self;
        self.present = Stretch {
            duration: present.duration + step.duration,
            travel: present.travel + step.travel,
            kinetic: present.kinetic + step.kinetic,
            loss: present.loss + step.loss,
        };
        if self.present.travel >= SLOW_FLOW_STRETCH {
            *self = Self { past: [earlier, later, self.present], present: Stretch::default() };
        } else if later.duration > 0.0 && present.duration > SLOW_FLOW_PATIENCE * later.duration {
            *self = Self::default();
        }
    }
}
