//! Outlets, the bodies in the way of inlets, and the end of a step. The host learns of them all in one read-back.

use super::data;
use super::forecast::{revised, with_spare};
use super::grid::Grid;
use super::interface::{Exit, Region, StepSummary};
use super::system::{MeasureKind, Metadata, ResidentBodies, checked};
use super::units::{to_f64, to_quaternion};
use crate::constants::{MOMENT, TOTALS};
use crate::error::Result;
use crate::runtime::session::{Params, items};
use crate::runtime::usage::Stage;

impl ResidentBodies {
    fn upload_regions(&mut self, name: &'static str, regions: &[Region]) -> Result<()> {
        let regions: Result<Vec<_>> =
            regions.iter().map(|region| self.describe_region(region)).collect();
        self.write_if_changed(name, &regions?)
    }

    /// After an accepted substep that ends at `time`: counts the bodies that have crossed a measure, and removes those
    /// whose centres have entered one of the `outlets`.
    pub fn follow_paths(&mut self, outlets: &[Region], time: f64) -> Result<()> {
        self.begin(Stage::Measures)?;
        self.sum_measures(&[MeasureKind::Flow])?;
        self.accept_measures(&[MeasureKind::Flow]);
        if !outlets.is_empty() {
            self.upload_regions("outlets", outlets)?;
            self.session.reserve(&["exits"], self.metadata.slots)?;
            let params =
                Params { operand: self.substep_ends.len() as u32, mode: outlets.len() as u32 };
            self.run_by_itself("remove_in_outlets", Stage::Flows, params)?;
            self.substep_ends.push(time);
        }
        Ok(())
    }

    /// Queues the first so many items of the two lists that the host reads: the exits, and the bodies that reach into
    /// any of so many `inlets`.
    fn queue_lists(&mut self, [exits, obstacles]: [usize; 2], inlets: usize) -> Result<()> {
        self.session.stage = Stage::Flows;
        self.session.reserve(&["removals"], exits)?;
        self.session.run("gather_exits", exits, Params::NONE);
        self.session.clear("obstacle_count", 1)?;
        if inlets > 0 {
            self.session.reserve(&["obstacles"], obstacles)?;
            self.run_on_bodies(
                "find_obstacles",
                Params { operand: obstacles as u32, mode: inlets as u32 },
            );
        }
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
        self.queue_lists([count, 0], 0)?;
        let [bytes] = self.session.read_all([("removals", count)])?;
        self.take_exits(&bytes, count)
    }

    /// Ends a step: wraps the positions into the periodic cell, sums over the bodies, and fits the grid to them anew if
    /// they have spread or drifted far. It lists the bodies that reach into any of the `inlets`.
    pub fn end_step(&mut self, inlets: &[Region]) -> Result<StepSummary> {
        let (extras, bins) = (self.metadata.extras.len(), self.measure_bins());
        self.upload_regions("inlets", inlets)?;
        self.begin(Stage::Measures)?;
        self.session.clear("status", 1)?;
        self.session.clear("reported", extras)?;
        self.sum(&["end_step"], MOMENT..TOTALS + 1);
        self.sum_measures(&[MeasureKind::Mixing])?;
        self.accept_measures(&[MeasureKind::Mixing]);

        let guess = |is_used: bool, count: usize| if is_used { with_spare(count) } else { 0 };
        let mut lengths = [
            guess(!self.substep_ends.is_empty(), self.forecast.exits),
            guess(!inlets.is_empty(), self.forecast.obstacles),
        ];
        let (counts, [status, reported, bins, removals, obstacles, ..]) = loop {
            self.queue_lists(lengths, inlets.len())?;
            let bytes = self.session.read_all([
                ("status", 1),
                ("reported", extras),
                ("step_bins", bins),
                ("removals", lengths[0]),
                ("obstacles", lengths[1]),
                ("exit_count", 1),
                ("obstacle_count", 1),
            ])?;
            let counts = [5, 6].map(|k| items::<u32>(&bytes[k]).sum::<u32>() as usize);
            if counts[0] <= lengths[0] && counts[1] <= lengths[1] {
                break (counts, bytes);
            }
            lengths = counts;
        };
        self.forecast.exits = revised(self.forecast.exits, counts[0]);
        self.forecast.obstacles = revised(self.forecast.obstacles, counts[1]);
        self.session.clear("step_bins", self.measure_bins())?;
        let (status, exits) = (checked(&status)?, self.take_exits(&removals, counts[0])?);

        let Metadata { units, grid, present, .. } = self.metadata;
        let obstacle = |own: data::Obstacle| {
            (
                own.id,
                grid.origin + to_f64(&own.centre) * units.length,
                to_quaternion(own.orientation),
            )
        };
        let mut obstacles: Vec<_> = items(&obstacles).take(counts[1]).map(obstacle).collect();
        obstacles.sort_unstable_by_key(|obstacle| obstacle.0);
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
            obstacles,
            bins: self.read_measures(&bins),
        })
    }
}
