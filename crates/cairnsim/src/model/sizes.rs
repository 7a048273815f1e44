//! Particle size distributions, and the drawing of radii from them.

use crate::base::error::{Result, invalid, length, non_negative};
use cairnsim_tuning::particles::TAIL_DEVIATIONS;
use rand::RngExt;
use rand_pcg::Pcg64Mcg;
use std::f64::consts::TAU;

/// A distribution of radii, in m. For shapes other than spheres, the radius is half the least width.
#[doc(
    alias = "PSD",
    alias = "particle size distribution",
    alias = "grading",
    alias = "polydisperse"
)]
#[derive(Clone, Debug)]
#[must_use]
pub struct Sizes {
    distribution: Distribution,
    /// The least and the greatest radius, where the user gave them.
    limits: [Option<f64>; 2],
}

#[derive(Clone, Debug)]
enum Distribution {
    Uniform([f64; 2]),
    Normal {
        mean: f64,
        deviation: f64,
    },
    LogNormal {
        median: f64,
        sigma: f64,
    },
    /// Rows of `[opening in m, fraction of the mass that passes]`, in rising order of the opening.
    Sieve(Vec<[f64; 2]>),
}

impl Sizes {
    fn of(distribution: Distribution) -> Self {
        Self { distribution, limits: [None; 2] }
    }

    /// A uniform distribution by number, between two radii.
    pub fn uniform(least: f64, most: f64) -> Self {
        Self::of(Distribution::Uniform([least, most]))
    }

    /// A normal distribution by number, which is cut off three standard deviations from its mean.
    pub fn normal(mean: f64, deviation: f64) -> Self {
        Self::of(Distribution::Normal { mean, deviation })
    }

    /// A log-normal distribution by number. The logarithm of the radius has the standard deviation `sigma`, and is cut
    /// off three standard deviations from its mean.
    pub fn log_normal(median: f64, sigma: f64) -> Self {
        Self::of(Distribution::LogNormal { median, sigma })
    }

    /// The distribution from a sieve analysis: rows of `[opening, fraction of the mass that passes]`, in any order. An
    /// opening is a diameter, in m. The fractions must run from 0 to 1, and are interpolated linearly against the
    /// logarithm of the opening.
    pub fn sieve(rows: &[[f64; 2]]) -> Self {
        let mut rows = rows.to_vec();
        rows.sort_by(|a, b| a[0].total_cmp(&b[0]));
        Self::of(Distribution::Sieve(rows))
    }

    /// Sets the least radius of a normal or log-normal distribution, in m.
    pub fn at_least(self, radius: f64) -> Self {
        Self { limits: [Some(radius), self.limits[1]], ..self }
    }

    /// Sets the greatest radius of a normal or log-normal distribution, in m.
    pub fn at_most(self, radius: f64) -> Self {
        Self { limits: [self.limits[0], Some(radius)], ..self }
    }

    /// Checks every value, and returns the least and the greatest radius.
    pub(crate) fn range(&self) -> Result<[f64; 2]> {
        let (middle, ends) = match self.distribution {
            Distribution::Normal { mean, deviation } => {
                let width = TAIL_DEVIATIONS * non_negative("radius.deviation", deviation)?;
                (length("radius.mean", mean)?, [mean - width, mean + width])
            }
            Distribution::LogNormal { median, sigma } => {
                let factor = libm::exp(TAIL_DEVIATIONS * non_negative("radius.sigma", sigma)?);
                (length("radius.median", median)?, [median / factor, median * factor])
            }
            _ if self.limits != [None; 2] => {
                return invalid(
                    "radius",
                    "only a normal or log-normal distribution takes `min` and `max`",
                );
            }
            Distribution::Uniform([least, most])
                if length("radius", least)? > length("radius", most)? =>
            {
                return invalid(
                    "radius",
                    format!("runs from {least} down to {most}; put the smaller first"),
                );
            }
            Distribution::Uniform(ends) => return Ok(ends),
            Distribution::Sieve(ref rows) => return sieve_range(rows),
        };
        let [least, most] = [0, 1].map(|end| self.limits[end].unwrap_or(ends[end]));
        if least <= 0.0 {
            return invalid(
                "radius",
                "reaches down to zero; give a `min` above zero, or a smaller deviation",
            );
        }
        // Radii are drawn by rejection sampling, which ends quickly only if the range holds the middle of the
        // distribution and is not very narrow.
        if !(length("radius", least)?..=length("radius", most)?).contains(&middle)
            || most - least < 0.01 * (middle - ends[0])
        {
            return invalid(
                "radius",
                "put `min` and `max` on either side of the middle of the distribution",
            );
        }
        Ok([least, most])
    }

    /// Draws `count` radii, in m.
    pub(crate) fn draw(&self, count: usize, random: &mut Pcg64Mcg) -> Result<Vec<f64>> {
        let [least, most] = self.range()?;
        // Draws standard normal variates by the Box-Muller transform, until one gives a radius within the range.
        let mut truncated_normal = |radius: &dyn Fn(f64) -> f64| loop {
            let [u, v]: [f64; 2] = random.random();
            let radius = radius((-2.0 * libm::log(1.0 - u)).sqrt() * libm::cos(TAU * v));
            if (least..=most).contains(&radius) {
                return radius;
            }
        };
        Ok(match self.distribution {
            Distribution::Normal { mean, deviation } => {
                (0..count).map(|_| truncated_normal(&|z| mean + deviation * z)).collect()
            }
            Distribution::LogNormal { median, sigma } => {
                (0..count).map(|_| truncated_normal(&|z| median * libm::exp(sigma * z))).collect()
            }
            Distribution::Uniform(_) => {
                (0..count).map(|_| least + (most - least) * random.random::<f64>()).collect()
            }
            Distribution::Sieve(ref rows) => draw_from_sieve(rows, count, random),
        })
    }
}

/// Checks the rows of a sieve analysis, and returns the least and the greatest radius.
fn sieve_range(rows: &[[f64; 2]]) -> Result<[f64; 2]> {
    rows.iter().try_for_each(|row| length("radius", row[0]).map(drop))?;
    if !rows.is_sorted_by(|a, b| a[0] < b[0] && a[1] <= b[1]) {
        return invalid(
            "radius",
            "more must pass each wider sieve; give each opening once, with the cumulative share that passes it",
        );
    }
    match rows {
        [[least, 0.0], .., [most, 1.0]] => Ok([least / 2.0, most / 2.0]),
        _ => invalid(
            "radius",
            "the shares that pass must run from 0 to 100%; add the opening that all passes, or that none does",
        ),
    }
}

/// Draws radii from a sieve analysis by stratified sampling: the `k`th comes from the `k`th of `count` equal slices of
/// the distribution by number. The few large grains hold much of the mass, so their number must not be left to chance.
fn draw_from_sieve(rows: &[[f64; 2]], count: usize, random: &mut Pcg64Mcg) -> Vec<f64> {
    // Between two sieves the mass is uniform in ln d, so the number of grains is uniform in d⁻³.
    let per_mass = |row: &[f64; 2]| 1.0 / (row[0] * row[0] * row[0]);
    let mut total = 0.0;
    let bins = rows.windows(2).map(|bin| {
        let ends = [per_mass(&bin[0]), per_mass(&bin[1])];
        let before = total;
        total += (bin[1][1] - bin[0][1]) * (ends[0] - ends[1]) / libm::log(bin[1][0] / bin[0][0]);
        ([before, total], ends)
    });
    let bins: Vec<_> = bins.filter(|([before, after], _)| after > before).collect();
    let radius = |k: usize| {
        let rank = (k as f64 + random.random::<f64>()) / count as f64 * total;
        let ([before, after], ends) = bins[bins.partition_point(|bin| bin.0[0] <= rank) - 1];
        let share = ((rank - before) / (after - before)).min(1.0);
        0.5 / libm::cbrt(ends[0] * (1.0 - share) + ends[1] * share)
    };
    (0..count).map(radius).collect()
}
