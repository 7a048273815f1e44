//! The mean of a result over seeds, and the difference between two such means, with their errors.
//!
//! The error of a mean of `n` runs can be had in two ways: from the scatter `s` between them, as `s / √n`, and from the
//! errors that the runs state. They measure the same fluctuations, so they must not be added. The first is complete,
//! but with few seeds it is often too small by chance. The second misses whatever a seed fixes for a whole run, such
//! as the shape of a heap. So the error is the larger of the two, and the interval is the wider of their intervals.

use crate::base::statistics::{mean, root_mean_square, student_95};

/// The steady mean of a result in one run.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Sample {
    pub mean: f64,
    /// The standard error.
    pub error: f64,
    /// Half the width of the interval of 95% confidence.
    pub margin: f64,
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Estimate {
    pub mean: f64,
    /// The standard error by the scatter between seeds.
    scatter: f64,
    /// The degrees of freedom of that error.
    degrees: f64,
    /// The standard error by the runs' own errors.
    stated_error: f64,
    /// The margin of 95% confidence by the runs' own intervals.
    stated_margin: f64,
}

impl Estimate {
    /// The mean of any `samples`. Identical ones count once, since the seed has then had no effect.
    pub fn of(samples: &[Sample]) -> Option<Self> {
        let first = samples.first()?;
        let samples = if samples.iter().all(|own| own == first) { &samples[..1] } else { samples };
        let (count, mean) = (samples.len() as f64, mean(samples.iter().map(|own| own.mean)));
        let rms = |part: &dyn Fn(&Sample) -> f64| root_mean_square(samples.iter().map(part));
        Some(Self {
            mean,
            scatter: rms(&|own| own.mean - mean) / (count - 1.0).max(1.0).sqrt(),
            degrees: (count - 1.0).max(1.0),
            stated_error: rms(&|own| own.error) / count.sqrt(),
            stated_margin: rms(&|own| own.margin) / count.sqrt(),
        })
    }

    /// The standard error.
    pub fn error(self) -> f64 {
        self.scatter.max(self.stated_error)
    }

    /// Half the width of the interval of 95% confidence.
    pub fn margin(self) -> f64 {
        (student_95(self.degrees) * self.scatter).max(self.stated_margin)
    }

    pub fn interval(self) -> [f64; 2] {
        [self.mean - self.margin(), self.mean + self.margin()]
    }

    /// Whether its interval leaves out zero.
    pub fn is_significant(self) -> bool {
        self.mean.abs() > self.margin()
    }

    /// Its difference from an independent `other`, with Welch's degrees of freedom.
    pub fn minus(self, other: Self) -> Self {
        let scatter = libm::hypot(self.scatter, other.scatter);
        let share = |own: Self| (own.scatter / scatter).powi(4) / own.degrees;
        Self {
            mean: self.mean - other.mean,
            scatter,
            degrees: if scatter > 0.0 { 1.0 / (share(self) + share(other)) } else { 1.0 },
            stated_error: libm::hypot(self.stated_error, other.stated_error),
            stated_margin: libm::hypot(self.stated_margin, other.stated_margin),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn estimate(means: &[f64], error: f64) -> Estimate {
        let sample = |&mean| Sample { mean, error, margin: 2.0 * error };
        Estimate::of(&means.iter().map(sample).collect::<Vec<_>>()).unwrap()
    }

    #[test]
    fn the_error_is_the_larger_of_the_scatter_and_the_stated_errors() {
        // The deviation of 1, 2, 3 is 1, and Student's t for two degrees of freedom is 4.303.
        let scattered = estimate(&[1.0, 2.0, 3.0], 0.1);
        assert!((scattered.error() - 1.0 / 3f64.sqrt()).abs() < 1e-12);
        assert!((scattered.margin() - 4.303 / 3f64.sqrt()).abs() < 0.02);
        assert!((estimate(&[1.0, 1.001, 1.002, 1.003], 0.5).error() - 0.25).abs() < 1e-12);
        assert_eq!(estimate(&[1.0; 4], 0.5).error(), 0.5);
    }

    #[test]
    fn a_difference_has_welchs_interval() {
        // Two samples of three with equal deviations have four degrees of freedom, and t is 2.776.
        let change = estimate(&[3.0, 4.0, 5.0], 0.0).minus(estimate(&[1.0, 2.0, 3.0], 0.0));
        assert!((change.margin() - 2.776 * (2.0f64 / 3.0).sqrt()).abs() < 0.02);
        assert!(change.mean == 2.0 && !change.is_significant());
    }
}
