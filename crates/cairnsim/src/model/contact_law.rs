//! The law of contact between two materials.

use crate::base::error::{Result, invalid, non_negative};
use std::sync::Arc;

/// How two materials behave in contact. The setters of [`Material`](crate::Material) say what each
/// coefficient means.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct ContactLaw {
    /// From 0 to 1.
    pub restitution: f64,
    /// A pure number.
    pub rolling_friction: f64,
    /// A pure number.
    pub spinning_friction: f64,
    /// In newtons.
    pub cohesion: f64,
    /// In metres, if it was given.
    pub cohesion_range: Option<f64>,
    /// The mortar, if there is any.
    pub bond: Option<Mortar>,
    /// Sliding friction is the lower of these.
    pub(crate) friction_curves: [Curve; 2],
    pub(crate) sticking: Option<f64>,
}

/// The smaller of those that are given.
fn least(a: Option<f64>, b: Option<f64>) -> Option<f64> {
    a.into_iter().chain(b).reduce(f64::min)
}

impl ContactLaw {
    pub(crate) fn plain(friction: f64) -> Self {
        let curve = Curve([[0.0, friction]].into());
        Self {
            restitution: 0.0,
            rolling_friction: 0.0,
            spinning_friction: 0.0,
            cohesion: 0.0,
            cohesion_range: None,
            bond: None,
            friction_curves: [curve.clone(), curve],
            sticking: None,
        }
    }

    /// The coefficient of sliding friction at a speed of slip, in m/s.
    pub fn friction(&self, slip: f64) -> f64 {
        self.friction_curves[0].at(slip).min(self.friction_curves[1].at(slip))
    }

    /// The coefficient that holds until sliding starts.
    pub fn static_friction(&self) -> f64 {
        self.sticking.unwrap_or(0.0).max(self.friction(0.0))
    }

    /// Of two materials' own laws.
    pub(crate) fn lesser(&self, other: &Self) -> Self {
        Self {
            restitution: self.restitution.min(other.restitution),
            rolling_friction: self.rolling_friction.min(other.rolling_friction),
            spinning_friction: self.spinning_friction.min(other.spinning_friction),
            cohesion: self.cohesion.min(other.cohesion),
            cohesion_range: least(self.cohesion_range, other.cohesion_range),
            bond: self.bond.zip(other.bond).map(|(a, b)| Mortar {
                tensile_strength: a.tensile_strength.min(b.tensile_strength),
                shear_strength: a.shear_strength.min(b.shear_strength),
                gap: least(a.gap, b.gap),
            }),
            friction_curves: [self.friction_curves[0].clone(), other.friction_curves[0].clone()],
            sticking: (self.sticking.or(other.sticking))
                .map(|_| self.static_friction().min(other.static_friction())),
        }
    }
}

/// Points of `[speed, coefficient]`.
#[derive(Clone, Debug)]
pub(crate) struct Curve(pub Arc<[[f64; 2]]>);

impl Curve {
    pub fn checked(&self) -> Result<Self> {
        self.0.iter().flatten().try_for_each(|&value| non_negative("friction", value).map(drop))?;
        if self.0.is_empty() || !self.0.is_sorted_by(|a, b| a[0] < b[0]) {
            return invalid(
                "friction",
                "give pairs of [speed, coefficient], in order of rising speed",
            );
        }
        Ok(self.clone())
    }

    #[inline]
    fn at(&self, speed: f64) -> f64 {
        let next = self.0.partition_point(|point| point[0] <= speed);
        let [from, to] = [next.saturating_sub(1), next.min(self.0.len() - 1)].map(|k| self.0[k]);
        if from == to {
            from[1]
        } else {
            from[1] + (to[1] - from[1]) * (speed - from[0]) / (to[0] - from[0])
        }
    }
}

/// What holds two bonded bodies together until it breaks.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
#[must_use]
pub struct Mortar {
    /// In pascals.
    pub tensile_strength: f64,
    /// In pascals, with no load across the joint. Friction adds to it under compression.
    pub shear_strength: f64,
    /// See [`Mortar::gap`].
    pub gap: Option<f64>,
}

impl Mortar {
    /// Mortar of these strengths, in pascals.
    pub fn new(tensile_strength: f64, shear_strength: f64) -> Self {
        Self { tensile_strength, shear_strength, gap: None }
    }

    /// Sets the widest joint that it fills, in metres. The default is 1% of the smaller radius.
    pub fn gap(self, gap: f64) -> Self {
        Self { gap: Some(gap), ..self }
    }

    pub(crate) fn checked(self) -> Result<Self> {
        non_negative("bond.tensile_strength", self.tensile_strength)?;
        non_negative("bond.shear_strength", self.shear_strength)?;
        non_negative("bond.gap", self.gap.unwrap_or(0.0))?;
        Ok(self)
    }
}
