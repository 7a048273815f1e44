//! The projection of the positions, which removes overlap and joint error after a move.
//!
//! It solves for the displacements of least `Σ m |Δx|²` that leave no contact overlapping, with no friction. It changes
//! no velocity, so unlike Baumgarte's stabilisation it adds no kinetic energy. It finds contacts and joint rows
//! of its own, and leaves those of the velocity problem as they are.

mod active_set;
mod measure;

use super::articulations::Articulations;
use super::cell;
use super::constraints::{self, Unknowns};
use super::contact_table::ContactTable;
use super::narrow_phase::Contacts;
use super::neighbours::Neighbours;
use super::search::Search;
use crate::backend::policy::{projection_margin, projection_options};
use crate::backend::stages::{Projected, Violation};
use crate::base::error::Result;
use crate::base::rotation;
use crate::bodies::extras::Extras;
use crate::bodies::record::{BodyState, Kind};
use crate::physics::joints::SolveLevel;
use crate::state::State;
use active_set::ActiveSet;
use cairnsim_collide::BoundingSphere;
use cairnsim_solve::{Options, Outcome, Problem};
use cairnsim_threads as threads;
use cairnsim_tuning::projection::{FROZEN_SWEEPS, MAX_MOVE};
use measure::PatchViolation;

/// What the projection keeps between its rounds.
#[derive(Clone, Default)]
pub(super) struct Projection {
    /// The overlap that [`Self::measure`] last found, patch by patch.
    violations: Vec<PatchViolation>,
    /// If only a projection has moved bodies since that measurement: whether it moved any in each tile.
    moved_tiles: Option<Vec<bool>>,
    contacts: Contacts,
    articulations: Articulations,
}

impl Projection {
    /// Measures overlap and joint error. If `h` is not zero, also checks the paths that the bodies took in that time.
    pub fn measure(
        &mut self,
        state: &mut State,
        (neighbours, table): (&mut Neighbours, &mut ContactTable),
        h: f64,
    ) -> Result<Violation> {
        let moved_tiles = self.moved_tiles.take();
        neighbours.update(state, table, 0.0, |body| BoundingSphere {
            centre: body.position - body.velocity * (0.5 * h),
            radius: body.radius + 0.5 * h * body.velocity.length(),
        })?;
        let state = &*state;
        table.advance_odometers(&state.bodies);
        self.violations.resize_with(table.patches.len(), PatchViolation::default);
        let is_unchanged = |patch| {
            moved_tiles
                .as_ref()
                .is_some_and(|moved| !state.bodies.partition.may_touch(patch, moved))
        };
        let of_patch = match state.bodies.extras.cell.is_periodic() {
            true => measure::of_patch::<true>,
            false => measure::of_patch::<false>,
        };
        threads::map(table.patches.iter_mut().zip(&mut self.violations), |patch, (rows, last)| {
            match is_unchanged(patch) {
                true => {
                    last.worst = Violation { overlap: last.worst.overlap, ..Violation::default() }
                }
                false => *last = of_patch(state, (rows, &table.odometers), h),
            }
        });
        let of_patches = self.violations.iter().map(|patch| patch.worst);
        let own = of_patches.fold(measure::of_joints(state, h), Violation::worst);
        Ok(state.bodies.ranks().reduce(own, Violation::worst))
    }

    /// Makes one round of projection. `violation` is what [`Self::measure`] last found, and `round` counts the rounds
    /// that this substep has made before.
    pub fn project(
        &mut self,
        state: &mut State,
        (neighbours, table): (&mut Neighbours, &mut ContactTable),
        (violation, round): (&Violation, usize),
        problem: &mut Problem,
        solve: impl FnOnce(&mut Problem, &Options) -> Result<Outcome>,
    ) -> Result<Projected> {
        let Self { violations, moved_tiles, contacts, articulations } = self;
        let margin = projection_margin(violation);
        neighbours.update(state, table, margin, |body| BoundingSphere {
            centre: body.position,
            radius: body.radius,
        })?;
        let built =
            articulations.build_rows(state, SolveLevel::Positions, problem.articulations_mut());
        state.agreed_on_joints(built)?;
        let active = ActiveSet::of(&state.bodies, table, violations, articulations.bodies(), round);
        let region = active.as_ref().map(|active| &active.bodies);
        let movable =
            active.as_ref().filter(|active| active.freezes_others).map(|active| &active.bodies);
        contacts.find(state, table, Search { h: 0.0, margin, region });
        constraints::build(problem, state, table, contacts, Unknowns::Displacements { movable });
        // A packing that is jammed has no room to part in, unless the cell gives way where its stress is held.
        if let Some(test) = state.cell.as_ref().filter(|_| active.is_none()) {
            cell::couple(problem, test.projection_response(), (state, table, contacts), 0.0);
        }

        let count = problem.constraints();
        let options = projection_options(state, violation, state.bodies.mean.size, count);
        let max_sweeps = if movable.is_some() { FROZEN_SWEEPS } else { options.max_sweeps };
        let outcome = solve(problem, &Options { max_sweeps, ..options })?;

        // A body's translation and scaled rotation, cut down to the trust region, unless it does not move.
        let displacement = |slot: usize, body: &BodyState, extras: &Extras| {
            if body.is_deferred() || movable.is_some_and(|movable| !movable.has(slot as u32)) {
                return None;
            }
            let [shift, turn] = problem.velocity_change(slot);
            let longest = shift.length_squared().max(turn.length_squared()).sqrt();
            let allowed = MAX_MOVE * extras.size(body);
            let trusted = if longest > allowed { allowed / longest } else { 1.0 };
            longest.is_normal().then(|| (shift * trusted, turn * trusted))
        };
        // The potential energy that each tile gains, in J, unless none of its bodies moves.
        let energies = state.bodies.map_tiles(|first, tile| {
            let gain = |(body, slot): (&BodyState, usize)| {
                let (shift, _) = displacement(slot, body, &state.bodies.extras)?;
                let weighed_mass = if body.is_servo { 0.0 } else { body.mass };
                Some(-weighed_mass * state.gravity.dot(shift))
            };
            tile.iter().zip(first..).filter_map(gain).reduce(|sum, gain| sum + gain)
        });
        state.bodies.update_dynamic(|slot, body, extras| {
            if let Some((shift, turn)) = displacement(slot, body, extras) {
                body.position += shift;
                if body.kind == Kind::General || body.is_jointed {
                    body.orientation =
                        rotation::turned(body.orientation, extras.unscaled(body, turn));
                }
            }
        });
        let corrected = articulations.correct_positions(
            state,
            SolveLevel::Positions,
            problem.articulations_mut(),
        );
        state.agreed_on_joints(corrected)?;
        let moved = moved_tiles.insert(energies.iter().map(Option::is_some).collect());
        articulations
            .bodies()
            .for_each(|slot| moved[slot as usize / state.bodies.partition.tile_size()] = true);
        let mut potential_energy = state
            .bodies
            .sum_tiles(energies.into_iter().map(Option::unwrap_or_default), |a, b| a + b);
        if let Some((strain, test)) = problem.cell_rate().zip(state.cell.as_ref()) {
            potential_energy += test.work_against_stress(strain);
            state.strain_cell(strain);
            *moved_tiles = None;
        }
        Ok(Projected {
            updates: (outcome.sweeps * count) as u64,
            potential_energy,
            violation: *violation,
        })
    }
}
