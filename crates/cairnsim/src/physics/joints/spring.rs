//! The rows of a spring or a damper, which are integrated implicitly.

use super::RowLaw;
use crate::model::spring::{ForceCurve, segment_at, slope};
use cairnsim_tuning::joints::NEAR_SEGMENTS;

/// The most rows that one curve can have: one for each segment that is taken in, and one for a constant force.
pub(crate) const CURVE_ROWS: usize = 2 * NEAR_SEGMENTS + 2;

impl ForceCurve {
    /// Calls `add` with the number and the law of each row. The rows' forces sum to minus the curve's tension at
    /// `x + per_rate u`, where `u` is the unknown rate of the coordinate. `near` is an estimate of that argument.
    ///
    /// Each rising segment near `near` is a linear elastic row whose force is bounded at the segment's two ends, so the
    /// solve itself finds the segment that applies. Row 0 is a constant force for the remainder of the tension at
    /// `near`, which includes the level and falling segments.
    pub fn laws(&self, x: f64, per_rate: f64, near: f64, mut add: impl FnMut(usize, RowLaw)) {
        let points = match self {
            Self::Linear(slope) if *slope > 0.0 => {
                return add(0, RowLaw::elastic(-slope * x, slope * per_rate));
            }
            Self::Linear(_) => return,
            Self::Points(points) => points,
        };
        let (current, last) = (segment_at(points, near), points.len() - 2);
        let (first, end) =
            (current.saturating_sub(NEAR_SEGMENTS), (current + NEAR_SEGMENTS).min(last));
        let mut remainder = self.at(near);
        for k in (first..=end).filter(|&k| slope(points, k) > 0.0) {
            let (rise, [from, to]) = (slope(points, k), [points[k][0], points[k + 1][0]]);
            let low = if k == first { f64::NEG_INFINITY } else { 0.0 };
            let high = if k == end { f64::INFINITY } else { rise * (to - from) };
            remainder -= (rise * (near - from)).clamp(low, high);
            let law = RowLaw::elastic(-rise * (x - from), rise * per_rate);
            add(1 + k % (CURVE_ROWS - 1), RowLaw { bounds: [-high, -low], ..law });
        }
        add(0, RowLaw::force(-remainder));
    }
}
