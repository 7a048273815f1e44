//! The description of a spring or a damper, and its curves of force.

use crate::base::error::{Result, invalid, non_negative};
use crate::base::ids::BodyId;
use crate::model::joint::{Joint, JointType};

/// The most points in one curve.
const MAX_POINTS: usize = 10_000;

/// A massless spring, a damper, or both side by side, to add to a [`World`](crate::World). `None` for a
/// body means the world itself. It is integrated implicitly, and is stable at any stiffness.
#[derive(Clone, Debug)]
#[must_use]
pub struct Spring {
    /// The joint that gives the spring its bodies, its anchors and its coordinate.
    pub(crate) ends: Joint,
    pub(crate) rest: Option<f64>,
    pub(crate) stiffness: ForceCurve,
    pub(crate) damping: ForceCurve,
}

impl Spring {
    fn of(ends: Joint) -> Self {
        let none = ForceCurve::Linear(0.0);
        Self { ends: ends.collide(true), rest: None, stiffness: none.clone(), damping: none }
    }

    /// A spring that acts along the line between a point of each body. The `anchors` are in the world frame, in m.
    pub fn new(
        first: impl Into<Option<BodyId>>,
        second: impl Into<Option<BodyId>>,
        anchors: [[f64; 3]; 2],
    ) -> Self {
        Self::of(Joint::distance(first, second, anchors))
    }

    /// A torsion spring, which resists the turning of the second body against the first about `axis`. That is usually
    /// the axis of a hinge between them. For this spring, lengths are angles in radians, measured from the pose in
    /// which it is added, and tensions are torques.
    pub fn torsion(
        first: impl Into<Option<BodyId>>,
        second: impl Into<Option<BodyId>>,
        axis: [f64; 3],
    ) -> Self {
        Self::of(Joint::new(JointType::Hinge, [first.into(), second.into()], [[0.0; 3]; 2], axis))
    }

    /// Sets the length at which the spring has no force, in m or radians. The default is its length when it is added.
    pub fn rest_length(self, length: f64) -> Self {
        Self { rest: Some(length), ..self }
    }

    /// Sets a linear stiffness, in N/m or N m/rad.
    pub fn stiffness(self, stiffness: f64) -> Self {
        Self { stiffness: ForceCurve::Linear(stiffness), ..self }
    }

    /// Sets a nonlinear stiffness, as points of `[extension, tension]` in rising order of extension. The tension is
    /// linear between the points, and the first and the last segment extend beyond them.
    pub fn force_curve(self, points: &[[f64; 2]]) -> Self {
        Self { stiffness: ForceCurve::Points(points.into()), ..self }
    }

    /// Sets a linear damping, in N s/m or N m s/rad.
    pub fn damping(self, damping: f64) -> Self {
        Self { damping: ForceCurve::Linear(damping), ..self }
    }

    /// Sets a nonlinear damping, as points of `[rate of extension, tension]` in rising order of the rate. The tension
    /// is linear between the points, and the first and the last segment extend beyond them.
    pub fn damping_curve(self, points: &[[f64; 2]]) -> Self {
        Self { damping: ForceCurve::Points(points.into()), ..self }
    }
}

/// A spring's tension as a function of its extension, or a damper's as a function of the rate of extension.
#[derive(Clone, Debug, PartialEq)]
pub(crate) enum ForceCurve {
    /// A straight line through the origin, with this slope.
    Linear(f64),
    /// A piecewise linear curve through points of `[argument, tension]`.
    Points(Vec<[f64; 2]>),
}

impl ForceCurve {
    pub const NONE: Self = Self::Linear(0.0);

    /// Checks the curve. An error names `slope_key` for a straight line, and `points_key` for points.
    pub fn check(&self, slope_key: &'static str, points_key: &'static str) -> Result<()> {
        match self {
            Self::Linear(slope) => non_negative(slope_key, *slope).map(drop),
            Self::Points(points) => {
                let is_valid = (2..=MAX_POINTS).contains(&points.len())
                    && points.is_sorted_by(|p, q| p[0] < q[0])
                    && (1..points.len()).all(|k| slope(points, k - 1).is_finite());
                match is_valid {
                    true => Ok(()),
                    false => invalid(
                        points_key,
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
                let k = segment_at(points, x);
                points[k][1] + slope(points, k) * (x - points[k][0])
            }
        }
    }

    /// The derivative of the tension at `x`.
    pub fn slope_at(&self, x: f64) -> f64 {
        match self {
            Self::Linear(slope) => *slope,
            Self::Points(points) => slope(points, segment_at(points, x)),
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

/// The index of the segment that applies at `x`. Segment `k` joins points `k` and `k + 1`, and the first and the last
/// also apply beyond the ends.
pub(crate) fn segment_at(points: &[[f64; 2]], x: f64) -> usize {
    points[1..points.len() - 1].partition_point(|point| point[0] <= x)
}

/// The slope of segment `k`.
pub(crate) fn slope(points: &[[f64; 2]], k: usize) -> f64 {
    (points[k + 1][1] - points[k][1]) / (points[k + 1][0] - points[k][0])
}
