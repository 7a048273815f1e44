//! What changes with time: `motion`, and `gravity`.

use super::Builder;
use super::bodies::with;
use super::forces::constant;
use crate::base::error::InputError;
use crate::base::messages::seconds;
use crate::formats::series::{self, Request};
use crate::parse::formula::Course;
use crate::parse::table::Sheet;
use crate::parse::text;
use crate::parse::units::{Acceleration, Angle, Dimension, Kind, Length, Speed, Spin};
use crate::scene::spellings::{Signal, Three};
use crate::scene::{Key, schema};
use cairnsim::Motion;
use std::sync::Arc;

const MAX_TABLE_MEGABYTES: u64 = 500;
/// A formula is tried at this many times before the run.
const TRIALS: u32 = 1000;

impl Builder<'_> {
    pub(super) fn motion(
        &mut self,
        key: &Key,
        given: &schema::Motion,
    ) -> Result<Motion, InputError> {
        let mut motion = Motion::new();
        if let Some(shift) = &given.translate {
            let rates = [Length::DIMENSION, Speed::DIMENSION, Acceleration::DIMENSION];
            let shift = self.courses(&key.name("translate"), shift, &rates)?;
            if let Some(axis) = self.across
                && self.trials().any(|time| shift(time)[axis] != shift(0.0)[axis])
            {
                let key = key.name("translate").index(axis);
                return Err(self
                    .source
                    .error(&key, "moves out of the plane of this 2D problem; make it 0"));
            }
            motion = motion.translate(shift);
        }
        match (given.axis, &given.angle, given.pivot) {
            (Some(axis), Some(angle), pivot) => {
                let angle =
                    self.course(&key.name("angle"), angle, &[Angle::DIMENSION, Spin::DIMENSION])?;
                motion = motion.rotate(axis.0, move |t| angle(t));
                Ok(with(motion, pivot.map(|v| v.0), Motion::pivot))
            }
            (None, None, None) if given.translate.is_some() => Ok(motion),
            _ => Err(self.source.error(
                key,
                "give `translate`, or `axis` and `angle` (and perhaps a `pivot`), or both",
            )),
        }
    }

    pub(super) fn gravity(
        &mut self,
        given: &Three<Signal<Acceleration>>,
    ) -> Result<(), InputError> {
        let key = Key::top("simulation");
        let set = match constant(given) {
            Some(gravity) => self.world.set_gravity(gravity),
            None => {
                let course =
                    self.courses(&key.name("gravity"), given, &[Acceleration::DIMENSION])?;
                self.world.vary_gravity(course)
            }
        };
        set.map_err(|error| self.source.refusal(&key, error))
    }

    fn trials(&self) -> impl Iterator<Item = f64> {
        (0..=TRIALS).map(|k| self.duration.max(0.0) * f64::from(k) / f64::from(TRIALS))
    }

    pub(super) fn courses<K>(
        &mut self,
        key: &Key,
        Three(given): &Three<Signal<K>>,
        dimensions: &[&'static Dimension],
    ) -> Result<impl Fn(f64) -> [f64; 3] + use<K>, InputError> {
        let [x, y, z] = [0, 1, 2].map(|k| self.course(&key.index(k), &given[k], dimensions));
        let courses = [x?, y?, z?];
        Ok(move |t| courses.each_ref().map(|course| course(t)))
    }

    /// One that is never negative.
    pub(super) fn amount<K>(
        &mut self,
        key: &Key,
        given: &Signal<K>,
        dimension: &'static Dimension,
    ) -> Result<Course, InputError> {
        let course = self.course(key, given, &[dimension])?;
        match self.trials().find(|&time| course(time) < 0.0) {
            Some(time) => Err(self
                .source
                .error(key, format!("is negative at t = {}; give zero or more", seconds(time)))),
            None => Ok(course),
        }
    }

    pub(super) fn course<K>(
        &mut self,
        key: &Key,
        given: &Signal<K>,
        dimensions: &[&'static Dimension],
    ) -> Result<Course, InputError> {
        let course: Course = match given {
            Signal::Constant(quantity) => {
                let value = quantity.0;
                Arc::new(move |_| value)
            }
            Signal::Formula(course) => course.clone(),
            Signal::Points(rows) => series::interpolate(rows, 0),
            Signal::File(record) => {
                let (path, bytes) =
                    self.source.read(&key.name("file"), &record.file, MAX_TABLE_MEGABYTES)?;
                let unit = record.unit.as_ref().map(|unit| Dimension::unit_among(dimensions, unit));
                let unit =
                    unit.transpose().map_err(|why| self.source.error(&key.name("unit"), why))?;
                let request = Request { column: record.column.as_deref(), unit, dimensions };
                let dialect = self.source.dialect(record.separator, record.decimal);
                let sheet = Sheet { path: &path, text: &text::of_table(&path, &bytes)?, dialect };
                let (mut rows, order) = series::read_record(sheet, &request)?;
                rows.iter_mut().for_each(|row| row[1] *= record.scale.map_or(1.0, |q| q.0));
                if let Some([start, _]) = rows.first().filter(|row| row[0] >= self.duration) {
                    self.warnings.push(format!(
                        "{key} starts at {}, after the run is over; check the unit of its times",
                        seconds(*start)
                    ));
                }
                series::interpolate(&rows, order)
            }
        };
        match self.trials().find(|&time| !course(time).is_finite()) {
            Some(time) => Err(self.source.error(
                key,
                format!("is not a finite number at t = {}; mend the formula", seconds(time)),
            )),
            None => Ok(course),
        }
    }
}
