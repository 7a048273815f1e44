//! Builds the deforming cell of `[cell]`.

use super::{Builder, with};
use crate::base::error::InputError;
use crate::base::messages::seconds;
use crate::parse::units::{Kind, StrainRate, Stress};
use crate::scene::{Key, schema};
use cairnsim::{Component, Deformation};

/// The name of the cell's track.
pub(crate) const CELL_TRACK: &str = "cell";

impl Builder<'_> {
    /// Call it after all other tables, so that the engine can refuse those that a cell cannot have.
    pub(super) fn cell(&mut self, tables: &schema::Scene) -> Result<(), InputError> {
        let Some(given) = &tables.cell else { return Ok(()) };
        self.deform_cell(given)?;
        self.names.reserve_name(CELL_TRACK, None).map_err(|_| {
            let reason = format!("its track is named `{CELL_TRACK}`; give nothing else that name");
            self.source.error(&Key::top("cell"), reason)
        })
    }

    /// Gives the cell these controls, in place of any that it has.
    pub(super) fn deform_cell(&mut self, given: &schema::Cell) -> Result<(), InputError> {
        let key = Key::top("cell");
        let first = with(Deformation::new(), given.max_rate.map(|q| q.0), Deformation::max_rate);
        let mut deformation = self.controls(&key, first, &given.rate, &given.stress)?;
        for (k, schema::Stage { start, rate, stress }) in given.stage.iter().enumerate() {
            let key = key.name("stage").index(k);
            if start.0 >= self.duration {
                self.warnings
                    .push(format!("{key} starts at {}, after the run is over", seconds(start.0)));
            }
            deformation = self.controls(&key, deformation.stage(start.0), rate, stress)?;
        }
        let set = self.world.set_cell(deformation);
        set.map_err(|error| self.source.engine_error(&Key::default(), error))
    }

    /// Refuses a change of the control at the key `cell.WITHIN` if a later stage has replaced that control by now.
    pub(super) fn refuse_replaced_control(
        &self,
        given: &schema::Cell,
        within: &[&str],
    ) -> Result<(), InputError> {
        let (later, name) = match within {
            ["rate" | "stress", name, ..] => (0, name),
            ["stage", index, "rate" | "stress", name, ..] => {
                (index.parse().map_or(0, |index: usize| index + 1), name)
            }
            _ => return Ok(()),
        };
        let Some(own) = Component::ALL.iter().position(|own| own.name() == *name) else {
            return Ok(());
        };
        let replaces = |(_, stage): &(usize, &schema::Stage)| {
            stage.start.0 <= self.world.time()
                && (stage.rate.all()[own].is_some() || stage.stress.all()[own].is_some())
        };
        given.stage.iter().enumerate().skip(later).rfind(replaces).map_or(Ok(()), |(k, _)| {
            let reason = format!("has controlled `{name}` since its start; change it there");
            Err(self.source.error(&Key::top("cell").name("stage").index(k), reason))
        })
    }

    /// Adds the rates and stresses of the table at `key`.
    fn controls(
        &mut self,
        key: &Key,
        mut deformation: Deformation,
        rates: &schema::Rates,
        stresses: &schema::Stresses,
    ) -> Result<Deformation, InputError> {
        for (component, given) in
            Component::ALL.into_iter().zip(rates.all().into_iter().zip(stresses.all()))
        {
            let key_of = |table| key.name(table).name(component.name());
            deformation = match given {
                (Some(_), Some(_)) => {
                    let reason = "has a `rate` too; give one or the other, and change between them in a `stage`";
                    return Err(self.source.error(&key_of("stress"), reason));
                }
                (Some(rate), None) => {
                    let rate =
                        self.time_function(&key_of("rate"), rate, &[StrainRate::DIMENSION])?;
                    deformation.rate(component, move |time| rate(time))
                }
                (None, Some(stress)) => {
                    let stress =
                        self.time_function(&key_of("stress"), stress, &[Stress::DIMENSION])?;
                    deformation.stress(component, move |time| stress(time))
                }
                (None, None) => deformation,
            };
        }
        Ok(deformation)
    }
}
