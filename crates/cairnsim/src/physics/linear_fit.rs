//! Linear functions on a plane, fitted by least squares to values at some points of it.

use glam::{DMat3, DVec3};

/// The spread of the points across their line below which they count as collinear, as a fraction of that along it. It
/// only makes the matrix invertible.
const COLLINEAR: f64 = 1e-5;

/// The normal equations of some points.
pub(crate) struct LinearFit {
    normal: DVec3,
    count: f64,
    /// The mean of the points, in m.
    middle: DVec3,
    /// The inverse of the sum of `r rᵀ`, where `r` is the part in the plane of a point's offset from that mean.
    inverse: DMat3,
}

impl LinearFit {
    /// For at least one of these `points`, as seen along a `normal`.
    pub fn new(points: impl Iterator<Item = DVec3> + Clone, normal: DVec3) -> Self {
        let count = points.clone().count() as f64;
        let middle = points.clone().sum::<DVec3>() / count;
        let outer = |r: DVec3| DMat3::from_cols(r * r.x, r * r.y, r * r.z);
        let sum: DMat3 =
            points.map(|own| outer((own - middle).reject_from_normalized(normal))).sum();
        let trace = sum.x_axis.x + sum.y_axis.y + sum.z_axis.z;
        let regular = sum + (outer(normal) + DMat3::IDENTITY * COLLINEAR.powi(2)) * trace;
        Self { normal, count, middle, inverse: regular.inverse_or_zero() }
    }

    /// The function whose values at the points have this `sum`, and this `moment` about the origin. Of all values that
    /// do, those have the least sum of squares. So it is also the best fit to any others that do.
    pub fn with_moments(self, sum: f64, moment: DVec3) -> impl Fn(DVec3) -> f64 {
        let slope = self.inverse * (moment - self.middle * sum).reject_from_normalized(self.normal);
        move |point| sum / self.count + slope.dot(point - self.middle)
    }
}
