//! The row of a motor.

use super::RowLaw;
use crate::base::time::{Kick, Phase};
use crate::model::motor::{Gains, Motor, MotorMode};
use cairnsim_tuning::joints::{MOTOR_CATCH_UP, TARGET_DIFFERENCE};

impl Motor {
    /// The law of the motor's row, for a coordinate whose value is now `at`. With gains it is an implicit spring and
    /// damper towards the target. Without gains it prescribes a rate, which makes up at most `max_catch_up` of any lag
    /// in this substep, unless the motor has a `max_speed` of its own.
    pub(crate) fn law(&self, kick: Kick, at: f64, max_catch_up: f64) -> RowLaw {
        let (Kick { time, h, phase }, target) = (kick, &*self.target);
        let bounds = [-self.max_force, self.max_force];
        let (speed, lag) = match (self.mode, phase) {
            (MotorMode::Force, _) => {
                return RowLaw::force(target(kick.instant()).clamp(bounds[0], bounds[1]));
            }
            (MotorMode::Speed, Phase::Closing) => (target(time + h), 0.0),
            (MotorMode::Speed, _) => (target(time + h / 2.0), 0.0),
            (MotorMode::Position, Phase::Closing) => {
                let now = target(time + h);
                (
                    (now - target(time + (1.0 - TARGET_DIFFERENCE) * h)) / (TARGET_DIFFERENCE * h),
                    now - at,
                )
            }
            (MotorMode::Position, _) => {
                let now = target(time);
                ((target(time + h) - now) / h, now - at)
            }
        };
        let Some(Gains { kp, kd }) = self.gains else {
            let max_catch_up =
                if self.max_speed.is_finite() { f64::INFINITY } else { max_catch_up };
            let speed = speed + (MOTOR_CATCH_UP * lag).clamp(-max_catch_up, max_catch_up) / h;
            return RowLaw { bounds, ..RowLaw::rate(speed.clamp(-self.max_speed, self.max_speed)) };
        };
        let damping = kp * kick.span() + kd;
        RowLaw { bounds, ..RowLaw::elastic(kp * lag + damping * speed, damping) }
    }
}
