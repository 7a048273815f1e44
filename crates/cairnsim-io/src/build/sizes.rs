//! The `radius` of generated particles.

use super::Builder;
use super::bodies::with;
use crate::base::error::InputError;
use crate::base::messages::short;
use crate::formats::sieve;
use crate::parse::table::Sheet;
use crate::parse::text;
use crate::scene::Key;
use crate::scene::schema::{Distribution, DistributionType};
use crate::scene::spellings::Radii;
use cairnsim::Sizes;

const MAX_SIEVE_MEGABYTES: u64 = 10;

impl Builder<'_> {
    pub(super) fn sizes(&mut self, key: &Key, given: &Radii) -> Result<Sizes, InputError> {
        let given = match given {
            Radii::Range([least, most]) => return Ok(Sizes::uniform(*least, *most)),
            Radii::Spread(given) => given,
        };
        let (keys, limited) = (given.keys(), &["min", "max"][..]);
        let (required, optional, words): (&[&str], &[&str], _) = match given.r#type {
            DistributionType::Uniform => (limited, &[], "its `min` and `max`"),
            DistributionType::Normal => (
                &["mean", "deviation"],
                limited,
                "its `mean` and `deviation`, and perhaps `min` and `max`",
            ),
            DistributionType::Lognormal => (
                &["median", "sigma"],
                limited,
                "its `median` and `sigma`, and perhaps `min` and `max`",
            ),
            DistributionType::Sieve if given.file.is_some() => (
                &[],
                &["file", "unit", "separator", "decimal"],
                "its `file`, and perhaps that file's `unit`, `separator` or `decimal`",
            ),
            DistributionType::Sieve => {
                (&["sizes", "passing"], &[], "its `sizes` and `passing`, or a `file`")
            }
        };
        self.check_keys(key, &keys, [required, optional], &format!("this distribution {words}"))?;

        let [min, max, mean, deviation, median] =
            [given.min, given.max, given.mean, given.deviation, given.median]
                .map(|length| length.map(|q| q.0));
        let value = Option::unwrap_or_default;
        let bell = match given.r#type {
            DistributionType::Uniform => return Ok(Sizes::uniform(value(min), value(max))),
            DistributionType::Sieve => return self.sieve(key, given),
            DistributionType::Normal => Sizes::normal(value(mean), value(deviation)),
            DistributionType::Lognormal => {
                Sizes::log_normal(value(median), value(given.sigma.map(|q| q.0)))
            }
        };
        Ok(with(with(bell, min, Sizes::at_least), max, Sizes::at_most))
    }

    fn sieve(&mut self, key: &Key, given: &Distribution) -> Result<Sizes, InputError> {
        let mut rows = match (&given.file, &given.sizes, &given.passing) {
            (Some(file), ..) => {
                let unit = self.length_unit(key, given.unit.as_deref())?;
                let (path, bytes) =
                    self.source.read(&key.name("file"), file, MAX_SIEVE_MEGABYTES)?;
                let dialect = self.source.dialect(given.separator, given.decimal);
                sieve::read(
                    Sheet { path: &path, text: &text::of_table(&path, &bytes)?, dialect },
                    unit,
                )?
            }
            (_, Some(sizes), Some(passing)) if sizes.len() == passing.len() => {
                sizes.iter().zip(passing).map(|(size, share)| [size.0, share.0]).collect()
            }
            _ => {
                return Err(self
                    .source
                    .error(&key.name("passing"), "give one share for each of the `sizes`"));
            }
        };
        // All passes the widest sieve, so a table that ends at 100 is in percent.
        if rows.iter().any(|row| row[1] == 100.0) {
            rows.iter_mut().for_each(|row| row[1] /= 100.0);
        }
        // Sieves come in series that halve the opening, so the next one stands for the pan.
        let finest = rows.iter().copied().min_by(|a, b| a[0].total_cmp(&b[0]));
        if let Some([opening, share]) = finest.filter(|[_, share]| *share > 0.0) {
            rows.push([opening / 2.0, 0.0]);
            self.warnings.push(format!(
                "{key}: {}% passes the finest sieve, and is given sizes down to half its opening, {} m; \
                 to choose that size, add it with 0%",
                short(100.0 * share),
                short(opening / 2.0)
            ));
        }
        Ok(Sizes::sieve(&rows))
    }
}
