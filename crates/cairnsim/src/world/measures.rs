//! The world's measures.

use super::World;
use super::ranks::Request;
use crate::base::error::Result;
use crate::base::ids::MeasureId;
use crate::measures::Accumulator;
use crate::model::measure::{Field, Measure};

/// Measuring.
impl World {
    /// Adds a measure.
    pub fn add_measure(&mut self, measure: Measure) -> Result<MeasureId> {
        self.state.accumulators.push(Accumulator::new(
            measure,
            &self.state.bodies,
            &self.state.materials,
        )?);
        Ok(MeasureId(self.state.accumulators.len() - 1))
    }

    /// The names and values of a measure after the last step. Each value is either a total so far or
    /// a mean over that step.
    pub fn readings(&self, id: MeasureId) -> Vec<(&'static str, f64)> {
        self.state
            .accumulators
            .get(id.0)
            .map_or(Vec::new(), |accumulator| accumulator.readings(&self.state.bodies))
    }

    /// Whether the last step was within a measure's `active` times.
    #[doc(hidden)]
    pub fn is_measuring(&self, id: MeasureId) -> bool {
        self.state.accumulators.get(id.0).is_some_and(|accumulator| accumulator.is_active)
    }

    /// The time from which each measure is taken, in s.
    #[doc(hidden)]
    pub fn measure_starts(&self) -> impl Iterator<Item = f64> {
        self.state.accumulators.iter().map(Accumulator::start)
    }

    /// The field of a measure, if it has one. A field of means exists only once the measure has been active for a step.
    pub fn field(&self, id: MeasureId) -> Option<Field> {
        let state = &self.state;
        self.request(Request::Field(id.0));
        state
            .accumulators
            .get(id.0)?
            .field((&state.bodies, &state.size_classes), &state.collisions.0)
    }

    /// The field of each wall measure in turn, with the means of its pressure and its shear since [`Self::begin_maps`].
    pub fn maps(&self) -> Vec<Field> {
        self.state.accumulators.iter().filter_map(|own| own.map(&self.state.bodies)).collect()
    }

    /// Begins the time over which the next [maps](Self::maps) are means.
    pub fn begin_maps(&mut self) {
        self.state.accumulators.iter_mut().for_each(Accumulator::begin_map);
    }

    /// The [profile](Measure::profile) of a wall measure that has been active for a step. For the `position` in m or
    /// the `angle` in degrees at the middle of each bin, it has the mean `normal_force` and `shear_force` in N, the
    /// `wear` and the `friction_work` in J, and any `impact_wear` in m³.
    pub fn profile(&self, id: MeasureId) -> Option<Field> {
        self.state.accumulators.get(id.0)?.profile()
    }
}
