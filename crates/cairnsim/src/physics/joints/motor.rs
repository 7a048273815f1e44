//! The row of a motor.

use super::RowLaw;
use crate::base::time::{Kick, Phase};
use crate::model::motor::{Mode, Motor};

/// A motor with no gains makes up this share of any lag in a substep. All at once, one that is short of
/// force would overshoot for ever.
const CATCH_UP: f64 = 0.1;

impl Motor {
    /// Its row, for a coordinate that is now `at`. `stride` is the most that it may make up in a substep,
    /// unless it has a `max_speed`.
    pub(crate) fn law(&self, kick: Kick, at: f64, stride: f64) -> RowLaw {
        let (Kick { time, h, phase }, target) = (kick, &*self.target);
        let bounds = [-self.max_force, self.max_force];
        let (speed, lag) = match (self.mode, phase) {
            (Mode::Force, _) => {
                return RowLaw::force(target(kick.instant()).clamp(bounds[0], bounds[1]));
            }
            (Mode::Speed, Phase::Closing) => (target(time + h), 0.0),
            (Mode::Speed, _) => (target(time + h / 2.0), 0.0),
            (Mode::Position, Phase::Closing) => {
                let now = target(time + h);
                ((now - target(time + 0.999 * h)) / (0.001 * h), now - at)
            }
            (Mode::Position, _) => {
                let now = target(time);
                ((target(time + h) - now) / h, now - at)
            }
        };
        let Some([kp, kd]) = self.gains else {
            let stride = if self.max_speed.is_finite() { f64::INFINITY } else { stride };
            let speed = speed + (CATCH_UP * lag).clamp(-stride, stride) / h;
            return RowLaw { bounds, ..RowLaw::rate(speed.clamp(-self.max_speed, self.max_speed)) };
        };
        let damping = kp * kick.span() + kd;
        RowLaw { bounds, ..RowLaw::elastic(kp * lag + damping * speed, damping) }
    }
}
