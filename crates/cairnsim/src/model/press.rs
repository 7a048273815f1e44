//! The description of a servo wall, which holds a force or a pressure.

use crate::base::time::TimeFunction;
use std::sync::Arc;

/// Makes a wall a servo wall, which slides along a line until it pushes on the free bodies with a set force or
/// pressure. The wall does not turn, has no weight, and passes through other walls.
#[doc(alias = "servo wall", alias = "stress-controlled wall", alias = "piston")]
#[derive(Clone)]
#[must_use]
pub struct Press {
    /// The force in N, or the pressure in Pa if `is_pressure` is set.
    pub(crate) load: TimeFunction<f64>,
    pub(crate) is_pressure: bool,
    pub(crate) area: Option<f64>,
    pub(crate) direction: Option<[f64; 3]>,
    pub(crate) max_speed: Option<f64>,
}

impl std::fmt::Debug for Press {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("Press").field("direction", &self.direction).finish_non_exhaustive()
    }
}

impl Press {
    /// A press that holds a force, in N, as a function of the time in s.
    pub fn force(force: impl Fn(f64) -> f64 + Send + Sync + 'static) -> Self {
        Self {
            load: Arc::new(force),
            is_pressure: false,
            area: None,
            direction: None,
            max_speed: None,
        }
    }

    /// A press that holds a pressure, in Pa, as a function of the time in s.
    ///
    /// Unless an [area](Self::area) is given, the pressure acts on the convex outline of all free bodies, as seen along
    /// the press's direction, so the force follows a sample that bulges. If the wall's own outline is smaller, the
    /// pressure acts on that.
    pub fn pressure(pressure: impl Fn(f64) -> f64 + Send + Sync + 'static) -> Self {
        Self { is_pressure: true, ..Self::force(pressure) }
    }

    /// Sets the area that a pressure acts on, in m².
    pub fn area(self, area: f64) -> Self {
        Self { area: Some(area), ..self }
    }

    /// Sets the direction that the wall pushes in. A plane pushes along its normal by default.
    pub fn direction(self, direction: [f64; 3]) -> Self {
        Self { direction: Some(direction), ..self }
    }

    /// Limits the speed at which the wall closes in, in m/s. The default is a twentieth of the free bodies' mean radius
    /// in each step.
    pub fn max_speed(self, speed: f64) -> Self {
        Self { max_speed: Some(speed), ..self }
    }
}
