//! Outlets, and the end of a step. The host learns of the exits, the totals and the poses of new particles in one read-back.

use super::data;
use super::forecast::{revised, with_spare};
use super::grid::Grid;
use super::inlets::Offers;
use super::interface::{Exit, Region, StepSummary};
use super::system::{MeasureKind, Metadata, ResidentBodies, checked};
use super::units::to_f64;
use crate::constants::{MOMENT, TOTALS};
use crate::error::Result;
use crate::runtime::session::{Params, items};
use crate::runtime::usage::Stage;

impl ResidentBodies {
    /// After an accepted substep that ends at `time`: counts the bodies that have crossed a measure, and removes those
    /// whose centres have entered one of the `outlets`.
    pub fn follow_paths(&mut self, outlets: &[Region], time: f64) -> Result<()> {
        self.begin(Stage::Measures)?;
        self.sum_measures(&[MeasureKind::Flow])?;
        self.accept_measures(&[MeasureKind::Flow]);
        if !outlets.is_empty() {
            let regions: Result<Vec<_>> =
                outlets.iter().map(|region| self.describe_region(region)).collect();
            self.write_if_changed("outlets", &regions?)?;
            self.session.reserve(&["exits"], self.metadata.slots)?;
            let params =
                Params { operand: self.substep_ends.len() as u32, mode: outlets.len() as u32 };
            self.run_by_itself("remove_in_outlets", Stage::Flows, params)?;
            self.substep_ends.push(time);
        }
        Ok(())
    }

    /// Queues the copying of the first so many exits to `removals`.
    fn gather_exits(&mut self, count: usize) -> Result<()> {
        self.session.stage = Stage::Flows;
        self.session.reserve(&["removals"], count)?;
        self.session.run("gather_exits", count, Params::NONE);
        Ok(())
    }

    /// The exits in the bytes of `removals`, in their order. From now on their bodies count as gone.
    fn take_exits(&mut self, bytes: &[u8], count: usize) -> Result<Vec<Exit>> {
        let (mut removals, units): (Vec<data::Removal>, _) =
            (items(bytes).take(count).collect(), self.metadata.units);
        removals.sort_unstable_by_key(|own| (own.substep, own.outlet, own.body.tag.id));
        let (present, ends) = (&mut self.metadata.present, std::mem::take(&mut self.substep_ends));
        let exit = |data::Removal { body, outlet, substep, .. }| {
            present.count = present.count.saturating_sub(1);
            present.mass -= f64::from(body.position.mass) * units.mass;
            present.size -= f64::from(body.tag.size) * units.length;
            let time = ends.get(substep as usize).copied().unwrap_or_default();
            Exit { outlet: outlet as usize, time, state: units.state(body) }
        };
        let exits = removals.into_iter().map(exit).collect();
        self.session.clear("exit_count", 1).map(|()| exits)
    }

    /// The bodies that have left since the last step ended, for a caller that cannot wait for the end of this one.
    pub fn exits(&mut self) -> Result<Vec<Exit>> {
        if self.substep_ends.is_empty() {
            return Ok(Vec::new());
        }
        let count = self.session.read::<u32>("exit_count", 1)?.iter().sum::<u32>() as usize;
        self.begin(Stage::Flows)?;
        self.gather_exits(count)?;
        let [bytes] = self.session.read_all([("removals", count)])?;
        self.take_exits(&bytes, count)
    }

    /// Ends a step: wraps the positions into the periodic cell, sums over the bodies, and fits the grid to them anew if
    /// they have spread or drifted far. It finds room for the particles of the `offers`.
    pub fn end_step(&mut self, offers: &Offers) -> Result<StepSummary> {
        let (extras, bins) = (self.metadata.extras.len(), self.measure_bins());
        self.begin(Stage::Measures)?;
        self.session.clear("status", 1)?;
        self.session.clear("reported", extras)?;
        self.sum(&["end_step"], MOMENT..TOTALS + 1);
        self.sum_measures(&[MeasureKind::Mixing])?;
        self.accept_measures(&[MeasureKind::Mixing]);

        let mut placing = self.forecast.placing.with_spare();
        let mut room =
            if self.substep_ends.is_empty() { 0 } else { with_spare(self.forecast.exits) };
        let (status, count, poses, [reported, bins, removals]) = loop {
            self.gather_exits(room)?;
            self.queue_placing(offers, placing)?;
            let [status, reported, bins, removals, count, particles] = self.session.read_all([
                ("status", 1),
                ("reported", extras),
                ("step_bins", bins),
                ("removals", room),
                ("exit_count", 1),
                ("particles", offers.count(placing)),
            ])?;
            let (status, count) = (checked(&status)?, items::<u32>(&count).sum::<u32>() as usize);
            match self.take_poses(offers, &mut placing, (&particles, status.has_changed as usize)) {
                Some(poses) if count <= room => {
                    break (status, count, poses, [reported, bins, removals]);
                }
                _ => room = count,
            }
        };
        self.forecast.exits = revised(self.forecast.exits, count);
        self.session.clear("step_bins", self.measure_bins())?;
        let exits = self.take_exits(&removals, count)?;

        let Metadata { units, grid, present, .. } = self.metadata;
        let [moment, totals] = [MOMENT, TOTALS].map(|entry| to_f64(&status.sums[entry as usize]));
        let [kinetic, mass, not_lost] = totals.into();
        let centre = grid.origin + moment * units.length / f64::max(mass, 1e-30);
        self.metadata.bounds = (not_lost > 0.0).then(|| units.bounds(status.bounds));
        if let Some(bounds @ [low, high]) = self.metadata.bounds {
            let best = Grid::new(
                &self.space.cell,
                grid.cell_width,
                centre.clamp(low, high),
                bounds,
                present.count,
            );
            if !grid.is_near(&best) {
                (self.metadata.grid, self.walls.is_current) = (best, false);
            }
        }
        // The item of a removed body was cleared and not written again, so its radius is zero.
        let reported = items::<data::Body>(&reported).filter(|body| body.position.radius > 0.0);
        Ok(StepSummary {
            kinetic: kinetic * units.energy(),
            elastic: self.metadata.deflected.energy.iter().sum::<f64>()
                + self.metadata.bonds.energy,
            moment: centre * (mass * units.mass),
            reported: reported.map(|body| units.state(body)).collect(),
            exits,
            poses,
            bins: self.read_measures(&bins),
        })
    }
}
