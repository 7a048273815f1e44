//! The dispatches of each phase of an attempt. `control.wgsl` explains how the device chooses among the phases.

use super::data::Counts;
use super::forecast::with_spare;
use super::system::{LoadTarget, MeasureKind, ResidentBodies};
use crate::constants::{
    BOUNCED, BOUNCING, COUNTING, ERRORS, GRID_LEVELS, GROUP, KICKED, LISTING_CONTACTS,
    LISTING_COPIES, LISTING_PAIRS, MEASURING, MOVING, PARTED, PARTING, PHASES, PREDICTING,
    PROJECTED, SCALING, SEARCHING, SELECTING, SOLVED, SOLVING, SORTING, TOTALS, WARM_START,
    WRITING,
};
use crate::error::Result;
use crate::runtime::session::Params;
use crate::runtime::usage::Stage;
use cairnsim_tuning::gpu::{GROUPS_PER_ROW, TILE_BATCHES};
use cairnsim_tuning::projection::{GRANULAR_RINGS, LOCAL_ROUNDS};
use glam::DVec3;
use std::ops::Range;

/// The contacts of a section, which one workgroup sweeps.
pub(super) const SECTION_CONTACTS: usize = GROUP * TILE_BATCHES;

/// The index in `Status::outcomes` of the solve that a phase builds, makes or applies.
pub(super) fn solve_number(phase: u32) -> usize {
    (u32::from(phase >= BOUNCING) + u32::from(phase > BOUNCED) + phase / PHASES) as usize
}

impl ResidentBodies {
    /// Grows the buffers of an attempt, so that its lists can be this long, and notes their room in the scene.
    pub(super) fn reserve_lists(&mut self, wanted: Counts) -> Result<()> {
        let (slots, bodies) = (self.metadata.slots, self.metadata.slots + self.walls.carriers + 1);
        let (is_general, resists, may_bounce) =
            (self.is_general(), self.settings.resists, self.scene.may_bounce != 0);
        let old = self.room();
        let [pairs, contacts, copies] = [
            (old.pairs, wanted.pairs),
            (old.contacts, wanted.contacts),
            (old.copies, wanted.copies),
        ]
        .map(|(old, wanted)| old.max(wanted));
        let only = |is_needed: bool, count: usize| if is_needed { count } else { 0 };
        let count = contacts as usize;
        let arrays: [(&[_], _); 16] = [
            (&["neighbourhoods", "body_depths", "contact_starts", "parents"], slots + 1),
            (&["velocities", "mobilities", "copy_counts"], bodies),
            (&["frames"], only(is_general, bodies)),
            (&["impact_changes", "struck"], only(may_bounce, slots)),
            (&["pairs", "pair_points", "pair_depths"], pairs as usize),
            (
                &[
                    "contacts",
                    "geometries",
                    "solver_indices",
                    "normals",
                    "biases",
                    "even_impulses",
                    "odd_impulses",
                    "forces",
                    "anchors",
                ],
                count,
            ),
            (&["arms", "levers"], only(is_general, count)),
            (&["resistances"], only(resists, count)),
            (&["extra_loads"], only(resists || may_bounce, count)),
            (
                &["springs", "deflections", "trial_deflections"],
                only(self.scene.is_elastic != 0, count),
            ),
            (&["links"], only(self.settings.has_heat, count)),
            (&["contact_records"], only(self.settings.records_contacts, count)),
            (&["tiles"], count.div_ceil(GROUP)),
            (&["section_norms"], count.div_ceil(SECTION_CONTACTS)),
            (&["copies", "shares", "copy_keys", "copy_velocities"], copies as usize),
            (&["splits"], copies as usize / 2),
        ];
        arrays.into_iter().try_for_each(|(names, count)| self.session.reserve(names, count))?;
        self.session.alias("copy_starts", "copy_counts");
        self.bind_latest_deflections();
        self.scene.room = Counts { pairs, contacts, copies, splits: 0 };
        Ok(())
    }

    /// Queues the counting sort of the bodies into the grid's cells, or if `is_sorting`, into the order for the slots.
    pub(super) fn fill_grid(&mut self, is_sorting: bool) -> Result<()> {
        let (slots, grid) = (self.metadata.slots, self.metadata.grid);
        let cells =
            if is_sorting { grid.sorting_cells() + slots } else { grid.levels().1 as usize };
        let arrays = [
            "bounding_spheres",
            "cell_entries",
            "unsorted_members",
            "cell_members",
            "cell_spheres",
        ];
        self.session.reserve(&arrays, slots)?;
        self.session.zero("cell_counts", cells + 1 + GRID_LEVELS)?;
        self.session.alias("cell_starts", "cell_counts");
        self.run_on_bodies(
            "count_cells",
            Params { operand: cells as u32, mode: SORTING * u32::from(is_sorting) },
        );
        self.session.scan("cell_starts", cells + 1)?;
        self.run_on_bodies("fill_cells", Params::NONE);
        self.run_on_bodies("sort_cells", Params::NONE);
        Ok(())
    }

    fn check_room(&mut self, list: u32) {
        self.session.run("check_room", 1, Params::mode(list));
    }

    /// Queues a kernel with a thread for each pair that there is room for.
    fn run_on_pairs(&mut self, kernel: &'static str, params: Params) {
        self.session.run(kernel, self.room().pairs as usize, params);
    }

    /// The same for each contact.
    fn run_on_contacts(&mut self, kernel: &'static str) {
        self.session.run(kernel, self.room().contacts as usize, Params::NONE);
    }

    fn list_pairs(&mut self) -> Result<()> {
        self.fill_grid(false)?;
        self.run_on_bodies("find_pairs", Params::NONE);
        self.check_room(LISTING_PAIRS);
        Ok(())
    }

    fn list_contacts(&mut self) -> Result<()> {
        self.touch_bonds(COUNTING);
        self.touch(COUNTING);
        self.session.scan("contact_starts", self.metadata.slots + 1)?;
        self.check_room(LISTING_CONTACTS);
        self.touch(WRITING);
        self.touch_bonds(WRITING);
        Ok(())
    }

    fn touch(&mut self, mode: u32) {
        self.run_on_pairs("touch_bodies", Params::mode(mode));
        self.session.run("touch_walls", self.metadata.slots + 1, Params::mode(mode));
    }

    fn touch_bonds(&mut self, mode: u32) {
        if self.metadata.bonds.count > 0 {
            self.run_on_bodies("touch_bonds", Params::mode(mode));
        }
    }

    /// The workgroups for the sections of the present phase's solve, and those for its split bodies. Each kernel strides
    /// over its items, so these only have to be about right.
    fn solve_groups(&self) -> [usize; 2] {
        let solve = self.forecast.solves[solve_number(self.session.phase)];
        let Counts { contacts, splits, .. } = match solve.counts.contacts {
            0 => Counts { splits: self.room().copies / 2, ..self.room() },
            _ => solve.counts,
        };
        let groups = |count: u32, each: usize| {
            with_spare(count as usize).div_ceil(each).min(GROUPS_PER_ROW - 2)
        };
        [groups(contacts, SECTION_CONTACTS), groups(splits, GROUP)]
    }

    fn build_tiles(&mut self) -> Result<()> {
        let (bodies, copies) =
            (self.metadata.slots + self.walls.carriers + 1, self.room().copies as usize);
        self.session.run("build_solver_bodies", bodies, Params::NONE);
        self.session.dispatch("build_tiles", self.solve_groups()[0], 0, Params::NONE);
        self.check_room(LISTING_COPIES);
        self.session.scan("copy_starts", bodies)?;
        self.session.run_strided("list_copies", copies, Params::NONE);
        self.session.run("place_copies", copies, Params::NONE);
        Ok(())
    }

    fn sweep(&mut self, params: Params) {
        let [tiles, splits] = self.solve_groups();
        self.session.dispatch("sweep_tiles", tiles, 0, params);
        self.session.dispatch("merge_copies", 2 + splits, 0, params);
    }

    fn move_carriers(&mut self) {
        if self.walls.carriers > 0 {
            self.session.run(
                "move_carriers",
                self.walls.parts.len().max(self.walls.carriers),
                Params::NONE,
            );
        }
    }

    /// The walls' parts and then the bodies with extras, up to the last one that is tracked. This is the order in which
    /// `load_index` in `loads.wgsl` numbers their loads.
    pub(super) fn load_targets(&self) -> Vec<LoadTarget> {
        let bodies = self.metadata.extras.iter().map(|owner| LoadTarget {
            tracked_id: owner.is_tracked.then_some(owner.id),
            arm: DVec3::ZERO,
        });
        let mut targets: Vec<_> = self.walls.parts.iter().copied().chain(bodies).collect();
        let last = targets.iter().rposition(|target| target.tracked_id.is_some());
        targets.truncate(last.map_or(0, |last| last + 1));
        targets
    }

    /// The bins of those loads, and those of their parts that come from pinched bodies.
    pub(super) fn load_bins(&self) -> [Range<usize>; 2] {
        let count = 2 * self.load_targets().len();
        [0..count, count..if self.scene.pinches > 0 { 2 * count } else { count }]
    }

    fn predict(&mut self) -> Result<()> {
        self.list_pairs()?;
        self.list_contacts()?;
        self.session.stage = Stage::BuildBlocks;
        self.build_tiles()?;
        self.run_on_contacts("build_constraints");
        if self.adheres {
            self.run_on_contacts("find_attachments");
        }
        if self.settings.resists {
            self.run_on_contacts("build_resistances");
        }
        if self.scene.is_elastic != 0 {
            self.run_on_contacts("find_stiffnesses");
            self.run_on_contacts("build_springs");
        }
        self.run_on_contacts("guess_impulses");
        if self.metadata.bonds.count > 0 {
            self.build_bonds()?;
        }
        self.sweep(Params::mode(WARM_START));
        Ok(())
    }

    fn limit_impacts(&mut self) -> Result<()> {
        self.run_on_bodies("store_rebounds", Params::NONE);
        self.run_on_contacts("join_islands");
        self.session.zero("fixed_sums", self.metadata.slots)?;
        for mode in [SCALING, WRITING] {
            self.run_on_bodies("sum_work", Params::mode(mode));
        }
        self.run_on_bodies("limit_impacts", Params::NONE);
        Ok(())
    }

    /// Sums all that needs the contacts of the kick, before a projection takes their place.
    fn sum_kick(&mut self) -> Result<()> {
        if self.settings.may_pinch {
            self.examine_chain();
        }
        self.move_carriers();
        if self.deflects() {
            self.store_deflections();
        }
        if self.deflects() && self.adheres {
            self.run_on_contacts("store_attachments");
        }
        if self.settings.has_heat {
            self.find_links()?;
        }
        if self.metadata.bonds.count > 0 {
            self.sum_bonds();
        }
        self.sum(&["sum_bodies", "sum_contacts"], ERRORS..TOTALS);
        self.sum_measures(&[MeasureKind::Bulk, MeasureKind::Wall])?;
        for (bins, operand) in
            self.load_bins().into_iter().zip(0..).filter(|(bins, _)| !bins.is_empty())
        {
            self.sum_bins(
                &[("sum_loads", self.room().contacts as usize)],
                operand,
                ("load_bins", bins),
            )?;
        }
        if self.settings.records_contacts {
            self.run_on_contacts("record_contacts");
        }
        Ok(())
    }

    fn select(&mut self, round: usize) -> Result<()> {
        if round < LOCAL_ROUNDS {
            let rings = (round + 1) * if self.is_granular() { GRANULAR_RINGS } else { 1 };
            (1..=1 + rings as u32)
                .for_each(|ring| self.run_on_pairs("grow_ring", Params::operand(ring)));
        }
        self.list_contacts()?;
        self.build_tiles()?;
        if self.scene.is_elastic != 0 {
            self.run_on_contacts("discount_gaps");
        }
        self.run_on_contacts("build_projection");
        self.run_on_bonds("hold_bonds", Params::NONE);
        Ok(())
    }

    /// Queues so many sweeps of the solve of this `phase`.
    pub(super) fn queue_sweeps(&mut self, phase: u32, sweeps: usize) {
        self.session.phase = phase;
        self.session.stage = if phase > BOUNCING { Stage::RemoveOverlap } else { Stage::Solve };
        (0..sweeps).for_each(|_| self.sweep(Params::NONE));
    }

    /// Queues a phase that is not a solve.
    pub(super) fn queue_phase(&mut self, phase: u32) -> Result<()> {
        debug_assert!(![SOLVING, BOUNCING, PARTING].contains(&(phase % PHASES)));
        self.session.phase = phase;
        self.session.stage = match phase % PHASES {
            PREDICTING => Stage::FindContacts,
            SOLVED | BOUNCED | MOVING => Stage::Integrate,
            KICKED => Stage::Measures,
            SEARCHING | MEASURING => Stage::MeasureOverlap,
            _ => Stage::RemoveOverlap,
        };
        match phase % PHASES {
            PREDICTING => self.predict()?,
            SOLVED => {
                self.run_on_contacts("store_forces");
                if self.scene.may_bounce != 0 {
                    self.run_on_contacts("set_restitution_biases");
                }
                self.run_on_bodies("apply_impulses", Params::NONE);
            }
            BOUNCED => self.limit_impacts()?,
            KICKED => self.sum_kick()?,
            MOVING => self.run_on_bodies("integrate", Params::NONE),
            SEARCHING => self.list_pairs()?,
            MEASURING => {
                self.run_on_pairs("measure_bodies", Params::NONE);
                self.run_on_bodies("measure_walls", Params::NONE);
                self.run_on_bodies("gather_depths", Params::NONE);
                self.run_on_bodies("find_deepest_body", Params::NONE);
                if self.scene.pinches > 0 {
                    self.run_on_bodies("locate_pinches", Params::NONE);
                }
            }
            SELECTING => self.select((phase / PHASES) as usize)?,
            PARTED => {
                self.sum(&["project"], PROJECTED..PROJECTED + 1);
                self.move_carriers();
            }
            _ => {}
        }
        self.session.run("end_phase", 1, Params::NONE);
        Ok(())
    }
}
