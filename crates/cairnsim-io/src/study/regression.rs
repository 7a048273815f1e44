//! A parabola that is fitted by least squares to noisy samples, and its root with Fieller's interval.

use super::estimate::Sample;
use crate::base::statistics::{root_mean_square, student_95};
use glam::{DMat3, DVec3};

/// The number of parts into which a window is cut, to find where a curve and its band cross zero.
const DIVISIONS: usize = 2000;

pub(super) struct Parabola {
    window: [f64; 2],
    coefficients: DVec3,
    /// `(XᵀX)⁻¹`, the covariance of the coefficients for samples of unit variance.
    covariance: DMat3,
    /// The standard deviation of one sample: that of the residuals, or the samples' own error if it is larger.
    pub deviation: f64,
    /// The margin of 95% confidence of one sample.
    margin: f64,
}

/// A place at which a response is zero.
#[derive(Clone, Copy, Debug)]
pub(super) struct Root {
    pub place: f64,
    /// The standard error.
    pub error: f64,
    /// The interval of 95% confidence. An end is infinite if it lies outside the window.
    pub interval: [f64; 2],
}

/// The powers 0 to 2 of a coordinate that runs from −1 to 1 across the `window`.
fn powers([from, to]: [f64; 2], place: f64) -> DVec3 {
    let x = (2.0 * place - from - to) / (to - from);
    DVec3::new(1.0, x, x * x)
}

impl Parabola {
    /// Fits those of the `samples` whose places lie in the `window`, if they are enough to show their scatter too.
    pub fn fit(samples: impl Iterator<Item = (f64, Sample)>, window: [f64; 2]) -> Option<Self> {
        let within = samples.filter(|(place, _)| (window[0]..=window[1]).contains(place));
        let rows: Vec<_> = within.map(|(place, own)| (powers(window, place), own)).collect();
        let outer = |x: DVec3| DMat3::from_cols(x * x.x, x * x.y, x * x.z);
        let normal: DMat3 = rows.iter().map(|row| outer(row.0)).sum();
        if rows.len() < 5 || normal.determinant() < 1e-9 {
            return None;
        }
        let covariance = normal.inverse();
        let coefficients = covariance * rows.iter().map(|(x, own)| *x * own.mean).sum::<DVec3>();
        let squares = rows.iter().map(|(x, own)| (own.mean - coefficients.dot(*x)).powi(2));
        let degrees = (rows.len() - 3) as f64;
        let scatter = (squares.sum::<f64>() / degrees).sqrt();
        let stated =
            |part: fn(&Sample) -> f64| root_mean_square(rows.iter().map(|row| part(&row.1)));
        Some(Self {
            window,
            coefficients,
            covariance,
            deviation: scatter.max(stated(|own| own.error)),
            margin: (student_95(degrees) * scatter).max(stated(|own| own.margin)),
        })
    }

    pub fn at(&self, place: f64) -> f64 {
        self.coefficients.dot(powers(self.window, place))
    }

    /// The standard error of the curve at a `place`, over that of one sample.
    fn relative_error(&self, place: f64) -> f64 {
        let x = powers(self.window, place);
        x.dot(self.covariance * x).sqrt()
    }

    /// The root in the window that is nearest to a `guess`. Its interval reaches as far as the curve's band of
    /// confidence holds zero.
    pub fn root(&self, guess: f64) -> Option<Root> {
        let ([from, to], parts) = (self.window, DIVISIONS as f64);
        let grid = |k: usize| from + (to - from) * k as f64 / parts;
        let distance = |k: &usize| (grid(*k) - guess).abs();
        let k = (0..DIVISIONS)
            .filter(|&k| (self.at(grid(k)) < 0.0) != (self.at(grid(k + 1)) < 0.0))
            .min_by(|a, b| distance(a).total_cmp(&distance(b)))?;
        let slope = (self.at(grid(k + 1)) - self.at(grid(k))) * parts / (to - from);
        let place = grid(k) - self.at(grid(k)) / slope;
        let is_excluded = |own: &f64| self.at(*own).abs() > self.margin * self.relative_error(*own);
        let low = (0..=k).rev().map(grid).find(is_excluded).unwrap_or(f64::NEG_INFINITY);
        let high = (k + 1..=DIVISIONS).map(grid).find(is_excluded).unwrap_or(f64::INFINITY);
        let error = self.deviation * self.relative_error(place) / slope.abs();
        Some(Root { place, error, interval: [low, high] })
    }
}
