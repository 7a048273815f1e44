//! Motors.

use crate::base::error::{Result, invalid, non_negative};
use crate::base::time::TimeFunction;
use std::sync::Arc;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Mode {
    Position,
    Speed,
    Force,
}

/// Drives the coordinate of a [`Joint`](crate::Joint). Its target is a function of time. On an angle,
/// forces are torques.
#[derive(Clone)]
#[must_use]
pub struct Motor {
    pub(crate) mode: Mode,
    pub(crate) target: TimeFunction<f64>,
    pub(crate) max_force: f64,
    pub(crate) max_speed: f64,
    pub(crate) gains: Option<[f64; 2]>,
    pub(crate) armature: f64,
}

impl std::fmt::Debug for Motor {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("Motor").field("mode", &self.mode).finish_non_exhaustive()
    }
}

impl Motor {
    fn new(mode: Mode, target: TimeFunction<f64>) -> Self {
        Self {
            mode,
            target,
            max_force: f64::INFINITY,
            max_speed: f64::INFINITY,
            gains: None,
            armature: 0.0,
        }
    }

    /// Makes the coordinate follow `position`. If it starts elsewhere or falls behind, it makes up a tenth
    /// of the lag in each step.
    pub fn position(position: impl Fn(f64) -> f64 + Send + Sync + 'static) -> Self {
        Self::new(Mode::Position, Arc::new(position))
    }

    /// Makes the coordinate change at `speed`.
    pub fn speed(speed: impl Fn(f64) -> f64 + Send + Sync + 'static) -> Self {
        Self::new(Mode::Speed, Arc::new(speed))
    }

    /// Pushes the coordinate with `force`.
    pub fn force(force: impl Fn(f64) -> f64 + Send + Sync + 'static) -> Self {
        Self::new(Mode::Force, Arc::new(force))
    }

    /// Limits its force. By default it has all that it takes.
    pub fn max_force(self, max_force: f64) -> Self {
        Self { max_force, ..self }
    }

    /// Limits the speed that it aims at, if it has no gains.
    pub fn max_speed(self, max_speed: f64) -> Self {
        Self { max_speed, ..self }
    }

    /// Makes it a PD controller, whose force is `kp` times the lag in position plus `kd` times the lag in
    /// speed. It is integrated implicitly, so no gain is too high for the step.
    pub fn gains(self, kp: f64, kd: f64) -> Self {
        Self { gains: Some([kp, kd]), ..self }
    }

    /// Adds the inertia of its rotor, as the coordinate feels it: times the square of any gear ratio.
    pub fn armature(self, armature: f64) -> Self {
        Self { armature, ..self }
    }

    pub(crate) fn check(&self) -> Result<()> {
        non_negative("motor.max_force", self.max_force.clamp(f64::MIN, f64::MAX))?;
        non_negative("motor.max_speed", self.max_speed.clamp(f64::MIN, f64::MAX))?;
        non_negative("motor.armature", self.armature)?;
        let Some([kp, kd]) = self.gains else { return Ok(()) };
        match (self.mode, non_negative("motor.kp", kp)?, non_negative("motor.kd", kd)?) {
            (Mode::Force, ..) => {
                invalid("motor", "a motor that is given its force has no gains; remove them")
            }
            (Mode::Speed, kp, _) if kp > 0.0 => {
                invalid("motor.kp", "a speed has no position to aim at; give only `kd`")
            }
            _ if kp + kd == 0.0 => {
                invalid("motor", "its gains are zero, so it does nothing; raise or remove them")
            }
            _ => Ok(()),
        }
    }

    /// Whether nothing can hold it back.
    pub(crate) fn is_relentless(&self) -> bool {
        self.mode != Mode::Force && self.gains.is_none() && self.max_force.is_infinite()
    }
}
