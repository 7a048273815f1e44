//! Distributions of size.

use crate::base::error::{Result, invalid, length, non_negative};
use rand::RngExt;
use rand_pcg::Pcg64Mcg;
use std::f64::consts::TAU;

/// A bell curve is cut off this many standard deviations from its middle.
const TAILS: f64 = 3.0;

/// A distribution of radii. For shapes other than spheres, the radius is half the least width.
#[derive(Clone, Debug)]
#[must_use]
pub struct Sizes {
    spread: Spread,
    limits: [Option<f64>; 2],
}

#[derive(Clone, Debug)]
enum Spread {
    Uniform([f64; 2]),
    Normal { mean: f64, deviation: f64 },
    LogNormal { median: f64, sigma: f64 },
    Sieve(Vec<[f64; 2]>),
}

impl Sizes {
    fn of(spread: Spread) -> Self {
        Self { spread, limits: [None; 2] }
    }

    /// Spread evenly, by number, from one radius to another.
    pub fn uniform(least: f64, most: f64) -> Self {
        Self::of(Spread::Uniform([least, most]))
    }

    /// Normal by number, and cut off three standard deviations from the mean.
    pub fn normal(mean: f64, deviation: f64) -> Self {
        Self::of(Spread::Normal { mean, deviation })
    }

    /// Log-normal by number. The logarithm has the standard deviation `sigma`, and is cut off three
    /// of them from its mean.
    pub fn log_normal(median: f64, sigma: f64) -> Self {
        Self::of(Spread::LogNormal { median, sigma })
    }

    /// From a sieve analysis: rows of `[opening, share of the mass that passes]`, in any order. An
    /// opening is a diameter. The shares must run from 0 to 1, and are interpolated against the
    /// logarithm of the opening.
    pub fn sieve(rows: &[[f64; 2]]) -> Self {
        let mut rows = rows.to_vec();
        rows.sort_by(|a, b| a[0].total_cmp(&b[0]));
        Self::of(Spread::Sieve(rows))
    }

    /// Cuts a normal or log-normal distribution off at this radius below.
    pub fn at_least(self, radius: f64) -> Self {
        Self { limits: [Some(radius), self.limits[1]], ..self }
    }

    /// Cuts a normal or log-normal distribution off at this radius above.
    pub fn at_most(self, radius: f64) -> Self {
        Self { limits: [self.limits[0], Some(radius)], ..self }
    }

    /// Checks every value, and returns the least and the greatest radius.
    pub(crate) fn range(&self) -> Result<[f64; 2]> {
        let (middle, ends) = match self.spread {
            Spread::Normal { mean, deviation } => {
                let width = TAILS * non_negative("radius.deviation", deviation)?;
                (length("radius.mean", mean)?, [mean - width, mean + width])
            }
            Spread::LogNormal { median, sigma } => {
                let factor = libm::exp(TAILS * non_negative("radius.sigma", sigma)?);
                (length("radius.median", median)?, [median / factor, median * factor])
            }
            _ if self.limits != [None; 2] => {
                return invalid(
                    "radius",
                    "only a normal or log-normal distribution takes `min` and `max`",
                );
            }
            Spread::Uniform([least, most])
                if length("radius", least)? > length("radius", most)? =>
            {
                return invalid(
                    "radius",
                    format!("runs from {least} down to {most}; put the smaller first"),
                );
            }
            Spread::Uniform(ends) => return Ok(ends),
            Spread::Sieve(ref rows) => return sieve_range(rows),
        };
        let [least, most] = [0, 1].map(|end| self.limits[end].unwrap_or(ends[end]));
        if least <= 0.0 {
            return invalid(
                "radius",
                "reaches down to zero; give a `min` above zero, or a smaller deviation",
            );
        }
        // Drawing rejects what is out of range, so a fair share must be in it.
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

    pub(crate) fn draw(&self, count: usize, random: &mut Pcg64Mcg) -> Result<Vec<f64>> {
        let [least, most] = self.range()?;
        // Box and Muller's transform.
        let mut bell = |radius: &dyn Fn(f64) -> f64| loop {
            let [u, v]: [f64; 2] = random.random();
            let radius = radius((-2.0 * libm::log(1.0 - u)).sqrt() * libm::cos(TAU * v));
            if (least..=most).contains(&radius) {
                return radius;
            }
        };
        Ok(match self.spread {
            Spread::Normal { mean, deviation } => {
                (0..count).map(|_| bell(&|z| mean + deviation * z)).collect()
            }
            Spread::LogNormal { median, sigma } => {
                (0..count).map(|_| bell(&|z| median * libm::exp(sigma * z))).collect()
            }
            Spread::Uniform(_) => {
                (0..count).map(|_| least + (most - least) * random.random::<f64>()).collect()
            }
            Spread::Sieve(ref rows) => sieved(rows, count, random),
        })
    }
}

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

/// The few large grains hold much of the mass, so each grain draws from its own slice of the
/// distribution, and does not leave their number to chance.
fn sieved(rows: &[[f64; 2]], count: usize, random: &mut Pcg64Mcg) -> Vec<f64> {
    // With mass even in ln d, the number of grains is even in d⁻³.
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
