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

/// The bounds over an interval, and those over each of its halves. They share their ends, so they are found together.
type Halved = [Bounds; 3];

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
    values.fold(NO_BOUNDS, widened)
}

/// The bounds of no values.
const NO_BOUNDS: Bounds = [f64::INFINITY, f64::NEG_INFINITY];

/// Bounds that also hold a `value`, if it is a number.
#[inline(always)]
fn widened([low, high]: Bounds, value: f64) -> Bounds {
    [if value < low { value } else { low }, if value > high { value } else { high }]
}

/// The ends of an interval, and zero if that lies within it.
fn ends_and_zero([low, high]: Bounds) -> impl Iterator<Item = f64> {
    [low, high].into_iter().chain((low < 0.0 && high > 0.0).then_some(0.0))
}

impl Unary {
    fn bounds(self, arguments: &Halved) -> Halved {
        let Self(function, shape) = self;
        let (ends, mut values) = (arguments.as_flattened(), [0.0; 6]);
        for (k, &end) in ends.iter().enumerate() {
            let same = ends[..k].iter().position(|earlier| earlier.to_bits() == end.to_bits());
            values[k] = same.map_or_else(|| function(end), |earlier| values[earlier]);
        }
        let (mut all, mut has_extreme) = ([NO_BOUNDS; 3], true);
        for (k, (bounds, &[low, high])) in all.iter_mut().zip(arguments).enumerate() {
            *bounds = widened(widened(NO_BOUNDS, values[2 * k]), values[2 * k + 1]);
            let extremes = match shape {
                Shape::Even if low < 0.0 => [0.0, f64::INFINITY],
                Shape::Wave(crest) if has_extreme => {
                    let next = |phase: f64| phase + TAU * ((low - phase) / TAU).ceil();
                    [next(crest), next(crest + PI)]
                }
                _ => continue,
            };
            // The halves have no extreme that the whole lacks.
            has_extreme = k > 0 || extremes[0] < high || extremes[1] < high;
            for at in extremes.into_iter().filter(|&at| at < high) {
                *bounds = widened(*bounds, function(at));
            }
        }
        all
    }
}

impl Binary {
    #[inline(always)]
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
    fn bounds(self, firsts: &Halved, seconds: &Halved) -> Halved {
        let mut all = [NO_BOUNDS; 3];
        for (bounds, (&first, &second)) in all.iter_mut().zip(firsts.iter().zip(seconds)) {
            let ([a, b], [c, d]) = (first, second);
            let crosses_zero = a < 0.0 && b > 0.0 || c < 0.0 && d > 0.0;
            *bounds = widened(widened(NO_BOUNDS, self.of(a, c)), self.of(b, d));
            if crosses_zero && matches!(self, Self::Quotient | Self::Power) {
                *bounds = bounds_of(
                    ends_and_zero(first)
                        .flat_map(|a| ends_and_zero(second).map(move |b| self.of(a, b))),
                );
            } else if a.to_bits() != b.to_bits() && c.to_bits() != d.to_bits() {
                *bounds = widened(widened(*bounds, self.of(a, d)), self.of(b, c));
            }
        }
        all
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

    /// Bounds on its values in an interval of time and in its halves, by interval arithmetic.
    fn bounds(&self, times: &Halved) -> Halved {
        match self {
            Self::Number(value) => [[*value; 2]; 3],
            Self::Time => *times,
            Self::Unary(function, argument) => function.bounds(&argument.bounds(times)),
            Self::Binary(operator, both) => {
                operator.bounds(&both[0].bounds(times), &both[1].bounds(times))
            }
        }
    }

    /// Times that divide a step into intervals on which it has no jump, pulse or vibration that samples could miss.
    pub fn knots(&self, from: f64, until: f64) -> Vec<f64> {
        let (mut knots, mut open, mut next) = (Vec::new(), VecDeque::new(), Some([from, until]));
        while let Some([start, end]) = next.filter(|_| knots.len() < MAX_KNOTS) {
            let (middle, waiting) = (start.midpoint(end), open.len());
            let times = [[start, end], [start, middle], [middle, end]];
            let bounds = self.bounds(&times);
            let range = |k: usize| bounds[k][1] - bounds[k][0];
            if range(0) > 0.0 && end - start > SHORTEST * (until - from) {
                for half in (1..3).filter(|&half| range(half) > KEPT_RANGE * range(0)) {
                    open.push_back(times[half]);
                }
                // Each half of a feature is a knot's interval already, so it is divided once more.
                if open.len() > waiting || end - start < until - from {
                    knots.push(middle);
                }
            }
            next = open.pop_front();
        }
        knots
    }
}
