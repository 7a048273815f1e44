//! The description of a motor.

use crate::base::error::{Result, invalid, non_negative, positive};
use crate::base::time::TimeFunction;
use std::sync::Arc;

/// What a motor's target prescribes for its joint's coordinate.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum MotorMode {
    Position,
    Speed,
    Force,
}

/// The gains of a PD controller.
#[derive(Clone, Copy)]
pub(crate) struct Gains {
    /// The force for each unit of lag in position, in N/m or N m/rad.
    pub kp: f64,
    /// The force for each unit of lag in speed, in N s/m or N m s/rad.
    pub kd: f64,
}

/// Drives the coordinate of a [`Joint`](crate::Joint). Its target is a function of the time in s. If the coordinate is
/// an angle, positions are in radians and forces are torques.
#[doc(alias = "actuator")]
#[derive(Clone)]
#[must_use]
pub struct Motor {
    pub(crate) mode: MotorMode,
    pub(crate) target: TimeFunction<f64>,
    pub(crate) max_force: f64,
    pub(crate) max_speed: f64,
    pub(crate) time_constant: f64,
    pub(crate) gains: Option<Gains>,
    pub(crate) armature: f64,
}

impl std::fmt::Debug for Motor {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("Motor").field("mode", &self.mode).finish_non_exhaustive()
    }
}

impl Motor {
    fn new(mode: MotorMode, target: TimeFunction<f64>) -> Self {
        Self {
            mode,
            target,
            max_force: f64::INFINITY,
            max_speed: f64::INFINITY,
            time_constant: cairnsim_tuning::defaults::MOTOR_TIME_CONSTANT,
            gains: None,
            armature: 0.0,
        }
    }

    /// A motor that makes the coordinate follow `position`, in m or radians. If the coordinate starts elsewhere or
    /// falls behind, the motor makes up the lag with its [time constant](Self::time_constant). With a
    /// [limited force](Self::max_force), it goes no faster than lets it brake in time.
    pub fn position(position: impl Fn(f64) -> f64 + Send + Sync + 'static) -> Self {
        Self::new(MotorMode::Position, Arc::new(position))
    }

    /// A motor that makes the coordinate change at `speed`, in m/s or rad/s.
    pub fn speed(speed: impl Fn(f64) -> f64 + Send + Sync + 'static) -> Self {
        Self::new(MotorMode::Speed, Arc::new(speed))
    }

    /// A motor that pushes the coordinate with `force`, in N or N m.
    pub fn force(force: impl Fn(f64) -> f64 + Send + Sync + 'static) -> Self {
        Self::new(MotorMode::Force, Arc::new(force))
    }

    /// Limits the motor's force, in N or N m. By default there is no limit.
    pub fn max_force(self, max_force: f64) -> Self {
        Self { max_force, ..self }
    }

    /// Limits the speed that a motor with no gains aims at, in m/s or rad/s.
    pub fn max_speed(self, max_speed: f64) -> Self {
        Self { max_speed, ..self }
    }

    /// Sets the time in which a position motor with no gains makes up all but `1 / e` of a lag, in s. The default is
    /// 0.05.
    pub fn time_constant(self, time_constant: f64) -> Self {
        Self { time_constant, ..self }
    }

    /// Makes the motor a PD controller, whose force is `kp` times the lag in position plus `kd` times the lag in speed.
    /// It is integrated implicitly, so no gain is too high for the step.
    pub fn gains(self, kp: f64, kd: f64) -> Self {
        Self { gains: Some(Gains { kp, kd }), ..self }
    }

    /// Adds the inertia of the motor's rotor to the coordinate, in kg or kg m². Behind a gearbox, give the rotor's own
    /// inertia times the square of the gear ratio.
    #[doc(alias = "reflected inertia")]
    pub fn armature(self, armature: f64) -> Self {
        Self { armature, ..self }
    }

    pub(crate) fn check(&self) -> Result<()> {
        non_negative("motor.max_force", self.max_force.clamp(f64::MIN, f64::MAX))?;
        non_negative("motor.max_speed", self.max_speed.clamp(f64::MIN, f64::MAX))?;
        positive("motor.time_constant", self.time_constant)?;
        non_negative("motor.armature", self.armature)?;
        let Some(Gains { kp, kd }) = self.gains else { return Ok(()) };
        match (self.mode, non_negative("motor.kp", kp)?, non_negative("motor.kd", kd)?) {
            (MotorMode::Force, ..) => {
                invalid("motor", "a motor that is given its force has no gains; remove them")
            }
            (MotorMode::Speed, kp, _) if kp > 0.0 => {
                invalid("motor.kp", "a speed has no position to aim at; give only `kd`")
            }
            _ if kp + kd == 0.0 => {
                invalid("motor", "its gains are zero, so it does nothing; raise or remove them")
            }
            _ => Ok(()),
        }
    }

    /// Whether the motor is a hard constraint: it prescribes a position or a speed, with no gains and no limit on its
    /// force.
    pub(crate) fn is_ideal(&self) -> bool {
        self.mode != MotorMode::Force && self.gains.is_none() && self.max_force.is_infinite()
    }
}
