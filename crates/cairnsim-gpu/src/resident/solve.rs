//! The velocity problem: its contact laws, its solve, and the second solve for restitution that `restitution.wgsl`
//! explains.

use super::data;
use super::interface::ContactLaw;
use super::system::{CacheSize, ResidentSpheres};
use crate::constants::{AFTER_MOVE, SCALING, WRITING};
use crate::error::Result;
use crate::runtime::session::Params;
use crate::runtime::usage::Stage;
use crate::sweep::Sweeps;
use cairnsim_solve::{Options, Outcome};

impl ResidentSpheres {
    /// Replaces the contact laws. They are the lower triangle of the table of all pairs of materials, row by row.
    pub fn set_laws<'a>(&mut self, laws: impl Iterator<Item = ContactLaw<'a>>) -> Result<()> {
        let (units, mut points) = (self.metadata.units, Vec::new());
        let convert = |law: ContactLaw| {
            let curves = law.curves.unwrap_or_default().map(|curve| {
                points.extend(
                    curve.iter().map(|&[speed, value]| [units.scalar(speed), value as f32]),
                );
                [points.len() - curve.len(), points.len()].map(|end| end as u32)
            });
            data::Law {
                curves: bytemuck::cast(curves),
                friction: law.friction as f32,
                static_friction: law.static_friction as f32,
                restitution: law.restitution as f32,
                cohesion: (law.cohesion / units.force()) as f32,
                range: law.cohesion_range.map_or(-1.0, |range| units.scalar(range)),
                rolling: law.rolling_friction as f32,
                spinning: law.spinning_friction as f32,
                is_varying: law.curves.is_some().into(),
            }
        };
        let laws: Vec<_> = laws.map(convert).collect();
        if laws != self.laws || points != self.curves {
            self.session.write("laws", &laws)?;
            self.session.write("curves", &points)?;
            (self.laws, self.curves) = (laws, points);
        }
        Ok(())
    }

    /// Builds the velocity problem: colours the contacts that were found, and gives each its law and its warm start.
    pub fn build_blocks(&mut self) -> Result<()> {
        self.session.stage = Stage::BuildBlocks;
        let velocity_unit = self.metadata.units.length / self.settings.h;
        self.build_problem("build_constraints", velocity_unit, self.settings.has_rolling)
    }

    /// Solves for the inelastic impulses, and caches their forces as the next warm start.
    pub fn solve(&mut self, options: &Options) -> Result<Outcome> {
        (self.session.stage, self.has_impacts) = (Stage::Solve, false);
        let expected = &mut self.expected.velocity_sweeps;
        let outcome = Sweeps::solve(&mut self.plan, &mut self.session, options, expected)?;
        self.session.stage = Stage::BuildBlocks;
        self.session.reserve(&["cached_keys", "cached_forces"], self.contacts)?;
        self.session.clear("cached_ranges", self.metadata.ids)?;
        self.run_on_contacts("cache_forces", Params::NONE);
        self.metadata.cache =
            CacheSize { contacts: self.contacts, has_rolling: self.settings.has_rolling };
        Ok(outcome)
    }

    /// Turns the solved problem into that of restitution. Returns whether any contact must part, in which case
    /// [`Self::solve_impacts`] must follow.
    pub fn find_impacts(&mut self) -> Result<bool> {
        self.session.reserve(&["external_work"], self.contacts)?;
        self.run_on_contacts("set_restitution_biases", Params::NONE);
        Ok(self.contacts > 0 && self.read_status()?.bounces != 0)
    }

    /// Solves the problem of restitution, and finds how far each island can go from the inelastic solution towards
    /// this one without gaining energy.
    pub fn solve_impacts(&mut self, options: &Options) -> Result<Outcome> {
        let slots = self.metadata.slots;
        self.session.stage = Stage::Solve;
        self.session.reserve(&["inelastic_bodies", "parents", "impact_factors"], slots)?;
        self.run_on_spheres("save_inelastic_solve", Params::NONE);
        let expected = &mut self.expected.impact_sweeps;
        let outcome = Sweeps::solve(&mut self.plan, &mut self.session, options, expected)?;
        self.session.stage = Stage::Integrate;
        self.session.clear("fixed_sums", slots)?;
        self.run_on_contacts("join_islands", Params::NONE);
        for mode in [SCALING, WRITING] {
            self.run_on_spheres("sum_work", Params::mode(mode));
        }
        self.run_on_spheres("limit_impacts", Params::NONE);
        self.has_impacts = true;
        Ok(outcome)
    }

    /// Adds the velocities of restitution to the spheres, once they have moved and the substep is accepted.
    pub fn apply_restitution(&mut self) {
        if self.has_impacts {
            self.session.stage = Stage::Integrate;
            self.run_on_spheres("apply_impacts", Params::mode(AFTER_MOVE));
        }
    }
}
