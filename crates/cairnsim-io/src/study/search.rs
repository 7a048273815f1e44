//! The search for the value of a key at which a noisy result meets its target.
//!
//! A scan of the range finds a bracket, and Chandrupatla's method narrows it for as long as the noise allows. Without
//! noise, that converges. With noise, further runs are made on both sides of the root, and a parabola through the runs
//! near it gives the root and its error. No choice depends on the number of cores or on the clock.

use super::estimate::Sample;
use super::regression::{Parabola, Root};
use super::values::Range;
use crate::base::statistics::{mean, root_mean_square, student_95};
use cairnsim_tuning::studies::{
    FLAT_RESPONSE, JUMP, MAX_BRACKETINGS, MAX_REGRESSIONS, NARROW_BRACKET, TOLERANCE, WINDOW,
};

/// How a search ended. Values are in the unit of the range.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Verdict {
    /// The result meets its target at this `value`. An end of the `interval` is infinite if the runs do not bound it.
    Found { value: f64, error: f64, interval: [f64; 2] },
    /// The target lies outside what the range gives.
    Outside,
    /// The result changes by no more than its noise.
    Independent,
    /// The result jumps over its target between these values.
    Jump([f64; 2]),
    /// The result crosses its target between these values, but the runs there have no steady part or too much noise.
    Unresolved([f64; 2]),
    /// Fewer than two values gave a steady result.
    NoResult,
}

/// What a search makes its runs with.
pub(super) trait Response {
    /// Why the search must end at once.
    type Stop;

    /// Runs each of the `values` with new seeds, and returns the steady results of each. If the runs `must_repeat`, a
    /// random scene gets at least two seeds.
    fn sample(&mut self, values: &[f64], must_repeat: bool)
    -> Result<Vec<Vec<Sample>>, Self::Stop>;
}

/// The runs at one place in the range. The target has been taken from their means.
struct Trial {
    place: f64,
    samples: Vec<Sample>,
}

/// The mean of a trial that has a result.
#[derive(Clone, Copy)]
struct Point {
    place: f64,
    /// The result less its target.
    miss: f64,
    runs: f64,
    /// The error that one of its runs states.
    error: f64,
}

impl Trial {
    fn point(&self) -> Option<Point> {
        (!self.samples.is_empty()).then(|| Point {
            place: self.place,
            miss: mean(self.samples.iter().map(|own| own.mean)),
            runs: self.samples.len() as f64,
            error: root_mean_square(self.samples.iter().map(|own| own.error)),
        })
    }
}

fn straddle(a: Point, b: Point) -> bool {
    a.miss.min(b.miss) <= 0.0 && a.miss.max(b.miss) >= 0.0 && a.miss != b.miss
}

fn slope(a: Point, b: Point) -> f64 {
    (b.miss - a.miss) / (b.place - a.place)
}

/// Chandrupatla's choice of the next place, as a share of the way from the newest point `a` to the bracket's other end
/// `b`. It interpolates the inverse by a parabola through `c`, the point last dropped, if that is monotonic.
fn next_share(a: Point, b: Point, c: Point) -> Option<f64> {
    let (xi, phi) =
        ((a.place - b.place) / (c.place - b.place), (a.miss - b.miss) / (c.miss - b.miss));
    let weight = |own: Point, other: Point| {
        a.miss / (own.miss - a.miss) * other.miss / (own.miss - other.miss)
    };
    (phi.powi(2) < xi && (1.0 - phi).powi(2) < 1.0 - xi)
        .then(|| weight(b, c) + (c.place - a.place) / (b.place - a.place) * weight(c, b))
}

pub(super) struct Search<'a, R> {
    response: &'a mut R,
    range: Range,
    target: f64,
    /// They are sorted by place.
    trials: Vec<Trial>,
}

impl<'a, R: Response> Search<'a, R> {
    pub fn new(response: &'a mut R, range: Range, target: f64) -> Self {
        Self { response, range, target, trials: Vec::new() }
    }

    pub fn run(&mut self) -> Result<Verdict, R::Stop> {
        self.scan()?;
        let (points, deviation) = (self.points(), self.scatter().0);
        let nearest = points.iter().min_by(|a, b| a.miss.abs().total_cmp(&b.miss.abs()));
        let (Some(nearest), 2..) = (nearest, points.len()) else { return Ok(Verdict::NoResult) };
        match self.bracket() {
            _ if self.is_flat() => Ok(Verdict::Independent),
            Some(ends) => self.narrow(ends),
            None if nearest.miss.abs() <= self.margin(&[*nearest]) / nearest.runs.sqrt() => {
                self.regress(nearest.place, deviation.max(nearest.error))
            }
            None => Ok(Verdict::Outside),
        }
    }

    /// Whether the result crosses its target more than once, beyond doubt.
    pub fn has_several_roots(&self) -> bool {
        let mut points = self.points();
        let margin = self.margin(&points).max(JUMP * self.span());
        points.retain(|own| own.miss.abs() > margin);
        points.windows(2).filter(|pair| straddle(pair[0], pair[1])).count() > 1
    }

    /// Makes runs at these `places`, each moved by up to `slack` to a round value. Returns the trial of the last.
    fn try_places(
        &mut self,
        places: &[f64],
        slack: f64,
        must_repeat: bool,
    ) -> Result<Option<Point>, R::Stop> {
        let mut values: Vec<_> =
            places.iter().map(|&own| self.range.round_value(own, slack)).collect();
        values.dedup();
        let mut last = None;
        for (&value, samples) in values.iter().zip(self.response.sample(&values, must_repeat)?) {
            let place = self.range.place(value);
            let k = self.trials.partition_point(|own| own.place < place);
            if self.trials.get(k).is_none_or(|own| own.place != place) {
                self.trials.insert(k, Trial { place, samples: Vec::new() });
            }
            let misses = samples.iter().map(|&own| Sample { mean: own.mean - self.target, ..own });
            self.trials[k].samples.extend(misses);
            last = self.trials[k].point();
        }
        Ok(last)
    }

    fn points(&self) -> Vec<Point> {
        self.trials.iter().filter_map(Trial::point).collect()
    }

    /// The difference between the greatest mean and the least.
    fn span(&self) -> f64 {
        let misses = || self.points().into_iter().map(|own| own.miss);
        misses().fold(f64::MIN, f64::max) - misses().fold(f64::MAX, f64::min)
    }

    /// The standard deviation between seeds, pooled over all trials, and its degrees of freedom.
    fn scatter(&self) -> (f64, f64) {
        let (mut squares, mut degrees) = (0.0, 0.0);
        for (trial, point) in self.trials.iter().filter_map(|own| Some((own, own.point()?))) {
            squares += trial.samples.iter().map(|own| (own.mean - point.miss).powi(2)).sum::<f64>();
            degrees += point.runs - 1.0;
        }
        let degrees = f64::max(degrees, 1.0);
        ((squares / degrees).sqrt(), degrees)
    }

    /// The margin of 95% confidence of one run at these `points`.
    fn margin(&self, points: &[Point]) -> f64 {
        let (deviation, degrees) = self.scatter();
        (student_95(degrees) * deviation)
            .max(2.0 * root_mean_square(points.iter().map(|own| own.error)))
    }

    /// Whether the means differ by no more than the noise explains. This is an analysis of variance, with the square of
    /// Student's t for the critical value, which is exact for two means and a little high for more.
    fn is_flat(&self) -> bool {
        let points = self.points();
        let mean = mean(points.iter().map(|own| own.miss));
        let squares: f64 = points.iter().map(|own| own.runs * (own.miss - mean).powi(2)).sum();
        let between = (squares / (points.len() as f64 - 1.0)).sqrt();
        between <= self.margin(&points).max(FLAT_RESPONSE * (mean + self.target).abs())
    }

    /// The first neighbours that lie on either side of the target.
    fn bracket(&self) -> Option<[Point; 2]> {
        self.points().windows(2).map(|pair| [pair[0], pair[1]]).find(|&[a, b]| straddle(a, b))
    }

    /// Tries the ends and the middle of the range, and then more places while those give no bracket.
    fn scan(&mut self) -> Result<(), R::Stop> {
        self.try_places(&[0.0, 0.5, 1.0], 0.02, true)?;
        if self.bracket().is_none() || self.is_flat() {
            self.try_places(&[0.25, 0.75], 0.02, true)?;
        }
        // The root may lie between a place that has a result and one that has none.
        for slack in [0.02, 0.01, 0.005] {
            let is_edge =
                |pair: &&[Trial]| pair[0].samples.is_empty() != pair[1].samples.is_empty();
            let edges = self.trials.windows(2).filter(is_edge);
            let places: Vec<_> = edges.map(|pair| pair[0].place.midpoint(pair[1].place)).collect();
            if self.bracket().is_none() && !places.is_empty() {
                self.try_places(&places, slack, true)?;
            }
        }
        Ok(())
    }

    /// Narrows a bracket, until it has converged or the noise hides on which side of the root a run lies.
    fn narrow(&mut self, [mut a, mut b]: [Point; 2]) -> Result<Verdict, R::Stop> {
        let is_beyond = |own: &Point| own.place < a.place && !straddle(*own, a);
        let mut dropped = self.points().into_iter().rfind(is_beyond);
        let ends = |a: Point, b: Point| [a.place.min(b.place), a.place.max(b.place)];
        // The shares of the bracket to try in place of one that gave no result.
        let (mut detours, mut detour) = ([0.25, 0.75].into_iter(), None);
        for _ in 0..MAX_BRACKETINGS {
            let best = if a.miss.abs() < b.miss.abs() { a } else { b };
            let (noise, width) = (self.scatter().0.max(best.error), (b.place - a.place).abs());
            let place = a.place - a.miss / slope(a, b);
            // Across a jump the slope is steep, but beside it it is not.
            let least_slope = slope(a, b).abs().min(slope(a, dropped.unwrap_or(b)).abs());
            let doubt = best.miss.abs() + noise;
            if doubt <= JUMP * self.span() && (doubt / least_slope).min(width) <= TOLERANCE {
                return self.confirm(best, least_slope.copysign(slope(a, b)), place, noise);
            } else if best.miss.abs() <= WINDOW / 2.0 * noise {
                return self.regress(place, noise);
            }

            let share = detour.or_else(|| next_share(a, b, dropped?)).unwrap_or(0.5);
            let least = TOLERANCE / 2.0 / width.max(TOLERANCE);
            let next = a.place + share.clamp(least, 1.0 - least) * (b.place - a.place);
            let slack = (noise / slope(a, b).abs()).min(share.min(1.0 - share) * width / 4.0);
            let next = self.range.place(self.range.round_value(next, slack.max(TOLERANCE / 10.0)));
            if width <= TOLERANCE || next == a.place || next == b.place {
                return Ok(match self.range.is_whole {
                    true => self.found(Root { place, error: width / 2.0, interval: ends(a, b) }),
                    false => Verdict::Jump(ends(a, b).map(|own| self.range.value(own))),
                });
            }
            let new = self.try_places(&[next], 1e-12, false)?;
            detour = if new.is_none() { detours.next() } else { None };
            let new = match (new, detour) {
                (Some(new), _) => new,
                (None, Some(_)) => continue,
                (None, None) => break,
            };
            // Within a narrow bracket a smooth response is monotonic. One that is not is chaotic, even with no seed.
            let excess = (new.miss - a.miss.max(b.miss)).max(a.miss.min(b.miss) - new.miss);
            if width <= NARROW_BRACKET && excess > (a.miss - b.miss).abs() / 10.0 {
                return self.regress(place, noise.max(new.miss.abs()));
            }
            (dropped, b) = if straddle(new, a) { (Some(b), a) } else { (Some(a), b) };
            a = new;
        }
        Ok(Verdict::Unresolved(ends(a, b).map(|own| self.range.value(own))))
    }

    /// Checks a root at a `place` by a run beside the `best` point, since a chaotic response may have met its target by
    /// chance. What that run differs by from a line of this `slope` counts as noise.
    fn confirm(
        &mut self,
        best: Point,
        slope: f64,
        place: f64,
        noise: f64,
    ) -> Result<Verdict, R::Stop> {
        let beside = best.place + TOLERANCE.copysign(0.5 - best.place);
        let new = self.try_places(&[beside], TOLERANCE / 4.0, false)?.unwrap_or(best);
        let noise = noise.max((new.miss - best.miss - slope * (new.place - best.place)).abs());
        if noise > TOLERANCE * slope.abs() {
            return self.regress(place, noise);
        }
        let error = ((best.miss.abs() + noise) / slope.abs()).min(TOLERANCE);
        Ok(self.found(Root { place, error, interval: [place - 2.0 * error, place + 2.0 * error] }))
    }

    /// The distance from a `place` over which the result changes by [`WINDOW`] times its `noise`. The slope is that of
    /// the nearest two points around it whose difference stands clear of the noise.
    fn reach(&self, place: f64, noise: f64) -> f64 {
        let points = self.points();
        let pairs = points.iter().flat_map(|&a| points.iter().map(move |&b| (a, b)));
        let width = |(a, b): &(Point, Point)| b.place - a.place;
        let nearest = pairs
            .filter(|(a, b)| (a.place..=b.place).contains(&place))
            .filter(|(a, b)| (a.miss - b.miss).abs() > 1.5 * WINDOW * noise)
            .min_by(|one, other| width(one).total_cmp(&width(other)));
        let two_more = (self.range.place(self.range.value(place) + 2.0) - place).abs();
        let least = if self.range.is_whole { two_more } else { TOLERANCE };
        nearest.map_or(0.5, |(a, b)| WINDOW * noise / slope(a, b).abs()).max(least).min(0.5)
    }

    /// Adds runs on both sides of a `guess` at the root, and fits a parabola. The first pair of places fixes its slope.
    /// The second lies nearer, and fixes its height. More follow only if the root is still not bounded.
    fn regress(&mut self, mut guess: f64, mut noise: f64) -> Result<Verdict, R::Stop> {
        let mut root = None;
        for round in 0..MAX_REGRESSIONS {
            let reach = self.reach(guess, noise);
            let around = |by: f64| [(guess - by).max(0.0), (guess + by).min(1.0)];
            let places = around(if round == 1 { reach / 3.0 } else { reach });
            self.try_places(&places, reach / 10.0, false)?;
            let window = around(1.5 * reach);
            let samples = self
                .trials
                .iter()
                .flat_map(|trial| trial.samples.iter().map(|&own| (trial.place, own)));
            let Some(curve) = Parabola::fit(samples, window) else { continue };
            (root, noise) = (curve.root(guess), noise.max(curve.deviation));
            let nearer_end =
                window[usize::from(curve.at(window[1]).abs() < curve.at(window[0]).abs())];
            guess = root.map_or(nearer_end, |root| root.place);
            let is_settled = |root: Root| {
                let is_bounded = |k: usize| root.interval[k].is_finite() || window[k] == k as f64;
                is_bounded(0) && is_bounded(1)
            };
            if round > 0 && root.is_some_and(is_settled) {
                break;
            }
        }
        Ok(match (root, self.bracket()) {
            (Some(root), _) if root.interval.iter().any(|end| end.is_finite()) => self.found(root),
            (Some(_), _) => Verdict::Unresolved([self.range.low, self.range.high]),
            (None, Some(ends)) => Verdict::Unresolved(ends.map(|own| self.range.value(own.place))),
            (None, None) => Verdict::Outside,
        })
    }

    fn found(&self, Root { place, error, interval }: Root) -> Verdict {
        let value = |place: f64| if place.is_finite() { self.range.value(place) } else { place };
        Verdict::Found {
            value: self.range.round_value(place, error / 50.0),
            error: (value(place + error) - value(place - error)) / 2.0,
            interval: interval.map(value),
        }
    }
}

#[cfg(test)]
mod tests;
