//! Dual numbers for forward-mode differentiation, so that one projection serves both the sweeps and Newton's method.

use std::array::from_fn;
use std::ops::{Add, Mul, Sub};

/// A plain `f64`, or a number with its derivatives.
pub(crate) trait Number:
    Copy
    + Add<Output = Self>
    + Sub<Output = Self>
    + Mul<Output = Self>
    + Add<f64, Output = Self>
    + Mul<f64, Output = Self>
{
    fn of(value: f64) -> Self;
    fn value(self) -> f64;
    /// The chain rule: `f(self)`, given the `value` and the `slope` of `f` at `self`.
    fn map(self, value: f64, slope: f64) -> Self;

    #[inline(always)]
    fn root(self) -> Self {
        let root = self.value().sqrt();
        self.map(root, 0.5 / root)
    }

    #[inline(always)]
    fn inverse(self) -> Self {
        let inverse = 1.0 / self.value();
        self.map(inverse, -inverse * inverse)
    }

    /// `max(x, 0)` with its corner rounded: `(x + √(x² + 4 ε²)) / 2`, after Chen, Harker, Kanzow and Smale.
    #[inline(always)]
    fn positive(self, smoothing: f64) -> Self {
        let x = self.value();
        if smoothing == 0.0 {
            return if x > 0.0 { self } else { Self::of(0.0) };
        }
        let root = (x * x + 4.0 * smoothing * smoothing).sqrt();
        let value = x.max(0.0) + 2.0 * smoothing * smoothing / (root + x.abs());
        self.map(value, value / root)
    }
}

impl Number for f64 {
    #[inline(always)]
    fn of(value: f64) -> Self {
        value
    }

    #[inline(always)]
    fn value(self) -> f64 {
        self
    }

    #[inline(always)]
    fn map(self, value: f64, _: f64) -> Self {
        value
    }
}

/// A value, and its derivatives with respect to `D` variables.
#[derive(Clone, Copy)]
pub(crate) struct Dual<const D: usize> {
    value: f64,
    pub slopes: [f64; D],
}

impl<const D: usize> Dual<D> {
    pub fn variables(values: [f64; D]) -> [Self; D] {
        from_fn(|k| Self { value: values[k], slopes: from_fn(|j| f64::from(j == k)) })
    }
}

impl<const D: usize> Number for Dual<D> {
    #[inline(always)]
    fn of(value: f64) -> Self {
        Self { value, slopes: [0.0; D] }
    }

    #[inline(always)]
    fn value(self) -> f64 {
        self.value
    }

    #[inline(always)]
    fn map(self, value: f64, slope: f64) -> Self {
        Self { value, slopes: self.slopes.map(|inner| inner * slope) }
    }
}

macro_rules! operators {
    ($($name:ident $method:ident $op:tt |$a:ident, $b:ident, $k:ident| $slope:expr;)+) => {$(
        impl<const D: usize> $name for Dual<D> {
            type Output = Self;
            #[inline(always)]
            #[allow(clippy::suspicious_arithmetic_impl, reason = "the product rule has a sum")]
            fn $method(self, $b: Self) -> Self {
                let $a = self;
                Self { value: $a.value $op $b.value, slopes: from_fn(|$k| $slope) }
            }
        }
    )+};
}

operators! {
    Add add + |a, b, k| a.slopes[k] + b.slopes[k];
    Sub sub - |a, b, k| a.slopes[k] - b.slopes[k];
    Mul mul * |a, b, k| a.slopes[k] * b.value + a.value * b.slopes[k];
}

impl<const D: usize> Add<f64> for Dual<D> {
    type Output = Self;
    #[inline(always)]
    fn add(self, more: f64) -> Self {
        Self { value: self.value + more, ..self }
    }
}

impl<const D: usize> Mul<f64> for Dual<D> {
    type Output = Self;
    #[inline(always)]
    fn mul(self, factor: f64) -> Self {
        self.map(self.value * factor, factor)
    }
}
