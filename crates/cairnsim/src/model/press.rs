//! The description of a servo wall, which holds a force or a pressure.

use crate::base::time::TimeFunction;
use std::sync::Arc;

/// Makes a wall slide along a line until it pushes on the free bodies with a set force. It does not turn, has
/// no weight, and passes through other walls.
#[derive(Clone)]
#[must_use]
pub struct Press {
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
    /// One that holds a force in newtons, as a function of time.
    pub fn force(force: impl Fn(f64) -> f64 + Send + Sync + 'static) -> Self {
        Self {
            load: Arc::new(force),
            is_pressure: false,
            area: None,
            direction: None,
            max_speed: None,
        }
    }

    /// One that holds a pressure in pascals. Unless an [area](Self::area) is given, it acts on the convex outline
    /// of all free bodies, as seen along the direction, which follows a sample that bulges; or on the
    /// wall's own, if that is smaller.
    pub fn pressure(pressure: impl Fn(f64) -> f64 + Send + Sync + 'static) -> Self {
        Self { is_pressure: true, ..Self::force(pressure) }
    }

    /// Sets the area that a pressure acts on.
    pub fn area(self, area: f64) -> Self {
        Self { area: Some(area), ..self }
    }

    /// Sets the way that it pushes. A plane pushes along its normal by default.
    pub fn direction(self, direction: [f64; 3]) -> Self {
        Self { direction: Some(direction), ..self }
    }

    /// Limits how fast it closes in. The default is a twentieth of the mean radius in each step.
    pub fn max_speed(self, speed: f64) -> Self {
        Self { max_speed: Some(speed), ..self }
    }
}
