//! Springs and dampers.

use crate::base::error::{Result, invalid, non_negative};
use crate::base::ids::BodyId;
use crate::model::joint::{Joint, Type};

const MAX_POINTS: usize = 10_000;

/// A massless spring, a damper, or both side by side, to add to a [`World`](crate::World). `None` for a
/// body means the world itself. It is integrated implicitly, and is stable at any stiffness.
#[derive(Clone, Debug)]
#[must_use]
pub struct Spring {
    pub(crate) ends: Joint,
    pub(crate) rest: Option<f64>,
    pub(crate) stiffness: Curve,
    pub(crate) damping: Curve,
}

impl Spring {
    fn of(ends: Joint) -> Self {
        let none = Curve::Linear(0.0);
        Self { ends: ends.collide(true), rest: None, stiffness: none.clone(), damping: none }
    }

    /// Pulls a point of each body along the line between them. The points are in the world frame.
    pub fn new(
        first: impl Into<Option<BodyId>>,
        second: impl Into<Option<BodyId>>,
        anchors: [[f64; 3]; 2],
    ) -> Self {
        Self::of(Joint::distance(first, second, anchors))
    }

    /// Resists the turning of the second body against the first about `axis`, usually that of a hinge
    /// between them. Its lengths are angles, from 0 now, and its forces are torques.
    pub fn torsion(
        first: impl Into<Option<BodyId>>,
        second: impl Into<Option<BodyId>>,
        axis: [f64; 3],
    ) -> Self {
        Self::of(Joint::new(Type::Hinge, [first.into(), second.into()], [[0.0; 3]; 2], axis))
    }

    /// Sets the length at which it has no force. By default that is its length now.
    pub fn rest_length(self, length: f64) -> Self {
        Self { rest: Some(length), ..self }
    }

    /// Sets its tension for each unit of extension.
    pub fn stiffness(self, stiffness: f64) -> Self {
        Self { stiffness: Curve::Linear(stiffness), ..self }
    }

    /// Sets its tension by pairs of an extension and the tension there, in rising order of extension. It is
    /// straight between them, and goes straight on past the ends.
    pub fn force_curve(self, points: &[[f64; 2]]) -> Self {
        Self { stiffness: Curve::Points(points.into()), ..self }
    }

    /// Sets its tension for each unit of the rate of extension.
    pub fn damping(self, damping: f64) -> Self {
        Self { damping: Curve::Linear(damping), ..self }
    }

    /// As [`force_curve`](Self::force_curve), against the rate of extension.
    pub fn damping_curve(self, points: &[[f64; 2]]) -> Self {
        Self { damping: Curve::Points(points.into()), ..self }
    }
}

/// A tension against an extension or its rate.
#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Curve {
    Linear(f64),
    Points(Vec<[f64; 2]>),
}

impl Curve {
    pub const NONE: Self = Self::Linear(0.0);

    /// `keys` are those of a slope and of points.
    pub fn check(&self, keys: [&'static str; 2]) -> Result<()> {
        match self {
            Self::Linear(slope) => non_negative(keys[0], *slope).map(drop),
            Self::Points(points) => {
                let is_sound = (2..=MAX_POINTS).contains(&points.len())
                    && points.is_sorted_by(|p, q| p[0] < q[0])
                    && (1..points.len()).all(|k| slope(points, k - 1).is_finite());
                match is_sound {
                    true => Ok(()),
                    false => invalid(
                        keys[1],
                        format!(
                            "give 2 to {MAX_POINTS} finite pairs, in rising order of the first"
                        ),
                    ),
                }
            }
        }
    }

    /// The tension at `x`.
    pub fn at(&self, x: f64) -> f64 {
        match self {
            Self::Linear(slope) => slope * x,
            Self::Points(points) => {
                let k = piece(points, x);
                points[k][1] + slope(points, k) * (x - points[k][0])
            }
        }
    }

    /// The integral of the tension from 0 to `x`.
    pub fn energy(&self, x: f64) -> f64 {
        let (low, high) = (x.min(0.0), x.max(0.0));
        let corners = if let Self::Points(points) = self { &points[..] } else { &[] };
        let stops = corners.iter().map(|point| point[0]).filter(|&stop| low < stop && stop < high);
        let add =
            |(from, sum): (f64, f64), to: f64| (to, sum + (to - from) * self.at(from.midpoint(to)));
        stops.chain([high]).fold((low, 0.0), add).1 * x.signum()
    }
}

pub(crate) fn piece(points: &[[f64; 2]], x: f64) -> usize {
    points[1..points.len() - 1].partition_point(|point| point[0] <= x)
}

pub(crate) fn slope(points: &[[f64; 2]], k: usize) -> f64 {
    (points[k + 1][1] - points[k][1]) / (points[k + 1][0] - points[k][0])
}
