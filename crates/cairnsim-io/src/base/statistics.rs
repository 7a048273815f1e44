//! Means, confidence intervals, and the way in which a value is written with its error.

use super::messages::rounded;
use statrs::distribution::{ContinuousCDF, StudentsT};
use std::borrow::Borrow;

/// The arithmetic mean. It is zero if there are no values.
pub(crate) fn mean(values: impl IntoIterator<Item = impl Borrow<f64>>) -> f64 {
    let add = |(sum, count): (f64, f64), value: f64| (sum + value, count + 1.0);
    let (sum, count) = values.into_iter().map(|value| *value.borrow()).fold((0.0, 0.0), add);
    sum / count.max(1.0)
}

pub(crate) fn root_mean_square(values: impl Iterator<Item = f64>) -> f64 {
    mean(values.map(|value| value * value)).sqrt()
}

/// The half width of an interval of 95% confidence, in standard errors, by Student's distribution.
pub(crate) fn student_95(degrees_of_freedom: f64) -> f64 {
    StudentsT::new(0.0, 1.0, degrees_of_freedom).map_or(f64::NAN, |t| t.inverse_cdf(0.975))
}

/// Formats a value as in `2.84 ± 0.03 kg/s`. The error has one digit, or two if it begins with 1 or 2, and the mean
/// ends at the same place. An error beyond the mean's sixth digit is left out.
pub(crate) fn with_error(mean: f64, error: f64, unit: &str) -> String {
    let decade = |value: f64| libm::log10(value.abs()).floor();
    let size = rounded(mean.abs().max(error), 6);
    let exponent = if size == 0.0 || (1e-3..1e6).contains(&size) { 0.0 } else { decade(size) };
    let [mean, error, size] = [mean, error, size].map(|value| value / libm::exp10(exponent));
    let power = if exponent == 0.0 { String::new() } else { format!("e{exponent}") };
    let number = if error > 0.0 && decade(error) >= decade(size) - 5.0 {
        let place = decade(error / 2.95);
        let [mean, error] = [mean, error].map(|value| {
            let shown = (value / libm::exp10(place)).round() * libm::exp10(place) + 0.0;
            format!("{shown:.*}", -place as usize)
        });
        if exponent == 0.0 { format!("{mean} ± {error}") } else { format!("({mean} ± {error})") }
    } else {
        format!("{}", rounded(mean, 6) + 0.0)
    };
    format!("{number}{power} {unit}").trim_end().into()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_quantiles_are_those_of_the_tables() {
        for (freedom, quantile) in [(1.0, 12.706), (4.0, 2.776), (12.0, 2.179), (1e4, 1.960)] {
            assert!((student_95(freedom) - quantile).abs() < 1e-3, "{freedom}");
        }
    }

    #[test]
    fn a_mean_ends_where_its_error_does() {
        let cases = [
            (2.8412, 0.034, "2.84 ± 0.03 N"),
            (15.23, 0.173, "15.23 ± 0.17 N"),
            (-15_234.0, 460.0, "-15200 ± 500 N"),
            (-0.002, 0.5, "0.0 ± 0.5 N"),
            (2.5e-7, 4e-9, "(2.50 ± 0.04)e-7 N"),
            (9.810_000_01, 1e-12, "9.81 N"),
            (3e8, 0.0, "3e8 N"),
            (0.0, 0.0, "0 N"),
        ];
        for (mean, error, text) in cases {
            assert_eq!(with_error(mean, error, "N"), text);
        }
    }
}
