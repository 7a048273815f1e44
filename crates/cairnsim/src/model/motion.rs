//! The prescribed motion of a kinematic wall.

use crate::base::time::TimeFunction;
use std::sync::Arc;

/// A path that a fixed body follows, whatever pushes on it. At time `t` the body is turned by the
/// angle about an axis through its position, and then shifted.
///
/// ```
/// # use cairnsim::Motion;
/// let shaken = Motion::new().translate(|t| [0.0, 0.0, 0.01 * (30.0 * t).sin()]);
/// let turning = Motion::new().rotate([0.0, 1.0, 0.0], |t| 2.0 * t);
/// ```
#[derive(Clone, Default)]
#[must_use]
pub struct Motion {
    pub(crate) shift: Option<TimeFunction<[f64; 3]>>,
    pub(crate) turn: Option<([f64; 3], TimeFunction<f64>)>,
    pub(crate) pivot: Option<[f64; 3]>,
}

impl Motion {
    /// No motion.
    pub fn new() -> Self {
        Self::default()
    }

    /// Sets the shift in metres, in the world frame.
    pub fn translate(self, shift: impl Fn(f64) -> [f64; 3] + Send + Sync + 'static) -> Self {
        Self { shift: Some(Arc::new(shift)), ..self }
    }

    /// Sets the angle in radians about an axis in the world frame. It should count whole turns.
    pub fn rotate(
        self,
        axis: [f64; 3],
        angle: impl Fn(f64) -> f64 + Send + Sync + 'static,
    ) -> Self {
        Self { turn: Some((axis, Arc::new(angle))), ..self }
    }

    /// Puts the axis through this point, in place of the body's position.
    pub fn pivot(self, point: [f64; 3]) -> Self {
        Self { pivot: Some(point), ..self }
    }
}

impl std::fmt::Debug for Motion {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("Motion").finish_non_exhaustive()
    }
}
