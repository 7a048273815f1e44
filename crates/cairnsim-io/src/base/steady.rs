//! The steady part of a time series, and the standard error of its mean.
//!
//! The part is chosen by White's marginal standard error rule (MSER): it is the one whose variance over its length is
//! least, so that a transient is dropped if it adds more scatter than information. The error comes from the part's
//! cosine transform. Each coefficient of low frequency has the same variance as the mean, whatever the correlation over
//! shorter times, and they are nearly independent (Müller 2007). So they stand for repeated measurements of the mean's
//! error. If the slowest stand out from the others, the part drifts.

use super::statistics::mean;
use cairnsim_tuning::results::{
    ACTIVE_SHARE, COSINES, DRIFT_RATIO, FLUCTUATING_SHARE, IDLE_SHARE, INTERVALS,
    NEGLIGIBLE_CHANGE, ROUNDING, SETTLED_SHARE, SLOW_COSINES, TREND_RATIO, VARIANCE_RATIO,
};
use std::f64::consts::{PI, SQRT_2};

/// The mean of a quantity over an interval of time.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Sample {
    /// When the interval starts and ends, in s.
    pub times: [f64; 2],
    /// Its weight in a longer mean, which is positive: its duration, or the number of bodies that it counts.
    pub weight: f64,
    pub value: f64,
}

/// The mean over a steady part.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Estimate {
    pub mean: f64,
    /// The standard error of the mean.
    pub error: f64,
    /// When the part starts and ends, in s.
    pub times: [f64; 2],
}

impl Estimate {
    /// The degrees of freedom of its error.
    pub const FREEDOM: f64 = COSINES as f64;
}

/// The weighted mean and variance of some samples, by West's update.
#[derive(Clone, Copy, Default)]
struct Moments {
    weight: f64,
    mean: f64,
    squares: f64,
    /// The weighted sum of the values' magnitudes.
    amount: f64,
}

impl Moments {
    fn of(samples: &[Sample]) -> Self {
        samples.iter().fold(Self::default(), Self::with)
    }

    fn with(self, sample: &Sample) -> Self {
        let (weight, deviation) = (self.weight + sample.weight, sample.value - self.mean);
        let mean = self.mean + deviation * (sample.weight / weight);
        Self {
            weight,
            mean,
            squares: self.squares + sample.weight * deviation * (sample.value - mean),
            amount: self.amount + sample.weight * sample.value.abs(),
        }
    }
}

/// The means of the `samples` over at most [`INTERVALS`] intervals, which have nearly equal numbers of them.
fn averaged(samples: &[Sample]) -> Vec<Sample> {
    let count = samples.len().min(INTERVALS);
    let interval = |k: usize| {
        let part = &samples[k * samples.len() / count..(k + 1) * samples.len() / count];
        let Moments { weight, mean, .. } = Moments::of(part);
        Sample { times: [part[0].times[0], part[part.len() - 1].times[1]], weight, value: mean }
    };
    (0..count).map(interval).collect()
}

/// The `samples` without their idle ends. If they count events, these begin just after one and end with one, which
/// gives an unbiased rate.
fn active(samples: &[Sample]) -> &[Sample] {
    let (total, mut sum) = (Moments::of(samples).amount, 0.0);
    let sums = Vec::from_iter(samples.iter().map(|sample| {
        sum += sample.weight * sample.value.abs();
        sum
    }));
    let after = |share: f64| (sums.partition_point(|&sum| sum < share * total) + 1).min(sums.len());
    if total > 0.0 { &samples[after(IDLE_SHARE)..after(1.0 - IDLE_SHARE)] } else { samples }
}

/// The squares of the first coefficients of the cosine transform of a `part`, from the slowest.
fn cosine_squares(part: &[Sample]) -> Vec<f64> {
    let Moments { weight: total, mean, .. } = Moments::of(part);
    let coefficient = |order: usize| {
        let mut before = 0.0;
        let terms = part.iter().map(|sample| {
            before += sample.weight;
            let phase = PI * order as f64 * (before - sample.weight / 2.0) / total;
            SQRT_2 * libm::cos(phase) * (sample.value - mean) * sample.weight / total
        });
        terms.sum::<f64>()
    };
    (1..part.len().min(COSINES + 1)).map(|order| coefficient(order).powi(2)).collect()
}

/// The standard deviation of the slow changes of a `part`. A drift is not reduced by averaging, so this is the error of
/// the mean of a part that has one.
fn slow_deviation(part: &[Sample]) -> f64 {
    cosine_squares(part).iter().sum::<f64>().sqrt()
}

/// A time series whose steady part is wanted.
pub(crate) struct Series {
    samples: Vec<Sample>,
    all: Moments,
    /// The size beside which a change is judged.
    size: f64,
    /// The least fraction of it that a settled part must span, so that a few values do not agree by chance.
    settled_share: f64,
}

impl Series {
    /// `size` is the typical size of the quantity, or of the vector that it is a component of.
    pub fn new(samples: &[Sample], size: f64) -> Self {
        let settled_share = (COSINES as f64 / samples.len() as f64).clamp(SETTLED_SHARE, 1.0);
        let samples = averaged(samples);
        Self { all: Moments::of(&samples), samples, size, settled_share }
    }

    /// The steady part that lasts to the end of the series, if there is one.
    pub fn steady_at_end(&self) -> Option<Estimate> {
        let last = |share: f64| {
            let ends = self.samples.len()..=self.samples.len();
            self.calmest(ends, |part| part.weight >= (share - ROUNDING) * self.all.weight)
        };
        let long = last(FLUCTUATING_SHARE.max(self.settled_share))?;
        (self.fluctuating(long))
            .or_else(|| self.settled(last(self.settled_share)?))
            .or_else(|| self.settled(long))
    }

    /// The steady part that holds most of the series' integral, wherever it lies. For a hopper, that is the flow
    /// between the opening of its gate and its running empty.
    pub fn steady_while_active(samples: &[Sample], size: f64) -> Option<Estimate> {
        let series = Self::new(active(samples), size);
        let is_enough = |part: &Moments| part.amount >= ACTIVE_SHARE * series.all.amount;
        let part = series.calmest(2..=series.samples.len(), is_enough)?;
        // The flow from a large hopper is so smooth that a drift of a few percent stands out.
        let (deviation, level) = (slow_deviation(part), Moments::of(part).mean.abs());
        let is_nearly_level = deviation <= NEGLIGIBLE_CHANGE * level;
        series
            .fluctuating(part)
            .or_else(|| is_nearly_level.then(|| series.estimate(part, deviation)))
    }

    /// The variance of a part, but no less than rounding would give. So of two constant parts the longer is chosen.
    fn variance(&self, part: &Moments) -> f64 {
        part.squares / part.weight + (ROUNDING * self.size).powi(2) + f64::MIN_POSITIVE
    }

    /// The part of least variance over weight, among those that have one of these `ends` and are long enough.
    fn calmest(
        &self,
        ends: impl Iterator<Item = usize>,
        is_enough: impl Fn(&Moments) -> bool,
    ) -> Option<&[Sample]> {
        let mut best: Option<(f64, &[Sample])> = None;
        for end in ends {
            let mut part = Moments::default();
            for start in (0..end).rev() {
                part = part.with(&self.samples[start]);
                let score = self.variance(&part) / part.weight;
                if end - start > 1 && is_enough(&part) && best.is_none_or(|best| score < best.0) {
                    best = Some((score, &self.samples[start..end]));
                }
            }
        }
        best.map(|(_, part)| part)
    }

    /// The mean of a part, if it fluctuates about that in the same way throughout.
    fn fluctuating(&self, part: &[Sample]) -> Option<Estimate> {
        let squares = Some(cosine_squares(part)).filter(|own| own.len() == COSINES)?;
        let (slow, fast) = squares.split_at(SLOW_COSINES);
        let (first, second) = part.split_at(part.len() / 2);
        let [first, second] = [first, second].map(|half| self.variance(&Moments::of(half)));
        let is_steady = mean(slow) <= DRIFT_RATIO * mean(fast)
            && slow[0] <= TREND_RATIO * mean(fast)
            && first.max(second) <= VARIANCE_RATIO * first.min(second);
        // Under a long correlation the faster cosines are too small, and the slower half is the better guide.
        let variance = mean(&squares).max(mean(&squares[..COSINES / 2]));
        is_steady.then(|| self.estimate(part, variance.sqrt()))
    }

    /// The mean of a part, if it hardly changes.
    fn settled(&self, part: &[Sample]) -> Option<Estimate> {
        let deviation = slow_deviation(part);
        // A straight line has a range of √12 standard deviations.
        let change = 12f64.sqrt() * deviation * self.all.weight / Moments::of(part).weight;
        (change <= NEGLIGIBLE_CHANGE * self.size).then(|| self.estimate(part, deviation))
    }

    fn estimate(&self, part: &[Sample], error: f64) -> Estimate {
        let (mean, times) =
            (Moments::of(part).mean, [part[0].times[0], part[part.len() - 1].times[1]]);
        let rounding = ROUNDING * self.size;
        let error = if error > rounding { error } else { 0.0 };
        Estimate { mean: if mean.abs().max(error) > rounding { mean } else { 0.0 }, error, times }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::base::statistics::student_95;
    use xxhash_rust::xxh3::xxh3_64_with_seed;

    const ROWS: usize = 2000;
    const SEEDS: u64 = 400;

    struct Signal(Vec<Sample>);

    impl Signal {
        fn steady_at_end(&self) -> Option<Estimate> {
            Series::new(&self.0, Moments::of(&self.0).amount).steady_at_end()
        }

        fn steady_while_active(&self) -> Option<Estimate> {
            Series::steady_while_active(&self.0, Moments::of(&self.0).amount)
        }
    }

    /// `signal` over one second, plus noise of this `deviation` whose correlation decays over a `memory` in s.
    fn series(signal: impl Fn(f64) -> f64, deviation: f64, memory: f64, seed: u64) -> Signal {
        let (step, mut noise) = (1.0 / ROWS as f64, 0.0);
        let kept = libm::exp(-step / memory);
        let samples = (0..2 * ROWS).filter_map(|k| {
            let uniform = xxh3_64_with_seed(&k.to_le_bytes(), seed) as f64 / u64::MAX as f64;
            noise = kept * noise + (12.0 * (1.0 - kept * kept)).sqrt() * (uniform - 0.5);
            let start = k.checked_sub(ROWS)? as f64 * step;
            let value = signal(start) + deviation * noise;
            Some(Sample { times: [start, start + step], weight: step, value })
        });
        Signal(samples.collect())
    }

    /// Asserts that nearly all seeds have a steady part, that its interval holds the mean of 1, and that the stated
    /// error is the true one.
    fn assert_honest(estimate: impl Fn(u64) -> Option<Estimate>) {
        let found: Vec<_> = (0..SEEDS).filter_map(estimate).collect();
        let half_width = student_95(Estimate::FREEDOM);
        let held = found.iter().filter(|own| (own.mean - 1.0).abs() <= half_width * own.error);
        let rms = |of: fn(&Estimate) -> f64| found.iter().map(|own| of(own).powi(2)).sum::<f64>();
        let ratio = (rms(|own| own.error) / rms(|own| own.mean - 1.0)).sqrt();
        let held = held.count() as f64 / SEEDS as f64;
        assert!(held > 0.88 && (0.75..1.35).contains(&ratio), "{} {held} {ratio}", found.len());
    }

    #[test]
    fn the_error_is_the_scatter_whatever_the_correlation_and_the_transient() {
        for memory in [1e-9, 0.002, 0.02] {
            assert_honest(|seed| series(|_| 1.0, 0.3, memory, seed).steady_at_end());
            let rise = |t: f64| 1.0 - libm::exp(-t / 0.03);
            assert_honest(|seed| series(rise, 0.05, memory, seed).steady_at_end());
        }
    }

    #[test]
    fn a_flow_is_steady_between_its_start_and_its_tail() {
        let flow = |t: f64| if t < 0.15 { 0.0 } else { libm::exp((0.65 - t) / 0.02).min(1.0) };
        assert_honest(|seed| series(flow, 0.1, 0.001, seed).steady_while_active());
    }

    #[test]
    fn the_idle_times_around_a_sparse_flow_do_not_lower_its_rate() {
        for [start, end] in [[0.15, 1.0], [0.02, 0.12]] {
            // About 150 events, at random.
            let chance = 150.0 / ((end - start) * ROWS as f64);
            let estimate = |seed| {
                let mut flow = series(|_| 0.5, 12f64.sqrt().recip(), 1e-9, seed);
                for Sample { times, value, .. } in &mut flow.0 {
                    *value =
                        f64::from(*value < chance && (start..end).contains(&times[0])) / chance;
                }
                flow.steady_while_active()
            };
            assert_honest(estimate);
            let means = Vec::from_iter((0..SEEDS).filter_map(estimate).map(|own| own.mean));
            assert!((mean(&means) - 1.0).abs() < 0.03, "{}", mean(&means));
        }
    }

    #[test]
    fn two_values_that_agree_by_chance_have_not_settled() {
        let sample = |(value, k)| Sample { times: [k, k + 1.0], weight: 1.0, value };
        let values = [0.158, 0.136, 0.156, 0.132, 0.132].into_iter().zip((0..).map(f64::from));
        assert!(Series::new(&Vec::from_iter(values.map(sample)), 0.14).steady_at_end().is_none());
    }

    #[test]
    fn a_smooth_flow_that_drifts_a_little_has_that_drift_in_its_error() {
        let flow = |t: f64| if (0.2..0.8).contains(&t) { 1.05 - 0.1 * t } else { 0.0 };
        let Estimate { mean, error, .. } =
            series(flow, 0.05, 1e-9, 0).steady_while_active().unwrap();
        assert!((mean - 1.0).abs() < 0.02 && (0.007..0.02).contains(&error), "{mean} {error}");
    }

    #[test]
    fn what_drifts_or_swings_slowly_has_no_steady_part() {
        let signals: [fn(f64) -> f64; 4] =
            [|t| t, |t| 3.0 - t, |t| libm::sin(5.0 * t), |t| libm::exp(-t)];
        for (signal, seed) in signals.into_iter().flat_map(|own| (0..20).map(move |k| (own, k))) {
            let series = series(signal, 0.005 * seed as f64, 1e-9, seed);
            assert!(series.steady_at_end().is_none(), "{seed}");
            assert!(series.steady_while_active().is_none(), "{seed}");
        }
    }

    #[test]
    fn a_value_that_settles_late_is_the_last_one() {
        for time in [0.1, 0.5, 0.7, 0.9] {
            let step = series(|t| if t < time { 2.0 } else { 5.0 }, 0.0, 1.0, 0);
            let Estimate { mean, error, times } = step.steady_at_end().unwrap();
            assert!((mean - 5.0).abs() + error < 1e-9 && (times[0] - time).abs() < 0.02, "{time}");
        }
    }

    #[test]
    fn a_pause_between_bursts_is_not_taken_for_the_end() {
        let bursts = series(|t| if (t * 9.0).fract() < 0.25 { 4.0 } else { 0.0 }, 0.0, 1.0, 0);
        let Estimate { mean, error, .. } = bursts.steady_at_end().unwrap();
        assert!((mean - 1.0).abs() < 0.15 && (mean - 1.0).abs() < 2.0 * error);
    }
}
