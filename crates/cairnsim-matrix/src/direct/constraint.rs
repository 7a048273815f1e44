//! One constraint of the direct solve: a single row whose impulse lies in an interval, or up to two rows of friction
//! whose impulse lies in a disc.

use glam::DVec2;
use std::ops::Range;

/// The set in which an impulse must lie.
#[derive(Clone, Copy)]
pub(super) enum Limit {
    /// The bounds of the first row's impulse, in N s.
    Interval([f64; 2]),
    /// A disc whose radius is `friction` times the impulse of the constraint `normal`, plus `cohesion` in N s.
    Disc { normal: usize, friction: f64, cohesion: f64 },
}

/// A constraint with its present impulse and velocity. A row that it does not have is all zeros.
#[derive(Clone)]
pub(super) struct Constraint {
    /// Its Jacobians, as indices into the island's list.
    pub ends: Range<usize>,
    pub limit: Limit,
    /// The radius of a disc, as it was last computed, in N s.
    pub radius: f64,
    /// In 1/kg.
    pub compliance: f64,
    /// The larger diagonal entry of its block of `J M⁻¹ Jᵀ`, in 1/kg.
    pub delassus: f64,
    /// `λ`, in N s.
    pub impulse: DVec2,
    /// `u = J Δv + bias`, in m/s.
    pub velocity: DVec2,
}

/// How fast an impulse falls as the velocity rises: along each of two perpendicular directions, by so many kg.
pub(super) type Slope = [(DVec2, f64); 2];

impl Constraint {
    /// The mass `ρ / (1 + ρ C)` by which a velocity changes the impulse, with `ρ` a `penalty` times its own mass.
    #[inline]
    fn mass(&self, penalty: f64) -> f64 {
        penalty / (self.delassus + penalty * self.compliance)
    }

    /// The impulse before its projection, if the velocity were `velocity`.
    #[inline]
    fn trial(&self, velocity: DVec2, penalty: f64) -> DVec2 {
        self.impulse - (velocity + self.impulse * self.compliance) * self.mass(penalty)
    }

    #[inline]
    fn project(&self, trial: DVec2) -> DVec2 {
        match self.limit {
            Limit::Interval([low, high]) => DVec2::new(trial.x.max(low).min(high), 0.0),
            Limit::Disc { .. } => trial.clamp_length_max(self.radius),
        }
    }

    /// The impulse of the augmented Lagrangian if the velocity has grown by `change`.
    #[inline]
    pub fn response(&self, change: DVec2, penalty: f64) -> DVec2 {
        self.project(self.trial(self.velocity + change, penalty))
    }

    /// The slope of that response.
    #[inline]
    pub fn slope(&self, change: DVec2, penalty: f64) -> Slope {
        let trial = self.trial(self.velocity + change, penalty);
        self.slope_at(trial, self.mass(penalty), 1.0)
    }

    /// The response and its slope, on the assumption that the constraint stays open, stuck or sliding, as a sweep would
    /// find it now. A high penalty would decide that by the errors in its velocity.
    pub fn linearised(&self, penalty: f64) -> (DVec2, Slope) {
        let (trial, mass) = (self.trial(self.velocity, 1.0), self.mass(penalty));
        let slope = self.slope_at(trial, mass, mass / self.mass(1.0));
        let velocity = self.velocity + self.impulse * self.compliance;
        let projected = self.project(trial);
        let start = if projected == trial { self.impulse } else { projected };
        let fall = slope.map(|(axis, mass)| axis * (mass * axis.dot(velocity)));
        (start - fall[0] - fall[1], slope)
    }

    /// The slope at a `trial` impulse whose distance beyond its limit counts `gain` times.
    #[inline]
    fn slope_at(&self, trial: DVec2, mass: f64, gain: f64) -> Slope {
        match self.limit {
            Limit::Interval([low, high]) => [
                (DVec2::X, if low < trial.x && trial.x < high { mass } else { 0.0 }),
                (DVec2::Y, 0.0),
            ],
            Limit::Disc { .. } if self.radius == 0.0 => [(DVec2::X, 0.0), (DVec2::Y, 0.0)],
            Limit::Disc { .. } => match trial.length() {
                length if length <= self.radius => [(DVec2::X, mass), (DVec2::Y, mass)],
                length => {
                    let share = self.radius / (self.radius + gain * (length - self.radius));
                    [(trial.perp() / length, mass * share), (trial / length, 0.0)]
                }
            },
        }
    }
}
