//! Builds the size distribution of generated particles from their `radius` key.

use super::{Builder, with};
use crate::base::error::InputError;
use crate::base::messages::short;
use crate::formats::sieve;
use crate::parse::table::TableText;
use crate::scene::Key;
use crate::scene::schema::spellings::Radii;
use crate::scene::schema::{Distribution, DistributionType};
use cairnsim::Sizes;

const MAX_SIEVE_MEGABYTES: u64 = 10;

impl Builder<'_> {
    pub(super) fn sizes(&mut self, key: &Key, given: &Radii) -> Result<Sizes, InputError> {
        let given = match given {
            Radii::Range([least, most]) => return Ok(Sizes::uniform(*least, *most)),
            Radii::Distribution(given) => given,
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
        let sizes = match given.r#type {
            DistributionType::Uniform => return Ok(Sizes::uniform(value(min), value(max))),
            DistributionType::Sieve => return self.sieve(key, given),
            DistributionType::Normal => Sizes::normal(value(mean), value(deviation)),
            DistributionType::Lognormal => {
                Sizes::log_normal(value(median), value(given.sigma.map(|q| q.0)))
            }
        };
        Ok(with(with(sizes, min, Sizes::at_least), max, Sizes::at_most))
    }

    fn sieve(&mut self, key: &Key, given: &Distribution) -> Result<Sizes, InputError> {
        let mut rows = match (&given.file, &given.sizes, &given.passing) {
            (Some(file), ..) => {
                let unit = self.length_unit(key, given.unit.as_deref())?;
                let (path, bytes) =
                    self.source.read(&key.name("file"), file, MAX_SIEVE_MEGABYTES)?;
                let dialect = self.source.dialect(given.separator, given.decimal);
                sieve::read(&TableText::decode(&path, &bytes, dialect)?, unit)?
            }
            (_, Some(sizes), Some(passing)) if sizes.len() == passing.len() => sizes
                .iter()
                .zip(passing)
                .map(|(size, passing_share)| [size.0, passing_share.0])
                .collect(),
            _ => {
                return Err(self
                    .source
                    .error(&key.name("passing"), "give one share for each of the `sizes`"));
            }
        };
        // Everything passes the widest sieve, so a table that holds the value 100 is in percent.
        if rows.iter().any(|row| row[1] == 100.0) {
            rows.iter_mut().for_each(|row| row[1] /= 100.0);
        }
        // Standard sieves halve the opening each time, so what passes the finest gets sizes down to half its opening.
        let finest = rows.iter().copied().min_by(|a, b| a[0].total_cmp(&b[0]));
        if let Some([opening, passing_share]) =
            finest.filter(|[_, passing_share]| *passing_share > 0.0)
        {
            rows.push([opening / 2.0, 0.0]);
            self.warnings.push(format!(
                "{key}: {}% passes the finest sieve, and is given sizes down to half its opening, {} m; \
                 to choose that size, add it with 0%",
                short(100.0 * passing_share),
                short(opening / 2.0)
            ));
        }
        Ok(Sizes::sieve(&rows))
    }
}
