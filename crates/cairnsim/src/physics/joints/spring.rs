//! The rows of a spring or a damper.

use super::RowLaw;
use crate::model::spring::{Curve, piece, slope};

/// A substep takes in this many straight pieces of a curve on each side of the present one.
const NEAR_PIECES: usize = 2;

/// The rows that one curve can have.
pub(crate) const CURVE_ROWS: usize = 2 * NEAR_PIECES + 2;

impl Curve {
    /// Calls `add` with the number and the law of each row that makes up the tension at `x + per_rate u`,
    /// where `u` is the rate of the coordinate, and `near` is about where that will be. A rising piece of the
    /// curve is an elastic row that is held at its two ends, so the solve finds the right piece itself.
    pub fn laws(&self, [x, per_rate, near]: [f64; 3], mut add: impl FnMut(usize, RowLaw)) {
        let points = match self {
            Self::Linear(slope) if *slope > 0.0 => {
                return add(0, RowLaw::elastic(-slope * x, slope * per_rate));
            }
            Self::Linear(_) => return,
            Self::Points(points) => points,
        };
        let (own, last) = (piece(points, near), points.len() - 2);
        let (first, end) = (own.saturating_sub(NEAR_PIECES), (own + NEAR_PIECES).min(last));
        let mut rest = self.at(near);
        for k in (first..=end).filter(|&k| slope(points, k) > 0.0) {
            let (rise, [from, to]) = (slope(points, k), [points[k][0], points[k + 1][0]]);
            let low = if k == first { f64::NEG_INFINITY } else { 0.0 };
            let high = if k == end { f64::INFINITY } else { rise * (to - from) };
            rest -= (rise * (near - from)).clamp(low, high);
            let law = RowLaw::elastic(-rise * (x - from), rise * per_rate);
            add(1 + k % (CURVE_ROWS - 1), RowLaw { bounds: [-high, -low], ..law });
        }
        add(0, RowLaw::force(-rest));
    }
}
