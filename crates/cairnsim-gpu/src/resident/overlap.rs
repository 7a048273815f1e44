//! The measurement of overlap, and its removal by a projection of the positions.

use super::interface::OverlapReport;
use super::system::ResidentSpheres;
use super::units::to_f64;
use crate::constants::{CHOOSING, WRITING};
use crate::error::Result;
use crate::runtime::session::Params;
use crate::runtime::usage::Stage;
use crate::sweep::Sweeps;
use cairnsim_solve::Options;
use glam::DVec3;

impl ResidentSpheres {
    /// Finds the deepest overlap. If `h` is not zero, the spheres have just moved for that time, and their paths are
    /// also checked for tunnelling.
    pub fn measure_overlap(&mut self, h: f64) -> Result<OverlapReport> {
        self.begin_stage(Stage::MeasureOverlap, -h / 2.0, 0.0)?;
        self.fill_grid(false)?;
        self.session.reserve(&["depths"], self.metadata.slots)?;
        self.run_on_spheres("measure_overlap", Params::NONE);
        for mode in [CHOOSING, WRITING] {
            self.run_on_spheres("find_deepest_pair", Params::mode(mode));
        }
        let status = self.read_status()?;
        let depth = f32::from_bits(status.deepest);
        let deepest = (depth > 0.0).then_some((depth.into(), status.deepest_pair));
        Ok(OverlapReport { deepest, tunnelled: status.tunnelled != 0 })
    }

    /// Makes one frictionless projection of the positions, with all contacts whose gap is below `margin`, in sizes of
    /// the pair. `options` gives the solver's options for that number of contacts.
    ///
    /// Returns the number of contact updates, and the spheres' sum of mass times displacement in kg m.
    pub fn remove_overlap(
        &mut self,
        margin: f64,
        options: impl FnOnce(usize) -> Options,
    ) -> Result<(u64, DVec3)> {
        let units = self.metadata.units;
        self.begin_stage(Stage::RemoveOverlap, 0.0, margin)?;
        self.list_contacts()?;
        self.build_problem("build_projection", units.length, false)?;
        let (options, expected) = (options(self.contacts), &mut self.expected.projection_sweeps);
        let outcome = Sweeps::solve(&mut self.plan, &mut self.session, &options, expected)?;
        self.sum("project", self.metadata.slots, 0)?;
        let moment = to_f64(&self.read_status()?.sums[0]) * units.force();
        Ok(((outcome.sweeps * self.contacts) as u64, moment))
    }
}
