//! The row of a motor.

use super::RowLaw;
use super::rows::Coordinate;
use crate::base::knots::Knots;
use crate::base::time::{Kick, Phase};
use crate::model::motor::{Gains, Motor, MotorMode};
use crate::physics::implicit::Weights;
use cairnsim_tuning::joints::{BRAKING_FRACTION, MIN_SPARE_FORCE, TARGET_DIFFERENCE};
use glam::DVec3;

impl Motor {
    /// The law of the motor's row. With gains it is a spring and a damper towards the target. Without gains it
    /// prescribes a rate. `load` is the force that all else exerts on the coordinate.
    pub(super) fn law(
        &self,
        kick: Kick,
        knots: &Knots,
        coordinate: Coordinate,
        load: f64,
    ) -> RowLaw {
        let (Kick { time, h, phase, .. }, target) = (kick, &*self.target);
        let mean = |interval| knots.mean(interval, |time| DVec3::X * target(time)).x;
        let bounds = [-self.max_force, self.max_force];
        // The target at the instant of the kick.
        let now = target(if phase == Phase::Closing { time + h } else { time });
        // The speed of the target over the kick, and how far the coordinate is behind it.
        let (speed, lag) = match (self.mode, phase) {
            (MotorMode::Force, _) => {
                let force = if phase == Phase::Centred { now } else { mean(kick.interval()) };
                return RowLaw::force(force.clamp(bounds[0], bounds[1]));
            }
            (MotorMode::Speed, Phase::Closing) => (now, 0.0),
            (MotorMode::Speed, _) => (mean([time, time + h]), 0.0),
            (MotorMode::Position, Phase::Closing) => {
                (self.target_speed((time + h, now), -h), now - coordinate.value)
            }
            (MotorMode::Position, _) => ((target(time + h) - now) / h, now - coordinate.value),
        };
        let Some(Gains { kp, kd }) = self.gains else {
            let speed = speed + self.catch_up_speed(lag, h, coordinate.mobility, load);
            return RowLaw { bounds, ..RowLaw::rate(speed.clamp(-self.max_speed, self.max_speed)) };
        };
        let spring = Weights::of_spring(kick, kp * coordinate.mobility);
        let damper = Weights::of_damper(kick, kd * coordinate.mobility);
        let speed_before = if phase == Phase::Centred {
            2.0 * self.target_speed((time, now), h) - speed
        } else {
            speed
        };
        let (new, old) = (kp * spring.new + kd * damper.new, kp * spring.old + kd * damper.old);
        let at_rest = kp * lag + new * speed + old * (speed_before - coordinate.rate_before);
        RowLaw { bounds, ..RowLaw::elastic(at_rest, new) }
    }

    /// The speed of a target position or speed just after `time`, or just before it if the substep `h` is negative.
    /// `now` is the target at that time.
    fn target_speed(&self, (time, now): (f64, f64), h: f64) -> f64 {
        let (target, delta) = (&*self.target, TARGET_DIFFERENCE * h);
        match self.mode {
            MotorMode::Position => (target(time + delta) - now) / delta,
            _ => now,
        }
    }

    /// The mean speed over a substep `h` at which the motor makes up a `lag`. It is `√(2 a lag + (a τ)²) − a τ`, for
    /// the time constant `τ` and the deceleration `a` that the motor can spare. That is `lag / τ` near the target, and
    /// never asks for more than `a` on the way.
    fn catch_up_speed(&self, lag: f64, h: f64, mobility: f64, load: f64) -> f64 {
        let spare =
            (self.max_force - (load * lag.signum()).max(0.0)).max(MIN_SPARE_FORCE * self.max_force);
        let (deceleration, time) = (BRAKING_FRACTION * spare * mobility, self.time_constant);
        if lag == 0.0 || deceleration <= 0.0 {
            return 0.0;
        }
        let root = (time * time + 2.0 * lag.abs() / deceleration).sqrt();
        2.0 * lag / (time + root) / (1.0 + 0.5 * h / root).max(2.0 * h / (time + root))
    }

    /// The error in the coordinate that a substep makes by not resolving the target.
    pub(super) fn unresolved_error(&self, knots: &Knots, kick: Kick, mobility: f64) -> f64 {
        let (h, interval) = (kick.h, [kick.time, kick.time + kick.h]);
        let target = |time| DVec3::X * (self.target)(time);
        let follows = |Gains { kp, kd }| (mobility * h * (kp * h + kd)).min(1.0);
        self.gains.map_or(1.0, follows)
            * match self.mode {
                MotorMode::Position => knots.roughness(interval, target),
                MotorMode::Speed => h * knots.roughness(interval, target),
                MotorMode::Force if knots.within(interval).is_empty() => 0.0,
                MotorMode::Force => {
                    h * h * mobility * knots.peak(interval, |time| target(time) - target(kick.time))
                }
            }
    }
}
