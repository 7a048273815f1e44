//! A formula as a tree: its value at a time, its bounds over an interval, and the knots that follow from those bounds.

use std::collections::VecDeque;
use std::f64::consts::{PI, TAU};
use std::sync::Arc;

/// The most knots of one formula in one step.
const MAX_KNOTS: usize = 1024;
/// The shortest interval that is divided, as a fraction of the step.
const SHORTEST: f64 = 1e-8;
/// Halving an interval halves the range of a smooth function. A half that keeps more than this fraction of the range
/// holds a feature.
const KEPT_RANGE: f64 = 0.8;

/// The least and the greatest of some values.
type Bounds = [f64; 2];

/// Where a function of one argument has its extremes.
#[derive(Clone, Copy)]
pub(crate) enum Shape {
    /// At the ends of any interval.
    Monotone,
    /// Also at zero.
    Even,
    /// Also at this argument, where it has a maximum, and at every half turn from it.
    Wave(f64),
}

/// A function of one argument.
#[derive(Clone, Copy)]
pub(crate) struct Unary(pub fn(f64) -> f64, pub Shape);

/// A function of two arguments.
#[derive(Clone, Copy)]
pub(crate) enum Binary {
    Sum,
    Difference,
    Product,
    Quotient,
    Power,
    Min,
    Max,
}

/// A function of the time in s.
#[derive(Clone)]
pub(crate) enum Expression {
    Number(f64),
    Time,
    Unary(Unary, Arc<Expression>),
    Binary(Binary, Arc<[Expression; 2]>),
}

/// The bounds of those `values` that are numbers.
fn bounds_of(values: impl Iterator<Item = f64>) -> Bounds {
    values.fold([f64::INFINITY, f64::NEG_INFINITY], |[low, high], value| {
        [low.min(value), high.max(value)]
    })
}

/// The ends of an interval, and zero if that lies within it.
fn ends_and_zero([low, high]: Bounds) -> impl Iterator<Item = f64> {
    [low, high].into_iter().chain((low < 0.0 && high > 0.0).then_some(0.0))
}

impl Unary {
    fn bounds(self, argument @ [low, high]: Bounds) -> Bounds {
        let Self(function, shape) = self;
        match shape {
            Shape::Monotone => bounds_of(argument.into_iter().map(function)),
            Shape::Even => bounds_of(ends_and_zero(argument).map(function)),
            Shape::Wave(crest) => {
                let next = |phase: f64| phase + TAU * ((low - phase) / TAU).ceil();
                let extremes = [crest, crest + PI].map(next).into_iter().filter(|&at| at < high);
                bounds_of(argument.into_iter().chain(extremes).map(function))
            }
        }
    }
}

impl Binary {
    fn of(self, a: f64, b: f64) -> f64 {
        match self {
            Self::Sum => a + b,
            Self::Difference => a - b,
            Self::Product => a * b,
            Self::Quotient => a / b,
            Self::Power => libm::pow(a, b),
            Self::Min => a.min(b),
            Self::Max => a.max(b),
        }
    }

    /// Each operator is monotone in each argument on either side of zero, and most are across it too.
    fn bounds(self, first @ [a, b]: Bounds, second @ [c, d]: Bounds) -> Bounds {
        match self {
            Self::Quotient | Self::Power => bounds_of(
                ends_and_zero(first)
                    .flat_map(|a| ends_and_zero(second).map(move |b| self.of(a, b))),
            ),
            _ => {
                bounds_of([self.of(a, c), self.of(a, d), self.of(b, c), self.of(b, d)].into_iter())
            }
        }
    }
}

impl Expression {
    /// Its value at a time.
    pub fn at(&self, time: f64) -> f64 {
        match self {
            Self::Number(value) => *value,
            Self::Time => time,
            Self::Unary(Unary(function, _), argument) => function(argument.at(time)),
            Self::Binary(operator, both) => operator.of(both[0].at(time), both[1].at(time)),
        }
    }

    /// Bounds on its values between two times, by interval arithmetic.
    fn bounds(&self, times: Bounds) -> Bounds {
        match self {
            Self::Number(value) => [*value; 2],
            Self::Time => times,
            Self::Unary(function, argument) => function.bounds(argument.bounds(times)),
            Self::Binary(operator, both) => {
                operator.bounds(both[0].bounds(times), both[1].bounds(times))
            }
        }
    }

    /// Times that divide a step into intervals on which it has no jump, pulse or vibration that samples could miss.
    pub fn knots(&self, from: f64, until: f64) -> Vec<f64> {
        let range = |times: Bounds| {
            let [low, high] = self.bounds(times);
            high - low
        };
        let (mut knots, mut open) =
            (Vec::new(), VecDeque::from([([from, until], range([from, until]))]));
        while let Some(([start, end], whole)) = open.pop_front().filter(|_| knots.len() < MAX_KNOTS)
        {
            if whole > 0.0 && end - start > SHORTEST * (until - from) {
                let (middle, waiting) = (start.midpoint(end), open.len());
                let halves = [[start, middle], [middle, end]].map(|half| (half, range(half)));
                open.extend(halves.into_iter().filter(|half| half.1 > KEPT_RANGE * whole));
                // Each half of a feature is a knot's interval already, so it is divided once more.
                knots
                    .extend((open.len() > waiting || end - start < until - from).then_some(middle));
            }
        }
        knots
    }
}
